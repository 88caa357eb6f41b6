"""Rewriting inside a sum or a product by equations that hold at every index."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.derived import chain, close, conjuncts, evident, normalised, restated
from claimbook.prove.folds import fold_lemma
from claimbook.prove.matching import head, is_application, match
from claimbook.prove.methods.logic.quantifiers import prefix
from claimbook.prove.schemes import at
from claimbook.terms import Term, apply, eq, fits, fresh, lam, subterms, within


@cache
def left_sides(universal: Term) -> list[Term]:
    """The sides of a normal universal statement's equations that can be rewritten into the other side."""
    unknowns, body = prefix(universal)
    while body.op == "and" and len(body.args) == 2 and body.args[0].op in ("and", "implies", "eq"):
        body = body.args[0]  # `prefix` joins the outer guards on
    conclusion = body.args[1] if body.op == "implies" else body
    equations = [part for part in (conclusion.args if conclusion.op == "and" else [conclusion]) if part.op == "eq"]
    return [
        side
        for equation in equations
        for side, other in (equation.args, equation.args[::-1])
        if side.sort.numeric and is_application(side) and side.free >= set(unknowns) and side not in subterms(other)
    ]


def rewritten(
    fold: Term, universals: Iterable[Theorem], known: Callable[[Term], Theorem | None], avoid: Iterable[Term]
) -> Iterator[Theorem]:
    """Equations between the fold and the same with its entry rewritten. `known` proves guards."""
    low, high, function = fold.args
    index = fresh("r#", low.sort, [fold, *avoid])
    entry, inside = normal(apply(function, index)), within(low, index, high)
    guard = kernel.assume(inside)
    targets = [part for part in subterms(entry, under_binders=False) if index in part.free and is_application(part)]
    equations: dict[Term, Theorem] = {}
    for universal in universals:
        unknowns = prefix(universal.formula)[0]
        for side in left_sides(universal.formula):
            for target in (each for each in targets if head(each) == head(side) and each not in equations):
                for binding in match(side, target, frozenset(unknowns), {}):
                    with suppress(Rejected, KeyError):
                        instance = normalised(at(universal, [binding[unknown] for unknown in unknowns]))
                        equations[target] = _oriented(_unguarded(instance, guard, known), target)
    if equations:
        step = kernel.rewrite(entry, *equations.values())
        lemma = fold_lemma(f"{fold.op}-eq", low, high, lam(index, entry), lam(index, step.formula.args[1]))
        with suppress(Rejected):
            yield chain(lemma, restated(close([index], [inside], step), lemma.formula.args[0]))


def _unguarded(instance: Theorem, guard: Theorem, known: Callable[[Term], Theorem | None]) -> Theorem:
    while instance.formula.op == "implies":
        condition = instance.formula.args[0]
        instance = chain(instance, known(condition) or restated(guard, condition))
    return instance


def _oriented(instance: Theorem, target: Term) -> Theorem:
    for equation in conjuncts(instance):
        if equation.formula.op == "eq" and target in equation.formula.args:
            other = equation.formula.args[equation.formula.args[0] is target]
            if fits(other.sort, target.sort):
                return evident(eq(target, other), equation)
    raise Rejected("the instance does not rewrite the target")
