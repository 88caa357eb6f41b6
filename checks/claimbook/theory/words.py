"""Words of maps, the monoid that they form, and its uniform closure."""

from claimbook import *
from claimbook.theory.compactness import S, arzela_ascoli, distance
from claimbook.theory.sets_of_maps import of_sets_of_maps
from claimbook.theory.topology import *

Labels = space("Labels")


@definition
def word(F: Map, w: Map, m: Integer, x: Value) -> Value:
    """The state x after the generators F(w(0)), ..., F(w(m - 1)), in that order."""
    return recurrence(x, lambda k, y: F(w(k), y), x.kind)(m)


@of_sets_of_maps
@definition
def generated(F: Map) -> Map:
    """The set of all finite words in the generators F(s), with the empty word."""
    X = F.values.domain
    return map_of(Maps(X, X), lambda f: some(
        (Maps(Integers, F.domain), Integers), lambda w, m: (m >= 0) & (f == map_of(X, lambda x: word(F, w, m, x)))
    ))


@of_sets_of_maps
@definition(phrase="#1 is a monoid")
def is_monoid(F: Map) -> Formula:
    """The set of maps F has the identity, and is closed under composition."""
    return F(lambda x: x) & every(F.domain, lambda f, g: implies(F(f), F(g), F(compose(f, g))))


@of_sets_of_maps
@definition
def common_modulus(d: Map, F: Map, K: Map) -> Formula:
    """The maps in F take K into K, and for each ε one δ serves them all, at every point."""
    return every(F.domain, lambda f: implies(F(f), maps_into(f, K, K))) & every(Reals, lambda ε: implies(
        ε > 0, some(Reals, lambda δ: (δ > 0) & every((F.domain, d.domain, d.domain), lambda f, x, y: implies(
            F(f), K(x), K(y), d(x, y) < δ, d(f(x), f(y)) < ε
        )))
    ))


@of_sets_of_maps
@definition
def compact_monoid(d: Map, F: Map, K: Map) -> Formula:
    """The set F is a monoid of continuous maps of K, and is compact in the uniform distance."""
    return both(
        is_monoid(F), uniformly_compact(d, F, K), every(F.domain, lambda f: implies(F(f), continuous_on(d, d, f, K)))
    )


@lemma("words-form-monoid")
def words_form_monoid() -> Formula:
    """One word after another is a word."""
    return is_monoid(generated(function("F", Labels, S, S)))


@words_form_monoid.proof
def _(proof: Proof, F: Map) -> None:
    Words = Maps(Integers, Labels)
    proof.have(generated(F)(lambda x: x), by=[unfold(generated, word), witness(choose(Words, lambda w: true), 0)])
    with proof.block():
        f, g = variables("f g", Maps(S, S))
        given(generated(F)(f), generated(F)(g))
        v, l = proof.obtain((Words, Integers), lambda v, l: (l >= 0) & (f == map_of(S, lambda x: word(F, v, l, x))))
        w, m = proof.obtain((Words, Integers), lambda w, m: (m >= 0) & (g == map_of(S, lambda x: word(F, w, m, x))))
        joined = map_of(Integers, lambda k: where(k < m, w(k), v(k - m)))
        with proof.block():
            x = variable("x", S)
            prefix = proof.induct(lambda k: implies(k <= m, word(F, joined, k, x) == word(F, w, k, x)), by=unfold(word))
            rest = proof.induct(
                lambda k: word(F, joined, m + k, x) == word(F, v, k, word(F, w, m, x)), by=[prefix(m), unfold(word)]
            )
            proof.have(f(g(x)) == word(F, joined, m + l, x), by=rest(l))
        proof.have(generated(F)(compose(f, g)), by=[unfold(generated), witness(joined, m + l)])


@lemma("lipschitz-words")
def lipschitz_words() -> Formula:
    """Words that preserve K and share one Lipschitz bound have a common modulus."""
    d, K, F, M = function("d", S, S, Reals), function("K", S, Truths), function("F", Labels, S, S), real("M")
    given(M > 0, every((Maps(Integers, Labels), Integers, S, S), lambda w, m, x, y: implies(
        m >= 0, K(x), K(y), K(word(F, w, m, x)) & (d(word(F, w, m, x), word(F, w, m, y)) <= M * d(x, y))
    )))
    return common_modulus(d, generated(F), K)


@lipschitz_words.proof
def _(proof: Proof, d: Map, K: Map, F: Map, M: Real) -> None:
    with proof.block():
        f, (x, y) = function("f", S, S), variables("x y", S)
        given(generated(F)(f), K(x), K(y))
        w, m = proof.obtain(
            (Maps(Integers, Labels), Integers), lambda w, m: (m >= 0) & (f == map_of(S, lambda z: word(F, w, m, z)))
        )
        proof.have((f(x) == word(F, w, m, x)) & (f(y) == word(F, w, m, y)))
        proof.have(K(f(x)) & (d(f(x), f(y)) <= M * d(x, y)))
    with proof.block():
        ε = real("ε")
        given(ε > 0)
        proof.have(some(Reals, lambda δ: (δ > 0) & every((Maps(S, S), S, S), lambda f, x, y: implies(
            generated(F)(f), K(x), K(y), d(x, y) < δ, d(f(x), f(y)) < ε
        ))), by=witness(ε / M))


@lemma("triangle-through")
def triangle_through() -> Formula:
    """The triangle inequality, at three given points."""
    d, (x, y, z) = distance("d", S), variables("x y z", S)
    return d(x, z) <= d(x, y) + d(y, z)


@lemma("closure-approximates")
def closure_approximates() -> Formula:
    """A map in the uniform closure of F is within any distance of a map in F."""
    d, K, F = function("d", S, S, Reals), function("K", S, Truths), function("F", Maps(S, S), Truths)
    f, ε = function("f", S, S), real("ε")
    given(uniform_closure(d, F, K)(f), ε > 0)
    return some(Maps(S, S), lambda h: F(h) & uniformly_within(d, h, f, K, ε))


@lemma("closure-of-monoid")
def closure_of_monoid() -> Formula:
    """On a compact set, a monoid of maps with a common modulus has a compact monoid as its uniform closure."""
    d, K, F = distance("d", S), function("K", S, Truths), function("F", Maps(S, S), Truths)
    given(compact(d, K), is_monoid(F), common_modulus(d, F, K))
    return compact_monoid(d, uniform_closure(d, F, K), K)


@closure_of_monoid.proof
def _(proof: Proof, d: Map, K: Map, F: Map) -> None:
    closure, Selfmaps = uniform_closure(d, F, K), Maps(S, S)

    def serves(δ: Real, ε: Real) -> Formula:
        return (δ > 0) & every(
            (Selfmaps, S, S), lambda h, x, y: implies(F(h), K(x), K(y), d(x, y) < δ, d(h(x), h(y)) < ε)
        )

    def approximates(h: Map, f: Map, ε: Real) -> Formula:
        return F(h) & uniformly_within(d, h, f, K, ε)

    into = proof.have(every(Selfmaps, lambda h: implies(F(h), maps_into(h, K, K))), by=unfold(common_modulus))
    modulus = proof.have(
        every(Reals, lambda ε: implies(ε > 0, some(Reals, lambda δ: serves(δ, ε)))), by=unfold(common_modulus)
    )
    proof.have(closure(lambda x: x), by=[unfold(uniform_closure), witness(map_of(S, lambda x: x))])
    with proof.block():
        p, ε = variable("p", S), real("ε")
        given(K(p), ε > 0)
        δ = proof.obtain(Reals, lambda δ: serves(δ, ε), by=modulus(ε))
        proof.have(some(Reals, lambda δ: (δ > 0) & every(
            (Selfmaps, S), lambda h, y: implies(F(h), K(y), d(y, p) < δ, d(h(y), h(p)) < ε)
        )), by=witness(δ))
    proof.have(equicontinuous(d, d, F, K), by=unfold(equicontinuous))
    with proof.block():
        f, g = variables("f g", Selfmaps)
        given(closure(f), closure(g))
        proof.have(maps_into(f, K, K) & maps_into(g, K, K), by=unfold(uniform_closure))
        with proof.block():
            ε = real("ε")
            given(ε > 0)
            δ = proof.obtain(Reals, lambda δ: serves(δ, ε / 2), by=modulus(ε / 2))
            u = proof.obtain(
                Selfmaps, lambda u: approximates(u, f, ε / 2), by=closure_approximates(d=d, F=F, K=K, f=f, ε=ε / 2)
            )
            v = proof.obtain(
                Selfmaps, lambda v: approximates(v, g, δ / 2), by=closure_approximates(d=d, F=F, K=K, f=g, ε=δ / 2)
            )
            with proof.block():
                x = variable("x", S)
                given(K(x))
                proof.have(both(K(g(x)), K(v(x)), d(v(x), g(x)) < δ), by=[into(v), unfold(maps_into, uniformly_within)])
                proof.have((d(u(v(x)), u(g(x))) < ε / 2) & (d(u(g(x)), f(g(x))) <= ε / 2), by=unfold(uniformly_within))
                proof.have(d(u(v(x)), f(g(x))) <= ε, by=triangle_through(d=d, x=u(v(x)), y=u(g(x)), z=f(g(x))))
            proof.have(some(Selfmaps, lambda h: approximates(h, compose(f, g), ε)), by=witness(compose(u, v)))
        proof.have(closure(compose(f, g)), by=unfold(uniform_closure))
    proof.conclude(by=[arzela_ascoli(d=d, K=K, F=F), unfold(compact_monoid, is_monoid)])


@lemma("closure-of-convergent")
def closure_of_convergent() -> Formula:
    """What a uniformly convergent sequence of maps approximates is one of its terms, or its limit."""
    d, K, G = distance("d", S), function("K", S, Truths), function("G", Integers, S, S)
    P, g = variables("P g", Maps(S, S))
    given(converges_uniformly(d, G, P, K))
    given(
        every(Reals, lambda ε: implies(ε > 0, some(Integers, lambda m: (m >= 0) & uniformly_within(d, G(m), g, K, ε))))
    )
    return uniformly_within(d, P, g, K, 0) | some(Integers, lambda m: (m >= 0) & uniformly_within(d, G(m), g, K, 0))


@closure_of_convergent.proof
def _(proof: Proof, d: Map, K: Map, G: Map, P: Map, g: Map) -> None:
    def near(m: Real, ε: Number) -> Formula:
        return uniformly_within(d, G(m), g, K, ε)

    def clear_of_first(k: Real, ε: Real) -> Formula:
        return (ε > 0) & every(k, lambda m: some(S, lambda x: K(x) & (d(G(m, x), g(x)) > ε)))

    convergence = proof.have(converges_uniformly(d, G, P, K))
    approximation = proof.have(every(Reals, lambda ε: implies(ε > 0, some(Integers, lambda m: (m >= 0) & near(m, ε)))))
    with proof.block(~uniformly_within(d, P, g, K, 0), every(Integers, lambda m: implies(m >= 0, ~near(m, 0)))):
        with proof.induction(lambda k: some(Reals, lambda ε: clear_of_first(k, ε)), by=witness(1)) as k:
            δ = proof.obtain(Reals, lambda δ: clear_of_first(k, δ))
            proof.have(~near(k, 0))
            y = proof.obtain(S, lambda y: K(y) & (d(G(k, y), g(y)) > 0), by=unfold(uniformly_within))
            proof.have(some(Reals, lambda ε: clear_of_first(k + 1, ε)), by=witness(smaller(δ, d(G(k, y), g(y)) / 2)))
        clear = proof.last
        z = proof.obtain(S, lambda z: K(z) & (d(P(z), g(z)) > 0), by=unfold(uniformly_within))
        gap = d(P(z), g(z)) / 3
        N = proof.obtain(Integers, lambda N: (N >= 0) & every(
            Integers, lambda k: implies(k >= N, uniformly_within(d, G(k), P, K, gap))
        ), by=convergence(gap))
        ε = proof.obtain(Reals, lambda ε: clear_of_first(N, ε), by=clear(N))
        m = proof.obtain(Integers, lambda m: (m >= 0) & near(m, smaller(ε, gap)), by=approximation(smaller(ε, gap)))
        proof.have(m >= N, by=unfold(uniformly_within))
        proof.have((d(G(m, z), P(z)) <= gap) & (d(G(m, z), g(z)) <= gap), by=unfold(uniformly_within))
        proof.have(d(P(z), G(m, z)) == d(G(m, z), P(z)), by=unfold(is_pseudometric))
        proof.have(false, by=triangle_through(d=d, x=P(z), y=G(m, z), z=g(z)))
