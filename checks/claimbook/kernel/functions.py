"""All that the kernel believes of each function in `terms.SPANS`: its derivative, shape, range, zero and axioms.

Its value at a ball is that of Arb's function of the same name.
"""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from claimbook.terms import ONE, PI, ZERO, Term, conjunction, eq, forall, implies, make, ne, var

exp, log, sqrt, size = (partial(make, name) for name in ("exp", "log", "sqrt", "abs"))
sin, cos, tan, asin, atan = (partial(make, name) for name in ("sin", "cos", "tan", "asin", "atan"))
sinh, cosh, tanh, erf = (partial(make, name) for name in ("sinh", "cosh", "tanh", "erf"))
x, y = var("x"), var("y")


class Shape(Enum):
    """What enclosures and limits may take for granted."""

    RISING = auto()  # increasing between poles; at an open end of its span it tends to that end of its range
    SIGMOID = auto()  # rising on the whole line, odd and bounded
    VALLEY = auto()  # even, and rising from 0 on
    BOUNDED = auto()  # on the whole line
    UNKNOWN = auto()


class Function(NamedTuple):
    slope: Callable[[Term], Term]  # the derivative, in the interior of the span
    shape: Shape = Shape.UNKNOWN
    range: tuple[Term | None, Term | None] = (None, None)  # closed; None is no end
    zero: tuple[Term, Term] | None = None  # a point inside the span where it vanishes, and the slope there
    axioms: Callable[[], dict[str, Term]] = dict  # each is guarded by the domain


_UNIT, _RIGHT_ANGLES, _LIKE_IDENTITY = (-ONE, ONE), (-PI / 2, PI / 2), (ZERO, ONE)

FUNCTIONS = {
    "exp": Function(
        exp,
        Shape.RISING,
        range=(ZERO, None),
        axioms=lambda: {
            "exp_positive": forall([x], exp(x) > 0),
            "exp_add": forall([x, y], eq(exp(x + y), exp(x) * exp(y))),
            "exp_tangent": forall([x], implies(ne(x, 0), 1 + x < exp(x))),
        },
    ),
    "log": Function(
        lambda u: 1 / u,
        Shape.RISING,
        zero=(ONE, ONE),
        axioms=lambda: {"exp_log": forall([x], implies(x > 0, eq(exp(log(x)), x)))},
    ),
    "sqrt": Function(lambda u: 1 / (2 * sqrt(u)), Shape.RISING, range=(ZERO, None)),  # `encoding` defines it
    "sin": Function(
        cos,
        Shape.BOUNDED,
        range=_UNIT,
        zero=_LIKE_IDENTITY,
        axioms=lambda: {
            "sin_add": forall([x, y], eq(sin(x + y), sin(x) * cos(y) + cos(x) * sin(y))),
            "sin_arc": forall(
                [x], implies((x > 0) & (x < PI), conjunction(sin(x) > 0, x * cos(x) < sin(x), sin(x) < x))
            ),
        },
    ),
    "cos": Function(
        lambda u: -sin(u),
        Shape.BOUNDED,
        range=_UNIT,
        axioms=lambda: {
            "cos_add": forall([x, y], eq(cos(x + y), cos(x) * cos(y) - sin(x) * sin(y))),
            "pythagoras": forall([x], eq(sin(x) ** 2 + cos(x) ** 2, 1)),
        },
    ),
    "tan": Function(
        lambda u: 1 + tan(u) ** 2,
        Shape.RISING,
        zero=_LIKE_IDENTITY,
        axioms=lambda: {"tan": forall([x], implies(ne(cos(x), 0), eq(tan(x) * cos(x), sin(x))))},
    ),
    "asin": Function(
        lambda u: 1 / sqrt(1 - u**2),
        Shape.RISING,
        range=_RIGHT_ANGLES,
        zero=_LIKE_IDENTITY,
        axioms=lambda: {"asin": forall([x], implies(size(x) <= 1, eq(sin(asin(x)), x) & (size(asin(x)) <= PI / 2)))},
    ),
    "atan": Function(
        lambda u: 1 / (1 + u**2),
        Shape.SIGMOID,
        range=_RIGHT_ANGLES,
        zero=_LIKE_IDENTITY,
        axioms=lambda: {"atan": forall([x], eq(tan(atan(x)), x) & (size(atan(x)) < PI / 2))},
    ),
    "sinh": Function(
        cosh,
        Shape.RISING,
        zero=_LIKE_IDENTITY,
        axioms=lambda: {"sinh": forall([x], eq(sinh(x), (exp(x) - exp(-x)) / 2))},
    ),
    "cosh": Function(
        sinh,
        Shape.VALLEY,
        range=(ONE, None),
        axioms=lambda: {"cosh": forall([x], eq(cosh(x), (exp(x) + exp(-x)) / 2))},
    ),
    "tanh": Function(
        lambda u: 1 - tanh(u) ** 2,
        Shape.SIGMOID,
        range=_UNIT,
        zero=_LIKE_IDENTITY,
        axioms=lambda: {"tanh": forall([x], eq(tanh(x) * cosh(x), sinh(x)))},
    ),
    "erf": Function(
        lambda u: 2 * exp(-(u**2)) / sqrt(PI),
        Shape.SIGMOID,
        range=_UNIT,
        zero=(ZERO, 2 / sqrt(PI)),
        axioms=lambda: {
            "erf_odd": forall([x], eq(erf(-x), -erf(x))),
            "erf_increasing": forall([x, y], implies(x < y, erf(x) < erf(y))),
            "erf_tail": forall([x], implies(x >= 0, (erf(x) < 1) & (1 - erf(x) <= exp(-(x**2))))),
        },
    ),
}
