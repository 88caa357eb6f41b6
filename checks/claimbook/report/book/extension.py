"""The Sphinx side of the book: reads `.page` files, and typesets the manual's maths with no script.

Generated pages never pass through Markdown, so nothing in a claim can be read as markup.
"""

import re
from html import escape
from typing import Any

import msgspec
from docutils import nodes
from markupsafe import Markup
from sphinx.application import Sphinx
from sphinx.parsers import Parser
from sphinx.writers.html5 import HTML5Translator

from claimbook.report.book.mathml import convert
from claimbook.report.book.pages import Page
from claimbook.report.book.render import Section, render

_UNSEARCHED = r"<(math|svg|pre)\b.*?</\1>"


class Rendered(nodes.General, nodes.Element):
    """Finished HTML. Its child is the prose, which is there only for the search index."""


class Heading(nodes.title):
    def astext(self) -> str:
        return escape(super().astext(), quote=False)  # the search page shows this text as HTML


class PageParser(Parser):
    supported = ("claimbook",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        name = self.env.docname
        opening, *rest = map(_section, render(name, msgspec.json.decode(inputstring, type=Page)))
        opening.extend(rest)
        document.append(opening)


def _section(section: Section) -> nodes.section:
    prose = Markup(re.sub(_UNSEARCHED, " ", section.html, flags=re.DOTALL).replace("<", " <")).striptags()
    body = Rendered("", nodes.Text(prose), html=section.html)
    return nodes.section("", nodes.title("", section.heading), body, ids=[section.anchor])


def _guard_headings(app: Sphinx, tree: nodes.document, name: str) -> None:
    for title in list(tree.findall(nodes.title)):
        title.replace_self(Heading("", "", *title.children))


def _write_rendered(writer: HTML5Translator, node: Rendered) -> None:
    writer.body.append(node["html"])
    raise nodes.SkipNode


def _write_math(writer: HTML5Translator, node: nodes.Element) -> None:
    display = isinstance(node, nodes.math_block)
    markup = convert(node.astext(), display=display)
    writer.body.append(f'<div class="display">{markup}</div>' if display else markup)
    raise nodes.SkipNode


def _adjust_context(app: Sphinx, name: str, template: str, context: dict[str, Any], tree: object) -> None:
    """The theme prints titles as HTML, and would walk the whole table of contents for each page."""
    context["pagetitle"] = escape(context.get("pagetitle", ""))
    context["suppress_sidebar_toctree"] = lambda **_: False


def _offer_titles(app: Sphinx) -> None:
    app.builder.templates.environment.globals["title_of"] = lambda name: app.env.titles[name].astext()


def setup(app: Sphinx) -> dict[str, Any]:
    # Jupyter Book always passes settings for notebooks and comments, whose slow extensions this book leaves out.
    for name in app.config.overrides:
        if name.startswith("nb_") or name == "comments_config":
            app.add_config_value(name, None, "")
    app.add_source_suffix(".page", "claimbook")
    app.add_source_parser(PageParser)
    app.add_node(Rendered, html=(_write_rendered, None))
    app.add_html_math_renderer("mathml", (_write_math, None), (_write_math, None))
    app.connect("builder-inited", _offer_titles)
    app.connect("doctree-resolved", _guard_headings)
    app.connect("html-page-context", _adjust_context, priority=900)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
