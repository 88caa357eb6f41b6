"""Choose the few likely facts from which a goal follows, once every sum and entry is read as a free unknown.

Walkers start at true samples and look for values that meet the chosen facts and break the goal. Each such point must be
ruled out by another fact; if none does, the goal does not follow, and no proof is attempted.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import TypeAlias

import numpy as np

from claimbook.budget import charge
from claimbook.kernel import Rejected
from claimbook.kernel.definedness import own_condition
from claimbook.numeric.clouds.cloud import Column
from claimbook.numeric.clouds.floats import FloatCloud
from claimbook.numeric.clouds.instances import InstanceCloud
from claimbook.numeric.sampling.models import model_of
from claimbook.prove.facts import applications
from claimbook.prove.methods.indexed.conjectures import Conjecture
from claimbook.prove.methods.indexed.shapes import isolated, replaced, unknowns_in
from claimbook.prove.unknowns import unknowns
from claimbook.symbolic.formulas import comparison
from claimbook.terms import INT, TRUE, Term, conjunction, eq, num, subterms

WALKERS, STEPS, ROUNDS, KEPT, SOLVES = 300, 14, 16, 40, 2
_BROKEN, _NOISE, _LARGEST = -1e-5, -1e-12, 2000.0
_WILD, _MOVE_COST = 1e9, 3e-4
_EFFORT, _SECONDS = 15_000, 0.03  # for one model
# Thresholds on the uniform draw that picks a walker's move: scale below, else shift, and the others above theirs.
_WHOLE_STEP, _NEGATE, _SCALE, _RELATIVE, _REDRAW = 0.5, 0.56, 0.6, 0.8, 0.93
_Definitions: TypeAlias = dict[Term, tuple[Term, Conjecture]]  # an unknown's value, and the equation that gives it
_PROBES = 20  # points near the samples, at which an identity still holds
_PROBE_SHIFT = 0.1
_IDENTITY = -1e-10
_STEP_DECADES = (-2, 0.4)
_TOGETHER = 0.3
_REDRAWN_TOGETHER = 9
_REDRAWN_APART = 3
_FEW_MOVED = 1.2  # unknowns, on average
_MORE_MOVED = 2.5
_UPHILL = 0.3  # how much worse a walker may get, in the first steps of a round
_UPHILL_STEPS = 4
_EASILY_WALKED = 4  # unknowns
_DIGITS = 3
_MAX_DENOMINATOR = 10**13


@dataclass(frozen=True)
class Selection:
    facts: list[Conjecture]
    equations: list[tuple[Term, Conjecture]]  # each with the unknown that it determines


class _Walkers(FloatCloud):
    """Points at which each unknown is free, unless an equation defines it."""

    def __init__(self, points: Column, position: Mapping[Term, int], definitions: _Definitions) -> None:
        super().__init__({}, points.shape[1])
        self._free, self._position, self._definitions = points, position, definitions
        self._extremes: list[Column] = []

    def _computed(self, term: Term) -> Column:
        if term in self._position:
            return self[self._definitions[term][0]] if term in self._definitions else self._free[self._position[term]]
        column = super()._computed(term)
        if term.op in ("exp", "pow", "div"):
            self._extremes.append(np.abs(column) > _WILD)
            if term.op == "exp" or (term.op == "pow" and term.args[1].op != "num"):
                self._extremes.append(np.abs(column) < 1 / _WILD)
        return column

    def _of_coordinate(self, term: Term) -> Column:
        return np.ones(self.size)

    def tame(self) -> Column:
        """Where no value so far is so large or so small that rounding may have decided a comparison."""
        return ~reduce(np.logical_or, self._extremes, np.zeros(self.size, dtype=bool))


class Selector:
    def __init__(
        self, goal: Term, candidates: Sequence[Conjecture], samples: InstanceCloud, steps: int = STEPS
    ) -> None:
        self.steps = steps
        self.goal, self.samples, self.random = goal, samples, np.random.default_rng(0)
        self.unknowns = [u for u in unknowns_in([goal, *(each.formula for each in candidates)]) if u.sort.numeric]
        self.position = {unknown: k for k, unknown in enumerate(self.unknowns)}
        self.whole = np.array([u.sort is INT and u.op == "var" for u in self.unknowns])
        values = np.array([samples[u] for u in self.unknowns]).reshape(len(self.unknowns), samples.size)
        self.start = values[:, self.random.integers(samples.size, size=WALKERS)]
        self.definitions: _Definitions = {}
        self.candidates = [each for each in candidates if not self._defines(each)]
        parts = subterms(goal, under_binders=False)
        domain = [c for part in parts if part.op in ("log", "sqrt") and (c := own_condition(part)) is not TRUE]
        self.domain = conjunction(*filter(samples.allows, domain))

    def _table(self, points: Column) -> _Walkers:
        return _Walkers(points, self.position, self.definitions)

    def _defines(self, candidate: Conjecture) -> bool:
        """Take an equation as the definition of one unknown, since no random walk would stay on it."""
        if not (sides := comparison(candidate.formula)) or sides[0] != "eq":
            return False
        table = self._table(
            self.start[:, :_PROBES] + self.random.uniform(0, _PROBE_SHIFT, (len(self.unknowns), _PROBES))
        )
        if np.all(table.margin(candidate.formula) > _IDENTITY):
            return True
        formula = candidate.formula
        while not self.definitions.keys().isdisjoint(unknowns(formula)):
            formula = replaced(formula, {unknown: value for unknown, (value, _) in self.definitions.items()})
        left, right = formula.args
        for unknown in sorted(unknowns(formula), key=lambda u: (u is not left, u.sort is INT, -u.size)):
            value = isolated(left, right, unknown)
            if value is not None and self.samples.confirm(eq(unknown, value)):
                self.definitions[unknown] = value, candidate
                return True
        return False

    def _reach(self, formulas: Sequence[Term]) -> list[Term]:
        found = unknowns_in(formulas)
        for unknown in found:  # grows
            if unknown in self.definitions:
                found += [u for u in unknowns(self.definitions[unknown][1].formula) if u not in found]
        return found

    def _moved(self, points: Column, rows: list[int]) -> Column:
        charge(_MOVE_COST)
        random, old = self.random, points[rows]
        step = random.standard_normal(old.shape) * 10 ** random.uniform(*_STEP_DECADES, WALKERS)
        kind = random.random(old.shape)
        together = random.random(WALKERS) < _TOGETHER  # only such moves get along a chain of tight inequalities
        step, kind = (np.where(together, each[0], each) for each in (step, kind))
        new = np.where(kind < _SCALE, old * np.exp(step), old + step * np.where(kind < _RELATIVE, np.abs(old) * 2, 1))
        new = np.where(
            kind > _REDRAW,
            np.where(together, step[0] * _REDRAWN_TOGETHER, random.standard_normal(old.shape) * _REDRAWN_APART),
            new,
        )
        new = np.where((kind > _NEGATE) & (kind < _SCALE), -old, new)
        new = np.where(self.whole[rows, None], np.round(new + np.sign(step) * (kind > _WHOLE_STEP)), new)
        moving = random.random(old.shape) < random.choice((_FEW_MOVED / len(rows), _MORE_MOVED / len(rows), 1), WALKERS)
        points = points.copy()
        points[rows] = np.where(moving & (np.abs(new) < _LARGEST), new, old)
        return points

    def _breaking(self, chosen: Sequence[Conjecture]) -> Column:
        """Some points that meet the chosen facts and break the goal."""
        facts = conjunction(*(each.formula for each in chosen))
        rows = [self.position[u] for u in self._reach([self.goal, facts]) if u in self.position]
        points, best = self.start, np.full(WALKERS, np.inf)
        for step in range(self.steps if rows else 0):
            table = self._table(moved := self._moved(points, rows))
            slack = np.where(table.margin(self.domain) < _BROKEN, -1, table.margin(self.goal))
            accepted = (
                (table.margin(facts) >= _NOISE)
                & (slack <= best + _UPHILL * (step % STEPS < _UPHILL_STEPS))
                & (best >= _BROKEN)
            )
            accepted &= table.tame() | (slack >= _BROKEN)
            points, best = np.where(accepted, moved, points), np.where(accepted, slack, best)
            if np.sum(best < _BROKEN) >= KEPT:
                break
            if step % 4 == 3 and not np.any(best < _BROKEN):  # the worst walkers start again from the better ones
                order = np.argsort(best)
                worst, better = order[-WALKERS // 3 :], self.random.choice(order[: WALKERS // 2], WALKERS // 3)
                points[:, worst], best[worst] = points[:, better], best[better]
        broken = np.flatnonzero(best < _BROKEN)
        if not len(broken) and (
            self.steps > STEPS or sum(not each.routine for each in chosen) > 1 or len(rows) > _EASILY_WALKED
        ):
            return self._solved(facts)
        return points[:, broken[np.argsort(-best[broken])][:KEPT]]

    def _solved(self, facts: Term) -> Column:
        """The same by Z3, with the integers and all inside a transcendental function held at a sample's values."""
        reach = self._reach([self.goal, facts])
        definitions = [eq(u, self.definitions[u][0]) for u in reach if u in self.definitions]
        wanted = conjunction(facts, ~self.goal, *definitions)
        curved = applications(wanted)
        held = [*(u for u in reach if u.sort is INT and u.op == "var"), *self._reach(curved)]
        for walker in range(SOLVES):
            point = np.round(self.start[:, walker : walker + 1], _DIGITS)
            table = self._table(point)
            if not all(np.isfinite(table[term][0]) for term in (*held, *curved)):
                continue
            values = {
                term: num(Fraction(table[term][0]).limit_denominator(_MAX_DENOMINATOR)) for term in (*held, *curved)
            }
            with suppress(Rejected):
                if (model := model_of([replaced(wanted, values)], "real", _EFFORT, _SECONDS)).answer != "sat":
                    continue
                for unknown in model.values.keys() & self.position.keys():
                    point[self.position[unknown]] = float(model.values[unknown])
                table = self._table(point)
                if table.margin(facts)[0] >= _NOISE and table.margin(self.goal)[0] < _BROKEN and table.tame()[0]:
                    return point
        return self.start[:, :0]

    def select(self) -> Selection | None:
        costs = np.array([each.cost for each in self.candidates])
        excludes = np.zeros((len(self.candidates), 0), dtype=bool)
        chosen: list[int] = []
        for turn in range(ROUNDS):
            picked = [self.candidates[k] for k in chosen]
            if not (points := self._breaking([*picked, *self._alongside(picked)])).shape[1]:
                break
            table = self._table(points)
            new = np.array([~(table.margin(each.formula) >= _NOISE) for each in self.candidates], dtype=bool)
            if not self.candidates or not new.any(axis=0).all():
                return None
            excludes = np.hstack([excludes, new])
            # Later rounds only add facts, so that the choice settles.
            chosen = _cover(excludes, costs, chosen if turn > ROUNDS // 2 else [])
        facts = [self.candidates[k] for k in chosen]
        facts += self._alongside(facts)
        reach = self._reach([self.goal, *(each.formula for each in facts)])
        return Selection(facts, [(u, each) for u, (_, each) in self.definitions.items() if u in reach])

    def _alongside(self, chosen: Sequence[Conjecture]) -> list[Conjecture]:
        """Hypotheses and signs that bring no new unknown. They settle ties and zero divisors, which walkers miss."""
        reach = set(self._reach([self.goal, *(each.formula for each in chosen)]))
        routine = (each for each in self.candidates if each.routine and each not in chosen)
        return [each for each in routine if reach.issuperset(unknowns(each.formula))]


def _cover(excludes: Column, costs: Column, start: list[int]) -> list[int]:
    """Cheap rows that between them exclude every point."""
    chosen = list(start)
    while (left := ~excludes[chosen].any(axis=0)).any():
        remaining = excludes[:, left]
        chosen.append(int(np.argmax((remaining / remaining.sum(axis=0) ** 2).sum(axis=1) / costs)))
    for k in sorted(chosen[len(start) :], key=lambda k: -costs[k]):
        if excludes[[other for other in chosen if other != k]].any(axis=0).all():
            chosen.remove(k)
    return chosen
