"""A goal about sums of one fixed length is proved for every length up to it, where the methods for sums apply."""

from collections import Counter
from fractions import Fraction

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.prove.derived import chain, close, converted, evident, restated
from claimbook.prove.goal import Goal, fixed_lengths
from claimbook.prove.portfolio import prove
from claimbook.terms import INT, RANGED, Term, fresh, num, rebuild, substitute, within

LEAST_LENGTH = 2
FIRST_SHARE = 0.8


def by_generalising(goal: Goal) -> Theorem | None:
    """The length may also stand outside the ranges, as in log(10) or 1/10, or may be there by chance."""
    ((length, _),) = Counter(fixed_lengths(*goal.terms)).most_common(1)
    facts = [*goal.named, *goal.facts]
    n = fresh("n", INT, [*goal.terms, *(given for fact in facts for given in fact.hypotheses)])
    limits = {num(length): n, num(length - 1): n - 1, num(length + 1): n + 1}
    elsewhere = {num(length): n, num(Fraction(1, length)): 1 / n, num(length**2): n**2}
    tried = set()
    for numbers, share in ((elsewhere, FIRST_SHARE), (elsewhere | limits, FIRST_SHARE), ({}, 1)):
        general = tuple(_replaced(term, limits, numbers) for term in goal.terms)
        if general not in tried:
            tried.add(general)
            theorem = _for_every_length(goal.but(budget=goal.budget.part(share)), general, n, length)
            if theorem:
                return _at_length(theorem, goal, n, length)
    return None


def _replaced(term: Term, limits: dict[Term, Term], numbers: dict[Term, Term]) -> Term:
    """The ends of ranges by `limits`, and other numerals but exponents by `numbers`."""
    if not term.args:
        return numbers.get(term, term)
    args = [_replaced(arg, limits, numbers) for arg in term.args]
    if term.op in RANGED:
        args[1] = limits.get(term.args[1], args[1])
    elif term.op == "call":
        args[: term.data.implicit] = [limits.get(size, size) for size in term.args[: term.data.implicit]]
    elif term.op == "pow" and term.args[1].op == "num" and term.args[0].op not in ("div", "sum", "prod"):
        args[1] = term.args[1]
    return rebuild(term, args)


def _for_every_length(goal: Goal, general: tuple[Term, ...], n: Term, length: int) -> Theorem | None:
    hypotheses = [within(LEAST_LENGTH, n, length + 1), *general[1:]]
    theorem = prove(goal.but(formula=general[0], facts=[*map(kernel.assume, hypotheses)], named=()))
    return theorem and close([n], hypotheses, theorem)


def _at_length(theorem: Theorem, goal: Goal, n: Term, length: int) -> Theorem:
    theorem = kernel.specialise(theorem, num(length))
    # Folding these first spares the normal form a long sum written out.
    spelled = [substitute(term, {n: num(length)}) for term in (n - 1, n + 1, 1 / n, n**2)]
    theorem = converted(theorem, kernel.rewrite(theorem.formula, *map(kernel.normalise, spelled)))
    for fact in (evident(within(LEAST_LENGTH, num(length), length + 1)), *goal.named, *goal.facts):
        theorem = chain(theorem, restated(fact, theorem.formula.args[0]))
    return kernel.remark(restated(theorem, goal.formula), f"as the case {n.data} = {length} of a symbolic length")
