"""The Heine-Borel theorem for numbers, vectors and matrices, from the existence of suprema."""

from claimbook import *
from claimbook.authoring.hints import axiom
from claimbook.theory.compactness import S, compact_closed_subset, compact_point, distance, late, pick
from claimbook.theory.norms import norm
from claimbook.theory.operators import entry_below_norm, entry_below_row_norm, norm_from_entries, row_norm
from claimbook.theory.topology import *


def interval(B: Real) -> Map:
    return map_of(Reals, lambda t: abs(t) <= B)


def tuples(n: Real, K: Map) -> Map:
    """The set of n-tuples of points of K."""
    return map_of(Arrays(n, K.domain), lambda x: every(n, lambda i: K(x[i])))


def largest(n: Real, d: Map) -> Map:
    """The largest distance between the components of two n-tuples."""
    return map_of(Arrays(n, d.domain), lambda x, y: maximum(n, lambda i: d(x[i], y[i])))


@lemma("bolzano-weierstrass")
def bolzano_weierstrass() -> Formula:
    """A closed interval is compact."""
    return compact(real_distance(), interval(real("B")))


@bolzano_weierstrass.proof
def _(proof: Proof, B: Real) -> None:
    with proof.block():
        x = function("x", Integers, Reals)
        given(every(Integers, lambda k: implies(k >= 0, abs(x(k)) <= B)))

        def reached(t: Real) -> Formula:
            return every(Integers, lambda N: implies(N >= 0, some(Integers, lambda k: (k >= N) & (x(k) >= t))))

        often = proof.let("often", map_of(Reals, reached))

        def above(b: Real) -> Formula:
            return every(Reals, lambda t: implies(often(t), t <= b))

        with proof.block():
            M = integer("M")
            given(M >= 0)
            proof.have(some(Integers, lambda k: (k >= M) & (x(k) >= -B)), by=witness(M))
        proof.have(often(-B), by=unfold(often))
        bound = proof.have(above(B), by=[unfold(often), witness(0)])
        c = proof.obtain(
            Reals,
            lambda c: above(c) & every(Reals, lambda b: implies(above(b), c <= b)),
            by=axiom("supremum")(often, -B, B),
            why="the upper limit",
        )
        least = proof.have(every(Reals, lambda b: implies(above(b), c <= b)))
        proof.have(c <= B, by=[least(B), bound])
        proof.have(c >= -B)
        with proof.block():
            ε, N = real("ε"), integer("N")
            given((ε > 0) & (N >= 0))
            proof.have(~often(c + ε))
            M = proof.obtain(
                Integers,
                lambda M: (M >= 0) & every(Integers, lambda k: implies(k >= M, x(k) < c + ε)),
                by=unfold(often),
            )
            t = proof.obtain(Reals, lambda t: often(t) & (t > c - ε), by=least(c - ε))
            k = proof.obtain(Integers, lambda k: (k >= M + N) & (x(k) >= t), by=proof.have(reached(t))(M + N))
            proof.have(some(Integers, lambda j: (j >= N) & (abs(x(j) - c) < ε)), by=witness(k))
        proof.have(clusters_at(real_distance(), x, c), by=unfold(clusters_at))
        proof.have(some(Reals, lambda a: (abs(a) <= B) & clusters_at(real_distance(), x, a)), by=witness(c))


@lemma("compact-power")
def compact_power() -> Formula:
    """The n-tuples of points of a compact set are compact, under the largest distance between components."""
    n, d, K = size("n"), function("d", S, S, Reals), function("K", S, Truths)
    given(compact(d, K))
    return compact(largest(n, d), tuples(n, K))


@compact_power.proof
def _(proof: Proof, n: Real, d: Map, K: Map) -> None:
    Tuples, Unsized = Arrays(n, S), Maps(Integers, S)
    with proof.block():
        s = function("s", Integers, Unsized)
        given(every(Integers, lambda k: implies(k >= 0, every(n, lambda i: K(s(k, i))))))

        def near(c: Real, a: Map, ε: Real, N: Real, k: Real) -> Formula:
            return (k >= N) & every(c, lambda i: d(s(k, i), a(i)) < ε)

        def returns(c: Real, a: Map) -> Formula:
            return every(
                (Reals, Integers), lambda ε, N: implies(ε > 0, N >= 0, some(Integers, lambda k: near(c, a, ε, N, k)))
            )

        def clusters(c: Real) -> Formula:
            return some(Unsized, lambda a: every(c, lambda i: K(a(i))) & returns(c, a))

        with proof.block():
            ε, N = real("ε"), integer("N")
            given((ε > 0) & (N >= 0))
            proof.have(some(Integers, lambda k: near(exact(0), s(0), ε, N, k)), by=witness(N))
        proof.have(clusters(exact(0)), by=witness(s(0)))
        with (
            proof.induction(lambda c: implies(c <= n, clusters(c)), why="one component at a time") as c,
            proof.block(c < n),
        ):
            a = proof.obtain(Unsized, lambda a: every(c, lambda i: K(a(i))) & returns(c, a))
            known = proof.have(returns(c, a))
            with proof.block():
                j = integer("j")
                given(j >= 0)
                proof.have(some(Integers, lambda k: near(c, a, 1 / (j + 1), j, k)), by=known(1 / (j + 1), j))
            x = pick(proof, Integers, lambda j, k: near(c, a, 1 / (j + 1), j, k))
            last = map_of(Integers, lambda j: s(x(j), c))
            proof.have(every(Integers, lambda j: implies(j >= 0, K(last(j)))))
            b = proof.obtain(S, lambda b: K(b) & clusters_at(d, last, b), by=witness(last))
            longer = map_of(Integers, lambda i: where(i == c, b, a(i)))
            with proof.block():
                ε, N = real("ε"), integer("N")
                given((ε > 0) & (N >= 0))
                k = late(proof, d, last, b, ε, N)
                proof.have(near(c, a, 1 / (k + 1), k, x(k)))
                proof.have(some(Integers, lambda m: near(c + 1, longer, ε, N, m)), by=witness(x(k)))
            proof.have(clusters(c + 1), by=witness(longer))
        a = proof.obtain(Unsized, lambda a: every(n, lambda i: K(a(i))) & returns(n, a), by=proof.last(n))
        known = proof.have(returns(n, a))
        points, limit = map_of(Integers, lambda k: array_of(n, lambda i: s(k, i))), array_of(n, lambda i: a(i))
        with proof.block():
            ε, N = real("ε"), integer("N")
            given((ε > 0) & (N >= 0))
            k = proof.obtain(Integers, lambda k: near(n, a, ε, N, k), by=known(ε, N))
            proof.have(some(Integers, lambda m: (m >= N) & (largest(n, d)(points(m), limit) < ε)), by=witness(k))
        proof.have(clusters_at(largest(n, d), points, limit), by=unfold(clusters_at))
        proof.have(some(Tuples, lambda b: tuples(n, K)(b) & clusters_at(largest(n, d), points, b)), by=witness(limit))


@lemma("compact-coarser")
def compact_coarser() -> Formula:
    """A compact set stays compact under any distance that a multiple of the first one bounds."""
    d, e = variables("d e", Maps(S, S, Reals))
    K, L = function("K", S, Truths), real("L")
    given(compact(d, K), L > 0, every(S, lambda x, y: e(x, y) <= L * d(x, y)))
    return compact(e, K)


@compact_coarser.proof
def _(proof: Proof, d: Map, e: Map, K: Map, L: Real) -> None:
    with proof.block():
        x = function("x", Integers, S)
        given(every(Integers, lambda k: implies(k >= 0, K(x(k)))))
        a = proof.obtain(S, lambda a: K(a) & clusters_at(d, x, a), by=witness(x))
        with proof.block():
            ε, N = real("ε"), integer("N")
            given((ε > 0) & (N >= 0))
            k = late(proof, d, x, a, ε / L, N)
            proof.chain(e(x(k), a), "<=", L * d(x(k), a), "<", ε)
            proof.have(some(Integers, lambda j: (j >= N) & (e(x(j), a) < ε)), by=witness(k))
        proof.have(clusters_at(e, x, a), by=unfold(clusters_at))
        proof.have(some(S, lambda b: K(b) & clusters_at(e, x, b)), by=witness(a))


@lemma("compact-cube")
def compact_cube() -> Formula:
    """A cube of vectors is compact."""
    n, B = size("n"), real("B")
    return compact(vector_distance(n), tuples(n, interval(B)))


@compact_cube.proof
def _(proof: Proof, n: Real, B: Real) -> None:
    d, cube = largest(n, real_distance()), tuples(n, interval(B))
    proof.have(compact(d, cube), by=[bolzano_weierstrass(B=B), compact_power(n=n, d=real_distance(), K=interval(B))])
    with proof.block():
        x, y = vectors("x y", n)
        proof.have(norm(x - y) <= sqrt(n) * d(x, y), by=norm_from_entries(x=x - y, B=d(x, y)))
    proof.conclude(by=compact_coarser(d=d, e=vector_distance(n), K=cube, L=sqrt(n)))


@lemma("closed-and-bounded")
def closed_and_bounded() -> Formula:
    """Where each ball about some point lies in a compact set, closed and bounded sets are compact."""
    d, K, cube, c = distance("d", S), function("K", S, Truths), function("cube", Reals, S, Truths), variable("c", S)
    given(
        every(Reals, lambda B: compact(d, cube(B))), every((Reals, S), lambda B, p: implies(d(p, c) <= B, cube(B, p)))
    )
    given(closed(d, K), bounded(d, K))
    return compact(d, K)


@closed_and_bounded.proof
def _(proof: Proof, d: Map, K: Map, cube: Map, c: Value) -> None:
    B = proof.obtain(Reals, lambda B: every(S, lambda x, y: implies(K(x), K(y), d(x, y) <= B)))
    with proof.block():
        a = variable("a", S)
        given(K(a))
        with proof.block():
            p = variable("p", S)
            given(K(p))
            proof.chain(d(p, c), "<=", d(p, a) + d(a, c), "<=", B + d(a, c))
            proof.have(cube(B + d(a, c), p))
        proof.have(compact(d, K), by=compact_closed_subset(d=d, K=cube(B + d(a, c)), L=K))
    proof.conclude(by=compact_point(d=d, K=K))


@lemma("heine-borel-line")
def heine_borel_line() -> Formula:
    """A closed and bounded set of real numbers is compact."""
    K, d = function("K", Reals, Truths), real_distance()
    given(closed(d, K), bounded(d, K))
    return compact(d, K)


@heine_borel_line.proof
def _(proof: Proof, K: Map) -> None:
    proof.have(every(Reals, lambda B: compact(real_distance(), interval(B))), by=bolzano_weierstrass)
    proof.conclude(by=closed_and_bounded(d=real_distance(), K=K, cube=map_of(Reals, interval), c=exact(0)))


@lemma("heine-borel-vectors")
def heine_borel_vectors() -> Formula:
    """A closed and bounded set of vectors is compact."""
    n = size("n")
    K, d = function("K", Vectors(n), Truths), vector_distance(n)
    given(closed(d, K), bounded(d, K))
    return compact(d, K)


@heine_borel_vectors.proof
def _(proof: Proof, n: Real, K: Map) -> None:
    d, cube, zero = vector_distance(n), map_of(Reals, lambda B: tuples(n, interval(B))), vector_of(n, lambda i: 0)
    proof.have(is_pseudometric(d), by=vector_pseudometric(n=n))
    proof.have(every(Reals, lambda B: compact(d, cube(B))), by=compact_cube(n=n))
    with proof.block():
        B, p = real("B"), vector("p", n)
        given(d(p, zero) <= B)
        proof.have(cube(B, p), by=entry_below_norm(x=p))
    proof.conclude(by=closed_and_bounded(d=d, K=K, cube=cube, c=zero))


@lemma("heine-borel-matrices")
def heine_borel_matrices() -> Formula:
    """A closed and bounded set of matrices is compact. The row norm gives the usual topology."""
    n, m = sizes("n m")
    K, d = function("K", Matrices(n, m), Truths), row_distance(n, m)
    given(closed(d, K), bounded(d, K))
    return compact(d, K)


@heine_borel_matrices.proof
def _(proof: Proof, n: Real, m: Real, K: Map) -> None:
    d, cube, zero = (
        row_distance(n, m),
        map_of(Reals, lambda B: tuples(n, tuples(m, interval(B)))),
        matrix_of(n, m, lambda i, j: 0),
    )
    proof.have(is_pseudometric(d), by=row_pseudometric(n=n, m=m))
    with proof.block():
        B = real("B")
        rows = compact_power(n=n, d=vector_distance(m), K=tuples(m, interval(B)))
        proof.have(compact(d, cube(B)), by=[compact_cube(n=m, B=B), rows, unfold(row_norm)])
    with proof.block():
        B, P = real("B"), matrix("P", n, m)
        given(d(P, zero) <= B)
        proof.have(cube(B, P), by=entry_below_row_norm(X=P))
    proof.conclude(by=closed_and_bounded(d=d, K=K, cube=cube, c=zero))
