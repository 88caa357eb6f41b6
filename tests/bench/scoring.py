"""Run `claimbook check` on problems without their answers, and mark what it says.

Each witness is replayed, unless the problem declares `variables`, which `replay` does not read.
"""

import json
import statistics
import subprocess
import sys
from dataclasses import dataclass

import replay

RIGHT = {"true": "proved", "false": "refuted", "undefined": "undefined", "vacuous": "vacuous"}
STATEMENT = ("given", "claim", "integers", "vectors", "variables")
GRACE = 0.5  # seconds past the limit that still count


@dataclass(frozen=True)
class Mark:
    problem: dict
    grade: str  # "right", "undecided" or "wrong"
    seconds: float
    note: str = ""


def mark(problem, verdict, seconds, limit):
    if verdict in ("open", "bounded", "unknown"):
        return Mark(problem, "undecided", seconds, verdict)
    if verdict != RIGHT[problem["expect"]]:
        return Mark(problem, "wrong", seconds, verdict)
    return Mark(problem, "right" if seconds <= limit + GRACE else "undecided", seconds)


def mark_claimbook(problems, limit, jobs):
    lines = "\n".join(json.dumps({key: problem[key] for key in STATEMENT if key in problem}) for problem in problems)
    command = [sys.executable, "-m", "claimbook", "check", "--file=-", "--json", f"--timeout={limit}", f"--jobs={jobs}"]
    output = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True).stdout
    for problem, result in zip(problems, map(json.loads, output.splitlines()), strict=True):
        marked = mark(problem, result["verdict"], result["seconds"], limit)
        if marked.grade == "right" and problem["expect"] in ("false", "undefined") and "variables" not in problem:
            seen = replay.outcome({"given": [], **problem}, result["witness"])
            if seen != problem["expect"]:
                marked = Mark(problem, "wrong", marked.seconds, f"at the witness the claim is {seen}")
        yield marked


def row(name, tool, marks):
    """A line of a Markdown table."""
    right = [each for each in marks if each.grade == "right"]
    proved, true = (sum(each.problem["expect"] == "true" for each in some) for some in (right, marks))
    wrong, median = sum(each.grade == "wrong" for each in marks), statistics.median([e.seconds for e in right] or [0])
    counts = [f"{len(right)}/{len(marks)}", f"{proved}/{true}", f"{len(right) - proved}/{len(marks) - true}", wrong]
    return "| " + " | ".join(map(str, [name, tool, *counts, f"{median:.2f} s"])) + " |"
