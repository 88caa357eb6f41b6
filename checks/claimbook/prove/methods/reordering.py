"""Nested sums, taken in another order."""

from collections.abc import Iterator
from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of, monomials, product_of
from claimbook.prove.derived import backwards, chain, converted, evident, normalised, restated
from claimbook.prove.folds import fold_lemma
from claimbook.prove.goal import Goal, unsealed
from claimbook.prove.portfolio import prove
from claimbook.prove.summing import swapped
from claimbook.terms import INT, ZERO, Term, add, apply, eq, fresh, lam, make, opened, subterms

MAX_ORDERS = 60


def by_reordering(goal: Goal) -> Theorem | None:
    """Each nested sum is put in its simplest order, so that equal ones are alike and squares show."""
    names = unsealed(*goal.terms)
    opening = kernel.unfold(goal.formula, names)
    facts = [converted(fact, kernel.unfold(fact.formula, names)) for fact in (*goal.named, *goal.facts)]
    step = _in_order(normal(opening.formula.args[1]))
    facts = [converted(fact, _in_order(fact.formula)) for fact in map(normalised, facts)]
    before, after = step.formula.args
    reordered = goal.but(formula=after, facts=facts, named=(), thorough=False)
    theorem = (prove(reordered) if after is not before else None) or _by_symmetry(reordered)
    return theorem and backwards(opening, restated(backwards(step, theorem), opening.formula.args[1]))


def _in_order(formula: Term) -> Theorem:
    sums = [part for part in subterms(formula, under_binders=False) if part.op == "sum"]
    return kernel.rewrite(formula, *map(_simplest_order, sums))


@cache
def _simplest_order(total: Term) -> Theorem:
    orders = {total: kernel.rewrite(total)}
    waiting = [total]
    while waiting and len(orders) < MAX_ORDERS:
        current = waiting.pop(0)
        for step in _neighbours(current):
            if (other := step.formula.args[1]) not in orders and other.op == "sum":
                orders[other] = evident(eq(total, other), orders[current], step)
                waiting.append(other)
    return orders[min(orders, key=lambda order: (order.size, order.key))]


def _neighbours(total: Term) -> Iterator[Theorem]:
    """Equations from a normal sum to each normal form that one swap of two of its sums gives."""
    for swap in swapped(total):
        yield restated(swap, eq(total, normal(swap.formula.args[1])))
    index, body = opened(total.args[2], [total])
    for inner in sorted((atom for atom in atoms_of(normal(body)) if atom.op == "sum"), key=hash):
        for step in _neighbours(inner):
            entries = kernel.rewrite(normal(body), step)
            other = lam(index, entries.formula.args[1])
            pointwise = kernel.extensionality(total.args[2], other)
            functions = chain(pointwise, restated(kernel.generalise(index, entries), pointwise.formula.args[0]))
            yield restated(kernel.rewrite(total, functions), eq(total, normal(make("sum", *total.args[:2], other))))


def _by_symmetry(goal: Goal) -> Theorem | None:
    """A double sum over a square is non-negative if each entry is, together with its mirror image."""
    formula = normal(goal.formula)
    i = fresh("i", INT, [*goal.terms, *(given for fact in goal.facts for given in fact.hypotheses)])
    j = fresh("j", INT, [i, *goal.terms, *(given for fact in goal.facts for given in fact.hypotheses)])
    if formula.op != "le" or not (found := _as_double_sum(normal(formula.args[1] - formula.args[0]), i, j)):
        return None
    limits, entry = found
    table = lam(i, lam(j, entry))
    each_pair = make("all", *limits, lam(i, make("all", *limits, lam(j, ZERO <= entry + apply(table, j, i)))))
    if not (pairs := prove(goal.but(formula=each_pair, thorough=True))):
        return None
    pairs = kernel.remark(pairs, "each pair of indices, with its mirror image")
    return prove(goal.but(facts=[pairs, fold_lemma("sum-swap", *limits, *limits, table)]))


def _as_double_sum(gap: Term, i: Term, j: Term) -> tuple[tuple[Term, ...], Term] | None:
    entries, ranges = list[Term](), set[tuple[Term, ...]]()
    for monomial, coefficient in monomials(gap).items():
        entry = product_of(monomial, coefficient)
        for index in (i, j):
            total = next((atom for atom in sorted(atoms_of(entry), key=hash) if atom.op == "sum"), None)
            if total is None:
                return None
            ranges.add(total.args[:2])
            ((powers, factor),) = monomials(entry).items()
            others = product_of(((atom, k - (atom is total)) for atom, k in powers), factor)
            entry = normal(others * apply(total.args[2], index))
        entries.append(entry)
    return (ranges.pop(), add(*entries)) if len(ranges) == 1 else None
