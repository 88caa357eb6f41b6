"""Pages to HTML. Templates escape every value; only MathML and highlighted code come in as markup."""

import re
from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from claimbook.printing import membership
from claimbook.report.book import graph, plots
from claimbook.report.book.links import MENTION, assumption_anchor, slug
from claimbook.report.book.mathml import typeset
from claimbook.report.book.pages import Page
from claimbook.report.book.verdicts import WORDING
from claimbook.report.review_text import closeness
from claimbook.report.statuses import status_name, status_of
from claimbook.results import Declared, Math, Result, Step


class Section(NamedTuple):
    anchor: str
    heading: str
    html: str


def render(name: str, page: Page) -> list[Section]:
    """The page's opening, under its title, and then each section that its template declares."""
    sections: list[Section] = []

    def section(heading: str, anchor: str, caller: Callable[[], str]) -> str:
        sections.append(Section(anchor, heading, caller()))
        return ""

    template = _environment().get_template(type(page).__name__.removesuffix("Page").lower() + ".html")
    opening = template.render(page=page, root="../" * name.count("/"), section=section)
    return [Section("top", page.title, opening), *sections]


def notebook_html(result: Result) -> str:
    """The verdict, statement, witness and derivation, with no need of the book around them."""
    return _environment().get_template("notebook.html").render(result=result, page={"mentioned": {}}, root="")


def _math(value: Math | str, display: bool = False) -> Markup:
    if isinstance(value, str):
        return Markup.escape(value)
    return Markup('<span class="formula">{}</span>').format(typeset(value.latex, display=display))


def _declarations(variables: list[Declared]) -> list[Math]:
    """`x, y ∈ ℝ` for each run of variables with one domain."""
    runs = groupby(variables, lambda variable: variable.domain)
    return [Math("", membership((each.name.latex for each in run), domain.latex)) for domain, run in runs]


def _sentences(steps: list[Step]) -> list[Step]:
    """Each run of `fix` and `assume` as one step, whose `links` are the suppositions."""
    merged: list[Step] = []
    for opens, run in groupby(steps, lambda step: step.kind in ("fix", "assume")):
        if opens:
            opening = list(run)
            names, supposed = [name for step in opening for name in step.names], [step.formula for step in opening]
            merged.append(Step("fix", names=names, links=list(filter(None, supposed))))
        else:
            merged += run
    return merged


@cache
def _code(source: str, first_line: int = 0) -> Markup:
    formatter = HtmlFormatter(linenos="inline" if first_line else False, linenostart=first_line)
    return Markup(highlight(source, PythonLexer(stripnl=False), formatter))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "math": _math,
        "code": _code,
        "slug": slug,
        "assumption_anchor": assumption_anchor,
        "paragraphs": lambda text: [part for part in re.split(r"\n\s*\n", text) if part.strip()],
        "around_mentions": MENTION.split,
        "declarations": _declarations,
        "sentences": _sentences,
        "status": status_of,
        "named": status_name,
        "box_label": graph.label,
        "closeness": closeness,
        "counted": lambda count, noun: f"{count:,} {noun}{'s' * (count != 1)}",
    }
    environment.globals |= {"WORDING": WORDING, "pictures": graph.pictures, "plots": plots}
    return environment
