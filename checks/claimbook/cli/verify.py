"""`claimbook verify`"""

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from claimbook.cli.selection import add_selection, verified
from claimbook.documents import failed, results_of
from claimbook.report import ci
from claimbook.report.jsonl import json_lines
from claimbook.report.terminal import Rows, failure_messages, print_summary


def configure(parser: ArgumentParser) -> None:
    add_selection(parser)
    parser.add_argument("--json", action="store_true", help="print JSON Lines, one for each claim")
    parser.add_argument("--shard", type=_shard, metavar="I/N", help="take the Ith of N equal parts, counted from 1")
    parser.add_argument("--junit", type=Path, metavar="FILE", help="also write a JUnit XML report")


def run(args: Namespace) -> int:
    if args.junit:
        ci.refuse_foreign(args.junit)
    with verified(args, json_lines if args.json else Rows) as project:
        documents = project.documents
    results = results_of(documents)
    if args.json:
        sys.stderr.writelines(f"{message}\n" for message in failure_messages(results))
    else:
        print_summary(results)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        (sys.stderr if args.json else sys.stdout).writelines(f"{ci.annotation(r)}\n" for r in results if failed(r))
        if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
            ci.add_job_summary(results, Path(summary))
    if args.junit:
        ci.write_junit(documents, args.junit)
    return int(any(map(failed, results)))


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ArgumentTypeError(f"{text!r} is not I/N with I from 1 to N, such as 2/4")
    return int(match[1]), int(match[2])
