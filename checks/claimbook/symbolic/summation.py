"""Closed forms that SymPy proposes for sums, products and integrals. Importing this module imports SymPy."""

from functools import cache
from typing import Any

import sympy
from sympy.concrete.gosper import gosper_term
from sympy.integrals.manualintegrate import manualintegrate

from claimbook.symbolic.sympy_bridge import proposed
from claimbook.terms import INT, REAL, Term


@cache
def antidifference(op: str, function: Term) -> Term | None:
    """F with F(i + 1) - F(i) = function(i) for a `sum`, or with that quotient for a `prod`."""
    solve = _telescoping_product if op == "prod" else _telescoping_sum
    return proposed(function, lambda body, index: sympy.factor(solve(body, index)), INT)


@cache
def antiderivative(function: Term) -> Term | None:
    return proposed(function, manualintegrate, REAL)


def _telescoping_sum(body: Any, index: Any) -> Any:
    # Gosper's algorithm knows powers of a symbol, but no exponentials.
    ratios = {e: (sympy.Dummy(), sympy.exp(e.args[0].diff(index))) for e in body.atoms(sympy.exp) if e.has(index)}
    body = body.subs({e: e.subs(index, 0) * ratio**index for e, (ratio, _) in ratios.items()})
    parts = [sympy.factor(body)] if body.is_rational_function(index) or not body.is_Add else body.args
    return sympy.Add(*(gosper_term(part, index) * part for part in parts)).subs(ratios.values())


def _telescoping_product(body: Any, index: Any) -> Any:
    """For a rational function whose linear factors pair off."""
    numerator, denominator = sympy.fraction(sympy.cancel(body))
    tops, bottoms = (sorted(sympy.real_roots(part, index)) for part in (numerator, denominator))
    return sympy.Mul(
        *(
            (index - root) ** (1 if a < b else -1)
            for a, b in zip(tops, bottoms, strict=True)
            for root in (max(a, b) - k for k in range(int(abs(a - b))))
        )
    )
