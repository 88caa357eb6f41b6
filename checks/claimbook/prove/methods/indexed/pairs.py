"""Read a goal that is quadratic in sums as one double sum, and bound each pair of its entries together."""

from collections.abc import Iterator, Sequence

from claimbook.kernel import Theorem
from claimbook.kernel.calculus import plus, times
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of, monomials, product_of
from claimbook.prove.methods.indexed.basics import NOTHING
from claimbook.prove.methods.indexed.conjectures import Conjecture
from claimbook.prove.methods.indexed.context import Context
from claimbook.prove.methods.indexed.shapes import Limits
from claimbook.prove.methods.indexed.tangents import Carrier, carriers
from claimbook.prove.methods.indexed.totals import Total, summation, sums_by_range
from claimbook.symbolic.formulas import comparison
from claimbook.terms import ONE, ZERO, Term, substitute


def pairwise(goal: Term, facts: Sequence[Term], context: Context) -> Iterator[Conjecture]:
    """The goal is normal."""
    if not (sides := comparison(goal)) or sides[0] == "eq":
        return
    gap = _cleared(sides[2] - sides[1], context)
    for limits, sums in sums_by_range([goal]).items():
        for unit in carriers(limits, facts, context):
            if normal(unit.amount) is not ZERO and (found := _paired(gap, sums, unit, limits, context)):
                yield found


def _cleared(gap: Term, context: Context) -> Term:
    """Multiplied through by each positive sum that it divides by."""
    for atom in sorted(atoms_of(gap), key=hash):
        if atom.op == "div" and (total := atom.args[1]).op == "sum" and context.samples.confirm(total > 0):
            top = max(dict(monomial).get(atom, 0) for monomial in monomials(gap))
            terms = (
                product_of((p for p in monomial if p[0] is not atom), c) * total ** (top - dict(monomial).get(atom, 0))
                for monomial, c in monomials(gap).items()
            )
            gap = normal(plus(*terms))
    return gap


def _paired(gap: Term, sums: list[Term], unit: Carrier, limits: Limits, context: Context) -> Conjecture | None:
    outer = context.over(limits)
    inner, parts, degree = outer.over(limits), list[tuple[Term, Total, Total]](), 0
    for monomial, c in monomials(gap).items():
        totals = [Total.of(atom, context) for atom, k in monomial if atom in sums for _ in range(k)]
        if (degree := max(degree, len(totals))) > 2:
            return None
        padding = [] if unit.amount is ONE else [1 / unit.amount] * (2 - len(totals))
        first, second, *_ = *totals, unit.total, unit.total
        parts.append((times(product_of((p for p in monomial if p[0] not in sums), c), *padding), first, second))

    def symmetric(of_first: str, of_second: str) -> Term:
        def other(total: Total) -> Term:
            return substitute(total.entry, {outer.index: inner.index}) if of_second == "entry" else total.value

        orders = [(c, f, g) for c, a, b in parts for f, g in ((a, b), (b, a))]
        return plus(*(times(c, getattr(f, of_first), other(g)) for c, f, g in orders))

    pair, row, whole = symmetric("entry", "entry"), symmetric("entry", "value"), symmetric("value", "value")
    if degree < 2 or not inner.samples.confirm(ZERO <= pair):
        return None

    def derive() -> Theorem:
        each = summation("le", NOTHING, Total(row, pair), limits, outer, inner.demand(ZERO <= pair))
        return summation("le", NOTHING, Total(whole, row), limits, context, each)

    return Conjecture(ZERO <= whole, derive, 3, "summing over each pair of indices")
