"""Solving an equation for one unknown, by undoing functions and by the roots of polynomials of low degree.

A solution is only a candidate: it may be undefined, or fail the equation.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from math import floor, pi

from flint import ctx

from claimbook.kernel import Rejected
from claimbook.kernel.calculus import plus, times
from claimbook.kernel.functions import asin, atan, exp, log, sin, sqrt, tan
from claimbook.kernel.intervals import constant
from claimbook.kernel.normal import normal
from claimbook.symbolic.folding import folded
from claimbook.symbolic.polynomials import coefficients
from claimbook.symbolic.quotients import quotient, reduced
from claimbook.terms import PI, ZERO, Term, add, fits, make, mul, num, rebuild, substitute, subterms, var

MAX_DEGREE = 4
MAX_ANGLE = 1e15  # beyond it, a float does not tell one turn from the next

# Of the functions that are one to one.
INVERSES: dict[str, Callable[[Term], Term]] = {
    "neg": lambda y: -y,
    "exp": log,
    "log": exp,
    "sqrt": lambda y: y**2,
    "asin": sin,
    "atan": tan,
    "sinh": lambda y: log(y + sqrt(y**2 + 1)),
    "tanh": lambda y: log((1 + y) / (1 - y)) / 2,
}


def linear_parts(term: Term, atom: Term) -> tuple[Term, Term] | None:
    """b and a, if a normal term is a·atom + b and neither holds the atom."""
    parts = coefficients(term, atom)
    return (parts[0], parts[1]) if len(parts) == 2 and atom not in subterms(*parts) else None


def only_zero(term: Term, x: Term) -> Term | None:
    """The value of x at which the term vanishes, in lowest terms, if its numerator is linear in x."""
    moving = _moving_factors(term, x)
    parts = linear_parts(moving[0], x) if len(moving) == 1 else None
    return reduced(-parts[0] / parts[1]) if parts else None


def principal_root(left: Term, right: Term, x: Term) -> Term | None:
    """The value of x at which the sides agree, where there is just one once each power takes its positive root."""
    if x in right.free:
        left, right = (left - right, ZERO) if x in left.free else (right, left)
    while (place := _place_of(x, left)) is not None:
        if (value := _inverted(left, place, right)) is None:
            return None
        left, right = left.args[place], value
    if left is x:
        return right
    match _polynomials(left - right, x):
        case [[b, a]]:
            return folded(-b / a)
    return None


def roots(left: Term, right: Term, x: Term, near: Term = ZERO) -> Iterator[Term]:
    """Every value of x that is found. `near` picks the period of a periodic function."""
    if x in right.free:
        left, right = left - right, ZERO
    if left is x:
        yield folded(right)
    elif (place := _place_of(x, left)) is not None:
        for value in _preimages(left, place, right, x, near):
            yield from roots(left.args[place], value, x, near)
    elif left.op == "mul" and folded(right) is ZERO:
        for factor in left.args:
            yield from roots(factor, ZERO, x, near)
    elif x in left.free:
        for polynomial in _polynomials(left - right, x):
            yield from polynomial_roots(polynomial)


def _place_of(x: Term, term: Term) -> int | None:
    """Which argument holds x, if just one does."""
    places = [place for place, arg in enumerate(term.args) if x in arg.free]
    return places[0] if len(places) == 1 else None


def _moving_factors(term: Term, x: Term) -> list[Term]:
    return [factor for factor, k in quotient(term).powers.items() if k > 0 and x in factor.free]


def _polynomials(term: Term, x: Term) -> list[list[Term]]:
    """The coefficients of each factor of the numerator, if the term is a rational function of x of low degree."""
    names: dict[Term, Term] = {}

    def outline(part: Term) -> Term:
        """With a name for each part that does not hold x, which so stays as it was written."""
        if x not in part.free:
            value = folded(part)
            return value if value.op == "num" else names.setdefault(value, var(f"part#{len(names)}"))
        is_small_power = part.op == "pow" and part.args[1] in map(num, range(2, MAX_DEGREE + 1))
        if not (part is x or is_small_power or part.op in ("add", "sub", "neg", "mul", "div")):
            raise Rejected("it is not a rational function")
        return part if part is x else rebuild(part, [outline(arg) for arg in part.args])

    with suppress(Rejected):
        factors = _moving_factors(outline(term), x)
        values = {name: value for value, name in names.items()}
        return [[folded(substitute(c, values)) for c in coefficients(factor, x)] for factor in factors]
    return []


def polynomial_roots(parts: Sequence[Term]) -> list[Term]:
    """From the coefficients, the constant one first."""
    while parts and parts[-1] is ZERO:
        parts = parts[:-1]
    match parts:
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
        case [_, _, _, a] if all(entry.op == "num" for entry in parts):
            return _cardano(*(entry.data / a.data for entry in parts[:3]))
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


def _inverted(term: Term, place: int, value: Term) -> Term | None:
    """What the argument at this place must be, for the term to have this value."""
    others = [*term.args[:place], *term.args[place + 1 :]]
    match term.op:
        case "add":
            return value - add(*others)
        case "mul":
            return value / mul(*others)
        case "sub":
            return others[0] - value if place else plus(value, others[0])
        case "div":
            return others[0] / value if place else times(value, others[0])
        case "pow" if place:
            return log(value) / log(others[0])
        case "pow":
            return sqrt(value) if others[0] is num(2) else value ** normal(1 / others[0])
    return INVERSES[term.op](value) if term.op in INVERSES else None


def _preimages(term: Term, place: int, value: Term, x: Term, near: Term) -> list[Term]:
    """What the argument at this place could be, for the term to have this value."""
    match term.op:
        case "pow" if not place:
            return _nth_roots(value, term.args[1])
        case "abs":
            return [-value, value]
        case "min" | "max" | "floor" | "ceil":
            return [value]
        case "cosh":
            return [sign * log(value + sqrt(value**2 - 1)) for sign in (1, -1)]
        case "sin" | "cos" | "tan":
            there = substitute(term.args[0], {x: near}) if fits(near.sort, x.sort) else ZERO
            return _angles(term.op, value, there)
    return [] if (only := _inverted(term, place, value)) is None else [only]


def _angles(op: str, value: Term, near: Term) -> list[Term]:
    """The angles at which a circular function has this value, in the half turns around another."""
    size = 0.0 if near.free else float(constant(near, ctx.prec)[0])
    centre = floor(size / pi) if abs(size) < MAX_ANGLE else 0
    angles = []
    for turns in (centre, centre + 1, centre - 1, centre + 2):
        start = turns + Fraction(1, 2) if op == "cos" else turns
        falling = op != "tan" and (turns % 2 == 0) == (op == "cos")
        angles.append(start * PI + (-1 if falling else 1) * (atan if op == "tan" else asin)(value))
    return angles
