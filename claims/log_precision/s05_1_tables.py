"""Any function of c log n bits has a small circuit of depth 3."""

from collections.abc import Iterator
from random import Random

from claimbook import *

from .arithmetic import Table
from .gates import run, shape

AT = "lem:non-uniform"


def tables(k: int, m: int) -> Iterator[Table]:
    """Every function from k bits to m, if there are at most 256, and otherwise 20 seeded ones."""
    bits, draw = m * 2**k, Random(0)
    for rows in range(2**bits) if bits <= 8 else (draw.getrandbits(bits) for _ in range(20)):
        yield Table(k, m, [rows >> m * x & 2**m - 1 for x in range(2**k)].__getitem__)


@computed
def wrong_tables(k: int, m: int) -> int:
    """How many of the circuits differ from their function at some input."""
    return sum(run(table.gates(), k, range(2**k)) != [*map(table.f, range(2**k))] for table in tables(k, m))


@computed
def table_depth(k: int, m: int) -> int:
    """The greatest depth of those circuits."""
    return max(shape(table.gates()).depth for table in tables(k, m))


@computed
def table_size(k: int, m: int) -> int:
    """The most gates in one of those circuits."""
    return max(shape(table.gates()).size for table in tables(k, m))


@claim(
    "dnf-circuit.construction", title="Tables in depth 3", at=AT,
    expect="bounded", sizes={"k": [0, 1, 2, 3, 6], "m": [1, 2]},
)
def dnf_construction() -> Formula:
    """A function from k bits to m has a circuit of NOT, AND and OR gates with depth at most 3 and size at most 2ᵏ + k +
    m.

    We build the circuit for every function when there are at most 256, and for 20 seeded ones otherwise, and run each
    on all its inputs. `dnf-circuit.size` turns the count into the lemma's bound, for every n and c. The size counts
    gates, not inputs or wires, and an AND or an OR may be empty.
    """
    k, m = integer("k"), size("m")
    given(k >= 0)
    return both(wrong_tables(k, m) == 0, table_depth(k, m) <= 3, table_size(k, m) <= 2**k + k + m)


def any_length() -> tuple[Real, Real, Real]:
    """Declare a length k of at most c log₂ n."""
    n, k, c = size("n"), integer("k"), real("c")
    given(c > 0, k >= 0, k <= c * log(n) / log(2))
    return n, k, c


@claim("dnf-circuit.size", title="The size of the table", at=AT, expect="proved")
def dnf_size() -> Formula:
    """If k ≤ c log₂ n, then 2ᵏ + k + m is at most nᶜ + c log₂ n + m.

    As is usual for circuits, each length k has a circuit of its own.
    """
    (n, k, c), m = any_length(), size("m")
    return 2**k + k + m <= n**c + c * log(n) / log(2) + m


@dnf_size.proof
def _(proof: Proof, n: Real, k: Real, c: Real) -> None:
    proof.have(k * log(2) <= c * log(n))
    proof.chain(2**k, "==", exp(k * log(2)), "<=", exp(c * log(n)), "==", n**c)


Marks = Maps(Integers, Truths)
AND_OR = (Integers, Marks, Maps(Integers, Marks))


@definition
def obeys_gates(on: Map, k: Integer, last: Integer, is_and: Map, reads: Map) -> Formula:
    """After the k inputs, each wire up to the last is the AND or the OR of the earlier wires that it reads."""
    return every(span(k, last + 1), lambda g: iff(on(g), where(
        is_and(g), every(g, lambda w: implies(reads(g, w), on(w))), some(g, lambda w: reads(g, w) & on(w))
    )))


@definition
def computes(f: Map, k: Integer, last: Integer, is_and: Map, reads: Map) -> Formula:
    """For each input, the gates leave the value of f on the last wire."""
    return (last >= 0) & every(f.domain, lambda x: some(Marks, lambda on: both(
        every(k, lambda i: iff(on(i), x[i])), obeys_gates(on, k, last, is_and, reads), iff(on(last), f(x))
    )))


def negation() -> Map:
    return map_of(Arrays(1, Truths), lambda x: ~x[0])


@claim("dnf-circuit.negations", title="The proof's NOT gates are needed", at=AT, expect="proved", ours=True)
def negations_needed() -> Formula:
    """No circuit of AND and OR gates alone, of any size or depth, computes the negation of a bit.

    The lemma speaks of an AND/OR circuit, which as usual may negate its inputs: the proof adds those gates, and the
    bound counts them. Our remark shows that they cannot be left out.
    """
    return ~some(AND_OR, lambda last, is_and, reads: computes(negation(), 1, last, is_and, reads))


@negations_needed.proof
def _(proof: Proof) -> None:
    f = negation()
    with proof.block():
        last, is_and, reads = integer("last"), variable("is_and", Marks), function("reads", Integers, Integers, Truths)
        given(computes(f, 1, last, is_and, reads))
        low = proof.obtain(
            Marks, lambda low: both(~low(0), obeys_gates(low, 1, last, is_and, reads), low(last)), by=witness([false])
        )
        high = proof.obtain(
            Marks, lambda high: both(high(0), obeys_gates(high, 1, last, is_and, reads), ~high(last)),
            by=witness([true]),
        )

        def monotone(j: Real) -> Formula:
            return implies(j <= last + 1, every(j, lambda w: implies(low(w), high(w))))

        with proof.induction(lambda j: monotone(j), start=1, why="turning the input on turns no wire off") as j:
            proof.have(implies(j <= last, low(j), high(j)))
        proof.have(false, by=proof.last(last + 1))
