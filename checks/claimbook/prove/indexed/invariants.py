"""Stronger statements for induction to carry: potentials, tails, bounds for entries, and what a recurrence keeps."""

from collections.abc import Iterator
from functools import partial

from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.analysis.unknowns import unknowns
from claimbook.prove.indexed.basics import offsets, routine_facts
from claimbook.prove.indexed.conjectures import Conjecture
from claimbook.prove.indexed.context import Context
from claimbook.prove.indexed.induction import by_induction
from claimbook.prove.indexed.shapes import comparison, entry, folds_in, has_vectors, replaced, tidy, with_part
from claimbook.terms import FOLDS, ZERO, Term, apply, conjunction, eq, lam, make, substitute, subterms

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
    found = [each for each in dict.fromkeys(_candidates(goal, context)) if context.samples.confirm(each)]
    for formula in sorted(found, key=lambda each: context.samples.slack(each).mean())[:MAX_STRONGER]:
        yield Conjecture(formula, partial(by_induction, formula, context, depth), 3, "a stronger claim, by induction")


def _candidates(goal: Term, context: Context) -> Iterator[Term]:
    for vector, first, last in dict.fromkeys(_recurrences(context)):
        start = apply(vector, first)
        for part in subterms(goal, under_binders=False):
            if part.sort.numeric and start in unknowns(part) and not folds_in([part]):
                for end in (last, normal(last - 1)):
                    stronger = with_part(goal, part, part - replaced(part, {start: apply(vector, end)}))
                    if not context.samples.allow(eq(*stronger.args)) or goal.op != "eq":
                        yield stronger
    for total in folds_in([goal], "sum") if not has_vectors(goal) else ():
        for tail in (entry(total, normal(total.args[1] - k)) for k in (0, 1)):
            for multiple in (1, 2, 3, total.args[1], 2 * total.args[1]):
                yield with_part(goal, total, total + multiple * tail)
    for total in folds_in([goal], "sum"):
        last = entry(total, normal(total.args[1] - 1))
        earlier = unknowns(entry(total, normal(total.args[1] - 2)))
        newest = [u for u in unknowns(last) if u.op == "apply" and u not in earlier]
        for unknown in newest if len(offsets(total.args[2])) > 1 else ():  # what the next entry would cancel
            yield with_part(goal, total, total - (last - replaced(last, {unknown: ZERO})))
    for fact in routine_facts([goal], context):
        if (sides := comparison(fact.formula)) and folds_in([fact.formula]):
            for bounded, bound in (sides[1:], sides[:0:-1]):
                if bounded.op == "apply" and bounded in unknowns(goal) and bound.op not in FOLDS:
                    yield replaced(goal, {bounded: bound})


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
