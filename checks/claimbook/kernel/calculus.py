"""Derivatives: the definition, and the table with the sum, product and chain rules."""

from collections.abc import Callable
from functools import cache

from claimbook.kernel.theorem import Rejected, rule
from claimbook.terms import (
    INT,
    ONE,
    PI,
    REAL,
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

# For each function: its derivative at u, and where that is valid.
_TABLE: dict[str, Callable[[Term], tuple[Term, Term]]] = {
    "neg": lambda u: (-ONE, TRUE),
    "exp": lambda u: (make("exp", u), TRUE),
    "log": lambda u: (1 / u, u > 0),
    "sqrt": lambda u: (1 / (2 * make("sqrt", u)), u > 0),
    "sin": lambda u: (make("cos", u), TRUE),
    "cos": lambda u: (-make("sin", u), TRUE),
    "tan": lambda u: (1 + make("tan", u) ** 2, ne(make("cos", u), 0)),
    "asin": lambda u: (1 / make("sqrt", 1 - u**2), (u > -1) & (u < 1)),
    "atan": lambda u: (1 / (1 + u**2), TRUE),
    "sinh": lambda u: (make("cosh", u), TRUE),
    "cosh": lambda u: (make("sinh", u), TRUE),
    "tanh": lambda u: (1 - make("tanh", u) ** 2, TRUE),
    "erf": lambda u: (2 * make("exp", -(u**2)) / make("sqrt", PI), TRUE),
    "abs": lambda u: (make("ite", u > 0, 1, -1), ne(u, 0)),
}


def _times(*factors: Term) -> Term:
    return ZERO if ZERO in factors else mul(*(factor for factor in factors if factor is not ONE))


def _plus(*terms: Term) -> Term:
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
        result = _times(outer_slope, slopes[moving[0]])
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
            return _plus(*slopes), TRUE
        case "sub", _, [du, dv]:
            return du - dv, TRUE
        case "mul", args, _:
            return _plus(*(_times(*args[:k], slopes[k], *args[k + 1 :]) for k in moving)), TRUE
        case "div", (_, v), [du, _] if moving == [0]:
            return du / v, TRUE
        case "div", (u, v), [du, dv]:
            return (_times(du, v) - _times(u, dv)) / v**2, ne(v, 0)
        case "pow", (u, k), [du, _] if k.sort is INT and moving == [0]:
            if k.op == "num" and k.data >= 1:
                return _times(k, u ** (k.data - 1), du), TRUE
            return _times(k, u ** (k - 1), du), ne(u, 0) | (k >= 1)
        case "pow", (u, v), [du, dv]:
            return _times(term, _plus(_times(dv, make("log", u)), _times(v, du, 1 / u))), u > 0
        case "min" | "max", (u, v), [du, dv]:
            return make("ite", u < v if term.op == "min" else u > v, du, dv), ne(u, v)
        case op, (u,), [du] if op in _TABLE:
            outer, condition = _TABLE[op](u)
            return _times(outer, du), condition
    return None


@rule
def differentiate(term: Term, x: Term) -> Term:
    """∀x. conditions → has_derivative(λx. term, x, slope)"""
    if x.op != "var" or x.sort is not REAL or not term.sort.numeric:
        raise Rejected("only a number can be differentiated, and only in a real variable")
    result, conditions = slope(term, x)
    return forall([x], implies(conjunction(*conditions), call(HAS_DERIVATIVE, lam(x, term), x, result)))
