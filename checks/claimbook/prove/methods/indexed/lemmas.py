"""Laws of sums and products over any range, derived with no search. Each takes `low`, `high`, then its own values."""

from itertools import permutations

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.functions import exp, log, size
from claimbook.prove.derived import chain, close, evident, restated
from claimbook.prove.folds import fold_lemma
from claimbook.prove.general import general
from claimbook.prove.laws import exponential
from claimbook.prove.laws.law import axiom, by, congruent
from claimbook.prove.schemes import as_quantifier, exhibited, induct
from claimbook.prove.summing import compared_sums
from claimbook.terms import (
    FOLDS,
    INT,
    ONE,
    REAL,
    ZERO,
    Term,
    apply,
    arrow,
    conjunction,
    eq,
    implies,
    lam,
    make,
    ne,
    substitute,
    subterms,
    var,
    within,
)

_I, _K = var("i", INT), var("k", INT)
SEQUENCE = arrow(INT, REAL)


def _over(op: str, low: Term, high: Term, body: Term) -> Term:
    return make(op, low, high, lam(_I, body))


def _at(universal: Theorem, index: Term) -> Theorem:
    return kernel.specialise(restated(universal, as_quantifier(universal.formula)), index)


def _peeled(*terms: Term) -> list[Theorem]:
    return [kernel.peel(part) for part in subterms(*terms, under_binders=False) if part.op in FOLDS]


def _upwards(low: Term, high: Term, claim: Term, *aids: Theorem, base_aids: tuple[Theorem, ...] = ()) -> Theorem:
    """The claim, which speaks of k, at any `high` >= `low`. The aids serve the step from k to k + 1."""
    bounded = implies(_K <= high, claim)
    first, following = (substitute(bounded, {_K: value}) for value in (low, _K + 1))
    base = evident(first, *_peeled(first), *base_aids)
    step = evident(implies(_K >= low, bounded, following), *_peeled(following), *aids)
    everywhere = induct(_K, bounded, low, base, kernel.generalise(_K, step))
    return evident(implies(low <= high, substitute(claim, {_K: high})), kernel.specialise(everywhere, high))


def leibniz(template: Term, hole: Term, old: Term, new: Term) -> Theorem:
    """old = new → the template says the same with either in its hole."""
    other = var("other#", hole.sort)
    return kernel.specialise(close([hole, other], [], congruent(template, hole, other)), old, new)


@general(INT, INT, INT, SEQUENCE)
def split(low: Term, high: Term, middle: Term, f: Term) -> Theorem:
    cut = eq(make("sum", low, _K, f), make("sum", low, middle, f) + make("sum", middle, _K, f))
    return _upwards(middle, high, implies(low <= middle, cut))


@general(INT, INT, INT, SEQUENCE)
def shifted(low: Term, high: Term, offset: Term, f: Term) -> Theorem:
    return _upwards(
        low, high, eq(_over("sum", low, _K, apply(f, _I + offset)), make("sum", low + offset, _K + offset, f))
    )


@general(INT, INT, INT, SEQUENCE)
def mirrored(low: Term, high: Term, mirror: Term, f: Term) -> Theorem:
    start, end = mirror - _K, mirror - low + 1
    claim = eq(_over("sum", low, _K, apply(f, mirror - _I)), make("sum", start + 1, end, f))
    return _upwards(
        low, high, claim, split(start, end, start + 1, f), kernel.normalise(make("sum", start, start + 1, f))
    )


@general(INT, INT, INT, INT, SEQUENCE)
def moved(low: Term, high: Term, first: Term, last: Term, f: Term) -> Theorem:
    """One sum is another, with what lies between their ends added or taken away."""

    def between(a: Term, b: Term) -> Term:
        return make("sum", a, b, f) - make("sum", b, a, f)

    def additive(*ends: Term) -> Theorem:
        a, b, c = ends
        goal = eq(between(a, c), between(a, b) + between(b, c))
        return evident(goal, *(split(*order, f) for order in permutations(ends)), *_peeled(goal))

    claim = eq(make("sum", low, high, f), make("sum", first, last, f) + between(last, high) + between(low, first))
    empty = _peeled(
        make("sum", high, low, f), make("sum", last, first, f), *claim.args[:1], make("sum", first, last, f)
    )
    return evident(
        implies(low <= high, first <= last, claim), additive(low, first, high), additive(first, last, high), *empty
    )


def semidefinite(a: Term, b: Term, c: Term) -> Term:
    return conjunction(b**2 <= a * c, a >= 0, c >= 0)


@general(INT, INT, SEQUENCE, SEQUENCE, SEQUENCE)
def cauchy_schwarz(low: Term, high: Term, f: Term, g: Term, h: Term) -> Theorem:
    """If each matrix [[f, g], [g, h]] is positive semidefinite, so is their sum."""
    a, b, c = (apply(each, _I) for each in (f, g, h))
    A, B, C = (make("sum", low, high, each) for each in (f, g, h))
    s, t, inside = var("s"), var("t"), within(low, _I, high)
    given = _over("all", low, high, semidefinite(a, b, c))
    form = a * s**2 + 2 * b * s * t + c * t**2
    here = chain(_at(kernel.assume(given), _I), kernel.assume(inside))
    square = kernel.normalise(a * form), kernel.normalise((a * s + b * t) ** 2 + (a * c - b**2) * t**2)
    each = close([_I], [inside], by(ZERO <= form, here, *square))
    total = restated(
        compared_sums("le", (low, high), _I, ZERO, form, each), ZERO <= A * s**2 + 2 * B * s * t + C * t**2
    )
    points = [(B, -A), (C, -B), (ONE, -B), (ONE, ZERO), (ZERO, ONE)]
    general = close([s, t], [], total)
    return kernel.discharge(given, by(semidefinite(A, B, C), *(kernel.specialise(general, *point) for point in points)))


@general(INT, INT, SEQUENCE)
def product_by_logs(low: Term, high: Term, f: Term) -> Theorem:
    given, factor = _over("all", low, high, apply(f, _I) > 0), apply(f, _K)
    product, logs = make("prod", low, _K, f), _over("sum", low, _K, log(apply(f, _I)))
    following = make("prod", low, _K + 1, f)
    longer = evident(implies(_K >= low, eq(following, product * factor)), kernel.peel(following))
    aids = _at(kernel.assume(given), _K), axiom("exp_log", factor), axiom("exp_add", logs, log(factor)), longer
    step = by(
        implies(
            eq(product, exp(logs)), eq(exp(log(factor)), factor), eq(product * factor, exp(logs) * exp(log(factor)))
        )
    )
    proof = _upwards(low, high, eq(product, exp(logs)), *aids, step, base_aids=(exponential.exp_basic(0),))
    return kernel.discharge(given, proof)


@general(INT, INT, INT, SEQUENCE)
def zero_factor(low: Term, high: Term, index: Term, f: Term) -> Theorem:
    """A product that is not zero has no zero factor."""
    product, factor = make("prod", low, _K, f), apply(f, _K)
    following = make("prod", low, _K + 1, f)
    longer = evident(implies(_K >= low, eq(following, product * factor)), kernel.peel(following))
    zeros = by(implies(eq(product, 0) | eq(factor, 0), eq(product * factor, 0)))
    return _upwards(low, high, implies(within(low, index, _K), ne(product, 0), ne(apply(f, index), 0)), longer, zeros)


@general(INT, INT, INT, INT, SEQUENCE)
def rising(low: Term, high: Term, first: Term, last: Term, f: Term) -> Theorem:
    """A sequence that never falls from one entry to the next is in order."""
    given = _over("all", low, high, apply(f, _I) <= apply(f, _I + 1))
    claim = implies(low <= first, _K <= high, apply(f, first) <= apply(f, _K))
    return kernel.discharge(given, _upwards(first, last, claim, _at(kernel.assume(given), _K)))


@general(INT, INT)
def product_of_ones(low: Term, high: Term) -> Theorem:
    product = _over("prod", low, high, ONE)
    return evident(eq(product, 1), _upwards(low, high, eq(_over("prod", low, _K, ONE), 1)), kernel.peel(product))


@general(INT, INT, INT, INT, SEQUENCE)
def two_terms(low: Term, high: Term, first: Term, second: Term, f: Term) -> Theorem:
    """A sum of non-negative terms is at least any two of them together."""
    given, total = _over("all", low, high, apply(f, _I) >= 0), make("sum", low, _K, f)
    a, b = (make("ite", within(low, index, _K), apply(f, index), 0) for index in (first, second))
    bound = _upwards(low, high, implies(ne(first, second), a + b <= total), _at(kernel.assume(given), _K))
    apart = conjunction(within(low, first, high), within(low, second, high), ne(first, second))
    return kernel.discharge(
        given, evident(implies(apart, apply(f, first) + apply(f, second) <= make("sum", low, high, f)), bound)
    )


@general(INT, INT, SEQUENCE, SEQUENCE)
def positive_together(low: Term, high: Term, f: Term, g: Term) -> Theorem:
    """Where g is positive so is f, which is never negative. If g has a positive sum, so has f."""
    a, b = apply(f, _I), apply(g, _I)
    given = _over("all", low, high, (a >= 0) & implies(b > 0, a > 0))
    ours, theirs = (make("sum", low, _K, each) for each in (f, g))
    both = _upwards(low, high, (ours >= 0) & implies(theirs > 0, ours > 0), _at(kernel.assume(given), _K))
    other = make("sum", low, high, g)
    claim = implies(given & (other > 0), ZERO < make("sum", low, high, f))
    return evident(claim, kernel.discharge(given, both), kernel.peel(other))


def _reached(extreme: Term, op: str) -> Theorem:
    """Attainment as an inequality, which leaves the extreme an unknown of its own."""
    low, high, f = extreme.args
    attained = fold_lemma("max-attained" if extreme.op == "bigmax" else "min-attained", *extreme.args)
    exact, weak = (lam(_I, within(low, _I, high) & make(each, apply(f, _I), extreme)) for each in ("eq", op))
    point = make("choose", exact)
    there = chain(kernel.choice(exact), restated(chain(attained, kernel.assume(low < high)), make("exists", exact)))
    some = exhibited(weak, point, evident(apply(weak, point), there))
    return kernel.discharge(low < high, restated(some, _over("any", low, high, make(op, apply(f, _I), extreme))))


@general(INT, INT, SEQUENCE)
def maximum_reached(low: Term, high: Term, f: Term) -> Theorem:
    return _reached(make("bigmax", low, high, f), "ge")


@general(INT, INT, SEQUENCE)
def minimum_reached(low: Term, high: Term, f: Term) -> Theorem:
    return _reached(make("bigmin", low, high, f), "le")


@general(INT, INT, SEQUENCE)
def product_within_one(low: Term, high: Term, f: Term) -> Theorem:
    given, factor = _over("all", low, high, size(apply(f, _I)) <= 1), apply(f, _K)
    product, following = (make("prod", low, end, f) for end in (_K, _K + 1))
    longer = evident(implies(_K >= low, eq(following, product * factor)), kernel.peel(following))
    small = by(implies(size(product) <= 1, size(factor) <= 1, size(product * factor) <= 1))
    return kernel.discharge(
        given, _upwards(low, high, size(product) <= 1, _at(kernel.assume(given), _K), longer, small)
    )
