"""Comparisons of maxima, minima, reciprocals, or two values of one increasing function, by what is inside them."""

from contextlib import suppress

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.calculus import times
from claimbook.kernel.normal import normal
from claimbook.numeric.enclosures import enclose, numeric_bounds
from claimbook.prove.derived import conjoined, evident, follows, restated
from claimbook.prove.facts import applications, facts_about
from claimbook.prove.goal import Goal
from claimbook.prove.methods.reductions.sides import Sides, multiplicands, need, sides_of
from claimbook.prove.steps import step
from claimbook.terms import ANALYTIC, ONE, ZERO, Term, mul

FIRST_SHARE = 0.8


def by_monotonicity(goal: Goal) -> Theorem | None:
    sides = sides_of(goal.formula)
    return (
        _by_extremes(goal, sides)
        or _by_reciprocals(goal, sides)
        or _by_arguments(goal, sides)
        or _by_factors(goal, sides)
    )


def by_conjuncts(goal: Goal) -> Theorem:
    """So that each link of `low <= value <= high` meets the methods for one inequality."""
    return conjoined([need(goal, part) for part in goal.formula.args])


def by_squaring(goal: Goal) -> Theorem | None:
    """A root of a function may have a corner where the function is 0, and its square has none."""
    sides = sides_of(goal.formula)
    if sides.small.op != "sqrt" or not any(part.free for part in applications(sides.small)):
        return None
    (radicand,) = sides.small.args
    squared = need(goal, Sides(radicand, normal(sides.large**2), sides.strict).formula)
    sign = need(goal, Sides(ZERO, sides.large, sides.strict).formula)
    squared = restated(squared, Sides(radicand, sides.large**2, sides.strict).formula)
    return kernel.remark(step(goal.formula, squared, sign, over=[radicand, sides.large]), "squaring both sides")


def _by_factors(goal: Goal, sides: Sides) -> Theorem | None:
    if sides.small is not ZERO or sides.large.op != "mul":
        return None
    parts = [sides._replace(large=factor) for factor in sides.large.args]
    if not all(part.seems_to_follow(goal.facts) for part in parts):
        return None
    proofs = [_proved(goal, part, FIRST_SHARE) for part in parts]
    return kernel.remark(step(goal.formula, *proofs, over=sides.large.args), "factor by factor")


def _proved(goal: Goal, part: Sides, share: float = 1.0) -> Theorem:
    if (facts := part.fewest_facts(goal.facts)) is None:
        raise Rejected("the samples contradict a part")
    return kernel.remark(need(goal.but(facts=facts), part.formula, share), "one part, proved on its own")


def _by_extremes(goal: Goal, sides: Sides) -> Theorem | None:
    """Every entry of a maximum must be small, but any one may show that it is large."""
    lower = [sides._replace(small=entry) for entry in sides.small.args]
    upper = [sides._replace(large=entry) for entry in sides.large.args]
    if sides.small.op == "max" or sides.large.op == "min":
        first, second = lower if sides.small.op == "max" else upper
        proofs = _proved(goal, first, FIRST_SHARE), _proved(goal, second)
        return kernel.remark(evident(goal.formula, *proofs), "entry by entry")
    options = [*(lower if sides.small.op == "min" else ()), *(upper if sides.large.op == "max" else ())]
    for option in options:
        with suppress(Rejected):
            return kernel.remark(evident(goal.formula, _proved(goal, option, FIRST_SHARE)), "one entry is enough")
    return None


def _scaled(side: Term) -> tuple[Term, list[Term]]:
    """Its constant factor, and the others."""
    found = [*multiplicands(side)]
    return normal(mul(*(factor for factor in found if not factor.free))), [factor for factor in found if factor.free]


def _by_reciprocals(goal: Goal, sides: Sides) -> Theorem | None:
    (low, below), (high, above) = _scaled(sides.small), _scaled(sides.large)
    if not all(factor.op == "div" for factor in (*below, *above)):
        return None
    greater, lesser = (mul(*(factor.args[1] for factor in side)) for side in (below, above))
    if not all(ball is not None and ball > 0 for ball in map(enclose, (low, high))):
        return None
    ratio = normal(low / high)
    if greater is ONE:
        flipped = Sides(lesser, normal(1 / ratio), sides.strict)
    else:
        flipped = Sides(times(ratio, lesser), greater, sides.strict)
    proofs = _proved(goal, flipped), need(goal, lesser > 0), *numeric_bounds([low, high])
    whole = step(Sides(low / greater, high / lesser, sides.strict).formula, *proofs, over=[lesser, greater])
    return kernel.remark(restated(whole, goal.formula), "taking reciprocals")


def _by_arguments(goal: Goal, sides: Sides) -> Theorem | None:
    (low, below), (high, above) = _scaled(sides.small), _scaled(sides.large)
    if low is not high or len(below) != 1 or len(above) != 1:
        return None
    (small,), (large,) = below, above
    is_root = small.op == "sqrt" or (small.op == "pow" and normal(small.args[1]).op == "num")
    if small.op != large.op or small.args[1:] != large.args[1:] or not (is_root or small.op in ANALYTIC):
        return None
    inner = Sides(small.args[0], large.args[0], sides.strict)
    known = [_proved(goal, inner), *facts_about([small, large])]
    if is_root or small.op == "log":
        known.append(need(goal, inner.small > 0 if small.op == "log" else inner.small >= 0))
    with suppress(Rejected):
        return kernel.remark(step(goal.formula, *known, over=[*inner[:2], small, large]), "the function is increasing")
    return follows(goal.formula, [*known, *goal.facts], goal.budget.part(0.2))
