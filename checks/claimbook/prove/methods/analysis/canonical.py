"""One spelling for a term, in which related functions share atoms: exp(2x) is exp(x)², and tan is sin over cos."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import combinations

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of, is_ring_operation
from claimbook.numeric.enclosures import PRECISIONS, enclose, whole_near
from claimbook.numeric.sampling.bounds import bounds_on
from claimbook.prove.derived import continued, discharged, transitive
from claimbook.prove.goal import Goal
from claimbook.prove.laws.exponential import log_product
from claimbook.prove.methods.analysis.fields import by_field
from claimbook.prove.methods.analysis.region import Region
from claimbook.prove.portfolio import prove
from claimbook.prove.rewriting import rules
from claimbook.prove.rewriting.rewriter import Rewriter, Rule, Sign, proposals
from claimbook.prove.rewriting.units import halved_multiples
from claimbook.prove.steps import right_side, step
from claimbook.symbolic.quotients import outermost_reciprocal, quotient, reduced
from claimbook.terms import ANALYTIC, INT, ONE, ZERO, Term, eq, substitute, subterms

MAX_JOINED, MAX_MULTIPLE = 6, 16
CONSTANT_SHARE = 0.2  # of the budget, to prove the value of one closed term


def _may_split(power: Term) -> bool:
    """A constant such as exp(5) stays whole, unless a logarithm in it can cancel."""
    return bool(power.free) or any(part.op == "log" for part in subterms(power))


def _is_exponential(power: Term) -> bool:
    return power.args[0].op == "exp" or bool(power.free and not power.args[0].free)


def _cancels_log(factor: Term, whole: Term) -> bool:
    """Whether a factor gets simpler under a logarithm of its own."""
    return whole.op == "num" if factor is ONE else factor.op == "pow" or (factor.op == "exp" and whole.op != "add")


_ALWAYS = (
    rules.hyperbolic_as_exp,
    rules.tan_as_quotient,
    rules.root_of_powers(quotient).where(lambda root: root.op == "sqrt"),
    rules.power_of_root.where(lambda power: power.args[0].op == "sqrt"),
    rules.log_of_exp,
    rules.log_of_power,
    rules.exp_of_log,
    rules.exp_of_sum.where(_may_split),
    rules.exp_of_negative.where(_may_split),
)


def canonical(term: Term, region: Region, *, split_logs: bool = False, powers_as_exp: bool = False) -> Theorem:
    """term = its canonical form, throughout the region"""
    chosen = [
        *(Rule((*ANALYTIC, "pow"), partial(rule, region)) for rule in (_constant, _lowest_terms)),
        *_ALWAYS,
        rules.log_of_factors(quotient) if split_logs else rules.log_of_factors(quotient, _cancels_log),
        rules.power_as_exp if powers_as_exp else rules.power_as_exp.where(_is_exponential),
    ]
    rewriter = Rewriter(chosen, [partial(_related_powers, region.sign)], region.sign, partial(_holds, region))
    equation = rewriter.applied(term)
    for _ in range(MAX_JOINED):
        if split_logs or not (joined := _joined_logarithms(right_side(equation), region)):
            break
        equation = continued(equation, joined)
        equation = transitive(equation, rewriter.applied(right_side(equation)))
    return equation


def by_identity(left: Term, right: Term, region: Region) -> Theorem:
    """An equation whose sides have the same canonical form."""
    equation = canonical(left - right, region, split_logs=True, powers_as_exp=True)
    gap = right_side(equation)
    return step(eq(left, right), equation, by_field(gap, ZERO, region), over=[left, right, gap])


def _holds(region: Region, condition: Term) -> Theorem | None:
    with suppress(Rejected):
        return (
            by_field(condition.args[0], condition.args[1], region) if condition.op == "eq" else region.prove(condition)
        )
    return None


def _constant(region: Region, term: Term, _: Sign) -> Theorem | None:
    """sin(pi) and the like."""
    if term.free or term.sort is INT or (doubled := whole_near(2 * term)) is None:
        return None
    value = eq(term, Fraction(doubled, 2))
    if enclose(term).is_exact():
        return kernel.evaluate(value, PRECISIONS[0])
    return prove(Goal(value, (), region.budget.part(CONSTANT_SHARE)), "algebra")


def _lowest_terms(region: Region, term: Term, _: Sign) -> Theorem | None:
    if is_ring_operation(term):
        return None
    for inner in term.args:
        if outermost_reciprocal(inner) is not None and (lower := reduced(inner)).size < inner.size:
            return by_field(inner, lower, region)
    return None


def _related_powers(sign: Sign, atoms: list[Term]) -> Iterator[Theorem]:
    """A power with a variable exponent is split only if there is another of the same base."""
    powers = [atom for atom in atoms if atom.op == "pow" and not is_ring_operation(atom) and _may_split(atom)]
    bases = Counter(power.args[0] for power in powers)
    related = [power for power in powers if not power.args[1].free or bases[power.args[0]] > 1]
    real = [power for power in related if power.args[1].sort is not INT]
    for power in related:
        yield from proposals([rules.power_of_sum, rules.power_of_negative.where(real.__contains__)], power, sign)
    yield from halved_multiples(
        [*real, *(atom for atom in atoms if atom.op == "exp" and _may_split(atom))], MAX_MULTIPLE
    )


def _joined_logarithms(term: Term, region: Region) -> Theorem | None:
    """On an unbounded line, log a - log b as log(a/b), whose limit can be seen."""
    if len(term.free) == 1 and len(bounds_on(min(term.free, key=hash), region.hypotheses)) < 2:
        logs = sorted((atom for atom in atoms_of(term) if atom.op == "log" and atom.free), key=hash)
        for first, second in combinations(logs, 2):
            if second not in atoms_of(normal(substitute(term, {first: second}))):
                (a,), (b,) = first.args, second.args
                if joined := discharged(log_product(b, reduced(a / b), a), partial(_holds, region)):
                    return joined
    return None
