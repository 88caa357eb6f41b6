"""Rewriting beyond the normal form, under binders too, by laws whose side conditions hold at the samples.

The rewritten term is at hand at once. The equation is proved only on demand.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.functions import exp, log
from claimbook.kernel.normal import normal
from claimbook.prove.attempts import needed
from claimbook.prove.derived import (
    backwards,
    chain,
    conditions,
    continued,
    converted,
    discharged,
    restated,
)
from claimbook.prove.folds import fold_lemma
from claimbook.prove.methods.indexed import lemmas
from claimbook.prove.methods.indexed.conjectures import Conjecture
from claimbook.prove.methods.indexed.context import BASIC, Context
from claimbook.prove.methods.indexed.shapes import entry, folds_in, is_about_integers, limits_of, replaced
from claimbook.prove.rewriting import rules
from claimbook.prove.rewriting.rewriter import proposals
from claimbook.symbolic.quotients import factored
from claimbook.terms import (
    ONE,
    TRUE,
    ZERO,
    Term,
    eq,
    fits,
    lam,
    make,
    substitute,
    subterms,
    var,
)

MAX_ROUNDS, MAX_SIZE = 12, 3000

# They split each function of a product or a sum, so that factors with no index can leave a sum.
_RULES = (
    rules.exp_of_sum,
    rules.exp_of_negative,
    rules.exp_of_multiple,
    rules.exp_of_log,
    rules.log_of_exp,
    rules.log_of_power,
    rules.log_of_reciprocal,
    rules.log_of_factors(factored),
    rules.root_of_product,
    rules.root_of_powers(factored),
    rules.power_of_sum,
    rules.power_of_whole_sum,
    rules.power_of_negative,
    rules.power_of_root,
    rules.magnitude,
    rules.cancellation,
)


def simplified(term: Term, context: Context, *, by_laws: bool = True) -> Conjecture:
    """term = a simpler term. Without `by_laws`, only what the facts on integers settle is rewritten."""
    context = context.home(term)
    if (key := (term, by_laws)) not in context.memo:
        for part in subterms(term):
            if part.op in ("sqrt", "log", "div", "abs") and not part.args[-1].loose:
                context.effort.spellings.setdefault(normal(part.args[-1]), part.args[-1])
        rounds, current = list[list[Conjecture]](), normal(term)
        while len(rounds) < MAX_ROUNDS and current.size < MAX_SIZE:
            parts = subterms(current, under_binders=False)
            if not (steps := [step for part in parts if (step := _step(part, context, by_laws))]):
                break
            rounds.append(steps)
            current = normal(substitute(current, dict(step.formula.args for step in steps)))  # type: ignore[misc]

        def derive() -> Theorem:
            theorem = kernel.normalise(term)
            for steps in rounds:
                theorem = continued(theorem, *(needed(context.established(step)) for step in steps))
            return theorem

        context.memo[key] = Conjecture(eq(term, current), derive, 2)
    return context.memo[key]


def simpler(term: Term, context: Context) -> Term:
    return simplified(term, context).formula.args[1]


def simpler_outside(term: Term, context: Context) -> Term:
    """A term with the same value at the samples, in which each fold is left as it is."""
    names = {fold: var(f"fold#{k}") for k, fold in enumerate(folds_in([term]))}
    inner = Context(context.effort, context.samples.naming(names), []) if names else context
    return replaced(simpler(replaced(term, names), inner), {name: fold for fold, name in names.items()})


def reworded(theorem: Theorem, goal: Term, context: Context) -> Theorem:
    """The goal, from a theorem with the same normal form once the lengths of ranges are known."""
    if normal(theorem.formula) is normal(goal):
        return restated(theorem, goal)
    equations = (simplified(each, context, by_laws=False) for each in (theorem.formula, goal))
    had, wanted = (needed(context.established(equation)) for equation in equations)
    return backwards(wanted, converted(theorem, had))


def _step(term: Term, context: Context, by_laws: bool) -> Conjecture | None:
    if not term.args or not term.sort.numeric:
        return None
    context = context.home(term)
    if (key := ("step", term, by_laws)) not in context.memo:
        steps = _by_integers(term, context, by_laws)
        step = next(steps, None) or (next(_by_laws(term, context), None) if by_laws else None)
        context.memo[key] = step if step and fits(step.formula.args[1].sort, term.sort) else _NO_STEP
    return None if context.memo[key] is _NO_STEP else context.memo[key]


_NO_STEP = Conjecture(eq(ZERO, ZERO), lambda: None)


def _by_integers(term: Term, context: Context, by_laws: bool) -> Iterator[Conjecture]:
    def settled(condition: Term, value: Term, *facts: Callable[[], Theorem]) -> Iterator[Conjecture]:
        if is_about_integers(condition) and context.samples.confirm(condition):
            yield Conjecture(eq(term, value), lambda: context.by_integers(eq(term, value), *(f() for f in facts)))

    match term:
        case Term("max", (a, b)):
            yield from (*settled(a >= b, a), *settled(b >= a, b))
        case Term("ite", (condition, a, b)):
            yield from (*settled(condition, a), *settled(~condition, b))
        case Term("sum" | "prod" as op, (low, high, _)):
            yield from settled(high <= low, ZERO if op == "sum" else ONE, lambda: kernel.peel(term))
            yield from _under_binder(term, context, by_laws)


def _under_binder(fold: Term, context: Context, by_laws: bool) -> Iterator[Conjecture]:
    limits = limits_of(fold)
    inner = context.over(limits)
    body = entry(fold, inner.index)
    if by_laws and fold.op == "prod" and inner.samples.confirm(body > 0):
        value = exp(make("sum", *limits, lam(inner.index, log(body))))
        yield Conjecture(eq(fold, value), lambda: context.applied(lemmas.product_by_logs(*fold.args), 2))
    equation = simplified(body, inner, by_laws=by_laws)
    if (result := equation.formula.args[1]) is not normal(body):
        function = lam(inner.index, result)

        def derive() -> Theorem:
            lemma = fold_lemma(f"{fold.op}-eq", *fold.args, function)
            return chain(
                lemma, restated(context.throughout(limits, needed(inner.established(equation))), lemma.formula.args[0])
            )

        yield Conjecture(eq(fold, make(fold.op, *limits, function)), derive)


def _by_laws(term: Term, context: Context) -> Iterator[Conjecture]:
    yield from _by_hypotheses(term, context)
    confirm = context.samples.confirm
    for law in proposals(_RULES, term, lambda x: 1 if confirm(x >= 0) else -1 if confirm(x <= 0) else None):
        if all(normal(guard) is TRUE or confirm(guard) for guard in conditions(law)):
            equation = law.formula.args[1] if conditions(law) else law.formula
            yield Conjecture(equation, partial(discharged, law, partial(_side_condition, context=context)))


def _by_hypotheses(term: Term, context: Context) -> Iterator[Conjecture]:
    """An inner sum whose value a hypothesis gives at each outer index, as for the rows of a stochastic matrix."""
    if term.op != "sum":
        return
    for universal, index in product(context.universals, context.indices):
        stated = entry(universal.formula, index)
        if stated.op == "eq" and normal(stated.args[0]) is term and not folds_in(stated.args[1:]):
            yield Conjecture(eq(term, stated.args[1]), partial(context.instance, universal, index))


def _side_condition(guard: Term, context: Context) -> Theorem:
    """A sign is plainest on the term as it was written, before its squares were expanded."""
    written = make(guard.op, context.effort.spellings.get(guard.args[0], guard.args[0]), guard.args[1])
    return restated(context.prove(written) or context.demand(written, BASIC + 1), guard)
