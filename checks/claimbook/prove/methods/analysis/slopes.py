"""Proof by differentiation: divide so that the derivative is simpler, then start from where the function is least."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, permutations
from typing import NamedTuple

from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.calculus import slope
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of, monomials
from claimbook.numeric.clouds.balls import common_sign
from claimbook.numeric.sampling.bounds import as_bound, bounds_on
from claimbook.printing import to_text
from claimbook.prove.attempts import first_proof
from claimbook.prove.facts import applications
from claimbook.prove.functions import facts_of
from claimbook.prove.methods.analysis.fields import by_field
from claimbook.prove.methods.analysis.monotone import End, above_limit, swept
from claimbook.prove.methods.analysis.pieces import vanishing_edge
from claimbook.prove.methods.analysis.region import Region, Subproof, ordered
from claimbook.prove.methods.analysis.wording import noted, readable
from claimbook.prove.steps import step
from claimbook.symbolic.polynomials import coefficients
from claimbook.symbolic.quotients import quotient, reduced
from claimbook.symbolic.solving import only_zero
from claimbook.terms import ONE, PI, ZERO, Term, add, conjunction, eq, make, substitute, subterms

MAX_TRIES, MAX_EQUATIONS = 4, 12
TRY_SHARE = 0.4  # of the budget, for one plan among several
_SLACK_SHARE = 0.5
_SWELLING = 1.2  # the growth in size that shows differentiation to be no help


class Form(NamedTuple):
    """`scaled` is the function over `divisor`, and `rate` is its derivative in x."""

    x: Term
    divisor: Term
    scaled: Term
    rate: Term

    def signed(self, sign: int) -> "Form":
        return self if sign > 0 else Form(self.x, normal(-self.divisor), normal(-self.scaled), normal(-self.rate))

    @property
    def difficulty(self) -> tuple[int, int, int]:
        return _difficulty([factor for factor in quotient(self.rate).powers if factor.op == "add"], self.x)


def _difficulty(factors: list[Term], x: Term) -> tuple[int, int, int]:
    """The most products of functions of x in a factor, the most unknowns in one, and the total size."""
    products = others = 0
    for factor in factors:
        inside = [part for part in applications(factor) if x in part.free]
        if len(inside) != 1 or x in substitute(factor, {inside[0]: PI}).free:  # otherwise it is algebraic in that one
            curved = {atom for atom in atoms_of(factor) if any(x in part.free for part in applications(atom))}
            products = max(products, len({tuple(p for p in m if p[0] in curved) for m in monomials(factor)}) - 1)
        others = max(others, len(factor.free) + sum(bool(part.free) for part in applications(factor)))
    return products, others, sum(factor.size for factor in factors)


def forms(f: Term, x: Term) -> Iterator[Form]:
    """The function itself, and divided by the first or last coefficient of each function in it."""
    seen = set()
    isolated = [(x, ONE)]
    for atom in sorted((atom for atom in atoms_of(f) if x in atom.free and atom.op != "div"), key=hash):
        parts = coefficients(f, atom)
        if atom.op in ("exp", "pow", "sin", "cos"):
            isolated += [(atom, parts[0]), *((atom, atom**k) for k in range(1, min(len(parts), 3)))]
        isolated.append((atom, parts[-1]))
    for atom, divisor in isolated:
        moving = {factor: k for factor, k in quotient(divisor).powers.items() if x in factor.free}
        divisor = normal(quotient(divisor)._replace(content=1, powers=moving).term)  # type: ignore[arg-type]
        # Differentiation removes an integral such as log, but not from a denominator.
        lasting = (atom is x or (not facts_of(atom.op).is_integral and divisor.op == "add")) and any(
            facts_of(part.op).is_integral and x in part.free for part in applications(divisor)
        )
        if divisor not in seen and divisor is not f and not lasting:
            seen.add(divisor)
            with suppress(Rejected):
                divided = (reduced(part / divisor) * atom**k for k, part in enumerate(coefficients(f, atom)))
                scaled = f if divisor is ONE else normal(add(*divided))
                yield Form(x, divisor, scaled, slope(scaled, x)[0])


def from_end(goal: Term, form: Form, end: End, region: Region, prove_rate: Subproof | None = None) -> Theorem:
    """Prove f >= 0 or f > 0, where the form has a positive divisor and grows away from the end."""
    touches = end.point is not None and not region.linear(*end.inside)
    nonzero = [form.divisor, form.rate] if goal.op == "gt" else [form.divisor]  # a strict rise needs a strict slope
    if cases := [eq(end.x, end.point), *end.inside] if touches else vanishing_edge(nonzero, region):  # type: ignore[arg-type]
        return region.by_cases(goal, cases, {cases[1]: partial(from_end, goal, form, end, prove_rate=prove_rate)})
    f, g, value = goal.args[0], form.scaled, end.limit(form.scaled)[0]
    slack = goal.op == "gt" and region.sign(value) == 1 and region.part(_SLACK_SHARE).prove(value > 0)
    least = slack or region.need(value >= 0)
    above = above_limit(g, end, goal.op == "gt" and not slack, region, prove_rate)
    where = f"{'-' * (end.side > 0)}∞" if end.point is None else to_text(readable(end.point))
    positive = step(make(goal.op, g, 0), above, least, over=[g, value])
    positive = noted(positive, f"it {'rises from' if end.side > 0 else 'falls to'} its limit at {end.x.data} = {where}")
    if form.divisor is ONE:
        return positive
    facts = positive, region.need(form.divisor > 0), by_field(f, form.divisor * g, region)
    return step(goal, *facts, over=[f, g, form.divisor])


def ends_of(x: Term, side: int, region: Region) -> list[End]:
    points = [bound.value for bound in bounds_on(x, region.hypotheses) if bound.side == side]
    return [End(x, point, side) for point in points or [None]]  # type: ignore[list-item]


def starts_well(form: Form, end: End, region: Region) -> bool:
    try:
        value, conditions = end.limit(form.scaled)
    except Rejected:
        return False
    return region.allows(conjunction(*conditions, value >= 0))


def _turning_points(form: Form, region: Region) -> Iterator[Term]:
    """Guesses at where the derivative vanishes."""
    x = form.x
    others = [y for y in ordered(form.scaled.free) if y is not x]
    yield from (ZERO, ONE, *others, *(normal(-y) for y in others))
    for factor, k in quotient(form.rate).powers.items():
        moving = sorted((atom for atom in atoms_of(factor) if x in atom.free), key=hash)
        equations = [factor] if k > 0 else []
        if (
            len(moving) == 1
            and moving[0].op in ("exp", "log", "pow")
            and len(parts := coefficients(factor, moving[0])) == 2
        ):
            value, (inner, *rest) = reduced(-parts[0] / parts[1]), moving[0].args
            if not rest:
                equations.append(inner - make("log" if moving[0].op == "exp" else "exp", value))
            elif x not in rest[0].free:
                equations.append(inner - value ** (1 / rest[0]))
        yield from (point for equation in equations if (point := only_zero(equation, x)) is not None)
    calls = [(part.op, part.args[0]) for part in subterms(form.rate) if part in applications(form.rate) and part.args]
    equations = [u - v for op, u in calls for other, v in calls if op == other and u.key < v.key]
    equations += [u - int(op in ("log", "pow")) for op, u in calls]
    zeros = (only_zero(equation, x) for equation in equations[:MAX_EQUATIONS] if x in equation.free)
    yield from (point for point in zeros if point is not None)
    yield from (normal(point) for y in others for point in (1 - y, 1 / y))
    yield from (normal(y * z / w) for y, z, w in permutations(others[:4], 3))


def _plans(form: Form, region: Region) -> Iterator[list[End]]:
    """The ends to start from: one end of the range, or both sides of a point inside it."""
    x, cloud = form.x, region.cloud(form.scaled, form.divisor)
    if (direction := cloud.sign(form.rate)) is not None:
        for side in [direction] if direction else [1, -1]:
            yield from ([end] for end in ends_of(x, side, region))
        if direction:
            return
    for point in dict.fromkeys(_turning_points(form, region)):
        if common_sign([a * b for a, b in zip(cloud.signs(form.rate), cloud.signs(x - point), strict=True)]) in (0, 1):
            yield [End(x, point, 1), End(x, point, -1)]
            return


def by_separation(goal: Term, region: Region) -> Theorem | None:
    """Before denominators are cleared: in a sum of simple terms, the derivative drops those without x."""
    f = goal.args[0]
    for x in ordered(f.free):
        form = Form(x, ONE, f, slope(f, x)[0])
        simple = all(sum(x in atom.free for atom, _ in monomial) <= 1 for monomial in monomials(f))
        if normal(form.rate).free <= {x} or (simple and any(atom.op in ("tan", "tanh", "div") for atom in atoms_of(f))):
            for ends in (ends for ends in _plans(form, region) if starts_well(form, ends[0], region)):
                return _carry_out(goal, form, ends, region)
    return None


def by_slope(goal: Term, region: Region, *, growth: bool = False) -> Theorem | None:
    """Remove one variable, by finding where f is least in it. With `growth`, by derivatives that are harder than f."""
    f, plans = goal.args[0], []
    for x in ordered(f.free):
        for unsigned in forms(f, x):
            if region.budget.spent or not (sign := region.cloud(f).sign(unsigned.divisor)):
                continue
            form = unsigned.signed(sign)
            plans += [(form, ends) for ends in _plans(form, region) if starts_well(form, ends[0], region)]
    plans = [(form, ends) for form, ends in plans if _swells(form, f) == growth]
    plans.sort(key=lambda plan: (plan[0].difficulty[0] + _awkwardness(plan[1][0]), plan[0].difficulty))
    clear = islice((plan for plan in plans if _is_clear(*plan, region)), MAX_TRIES)
    share = TRY_SHARE if len(plans) > 1 else 1
    return first_proof(clear, lambda plan: _carry_out(goal, *plan, region.part(share)), region.budget)


def _swells(form: Form, f: Term) -> bool:
    products, others, size = _difficulty([f], form.x)
    return (
        form.difficulty[:2] >= (products, others) and form.difficulty[0] > 0 and form.difficulty[2] > _SWELLING * size
    )


def _awkwardness(end: End) -> int:
    return 0 if end.point is None else 2 * sum(bool(part.free) for part in applications(end.point))


def _is_clear(form: Form, ends: list[End], region: Region) -> bool:
    """Whether the function grows all the way from the end, even where that way leaves the region."""
    return all(swept(end, region.plus(*end.inside)).allows(end.side * form.rate >= 0) for end in ends)


def by_turning_point(goal: Term, region: Region) -> Theorem | None:
    """Cut the region where a derivative vanishes, when it does so more than once, or where a divisor does."""
    f, cloud = goal.args[0], region.cloud(goal)
    for x in ordered(f.free):
        form = Form(x, ONE, f, slope(f, x)[0])
        if cloud.sign(form.rate) is not None:
            continue
        for point in dict.fromkeys(_turning_points(form, region)):
            rate = substitute(form.rate, {x: point})
            if cloud.sign(x - point) is None and region.allows(eq(rate, 0)):
                return region.by_cases(goal, [x >= point, x <= point])
    for divisor in (form.divisor for x in ordered(f.free) for form in forms(f, x)):
        if cloud.sign(divisor) is None and any(as_bound(divisor > 0, x) for x in divisor.free):
            return region.by_cases(goal, [divisor > 0, divisor < 0, eq(divisor, 0)])
    return None


def _carry_out(goal: Term, form: Form, ends: list[End], region: Region) -> Theorem:
    if len(ends) == 1:
        return from_end(goal, form, ends[0], region)
    sides = {end.inside[0]: partial(from_end, goal, form, end) for end in ends}
    return region.by_cases(goal, [eq(form.x, ends[0].point), *sides], sides)  # type: ignore[arg-type]
