"""The tangent-line trick: a sum of functions of one variable each, under one constraint of the same shape."""

from collections import defaultdict
from collections.abc import Iterator

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.calculus import slope
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import monomials, product_of
from claimbook.numeric.rounding import simplest
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.problem import Problem
from claimbook.prove.methods.algebra.setting import Setting
from claimbook.terms import REAL, Term, add, num, substitute

_POINT_TOLERANCE = 1e-3
_ALONE_SHARE = 0.5


def _separated(term: Term) -> dict[Term, Term] | None:
    """The part of the term in each variable, if there are several and none mix."""
    parts = defaultdict(list)
    for monomial, coefficient in monomials(term).items():
        part = product_of(monomial, coefficient)
        if len(part.free) > 1 or any(x.sort is not REAL for x in part.free):
            return None
        for x in part.free:
            parts[x].append(part)
    return {x: add(*terms) for x, terms in parts.items()} if len(parts) > 1 else None


def _constraints(problem: Problem, variables: set[Term]) -> Iterator[tuple[Theorem, dict[Term, Term]]]:
    for sign in problem.setting.comparisons.values():
        if (parts := _separated(signs.subject(sign))) and parts.keys() == variables:
            yield sign, parts


def by_tangent_lines(problem: Problem) -> Theorem | None:
    if not (parts := _separated(problem.gap)):
        return None
    for constraint, weights in _constraints(problem, set(parts)):
        cloud = problem.cloud
        if not cloud.size or problem.looks_false():
            return None
        point = {
            x: num(simplest(value, _POINT_TOLERANCE))
            for x, value in zip(cloud.unknowns, cloud.points[:, 0], strict=True)
        }
        x = max(parts, key=lambda x: (point[x].data, x.key))
        rate = normal(substitute(slope(parts[x], x)[0] / slope(weights[x], x)[0], point))
        shifted = [parts[x] - rate * weights[x] for x in parts]
        pieces = [piece - substitute(piece, point) for piece in shifted]
        pieces.append(problem.gap - rate * signs.subject(constraint) - add(*pieces))
        if all(map(cloud.nonnegative, pieces)) and (proof := _summed(problem, pieces, rate, constraint)):
            return proof
    return None


def _summed(problem: Problem, pieces: list[Term], rate: Term, constraint: Theorem) -> Theorem | None:
    proofs = []
    for piece in pieces:
        strict = problem.strict and piece is pieces[-1]
        alone = Setting(_own_facts(problem, normal(piece)))
        if not (proof := problem.within(_ALONE_SHARE).solved(piece, strict, alone) or problem.solved(piece, strict)):
            return None
        proofs.append(kernel.remark(proof, "the tangent-line bound") if normal(piece).free else proof)
    if constraint.formula.op == "eq":
        return signs.conclude(problem.gap, signs.total(*proofs), None, [signs.multiple(rate, constraint)])
    sign = problem.solved(rate, strict=False)
    return sign and signs.conclude(problem.gap, signs.total(*proofs, signs.product(sign, constraint)))


def _own_facts(problem: Problem, piece: Term) -> list[Theorem]:
    return [fact for fact in problem.setting.facts if fact.formula.free <= piece.free]
