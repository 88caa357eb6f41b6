"""An inequality that is the sum or the product of two easier ones.

Samples show which ways of dealing the terms into two groups leave each group true.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress, islice, product
from typing import NamedTuple

import numpy as np

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.numeric.clouds.cloud import Column
from claimbook.numeric.clouds.floats import FloatCloud
from claimbook.numeric.enclosures import enclose, numeric_bounds
from claimbook.numeric.rounding import closed_forms, simplest
from claimbook.prove.derived import restated
from claimbook.prove.goal import Goal
from claimbook.prove.methods.reductions.sides import Sides, multiplicands, need, sides_of, summands
from claimbook.prove.steps import step
from claimbook.terms import INT, ONE, ZERO, Term, add, make, mul, num

MAX_DEALT, MAX_CONSTANTS, MAX_SCREENED, MAX_TRIED = 15, 4, 6, 2
FIRST_POINTS, ROUNDING, FLOAT_ERROR, FIT, FIRST_SHARE = 24, 1e-10, 1e-14, 1e-5, 0.8
Deal = tuple[bool, ...]  # for each term, whether it goes to the first group


@dataclass
class Reading:
    """Both sides as sums, or both as products. Logarithms let the second be searched as the first is."""

    sides: Sides
    multiplies: bool

    @cached_property
    def _written(self) -> list[tuple[Term, bool]]:
        read = multiplicands if self.multiplies else summands
        small, large, _ = self.sides
        return [*((term, False) for term in read(small)), *((term, True) for term in read(large))]

    @cached_property
    def terms(self) -> list[tuple[Term, bool]]:
        """Those that vary, each with whether it is on the larger side."""
        return [(term, large) for term, large in self._written if term.free]

    @cached_property
    def constants(self) -> list[tuple[Term, bool]]:
        return [(term, large) for term, large in self._written if not term.free]

    def join(self, *terms: Term) -> Term:
        unit = ONE if self.multiplies else ZERO
        return (mul if self.multiplies else add)(*(term for term in terms if term is not unit))

    def inverse(self, constant: Term) -> Term:
        return normal(1 / constant if self.multiplies else -constant)

    def gathered(self, terms: Sequence[tuple[Term, bool]]) -> Sides:
        small = self.join(*(term for term, is_large in terms if not is_large))
        return Sides(small, self.join(*(term for term, is_large in terms if is_large)))

    def net(self, constants: Sequence[tuple[Term, bool]]) -> Term:
        """The one constant on the smaller side that does the work of these."""
        small, large, _ = self.gathered(constants)
        return normal(self.join(small, self.inverse(large)))

    def groups(self, deal: Deal) -> list[Sides]:
        return [self.gathered([*compress(self.terms, chosen)]) for chosen in (deal, [not first for first in deal])]

    def parts(self, deal: Deal, constant: Term) -> list[Sides]:
        """The first group takes this constant, and the second the rest."""
        total = self.net(self.constants)
        halved = constant in self.halves
        rest = constant if halved else normal(self.join(total, self.inverse(constant)))
        return [
            Sides(self.join(share, small), large) if large.free else Sides(small, self.inverse(share))
            for (small, large, _), share in zip(self.groups(deal), (constant, rest), strict=True)
        ]

    @cached_property
    def halves(self) -> list[Term]:
        """The constant that two like groups would each take, if it has a simple form."""
        total = self.net(self.constants)
        half = normal(make("sqrt", total) if self.multiplies else total / 2)
        if half.op != "sqrt" or total.op == "num" or (value := enclose(half)) is None:
            return [half]
        return [normal(form) for form in islice(closed_forms(float(value), FLOAT_ERROR * float(value)), 1)]

    def measures(self, cloud: FloatCloud, terms: Sequence[tuple[Term, bool]]) -> tuple[Column, Column]:
        """What each term adds to the gap at each point, and the rounding error at each point."""
        values, sizes = np.array([(cloud[term], cloud.magnitude(term)) for term, _ in terms]).swapaxes(0, 1)
        if self.multiplies:
            values, sizes = np.log(abs(values)), sizes / abs(values)
        return values * [[1 if large else -1] for _, large in terms], ROUNDING * sizes.sum(axis=0)


class Split(NamedTuple):
    reading: Reading
    groups: list[Sides]  # without their constants
    parts: list[Sides]  # with them


def _independent_deal(reading: Reading, variables: Callable[[Term], frozenset[Term]]) -> Iterator[Deal]:
    """Deal by groups of variables that share no term, half of the groups to each side."""
    groups: list[frozenset[Term]] = []
    for term, _ in reading.terms:
        linked = [group for group in groups if group & variables(term)]
        groups = [*(group for group in groups if group not in linked), variables(term).union(*linked)]
    if len(groups) > 1 and all(groups):
        first = frozenset[Term]().union(*groups[: len(groups) // 2])
        yield tuple(variables(term) <= first for term, _ in reading.terms)


def _sampled_splits(reading: Reading, cloud: FloatCloud) -> Iterator[Split]:
    """The splits that no sample contradicts, those with fewest variables in a part first."""
    count, total = len(reading.terms), reading.net(reading.constants)
    if count < 2 or (reading.multiplies and not _has_positive_factors(reading, cloud)):
        return
    values, error = reading.measures(cloud, reading.terms)
    usable = np.isfinite(values).all(axis=0) & np.isfinite(error)
    if not usable.any():
        return
    values, error = values[:, usable], error[usable]
    required = -reading.measures(cloud, [(total, False)])[0][0, 0]
    if count <= MAX_DEALT:
        deals = np.arange(1, 2 ** (count - 1))[:, None] >> np.arange(count) & 1 == 1
    else:
        deals = np.array([*_independent_deal(reading, lambda term: term.free)], dtype=bool).reshape(-1, count)
    for stride in (1 + len(error) // FIRST_POINTS, 1):  # a few points rule out most deals
        floors = np.array([(d @ values[:, ::stride] + error[::stride]).min(axis=1) for d in (deals, ~deals)])
        possible = floors.sum(axis=0) >= required
        deals, floors = deals[possible], floors[:, possible]
    found = [(tuple(deal), low, high) for deal, low, high in zip(deals, required - floors[1], floors[0], strict=True)]
    found.sort(key=lambda entry: entry[2] - entry[1])
    for deal, low, high in sorted(found[: 2**MAX_CONSTANTS], key=lambda entry: _breadth(reading.groups(entry[0]))):
        for constant in _constants(reading, deal, low, high):
            parts = reading.parts(deal, constant)
            if all(_says_something(part) and cloud.nonnegative(part.gap) for part in parts):
                yield Split(reading, reading.groups(deal), parts)
                break


def _has_positive_factors(reading: Reading, cloud: FloatCloud) -> bool:
    """The smaller side may change sign, since its size is then bounded instead."""
    return all(cloud.nonnegative(term) for term, large in reading.terms if large) and all(
        cloud.positive(term) for term, _ in reading.constants
    )


def _says_something(part: Sides) -> bool:
    """Merely dropping a term that is not negative gains little."""
    return all(side is not ZERO for side in part[:2]) or len([*summands(part.gap)]) > 2


def _breadth(groups: Sequence[Sides]) -> tuple[int, int]:
    counts = [len(group.gap.free) for group in groups]
    return max(counts), sum(counts)


def _constants(reading: Reading, deal: Deal, low: float, high: float) -> Iterator[Term]:
    """Constants for the first group, whose measure should lie between the two ends."""
    written = reading.constants if len(reading.constants) <= MAX_CONSTANTS else []
    for chosen in product((False, True), repeat=len(written)):
        yield reading.net([*compress(written, chosen)])
    first, second = reading.groups(deal)
    if is_independent := first.gap.free.isdisjoint(second.gap.free):
        yield from reading.halves
    low, high = np.exp([low, high]) if reading.multiplies else (low, high)
    if not np.isfinite([low, high]).all():
        return
    if high - low < FIT * abs(high):
        yield num(simplest(high, FIT * abs(high)))
    elif is_independent:
        yield num(simplest((low + high) / 2, (high - low) / 4))


def by_parts(goal: Goal) -> Theorem | None:
    sides = sides_of(goal.formula)
    cloud, readings = sides.cloud(goal.facts), (Reading(sides, multiplies=True), Reading(sides, multiplies=False))
    with np.errstate(all="ignore"):
        splits = [split for reading in readings for split in islice(_sampled_splits(reading, cloud), MAX_SCREENED)]
    screened = ((split, facts) for split in splits if (facts := _facts_for(split.parts, goal.facts)))
    for split, facts in islice(screened, MAX_TRIED):
        room = [np.nanmin(cloud.slack(part.gap)) for part in split.parts]
        with suppress(Rejected):
            return _joined(goal, split, facts, int(np.argmax(room)), cloud.nonnegative, "arithmetic")
    return None


def _facts_for(parts: Sequence[Sides], facts: Sequence[Theorem]) -> list[list[Theorem]]:
    """The facts that each part needs, or nothing if its own samples contradict one."""
    found = []
    for part in parts:
        if (known := part.fewest_facts(facts)) is None:
            return []
        found.append(known)
    return found


def by_independent_parts(goal: Goal) -> Theorem | None:
    """For arrays, which are not sampled here: two like groups that share no variable, or only sizes."""
    for multiplies in (True, False):
        reading = Reading(sides_of(goal.formula), multiplies)
        deals = (
            *_independent_deal(reading, lambda term: term.free),
            *_independent_deal(reading, lambda term: frozenset(x for x in term.free if x.sort is not INT)),
        )
        for deal, constant in product(deals[:1], reading.halves):
            split = Split(reading, reading.groups(deal), reading.parts(deal, constant))
            if len({(bool(small.free), bool(large.free)) for small, large, _ in split.groups}) == 1:
                facts = [[fact for fact in goal.facts if fact.formula.free <= part.gap.free] for part in split.parts]
                if all(fact in facts[0] or fact in facts[1] for fact in goal.facts):  # none links the groups
                    return _joined(goal, split, facts, 0, lambda _: True, "sums")
    return None


def _joined(
    goal: Goal,
    split: Split,
    facts: Sequence[Sequence[Theorem]],
    roomier: int,
    is_nonnegative: Callable[[Term], bool],
    methods: str,
) -> Theorem:
    """Prove the parts, and add or multiply them. If the goal is strict, so is the roomier part."""
    (reading, groups, parts), proofs, proved = split, [], partial(need, group=methods)
    for k, (group, part, known) in enumerate(zip(groups, parts, facts, strict=True)):
        own, part = goal.but(facts=known), part._replace(strict=reading.sides.strict and k == roomier)
        proofs.append(kernel.remark(proved(own, part.formula, 1 if k else FIRST_SHARE), "one part, proved on its own"))
        if reading.multiplies and is_nonnegative(group.small):
            proofs.append(proved(goal, group.small >= 0))
        elif reading.multiplies:
            proofs.append(proved(own, part._replace(small=-part.small).formula))
        if reading.multiplies and reading.sides.strict and not part.strict:
            proofs.append(proved(goal, group.large > 0))
    constants = reading.gathered(reading.constants)
    small = reading.join(constants.small, *(group.small for group in groups))
    large = reading.join(constants.large, *(group.large for group in groups))
    bounds = numeric_bounds([constants.gap])
    hidden = [side for group in groups for side in (group.small, group.large)]
    whole = step(Sides(small, large, reading.sides.strict).formula, *proofs, *bounds, over=hidden)
    return kernel.remark(
        restated(whole, goal.formula), f"{'multiplying' if reading.multiplies else 'adding'} the parts"
    )
