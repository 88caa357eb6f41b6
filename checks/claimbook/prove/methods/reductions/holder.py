"""Hölder's inequality, and Cauchy-Schwarz as its first case, for a cyclic sum of roots or fractions.

If x^(k+1) = y^k z in each term, then (Σx)^(k+1) <= (Σy)^k Σz. The terms serve as y for a lower bound and as x for an
upper bound. The other is a weight: some factors of the term, times a form with small coefficients that samples choose.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, islice, permutations, product
from math import lcm
from typing import NamedTuple

import numpy as np

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.numeric.clouds.cloud import Column
from claimbook.numeric.clouds.floats import CLEARLY, FloatCloud
from claimbook.prove.attempts import first_proof
from claimbook.prove.derived import chain, close, evident, restated
from claimbook.prove.goal import Goal
from claimbook.prove.methods.reductions.sides import Sides, multiplicands, need, rearranged, sides_of, summands
from claimbook.prove.steps import step
from claimbook.symbolic.quotients import Quotient, quotient
from claimbook.terms import ONE, TRUE, Term, add, eq, make, mul, rebuild, substitute, subterms, var

MAX_VARIABLES, MAX_POWER, MAX_FACTORS, MAX_DEGREE, MAX_TRIED, MAX_MEAN = 6, 3, 4, 18, 3, 4
MAX_FORMS, FIRST_POINTS, FINALISTS, TRY_SHARE, FINISHING_SECONDS = 4096, 10, 60, 0.6, 1.0
Renaming = dict[Term, Term]


@cache
def _degree(term: Term) -> int:
    """The least power of a product that has no root left in it, if its radicands have none."""
    if term.op in ("mul", "div"):
        return lcm(*map(_degree, term.args))
    if term.op == "pow" and (exponent := normal(term.args[1])).op == "num":
        return int((exponent.data / _degree(term.args[0])).denominator)
    return 2 if term.op == "sqrt" else 1


def _raised(term: Term, power: Fraction) -> Term:
    if _degree(term) == 1:
        return term**power
    if term.op in ("mul", "div"):
        return rebuild(term, [_raised(arg, power) for arg in term.args])
    return _raised(term.args[0], power * (Fraction(1, 2) if term.op == "sqrt" else normal(term.args[1]).data))


def _is_rational(term: Term) -> bool:
    return all(_degree(part) == 1 for part in subterms(term) if part.free)


def _is_fraction(term: Term) -> bool:
    return _degree(term) == 1 and any(part.op == "div" and part.free for part in multiplicands(term))


def _rotations(terms: Sequence[Term], variables: Sequence[Term]) -> list[Renaming] | None:
    """The powers of a renaming that carries the first term through all the others, judged at one arbitrary point."""
    point = np.random.default_rng(0).uniform(1, 1.2, len(variables))
    orders = [*permutations(range(len(variables)))]
    cloud = FloatCloud.of(variables, point[np.array(orders).T])
    images, wanted = dict(zip(orders, cloud[terms[0]], strict=True)), sorted(cloud[term][0] for term in terms)
    for order in (order for order in orders if np.isclose(images[order], wanted, rtol=CLEARLY).any()):
        powers = [orders[0]]
        for _ in terms[1:]:
            powers.append(tuple(order[k] for k in powers[-1]))
        if np.allclose(sorted(images[power] for power in powers), wanted, rtol=CLEARLY, atol=0):
            return [{x: variables[k] for x, k in zip(variables, power, strict=True)} for power in powers]
    return None


@cache
def _grid(count: int) -> Column:
    """Rows of small coefficients, the smallest first."""
    rows = np.array([*product(range(max(2, int(MAX_FORMS ** (1 / count)))), repeat=count)])
    rows = rows[np.gcd.reduce(rows, axis=1) == 1]
    return rows[np.argsort(rows.sum(axis=1), kind="stable")]


class Family(NamedTuple):
    """The weights `shape * form**exponent`, where the form is a combination of the basis."""

    shape: Quotient
    basis: list[Term]
    degree: int  # of the form
    exponent: int


@dataclass
class CyclicSum:
    first: Term
    rotations: list[Renaming]
    other: Term  # the other side
    is_large: bool

    @property
    def power(self) -> int:
        return _degree(self.first)

    @property
    def k(self) -> int:
        return self.power if self.is_large else self.power - 1

    @property
    def rational(self) -> Term:
        return _raised(self.first, Fraction(self.power))

    def each(self, term: Term) -> list[Term]:
        return [substitute(term, rotation) for rotation in self.rotations]

    def cofactor(self, weight: Term) -> Quotient:
        """The z that goes with the weight."""
        return quotient(weight ** (self.k + 1) / self.rational if self.is_large else self.rational / weight**self.k)

    def remainder(self, weight: Term) -> Sides:
        """What is left to prove."""
        weights, cofactors = add(*self.each(weight)), add(*self.each(self.cofactor(weight).fraction))
        if self.is_large:
            return Sides(self.other**self.k * cofactors, weights ** (self.k + 1))
        return Sides(weights**self.k * cofactors, self.other ** (self.k + 1))

    def families(self) -> list[Family]:
        """Those that leave a polynomial of the lowest degree come first."""
        powers, variables = quotient(self.rational).powers, list(self.rotations[0])
        choices = [dict.fromkeys([0, int(np.sign(k)), round(k / self.power)]) for k in powers.values()]
        shapes = [
            Quotient(Fraction(1), {factor: k for factor, k in zip(powers, chosen, strict=True) if k})
            for chosen in (product(*choices) if len(powers) <= MAX_FACTORS else ())
        ]
        quadratics = [x * y for x, y in combinations_with_replacement(variables, 2)]
        bases = [(variables, 1), ([*variables, ONE], 1), *([(quadratics, 2)] if len(variables) <= 3 else [])]
        found = [Family(shape, [ONE], 0, 1) for shape in shapes]
        found += [Family(shape, *basis, exponent) for shape in shapes for basis in bases for exponent in (1, -1)]
        return sorted((family for family in found if self._cost(family) <= MAX_DEGREE), key=self._cost)

    def _cost(self, family: Family) -> int:
        """Roughly the degree of the remainder, once its denominators are cleared."""
        above, below = family.shape.degrees
        above, below = (above + family.degree, below) if family.exponent > 0 else (above, below + family.degree)
        outer = self.k + 1 if self.is_large else self.k
        divides = (family.exponent > 0) != self.is_large
        cofactor = self.cofactor(family.shape.term).degrees[1] + divides * outer * family.degree
        return outer * (above + (len(self.rotations) - 1) * below) + len(self.rotations) * cofactor

    def fitted(self, family: Family, cloud: FloatCloud) -> Term | None:
        """The weight in the family that loses least of the gap, if one fails at no point."""
        terms, shapes, *basis = (
            np.array([cloud[each] for each in self.each(term)])
            for term in (self.first, family.shape.term, *family.basis)
        )
        other, side, rows = cloud[self.other], 1 if self.is_large else -1, _grid(len(basis))
        room = side * (terms.sum(axis=0) / other - 1)
        for stride in (1 + cloud.size // FIRST_POINTS, 1 + cloud.size // FINALISTS, 1):  # few points, then more
            t, forms = terms[:, ::stride], np.tensordot(rows, np.array(basis)[..., ::stride], 1)
            w = shapes[:, ::stride] * forms**family.exponent
            if self.is_large:
                bound = w.sum(axis=1) ** (self.k + 1) / (w ** (self.k + 1) / t**self.k).sum(axis=1)
            else:
                bound = w.sum(axis=1) ** self.k * (t ** (self.k + 1) / w**self.k).sum(axis=1)
            left = side * (bound ** (1 / self.power) / other[::stride] - 1)
            kept = ~((left < -CLEARLY) | (w < 0).any(axis=1)).any(axis=1) & np.isfinite(left).any(axis=1)
            if not kept.any():
                return None
            rows, left = rows[kept], left[kept]
        share = np.nanmin((left + CLEARLY) / (abs(room) + CLEARLY), axis=1)
        best = rows[np.argmax(share >= share.max() / 2)]  # the simplest of those that do nearly as well
        form = add(*(int(c) * term for c, term in zip(best, family.basis, strict=True) if c))
        return quotient(family.shape.term * form**family.exponent).fraction


def _spread(term: Term) -> Iterator[Term]:
    """The summands, with a factor in front of a bracket of roots multiplied in."""
    for summand in summands(term):
        parts = [*multiplicands(summand)]
        brackets = [part for part in parts if part.op == "add" and not _is_rational(part)]
        if len(brackets) == 1:
            outside = [part for part in parts if part is not brackets[0]]
            yield from (mul(*outside, inner) for inner in summands(brackets[0]))
        else:
            yield summand


def _groups(sides: Sides) -> Iterator[tuple[list[Term], Term, bool]]:
    """Terms that may be a cyclic sum, what they are compared with, and whether they are the larger."""
    for is_large, side, other in ((True, sides.large, sides.small), (False, sides.small, sides.large)):
        yield [*_spread(side)], other, is_large
    for is_large, gap in ((True, sides.gap), (False, -sides.gap)):
        roots = [term for term in summands(gap) if term.op != "neg" and not _is_rational(term)]
        if roots:
            yield roots, normal(add(*roots) - gap), is_large


def _cyclic_sums(sides: Sides) -> Iterator[CyclicSum]:
    """Fractions with no root are left to algebra, unless they are so many that clearing them is costly."""
    variables, found = sorted(sides.gap.free, key=repr), set()
    for terms, other, is_large in _groups(sides):
        if is_large in found or not 2 < len(terms) <= len(variables) <= MAX_VARIABLES:
            continue
        power = _degree(terms[0])
        is_worthwhile = 1 < power <= MAX_POWER or (is_large and len(terms) > 3 and _is_fraction(terms[0]))
        is_plain = is_worthwhile and _is_rational(_raised(terms[0], Fraction(power)))
        if is_plain and (rotations := _rotations(terms, variables)):
            found.add(is_large)
            yield CyclicSum(terms[0], rotations, other, is_large)


def by_holder(goal: Goal) -> Theorem | None:
    sides = sides_of(goal.formula)
    plans = ((cyclic, weight) for cyclic in _cyclic_sums(sides) for weight in _weights(cyclic, goal))
    return first_proof(islice(plans, MAX_TRIED), lambda plan: _with_weight(goal, *plan), goal.budget)


def by_means(goal: Goal) -> Theorem | None:
    """A sum of roots is at least a multiple of their geometric mean, where much may cancel."""
    sides = sides_of(goal.formula)
    terms = [*summands(sides.large)]
    n, power = len(terms), lcm(*map(_degree, terms))
    powers = [_raised(term, Fraction(power)) for term in terms]
    if not (1 < power <= MAX_POWER and 2 < n <= MAX_MEAN and all(map(_is_rational, powers))):
        return None
    whole, total, rational = mul(*terms), add(*terms), quotient(mul(*powers)).fraction
    rest = Sides(sides.small ** (n * power), n ** (n * power) * rational, sides.strict)
    if not rest.seems_to_follow(goal.facts):
        return None
    names = [var(f"x{i}") for i in range(n)]
    signs = [name >= 0 for name in names]
    general = need(
        Goal(TRUE, [*map(kernel.assume, signs)], goal.budget), n**n * mul(*names) <= add(*names) ** n, group="algebra"
    )
    known = [need(goal, term >= 0, group="algebra") for term in (*terms, whole, total)]
    means = kernel.remark(chain(kernel.specialise(close(names, signs, general), *terms), *known[:n]), "AM-GM")
    links = need(goal, rest.formula), need(goal, eq(whole**power, rational), group="algebra")
    bound = step(
        sides._replace(large=total).formula, means, *links, *known[n:], over=[whole, total, rational, sides.small]
    )
    return restated(bound, goal.formula)


def _weights(cyclic: CyclicSum, goal: Goal) -> Iterator[Term]:
    cloud, seen = sides_of(goal.formula).cloud(goal.facts), set()
    if not (cloud.size and cloud.nonnegative(cyclic.first) and cloud.nonnegative(cyclic.other)):
        return
    for family in cyclic.families():
        with np.errstate(all="ignore"):
            weight = None if goal.budget.spent else cyclic.fitted(family, cloud)
        if weight is not None and weight not in seen and cyclic.remainder(weight).seems_to_follow(goal.facts):
            seen.add(weight)
            yield weight


def _with_weight(goal: Goal, cyclic: CyclicSum, weight: Term) -> Theorem:
    sides, k = sides_of(goal.formula), cyclic.k
    rest = cyclic.remainder(weight)._replace(strict=sides.strict)
    remainder = kernel.remark(need(goal, rest.formula, TRY_SHARE), "what the weights leave to prove")
    goal = goal.but(budget=Budget(max(goal.budget.left, FINISHING_SECONDS)))  # only signs are left
    terms, weights, zs = map(cyclic.each, (cyclic.first, weight, cyclic.cofactor(weight).fraction))
    xs, ys = (weights, terms) if cyclic.is_large else (terms, weights)
    x, y, z = add(*xs), add(*ys), add(*zs)
    positive = [need(goal, total > 0, group="algebra") for total in (x, y)]
    premises = [
        need(goal, formula, group="algebra")
        for u, v, w in zip(xs, ys, zs, strict=True)
        for formula in (v >= 0, w >= 0, eq(u ** (k + 1), v**k * w))
    ]
    holder = chain(kernel.specialise(_holder(k, len(terms)), *xs, *ys, *zs), *positive, *premises)
    holder = kernel.remark(holder, f"{'Hölder' if k > 1 else 'Cauchy-Schwarz'}, with fitted weights")
    other, total = cyclic.other, add(*terms)
    bound = Sides(other, total, sides.strict) if cyclic.is_large else Sides(total, other, sides.strict)
    sign = need(goal, other >= 0, group="algebra")
    return rearranged(step(bound.formula, holder, remainder, sign, *positive, over=[x, y, z, other]), goal.formula)


@cache
def _holder(k: int, count: int) -> Theorem:
    """The inequality of the means in each term, after scaling x so that its sum is that of y."""
    xs, ys, zs = ([var(f"{letter}{i}") for i in range(count)] for letter in "xyz")
    x, y, z = add(*xs), add(*ys), add(*zs)
    hypotheses, scale = [x > 0, y > 0], y / x
    positive = [*map(kernel.assume, hypotheses)]
    sign, lines = step(scale > 0, *positive, over=[x, y]), []
    for u, v, w in zip(xs, ys, zs, strict=True):
        hypotheses += (own := [v >= 0, w >= 0, eq(u ** (k + 1), v**k * w)])
        first, second, link = map(kernel.assume, own)
        mean, last = scale * u, scale ** (k + 1) * w
        scaled = step(eq(mean ** (k + 1), v**k * last), link, over=[scale, u, v, w])
        known = first, step(last >= 0, sign, second, over=[scale, w]), scaled
        lines.append(step((k + 1) * mean <= k * v + last, *known, over=[mean, v, last]))
    sums = (add(*(line.formula.args[side] for line in lines)) for side in (0, 1))
    total = restated(evident(make("le", *sums), *lines), (k + 1) * scale * x <= k * y + scale ** (k + 1) * z)
    return close([*xs, *ys, *zs], hypotheses, step(x ** (k + 1) <= y**k * z, total, *positive, over=[x, y, z]))
