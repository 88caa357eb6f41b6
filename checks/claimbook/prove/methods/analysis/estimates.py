"""Replace one function by a standard bound on it, where the goal seems to survive that."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of
from claimbook.prove.attempts import first_proof
from claimbook.prove.facts import applications
from claimbook.prove.functions import facts_of, range_of
from claimbook.prove.methods.analysis.cuts import near_and_far, reach
from claimbook.prove.methods.analysis.monotone import End
from claimbook.prove.methods.analysis.region import Region
from claimbook.prove.methods.analysis.wording import noted
from claimbook.prove.steps import step
from claimbook.symbolic.formulas import ORDERS, above, gap_of, is_strict
from claimbook.symbolic.polynomials import coefficients
from claimbook.symbolic.quotients import reduced
from claimbook.terms import ONE, ZERO, Term, make, num, substitute

MAX_TRIES, FURTHEST = 3, 100
TRY_SHARE, SIDE_SHARE = 0.4, 0.5  # of the budget, for one bound and for a subgoal that may well fail
NEARLY = Fraction(9, 10)


def _levels(atom: Term) -> list[Term]:
    """The ends of a bounded function's range, and levels just inside them."""
    low, high = range_of(atom.op)
    return [] if low is None or high is None else [high, low, NEARLY * high, NEARLY * low]


def _curves(atom: Term) -> list[Term]:
    u = atom.args[0]
    if atom.op == "pow":  # the last is Bernoulli's inequality
        return [ZERO, ONE, u, 1 + atom.args[1] * (u - 1)]
    return [curve(u) for curve in facts_of(atom.op).curves]


def _estimates(f: Term, curved: bool) -> Iterator[Term]:
    atoms = sorted((atom for atom in atoms_of(f) if atom.free and atom.args), key=lambda atom: (-atom.size, atom.key))
    for table in (_levels, _curves)[: 1 + curved]:
        yield from (normal(substitute(f, {atom: bound})) for atom in atoms for bound in table(atom))


def _through(goal: Term, lower: Term, region: Region) -> Theorem:
    f = goal.args[0]
    room = goal.op == "gt" and not (lower is not ZERO and region.part(SIDE_SHARE).prove(lower > 0))
    estimate = region.need(make("ge" if room else goal.op, lower, 0))
    comparison = noted(region.need(f > lower if room else f >= lower), "by a standard bound")
    return step(goal, estimate, comparison, over=[f, lower])


def by_estimate(goal: Term, region: Region) -> Theorem | None:
    f = goal.args[0]
    usable = (lower for lower in _estimates(f, True) if region.allows((lower >= 0) & (f >= lower)))
    return first_proof(
        islice(usable, MAX_TRIES), lambda lower: _through(goal, lower, region.part(TRY_SHARE)), region.budget
    )


def by_hypothesis(goal: Term, region: Region) -> Theorem | None:
    """Take away a multiple of a hypothesis that is too tangled to bound a variable."""
    f = goal.args[0]
    for h in (h for h in region.hypotheses if h.op in ORDERS and applications(h)):
        others = region.given(other for other in region.hypotheses if other is not h)
        gap = normal(gap_of(h))
        shared = [atom for atom in sorted(atoms_of(gap) & atoms_of(f), key=hash) if atom.free]
        ratios = [reduced(coefficients(f, atom)[-1] / coefficients(gap, atom)[-1]) for atom in shared]
        for weight in dict.fromkeys([*ratios, ONE, num(Fraction(1, 2)), num(2)]):
            rest = above(f - weight * gap_of(h), 0, is_strict(goal) and not is_strict(h))
            if others.allows((weight > 0) & rest) and (proof := others.part(SIDE_SHARE).prove(rest)):
                return step(goal, proof, region.need(weight > 0), kernel.assume(h), over=[f, weight, *h.args])
    return None


def by_level(goal: Term, end: End, region: Region) -> Theorem | None:
    """Towards infinity, put the level that a bounded function approaches in its place."""
    f = goal.args[0]
    for lower in _estimates(f, False):
        with suppress(Rejected):
            holds = region.cloud(f)[(lower >= 0) & (f >= lower)]
            cut = reach(end, holds, region, FURTHEST)
            return near_and_far(goal, end, cut, region, lambda far, lower=lower: _through(goal, lower, far))  # type: ignore[misc]
    return None
