"""Periodicity, multiple angles, and the exact values of the circular functions."""

from fractions import Fraction
from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.functions import asin, atan, cos, sin, sqrt
from claimbook.kernel.normal import normal
from claimbook.prove.derived import chain, close
from claimbook.prove.general import Law
from claimbook.prove.laws import trigonometric as t
from claimbook.prove.laws.law import axiom, by, even, fact, parity, same_order
from claimbook.terms import INT, ONE, PI, ZERO, Term, conjunction, eq, implies, lam, make, num, var

_HALF = num(Fraction(1, 2))
_SINES = {0: ZERO, 2: _HALF, 3: sqrt(2) / 2, 4: sqrt(3) / 2, 6: ONE}  # by twelfths of pi


def _values(x: Term, sine: Term, cosine: Term) -> Term:
    return eq(sin(x), sine) & eq(cos(x), cosine)


@fact("sin and cos at multiples of pi")
def half_turns(n: Term, x: Term) -> Theorem:
    def holds(k: Term, angle: Term) -> Term:
        return _values(angle, ZERO, make("ite", even(k), 1, -1))

    k = var("k", INT)
    start = by(holds(ZERO, ZERO * PI), t.angle_zero(ZERO * PI), logic="linear")
    turned = t.angle_sum(k * PI, PI, (k + 1) * PI), t.straight_angle(PI), parity(k, 1), by(~even(ONE), logic="linear")
    step = close([k], [], by(implies(k >= 0, holds(k, k * PI), holds(k + 1, (k + 1) * PI)), *turned))
    natural = chain(axiom("induction", lam(k, holds(k, k * PI)), 0), start, step)
    signs = (
        kernel.specialise(natural, n),
        kernel.specialise(natural, -n),
        parity(n, -n),
        by(even(n + -n), logic="linear"),
    )
    return by(implies(eq(x, n * PI), holds(n, x)), *signs, t.angle_equal(x, n * PI), t.angle_opposite(x, -n * PI))


@fact("sin and cos at whole turns")
def whole_turns(n: Term, x: Term) -> Theorem:
    return by(implies(eq(x, 2 * n * PI), _values(x, ZERO, ONE)), half_turns(2 * n, x), parity(n, n), _doubled(n))


def _doubled(n: Term) -> Theorem:
    return by(eq(even(2 * n), even(n + n)), logic="linear")


@fact("the sign of sin")
def sin_beyond_pi(x: Term) -> Theorem:
    facts = t.angle_sum(x - PI, PI, x), t.straight_angle(PI), t.sin_sign(x - PI)
    return by(implies((x > 0) & (x < 2 * PI), same_order(x, PI, 0, sin(x))), *facts)


@fact("sin vanishes only once near 0")
def sin_vanishes_once(x: Term) -> Theorem:
    facts = t.sin_sign(x), t.sin_sign(-x), t.angle_opposite(x, -x), t.pi_bounds()
    return by(implies((x > -1) & (x < 1) & eq(sin(x), 0), eq(x, 0)), *facts, logic="linear")


def exact_values(turns: Fraction) -> tuple[Term, Term] | None:
    """The sine and cosine of this multiple of pi, if it is a multiple of pi/4 or pi/6."""
    quarters, twelfths = divmod(12 * turns, 6)
    if twelfths not in _SINES:
        return None
    sine, cosine = _SINES[int(twelfths)], _SINES[6 - int(twelfths)]
    for _ in range(quarters % 4):
        sine, cosine = cosine, -sine
    return normal(sine), normal(cosine)


@cache
def special_angle(turns: Fraction) -> Law:
    """x = turns * pi → the values of sin x and cos x, where `exact_values` has them."""

    @fact("sin and cos at a special angle")
    def values(x: Term) -> Theorem:
        claim = implies(eq(x, turns * PI), _values(x, *(exact_values(turns) or ())))
        whole, rest = divmod(turns, 1)
        if not rest:
            return by(claim, half_turns(whole, x), logic="linear")
        if whole:
            parts = special_angle(Fraction(whole))(whole * PI), special_angle(rest)(rest * PI)
            return by(claim, *parts, t.angle_sum(whole * PI, rest * PI, x))
        if 2 * rest >= 1:
            return by(claim, special_angle(rest - _HALF.data)(x - PI / 2), t.quarter_turn(x - PI / 2, x))
        k = rest.denominator
        signs = t.sin_sign(x), t.cos_basic(x), t.pi_bounds(), axiom("pythagoras", x)
        end = t.straight_angle(3 * x) if k == 3 else t.right_angle(k // 2 * x)
        acute = by(implies(eq(x, turns * PI), (sin(x) > 0) & (cos(x) > 0)), *signs[:3], logic="linear")
        return by(claim, acute, signs[3], end, t.angle_sum(x, x, 2 * x), t.angle_sum(x, 2 * x, 3 * x))

    return values


@fact("special values of atan")
def atan_values(x: Term) -> Theorem:
    cases, facts = [], []
    for turns, slope in ((Fraction(1, 6), sqrt(3) / 3), (Fraction(1, 4), ONE), (Fraction(1, 3), sqrt(3))):
        angle = turns * PI
        value = by(eq(make("tan", angle), slope), special_angle(turns)(angle), axiom("tan", angle))
        cases += [eq(eq(x, slope), eq(atan(x), angle)), eq(eq(-x, slope), eq(-atan(x), angle))]
        facts += [value, t.atan_tan_order(x, angle), t.atan_tan_order(-x, angle)]
    return by(conjunction(*cases), *facts, t.atan_opposite(x, -x), t.pi_bounds(), logic="linear")


@fact("special values of asin")
def asin_values(x: Term) -> Theorem:
    cases, facts = [], [by(conjunction(sqrt(2) < 2, sqrt(3) < 2))]
    for twelfths in (2, 3, 4):
        angle, sine = Fraction(twelfths, 12) * PI, _SINES[twelfths]
        cases += [implies(eq(x, sine), eq(asin(x), angle)), implies(eq(-x, sine), eq(-asin(x), angle))]
        facts += [special_angle(Fraction(twelfths, 12))(angle), t.asin_sin_order(x, angle), t.asin_sin_order(-x, angle)]
    return by(conjunction(*cases), *facts, t.asin_opposite(x, -x), t.pi_bounds(), logic="linear")
