"""`claimbook show`"""

from argparse import ArgumentParser, Namespace

from claimbook.cli.selection import add_selection, verified
from claimbook.documents import failed, results_of
from claimbook.report.detail import detail


def configure(parser: ArgumentParser) -> None:
    add_selection(parser, one=True)


def run(args: Namespace) -> int:
    with verified(args) as project:
        results = results_of(project.documents)
    print(*map(detail, results), sep="\n\n\n")
    return int(any(map(failed, results)))
