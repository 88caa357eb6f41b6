"""From floats to exact numbers near them: the simplest fraction, the number that reads best, or a closed form."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor, inf, isfinite, log10, sqrt

from flint import fmpz_mat

from claimbook.numeric.arithmetic import FLOATS
from claimbook.numeric.program import as_float
from claimbook.symbolic.folding import folded
from claimbook.terms import ONE, PI, ZERO, Term, make, num

_FAMILIAR_DENOMINATORS, _LARGEST_WITH_FRACTION = (1, 2, 4, 3, 10, 8, 6), 100
_LONGEST_DECIMAL = 6  # zeros; beyond them, a power of ten is written
_LANDMARK_ERROR = 1e-6  # relative
_UNITS = (ONE, PI, make("exp", 1), 1 / make("exp", 1), make("log", 2))
_INVERSES = {"log": "exp", "exp": "log", "atan": "tan", "asin": "sin"}
_COINCIDENCE = 0.01  # about how often a random number is given each kind of closed form
_LARGEST_RECOGNISED = 1e9


def convergents(value: float | Fraction) -> Iterator[tuple[int, int]]:
    """The numerators and denominators of the best fractions for a number, which end with the number itself."""
    (top, bottom), (p, q), (earlier_p, earlier_q) = value.as_integer_ratio(), (1, 0), (0, 1)
    while bottom:
        (whole, bottom), top = divmod(top, bottom), bottom
        p, q, earlier_p, earlier_q = whole * p + earlier_p, whole * q + earlier_q, p, q
        yield p, q


def simplest(value: float, error: float) -> Fraction:
    """The nearest integer if it is within the error, and otherwise the first convergent that is."""
    if not isfinite(value + error):
        raise FloatingPointError("a guess was made at a point where its term has no value")
    if abs(round(value) - value) <= error:
        return Fraction(round(value))
    return next(Fraction(p, q) for p, q in convergents(value) if abs(p / q - value) <= error)


def power_of_ten(exponent: int, digits: int = 1) -> Term:
    if abs(exponent) <= _LONGEST_DECIMAL:
        return num(digits * Fraction(10) ** exponent)
    power = num(10) ** abs(exponent)
    return digits / power if exponent < 0 else power if digits == 1 else -power if digits == -1 else digits * power


def readable(value: float, error: float, landmarks: Sequence[Term] = ()) -> Term:
    """For a number that people will see: a familiar fraction, a landmark, or a short decimal within the error."""
    if not isfinite(value) or abs(value) <= error:
        return ZERO
    if abs(value) < _LARGEST_WITH_FRACTION:
        for denominator in _FAMILIAR_DENOMINATORS:
            if abs((whole := round(value * denominator)) / denominator - value) <= error:
                return num(Fraction(whole, denominator))
    for landmark in landmarks:
        if abs(as_float(landmark) - value) <= min(error, _LANDMARK_ERROR * abs(value)):
            return landmark
    exact, exponent = Fraction(value), floor(log10(abs(value))) + 1
    while abs((digits := round(exact / Fraction(10) ** exponent)) * Fraction(10) ** exponent - exact) > error:
        exponent -= 1
    if abs(log10(abs(value))) > _LONGEST_DECIMAL:
        return power_of_ten(exponent, digits)
    return num(digits * Fraction(10) ** exponent)


def closed_forms(value: float, error: float, constants: Sequence[Term] = ()) -> Iterator[Term]:
    """Exact numbers within a positive error, likeliest first. Some are built from the given constants."""
    if error > 0 and abs(value) < _LARGEST_RECOGNISED:
        yield from (form for form in _guesses(value, error, constants) if abs(as_float(form) - value) <= error)


def _guesses(value: float, error: float, constants: Sequence[Term]) -> Iterator[Term]:
    def near(number: float) -> Fraction:
        return Fraction(number).limit_denominator(max(1, round(sqrt(_COINCIDENCE / error))))

    for unit in _UNITS:
        yield folded(near(value / as_float(unit)) * unit)
    for c in constants:
        yield from (c, -c, 1 / c, make("exp", c), make("exp", -c), make("log", c), c**2)
    yield from _quadratic_roots(value, error)
    for name, inverse in _INVERSES.items():
        for sign in (1, -1):
            if abs(argument := FLOATS.operations[inverse](sign * value)) < inf:
                yield folded(sign * make(name, near(argument)))


def _quadratic_roots(value: float, error: float) -> Iterator[Term]:
    """Lattice reduction finds small integers for which a x² + b x + c nearly vanishes."""
    powers = [round(Fraction(value) ** k / Fraction(error)) for k in (2, 1, 0)]
    lattice = fmpz_mat([[*(int(row == column) for column in range(3)), power] for row, power in enumerate(powers)])
    a, b, c, _ = map(int, lattice.lll().tolist()[0])
    if a and b * b > 4 * a * c and max(abs(a), abs(b), abs(c)) ** 3 * error < _COINCIDENCE * (1 + abs(value)):
        centre = Fraction(-b, 2 * a)
        spread = make("sqrt", centre**2 - Fraction(c, a))
        yield from (folded(spread + centre), folded(centre - spread))
