"""Verdicts arrive one by one, the quick ones first, and each is kept with the time that it had."""

import json
import subprocess
import sys

import pytest

from claimbook.run import project

# Only a lemma could say anything about the symbol.
UNDECIDED = "symbol('c', Reals) > x"


def test_a_verdict_is_printed_while_others_still_run(folder):
    folder.claim("claims/a.py", "a")
    waiting = "import os, time\n    while not os.path.exists('go'): time.sleep(0.01)"
    folder.claim("claims/b.py", "b", first=waiting)
    with subprocess.Popen([sys.executable, "-m", "claimbook", "verify", "--json"], stdout=subprocess.PIPE) as run:
        first = json.loads(run.stdout.readline())
        folder.write("go", "")
        assert [first["id"], *(json.loads(line)["id"] for line in run.stdout)] == ["a", "b"]


def test_long_attempts_come_after_every_other_claim(folder, monkeypatch):
    monkeypatch.setattr(project, "BRIEF_SECONDS", 0.2)
    logged = "open('log', 'a').write('{}')".format
    folder.claim("claims/a.py", "hard", UNDECIDED, first=logged("h"))
    folder.claim("claims/b.py", "written", first=logged("w"), by="[]")
    folder.claim("claims/c.py", "false", "x > 0", first=logged("f"))
    verdicts = folder.verdicts("-j1", "--timeout", "0.4")
    assert list(verdicts.items()) == [("false", "refuted"), ("written", "proved"), ("hard", "open")]
    with open("log") as log:
        assert log.read() == "hfwh"


def test_an_open_verdict_does_not_answer_for_a_longer_limit(folder):
    folder.claim("claims/a.py", "hard", UNDECIDED)
    folder.claim("claims/b.py", "easy")
    ran = [folder.ran("--timeout", seconds) for seconds in ("0.4", "0.4", "0.2", "0.5")]
    assert ran == [{"hard", "easy"}, set(), set(), {"hard"}]


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_a_limit_is_a_positive_number(folder, seconds):
    with pytest.raises(SystemExit, match="2"):
        folder.run("verify", f"--timeout={seconds}")
