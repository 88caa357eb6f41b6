"""The rules of logic, equality and definition."""

from claimbook.kernel.normal import normal
from claimbook.kernel.theorem import Lender, Rejected, Sequent, Theorem, rule, stated
from claimbook.terms import (
    FOLDS,
    Sort,
    SortError,
    Term,
    apply,
    eq,
    fits,
    forall,
    fresh,
    implies,
    make,
    num,
    substitute,
    unfolded,
)
from claimbook.terms.binding import body_of, filled, substitute_sort


def _parts(formula: Term, op: str) -> tuple[Term, ...]:
    if formula.op != op:
        raise Rejected(f"expected `{op}`, not `{formula.op}`")
    return formula.args


@rule
def assume(formula: Term) -> Sequent:
    """p ⊢ p"""
    return Sequent(formula, frozenset([formula]))


@rule
def discharge(hypothesis: Term, theorem: Theorem) -> Sequent:
    """From Γ, p ⊢ q, conclude Γ ⊢ p → q."""
    return Sequent(implies(hypothesis, stated(theorem)), theorem.hypotheses - {hypothesis})


@rule
def modus_ponens(major: Theorem, minor: Theorem) -> Term:
    """From p → q or p = q, and p, conclude q."""
    antecedent, consequent = _parts(stated(major), "eq" if major.formula.op == "eq" else "implies")
    if antecedent is not stated(minor):
        raise Rejected("the second premise is not the antecedent of the first")
    return consequent


@rule
def generalise(variable: Term, theorem: Theorem) -> Term:
    """From p(x), where no hypothesis mentions x, conclude ∀x. p(x)."""
    if any(variable in hypothesis.free for hypothesis in theorem.hypotheses):
        raise Rejected(f"{variable!r} is not arbitrary: a hypothesis mentions it")
    return forall([variable], stated(theorem))


@rule
def specialise(theorem: Theorem, *values: Term) -> Term:
    """From ∀x. p(x), conclude p(t)."""
    body, terms = stated(theorem), [*map(num, values)]
    for value in terms:
        (predicate,) = _parts(body, "forall")
        if not fits(value.sort, predicate.sort.argument):
            raise SortError(f"a value of sort {value.sort} cannot stand for one of sort {predicate.sort.argument}")
        body = body_of(predicate)
    return filled(body, terms)


@rule
def specialise_sort(theorem: Theorem, old: Sort, new: Sort) -> Term:
    """What holds of an opaque sort holds of every sort."""
    if theorem.hypotheses or not old.is_opaque:
        raise Rejected("only an opaque sort can be replaced, in a theorem with no hypotheses")
    for _, formula in theorem.borrowed:
        substitute_sort(formula, old, new)  # refuses if a constant pins the sort down
    return substitute_sort(stated(theorem), old, new)


@rule
def choice(predicate: Term) -> Term:
    """(∃x. p(x)) → p(choose p)"""
    return implies(make("exists", predicate), apply(predicate, make("choose", predicate)))


@rule
def extensionality(left: Term, right: Term) -> Term:
    """(∀x. f(x) = g(x)) = (f = g)"""
    point = fresh("x", left.sort.argument, [left, right])
    return eq(forall([point], eq(apply(left, point), apply(right, point))), eq(left, right))


@rule
def rewrite(term: Term, *equations: Theorem) -> Term:
    """From a = b, conclude t = (t with b in place of a)."""
    return eq(term, substitute(term, {sides[0]: sides[1] for sides in (_parts(stated(e), "eq") for e in equations)}))


@rule
def unfold(term: Term, names: tuple[str, ...] | None) -> Term:
    """t = (t with the named definitions, or all of them, replaced by their values)"""
    return eq(term, unfolded(term, names))


@rule
def normalise(term: Term) -> Term:
    """t = (the normal form of t): ring arithmetic, linearity of sums, and evaluation."""
    return eq(term, normal(term))


@rule
def peel(term: Term) -> Term:
    """The recursion that defines a sum, product, max, min or `recurse`, taken one step."""
    if term.op == "recurse":
        step, start, count = term.args
        return eq(term, make("ite", count <= 0, start, apply(step, count - 1, make("recurse", step, start, count - 1))))
    if term.op not in FOLDS:
        raise Rejected(f"`{term.op}` is not a recursion")
    low, high, body = term.args
    combine = {"sum": "add", "prod": "mul", "bigmax": "max", "bigmin": "min"}[term.op]
    longer = make(combine, make(term.op, low, high - 1, body), apply(body, high - 1))
    if term.op in ("sum", "prod"):
        return eq(term, make("ite", high <= low, int(term.op == "prod"), longer))
    return eq(term, make("ite", high <= low + 1, apply(body, low), longer))


@rule
def borrow(lender: Lender) -> Sequent:
    """Use a lemma or a citation now. The debt stays on every theorem derived from this one."""
    formula = lender.formula
    if formula.free:
        raise Rejected("only a closed formula can be borrowed")
    return Sequent(formula, frozenset(), frozenset([(lender, formula)]))


@rule
def remark(theorem: Theorem, text: str) -> Term:
    """The same theorem, marked as a line of the readable derivation."""
    return stated(theorem)
