"""Bounds on one application of a function, each with its proof."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from claimbook.kernel import Theorem
from claimbook.kernel.functions import exp, log
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import factors, product_of
from claimbook.prove.derived import discharged, follows
from claimbook.prove.functions import Estimate
from claimbook.prove.laws.estimates import estimate_law, exp_chord, exp_shift, log_shift
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.problem import Problem
from claimbook.terms import ONE, TRUE, ZERO, Term


@dataclass(frozen=True)
class Replacement:
    """A value to put in place of an atom: an estimate taken at a point, or one that needs only the basic facts."""

    atom: Term
    value: Term
    estimate: Estimate | None = None
    point: Term = ZERO

    @classmethod
    def at(cls, atom: Term, estimate: Estimate, point: Term) -> "Replacement":
        value = estimate.value(cls(atom, atom, estimate, point).offset)
        shifted = exp(point) * value if atom.op == "exp" else log(point) + value if atom.op == "log" else value
        return cls(atom, shifted, estimate, point)

    @property
    def offset(self) -> Term:
        x = self.atom.args[0]
        return x - self.point if self.atom.op == "exp" else x / self.point if self.atom.op == "log" else x

    @property
    def conditions(self) -> list[Term]:
        """Terms that must be positive."""
        if self.estimate is None:
            return []
        if self.atom.op == "log":
            return [self.point, self.atom.args[0]]
        return [] if self.estimate.domain(self.offset) is TRUE else [1 - self.offset]

    def _shown(self, proof: Theorem, direction: int, reason: str) -> Theorem:
        small, large = (normal(self.value), self.atom)[::direction]
        return signs.shown(proof, small, large, reason)

    def proved(self, problem: Problem, direction: int, strict: bool) -> Theorem | None:
        """direction * (atom - value) is positive, or not negative."""
        gap = direction * (self.atom - self.value)
        if self.estimate is None:
            return problem.setting.check(signs.relation(gap, strict))
        needs = [*((term, True) for term in self.conditions), (direction * self.estimate.side(self.offset), strict)]
        facts = [fact for term, how in needs if (fact := problem.solved(term, how))]
        if len(facts) < len(needs):
            return None
        if shift := {"exp": exp_shift, "log": log_shift}.get(self.atom.op):
            facts.append(shift(self.point, self.atom.args[0], self.estimate.value(self.offset)))
        proof = follows(
            signs.relation(gap, strict), [*facts, estimate_law(self.estimate)(self.offset)], problem.budget, "linear"
        )
        return proof and self._shown(proof, direction, self.estimate.name)


@dataclass(frozen=True)
class Chord(Replacement):
    """exp at `point + share * step`, against the line through its values at `point` and `point + step`."""

    share: Term = ONE
    step: Term = ONE

    def proved(self, problem: Problem, direction: int, strict: bool) -> Theorem | None:
        side = not strict and problem.solved(-direction * self.share * (1 - self.share), strict=False)
        law = discharged(exp_chord(self.point, self.share, self.step, *self.atom.args), problem.setting.holds)
        if not side or not law:
            return None
        proof = follows(direction * (self.atom - self.value) >= 0, [law, side], problem.budget, "linear")
        return proof and self._shown(proof, direction, "exp is convex")


def chords(atom: Term, points: Sequence[Term]) -> Iterator[Chord]:
    for point in points:
        content, powers = factors(normal(atom.args[0] - point))
        if len(powers) <= 1:
            continue
        for factor, _ in powers:
            rest = product_of((other, j - (other is factor)) for other, j in powers if (other, j) != (factor, 1))
            for share, step in ((factor, content * rest), (-factor, -content * rest)):
                yield Chord(atom, exp(point) * (1 - share + share * exp(step)), None, point, share, step)
