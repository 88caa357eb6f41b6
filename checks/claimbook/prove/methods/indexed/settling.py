"""Close a goal as a fact about real numbers, from the conjectures that it needs."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.derived import backwards, chain, close, converted, evident, restated, truth
from claimbook.prove.facts import applications
from claimbook.prove.goal import Goal
from claimbook.prove.methods.indexed.basics import routine_facts
from claimbook.prove.methods.indexed.conjectures import BASIC_COST, Conjecture
from claimbook.prove.methods.indexed.context import Context
from claimbook.prove.methods.indexed.selection import STEPS, Selector
from claimbook.prove.methods.indexed.shapes import is_linear, isolated, replaced, slope_in, unknowns_in
from claimbook.prove.portfolio import prove
from claimbook.prove.unknowns import unknowns
from claimbook.symbolic.formulas import comparison
from claimbook.terms import BOOL, FOLDS, REAL, TRUE, Term, eq, make, var

RETRY_FACTOR = 1.6  # a failed scalar goal is tried again with this much more time
SPARE_SHARE = 0.7  # one that fails with this much of its time left fails for good
ATTEMPTS = 5
_LONGER_WALK = 5
_DISPENSABLE_COST = 2


def settle(goal: Term, context: Context, extra: Sequence[Conjecture] = ()) -> Theorem | None:
    """The goal, from the routine facts about its terms and those of the extra conjectures."""
    if not context.samples.size:
        return None
    candidates = [*routine_facts([goal, *(each.formula for each in extra)], context), *extra]
    for each in candidates:
        if each.cost <= BASIC_COST and normal(each.formula) is normal(goal) and (theorem := context.established(each)):
            return restated(theorem, goal)
    steps = STEPS
    for _ in range(ATTEMPTS):
        candidates = [each for each in candidates if not context.has_failed(each)]
        if context.effort.budget.spent or not (
            selection := Selector(goal, candidates, context.samples, steps).select()
        ):
            return None
        needed = [*selection.facts, *(each for _, each in selection.equations)]
        essential = sorted((each for each in needed if not each.routine), key=lambda each: -each.cost)
        if not all(map(context.established, essential)):
            continue
        facts = [theorem for each in _strongest(selection.facts, context) if (theorem := context.established(each))]
        equations = [(u, theorem) for u, each in selection.equations if (theorem := context.established(each))]
        if any(map(context.has_failed, needed)):
            continue
        if theorem := _closed(goal, facts, equations, context):
            return theorem
        if steps == STEPS:  # the walkers may have missed a point
            steps *= _LONGER_WALK
        elif essential and essential[0].cost >= _DISPENSABLE_COST:
            candidates.remove(essential[0])
        else:
            break
    return None


def _closed(
    goal: Term, facts: list[Theorem], equations: list[tuple[Term, Theorem]], context: Context
) -> Theorem | None:
    """A curved goal is much easier with fewer unknowns, so first cancel one against a fact that bounds it."""
    sides, defined = comparison(goal), [theorem for _, theorem in equations]
    if sides and sides[0] != "eq" and any(applications(each) for each in (goal, *(f.formula for f in facts))):
        for fact in facts:
            rest = _cancelled(sides, fact.formula, equations)
            others = [each for each in facts if rest is not None and rest[1] not in unknowns(each.formula)]
            if rest and context.samples.allows(rest[0]):
                known = [*map(Conjecture.known, others)]
                if Selector(rest[0], known, context.samples).select():
                    theorem = as_scalar(rest[0], others, [], context)
                    return theorem and evident(goal, theorem, fact, *defined)
    return as_scalar(goal, facts, equations, context)


def _cancelled(
    sides: tuple[str, Term, Term], fact: Term, equations: list[tuple[Term, Theorem]]
) -> tuple[Term, Term] | None:
    """The goal with a fold replaced by its bound, where both are linear in it, and that fold."""
    op, left, right = sides
    for unknown, theorem in equations:
        if theorem.formula.args[0] is not unknown:
            return None
        left, right = (replaced(side, {unknown: theorem.formula.args[1]}) for side in (left, right))
    if (bound := comparison(fact)) and bound[0] != "eq":
        for fold, value, sign in ((bound[1], bound[2], 1), (bound[2], bound[1], -1)):
            if fold.op not in FOLDS or not value.free or fold in unknowns(value) or not is_linear(left - right, fold):
                continue
            if (slope := normal(slope_in(left - right, fold))).op == "num" and sign * slope.data > 0:
                return replaced(make(op, left, right), {fold: value}), fold
    return None


def _strongest(facts: Sequence[Conjecture], context: Context) -> list[Conjecture]:
    """Without each weak inequality whose strict form is proved."""
    strict = {each.formula.args for each in facts if each.formula.op in ("lt", "gt") and context.established(each)}
    return [each for each in facts if each.formula.op not in ("le", "ge") or each.formula.args not in strict]


def as_scalar(
    goal: Term, facts: Sequence[Theorem], equations: Sequence[tuple[Term, Theorem]], context: Context
) -> Theorem | None:
    """Name the sums and entries, so that no prover looks inside them, and eliminate what the equations determine."""
    premises = [*facts, *(theorem for _, theorem in equations)]
    hidden = [u for u in unknowns_in([goal, *(p.formula for p in premises)]) if not _is_plain(u)]
    names = {
        u: var(f"u#{k}", BOOL if u.sort is BOOL else REAL)
        for k, u in enumerate(hidden)
        if u.sort is BOOL or u.sort.numeric
    }
    sources = {replaced(premise.formula, names): premise for premise in premises}
    known = {formula: kernel.assume(formula) for formula in sources}
    target, steps = replaced(goal, names), list[Theorem]()
    for unknown, theorem in equations:
        name, key = names.get(unknown, unknown), replaced(theorem.formula, names)
        if definition := _solved(known[key], name):
            del known[key]
            steps.append(kernel.rewrite(target, definition))
            target = steps[-1].formula.args[1]
            known = {f: converted(fact, kernel.rewrite(fact.formula, definition)) for f, fact in known.items()}
    if not (proof := _scalar(target, [fact for fact in known.values() if normal(fact.formula) is not TRUE], context)):
        return None
    for step in reversed(steps):
        proof = backwards(step, proof)
    used = [formula for formula in sources if formula in proof.hypotheses]
    return chain(kernel.specialise(close(list(names.values()), used, proof), *names), *map(sources.__getitem__, used))


def _is_plain(unknown: Term) -> bool:
    """Whether the scalar provers make more of it than of a name."""
    return unknown.op == "var" or (unknown.op in ("floor", "ceil") and all(map(_is_plain, unknowns(unknown.args[0]))))


def _solved(equation: Theorem, name: Term) -> Theorem | None:
    left, right = equation.formula.args
    if name.sort is REAL and is_linear(left - right, name) and normal(slope_in(left - right, name)).op == "num":
        with suppress(Rejected):
            value = isolated(left, right, name)
            return None if value is None else evident(eq(name, value), equation)
    return None


def _scalar(goal: Term, facts: list[Theorem], context: Context) -> Theorem | None:
    if normal(goal) is TRUE:
        return restated(truth(), goal)
    effort, key = context.effort, (goal, *(fact.formula for fact in facts))
    budget = effort.budget.part(at_most=effort.patience)
    theorem = None
    if (allowed := budget.left) >= RETRY_FACTOR * effort.wasted.get(key, 0):
        theorem = prove(Goal(goal, facts, budget), "arithmetic")
        effort.wasted[key] = 0 if theorem else allowed if budget.left < SPARE_SHARE * allowed else inf
    effort.cut_short += 0 < effort.wasted.get(key, 0) < inf
    return theorem
