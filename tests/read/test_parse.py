from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimbook.read.parse import read_statement, read_term
from claimbook.read.source import InputError
from claimbook.terms import INT, REAL, apply, arrow, eq, lam, make, num, var, within

x, y, n, i = var("x"), var("y"), var("n", INT), var("i", INT)


def refusal(*args, **options):
    with pytest.raises(InputError) as caught:
        read_statement(*args, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("x/x", x / x),
        ("0.1", num(Fraction(1, 10))),
        ("-1/3", num(Fraction(-1, 3))),
        ("1e-3", num(Fraction(1, 1000))),
        ("1/0", make("div", 1, 0)),
        ("-2**2", -(num(2) ** 2)),
        ("E**x", make("exp", x)),
        ("0 < x <= y", (num(0) < x) & (x <= y)),
        ("x % y", x - y * make("floor", x / y)),
        ("max(x, y, 1)", make("max", make("max", x, y), 1)),
        ("lambda x: x + y", lam(x, x + y)),
        ("[1, x]", make("list", 1, x)),
        ("x if x > 0 else 0", make("ite", x > 0, x, 0)),
    ],
)
def test_terms_are_read_as_written(text, term):
    assert read_term(text) is term


@pytest.mark.parametrize(
    ("pasted", "typed"),
    [
        ("x² − 1 ≤ 2·x", "x**2 - 1 <= 2*x"),
        ("x⁻¹ ≠ π", "x**-1 != pi"),
        ("\ufeff x\u00a0≥\n0 ∧ ¬(y ⩽ 1)", "x >= 0 and not (y <= 1)"),
        ("e\u0301 + θ\u0302", "é + θ̂"),
        ("ϵ + µ + x₁", "ε + μ + x1"),
    ],
)
def test_pasted_symbols(pasted, typed):
    assert read_term(pasted) is read_term(typed)


def test_names_that_other_tools_reserve_are_variables():
    statement = read_statement("gamma*lambda + N*I + S + λ >= beta")
    assert [variable.name for variable in statement.variables] == ["gamma", "lambda", "N", "I", "S", "λ", "beta"]


def test_an_entry_asks_for_its_index_to_be_in_range():
    statement = read_statement("sum(x[i] for i in range(n)) == 0", vectors={"x": "n"})
    entry = make("require", within(0, i, n), apply(var("x", arrow(INT, REAL)), i))
    assert statement.conclusion is eq(make("sum", 0, n, lam(i, entry)), 0)
    assert statement.hypotheses == (n >= 1,)


def test_a_given_size_bound_is_not_repeated():
    assert read_statement("x[0] > 0", ["n >= 1"], ["n"], {"x": "n"}).hypotheses == (n >= 1,)


def test_an_index_may_shadow_a_variable():
    statement = read_statement("sum(n for n in range(n)) >= 0", integers=["n"])
    assert statement.conclusion is (make("sum", 0, n, lam(i, i)) >= 0)


def test_both_spellings_of_a_matrix_entry():
    first, second = (read_statement(f"{entry} > 0", vectors={"A": "n,m"}) for entry in ("A[0][1]", "A[0, 1]"))
    assert first == second


@pytest.mark.parametrize(
    ("text", "column", "advice"),
    [
        ("x^2 >= 0", 2, "`**`"),
        ("1 + ln(x) <= x", 5, "`log(x)`"),
        ("x + 1 = 2", 7, "`==`"),
        ("x @ y >= 0", 3, "x[i]*y[i]"),
        ("norm(x) >= 0", 1, "x[i]**2"),
        ("α ≤ 2x", 6, "`2*x`"),
        ("x(y + 1) > 0", 1, "`x*(...)`"),
        ("|x| >= 0", 1, "`abs(x)`"),
        ("e**x > 0", 1, "`E` or `exp(x)`"),
        ("x < inf", 5, "not a real number"),
        ("(x + 1 > 0", 1, "never closed"),
        ("x + 1) > (0", 6, "no opening bracket"),
        ("x >", 3, "ends too soon"),
        ("x + 1", 1, "a formula is needed"),
        ("max(1,000, x) > 0", 7, "1000"),
        ("Sin(x) < 2", 1, "`sin`"),
        ("sum(i for i in range(n)) >= 0", 22, "declare it an integer"),
        ("x[0] > 0", 1, "--vector x:n"),
        ("__import__('os') > 0", 12, "no quotes"),
        ("x > 0 => x >= 0", 7, "`given`"),
    ],
)
def test_an_error_points_at_the_column_and_gives_the_fix(text, column, advice):
    message, _, caret = refusal(text).split("\n")
    assert message.startswith(f"claim, column {column}:")
    assert advice in message
    assert caret == " " * (column + 1) + "^"


def test_e_is_a_variable_once_it_is_constrained():
    assert read_statement("e**x > 0", ["e > 0"]).conclusion is (var("e") ** x > 0)
    assert "`E`" in refusal("x > 0", ["e**x > 1"])


@pytest.mark.parametrize(
    "text",
    [
        "9**9**9**9 > 0",
        "(2**50000)**50000 > 0",
        "1e999999999 > 0",
        "1" * 5000 + " > 0",
        "(" * 500 + "x" + ")" * 500 + " > 0",
        "-" * 9000 + "x > 0",
        "x - " * 4000 + "x > 0",
        "x + " * 250_000 + "x > 0",
        " + ".join(f"x{k}" for k in range(200)) + " > 0",
    ],
    ids=lambda text: text[:12],
)
def test_input_past_a_limit_is_refused(text):
    assert "limit" in refusal(text)


_PIECES = [*"xnv1²()[],:+-*/<", "0.5", "**", "==", "and", "not", "if", "else", "for", "in", "lambda", "sum", "range"]


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(_PIECES), max_size=9).map(" ".join) | st.text(max_size=12))
def test_any_text_is_read_or_refused(text):
    try:
        assert read_statement(text, integers=["n"], vectors={"v": "n"}).conclusion.sort.name == "bool"
    except InputError as error:
        assert str(error).startswith("claim")
