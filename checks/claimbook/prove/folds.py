"""The first lemmas on sums, products and maxima, each proved by induction from those before it."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.prove.derived import close, evident
from claimbook.prove.goal import Goal, Library
from claimbook.prove.portfolio import demand
from claimbook.prove.schemes import induct
from claimbook.terms import INT, REAL, TRUE, Term, apply, arrow, eq, forall, implies, lam, make, substitute, var

_LOW, _HIGH = var("low", INT), var("high", INT)


@dataclass(frozen=True, eq=False)
class FoldLemma:
    """Holds for all `low` and `high`, then all `parameters`, in that order."""

    id: str
    words: str
    parameters: tuple[Term, ...]
    body: Term
    when_empty: Term = TRUE  # a step on the way, for each of the two cases of the induction
    when_longer: Term = TRUE

    @property
    def formula(self) -> Term:
        return forall([_LOW, _HIGH, *self.parameters], self.body)

    def derive(self, _: object, budget: Budget) -> Theorem:
        ids = list(fold_lemmas())
        library = Library(withheld=ids[ids.index(self.id) :])

        def case(goal: Term, aid: Term, *hypotheses: Term) -> Theorem:
            facts = [*map(kernel.assume, hypotheses)]
            step = demand(Goal(aid, facts, budget, library), "logic")
            return close([], hypotheses, demand(Goal(goal, [step, *facts], budget, library), "logic"))

        base = case(substitute(self.body, {_HIGH: _LOW}), TRUE)
        step = case(substitute(self.body, {_HIGH: _HIGH + 1}), self.when_longer, _HIGH >= _LOW, self.body)
        onwards = induct(_HIGH, self.body, _LOW, base, kernel.generalise(_HIGH, step))
        empty = case(self.body, self.when_empty, _HIGH < _LOW)
        return close([_LOW, _HIGH, *self.parameters], [], evident(self.body, kernel.specialise(onwards, _HIGH), empty))


@cache
def fold_lemmas() -> dict[str, FoldLemma]:
    i, j, first, last = (var(name, INT) for name in ("i", "j", "first", "last"))
    f, g, A = var("f", arrow(INT, REAL)), var("g", arrow(INT, REAL)), var("A", arrow(INT, arrow(INT, REAL)))
    fi, gi, nonempty = apply(f, i), apply(g, i), _LOW < _HIGH

    def over(op: str, body: Term) -> Term:
        return make(op, _LOW, _HIGH, lam(i, body))

    def each(body: Term) -> Term:
        return over("all", body)

    def across(body: Term) -> Term:
        return make("sum", first, last, lam(j, body))

    (Σf, Σg), (Πf, Πg) = ((over(op, fi), over(op, gi)) for op in ("sum", "prod"))
    top, bottom, entry = over("bigmax", fi), over("bigmin", fi), apply(A, i, j)
    column = over("sum", entry)

    def columns(body: Term) -> Term:
        return make("all", first, last, lam(j, body))

    rows: list[Any] = [
        ("sum-le", "Inequalities may be summed.", (f, g), implies(each(fi <= gi), Σf <= Σg)),
        ("sum-lt", "Strict inequalities may be summed.", (f, g), implies(each(fi < gi), nonempty, Σf < Σg)),
        ("sum-eq", "Equations may be summed.", (f, g), implies(each(eq(fi, gi)), eq(Σf, Σg))),
        ("sum-term", "A sum of non-negative terms is at least each.", (f,), implies(each(fi >= 0), each(fi <= Σf))),
        ("sum-swap", "Two sums may be swapped.", (first, last, A),
         eq(over("sum", across(entry)), across(over("sum", entry))),
         columns(eq(column, 0)), columns(eq(substitute(column, {_HIGH: _HIGH + 1}), column + apply(A, _HIGH, j)))),
        ("max-upper", "The maximum is at least each entry.", (f,), each(fi <= top)),
        ("max-attained", "The maximum is an entry.", (f,), implies(nonempty, over("any", eq(fi, top)))),
        ("min-lower", "The minimum is at most each entry.", (f,), each(bottom <= fi)),
        ("min-attained", "The minimum is an entry.", (f,), implies(nonempty, over("any", eq(fi, bottom)))),
        ("max-eq", "Equal entries have equal maxima.", (f, g),
         implies(each(eq(fi, gi)), nonempty, eq(top, over("bigmax", gi)))),
        ("min-eq", "Equal entries have equal minima.", (f, g),
         implies(each(eq(fi, gi)), nonempty, eq(bottom, over("bigmin", gi)))),
        ("prod-positive", "A product of positive factors is positive.", (f,), implies(each(fi > 0), Πf > 0)),
        ("prod-nonnegative", "Non-negative factors keep a product so.", (f,), implies(each(fi >= 0), Πf >= 0)),
        ("prod-eq", "Equations may be multiplied.", (f, g), implies(each(eq(fi, gi)), eq(Πf, Πg))),
        ("prod-le", "Inequalities between non-negative numbers may be multiplied.", (f, g),
         implies(each((fi >= 0) & (fi <= gi)), Πf <= Πg)),
    ]  # fmt: skip
    return {row[0]: FoldLemma(*row) for row in rows}


def fold_lemma(name: str, *values: Term) -> Theorem:
    """The lemma at `low`, `high` and its parameters."""
    return kernel.specialise(_borrowed(name), *values)


@cache
def _borrowed(name: str) -> Theorem:
    return kernel.borrow(fold_lemmas()[name])
