import math

import numpy as np
import pytest

from claimbook.numeric import Unevaluable, float_function
from claimbook.numeric.arithmetic import FLOATS
from claimbook.numeric.arrays import ARRAYS
from claimbook.numeric.program import Program
from claimbook.read.parse import read_statement, read_term
from claimbook.terms import INT, REAL, Definition, apply, arrow, call, lam, make, var

x, k, i = var("x"), var("k", INT), var("i", INT)


def on_vector(text):
    statement = read_statement(f"{text} == 0", vectors={"v": "n"})
    return statement.conclusion.args[0], [variable.term for variable in statement.variables]


@pytest.mark.parametrize("text", ["log(x)", "1/x", "sqrt(x - 1)", "(x - 1)**0.5", "max(log(x), 1)", "x**-1"])
def test_undefined_is_nan(text):
    assert math.isnan(float_function(read_term(text), [x])(0.0))
    assert np.isnan(Program([read_term(text)], [x], ARRAYS)([np.array([0.0, 4.0])])[0]).tolist() == [True, False]


@pytest.mark.parametrize(
    ("text", "holds"), [("x <= 0", True), ("x < 0", False), ("x == 0 or 1/x > 0", True), ("x != 0 and 1/x > 0", False)]
)
def test_the_sign_of_a_margin_is_the_truth_value(text, holds):
    margin = float_function(read_term(text), [x])(0.0)
    assert margin > 0 if holds else margin < 0


def test_inner_sums_are_not_recomputed():
    term, variables = on_vector("sum(sum(v[j] for j in range(i + 1))/sum(v) for i in range(n))")
    program = Program([term], variables, FLOATS)
    assert program([100, [1.0] * 100]) == [pytest.approx(50.5)]
    assert program.steps == 300


def test_a_recursion_on_vectors_takes_polynomial_time():
    state = var("s", arrow(INT, REAL))
    step = lam(k, lam(state, lam(i, apply(state, 0) + apply(state, 1))))
    doubled = apply(make("recurse", step, make("list", x, x), 50), 0)
    assert float_function(doubled, [x])(1.0) == 2.0**50


def test_definitions_are_opened():
    assert float_function(call(Definition("square", lam(x, x * x)), x + 1), [x])(2.0) == 9


def test_an_endless_sum_is_given_up():
    assert math.isnan(float_function(read_term("sum(i for i in range(10**12))"), [])())


def test_a_quantifier_over_maps_is_sampled():
    f = var("f", arrow(REAL, REAL))
    even_at = float_function(make("forall", lam(f, make("eq", apply(f, x), apply(f, -x)))), [x])
    assert even_at(0.0) > 0 > even_at(1.0)


def test_a_choice_cannot_be_computed():
    with pytest.raises(Unevaluable):
        float_function(make("choose", lam(x, x > 0)), [])
