"""What each rule of logic concludes, and the definitions that the kernel brings, spelled out a second time."""

import pytest

from claimbook import kernel
from claimbook.kernel import Rejected, solver
from claimbook.kernel.calculus import DERIVATIVE, HAS_DERIVATIVE
from claimbook.terms import *

x, y, d, ε, δ = map(var, "xydεδ")
f, g = (var(name, arrow(REAL, REAL)) for name in "fg")
S = opaque("S")
p, q = var("p", S), var("q", S)


def lender(formula):
    return type("Lemma", (), {"id": "lemma", "formula": formula})()


def test_the_derivative_is_the_slope_of_the_best_linear_fit():
    error, step = make("abs", apply(f, y) - apply(f, x) - d * (y - x)), make("abs", y - x)
    meaning = forall([ε], implies(ε > 0, exists([δ], (δ > 0) & forall([y], implies(step < δ, error <= ε * step)))))
    assert unfolded(call(HAS_DERIVATIVE, f, x, d)) is meaning
    assert unfolded(call(DERIVATIVE, f, x)) is make("choose", lam(d, meaning))


def test_the_chain_rule_passes_through_an_unknown_function():
    slope = call(DERIVATIVE, f, 2 * x)
    conclusion = call(HAS_DERIVATIVE, lam(x, apply(f, 2 * x)), x, slope * 2)
    expected = forall([x], implies(call(HAS_DERIVATIVE, f, 2 * x, slope), conclusion))
    assert kernel.differentiate(apply(f, 2 * x), x).formula is expected


@pytest.mark.parametrize(("term", "variable"), [(x * x, 2 * x), (x * x, var("n", INT)), (x > 0, x)], ids=range(3))
def test_only_a_number_is_differentiated_and_only_in_a_real_variable(term, variable):
    with pytest.raises(Rejected):
        kernel.differentiate(term, variable)


def test_choice_needs_something_to_choose():
    chosen = make("choose", lam(x, x > y))
    assert kernel.choice(lam(x, x > y)).formula is implies(exists([x], x > y), chosen > y)


def test_extensionality_captures_no_variable():
    theorem = kernel.extensionality(lam(y, x), g)
    assert theorem.formula is eq(forall([y], eq(x, apply(g, y))), eq(lam(y, x), g))


@pytest.mark.parametrize("arrow", [implies, eq])
def test_modus_ponens_reads_from_left_to_right(arrow):
    assert kernel.modus_ponens(kernel.assume(arrow(x > 0, y > 0)), kernel.assume(x > 0)).formula is (y > 0)


def test_only_a_universal_formula_is_specialised_and_only_an_equation_rewrites():
    with pytest.raises(Rejected):
        kernel.specialise(kernel.assume(exists([x], x > 0)), ZERO)
    with pytest.raises(Rejected):
        kernel.rewrite(x, kernel.assume(x <= y))


def test_a_sort_is_replaced_inside_definitions():
    single = call(Definition("single", forall([p, q], eq(p, q))))
    theorem = kernel.specialise_sort(kernel.unfold(single, None), S, REAL)
    assert set(map(unfolded, theorem.formula.args)) == {forall([x, y], eq(x, y))}


def test_a_sort_that_a_borrowed_constant_pins_down_is_not_replaced():
    only = kernel.borrow(lender(forall([p], eq(p, constant("only", S)))))
    with pytest.raises(SortError):
        kernel.specialise_sort(kernel.smt("linear", eq(p, q), *(kernel.specialise(only, r) for r in (p, q))), S, REAL)


def test_a_formula_with_a_free_variable_is_not_borrowed():
    with pytest.raises(Rejected):
        kernel.borrow(lender(x > 0))


def test_a_number_is_no_theorem():
    with pytest.raises(Rejected):
        kernel.assume(x)


@pytest.mark.parametrize(("answer", "goal"), [("sat", TRUE), ("unknown", FALSE)])
def test_a_second_solver_can_veto_a_step_but_its_doubt_proves_nothing(monkeypatch, answer, goal):
    monkeypatch.setattr(solver, "second_solver", lambda script, logic: answer)
    with pytest.raises(Rejected):
        kernel.smt("linear", goal)


def test_a_step_that_the_solver_gives_up_on_is_refused():
    with pytest.raises(Rejected, match="unknown"):
        kernel.smt("real", x**4 + y**4 + d**4 >= x * y * d * (x + y + d), effort=1)


def test_rewriting_replaces_left_sides_by_right_sides_all_at_once():
    theorem = kernel.rewrite(x - y, kernel.assume(eq(x, y)), kernel.assume(eq(y, d)))
    assert theorem.formula is eq(x - y, y - d)


@pytest.mark.parametrize("op", ["bigmax", "bigmin"])
@pytest.mark.parametrize("high", [0, 1, 2])
def test_peeling_and_unrolling_agree_on_short_ranges(op, high):
    theorem = kernel.peel(make(op, 0, high, var("v", arrow(INT, REAL))))
    assert kernel.normalise(theorem.formula).formula.args[1] is TRUE


def test_the_solver_sees_congruence_under_a_binder():
    i = var("i", INT)
    left, right = (make("sum", 0, 3, lam(i, apply(f, i * each))) for each in (x, y))
    assert kernel.smt("linear", eq(left, right), kernel.assume(eq(x, y))).hypotheses == {eq(x, y)}
