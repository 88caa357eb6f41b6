"""Lemma 7.3: each node is a detector, an aggregator or a threshold."""

from claimbook import *
from claimbook.theory.softmax import softmax

from .circuits import AGGREGATOR, DETECTOR, THRESHOLD, any_circuit, take_circuit
from .dilution import THETA, mean, threshold

WITH_RELU = [
    (DETECTOR, lambda x: larger(x, 0)), (AGGREGATOR, lambda x: x), (THRESHOLD, lambda x: where(x > THETA, 1, 0)),
]
CHAIN: dict[tuple[int, int], float] = {(0, 1): 0.5, (1, 2): 1}


@claim("circuit-decomposition", title="The roles partition the nodes", at="§7.1, Lemma 7.3", expect="proved")
def circuit_decomposition() -> Formula:
    """The numbers of nodes whose role is detector, aggregator and threshold add up to the number of nodes.

    The roles are part of Definition 7.1, so this holds whatever a node computes. The proof also describes what the
    nodes of one trained circuit compute; that is a measurement, which we do not check.
    """
    C = any_circuit()

    def labelled(role: int) -> Real:
        return total(C.m, lambda v: where(C.ρ[v] == role, 1, 0))

    return labelled(DETECTOR) + labelled(AGGREGATOR) + labelled(THRESHOLD) == C.m


@circuit_decomposition.proof
def _(proof: Proof, m: Real, ρ: Array) -> None:
    proof.have(every(m, lambda v: where(ρ[v] == 0, 1, 0) + where(ρ[v] == 1, 1, 0) + where(ρ[v] == 2, 1, 0) == 1))


@circuit_decomposition.example
def _(proof: Proof) -> None:
    take_circuit(proof, WITH_RELU, CHAIN)


@claim(
    "circuit-decomposition.step-4", title="Step 4, for every circuit", at="§7.1.1, Step 4", expect="refuted", ours=True,
)
def three_operations() -> Formula:
    """Every node of every sparse circuit detects (equation 61), averages (62) or thresholds (63).

    Step 4 says this of the circuit that Gao et al. studied. We ask whether it extends to all circuits, as the lemma
    does. A detector may be any function with the values 0 and 1, and the mean of one input is that input. ReLU, which
    Definition 7.1 allows, is none of the three.
    """
    C = any_circuit()
    f = C.σ[index("v", C.m)]
    return either(
        every(Reals, lambda x: (f(x) == 0) | (f(x) == 1)),
        every(Reals, lambda x: f(x) == mean([x])),
        some(Reals, lambda θ: every(Reals, lambda x: f(x) == threshold(x, θ))),
    )


@three_operations.counterexample
def _(proof: Proof) -> None:
    f = take_circuit(proof, WITH_RELU, CHAIN, v=0).σ[0]
    proof.have(~every(Reals, lambda x: (f(x) == 0) | (f(x) == 1)), by=witness(2))
    proof.have(~every(Reals, lambda x: f(x) == mean([x])), by=[witness(-1), unfold(mean)])
    with proof.block():
        θ = real("θ")
        proof.have(~every(Reals, lambda x: f(x) == threshold(x, θ)), by=witness(2))


@claim(
    "circuit-decomposition.attention", title="Step 4, for every attention head", at="§7.1.1, Step 4",
    expect="refuted", ours=True,
)
def attention_roles() -> Formula:
    """An attention head gives 0 or 1, as a detector or a threshold does, or else the mean of its values.

    Step 2 says, rightly, that a head with uniform weights averages. We ask whether the three operations cover the other
    heads too.
    """
    scores, values = vectors("scores values", size("n"))
    head = softmax(scores) @ values
    return either(head == 0, head == 1, head == mean(values))


@attention_roles.counterexample
def _(proof: Proof) -> None:
    proof.take(scores=[1, 2], values=[2, 3])
