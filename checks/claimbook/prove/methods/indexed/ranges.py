"""Equations between folds of the same entries over different ranges: peeling, splitting, shifting and reversing."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.calculus import plus
from claimbook.kernel.normal import normal
from claimbook.prove.derived import evident, restated
from claimbook.prove.methods.indexed import lemmas
from claimbook.prove.methods.indexed.conjectures import Conjecture
from claimbook.prove.methods.indexed.context import Context
from claimbook.prove.methods.indexed.shapes import tidy
from claimbook.prove.methods.indexed.simplifying import reworded
from claimbook.terms import INT, ZERO, Term, apply, eq, make, num, var

_INDEX = var("i#", INT)
_LONG_PIECE = 9  # a shorter one is written out


def range_relations(folds: Sequence[Term], context: Context) -> Iterator[Conjecture]:
    for a, b in combinations(folds, 2):
        if a.op == b.op and (relation := _related(a, b, context) or _related(b, a, context)):
            yield relation


def _related(a: Term, b: Term, context: Context) -> Conjecture | None:
    """The first in terms of the second."""
    if a.op != "sum":
        shorter = make(a.op, a.args[0], a.args[1] - 1, a.args[2])
        return peeled(a, context) if tidy(shorter) is b else None
    if (move := _alignment(a, b)) is None:
        return None
    mirror, offset = move
    low, high = (offset - a.args[1] + 1, offset - a.args[0] + 1) if mirror else (a.args[0] + offset, a.args[1] + offset)
    first, last, function = b.args
    pieces = [_between(last, high, function, context), _between(low, first, function, context)]
    if not context.samples.confirm((high - low >= last - first) & (first <= last)) or None in pieces:
        return None
    formula = eq(a, plus(b, *pieces))  # type: ignore[arg-type]

    def derive() -> Theorem:
        theorem = context.applied(lemmas.moved(low, high, *b.args), 2)
        same = context.applied((lemmas.mirrored if mirror else lemmas.shifted)(*a.args[:2], offset, function))
        same = restated(same, eq(a, theorem.formula.args[0]))
        return reworded(evident(eq(a, theorem.formula.args[1]), same, theorem), formula, context)

    return Conjecture(formula, derive, reason="comparing the ranges")


def _between(start: Term, end: Term, function: Term, context: Context) -> Term | None:
    if normal(start) is normal(end):
        return ZERO
    for low, high in ((start, end), (end, start)):
        if context.samples.confirm(low <= high):
            length = normal(high - low)
            if length.op == "num" and length.data < _LONG_PIECE:
                piece = tidy(plus(*(apply(function, low + k) for k in range(int(length.data)))))
            else:
                piece = tidy(make("sum", low, high, function))
            return piece if low is start else -piece
    return None


@cache
def _alignment(a: Term, b: Term) -> tuple[bool, Term] | None:
    """Whether a reads the entries of b backwards, and the offset: a's entry at i is b's at offset ± i."""
    ours = normal(apply(a.args[2], _INDEX))
    if {v for v in a.args[2].free if v.sort is not INT} != {v for v in b.args[2].free if v.sort is not INT}:
        return None
    shifts = [ZERO, b.args[0] - a.args[0], b.args[1] - a.args[1], *map(num, (1, -1, 2, -2))]
    mirrors = [b.args[1] - 1 + a.args[0], b.args[0] - 1 + a.args[1]]
    for mirror, offset in dict.fromkeys([*((False, normal(d)) for d in shifts), *((True, normal(d)) for d in mirrors)]):
        if normal(apply(b.args[2], offset - _INDEX if mirror else _INDEX + offset)) is ours:
            return mirror, offset
    return None


def peeled(fold: Term, context: Context) -> Conjecture | None:
    """The fold in terms of its last entry and the rest."""
    equation = kernel.peel(fold)
    is_start, _, stepped = equation.formula.args[1].args
    if not context.samples.confirm(~is_start):
        return None
    return Conjecture(eq(fold, tidy(stepped)), partial(context.by_integers, eq(fold, stepped), equation))
