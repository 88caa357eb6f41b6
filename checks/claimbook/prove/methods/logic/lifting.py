"""Methods that prove something under a binder, and lift it to the sum or the function around it."""

from collections.abc import Iterator
from itertools import islice, product
from typing import TYPE_CHECKING

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of
from claimbook.prove.derived import chain
from claimbook.prove.folds import fold_lemma
from claimbook.prove.functions import is_rising
from claimbook.prove.goal import SEALED, unsealed
from claimbook.prove.matching import head, is_application
from claimbook.prove.methods.logic.signs import Signs
from claimbook.prove.summing import as_sum, compared_sums, ranges, spreads, sums_in, swapped
from claimbook.symbolic.formulas import comparison
from claimbook.terms import FOLDS, INT, TRUE, ZERO, Term, eq, fresh, lam, make, opened, substitute, subterms, unfolded
from claimbook.terms.binding import spine

if TYPE_CHECKING:
    from claimbook.prove.methods.logic.attempt import Attempt

MAX_SIGNED = 8
MAX_SPREADS = 3


def by_signs(attempt: "Attempt") -> Theorem | None:
    """Find the signs of the sums and products in the goal."""
    if "prod-nonnegative" not in attempt.prover.lemmas:
        return None
    goal = unfolded(attempt.goal, unsealed(attempt.goal))
    near = dict.fromkeys(subterms(attempt.goal, normal(attempt.goal), goal, normal(goal)))
    if attempt.prover.thorough and attempt.depth > 2:
        known = {variable for fact in attempt.facts for variable in fact.formula.free} | attempt.goal.free
        near.update((fold, None) for fold in attempt.ground.atoms("sum", "prod") if fold.free <= known)
    folds = {
        normal(t): t
        for t in reversed(near)
        if t.op in ("sum", "prod") and t in attempt.ground.pool.terms and not t.loose
    }
    if not folds:
        return None
    signs, before = Signs(attempt.ground.clauses), attempt.ground.progress
    strictness = any(part.op in ("lt", "gt", "ne", "not", "div", "log") for part in near)
    for fold in [each for each in reversed(folds.values()) if signs.likely_nonnegative(each)][:MAX_SIGNED]:
        found = attempt.prover.signs_of(fold, attempt.facts, strictly=False)
        if found and strictness and signs.likely_positive(fold):
            found = [*found, *attempt.prover.signs_of(fold, attempt.facts, strictly=True)]
        for fact in found:
            attempt.ground.add(fact)
    return attempt.given() if attempt.ground.progress > before else None


def termwise(attempt: "Attempt") -> Theorem | None:
    """Bound an absolute value or a maximum part by part, and a difference of sums entry by entry."""
    if not (compared := comparison(attempt.goal)) or "sum-eq" not in attempt.prover.lemmas:
        return None
    op, left, right = compared
    sides = _opened(attempt, left), _opened(attempt, right)
    if op != "eq":
        for split in ((sides[0], right), (left, sides[1])):
            if (parts := _parts(op, *split)) is not None:
                theorem = attempt.prover.prove(parts, attempt.facts, attempt.depth)
                return theorem and attempt.given(theorem)
    left, right = sides
    index = fresh("i", INT, [left, right, *attempt.ground.clauses])
    tried = set[Term]()
    for limits, body in _entries(attempt, op, right - left, index):
        for relation in ("lt", "le") if op == "lt" else (op,):
            goal = make("all", *limits, lam(index, make(relation, 0, body)))
            if normal(goal) not in tried and (each := attempt.subgoal(goal)):
                totals = compared_sums(relation, limits, index, ZERO, body, each)
                if theorem := attempt.given(totals):
                    return theorem
            tried.add(normal(goal))
    return None


def _entries(attempt: "Attempt", op: str, gap: Term, index: Term) -> Iterator[tuple[tuple[Term, Term], Term]]:
    """Ways to write the gap between the goal's sides as one sum, the likeliest first."""
    swaps = {total: swap.formula.args[1] for total in sums_in(gap) for swap in swapped(total)}
    reordered = (normal(substitute(normal(gap), {old: new})) for old, new in swaps.items() if new.sort is old.sort)
    forms = [gap, *reordered, normal(gap)]
    match attempt.ground.focus[:1]:  # the goal, with its longer sums peeled
        case [Term("not", (Term(relation, (a, b)),))] if relation == op and normal(a - b) is not normal(gap):
            forms.append(normal(b - a))
    splits = [(limits, *as_sum(form, limits, index)) for form in dict.fromkeys(forms) for limits in ranges(form)]
    shares = [
        [*islice(spreads(rest, limits, index, attempt.ground.clauses), MAX_SPREADS)] for limits, _, rest in splits
    ]
    for rank in range(MAX_SPREADS):
        for (limits, entry, _), each in zip(splits, shares, strict=True):
            for share in each[rank : rank + 1]:
                yield limits, entry if share is ZERO else entry + share


def _opened(attempt: "Attempt", side: Term) -> Term:
    """The side with each definition that names a sum or a maximum written out."""
    for atom in sorted(atoms_of(side), key=hash):
        if (function := spine(atom)[0]).op == "call" and function.data.name not in SEALED:
            equation = kernel.unfold(atom, (function.data.name,))
            if any(part.op in FOLDS for part in atoms_of(equation.formula.args[1])):
                attempt.ground.add(equation)
                side = substitute(side, {atom: equation.formula.args[1]})
    return side


def by_congruence(attempt: "Attempt") -> Theorem | None:
    """Compare the arguments of a function that occurs on both sides, where a binder hides them from the solver."""
    if not (compared := comparison(attempt.goal)):
        return None
    op, left, right = compared
    found = [theorem for pair in islice(_alike(left, right), 4) for theorem in _compared(attempt, op, *pair)]
    return attempt.given(*found) or by_signs(attempt) if found else None


def _compared(attempt: "Attempt", op: str, left: Term, right: Term) -> Iterator[Theorem]:
    if left.op == "prod":
        name = "prod-eq" if op == "eq" else "prod-le"
        if name in attempt.prover.lemmas:
            lemma = fold_lemma(name, *left.args, right.args[2])
            if each := attempt.subgoal(lemma.formula.args[0]):
                yield chain(lemma, each)
        return
    pairs = [(left, right)] if left.op == "sum" else zip(left.args, right.args, strict=True)
    for a, b in pairs:
        if normal(a) is not normal(b) and _has_binder(a, b):
            monotone = op != "eq" and (is_rising(left.op) or left.op in ("sum", "pow", "div"))
            goal = (b <= a if left.op == "div" and a is left.args[1] else a <= b) if monotone else eq(a, b)
            if goal is not attempt.goal and (theorem := attempt.subgoal(goal)):
                yield theorem


def _parts(op: str, left: Term, right: Term) -> Term | None:
    if not _has_binder(left, right):
        return None
    if left.op == "abs" and ranges(left.args[0]):
        return make(op, left.args[0], right) & make(op, -left.args[0], right)
    if left.op == "bigmax" or right.op == "bigmin":
        low, high, function = (left if left.op == "bigmax" else right).args
        i, entry = opened(function, [left, right])
        return make("all", low, high, lam(i, make(op, entry, right) if left.op == "bigmax" else make(op, left, entry)))
    return None


def _alike(left: Term, right: Term) -> Iterator[tuple[Term, Term]]:
    def applications(side: Term, other: Term) -> list[Term]:
        shared = set(subterms(other, under_binders=False))
        parts = subterms(side, under_binders=False)
        return [part for part in parts if is_application(part) and part not in shared and _has_binder(part)]

    for a, b in product(applications(left, right), applications(right, left)):
        if head(a) == head(b) and len(a.args) == len(b.args) and a.op not in ("lambda", "bigmax", "bigmin", "ite"):
            same_range = (
                a.op not in ("sum", "prod") or normal(eq(a.args[1], b.args[1]) & eq(a.args[0], b.args[0])) is TRUE
            )
            if same_range and normal(a) is not normal(b):
                yield a, b


def _has_binder(*terms: Term) -> bool:
    return any(part.op in ("lambda", "sum", "prod") for part in subterms(*terms, under_binders=False))
