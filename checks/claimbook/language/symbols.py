"""A constant is known by its name alone, so one name must never stand for two things in one process."""

from collections.abc import Collection, Sequence

from claimbook.errors import ClaimbookError
from claimbook.language.declarations import is_writing
from claimbook.language.python.floats import exactly
from claimbook.language.python.later import importing
from claimbook.language.values import Kind, V
from claimbook.terms import Sort, Term, constant, definitions_in, subterms

_owners: dict[Term, object] = {}
_declared: set[tuple[str, str]] = set()  # each symbol's module and name


def symbol(name: str, kind: Kind[V]) -> V:
    """A fixed notion that has no definition here, such as a complexity class. Only citations speak of it."""
    if exactly.get() and not is_writing():
        if (place := (importing(), name)) in _declared:
            raise ClaimbookError(f"this module has a symbol `{name}` already; use that one, or give this another name")
        _declared.add(place)
    return kind.wrap(reserve(name, kind.sort))


def reserve(name: str, sort: Sort, computation: object = None) -> Term:
    """Symbols with one name and kind are one notion, which lets two modules share it. A computation shares nothing."""
    if _owners.setdefault(made := constant(name, sort), computation) is not computation:
        raise ClaimbookError(f"`{name}` names a computation, and another computation or a symbol too; rename one")
    return made


def refuse_namesakes(formulas: Sequence[Term], variables: Collection[str]) -> None:
    """A reader could not tell a symbol from a variable, or from a symbol of another kind, that has its name."""
    if not _owners:
        return
    bodies = [definition.value for definition in definitions_in(*formulas)]
    names = [part.data for part in subterms(*formulas, *bodies) if part.op == "constant"]
    for name in names:
        if name in variables or names.count(name) > 1:
            raise ClaimbookError(f"`{name}` names a symbol, and something else in this statement too; rename one")
