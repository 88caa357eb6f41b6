"""The introduction: circuits as subsemigroups, and why the operations have no inverses."""

from claimbook import *

from .circuits import Letters, is_semigroup_of, is_word, word
from .dilution import mean, threshold
from .monoid import any_operators, joined, joined_words, word_maps


@claim("circuits-subsemigroups", title="Circuits are closed subsemigroups", at="§1.3", expect="proved")
def circuits_subsemigroups() -> Formula:
    """The maps of the words in a circuit's node operators g hold each operator, and are closed under composition.

    The introduction says this in one line, with the nodes as generators. We read it of the semigroup that they
    generate, on any state space. A word need not follow the edges.
    """
    g = any_operators()
    return is_semigroup_of(word_maps(g), g)


@circuits_subsemigroups.proof
def _(proof: Proof, m: Real, g: Array) -> None:
    words, unfolding = word_maps(g), unfold(word_maps)
    with proof.block(why="join the two words"):
        f, h = variables("f h", g[0].kind)
        given(words(f), words(h))
        q, l = proof.obtain((Letters, Integers), lambda q, l: is_word(q, l, m) & (f == word(g, q, l)), by=unfolding)
        p, k = proof.obtain((Letters, Integers), lambda p, k: is_word(p, k, m) & (h == word(g, p, k)), by=unfolding)
        r = joined(p, k, q)
        proof.have(
            is_word(r, k + l, m) & (word(g, r, k + l) == compose(f, h)), by=joined_words(g=g, p=p, k=k, q=q, l=l)
        )
        proof.have(words(compose(f, h)), by=[unfolding, witness(r, k + l)])
    with proof.block(why="an operator is a word of one letter"):
        v = index("v", m)
        letter = map_of(Integers, lambda j: v, Integers)
        proof.have(word(g, letter, 1) == g[v], by=unfold(word))
        proof.have(words(g[v]), by=[unfolding, witness(letter, 1)])


@circuits_subsemigroups.example
def _(proof: Proof) -> None:
    proof.take(S=Reals, m=2, g=[lambda x: x + 1, lambda x: 2 * x])


unformalised(
    "semigroup-definition", title="Semigroups have no inverses", at="§1.4",
    words="A semigroup is a structure with associativity and an identity, but no inverses.",
    reason="This is a description, and a structure with an identity is a monoid, in which the identity is always its "
    "own inverse. If it means that some operation cannot be undone, that is `generators-not-invertible`.",
    needs="a statement of which elements have no inverse.",
)


@claim(
    "generators-not-invertible", title="Averaging and thresholding lose information", at="§1.4, Proposition 7.6",
    expect="proved",
)
def generators_not_invertible() -> Formula:
    """Averaging and thresholding each send two different inputs to one output, so neither can be undone.

    The text leaves n ≥ 2 implicit: the mean of one number is that number.
    """
    n, θ = integer("n"), real("θ")
    given(n >= 2)
    averaging = some(Vectors(n), lambda a, b: (a != b) & (mean(a) == mean(b)))
    return averaging & some(Reals, lambda x, y: (x != y) & (threshold(x, θ) == threshold(y, θ)))


@generators_not_invertible.proof
def _(proof: Proof, n: Real, θ: Real) -> None:
    first, second = (vector_of(n, lambda i, at=at: where(i == at, 1, 0)) for at in (0, 1))
    proof.have(first != second, by=witness(0))
    proof.have(mean(first) == mean(second), by=unfold(mean))
    proof.have(some(Vectors(n), lambda a, b: (a != b) & (mean(a) == mean(b))), by=witness(first, second))
    proof.have(some(Reals, lambda x, y: (x != y) & (threshold(x, θ) == threshold(y, θ))), by=witness(θ, θ - 1))
