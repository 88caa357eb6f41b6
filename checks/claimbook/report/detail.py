"""One claim in full, as text: its statement, derivation and evidence."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import fill, indent

from claimbook.documents import failed
from claimbook.report.review_text import review_lines
from claimbook.report.terminal import printable, styled, verdict_of
from claimbook.results import Assumption, Formal, Instance, Result, Step
from claimbook.reviews import Review

_WIDTH = 100
_OPENERS = {"block": "show", "induction": "by induction,", "conclude": "hence"}


def detail(result: Result, review: Review | None = None) -> str:
    heading = f"{styled(result.id)}: {verdict_of(result)}"
    if result.scope or result.denial:
        heading += f" ({printable(result.qualifier if result.denial else result.scope)})"
    if failed(result) and result.verdict != "error":
        heading += f", but {result.expect} was expected"
    origin = " | ".join(filter(None, [result.title, result.at, str(result.place or "")]))
    reason = f"{result.fault}: {result.reason}" if result.fault else result.reason
    parts = [
        f"{heading}\n{printable(origin)}".strip(),
        "This claim is ours, as the document's reviewers. The document does not assert it." if result.ours else "",
        printable(_paragraphs(result.words)),
        section("Statement", _statement(result.formal) if result.formal else []),
        section("Definitions", [item.equation.text for item in result.formal.definitions] if result.formal else []),
        section("Reason", [reason]),
        section("Witness", _instance(result.witness)),
        section("Assumes", map(_assumption, result.assumes)),
        section("Derivation", _steps(result.derivation)),
        section("Uses", [fill(", ".join(result.uses), _WIDTH, break_on_hyphens=False)]),
        section(
            "The hypotheses hold at", _instance(result.example) if result.example and result.example.values else []
        ),
        section("Searched", result.searched),
        section("What a referee asks next", review_lines(review, result.formal) if review and result.formal else []),
        section("Notes", map(_paragraphs, result.notes)),
    ]
    return "\n\n".join(filter(None, parts))


def section(title: str, lines: Iterable[str]) -> str:
    """A heading and its indented lines, or nothing if there are none."""
    body = "\n".join(filter(None, lines))
    return f"{styled(title)}\n{indent(printable(body), '  ')}" if body else ""


def _paragraphs(text: str) -> str:
    return "\n\n".join(fill(" ".join(part.split()), _WIDTH, break_on_hyphens=False) for part in text.split("\n\n"))


def _statement(formal: Formal) -> Iterator[str]:
    if formal.variables:
        yield "for all  " + ", ".join(
            f"{variable.name.text} in {variable.domain.text}" for variable in formal.variables
        )
    yield from (f"given    {hypothesis.text}" for hypothesis in formal.hypotheses)
    yield f"claim    {formal.conclusion.text}"


def _instance(instance: Instance | None) -> Iterator[str]:
    if instance:
        yield from (shown.text for shown in instance.shown)
        yield from (f"where {side.term.text} = {side.value}" for side in instance.sides)


def _assumption(item: Assumption) -> str:
    kind = item.kind if item.builtin or item.kind != "cited" else "cited by the module itself"
    lines = [item.description, item.statement.text if item.statement else "", item.source]
    return "\n".join([f"{item.id} ({kind})", *(indent(line, "  ") for line in lines if line)])


def _steps(steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        why = "; ".join(filter(None, [step.note, f"by {', '.join(step.by)}" if step.by else ""]))
        aside = f"   [{why}]" if why else ""
        if step.links:
            first, *links = (link.text for link in step.links)
            yield "\n".join([first, *(f"  {link}" for link in links)]) + aside
        else:
            names, formula = ", ".join(name.text for name in step.names), step.formula.text if step.formula else ""
            yield f"{_OPENERS.get(step.kind, step.kind)} {' with '.join(filter(None, [names, formula]))}{aside}"
        yield from (indent(line, "  ") for line in _steps(step.steps))
