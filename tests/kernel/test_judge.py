"""The judge and the ledger, given evidence by hand."""

from dataclasses import dataclass

import pytest

from claimbook import kernel
from claimbook.errors import ClaimbookError
from claimbook.kernel.definedness import well_defined
from claimbook.terms import *
from claimbook.verdict.judge import Evidence, Point, impossible, judge, required
from claimbook.verdict.ledger import Ledger

x, n, f = var("x"), var("n", INT), var("f", arrow(REAL, REAL))


def stating(conclusion, *hypotheses, variables=(x,)):
    return Statement.of(map(Variable, variables), hypotheses, conclusion)


def holds_at(statement, aim, *values):
    goal = required(statement, aim, tuple(map(num, values)))
    return kernel.evaluate(goal, 64).formula is goal


def test_a_constant_map_does_not_hide_an_undefined_argument():
    statement = stating(apply(f, 1 / x) > 0, variables=(f, x))
    assert not holds_at(statement, "counterexample", lam(x, ZERO), 0)
    assert holds_at(statement, "undefined", lam(x, ZERO), 0)
    assert holds_at(statement, "counterexample", lam(x, ZERO), 1)
