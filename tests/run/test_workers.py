import ctypes
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from claimbook.budget import Budget
from claimbook.run.failures import Failure
from claimbook.run.libraries import excuse_imports
from claimbook.run.process import ask
from claimbook.run.workers import Helper, Limits, run_each, run_one


def loop():
    while True:
        pass


def hoard():
    return [bytearray(50 << 20) for _ in range(100)]


@pytest.mark.parametrize(
    ("job", "kind", "cause"),
    [
        (loop, "time", "1 s of CPU time"),
        (hoard, "memory", "out of memory"),
        (lambda: sys.exit(3), "crash", "sys.exit(3)"),
        (lambda: ctypes.string_at(0), "crash", "Segmentation fault"),
        (lambda: 1 / 0, "exception", "ZeroDivisionError"),
        (input, "exception", "EOFError"),
    ],
)
def test_a_bad_job_costs_only_itself(job, kind, cause):
    jobs = [lambda: 1, job, lambda: 2]
    values = {o.item: o.value for o in run_each(lambda work: work(), jobs, Limits(1, megabytes=100), 2)}
    failure = values.pop(job)
    assert sorted(values.values()) == [1, 2]
    assert failure.kind == kind
    assert cause in failure.reason
    assert failure.place.file == __file__


def test_a_silent_exit_is_a_crash():
    assert run_one(lambda: os._exit(0), Limits(5)) == Failure("crash", "its process exited with status 0")


def test_a_waiting_job_meets_the_wall_clock_and_says_so():
    result = run_one(lambda: time.sleep(60), Limits(5, wall_seconds=0.2)).result("slow")
    assert (result.verdict, result.timed_out) == ("open", True)
    assert "wall clock" in result.reason


def test_output_is_kept_apart_and_bounded(capfd):
    [outcome] = run_each(lambda _: [print("x" * 999) for _ in range(5000)] and print("end"), [0], Limits(5))
    assert outcome.printed.endswith("end\n")
    assert len(outcome.printed) < 20_000
    assert capfd.readouterr() == ("", "")


def test_jobs_share_no_state_and_may_return_much():
    seen = []
    outcomes = run_each(lambda k: (seen.append(k), list(seen), bytes(3 << 20)), range(4), Limits(5), 1)
    assert [(o.value[1], len(o.value[2])) for o in outcomes] == [([k], 3 << 20) for k in range(4)]


AS_ON_MACOS = """
import signal
from claimbook.run import process
signal.signal(signal.SIGIO, signal.SIG_IGN)
process._SIGIO_IS_FATAL = False
"""
SLEEPERS = """
import subprocess, os, sys
from claimbook.run.workers import Limits, run_each
def work(k):
    child = subprocess.Popen(["sleep", "60"])
    with open(sys.argv[1], "a") as log:
        print(os.getpid(), child.pid, file=log)
    child.wait()
list(run_each(work, range(4), Limits(60), 2))
"""


def alive(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("system", ["", AS_ON_MACOS], ids=["linux", "macos"])
def test_stopping_the_parent_leaves_no_process(tmp_path, stop, system):
    log = tmp_path / "pids"
    log.touch()
    parent = subprocess.Popen(
        [sys.executable, "-c", system + SLEEPERS, log],
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert eventually(lambda: len(log.read_text().split()) == 4)
    parent.send_signal(stop)
    parent.wait(30)
    assert eventually(lambda: not any(map(alive, log.read_text().split())))


def test_an_import_is_not_charged_to_the_budget(tmp_path, monkeypatch):
    (tmp_path / "slow.py").write_text(
        "from time import process_time as now\nend = now() + 0.3\nwhile now() < end: pass"
    )
    monkeypatch.syspath_prepend(tmp_path)

    def spent(prepare):
        prepare()
        budget = Budget(0.01)
        import slow  # noqa: F401

        return budget.spent

    assert [run_one(lambda p=prepare: spent(p), Limits(5)) for prepare in (int, excuse_imports)] == [True, False]


def test_a_helper_starts_from_the_parent_and_may_ask_in_turn():
    seen = []

    def count_down(k):
        seen.append(k)
        return [list(seen), *ask(k - 1)] if k else []

    [outcome] = run_each(count_down, [3], Limits(5), 1, helper=Helper(count_down, Limits(5), lambda k: k))
    assert outcome.value == [[3], [2], [1]]


def test_a_helper_that_crashes_is_the_answer_and_no_helper_is_none():
    crashing = Helper(lambda _: os._exit(0), Limits(5), str)
    [outcome] = run_each(lambda k: [ask(k)], [0], Limits(5), helper=crashing)
    assert outcome.value == [Failure("crash", "its process exited with status 0")]
    assert run_one(lambda: [ask(0)], Limits(5)) == [None]


def test_two_requests_on_one_topic_take_turns(tmp_path):
    def once(_):
        if (tmp_path / "done").exists():
            return "found"
        assert eventually(lambda: len(list(tmp_path.iterdir())) == 2)
        time.sleep(0.05)
        (tmp_path / "done").touch()
        return "made"

    def work(name):
        (tmp_path / name).touch()
        return ask("lemma")

    outcomes = run_each(work, "ab", Limits(5), 2, helper=Helper(once, Limits(5), str))
    assert sorted(outcome.value for outcome in outcomes) == ["found", "made"]


def test_jobs_that_ask_for_each_other_do_not_wait_for_ever():
    other = {"a": "b", "b": "a"}
    outcomes = run_each(
        lambda k: ask(other[k]), "ab", Limits(5), 2, helper=Helper(str.upper, Limits(5), str), topic=str
    )
    assert {outcome.item: outcome.value for outcome in outcomes} == {"a": "B", "b": "A"}
