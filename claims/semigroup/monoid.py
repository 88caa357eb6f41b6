"""The monoid that some operators generate, and the joining of words."""

from claimbook import *

from .circuits import Letters, is_semigroup_of, is_word, word


@definition
def is_monoid_of(G: Map, g: Array) -> Formula:
    """The set of maps G is a semigroup of the operators g, and holds the identity."""
    return is_semigroup_of(G, g) & G(map_of(g[0].domain, lambda s: s))


@definition
def generated_by(g: Array, f: Map) -> Formula:
    """The map f is in the monoid that the operators g generate: it is in every monoid of them."""
    return every(Maps(f.kind, Truths), lambda G: implies(is_monoid_of(G, g), G(f)))


@definition
def joined(p: Map, k: Integer, q: Map) -> Map:
    """The first k letters of p, then those of q."""
    return map_of(Integers, lambda j: where(j < k, p(j), q(j - k)), Integers)


def any_operators() -> Array:
    S = space("S")
    return variable("g", Arrays(size("m"), Maps(S, S)))


def spelled(g: Array, f: Map) -> Formula:
    return some((Letters, Integers), lambda p, k: is_word(p, k, g.size) & (f == word(g, p, k)))


@definition
def word_maps(g: Array) -> Map:
    """The set of the maps of all words in the operators g."""
    return map_of(g[0].kind, lambda f: spelled(g, f))


@lemma("joined-words")
def joined_words() -> Formula:
    """Joining two words gives a word, whose map is the composite of theirs."""
    g, (p, q), (k, l) = any_operators(), variables("p q", Letters), integers("k l")
    given(is_word(p, k, g.size), is_word(q, l, g.size))
    r = joined(p, k, q)
    return is_word(r, k + l, g.size) & (word(g, r, k + l) == compose(word(g, q, l), word(g, p, k)))


@joined_words.proof
def _(proof: Proof, g: Array, p: Map, q: Map, k: Real, l: Real) -> None:
    r = joined(p, k, q)
    proof.have(is_word(r, k + l, g.size), by=unfold(is_word, joined))
    with proof.block():
        s = variable("s", g[0].domain)
        first = proof.induct(lambda n: implies(n <= k, word(g, r, n)(s) == word(g, p, n)(s)), by=unfold(word, joined))
        second = proof.induct(
            lambda n: word(g, r, k + n)(s) == word(g, q, n)(word(g, p, k)(s)),
            by=[first(k), unfold(word, joined, is_word)],
        )
        proof.have(word(g, r, k + l)(s) == word(g, q, l)(word(g, p, k)(s)), by=second(l))
