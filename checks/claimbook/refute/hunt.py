"""The state of the search for one target: each point is rated, the best are kept, and a hit goes to the kernel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from random import Random

from claimbook.budget import Budget, charge
from claimbook.numeric.arithmetic import TIE
from claimbook.numeric.balls import balls
from claimbook.numeric.program import Program, as_float
from claimbook.numeric.sampling.repair import Repair
from claimbook.numeric.sampling.space import Point, Space, as_term, read
from claimbook.refute.exact import SHORT_TOLERANCES, TOLERANCES, Exact
from claimbook.refute.landmarks import landmarks
from claimbook.refute.targets import Target, quantifier_kinds, relative
from claimbook.terms import ANALYTIC, TRUE, Term, Variable, subterms

Values = dict[Term, Term]
Score = tuple[int, float]  # where a point stands, then its margin: the larger, the closer
UNDEFINED, OUTSIDE, INSIDE = range(3)  # the hypotheses
# Of the goal's margin: plain, relative to its sides, and relative to their summands.
PLAIN, TO_SIDES, TO_SUMMANDS = MEASURES = range(3)
NOWHERE: Score = (UNDEFINED, 0.0)
_EQUATION_TOLERANCE = 1e-10
_UNIT_COST, _WORK_FOR_A_POINT = 8e-7, 20
_BITS, _PRECISE_BITS = 128, 1024
_ROUNDINGS, _OFFERS, _DOUBTFUL_OFFERS = 12, 4, 2  # for each method; the last where a quantifier is only sampled
_TINY, _LARGE = 1e-6, 20  # between them, a tie is no underflow
_FAR_TIES_TRIED = (1000, 2000)
_LONGEST_SHORTENED = 8


class Found(Exception):
    def __init__(self, hunt: "Hunt", point: Point) -> None:
        self.hunt, self.point, self.values = hunt, point, hunt.space.values(point)


class Exhausted(Exception):
    """The method that is running has used its allowance."""


@dataclass(frozen=True)
class Rated:
    point: Point
    scores: Sequence[Score]  # by each measure
    hits: bool  # whether it meets the target, if only at a tie

    @property
    def hits_clearly(self) -> bool:
        return self.scores[0] > (INSIDE, 0.0)


class Hunt:
    def __init__(self, variables: Sequence[Variable], target: Target, confirm: Callable[[Values], bool]) -> None:
        self.target, self.confirm = target, confirm
        self.polish: Callable[[Point], Point] = lambda point: point  # widens the margin of a hit
        self.space = Space(variables, target)
        *hypotheses, goal = target
        self.goals = goals = [goal, relative(goal, to_summands=False), relative(goal, to_summands=True)]
        self._program = Program([*hypotheses, *goals], self.space.terms, balls(_BITS))
        self._precise = Program([*hypotheses, *goals], self.space.terms, balls(_PRECISE_BITS))
        self.repair = Repair(self.space, target)
        self._slack = [_EQUATION_TOLERANCE * any(part.op == "eq" for part in subterms(each)) for each in target]
        self.cost = _WORK_FOR_A_POINT + sum(1 for _ in subterms(*target)) // 2
        self._offers = _DOUBTFUL_OFFERS if quantifier_kinds(*target) and goal is not TRUE else _OFFERS
        self._transcendental = any(part.op in ANALYTIC and part.op != "sqrt" for part in subterms(goal))
        self._far_ties = 0
        self.least_size = 1 if goal is TRUE else 2  # to which a hit is cut down; size 1 convinces no author
        self.random = Random(0)
        self.rated: list[Rated] = []  # the sampled points, from which descents start
        self.leaders: dict[int, list[Rated]] = {}  # the best structured points at each size
        self.points = self.inside = self.largest_size = 0
        self.closest = -inf
        self._offered: set[tuple[Term, ...]] = set()
        self.allow(0, Budget(0))

    @cached_property
    def landmarks(self) -> list[Term]:
        return landmarks(self.target)

    @cached_property
    def exact(self) -> Exact:
        return Exact(self.repair, self.target, self.landmarks)

    def allow(self, work: int, budget: Budget) -> None:
        """Start a method. A unit of work is about one step of a sum."""
        self.work_left, self.budget = work, budget
        self._roundings_left, self._offers_left = _ROUNDINGS, self._offers

    def spend(self, work: int) -> None:
        self.work_left -= work
        charge(work * _UNIT_COST)
        if self.work_left < 0 or self.budget.spent:
            raise Exhausted

    def rate(self, point: Point, *, offer: bool = True, solved: bool = False) -> Rated:
        """Raises `Found` if the kernel confirms an exact point near this one. A tie is expected at a `solved` point."""
        *margins, plain, by_sides, by_summands = self._margins(point)
        self.points += 1
        shortfall = sum(margin for margin, slack in zip(margins, self._slack, strict=False) if not margin > -slack)
        hits = not shortfall and plain > -self._slack[-1]
        if shortfall:
            scores = [(OUTSIDE, shortfall) if shortfall < 0 else NOWHERE] * len(MEASURES)
        else:
            self.inside += 1
            self.largest_size = max(self.largest_size, self.space.size(point) if plain == plain else 0)
            self.closest = max(self.closest, plain)
            # Where the sides are equal there is no slope to follow.
            scores = [(INSIDE, margin) if abs(margin) > TIE else NOWHERE for margin in (plain, by_sides, by_summands)]
            if offer and hits and (solved or plain != TIE or not self._may_be_underflow(point)):
                self.offer(self._shortened(point))
        work, self.repair.work = self.repair.work, 0
        self.spend(self.cost + 2 * self._program.steps + work)
        return Rated(point, scores, hits)

    def _margins(self, point: Point) -> list[float]:
        margins = self._program(point)
        *hypotheses, goal, _, _ = margins
        if any(margin < -TIE for margin in hypotheses) or (abs(goal) > TIE and -TIE not in hypotheses):
            return margins
        # Cancellation may have hidden the sign.
        self.work_left -= self.cost + 4 * self._program.steps
        return self._precise(point)

    def _may_be_underflow(self, point: Point) -> bool:
        """tanh(1000) ties with 1 at any working precision. Such a tie is costly to reject, so only a few go on."""
        if not self._transcendental:
            return False
        if all(_TINY < abs(as_float(read(point, slot)) or 1) < _LARGE for slot in self.space.real_slots(point)):
            return False
        self._far_ties += 1
        return self._far_ties not in _FAR_TIES_TRIED and self.inside > 1

    def _shortened(self, point: Point) -> Point:
        """A part of the vectors, if it is a hit too."""
        size = self.space.size(point)
        if not self.space.vectors or size > _LONGEST_SHORTENED or self._roundings_left <= 0:
            return point
        for smaller in range(self.least_size, size):
            for start in range(size - smaller + 1):
                part = self.space.window(point, start, smaller)
                if part is not None and self.rate(self.repair(part), offer=False).hits_clearly:
                    return part
        return point

    def sample(self, point: Point | None, *, solved: bool = False) -> None:
        if point is None:
            self.spend(self.cost)
        else:
            self.rated.append(self.rate(point, solved=solved))

    def offer(self, point: Point, *, identify: bool = False) -> None:
        if self._roundings_left <= 0 or self._offers_left <= 0:
            return
        self._roundings_left -= 1
        exact = self.exact.near(point, SHORT_TOLERANCES)
        if exact is None:
            exact = self.exact.identify(point) if identify else self.exact.near(self.polish(point), TOLERANCES)
        if exact is not None and (terms := tuple(map(as_term, exact))) not in self._offered:
            self._offered.add(terms)
            self._offers_left -= 1
            if self.confirm(self.space.values(exact)):
                raise Found(self, exact)
        work, self.exact.work = self.exact.work, 0
        self.spend(work // 4)

    def best(self, measure: int, count: int) -> list[Rated]:
        """The leading samples, one for each score."""
        distinct = {rated.scores[measure]: rated for rated in reversed(self.rated) if rated.scores[measure] != NOWHERE}
        return [distinct[score] for score in sorted(distinct, reverse=True)[:count]]
