"""What follows `forall` or `exists` is a list of variables. A phrase that only looks like one is refused."""

from collections.abc import Sequence
from itertools import pairwise

from claimbook.read.source import Source, Token
from claimbook.read.syntax import Node

_FORM = "write `forall n in integer: ...`, `forall x > 0: ...` or `forall x, y: x < y -> ...`"


def refuse_doubtful_variables(source: Source, heading: Sequence[Token], loops: Sequence[Node], body: Node) -> None:
    """The heading is what stands between the quantifier and its colon."""
    names = [loop.token.text for loop in loops]
    for position, loop in enumerate(loops):
        later = names[position + 1 :]
        if loop.token.text in later:
            source.fail(loop.token, f"`{loop.token.text}` is bound twice here; {_FORM}")
        if early := [name for part in loop.parts for name in part.names() if name in later]:
            source.fail(loop.token, f"this is bounded by `{early[0]}`, which is not bound yet; {_FORM}")
        if _shares_own_bound(loop, loops):
            source.fail(loop.token, f"the bound would apply to `{loop.token.text}` itself; {_FORM}")
    used = _mentioned(body).union(*(_mentioned(part) for loop in loops for part in _limits(loop)))
    variables = {loop.token for loop in loops}
    for pair in pairwise(heading):
        if variables.issuperset(pair) and (words := [each for each in pair if each.text not in used]):
            source.fail(words[0], f"`{words[0].text}` would be a variable that is never used; {_FORM}")


def _limits(loop: Node) -> list[Node]:
    """Its domain, and the far side of its condition."""
    domain, *tests = loop.parts
    return [domain, *(test.parts[1] for test in tests)]


def _shares_own_bound(loop: Node, loops: Sequence[Node]) -> bool:
    """In `x, y < x` the bound is on both."""
    is_shared = any(other is not loop and other.parts[0] is loop.parts[0] for other in loops)
    return is_shared and any(loop.token.text in test.parts[1].names() for test in loop.parts[1:])


def _mentioned(node: Node) -> set[str]:
    """Called or not."""
    return ({node.name} if node.name else set[str]()).union(*map(_mentioned, node.parts))
