"""Reading and reshaping terms in which sums, entries and variables are the unknowns."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TypeAlias

from claimbook.kernel.calculus import slope
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import is_ring_operation
from claimbook.prove.unknowns import unknowns
from claimbook.symbolic.solving import principal_root
from claimbook.terms import (
    FOLDS,
    INT,
    ONE,
    RANGED,
    Term,
    apply,
    make,
    rebuild,
    subterms,
    transform,
    var,
)

Limits: TypeAlias = tuple[Term, Term]


def unknowns_in(terms: Iterable[Term]) -> list[Term]:
    return list(dict.fromkeys(unknown for term in terms for unknown in unknowns(term)))


def folds_in(terms: Iterable[Term], *ops: str) -> list[Term]:
    """The sums, products and extremes outside every binder."""
    return [unknown for unknown in unknowns_in(terms) if unknown.op in (ops or FOLDS)]


def limits_of(fold: Term) -> Limits:
    return fold.args[0], fold.args[1]


def entry(fold: Term, index: Term) -> Term:
    return tidy(apply(fold.args[2], index))


def has_vectors(term: Term) -> bool:
    return any(variable.sort.parts for variable in term.free)


def is_about_integers(formula: Term) -> bool:
    return all(part.sort is INT or not part.sort.numeric for part in subterms(formula)) and not any(
        part.sort.parts for part in subterms(formula)
    )


@cache
def tidy(term: Term) -> Term:
    """The term with one spelling for each index and limit, and short ranges written out. Its normal form is kept."""

    def tidied(part: Term) -> Term:
        if part.op == "apply" and part.args[1].sort is INT:
            return normal(part) if part.args[0].op == "list" else apply(part.args[0], normal(part.args[1]))
        if part.op == "pow" and part.args[1].sort is INT and not is_ring_operation(part):
            return part.args[0] ** normal(part.args[1])
        if part.op not in RANGED:
            return part
        low, high = normal(part.args[0]), normal(part.args[1])
        return normal(part) if normal(high - low).op == "num" else make(part.op, low, high, part.args[2])

    return transform(term, tidied)


def replaced(term: Term, values: Mapping[Term, Term]) -> Term:
    """Substitute for subterms, but never inside an unknown."""

    @cache
    def visit(part: Term) -> Term:
        if part in values or unknowns(part) == (part,):
            return values.get(part, part)
        return rebuild(part, [visit(arg) for arg in part.args])

    return visit(term)


def slope_in(term: Term, unknown: Term) -> Term:
    """The derivative in one unknown, with the others held fixed."""
    x = var("x#")
    return replaced(slope(replaced(term, {unknown: x}), x)[0], {x: unknown})


def is_linear(term: Term, unknown: Term) -> bool:
    holders = [arg for arg in term.args if unknown in unknowns(arg)]
    if term is unknown or unknown not in unknowns(term):
        return True
    scaled = len(holders) == 1 and (term.op == "mul" or (term.op == "div" and holders[0] is term.args[0]))
    return (scaled or term.op in ("add", "sub", "neg")) and all(is_linear(arg, unknown) for arg in holders)


def isolated(left: Term, right: Term, unknown: Term) -> Term | None:
    """The value of the unknown at which the sides agree, taking the positive branch of each root."""
    x = var("x#")
    return principal_root(replaced(left, {unknown: x}), replaced(right, {unknown: x}), x)


def factors_of(term: Term) -> list[Term]:
    """As written, with each divisor as its reciprocal."""
    if term.op == "div" and term.args[0] is not ONE:
        return [*factors_of(term.args[0]), 1 / term.args[1]]
    return [factor for arg in term.args for factor in factors_of(arg)] if term.op == "mul" else [term]
