"""The letter e, which is a variable to some writers and Euler's number to others."""

from claimbook.language.elementary import E
from claimbook.read.draft import Draft
from claimbook.terms import COMPARISONS, INT, Statement, Term, subterms, var

_LETTER = var("e")


def _is_exponential(term: Term) -> bool:
    return term.op == "pow" and term.args[0] is _LETTER and bool(term.args[1].free or term.args[1].loose)


def _is_in_a_run(draft: Draft) -> bool:
    """Of letters, as in a, b, c, d, e."""
    return "d" in draft.variables and not draft.variables.keys().isdisjoint("cf")


def is_eulers_number(draft: Draft, statement: Statement) -> bool:
    """In `e**x`, with no hypothesis on e, a variable would have no power at all."""
    if "e" not in draft.undeclared or not any(
        map(_is_exponential, subterms(*statement.hypotheses, statement.conclusion))
    ):
        return False
    powers = filter(_is_exponential, subterms(*statement.hypotheses, statement.conclusion))
    if _is_in_a_run(draft) and all(power.args[1].sort is INT for power in powers):
        return False  # any base has those
    return all(_is_exponential(part) for part in subterms(*statement.hypotheses) if _LETTER in part.args)


def other_reading(draft: Draft, statement: Statement) -> Statement | None:
    """The statement about Euler's number, unless e is plainly a variable: declared, bounded, defined, or after d."""
    if "e" not in draft.undeclared or _is_in_a_run(draft):
        return None
    for part in subterms(*statement.hypotheses):
        if part.op in COMPARISONS and (part.free == {_LETTER} or (part.op == "eq" and part.args[0] is _LETTER)):
            return None
    return statement.at({_LETTER: E.term})
