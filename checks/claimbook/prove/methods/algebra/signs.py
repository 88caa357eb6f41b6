"""Theorems of the form `t > 0`, `t >= 0` and `t = 0`, and how to combine them without calling the solver."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.prove.derived import backwards, chain
from claimbook.prove.general import Law, general
from claimbook.prove.laws.law import by, law
from claimbook.symbolic.formulas import above
from claimbook.terms import BOOL, ONE, TRUE, ZERO, Term, eq, implies, make, ne, num


def subject(sign: Theorem) -> Term:
    return sign.formula.args[0]


def is_strict(sign: Theorem) -> bool:
    return sign.formula.op == "gt"


def relation(gap: Term, strict: bool) -> Term:
    return above(gap, 0, strict)


@cache
def _combination(op: str, first: str, second: str) -> Law:
    result = min((first, second), key=(("eq", "ge", "gt") if op == "mul" else ("gt", "ge", "eq")).index)

    @law
    def combined(x: Term, y: Term) -> Theorem:
        return by(implies(make(first, x, 0), make(second, y, 0), make(result, make(op, x, y), 0)))

    return combined


def _folded(op: str, signs: Sequence[Theorem]) -> Theorem:
    if len(signs) == 1:
        return signs[0]
    left, right = _folded(op, signs[: len(signs) // 2]), _folded(op, signs[len(signs) // 2 :])
    return chain(_combination(op, left.formula.op, right.formula.op)(subject(left), subject(right)), left, right)


def product(*signs: Theorem) -> Theorem:
    return _folded("mul", [sign for sign in signs if subject(sign) is not ONE] or [number(1)])


def total(*signs: Theorem) -> Theorem:
    return _folded("add", signs or [number(0)])


@cache
def power(sign: Theorem, k: int) -> Theorem:
    return product(power(sign, k // 2), power(sign, k - k // 2)) if k > 1 else sign if k else number(1)


@law
def _evaluated(x: Term) -> Theorem:
    return by(implies(eq(x > 0, TRUE), x > 0))


@cache
def number(value: int | Fraction) -> Theorem:
    return chain(_evaluated(value), kernel.normalise(num(value) > 0)) if value else by(ZERO >= 0)


@law
def square(x: Term) -> Theorem:
    return by(x**2 >= 0)


@law
def nonzero_square(x: Term) -> Theorem:
    return by(implies(ne(x, 0), x**2 > 0))


@law
def _weakening(x: Term) -> Theorem:
    return by(implies(x > 0, x >= 0))


def weakened(sign: Theorem) -> Theorem:
    return chain(_weakening(subject(sign)), sign) if is_strict(sign) else sign


def as_asked(sign: Theorem | None, strict: bool) -> Theorem | None:
    """The theorem with exactly this strictness, if it is strong enough."""
    if sign is None or (strict and not is_strict(sign)):
        return None
    return sign if strict else weakened(sign)


@law
def _zero_multiple(x: Term, y: Term) -> Theorem:
    return by(implies(eq(y, 0), eq(x * y, 0)))


def multiple(cofactor: Term, zero: Theorem) -> Theorem:
    return chain(_zero_multiple(cofactor, subject(zero)), zero)


@cache
def _transfer(op: str) -> Law:
    @law
    def transfer(k: Term, p: Term, q: Term, z: Term) -> Theorem:
        return by(implies(eq(k * p - q - z, 0), k > 0, eq(z, 0), make(op, q, 0), make(op, p, 0)))

    return transfer


def conclude(
    gap: Term, certificate: Theorem, multiplier: Theorem | None = None, vanishing: Sequence[Theorem] = ()
) -> Theorem:
    """The gap has the sign of the certificate, because multiplier * gap = certificate + vanishing in the ring."""
    if gap is subject(certificate):
        return certificate
    multiplier, zero = multiplier or number(1), total(*vanishing) if vanishing else kernel.rewrite(ZERO)
    k, q, z = subject(multiplier), subject(certificate), subject(zero)
    identity = kernel.normalise(k * gap - q - z)
    return chain(_transfer(certificate.formula.op)(k, gap, q, z), identity, multiplier, zero, certificate)


@law
def _difference(x: Term, y: Term) -> Theorem:
    return by(implies(eq(x, y), eq(x - y, 0)))


def through(equation: Theorem, sign: Theorem | None) -> Theorem | None:
    """From a = b and the sign of b, the sign of a."""
    start, end = equation.formula.args
    return sign and conclude(start, sign, None, [chain(_difference(start, end), equation)])


@cache
def _comparison(op: str) -> Law:
    @law
    def comparison(x: Term, y: Term) -> Theorem:
        return by(eq(make(op, x, y), make({"le": "ge", "lt": "gt", "eq": "eq"}[op], y - x, 0)))

    return comparison


def as_sign(formula: Term) -> Theorem:
    """(x <= y) = (y - x >= 0), and the same for < and =."""
    return _comparison(formula.op)(*formula.args)


def shown(sign: Theorem, small: Term, large: Term, reason: str) -> Theorem:
    """The same theorem about `large - small`, which the reader sees as a comparison of the two."""
    comparison = as_sign(small < large if is_strict(sign) else small <= large)
    line = kernel.remark(backwards(comparison, conclude(large - small, sign)), reason)
    return conclude(subject(sign), chain(comparison, line))


@cache
def _exhaustion(count: int) -> Law:
    @general(BOOL, *[BOOL] * count)
    def by_cases(goal: Term, *options: Term) -> Theorem:
        return by(implies(make("or", *options), *(implies(option, goal) for option in options), goal))

    return by_cases


def joined(either: Theorem, branches: Sequence[Theorem]) -> Theorem:
    """From a disjunction, and one proof of the goal from each of its cases, conclude the goal."""
    options = either.formula.args
    step = _exhaustion(len(options))(branches[0].formula, *options)
    return chain(step, either, *map(kernel.discharge, options, branches))
