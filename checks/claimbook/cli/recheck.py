"""`claimbook recheck`"""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec import to_builtins

from claimbook.cli.selection import add_selection, selected
from claimbook.errors import ClaimbookError
from claimbook.report.rechecks import print_rechecks
from claimbook.run.failures import Failure
from claimbook.run.project import Project
from claimbook.run.recheck.dossier import Dossier, compile_dossier
from claimbook.run.recheck.replaying import recheck
from claimbook.run.workers import Limits, run_one


def configure(parser: ArgumentParser) -> None:
    add_selection(parser)
    parser.add_argument("--json", action="store_true", help="print JSON Lines, one for each claim and lemma")
    parser.add_argument("--export", type=Path, metavar="DIR", help="also write each solver step as an SMT-LIB file")


def run(args: Namespace) -> int:
    if args.export:
        args.export.mkdir(parents=True, exist_ok=True)
    with selected(args) as project:
        reports = recheck(project, _dossier(project), args.export)
    if args.json:
        print(*(json.dumps(to_builtins(report)) for report in reports), sep="\n")
    else:
        print_rechecks(reports)
    return int(any(report.fault for report in reports))


def _dossier(project: Project) -> Dossier:
    """Compiled in another process, so that this one, which the replays inherit, never imports the provers."""
    with open(os.dup(2), "w", buffering=1) as terminal:

        def work() -> Dossier:
            sys.stderr = terminal  # for progress
            return compile_dossier(project)

        dossier = run_one(work, Limits(100_000, megabytes=4096))
    if isinstance(dossier, Failure):
        raise ClaimbookError(dossier.reason)
    return dossier
