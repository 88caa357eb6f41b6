"""From text to verdict, with each verdict held against Python's own reading of the text."""

import re
import traceback
from collections import Counter
from fractions import Fraction

import pytest

from claimbook.budget import Budget
from claimbook.read.parse import read_statement
from claimbook.run.failures import Failure
from claimbook.run.workers import Limits, run_one
from claimbook.verdict.decide import decide_statement
from claimbook.verdict.ledger import Ledger

from . import CASES
from .arithmetic import Unsure
from .random_statements import Statements
from .text_values import text_value

SECONDS, BATCH, POINTS = 0.15, 500, 24
EXCLUDED_BY = {"proved": {"false", "undefined"}, "vacuous": {"true", "false", "undefined"}}
AT_WITNESS = {"refuted": "false", "undefined": "undefined", "proved": "true"}


def replayed(problem, instance, random):
    """Variables that the statement leaves out may have any value."""
    try:
        values = {
            name: text_value(text, {}) if isinstance(text, str) else [text_value(entry, {}) for entry in text]
            for name, text in instance.values.items()
        }
    except Unsure:
        return "unsure"
    return problem.outcome(random.point() | values)


def checked_verdict(seed, ledger):
    random = Statements(seed)
    problem = random.problem()
    statement = read_statement(problem.claim, problem.given, problem.integers, problem.vectors)
    result = decide_statement(statement, ledger, Budget(SECONDS)).result
    assert result.verdict in ("proved", "bounded", "refuted", "undefined", "vacuous", "open"), result.reason
    if result.verdict in AT_WITNESS:
        instance = result.witness or result.example
        assert replayed(problem, instance, random) in (AT_WITNESS[result.verdict], "unsure"), instance.values
    scope = {name: sizes.split(", ") for name, sizes in re.findall(r"(\w+) = ([^;]+)", result.scope)}
    if impossible := EXCLUDED_BY.get("proved" if scope else result.verdict):
        for _ in range(POINTS):
            point = random.point(**{name: Fraction(random.choice(sizes)) for name, sizes in scope.items()})
            assert problem.outcome(point) not in impossible, (result.verdict, point)
    return result.verdict


def run_batch(seeds):
    """The count of each verdict, and a report on each fault."""
    verdicts, faults, ledger = Counter(), [], Ledger()
    for seed in seeds:
        try:
            verdicts[checked_verdict(seed, ledger)] += 1
        except Exception:
            faults.append(f"case {seed}: {Statements(seed).problem()}\n{traceback.format_exc(-4)}")
    return verdicts, faults


def in_worker(seeds):
    """A batch whose worker dies is halved, until the case that kills it stands alone."""
    answer = run_one(lambda: run_batch(seeds), Limits(10 + len(seeds) * SECONDS))
    if not isinstance(answer, Failure):
        return answer
    if len(seeds) == 1:
        return Counter(), [f"case {seeds[0]}: {Statements(seeds[0]).problem()}\n{answer.reason}"]
    (left, left_faults), (right, right_faults) = in_worker(seeds[::2]), in_worker(seeds[1::2])
    return left + right, left_faults + right_faults or [f"{seeds}, only together: {answer.reason}"]


@pytest.mark.parametrize("first", range(0, CASES, BATCH))
def test_no_verdict_is_wrong_and_nothing_crashes(first):
    seeds = range(first, min(first + BATCH, CASES))
    verdicts, faults = in_worker(seeds)
    print(dict(verdicts))
    assert not faults, "\n".join(faults)
    assert min(verdicts[name] for name in AT_WITNESS) >= len(seeds) // 20
