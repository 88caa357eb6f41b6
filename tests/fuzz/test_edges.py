"""Each operator on a grid that holds the edges of every domain, which random terms seldom hit."""

from contextlib import suppress
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest
from flint import arb

from claimbook import kernel
from claimbook.kernel.definedness import defined
from claimbook.kernel.intervals import Box
from claimbook.terms import *

from .arithmetic import Undefined, Unsure, inexact, same
from .random_terms import n, x, y
from .term_values import strict_value, total_value

GRID = [Fraction(k, 2) for k in (-4, -2, -1, 0, 1, 2, 4)]
TERMS = [make(op, x) for op in (*ANALYTIC, "abs", "neg", "floor", "ceil")]
TERMS += [1 / x, *(x**k for k in (-2, -1, 0, 1, 2, 3, Fraction(1, 2), Fraction(-1, 2)))]
PAIRS = [x**y, x**n, x / y, make("min", x, y), make("max", x, y)]


def points(term):
    variables = sorted(term.free, key=hash)
    for values in product(*([k for k in GRID if fits(num(k).sort, each.sort)] for each in variables)):
        point = {each.data: value for each, value in zip(variables, values, strict=True)}
        yield point, substitute(term, {each: num(point[each.data]) for each in variables})


@pytest.mark.parametrize("term", TERMS + PAIRS, ids=repr)
def test_the_domain_is_exact(term):
    for point, _ in points(term):
        with suppress(Unsure):
            try:
                has_value = strict_value(term, point) is not None
            except Undefined:
                has_value = False
            assert total_value(defined(term), point) == has_value, point


@pytest.mark.parametrize("term", TERMS + PAIRS, ids=repr)
def test_numerals_are_normalised_and_compared_rightly(term):
    for point, closed in points(term):
        assert same(total_value(kernel.normalise(closed).formula.args[1], {}), total_value(term, point)), point
        for op, bound in product(("le", "lt", "eq"), (-1, 0, 1)):
            with suppress(kernel.Rejected, Unsure):
                assert total_value(kernel.evaluate(make(op, closed, bound), 64).formula, {}), point


@pytest.mark.parametrize("term", [*TERMS, *PAIRS, y**x, y / x], ids=repr)
def test_a_derivative_is_claimed_only_where_there_is_one(term):
    claimed = kernel.specialise(kernel.differentiate(term, x), x).formula
    for point, _ in points(term):
        with suppress(Unsure):
            assert total_value(claimed, point), point


@pytest.mark.parametrize("term", TERMS, ids=repr)
def test_an_enclosure_holds_every_value(term):
    values = {at: inexact(total_value(term, {"x": at})) for at in GRID}
    for given in [(), (x > 0,), (x >= 0,), (x < 0,), ((x >= -1) & (x <= 1),)]:
        allowed = [at for at in GRID if all(total_value(each, {"x": at}) for each in given)]
        for ends in combinations_with_replacement([float("-inf"), *map(float, GRID), float("inf")], 2):
            if inside := [values[at] for at in allowed if ends[0] <= at <= ends[1]]:
                low, high = map(float, Box({x: tuple(map(arb, ends))}, given).enclose(term))
                assert low - 1e-12 <= min(inside) and max(inside) <= high + 1e-12, (ends, given)
