"""Certificates that are sums of squares times products of hypotheses, found numerically and made exact.

Constant squares give Handelman's certificates, and squared binomials give those of AM-GM and Schur. Where the
polynomial vanishes the solution is singular, so its null space is rounded and removed until rounding is safe.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat, fmpq_mpoly_ctx

from claimbook import kernel
from claimbook.budget import charge
from claimbook.kernel import Theorem
from claimbook.kernel.ring import Ring, rational
from claimbook.numeric.arrays import Array
from claimbook.numeric.rounding import simplest
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.polynomials import exact
from claimbook.prove.methods.algebra.problem import Problem
from claimbook.prove.methods.algebra.semidefinite import most_interior
from claimbook.symbolic.polynomials import Polynomial

MAX_BLOCKS, MAX_BASIS, MAX_ATOMS, MAX_REDUCTIONS, MAX_SHOWN = 300, 130, 16, 6, 150
_MONOMIAL_COST = 1e-5
_ENTRIES = (600, 3000, 9000)  # of the Gram matrices, at each level
_PRUNING_GAIN = 8  # pruning is not expected to shrink them by more
_INFEASIBLE = -1e-5
_INTERIOR = 1e-7
_LEAST_EIGENVALUE = 1e-9
_NULL_EIGENVALUE = 1e-4  # a larger one is never taken for 0
_JUST_ABOVE = 1.01
_READINGS = ((1e-5, 100), (1e-3, 16), (2e-2, 4))  # a tolerance, and the largest denominator believed at it
_DIGITS = 7
_COMMON_DENOMINATOR, _FINENESS = 12, (4, 4000)  # a coarse grid gives short numbers; a fine one stays inside the cone


@dataclass
class Block:
    """A product of hypotheses, times any sum of squares of combinations of the basis."""

    factors: tuple[Theorem, ...]
    weight: Polynomial
    basis: list[Polynomial]

    def entries(self) -> Iterator[tuple[int, int, Polynomial]]:
        for i, j in combinations_with_replacement(range(len(self.basis)), 2):
            yield i, j, self.weight * self.basis[i] * self.basis[j]


class _SquareSearch:
    def __init__(self, problem: Problem, constraints: Sequence[Theorem]) -> None:
        self.problem, self.ring = problem, Ring(problem.gap, *map(signs.subject, constraints))
        self.context = fmpq_mpoly_ctx.get(("a", max(1, len(self.ring.atoms))), "degrevlex")
        known = {sign: self.graded(signs.subject(sign)) for sign in constraints}
        self.zeros = {sign: p for sign, p in known.items() if sign.formula.op == "eq"}
        self.positives = {sign: p for sign, p in known.items() if sign.formula.op != "eq"}
        self.gap = self.graded(problem.gap)
        self.homogeneous = all(len({*map(sum, p.monoms())}) == 1 for p in (self.gap, *known.values()))

    def graded(self, term: Any) -> Polynomial:
        return self.context.from_dict(self.ring.polynomial(term).to_dict())

    def remainder(self, polynomial: Polynomial) -> Polynomial:
        for zero in self.zeros.values():
            polynomial %= zero
        return polynomial

    def attempts(self) -> Iterator[tuple[Theorem, int]]:
        """Positive multipliers for the gap, each with the degree of the certificate."""
        degree = max(int(self.gap.total_degree()), 1)
        yield signs.number(1), degree
        if not self.homogeneous:
            yield from ((signs.number(1), degree + more) for more in (1, 2))
        linear = [sign for sign, p in self.positives.items() if p.total_degree() == 1]
        if any(map(signs.is_strict, linear)):
            yield from ((signs.power(signs.total(*linear), k), degree + k) for k in (1, 2))
        elif not self.homogeneous:
            yield signs.total(signs.number(1), *map(signs.square, self.ring.atoms)), degree + 2

    def blocks(self, degree: int) -> list[Block]:
        found: list[Block] = []
        for count in range(min(degree, 4) + 1):
            more = []
            for factors in combinations(self.positives, count):
                weight = prod((self.positives[sign] for sign in factors), start=self.context.constant(1))
                half, odd = divmod(degree - int(weight.total_degree()), 2)
                if half >= 0 and not (odd and self.homogeneous):
                    sizes = [half] if self.homogeneous else range(half, -1, -1)
                    powers = (m for k in sizes for m in combinations_with_replacement(self.context.gens(), k))
                    basis = (prod(m, start=self.context.constant(1)) for m in powers)
                    more.append(Block(factors, weight, [m for m in basis if self.remainder(m) == m]))
                if len(found) + len(more) > MAX_BLOCKS:
                    return found
            found += more
        return found

    def prove(self, multiplier: Theorem, degree: int) -> Theorem | None:
        target, blocks = self.graded(signs.subject(multiplier)) * self.gap, self.blocks(degree)
        if sum(len(block.basis) ** 2 for block in blocks) > _PRUNING_GAIN * self.problem.limit(*_ENTRIES):
            return None
        blocks = _pruned(blocks, target) if not self.zeros else blocks
        for _ in range(MAX_REDUCTIONS):
            blocks = [block for block in blocks if block.basis]
            size = sum(len(block.basis) ** 2 for block in blocks)
            if not 0 < size <= self.problem.limit(*_ENTRIES) or self.problem.budget.spent:
                return None
            system = System(self, blocks, self.remainder(target))
            margin, grams = most_interior(system.arrays(), system.scaled_target, self.problem.budget) or (-1, [])
            if margin < _INFEASIBLE:
                return None
            if margin > _INTERIOR and (squares := system.rounded(grams, margin)) is not None:
                return self.certificate(multiplier, target, squares)
            smaller = _on_face(blocks, grams)
            if sum(len(block.basis) ** 2 for block in smaller) == size:
                return None
            blocks = smaller
        return None

    def certificate(
        self, multiplier: Theorem, rest: Polynomial, squares: list[tuple[Block, Any, Polynomial]]
    ) -> Theorem:
        parts, vanishing = [], []
        for block, coefficient, base in squares:
            rest -= block.weight * coefficient * base**2
            if base.is_constant():
                factors = [signs.number(rational(coefficient * base.leading_coefficient() ** 2))]
            else:
                factors = [signs.number(rational(coefficient)), signs.square(self.ring.term(base))]
            parts.append(signs.product(*factors, *block.factors))
        for sign, zero in self.zeros.items():
            cofactor, rest = divmod(rest, zero)
            vanishing.append(signs.multiple(self.ring.term(cofactor), sign))
        total = signs.total(*parts)
        if signs.subject(total).size <= MAX_SHOWN:
            total = kernel.remark(total, "no term is negative")
        proof = signs.conclude(self.problem.gap, total, multiplier, vanishing)
        return kernel.remark(proof, "by a sum of squares")


class System:
    """The linear equations, one for each monomial, on the upper triangles of the Gram matrices."""

    def __init__(self, search: _SquareSearch, blocks: list[Block], target: Polynomial) -> None:
        self.blocks, self.target = blocks, target
        self.columns = [(k, i, j, search.remainder(p)) for k, block in enumerate(blocks) for i, j, p in block.entries()]
        monomials = {*target.monoms(), *(m for *_, p in self.columns for m in p.monoms())}
        self.rows = {monomial: row for row, monomial in enumerate(sorted(monomials))}
        self.scale = max(map(abs, target.coeffs()), default=fmpq(1))
        self.scaled_target = np.array([float(target[monomial] / self.scale) for monomial in self.rows])

    def arrays(self) -> list[Array]:
        arrays = [np.zeros((len(self.rows), len(block.basis), len(block.basis))) for block in self.blocks]
        for k, i, j, polynomial in self.columns:
            for monomial, c in polynomial.terms():
                arrays[k][self.rows[monomial], i, j] = arrays[k][self.rows[monomial], j, i] = float(c)
        return arrays

    def rounded(self, grams: list[Array], margin: float) -> list[tuple[Block, Any, Polynomial]] | None:
        """Exact weighted squares near the numerical solution: round, then solve for the error."""
        for fineness in _FINENESS:
            denominator = _COMMON_DENOMINATOR * int(1 + fineness / margin)
            values = [
                fmpq(round(grams[k][i, j] * denominator), denominator) * self.scale for k, i, j, _ in self.columns
            ]
            matrix, error = fmpq_mat(len(self.rows), len(values) + 1), self.target
            for column, (_, i, j, polynomial) in enumerate(self.columns):
                error -= polynomial * (values[column] * (1 + (i != j)))
                for monomial, c in polynomial.terms():
                    matrix[self.rows[monomial], column] = c * (1 + (i != j))
            for monomial, c in error.terms():
                matrix[self.rows[monomial], len(values)] = c
            (echelon, rank), column = matrix.rref(), 0
            for row in range(rank):
                while not echelon[row, column]:
                    column += 1
                if column == len(values):
                    return None
                values[column] += echelon[row, len(values)]
            if (squares := self._factored(values)) is not None:
                return squares
        return None

    def _factored(self, values: list[Any]) -> list[tuple[Block, Any, Polynomial]] | None:
        entries = {(k, i, j): value for (k, i, j, _), value in zip(self.columns, values, strict=True)}
        squares = []
        for k, block in enumerate(self.blocks):
            for i in range(count := len(block.basis)):
                if (pivot := entries[k, i, i]) <= 0:
                    return None
                squares.append(
                    (block, pivot, sum(block.basis[j] * (entries[k, i, j] / pivot) for j in range(i, count)))
                )
                for row, column in combinations_with_replacement(range(i + 1, count), 2):
                    entries[k, row, column] -= entries[k, i, row] * entries[k, i, column] / pivot
        return squares


def _pruned(blocks: list[Block], target: Polynomial) -> list[Block]:
    """Drop each basis monomial whose square could not be cancelled."""
    while True:
        sources: dict[object, set[bool]] = defaultdict(set, {monomial: {True, False} for monomial in target.monoms()})
        for i, j, polynomial in (entry for block in blocks for entry in block.entries()):
            charge(_MONOMIAL_COST * len(polynomial))
            for monomial, c in polynomial.terms():
                sources[monomial].update([c > 0] if i == j else [True, False])
        kept = [
            replace(
                block,
                basis=[b for b in block.basis if all(len(sources[m]) == 2 for m in (block.weight * b * b).monoms())],
            )
            for block in blocks
        ]
        if kept == blocks:
            return kept
        blocks = kept


def _on_face(blocks: list[Block], grams: list[Array]) -> list[Block]:
    """Restrict each basis to the range of its Gram matrix, where that looks rational."""
    spectra = [np.linalg.eigh(gram) for gram in grams]
    sizes = np.sort(np.maximum(np.concatenate([[1.0], *(values for values, _ in spectra)]), _LEAST_EIGENVALUE))
    jumps = np.where(sizes[:-1] < _NULL_EIGENVALUE, sizes[1:] / sizes[:-1], 0)
    threshold = sizes[jumps.argmax()] * _JUST_ABOVE
    smaller = []
    for block, (values, vectors) in zip(blocks, spectra, strict=True):
        rows = _rational_span(vectors[:, values > threshold].T) if values[0] <= threshold else None
        basis = (
            block.basis if rows is None else [sum(b * c for b, c in zip(block.basis, row, strict=True)) for row in rows]
        )
        smaller.append(replace(block, basis=basis))
    return smaller


def _rational_span(rows: Array) -> list[list[Any]] | None:
    rows = rows.copy()
    for k in range(len(rows)):
        pivot = abs(rows[k]).argmax()
        rows[k] /= rows[k, pivot]
        others = np.arange(len(rows)) != k
        rows[others] -= np.outer(rows[others, pivot], rows[k])
    for tolerance, largest in _READINGS:
        fractions = {x: simplest(x, tolerance) for x in np.unique(rows.round(_DIGITS))}
        if all(fraction.denominator <= largest for fraction in fractions.values()):
            return [[exact(fractions[x]) for x in row] for row in rows.round(_DIGITS)]
    return None


def by_squares(problem: Problem, constraints: Sequence[Theorem]) -> Theorem | None:
    search = _SquareSearch(problem, constraints)
    if 0 < len(search.ring.atoms) <= MAX_ATOMS:
        for multiplier, degree in search.attempts():
            if problem.budget.spent or comb(len(search.ring.atoms) + degree // 2 - 1, degree // 2) > MAX_BASIS:
                return None
            # Coefficients beyond the range of floats end the attempt.
            with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError, OverflowError):
                if proof := signs.as_asked(search.prove(multiplier, degree), problem.strict):
                    return proof
    return None
