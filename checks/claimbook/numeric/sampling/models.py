"""Z3's models as points. They reach thin sets, algebraic points and integer solutions that sampling misses."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import z3

from claimbook.kernel.encoding import Encoding, Logic
from claimbook.kernel.solver import solve
from claimbook.terms import BOOL, Term

_DIGITS = 20  # of an irrational value


class Model(NamedTuple):
    answer: str  # `sat`, `unsat` or `unknown`; only `sat` has values
    values: dict[Term, Fraction]  # of the numbers and truth values that Z3 took as unknowns; true is 1
    polynomials: dict[Term, list[Fraction]]  # of which the irrational values are roots, from the constant up


def model_of(formulas: Sequence[Term], logic: Logic, effort: int, seconds: float) -> Model:
    encoding = Encoding(logic)
    answer, solver = solve(encoding.script(formulas), logic, effort, seconds)
    model = Model(answer, {}, {})
    if answer != "sat":
        return model
    found = solver.model()
    by_name = {declared.name(): found[declared] for declared in found.decls() if not declared.arity()}
    for term, name in encoding.unknowns.items():
        value: Any = by_name.get(name)
        if term.sort is BOOL:
            model.values[term] = Fraction(z3.is_true(value))
        elif term.sort.numeric and z3.is_algebraic_value(value):
            model.values[term] = _fraction(value.approx(_DIGITS))
            model.polynomials[term] = list(map(_fraction, value.poly()))
        elif term.sort.numeric:
            model.values[term] = Fraction(0) if value is None else _fraction(value)
    return model


def _fraction(numeral: Any) -> Fraction:
    return Fraction(numeral.as_string())
