"""Proved lemmas about vectors, tried at the vectors and weights of a goal."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, product

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.prove.derived import converted
from claimbook.prove.methods.indexed.conjectures import Conjecture
from claimbook.prove.methods.indexed.context import Context
from claimbook.prove.methods.indexed.shapes import entry, factors_of, folds_in, tidy
from claimbook.prove.methods.indexed.simplifying import simpler
from claimbook.prove.methods.indexed.totals import sums_by_range
from claimbook.terms import INT, REAL, ZERO, Sort, Term, apply, arrow, fits, lam, subterms, unfolded

MAX_TRIES, MAX_VECTORS = 40, 5
_VECTOR = arrow(INT, REAL)


def library_facts(terms: Sequence[Term], context: Context, depth: int) -> Iterator[Conjecture]:
    """Each instance whose hypotheses hold at the samples, and whose conclusion speaks only of the sums in play."""
    in_play = set(folds_in([simpler(fold, context) for fold in folds_in(terms)]))
    operators = {part.op for part in subterms(*terms)}
    for (low, high), sums in sums_by_range(terms).items():
        index = context.over((low, high)).index
        vectors = [v for total in sums for v in sorted(total.free, key=hash) if fits(v.sort, _VECTOR)]
        vectors += [
            lam(index, f) for t in sums for f in (entry(t, index), *factors_of(entry(t, index))) if index in f.free
        ]
        reals = [v for v in sorted(terms[0].free, key=hash) if v.sort is REAL]
        values = {
            INT: [high],
            _VECTOR: list(dict.fromkeys(vectors))[:MAX_VECTORS],
            REAL: [*reals, *(1 / v for v in reals)],
        }
        for lemma in context.effort.library() if low is ZERO else ():
            formula = unfolded(lemma.formula)
            if {part.op for part in subterms(formula)} & {"exp", "log", "abs", "prod"} <= operators:
                choices = (
                    each for each in product(*(values.get(s, []) for s in _sorts(formula))) if len({*each}) == len(each)
                )
                for chosen in islice(choices, MAX_TRIES):
                    hypotheses, conclusion = _instance(formula, chosen)
                    if context.effort.budget.spent or not all(context.samples.confirm(each) for each in hypotheses):
                        continue
                    if set(folds_in([simpler(fold, context) for fold in folds_in([conclusion])])) <= in_play:
                        derive = partial(_derived, lemma, chosen, len(hypotheses), context, depth)
                        ((lender, _),) = lemma.borrowed
                        yield Conjecture(conclusion, derive, 3, f"by the lemma `{lender.id}`")


def _sorts(formula: Term) -> Iterator[Sort]:
    while formula.op == "forall" and formula.args[0].op == "lambda":
        yield formula.args[0].data
        formula = formula.args[0].args[0]


def _instance(formula: Term, values: Sequence[Term]) -> tuple[list[Term], Term]:
    for value in values:
        formula = apply(formula.args[0], value)
    formula, hypotheses = tidy(formula), []
    while formula.op == "implies":
        hypothesis, formula = formula.args
        hypotheses.append(hypothesis)
    return hypotheses, formula


def _derived(lemma: Theorem, values: Sequence[Term], hypotheses: int, context: Context, depth: int) -> Theorem:
    opened = converted(lemma, kernel.unfold(lemma.formula, None))
    return context.applied(kernel.specialise(opened, *values), hypotheses, depth - 1)
