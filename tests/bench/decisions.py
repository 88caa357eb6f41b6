"""How many problems `claimbook check` decides, beside Z3, cvc5 and SymPy. Fails if claimbook gives a wrong answer."""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import peers
from scoring import mark, mark_claimbook, row

from claimbook.run.failures import Failure
from claimbook.run.workers import Limits, default_jobs, run_each

PROBLEMS = Path(__file__).with_name("problems")
PEERS = {"Z3": ("z3", peers.run_z3), "cvc5": ("cvc5", peers.run_cvc5), "SymPy": ("sympy", peers.run_sympy)}
SECONDS, VECTOR_SECONDS = peers.LIMIT, 10
PEERS_SET = "scalar"  # the peers have no notion of a vector of any length, or of an undefined term


def load(name):
    """One of our sets by its name, or any file by its path."""
    path = Path(name) if name.endswith(".jsonl") else PROBLEMS / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def mark_peer(tool, problems, jobs):
    name, run = PEERS[tool]
    library = import_module(name)
    for outcome in run_each(lambda problem: run(library, problem), problems, Limits(SECONDS, megabytes=2048), jobs):
        verdict = "unknown" if isinstance(outcome.value, Failure) else outcome.value[0]
        yield mark(outcome.item, verdict, outcome.seconds, SECONDS)


def process_seconds(bytecode, *arguments):
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def start_up_ratio(*statement):
    """Both sides load compiled bytecode, as an installed package does, in all runs but the first."""
    with TemporaryDirectory() as bytecode:
        return statistics.median(
            process_seconds(bytecode, "-m", "claimbook", "check", *statement)
            / process_seconds(bytecode, "-c", "import sympy")
            for _ in range(7)
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=sorted(path.stem for path in PROBLEMS.glob("*.jsonl")))
    parser.add_argument("--no-peers", action="store_true", help="skip the peers, which take most of the time")
    parser.add_argument("--timeout", type=float, help="for claimbook, in place of 5 s, or 10 s in a set with vectors")
    parser.add_argument("--jobs", type=int, default=default_jobs())
    args = parser.parse_args()
    print("| set | tool | decided | true | others | wrong | median |\n|---|---|---|---|---|---|---|")
    for tool in PEERS if PEERS_SET in args.sets and not args.no_peers else ():
        print(row(PEERS_SET, tool, list(mark_peer(tool, load(PEERS_SET), args.jobs))), flush=True)
    missed = []
    for name in args.sets:
        problems = load(name)
        limit = args.timeout or (VECTOR_SECONDS if any(problem.get("vectors") for problem in problems) else SECONDS)
        marks = list(mark_claimbook(problems, limit, args.jobs))
        print(row(Path(name).stem, "claimbook", marks), flush=True)
        missed += [(name, each) for each in marks if each.grade != "right"]
    print("", *(f"{name}/{each.problem['id']}: {each.grade} ({each.note})" for name, each in missed), sep="\n")
    for statement in (["2*x*y <= x**2 + y**2"], ["log(x) <= x - 1", "--given", "x > 0"]):
        print(f"Checking {statement[0]} takes {start_up_ratio(*statement):.2f} of the CPU time of `import sympy`.")
    return int(any(each.grade == "wrong" for _, each in missed))


if __name__ == "__main__":
    sys.exit(main())
