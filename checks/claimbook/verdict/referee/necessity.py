"""Is each hypothesis needed? Drop it, and see what the judge makes of the rest."""

from msgspec.structs import replace

from claimbook.authoring.claims import Claim
from claimbook.authoring.library import library_for
from claimbook.budget import Budget
from claimbook.reviews import Necessity
from claimbook.terms import INT, ZERO, Statement, Term
from claimbook.terms.sameness import is_respect, without_respect
from claimbook.verdict.automatic import Gathering
from claimbook.verdict.judge import judge
from claimbook.verdict.ledger import Ledger
from claimbook.verdict.points import describe

_SECONDS_EACH = 0.45


def necessity(claim: Claim, ledger: Ledger, budget: Budget) -> list[Necessity]:
    statement = claim.statement
    positions = [k for k, given in enumerate(statement.hypotheses) if not _only_declares(given, statement)]
    trials = {k: Gathering(_without(statement, k), budget, library=library_for(claim)) for k in positions}
    waiting = [trial for trial in trials.values() if not _breaks(trial, budget.part(at_most=_SECONDS_EACH))]
    # What needed a written proof with the hypothesis will not be proved unaided without it.
    for trial in [] if "proof" in claim.scripts else waiting:
        trial.budget = budget.part(at_most=_SECONDS_EACH)
        trial.gather()
    shown = without_respect(statement).hypotheses
    return [_outcome(shown.index(statement.hypotheses[k]), trial, ledger) for k, trial in trials.items()]


def _only_declares(hypothesis: Term, statement: Statement) -> bool:
    """That a vector has an entry, or that an index is one, is part of what they are. So is a defining equation."""
    sizes = {size for variable in statement.variables for size in variable.shape}
    match hypothesis:
        case Term("and", (Term("le", (low, index)), Term("lt", (same, high)))):
            return low is ZERO and index is same and index.sort is INT and high in sizes
        case Term("eq", (Term("var") as name, value)) if value.free and name not in value.free:
            earlier = statement.hypotheses[: statement.hypotheses.index(hypothesis)]
            return not any(name in other.free for other in earlier)
    return is_respect(hypothesis) or any(hypothesis is (size >= 1) for size in sizes)


def _without(statement: Statement, position: int) -> Statement:
    rest = statement.hypotheses[:position] + statement.hypotheses[position + 1 :]
    return Statement(statement.variables, rest, statement.conclusion)


def _breaks(trial: Gathering, budget: Budget) -> bool:
    """A false instance tells a reader more than an undefined one, so it is looked for first."""
    trial.budget = budget
    return any(trial.look("counterexample", tiers, 0.9) or trial.look("undefined", tiers) for tiers in (1, 2))


def _outcome(position: int, trial: Gathering, ledger: Ledger) -> Necessity:
    verdict, evidence = judge(trial.statement, trial.evidence, ledger).verdict, trial.evidence
    if verdict in ("refuted", "undefined") and (point := evidence.undefined or evidence.counterexample):
        witness = replace(describe(trial.statement, point), sides=[])
        return Necessity(position, "refuted" if verdict == "refuted" else "undefined", witness)
    return Necessity(position, "proved" if verdict == "proved" else "open")
