from fractions import Fraction
from math import inf, sqrt
from random import Random

import pytest

from claimbook.numeric.sampling.bounds import Bound, bounds_on
from claimbook.numeric.sampling.crowding import crowded
from claimbook.numeric.sampling.draws import draw
from claimbook.numeric.sampling.models import model_of
from claimbook.numeric.sampling.repair import Repair
from claimbook.numeric.sampling.space import Space
from claimbook.numeric.sampling.spreading import spread
from claimbook.read.parse import read_term
from claimbook.terms import TRUE, Variable, num, plain, var

x, y = var("x"), var("y")


def read(*texts):
    return tuple(plain(read_term(text)) for text in texts)


@pytest.mark.parametrize(("low", "high"), [(-inf, inf), (3.0, inf), (-inf, -1e9), (-0.5, 0.25)])
def test_draws_differ_and_stay_within_their_bounds(low, high):
    random = Random(1)
    numbers = {draw(random, 2).within(low, high) for _ in range(200)}
    assert len(numbers) == 200
    assert low < min(numbers) < max(numbers) < high


def test_the_tightest_constant_bounds_are_read():
    bounds = bounds_on(x, read("x > 0", "1 - 2*x >= 0", "3*x >= 1", "x*y < 1", "x + exp(x) < 9"))
    assert bounds == [Bound(num(Fraction(1, 3)), 1, False), Bound(num(Fraction(1, 2)), -1, False)]


def test_the_search_reads_them_too():
    conditions = read("1 - 2*x >= 0", "x > -3")
    assert Repair(Space([Variable(x)], conditions), (*conditions, TRUE)).box == [[-3, 0.5]]


def test_one_variable_is_in_order_and_close_to_its_ends():
    points = [float(point) for point in spread([x], read("x > 2", "x <= 50"))[x]]
    assert points == sorted(points)
    assert 2 < points[0] < 2 + 1e-9
    assert 50 - 1e-9 < points[-1] < 50


def test_a_bound_may_depend_on_an_earlier_variable():
    cloud = spread([x, y], read("y > x", "y < x + 1/10**9"))
    assert cloud.size > 100
    assert all(0 < gap < 1e-9 for gap in cloud[y - x])


def test_a_crowd_meets_an_equation_and_starts_where_the_gap_vanishes():
    (gap,), hypotheses = read("1/4 - x*y"), read("x > 0", "y > 0", "x + y == 1")
    cloud = crowded(gap, hypotheses)
    assert cloud.size > 100
    assert cloud[x + y] == pytest.approx(1)
    assert cloud.points[:, 0].tolist() == [0.5, 0.5]


def test_contradictory_hypotheses_leave_no_point():
    hypotheses = read("x > y", "y > x")
    assert crowded(x, hypotheses).size == spread([x, y], hypotheses).size == 0
    assert model_of(hypotheses, "real", 10_000, 10).answer == "unsat"


def test_an_irrational_model_comes_with_its_polynomial():
    model = model_of(read("x*x == 2", "x > 0", "3*y == 1"), "real", 100_000, 10)
    assert model.values == {x: pytest.approx(sqrt(2)), y: Fraction(1, 3)}
    assert model.polynomials == {x: [-2, 0, 1]}
