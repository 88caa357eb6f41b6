"""Functions of quotients, towards infinity. With 1/x as the variable the range is bounded, and the quotients finite."""

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.numeric.enclosures import enclose
from claimbook.numeric.sampling.bounds import bounds_on
from claimbook.prove.derived import backwards, chain, close
from claimbook.prove.facts import applications
from claimbook.prove.goal import Goal
from claimbook.prove.methods.reductions.sides import need
from claimbook.symbolic.quotients import quotient
from claimbook.terms import REAL, ZERO, Term, eq, fresh, substitute


def by_inversion(goal: Goal) -> Theorem | None:
    (x,), t = goal.formula.free, fresh("t", REAL, goal.terms)
    arguments = [part.args[0] for part in applications(goal.formula) if part.free]
    quotients = [argument for argument in dict.fromkeys(arguments) if _is_quotient(argument)]
    match bounds_on(x, [fact.formula for fact in goal.facts]):
        case [bound] if not bound.value.free and (start := enclose(bound.value)) is not None and start * bound.side > 0:
            inverse = bound.side / x
        case _:
            return None
    if x.sort is not REAL or x in substitute(goal.formula, dict.fromkeys(quotients, ZERO)).free:
        return None
    forms = {old: quotient(substitute(old, {x: bound.side / t})).fraction for old in quotients}
    limits = [t > 0, t <= normal(bound.side / bound.value)]
    proof = need(goal.but(facts=[*map(kernel.assume, limits)]), substitute(goal.formula, forms), group="analysis")
    inside = (need(goal, substitute(limit, {t: inverse})) for limit in limits)
    proof = chain(kernel.specialise(close([t], limits, proof), inverse), *inside)
    links = (need(goal, eq(old, substitute(new, {t: inverse})), group="algebra") for old, new in forms.items())
    return kernel.remark(backwards(kernel.rewrite(goal.formula, *links), proof), "with the reciprocal as the variable")


def _is_quotient(term: Term) -> bool:
    return not any(part.free for part in applications(term)) and quotient(term).degrees[1] > 0
