"""Branch and bound, for goals that hold with room to spare."""

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.definedness import own_condition
from claimbook.kernel.ring import is_ring_operation
from claimbook.numeric.sampling.bounds import as_bound, bounds_on
from claimbook.prove.derived import chain
from claimbook.prove.methods.analysis.bounds import eliminate
from claimbook.prove.methods.analysis.region import Region, variables_of
from claimbook.prove.methods.analysis.wording import noted
from claimbook.terms import SPANS, Term, subterms
from claimbook.terms.primitives import POSITIVE

PRECISION = 128
_NEAR_ZERO = 0.02
BOX_EFFORT = 1_000_000


def domain_conditions(goal: Term, region: Region) -> list[Term]:
    """Signs that seem to hold and that let an interval reach the edge of a function's domain."""
    conditions = []
    for part in subterms(goal):
        if part.op == "asin" and part.free:
            conditions.append(own_condition(part))
        elif (SPANS.get(part.op) == POSITIVE or part.op in ("div", "pow")) and not is_ring_operation(part):
            inner = part.args[1] if part.op == "div" else part.args[0]
            if inner.free and (sign := region.sign(inner)):
                conditions.append(inner > 0 if sign > 0 else inner < 0)
    return list(dict.fromkeys(conditions))


def limits_of(x: Term, region: Region) -> tuple[Term, Term | None, Term | None]:
    hypotheses = list(region.hypotheses)
    for other in variables_of(*hypotheses):
        hypotheses = hypotheses if other is x else eliminate(other, hypotheses)
    ends = {bound.side: bound.value for bound in bounds_on(x, hypotheses)}
    return x, ends.get(1), ends.get(-1)


def _near_zero(term: Term, region: Region) -> bool:
    return not all(abs(value) > _NEAR_ZERO for value in region.cloud(term)[term])


def by_boxes(goal: Term, region: Region, effort: int = BOX_EFFORT) -> Theorem:
    limits = tuple(limits_of(x, region) for x in variables_of(goal, *region.hypotheses))
    edges = (c for c in domain_conditions(goal, region) if c.op == "and" or _near_zero(c.args[0], region))
    known = [proof for c in edges if (proof := region.prove(c) or (c.op == "gt" and region.prove(c.args[0] >= 0)))]
    if known or not all(any(as_bound(h, x) for x in h.free) and len(h.free) == 1 for h in region.hypotheses):
        known += region.facts  # otherwise the limits say it all, and with nothing given the kernel may move to a face
    given = tuple(fact.formula for fact in known)
    theorem = kernel.bisect(goal, given, limits, PRECISION, effort=effort, seconds=region.budget.left)
    box = theorem.formula.args[0]
    inside = region.linear(box) or region.need(box)
    return noted(chain(theorem, inside, *known), "by interval arithmetic")
