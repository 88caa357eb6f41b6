"""Limits as t grows without bound, found by comparing each subterm with a scale exp(a·t² + b·t)·t^p."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from claimbook.kernel.calculus import slope
from claimbook.kernel.definedness import own_condition
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import monomials
from claimbook.kernel.theorem import Rejected, rule
from claimbook.terms import (
    ANALYTIC,
    INT,
    ONE,
    PI,
    REAL,
    ZERO,
    Term,
    add,
    conjunction,
    forall,
    implies,
    make,
    mul,
    ne,
    substitute,
)

_FLAT, _SLOW, _VANISHING = (0, 0, 0), (0, 0, Fraction(1, 64)), (0, 0, -64)


class Growth(NamedTuple):
    """The term divided by the scale (a, b, p) tends to `lead`, which may be 0, if the conditions hold for large t."""

    lead: Term
    scale: tuple[Fraction | int, ...]
    conditions: tuple[Term, ...] = ()


def _settling(growth: Growth) -> Term:
    if growth.scale > _FLAT:
        raise Rejected("there is no finite limit in sight")
    return growth.lead if growth.scale == _FLAT else ZERO


@cache
def _growth(term: Term, t: Term) -> Growth:
    if t not in term.free or term is t:
        return Growth(ONE, (0, 0, 1)) if term is t else Growth(term, _FLAT)
    if term.op not in (*ANALYTIC, "add", "mul", "div", "pow", "abs"):
        raise Rejected(f"no limit is known for `{term.op}`")
    parts = [_growth(arg, t) for arg in term.args]
    lead, scale, conditions = _outer_growth(term, t, parts)
    return Growth(
        normal(lead), scale, tuple(dict.fromkeys([*(c for part in parts for c in part.conditions), *conditions]))
    )


def _outer_growth(term: Term, t: Term, parts: list[Growth]) -> Growth:
    (lead, scale, _), op, last = parts[0], term.op, term.args[-1]
    match op:
        case "add":
            top = max(part.scale for part in parts)
            return Growth(add(*(part.lead for part in parts if part.scale == top)), top)
        case "mul":
            return Growth(
                mul(*(part.lead for part in parts)), tuple(map(sum, zip(*(p.scale for p in parts), strict=True)))
            )
        case "div":
            difference = tuple(a - b for a, b in zip(scale, parts[1].scale, strict=True))
            return Growth(lead / parts[1].lead, difference, (ne(parts[1].lead, 0),))
        case "pow" if last.op == "num":
            positive = () if last.sort is INT and last.data >= 0 else (lead > 0,)
            return Growth(lead**last, tuple(k * last.data for k in scale), positive)
        case "pow" if scale < _FLAT:
            return Growth(ZERO, _FLAT, (lead > 0, _settling(parts[1]) > 0))
        case "pow":
            return Growth(_settling(parts[0]) ** _settling(parts[1]), _FLAT, (lead > 0,))
        case "sqrt" | "abs":  # both are continuous everywhere, since the root of a negative number is 0
            return Growth(make(op, lead), tuple(Fraction(k, 2 if op == "sqrt" else 1) for k in scale))
        case "log" if scale != _FLAT:
            return Growth(ZERO, (0, 0, 3) if scale[0] else (0, 0, 1 + _SLOW[2]) if scale[1] else _SLOW, (lead > 0,))
        case "exp" if scale > _FLAT:
            rates = [monomials(last).get(((t, k),), 0) for k in (2, 1)]
            if t not in (rest := normal(last - rates[0] * t**2 - rates[1] * t)).free:
                return Growth(make("exp", rest), (*rates, 0))
            return Growth(ZERO, _VANISHING, (lead < 0,))
        case "sin" | "cos" if scale > _FLAT:
            return Growth(ZERO, _SLOW)
        case "atan" | "erf" | "tanh" if scale > _FLAT:
            return Growth(make("ite", lead > 0, 1, -1) * (PI / 2 if op == "atan" else 1), _FLAT, (ne(lead, 0),))
    inner = _settling(parts[0])
    smooth = (substitute(condition, {t: inner}) for condition in slope(make(op, t), t)[1])
    return Growth(make(op, inner), _FLAT, (own_condition(term),) if op == "asin" else tuple(smooth))


def limit_of(term: Term, t: Term) -> tuple[Term, tuple[Term, ...]]:
    """The limit, and the conditions under which it is that."""
    growth = _growth(normal(term), t)
    return _settling(growth), growth.conditions


@rule
def limit(term: Term, t: Term, start: Term, bound: Term) -> Term:
    """(∀t > start. conditions and term <= bound) → the limit of the term <= bound"""
    if t.op != "var" or t.sort is not REAL or t in start.free | bound.free:
        raise Rejected("a limit is taken in a real variable, with a fixed start and a fixed bound")
    value, conditions = limit_of(term, t)
    return implies(forall([t], implies(t > start, conjunction(*conditions, term <= bound))), value <= bound)
