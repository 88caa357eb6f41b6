"""The commands, where something around them is closed, full or out of date."""

import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from claimbook.run.workers import Limits, run_one

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def claimbook(*arguments, **options):
    return subprocess.run([sys.executable, "-m", "claimbook", *arguments], capture_output=True, text=True, **options)


@pytest.mark.parametrize("closed", [1, 2])
def test_a_closed_stream_loses_only_its_own_text(folder, closed):
    folder.claim("claims/a.py", "a")
    run = claimbook("verify", preexec_fn=lambda: os.close(closed))
    assert (run.returncode, run.stderr, "1 proved" in run.stdout) == (0, "", closed == 2)


def test_an_ascii_locale_escapes_what_it_cannot_show(folder):
    folder.claim("claims/é.py", "a", "real('θ') > 0", expect="refuted")
    run = claimbook("verify", env=os.environ | ASCII)
    assert (run.returncode, run.stderr) == (0, "")
    assert r"\u03b8 = " in run.stdout


def test_a_caller_may_ignore_its_children():
    def spin():
        while True:
            pass

    before = signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    try:
        answers = [run_one(work, Limits(1)) for work in (lambda: run_one(lambda: 7, Limits(1)), os.abort, spin)]
    finally:
        signal.signal(signal.SIGCHLD, before)
    assert [answers[0], answers[1].kind, answers[2].kind] == [7, "crash", "time"]


def test_new_leaves_nothing_when_it_cannot_write(folder, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python would leave bytecode cut short
    run = claimbook("new", "demo", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert (run.returncode, os.listdir()) == (2, [])
    assert folder.run("new", "demo").status == 0


def test_recheck_says_when_the_cache_cannot_be_written(folder):
    folder.claim("claims/a.py", "a")
    folder.write(".claimbook", "a file in the way")
    run = folder.run("recheck")
    assert run.status == 1
    assert "could not be stored in .claimbook (Not a directory)" in run.out


def test_the_job_summary_lists_every_failure_as_text(folder, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(folder.write("summary.md", "earlier\n")))
    for k in range(11):
        folder.write(f"claims/m{k}.py", r"raise ValueError('<b>\n\n# heading')")
    folder.run("verify")
    summary = Path("summary.md").read_text()
    assert summary.startswith("earlier\n")
    assert summary.count("ValueError: &lt;b&gt;<br><br># heading</td></tr>") == 11
