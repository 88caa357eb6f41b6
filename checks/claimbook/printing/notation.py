"""A definition's templates, filled in. Where brackets are needed is read off the template."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from typing import NamedTuple

from claimbook.printing.atoms import verbatim
from claimbook.printing.reading import Level, Scope, shown_arguments
from claimbook.terms import BOOL, INT, Term

JUXTAPOSED = "#1 #2"

_SLOT = re.compile(r"([#@])([1-9])")
_TOKEN = re.compile(r"\\text\{(?:\\.|\{\}|[^{}\\])*\}|[#@][1-9]|\\[A-Za-z]+|\\.|[<>=!]=|\*\*|\.T|[A-Za-z0-9]+|\S")
_SILENT = {r"\left", r"\right", r"\,", r"\;", r"\ "}
_OPENING = {"{", "(", "[", r"\{", r"\lVert", r"\lvert", r"\langle", r"\lfloor", r"\lceil"}
_CLOSING = {"}", ")", "]", r"\}", r"\rVert", r"\rvert", r"\rangle", r"\rfloor", r"\rceil"}
_SEPARATORS = {",", "for"}
_RELATIONS = {"=", "==", "<", "<=", ">", ">=", r"\le", r"\ge", r"\ne", r"\to", r"\in", r"\preceq", r"\succeq", r"\sim"}
_SCRIPTS = {"^", "_", "'", "!", "**", ".T"}
_SIGNS = {"+", "-"}


class Notation(NamedTuple):
    template: str
    operands: tuple[Level, ...]  # how tightly each argument must hold together to go without brackets
    level: Level

    def printed(self, arguments: Sequence[Term], printer: Scope) -> tuple[list[str], list[str]]:
        """Each argument in print, and the name of its variable if the template shows that."""
        parts, names = [], []
        with ExitStack() as scopes:
            for number, (argument, level) in enumerate(zip(arguments, self.operands, strict=True), 1):
                names.append("")
                if f"@{number}" in self.template:
                    variable, argument = scopes.enter_context(printer.inside(argument))
                    names[-1] = variable.data
                parts.append(printer.at(argument, level))
        return parts, names

    def filled(self, arguments: Sequence[str], variables: Sequence[str]) -> str:
        def fill(slot: re.Match[str]) -> str:
            source = (arguments if slot[1] == "#" else variables)[int(slot[2]) - 1]
            before, after = self.template[: slot.start()], self.template[slot.end() :]
            if before.endswith(("^", "_")) or after.startswith(("^", "_", "'")):
                return f"{{{source}}}"
            return f" {source}" if re.search(r"\\[A-Za-z]+$", before) else source

        return _SLOT.sub(fill, self.template)


def text_name(call: Term) -> str:
    style = call.data.style
    return str(style.text if style and style.text.isidentifier() else call.data.name)


def text_notation(call: Term) -> Notation | None:
    style = call.data.style
    return _notation(style.text, call) if style and "#" in style.text else None


def latex_notation(call: Term) -> Notation | None:
    if (style := call.data.style) is None or not (style.latex or style.phrase):
        return None
    if style.latex == JUXTAPOSED and style.text == "#1*#2" and all(each.sort.parts for each in shown_arguments(call)):
        return _notation(r"#1 \odot #2", call)  # side by side, two arrays would be a matrix product
    pieces = re.split("(#[1-9])", style.phrase)
    words = "".join(piece if _SLOT.fullmatch(piece) else verbatim(piece) for piece in pieces if piece)
    return _notation(style.latex or words, call)


def _notation(template: str, call: Term) -> Notation:
    tokens = _tokens(template)
    slots = [f"#{k + 1}" for k in range(len(shown_arguments(call)))]
    operands = [
        max((_operand_level(tokens, k) for k, token in enumerate(tokens) if token == slot), default=Level.BINDER)
        for slot in slots
    ]
    return Notation(template, tuple(operands), _level(_outermost(tokens), call))


@cache
def _tokens(template: str) -> tuple[str, ...]:
    """With each piece of text as a relation, and the whole between two more."""
    found = ["=" if token.startswith("\\text{") else token for token in _TOKEN.findall(template)]
    return ("=", *(token for token in found if token not in _SILENT), "=")


def _operand_level(tokens: tuple[str, ...], position: int) -> Level:
    before, after = tokens[position - 1], tokens[position + 1]
    grouped = (before, after) == ("{", "}") and tokens[position - 2] not in _SCRIPTS
    if after in _SCRIPTS or before == "**" or (grouped and tokens[position + 2] in _SCRIPTS):
        return Level.ATOM
    if before in _OPENING | _SEPARATORS and after in _CLOSING | _SEPARATORS:
        return Level.BINDER
    leads = before in _OPENING | _SEPARATORS | _RELATIONS
    if after in _CLOSING | _SEPARATORS | _RELATIONS | _SIGNS:
        return Level.SUM if leads else Level.OPEN if before in _SIGNS else Level.SIGN
    return Level.PRODUCT if leads or before in _SIGNS else Level.SIGN


def _outermost(tokens: tuple[str, ...]) -> list[str]:
    depth, found = 0, []
    for token in tokens[1:-1]:
        depth += (token in _OPENING) - (token in _CLOSING)
        if depth == 0:
            found.append(token)
    return found


def _level(outermost: list[str], call: Term) -> Level:
    bare_slots = [k for k, token in enumerate(outermost) if token.startswith("#")]
    scripted = [k for k in bare_slots if _SCRIPTS & set(outermost[max(k - 1, 0) : k + 2])]
    if _RELATIONS & set(outermost) or (call.sort is BOOL and bare_slots):
        return Level.RELATION
    if _SIGNS & set(outermost):
        return Level.SUM
    if outermost[0] in (r"\sum", r"\prod", r"\int", r"\lim", r"\sup", r"\inf"):
        return Level.OPEN
    if bare_slots != scripted or "/" in outermost:
        return Level.PRODUCT
    is_map = bool(call.sort.parts) and call.sort.argument is not INT
    return Level.POWER if {"^", "**", "!"} & set(outermost) and not is_map else Level.ATOM
