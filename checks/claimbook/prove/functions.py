"""One row for each function of a number: the laws and bounds that every family of methods reads.

A function with no row is still reached through what the kernel knows of it, which includes its range and its shape.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import factorial
from typing import NamedTuple

from claimbook.kernel.functions import FUNCTIONS, Shape, exp, sqrt
from claimbook.prove.general import Law
from claimbook.prove.laws import exponential as e
from claimbook.prove.laws import trigonometric as t
from claimbook.terms import ONE, TRUE, ZERO, Term, add

Curve = Callable[[Term], Term]


class Estimate(NamedTuple):
    """Within its domain, the function minus `value` has the sign of `direction * (x - anchor)^order`."""

    op: str
    value: Curve
    direction: int
    order: int  # only its parity matters; the higher it is, the closer the estimate
    domain: Curve = lambda x: TRUE
    previous: "Estimate | None" = None  # the one for the derivative
    lever: Curve | None = None  # a function with the same sign whose derivative is simpler

    @property
    def anchor(self) -> Term:
        return ONE if self.op == "log" else ZERO

    @property
    def name(self) -> str:
        kind = {1: "is increasing", 2: "against a tangent"}.get(self.order, f"to order {self.order - 1}")
        return f"{self.op} {kind}"

    def side(self, x: Term) -> Term:
        return self.direction * (x - self.anchor) ** (2 - self.order % 2)


class Facts(NamedTuple):
    basic: tuple[Law, ...] = ()  # its sign, range and tangent, at one argument
    order: Law | None = None  # between two arguments
    opposite: Law | None = None  # at opposite arguments; functions with the same law pool their arguments
    addition: Law | None = None  # at a sum of arguments
    inverse: tuple[str, Law] | None = None  # a function that undoes it, and how their values compare
    tangent: Curve | None = None  # where it is simplest, if the whole graph lies on one side
    curves: tuple[Curve, ...] = ()  # the usual bounds, for a method that proves the one it takes
    estimates: tuple[Estimate, ...] = ()  # proved on first use; roughly from the simplest to the closest
    is_integral: bool = False  # whether differentiation removes it


@cache
def _taylor(op: str, order: int) -> Estimate:
    """The polynomial of degree below `order`, whose next coefficient is not 0."""
    derivatives = {"exp": (1, 1, 1, 1), "sin": (0, 1, 0, -1), "cos": (1, 0, -1, 0)}[op]
    coefficients = [Fraction(derivatives[k % 4], factorial(k)) for k in range(order)]

    def series(x: Term) -> Term:
        return add(*(c * (x**k if k else ONE) for k, c in enumerate(coefficients) if c))

    is_first = order <= (3 if op == "sin" else 2)
    previous = None if is_first else _taylor({"exp": "exp", "sin": "cos", "cos": "sin"}[op], order - 1)
    return Estimate(op, series, derivatives[order % 4], order, previous=previous)


def _log(value: Curve, direction: int, order: int) -> Estimate:
    return Estimate("log", value, direction, order, lambda x: x > 0)


def _values(*estimates: Estimate) -> tuple[Curve, ...]:
    return tuple(estimate.value for estimate in estimates)


def _zero(_: Term) -> Term:
    return ZERO


_EXP = (
    Estimate("exp", lambda x: ONE, 1, 1),
    _taylor("exp", 2)._replace(value=lambda x: 1 + x),
    Estimate("exp", lambda x: 1 / (1 - x), -1, 2, lambda x: x < 1, lever=lambda x: (1 - x) * exp(x) - 1),
    _taylor("exp", 3),
)
_LOG = (
    _log(_zero, 1, 1),
    _log(lambda x: x - 1, -1, 2),
    _log(lambda x: 1 - 1 / x, 1, 2),
    _log(lambda x: 2 * (x - 1) / (x + 1), 1, 3),
)
_LOG_BY_ROOT = _log(lambda x: (x - 1) / sqrt(x), -1, 3)
_ODD_CUBIC = (_zero, lambda x: x, lambda x: x - x**3 / 3)

FACTS = {
    "exp": Facts(
        (e.exp_basic, e.exp_sign),
        e.exp_order,
        e.exp_opposite,
        e.exp_sum,
        inverse=("log", e.exp_log_order),
        tangent=_EXP[1].value,
        curves=(_zero, *_values(*_EXP), lambda x: 1 + x + x**2),
        estimates=(*_EXP, *(_taylor("exp", order) for order in (4, 5, 6))),
    ),
    "log": Facts(
        (e.log_basic,),
        e.log_order,
        tangent=_LOG[1].value,
        curves=_values(*_LOG, _LOG_BY_ROOT),
        estimates=(
            *_LOG,
            _log(lambda x: (x - 1 / x) / 2, -1, 3),
            _log(lambda x: 2 * (sqrt(x) - 1), -1, 2),
            _log(lambda x: 2 * (1 - 1 / sqrt(x)), 1, 2),
            _LOG_BY_ROOT,
            _log(lambda x: (x - 1) * (x + 5) / (4 * x + 2), -1, 4),
            _log(lambda x: (x - 1) * (5 * x + 1) / (2 * x * (x + 2)), 1, 4),
            _log(lambda x: 3 * (x**2 - 1) / (x**2 + 4 * x + 1), 1, 5),
        ),
        is_integral=True,
    ),
    "sqrt": Facts(tangent=lambda x: (1 + x) / 2),  # the solver knows the rest
    "sin": Facts(
        (t.sin_basic,),
        t.sin_order,
        t.angle_opposite,
        t.angle_sum,
        curves=(_zero, *_values(_taylor("sin", 3), _taylor("sin", 5))),
        estimates=tuple(_taylor("sin", order) for order in (3, 5, 7)),
    ),
    "cos": Facts(
        (t.cos_basic,),
        t.cos_order,
        t.angle_opposite,
        t.angle_sum,
        curves=(_zero, _taylor("cos", 4).value),
        estimates=tuple(_taylor("cos", order) for order in (4, 6)),
    ),
    "tan": Facts((t.tan_basic,), t.tan_order, t.angle_opposite, t.angle_sum),
    "asin": Facts((t.asin_basic,), t.asin_order, t.asin_opposite, inverse=("sin", t.asin_sin_order), is_integral=True),
    "atan": Facts(
        (t.atan_basic,),
        t.atan_order,
        t.atan_opposite,
        inverse=("tan", t.atan_tan_order),
        curves=_ODD_CUBIC,
        estimates=(
            Estimate("atan", lambda x: x, -1, 3),
            Estimate("atan", lambda x: x / (1 + x**2), 1, 3),
            Estimate("atan", lambda x: 3 * x / (3 + x**2), 1, 5),
        ),
        is_integral=True,
    ),
    "sinh": Facts((e.sinh_basic,), e.sinh_order, e.hyperbolic_opposite),
    "cosh": Facts((e.cosh_basic,), e.cosh_order, e.hyperbolic_opposite),
    "tanh": Facts((e.tanh_basic,), e.tanh_order, e.hyperbolic_opposite, curves=_ODD_CUBIC),
    "erf": Facts((e.erf_basic,), e.erf_order, e.erf_opposite, is_integral=True),
}


def facts_of(op: str) -> Facts:
    return FACTS.get(op, Facts())


def range_of(op: str) -> tuple[Term | None, Term | None]:
    return FUNCTIONS[op].range if op in FUNCTIONS else (None, None)


def is_nonnegative(op: str) -> bool:
    low, _ = range_of(op)
    return low is not None and low.op == "num" and bool(low.data >= 0)


def is_rising(op: str) -> bool:
    """Between poles."""
    return op in FUNCTIONS and FUNCTIONS[op].shape in (Shape.RISING, Shape.SIGMOID)
