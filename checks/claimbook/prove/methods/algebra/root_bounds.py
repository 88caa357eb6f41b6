"""Bounding each root by a rational function that meets it where the inequality is tight.

Given a guess u for a term t with t^q rational, AM-GM bounds t from above and below, and the error is of second order
in t - u. Scaling the guesses to add up to the other side gives the inequalities of Cauchy-Schwarz and Hölder.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations
from math import lcm
from typing import NamedTuple

import numpy as np

from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.functions import sqrt
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of, factors
from claimbook.numeric.rounding import simplest
from claimbook.prove.derived import chain
from claimbook.prove.fingerprint import fingerprint
from claimbook.prove.general import Law
from claimbook.prove.laws.law import by, law
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.equations import vanishes
from claimbook.prove.methods.algebra.polynomials import degrees, root_groups
from claimbook.prove.methods.algebra.problem import Problem
from claimbook.prove.methods.algebra.reduction import Reduction
from claimbook.symbolic.polynomials import root_of
from claimbook.symbolic.quotients import lowest_terms, quotient, reduced
from claimbook.terms import ONE, ZERO, Term, add, eq, implies, mul

MAX_GROUPS = 9
# From the guess u, the power f = t^q and q. The direct form is true only of some guesses, and is proved each time.
_UPPER: dict[str, Callable[[Term, Term, int], Term]] = {
    "direct": lambda u, f, q: u,
    "mean": lambda u, f, q: ((q - 1) * u + f / u ** (q - 1)) / q,
}
_LOWER: dict[str, Callable[[Term, Term, int], Term]] = {
    "direct": lambda u, f, q: u,
    "tangent": lambda u, f, q: ((q + 1) * u - u ** (q + 1) / f) / q,
    "mean": lambda u, f, q: q * u * f / ((q - 1) * f + u**q),
}
_DIFFERENCE = 1e-5  # the step of a central difference
_TIGHT = 1e-10
_TIGHT_ERROR = 1e-8  # relative, in reading a coefficient as a fraction
_LOOSE_ERROR = 0.02
_MAX_DENOMINATOR = 3000
_DEGREE_DIGITS = 4
_NOISE = 1e-9
_PLANS_TRIED = (2, 4, 6)  # at each level
_ENOUGH_PLANS = 4
_PLANS_COSTED = 24
_ALLOWED_LOSSES = (1, 0.5, 0.3, 0.1)  # the share of the gap that one bound may use up


@cache
def _bound_law(form: str, direction: int, degree: int) -> Law:
    @law
    def bound(t: Term, u: Term, f: Term) -> Theorem:
        value = (_LOWER if direction > 0 else _UPPER)[form](u, f, degree)
        guard = u > 0 if direction < 0 else u >= 0
        base = t > 0 if form == "tangent" else t >= 0
        return by(implies(eq(t**degree - f, 0), base, guard, direction * (t - value) >= 0))

    return bound


@dataclass(frozen=True)
class Radical:
    """`direction * coefficient * roots` is a term of the gap, and the coefficient is not negative."""

    direction: int
    coefficient: Term
    roots: Term
    degree: int
    power: Term  # roots^degree, with no root in it

    @property
    def term(self) -> Term:
        return self.coefficient * self.roots

    @property
    def written(self) -> Term:
        return self.roots if self.coefficient is ONE else self.term

    @cached_property
    def whole_power(self) -> Term:
        return reduced(self.coefficient**self.degree * self.power)


@dataclass(frozen=True)
class RootBound:
    radical: Radical
    form: str
    guess: Term

    @property
    def power(self) -> Term:
        return self.radical.whole_power

    @property
    def value(self) -> Term:
        return (_LOWER if self.radical.direction > 0 else _UPPER)[self.form](
            self.guess, self.power, self.radical.degree
        )

    @property
    def loss(self) -> Term:
        return self.radical.direction * (self.radical.term - self.value)

    def proved(self, problem: Problem) -> Theorem | None:
        t, degree, direction = self.radical.term, self.radical.degree, self.radical.direction
        if self.form == "direct":
            return problem.solved(self.loss, strict=False)
        guard = problem.solved(self.guess, strict=direction < 0)
        zero, base = vanishes(t**degree - self.power, problem.setting), problem.solved(t, self.form == "tangent")
        if not (zero and base and guard):
            return None
        return chain(_bound_law(self.form, direction, degree)(t, self.guess, self.power), zero, base, guard)


class Fitter:
    """Simple rational functions that match a term at the tightest point."""

    def __init__(self, problem: Problem) -> None:
        self.cloud = cloud = problem.cloud
        self.point, count = cloud.points[:, 0], len(cloud.unknowns)
        steps = _DIFFERENCE * np.hstack([np.zeros((count, 1)), np.eye(count), -np.eye(count)])
        self.around, self.doubled = cloud.at(self.point[:, None] + steps), cloud.at(2 * cloud.points)
        self.is_tight = abs(cloud.slack(problem.gap)[0]) < _TIGHT
        self.total = add(*cloud.unknowns) if (cloud.points >= 0).all() else None

    def at_point(self, term: Term) -> float:
        return float(self.around[term][0])

    def rational(self, *values: float) -> list[Fraction] | None:
        if not np.isfinite(values).all():
            return None
        found = [
            simplest(value, (_TIGHT_ERROR if self.is_tight else _LOOSE_ERROR) * max(map(abs, values)))
            for value in values
        ]
        return found if all(value.denominator < _MAX_DENOMINATOR for value in found) else None

    def degree(self, term: Term) -> float | None:
        with np.errstate(all="ignore"):
            logs = np.log2(self.doubled[term] / self.cloud[term])
        logs = logs[np.isfinite(logs)]
        return (
            round(float(np.median(logs)), _DEGREE_DIGITS)
            if len(logs) and np.median(abs(logs - np.median(logs))) < _NOISE
            else None
        )

    def scaled(self, shape: Term, term: Term) -> Term | None:
        ratio = self.rational(self.at_point(term) / (self.at_point(shape) or np.nan))
        return ratio[0] * shape if ratio and ratio[0] > 0 else None

    def fits(self, term: Term) -> Iterator[tuple[str, Term | None]]:
        value, *moved = self.around[term]
        slopes = (np.array(moved[: len(self.point)]) - moved[len(self.point) :]) / (2 * _DIFFERENCE)
        yield "constant", self.scaled(ONE, term)
        yield "affine", self._linear([value - slopes @ self.point, *slopes], [ONE, *self.cloud.unknowns])
        if self.total is None or not (size := self.point.sum()):
            return
        own = self.degree(term)
        for k in dict.fromkeys([int(own)] if own is not None and own == int(own) else [0, 1]):
            yield f"scale {k}", self.scaled(self.total**k, term)
            linear = self._linear(
                (slopes + (value - slopes @ self.point) / size) / size ** (k - 1), self.cloud.unknowns
            )
            yield f"tangent {k}", None if linear is None else linear * self.total ** (k - 1)

    def _linear(self, values: list[float], terms: list[Term]) -> Term | None:
        found = self.rational(*values)
        return normal(add(*(c * term for c, term in zip(found, terms, strict=True)))) if found and any(found) else None

    def guesses(self, radical: Radical) -> Iterator[tuple[str, Term]]:
        c, q = radical.coefficient, radical.degree
        yield from ((f"whole {name}", u) for name, u in self.fits(radical.term) if u is not None)
        yield from ((f"inverse {name}", 1 / u) for name, u in self.fits(1 / radical.term) if u is not None)
        for name, u in self.fits(radical.roots):
            if u is not None:
                yield f"root {name}", c * u
                yield f"cofactor {name}", c * radical.power / u ** (q - 1)
                yield f"refined {name}", c * _UPPER["mean"](u, radical.power, q)
        parts = [factor for factor, _ in factors(radical.power)[1]][:4]
        for chosen in (*combinations(parts, 1), *combinations(parts, 2)):
            if (u := self.scaled(mul(*chosen), radical.roots)) is not None:
                yield f"factor {degrees(normal(u))} {u.size}", c * u


class _Elimination(NamedTuple):
    multiplier: Theorem
    reduction: Reduction  # of the gap times the multiplier
    bounds: list[RootBound]

    @property
    def relaxed(self) -> Term:
        rational = root_groups(self.reduction.term).get(ONE, ZERO)
        return add(rational, *(bound.radical.direction * bound.value for bound in self.bounds))

    @property
    def cost(self) -> tuple[int, ...]:
        """The degree of what is left to prove. A direct bound leaves its own proof too."""
        _, numerator, denominator = lowest_terms(self.relaxed)
        direct = [lowest_terms(bound.guess**2 - bound.power)[1] for bound in self.bounds if bound.form == "direct"]
        return max(p.total_degree() for p in (numerator, *direct)), denominator.total_degree(), len(numerator)

    def carried_out(self, problem: Problem) -> Theorem | None:
        bounds = [replace(bound, guess=reduced(bound.guess)) for bound in self.bounds]
        sides = [(quotient(b.value).fraction, b.radical.written)[:: b.radical.direction] for b in bounds]
        proofs = [problem.solved(self.reduction.term - add(*(large - small for small, large in sides)))]
        for bound, (small, large) in zip(bounds, sides, strict=True):
            proof = proofs[-1] and bound.proved(problem.finishing)
            zero = proof and vanishes(large - small - bound.loss, problem.setting)
            loss = proof and zero and signs.conclude(large - small, proof, None, [zero])
            proofs.append(loss and signs.shown(loss, small, large, "a rational bound on the root"))
        if not proofs[-1]:
            return None
        scaled = signs.conclude(self.reduction.term, signs.total(*filter(None, proofs)))
        return signs.conclude(problem.gap, self.reduction.backward(scaled), self.multiplier)


def by_bounding_roots(problem: Problem) -> Theorem | None:
    if not problem.cloud.size or not problem.cloud.unknowns or len(root_groups(problem.gap)) > MAX_GROUPS:
        return None
    if problem.key not in problem.memory.plans:
        problem.memory.plans[problem.key] = _ranked_plans(problem)
    return problem.first(
        [plan.carried_out for plan in problem.memory.plans[problem.key][: problem.limit(*_PLANS_TRIED)]]
    )


def _ranked_plans(problem: Problem) -> list[_Elimination]:
    fitter, plans = Fitter(problem), dict[object, _Elimination]()
    for multiplier in _multipliers(problem, fitter):
        reduction = Reduction(normal(signs.subject(multiplier) * problem.gap)).simplify(problem.setting, clear=False)
        for bounds in _plans(problem, fitter, reduction.term):
            if problem.cloud.nonnegative((plan := _Elimination(multiplier, reduction, bounds)).relaxed):
                plans.setdefault(fingerprint(plan.relaxed), plan)
        if len(plans) >= _ENOUGH_PLANS:
            break
    costs = []
    for plan in sorted(plans.values(), key=lambda plan: plan.relaxed.size)[:_PLANS_COSTED]:
        with suppress(Rejected):  # too large
            costs.append((plan.cost, plan))
    return [plan for _, plan in sorted(costs, key=lambda pair: pair[0])]


def _multipliers(problem: Problem, fitter: Fitter) -> Iterator[Theorem]:
    """Positive factors that may make the value of each term at the tightest point rational."""
    parts = [part for part in root_groups(problem.gap) if part is not ONE]
    sides = [problem.cloud.direction(root_groups(problem.gap)[part]) for part in parts]
    options = [ONE, *(part for part, side in zip(parts, sides, strict=True) if sides.count(side) == 1 or not part.free)]
    if len(options) == 1 and parts:
        for shape in (ONE, *([] if fitter.total is None else [fitter.total])):
            if (radicand := fitter.scaled(shape, parts[0] ** 2)) is not None:
                options.append(normal(sqrt(radicand)))
    found = (problem.setting.positive(option) for option in dict.fromkeys(options) if option is ONE or option.args)
    return (sign for sign in found if sign)


def _radicals(problem: Problem, gap: Term) -> list[Radical] | None:
    found = []
    for part, coefficient in root_groups(gap).items():
        if part is not ONE:
            if not (direction := problem.cloud.direction(coefficient)):
                return None
            degree = lcm(*(root.degree for atom in atoms_of(part) if (root := root_of(atom))))
            power = Reduction(normal(part**degree)).simplify(problem.setting, clear=False).term
            found.append(Radical(direction, normal(direction * coefficient), part, degree, power))
    return found


def _plans(problem: Problem, fitter: Fitter, gap: Term) -> Iterator[list[RootBound]]:
    """Ways to bound every radical: all alike, all alike and scaled, or each in the way that loses least."""
    cloud, radicals = problem.cloud, _radicals(problem, gap)
    if not radicals or len(radicals) > MAX_GROUPS:
        return
    by_name: dict[str, dict[Radical, Term]] = defaultdict(dict)
    for radical in radicals:
        for name, guess in fitter.guesses(radical):
            by_name[name].setdefault(radical, guess)
    other_side, direction = root_groups(gap).get(ONE, ZERO), radicals[0].direction
    for name, guesses in list(by_name.items()):
        if (
            len(guesses) == len(radicals) > 1
            and other_side is not ZERO
            and {r.direction for r in radicals} == {direction}
        ):
            scale = -direction * other_side / add(*guesses.values())
            by_name[f"scaled {name}"] = {radical: scale * guess for radical, guess in guesses.items()}
    valid: dict[Radical, list[RootBound]] = defaultdict(list)
    for name, guesses in by_name.items():
        for form in _LOWER:
            bounds = [RootBound(r, form, u) for r, u in guesses.items() if form in _UPPER or r.direction > 0]
            bounds = [b for b in bounds if cloud.nonnegative(b.loss if form == "direct" else b.guess)]
            if len(bounds) == len(radicals):
                yield bounds
            if name.startswith("scaled"):
                continue
            for bound in bounds:
                valid[bound.radical].append(bound)
    if len(valid) == len(radicals):
        room = cloud[gap] + _NOISE * cloud.magnitude(gap)
        with np.errstate(all="ignore"):
            share = {b: np.nan_to_num(cloud[b.loss] / room).max() for group in valid.values() for b in group}
        for allowed in _ALLOWED_LOSSES:
            yield [min(group, key=lambda b: (max(share[b], allowed), b.value.size)) for group in valid.values()]
