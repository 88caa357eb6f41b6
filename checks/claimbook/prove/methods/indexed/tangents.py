"""Bound a function of sums by its tangent plane there, which leaves a fact about each entry.

The plane's slopes are terms in the sums themselves. What is left over is spread across the sums that the hypotheses
fix, and across the count, with Lagrange's multipliers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product

import numpy as np

from claimbook.kernel.calculus import plus, times
from claimbook.kernel.normal import normal
from claimbook.prove.functions import facts_of
from claimbook.prove.methods.indexed.conjectures import Conjecture
from claimbook.prove.methods.indexed.context import BASIC, Context
from claimbook.prove.methods.indexed.shapes import Limits, folds_in, is_linear, isolated, replaced, slope_in
from claimbook.prove.methods.indexed.simplifying import simpler, simpler_outside
from claimbook.prove.methods.indexed.totals import Combination, Total, combined, indices_read, sums_by_range, termwise
from claimbook.prove.unknowns import unknowns
from claimbook.symbolic.formulas import comparison
from claimbook.terms import ONE, ZERO, Term, apply, eq, make, num, subterms

MAX_CARRIERS, MAX_PER_PLANE = 3, 2
MAX_MOVED, MAX_ON_GRID = 4, 2  # sums that take a turn at moving alone, and weights that are searched for together
_GRID = [num(Fraction(k)) for k in ("0", "1", "-1", "1/2", "-1/2", "2", "-2")]
_MAX_DENOMINATOR = 1000
_MOSTLY = 0.9  # the share of the samples at which a slope must exist
_NOISE = 1e-9


@dataclass(frozen=True)
class Carrier:
    """A total that the hypotheses fix or bound."""

    total: Total
    amount: Term


def carriers(limits: Limits, facts: Sequence[Term], context: Context) -> list[Carrier]:
    found = []
    for _, left, right in filter(None, map(comparison, facts)):
        sums = sums_by_range([left, right]).get(limits, [])
        if len(sums) == 1 and (amount := isolated(left, right, sums[0])) is not None:
            found.append(Carrier(Total.of(sums[0], context), amount))
        elif sums and _is_affine(right - left, sums):
            parts = [(slope_in(right - left, total), Total.of(total, context)) for total in sums]
            found.append(Carrier(combined(parts), replaced(left - right, dict.fromkeys(sums, ZERO))))
    count = Total.count(limits)
    return [*list(dict.fromkeys(found))[:MAX_CARRIERS], Carrier(count, count.value)]


def _is_affine(term: Term, sums: Sequence[Term]) -> bool:
    return all(is_linear(term, total) and set(sums).isdisjoint(unknowns(slope_in(term, total))) for total in sums)


def is_affine_in_sums(goal: Term) -> bool:
    sides = comparison(goal)
    return sides is not None and _is_affine(sides[2] - sides[1], folds_in([goal], "sum"))


def tangent_planes(
    goal: Term, facts: Sequence[Term], context: Context, depth: int, *, plain: bool
) -> Iterator[Conjecture]:
    """Termwise facts that may give the goal. Unless `plain`, slopes are simplified, which also expands their sums."""
    if not (sides := comparison(goal)):
        return
    op, left, right = sides

    def tidied(term: Term) -> Term:
        number = _as_number(term, context)
        return number if number is not None else simpler_outside(term, context) if plain else simpler(term, context)

    for limits, sums in sums_by_range([goal]).items():
        inner, known = context.over(limits), carriers(limits, facts, context)
        for gap, moving in _gaps(op, left, right, sums, context):
            gap = gap if plain else tidied(gap)
            moving = [total for total in moving if total in unknowns(gap)]
            parts = [(tidied(slope_in(gap, total)), Total.of(total, context)) for total in moving]
            if _is_affine(gap, moving):
                rest = tidied(replaced(gap, dict.fromkeys(moving, ZERO)))
            else:
                rest = tidied(gap - combined(parts).value)
            planes = (
                [*pieces, *((tidied(c), total) for c, total in spread)]
                for pieces, left_over in ((parts, rest), *_with_single_entries(parts, rest, limits, context))
                for spread in _spreads(combined(pieces).entry, left_over, known, inner)
                if inner.samples.confirm(make("eq" if op == "eq" else "le", 0, combined([*pieces, *spread]).entry))
            )
            for smaller, larger in map(_sides, islice(planes, MAX_PER_PLANE)):
                nested = any(inner.index in fold.free for fold in folds_in([smaller.entry, larger.entry]))
                below = depth - 1 if nested or context.effort.thorough else BASIC
                for relation in ("le", "lt") if op == "lt" else (op,):
                    if conjecture := termwise(relation, smaller, larger, limits, context, depth=below):
                        yield conjecture


def _with_single_entries(
    parts: Combination, rest: Term, limits: Limits, context: Context
) -> Iterator[tuple[Combination, Term]]:
    """Move what the rest says of the entries at one index into the sum, at that index alone."""
    for index in indices_read(rest, limits, context)[:1]:
        i = context.over(limits).index
        others = replaced(rest, {u: ZERO for u in unknowns(rest) if u.op == "apply" and u.args[1] is index})
        there = replaced(
            rest - others, {u: apply(u.args[0], i) for u in unknowns(rest) if u.op == "apply" and u.args[1] is index}
        )
        yield [*parts, (ONE, Total(rest - others, make("ite", eq(i, index), there, 0)))], others


def _as_number(term: Term, context: Context) -> Term | None:
    """The simple fraction that the term equals at every sample. A slope needs no proof, so this is enough."""
    values = context.samples[term]
    finite = values[np.isfinite(values)]
    number = Fraction(finite[0]).limit_denominator(_MAX_DENOMINATOR) if len(finite) > _MOSTLY * len(values) else None
    return num(number) if number is not None and np.abs(finite - float(number)).max() < _NOISE else None


def _sides(plane: Combination) -> tuple[Total, Total]:
    """For the reader, the parts with a negative number in front go to the smaller side."""
    negative = [(num(-c.data), total) for c, total in plane if c.op == "num" and c.data < 0]
    return combined(negative), combined([(c, total) for c, total in plane if c.op != "num" or c.data > 0])


def _gaps(op: str, left: Term, right: Term, sums: list[Term], context: Context) -> Iterator[tuple[Term, list[Term]]]:
    """Terms that are non-negative where the goal holds, each with the sums to differentiate in."""
    gap = right - left if left is not ZERO else right
    if _is_affine(gap, sums):
        yield gap, sums
        return
    for total in sums[:MAX_MOVED]:
        if (bound := isolated(left, right, total)) is not None:
            for solved in (bound - total, total - bound):
                if context.samples.confirm(solved >= 0):
                    yield solved, sums
                    break
    yield gap, sums
    curved = ((part, facts_of(part.op).tangent) for part in subterms(gap, under_binders=False) if folds_in([part]))
    for weaker in (replaced(gap, {part: tangent(part.args[0])}) for part, tangent in curved if tangent):
        if context.samples.confirm(weaker >= 0):
            yield weaker, sums
    if len(sums) <= 1:
        return
    for total in sums[:MAX_MOVED]:
        others = [other for other in sums if other is not total]
        if _is_affine(gap, others):
            yield gap, others


def _spreads(body: Term, rest: Term, known: Sequence[Carrier], inner: Context) -> Iterator[Combination]:
    """Multiples of the carriers whose amounts add up to the rest, or to less."""
    usable = [carrier for carrier in known if normal(carrier.amount) is not ZERO]

    def completed(chosen: dict[Carrier, Term], last: Carrier) -> Combination:
        spent = [times(c, carrier.amount) for carrier, c in chosen.items() if carrier is not last and c is not ZERO]
        left = rest - plus(*spent) if spent else rest
        chosen = {**chosen, last: left if last.amount is ONE else left / last.amount}
        return [(c, carrier.total) for carrier, c in chosen.items() if normal(c) is not ZERO]

    if normal(rest) is ZERO:
        yield []
    else:
        yield from (completed({}, carrier) for carrier in usable)
    if len(known) > 1:
        if multipliers := _multipliers(body, known, inner):
            yield completed(multipliers, known[-1])
        for last in reversed(usable):
            others = [carrier for carrier in known[:-1] if carrier is not last]
            if len(others) > MAX_ON_GRID:
                continue
            for values in product(_GRID, repeat=len(others)):
                if any(value is not ZERO for value in values):
                    yield completed(dict(zip(others, values, strict=True)), last)
    if normal(rest) is not ZERO and inner.samples.confirm(rest >= 0):
        yield []


def _multipliers(body: Term, known: Sequence[Carrier], inner: Context) -> dict[Carrier, Term] | None:
    """Those that make the entry stationary where each constrained vector is constant."""
    index, count = inner.index, known[-1].amount
    centre, moved = dict[Term, Term](), dict[Carrier, Term]()
    for carrier in known[:-1]:
        entries = [u for u in unknowns(carrier.total.entry) if index in u.free]
        if len(entries) != 1 or entries[0] in centre:
            continue
        if (value := isolated(carrier.total.entry, carrier.amount / count, entries[0])) is not None:
            centre[entries[0]], moved[carrier] = value, entries[0]
    for part in list(subterms(body, under_binders=False)):
        if part.op == "ite" and inner.samples.confirm(replaced(part.args[0], centre)):
            body = replaced(body, {part: part.args[1]})
    found = {c: replaced(-slope_in(body, u) / slope_in(c.total.entry, u), centre) for c, u in moved.items()}
    found = {carrier: simpler(value, inner) for carrier, value in found.items()}
    return None if any(index in value.free for value in found.values()) else found
