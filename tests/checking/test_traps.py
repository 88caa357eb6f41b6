"""Statements that fool floats, SymPy, Z3 or mpmath. Each witness is replayed by code that shares nothing with ours."""

import json
import runpy
from pathlib import Path

import pytest

from claimbook import check

BENCH = Path(__file__).parents[1] / "bench"
outcome = runpy.run_path(str(BENCH / "replay.py"))["outcome"]
VERDICTS = {"true": "proved", "false": "refuted", "undefined": "undefined", "vacuous": "vacuous"}
TRAPS = [json.loads(line) for line in (BENCH / "problems/traps.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("trap", TRAPS, ids=lambda trap: trap["id"])
def test_trap(trap):
    answer = check(trap["claim"], trap["given"], integers=trap.get("integers", ()))
    assert answer.verdict == VERDICTS[trap["expect"]], trap["why"]
    if trap["expect"] in ("false", "undefined"):
        assert outcome(trap, answer.witness) == trap["expect"]
