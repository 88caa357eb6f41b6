import pytest
import sympy as sp

from claimbook import check
from claimbook.printing import formal
from claimbook.read.from_sympy import term_of
from claimbook.read.parse import read_statement, read_term
from claimbook.read.source import InputError

x, y = sp.symbols("x y")
m, i, j = sp.symbols("m i j", integer=True)
n = sp.Symbol("n", integer=True, positive=True)
p, q = sp.Dummy("k", integer=True), sp.Dummy("k", integer=True)


def shown(claim, *given, **options):
    printed = formal(read_statement(claim, given, **options))
    return [each.text for each in (*printed.hypotheses, printed.conclusion)]


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (sp.log(x) <= x / y, "log(x) <= x/y"),
        (sp.Eq(sp.sqrt(x), sp.Rational(1, 3)), "sqrt(x) == 1/3"),
        (sp.Ne(1 / sp.sqrt(x), 0.25), "1/sqrt(x) != 0.25"),
        (sp.Abs(x) < sp.Max(y, sp.pi), "abs(x) < max(pi, y)"),
        (sp.Piecewise((x, x > 0), (0, True)), "x if x > 0 else 0"),
        (sp.asinh(x) < sp.sign(y), "asinh(x) < sign(y)"),
        (sp.binomial(x, 3, evaluate=False), "binomial(x, 3)"),
        (sp.Float("1e-400") * x, "1e-400*x"),
        (sp.Float("1.00000000000000000001", 30) * x, "1.00000000000000000001*x"),
    ],
)
def test_expressions(expression, text):
    assert term_of(expression, []) is read_term(text)


@pytest.mark.parametrize(
    ("symbol", "hypotheses"),
    [
        (sp.Symbol("s", positive=True), ["s > 0"]),
        (sp.Symbol("s", positive=False), ["s <= 0"]),
        (sp.Symbol("s", zero=False, finite=True), ["s != 0"]),
        (sp.Symbol("s", odd=True, negative=True), ["s < 0", "s - 2*floor(s/2) == 1"]),
        (sp.Idx("s", (1, n)), ["n > 0", "s >= 1", "s <= n"]),
        (sp.Idx("s", (0, sp.oo)), ["s >= 0"]),
        (sp.IndexedBase("w", shape=(n,), positive=True)[0], ["n >= 1", "n > 0", "all(w[i] > 0 for i in range(n))"]),
    ],
)
def test_assumptions_become_hypotheses(symbol, hypotheses):
    assert shown(sp.sin(symbol) > x)[:-1] == hypotheses


def test_a_sum_includes_its_end_and_is_plain_where_it_runs_forwards():
    assert shown(sp.Sum(sp.IndexedBase("v", shape=(n,))[i], (i, 0, n - 1)) > 0)[-1] == "sum(v[i] for i in range(n)) > 0"
    assert " if " not in shown(sp.Sum(x * j, (j, i, m), (i, 1, m)) > 0, "m >= 0")[-1]
    assert " if " in shown(sp.Sum(x * i, (i, 1, m)) > 0, m >= -1)[-1]


@pytest.mark.parametrize(
    ("verdict", "claim", "given"),
    [
        ("proved", (k := sp.IndexedBase("k", shape=(n,), integer=True))[0] ** 2 >= k[0], []),
        ("proved", sp.Idx("j", (1, 5)) ** 2 <= 25, []),
        ("refuted", sp.Eq(sp.Sum(sp.Sum(p * q, (p, 1, 2)), (q, 1, 2)) * x, 10 * x), []),
        ("refuted", sp.Eq(p, q), []),
        ("refuted", sp.Sum(i**2, (i, 1, m)) >= 0, []),
        ("proved", sp.Eq(sp.Product(i + 1, (i, 4, 1)) * x, x / 12), []),
        ("proved", x < 3, [sp.And(x**3 + x > 0, sp.log(x) < 1)]),
        ("proved", x > 1, [sp.And(x > 0, sp.log(x - 1) < 1, sp.log(x) > 0)]),
        ("proved", x > 1, [sp.And(x > 0, sp.sqrt(x) > 1, sp.log(x - 1) < 1)]),
        ("undefined", x > 1, [sp.And(sp.sqrt(x) > 1, sp.log(x - 2) < 1)]),
        ("proved", sp.Or(1 / x > 0, sp.Eq(x**3, 0), x < 0), []),
        ("vacuous", sp.Implies(sp.And(x > 1, x**3 < 0), x > 5), []),
        ("undefined", sp.Piecewise((x, x > 0)) > -1, []),
        ("refuted", sp.Symbol("e") > 2, []),
    ],
    ids=str,
)
def test_verdicts(verdict, claim, given):
    assert check(claim, given, timeout=3).verdict == verdict


def test_declared_names_are_shared_with_text():
    f = sp.Function("f")
    options = {"variables": {"f": "real -> real", "y": "integer", "v": "real[3]"}}
    assert shown(f(x) > sp.IndexedBase("v")[y], "f(0) > x", **options) == ["f(0) > x", "f(x) > v[y]"]


@pytest.mark.parametrize(
    ("expression", "advice"),
    [
        (x == y, "Eq"),
        (sp.exp(1) > 0, "already True"),
        (x + 1, "not a formula"),
        (x > 1 / 3, "Rational"),
        (x > sp.Float(0.1, 30), "Rational"),
        (x > sp.Float("1e99999", 15), "limit"),
        (sp.Symbol("k", prime=True) > x, "prime"),
        (sp.Symbol("k", rational=True) > x, "rational"),
        (sp.Ne(sp.Symbol("z", complex=True) ** 2, -1), "complex"),
        (sp.Ne(sp.Symbol("z", imaginary=True), x), "real number"),
        (sp.Ne(sp.Symbol("z", extended_positive=True), x), "extended"),
        (sp.Ne(sp.Symbol("z", commutative=False), x), "real number"),
        (sp.Symbol("E") > 0, "another name"),
        (sp.Symbol("π") > 0, "another name"),
        (sp.Symbol("x", positive=True) > x, "two different symbols"),
        (sp.Idx("j", 3) > sp.Idx("j", 5) * x, "two different symbols"),
        (sp.IndexedBase("v")[0] > 0, "no length"),
        (sp.Function("exp")(x) > 0, "not in the language"),
        (sp.gamma(x) > 0, "factorial"),
        (x < sp.oo, "not in the language"),
        (sp.Sum(x**i, (i, 0, sp.oo)) > 0, "not in the language"),
    ],
    ids=str,
)
def test_what_would_be_misread_is_refused(expression, advice):
    with pytest.raises(InputError, match=advice):
        read_statement(expression)
