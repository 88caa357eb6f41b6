"""Finding a contradiction among ground clauses, with as few of them as possible in the theorem."""

from collections.abc import Iterator, Sequence
from functools import cache

from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.kernel.encoding import Logic
from claimbook.kernel.ring import is_ring_operation
from claimbook.prove.cores import unsat_core
from claimbook.prove.derived import follows
from claimbook.terms import BOOL, FALSE, Term

_TRANSPARENT = ("abs", "min", "max", "div", "sqrt", "ite", "floor", "ceil")
REACHES = (0, 1, 2, 1000, 1000)  # how many new unknowns a clause may bring, in each round; at last, any number


def contradiction(clauses: Sequence[Theorem], logic: Logic, effort: int, budget: Budget) -> Theorem | None:
    if logic == "real":  # its own solver gives no cores
        return follows(FALSE, clauses, budget, logic, effort)
    if (core := unsat_core([clause.formula for clause in clauses], logic, effort, budget)) is not None:
        needed = [clauses[k] for k in core]
        for premises, method in ((needed, logic), (needed, "real"), (clauses, logic)):
            if theorem := follows(FALSE, premises, budget, method, 4 * effort):  # type: ignore[arg-type]
                return theorem
    return None


@cache
def quantities(term: Term) -> frozenset[Term]:
    """The numbers that the solver treats as unknowns in a formula, leaving out indices and sizes that only guard."""
    if term.sort is BOOL:
        if term.op in ("le", "lt") and all(side.sort.name == "int" for side in term.args):
            return frozenset()
        inside = term.op not in ("forall", "call", "apply") and not any(arg.sort.parts for arg in term.args)
    else:
        inside = is_ring_operation(term) or term.op in _TRANSPARENT
    if inside:
        return frozenset[Term]().union(*map(quantities, term.args))
    return frozenset([term]) if term.sort.numeric and term.op != "num" else frozenset()


def neighbourhoods(focus: Sequence[Term], clauses: Sequence[Theorem]) -> Iterator[list[Theorem]]:
    """Ever larger sets of clauses around the goal, because each further unknown slows a nonlinear solver."""
    near = frozenset[Term]().union(*map(quantities, focus))
    previous = -1
    for reach in REACHES:
        touching = (each for clause in clauses if (each := quantities(clause.formula)) & near)
        near = near.union(*[each for each in touching if len(each - near) <= reach])
        chosen = [clause for clause in clauses if quantities(clause.formula) <= near]
        if len(chosen) > previous:
            previous = len(chosen)
            yield chosen
