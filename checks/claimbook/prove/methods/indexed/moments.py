"""Facts that relate the sums over one range: ratios of their entries, Cauchy-Schwarz, and products of hypotheses."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, permutations

import numpy as np

from claimbook.kernel import Theorem
from claimbook.kernel.calculus import times
from claimbook.kernel.functions import exp, log, size, sqrt
from claimbook.kernel.normal import normal
from claimbook.numeric.clouds.instances import TOLERANCE
from claimbook.prove.folds import fold_lemma
from claimbook.prove.methods.indexed import lemmas
from claimbook.prove.methods.indexed.basics import NOTHING, conjoined_parts
from claimbook.prove.methods.indexed.conjectures import SUMMED_COST, TERMWISE_COST, Conjecture
from claimbook.prove.methods.indexed.context import Context
from claimbook.prove.methods.indexed.shapes import Limits, entry, folds_in, limits_of, unknowns_in
from claimbook.prove.methods.indexed.simplifying import reworded, simpler, simplified
from claimbook.prove.methods.indexed.totals import Total, combined, indices_read, sums_by_range, termwise
from claimbook.symbolic.formulas import comparison
from claimbook.terms import INT, ONE, Term, lam, num, subterms, within

MAX_TOTALS, MAX_SCALES = 9, 14
_SQUARE_FACTORS = [Fraction(2) ** k for k in range(-2, 3)]
_LEFT_OUT_COST = 2  # of sums with one entry left out
_STRICT_COST = 0.1
_INEXACT_SQUARE_COST = 4
_MAX_COSTED_SIZE = 8
_SIZE_FOR_A_COST = 4
_MAX_PRODUCTS = 4
_MAX_PAIRED = 5
_MAX_WRITTEN = 20
_MAX_GAPS = 8
_MAX_WEIGHTS = 5
_TINY = 1e-9
_MAX_RATIO = 9
_TOUCHING = 0.2  # the relative gap within which a bound comes close enough to be of use
_RANKING_DIGITS = 6
_EQUAL = 1e-10
_ZERO_SQUARE = 1e-20


def moment_facts(terms: Sequence[Term], context: Context) -> Iterator[Conjecture]:
    """The first term is the goal."""
    for limits, sums in sums_by_range(terms).items():
        totals = [*(Total.of(total, context) for total in sums[:MAX_TOTALS]), Total.count(limits)]
        apart = indices_read(terms[0], limits, context)[:1]
        if not context.over(limits).samples.size:
            continue
        for index in (None, *apart):
            family = totals if index is None else [total.without(index, limits, context) for total in totals]
            surcharge = 0 if index is None else _LEFT_OUT_COST
            yield from _ratios(family, _scales(terms, context), limits, context, surcharge)
            yield from _squares(family, limits, context, surcharge)
    for a, b in permutations(folds_in(terms, "prod")[:_MAX_PRODUCTS], 2):
        inner = context.over(limits_of(a))
        low, high = entry(a, inner.index), entry(b, inner.index)
        if limits_of(a) == limits_of(b) and inner.samples.confirm((low >= 0) & (low <= high)):
            derive = partial(context.applied, fold_lemma("prod-le", *a.args, b.args[2]))
            yield Conjecture(a <= b, derive, TERMWISE_COST, "factor by factor")


def _scales(terms: Sequence[Term], context: Context) -> list[Term]:
    """Terms with no index, by which one entry may bound another."""
    folds = folds_in(terms)
    bounds = [
        side
        for universal in context.universals
        for part in subterms(universal.formula.args[2])
        if comparison(part)
        for side in part.args
        if not side.loose and side.free
    ]
    variables = [v for term in terms for v in sorted(term.free, key=hash) if v.sort.numeric and v.sort is not INT]
    sizes = [size(v) for v in variables if not context.samples.confirm(v >= 0)]
    bases = list(dict.fromkeys([*bounds, *sorted(folds, key=lambda fold: fold.op == "sum"), *variables, *sizes]))[
        :MAX_SCALES
    ]
    shapes = (lambda b: b, lambda b: b**2, exp, lambda b: exp(-b), lambda b: 1 / b, log, sqrt, lambda b: 1 / sqrt(b))
    written = [part for part in subterms(terms[0], under_binders=False) if part.sort.numeric and part.free]
    pairs = [
        f(a, b) for a, b in combinations(bases[:_MAX_PAIRED], 2) for f in (Term.__mul__, Term.__truediv__, Term.__sub__)
    ]
    found = dict.fromkeys([*(shape(base) for shape in shapes for base in bases), *written[:_MAX_WRITTEN], *pairs])
    return [signed for term in found if np.isfinite(context.samples[term]).all() for signed in (term, -term)]


def _ratios(
    totals: Sequence[Total], scales: Sequence[Term], limits: Limits, context: Context, surcharge: float
) -> Iterator[Conjecture]:
    """f <= K g or f >= K g at each index, for the few K that fit most closely."""
    samples = context.over(limits).samples
    table = np.array([samples[scale] for scale in scales]).reshape(len(scales), samples.size)
    for f, g in permutations(totals, 2):
        above, below = samples[f.entry], samples[g.entry]
        if f is totals[-1] or not np.isfinite(above + below).all():
            continue
        ratios = (above / below)[np.abs(below) > _TINY]
        ratios = ratios[np.abs(ratios) < _MAX_RATIO]
        extremes = (ratios.max(), ratios.min()) if len(ratios) else ()
        numbers = {Fraction(round(value * k), k) for value in extremes for k in (1, 4)} | {Fraction(1), Fraction(-1)}
        options = [*map(num, sorted(numbers - {Fraction(0)}, key=abs)), *scales]
        values = np.vstack([*(samples[option] for option in options[: len(options) - len(scales)]), table]) * below
        gaps = (values - above) / (np.abs(values) + np.abs(above) + _TINY)
        for sign in (1, -1):
            fits = np.flatnonzero((sign * gaps > -TOLERANCE).all(axis=1))
            touching = [k for k in fits if (sign * gaps[k]).min() < _TOUCHING]
            constant = [k for k in fits if options[k].op == "num"]
            best = sorted(touching, key=lambda k: round(float(np.abs(gaps[k]).mean()), _RANKING_DIGITS))
            foreign = [k for k in best if f.value not in unknowns_in([options[k]])]
            constant.sort(key=lambda k: np.abs(gaps[k]).mean())
            for k in dict.fromkeys([*best[:1], *foreign[:2], *constant[:1]]):
                low, high = (f, combined([(options[k], g)]))[::sign]
                op = "eq" if np.abs(gaps[k]).max() < _EQUAL else "le"
                cost = TERMWISE_COST + surcharge + min(options[k].size, _MAX_COSTED_SIZE) / _SIZE_FOR_A_COST
                for relation in (op, "lt") if op == "le" and (sign * gaps[k]).min() > 0 else (op,):
                    extra = _STRICT_COST if relation == "lt" else 0
                    if conjecture := termwise(relation, low, high, limits, context, cost=cost + extra):
                        yield conjecture


def _squares(totals: Sequence[Total], limits: Limits, context: Context, surcharge: float) -> Iterator[Conjecture]:
    """B² <= K A C wherever the entries have b² <= K a c. C may also be two sums that the hypotheses bound, added."""
    inner = context.over(limits)
    samples = inner.samples
    positive = [total for total in totals if samples.confirm(total.entry >= 0)]
    fixed = folds_in(fact.formula for fact in context.ground)
    bounded = [total for total in positive if total.value in fixed][:2]
    joint = [combined([(ONE, total) for total in bounded])] if len(bounded) == 2 else []
    for a, c in combinations([*positive, *joint], 2):
        for b in totals:
            if b in (a, c) or (c in joint and (a in bounded or b in bounded)):
                continue
            square, product = samples[b.entry] ** 2, samples[a.entry] * samples[c.entry]
            for k in _SQUARE_FACTORS:
                if np.all(square <= float(k) * product * (1 + TOLERANCE) + _ZERO_SQUARE):
                    exact = np.allclose(square, float(k) * product, atol=_ZERO_SQUARE)
                    triple = (a, b, combined([(num(k), c)]))
                    lemma = partial(lemmas.cauchy_schwarz, *limits, *(lam(inner.index, each.entry) for each in triple))
                    formula = lemmas.semidefinite(*(each.value for each in triple))
                    derive = partial(_applied, lemma, formula, context)
                    yield Conjecture(
                        formula,
                        derive,
                        surcharge + (SUMMED_COST if exact else _INEXACT_SQUARE_COST),
                        "by the Cauchy-Schwarz inequality",
                    )
                    break


def _applied(lemma: Callable[[], Theorem], formula: Term, context: Context) -> Theorem:
    return reworded(context.applied(lemma()), formula, context)


def summed_hypotheses(terms: Sequence[Term], context: Context) -> Iterator[Conjecture]:
    """Sums of termwise hypotheses, and those of their products that speak only of the sums in play."""
    sums = sums_by_range(terms)
    in_play = {total for each in sums.values() for total in each}
    extremes = folds_in(terms, "bigmax", "bigmin")
    for limits in dict.fromkeys(
        [*(limits_of(each.formula) for each in context.universals), *sums, *map(limits_of, extremes)]
    ):
        inner = context.over(limits)
        gaps = list(_gaps(limits, terms, context))[:_MAX_GAPS]
        entries = (entry(total, inner.index) for total in sums.get(limits, []) if normal(total) is total)
        weights = [ONE, *(w for w in entries if inner.samples.confirm(w >= 0))][:_MAX_WEIGHTS]
        bodies = [(op, times(w, gap), w is ONE and stated) for op, gap, stated in gaps for w in weights]
        signed = [gap for op, gap, _ in gaps if op == "le"]
        bodies += [("le", times(w, a, b), False) for a, b in combinations(signed, 2) for w in weights]
        for op, body, stated in bodies:
            if any(part.op == "div" for part in subterms(body)):
                body = simpler(body, inner)
            total = Total.summing(body, limits, context)
            value = simplified(total.value, context, by_laws=False).formula.args[1]
            mentioned = set(folds_in([value], "sum"))
            links = stated and (len(mentioned) > 1 or not set(extremes).isdisjoint(folds_in([value])))
            wanted = mentioned and (mentioned <= in_play or links)
            if wanted and (conjecture := termwise(op, NOTHING, Total(value, body), limits, context, cost=SUMMED_COST)):
                yield conjecture


def _gaps(limits: Limits, terms: Sequence[Term], context: Context) -> Iterator[tuple[str, Term, bool]]:
    """Terms that are non-negative, or zero, at each index, and whether a hypothesis over this very range says so."""
    inner = context.over(limits)
    for formula in (universal.formula for universal in context.universals):
        if inner.samples.confirm(within(formula.args[0], inner.index, formula.args[1])):
            stated = limits_of(formula) == limits
            for op, left, right in filter(None, map(comparison, conjoined_parts(entry(formula, inner.index)))):
                yield "eq" if op == "eq" else "le", right - left, stated
                if left.op == "abs" and op != "eq":
                    yield from (("le", right - left.args[0], stated), ("le", right + left.args[0], stated))
    for extreme in folds_in(terms, "bigmax", "bigmin"):
        if limits_of(extreme) == limits:
            value = entry(extreme, inner.index)
            yield "le", extreme - value if extreme.op == "bigmax" else value - extreme, True
