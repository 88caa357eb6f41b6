from types import SimpleNamespace

import pytest

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.definedness import defined
from claimbook.kernel.normal import normal
from claimbook.kernel.theorem import rule
from claimbook.terms import *

x, y, n, i, j = var("x"), var("y"), var("n", INT), var("i", INT), var("j", INT)
v = var("v", arrow(INT, REAL))
LOGICS = ["linear", "mixed", "real"]


def total(body, high=n):
    return make("sum", 0, high, lam(i, body))


def test_theorems_cannot_be_made_or_changed_outside_the_kernel():
    with pytest.raises(TypeError):
        Theorem()
    with pytest.raises(TypeError):
        type("Forged", (Theorem,), {})
    with pytest.raises(TypeError):
        kernel.assume(FALSE).hypotheses = frozenset()
    with pytest.raises(TypeError):
        rule(lambda: FALSE)


def test_a_look_alike_is_no_premise():
    forged = SimpleNamespace(formula=FALSE, hypotheses=frozenset(), borrowed=frozenset())
    for step in (lambda: kernel.smt("linear", FALSE, forged), lambda: kernel.remark(forged, "")):
        with pytest.raises(Rejected):
            step()


def test_a_premise_passed_by_keyword_would_escape_the_record():
    with pytest.raises(TypeError):
        kernel.remark(theorem=kernel.assume(FALSE), text="")


def test_hypotheses_stay_until_they_are_discharged():
    derived = kernel.smt("linear", x > 0, kernel.assume(x > 1), kernel.assume(y > 0))
    assert derived.hypotheses == {x > 1, y > 0}
    assert kernel.discharge(x > 1, derived).hypotheses == {y > 0}


def test_a_variable_in_a_hypothesis_is_not_arbitrary():
    with pytest.raises(Rejected):
        kernel.generalise(x, kernel.assume(x > 0))


def test_modus_ponens_needs_the_antecedent():
    with pytest.raises(Rejected):
        kernel.modus_ponens(kernel.assume(implies(x > 0, FALSE)), kernel.assume(x >= 0))
    with pytest.raises(Rejected):
        kernel.modus_ponens(kernel.assume((x > 0) | FALSE), kernel.assume(x > 0))


def test_what_holds_of_integers_is_not_applied_to_reals():
    with pytest.raises(SortError):
        kernel.specialise(kernel.generalise(n, kernel.smt("mixed", n * n >= n)), x)


def test_only_an_opaque_sort_is_replaced_and_never_under_hypotheses():
    p = var("p", opaque("S"))
    with pytest.raises(Rejected):
        kernel.specialise_sort(kernel.generalise(n, kernel.smt("mixed", n * n >= n)), INT, REAL)
    with pytest.raises(Rejected):
        kernel.specialise_sort(kernel.assume(forall([p], eq(p, var("q", opaque("S"))))), opaque("S"), REAL)


def test_a_debt_stays_on_all_that_follows():
    lender = type("Lemma", (), {"id": "false", "formula": FALSE})()
    derived = kernel.generalise(x, kernel.discharge(TRUE, kernel.smt("linear", x > x, kernel.borrow(lender))))
    assert derived.borrowed == {(lender, FALSE)}


@pytest.mark.parametrize("logic", LOGICS)
@pytest.mark.parametrize(
    "goal",
    [
        eq(x / x, 1),
        eq(make("sqrt", x) ** 2, x),
        x * x >= x,
        eq(n / 2, make("floor", n / 2)),
        eq(make("floor", -x), -make("floor", x)),
        eq(make("ceil", x), make("floor", x) + 1),
        eq(apply(v, i), apply(v, j)),
        eq(total(apply(v, i)), total(apply(v, i + 1))),
        eq(total(apply(v, i) * x), total(apply(v, i) * y)),
        eq(lam(x, x), lam(x, x + 1)),
        eq(make("min", x, y), make("max", x, y)),
        make("abs", x) > 0,
        forall([x], x > 0),
    ],
    ids=range(13),
)
def test_the_solver_refuses_what_is_false(logic, goal):
    with pytest.raises(Rejected):
        kernel.smt(logic, goal)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (total(x * apply(v, i) + y), x * total(apply(v, i)) + y * make("max", n, 0)),
        (total(apply(v, i), 2), apply(v, 0) + apply(v, 1)),
        (total(make("ite", eq(i, j), apply(v, i), 0)), make("ite", within(0, j, n), apply(v, j), 0)),
        (make("abs", -2 * x * y**2), 2 * make("abs", x) * y**2),
        (1 / (x**2 - 1), 1 / (x - 1) / (x + 1)),
        (make("prod", 0, 0, v), ONE),
        (num(0) ** 0, ONE),
    ],
    ids=range(7),
)
def test_equal_terms_have_one_normal_form(left, right):
    assert normal(left) is normal(right)


@pytest.mark.parametrize(
    ("left", "right"),
    [(x / x, ONE), (make("sqrt", x) ** 2, x), (total(ONE), n), (make("sqrt", x**2), x), (x**n * x**-n, ONE)],
    ids=range(5),
)
def test_the_normal_form_uses_no_identity_that_has_a_side_condition(left, right):
    assert normal(left) is not normal(right)


def test_a_huge_expansion_is_refused():
    with pytest.raises(Rejected):
        kernel.normalise(add(*(var(f"a{k}") for k in range(12))) ** 100)


@pytest.mark.parametrize(
    ("term", "condition"),
    [
        (x / y, ne(y, 0)),
        (0 * make("log", x), x > 0),
        (make("sqrt", x) ** 0, x >= 0),
        ((y > 0) & (x / y > 1), implies(y > 0, ne(y, 0))),
        ((x / y > 1) & (y > 0), ne(y, 0)),
        (eq(y, 0) | (x / y > 1), implies(~eq(y, 0), ne(y, 0))),
        (make("ite", y > 0, 0, 1 / y), implies(~(y > 0), ne(y, 0))),
        (make("bigmax", 0, n, v), ZERO < n),
        (total(1 / i), make("all", 0, n, lam(i, ne(i, 0)))),
        (call(Definition("inverse", lam(x, 1 / x)), y), ne(y, 0)),
        (call(Definition("ignores", lam(x, ONE)), 1 / y), ne(y, 0)),
        (total(make("require", within(0, i, n), apply(v, i))), TRUE),
        (total(make("require", i + 1 < n, apply(v, i + 1))), make("all", 0, n, lam(i, i + 1 < n))),
    ],
    ids=range(13),
)
def test_definedness_is_read_off_the_term_as_written(term, condition):
    assert defined(term) is condition
