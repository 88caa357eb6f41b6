"""Simple closed values for a variable that is a truth value, a map, a sequence or a relation."""

from fractions import Fraction
from functools import cache

from claimbook.terms import BOOL, FALSE, INT, ONE, TRUE, ZERO, Sort, Term, apply, eq, fits, lam, make, ne, num, var

_HALF = Fraction(1, 2)
_SAMPLES: list[int | Fraction] = [0, 1, -1, _HALF, 2, Fraction(-3, 8), 3, Fraction(1, 64), 4, -7, 20]


@cache
def simple_values(sort: Sort) -> list[Term]:
    """Simplest first, and none for a sort that mentions an opaque set."""
    parameters: list[Term] = []
    while sort.parts:
        names = "ijkl" if sort.argument is INT else "uvwz" if sort.argument.parts else "xyst"
        parameters.append(var(names[len(parameters) % 4] + "_" * (len(parameters) // 4), sort.argument))
        sort = sort.result
    numbers = _numbers(parameters)
    bodies = [body for body in (_formulas(numbers) if sort is BOOL else _expressions(numbers)) if fits(body.sort, sort)]
    for parameter in reversed(parameters):
        bodies = [lam(parameter, body) for body in bodies]
    return list(dict.fromkeys(bodies))


def sample_values(sort: Sort) -> list[Term]:
    """The few values at which a quantifier is tried."""
    if sort.numeric:
        return [value for value in map(num, _SAMPLES) if fits(value.sort, sort)]
    values = simple_values(sort)
    return values[:3] + values[3 :: 1 + len(values) // 3]


def _numbers(parameters: list[Term]) -> list[Term]:
    """The numbers at hand: a vector is read at the index that follows it, or at 0."""
    found = []
    for position, value in enumerate(parameters):
        later = [parameter for parameter in parameters[position + 1 :] if parameter.sort is INT]
        while value.sort.parts and value.sort.argument.numeric:
            value = apply(value, later.pop(0) if later else ZERO)
        if value.sort.numeric:
            found.append(value)
    return sorted(found, key=lambda number: number.sort is INT)


def _expressions(numbers: list[Term]) -> list[Term]:
    found = [*numbers, ZERO, ONE]
    if len(numbers) > 1:
        x, y, *_ = numbers
        found += [make("abs", x - y), x + y, x * y, x - y, make("ite", eq(x, y), 1, 0), make("max", x, y)]
    for x in numbers[:2]:
        size = make("abs", x)
        found += [size, x / 2, -x, x**2, 2 * x, x + 1, 1 - x, -(x**2), x**3, -x / 2, 1 / (1 + size), make("max", x, 0)]
        if x.sort is INT:
            found += [num(_HALF) ** x, num(-1) ** x, num(2) ** x, make("list", 1, 0), make("list", 0, 1)]
        else:
            found += [make(name, x) for name in ("exp", "sin", "tanh", "floor")]
            found += [make("sqrt", size), make("ite", x > 0, 1, 0), 4 * x * (1 - x), 1 - x**2]
    return [*found, num(_HALF), num(-1), num(2)]


def _formulas(numbers: list[Term]) -> list[Term]:
    found = [TRUE, FALSE]
    if len(numbers) > 1:
        x, y, *_ = numbers
        found += [eq(x, y), x <= y, x >= y, x < y, ne(x, y), eq(x + 1, y), make("abs", x - y) <= 1]
    return found + [formula for x in numbers[:2] for formula in (eq(x, 0), x > 0, x <= 1)]
