from fractions import Fraction

import pytest

from claimbook.errors import ClaimbookError
from claimbook.kernel.functions import FUNCTIONS
from claimbook.terms import *
from claimbook.terms import PRIMITIVES, SPANS, SortError, make
from claimbook.terms.binding import substitute_sort

x, y, n, i, j = var("x"), var("y"), var("n", INT), var("i", INT), var("j", INT)
v = var("v", arrow(INT, REAL))


def test_nothing_is_simplified_as_it_is_built():
    assert (x / x).op == "div"
    assert (x - x).op == "sub"


def test_equal_terms_are_one_object_whatever_their_bound_names():
    assert lam(i, apply(v, i) + x) is lam(j, apply(v, j) + x)
    assert lam(i, apply(v, i)) is v


def test_substitution_never_captures():
    moved = substitute(lam(i, i + j), {j: i})
    assert apply(moved, 5) is num(5) + i


def test_a_function_on_the_reals_is_not_its_restriction_to_the_integers():
    f = var("f", arrow(REAL, REAL))
    assert lam(i, apply(f, i)).sort is arrow(INT, REAL)


def test_terms_are_immutable_and_have_no_truth_value():
    with pytest.raises(TypeError, match="immutable"):
        x.op = "true"
    with pytest.raises(TypeError, match="truth value"):
        bool(x <= y)


@pytest.mark.parametrize(
    "build",
    [
        lambda: apply(v, x),
        lambda: x & y,
        lambda: (x <= y) + 1,
        lambda: eq(v, x),
        lambda: make("sum", 0, x, v),
        lambda: make("exp", x, y),
        lambda: make("cbrt", x),
        lambda: num(0.5),
        lambda: substitute(i + 1, {i: x}),
        lambda: call(Definition("open", lam(x, x + y)), x),
        lambda: substitute_sort(constant("c", opaque("S")), opaque("S"), REAL),
    ],
)
def test_ill_sorted_terms_are_refused(build):
    with pytest.raises(SortError):
        build()


@pytest.mark.parametrize(
    ("term", "sort"),
    [(i * j, INT), (i / j, REAL), (i**2, INT), (i**-1, REAL), (i**j, REAL), (i + Fraction(1, 2), REAL)],
    ids=range(6),
)
def test_only_what_is_surely_whole_is_an_integer(term, sort):
    assert term.sort is sort


def test_antecedents_become_hypotheses():
    statement = Statement.of([Variable(x)], [], implies((x > 0) & (x < 1), x**2 < x))
    assert statement.hypotheses == (x > 0, x < 1)


def test_a_statement_declares_each_variable_once():
    with pytest.raises(ClaimbookError, match="y is not declared"):
        Statement.of([Variable(x)], [], x < y)
    with pytest.raises(ClaimbookError, match="same name"):
        Statement.of([Variable(n), Variable(var("n"))], [], TRUE)


def test_an_operator_with_no_row_cannot_be_built():
    with pytest.raises(SortError, match="`gamma` cannot take"):
        make("gamma", 0)


def test_each_function_has_a_domain_and_a_row_in_the_kernel():
    assert FUNCTIONS.keys() == SPANS.keys() <= PRIMITIVES.keys()
