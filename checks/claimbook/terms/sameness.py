"""An array is a function on all the integers, of which only the entries in range count.

So a variable map on arrays comes with the hypothesis that it respects `==`, as does each quantifier over such maps.
"""

from dataclasses import replace

from claimbook.terms.statement import Statement
from claimbook.terms.term import Term

RESPECTS = "respects =="  # the definition's name, which no user's definition can have


def is_respect(formula: Term) -> bool:
    """Whether the formula says of a map that it takes equal arrays to equal values."""
    return formula.op == "call" and formula.data.name == RESPECTS


def without_respect(statement: Statement) -> Statement:
    """The statement as its reader thinks of it, to whom a map on arrays is a map on tuples."""
    hypotheses = tuple(given for given in statement.hypotheses if not is_respect(given))
    return replace(statement, hypotheses=hypotheses)
