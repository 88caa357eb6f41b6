"""Slips in a module get a line and a remedy, and never a verdict on some other statement."""

from textwrap import indent

import pytest

MODULE = """\
from claimbook import *


@claim("it", expect="proved")
def it():
    x = real("x")
    given(x > 0)
    return x > -1


@it.proof
def _(proof, x):
    proof.have(x >= 0)
"""


def failure(folder):
    (line,) = folder.lines("verify").values()
    assert line["verdict"] == "error"
    return line["fault"], line["reason"]


@pytest.mark.parametrize(
    ("right", "wrong", "line", "remedy"),
    [
        ("given(x > 0)", "x > 0", 7, "given(...)"),
        ("given(x > 0)", "every(2, lambda i: x > i)", 7, "given(...)"),
        ("given(x > 0)", "x > 0, x < 1", 7, "given(...)"),
        ("given(x > 0)", "has_derivative(exp, x, 1)", 7, "given(...)"),
        ("given(x > 0)", "given(x > 2*10^6)", 7, "`**`"),
        ("given(x > 0)", "given(*[x > 2^k for k in range(3)])", 7, "`**`"),
        ("given(x > 0)", "fs = [lambda t: c * t for c in (1, 2)]", 7, "`c=c`"),
        ("given(x > 0)", "for c in (1, 2): fs.append(lambda t: c * t)", 7, "`c=c`"),
        ("given(x > 0)", "for c in (1, 2):\n        def f(t): return c * t\n        fs[c] = f", 8, "`c=c`"),
        ("return x > -1", "return x > -1\n    + x", 9, "parentheses"),
        ("proof.have(x >= 0)", "x >= 0", 13, "proof.have(...)"),
        ("proof.have(x >= 0)", "proof.block(x > 1)", 13, "with proof.block(...):"),
        ("@claim(", "claim(", 4, "without its `@`"),
        ('@claim("it", expect="proved")', "@lemma", 4, '@lemma("my-id")'),
        ('@claim("it", expect="proved")', "@claim", 4, 'expect="proved"'),
        ("@it.proof", "@it.proof()", 11, "`@it.proof` takes no parentheses"),
        ('real("x")', 'reals("x")', 6, "write `real`"),
        ("from claimbook import *", "import math", 4, "from claimbook import *"),
        ("return x > -1", "return sqr(x) > 0", 8, "did you mean `sqrt`?"),
        ("return x > -1", "return norm(x) > 0", 8, "from claimbook.theory.norms import norm"),
        ("return x > -1", 'return vector("v", 2).sum() > 0', 8, "total(x.size"),
        ("proof.have", "proof.hav", 13, "did you mean `have`?"),
        ("import *", "import *; from claimbook.theory import gibbs", 1, "from claimbook.theory.entropy import gibbs"),
    ],
)
def test_a_slip_gets_its_line_and_remedy(folder, right, wrong, line, remedy):
    folder.write("claims/it.py", MODULE.replace(right, wrong))
    fault, reason = failure(folder)
    assert fault == f"claims/it.py:{line}"
    assert remedy in reason


def test_a_hypothesis_is_not_lost_in_a_loop_or_a_helper(folder):
    head, body = MODULE.replace("given(x > 0)", "x > 0").split("\n\n\n", 1)
    folder.write("claims/it.py", f"{head}\n\nfor c in [1]:\n{indent(body, '    ')}")
    assert failure(folder)[0] == "claims/it.py:7"
    folder.write("claims/it.py", MODULE.replace("given(x > 0)", "helper(x)") + "def helper(x):\n    x > 0\n")
    assert failure(folder)[0] == "claims/it.py:15"


def test_bits_and_bound_lambdas_are_no_slips(folder):
    hypothesis = "given(*[f(x) > 0 for f in [lambda t, c=c: (c ^ 1) * t for c in (2, 3)]])"
    folder.write("claims/it.py", MODULE.replace("given(x > 0)", hypothesis))
    assert folder.verdicts() == {"it": "proved"}


def test_other_functions_in_the_module_are_left_alone(folder):
    other = "def example(*_):\n    return lambda f: f\n@example(1)\ndef helper(a):\n    a < 1\n"
    folder.write("claims/it.py", MODULE + other)
    assert folder.verdicts() == {"it": "proved"}


def test_a_comment_in_another_encoding_is_found(folder):
    folder.write("claims/it.py", "").write_bytes(MODULE.replace("x > 0)", "x > 0)  # Grönwall").encode("latin-1"))
    fault, reason = failure(folder)
    assert fault == "claims/it.py:7"
    assert "save the file as UTF-8" in reason
