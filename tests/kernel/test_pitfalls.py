"""Awkward arguments from which a false theorem or a wrong verdict could follow."""

import pytest
import z3

from claimbook import kernel
from claimbook.kernel.definedness import defined
from claimbook.terms import *
from claimbook.terms.binding import abstraction, bound

x, y, n, i = var("x"), var("y"), var("n", INT), var("i", INT)
f, v = var("f", arrow(REAL, REAL)), var("v", arrow(INT, REAL))


def test_a_real_parameter_cannot_be_used_as_an_integer():
    """The normal form would find every real equal to its floor."""
    with pytest.raises(SortError):
        abstraction(REAL, eq(make("floor", bound(0, INT)), bound(0, INT)))
    with pytest.raises(SortError):
        abstraction(REAL, abstraction(INT, bound(0, INT) + bound(1, INT)))


def test_a_negative_index_would_pass_for_a_closed_term():
    with pytest.raises(SortError):
        bound(-1, INT)


def test_a_sign_that_bisection_used_stays_in_the_theorem_however_it_was_passed():
    theorem = kernel.bisect(1 / x > 0, iter([x > 0]), ((x, ZERO, ONE),), 64)
    assert theorem.formula is implies((ZERO <= x) & (x <= 1), x > 0, 1 / x > 0)


@pytest.mark.parametrize(
    "function",
    [
        make("ite", y > 0, lam(x, ONE), lam(x, ZERO)),
        make("require", TRUE, lam(x, ONE)),
        make("domain", y > 0, lam(x, ONE)),
        make("choose", lam(f, TRUE)),
    ],
    ids=lambda function: function.op,
)
def test_an_argument_needs_a_value_even_if_the_function_ignores_it(function):
    condition = defined(apply(function, 1 / x))
    assert ne(x, 0) in (condition, *condition.args)


def test_z3_is_told_that_another_thread_may_release_its_objects(monkeypatch):
    """The watchdog's thread can start a collection, which releases old solvers."""
    calls = []
    monkeypatch.setattr(z3, "Z3_enable_concurrent_dec_ref", calls.append)
    kernel.smt("linear", TRUE)
    assert calls
