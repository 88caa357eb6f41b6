"""Reports for continuous integration: JUnit XML, and GitHub's annotations and job summary."""

import os
from collections.abc import Sequence
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from claimbook.documents import CheckedDocument, failed, results_of
from claimbook.errors import ClaimbookError
from claimbook.report.terminal import complaint, printable, tally
from claimbook.results import Result

_OPENING = b"<?xml version='1.0' encoding='utf-8'?>\n<testsuites name=\"claimbook\""
_SUMMARY_BYTES = 1_000_000  # GitHub drops a larger summary


def refuse_foreign(file: Path) -> None:
    """A report replaces only an earlier report, or an empty file."""
    if file.is_dir() or (file.is_file() and not _OPENING.startswith(file.read_bytes()[: len(_OPENING)])):
        raise ClaimbookError(f"{file} exists and is not a report that claimbook wrote; choose another name")


def write_junit(documents: Sequence[CheckedDocument], file: Path) -> None:
    root = Element("testsuites", {"name": "claimbook", **_counts(results_of(documents))})
    for document in documents:
        results = results_of([document])
        suite = SubElement(root, "testsuite", {"name": printable(document.id), **_counts(results)})
        for result in results:
            _add_case(suite, result)
    indent(root)
    refuse_foreign(file)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(tostring(root, "utf-8", xml_declaration=True))


def _counts(results: Sequence[Result]) -> dict[str, str]:
    errors = sum(result.verdict == "error" for result in results)
    return {
        "tests": str(len(results)),
        "failures": str(sum(map(failed, results)) - errors),
        "errors": str(errors),
        "time": f"{sum(result.seconds for result in results):.3f}",
    }


def _add_case(suite: Element, result: Result) -> None:
    attributes = {"classname": result.document, "name": result.id, "time": f"{result.seconds:.3f}"}
    if place := (failed(result) and result.fault) or result.place:
        attributes |= {"file": place.file, "line": str(place.line)}
    case = SubElement(suite, "testcase", {name: printable(value) for name, value in attributes.items()})
    properties = SubElement(case, "properties")
    SubElement(properties, "property", name="verdict", value=result.verdict)
    for name, marked in (("denied", result.denial), ("ours", result.ours)):
        if marked:
            SubElement(properties, "property", name=name, value="true")
    if failed(result):
        message = complaint(result)
        problem = SubElement(case, "error" if result.verdict == "error" else "failure")
        problem.set("message", message.partition("\n")[0])
        problem.text = f"{printable(str(place))}: {message}" if place else message


def annotation(result: Result) -> str:
    """The workflow command that marks the failing line in a pull request."""
    properties = {"title": f"{result.id}: {result.verdict}"}
    if place := result.fault or result.place:
        file = os.path.relpath(place.file, os.environ.get("GITHUB_WORKSPACE"))
        properties = {"file": file, "line": str(place.line), **properties}
    listed = ",".join(f"{name}={_escaped(value, ':,')}" for name, value in properties.items())
    return f"::error {listed}::{_escaped(complaint(result))}"


def add_job_summary(results: Sequence[Result], file: Path) -> None:
    """Every failure, since GitHub shows only ten annotations a step. Each row is one line, so it is not Markdown."""
    failures = [result for result in results if failed(result)]
    rows, room = list[str](), _SUMMARY_BYTES
    for result in failures:
        cells = (result.id, result.verdict, str(result.fault or result.place or ""), complaint(result))
        row = "".join(f"<td>{escape(printable(cell))}</td>" for cell in cells).replace("\n", "<br>")
        if (room := room - len(row.encode()) - len("<tr></tr>\n")) < 0:
            rows.append(f'<tr><td colspan="4">and {len(failures) - len(rows)} more, in the log</td></tr>')
            break
        rows.append(f"<tr>{row}</tr>")
    table = ["<table>", "<tr><th>claim</th><th>verdict</th><th>place</th><th>why</th></tr>", *rows, "</table>"]
    with file.open("a", encoding="utf-8") as summary:
        print("### claimbook", "", tally(results), "", *(table if rows else []), "", sep="\n", file=summary)


def _escaped(text: str, also: str = "") -> str:
    return text.translate({ord(character): f"%{ord(character):02X}" for character in f"%\r\n{also}"})
