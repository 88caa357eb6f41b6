"""Printing the circuits in logarithmic space."""

from claimbook import *

from .arithmetic import Table
from .gates import printed, workspace
from .transformer import Transformer, blocks


@computed
def table_workspace(k: int, m: int) -> int:
    """The most bits in the generator's variables while it prints the table for the low m bits of a k-bit square."""
    return workspace(printed(Table(k, m, lambda x: x * x).gates()))


@claim(
    "dnf-circuit-logspace.construction", title="Printing a table in logarithmic space", at="lem:uniform",
    expect="bounded", sizes={"k": [2, 4, 8, 10], "m": [1, 16]}, rests_on=["dnf-circuit.construction"],
)
def table_logspace() -> Formula:
    """The generator of the table for k = c log₂ n inputs and m outputs holds at most 4(k + log₂ m) + 6 bits.

    At each gate and each wire that it prints, for one function f, we count the bits in its variables and in whatever
    its loops run over, and refuse a list or a dictionary among them. The space used between two outputs, as to compute
    f, is apart. The lemma's exact c log n + log m would need a compressed tape, as its own proof spends 2c log n;
    O(log n + log m) is all that the theorem uses. This measures a Python generator at these sizes, and is no proof
    about Turing machines.

    The proof has two slips of the pen: the table has nᶜ terms, not 2 log n, and its "poly-space" means polynomial size.
    """
    k, m = sizes("k m")
    return table_workspace(k, m) <= 4 * (k + log(m) / log(2)) + 6


@computed
def compiler_workspace(n: int) -> int:
    """The most bits held in listing a two-layer circuit's parts, plus the most seen in printing any one part."""
    model = Transformer(n, 2)
    parts = {block.part for block in blocks(model)}
    return workspace(blocks(model)) + max(workspace(printed(part.gates()), stride=7) for part in parts)


@claim(
    "threshold-simulation-uniform.construction", title="Printing the circuit in logarithmic space", at="the:uniform",
    expect="bounded", sizes={"n": [2, 4, 8]},
    rests_on=["threshold-simulation.construction", "dnf-circuit-logspace.construction"],
)
def compiler_logspace() -> Formula:
    """Listing the parts of the circuit of `threshold-simulation.construction`, and printing any one part, together hold
    at most 50 log₂ n + 100 bits.

    A part is measured at every seventh gate or wire. The space to compute the model's functions, and to join a part's
    name to its wires, is not counted. The generators keep counters and never a list of gates, though at n = 8 the
    circuit has over 450,000. This is evidence of logspace uniformity, for one model at these sizes, and no proof of it.
    Neither we nor the article show the stricter uniformity, in logarithmic time, that TC⁰ often means.

    With k heads the update reads (k + 1)c log n bits, where the proof counts ck log n. This does no harm.
    """
    n = size("n")
    return compiler_workspace(n) <= 50 * log(n) / log(2) + 100
