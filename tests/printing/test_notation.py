"""A definition says how it is written, and two different things never print alike."""

import pytest

from claimbook import ClaimbookError, Map, Real, Reals, Vector, Vectors, definition, log, notation, total
from claimbook.printing import formal, show, to_latex, to_text
from claimbook.read.parse import read_statement
from claimbook.terms import INT, REAL, Statement, Variable, arrow, var
from claimbook.theory.softmax import softmax

from .test_printing import visible

x, y = (Reals.wrap(var(name)) for name in "xy")
u, v = (Vectors(3).wrap(var(name, arrow(INT, REAL))) for name in "uv")


def pair(a: Real, b: Real) -> Real:
    return a - 7 * b


@pytest.mark.parametrize(
    ("latex", "seen"),
    [
        (r"\lVert #1, #2\rVert", "‖x+1,xy‖2"),
        (r"#1 \oplus #2", "((x+1)⊕(xy))2"),
        (r"#1^{#2}_{*}", "((x+1)*xy)2"),
        (r"#1 - 7 #2", "(x+1−7(xy))2"),
        (r"B(#1 - #2)", "B(x+1−xy)2"),
    ],
)
def test_brackets_follow_from_the_template(latex, seen):
    shifted = definition(latex=latex)(lambda a, b: a + b + sum(latex.encode()))  # equal definitions share one look
    shown = visible(to_latex((shifted(x + 1, x * y) ** 2).term))
    assert shown.replace("\u2009", "").replace("∗", "*") == seen


def test_a_text_name_and_a_phrase():
    @definition(text="below", phrase="#1 is <b>under</b> #2 & $")
    def is_below(a: Real, b: Real):
        return a < b

    shown = show(is_below(x, y + 1).term)
    assert (shown.text, visible(shown.latex)) == ("below(x, y + 1)", "x is <b>under</b> y+1 & $")


def test_a_template_may_show_the_variable_of_a_map():
    @definition(latex=r"[#1]_{@1 = #2}")
    def value_at(f: Map, a: Real) -> Real:
        return f(a)

    assert visible(to_latex(value_at(lambda s: s + 41, y).term)) == "[s+41]s=y"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"latex": "#1"}, "each argument"),
        ({"phrase": "#1 #2 #3"}, "each argument"),
        ({"latex": r"\nonsense{#1}{#2}"}, "cannot be typeset"),
        ({"text": "#1 + #2"}, "a name, or a call"),
        ({"latex": "#1 #2", "phrase": "#1 #2"}, "keep one"),
    ],
)
def test_a_bad_template_is_refused(options, cause):
    with pytest.raises(ClaimbookError, match=cause):
        definition(**options)(pair)


def differ(first, second):
    shown = show((first == second).term)
    sides = shown.text.split(" == "), visible(shown.latex).split("=")
    return all(left != right for left, right in sides)


def test_an_authors_dot_is_not_the_built_in():
    @notation
    def dot(a: Vector, b: Vector) -> Real:
        return total(a.size, lambda i: 2 * a[i] * b[i])

    claim = (dot(u, v) == 2 * (u @ v)).term
    assert to_text(claim) == "dot(u, v) == 2*(u @ v)"
    statement = Statement.of([Variable(u.term), Variable(v.term)], [], claim)
    assert [each.name for each in formal(statement).definitions] == ["dot"]


def test_a_borrowed_look_is_given_up():
    @definition(latex=r"\langle #1, #2\rangle")
    def weighted(a: Vector, b: Vector) -> Real:
        return 3 * (a @ b)

    @definition(text="log")
    def binary_log(a: Real) -> Real:
        return log(a) / log(2)

    assert differ(weighted(u, v), u @ v)
    assert differ(binary_log(x), log(x))
    assert differ(definition(latex="#1 + #2")(lambda a, b: a + 2 * b)(x, y), x + y)


def test_one_name_for_two_definitions_is_numbered_throughout_a_statement():
    library = softmax

    def own():
        @definition
        def softmax(a: Vector) -> Vector:
            return 5 * a

        return softmax

    statement = Statement.of([Variable(u.term)], [(library(u) > 0).term], (own()(u) > 0).term)
    printed = formal(statement)
    assert (printed.hypotheses[0].text, printed.conclusion.text) == ("softmax(u) > 0", "softmax_2(u) > 0")
    assert [each.equation.text.partition("(")[0] for each in printed.definitions] == ["softmax", "softmax_2"]


@pytest.mark.parametrize(
    ("first", "second"), [("φ", "phi"), ("x1", "x_1"), ("eps", "epsilon"), ("λ", "lam"), ("ℓ", "ell")]
)
def test_two_variables_never_typeset_alike(first, second):
    printed = formal(read_statement(f"{second} > 0", [f"{first} > 0"]))
    assert visible(printed.conclusion.latex) == f"{second}>0" != visible(printed.hypotheses[0].latex)
    assert visible(printed.variables[1].name.latex) == second
