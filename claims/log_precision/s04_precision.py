"""Floats of p bits, their sums, and the attention equation."""

from random import Random

from claimbook import *

from .arithmetic import Floats, FloatSum
from .gates import run, shape

unformalised(
    "float-definition", title="Floats of precision p", at="P-precision computation",
    words="A float has precision p if its mantissa and its exponent have at most p bits each.",
    reason="Such a float has up to 2p bits, where a function of precision p takes at most p; z is not defined, and no "
    "rule for rounding is given. None of this matters asymptotically.",
    needs="one count of the bits, and a rule for rounding.",
)


@computed
def wrong_sums(p: int, k: int) -> int:
    """How often the circuit for k floats of precision p errs: on all inputs if they have at most 12 bits, else on
    1,000.
    """
    floats, bits, draw = Floats(p, p), 2 * p * k, Random(0)
    cases = range(2**bits) if bits <= 12 else [draw.getrandbits(bits) & draw.getrandbits(bits) for _ in range(1000)]
    sums = (sum(floats.value(case >> 2 * p * i & 4**p - 1) for i in range(k)) for case in cases)
    outputs = run(FloatSum(floats, k).gates(), bits, cases)
    return sum(floats.rounded(exact) != output for exact, output in zip(sums, outputs, strict=True))


@computed
def sum_depth(p: int, k: int) -> int:
    """The depth of that circuit."""
    return shape(FloatSum(Floats(p, p), k).gates()).depth


@computed
def sum_size(p: int, k: int) -> int:
    """The number of its gates."""
    return shape(FloatSum(Floats(p, p), k).gates()).size


@claim(
    "float-sum-circuit.construction", title="Adding floats in constant depth", at="lem:lpadd", expect="bounded",
    sizes={"p": [1, 2, 3], "k": [2, 3, 6]},
)
def float_sum() -> Formula:
    """A threshold circuit of depth at most 20 and at most 8(k² + k·4ᵖ) gates gives the rounded sum of k floats of
    precision p.

    The size is polynomial in n if p ≤ c log n and k is polynomial in n, which the text leaves implicit. It gives no
    rule for rounding, and the order of additions can matter, so we add unsigned floats exactly and round down once. A
    float becomes an integer of about 2ᵖ bits, not the O(log n) of the sketch, and threshold gates do the adding.

    This checks our circuit at these sizes, on every input of up to 12 bits and on 1,000 seeded ones otherwise. It does
    not prove the lemma for every n. The size counts gates, not wires, and a wire may enter a threshold gate many times.
    Printing the circuit is measured in `threshold-simulation-uniform.construction`.
    """
    p, k = sizes("p k")
    return both(wrong_sums(p, k) == 0, sum_depth(p, k) <= 20, sum_size(p, k) <= 8 * (k**2 + k * 4**p))


def fits_in(C: Real) -> Formula:
    return every(Integers, lambda p, m, e: implies(p >= 1, 0 <= m, m < 2**p, 0 <= e, e < 2**p, m * 2**e < 2 ** (C * p)))


@claim(
    "float-sum-circuit.padding", title="A float is an integer of O(log n) bits", at="lem:lpadd, sketch",
    expect="refuted",
)
def padding() -> Formula:
    """For some constant C, every float of precision p is an integer of at most Cp bits.

    The sketch pads floats to integers of logarithmic length. But an exponent of p bits shifts by up to 2ᵖ − 1 places.
    The lemma survives, since 2ᵖ is polynomial in n and threshold gates can add: see `float-sum-circuit.construction`.
    """
    return some(Integers, lambda C: (C >= 1) & fits_in(C))


@padding.counterexample
def _(proof: Proof) -> None:
    with proof.induction(lambda j: j * j < 2**j, start=5) as j:
        proof.chain((j + 1) * (j + 1), "<=", 2 * j * j, "<", 2 ** (j + 1))
    outgrows = proof.last
    with proof.block():
        C = size("C")
        p = C + 4
        proof.chain(C * p, "<=", p * p, "<", 2**p, outgrows(p))
        with proof.block(fits_in(C)):
            proof.have(false, by=proof.last(p, 1, C * p), why="take the mantissa 1 and the exponent Cp")


@claim(
    "attention-normaliser", title="The attention weights", at="Transformers for Complexity Theorists",
    expect="undefined",
)
def attention_normaliser() -> Formula:
    """The article's attention weights have a value when the similarity is the dot product; they then sum to 1.

    The article divides each similarity by their sum, and names the dot product as the usual choice. Dot products may
    sum to zero, even for several tokens with no zero entry. Real transformers take exponentials first, which avoids
    this (`attention-normaliser.repaired`), and the theorems need only some rule for that case.
    """
    n, d = sizes("n d")
    h, i = matrix("h", n, d), index("i", n)
    given(n >= 2, d >= 2, every((n, d), lambda j, c: h[j, c] != 0))
    return total(n, lambda j: h[i] @ h[j] / total(n, lambda l: h[i] @ h[l])) == 1


@claim(
    "attention-normaliser.repaired", title="Positive similarities", at="Transformers for Complexity Theorists",
    expect="proved", ours=True,
)
def positive_similarities() -> Formula:
    """If the similarities s are positive, the attention weights are defined and sum to 1."""
    s = vector("s", n := size("n"))
    given(s > 0)
    return total(n, lambda j: s[j] / total(n, lambda l: s[l])) == 1
