"""A declaration means what it meant at its line, whatever the module does further down."""

import pytest

HEAD = "from claimbook import *\n"
FALSE_THEN_TRUE = {
    "constant": ("L = 1", "L", "L = 3"),
    "deleted": ("L = 1", "L", "del L; L = 3"),
    "list": ("Ls = [1]", "Ls[-1]", "Ls.append(3)"),
    "nested-dict": ("D = {'a': {'L': 1}}", "D['a']['L']", "D['a']['L'] = 3"),
    "set": ("S = {1}", "max(S)", "S.add(3)"),
    "alias": ("A = [1]; B = (A,)", "B[0][0]", "A[0] = 3"),
    "namespace": ("from types import SimpleNamespace; c = SimpleNamespace(L=1)", "c.L", "c.L = 3"),
    "class": ("class C: L = 1", "C.L", "C.L = 3"),
    "instance": ("class C: L = 1\nc = C()", "c.L", "c.L = 3"),
    "slots": ("class C: __slots__ = ['L']\nc = C(); c.L = 1", "c.L", "c.L = 3"),
    "method": ("L = 1\nclass C:\n    @property\n    def v(self): return L", "C().v", "L = 3"),
    "helper": ("def f(): return 1", "f()", "def f(): return 3"),
    "through-helper": ("L = 1\ndef f(): return L", "f()", "L = 3"),
    "default": ("Ls = [1]\ndef f(Ls=Ls): return Ls[0]", "f()", "Ls[0] = 3"),
    "partial": ("from functools import partial; Ls = [1]; f = partial(max, Ls)", "f()", "Ls[0] = 3"),
    "memo": ("from functools import cache; L = 1\n@cache\ndef f(): return L", "f()", "L = 3; f()"),
    "used-memo": ("from functools import cache; L = 1\n@cache\ndef f(n): return L\nf(0)", "f(1)", "L = 3; f(1)"),
    "environment": ("import os; os.environ['L'] = '1'", "int(os.environ['L'])", "os.environ['L'] = '3'"),
    "seed": ("import random; random.seed(1)", "random.choice([1, 3])", "random.seed(0)"),
    "generator": ("from random import Random; rng = Random(1)", "rng.choice([1, 3])", "rng.seed(0)"),
    "by-text": ("L = 1", "globals()['L']", "L = 3"),
    "array": ("import numpy; a = numpy.array([1])", "int(a[0])", "a[0] = 3"),
    "other-module": ("from . import settings", "settings.L", "settings.L = 3"),
    "helper-below": ("L = 1", "f()", "def f(): return L\nL = 3"),
}


def bound(id, constant):
    """True when the constant is at least 2."""
    return (
        f'@claim("{id}", expect="proved")\ndef _():\n    x = real("x")\n    return abs(2 * x) <= {constant} * abs(x)\n'
    )


def test_a_change_reaches_only_the_claims_below_it(folder):
    folder.write("claims/settings.py", "L = 1")
    for name, (before, constant, change) in FALSE_THEN_TRUE.items():
        parts = [before, bound(f"{name}.above", constant), change, bound(f"{name}.below", constant)]
        folder.write(f"claims/{name}.py", HEAD + "\n".join(parts))
    verdicts = folder.verdicts()
    assert {name: (verdicts[f"{name}.above"], verdicts[f"{name}.below"]) for name in FALSE_THEN_TRUE} == dict.fromkeys(
        FALSE_THEN_TRUE, ("refuted", "proved")
    )


def test_a_definition_keeps_its_defaults(folder):
    declared = "W, L = [1], 1\n@definition\ndef f(x, w=W, g=lambda t: L * t): return w[0] + g(x)\nW[0] = L = 3"
    folder.claim("claims/a.py", "a", "f(x) == 1 + x", head=declared)
    assert folder.verdicts() == {"a": "proved"}


def test_every_kind_of_declaration_keeps_its_turn_of_a_loop(folder):
    folder.write(
        "claims/loop.py",
        """
        from claimbook import *

        f = symbol("f", Maps(Integers, Reals))

        def declare():
            for k in (1, 2):
                @definition
                def scaled(x: Real) -> Real:
                    return k * x

                @computed
                def power(n: int) -> int:
                    return k**n

                @cited(f"known-{k}", source="A textbook")
                def known():
                    return f(k) >= k

                @lemma(f"step-{k}")
                def step():
                    return f(k) > k - 1

                @step.proof
                def _(proof):
                    proof.conclude(by=known)

                @claim(f"all-{k}", expect="conditional")
                def it():
                    return (f(k) + scaled(3) + power(2) > 4 * k + k * k - 1) & (power(1) == k)

                @it.proof
                def _(proof):
                    proof.have(f(k) > k - 1, by=step)

                @claim(f"narrow-{k}", expect="refuted")
                def narrow():
                    return real("x") != 1000 * k

                @narrow.counterexample
                def _(proof):
                    proof.take(x=1000 * k)

        declare()
        """,
    )
    lines = folder.lines("verify")
    assert {lines[f"all-{k}"]["verdict"] for k in (1, 2)} == {"conditional"}, lines["all-1"]
    assert [lines[f"all-{k}"]["assumes"] for k in (1, 2)] == [["known-1", "power"], ["known-2", "power_2"]]
    assert [lines[f"narrow-{k}"]["witness"] for k in (1, 2)] == [{"x": "1000"}, {"x": "2000"}]
    assert folder.run("recheck").status == 0


@pytest.mark.parametrize(
    ("above", "constant", "below", "cause"),
    [
        ("", "L", "L = 1\nL = 3", "`L` has no value yet"),
        ("", "L", "for L in (1, 3): pass", "`L` has no value yet"),
        ("", "f()", "def f(): return L\nL = 1\nL += 2", "`L` has no value yet"),
        ("", "floor(1)", "def floor(x): return 3", "`floor` is built in here"),
        ("D = {}", "D['L']", "D['L'] = 3", "fill them in above"),
        ("it = iter([1, 3])", "next(it)", "next(it)", "list_iterator that the module changes"),
        ("it = (k for k in (1, 3))", "next(it)", "next(it)", "generator that the module changes"),
    ],
)
def test_what_has_no_single_meaning_is_refused(folder, above, constant, below, cause):
    folder.write("claims/a.py", f"{HEAD}{above}\n{bound('a', constant)}{below}")
    line = folder.lines("verify")["a"]
    assert line["verdict"] == "error"
    assert cause in line["reason"]


def test_later_data_may_take_a_built_in_name_and_a_helper_may_count(folder):
    folder.write("claims/a.py", f"{HEAD}{bound('a', 'max(1, 2) * floor(1.5)')}max = floor = 0")
    head = "from itertools import count; serials = count()"
    folder.claim("claims/b.py", "b", "x * x >= -next(serials)", head=head, by="[]")
    assert folder.verdicts() == {"a": "proved", "b": "proved"}


def test_a_module_that_a_test_imported_first_is_read_again(folder):
    folder.write("conftest.py", "import claims.a")
    folder.write("claims/__init__.py", "")
    folder.claim("claims/a.py", "a", "(1 - 2**-64) * (x * x + 0.5) < x * x + 0.5")
    assert "1 passed" in folder.python("-m", "pytest", "-q").stdout


def test_one_name_for_two_notions_is_refused(folder):
    for name, base in (("two", 2), ("three", 3)):
        folder.write(f"claims/{name}.py", f"{HEAD}@computed\ndef power(n: int) -> int:\n    return {base}**n")
    folder.claim("claims/a.py", "a", "two.power(3) == three.power(3)", head="from . import two, three")
    folder.claim("claims/b.py", "b", "p == q", head="p, q = (symbol('c', Reals) for _ in 'pq')")
    reasons = {id: line["reason"] for id, line in folder.lines("verify").items()}
    assert "`power` names a computation" in reasons["a"]
    assert "has a symbol `c` already" in reasons["claims/b.py"]
