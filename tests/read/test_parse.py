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
        ("𝑥 + µ + x₁ + ﬂoor(𝜋)", "x + μ + x1 + floor(pi)"),
        ("x^2^y - 2^-x", "x**(2**y) - 2**(-x)"),
        ("ln(x) = arcsin(x) + arsinh(x) + log₂(x)", "log(x) == asin(x) + asinh(x) + log2(x)"),
        ("||x| - |y|| + 2|x||y| + |x|^2", "abs(abs(x) - abs(y)) + 2*abs(x)*abs(y) + abs(x)**2"),
        ("⌊x⌋ + 2⌈x⌉", "floor(x) + 2*ceil(x)"),
        ("-2x² + 3sin(x)cos(x) + 2π", "-2*x**2 + 3*sin(x)*cos(x) + 2*pi"),
        ("(x + 1)(x - 1)^2 + 2(x + y)/3", "(x + 1)*(x - 1)**2 + 2*(x + y)/3"),
        ("sin²(x) + cos^2(x)", "sin(x)**2 + cos(x)**2"),
        ("x²**3 + 2ⁿ⁺¹ + x⁻²ⁿ + 2**x²", "(x**2)**3 + 2**(n + 1) + x**(-2*n) + 2**(x**2)"),
        ("2*3! + (1 + 2)!", "2*factorial(3) + factorial(1 + 2)"),
        ("x > 0 or y > 0 implies x < y", "implies(x > 0 or y > 0, x < y)"),
        ("x > 0 ⇒ (y > 0 -> x < y)", "implies(x > 0, implies(y > 0, x < y))"),
        ("x > 0 && y > 0 <=> x < y", "iff(x > 0 and y > 0, x < y)"),
        ("forall x, y > 0: x < y", "all(x < y for x in real if x > 0 for y in real if y > 0)"),
        ("∀ε>0 ∃k∈ℤ. k*ε > 1", "all(any(k*ε > 1 for k in integer) for ε in real if ε > 0)"),
        ("forall x > 0, exists y: y < x", "forall x > 0: exists y: y < x"),
        ("exists x, forall y: x <= y^2", "exists x: forall y: x <= y^2"),
        ("∃x, for all y, ∃z: x < y + z", "exists x: forall y: exists z: x < y + z"),
        ("forall x y: x < y", "forall x, y: x < y"),
        ("forall x > 0, y > x: y > 0", "forall x > 0: forall y > x: y > 0"),
        ("for all k in range(3): k < 3", "all(k < 3 for k in range(3))"),
    ],
)
def test_pasted_symbols(pasted, typed):
    assert read_term(pasted) is read_term(typed)


def test_names_that_other_tools_reserve_are_variables():
    statement = read_statement("gamma*lambda + N*I + S + λ >= beta")
    assert [variable.name for variable in statement.variables] == ["gamma", "lambda", "N", "I", "S", "λ", "beta"]


def test_a_new_word_still_names_a_variable():
    names = ["sign", "norm", "softmax", "ln", "forall", "exists", "implies", "iff", "real", "binomial"]
    statement = read_statement(" + ".join(names) + " >= sign(sign)")
    assert [variable.name for variable in statement.variables] == names


def test_letters_that_look_different_are_different():
    names = ["l", "ℓ", "φ", "ϕ", "θ", "ϑ", "x", "𝐱", "ℰ", "ϖ", "ℏ", "h"]
    assert [variable.name for variable in read_statement(" + ".join(names) + " > 0").variables] == names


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
        ("x @ y >= 0", 1, "x y: real[n]"),
        ("norm(x) >= 0", 1, "needs a vector"),
        ("x(y + 1) > 0", 1, "`x*(...)`"),
        ("x < inf", 5, "not a real number"),
        ("x < ∞", 5, "not a real number"),
        ("(x + 1 > 0", 1, "never closed"),
        ("x + 1) > (0", 6, "no opening bracket"),
        ("x >", 3, "ends too soon"),
        ("x + 1", 1, "a formula is needed"),
        ("max(1,000, x) > 0", 7, "1000"),
        ("Sin(x) < 2", 1, "`sin`"),
        ("sigmiod(x) < 2", 1, "`sigmoid`"),
        ("sum(i for i in range(n)) >= 0", 22, "declare it an integer"),
        ("x[0] > 0", 1, "x: real[n]"),
        ("__import__('os') > 0", 12, "no quotes"),
        ("np.exp(x) > 0", 4, "`exp(x)`"),
        ("log(x, 2) > 0", 1, "log(x)/log(b)"),
        ("sin x > 0", 5, "`sin(x)`"),
        ("x y > 0", 3, "operator is missing"),
        ("x >= 1 y >= 0", 8, "`and`"),
        ("sin(x) <= 1 always", 13, "operator is missing"),
        ("x in [0, 1]", 3, "0 <= x <= 1"),
        ("gamma(d + 1) > 0", 1, "factorial(n)"),
        ("digamma(x) > 0", 1, "not in the language"),
        ("derivative(x**3, x) > 0", 12, "lambda t:"),
        ("derivative(x**3, x, 2) > 0", 1, "derivative(f, x)"),
        ("sum(2**-k for k in range(1, inf)) == 1", 5, "only a quantifier"),
        # Each of these has two readings.
        ("x => 0", 3, "`>=`"),
        ("a > 0 => b > 0 => c > 0", 16, "brackets"),
        ("1/2x > 0", 4, "1/(2*x)"),
        ("e^2x > 0", 4, "x**(2*y)"),
        ("x^1/2 >= 0", 4, "exponent"),
        ("e^-x^2/2 <= 1", 7, "exponent"),
        ("e^-x²/2 <= 1", 6, "exponent"),
        ("e^-(x^2)/2 <= 1", 9, "exponent"),
        ("x¹⁄₂ >= 0", 4, "x**(1/2)"),
        ("[x] > x - 1", 1, "floor(x)"),
        ("2*[x/2] == x", 3, "floor(x)"),
        ("for all positive x: log(x) < x", 9, "never used"),
        ("forall n integer: n^2 >= n", 10, "never used"),
        ("exists n in integer, n > 0: n < 1", 8, "bound twice"),
        ("forall x, y < x: y > 0", 8, "`x` itself"),
        ("forall y > x, x > 0: y > 0", 8, "not bound yet"),
        ("xᵀx >= 0", 3, "x @ y"),
        ("xˆ2 >= 0", 2, "`**`"),
        ("x¹ᐟ² >= 0", 3, "`**`"),
        ("sin⁻¹(x) > 0", 4, "asin"),
        ("f²(x) > 0", 3, "f(x)**2"),
        ("x⁽²⁾ > 0", 2, "more than one way"),
        ("eˣʸ > 0", 2, "more than one way"),
        ("xₘₐₓ > 0", 2, "x_max"),
        ("x^2 + 2xy + y^2 >= 0", 8, "one name or several"),
        ("x² + xy + y² >= 0", 6, "one name or several"),
        ("b^2 >= 4ac", 9, "one name or several"),
        ("sinx^2 <= 1", 1, "one name or several"),
        ("πr² > 0", 1, "one name or several"),
        ("2j > 0", 2, "complex"),
        ("0x1 > 0", 1, "decimal"),
        ("x|x| >= 0", 2, "`abs(x)`"),
        ("x > 0 || y > 0", 7, "`or`"),
        ("3!=3!", 2, "two readings"),
        ("3!! > 0", 3, "(n!)!"),
        ("x_1 <= x₁", 8, "keep to one"),
        ("ϵ < ε", 5, "look alike"),
        ("x < \u0445", 5, "look alike"),
        ("sum(a_i for i in range(3)) == 3*a_0", 5, "a[i]"),
    ],
)
def test_an_error_points_at_the_column_and_gives_the_fix(text, column, advice):
    message, _, caret = refusal(text).split("\n")
    assert message.startswith(f"claim, column {column}:")
    assert advice in message
    assert caret == " " * (column + 1) + "^"


def test_e_is_eulers_number_only_as_the_base_of_an_exponential_that_nothing_constrains():
    assert read_statement("eˣ >= e*x").conclusion is read_term("exp(x) >= E*x")
    assert read_statement("x > 0", ["e**x > 1"]).hypotheses == (read_term("exp(x) > 1"),)
    assert var("e") in read_statement("c**k + d**k + e**k > 0", integers=["k"]).conclusion.free
    assert var("e") not in read_statement("c*e**(d*x) > 0").conclusion.free
    for bound in ("e > 0", "e > y"):
        assert read_statement("e**x > 0", [bound]).conclusion is (var("e") ** x > 0)
    assert read_statement("e**x > 0", variables={"e": "real"}).conclusion is (var("e") ** x > 0)


def test_length_is_not_depth():
    assert len(read_term(" + ".join(["x"] * 4000)).args) == 4000
    assert read_term(" - ".join(["x"] * 4000)) is make("add", x, *[-x] * 3999)


@pytest.mark.parametrize(
    "text",
    [
        "9**9**9**9 > 0",
        "(2**50000)**50000 > 0",
        "1e999999999 > 0",
        "1" * 5000 + " > 0",
        "(" * 500 + "x" + ")" * 500 + " > 0",
        "-" * 9000 + "x > 0",
        "x / " * 4000 + "x > 0",
        "x" + " % 3" * 60 + " > 0",
        "larger(x" + " % 3" * 60 + " > 0, 1) > 0",
        "2**" * 3000 + "x > 0",
        "lambda x: " * 1900 + "x",
        "x + " * 250_000 + "x > 0",
        " + ".join(f"x{k}" for k in range(200)) + " > 0",
    ],
    ids=lambda text: text[:12],
)
def test_input_past_a_limit_is_refused(text):
    assert "limit" in refusal(text)


_PIECES = [*"xnv1²()[],:+-*/<|!^@.∀", "forall", "implies", "real", "norm", "T"]
_PIECES += ["0.5", "**", "==", "and", "not", "if", "else", "for", "in", "lambda", "sum", "range"]


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(_PIECES), max_size=9).map(" ".join) | st.text(max_size=12))
def test_any_text_is_read_or_refused(text):
    try:
        assert read_statement(text, integers=["n"], vectors={"v": "n"}).conclusion.sort.name == "bool"
    except InputError as error:
        assert str(error).startswith("claim")
