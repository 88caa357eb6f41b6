"""Sines and cosines on an unbounded range: one period is enough, or else only their size matters."""

from fractions import Fraction

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.functions import cos, sin
from claimbook.kernel.normal import normal
from claimbook.numeric.enclosures import numeric_bounds
from claimbook.prove.derived import chain, evident, rewritten
from claimbook.prove.laws.angles import whole_turns
from claimbook.prove.laws.law import law
from claimbook.prove.laws.trigonometric import angle_sum
from claimbook.prove.methods.analysis.bounds import eliminate
from claimbook.prove.methods.analysis.boxes import limits_of
from claimbook.prove.methods.analysis.cuts import near_and_far, reach
from claimbook.prove.methods.analysis.fields import by_field
from claimbook.prove.methods.analysis.monotone import End
from claimbook.prove.methods.analysis.region import Region, ordered
from claimbook.symbolic.polynomials import common_unit
from claimbook.symbolic.quotients import reduced
from claimbook.symbolic.solving import linear_parts
from claimbook.terms import ONE, PI, Term, eq, implies, make, num, substitute, subterms

MAX_ANGLES, FURTHEST = 2, 1000
_QUADRANT = ((29, 0), (0, 29), (20, 21))
_ON_CIRCLE = [
    (num(Fraction(i * a, 29)), num(Fraction(j * b, 29))) for a, b in _QUADRANT for i in (1, -1) for j in (1, -1)
]


def waves_in(term: Term) -> list[Term]:
    return [part for part in subterms(term) if part.op in ("sin", "cos") and part.free]


def by_amplitude(goal: Term, end: End, region: Region) -> Theorem:
    """Far enough out, each sine and cosine may be any number from -1 to 1."""
    names: dict[Term, Term] = {}
    ranges, corners = [], [goal]
    for angle in list(dict.fromkeys(wave.args[0] for wave in waves_in(goal)))[:MAX_ANGLES]:
        pair = [wave for wave in waves_in(goal) if wave.args[0] is angle]
        for wave in pair:
            names[wave] = region.fresh(wave.op[0], goal, *names.values())
            ranges += [names[wave] >= -1, names[wave] <= 1]
        ranges += [names[pair[0]] ** 2 + names[pair[1]] ** 2 <= 1] if pair[1:] else []
        phases = dict.fromkeys(_ON_CIRCLE) if pair[1:] else [(num(k),) for k in (-1, 0, 1)]
        corners = [substitute(c, dict(zip(pair, phase, strict=True))) for c in corners for phase in phases]
    rows = zip(*(region.cloud(goal)[corner] for corner in corners), strict=True)
    cut = reach(end, (False not in row for row in rows), region, FURTHEST)
    calm, values = substitute(goal, names), {name: wave for wave, name in names.items()}
    return near_and_far(goal, end, cut, region, lambda far: far.adopt(far.plus(*ranges).need(calm), values))


@law
def _turned(n: Term, x: Term, y: Term) -> Theorem:
    turns = 2 * n * PI
    holds = implies(eq(x, y + turns), eq(sin(y), sin(x)) & eq(cos(y), cos(x)))
    return kernel.smt("real", holds, angle_sum(y, turns, x), whole_turns(n, turns))


def _period(goal: Term, x: Term) -> tuple[Term, dict[Term, int]] | None:
    """A period in x, and how many turns each sine and cosine makes in it."""
    rates = {}
    for wave in waves_in(goal):
        if (parts := linear_parts(wave.args[0], x)) and not parts[1].free:
            rates[wave] = parts[1]
    ratios = {wave: reduced(rate / next(iter(rates.values()))) for wave, rate in rates.items()}
    if x in substitute(goal, dict.fromkeys(rates, ONE)).free or any(ratio.op != "num" for ratio in ratios.values()):
        return None
    unit = common_unit([ratio.data for ratio in ratios.values()])
    period = reduced(2 * PI / (unit * next(iter(rates.values()))))
    return period, {wave: int(ratio.data / unit) for wave, ratio in ratios.items()}


def by_period(goal: Term, region: Region) -> Theorem | None:
    if not waves_in(goal):
        return None
    for x in ordered(goal.free):
        if None in limits_of(x, region) and (found := _period(goal, x)):
            period, turns = found
            sign = region.sign(period) or 1
            length = normal(sign * period)
            inner = region.given([*eliminate(x, region.hypotheses), x >= normal(-length / 2), x <= normal(length / 2)])
            if inner.allows(goal):
                return _from_one_period(goal, x, length, {wave: sign * k for wave, k in turns.items()}, inner, region)
    return None


def _from_one_period(
    goal: Term, x: Term, length: Term, turns: dict[Term, int], inner: Region, region: Region
) -> Theorem:
    count = make("floor", x / length + Fraction(1, 2))
    y = x - count * length
    ends = (substitute(bound, {x: y}) for bound in inner.hypotheses[-2:])
    inside = [kernel.smt("real", end, *numeric_bounds([length]), region.need(length > 0)) for end in ends]
    equations = []
    for wave, k in turns.items():
        angle, moved = wave.args[0], substitute(wave.args[0], {x: y})
        both = chain(_turned(k * count, angle, moved), by_field(angle, moved + 2 * (k * count) * PI, region))
        of_sine, of_cosine = both.formula.args
        equations.append(evident(of_cosine if wave.op == "cos" else of_sine, both))
    return rewritten(region.adopt(inner.need(goal), {x: y}, *inside), *equations)
