"""Which of some formulas the solver needs for a contradiction."""

from collections.abc import Sequence
from contextlib import suppress

from claimbook.budget import Budget
from claimbook.kernel import Rejected
from claimbook.kernel.encoding import Encoding, Logic
from claimbook.kernel.solver import answer_to
from claimbook.terms import Term


def unsat_core(formulas: Sequence[Term], logic: Logic, effort: int, budget: Budget) -> list[int] | None:
    """The places of formulas that contradict each other, if the solver finds that they do."""
    with suppress(Rejected):
        if not budget.spent:
            encoding, switches = Encoding(logic), [f"s{k}" for k in range(len(formulas))]
            guarded = [
                f"(declare-const {switch} Bool)(assert (=> {switch} {encoding.text(formula)}))"
                for switch, formula in zip(switches, formulas, strict=True)
            ]
            solver: Logic = "mixed" if logic == "real" else logic  # the solver for the reals gives no cores
            answer, core = answer_to("\n".join([*encoding.lines, *guarded]), solver, effort, budget.left, switches)
            return sorted(map(switches.index, core)) if answer == "unsat" else None
    return None
