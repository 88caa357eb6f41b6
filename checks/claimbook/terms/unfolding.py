"""Definitions and guards, taken out of a term without changing its value."""

from collections.abc import Collection
from functools import cache

from claimbook.terms.binding import apply, rebuild, subterms
from claimbook.terms.term import Definition, Term


@cache
def plain(term: Term) -> Term:
    """The term as proofs see it: no index guards, and no notation."""
    if term.op in ("require", "domain"):
        return plain(term.args[1])
    args = [plain(arg) for arg in term.args]
    return apply(plain(term.data.value), *args) if term.op == "call" and term.data.inline else rebuild(term, args)


def unfolded(term: Term, names: Collection[str] | None = None) -> Term:
    """The plain term with the named definitions, or all of them, replaced by their values."""
    return _unfolded(plain(term), None if names is None else frozenset(names))


@cache
def _unfolded(term: Term, names: frozenset[str] | None) -> Term:
    args = [_unfolded(arg, names) for arg in term.args]
    if term.op == "call" and (names is None or term.data.name in names):
        return apply(_unfolded(plain(term.data.value), names), *args)
    return rebuild(term, args)


def definitions_in(*terms: Term) -> list[Definition]:
    """Every definition that the terms rest on, each after the first one that uses it."""
    found = list(dict.fromkeys(part.data for part in subterms(*terms) if part.op == "call"))
    for definition in found:
        inner = dict.fromkeys(part.data for part in subterms(definition.value) if part.op == "call")
        found.extend([other for other in inner if other not in found])
    return found
