"""The tree of a typed expression. It says how the text is grouped, and nothing of what a name means.

| form | parts | operators |
|---|---|---|
| name, number, truth | | |
| negative, positive, not, factorial | the operand | |
| sum, product, comparison, and, or, arrow, iff | two or more operands | between them |
| power | base, exponent | one |
| fence | what stands in bars, ⌊ ⌋ or ⌈ ⌉ | |
| cases | condition, then, else | |
| call, index | function or array, then arguments | the bar of `E[Y | X]` |
| attribute | the value | the name after the dot |
| list | entries | |
| lambda, generator, comprehension, quantifier | the body, then loops | |
| loop | domain, then conditions; its token is the variable | |
| unstated | the domain of a loop that gives none | |
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from claimbook.read.source import Source, Token


@dataclass(frozen=True, eq=False)
class Node:
    __match_args__ = ("form", "parts")

    form: str
    token: Token  # its first
    parts: tuple["Node", ...] = ()
    operators: tuple[Token, ...] = ()
    depth: int = 1

    @property
    def name(self) -> str:
        """Empty unless the node is a bare name."""
        return self.token.text if self.form == "name" else ""

    def names(self) -> Iterator[str]:
        """Those that stand for values, and are not called."""
        if self.name:
            yield self.name
        for part in self.parts[self.form == "call" :]:
            yield from part.names()


class Parsed(NamedTuple):
    source: Source
    tokens: list[Token]
    tree: Node
