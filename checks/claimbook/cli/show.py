"""`claimbook show`"""

from argparse import ArgumentParser, Namespace

from claimbook.cli.selection import add_selection, verified
from claimbook.documents import failed, results_of
from claimbook.report.detail import detail
from claimbook.reviews import Review
from claimbook.verdict.referee import review


def configure(parser: ArgumentParser) -> None:
    add_selection(parser, one=True)


def run(args: Namespace) -> int:
    with verified(args) as project:
        results, reviews = results_of(project.documents), project.analyse(review, Review)
    print(*(detail(result, reviews.get(result.id)) for result in results), sep="\n\n\n")
    return int(any(map(failed, results)))
