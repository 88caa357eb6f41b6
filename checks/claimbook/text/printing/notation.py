"""How the library's definitions are written. Any other definition prints as `name(arguments)`."""

from typing import NamedTuple

from claimbook.terms import Term
from claimbook.text.printing.reading import Level, shown_arguments


class Notation(NamedTuple):
    """Templates over the arguments that are shown. With no text template, the text is a plain call."""

    latex: str
    operands: tuple[Level, ...]  # how tightly each argument must hold together to go without brackets
    level: Level = Level.ATOM
    text: str = ""
    binds: int | None = None  # this argument is a function, shown by its value; its variable is the last field


_ANY = Level.BINDER

NOTATION: dict[str, Notation] = {
    "derivative": Notation("{0}'{{({1})}}", (Level.ATOM, _ANY)),
    "has_derivative": Notation(
        r"{0} \text{{ has derivative }} {2} \text{{ at }} {1}", (Level.SUM,) * 3, Level.RELATION
    ),
}


def notation_for(call: Term) -> Notation | None:
    notation = NOTATION.get(call.data.name)
    return notation if notation is not None and len(notation.operands) == len(shown_arguments(call)) else None
