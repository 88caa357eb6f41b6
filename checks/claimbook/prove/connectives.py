"""Taking a goal apart. Each family of methods passes in its own way to prove the parts."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.prove.derived import backwards, close, conjoined, evident
from claimbook.symbolic.formulas import without_negations
from claimbook.terms import Term

Prove: TypeAlias = Callable[[Term], Theorem | None]
ProveFrom: TypeAlias = Callable[[Term, Sequence[Term]], Theorem | None]  # a goal, with these formulas assumed too


def each_part(goal: Term, prove: Prove) -> Theorem | None:
    """For a conjunction."""
    proofs = []
    for part in goal.args:
        if not (proof := prove(part)):
            return None
        proofs.append(proof)
    return conjoined(proofs)


def from_stronger(goal: Term, stronger: Term, prove: Prove) -> Theorem | None:
    """The goal must follow by logic and linear arithmetic."""
    proof = prove(stronger)
    return proof and evident(goal, proof)


def both_ways(equation: Term, prove: Prove) -> Theorem | None:
    """An equation between numbers, as two inequalities."""
    left, right = equation.args
    return from_stronger(equation, (left <= right) & (left >= right), lambda both: each_part(both, prove))


def remaining_option(goal: Term, option: Term, prove: ProveFrom) -> Theorem | None:
    """A disjunction, by one of its options where the others fail."""
    denials = [without_negations(other, holds=False) for other in goal.args if other is not option]
    proof = prove(option, denials)
    return proof and evident(goal, close([], denials, proof))


def after_replacing(goal: Term, equations: Sequence[Theorem], prove: Prove) -> Theorem | None:
    """Prove the goal with the right side of each equation in place of its left, as a variable's value or a branch."""
    change = kernel.rewrite(goal, *equations)
    proof = prove(change.formula.args[1])
    return proof and backwards(change, proof)
