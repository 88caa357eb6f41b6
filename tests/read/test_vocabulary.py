"""Typed text says what a claim module says, and knows a new definition with no change to the reader."""

import subprocess
import sys
from importlib import import_module
from math import inf
from pkgutil import walk_packages

import pytest

import claimbook.theory
from claimbook import *
from claimbook.authoring.stating import Stated
from claimbook.language.definitions import Defined
from claimbook.printing import formal
from claimbook.read import vocabulary
from claimbook.read.parse import read_statement
from claimbook.read.source import InputError
from claimbook.terms import plain
from claimbook.theory.any_norm import is_norm
from claimbook.theory.entropy import log_sum_exp
from claimbook.theory.limits import tends_to
from claimbook.theory.norms import norm
from claimbook.theory.softmax import softmax
from claimbook.theory.stochastic import distribution, identity

KINDS = {"x y": "real[n]", "A": "real[m, n]", "f": "real -> real", "F": "real[n] -> real", "r": "integer -> real"}


def in_python(write):
    def statement():
        n, m = sizes("n m")
        x, y = vectors("x y", n)
        maps = function("f", Reals, Reals), function("F", Vectors(n), Reals), function("r", Integers, Reals)
        values = dict(zip("nmxyAtfFr", [n, m, x, y, matrix("A", m, n), real("t"), *maps], strict=True))
        return write(*[values[name] for name in write.__code__.co_varnames[: write.__code__.co_argcount]])

    return Stated("example", statement).statement


def typed(text, given=(), **kinds):
    return read_statement(text, given, variables=KINDS | kinds)


SAME = {
    "2*x - y/t == -x*y": lambda x, y, t: 2 * x - y / t == -x * y,
    "A.T @ A @ x <= A[0]": lambda A, x: A.T @ A @ x <= A[0],
    "x.T @ y != A[1, 2] + A[1][2]": lambda x, y, A: x @ y != A[1, 2] + A[1, 2],
    "norm(x) + ‖x‖ <= norm(x, 1) - norm(y, inf)": lambda x, y: norm(x) + norm(x) <= norm(x, 1) - norm(y, inf),
    "relu(A) >= abs(x)**2": lambda A, x: relu(A) >= abs(x) ** 2,
    "sum(A[k] for k in range(m)) == x": lambda A, m, x: total(m, lambda k: A[k]) == x,
    "sum(z**2 for z in x) > sum(xᵢ for i in range(n))": lambda x, n: (
        total(n, lambda i: x[i] ** 2) > total(n, lambda i: x[i])
    ),
    "[x[i] + 1 for i in range(n)] == y": lambda x, y, n: vector_of(n, lambda i: x[i] + 1) == y,
    "distribution(softmax(x)) iff log_sum_exp(x) > t": lambda x, t: iff(distribution(softmax(x)), log_sum_exp(x) > t),
    "identity(n) @ x == x": lambda n, x: identity(n) @ x == x,
    "F(x + y) < f(r(m) + r[0])": lambda F, x, y, f, r, m: F(x + y) < f(r(m) + r(0)),
    "derivative(gelu, t) < derivative(lambda s: s*f(s), t)": lambda f, t: (
        derivative(gelu, t) < derivative(lambda s: s * f(s), t)
    ),
    "any(all(F(z) <= c for z in real[n]) for c in real)": lambda F, n: some(
        Reals, lambda c: every(Vectors(n), lambda z: F(z) <= c)
    ),
    "any(r(k) > 0 for k in range(m, inf))": lambda r, m: some(span(m, inf), lambda k: r(k) > 0),
    "is_norm(lambda z: F(z) + norm(A @ z))": lambda F, A, n: is_norm(map_of(Vectors(n), lambda z: F(z) + norm(A @ z))),
    "is_norm(lambda z in real[m]: norm(z))": lambda m: is_norm(map_of(Vectors(m), lambda z: norm(z))),
    "tends_to(lambda k: r(k)/2, t)": lambda r, t: tends_to(lambda k: r(k) / 2, t),
    "every(n, lambda i: iterate(f, i)(t) > 0)": lambda n, f, t: every(n, lambda i: iterate(f, i)(t) > 0),
}


@pytest.mark.parametrize("text", SAME)
def test_text_and_python_give_one_term(text):
    assert plain(typed(text).conclusion) is plain(in_python(SAME[text]).conclusion)


@pytest.mark.parametrize("text", [text for text in SAME if "real[m]" not in text])
def test_what_is_printed_reads_back(text):
    statement = typed(text)
    printed = formal(statement)
    assert typed(printed.conclusion.text).formula is statement.formula
    assert {each.name.text: each.domain.text for each in printed.variables}["F"] == KINDS["F"]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("norm(A) > 0", "Frobenius"),
        ("norm(x, t) > 0", "plain number"),
        ("A^T == A", "`.T`"),
        ("x² > 0", "each entry"),
        ("|x| > 0", "norm(x)"),
        ("x·y > 0", "`@`"),
        ("x @ x.T > 0", "transposes a matrix"),
        ("x @ A > 0", "do not match"),
        ("sum(A) > 0", "matrix"),
        ("x₁ > 0", "x[1]"),
        ("x(1) > 0", "x[i]"),
        ("f > 0", "apply it"),
        ("f(t, t) > 0", "takes none"),
        ("is_norm(lambda z: norm(z))", "several sizes"),
        ("exists n: x[0] > n", "another `n`"),
        ("compact(f, x)", "needs a function"),
    ],
)
def test_a_misuse_is_refused_with_the_fix(text, advice):
    with pytest.raises(InputError, match=r"^claim, column") as caught:
        typed(text)
    assert advice in str(caught.value)


def test_each_name_in_a_size_is_at_least_one():
    shown = formal(
        read_statement("w[0, 0] > v[0]", variables={"w": "real[T + 1, n]", "v": "real[n - k]", "T": "integer"})
    )
    assert [each.text for each in shown.hypotheses] == ["T >= 1", "n >= 1", "k >= 1", "n - k >= 1"]
    assert [each.text for each in formal(read_statement("v[0] > 0", vectors={"v": "n + 1"})).hypotheses] == [
        "n + 1 >= 1"
    ]


@pytest.mark.parametrize(
    "kinds",
    [{"v": "vector"}, {"v": "real[0]"}, {"v": "real[n]", "n": "real"}, {"n": "real", "v": "real[n]"}, {"exp": "real"}],
)
def test_a_bad_declaration_is_refused(kinds):
    with pytest.raises(InputError, match="column"):
        read_statement("t > 0", variables=kinds)


def test_a_leading_quantifier_makes_variables():
    assert read_statement("forall s > 0: all(s > k for k in range(2, inf))") == read_statement(
        "s > k", ["s > 0", "k >= 2"], variables={"s": "real", "k": "integer"}
    )
    shadowing = read_statement("all(s > 0 for s in real)", ["s > 1"])
    assert shadowing.conclusion.op == "forall"
    with pytest.raises(InputError, match="another `s`"):
        read_statement("forall s: s > 0", ["s > 1"])


def test_every_definition_of_the_library_is_a_word():
    for found in walk_packages(claimbook.theory.__path__, "claimbook.theory."):
        for name, value in vars(import_module(found.name)).items():
            if isinstance(value, Defined) and value.function.__module__ == found.name and not name.startswith("_"):
                assert vocabulary.word(name) is value


def test_the_library_is_loaded_only_when_named():
    code = """if True:
        import sys
        from claimbook.read.parse import read_statement
        def loaded(): return [name for name in sys.modules if name.startswith(("claimbook.theory.", "sympy"))]
        read_statement("sigmoid(x) <= softmax")
        assert loaded() == [], loaded()
        read_statement("norm(x) >= 0", variables={"x": "real[n]"})
        assert loaded() == ["claimbook.theory.norms"], loaded()
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_signature_says_how_a_new_word_is_called(monkeypatch):
    def slope(body: Map, end: Real):
        return exact(0) if end is inf or (isinstance(end, float) and end == -inf) else derivative(body, end)

    def least(domain, body, *conditions):
        return choose(domain, lambda z: both(*[test(z) for test in conditions], body(z) <= 0))

    def weighed(value: Real, given: Real = 1):
        return value * given

    def pairs(kind):
        return Arrays(2, kind)

    words = {"slope": slope, "least": least, "E": weighed, "pairs": pairs}
    monkeypatch.setattr(vocabulary, "word", words.get)
    new = typed(
        "slope(s*s, s, t) + slope(s, s, -inf) + E[t | p[0]] + E > least(z for z in real if z > t)", p="pairs real"
    )
    monkeypatch.undo()
    old = typed("derivative(lambda s: s*s, t) + 0 + t*p[0] + E > choose(z > t and z <= 0 for z in real)", p="real[2]")
    assert new == old
