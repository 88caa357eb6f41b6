"""The routine facts about some terms: hypotheses at the indices in play, signs, and entries against their folds."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations, permutations

from claimbook.kernel import Theorem
from claimbook.kernel.functions import size
from claimbook.kernel.normal import normal
from claimbook.prove.derived import conjuncts, evident, restated
from claimbook.prove.folds import fold_lemma
from claimbook.prove.methods.indexed import lemmas
from claimbook.prove.methods.indexed.conjectures import BASIC_COST, SIGN_COST, Conjecture
from claimbook.prove.methods.indexed.context import Context
from claimbook.prove.methods.indexed.ranges import range_relations
from claimbook.prove.methods.indexed.shapes import entry, folds_in, limits_of, tidy, unknowns_in
from claimbook.prove.methods.indexed.totals import Total, termwise
from claimbook.prove.unknowns import is_numerical, rounding
from claimbook.symbolic.formulas import comparison
from claimbook.terms import (
    INT,
    ONE,
    ZERO,
    Term,
    apply,
    conjunction,
    eq,
    implies,
    lam,
    make,
    ne,
    opened,
    substitute,
    subterms,
    within,
)

MAX_FOLDS, MAX_INDICES = 24, 7
MAX_PAIRED = 3  # indices, for the bounds on a sum by two of its entries
NOTHING = Total(ZERO, ZERO)
_MAX_CONGRUENT = 16


def routine_facts(terms: Sequence[Term], context: Context) -> list[Conjecture]:
    found = {fact.formula: Conjecture.known(fact) for fact in context.ground}

    def add(conjectures: Iterator[Conjecture]) -> None:
        for conjecture in conjectures:
            found.setdefault(conjecture.formula, conjecture)

    add(range_relations(folds_in([*terms, *found])[:MAX_FOLDS], context))
    indices = _indices([*terms, *found], context)
    for _ in range(2):
        for universal in context.universals:
            add(_instances(universal.formula, lambda universal=universal: universal, indices, context))  # type: ignore[misc]
        folds = folds_in([*terms, *found])[:MAX_FOLDS]
        for fold in folds:
            add(_entries(fold, indices, context))
        add(range_relations(folds, context))
    for fold in folds_in([*terms, *found])[:MAX_FOLDS]:
        add(iter(signs(fold, context.home(fold))))
    add(_roundings(unknowns_in([*terms, *found])))
    add(_orders(indices, context))
    add(_congruences(unknowns_in([*terms, *found]), context))
    return list(found.values())


def _arguments(term: Term) -> list[Term]:
    return [*_arguments(term.args[0]), term.args[1]] if term.op == "apply" else []


def _indices(terms: Sequence[Term], context: Context) -> list[Term]:
    used = [index for unknown in unknowns_in(terms) for index in _arguments(unknown) if index.sort is INT]
    loose = [u for u in unknowns_in(terms[:1]) if u.op == "var" and u.sort is INT]
    return list(dict.fromkeys([*reversed(context.indices), *used, *loose]))[:MAX_INDICES]


def _inside(limits: Sequence[Term], indices: Sequence[Term], context: Context) -> list[Term]:
    """The indices that are in the range, or else its first, which still shows the signs of the parameters."""
    low, high = limits[:2]
    inside = [index for index in indices if context.samples.confirm(within(low, index, high))]
    return inside or ([low] if context.samples.confirm(low < high) else [])


@cache
def offsets(predicate: Term) -> tuple[Term, ...]:
    """Each c such that the predicate reads a vector at its index plus c."""
    index, body = opened(predicate)
    reads = (part.args[1] for part in subterms(body) if part.op == "apply" and part.args[1].sort is INT)
    gaps = (normal(read - index) for read in reads if not read.loose and index in read.free)
    return tuple(dict.fromkeys(gap for gap in gaps if index not in gap.free)) or (ZERO,)


def _instances(
    formula: Term, proof: Callable[[], Theorem], indices: Sequence[Term], context: Context
) -> Iterator[Conjecture]:
    wanted = list(dict.fromkeys(normal(index - offset) for index in indices for offset in offsets(formula.args[2])))
    for index in _inside(formula.args, wanted, context):
        for k, part in enumerate(conjoined_parts(entry(formula, index))):

            def derive(index: Term = index, k: int = k) -> Theorem:
                return conjuncts(context.instance(proof(), index))[k]

            if part.op == "all":
                yield from _instances(part, derive, indices, context)
            elif is_numerical(part):
                yield Conjecture(part, derive, routine=True)


def conjoined_parts(formula: Term) -> list[Term]:
    return [leaf for part in formula.args for leaf in conjoined_parts(part)] if formula.op == "and" else [formula]


def _entries(fold: Term, indices: Sequence[Term], context: Context) -> Iterator[Conjecture]:
    if fold.op == "prod":
        return
    inner = context.home(fold).over(limits_of(fold))
    if fold.op == "sum" and not inner.samples.confirm(entry(fold, inner.index) >= 0):
        return
    name = {"sum": "sum-term", "bigmax": "max-upper", "bigmin": "min-lower"}[fold.op]

    def derive(index: Term) -> Theorem:
        return context.instance(context.applied(fold_lemma(name, *fold.args), fold.op == "sum"), index)

    last = normal(fold.args[1] - 1)
    ends = [last] if not last.free.isdisjoint(context.indices) else []
    inside = _inside(fold.args, list(dict.fromkeys([*indices, *ends])), context)
    for index in inside:
        sides = (fold, entry(fold, index)) if fold.op == "bigmin" else (entry(fold, index), fold)
        yield Conjecture(make("le", *sides), partial(derive, index), BASIC_COST)
    if fold.op != "sum":
        return
    for first, second in combinations(inside[:MAX_PAIRED], 2):
        if not context.samples.confirm(eq(first, second)):
            bound = entry(fold, first) + entry(fold, second) <= fold
            formula = bound if context.samples.confirm(ne(first, second)) else eq(first, second) | bound
            yield Conjecture(formula, partial(_two_entries, formula, fold, first, second, context), 3)


def _two_entries(formula: Term, total: Term, first: Term, second: Term, context: Context) -> Theorem:
    low, high, function = total.args
    pair = context.applied(lemmas.two_terms(low, high, first, second, function))
    return context.by_integers(formula, restated(pair, tidy(pair.formula)))


def signs(fold: Term, context: Context) -> list[Conjecture]:
    limits, samples = limits_of(fold), context.samples
    inner = context.over(limits)
    body, found = entry(fold, inner.index), list[Conjecture | None]()
    if fold.op == "sum":
        for sides in ((NOTHING, Total(fold, body)), (Total(fold, body), NOTHING)):
            found += [termwise(op, *sides, limits, context, cost=SIGN_COST, routine=True) for op in ("lt", "le")]
        if found[1] and not found[0] and samples.confirm(fold > 0) and _positive_totals(fold, context):
            found.append(Conjecture(ZERO < fold, lambda: _positive_somewhere(fold, context), BASIC_COST, routine=True))
    elif fold.op == "prod":
        for op, name in (("gt", "prod-positive"), ("ge", "prod-nonnegative")):
            if inner.samples.confirm(make(op, body, 0)):
                derive = lambda name=name: context.applied(fold_lemma(name, *fold.args))  # noqa: E731
                found.append(Conjecture(make(op, fold, 0), derive, SIGN_COST, routine=True))
        if not inner.samples.confirm(body >= 0) and inner.samples.confirm(size(body) <= 1):
            found.append(
                Conjecture(
                    size(fold) <= 1,
                    partial(context.applied, lemmas.product_within_one(*fold.args), 2),
                    BASIC_COST,
                    routine=True,
                )
            )
        if inner.samples.confirm(body >= 0):
            for bound in (body <= 1, body >= 1):
                if inner.samples.confirm(bound):
                    found.append(
                        Conjecture(
                            make(bound.op, fold, 1),
                            partial(_against_one, fold, bound.op, context),
                            BASIC_COST,
                            routine=True,
                        )
                    )
    else:
        for formula in (fold > 0, fold >= 0):
            if inner.samples.confirm(make(formula.op, body, 0)):
                found.append(Conjecture(formula, partial(_sign_of_extreme, formula, context), SIGN_COST, routine=True))
    return [each for each in found if each]


def attained(extreme: Term, context: Context) -> Theorem:
    return context.applied(fold_lemma("max-attained" if extreme.op == "bigmax" else "min-attained", *extreme.args))


def _sign_of_extreme(sign: Term, context: Context) -> Theorem:
    extreme = sign.args[0]
    limits = limits_of(extreme)
    each = context.over(limits)
    everywhere = context.throughout(limits, each.demand(make(sign.op, entry(extreme, each.index), 0)))
    inner, finish = context.with_witness(attained(extreme, context))
    return finish(evident(sign, inner.instance(everywhere, inner.index), *inner.ground))


def _against_one(product: Term, op: str, context: Context) -> Theorem:
    low, high, function = product.args
    ones = lam(context.over((low, high)).index, ONE)
    lemma = fold_lemma("prod-le", low, high, *((function, ones) if op == "le" else (ones, function)))
    return evident(make(op, product, 1), context.applied(lemma), lemmas.product_of_ones(low, high))


def _positive_totals(other: Term, context: Context) -> list[Term]:
    totals = folds_in((fact.formula for fact in context.ground), "sum")
    alike = [] if other in totals else [total for total in totals if limits_of(total) == limits_of(other)]
    return [total for total in alike if context.samples.confirm(total > 0)]


def _positive_somewhere(total: Term, context: Context) -> Theorem | None:
    """A sum of non-negative entries is positive if they vanish only where those of a positive sum do."""
    for other in _positive_totals(total, context):
        lemma = lemmas.positive_together(*total.args, other.args[2])
        if all(context.prove(tidy(part)) for part in lemma.formula.args[0].args):
            return context.applied(lemma)
    return None


def _orders(indices: Sequence[Term], context: Context) -> Iterator[Conjecture]:
    """A hypothesis that compares each entry with the next compares any two."""
    for universal in context.universals:
        low, high, predicate = universal.formula.args
        i, body = opened(predicate)
        if not (sides := comparison(body)) or sides[0] == "eq":
            continue
        for sign, (this, following) in ((1, sides[1:]), (-1, sides[:0:-1])):
            if i in this.free and normal(substitute(this, {i: i + 1})) is normal(following):
                sequence = lam(i, this if sign > 0 else -this)
                ends = dict.fromkeys([*indices[:3], low, high])
                usable = [end for end in ends if context.samples.confirm((low <= end) & (end <= high))]
                for first, last in permutations(usable, 2):
                    if not context.samples.confirm(first >= last):
                        formula = implies(first <= last, tidy(apply(sequence, first) <= apply(sequence, last)))
                        yield Conjecture(
                            formula, partial(_in_order, formula, low, high, first, last, sequence, context), 2
                        )


def _in_order(
    formula: Term, low: Term, high: Term, first: Term, last: Term, sequence: Term, context: Context
) -> Theorem:
    return context.by_integers(formula, context.applied(lemmas.rising(low, high, first, last, sequence)))


def _roundings(parts: Sequence[Term]) -> Iterator[Conjecture]:
    for bounds in filter(None, map(rounding, parts)):
        yield Conjecture(formula := conjunction(*bounds), partial(evident, formula))


def _congruences(parts: Sequence[Term], context: Context) -> Iterator[Conjecture]:
    entries = [part for part in parts if part.op == "apply" and part.sort.numeric and part.args[1].sort.numeric]
    for a, b in combinations(entries[:_MAX_CONGRUENT], 2):
        same = eq(a.args[1], b.args[1])
        if a.args[0] is b.args[0] and normal(same).op == "eq" and not context.samples.confirm(~same):
            formula = eq(a, b) if context.samples.confirm(same) else implies(same, eq(a, b))
            yield Conjecture(formula, partial(context.by_integers, formula), 4)
