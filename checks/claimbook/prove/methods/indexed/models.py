"""Ask Z3 for values that meet some polynomial conditions. Random walkers miss those on a narrow ridge."""

from collections.abc import Sequence
from contextlib import suppress

import z3

from claimbook.kernel import Rejected
from claimbook.kernel.encoding import Encoding
from claimbook.kernel.solver import solve
from claimbook.terms import Term

EFFORT, SECONDS = 15_000, 0.03


def model_of(formulas: Sequence[Term]) -> dict[Term, float] | None:
    with suppress(Rejected):
        encoding = Encoding("real")
        answer, solver = solve(encoding.script(formulas), "real", EFFORT, SECONDS)
        if answer == "sat":
            model, named = solver.model(), encoding.unknowns.items()
            values = {
                term: model.eval(z3.Real(name), model_completion=True) for term, name in named if term.sort.numeric
            }
            return {term: float(value.as_decimal(17).rstrip("?")) for term, value in values.items()}
    return None
