"""A refutation's witness as terms again. A result keeps it only as text."""

from contextlib import suppress

from claimbook.authoring import Claim
from claimbook.budget import Budget
from claimbook.errors import ClaimbookError
from claimbook.prove.goal import Library
from claimbook.read.parse import read_term
from claimbook.results import Result
from claimbook.terms import Statement, Term, make
from claimbook.verdict.judge import specialised
from claimbook.verdict.ledger import Ledger
from claimbook.verdict.points import PointSearch
from claimbook.verdict.written import run_point


def witness_of(
    claim: Claim, result: Result, ledger: Ledger, budget: Budget
) -> tuple[Statement, dict[Term, Term]] | None:
    """The statement on the spaces that the witness chose, and the value of each variable."""
    if result.witness is None:
        return None
    statement = claim.statement
    if "counterexample" not in claim.scripts:
        with suppress(ClaimbookError):
            values = {variable.term: _read(result.witness.values[variable.name]) for variable in statement.variables}
            statement.at(values)
            return statement, values
    if "counterexample" in claim.scripts:
        point = run_point(claim, "counterexample", ledger, Budget(0)).point  # its steps need no second proof
    else:
        point = PointSearch(statement, "counterexample", budget, Library()).advance(budget, up_to=3)
    if point is None:
        return None
    statement = specialised(statement, point.sorts)
    return statement, {variable.term: value for variable, value in zip(statement.variables, point.values, strict=True)}


def _read(value: object) -> Term:
    return make("list", *map(_read, value)) if isinstance(value, list) else read_term(str(value))
