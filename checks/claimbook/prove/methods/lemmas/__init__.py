"""Tagged lemmas, found unasked: up to renaming, rearranging and unfolding."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.calculus import slope
from claimbook.kernel.normal import normal
from claimbook.prove.derived import chain, introduce
from claimbook.prove.goal import Goal, Library
from claimbook.prove.methods.lemmas.instances import fit, heads, opened, shape_of, values_for
from claimbook.prove.portfolio import prove
from claimbook.prove.unknowns import unknowns
from claimbook.symbolic.formulas import ORDERS, gap_of
from claimbook.terms import FOLDS, REAL, SortError, Term, fresh, substitute

if TYPE_CHECKING:
    from claimbook.numeric.clouds.instances import InstanceCloud

MAX_TRIED, MAX_USED, MAX_FACTS = 16, 6, 12
LEAST_FIT = 1.0  # out of 2
HYPOTHESIS_SHARE, FIRST_SHARE, SUMS_SHARE = 0.15, 0.4, 0.3


def by_lemmas(goal: Goal) -> Theorem | None:
    conclusion, hypotheses, finish = introduce(goal.formula, goal.facts)
    inner = goal.but(formula=conclusion, facts=[*hypotheses, *goal.facts], library=Library(goal.library.laws))
    usable: list[Theorem] = []
    for instance in islice(_instances(inner, goal.library), MAX_TRIED):
        if len(usable) < MAX_USED and (fact := _detached(instance, inner)):
            usable.append(fact)
            if len(usable) == 1 and (theorem := _closed(inner, usable, FIRST_SHARE)):
                return finish(theorem)
    theorem = _closed(inner, usable, 1) if usable else None
    return theorem and finish(theorem)


def _instances(goal: Goal, library: Library) -> Iterator[Theorem]:
    """The best fits first, of those whose hypotheses hold at samples of the facts."""
    terms, scores = goal.terms[: 1 + MAX_FACTS], dict[tuple[Theorem, tuple[Term, ...]], float]()
    in_play = frozenset[str]().union(*map(heads, terms))
    for lemma in library.tagged():
        shape = shape_of(lemma.formula)
        if goal.budget.spent or not heads(shape.conclusion) <= in_play:
            continue
        for values in dict.fromkeys(values_for(shape, terms[0], terms[1:])):
            with suppress(Rejected, SortError):
                scores[lemma, values] = fit(shape, values, terms)
    if not (ranked := sorted((key for key in scores if scores[key] >= LEAST_FIT), key=lambda key: -scores[key])):
        return
    from claimbook.numeric.sampling.instances import instances  # loads NumPy

    samples = instances([opened(term) for term in goal.terms[1:]], opened(goal.formula))
    seen = set()
    for lemma, values in ranked:
        shape = shape_of(lemma.formula)
        at_values = dict(zip(shape.variables, values, strict=True))
        hypotheses = (opened(substitute(hypothesis, at_values)) for hypothesis in shape.hypotheses)
        conclusion = opened(substitute(shape.conclusion, at_values))
        if normal(conclusion) not in seen and all(map(samples.allows, hypotheses)):
            seen.add(normal(conclusion))
            if not _points_away(normal(conclusion), normal(opened(goal.formula)), samples):
                yield kernel.specialise(lemma, *values)


def _points_away(lemma: Term, goal: Term, samples: "InstanceCloud") -> bool:
    """Whether it bounds from below each sum that the goal needs bounded from above, and the other way round."""
    if lemma.op not in ORDERS or goal.op not in ORDERS:
        return False
    shared = [part for part in unknowns(lemma) if part.op in FOLDS and part.sort is REAL and part in unknowns(goal)]
    x = fresh("x", REAL, [lemma, goal])

    def rate(formula: Term, part: Term) -> Term:
        return substitute(slope(substitute(gap_of(formula), {part: x}), x)[0], {x: part})

    return bool(shared) and all(samples.confirm(rate(lemma, part) * rate(goal, part) <= 0) for part in shared)


def _detached(instance: Theorem, goal: Goal) -> Theorem | None:
    """The instance's conclusion, if all its hypotheses can be proved."""
    ((lender, _),) = instance.borrowed
    for _ in shape_of(lender.formula).hypotheses:
        wanted = goal.but(formula=instance.formula.args[0], named=(), budget=goal.budget.part(HYPOTHESIS_SHARE))
        if not (hypothesis := prove(wanted.but(thorough=False)) or prove(wanted)):
            return None
        instance = chain(instance, hypothesis)
    return kernel.remark(instance, f"by the lemma `{lender.id}`")


def _closed(goal: Goal, instances: list[Theorem], share: float) -> Theorem | None:
    goal = goal.but(facts=[*instances, *goal.facts], budget=goal.budget.part(share))
    by_sums = "sum" in heads(goal.formula) and prove(goal.but(budget=goal.budget.part(SUMS_SHARE)), "sums")
    return by_sums or prove(goal)
