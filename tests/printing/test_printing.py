from fractions import Fraction
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimbook import Maps, Matrices, Real, Reals, Truths, Vectors, definition, every, exp, iterate, total
from claimbook.kernel.axioms import axioms
from claimbook.kernel.normal import normal
from claimbook.language.values import Integers
from claimbook.printing import formal, show, statement_latex, to_latex, to_text
from claimbook.read.parse import read_statement, read_term
from claimbook.report.book.mathml import convert, typeset
from claimbook.terms import (
    ANALYTIC,
    BOOL,
    FOLDS,
    INT,
    RANGED,
    REAL,
    Statement,
    Variable,
    apply,
    arrow,
    forall,
    lam,
    make,
    num,
    var,
)
from claimbook.theory.norms import norm

x, y, i, n = var("x"), var("y"), var("i", INT), var("n", INT)
v = var("v", arrow(INT, REAL))


def visible(latex):
    return "".join(fromstring(convert(latex, display=False)).itertext()).replace("\xa0", " ")


@pytest.mark.parametrize(
    "text",
    [
        "x - (y - 1) > x - y - 1",
        "(-x)**2 > -x**2",
        "x/(y*x) > x/y*x",
        "x**(y**2) > (x**y)**2",
        "x**(-1) > E",
        "0 < x <= y",
        "x < y and y > 0",
        "not (x < 1 or y < 1)",
        "(x < 1 or y < 1) and x != y",
        "x*(-y) > 0.1 + 1e-30",
        "sum(v[i]**2 for i in range(1, n)) >= max(v[i] for i in range(n))",
    ],
)
def test_text_prints_as_it_was_typed(text):
    assert to_text(read_statement(text, integers=["n"], vectors={"v": "n"}).conclusion) == text


NUMBERS = st.recursive(
    st.sampled_from([x, y]) | st.fractions(-9, 9, max_denominator=8).map(num),
    lambda inner: (
        st.builds(make, st.sampled_from(["add", "sub", "mul", "div", "min"]), inner, inner)
        | st.builds(make, st.sampled_from(["neg", "abs", "floor", *ANALYTIC]), inner)
        | st.builds(make, st.just("pow"), inner, st.sampled_from([num(2), y, -y, y / 2]))
    ),
    max_leaves=8,
)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(NUMBERS)
def test_text_reads_back_with_the_same_value_and_latex_is_accepted(term):
    assert normal(read_term(to_text(term), [Variable(x), Variable(y)])) is normal(term)
    assert "<math" in typeset(to_latex(term))


@pytest.mark.parametrize(
    ("value", "text", "latex"),
    [
        (Fraction(3, 20), "0.15", "0.15"),
        (Fraction(1, 3), "1/3", r"\frac{1}{3}"),
        (Fraction(1, 1024), "1/1024", r"\frac{1}{1024}"),
        (Fraction(25, 10**21), "2.5e-20", r"2.5 \cdot 10^{-20}"),
        (10**5000, "10**5000", "10^{5000}"),
        (1200, "1200", "1200"),
    ],
    ids=range(6),
)
def test_numbers_are_exact(value, text, latex):
    assert (to_text(num(value)), to_latex(num(value))) == (text, latex)


def test_brackets_that_matter_are_kept():
    whole = make("sum", 0, n, v)
    assert visible(to_latex(whole * x)) == "(∑i<nvi)x"
    assert visible(to_latex(x * whole)) == "x∑i<nvi"
    assert visible(to_latex(make("sum", 0, n, lam(i, apply(v, i) + 1)))) == "∑i<n(vi+1)"
    assert visible(to_latex(make("log", x) ** 2)) == "(log(x))2"
    assert visible(to_latex(x - (y - 1))) == "x−(y−1)"
    assert visible(to_latex(num(2) * 3)) == "2⋅3"


def test_a_chain_that_python_reflected_reads_upward():
    assert to_text((x > 0) & (x < y) & (y <= 1)) == "0 < x < y <= 1"
    assert to_text((x > 0) & (y < 1)) == "x > 0 and y < 1"


def test_a_restricted_quantifier_keeps_its_set():
    def everywhere(variable, condition):
        return visible(to_latex(forall([variable], make("implies", condition, y > variable))))

    assert everywhere(x, x > 0) == "∀x>0.y>x"
    assert everywhere(i, i >= n) == "∀i∈ℤ≥n.y>i"
    assert everywhere(x, y > 0) == "∀x∈ℝ.y>0⟹y>x"


@pytest.mark.parametrize("op", RANGED)
def test_each_ranged_operator_is_typeset(op):
    body = v if op in FOLDS else lam(i, apply(v, i) > 0)
    assert "<mi>n</mi>" in typeset(to_latex(make(op, 1, n, body)))


def test_nested_exponentials_print_at_once():
    term = x
    for _ in range(60):
        term = make("exp", term / 2)
    assert to_latex(term).count("2") == 60


def test_a_bound_name_never_captures():
    j = var("j", INT)
    assert to_text(make("sum", 0, n, lam(j, apply(v, j) * i * 71, "i"))) == "sum(v[j]*i*71 for j in range(n))"


def test_a_quantifier_over_a_bare_predicate_gets_a_variable():
    assert to_text(make("forall", var("P", arrow(REAL, BOOL)))) == "all(P(x) for x in real)"


@pytest.mark.parametrize("name", ["<script>", r"\foo{", "$x$", "a%b#c&d", "}", "two words", "long_name"])
def test_a_name_stays_text(name):
    assert visible(to_latex(var(name))) == name


@pytest.mark.parametrize(("name", "latex"), [("W_Q", "W_{Q}"), ("x1", "x_{1}"), ("eps", r"\varepsilon ")])
def test_names_read_as_mathematics(name, latex):
    assert to_latex(var(name)) == latex


def test_notation_hides_sizes_and_guards():
    size = Integers.wrap(n)
    a, A = Vectors(size).wrap(v), Matrices(size, size).wrap(var("A", arrow(INT, v.sort)))
    assert to_text((A @ (a - 2 * a) <= a).term) == "A @ (v - 2*v) <= v"
    assert visible(to_latex(total((size, size), lambda i, j: A[i, j]).term)) == "∑i<n∑j<nAij"
    assert visible(to_latex(every(size, lambda i: iterate(exp, size)(a[i]) > 0).term)).endswith("n(vi)>0")


def test_a_quantified_array_shows_its_size_and_a_sequence_does_not():
    size = Integers.wrap(n)
    assert visible(to_latex(every(Matrices(size, 2), lambda A: A.T[0, 0] > 0).term)).startswith("∀A∈ℝn×2.")
    assert visible(to_latex(every(Vectors(size + 1), lambda z: z[0] > 0).term)).startswith("∀z∈ℝ(n+1).")
    assert visible(to_latex(every(Maps(Integers, Reals), lambda a: a(0) > 0).term)).startswith("∀a:ℤ→ℝ.")


def test_a_property_of_points_reads_as_a_set_and_a_relation_does_not():
    assert visible(to_latex(every(Maps(Reals, Truths), lambda K: K(1) & ~K(0)).term)) == "∀K⊆ℝ.1∈K∧¬(0∈K)"
    assert visible(to_latex(every(Maps(Reals, Reals, Truths), lambda R: R(1, 2)).term)).endswith("false}.R(1,2)")
    assert visible(to_latex(lam(x, x > 7))) == "{x:x>7}"


def test_a_statement_shows_domains_and_definitions():
    @definition
    def double(t: Real) -> Real:
        """Twice t."""
        return 2 * t

    statement = Statement.of([Variable(n), Variable(v, (n,))], [n >= 1], (double(Vectors(1).wrap(v)[0]) > 0).term)
    printed = formal(statement)
    assert [variable.domain.text for variable in printed.variables] == ["integer", "real[n]"]
    assert [(each.equation.text, each.description) for each in printed.definitions] == [
        ("double(t) == 2*t", "Twice t.")
    ]
    assert "double(v0)>0" in visible(statement_latex(statement))


def test_cutting_a_long_formula_into_pieces_loses_nothing():
    long_norm = norm(sum((k * Vectors(3).wrap(v) for k in range(2, 20)), Vectors(3).wrap(v))).term
    assert "<wbr>" in typeset(to_latex(long_norm))
    for formula in [long_norm, *axioms().values(), forall([x], make("ite", x > 0, x, -x) >= 0)]:
        pieces = fromstring(f"<p>{str(typeset(show(formula).latex)).replace('<wbr>', '')}</p>")
        assert "".join(pieces.itertext()).replace("\xa0", " ") == visible(show(formula).latex)
    assert "<wbr>" in typeset(to_latex(axioms()["mean_value"]))
