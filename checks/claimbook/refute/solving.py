"""Exact roots of an equation in one unknown: where it is linear or quadratic, or where functions can be undone."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import zip_longest
from math import floor, pi

from claimbook.numeric.folding import folded
from claimbook.numeric.program import as_float
from claimbook.terms import ONE, PI, ZERO, Term, add, fits, make, mul, num, substitute

Polynomial = list[Term]  # coefficients, from the constant one up


def _plus(first: Polynomial, second: Polynomial) -> Polynomial:
    return [folded(a + b) for a, b in zip_longest(first, second, fillvalue=ZERO)]


def _times(first: Polynomial, second: Polynomial) -> Polynomial:
    return reduce(_plus, ([ZERO] * k + [folded(a * b) for b in second] for k, a in enumerate(first)))


def _quotient(term: Term, unknown: Term) -> tuple[Polynomial, Polynomial]:
    """Raises ValueError unless the term is a quotient of polynomials of low degree in the unknown."""
    if term is unknown or unknown not in term.free:
        return [ZERO, ONE] if term is unknown else [term], [ONE]
    if term.op == "pow" and term.args[1] in (num(2), num(3), num(4)):
        return _quotient(mul(*[term.args[0]] * int(term.args[1].data)), unknown)
    if term.op not in ("add", "sub", "neg", "mul", "div"):
        raise ValueError
    (top, bottom), *rest = [_quotient(arg, unknown) for arg in term.args]
    for above, below in rest:
        if term.op in ("add", "sub"):
            above = _times([num(-1)], above) if term.op == "sub" else above
            top, bottom = _plus(_times(top, below), _times(above, bottom)), _times(bottom, below)
        else:
            above, below = (below, above) if term.op == "div" else (above, below)
            top, bottom = _times(top, above), _times(bottom, below)
        if max(len(top), len(bottom)) > 5:
            raise ValueError
    return _times([num(-1)], top) if term.op == "neg" else top, bottom


def roots(left: Term, right: Term, unknown: Term, near: Term = ZERO) -> Iterator[Term]:
    """Candidates only: some may be undefined, or fail the equation. `near` picks the period of a periodic function."""
    if unknown in right.free:
        left, right = left - right, ZERO
    if left is unknown:
        yield folded(right)
    elif sum(unknown in arg.free for arg in left.args) == 1 and (steps := list(_undone(left, right, unknown, near))):
        for inner, value in steps:
            yield from roots(inner, value, unknown, near)
    elif left.op == "mul" and folded(right) is ZERO:
        for factor in left.args:
            yield from roots(factor, ZERO, unknown, near)
    elif unknown in left.free:
        try:
            coefficients, _ = _quotient(left - right, unknown)
        except ValueError:
            return
        yield from polynomial_roots(coefficients)


def polynomial_roots(coefficients: Polynomial) -> list[Term]:
    while coefficients and coefficients[-1] is ZERO:
        coefficients = coefficients[:-1]
    match coefficients:
        case [c, b]:
            return [folded(-c / b)]
        case [c, b, a]:
            centre = folded(-b / (2 * a))
            spread = make("sqrt", centre * centre - c / a)
            return [folded(spread + centre), folded(centre - spread)]
        case [c, *middle, a] if middle and all(entry is ZERO for entry in middle):
            return [folded(root) for root in _nth_roots(-c / a, num(len(middle) + 1))]
        case [c, middle, b, zero, a] if middle is zero is ZERO:
            return [folded(root) for square in polynomial_roots([c, b, a]) for root in _nth_roots(square, num(2))]
        case [_, _, _, a] if all(entry.op == "num" for entry in coefficients):
            return _cardano(*(entry.data / a.data for entry in coefficients[:3]))
    return []


def _cardano(d: Fraction, c: Fraction, b: Fraction) -> list[Term]:
    """The root of x³ + bx² + cx + d, if it has only one."""
    p, q = c / 3 - b**2 / 9, b**3 / 27 - b * c / 6 + d / 2
    if q**2 + p**3 <= 0:
        return []
    sign = -1 if q > 0 else 1
    cube_root = (abs(q) + make("sqrt", q**2 + p**3)) ** Fraction(1, 3)
    return [folded(sign * (cube_root - p / cube_root) - b / 3)]


def _nth_roots(value: Term, degree: Term) -> list[Term]:
    if folded(value) is ZERO:
        return [ZERO]
    root = make("sqrt", value) if degree is num(2) else make("abs", value) ** (1 / degree)
    return [root, -root]


def _undone(term: Term, value: Term, unknown: Term, near: Term) -> Iterator[tuple[Term, Term]]:
    """What the one argument that holds the unknown could be, for the term to have this value."""
    position = next(k for k, arg in enumerate(term.args) if unknown in arg.free)
    others = [*term.args[:position], *term.args[position + 1 :]]
    options: list[Term] = []
    match term.op:
        case "add":
            options = [value - add(*others)]
        case "mul":
            options = [value / mul(*others)]
        case "sub":
            options = [others[0] - value if position else value + others[0]]
        case "div":
            options = [others[0] / value if position else value * others[0]]
        case "pow":
            options = [make("log", value) / make("log", others[0])] if position else _nth_roots(value, others[0])
        case "neg" | "abs":
            options = [-value, value][: 1 + (term.op == "abs")]
        case "min" | "max" | "floor" | "ceil":
            options = [value]
        case "exp" | "log" | "asin" | "atan":
            options = [make({"exp": "log", "log": "exp", "asin": "sin", "atan": "tan"}[term.op], value)]
        case "sqrt":
            options = [value**2]
        case "sinh":
            options = [make("log", value + make("sqrt", value**2 + 1))]
        case "cosh":
            options = [sign * make("log", value + make("sqrt", value**2 - 1)) for sign in (1, -1)]
        case "tanh":
            options = [make("log", (1 + value) / (1 - value)) / 2]
        case "sin" | "cos" | "tan":
            angle = make("atan" if term.op == "tan" else "asin", value)
            there = substitute(term.args[0], {unknown: near}) if fits(near.sort, unknown.sort) else ZERO
            centre = 0 if there.free or not abs(as_float(there)) < 1e15 else floor(as_float(there) / pi)
            for turns in (centre, centre + 1, centre - 1, centre + 2):
                start = turns + Fraction(term.op == "cos", 2)
                sign = 1 if term.op == "tan" else (-1) ** ((turns + (term.op == "cos")) % 2)
                options.append(start * PI + sign * angle)
    yield from ((term.args[position], option) for option in options)
