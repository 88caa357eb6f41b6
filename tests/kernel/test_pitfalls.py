"""Awkward arguments from which a false theorem or a wrong verdict could follow."""

import pytest
import z3

from claimbook import kernel
from claimbook.kernel import Rejected, solver
from claimbook.kernel.definedness import defined
from claimbook.kernel.limits import limit_of
from claimbook.kernel.normal import normal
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
    kernel.smt("real", TRUE)
    assert calls


@pytest.mark.parametrize("other", [i * i, x], ids=["the index again", "a real"])
def test_an_equation_picks_out_one_term_only_at_a_fixed_integer(other):
    count = make("sum", 0, n, lam(i, make("ite", eq(i, other), 1, 0)))
    assert kernel.normalise(count).formula.args[1].op == "sum"


@pytest.mark.parametrize("variable", [n, 2 * x], ids=repr)
def test_a_box_and_a_limit_take_real_variables_only(variable):
    with pytest.raises(Rejected):
        kernel.bisect(TRUE, (), ((variable, ZERO, ONE),), 64)
    with pytest.raises(Rejected):
        kernel.limit(ONE, variable, ZERO, ONE)


CANCELLING = make("sqrt", x + 1) - make("sqrt", x)  # vanishes, though each part grows


@pytest.mark.parametrize(
    "term",
    [
        make("log", CANCELLING) / x,
        1 / CANCELLING,
        CANCELLING ** (-ONE / 2),
        make("exp", CANCELLING),
        make("atan", CANCELLING),
        (CANCELLING / x) ** (1 + 1 / x),
        (CANCELLING / make("sqrt", x)) ** (1 / x),
        (1 / x) ** (1 / x),
    ],
    ids=range(8),
)
def test_no_limit_is_read_off_leading_terms_that_cancel(term):
    assert FALSE in map(normal, limit_of(term, x)[1])


def test_an_exponential_beats_a_power():
    value, conditions = limit_of(x**3 * make("exp", -make("sqrt", x)), x)
    assert value is ZERO and normal(conjunction(*conditions)) is TRUE


@pytest.mark.parametrize("op", ["all", "any"])
def test_a_range_that_depends_on_an_outer_index_is_not_captured(op):
    k = var("k", INT)
    inner = make(op, k, n * k, lam(i, apply(v, i) > 0))
    assert normal(lam(k, inner)) is lam(k, normal(inner))


def test_a_linear_step_knows_nothing_of_the_one_before():
    """They share a solver, and both call their first unknown `u0`."""
    kernel.smt("linear", x >= 7, kernel.assume(x > 7))
    with pytest.raises(Rejected, match="sat"):
        kernel.smt("linear", y > 7)


def test_a_scope_left_open_in_the_shared_solver_proves_nothing():
    solver._command("(push)(declare-sort U 0)(assert false)")
    for goal in (x > 8, x > 9):
        with pytest.raises(Rejected):
            kernel.smt("linear", goal)
    assert kernel.smt("linear", x + 9 > x)
