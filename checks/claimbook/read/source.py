"""Typed text, its limits, and errors that point at a column of it."""

from typing import Literal, NamedTuple, NoReturn

from claimbook.errors import ClaimbookError

MAX_CHARACTERS, MAX_NESTING, MAX_DIGITS = 20_000, 100, 4_000
_BEFORE, _AFTER = 60, 40  # characters shown around a mistake


class InputError(ClaimbookError):
    """Typed input that cannot be read as a statement."""


class Token(NamedTuple):
    kind: Literal["number", "name", "symbol", "end"]
    text: str  # its one spelling: `**` for `^`
    column: int  # from 0, in the text as typed
    typed: str  # empty for what is only implied, such as the `*` of `2x`

    def touches(self, following: "Token") -> bool:
        return self.column + len(self.typed) == following.column


class Source(NamedTuple):
    text: str
    label: str

    def fail(self, where: Token | int, message: str) -> NoReturn:
        column = where.column if isinstance(where, Token) else where
        start = max(0, column - _BEFORE)
        excerpt = "".join(c if c.isprintable() else " " for c in self.text[start : column + _AFTER])
        raise InputError(f"{self.label}, column {column + 1}: {message}\n  {excerpt}\n  {' ' * (column - start)}^")

    def too_deep(self, where: Token) -> NoReturn:
        self.fail(where, f"this is nested more than {MAX_NESTING} deep, which is the limit")
