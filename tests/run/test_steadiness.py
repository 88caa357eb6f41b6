"""Verdicts follow from counted work. The machine is changed by changing its clock."""

from itertools import count
from pathlib import Path
from time import process_time

import pytest

from claimbook import budget
from claimbook.budget import Budget, charge, clock_stops, in_real_time, worked
from claimbook.run.project import Project
from claimbook.run.workers import Limits, run_one

NESBITT = "x / (y + z) + y / (x + z) + z / (x + y) >= 3 / 2"
POSITIVE = "y, z = real('y'), real('z'); given(x > 0, y > 0, z > 0)"


@pytest.fixture
def clock(monkeypatch):
    """Sets what the CPU clock reads, and has the machine's speed measured by it."""

    def use(reading):
        monkeypatch.setattr(budget, "process_time", reading)
        budget._slowness.cache_clear()

    yield use
    budget._slowness.cache_clear()


def stall(monkeypatch):
    """From now on, each look at the clock finds that an hour has gone."""
    budget.backstop(1)
    monkeypatch.setattr(budget, "process_time", count(0, 3600).__next__)


def verified(seconds, cache=None):
    with Project(["claims"], jobs=1, cache=cache, seconds=seconds) as project:
        project.verify()
        return {result.id: result for _, result in project.decided}


def test_work_spends_a_budget_and_each_that_holds_it(clock):
    clock(lambda: 0.0)
    stops, whole = clock_stops(), Budget(10)
    part = whole.part(0.5, at_most=2)
    charge(1.9)
    assert not part.spent
    charge(0.1)
    assert part.spent
    assert whole.left == pytest.approx(8, abs=0.01)
    assert clock_stops() == stops


def test_the_clock_ends_work_that_nothing_counts_and_says_so(clock):
    now = 0.0
    clock(lambda: now)
    stops, whole = clock_stops(), Budget(10)
    part = whole.part(at_most=1)
    now = 2.0
    assert not part.spent
    now = 4.0
    assert part.spent
    assert clock_stops() > stops
    assert whole.left == pytest.approx(9, abs=0.01)


def test_in_real_time_only_the_clock_spends_a_budget(clock):
    now = 0.0
    clock(lambda: now)
    with in_real_time():
        whole = Budget(5)
    charge(100)
    now = 2.0
    assert whole.left == 3
    now = 5.0
    assert whole.spent


def test_a_slower_machine_gets_a_later_backstop(clock):
    clock(process_time)
    usual = budget.backstop(1)
    clock(lambda: 100 * process_time())
    assert budget.backstop(1) > 4 * usual


@pytest.mark.parametrize(("seconds", "verdict"), [(0.02, "open"), (3, "proved")])
def test_a_slow_clock_changes_neither_the_verdict_nor_the_work(folder, clock, seconds, verdict):
    from claimbook.run.jobs import verify_claim

    file = folder.claim("claims/a.py", "a", NESBITT, first=POSITIVE).absolute()

    def decided():
        with Project(["claims"]) as project:
            result = verify_claim(project.index, file, "a", seconds)
        return result.verdict, result.timed_out, result.searched, worked()

    clock(lambda: 0.0)
    instant = run_one(decided, Limits(60))
    clock(lambda: 4 * process_time())
    assert run_one(decided, Limits(60)) == instant
    assert instant[:2] == (verdict, False)


def test_running_out_of_work_is_cached_and_running_out_of_time_is_not(folder, monkeypatch):
    folder.claim("claims/a.py", "a", NESBITT, first=POSITIVE)
    with monkeypatch.context() as patch:
        stall(patch)
        stopped = folder.lines("verify")["a"]
    assert (stopped["verdict"], stopped["timed_out"]) == ("open", True)
    assert "the clock stopped" in stopped["reason"]
    assert folder.verdicts() == {"a": "proved"}

    first, second = (verified(0.02, Path("other"))["a"] for _ in range(2))
    assert (first.verdict, first.timed_out, first.cached, second.cached) == ("open", False, False, True)


LEMMA = """
from claimbook import *

f = symbol("f", Maps(Reals, Reals))

@cited("f-large", source="A textbook")
def large():
    return f(real("x")) >= 2

@lemma("hard")
def hard():
    return f(real("x")) >= 1

@claim("user", expect="conditional")
def user():
    return f(real("x")) > 0

hard.proof(lambda proof: proof.conclude(by=large))
user.proof(lambda proof: proof.conclude(by=hard))
"""


def test_a_lemma_that_the_clock_stopped_is_tried_again(folder, monkeypatch):
    from claimbook.verdict.ledger import Ledger

    folder.write("claims/a.py", LEMMA)
    derive = Ledger.derive
    with monkeypatch.context() as patch:
        patch.setattr(Ledger, "derive", lambda *arguments: stall(patch) or derive(*arguments))
        stopped = folder.lines("verify")["user"]
    assert (stopped["verdict"], stopped["timed_out"]) == ("open", True)
    assert "the lemma `hard`" in stopped["reason"]
    assert folder.verdicts() == {"user": "conditional"}
