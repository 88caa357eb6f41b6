"""Sums as things to combine: a fact about each entry gives the same fact about the totals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.calculus import plus, times
from claimbook.kernel.normal import normal
from claimbook.prove.methods.indexed.conjectures import TERMWISE_COST, Conjecture
from claimbook.prove.methods.indexed.context import BASIC, Context
from claimbook.prove.methods.indexed.shapes import Limits, entry, folds_in, limits_of, tidy
from claimbook.prove.methods.indexed.simplifying import reworded
from claimbook.prove.summing import compared_sums
from claimbook.prove.unknowns import unknowns
from claimbook.terms import INT, ONE, Term, eq, lam, make, substitute, within


@dataclass(frozen=True)
class Total:
    value: Term
    entry: Term  # at the index of the context over its range

    @classmethod
    def of(cls, fold: Term, context: Context) -> "Total":
        return cls(fold, entry(fold, context.over(limits_of(fold)).index))

    @classmethod
    def count(cls, limits: Limits) -> "Total":
        return cls(normal(limits[1] - limits[0]), ONE)

    @classmethod
    def summing(cls, body: Term, limits: Limits, context: Context) -> "Total":
        return (
            cls.count(limits) if body is ONE else cls(make("sum", *limits, lam(context.over(limits).index, body)), body)
        )

    def without(self, index: Term, limits: Limits, context: Context) -> "Total":
        """The same, with the entry at one index left out."""
        i = context.over(limits).index
        return Total(self.value - tidy(substitute(self.entry, {i: index})), make("ite", eq(i, index), 0, self.entry))


Combination: TypeAlias = Sequence[tuple[Term, Total]]  # with coefficients that do not mention the index


def combined(parts: Combination) -> Total:
    values, entries = ([times(c, getattr(total, side)) for c, total in parts] for side in ("value", "entry"))
    return Total(plus(*values), plus(*entries))


def sums_by_range(terms: Iterable[Term]) -> dict[Limits, list[Term]]:
    found: dict[Limits, list[Term]] = {}
    for total in folds_in(terms, "sum"):
        found.setdefault(limits_of(total), []).append(total)
    return found


def indices_read(term: Term, limits: Limits, context: Context) -> list[Term]:
    """Those in the range at which the term reads a single entry."""
    reads = (u.args[1] for u in unknowns(term) if u.op == "apply" and u.args[1].sort is INT)
    return [index for index in dict.fromkeys(reads) if context.samples.confirm(within(limits[0], index, limits[1]))]


def summation(op: str, left: Total, right: Total, limits: Limits, context: Context, each: Theorem) -> Theorem:
    """From the comparison of the entries at the index, that of the values."""
    index = context.over(limits).index
    theorem = compared_sums(op, limits, index, left.entry, right.entry, context.throughout(limits, each))
    return reworded(context.applied(theorem, op == "lt"), make(op, left.value, right.value), context)


def termwise(
    op: str, left: Total, right: Total, limits: Limits, context: Context, *,
    depth: int = BASIC, cost: float = TERMWISE_COST, routine: bool = False,
) -> Conjecture | None:  # fmt: skip
    """That two totals compare as their entries do, if the samples bear that out."""
    inner, goal = context.over(limits), make(op, left.entry, right.entry)
    formula = make(op, left.value, right.value)
    if not inner.samples.confirm(goal) or (op == "lt" and not context.samples.confirm(formula)):
        return None

    def derive() -> Theorem:
        each = inner.demand(goal, depth)
        return summation(op, left, right, limits, context, each if routine else kernel.remark(each, "at each index"))

    return Conjecture(formula, derive, cost, "" if routine else "summing over the index", routine)
