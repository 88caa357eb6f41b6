"""A whole statement's goals, with its variables free: a bound variable may have lost the author's name for it."""

from collections.abc import Callable, Sequence

from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.prove.derived import close
from claimbook.prove.goal import Goal, Library
from claimbook.prove.obligations import prove_obligations
from claimbook.prove.portfolio import prove
from claimbook.terms import Statement, Term, apply


def prove_about(statement: Statement, formula: Term, budget: Budget, library: Library) -> Theorem | None:
    """The formula is closed over the statement's variables, in their order."""
    body, closed = _opened(statement, formula)
    theorem = prove(Goal(body, (), budget, library))
    return theorem and closed(theorem)


def prove_defined(
    statement: Statement, condition: Term, budget: Budget, library: Library, extra: Sequence[Theorem] = ()
) -> Theorem | Term:
    """The theorem, or the part of the condition that was not proved."""
    body, closed = _opened(statement, condition)
    outcome = prove_obligations(body, budget, library, extra)
    return closed(outcome) if isinstance(outcome, Theorem) else outcome


def _opened(statement: Statement, formula: Term) -> tuple[Term, Callable[[Theorem], Theorem]]:
    variables = [variable.term for variable in statement.variables] if formula.op == "forall" else []
    for variable in variables:
        formula = apply(formula.args[0], variable)
    return formula, lambda theorem: close(variables, [], theorem)
