"""The methods, in tiers of growing cost. Each is bounded by a count, so the same statement gets the same search."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from claimbook.budget import Budget
from claimbook.numeric import Unevaluable, float_function
from claimbook.numeric.arithmetic import TIE
from claimbook.numeric.maps import simple_values
from claimbook.numeric.sampling.space import size_variables
from claimbook.refute.backtracking import backtrack
from claimbook.refute.descent import descend, polished
from claimbook.refute.discrete import best_fractions, structures, sweep
from claimbook.refute.gradient import optimise
from claimbook.refute.hunt import Exhausted, Found, Hunt, Values
from claimbook.refute.improving import improved
from claimbook.refute.ladder import climb
from claimbook.refute.models import ask_solver
from claimbook.refute.sampling import critical_points, extreme_points, random_points, scan, simple_points
from claimbook.refute.targets import Aim, Target, quantifier_kinds, targets
from claimbook.terms import Statement, Term

_Method = tuple[str, Callable[[Hunt], None], int]  # its name, and the work that it may do

_SIMPLE, _RANDOM, _EXTREME = "simple and boundary points", "random points at many scales", "extreme magnitudes"
_DESCENT, _LADDER, _MODELS = "minimising the slack", "structured values at growing sizes", "Z3's models"
_SWEEP, _SCAN = "integers in order", "a dense scan"
_TIERS: list[list[_Method]] = [
    [(_SIMPLE, simple_points, 3_000), (_RANDOM, random_points, 4_000)],
    [
        (_SIMPLE, backtrack, 60_000),
        (_RANDOM, random_points, 8_000),
        ("zeros of subterms", critical_points, 6_000),
        (_SWEEP, sweep, 5_000),
        (_LADDER, partial(climb, largest=64, variations=6), 40_000),
        (_DESCENT, descend, 20_000),
        (_EXTREME, extreme_points, 6_000),
        (_MODELS, partial(ask_solver, effort=30_000, largest_size=2), 10_000),
        ("continued fractions", best_fractions, 30_000),
    ],
    [
        (_LADDER, partial(climb, largest=1024, variations=40), 600_000),
        (_SIMPLE, simple_points, 30_000),
        (_SIMPLE, backtrack, 400_000),
        (_RANDOM, random_points, 50_000),
        (_SCAN, scan, 60_000),
        (_DESCENT, descend, 150_000),
        (_EXTREME, extreme_points, 30_000),
        (_SWEEP, sweep, 120_000),
    ],
    [
        (_MODELS, partial(ask_solver, effort=1_000_000, largest_size=3), 10_000),
        ("Hypothesis's structures", structures, 300_000),
        ("SciPy's SLSQP", optimise, 1_000_000),
        (_RANDOM, random_points, 200_000),
        (_SCAN, scan, 400_000),
        (_DESCENT, descend, 600_000),
        (_SWEEP, sweep, 1_000_000),
        (_LADDER, partial(climb, largest=8192, variations=150), 3_000_000),
    ],
]
UNCONFIRMED = "Floating point hinted at a failure, which no exact point confirmed."
TIERS = len(_TIERS)
_WORK_TO_IMPROVE = 20_000
_MAX_SHARES = 6  # of a method's work, however many targets there are
_NO_SLACK = 1e-300


class Searcher:
    """A search that can be taken a tier further between attempts at a proof."""

    def __init__(self, statement: Statement, aim: Aim, confirm: Callable[[Values], bool]) -> None:
        self._statement, self.aim, self._finished = statement, aim, 0
        self._found: Found | None = None
        self._hunts: list[Hunt] = []
        self._methods: dict[str, None] = {}
        self._obstacle = ""
        variables = [variable.term for variable in statement.variables]
        for target in targets(statement, aim):
            try:
                hunt = Hunt(statement.variables, _computable(target, aim, variables), confirm)
                if not all(sort.numeric or simple_values(sort) for sort in hunt.space.sorts):
                    raise Unevaluable("a variable ranges over an abstract set")
                hunt.polish = partial(polished, hunt)
                self._hunts.append(hunt)
            except Unevaluable as obstacle:
                self._obstacle = str(obstacle)

    @property
    def values(self) -> Values | None:
        return None if self._found is None else self._found.values

    def advance(self, budget: Budget, up_to: int = TIERS) -> Values | None:
        """Run what is left of the tiers below `up_to`. A method that the budget cuts short is run again next time."""
        methods = [method for tier in _TIERS[:up_to] for method in tier]
        try:
            while self.values is None and self._finished < len(methods) and not budget.spent:
                name, method, work = methods[self._finished]
                for hunt in self._hunts:
                    self._run(name, method, hunt, work // min(len(self._hunts), _MAX_SHARES), budget)
                self._finished += not budget.spent
        except Found as found:
            self._found = found
        return self.values

    def improved(self, budget: Budget) -> Values | None:
        """Less degenerate values than those that were found, if a short search meets any. They are not confirmed."""
        if self._found is None:
            return None
        hunt = self._found.hunt
        hunt.allow(_WORK_TO_IMPROVE, budget)
        point = improved(hunt, self._found.point, size_variables(self._statement))
        return None if point is None else hunt.space.values(point)

    def _run(self, name: str, method: Callable[[Hunt], None], hunt: Hunt, work: int, budget: Budget) -> None:
        before = hunt.points
        hunt.allow(work, budget)
        try:
            # A method that steps beyond the range of floats has simply come to its end.
            with suppress(Exhausted, OverflowError):
                hunt.spend(0)
                method(hunt)
        finally:
            if hunt.points > before:
                self._methods.setdefault(name)

    @property
    def searched(self) -> list[str]:
        hunts = self._hunts
        sentences = [f"Not searched numerically: {self._obstacle}."] if self._obstacle else []
        if not self._methods:
            return sentences
        points, inside = sum(hunt.points for hunt in hunts), sum(hunt.inside for hunt in hunts)
        tried = f"Tried {points:,} point{'s' * (points != 1)}, of which {inside:,} met the hypotheses"
        sentences.append(f"{tried}: {', '.join(self._methods)}.")
        if (size := max(hunt.largest_size for hunt in hunts)) > 1:
            sentences.append(f"Sizes went up to {size:,}.")
        slack = -max(hunt.closest for hunt in hunts)
        if self.aim == "counterexample" and self.values is None and slack < float("inf"):
            if slack < -TIE:
                sentences.append(UNCONFIRMED)
            else:
                sentences.append(f"The smallest slack seen was {0 if slack <= _NO_SLACK else slack:.3g}.")
        return sentences


def _computable(target: Target, aim: Aim, variables: list[Term]) -> Target:
    """An example may ignore what cannot be computed, since the kernel checks every hypothesis."""
    kept = []
    for condition in target:
        try:
            if len(kinds := quantifier_kinds(condition)) > 1 or (aim == "example" and "exists" in kinds):
                raise Unevaluable("its quantifiers alternate")
            float_function(condition, variables)
            kept.append(condition)
        except Unevaluable:
            if aim != "example":
                raise
    return tuple(kept)
