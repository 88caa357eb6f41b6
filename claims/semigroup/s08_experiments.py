"""The experiments: the predicted length, Table 3, and the size of the model."""

from typing import NamedTuple

from claimbook import *

from .dilution import THETA, critical, output
from .s02_critical_length import critical_length


class Row(NamedTuple):
    n: int
    text: str  # the last is cut short in the paper
    mean: float
    token: int
    reachable: bool


CORRECT = 522
TABLE = [
    Row(2, "[[", 1.000, 522, True),
    Row(4, "[[xx", 0.500, 3, True),
    Row(8, "[[xxxxxx", 0.250, 3, True),
    Row(10, "[[xxxxxxxx", 0.200, 3, True),
    Row(12, "[[xxxxxxxxxx", 0.167, 3, True),
    Row(14, "[[xxxxxxxxxxxx", 0.143, 3, False),
    Row(16, "[[xxxxxxxxxxxxxx", 0.125, 3, False),
    Row(20, "[[xxxxxxxxxxxxxxxxxx", 0.100, 3, False),
    Row(30, "", 0.067, 3, False),
]
LENGTHS, TOKENS = vector_of([row.n for row in TABLE]), vector_of([row.token for row in TABLE])


@claim(
    "critical-length.experiment", title="The predicted length is 14", at="§8.2.1; Figure 5B",
    expect="proved", rests_on=["critical-length"],
)
def predicted_length() -> Formula:
    """For two brackets and θ = 0.15 the critical length is 14, and d distractors make the output 0 exactly when d ≥ 12.

    The distractor experiment is on pages that our copy lacks; we take its context to have the length 2 + d.
    """
    d = integer("d")
    given(d >= 0)
    return (critical(2, THETA) == 14) & iff(output(2, 2 + d, THETA) == 0, d >= 12)


@predicted_length.proof
def _(proof: Proof, d: Real) -> None:
    proof.conclude(by=critical_length(k=2, n=2 + d, θ=THETA))


def changes_at(length: Number) -> Formula:
    """In Table 3, the predicted token is the correct one exactly in the rows that are shorter than this."""
    return every(len(TABLE), lambda i: iff(TOKENS[i] == CORRECT, LENGTHS[i] < length))


@claim(
    "dilution-table", title="The prediction changes at 14", at="Table 3, caption; abstract; Figure 5",
    expect="refuted", rests_on=["dilution-hole"],
)
def dilution_table() -> Formula:
    """In Table 3, the model predicts the correct token, 522, exactly in the rows before the critical length 14.

    The token changes from 522 to 3 between the lengths 2 and 4, and never again. The rows of length 4, 8, 10 and 12 are
    marked reachable, yet show the token that the caption calls incorrect.
    """
    i = index("i", len(TABLE))
    return iff(TOKENS[i] == CORRECT, LENGTHS[i] < critical(2, THETA))


@dilution_table.counterexample
def _(proof: Proof) -> None:
    proof.take(i=1)


@dilution_table.figure
def _() -> Figure:
    return Figure(
        "The mean 2/n meets the threshold where the hole begins, at n = 14. In Table 3 the model is wrong from n = 4.",
        curve(lambda n: 2 / n, 2, 30, label="the mean 2/n"),
        guide(y=THETA, label="θ = 0.15"),
        guide(x=14, label="the hole begins"),
        points([(row.n, row.mean) for row in TABLE if row.token == CORRECT], label="correct token"),
        points([(row.n, row.mean) for row in TABLE if row.token != CORRECT], label="incorrect token"),
        x="context length n", y="mean",
    )


@claim("dilution-table.arithmetic", title="The table's arithmetic", at="Table 3", expect="proved")
def table_arithmetic() -> Formula:
    """In each row of Table 3, the mean is 2/n to three decimals, the input has length n, and the status is the one that
    θ = 0.15 predicts.

    The last input is cut short in the paper, so its length is not checked.
    """
    means, status = vector_of([row.mean for row in TABLE]), vector_of([int(row.reachable) for row in TABLE])
    inputs = vector_of([len(row.text) for row in TABLE if row.text])
    return both(
        every(len(TABLE), lambda i: abs(2 / LENGTHS[i] - means[i]) <= 0.0005),
        every(inputs.size, lambda i: inputs[i] == LENGTHS[i]),
        every(len(TABLE), lambda i: output(2, LENGTHS[i], THETA) == status[i]),
    )


@claim("dilution-table.repaired", title="Where the prediction changes", at="Table 3", expect="proved", ours=True)
def table_repaired() -> Formula:
    """The rows of Table 3 fit a critical length of 3 or 4, and no other."""
    length = integer("length")
    return iff(changes_at(length), (length == 3) | (length == 4))


@claim("model-size", title="The size of the model", at="§8.1; §9.3.2", expect="refuted")
def model_size() -> Formula:
    """The four experiments can be given numbers of layers that agree with both accounts: all use a model of 8 layers,
    and the experiments used models of 6.

    We ask only that one of them used 6. §9.3.2 also gives about 10 million parameters, where a dense model of 8 layers
    and width 512 has about 25 million, though a sparse one may have fewer. §10.1 counts three experiments.
    """
    return some(Vectors(4), lambda layers: every(4, lambda i: layers[i] == 8) & some(4, lambda i: layers[i] == 6))
