"""Stronger statements for induction to carry: potentials, tails, bounds for entries, and what a recurrence keeps."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from claimbook.kernel import Theorem
from claimbook.kernel.calculus import plus
from claimbook.kernel.normal import normal
from claimbook.prove.methods.indexed.basics import offsets, routine_facts
from claimbook.prove.methods.indexed.conjectures import Conjecture
from claimbook.prove.methods.indexed.context import Context
from claimbook.prove.methods.indexed.induction import by_induction
from claimbook.prove.methods.indexed.shapes import (
    entry,
    folds_in,
    has_vectors,
    is_linear,
    isolated,
    limits_of,
    replaced,
    slope_in,
    tidy,
)
from claimbook.prove.unknowns import unknowns
from claimbook.symbolic.formulas import comparison
from claimbook.terms import FOLDS, ONE, REAL, ZERO, Term, apply, conjunction, lam, make, num, substitute, subterms

MAX_STRONGER = 3


def _recurrences(context: Context) -> Iterator[tuple[Term, Term, Term]]:
    """Each vector that a hypothesis reads at several offsets, with the first index that it reads and the last."""
    for formula in (universal.formula for universal in context.universals):
        low, high, predicate = formula.args
        steps = sorted((c for c in offsets(predicate) if c.op == "num"), key=lambda c: c.data)
        if len(steps) > 1:
            index = context.over((low, high)).index
            reads = [u.args[0] for u in unknowns(entry(formula, index)) if u.op == "apply"]
            for vector in dict.fromkeys(read for read in reads if reads.count(read) > 1):
                yield vector, normal(low + steps[0]), normal(high - 1 + steps[-1])


def stronger_goals(goal: Term, context: Context, depth: int) -> Iterator[Conjecture]:
    candidates = [*_potentials(goal, context), *_tails(goal), *_with_bounds(goal, context)]
    found = sorted(
        filter(context.samples.confirm, dict.fromkeys(candidates)), key=lambda each: context.samples.margin(each).mean()
    )
    for formula in [*found[:MAX_STRONGER], *filter(context.samples.confirm, _solutions(context))]:
        yield Conjecture(formula, partial(by_induction, formula, context, depth), 3, "a stronger claim, by induction")


def _potentials(goal: Term, context: Context) -> Iterator[Term]:
    """A part of the goal that reads the start of a recurrence or a running sum, less the same part at the end."""
    ends = [(apply(v, first), apply(v, normal(last - k))) for v, first, last in _recurrences(context) for k in (0, 1)]
    for total in folds_in([goal], "sum"):
        ends += [(entry(run, run.args[0]), run) for run in folds_in([entry(total, normal(total.args[1] - 1))], "sum")]
    for (start, end), part in product(ends, subterms(goal, under_binders=False)):
        if part.sort.numeric and start in unknowns(part) and not folds_in([part]):
            yield replaced(goal, {part: part - replaced(part, {start: end})})


def _tails(goal: Term) -> Iterator[Term]:
    """A sum with room left for the entries to come, or without what the next entry would cancel."""
    for total in folds_in([goal], "sum"):
        following, last, earlier = (entry(total, normal(total.args[1] - k)) for k in range(3))
        if not has_vectors(goal):
            for tail, multiple in product((following, last), (*map(num, (1, 2, 3)), total.args[1], 2 * total.args[1])):
                yield replaced(goal, {total: total + multiple * tail})
        elif folds_in([last]):  # a running sum that is discounted
            for ratio in (v for v in sorted(last.free, key=hash) if v.sort is REAL):
                yield replaced(goal, {total: total + ratio / (1 - ratio) * last})
        elif len(offsets(total.args[2])) > 1:
            for newest in (u for u in unknowns(last) if u.op == "apply" and u not in unknowns(earlier)):
                yield replaced(goal, {total: total - (last - replaced(last, {newest: ZERO}))})


def _with_bounds(goal: Term, context: Context) -> Iterator[Term]:
    """An entry replaced by the sum that a hypothesis bounds it by, as in Grönwall's inequality."""
    for fact in routine_facts([goal], context):
        if (sides := comparison(fact.formula)) and folds_in([fact.formula]):
            for bounded, bound in (sides[1:], sides[:0:-1]):
                if bounded.op == "apply" and bounded in unknowns(goal) and bound.op not in FOLDS:
                    yield replaced(goal, {bounded: bound})


def _solutions(context: Context) -> Iterator[Term]:
    """The last entry of each recurrence x[i + 1] <= a x[i] + b, or >=, against its solution."""
    for (vector, first, last), universal in product(dict.fromkeys(_recurrences(context)), context.universals):
        limits = limits_of(universal.formula)
        i = context.over(limits).index
        old, new = (apply(vector, normal(i + first - limits[0] + k)) for k in (0, 1))
        sides = comparison(entry(universal.formula, i))
        step = isolated(sides[1], sides[2], new) if sides else None
        if step is None or old not in unknowns(step) or not is_linear(step, old):
            continue
        a, b = normal(slope_in(step, old)), normal(replaced(step, {old: ZERO}))
        growth = make("prod", *limits, lam(i, a)) if i in a.free else a ** normal(last - first)
        if b is ZERO or i not in a.free | b.free:
            added = ZERO if b is ZERO else b * (last - first) if a is ONE else b * (1 - growth) / (1 - a)
            solution = plus(growth * apply(vector, first), added)
            yield from (make(op, apply(vector, last), solution) for op in ("le", "ge"))


def kept_bounds(context: Context, depth: int) -> list[Theorem]:
    """Those hypotheses on a recurrence's first entry, and those signs and bounds, that hold of all its entries."""
    proved: list[Theorem] = []
    for vector, first, last in dict.fromkeys(_recurrences(context)):
        limits, start = (first, normal(last + 1)), apply(vector, first)
        inner = context.over(limits)
        value = apply(vector, inner.index)
        given = [substitute(fact.formula, {start: value}) for fact in context.ground if start in unknowns(fact.formula)]
        options = [
            [conjunction(*filter(inner.samples.confirm, given))],
            [value > 0, value >= 0],
            [value < 0, value <= 0],
        ]
        options += [
            [value <= start, value >= start, make("abs", value) <= make("abs", start)],
            [value <= 1],
            [value >= 1],
        ]
        for group in options:
            known = Context(context.effort, context.samples, proved, context)
            for body in (each for each in group if inner.index in each.free and inner.samples.confirm(each)):
                formula = tidy(make("all", *limits, lam(inner.index, body)))
                if theorem := known.prove(formula, depth):
                    proved.append(theorem)
                    break
    return proved
