"""Positivity on a polyhedron, by cutting it into cones on which the polynomial has no negative coefficient.

Each cone has as many linear generators as dimensions. Cutting asks which of some generators is least, and subtracts it
from the others. This covers Ravi's substitution, ordering the variables, and Bernstein subdivision of a box.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, islice
from typing import Any

from flint import fmpq_mat, fmpq_mpoly_ctx

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.ring import Ring, rational
from claimbook.prove.derived import chain, close, evident
from claimbook.prove.general import Law, general
from claimbook.prove.laws.law import by
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.polynomials import exact
from claimbook.prove.methods.algebra.problem import Problem
from claimbook.symbolic.polynomials import Polynomial
from claimbook.terms import BOOL, ONE, REAL, Term, implies

MAX_DEPTH, MAX_FREE, MAX_ATOMS = 36, 3, 9
_MONOMIALS = (2_500, 15_000, 40_000)  # at each level
_MONOMIALS_FOR_A_CUT = 10
_MAX_BASES = 3000
_MAX_CHARTS = 100


@dataclass
class Cut:
    """Which of the weighted generators is least, with a cone or a further cut for each answer."""

    weights: dict[int, Fraction]
    branches: list["Cut | Polynomial | None"]  # None: the cone misses the polyhedron


class Stuck(Exception):
    """The polynomial is negative at a corner, or the cuts have grown too many."""


class Cutter:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.allowance = problem.limit(*_MONOMIALS)  # monomials, over all the cones

    def cut(
        self, form: Polynomial, walls: list[Polynomial], strict: list[bool], pending: Sequence[int] = (), depth: int = 0
    ) -> Cut | Polynomial | None:
        """`walls` are linear forms that are not negative on the polyhedron; `strict` marks positive generators."""
        self.allowance -= len(form) + _MONOMIALS_FOR_A_CUT
        if self.allowance < 0 or depth > MAX_DEPTH or self.problem.budget.spent:
            raise Stuck
        negative = [powers for powers, c in form.terms() if c < 0]
        if not negative and (not self.problem.strict or _has_positive_term(form, strict)):
            return form
        if walls := [wall for wall in walls if min(wall.coeffs(), default=0) < 0]:
            terms = sorted((rational(c), powers.index(1)) for powers, c in walls[0].terms())
            (low, outward), (high, inward) = terms[0], terms[-1]
            if high < 0:
                if not any(strict[index] for _, index in terms):
                    raise Stuck
                return None
            weights, pending = {outward: -low, inward: high}, ()
        else:
            if not negative or any(sum(k > 0 for k in powers) <= 1 for powers in negative):
                raise Stuck
            pending = pending if len(pending) > 1 else [index for index, k in enumerate(form.degrees()) if k]
            weights = dict.fromkeys(pending, Fraction(1))
        branches = []
        for least in weights:
            new = list(form.context().gens())
            images = [
                (g + new[least] * (k != least)) / exact(weights[k]) if k in weights else g for k, g in enumerate(new)
            ]
            earlier = list(weights)[: list(weights).index(least)]
            now_strict = [k in earlier if k in weights and k != least else was for k, was in enumerate(strict)]
            rest = [k for k in pending if k != least]
            branches.append(
                self.cut(form.compose(*images), [w.compose(*images) for w in walls], now_strict, rest, depth + 1)
            )
        return Cut(weights, branches)


def _has_positive_term(form: Polynomial, strict: list[bool]) -> bool:
    return any(all(positive or not k for k, positive in zip(powers, strict, strict=True)) for powers in form.monoms())


def by_cones(problem: Problem, constraints: Sequence[Theorem]) -> Theorem | None:
    """Uses those of the constraints that are linear inequalities in the atoms of the gap."""
    ring = Ring(problem.gap, *map(signs.subject, constraints))
    if not 0 < len(ring.atoms) <= MAX_ATOMS:
        return None
    linear = [
        sign
        for sign in constraints
        if sign.formula.op != "eq" and ring.polynomial(signs.subject(sign)).total_degree() == 1
    ]
    faces, free = [*linear, signs.number(1)], list[Term]()
    for atom in ring.atoms:
        if (
            _rows(ring, [*map(signs.subject, faces), *free, atom]).rank()
            > _rows(ring, [*map(signs.subject, faces), *free]).rank()
        ):
            free.append(atom)
    if len(free) > MAX_FREE:
        return None
    try:
        return _over_orthants(Cutter(problem), ring, faces, free)
    except Stuck:
        return None


def _over_orthants(cutter: Cutter, ring: Ring, faces: list[Theorem], free: list[Term]) -> Theorem:
    if free:
        cases = free[0] >= 0, -free[0] > 0
        branches = [_over_orthants(cutter, ring, [*faces, kernel.assume(case)], free[1:]) for case in cases]
        return signs.joined(evident(cases[0] | cases[1]), branches)
    generators, inverse = _chart(ring, faces)
    context = fmpq_mpoly_ctx.get(("g", len(generators)), "lex")
    images: list[Polynomial] = [
        sum(c * g for c, g in zip(row, context.gens(), strict=True)) for row in inverse.tolist()
    ]

    def in_generators(term: Term) -> Polynomial:
        polynomial = ring.polynomial(term)
        degree = max(polynomial.total_degree(), 0)
        form = context.from_dict({(*powers, degree - sum(powers)): c for powers, c in polynomial.terms()})
        return form.compose(*images)

    problem, walls = (
        cutter.problem,
        [in_generators(signs.subject(face)) for face in faces if signs.subject(face) is not ONE],
    )
    walls.append(images[-1])
    tree = cutter.cut(in_generators(problem.gap), walls, [signs.is_strict(g) for g in generators])
    return _certified(problem, tree, generators, faces)


def _rows(ring: Ring, terms: Sequence[Term]) -> Any:
    count = len(ring.atoms)
    units = [tuple(int(j == k) for j in range(count)) for k in range(count + 1)]
    return fmpq_mat([[ring.polynomial(term)[unit] for unit in units] for term in terms])


def _chart(ring: Ring, faces: list[Theorem]) -> tuple[list[Theorem], Any]:
    """The independent faces that leave the fewest others to cut along, and the atoms and 1 in terms of them."""
    rows, charts = _rows(ring, [*map(signs.subject, faces)]), []
    listed = rows.tolist()
    for chosen in islice(combinations(range(len(faces)), len(ring.atoms) + 1), _MAX_BASES):
        if (basis := fmpq_mat([listed[k] for k in chosen])).det():
            inverse = basis.inv()
            charts.append((sum(min(row) < 0 for row in (rows * inverse).tolist()), chosen, inverse))
            if len(charts) > _MAX_CHARTS or not charts[-1][0]:
                break
    if not charts:
        raise Stuck
    _, chosen, inverse = min(charts, key=lambda chart: chart[:2])
    return [faces[k] for k in chosen], inverse


def is_least(values: Sequence[Term], k: int) -> list[Term]:
    return [signs.relation(value - values[k], j < k) for j, value in enumerate(values) if j != k]


@cache
def one_is_least(count: int) -> Law:
    @general(BOOL, *[REAL] * count)
    def by_cases(goal: Term, *values: Term) -> Theorem:
        return by(implies(*(implies(*is_least(values, k), goal) for k in range(count)), goal))

    return by_cases


def _certified(
    problem: Problem, tree: Cut | Polynomial | None, generators: list[Theorem], faces: list[Theorem]
) -> Theorem:
    if problem.memory.budget.spent:
        raise Stuck
    if tree is None:
        return kernel.smt("linear", problem.formula, *generators, *faces)
    if not isinstance(tree, Cut):
        certificate = signs.conclude(problem.gap, _nonnegative(list(tree.terms()), generators))
        if not (proof := signs.as_asked(certificate, problem.strict)):
            raise Stuck
        return proof
    scaled = [signs.product(signs.number(weight), generators[k]) for k, weight in tree.weights.items()]
    values, branches = [signs.subject(sign) for sign in scaled], []
    for position, branch in enumerate(tree.branches):
        conditions = is_least(values, position)
        new = [*map(kernel.assume, conditions)]
        new.insert(position, scaled[position])
        changed = dict(zip(tree.weights, new, strict=True))
        proof = _certified(problem, branch, [changed.get(k, g) for k, g in enumerate(generators)], faces)
        branches.append(close([], conditions, proof))
    return chain(one_is_least(len(values))(problem.formula, *values), *branches)


def _nonnegative(terms: list[tuple[tuple[int, ...], Any]], generators: list[Theorem]) -> Theorem:
    if not terms or not generators:
        return signs.number(rational(terms[0][1]) if terms else 0)
    groups = defaultdict(list)
    for (k, *powers), coefficient in terms:
        groups[int(k)].append((tuple(powers), coefficient))
    first, *rest = generators
    return signs.total(
        *(signs.product(signs.power(first, k), _nonnegative(group, rest)) for k, group in groups.items())
    )
