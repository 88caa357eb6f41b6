"""Points that the search proposes and the kernel confirms, and how they are shown."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice, product
from math import prod

from claimbook import refute
from claimbook.authoring.computations import computed_values
from claimbook.budget import Budget
from claimbook.kernel import Rejected
from claimbook.kernel.calculus import DERIVATIVE
from claimbook.kernel.normal import normal
from claimbook.numeric.enclosures import approximate
from claimbook.numeric.sampling.space import MAX_ENTRIES
from claimbook.printing import show, show_sorts, to_text
from claimbook.prove.goal import Goal, Library
from claimbook.prove.methods.closed import decide_closed
from claimbook.prove.obligations import prove_obligations
from claimbook.prove.portfolio import prove
from claimbook.results import Instance, Side
from claimbook.terms import (
    COMPARISONS,
    FALSE,
    RANGED,
    REAL,
    Statement,
    Term,
    apply,
    definitions_in,
    eq,
    num,
    plain,
    rebuild,
    substitute,
    subterms,
    unfolded,
)
from claimbook.terms.sameness import without_respect
from claimbook.verdict.judge import Aim, Point, required, specialised

CONFIRM_SECONDS, MAX_SIDES = 1.5, 8
RETRIES = 2  # of the points left undecided, for each time that a search goes further
SMALL_INTEGERS, MAX_SMALL_POINTS = (0, 1, 2, 3, 4), 125


class PointSearch:
    """A resumable search for one aim. Each space is taken to be the reals."""

    def __init__(self, statement: Statement, aim: Aim, budget: Budget, library: Library) -> None:
        spaces = dict.fromkeys(space for variable in statement.variables for space in variable.term.sort.spaces)
        self._sorts = () if _has_symbols(statement) else tuple((space, REAL) for space in spaces)
        self._statement, self._aim = specialised(statement, self._sorts), aim
        self._budget, self._library = budget, library
        self._searcher = refute.Searcher(without_respect(self._statement), aim, self._confirm)
        self._closed_untried = not statement.variables
        self._undecided: list[Mapping[Term, Term]] = []  # by the quick provers
        self.found: Point | None = None

    @property
    def searched(self) -> list[str]:
        return self._searcher.searched

    def advance(self, budget: Budget, up_to: int) -> Point | None:
        self._budget = budget
        if self._closed_untried:
            self._closed_untried = not self._confirm({}) and budget.spent
        if self.found is None:
            self._searcher.advance(budget, up_to)
        if up_to > 1:
            retried, self._undecided = self._undecided[:RETRIES], self._undecided[RETRIES:]
            for values in retried:
                self.found = self.found or self._confirmed(values, self._budget.part(0.5), thorough=True)
        return self.found

    def improved(self, budget: Budget) -> Point | None:
        """A point that an author would accept more readily than the one that was found, if one is at hand."""
        values = self._searcher.improved(budget)
        return None if values is None else self._confirmed(values, budget, thorough=True)

    def among_small_integers(self, budget: Budget) -> Point | None:
        """The search cannot run a computation, but confirming a point does. One that fails a hypothesis is skipped."""
        self._budget, variables = budget, [variable.term for variable in self._statement.variables]
        if all(variable.sort.numeric for variable in variables):
            for values in islice(product(SMALL_INTEGERS, repeat=len(variables)), MAX_SMALL_POINTS):
                point = dict(zip(variables, map(num, values), strict=True))
                excluded = any(normal(plain(substitute(each, point))) is FALSE for each in self._statement.hypotheses)
                if budget.spent or (not excluded and self._confirm(point)):
                    break
        return self.found

    def _confirm(self, values: Mapping[Term, Term]) -> bool:
        """A quantifier is only sampled, so a true claim has many false leads. They get the quick provers at first."""
        self.found = self._confirmed(values, self._budget, thorough=self._aim == "example")
        return self.found is not None

    def _confirmed(self, values: Mapping[Term, Term], budget: Budget, *, thorough: bool) -> Point | None:
        chosen = tuple(values[variable.term] for variable in self._statement.variables)
        goal, budget = required(self._statement, self._aim, chosen), budget.part(at_most=CONFIRM_SECONDS)
        with suppress(Rejected):
            theorem = decide_closed(goal, budget)
            if theorem is None and DERIVATIVE in definitions_in(goal):  # most of it says that the derivative exists
                parts = prove_obligations(goal, budget.part(0.5), self._library)
                theorem = None if isinstance(parts, Term) else parts
            if theorem is None and _needs_logic(goal):
                theorem = prove(Goal(goal, computed_values(goal), budget, self._library, thorough=thorough))
                if theorem is None and not thorough:
                    self._undecided.append(values)
            if theorem is not None and theorem.formula is goal:
                return Point(chosen, theorem, self._sorts)
        return None


def _needs_logic(goal: Term) -> bool:
    parts = subterms(unfolded(goal))
    return any(part.op in ("forall", "exists", "constant") or _compares_maps(part) for part in parts)


def _compares_maps(term: Term) -> bool:
    return term.op in ("eq", "ne") and bool(term.args[0].sort.parts)


def _has_symbols(statement: Statement) -> bool:
    return any(part.op == "constant" for part in subterms(unfolded(statement.written)))


def describe(statement: Statement, point: Point) -> Instance:
    """The values as text, with the value there of each side of the conclusion's comparisons."""
    statement = specialised(statement, point.sorts)
    values = dict(zip((variable.term for variable in statement.variables), map(_worked_out, point.values), strict=True))
    sides: dict[Term, Side] = {}
    for part in subterms(statement.conclusion, under_binders=False):
        if part.op not in COMPARISONS or _is_guard(part, statement.conclusion):
            continue
        for side in part.args:
            if side.op != "num" and len(sides) < MAX_SIDES and (value := approximate(plain(substitute(side, values)))):
                sides[side] = Side(show(side), value)
    texts = {
        variable.name: _listed(plain(values[variable.term]), [substitute(size, values) for size in variable.shape])
        for variable in statement.variables
    }
    shown = [*(show_sorts(*pair) for pair in point.sorts), *(show(eq(*pair)) for pair in values.items())]
    return Instance(texts, shown, list(sides.values()))


def _worked_out(value: Term) -> Term:
    """A number that an equation was solved for may hold a sum or a maximum over other values."""
    if value.op == "list":
        return rebuild(value, [_worked_out(entry) for entry in value.args])
    return normal(value) if value.sort.numeric and any(part.op in RANGED for part in subterms(value)) else value


def _is_guard(comparison: Term, conclusion: Term) -> bool:
    return any(part.op == "require" and comparison in part.args[0].args for part in subterms(conclusion))


def _listed(value: Term, shape: Sequence[Term]) -> str | list[object]:
    """Nested lists for an array, however it was written, unless it is too large."""
    lengths = [normal(plain(length)) for length in shape]
    is_formula_for_many = value.op != "list" and prod(n.data for n in lengths if n.op == "num") > MAX_ENTRIES
    if not shape or lengths[0].op != "num" or is_formula_for_many:
        return to_text(value)
    entries = (value.args[k] if value.op == "list" else normal(apply(value, k)) for k in range(int(lengths[0].data)))
    return [_listed(entry, shape[1:]) for entry in entries]
