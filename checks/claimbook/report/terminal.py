"""A run as text: one line for each claim, then the failures in full, then the counts."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from textwrap import indent

from claimbook.documents import CheckedDocument, failed
from claimbook.report.statuses import counts_of, status_name
from claimbook.results import Instance, Result

_COLOURS = {"proved": 32, "conditional": 36, "bounded": 36, "refuted": 35, "undefined": 35, "vacuous": 35, "open": 33}
_BOLD, _DIM, _RED = 1, 2, 31
_ID_WIDTH = 48
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Control characters in a module's text are shown, not obeyed."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def styled(text: str, code: int = _BOLD) -> str:
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and not os.environ.get("CI")
    return f"\x1b[{code}m{printable(text)}\x1b[0m" if coloured else printable(text)


def verdict_of(result: Result, width: int = 0) -> str:
    return styled(
        result.verdict.ljust(width), _RED if failed(result) else _COLOURS.get(result.denial or result.verdict, _DIM)
    )


def values_of(instance: Instance) -> str:
    return ", ".join(f"{name} = {value}".replace("'", "") for name, value in instance.values.items())


def complaint(result: Result) -> str:
    """Why a result fails the run."""
    lines = [] if result.verdict == "error" else [f"expected {result.expect}, but the verdict is {result.verdict}"]
    if result.witness and result.witness.values:
        lines.append(f"at {values_of(result.witness)}")
    lines += [f"{side.term.text} = {side.value}" for side in (result.witness.sides if result.witness else [])]
    lines += filter(None, [result.reason, result.qualifier])
    lines += result.searched if result.verdict == "open" else []
    return printable("\n".join(lines))


class Rows:
    """Prints each verdict as it arrives, under the title of its document."""

    def __init__(self, declared: Sequence[Result]) -> None:
        self._width = min(max((len(result.id) for result in declared), default=0), _ID_WIDTH)
        self._document: str | None = None

    def __call__(self, document: CheckedDocument, result: Result) -> None:
        if document.id != self._document:
            print(styled(document.title) if self._document is None else f"\n{styled(document.title)}")
            self._document = document.id
        print(_row(result, self._width), flush=True)


def print_summary(results: Sequence[Result]) -> None:
    print()
    for message in failure_messages(results):
        print(message, end="\n\n")
    print(tally(results))


def failure_messages(results: Sequence[Result]) -> Iterator[str]:
    """One for each cause: a broken helper or lemma fails many claims in the same way."""
    causes: dict[tuple[str, str], list[str]] = {}
    for result in filter(failed, results):
        causes.setdefault((str(result.fault or result.place or ""), complaint(result)), []).append(result.id)
    for (place, cause), ids in causes.items():
        named = ", ".join(ids[:3]) + (f" and {len(ids) - 3} more" if len(ids) > 3 else "")
        heading = place if place.rpartition(":")[0] == named else f"{place}: {named}".removeprefix(": ")
        yield f"{printable(heading)}\n{indent(cause, '    ')}"


def tally(results: Sequence[Result]) -> str:
    """The documents' claims, then ours apart from them."""
    theirs, ours = [result for result in results if not result.ours], [result for result in results if result.ours]
    failures = sum(map(failed, results))
    sentences = [
        _counted(theirs, f"claim{'s' * (len(theirs) != 1)}") if theirs or not ours else "",
        _counted(ours, "of our own") if ours else "",
        f"{failures} failed." if failures else "All as expected.",
    ]
    return " ".join(filter(None, sentences))


def _counted(results: Sequence[Result], noun: str) -> str:
    verdicts = ", ".join(f"{count} {status_name(status)}" for status, count in counts_of(results).items())
    cached = sum(result.cached for result in results)
    return f"{len(results)} {noun}{f' ({cached} cached)' * bool(cached)}{f': {verdicts}' * bool(verdicts)}."


def _row(result: Result, width: int) -> str:
    start = f"  {verdict_of(result, 12)}  {printable(result.id):{width}}  "
    start += styled(f"{'cached' if result.cached else f'{result.seconds:.1f} s':>7}", _DIM)
    room = max(shutil.get_terminal_size((140, 24)).columns - width - 28, 40)
    brief = values_of(result.witness) if result.witness else result.reason.partition("\n")[0]
    if failed(result):
        brief = "FAILED" if result.verdict == "error" else f"FAILED: expected {result.expect}"
    brief = brief if len(brief) <= room else f"{brief[: room - 3]}..."
    # What a verdict rests on is never cut short.
    return f"{start}  {printable('; '.join(filter(None, ['ours' * result.ours, result.qualifier, brief])))}".rstrip()
