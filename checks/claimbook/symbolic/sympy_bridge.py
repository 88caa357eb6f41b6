"""From terms to SymPy and back. What it answers is only ever a proposal. Importing this module imports SymPy."""

import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import sympy

from claimbook.budget import excused
from claimbook.errors import ClaimbookError
from claimbook.read.from_sympy import term_of
from claimbook.terms import ANALYTIC, Sort, Term, Variable, lam, opened, substitute, var

_PROPOSAL_COST = 0.05
_OPERATIONS = {name: getattr(sympy, name) for name in (*ANALYTIC, "floor")} | {
    "add": sympy.Add,
    "sub": operator.sub,
    "neg": operator.neg,
    "mul": sympy.Mul,
    "div": operator.truediv,
    "pow": sympy.Pow,
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
    "ceil": sympy.ceiling,
    "pi": lambda: sympy.pi,
}


def to_sympy(term: Term, symbols: Mapping[Term, Any]) -> Any:
    """Raises NotImplementedError unless the term is built from numbers and the keys of `symbols`."""
    if term in symbols:
        return symbols[term]
    if term.op == "num":
        return sympy.Rational(term.data)
    if term.op not in _OPERATIONS:
        raise NotImplementedError(f"SymPy is not given `{term.op}`")
    return _OPERATIONS[term.op](*(to_sympy(arg, symbols) for arg in term.args))


def proposed(function: Term, solve: Callable[[Any, Any], Any], sort: Sort) -> Term | None:
    """The function, now on this sort, that `solve` makes of a function's body and parameter.

    Every variable is taken to be positive, and of an answer by cases only the first is kept.
    """
    parameter, body = opened(function)
    others = sorted(body.free - {parameter}, key=hash)
    point, names = var("v0", sort), {var(f"v{k}", other.sort): other for k, other in enumerate(others, 1)}
    symbols = {term: sympy.Symbol(name.data, positive=True) for name, term in {point: parameter, **names}.items()}
    failures = (ClaimbookError, TypeError, ValueError, NotImplementedError, sympy.BasePolynomialError)
    with excused(_PROPOSAL_COST), suppress(*failures):
        result = solve(to_sympy(body, symbols), symbols[parameter]).replace(sympy.Piecewise, lambda first, *_: first[0])
        term = term_of(result, map(Variable, [point, *names]))
        return substitute(lam(point, term), names)
    return None
