"""Lemma 7.3: each node is a detector, an aggregator or a threshold."""

from claimbook import *
from claimbook.theory.softmax import softmax

from .circuits import AGGREGATOR, DETECTOR, THRESHOLD, any_circuit, take_circuit
from .dilution import mean, threshold


@claim("circuit-decomposition", title="Every node is one of three generators", at="§7.1, Lemma 7.3", expect="refuted")
def circuit_decomposition() -> Formula:
    """Every node of every sparse circuit detects (equation 61), averages (62) or thresholds (63).

    This is what Step 4 of the proof asserts, from the study of one trained circuit. A detector may be any function with
    the values 0 and 1, and the mean of one input is that input. ReLU, which Definition 7.1 allows, is none of the
    three.
    """
    C = any_circuit()
    f = C.σ[index("v", C.m)]
    return either(
        every(Reals, lambda x: (f(x) == 0) | (f(x) == 1)),
        every(Reals, lambda x: f(x) == mean([x])),
        some(Reals, lambda θ: every(Reals, lambda x: f(x) == threshold(x, θ))),
    )


@circuit_decomposition.counterexample
def _(proof: Proof) -> None:
    relu = take_circuit(proof, [(THRESHOLD, lambda x: larger(x, 0))], {}, v=0).σ[0]
    proof.have(~every(Reals, lambda x: (relu(x) == 0) | (relu(x) == 1)), by=witness(2))
    proof.have(~every(Reals, lambda x: relu(x) == mean([x])), by=[witness(-1), unfold(mean)])
    with proof.block():
        θ = real("θ")
        proof.have(~every(Reals, lambda x: relu(x) == threshold(x, θ)), by=witness(2))


@claim(
    "circuit-decomposition.attention", title="Every attention head averages", at="§7.1.1, Steps 2 and 4",
    expect="refuted",
)
def attention_averages() -> Formula:
    """An attention head computes the mean of its values.

    This reading is ours. Step 2 says it only of heads with uniform weights, rightly. Step 4 needs it of every head.
    """
    scores, values = vectors("scores values", size("n"))
    return softmax(scores) @ values == mean(values)


@attention_averages.counterexample
def _(proof: Proof) -> None:
    proof.take(scores=[1, 0], values=[1, 0])


@claim("circuit-decomposition.by-label", title="The roles partition the nodes", at="§7.1, Lemma 7.3", expect="proved")
def by_label() -> Formula:
    """The numbers of nodes that are labelled detector, aggregator and threshold add up to the number of nodes.

    This is the lemma as worded. The labels are part of Definition 7.1, so it says nothing of what a node computes.
    """
    C = any_circuit()

    def labelled(role: int) -> Real:
        return total(C.m, lambda v: where(C.ρ[v] == role, 1, 0))

    return labelled(DETECTOR) + labelled(AGGREGATOR) + labelled(THRESHOLD) == C.m


@by_label.proof
def _(proof: Proof, m: Real, ρ: Array) -> None:
    proof.have(every(m, lambda v: where(ρ[v] == 0, 1, 0) + where(ρ[v] == 1, 1, 0) + where(ρ[v] == 2, 1, 0) == 1))


@by_label.example
def _(proof: Proof) -> None:
    take_circuit(proof, [(THRESHOLD, lambda x: larger(x, 0))], {})
