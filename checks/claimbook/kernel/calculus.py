"""Derivatives: the definition, and the sum, product and chain rules."""

from functools import cache

from claimbook.kernel.functions import FUNCTIONS
from claimbook.kernel.theorem import Rejected, rule
from claimbook.terms import (
    INT,
    ONE,
    REAL,
    SPANS,
    TRUE,
    ZERO,
    Definition,
    Style,
    Term,
    add,
    apply,
    arrow,
    call,
    conjunction,
    exists,
    forall,
    fresh,
    implies,
    lam,
    make,
    mul,
    ne,
    opened,
    rebuild,
    var,
)

_f, (_x, _y, _d, _ε, _δ) = var("f", arrow(REAL, REAL)), map(var, "xydεδ")
_step = make("abs", _y - _x)
_close = implies(_step < _δ, make("abs", apply(_f, _y) - apply(_f, _x) - _d * (_y - _x)) <= _ε * _step)

HAS_DERIVATIVE = Definition(
    "has_derivative",
    lam(_f, lam(_x, lam(_d, forall([_ε], implies(_ε > 0, exists([_δ], (_δ > 0) & forall([_y], _close))))))),
    description="f is differentiable at x, with derivative d.",
    style=Style(phrase="#1 has derivative #3 at #2", standard=True),
)
DERIVATIVE = Definition(
    "derivative",
    lam(_f, lam(_x, make("choose", lam(_d, call(HAS_DERIVATIVE, _f, _x, _d))))),
    description="The derivative of f at x, where it has one.",
    style=Style(latex=r"#1'{\left(#2\right)}", standard=True),
)


def times(*factors: Term) -> Term:
    return ZERO if ZERO in factors else mul(*(factor for factor in factors if factor is not ONE))


def plus(*terms: Term) -> Term:
    return add(*(term for term in terms if term is not ZERO))


@cache
def slope(term: Term, x: Term) -> tuple[Term, tuple[Term, ...]]:
    """The derivative of a term in the real variable x, and the conditions at x under which it is that."""
    if x not in term.free or term is x:
        return ONE if term is x else ZERO, ()
    moving = [k for k, arg in enumerate(term.args) if x in arg.free]
    if term.op == "sum" and moving == [2]:
        low, high, function = term.args
        index, entry = opened(function, [term])
        entry_slope, needs = slope(entry, x)
        each = (make("all", low, high, lam(index, need)) for need in needs)
        return make("sum", low, high, lam(index, entry_slope)), tuple(each)
    if not all(term.args[k].sort.numeric for k in moving) or term.sort is INT:
        return _unknown_slope(lam(x, term), x)
    slopes = [slope(arg, x)[0] for arg in term.args]
    if (known := _by_table(term, slopes, moving)) is not None:
        result, condition = known
    elif len(moving) == 1 and term.args[moving[0]].sort is REAL:
        inner, y = term.args[moving[0]], fresh("y", REAL, [term])
        outer = lam(y, rebuild(term, [y if arg is inner else arg for arg in term.args]))
        outer_slope, (condition,) = _unknown_slope(outer, inner)
        result = times(outer_slope, slopes[moving[0]])
    else:
        return _unknown_slope(lam(x, term), x)
    conditions = (*(need for arg in term.args for need in slope(arg, x)[1]), condition)
    return result, tuple(dict.fromkeys(need for need in conditions if need is not TRUE))


def _unknown_slope(function: Term, at: Term) -> tuple[Term, tuple[Term]]:
    value = call(DERIVATIVE, function, at)
    return value, (call(HAS_DERIVATIVE, function, at, value),)


def _by_table(term: Term, slopes: list[Term], moving: list[int]) -> tuple[Term, Term] | None:
    match term.op, term.args, slopes:
        case "add", _, _:
            return plus(*slopes), TRUE
        case "sub", _, [du, dv]:
            return du - dv, TRUE
        case "mul", args, _:
            return plus(*(times(*args[:k], slopes[k], *args[k + 1 :]) for k in moving)), TRUE
        case "div", (_, v), [du, _] if moving == [0]:
            return du / v, TRUE
        case "div", (u, v), [du, dv]:
            return (times(du, v) - times(u, dv)) / v**2, ne(v, 0)
        case "pow", (u, k), [du, _] if k.sort is INT and moving == [0]:
            if k.op == "num" and k.data >= 1:
                return times(k, u ** (k.data - 1), du), TRUE
            return times(k, u ** (k - 1), du), ne(u, 0) | (k >= 1)
        case "pow", (u, v), [du, dv]:
            return times(term, plus(times(dv, make("log", u)), times(v, du, 1 / u))), u > 0
        case "min" | "max", (u, v), [du, dv]:
            return make("ite", u < v if term.op == "min" else u > v, du, dv), ne(u, v)
        case "neg", _, [du]:
            return times(-ONE, du), TRUE
        case "abs", (u,), [du]:
            return times(make("ite", u > 0, 1, -1), du), ne(u, 0)
        case op, (u,), [du] if op in FUNCTIONS:
            return times(FUNCTIONS[op].slope(u), du), SPANS[op].interior.formula(make, u)
    return None


@rule
def differentiate(term: Term, x: Term) -> Term:
    """∀x. conditions → has_derivative(λx. term, x, slope)"""
    if x.op != "var" or x.sort is not REAL or not term.sort.numeric:
        raise Rejected("only a number can be differentiated, and only in a real variable")
    result, conditions = slope(term, x)
    return forall([x], implies(conjunction(*conditions), call(HAS_DERIVATIVE, lam(x, term), x, result)))
