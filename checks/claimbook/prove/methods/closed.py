"""Formulas with no free variables, such as a claim at a witness: by Arb, and by algebra where Arb meets a tie."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.numeric import Unevaluable, float_function
from claimbook.numeric.enclosures import HIGH, HIGHEST, PRECISIONS, enclose, numeric_bounds, whole_near
from claimbook.numeric.maps import sample_values
from claimbook.prove.derived import evident, follows, instance
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import prove
from claimbook.prove.schemes import exhibited
from claimbook.terms import BOOL, COMPARISONS, FALSE, PI, TRUE, Term, apply, eq, subterms

_CONNECTIVES = ("and", "or", "not", "implies")
_ABRUPT = ("floor", "ceil", "sqrt", "asin", "pow", "div", "ite")
_WAVES, _FINEST_ANGLE = ("sin", "cos", "tan"), 12  # parts of pi
_PRECISE_SHARE = 0.2
_ALGEBRA_SHARE = 0.7
_VAGUE = 0.1  # the radius of a ball that may hide a jump
_ANGLE_SHARE = 0.5
_GLANCE_SHARE = 0.2
_GLANCE_SECONDS = 0.05
_GLANCE_EFFORT = 20_000
_IDENTITY_SHARE = 0.4
_LIKELIER_SHARE = 0.7
_OPPOSITE_SHARE = 0.3


def by_evaluation(goal: Goal) -> Theorem | None:
    return prove_closed(goal.formula, goal.budget)


def prove_closed(formula: Term, budget: Budget) -> Theorem | None:
    """A proof of the formula, or None if it is false or out of reach."""
    decided = decide_closed(formula, budget)
    return decided if decided is not None and decided.formula is formula else None


def decide_closed(formula: Term, budget: Budget) -> Theorem | None:
    """A proof of the formula or of `~formula`."""
    if (decided := _by_arb(formula, PRECISIONS, budget)) or budget.spent:
        return decided
    with suppress(Rejected):
        if formula.op in _CONNECTIVES:
            return _by_parts(formula, budget)
        if formula.op in ("forall", "exists") and (decided := _by_sample(formula, budget)):
            return decided
        if formula.op in ("eq", "ne") and formula.args[0].sort.parts:
            return _by_values(formula, budget)
        for step in _simplifications(formula, budget):
            if (simpler := step.formula.args[1]) is not formula:
                decided = decide_closed(simpler, budget)
                return decided and evident(formula if decided.formula is simpler else ~formula, step, decided)
    # A symbol, such as a computed function, has no value that more precision or algebra could find.
    if formula.op not in COMPARISONS or any(part.op == "constant" for part in subterms(formula)):
        return None
    decided = _by_arb(formula, (HIGH,), budget.part(_PRECISE_SHARE)) or _by_algebra(
        formula, budget.part(_ALGEBRA_SHARE)
    )
    return decided or _by_arb(formula, (HIGHEST,), budget)


def _simplifications(formula: Term, budget: Budget) -> Iterator[Theorem]:
    yield kernel.unfold(formula, None)
    yield kernel.normalise(formula)
    # A tie inside the formula, as in floor(log(1000)/log(10)), hides the value of the part around it.
    for part in reversed(list(subterms(formula, under_binders=False))):
        if part.op in _ABRUPT and not part.free and ((ball := enclose(part)) is None or not ball.rad() < _VAGUE):
            inner = part.args[1] if part.op == "div" else part.args[0]
            if inner.sort is BOOL and (decided := decide_closed(inner, budget)):
                yield kernel.rewrite(formula, evident(eq(inner, TRUE if decided.formula is inner else FALSE), decided))
            elif (
                inner.op != "num"
                and (k := whole_near(inner)) is not None
                and (tie := prove_closed(eq(inner, k), budget))
            ):
                yield kernel.rewrite(formula, tie)
        elif part.op in _WAVES and not part.free and (tie := _as_turns(part.args[0], budget)):
            yield kernel.rewrite(formula, tie)


def _as_turns(angle: Term, budget: Budget) -> Theorem | None:
    """An angle made of inverse functions, as the fraction of pi that it is."""
    is_inverse = any(part.op in ("asin", "atan") for part in subterms(angle))
    if not is_inverse or (steps := whole_near(_FINEST_ANGLE * angle / PI)) is None:
        return None
    return prove_closed(eq(angle, Fraction(steps, _FINEST_ANGLE) * PI), budget.part(_ANGLE_SHARE))


def _by_arb(formula: Term, precisions: tuple[int, ...], budget: Budget) -> Theorem | None:
    for precision in precisions:
        with suppress(Rejected, RecursionError):
            return kernel.evaluate(formula, precision, seconds=budget.left)
    return None


def _by_parts(formula: Term, budget: Budget) -> Theorem | None:
    """Decide the parts from left to right, and stop at one that settles the whole."""
    known = []
    for place, part in enumerate(formula.args):
        if (decided := decide_closed(part, budget)) is None:
            continue
        known.append(decided)
        holds = decided.formula is part
        if formula.op == "not":
            return evident(~formula if holds else formula, decided)
        if holds == (formula.op == "or" or (formula.op == "implies" and place == 1)):
            return evident(~formula if formula.op == "and" else formula, decided)
    if len(known) < len(formula.args):
        return None
    return evident(formula if formula.op == "and" else ~formula, *known)


def _by_sample(formula: Term, budget: Budget) -> Theorem | None:
    """Deny `forall`, or prove `exists`, at a simple value."""
    (predicate,), wanted = formula.args, formula.op == "exists"
    with suppress(Unevaluable):
        for value in sample_values(predicate.sort.argument):
            if budget.spent:
                break
            margin = float_function(body := apply(predicate, value), [])()
            if margin > 0 if wanted else margin < 0:
                if (decided := decide_closed(body, budget)) is None or (decided.formula is body) != wanted:
                    return None
                return (
                    exhibited(predicate, value, decided)
                    if wanted
                    else evident(~formula, instance(formula, value), decided)
                )
    return None


def _by_values(formula: Term, budget: Budget) -> Theorem | None:
    """Two maps are equal where their values are."""
    law = kernel.extensionality(*formula.args)
    if (decided := decide_closed(everywhere := law.formula.args[0], budget)) is None:
        return None
    return evident(formula if (decided.formula is everywhere) == (formula.op == "eq") else ~formula, law, decided)


def _by_algebra(formula: Term, budget: Budget) -> Theorem | None:
    """At a tie the two sides are most likely equal, so that is tried first."""
    if formula.args[0].sort is BOOL:
        sides = [decided for side in formula.args if (decided := decide_closed(side, budget))]
        return follows(formula, sides, budget) or follows(~formula, sides, budget)
    goal = formula if formula.op in ("le", "ge", "eq") else ~formula
    bounds = numeric_bounds([formula])
    if proof := follows(goal, bounds, budget.part(_GLANCE_SHARE, at_most=_GLANCE_SECONDS), effort=_GLANCE_EFFORT):
        return proof
    if equation := prove(Goal(eq(*formula.args), (), budget.part(_IDENTITY_SHARE)), "identity"):
        return evident(goal, equation)
    opposite = ~formula if goal is formula else formula  # the gap may only be too small to see, as in tanh(10**9) < 1
    likelier = prove(Goal(goal, bounds, budget.part(_LIKELIER_SHARE)), "algebra")
    return likelier or prove(Goal(opposite, bounds, budget.part(_OPPOSITE_SHARE)), "algebra")
