"""Each kind of cloud against the compiled floats, and where rounding or a missing value would mislead it."""

import math

import pytest

from claimbook.numeric import float_function
from claimbook.numeric.clouds.balls import BallCloud
from claimbook.numeric.clouds.floats import FloatCloud
from claimbook.read.parse import read_term
from claimbook.terms import ANALYTIC, eq, make, plain, var

x = var("x")
POINTS = [-2.5, -0.75, 0.3, 0.9, 4.2]
KINDS = pytest.mark.parametrize("kind", [FloatCloud, BallCloud])
TEXTS = [
    "x**3 - 1/x",
    "x**-2",
    "2**x",
    "abs(x)**0.5",
    "min(x, 0.5)*max(x, pi - 3)",
    "floor(x) + ceil(x)",
    "x if x < 0 else 1",
]


def cloud_of(kind, points=POINTS):
    return kind({}, len(points)).with_column(x, points)


def read(text):
    return plain(read_term(text))


@KINDS
@pytest.mark.parametrize("term", [*(make(op, x) for op in ANALYTIC), *map(read, TEXTS)], ids=repr)
def test_values_agree(kind, term):
    expected = [float_function(term, [x])(point) for point in POINTS]
    assert list(map(float, cloud_of(kind).listed(term))) == pytest.approx(expected, nan_ok=True)


@KINDS
@pytest.mark.parametrize(
    ("formula", "kept"),
    [
        (read("x > 0 and not x > 1"), [0.3, 0.9]),
        (read("x < -1 or log(x) > 1"), [-2.5, 4.2]),
        (eq(x > 0, x * x > 1), [-0.75, 4.2]),
        (make("implies", x > 0, x > 1), [-2.5, -0.75, 4.2]),
    ],
    ids=repr,
)
def test_the_points_that_meet_a_formula(kind, formula, kept):
    cloud = cloud_of(kind)
    assert list(map(float, cloud.where(formula).listed(x))) == kept
    assert cloud.where(formula).allows(formula)
    assert not cloud.allows(formula)


def test_cancellation_is_not_taken_for_a_sign():
    noise, points = read("sqrt(x**2 + 1)**2 - x**2 - 1"), [1e3 * math.e**k for k in range(12)]
    floats = cloud_of(FloatCloud, points)
    assert (floats[noise] < 0).any()
    assert floats.nonnegative(noise)
    assert not floats.nonnegative(noise - 1)
    assert cloud_of(BallCloud, points).sign(noise) == 0


def test_a_value_given_to_a_function_is_taken_as_exact():
    """A model of Z3's may give exp(x) any value, and the laws that it breaks must show."""
    model = FloatCloud.at_point({x: 0, make("exp", x): 0.5})
    assert not model.nonnegative(make("exp", x) - 1 - x)
