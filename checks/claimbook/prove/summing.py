"""From termwise facts to facts about sums, and from goals about sums to termwise goals."""

from collections.abc import Iterable, Iterator
from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import Ring, atoms_of, is_ring_operation, monomials, product_of
from claimbook.prove.derived import chain, close, conjuncts, restated
from claimbook.prove.folds import fold_lemma
from claimbook.terms import INT, ONE, ZERO, Term, apply, lam, make, mul, opened, subterms


def index_range(guard: Term, index: Term) -> tuple[Term, Term] | None:
    """low and high, from the normal form of `low <= index < high`."""
    match guard:
        case Term("and", (Term("le", (low, left)), Term("lt", (right, high)))) if left is index is right:
            if index not in low.free | high.free and low.sort is high.sort is index.sort:
                return low, high
    return None


def compared_sums(op: str, limits: tuple[Term, Term], index: Term, left: Term, right: Term, each: Theorem) -> Theorem:
    """From a comparison of two entries throughout a range, that of their sums. A strict one still asks for an entry."""
    lemma = fold_lemma(f"sum-{op}", *limits, lam(index, left), lam(index, right))
    return chain(lemma, restated(each, lemma.formula.args[0]))


@cache
def summed(theorem: Theorem) -> list[Theorem]:
    """What follows by summing a normal fact over the indices that it holds for, in full or over the inner ones."""
    if theorem.formula.op != "forall":
        return []
    index, body = opened(theorem.formula.args[0], theorem.hypotheses)
    if body.op != "implies" or index.sort is not INT or not (limits := index_range(body.args[0], index)):
        return []
    guard, found = body.args[0], []
    for part in conjuncts(chain(kernel.specialise(theorem, index), kernel.assume(guard))):
        inner = summed(part)
        found += [close([index], [guard], fact) for fact in inner]
        for fact in (part, *inner):
            if fact.formula.op in ("le", "lt", "eq") and fact.formula.args[0].sort.numeric:
                sides = (lam(index, side) for side in fact.formula.args)
                lemma = fold_lemma(f"sum-{fact.formula.op}", *limits, *sides)
                termwise = close([index], [guard], fact)
                if normal(termwise.formula) is normal(lemma.formula.args[0]):
                    found.append(chain(lemma, restated(termwise, lemma.formula.args[0])))
    return found


def swapped(total: Term) -> Iterator[Theorem]:
    """For a normal sum of sums, the same with the two in the other order."""
    low, high, function = total.args
    i, body = opened(function, [total])
    ((monomial, _),) = monomials(body).items()
    for inner, _ in monomial:
        if inner.op == "sum" and i not in inner.args[0].free | inner.args[1].free:
            j, entry = opened(inner.args[2], [total, i])
            others = product_of((atom, k - (atom is inner)) for atom, k in monomial if (atom, k) != (inner, 1))
            yield fold_lemma("sum-swap", low, high, *inner.args[:2], lam(i, lam(j, others * entry)))


def ranges(term: Term) -> list[tuple[Term, Term]]:
    """The ranges of the sums that the term is a polynomial in."""
    sums = (atom for atom in sorted(atoms_of(normal(term)), key=hash) if atom.op == "sum")
    return list(dict.fromkeys((atom.args[0], atom.args[1]) for atom in sums))


def as_sum(term: Term, limits: tuple[Term, Term], index: Term) -> tuple[Term, Term]:
    """An entry and a rest such that the term is the sum of the entry over the range, plus the rest."""
    if term.op == "sum" and (normal(term.args[0]), normal(term.args[1])) == limits:
        return apply(term.args[2], index), ZERO
    if term.op == "div":
        return as_sum(mul(ONE / term.args[1], term.args[0]), limits, index) if term.args[0] is not ONE else (ZERO, term)
    if not is_ring_operation(term) or term.op == "pow":
        return ZERO, term
    parts = [as_sum(arg, limits, index) for arg in term.args]
    if all(entry is ZERO for entry, _ in parts):
        return ZERO, term
    if term.op != "mul":
        return make(term.op, *(entry for entry, _ in parts)), make(term.op, *(rest for _, rest in parts))
    k = max(k for k, (entry, _) in enumerate(parts) if entry is not ZERO)
    others = [*term.args[:k], *term.args[k + 1 :]]
    return mul(*others, parts[k][0]), mul(*others, parts[k][1])


def spreads(rest: Term, limits: tuple[Term, Term], index: Term, units: Iterable[Term]) -> Iterator[Term]:
    """Ways to share a rest among the entries: not at all, in proportion to a known sum's entries, or equally."""
    rest = normal(rest)
    length = normal(limits[1] - limits[0])
    if rest is ZERO:
        yield ZERO
        return
    known = [(ONE, length)]
    for unit in units:
        if unit.op in ("eq", "le", "lt") and unit.args[0].sort.numeric:
            for total, value in (unit.args, unit.args[::-1]):
                if total.op == "sum" and total.args[:2] == limits and value is not ZERO:
                    known.insert(0, (apply(total.args[2], index), value))
    for entry, value in known:
        ring = Ring(rest, value)
        quotient, _ = divmod(ring.polynomial(rest), ring.polynomial(value))
        if quotient != 0:
            yield ring.term(quotient) * entry
    yield ZERO
    if not any(atom.op == "sum" for atom in atoms_of(rest)):
        yield rest / length


def sums_in(term: Term) -> list[Term]:
    return [part for part in subterms(normal(term), under_binders=False) if part.op == "sum"]
