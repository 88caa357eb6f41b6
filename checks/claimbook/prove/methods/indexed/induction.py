"""Induction up to an integer of the goal. The hypotheses keep their own size, so they serve at every step."""

from collections.abc import Iterator
from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.derived import close, evident, restated, truth
from claimbook.prove.methods.indexed.basics import offsets
from claimbook.prove.methods.indexed.context import Context
from claimbook.prove.methods.indexed.lemmas import leibniz
from claimbook.prove.methods.indexed.shapes import tidy
from claimbook.prove.schemes import induct
from claimbook.terms import (
    INT,
    RANGED,
    Term,
    apply,
    conjunction,
    eq,
    implies,
    lam,
    num,
    rebuild,
    substitute,
    subterms,
    var,
    within,
)

_HOLE = var("k#", INT)


def by_induction(goal: Term, context: Context, depth: int) -> Theorem | None:
    for variable, template, start in _schemes(goal, context):
        memories = dict.fromkeys([recurrence_order(context) or 1, 1])
        for memory, delay in [(m, d) for d in range(3) for m in memories]:
            patience = context.effort.budget.part(at_most=context.effort.patience)
            if theorem := _induction(lam(_HOLE, template), variable, start, memory, delay, context, depth):
                return restated(theorem, goal)
            if patience.spent or (delay and memory == 1 and not context.effort.thorough):
                break
    return None


def recurrence_order(context: Context) -> int:
    """How many earlier entries a hypothesis looks back over, or 0 if none relates one entry to another."""
    steps = ([int(c.data) for c in offsets(u.formula.args[2]) if c.op == "num"] for u in context.universals)
    return min(max((max(each) - min(each) for each in steps if each), default=0), 3)


def _schemes(goal: Term, context: Context) -> Iterator[tuple[Term, Term, Term]]:
    """A variable, the goal with a hole for it, and the value to start from."""
    counters = [arg for part in subterms(goal) for arg in _counters(part)]
    variables = dict.fromkeys(v for counter in counters for v in sorted(counter.free, key=hash) if v.sort is INT)
    for variable in sorted(variables, key=lambda v: v not in context.indices)[:2]:
        starts = [part.args[0] for part in subterms(goal) if part.op in RANGED and variable in part.args[1].free]
        starts = [
            s
            for s in starts
            if s.free and not s.loose and variable not in s.free and context.samples.confirm(s <= variable)
        ]
        least = num(int(context.samples[variable].min()))
        for template in dict.fromkeys([substitute(goal, {variable: _HOLE}), _in_counters(goal, variable)]):
            for start in dict.fromkeys([*starts[:1], least]):
                steps = context.over((start, variable))
                if steps.samples.size and steps.samples.confirm(tidy(substitute(template, {_HOLE: steps.index}))):
                    yield variable, template, start
                    break


def _counters(term: Term) -> tuple[Term, ...]:
    if term.op in RANGED or (term.op == "apply" and term.args[1].sort is INT):
        return term.args[1:2]
    if term.op == "pow" and term.args[1].sort is INT:
        return term.args[1:]
    return term.args[2:] if term.op == "recurse" else ()


@cache
def _in_counters(term: Term, variable: Term) -> Term:
    """With a hole only in upper limits, indices and exponents, so that a step size such as 1/n stays fixed."""
    counters = _counters(term)
    args = [substitute(a, {variable: _HOLE}) if a in counters else _in_counters(a, variable) for a in term.args]
    return rebuild(term, args)


def _induction(
    holds: Term, variable: Term, start: Term, memory: int, delay: int, context: Context, depth: int
) -> Theorem | None:
    """The step may assume the last `memory` cases, and begins only after `delay` more were proved one by one."""
    early = [normal(start + d) for d in range(memory + delay)]
    first = early[-1]
    steps = context.over((first, variable))
    k = steps.index

    def case(value: Term) -> Term:
        return tidy(apply(holds, normal(value)))

    def spelling(value: Term) -> Theorem:
        return restated(truth(), eq(apply(holds, value), case(value)))

    recent = [case(k - d) for d in range(memory)]
    if not steps.samples.size or not (step := steps.assuming(*recent).prove(case(k + 1), depth - 1)):
        return None
    bases = []
    for value in early:
        there = context if value is start else context.assuming(value <= variable)
        if not (base := there.prove(case(value), depth - 1)):
            return None
        bases.append(kernel.discharge(value <= variable, kernel.remark(base, "a first case")))

    invariant = implies(k <= variable, conjunction(*(apply(holds, k - d) for d in range(memory))))
    at_first, following = (substitute(invariant, {k: value}) for value in (first, k + 1))
    spelled = [spelling(at - d) for at in (first, k, k + 1, variable) for d in range(memory)]
    stepped = close(
        [], [within(first, k, variable), *recent], kernel.remark(step, "by induction, from the case before")
    )
    onwards = kernel.generalise(k, evident(implies(k >= first, invariant, following), stepped, *spelled))
    reached = kernel.specialise(induct(k, invariant, first, evident(at_first, *bases, *spelled), onwards), variable)
    links = [leibniz(apply(holds, _HOLE), _HOLE, variable, value) for value in early]
    spelled += map(spelling, (*early, variable))
    return evident(apply(holds, variable), reached, *bases, *links, *spelled, context.by_integers(start <= variable))
