from fractions import Fraction
from math import atan, e, log, nan, pi, sqrt

import pytest

from claimbook.numeric.program import as_float
from claimbook.numeric.rounding import closed_forms, readable, simplest
from claimbook.printing import to_text


@pytest.mark.parametrize(
    ("value", "error", "fraction"), [(pi, 0.01, "22/7"), (-0.3334, 1e-3, "-1/3"), (99.99, 2, "100"), (0.375, 0, "3/8")]
)
def test_the_simplest_fraction(value, error, fraction):
    assert simplest(value, error) == Fraction(fraction)


def test_no_value_is_a_failure_of_arithmetic_which_ends_only_the_method():
    with pytest.raises(ArithmeticError):
        simplest(nan, 0.1)


@pytest.mark.parametrize(
    ("value", "error", "text"), [(0.3334, 1e-3, "1/3"), (0.6837, 1e-3, "0.684"), (1.02e30, 1e29, "10**30")]
)
def test_the_number_that_reads_best(value, error, text):
    assert to_text(readable(value, error)) == text


@pytest.mark.parametrize("value", [2 * pi / 3, 3 / e, log(3), -sqrt(e), atan(0.4), (1 - sqrt(5)) / 2, sqrt(7 / 3)])
def test_a_closed_form_is_recognised_from_eight_digits(value):
    assert as_float(next(closed_forms(round(value, 8), 1e-7))) == pytest.approx(value, abs=1e-14)
