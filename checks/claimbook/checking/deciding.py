"""Decide problems, each in a worker that is killed if it overruns."""

from collections.abc import Iterator, Sequence
from numbers import Real

from msgspec.structs import replace

from claimbook.authoring.library import library_for
from claimbook.budget import Budget, in_real_time
from claimbook.checking.problems import Problem
from claimbook.printing import formal
from claimbook.read.source import InputError
from claimbook.results import Result
from claimbook.run.failures import Failure
from claimbook.run.ledger import DiskLedger, lemma_prover
from claimbook.run.warming import warm
from claimbook.run.workers import Limits, run_each
from claimbook.verdict.decide import decide_statement

MAX_SECONDS, _WORTH_PRELOADING = 86_400, 10
_SEARCH_SHARE = 0.93  # the rest is for the last step to finish, and for printing
_DEPENDS_ON_E = (
    "the verdict depends on what `e` is; write `E` for Euler's number, "
    'or declare a variable with `--var "e: real"` or `"variables": {"e": "real"}`'
)


def decide_one(problem: Problem, seconds: float) -> Result:
    """Input that is refused raises."""
    problem.read()
    [result] = decide_each([problem], seconds, 1)
    if result.reason == _DEPENDS_ON_E:
        raise InputError(result.reason)
    return result


def decide_each(problems: Sequence[Problem | Result], seconds: float, jobs: int | None = None) -> Iterator[Result]:
    """In the order given. A result among the problems passes through."""
    if not (isinstance(seconds, Real) and 0 < seconds <= MAX_SECONDS):
        raise InputError(f"the timeout is a number of seconds above 0, up to {MAX_SECONDS:,}")
    ready = {number: item for number, item in enumerate(problems) if isinstance(item, Result)}
    waiting = [(number, item) for number, item in enumerate(problems) if isinstance(item, Problem)]
    if len(waiting) >= _WORTH_PRELOADING:
        warm("claimbook.prove")
        library_for(None).tagged()
    outcomes = run_each(lambda job: _decide(job[1], seconds), waiting, Limits(seconds), jobs, helper=lemma_prover())
    for wanted in range(len(problems)):
        while wanted not in ready:
            outcome = next(outcomes)
            number, problem = outcome.item
            result = _failed(problem, outcome.value) if isinstance(outcome.value, Failure) else outcome.value
            ready[number] = replace(result, id=problem.id, seconds=outcome.seconds)
        yield ready.pop(wanted)


@in_real_time()
def _decide(problem: Problem, seconds: float) -> Result:
    budget = Budget(seconds * _SEARCH_SHARE)
    try:
        reading = problem.read()
    except InputError as error:
        return problem.refused(str(error))
    ledger = DiskLedger()
    result = decide_statement(reading.statement, ledger, budget).result
    if result.witness is None or reading.with_eulers_number is None:
        return result
    # What holds of every e holds of Euler's number, but a failure stands only if it is one on both readings.
    other = decide_statement(reading.with_eulers_number, ledger, budget).result
    return result if other.verdict == result.verdict else problem.refused(_DEPENDS_ON_E)


def _failed(problem: Problem, failure: Failure) -> Result:
    if failure.kind not in ("time", "memory"):
        return problem.refused(failure.reason)
    try:
        read = formal(problem.read().statement)
    except InputError as error:
        return problem.refused(str(error))
    return Result(problem.id, "open", reason=failure.reason, formal=read, timed_out=failure.kind == "time")
