"""The rules that rewrite one atom: a logarithm, an exponential, a power, a root or a circular function."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import prod
from typing import TypeAlias

from claimbook.kernel import Theorem
from claimbook.kernel.functions import size
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import is_ring_operation, monomials, product_of
from claimbook.prove.derived import conjuncts
from claimbook.prove.laws import angles, rules
from claimbook.prove.laws import exponential as e
from claimbook.prove.laws import power as p
from claimbook.prove.laws import trigonometric as t
from claimbook.prove.laws.law import axiom
from claimbook.prove.rewriting.rewriter import Rule, Sign, about
from claimbook.symbolic.polynomials import MAX_ROOT, as_multiple, prime_powers, root_of
from claimbook.symbolic.quotients import UNITY, Quotient, factored
from claimbook.terms import INT, ONE, PI, Term, mul

Factoring: TypeAlias = Callable[[Term], Quotient]  # `quotient`, or `factored` to leave reciprocals as they are
MAX_WHOLE_MULTIPLE = 8
_HYPERBOLIC = ("sinh", "cosh", "tanh")


def _first_and_rest(x: Term) -> tuple[Term, Term] | None:
    """Of a sum of several monomials."""
    if len(monomials(x)) < 2:
        return None
    first = product_of(*next(iter(monomials(x).items())))
    return first, normal(x - first)


def _is_negative(x: Term) -> bool:
    """Whether it is one monomial, with a minus sign."""
    return (multiple := as_multiple(x)) is not None and multiple[0] < 0


@about("log")
def log_of_exp(atom: Term, _: Sign) -> Theorem | None:
    return e.log_exp(*x.args) if (x := atom.args[0]).op == "exp" else None


@about("log")
def log_of_power(atom: Term, sign: Sign) -> Theorem | None:
    match atom.args[0]:
        case Term("sqrt", (x,)):
            return e.log_root(x)
        case Term("pow", (a, x)) if sign(a) == 1:
            return p.log_power(a, x)
    return None


@about("log")
def log_of_reciprocal(atom: Term, _: Sign) -> Theorem | None:
    return rules.log_of_reciprocal(x.args[1]) if (x := atom.args[0]).op == "div" else None


def log_of_factors(factoring: Factoring, wanted: Callable[[Term, Term], bool] = lambda factor, whole: True) -> Rule:
    """Take the denominator out of a logarithm, or else one factor. For the numerical factors, `wanted` is given 1."""

    def positive_parts(u: Term, sign: Sign) -> Iterator[tuple[Quotient, int]]:
        content, powers = factoring(u)
        if wanted(ONE, u):
            yield from ((Quotient(Fraction(prime), {}), k) for prime, k in prime_powers(abs(content)))
        for factor, k in powers.items():
            if not wanted(factor, u):
                continue
            if side := sign(factor):
                yield Quotient(Fraction(side), {factor: 1}), k
            elif k % 2 == 0:
                yield Quotient(Fraction(1), {factor: 2}), k // 2

    def propose(atom: Term, sign: Sign) -> Theorem | None:
        parts, below = list(positive_parts(u := atom.args[0], sign)), UNITY
        for part, k in parts:
            below = below.times(part, -k) if k < 0 else below
        if below is not UNITY:
            return rules.log_quotient(normal(factoring(u).times(below).term), normal(below.term), u)
        if parts and (first := normal(parts[0][0].term)) is not u:
            return e.log_product(first, normal(factoring(u).times(parts[0][0], -1).term), u)
        return None

    return Rule(("log",), propose)


@about("exp")
def exp_of_log(atom: Term, _: Sign) -> Theorem | None:
    return axiom("exp_log", *x.args) if (x := atom.args[0]).op == "log" else None


@about("exp")
def exp_of_logs(atom: Term, _: Sign) -> Theorem | None:
    """A small multiple of a logarithm in the exponent becomes a power."""
    x = atom.args[0]
    for monomial, k in monomials(x).items():
        if (logarithm := product_of(monomial)).op != "log":
            continue
        if len(monomials(x)) > 1:
            return e.exp_sum(part := product_of(monomial, k), normal(x - part), x)
        if max(abs(k.numerator), k.denominator) <= MAX_ROOT:
            return rules.exp_of_log(logarithm.args[0], k, x)
    return None


@about("exp")
def exp_of_sum(atom: Term, _: Sign) -> Theorem | None:
    return e.exp_sum(*parts, *atom.args) if (parts := _first_and_rest(*atom.args)) else None


@about("exp")
def exp_of_negative(atom: Term, _: Sign) -> Theorem | None:
    return rules.exp_of_opposite(normal(-x), x) if _is_negative(x := atom.args[0]) else None


@about("exp")
def exp_of_multiple(atom: Term, _: Sign) -> Theorem | None:
    """exp(3x/2) is exp(x/2)³, whatever other exponentials there are."""
    match as_multiple(x := atom.args[0]):
        case (k, rest) if rest is not ONE and 1 < k.numerator <= MAX_WHOLE_MULTIPLE:
            return e.exp_multiple(k.numerator)(normal(rest / k.denominator), x)
    return None


@about(*_HYPERBOLIC)
def hyperbolic_as_exp(atom: Term, _: Sign) -> Theorem:
    return conjuncts(e.hyperbolic_definition(*atom.args))[_HYPERBOLIC.index(atom.op)]


def is_radical(power: Term) -> bool:
    """Whether it is a whole power of its base, or of a root of its base."""
    k = power.args[1]
    return k.op == "num" and (k.sort is INT or bool(k.data.denominator <= MAX_ROOT > abs(k.data)))


@about("pow")
def power_as_root(atom: Term, _: Sign) -> Theorem | None:
    base, k = atom.args
    if not is_radical(atom) or k.sort is INT or root_of(atom):
        return None
    return rules.as_root_power(k.data, k.data.denominator)(base)


@about("pow")
def power_as_exp(atom: Term, _: Sign) -> Theorem | None:
    return None if is_ring_operation(atom) else axiom("power_of_positive", *atom.args)


@about("pow")
def power_of_sum(atom: Term, sign: Sign) -> Theorem | None:
    base, x = atom.args
    return rules.power_of_sum(base, *parts, x) if (parts := _first_and_rest(x)) and sign(base) == 1 else None


@about("pow")
def power_of_whole_sum(atom: Term, _: Sign) -> Theorem | None:
    """Whatever the sign of the base."""
    base, n = atom.args
    return rules.power_of_whole_sum(base, *parts, n) if n.sort is INT and (parts := _first_and_rest(n)) else None


@about("pow")
def power_of_negative(atom: Term, sign: Sign) -> Theorem | None:
    base, x = atom.args
    return rules.power_of_opposite(base, normal(-x), x) if _is_negative(x) and sign(base) == 1 else None


@about("pow")
def power_of_root(atom: Term, _: Sign) -> Theorem | None:
    """A whole power of a square root, or of its reciprocal."""
    match atom.args[0] if is_ring_operation(atom) else None:
        case Term("sqrt", (x,)):
            return rules.power_of_root(int(atom.args[1].data))(x)
        case Term("div", (_, Term("sqrt", (x,)))):
            return rules.power_of_root(-int(atom.args[1].data))(x)
    return None


@about("sqrt", "pow")
def root_of_exp(atom: Term, _: Sign) -> Theorem | None:
    if not (root := root_of(atom)):
        return None
    match list(monomials(root.radicand).items()):
        case [([(Term("exp", (x,)), k)], 1)] if k % root.degree:
            return rules.root_of_exp(root.degree)(k * x, root.radicand)
    return None


def root_of_powers(factoring: Factoring) -> Rule:
    """Take perfect powers out of a root, and the numerical denominator with them."""

    def propose(atom: Term, sign: Sign) -> Theorem | None:
        if not (root := root_of(atom)):
            return None
        inside, degree = factoring(root.radicand), root.degree
        number = Fraction(prod(Fraction(prime) ** (k // degree) for prime, k in prime_powers(abs(inside.content))))
        outside, taken = [], {}
        for factor, k in inside.powers.items():
            if abs(k) >= degree and ((side := sign(factor)) == 1 or degree % 2 == 0):
                count, base = abs(k) // degree, factor if k > 0 else ONE / factor
                outside.append((side * base if side else size(base)) ** count)
                taken[factor] = count if k > 0 else -count
        if number == 1 and not taken:
            return None
        rest = inside.times(Quotient(number, taken), -degree)
        return rules.root_factor(degree)(normal(mul(number, *outside)), normal(rest.term), root.radicand)

    return Rule(("sqrt", "pow"), propose)


@about("sqrt")
def root_of_product(atom: Term, _: Sign) -> Theorem | None:
    if (x := atom.args[0]).op == "div":
        return rules.root_of_reciprocal(x.args[1])
    content, powers = factored(x)
    if not powers or (len(powers) == 1 and abs(content) == 1):
        return None
    first, *others = powers.items()
    return rules.root_of_product(product_of([first]), product_of(others, content), x)


@about("tan")
def tan_as_quotient(atom: Term, _: Sign) -> Theorem:
    return t.tan_definition(*atom.args)


@about("sin", "cos")
def angle_of_parts(atom: Term, _: Sign) -> Theorem | None:
    op, (x,) = atom.op, atom.args
    if x.op in ("asin", "atan"):
        return rules.of_inverse(op, x.op)(*x.args)
    if parts := _first_and_rest(x):
        return rules.part(op, t.angle_sum)(*parts, x)
    if not (multiple := as_multiple(x)):
        return rules.part(op, t.angle_zero)(x)
    if multiple[1] is PI and angles.exact_values(multiple[0]):
        return rules.part(op, angles.special_angle(multiple[0]))(x)
    return rules.part(op, t.angle_opposite)(normal(-x), x) if multiple[0] < 0 else None


@about("abs")
def magnitude(atom: Term, sign: Sign) -> Theorem | None:
    return rules.magnitude(x, x if side > 0 else -x) if (side := sign(x := atom.args[0])) else None


@about("mul")
def cancellation(term: Term, _: Sign) -> Theorem | None:
    """A factor against its reciprocal."""
    if len(monomials(term)) != 1:
        return None
    ((monomial, coefficient),) = monomials(term).items()
    for atom, _power in monomial:
        if atom.op == "div" and (x := atom.args[1]) in dict(monomial):
            lowered = ((other, k - (other in (atom, x))) for other, k in monomial)
            return rules.cancellation(x, product_of((power for power in lowered if power[1]), coefficient), term)
    return None
