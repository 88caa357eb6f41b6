"""Closed forms and integral bounds for sums with no vector in them. SymPy proposes them, and induction proves them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from claimbook.kernel.calculus import plus
from claimbook.kernel.normal import normal
from claimbook.prove.methods.indexed.conjectures import Conjecture
from claimbook.prove.methods.indexed.context import Context
from claimbook.prove.methods.indexed.induction import by_induction
from claimbook.prove.methods.indexed.shapes import entry, tidy
from claimbook.terms import Term, apply, eq, make, subterms

# SymPy has no time limit of its own, so it is given only small entries of the kinds that it deals with quickly.
MAX_SIZE = 30
_TAME = ("lambda", "bound", "var", "num", "pi", "add", "sub", "neg", "mul", "div", "pow", "exp", "log", "sqrt")
_HALF = Fraction(1, 2)


def series_facts(fold: Term, context: Context, depth: int) -> Iterator[Conjecture]:
    if fold.args[2].size > MAX_SIZE or any(part.op not in _TAME for part in subterms(fold.args[2])):
        return
    for formula, cost, reason in _proposals(fold):
        if context.samples.confirm(formula := tidy(formula)):
            yield Conjecture(formula, partial(by_induction, formula, context, depth), cost, reason)


def _proposals(fold: Term) -> Iterator[tuple[Term, float, str]]:
    from claimbook.symbolic.summation import antiderivative, antidifference  # SymPy is slow to import

    low, high, function = fold.args
    if (closed := antidifference(fold.op, function)) is not None:
        top, bottom = apply(closed, high), apply(closed, low)
        yield eq(fold, top - normal(bottom) if fold.op == "sum" else top / normal(bottom)), 3, "a closed form"
    elif fold.op == "sum" and (area := antiderivative(function)) is not None:
        for head, offset in ((0, 0), (0, 1), (1, 1), (0, _HALF), (1, 0), (1, _HALF)):
            exact = plus(*(entry(fold, low + k) for k in range(head)))
            bound = normal(exact - apply(area, low + head - offset)) + apply(area, high - offset)
            for op in ("le", "ge"):
                yield make(op, fold, bound), 4 + head + (offset == _HALF), "comparing with an integral"
