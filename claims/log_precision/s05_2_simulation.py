"""A transformer of logarithmic precision as a threshold circuit."""

from claimbook import *

from .gates import run
from .transformer import Transformer, compiled, measured

AT = "the:non-uniform"


@computed
def disagreements(n: int, layers: int) -> int:
    """On how many of the 2ⁿ inputs the compiled circuit and the transformer differ in some bit of some last state."""
    model = Transformer(n, layers)

    def coded(tokens: int) -> int:
        return sum(model.floats.rounded(h) << i * model.floats.bits for i, h in enumerate(model.states(tokens)))

    return sum(coded(tokens) != output for tokens, output in enumerate(run(compiled(model), n, range(2**n))))


@computed
def circuit_size(n: int, layers: int) -> int:
    """The number of gates in the compiled circuit."""
    return measured(Transformer(n, layers))[0]


@computed
def circuit_depth(n: int, layers: int) -> int:
    """The longest chain of the compiled circuit's parts, each counted at its depth."""
    return measured(Transformer(n, layers))[1]


def is_small(n: Real, layers: Real) -> Formula:
    return (circuit_depth(n, layers) == 4 + 52 * layers) & (circuit_size(n, layers) <= 50 * layers * (n + 1) ** 4)


@claim(
    "threshold-simulation.construction", title="A transformer as a threshold circuit", at=AT, expect="bounded",
    sizes={"n": [2, 3, 4, 5], "layers": [2]}, rests_on=["dnf-circuit.construction", "float-sum-circuit.construction"],
)
def threshold_simulation() -> Formula:
    """The circuit that we compile from a transformer of precision about log₂ n gives its states on every input of n
    tokens, with depth 4 + 52L for L layers, and at most 50L(n + 1)⁴ gates.

    The compiler follows the proof: a table for each similarity and each update, and threshold gates for each sum. The
    proof leaves out the division by the normaliser and the product with the value, which are two more tables. The model
    has one head and one float for each token, and the compiler treats its functions as black boxes. We compare all the
    last states, so any decision drawn from them agrees too.

    This shows that the construction works, for one model at these sizes. It does not prove the theorem, which is about
    every model and every n.
    """
    n, layers = sizes("n layers")
    return (disagreements(n, layers) == 0) & is_small(n, layers)


@threshold_simulation.figure
def _() -> Figure:
    lengths = [2, 3, 4, 6, 8, 12, 16]
    return Figure(
        "With two layers, the circuit's size grows like a power of n, and its depth stays the same.",
        series(lambda n: circuit_size(n, 2), lengths, label="gates"),
        series(lambda n: circuit_depth(n, 2), lengths, label="depth"),
        curve(lambda n: 100 * (n + 1) ** 4, 2, 16, label="the bound on the gates"),
        x="tokens n", log_x=True, log_y=True,
    )


@claim(
    "threshold-simulation.growth", title="Depth and size as n grows", at=AT,
    expect="bounded", sizes={"n": [8, 16], "layers": [1, 2, 4]},
)
def growth() -> Formula:
    """The same bounds on depth and size hold of circuits that are too large to run on every input."""
    return is_small(*sizes("n layers"))


unformalised(
    "non-uniform-undecidable", title="Non-uniform circuits decide too much", at="Simulating Transformers",
    words="Families of circuits that are not uniform recognise some undecidable languages.",
    reason="This is a standard remark: each language over one letter has circuits of one gate, and some are "
    "undecidable.",
    needs="a formal theory of computability.",
)
