"""Compactness, closedness and continuity, for a distance d on any kind. A set is a map to `Truths`.

All is stated for pseudometrics. The theorems are in `compactness`.
"""

from claimbook import *
from claimbook.language.definitions import callable_by_name
from claimbook.theory.inequalities import minkowski
from claimbook.theory.norms import euclidean_norm, norm
from claimbook.theory.operators import row_norm, row_triangle
from claimbook.theory.sets_of_maps import of_sets_of_maps


@definition(phrase="#1 is a pseudometric")
def is_pseudometric(d: Map) -> Formula:
    """A distance is non-negative, zero from a point to itself, symmetric, and obeys the triangle inequality."""
    S = d.domain
    return both(
        every(S, lambda x: d(x, x) == 0),
        every(S, lambda x, y: (d(x, y) >= 0) & (d(x, y) == d(y, x))),
        every(S, lambda x, y, z: d(x, z) <= d(x, y) + d(y, z)),
    )


@callable_by_name
def real_distance() -> Map:
    """The usual distance on the line."""
    return map_of(Reals, lambda s, t: abs(s - t))


@callable_by_name
def vector_distance(n: Real | int) -> Map:
    """The Euclidean distance between vectors."""
    return map_of(Vectors(n), lambda u, v: norm(u - v))


@callable_by_name
def row_distance(n: Real | int, m: Real | int) -> Map:
    """The largest Euclidean distance between corresponding rows of two matrices."""
    return map_of(Matrices(n, m), lambda U, V: row_norm(U - V))


@lemma("vector-pseudometric")
def vector_pseudometric() -> Formula:
    """The Euclidean distance is a pseudometric."""
    return is_pseudometric(vector_distance(size("n")))


@vector_pseudometric.proof
def _(proof: Proof, n: Real) -> None:
    with proof.block():
        x, y, z = vectors("x y z", n)
        proof.have(norm(x - z) <= norm(x - y) + norm(y - z), by=minkowski(x=x - y, y=y - z))


@lemma("row-pseudometric")
def row_pseudometric() -> Formula:
    """The row distance is a pseudometric."""
    return is_pseudometric(row_distance(*sizes("n m")))


@row_pseudometric.proof
def _(proof: Proof, n: Real, m: Real) -> None:
    proof.have(every(Matrices(n, m), lambda X: row_norm(X - X) == 0), by=unfold(row_norm, euclidean_norm))
    proof.have(
        every(Matrices(n, m), lambda X, Y: row_norm(X - Y) == row_norm(Y - X)), by=unfold(row_norm, euclidean_norm)
    )
    with proof.block():
        X, Y, Z = matrices("X Y Z", n, m)
        proof.have(row_norm(X - Z) <= row_norm(X - Y) + row_norm(Y - Z), by=row_triangle(X=X - Y, Y=Y - Z))


@definition(phrase="#2 converges to #3 under #1")
def converges(d: Map, x: Map, a: Value) -> Formula:
    """The sequence x is eventually within any distance of a."""
    return every(Reals, lambda ε: implies(
        ε > 0, some(Integers, lambda N: (N >= 0) & every(Integers, lambda k: implies(k >= N, d(x(k), a) < ε)))
    ))


@definition(phrase="#2 clusters at #3 under #1")
def clusters_at(d: Map, x: Map, a: Value) -> Formula:
    """The sequence x comes arbitrarily close to a arbitrarily late, so that a subsequence converges to a."""
    return every((Reals, Integers), lambda ε, N: implies(
        ε > 0, N >= 0, some(Integers, lambda k: (k >= N) & (d(x(k), a) < ε))
    ))


@definition(phrase="#2 is compact under #1")
def compact(d: Map, K: Map) -> Formula:
    """Every sequence in K has a subsequence that converges to a point of K."""
    return every(Maps(Integers, d.domain), lambda x: implies(
        every(Integers, lambda k: implies(k >= 0, K(x(k)))), some(d.domain, lambda a: K(a) & clusters_at(d, x, a))
    ))


@definition(phrase="#3 is in the closure of #2 under #1")
def in_closure(d: Map, K: Map, a: Value) -> Formula:
    """There are points of K arbitrarily close to a."""
    return every(Reals, lambda ε: implies(ε > 0, some(d.domain, lambda x: K(x) & (d(x, a) < ε))))


@definition(phrase="#2 is a closed set under #1")
def closed(d: Map, K: Map) -> Formula:
    """The set K contains its closure."""
    return every(d.domain, lambda a: implies(in_closure(d, K, a), K(a)))


@definition(phrase="#2 is bounded under #1")
def bounded(d: Map, K: Map) -> Formula:
    """The distances within K have a bound."""
    return some(Reals, lambda B: every(d.domain, lambda x, y: implies(K(x), K(y), d(x, y) <= B)))


@definition
def image(e: Map, f: Map, K: Map) -> Map:
    """The values of f on K. Points at distance zero under e count as one."""
    return map_of(e.domain, lambda y: some(f.domain, lambda x: K(x) & (e(f(x), y) == 0)))


@definition(phrase="#1 maps #2 into #3")
def maps_into(f: Map, K: Map, L: Map) -> Formula:
    """The map f takes each point of K to a point of L."""
    return every(f.domain, lambda x: implies(K(x), L(f(x))))


@definition(phrase="#3 is #5-Lipschitz on #4, from #1 to #2")
def lipschitz_on(d: Map, e: Map, f: Map, K: Map, L: Real) -> Formula:
    """On K, the map f stretches no distance by more than L, from the distance d to the distance e."""
    return every(d.domain, lambda x, y: implies(K(x), K(y), e(f(x), f(y)) <= L * d(x, y)))


@definition(phrase="#3 is continuous on #4, from #1 to #2")
def continuous_on(d: Map, e: Map, f: Map, K: Map) -> Formula:
    """The restriction of f to K is continuous, from the distance d to the distance e."""
    return every((d.domain, Reals), lambda x, ε: implies(K(x), ε > 0, some(Reals, lambda δ: (δ > 0) & every(
        d.domain, lambda y: implies(K(y), d(y, x) < δ, e(f(y), f(x)) < ε)
    ))))


@definition(phrase="#3 is uniformly continuous on #4, from #1 to #2")
def uniformly_continuous(d: Map, e: Map, f: Map, K: Map) -> Formula:
    """For each ε, one δ serves every point of K."""
    return every(Reals, lambda ε: implies(ε > 0, some(Reals, lambda δ: (δ > 0) & every(
        d.domain, lambda x, y: implies(K(x), K(y), d(x, y) < δ, e(f(x), f(y)) < ε)
    ))))


@of_sets_of_maps
@definition(phrase="#3 is equicontinuous on #4, from #1 to #2")
def equicontinuous(d: Map, e: Map, F: Map, K: Map) -> Formula:
    """At each point of K and for each ε, one δ serves every map in the set F."""
    return every((d.domain, Reals), lambda x, ε: implies(K(x), ε > 0, some(Reals, lambda δ: (δ > 0) & every(
        (F.domain, d.domain), lambda f, y: implies(F(f), K(y), d(y, x) < δ, e(f(y), f(x)) < ε)
    ))))


@definition
def uniformly_within(e: Map, f: Map, g: Map, K: Map, ε: Real) -> Formula:
    """The uniform distance between f and g on K is at most ε."""
    return every(f.domain, lambda x: implies(K(x), e(f(x), g(x)) <= ε))


@definition(phrase="#2 converges to #3 uniformly on #4 under #1")
def converges_uniformly(e: Map, f: Map, g: Map, K: Map) -> Formula:
    """The sequence of maps f converges to g in the uniform distance on K."""
    return every(Reals, lambda ε: implies(ε > 0, some(Integers, lambda N: (N >= 0) & every(
        Integers, lambda k: implies(k >= N, uniformly_within(e, f(k), g, K, ε))
    ))))


@of_sets_of_maps
@definition
def uniform_closure(d: Map, F: Map, K: Map) -> Map:
    """The self-maps of K that maps in the set F approximate uniformly."""
    return map_of(F.domain, lambda g: maps_into(g, K, K) & every(Reals, lambda ε: implies(
        ε > 0, some(F.domain, lambda f: F(f) & uniformly_within(d, f, g, K, ε))
    )))


@of_sets_of_maps
@definition(phrase="#2 is compact in the uniform distance on #3 under #1")
def uniformly_compact(e: Map, F: Map, K: Map) -> Formula:
    """Every sequence of maps in the set F has a subsequence that converges, uniformly on K, to a map in F."""
    return every(Maps(Integers, F.domain), lambda f: implies(
        every(Integers, lambda k: implies(k >= 0, F(f(k)))),
        some(F.domain, lambda g: F(g) & every((Reals, Integers), lambda ε, N: implies(
            ε > 0, N >= 0, some(Integers, lambda k: (k >= N) & uniformly_within(e, f(k), g, K, ε))
        ))),
    ))
