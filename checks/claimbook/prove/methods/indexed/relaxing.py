"""Bound one part of a sum's entry by something simpler: a line, a chord, or the triangle inequality."""

from collections.abc import Iterator
from itertools import product

from claimbook.kernel.functions import size
from claimbook.prove.functions import facts_of
from claimbook.prove.methods.indexed.basics import routine_facts
from claimbook.prove.methods.indexed.conjectures import Conjecture
from claimbook.prove.methods.indexed.context import Context
from claimbook.prove.methods.indexed.shapes import entry, folds_in, limits_of, replaced
from claimbook.prove.methods.indexed.totals import Total, termwise
from claimbook.prove.unknowns import unknowns
from claimbook.symbolic.formulas import comparison
from claimbook.terms import ANALYTIC, Term, add, lam, make, subterms


def relaxed_goals(goal: Term, context: Context, depth: int) -> Iterator[tuple[Term, Conjecture]]:
    """Each goal that still seems true with one sum's entries bounded, and the fact that leads back from it."""
    for fold in folds_in([goal], "sum"):
        limits, total = limits_of(fold), Total.of(fold, context)
        inner = context.over(limits)
        for part in subterms(total.entry, under_binders=False):
            if inner.index not in part.free:
                continue
            for bound in _bounds(part, inner):
                other = Total.summing(replaced(total.entry, {part: bound}), limits, context)
                if context.samples.confirm(relaxed := replaced(goal, {fold: other.value})):
                    for sides in ((total, other), (other, total)):
                        if link := termwise("le", *sides, limits, context, depth=depth - 1):
                            yield relaxed, link


def _bounds(part: Term, inner: Context) -> Iterator[Term]:
    if part.op == "abs" and (total := part.args[0]).op == "sum":
        index = inner.over(limits_of(total)).index
        yield make("sum", *limits_of(total), lam(index, size(entry(total, index))))
    if part.op == "abs" and part.args[0].op in ("add", "sub"):
        yield add(*map(size, part.args[0].args))
    if tangent := facts_of(part.op).tangent:
        yield tangent(part.args[0])
    moving = [u for u in unknowns(part) if inner.index in u.free]
    if part.op in ANALYTIC and len(moving) == 1 and (x := moving[0]).op == "apply":
        lows, highs = _ends(x, inner)
        for low, high in product(lows[:1], highs[:1]):
            yield ((high - x) * replaced(part, {x: low}) + (x - low) * replaced(part, {x: high})) / (high - low)


def _ends(x: Term, inner: Context) -> tuple[list[Term], list[Term]]:
    """The bounds on an entry that the hypotheses give, below and above."""
    lows, highs = list[Term](), list[Term]()
    for _, left, right in filter(
        None, (comparison(fact.formula) for fact in routine_facts([x], inner) if fact.routine)
    ):
        if right is x and inner.index not in left.free:
            lows.append(left)
        elif left in (x, size(x)) and inner.index not in right.free:
            highs.append(right)
            lows += [-right] * (left is not x)
    return lows, highs
