"""What both printers share: precedence, the names of bound variables, and the patterns that read as one thing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from itertools import chain, count
from typing import NamedTuple

from claimbook.terms import BOOL, INT, Sort, Term, apply, conjunction, make, num, var
from claimbook.terms.sameness import is_respect

_SIBLINGS = ("ijklpqrs", "xyzuvw", "nmkl", "fgh", "abcd", "tsr", "ABCD")
_DIRECTION = {"le": "up", "lt": "up", "ge": "down", "gt": "down"}


class Level(IntEnum):
    """How tightly a printed term holds together."""

    BINDER = 0
    IMPLIES = 1
    OR = 2
    AND = 3
    NOT = 4
    RELATION = 5
    SUM = 6
    OPEN = 7  # ends in a Σ, which would swallow a further factor
    PRODUCT = 8
    SIGN = 9
    POWER = 10
    ATOM = 11


class Printed(NamedTuple):
    source: str
    level: Level = Level.ATOM


class Scope:
    """Gives each bound variable a name that nothing around it has."""

    def __init__(self, *terms: Term, context: Sequence[Term] = ()) -> None:
        self.context = context  # formulas around these, which may tell the sizes of arrays
        self.taken = {"E", "pi", *(variable.data for term in terms for variable in term.free)}

    def at(self, term: Term, level: int) -> str:
        """The term in print, in brackets if it holds together less tightly than this."""
        raise NotImplementedError

    def spelled(self, name: str) -> str:
        return name

    def variable_for(self, function: Term) -> Term:
        sort = function.sort.argument
        hint = function.hint if function.op == "lambda" else ""
        hint = self.spelled(hint.partition("#")[0].lstrip("_") or ("i" if sort is INT else "f" if sort.parts else "x"))
        siblings = next((letters for letters in _SIBLINGS if hint in list(letters)), "")
        names = chain([hint], siblings, (f"{hint.rstrip('0123456789')}{k}" for k in count(1)))
        name = next(name for name in names if name not in self.taken)
        self.taken.add(name)
        return var(name, sort)

    @contextmanager
    def inside(self, function: Term) -> Iterator[tuple[Term, Term]]:
        """The bound variable, and the function's value there."""
        variable = self.variable_for(function)
        yield variable, apply(bare(function), variable)
        self.taken.remove(variable.data)


def bare(term: Term) -> Term:
    """Without the guards that go without saying: that an index is in range, or that a map respects equality."""
    while term.op in ("require", "domain") or (term.op in ("implies", "and") and is_respect(term.args[0])):
        term = conjunction(*term.args[1:])
    return term


def spine(term: Term) -> tuple[Term, list[Term]]:
    """A function and all that it is applied to."""
    arguments: list[Term] = []
    while (term := bare(term)).op == "apply":
        term, argument = term.args
        arguments.insert(0, argument)
    if term.op == "lambda" and arguments:  # a guard stood between them
        return spine(apply(term, *arguments))
    return term, arguments


def operands(term: Term) -> list[Term]:
    """The operands of a run of one operator, which Python nests to the left."""
    op, later = term.op, list[Term]()
    while term.op == op:
        later += reversed(term.args[1:])
        term = bare(term.args[0])
    return [term, *map(bare, reversed(later))]


def negated(term: Term) -> Term | None:
    """The term without its leading minus sign, if it has one."""
    match term := bare(term):
        case Term("num") if term.data < 0:
            return num(-term.data)
        case Term("neg", (inner,)):
            return inner
        case Term("mul", (first, *rest)) if (positive := negated(first)) is not None:
            factors = rest if positive is num(1) else [positive, *rest]
            return make("mul", *factors) if len(factors) > 1 else factors[0]
    return None


def summands(term: Term) -> list[tuple[str, Term]]:
    """Each term of a sum with the sign before it, which is empty for the first."""
    found: list[tuple[str, Term]] = []
    while term.op in ("add", "sub"):
        for part in reversed(term.args[1:]):
            positive = negated(part) if term.op == "add" else None
            found.append(("-", positive) if positive is not None else ("+" if term.op == "add" else "-", part))
        term = bare(term.args[0])
    return [("", term), *reversed(found)]


def chains(conjunction: Term) -> list[list[Term]]:
    """The conjuncts, with `a < b` and `b <= c` in one run."""
    runs: list[list[Term]] = []
    for part in operands(conjunction):
        last = runs[-1][-1] if runs else None
        if last is not None and len(runs[-1]) == 1 and _is_reflected(last, part):
            last = runs[-1][0] = make({"gt": "lt", "ge": "le"}[last.op], *reversed(last.args))
        same_way = last is not None and _DIRECTION.get(last.op, "none") == _DIRECTION.get(part.op)
        if last is not None and same_way and bare(last.args[1]) is bare(part.args[0]):
            runs[-1].append(part)
        else:
            runs.append([part])
    return runs


def _is_reflected(first: Term, second: Term) -> bool:
    """Python turns the `0 < x` of `(0 < x) & (x < 1)` into `x > 0`."""
    if (_DIRECTION.get(first.op), _DIRECTION.get(second.op)) != ("down", "up"):
        return False
    return first.args[1].op == "num" and bare(first.args[0]) is bare(second.args[0])


def is_set(sort: Sort) -> bool:
    """A property of one point. One of an index is a row of a mask."""
    return bool(sort.parts) and sort.result is BOOL and sort.argument is not INT


def is_equivalence(term: Term) -> bool:
    return term.op == "eq" and term.args[0].sort is BOOL


def shown_arguments(call: Term) -> tuple[Term, ...]:
    return call.args[call.data.implicit :]


def last_index(high: Term) -> Term:
    """The last index of a range."""
    match high := bare(high):
        case Term("num"):
            return num(high.data - 1)
        case Term("add" | "sub" as op, (rest, Term("num") as step)):
            offset = (step.data if op == "add" else -step.data) - 1
            return rest + offset if offset else rest
    return high - 1


def array_length(function: Term) -> Term | None:
    """Of a function that was written as an array."""
    match function.args[0]:
        case Term("domain", (Term("and", (_, Term("lt", (_, length)))), _)) if not length.loose:
            return length
    return None


def restriction(op: str, variable: Term, body: Term) -> tuple[Term, Term] | None:
    """The `ε > 0` of "for all ε > 0" or "there is an ε > 0", and the rest."""
    if body.op == {"forall": "implies", "exists": "and"}.get(op):
        first, *rest = operands(body) if op == "exists" else body.args
        if first.op in ("gt", "ge") and first.args[0] is variable and first.args[1] is not variable:
            return None if first.args[1].args else (first, conjunction(*rest))
    return None
