"""Cheap ground facts about the elementary functions in some terms: signs, ranges, inverses, order and sums."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product, starmap

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.functions import size
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import is_ring_operation
from claimbook.prove.fingerprint import PRIME, fingerprint, small_integer
from claimbook.prove.functions import FACTS, facts_of
from claimbook.prove.general import Law
from claimbook.prove.laws import angles
from claimbook.prove.laws import exponential as e
from claimbook.prove.laws import power as p
from claimbook.prove.laws import trigonometric as t
from claimbook.prove.laws.law import axiom
from claimbook.symbolic.polynomials import MAX_ROOT
from claimbook.terms import ANALYTIC, INT, ONE, PI, ZERO, Term, num, substitute

MAX_PAIRED, MAX_RELATED, MAX_INVERTED = 6, 24, 3  # how many arguments of one function are compared in each way
MAX_SHIFT = 8  # between two exponents that are related


@cache
def applications(term: Term) -> tuple[Term, ...]:
    """The subterms outside binders that the solver knows nothing about, innermost first."""
    if term.op == "lambda":
        return ()
    inner = tuple(dict.fromkeys(found for arg in term.args for found in applications(arg)))
    special = term is PI or (term.op in ANALYTIC and term.op != "sqrt")
    return (*inner, term) if special or (term.op == "pow" and not is_ring_operation(term)) else inner


def facts_about(terms: Iterable[Term], *, pairs: bool = True) -> list[Theorem]:
    """Theorems with no hypotheses, each guarded by its domain. Without `pairs`, each concerns one subterm."""
    found = dict.fromkeys(part for term in terms for part in applications(term))
    if not found:
        return []
    points: dict[str, list[Term]] = defaultdict(list)
    for term in found:
        points[term.op].append(term.args[0] if len(term.args) == 1 else term)
    facts = [fact for term in found for fact in _about(term)]
    if pairs:
        facts += [*_orders(points), *_sums(points), *_logarithms(points["log"]), *_powers(points["pow"])]
    return list(dict.fromkeys(facts))


def _about(term: Term) -> Iterator[Theorem]:
    if term is PI or term.op in ("sin", "cos", "tan", "asin", "atan"):
        yield t.pi_bounds()
    if term.op == "pow":
        yield from _about_power(*term.args)
    elif term.args:
        (x,) = term.args
        yield from (law(x) for law in facts_of(term.op).basic)
        match term.op, x.op:
            case "exp", _ if x is ONE:
                yield e.euler_bounds()
            case "exp", "log":
                yield axiom("exp_log", *x.args)
            case "log", "exp":
                yield e.log_exp(*x.args)
            case "sin" | "cos" | "tan", "asin" | "atan":
                yield (t.asin_angle if x.op == "asin" else t.atan_angle)(*x.args)
            case "sin" | "cos" | "tan", _ if PI in applications(x):
                yield from _at_special_angle(x)
            case "asin" | "atan", _ if not x.free:
                yield (angles.asin_values if term.op == "asin" else angles.atan_values)(x)
        if term.op == "tan":
            yield axiom("tan", x)


def _at_special_angle(x: Term) -> Iterator[Theorem]:
    turns = normal(substitute(x, {PI: ONE}))
    if fingerprint(turns * PI) == fingerprint(x):
        if turns.op == "num" and angles.exact_values(turns.data):
            yield angles.special_angle(turns.data)(x)
        elif (half := normal(turns / 2)).sort is INT:
            yield angles.whole_turns(half, x)
        elif turns.sort is INT:
            yield angles.half_turns(turns, x)


def _periods(arguments: list[Term]) -> Iterator[Theorem]:
    """Relate angles whose sum or difference is a special angle."""
    for x, y in combinations(arguments[:MAX_PAIRED], 2):
        if PI not in applications(x + y):
            continue
        for start in (x, -x):
            if turn := list(_at_special_angle(y - start)):
                yield from (*turn, t.angle_sum(start, y - start, y), t.angle_opposite(x, -x))


def _about_power(a: Term, x: Term) -> Iterator[Theorem]:
    value = normal(x) if not x.free else x
    if value.op == "num" and value.sort is INT:
        yield kernel.normalise(a**x)
    yield from (p.power_values(a, x), p.power_against_one(a, x))
    if (
        value.op == "num"
        and value.sort is not INT
        and max(abs(value.data.numerator), value.data.denominator) <= MAX_ROOT
    ):
        yield p.rational_power(value.data)(a)
        if value is not x:
            yield kernel.rewrite(a**x, kernel.normalise(x))
    if x.sort is INT and not (a.op == "num" and a.data >= 0):
        yield from (p.whole_power_size(a, x), p.power_values(size(a), x), p.power_against_one(size(a), x))
    if a.op == "pow":
        yield p.power_of_power(*a.args, x, a.args[1] * x)


def _orders(points: dict[str, list[Term]]) -> Iterator[Theorem]:
    for op, row in FACTS.items():
        if row.order:
            yield from starmap(row.order, combinations(points[op][:MAX_PAIRED], 2))
        if row.inverse:
            other, law = row.inverse
            yield from starmap(law, product(points[op][:MAX_INVERTED], points[other][:MAX_INVERTED]))
    for ops, identity in ((("sin", "cos", "tan"), _pythagoras), (("sinh", "cosh", "tanh"), e.hyperbolic_identity)):
        yield from (identity(x) for x in _arguments(points, ops) if sum(x in points[op] for op in ops) > 1)


def _pythagoras(x: Term) -> Theorem:
    return axiom("pythagoras", x)


def _arguments(points: dict[str, list[Term]], ops: Sequence[str]) -> list[Term]:
    return list(dict.fromkeys(x for op in ops for x in points[op]))


def _triples(terms: Sequence[Term], combine: Callable[[int, int], int], *extra: Term) -> Iterator[tuple[Term, ...]]:
    """Each x, y and z among the terms where z seems to be x and y combined. The extra terms may serve as z."""
    results = {fingerprint(z): z for z in (*extra, *terms)}
    for x, y in combinations_with_replacement(terms[:MAX_RELATED], 2):
        if (z := results.get(combine(fingerprint(x), fingerprint(y)) % PRIME)) is not None and z not in (x, y):
            yield x, y, z


def _sums(points: dict[str, list[Term]]) -> Iterator[Theorem]:
    families: dict[tuple[Law, Law | None], list[str]] = defaultdict(list)
    for op, row in FACTS.items():
        if row.opposite:
            families[row.opposite, row.addition].append(op)
    for (opposite, addition), ops in families.items():
        for x, y, z in _triples(_arguments(points, ops), int.__add__, ZERO):
            if z is ZERO:
                yield opposite(x, y)
            elif addition:
                yield addition(x, y, z)
    yield from _periods(_arguments(points, ("sin", "cos", "tan")))
    yield from _arctangent_sums(points["atan"][:MAX_PAIRED])
    if points["pi"]:
        yield from (angles.sin_beyond_pi(x) for x in points["sin"][:MAX_PAIRED])
    for x, y, z in _triples(points["atan"], int.__mul__, ONE):
        if z is ONE:
            yield t.atan_reciprocal(x, y)


def _arctangent_sums(slopes: list[Term]) -> Iterator[Theorem]:
    """Sums of two angles that give a third. Numbers also bring in their doubles, as Machin's formula needs."""
    if len(slopes) < 2:
        return
    doubles = [normal(2 * x / (1 - x**2)) for x in slopes if not x.free]
    known = {fingerprint(x): x for x in (ONE, *doubles, *(normal(2 * x / (1 - x**2)) for x in doubles), *slopes)}
    yield angles.atan_values(ONE)
    for x, y in combinations_with_replacement(known.values(), 2):
        if (total := known.get(fingerprint((x + y) / (1 - x * y)))) is not None:
            yield t.atan_sum(x, y, total)


def _logarithms(arguments: list[Term]) -> Iterator[Theorem]:
    for x, y, z in _triples(arguments, int.__mul__, ONE):
        yield e.log_reciprocal(x, y) if z is ONE else e.log_product(x, y, z)
    for x in arguments:
        if x.op == "sqrt" and x.args[0] in arguments:
            yield e.log_root(*x.args)
        elif x.op == "pow" and x.args[0] in arguments:
            yield p.log_power(*x.args)


def _powers(powers: list[Term]) -> Iterator[Theorem]:
    exponents: dict[Term, list[Term]] = defaultdict(list)
    bases: dict[Term, list[Term]] = defaultdict(list)
    for a, x in (power.args for power in powers):
        exponents[a].append(x)
        bases[x].append(a)
    for a, xs in exponents.items():
        yield from (p.exponent_order(a, x, y) for x, y in combinations(xs[:MAX_PAIRED], 2))
        shifts = [
            (x, num(k), z)
            for x, z in permutations(xs[:MAX_RELATED], 2)
            if (k := small_integer(fingerprint(z) - fingerprint(x), MAX_SHIFT) or 0) > 0
        ]
        for x, y, z in [*shifts, *_triples(xs, int.__add__, ZERO)]:
            whole = x.sort is INT and y.sort is INT
            yield (p.whole_exponent_sum if whole else p.exponent_sum)(a, x, y, z)
    for x, group in bases.items():
        yield from (p.base_order(a, b, x) for a, b in combinations(group[:MAX_PAIRED], 2))
        for a, b, c in _triples(group, int.__mul__, ONE):
            yield (p.whole_base_product if x.sort is INT else p.base_product)(a, b, c, x)
            yield p.power_values(c, x)
