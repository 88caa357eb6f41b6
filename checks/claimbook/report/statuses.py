"""How reports sort claims: by verdict, but with a conditional denial apart from a conditional proof."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypeAlias

from claimbook.results import VERDICTS, Result, Verdict

Status: TypeAlias = Verdict | Literal["denied", "lemma"]
Counts: TypeAlias = dict[Status, int]

_AFTER_REFUTED = VERDICTS.index("refuted") + 1
_ORDER: tuple[Status, ...] = (*VERDICTS[:_AFTER_REFUTED], "denied", *VERDICTS[_AFTER_REFUTED:])


def status_of(result: Result) -> Status:
    return "denied" if result.denial else result.verdict


def status_name(status: Status) -> str:
    return "conditionally denied" if status == "denied" else status


def counts_of(results: Iterable[Result]) -> Counts:
    counts = Counter(map(status_of, results))
    return {status: counts[status] for status in _ORDER if counts[status]}
