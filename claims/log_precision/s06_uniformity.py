"""Printing the circuits in logarithmic space."""

from claimbook import *

from .arithmetic import Table
from .gates import workspace
from .transformer import Transformer, blocks


@computed
def table_workspace(k: int, m: int) -> int:
    """The most bits in the generator's variables while it prints the table for the low m bits of a k-bit square."""
    return workspace(Table(k, m, lambda x: x * x).gates())


@claim(
    "dnf-circuit-logspace.construction", title="Printing a table in logarithmic space", at="lem:uniform",
    expect="bounded", sizes={"k": [2, 4, 8, 12], "m": [1, 16]}, rests_on=["dnf-circuit.construction"],
)
def table_logspace() -> Formula:
    """The generator of the table for k = c log₂ n inputs and m outputs holds at most 2(k + log₂ m) + 4 bits.

    We count the bits in its variables at each gate, and refuse any list or dictionary. The space to compute f is apart.
    The lemma's exact c log n + log m would need a compressed tape, as its own proof spends 2c log n; O(log n + log m)
    is all that the theorem uses. This measures a Python generator at these sizes, and is no proof about Turing
    machines.
    """
    k, m = sizes("k m")
    return table_workspace(k, m) <= 2 * (k + log(m) / log(2)) + 4


@computed
def compiler_workspace(n: int) -> int:
    """The most bits held by the generator of a two-layer circuit's parts, plus the most held by any part's generator.
    """
    model = Transformer(n, 2)
    return workspace(blocks(model)) + max(workspace(part.gates()) for part in {block.part for block in blocks(model)})


@claim(
    "threshold-simulation-uniform.construction", title="Printing the circuit in logarithmic space", at="the:uniform",
    expect="bounded", sizes={"n": [2, 4, 8]},
    rests_on=["threshold-simulation.construction", "dnf-circuit-logspace.construction"],
)
def compiler_logspace() -> Formula:
    """The generator of the circuit of `threshold-simulation.construction` holds at most 50 log₂ n + 100 bits.

    It keeps a fixed set of counters and never a list of gates, though at n = 8 it prints over 450,000. This is evidence
    of logspace uniformity, for one model at these sizes, and no proof of it. Neither we nor the article show the
    stricter uniformity, in logarithmic time, that TC⁰ often means.
    """
    n = size("n")
    return compiler_workspace(n) <= 50 * log(n) / log(2) + 100
