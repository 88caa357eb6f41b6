"""The circuit complexity zoo."""

from claimbook import *

from .arithmetic import bit_count
from .gates import run, shape

AT = "Circuit Complexity Zoo"

unformalised(
    "threshold-class-definition", title="The classes TCⁱ", at=AT,
    words="TCⁱ holds the problems that polynomial-size circuits of AND, OR and majority gates solve.",
    reason="The sentence is damaged in our copy, and lists no NOT gate, without which every circuit is monotone. "
    "The other claims use the standard definition.",
    needs="the whole sentence, with NOT gates.",
)
unformalised(
    "circuit-class-inclusions", title="AC⁰ ⊆ TC⁰ ⊆ NC¹", at=AT, rests_on=["bit-count-depth.construction"],
    words="AC⁰ is contained in TC⁰, and TC⁰ in NC¹.",
    reason="These are standard results, which the article recalls without proof.",
    needs="a formal theory of circuit families.",
)


@computed
def miscounted(levels: int) -> int:
    """On how many of all its inputs the tree of adders for 2^levels bits gives a wrong sum."""
    inputs = range(2**2**levels)
    return sum(x.bit_count() != y for x, y in zip(inputs, run(bit_count(levels), 2**levels, inputs), strict=True))


@computed
def tree_depth(levels: int) -> int:
    """The depth, in gates, of the tree of adders for 2^levels bits."""
    return shape(bit_count(levels)).depth


@computed
def tree_fan_in(levels: int) -> int:
    """The most wires that one gate of that tree reads."""
    return shape(bit_count(levels)).fan_in


@claim(
    "bit-count-depth.construction", title="Counting bits in logarithmic depth", at=AT,
    expect="bounded", sizes={"levels": [1, 2, 3, 4]},
)
def bit_count_construction() -> Formula:
    """A pairwise tree of adders, with gates of fan-in 2, adds n = 2^levels bits correctly in depth at most 8 log₂ n.

    Each tree is run on all its inputs. Ripple-carry adders are enough, since an adder starts on its low bits before the
    one below it has finished. These sizes illustrate the bound O(log n), and do not prove it.
    """
    levels = size("levels")
    return both(miscounted(levels) == 0, tree_fan_in(levels) <= 2, tree_depth(levels) <= 8 * levels)


@claim(
    "bit-count-depth.larger", title="The depth of larger trees", at=AT, expect="bounded", sizes={"levels": [6, 8, 10]},
)
def bit_count_larger() -> Formula:
    """The same bound on the depth holds of trees that are too large to run on every input."""
    levels = size("levels")
    return tree_depth(levels) <= 8 * levels


unformalised(
    "tc0-size-increase", title="From TC⁰ to NC¹", at=AT, rests_on=["bit-count-depth.construction"],
    words="NC¹ solves any problem of TC⁰ with only an O(logⁱ n) increase in size.",
    reason="The exponent i is not bound, and the argument is about depth: that grows by a factor O(log n), while the "
    "size stays polynomial.",
    needs="a value of i, and depth in place of size.",
)
