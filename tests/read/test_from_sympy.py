import pytest
import sympy as sp

from claimbook.read.from_sympy import Translation
from claimbook.read.parse import read_term
from claimbook.read.source import InputError

x, y = sp.symbols("x y")


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (sp.log(x) <= x / y, "log(x) <= x/y"),
        (sp.Eq(sp.sqrt(x), sp.Rational(1, 3)), "sqrt(x) == 1/3"),
        (sp.Ne(1 / sp.sqrt(x), 0.25), "1/sqrt(x) != 0.25"),
        (sp.Abs(x) < sp.Max(y, sp.pi), "abs(x) < max(pi, y)"),
        (sp.Piecewise((x, x > 0), (0, True)), "x if x > 0 else 0"),
    ],
)
def test_expressions(expression, text):
    assert read_term(Translation().text(expression)) is read_term(text)


def test_assumptions_become_hypotheses_and_sums_include_their_end():
    n, i = sp.Symbol("n", integer=True, positive=True), sp.Symbol("i", integer=True)
    symbols = Translation()
    text = symbols.text(sp.Sum(sp.IndexedBase("v", shape=(n,))[i], (i, 0, n - 1)))
    assert (symbols.integers, symbols.given, symbols.vectors) == (["n"], ["n > 0"], {"v": ["n"]})
    assert text == "sum(v[i] for i in range((0), ((-1) + n) + 1))"


@pytest.mark.parametrize(
    ("expression", "advice"),
    [
        (x == y, "Eq"),
        (sp.exp(1) > 0, "already True"),
        (x > 1 / 3, "Rational"),
        (sp.Symbol("k", even=True) > 0, "even"),
        (sp.Symbol("E") > 0, "another name"),
        (sp.Symbol("x", positive=True) > x, "two different symbols"),
        (sp.Function("exp")(x) > 0, "not in the language"),
        (sp.gamma(x) > 0, "gamma"),
        (x < sp.oo, "not in the language"),
    ],
)
def test_what_would_be_misread_is_refused(expression, advice):
    with pytest.raises(InputError, match=advice):
        Translation().text(expression)
