"""`claimbook check`: decide a typed statement, or a file of them."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from claimbook.checking import DEFAULT_SECONDS
from claimbook.checking.answer import Answer
from claimbook.checking.deciding import decide_each, decide_one
from claimbook.checking.problems import Problem, kinds_declared, read_problems
from claimbook.read.parse import Length
from claimbook.read.source import InputError
from claimbook.report.jsonl import json_line
from claimbook.results import VERDICTS, Result


def configure(parser: ArgumentParser) -> None:
    parser.epilog = 'Example: claimbook check "log(x) <= x - 1" --given "x > 0"'
    add = parser.add_argument
    add("claim", nargs="?", help="a formula in Python's syntax; it is read, never run")
    add("--given", action="append", default=[], metavar="FORMULA", help="a hypothesis; repeat it for more")
    add("--var", action="append", default=[], metavar="NAMES:KIND", help='as in "x y: real[n]" or "f: real -> real"')
    add("--integer", action="append", default=[], metavar="NAME", help="an integer variable; the others are real")
    add("--vector", action="append", default=[], metavar="NAME:LENGTH", help="a vector, as x:n, or a matrix, as A:n,m")
    add("--file", metavar="FILE.jsonl", help="decide each problem in this file instead; - is standard input")
    add("--timeout", type=float, default=DEFAULT_SECONDS, metavar="S", help="CPU seconds for each (default: 10)")
    add("--jobs", type=int, metavar="N", help="how many to decide at once (default: one for each core)")
    add("--json", action="store_true", help="print JSON Lines")
    # A formula may start with a minus sign, which argparse would take for an option.
    parser._negative_number_matcher = re.compile("-[^-]")


def run(args: Namespace) -> int:
    if args.jobs is not None and args.jobs < 1:
        raise InputError("--jobs is at least 1")
    single = args.file is None
    verdicts = Counter[str]()
    for result in [_decided(args)] if single else decide_each(_from_file(args), args.timeout, args.jobs):
        verdicts[result.verdict] += 1
        print(json_line(result) if args.json else Answer(result) if single else Answer(result).line(), flush=True)
    if not (single or args.json):
        print("\n" + ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in VERDICTS if verdicts[verdict]))
    return 0 if set(verdicts) == {"proved"} else 1


def _decided(args: Namespace) -> Result:
    if args.claim is None:
        raise InputError('give a claim, as in `claimbook check "x**2 >= 0"`, or a file of them with --file')
    vectors: dict[str, Length] = {}
    for declaration in args.vector:
        names, colon, length = declaration.partition(":")
        if not colon:
            raise InputError(f"--vector needs a name and a length, as in `--vector {names or 'x'}:n`")
        for name in names.split(","):
            if vectors.setdefault(name.strip(), length) != length:
                raise InputError(f"--vector gives `{name}` two lengths; keep one")
    problem = Problem("check", args.claim, args.given, args.integer, vectors, kinds_declared(args.var))
    try:
        return decide_one(problem, args.timeout)
    except InputError as error:
        if args.json:
            print(json_line(problem.refused(str(error))))
        raise


def _from_file(args: Namespace) -> list[Problem | Result]:
    if args.claim is not None or args.given or args.var or args.integer or args.vector:
        raise InputError("with --file, each line holds its whole statement; leave out the claim and its options")
    source = Path(args.file) if args.file != "-" else sys.stdin.fileno()
    with open(source, encoding="utf-8", errors="replace") as file:
        problems = list(read_problems(file.read(), args.file))
    if not problems:
        raise InputError(f'{args.file} holds no problem; write one to a line, such as {{"claim": "x**2 >= 0"}}')
    return problems
