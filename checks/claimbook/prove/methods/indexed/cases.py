"""Taking a goal apart: its logic, the branches of its absolute values, and the indices where extremes are attained."""

from collections.abc import Callable

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.prove.connectives import both_ways, each_part
from claimbook.prove.derived import evident, restated
from claimbook.prove.methods.indexed import lemmas
from claimbook.prove.methods.indexed.basics import attained
from claimbook.prove.methods.indexed.context import DEPTH, Context
from claimbook.prove.methods.indexed.induction import by_induction
from claimbook.prove.methods.indexed.lemmas import leibniz
from claimbook.prove.methods.indexed.shapes import entry, folds_in, limits_of, replaced, tidy
from claimbook.prove.schemes import as_quantifier, exhibited
from claimbook.symbolic.formulas import branches, comparison
from claimbook.terms import Term, apply, disjunction, implies, lam, make, opened, subterms, var

MAX_WITNESSES = 3


def by_logic(goal: Term, context: Context, depth: int) -> Theorem | None:
    match goal:
        case Term("and"):
            theorem = each_part(goal, lambda part: context.prove(part, depth))
            return theorem or (by_induction(goal, context, depth) if depth >= DEPTH else None)
        case Term("all", (low, high, _)):
            inner = context.over((low, high))
            return restated(context.throughout((low, high), inner.demand(entry(goal, inner.index), depth)), goal)
        case Term("implies", (antecedent, consequent)):
            return kernel.discharge(antecedent, context.assuming(antecedent).demand(consequent, depth))
        case Term("or", (first, *rest)):
            denial = first.args[0] if first.op == "not" else ~first
            return evident(goal, context.demand(implies(denial, disjunction(*rest)), depth))
        case Term("any", _):
            return _at_extreme(goal, context, depth)
    return None


def _at_extreme(goal: Term, context: Context, depth: int) -> Theorem | None:
    """If an inequality holds at some index, it holds where its slack is largest."""
    low, high, predicate = goal.args
    index, body = opened(predicate)
    if not (sides := comparison(body)) or sides[0] == "eq":
        return None
    op, left, right = sides
    if index not in left.free:
        extreme = make("bigmax", low, high, lam(index, right))
        bound = make(op, left, extreme)
    else:
        extreme = make("bigmin", low, high, lam(index, left - right if index in right.free else left))
        bound = make(op, extreme, 0 if index in right.free else right)
    inner, finish = context.with_witness(attained(extreme, context))
    wanted = as_quantifier(goal).args[0]
    there = evident(apply(wanted, inner.index), context.demand(bound, depth), *inner.ground)
    return restated(finish(exhibited(wanted, inner.index, there)), goal)


def with_witnesses(goal: Term, context: Context, prove: Callable[[Context], Theorem | None]) -> Theorem | None:
    """Try as things stand, then with a name for the index of each extreme and of each `any` among the facts."""
    if theorem := prove(context):
        return theorem
    extremes = folds_in([goal, *(fact.formula for fact in context.ground)], "bigmax", "bigmin")
    sources = [*context.existentials, *(_one_sided(extreme, context) for extreme in extremes[:MAX_WITNESSES])]
    finishes = []
    for source in sources:
        context, finish = context.with_witness(source)
        finishes.append(finish)
    theorem = prove(context) if sources else None
    for finish in reversed(finishes):
        theorem = theorem and finish(theorem)
    return theorem


def _one_sided(extreme: Term, context: Context) -> Theorem:
    return context.applied(
        (lemmas.maximum_reached if extreme.op == "bigmax" else lemmas.minimum_reached)(*extreme.args)
    )


def by_branches(goal: Term, context: Context, depth: int) -> Theorem | None:
    """Prove the goal for each value that a part of it may take, or an equation as two inequalities."""
    hole = var("branch#")
    for part in subterms(goal, under_binders=False):
        if part.op in ("abs", "min", "max") and folds_in([part]):
            values = branches(part).values
            template = replaced(goal, {part: hole})
            goals = [replaced(template, {hole: value}) for value in values]
            if all(map(context.samples.allows, goals)):
                links = [leibniz(template, hole, part, value) for value in values]
                return evident(goal, *(context.demand(each, depth) for each in goals), *links)
    if goal.op == "eq" and goal.args[0].sort.numeric:
        return both_ways(goal, lambda half: context.demand(half, depth))
    for extreme in folds_in([goal], "bigmax", "bigmin"):
        index = context.over(limits_of(extreme)).index
        each = make("all", *limits_of(extreme), lam(index, replaced(goal, {extreme: entry(extreme, index)})))
        if context.samples.confirm(each):
            inner, finish = context.with_witness(attained(extreme, context))
            link = leibniz(replaced(goal, {extreme: hole}), hole, extreme, entry(extreme, inner.index))
            return finish(evident(goal, inner.instance(context.demand(each, depth), inner.index), link, *inner.ground))
    return None


def by_zero_cases(goal: Term, context: Context, depth: int) -> Theorem | None:
    """Set apart the case in which a non-negative fold vanishes, so that the other case may divide by it."""
    curved = [part for part in subterms(goal, under_binders=False) if part.op in ("sqrt", "pow", "div")]
    for fold in dict.fromkeys([*folds_in([goal], "prod"), *folds_in(curved, "sum")]):
        if context.samples.confirm(fold >= 0) and not context.samples.confirm(fold > 0):
            vanishing, other = (context.assuming(case) for case in (fold <= 0, fold > 0))
            if fold.op == "prod":
                other = Context(context.effort, other.samples, [_factors_positive(fold, other)], other)
            cases = [(fold <= 0, vanishing.demand(goal, depth - 1)), (fold > 0, other.demand(goal, depth))]
            return evident(goal, *(kernel.discharge(case, theorem) for case, theorem in cases))
    return None


def _factors_positive(product: Term, context: Context) -> Theorem:
    low, high, function = product.args
    inner = context.over((low, high))
    factor = apply(function, inner.index)
    facts = lemmas.zero_factor(low, high, inner.index, function), restated(inner.demand(tidy(factor >= 0)), factor >= 0)
    return context.throughout((low, high), evident(factor > 0, *facts, *inner.ground))
