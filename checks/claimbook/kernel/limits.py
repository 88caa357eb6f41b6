"""Limits as t grows without bound, found by comparing each subterm with a scale exp(polynomial in t)·t^p."""

from fractions import Fraction
from functools import cache, reduce
from typing import NamedTuple

from flint import ctx

from claimbook.kernel.calculus import slope
from claimbook.kernel.definedness import own_condition
from claimbook.kernel.functions import FUNCTIONS, Shape
from claimbook.kernel.intervals import constant
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of, from_monomials, monomials
from claimbook.kernel.theorem import Rejected, rule
from claimbook.terms import (
    ANALYTIC,
    INT,
    ONE,
    REAL,
    SPANS,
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

_SLOW, _FAST = Fraction(1, 64), 64  # the powers of t that stand in for a logarithm and for an exponential


class Growth(NamedTuple):
    """The term over exp(`scale`) tends to `lead`, which may be 0, if the conditions hold for large t.

    A scale is a multiple of log t, plus multiples of positive powers of t. Each factor is a closed number.
    """

    lead: Term
    scale: Term = ZERO
    conditions: tuple[Term, ...] = ()


def _leading(scale: Term, t: Term) -> tuple[int, Term]:
    """The highest power of t in a scale, or 0 for log t, and its factor."""
    terms = monomials(normal(scale))
    degree = max((dict(monomial).get(t, 0) for monomial in terms), default=0)
    top = from_monomials({m: c for m, c in terms.items() if dict(m).get(t, 0) == degree})
    return degree, normal(substitute(top, {make("log", t): ONE, t: ONE}))


@cache
def _direction(scale: Term, t: Term) -> int:
    """1 if exp(scale) grows without bound, -1 if it vanishes, and 0 if it is 1."""
    low, high = constant(_leading(scale, t)[1], ctx.prec)
    if not (low > 0 or high < 0 or normal(scale) is ZERO):
        raise Rejected("two rates of growth are too close to compare")
    return int(low > 0) - int(high < 0)


def _settling(growth: Growth, t: Term) -> Term:
    if (direction := _direction(growth.scale, t)) > 0:
        raise Rejected("there is no finite limit in sight")
    return ZERO if direction else growth.lead


@cache
def _growth(term: Term, t: Term) -> Growth:
    if t not in term.free or term is t:
        return Growth(ONE, make("log", t)) if term is t else Growth(term)
    if term.op not in (*ANALYTIC, "add", "mul", "div", "pow", "abs"):
        raise Rejected(f"no limit is known for `{term.op}`")
    parts = [_growth(arg, t) for arg in term.args]
    lead, scale, own = _outer_growth(term, t, parts)
    return Growth(normal(lead), normal(scale), tuple(dict.fromkeys(sum((p.conditions for p in parts), ()) + own)))


def _outer_growth(term: Term, t: Term, parts: list[Growth]) -> Growth:
    (lead, scale, _), op, last, log_t = parts[0], term.op, term.args[-1], make("log", t)
    match op, _direction(scale, t):
        case "add", _:
            top = reduce(lambda a, b: b if _direction(b - a, t) > 0 else a, (part.scale for part in parts))
            return Growth(add(*(part.lead for part in parts if not _direction(part.scale - top, t))), top)
        case "mul", _:
            return Growth(mul(*(part.lead for part in parts)), add(*(part.scale for part in parts)))
        case "div", _:
            return Growth(lead / parts[1].lead, scale - parts[1].scale, (ne(parts[1].lead, 0),))
        case "pow", _ if not last.free:
            whole = last.op == "num" and last.sort is INT and last.data >= 0
            return Growth(lead**last, scale * last, () if whole else (lead > 0,))
        case "pow", -1:
            return Growth(ZERO, ZERO, (lead > 0, _settling(parts[1], t) > 0))
        case "pow", _:
            return Growth(_settling(parts[0], t) ** _settling(parts[1], t), ZERO, (lead > 0,))
        case "sqrt" | "abs", _:  # both are continuous everywhere, since the root of a negative number is 0
            return Growth(make(op, lead), scale / 2 if op == "sqrt" else scale)
        case "log", 1 | -1:
            degree, factor = _leading(scale, t)
            return Growth(factor if degree else ZERO, (degree or _SLOW) * log_t, (lead > 0,))
        case "exp", 1:
            rest = from_monomials({m: c for m, c in monomials(last).items() if t not in dict(m)})
            if t not in rest.free and all(atom is t or not atom.free for atom in atoms_of(normal(last - rest))):
                return Growth(make("exp", rest), last - rest)
            return Growth(ZERO, -_FAST * log_t, (lead < 0,))
    return _function_growth(term, t, parts[0])


def _function_growth(term: Term, t: Term, argument: Growth) -> Growth:
    op, function = term.op, FUNCTIONS[term.op]
    if _direction(argument.scale, t) > 0:
        if function.shape is Shape.BOUNDED:
            return Growth(ZERO, _SLOW * make("log", t))
        if function.shape is Shape.SIGMOID and (top := function.range[1]) is not None:
            return Growth(make("ite", argument.lead > 0, 1, -1) * top, ZERO, (ne(argument.lead, 0),))
    inner = _settling(argument, t)
    if function.zero and inner is function.zero[0]:  # to first order
        near = _growth(normal(term.args[0] - inner), t)
        return near._replace(lead=near.lead * function.zero[1])
    if SPANS[op].closed:  # it is continuous up to the ends, from inside
        return Growth(make(op, inner), ZERO, (own_condition(term),))
    return Growth(make(op, inner), ZERO, tuple(substitute(need, {t: inner}) for need in slope(make(op, t), t)[1]))


def limit_of(term: Term, t: Term) -> tuple[Term, tuple[Term, ...]]:
    """The limit, and the conditions under which it is that."""
    growth = _growth(normal(term), t)
    return _settling(growth, t), growth.conditions


@rule
def limit(term: Term, t: Term, start: Term, bound: Term) -> Term:
    """(∀t > start. conditions and term <= bound) → the limit of the term <= bound"""
    if t.op != "var" or t.sort is not REAL or t in start.free | bound.free:
        raise Rejected("a limit is taken in a real variable, with a fixed start and a fixed bound")
    value, conditions = limit_of(term, t)
    return implies(forall([t], implies(t > start, conjunction(*conditions, term <= bound))), value <= bound)
