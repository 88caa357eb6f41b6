"""Replace one function at a time by a bound, until the inequality is algebraic.

The bounds are tangents and closer estimates, taken at 0, at 1 and at the other arguments in the problem. Samples
discard each bound that loses too much, so the search stays narrow.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, permutations

from claimbook.kernel import Theorem
from claimbook.kernel.functions import exp, log
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of, factors, monomials, product_of
from claimbook.numeric.rounding import simplest
from claimbook.prove.derived import follows
from claimbook.prove.fingerprint import fingerprint
from claimbook.prove.functions import facts_of, range_of
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.equations import vanishes
from claimbook.prove.methods.algebra.function_bounds import Replacement, chords
from claimbook.prove.methods.algebra.polynomials import transcendental
from claimbook.prove.methods.algebra.problem import Problem
from claimbook.prove.methods.algebra.rewriting import rewriter
from claimbook.prove.methods.algebra.setting import background
from claimbook.symbolic.polynomials import coefficients
from claimbook.symbolic.quotients import reduced
from claimbook.terms import ONE, ZERO, Term, add, num, subterms

MAX_POINTS, MAX_CHILDREN, MAX_STEPS, MAX_SIZE = 12, 6, 7, 1500
_FARTHEST_POINT = 1e3
_NODES = (12, 60, 300)  # at each level
_STEP_COST = 0.2  # beside 1 for each transcendental atom
_SIZE_OF_AN_ATOM = 100  # the size of term that costs as much
_CLOSING_SHARE = 0.5
_GLANCE_SECONDS = 0.02
_GLANCE_EFFORT = 20_000
_RELATIVE_ERROR = 0.01
_ABSOLUTE_ERROR = 1e-3


@dataclass(frozen=True)
class Node:
    """The parent's gap is this one's `raw` gap, plus `weight * direction * (atom - value)`."""

    gap: Term
    raw: Term
    parent: "Node | None" = None
    bound: Replacement | None = None
    weight: Term = ONE
    direction: int = 1
    steps: int = 0


class _BoundSearch:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.cloud = problem, problem.cloud
        self.light, self.full = (rewriter(problem.setting, fully=fully) for fully in (False, True))

    def run(self) -> Theorem | None:
        order, seen = count(), {self.problem.gap}
        queue = [(0.0, next(order), Node(self.problem.gap, self.problem.gap))]
        for _ in range(self.problem.limit(*_NODES)):
            if not queue or self.problem.budget.spent:
                break
            node = heappop(queue)[2]
            if node.parent and (proof := self._closed(node)):
                return proof
            if node.steps >= MAX_STEPS:
                continue
            for child in self._children(node):
                if child.gap not in seen and child.gap.size < MAX_SIZE:
                    seen.add(child.gap)
                    heappush(queue, (self._cost(child), next(order), child))
        return None

    def _cost(self, node: Node) -> float:
        expanded = _cancelled(self.full.applied(node.gap).formula.args[1])
        atoms = min(len(transcendental(form)) for form in (node.gap, expanded))
        return atoms + _STEP_COST * node.steps + min(node.gap.size, expanded.size) / _SIZE_OF_AN_ATOM

    def _closed(self, node: Node) -> Theorem | None:
        """Finish the proof, if what is left is algebraic or follows from the basic facts."""
        problem = self.problem.within(_CLOSING_SHARE)
        expanded = self.full.applied(node.gap)
        rest = _cancelled(expanded.formula.args[1])
        for strict in (True, False) if problem.strict else (False,):
            if not transcendental(rest):
                proof = problem.solved(rest, strict)
                zero = proof and vanishes(expanded.formula.args[1] - rest, problem.setting)
                proof = signs.through(
                    expanded, proof and zero and signs.conclude(expanded.formula.args[1], proof, None, [zero])
                )
            else:
                facts = problem.setting.about(node.gap)
                laws = background([node.gap, *(fact.formula for fact in facts)])
                proof = follows(
                    signs.relation(node.gap, strict),
                    [*facts, *laws],
                    problem.budget.part(at_most=_GLANCE_SECONDS),
                    effort=_GLANCE_EFFORT,
                )
            if proof and (proof := self._unwound(node, proof)):
                return proof
        return None

    def _unwound(self, node: Node, proof: Theorem | None) -> Theorem | None:
        problem = self.problem.finishing
        while node.parent and node.bound and proof:
            proof = signs.through(self.light.applied(node.raw), proof)
            for strict in (True, False) if problem.strict and proof and not signs.is_strict(proof) else (False,):
                loss = node.bound.proved(problem, node.direction, strict)
                if weight := loss and problem.solved(node.weight, strict):
                    break
            if not (proof and loss and weight):
                return None
            proof = signs.conclude(node.parent.gap, signs.total(proof, signs.product(weight, loss)))
            node = node.parent
        return signs.as_asked(proof, problem.strict)

    def _children(self, node: Node) -> Iterator[Node]:
        cloud, atoms = self.cloud, transcendental(node.gap)
        points = self._points(node.gap)
        for atom in atoms:
            if atom not in atoms_of(node.gap):
                continue
            parts = coefficients(node.gap, atom)
            kept, wanted = 0, cloud.direction(parts[1]) if len(parts) == 2 else None
            if wanted == 0:
                continue
            for bound in self._bounds(atom, points, wanted):
                raw = add(*(part * bound.value**k for k, part in enumerate(parts)))
                if kept >= MAX_CHILDREN or not cloud.nonnegative(raw) or not all(map(cloud.positive, bound.conditions)):
                    continue
                weight = add(*(p * atom**j * bound.value ** (k - 1 - j) for k, p in enumerate(parts) for j in range(k)))
                direction = cloud.direction(weight)
                if (
                    direction
                    and cloud.nonnegative(direction * (atom - bound.value))
                    and self._applies(bound, direction)
                ):
                    kept += 1
                    gap = self.light.applied(raw).formula.args[1]
                    yield Node(gap, raw, node, bound, direction * weight, direction, node.steps + 1)

    def _applies(self, bound: Replacement, direction: int) -> bool:
        return bound.estimate is None or self.cloud.nonnegative(direction * bound.estimate.side(bound.offset))

    def _bounds(self, atom: Term, points: dict[str, list[Term]], direction: int | None) -> Iterator[Replacement]:
        """The bounds on this side of the atom, or on either if the direction is not known yet."""
        low, high = range_of(atom.op)
        if low is not None:
            yield from (Replacement(atom, level) for level in ((low,) if high is None else (low, ZERO, high)))
        x = atom.args[0]
        usable = [
            p
            for p in points.get(atom.op, [ZERO])
            if fingerprint(p) != fingerprint(x) and atom not in subterms(normal(p))
        ]
        if atom.op == "exp":
            yield from chords(atom, usable[:4])
        sides = {point: self.cloud.direction(x - point) for point in usable}
        for estimate in facts_of(atom.op).estimates:
            for point, side in sides.items():
                if (lies := estimate.direction * side ** (estimate.order % 2)) and direction in (None, lies):
                    yield Replacement.at(atom, estimate, point)

    def _points(self, gap: Term) -> dict[str, list[Term]]:
        """Where to take tangents: arguments for exp, and positive values for log."""
        atoms = transcendental(gap)
        exps, logs = ([atom for atom in atoms if atom.op == op] for op in ("exp", "log"))
        plain = [product_of(m) for m in monomials(gap) if m and not transcendental(product_of(m))]
        values = [*(atom.args[0] for atom in logs), *(term for term in plain if term.free and len(plain) <= 4)]
        values += [e / u.args[0] for e in exps for u in logs if e in atoms_of(u.args[0])]
        values += [1 / u.args[0] for u in logs if transcendental(u.args[0])]
        values = list({fingerprint(value): value for value in reversed(values) if self.cloud.positive(value)}.values())[
            ::-1
        ]
        arguments = [atom.args[0] for atom in exps]
        return {
            "exp": [
                *dict.fromkeys([ZERO, *arguments, *_between_powers(arguments), *map(log, values), *self._tight(exps)])
            ][:MAX_POINTS],
            "log": [*dict.fromkeys([ONE, *values, *exps, *self._tight(logs)])][:MAX_POINTS],
        }

    def _tight(self, atoms: list[Term]) -> Iterator[Term]:
        """The argument of each atom at the tightest sample, as a simple number or the inverse function of one."""
        for atom in atoms:
            argument, value = (float(self.cloud[term][0]) for term in (atom.args[0], atom))
            if abs(argument) < _FARTHEST_POINT and abs(value) < _FARTHEST_POINT:  # so neither is NaN
                direct, inverse = (
                    simplest(argument, _RELATIVE_ERROR * abs(argument) + _ABSOLUTE_ERROR),
                    simplest(value, _RELATIVE_ERROR * abs(value) + _ABSOLUTE_ERROR),
                )
                if direct.denominator > inverse.denominator and (atom.op == "log" or inverse > 0):
                    yield normal((exp if atom.op == "log" else log)(inverse))
                elif atom.op == "exp" or direct > 0:
                    yield num(direct)


def _cancelled(term: Term) -> Term:
    """The term in lowest terms, if that removes a function."""
    if not transcendental(term) or not any(atom.op == "div" for atom in atoms_of(term)):
        return term
    simpler = reduced(term)
    return simpler if len(transcendental(simpler)) < len(transcendental(term)) else term


def _between_powers(arguments: list[Term]) -> Iterator[Term]:
    """To compare u^p with v^p, the point at which exp is v^p u / v."""
    for x, y in permutations(arguments[:4], 2):
        for factor, _ in factors(normal(x - y))[1]:
            if factor.op == "add" and all(atom.op == "log" for atom in atoms_of(factor)):
                own = [c for monomial, c in monomials(factor).items() if atoms_of(product_of(monomial)) <= atoms_of(x)]
                yield from (normal(y + factor / c) for c in own[:1])


def by_relaxation(problem: Problem) -> Theorem | None:
    """The problem's own solver closes the algebraic goals that are left."""
    if not problem.cloud.size or problem.looks_false():
        return None
    return _BoundSearch(problem).run()
