"""Intervals, Taylor forms and limits, against mpmath on generated terms and on known pitfalls."""

import operator
from fractions import Fraction
from itertools import product
from random import Random

import mpmath
import pytest

from claimbook import kernel
from claimbook.kernel import Rejected
from claimbook.kernel.limits import limit_of
from claimbook.kernel.normal import normal
from claimbook.read.parse import read_statement
from claimbook.terms import ANALYTIC, PI, add, implies, make, mul, num, substitute, var

x, y = var("x"), var("y")
BINARY = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "min": min,
    "max": max,
}


def value(term, point):
    """By mpmath; raises where the term has no value."""
    if not term.args:
        return (
            point[term]
            if term.op == "var"
            else +mpmath.pi
            if term is PI
            else mpmath.mpf(term.data.numerator) / term.data.denominator
        )
    if term.op == "ite":  # in normal form, so the condition is `<`
        low, high = (value(side, point) for side in term.args[0].args)
        return value(term.args[1 if low < high else 2], point)
    first, *rest = (value(arg, point) for arg in term.args)
    if (term.op in ("exp", "sinh", "cosh", "sin", "cos", "tan") and abs(first) > 1e40) or (
        term.op == "pow" and abs(rest[0]) > 1e6
    ):
        raise OverflowError
    for other in rest:
        first = (BINARY | {"pow": operator.pow})[term.op](first, other)
    result = first if rest else ({"neg": operator.neg, "abs": abs}.get(term.op) or getattr(mpmath, term.op))(first)
    if not isinstance(result, mpmath.mpf) or not mpmath.isfinite(result):
        raise ZeroDivisionError
    return result


def generated(random, variables, depth):
    if not depth or random.random() < 0.1:
        return random.choice([*variables, *variables, num(Fraction(random.randint(-4, 6), 2))])
    op = random.choice([*ANALYTIC, "neg", "abs", *BINARY, "add", "mul", "sub", "div", "pow", "pow"])
    if op == "pow" and random.random() < 0.7:
        return generated(random, variables, depth - 1) ** random.choice([2, 3, -1, -2, Fraction(1, 3)])
    return make(op, *(generated(random, variables, depth - 1) for _ in range(1 + (op in (*BINARY, "pow")))))


def proves(goal, limits, given=(), effort=400):
    try:
        kernel.bisect(goal, tuple(given), tuple(limits), 96, effort=effort)
    except Rejected:
        return False
    return True


def rational(number):
    return Fraction(str(mpmath.nstr(number, 20)))


@pytest.mark.parametrize("variables", [[x], [x, y]])
def test_a_bound_that_a_point_breaks_is_never_proved(variables, cases=100):
    random, loose = Random(len(variables)), 0
    with mpmath.workdps(50):
        for _ in range(cases):
            term, starts = generated(random, variables, 3), [Fraction(random.randint(-6, 6), 3) for _ in variables]
            width = random.choice([Fraction(1, 8), Fraction(1), Fraction(3)])
            points = [
                {
                    v: value(num(a + width * Fraction(random.randint(0, 8), 8)), {})
                    for v, a in zip(variables, starts, strict=True)
                }
                for _ in range(12)
            ]
            try:
                values = [value(term, point) for point in points]
            except (ZeroDivisionError, OverflowError):
                continue
            if max(map(abs, values)) < 1e9 and all(abs(v) > 1e-99 or not v for v in values):
                limits = [
                    (v, num(a), None if random.random() < 0.1 else num(a + width))
                    for v, a in zip(variables, starts, strict=True)
                ]
                low, high, hair = rational(min(values)), rational(max(values)), Fraction(1, 10**9)
                assert not proves(term >= low + hair, limits, effort=40), term
                assert not proves(term <= high - hair, limits, effort=40), term
                loose += proves(term >= low - 1, limits, effort=40)
    assert loose > cases // 5


def claim(text):
    return read_statement(text).conclusion


@pytest.mark.parametrize(
    ("text", "low", "high", "expected"),
    [
        ("x**2 + 1 > 0", -1, 1, True),
        ("max(0.5, x) <= 0.5", -1, 1, False),
        ("sin(1/(x**2 - 2)) <= 0.5", 1, 2, False),
        ("tan(x) > -1000", 1, 2, False),
        ("log(x) <= 0", 0, 1, False),
        ("1/x >= 1", 0, 1, False),
        ("x**x > 0", 0, 1, False),
        ("exp(-x) < 0.4 and atan(x) < 1.6", 1, None, True),
        ("log(x) < 240", 1, None, False),
        ("exp(x) - 1 - x - x**2/2 - x**3/6 < 4.2e-10", 0, Fraction(1, 100), True),
        ("exp(x) - 1 - x - x**2/2 - x**3/6 < 4.1e-10", 0, Fraction(1, 100), False),
        ("x != 0.3", 0, 1, False),
        ("x != 2 and not x == 3", 0, 1, True),
    ],
)
def test_pitfalls(text, low, high, expected):
    assert proves(claim(text), [(x, num(low), high and num(high))]) is expected


def test_a_given_sign_opens_the_edge_of_a_domain_and_stays_in_the_theorem():
    goal, limits = claim("1/x - log(x) > 0.9"), ((x, num(0), num(1)),)
    theorem = kernel.bisect(goal, (x > 0,), limits, 96)
    assert theorem.formula is implies((num(0) <= x) & (x <= 1), x > 0, goal)
    assert not proves(goal, limits, [x >= 0])


def test_side_constraints_cut_the_box():
    limits = [(x, None, None), (y, None, None)]
    assert proves(x + y < Fraction(3, 2), limits, [x**2 + y**2 <= 1], effort=5000)
    assert not proves(x + y < Fraction(7, 5), limits, [x**2 + y**2 <= 1], effort=5000)


def test_every_variable_needs_a_range():
    assert not proves(x + y > -9, [(x, num(0), num(1))])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(3*x**2 + 1)/(x**2 - x)", 3),
        ("x*log(1 + 2/x)", 2),
        ("log(x)**3/sqrt(x)", 0),
        ("x**9*exp(-x*log(2))", 0),
        ("log(1 + exp(2*x))/x", 2),
        ("exp(x + 1)/(exp(x) + x)", mpmath.e),
        ("atan(-x) + erf(x) + sin(x)/x", 1 - mpmath.pi / 2),
        ("x*erf(1/x)", 2 / mpmath.sqrt(mpmath.pi)),
    ],
)
def test_limits(text, expected):
    assert mpmath.almosteq(value(limit_of(claim(f"{text} > 0").args[0], x)[0], {}), expected, 1e-12)


@pytest.mark.parametrize("text", ["x", "sin(x)", "log(x)", "floor(x)/x", "exp(x*sqrt(2)**2)/exp(2*x)", "x**x"])
def test_no_limit_is_claimed(text):
    with pytest.raises(Rejected):
        limit_of(claim(f"{text} > 0").args[0], x)


def test_generated_limits_match_values_far_out(cases=400):
    random, compared = Random(3), 0
    with mpmath.workdps(120):
        for _ in range(cases):
            term = generated(random, [x, 1 / x], 3)
            try:
                limit, conditions = limit_of(term, x)
                if all(kernel.evaluate(c, 128).formula is c for c in conditions):
                    expected, actual = value(limit, {}), value(term, {x: mpmath.mpf(10) ** 36})
                    assert abs(actual - expected) < 0.02 * (1 + abs(expected)), term
                    compared += 1
            except (Rejected, ZeroDivisionError, OverflowError):
                continue
    assert compared > cases // 8


def test_the_bound_on_a_limit_must_be_fixed():
    with pytest.raises(Rejected):
        kernel.limit(1 / x, x, num(1), x)


@pytest.mark.parametrize("seed", range(12))
def test_moving_to_a_face_loses_no_point_of_a_box_in_five_variables(seed):
    """The term is linear in each variable, so that its least value is at a corner, and is known exactly."""
    random, variables = Random(seed), [var(name) for name in "abcde"]
    term = add(*(mul(random.randint(-5, 5), *random.sample(variables, random.randint(1, 3))) for _ in range(7)))
    ends = [sorted(Fraction(random.randint(-9, 9), 7) for _ in range(2)) for _ in variables]
    corners = (dict(zip(variables, map(num, corner), strict=True)) for corner in product(*ends))
    least, sliver = min(normal(substitute(term, corner)).data for corner in corners), Fraction(1, 10**9)
    limits = [(variable, num(low), num(high)) for variable, (low, high) in zip(variables, ends, strict=True)]
    assert proves(term > least - sliver, limits)
    assert not proves(term >= least + sliver, limits)


def test_a_face_that_the_hypotheses_exclude_does_not_stand_for_the_box():
    limits = [(x, num(0), num(1)), (y, num(0), num(1))]
    assert not proves(x + y >= 2, limits, given=[x + y >= 1])
