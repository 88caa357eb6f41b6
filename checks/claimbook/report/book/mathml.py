"""LaTeX to MathML, at build time. Browsers do not break MathML, so a long formula is cut into pieces that wrap."""

import re
from collections.abc import Sequence
from functools import cache
from html import unescape
from xml.etree.ElementTree import Element, fromstring, tostring

from markupsafe import Markup
from math_core import LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False)
_BREAKS = (set("⟹⟺"), set("∧∨"), set("=≠<>≤≥↦"), set("+−"), set(","))  # the best places first
_SHORT = 14  # symbols


def convert(latex: str, *, display: bool) -> str:
    return _CONVERTER.convert_with_local_state(latex, displaystyle=display)


@cache
def typeset(latex: str, *, display: bool = False) -> Markup:
    """Inline markup that wraps between pieces. `display` gives full-size sums and fractions."""
    start = '<math displaystyle="true">' if display else "<math>"
    xml = re.sub(r"&(?!lt;|amp;)\w+;", lambda entity: unescape(entity[0]), convert(latex, display=display))
    return Markup(_pieces(list(fromstring(xml)), start))


def _symbols(row: Sequence[Element]) -> int:
    return sum(len(text) for element in row for text in element.itertext())


def _pieces(row: list[Element], start: str) -> str:
    if _symbols(row) > _SHORT:
        for operators in _BREAKS:
            if len(parts := _split(row, operators)) > 1:
                return "<wbr>".join(f'<span class="piece">{_pieces(part, start)}</span>' for part in parts)
        for position, element in enumerate(row):
            if inside := _opened(element):
                parts = [row[:position], inside, row[position + 1 :]]
                return "<wbr>".join(f'<span class="piece">{_pieces(part, start)}</span>' for part in parts if part)
    return start + "".join(tostring(element, encoding="unicode") for element in row) + "</math>"


def _opened(element: Element) -> list[Element]:
    """The contents of a long group. A norm's subscript moves onto its closing bar."""
    group = element[0] if element.tag == "msub" else element
    if group.tag != "mrow" or _symbols(group[:]) <= 2 * _SHORT or not _can_open(group):
        return []
    if group is element:
        return list(group)
    closing = Element("msub")
    closing.extend([group[-1], element[1]])
    return [*group[:-1], closing]


def _can_open(group: Element) -> bool:
    """Brackets that stretch around a fraction or a sum must stay with it, unless they hold a whole sentence."""
    logical = any(child.tag == "mo" and child.text in _BREAKS[0] | _BREAKS[1] for child in group)
    return logical or group[0].get("stretchy") == "false" or group[0].tag != "mo"


def _split(row: list[Element], operators: set[str]) -> list[list[Element]]:
    parts: list[list[Element]] = [[]]
    for position, element in enumerate(row):
        parts[-1].append(element)
        unary = element.get("lspace") == "0" and element.get("rspace") == "0"
        ends_quantifier = "∧" in operators and element.tag == "mi" and element.text == "."
        ends_phrase = "=" in operators and element.tag == "mtext" and (element.text or "").endswith("\xa0")
        if 0 < position < len(row) - 2 and (
            ends_quantifier or ends_phrase or (element.text in operators and not unary)
        ):
            parts[-1].append(Element("mi"))  # an operator keeps its spacing only between two operands
            parts.append([])
    return parts
