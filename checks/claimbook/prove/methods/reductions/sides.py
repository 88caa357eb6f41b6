"""An inequality as its two sides, each read as a sum or as a product in the way that it was written."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.attempts import needed
from claimbook.prove.derived import restated
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import prove
from claimbook.prove.steps import step
from claimbook.prove.unknowns import unknowns
from claimbook.symbolic.formulas import above
from claimbook.terms import ONE, Term

if TYPE_CHECKING:
    from claimbook.numeric.clouds.floats import FloatCloud


class Sides(NamedTuple):
    small: Term
    large: Term
    strict: bool = False

    @property
    def formula(self) -> Term:
        return self.small < self.large if self.strict else self.small <= self.large

    @property
    def gap(self) -> Term:
        return self.large - self.small

    def cloud(self, facts: Sequence[Theorem]) -> "FloatCloud":
        """Points that meet the facts, many of them where the inequality is tightest."""
        from claimbook.numeric.sampling.crowding import crowded  # it loads NumPy, which many goals never need

        return crowded(self.gap, tuple(normal(fact.formula) for fact in facts))

    def seems_to_follow(self, facts: Sequence[Theorem]) -> bool:
        cloud = self.cloud(facts)
        return bool(cloud.size) and cloud.nonnegative(self.gap)

    def fewest_facts(self, facts: Sequence[Theorem]) -> list[Theorem] | None:
        """Those about one of its numbers if they seem enough, else those about its numbers, else all."""
        own = tuple(fact for fact in facts if fact.formula.free <= self.gap.free)
        single = tuple(fact for fact in own if len(unknowns(fact.formula)) <= 1)
        return next(([*tier] for tier in dict.fromkeys([single, own, (*facts,)]) if self.seems_to_follow(tier)), None)


def sides_of(inequality: Term) -> Sides:
    left, right = inequality.args
    strict = inequality.op in ("lt", "gt")
    return Sides(left, right, strict) if inequality.op in ("le", "lt") else Sides(right, left, strict)


def summands(term: Term, weight: Fraction = Fraction(1)) -> Iterator[Term]:
    """Terms that add up to `weight * term`. A number in front of a bracket is multiplied in."""
    match term.op, term.args:
        case "add", parts:
            yield from (summand for part in parts for summand in summands(part, weight))
        case "sub", (left, right):
            yield from (*summands(left, weight), *summands(right, -weight))
        case "neg", (inner,):
            yield from summands(inner, -weight)
        case ("mul", (number, inner)) | ("mul", (inner, number)) if _is_rational(number):
            yield from summands(inner, weight * normal(number).data)
        case "div", (inner, number) if _is_rational(number):
            yield from summands(inner, weight * normal(1 / number).data)
        case _:
            yield term if weight == 1 else -term if weight == -1 else weight * term


def _is_rational(term: Term) -> bool:
    return not term.free and normal(term).op == "num"


def multiplicands(term: Term, inverted: bool = False) -> Iterator[Term]:
    """Terms whose product is the term, or its reciprocal. Each divisor d is given as 1/d."""
    if term.op in ("mul", "div"):
        for place, part in enumerate(term.args):
            yield from multiplicands(part, inverted != (term.op == "div" and place == 1))
    elif term is not ONE:
        yield 1 / term if inverted else term


def rearranged(theorem: Theorem, goal: Term) -> Theorem:
    """The goal, from an inequality whose sides differ by as much."""
    known, wanted = (above(sides.gap, 0, sides.strict) for sides in map(sides_of, (theorem.formula, goal)))
    return step(goal, restated(step(known, theorem, over=theorem.formula.args), wanted), over=goal.args)


def need(goal: Goal, formula: Term, share: float = 1.0, group: str = "arithmetic") -> Theorem:
    """Prove another formula from the goal's facts, or abandon the method."""
    part = goal.but(formula=formula, budget=goal.budget.part(share))
    return needed(prove(part, group))
