"""Terms that the solver cannot see into, or takes apart case by case, put in a form that it reasons with at once."""

from collections.abc import Iterator

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.ring import MAX_DEGREE
from claimbook.prove.derived import backwards, conjoined, evident, follows
from claimbook.prove.goal import Goal
from claimbook.prove.laws.power import whole_exponent_sum
from claimbook.prove.methods.reductions.sides import need, sides_of
from claimbook.symbolic.formulas import ORDERS
from claimbook.symbolic.quotients import reduced
from claimbook.terms import INT, ZERO, Term, eq, fresh, substitute, subterms

MANY_SIZES, HIGHEST_POWER, SOLVER_EFFORT = 6, 4 * MAX_DEGREE, 20_000_000


def by_plainer_terms(goal: Goal) -> Theorem | None:
    parts = [*subterms(goal.formula, under_binders=False)]
    return _by_cancelling(goal, parts) or _by_sizes(goal) or _by_high_powers(goal, parts)


def _by_cancelling(goal: Goal, parts: list[Term]) -> Theorem | None:
    """A quotient that is rounded may be a whole number already."""
    rounded = [part.args[0] for part in parts if part.op in ("floor", "ceil")]
    for inner in rounded:
        if inner.sort is not INT and (whole := reduced(inner)).sort is INT:
            change = kernel.rewrite(goal.formula, need(goal, eq(inner, whole), group="algebra"))
            return kernel.remark(backwards(change, need(goal, change.formula.args[1])), "the divisor cancels")
    return None


def _by_sizes(goal: Goal) -> Theorem | None:
    """With each |u| of the larger side as any number that is at least u and -u, few signs are left to choose."""
    large = sides_of(goal.formula).large if goal.formula.op in ORDERS else ZERO
    sizes = [part for part in subterms(large, under_binders=False) if part.op == "abs"]
    if len(sizes) < MANY_SIZES:
        return None
    known = [*goal.facts, *(evident((size >= size.args[0]) & (size >= -size.args[0])) for size in sizes)]
    names = {size: fresh(f"size{k}_", size.sort, goal.terms) for k, size in enumerate(sizes)}
    together = conjoined(known)
    hypothesis = substitute(together.formula, names)
    assumed = [kernel.assume(hypothesis)]
    if not (proof := follows(substitute(goal.formula, names), assumed, goal.budget.part(0.5), "linear", SOLVER_EFFORT)):
        return None
    proof = kernel.discharge(hypothesis, proof)
    for size, name in names.items():  # one at a time, since a binder for each would nest too deep
        proof = kernel.specialise(kernel.generalise(name, proof), size)
    return kernel.remark(kernel.modus_ponens(proof, together), "by the triangle inequality")


def _by_high_powers(goal: Goal, parts: list[Term]) -> Theorem | None:
    """Powers past the ring's limit are unknowns, until each is written as a product of lower ones."""
    powers = [part for part in parts if part.op == "pow" and part.args[0].free and part.args[1].op == "num"]
    high = [part for part in powers if part.args[1].sort is INT and MAX_DEGREE < part.args[1].data <= HIGHEST_POWER]
    if not high:
        return None
    laws = [law for power in high for law in _lowered(power.args[0], int(power.args[1].data))]
    return follows(goal.formula, [*goal.facts, *dict.fromkeys(laws)], goal.budget, effort=SOLVER_EFFORT)


def _lowered(base: Term, k: int) -> Iterator[Theorem]:
    for rest in range(k - MAX_DEGREE, 0, -MAX_DEGREE):
        yield whole_exponent_sum(base, MAX_DEGREE, rest, rest + MAX_DEGREE)
