"""Laws of pi, the circular functions and their inverses."""

from claimbook.kernel import Theorem
from claimbook.kernel.functions import asin, atan, cos, sin, size, tan
from claimbook.prove.laws.law import axiom, by, fact, law, same_order
from claimbook.terms import PI, Term, conjunction, eq, implies, ne


def _unit(*angles: Term) -> list[Theorem]:
    return [axiom("pythagoras", x) for x in angles]


@fact("bounds on pi")
def pi_bounds() -> Theorem:
    return by(conjunction(*axiom("pi").formula.args[1:]), axiom("pi"))


@law
def angle_equal(x: Term, y: Term) -> Theorem:
    return by(implies(eq(x, y), eq(sin(x), sin(y)) & eq(cos(x), cos(y))), logic="linear")


@fact("sin and cos of a sum")
def angle_sum(x: Term, y: Term, z: Term) -> Theorem:
    holds = eq(sin(z), sin(x) * cos(y) + cos(x) * sin(y)) & eq(cos(z), cos(x) * cos(y) - sin(x) * sin(y))
    return by(implies(eq(z, x + y), holds), axiom("sin_add", x, y), axiom("cos_add", x, y), angle_equal(z, x + y))


@fact("sin and cos at 0")
def angle_zero(x: Term) -> Theorem:
    return by(implies(eq(x, 0), eq(sin(x), 0) & eq(cos(x), 1)), angle_sum(x, x, x), *_unit(x))


@fact("sin is odd and cos is even")
def angle_opposite(x: Term, y: Term) -> Theorem:
    holds = eq(sin(y), -sin(x)) & eq(cos(y), cos(x))
    return by(implies(eq(x + y, 0), holds), angle_sum(x, y, x + y), angle_zero(x + y), *_unit(x))


@law
def right_angle(x: Term) -> Theorem:
    facts = axiom("pi"), axiom("sin_arc", x), angle_equal(x, PI / 2), *_unit(x)
    return by(implies(eq(x, PI / 2), eq(sin(x), 1) & eq(cos(x), 0)), *facts)


@law
def quarter_turn(x: Term, y: Term) -> Theorem:
    holds = eq(sin(y), cos(x)) & eq(cos(y), -sin(x))
    return by(implies(eq(y, x + PI / 2), holds), angle_sum(x, PI / 2, y), right_angle(PI / 2))


@law
def straight_angle(x: Term) -> Theorem:
    return by(implies(eq(x, PI), eq(sin(x), 0) & eq(cos(x), -1)), quarter_turn(PI / 2, x), right_angle(PI / 2))


@law
def sin_sign(x: Term) -> Theorem:
    holds = implies((x > -PI) & (x < PI), same_order(x, 0, sin(x), 0)) & implies(eq(x, PI) | eq(x, -PI), eq(sin(x), 0))
    ends = angle_zero(x), straight_angle(x), straight_angle(-x)
    return by(holds, axiom("sin_arc", x), axiom("sin_arc", -x), angle_opposite(x, -x), *ends)


@fact("sin is at least -1", "sin is at most 1", "sin crosses its tangent at 0", "the sign of sin")
def sin_basic(x: Term) -> Theorem:
    holds = conjunction(sin(x) >= -1, sin(x) <= 1, same_order(x, 0, x, sin(x)), sin_sign(x).formula)
    arcs = axiom("sin_arc", x), axiom("sin_arc", -x), angle_opposite(x, -x)
    return by(holds, sin_sign(x), *arcs, pi_bounds(), *_unit(x))


@fact("cos is at least -1", "cos is at most 1", "cos is 1 at 0", "the sign of cos")
def cos_basic(x: Term) -> Theorem:
    signs = implies((x > -3 * PI / 2) & (x < 3 * PI / 2), same_order(size(x), PI / 2, 0, cos(x)))
    y = PI / 2 - size(x)
    facts = sin_sign(y), quarter_turn(-size(x), y), angle_equal(x, -size(x)), angle_opposite(x, -size(x))
    sign = by(signs, *facts, pi_bounds(), logic="linear")
    return by(
        conjunction(cos(x) >= -1, cos(x) <= 1, implies(eq(x, 0), eq(cos(x), 1)), signs), sign, angle_zero(x), *_unit(x)
    )


@law
def cos_difference(x: Term, y: Term) -> Theorem:
    mean, half = (x + y) / 2, (y - x) / 2
    facts = angle_sum(mean, half, y), angle_sum(mean, -half, x), angle_opposite(half, -half)
    return by(eq(cos(x) - cos(y), 2 * sin(mean) * sin(half)), *facts)


@fact("cos is decreasing from 0 to pi")
def cos_order(x: Term, y: Term) -> Theorem:
    guard = conjunction(x >= 0, x <= PI, y >= 0, y <= PI)
    facts = cos_difference(x, y), sin_sign((x + y) / 2), sin_sign((y - x) / 2), pi_bounds()
    return by(implies(guard, same_order(x, y, cos(y), cos(x))), *facts)


@fact("sin is increasing from -pi/2 to pi/2")
def sin_order(x: Term, y: Term) -> Theorem:
    guard = (size(x) <= PI / 2) & (size(y) <= PI / 2)
    facts = cos_order(x + PI / 2, y + PI / 2), quarter_turn(x, x + PI / 2), quarter_turn(y, y + PI / 2)
    return by(implies(guard, same_order(x, y, sin(x), sin(y))), *facts, logic="linear")


@fact("tan is sin over cos")
def tan_definition(x: Term) -> Theorem:
    return by(implies(ne(cos(x), 0), eq(tan(x), sin(x) / cos(x))), axiom("tan", x))


@fact("the sign of cos", "the sign of tan", "tan crosses its tangent at 0")
def tan_basic(x: Term) -> Theorem:
    holds = conjunction(cos(x) > 0, same_order(x, 0, tan(x), 0), same_order(x, 0, tan(x), x))
    arcs = axiom("sin_arc", x), axiom("sin_arc", -x), angle_opposite(x, -x), angle_zero(x)
    return by(implies(size(x) < PI / 2, holds), axiom("tan", x), cos_basic(x), *arcs)


@fact("tan is increasing between its poles")
def tan_order(x: Term, y: Term) -> Theorem:
    guard = (size(x) < PI / 2) & (size(y) < PI / 2)
    positive = by(implies(guard, (cos(x) > 0) & (cos(y) > 0)), cos_basic(x), cos_basic(y), logic="linear")
    facts = angle_sum(y, -x, y - x), angle_opposite(x, -x), axiom("tan", x), axiom("tan", y), positive
    gap = by(implies(guard, eq((tan(y) - tan(x)) * cos(x) * cos(y), sin(y - x))), *facts)
    return by(implies(guard, same_order(x, y, tan(x), tan(y))), gap, positive, sin_sign(y - x))


@fact("the range of atan", "atan has the sign of its argument", "atan crosses its tangent at 0")
def atan_basic(x: Term) -> Theorem:
    holds = conjunction(size(atan(x)) < PI / 2, same_order(x, 0, atan(x), 0), same_order(x, 0, x, atan(x)))
    return by(holds, axiom("atan", x), tan_basic(atan(x)), logic="linear")


@fact("the circular functions of atan")
def atan_angle(x: Term) -> Theorem:
    y = atan(x)
    holds = conjunction(eq(tan(y), x), cos(y) > 0, eq(sin(y), x * cos(y)), eq((1 + x**2) * cos(y) ** 2, 1))
    return by(holds, axiom("atan", x), tan_basic(y), axiom("tan", y), *_unit(y))


@fact("atan and tan are increasing inverses")
def atan_tan_order(x: Term, y: Term) -> Theorem:
    holds = implies(size(y) < PI / 2, same_order(atan(x), y, x, tan(y)))
    return by(holds, tan_order(atan(x), y), axiom("atan", x), logic="linear")


@fact("atan is increasing")
def atan_order(x: Term, y: Term) -> Theorem:
    return by(same_order(x, y, atan(x), atan(y)), atan_tan_order(x, atan(y)), axiom("atan", y), logic="linear")


@fact("atan is odd")
def atan_opposite(x: Term, y: Term) -> Theorem:
    u = -atan(x)
    odd = by(eq(tan(u), -x), angle_opposite(atan(x), u), atan_angle(x), axiom("tan", u))
    return by(implies(eq(x + y, 0), eq(atan(y), u)), odd, atan_tan_order(y, u), axiom("atan", x), logic="linear")


@fact("a sum of arctangents")
def atan_sum(x: Term, y: Term, z: Term) -> Theorem:
    u = atan(x) + atan(y)
    angles = angle_sum(atan(x), atan(y), u), atan_angle(x), atan_angle(y)
    guard = (x * y < 1) & eq(z * (1 - x * y), x + y)
    value = by(implies(guard, (cos(u) > 0) & eq(tan(u), z)), *angles, axiom("tan", u))
    ranges = axiom("atan", x), axiom("atan", y), cos_basic(u), atan_tan_order(z, u)
    return by(implies(guard, eq(atan(z), u)), value, *ranges, logic="linear")


@fact("atan of a reciprocal")
def atan_reciprocal(x: Term, y: Term) -> Theorem:
    u = atan(x) + atan(y)
    upright = by(implies(eq(x * y, 1), eq(cos(u), 0)), angle_sum(atan(x), atan(y), u), atan_angle(x), atan_angle(y))
    signs = by(implies(eq(x * y, 1), same_order(x, 0, y, 0)))
    holds = implies(eq(x * y, 1), implies(x > 0, eq(u, PI / 2)) & implies(x < 0, eq(u, -PI / 2)))
    return by(holds, upright, signs, atan_basic(x), atan_basic(y), cos_basic(u), logic="linear")


@fact("asin and sin are increasing inverses")
def asin_sin_order(x: Term, y: Term) -> Theorem:
    holds = implies((size(x) <= 1) & (size(y) <= PI / 2), same_order(asin(x), y, x, sin(y)))
    return by(holds, sin_order(asin(x), y), axiom("asin", x), logic="linear")


@fact("the circular functions of asin")
def asin_angle(x: Term) -> Theorem:
    y = asin(x)
    holds = conjunction(eq(sin(y), x), cos(y) >= 0, eq(cos(y) ** 2, 1 - x**2))
    return by(implies(size(x) <= 1, holds), axiom("asin", x), cos_basic(y), pi_bounds(), *_unit(y))


@fact("the range of asin", "asin has the sign of its argument", "asin crosses its tangent at 0", "asin at 1 and -1")
def asin_basic(x: Term) -> Theorem:
    y = asin(x)
    ends = eq(eq(x, 1), eq(y, PI / 2)) & eq(eq(x, -1), eq(y, -PI / 2))
    holds = conjunction(size(y) <= PI / 2, same_order(x, 0, y, 0), same_order(x, 0, y, x), ends)
    right = right_angle(PI / 2), angle_opposite(PI / 2, -PI / 2), asin_sin_order(x, PI / 2), asin_sin_order(x, -PI / 2)
    return by(implies(size(x) <= 1, holds), axiom("asin", x), sin_basic(y), pi_bounds(), *right, logic="linear")


@fact("asin is increasing")
def asin_order(x: Term, y: Term) -> Theorem:
    holds = implies((size(x) <= 1) & (size(y) <= 1), same_order(x, y, asin(x), asin(y)))
    return by(holds, asin_sin_order(x, asin(y)), axiom("asin", y), logic="linear")


@fact("asin is odd")
def asin_opposite(x: Term, y: Term) -> Theorem:
    facts = asin_sin_order(y, -asin(x)), angle_opposite(asin(x), -asin(x)), axiom("asin", x)
    return by(implies((size(x) <= 1) & eq(x + y, 0), eq(asin(y), -asin(x))), *facts, logic="linear")
