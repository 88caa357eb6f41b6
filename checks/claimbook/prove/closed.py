"""Formulas with no free variables, such as a claim at a witness: by Arb, and by algebra where Arb meets a tie."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from flint import arb, ctx

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.evaluation import Evaluator, Unknown
from claimbook.prove.derived import evident, follows
from claimbook.terms import ANALYTIC, BOOL, COMPARISONS, FALSE, TRUE, Term, eq, subterms

PRECISIONS, HIGH, HIGHEST = (96, 512), 4096, 32768
_CONNECTIVES = ("and", "or", "not", "implies")
_ABRUPT = ("floor", "ceil", "sqrt", "asin", "pow", "div", "ite")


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
        for step in _simplifications(formula, budget):
            if (simpler := step.formula.args[1]) is not formula:
                decided = decide_closed(simpler, budget)
                return decided and evident(formula if decided.formula is simpler else ~formula, step, decided)
    # A symbol, such as a computed function, has no value that more precision or algebra could find.
    if formula.op not in COMPARISONS or any(part.op == "constant" for part in subterms(formula)):
        return None
    decided = _by_arb(formula, (HIGH,), budget.part(0.2)) or _by_algebra(formula, budget.part(0.7))
    return decided or _by_arb(formula, (HIGHEST,), budget)


def _simplifications(formula: Term, budget: Budget) -> Iterator[Theorem]:
    yield kernel.unfold(formula, None)
    yield kernel.normalise(formula)
    # A tie inside the formula, as in floor(log(1000)/log(10)), hides the value of the part around it.
    for part in reversed(list(subterms(formula, under_binders=False))):
        if part.op in _ABRUPT and not part.free and ((ball := enclose(part)) is None or not ball.rad() < 0.1):
            inner = part.args[part.op == "div"]
            if inner.sort is BOOL and (decided := decide_closed(inner, budget)):
                yield kernel.rewrite(formula, evident(eq(inner, TRUE if decided.formula is inner else FALSE), decided))
            elif (
                inner.op != "num"
                and (k := whole_near(inner)) is not None
                and (tie := prove_closed(eq(inner, k), budget))
            ):
                yield kernel.rewrite(formula, tie)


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


def _by_algebra(formula: Term, budget: Budget) -> Theorem | None:
    """At a tie the two sides are most likely equal, so that is tried first."""
    if formula.args[0].sort is BOOL:
        sides = [decided for side in formula.args if (decided := decide_closed(side, budget))]
        return follows(formula, sides, budget) or follows(~formula, sides, budget)
    goal = formula if formula.op in ("le", "ge", "eq") else ~formula
    bounds = numeric_bounds([formula])
    if proof := follows(goal, bounds, budget.part(0.2, at_most=0.05), effort=20_000):
        return proof
    # Both of these build on this module.
    from claimbook.prove.algebra import prove_algebraic
    from claimbook.prove.analysis.search import prove_identity

    if equation := prove_identity(formula.args[0], formula.args[1], budget.part(0.4)):
        return evident(goal, equation)
    opposite = ~formula if goal is formula else formula  # the gap may only be too small to see, as in tanh(10**9) < 1
    return prove_algebraic(goal, bounds, budget.part(0.7)) or prove_algebraic(opposite, bounds, budget.part(0.3))


def enclose(term: Term, precision: int = PRECISIONS[0], seconds: float = 2.0) -> Any:
    """A ball around a closed number, or None."""
    with ctx.workprec(precision), suppress(Unknown, Rejected, RecursionError):
        return arb(Evaluator(seconds).value(term))
    return None


def whole_near(term: Term) -> int | None:
    """The integer that a closed number seems to equal."""
    if not term.sort.numeric or (ball := enclose(term)) is None or not abs(ball) < 2**40 or not ball.rad() < 1e-12:
        return None
    nearest = round(float(ball))  # Arb's own rounding aborts the process on a tiny ball
    return nearest if abs(ball - nearest).lower() <= 0 else None


def numeric_bounds(terms: list[Term], digits: int = 12) -> list[Theorem]:
    """Close rational bounds on each irrational constant in the terms."""
    bounds = []
    for part in subterms(*terms, under_binders=False):
        if not part.free and part.op in (*ANALYTIC, "pi", "pow") and (ball := enclose(part)) is not None:
            if ball.is_exact() or not abs(ball) < 10**30:
                continue
            middle, unit = int((ball * 10**digits).mid().floor().unique_fmpz()), Fraction(1, 10**digits)
            with suppress(Rejected):
                bounds.append(kernel.evaluate((part > (middle - 1) * unit) & (part < (middle + 2) * unit), 256))
    return bounds


def approximate(term: Term, digits: int = 12) -> str | None:
    """The leading decimals of a closed number."""
    ball = None
    for precision in (*PRECISIONS, HIGH) if term.sort.numeric else ():
        if (ball := enclose(term, precision)) is not None and ball.rel_accuracy_bits() > 4 * digits:
            mantissa, mark, exponent = str(ball.mid().str(digits, radius=False)).partition("e")
            return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + mark + exponent
    return "0" if ball is not None and abs(ball) < arb(2) ** -2000 else None
