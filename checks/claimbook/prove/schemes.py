"""Derived rules for quantifiers and induction. They involve no search."""

from collections.abc import Sequence

from claimbook import kernel
from claimbook.errors import ClaimbookError
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.derived import chain, close, evident, instance, normalised, restated
from claimbook.terms import Term, exists, forall, implies, lam, make, opened, within
from claimbook.terms.binding import body_of


def as_quantifier(formula: Term) -> Term:
    """`all` or `any` as a guarded `forall` or `exists`, with the same normal form where the range is symbolic."""
    if formula.op not in ("all", "any"):
        return formula
    low, high, predicate = formula.args
    index, body = opened(predicate, [formula])
    inside = within(low, index, high)
    return forall([index], implies(inside, body)) if formula.op == "all" else exists([index], inside & body)


def exhibited(predicate: Term, value: Term, theorem: Theorem) -> Theorem:
    """From p(t), conclude ∃x. p(x)."""
    point, body = opened(predicate)
    never = forall([point], ~body)
    return restated(evident(~never, instance(never, value), theorem), make("exists", predicate))


def at(theorem: Theorem, values: Sequence[Term]) -> Theorem:
    """From `∀x. a → ∀y. b`, conclude `a → b` at the values."""
    guards, remaining = [], list(values)
    while remaining:
        match theorem.formula.op:
            case "forall":
                count = min(len(remaining), _leading(theorem.formula))
                theorem, remaining = kernel.specialise(theorem, *remaining[:count]), remaining[count:]
            case "implies":
                guards.append(theorem.formula.args[0])
                theorem = chain(theorem, kernel.assume(guards[-1]))
            case "all" if normal(as_quantifier(theorem.formula)) is normal(theorem.formula):
                theorem = restated(theorem, as_quantifier(theorem.formula))
            case "all":  # a short range, which the normal form writes out in full
                return close([], guards, normalised(theorem))
            case "call":
                theorem = chain(kernel.unfold(theorem.formula, (theorem.formula.data.name,)), theorem)
            case _:
                raise ClaimbookError(f"this fact does not have {len(values)} leading variable(s) to give values to")
    return close([], guards, theorem)


def _leading(formula: Term) -> int:
    """How many universal quantifiers a formula begins with."""
    return 1 + _leading(body_of(formula.args[0])) if formula.op == "forall" else 0


def induct(index: Term, formula: Term, start: Term, base: Theorem, step: Theorem) -> Theorem:
    """From P(start) and ∀k. k >= start → P(k) → P(k + 1), conclude ∀k. k >= start → P(k)."""
    return chain(kernel.specialise(kernel.axiom("induction"), lam(index, formula), start), base, step)
