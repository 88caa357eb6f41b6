"""Hard pieces in one variable, deep in an inequality, give way to simple curves that touch them where it is tight.

For example, 1 + x**3 <= (1 + x**2/2)**2 takes a root away, and x**5 - x**2 + 3 >= x**3 + 2 lowers a degree.
"""

from collections.abc import Iterator
from math import isfinite

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.calculus import slope
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of
from claimbook.numeric.clouds.floats import CLEARLY, FloatCloud
from claimbook.numeric.rounding import simplest
from claimbook.prove.attempts import first_proof
from claimbook.prove.facts import facts_about
from claimbook.prove.goal import Goal
from claimbook.prove.methods.reductions.sides import Sides, need, sides_of
from claimbook.prove.steps import step
from claimbook.symbolic.polynomials import coefficients
from claimbook.terms import Term, substitute

POWERS, HIGH_DEGREE, FIT, MAX_DENOMINATOR, REST_SHARE = (1, 2, 3), 5, 1e-9, 200, 0.7


def by_touching_curves(goal: Goal) -> Theorem | None:
    sides = sides_of(goal.formula)
    if len(pieces := dict(_pieces(sides.gap))) < 2:
        return None
    cloud = sides.cloud(goal.facts)
    if not cloud.size or abs(cloud.slack(sides.gap)[0]) > CLEARLY:
        return None

    def attempt(k: int) -> Theorem | None:
        curves = {piece: _touching(piece, k, root, cloud) for piece, root in pieces.items()}
        if not all(curve is not None and cloud.direction(curve - piece) for piece, curve in curves.items()):
            return None
        chosen = {piece: curve for piece, curve in curves.items() if curve is not None}
        rest = sides._replace(small=substitute(sides.small, chosen), large=substitute(sides.large, chosen))
        if not (cloud.nonnegative(sides.gap - rest.gap) and rest.seems_to_follow(goal.facts)):
            return None
        proofs = [need(goal, rest.formula, REST_SHARE)]
        proofs += [line for side in (sides.small, sides.large) for line in _compared(side, chosen, cloud, goal)]
        return step(goal.formula, *proofs, over=[sides.small, sides.large, rest.small, rest.large])

    return first_proof(POWERS, attempt, goal.budget)


def _pieces(term: Term, root: int = 1) -> Iterator[tuple[Term, int]]:
    """Polynomial factors in one variable, of high degree or under a root, each with the degree of that root."""
    if term.op == "sqrt" or (term.op == "pow" and normal(term.args[1]).op == "num"):
        root = 2 if term.op == "sqrt" else normal(term.args[1]).data.denominator
    for arg in term.args:
        is_polynomial = len(arg.free) == 1 and atoms_of(arg) == arg.free and arg.op in ("add", "sub")
        if not (term.op == "mul" and is_polynomial):
            yield from _pieces(arg, root if term.op != "add" else 1)
        elif len(coefficients(normal(arg), *arg.free)) > (root if root > 1 else HIGH_DEGREE):
            yield arg, root


def _touching(piece: Term, k: int, root: int, cloud: FloatCloud) -> Term | None:
    """(a x^k + b)^root, with the piece's value and slope at the tightest point, if a and b are simple fractions."""
    (x,) = piece.free
    at, value, rate = (float(cloud[term][0]) for term in (x, piece, slope(piece, x)[0]))
    if not (at > 0 and value > 0 and isfinite(rate)):
        return None
    level = value ** (1 / root)
    scale = level * rate / (root * value * k * at ** (k - 1))
    a, b = (simplest(number, FIT) for number in (scale, level - scale * at**k))
    curve = normal(a * x**k + b) ** root if root > 1 else normal(a * x**k + b)
    is_simple = max(a.denominator, b.denominator) <= MAX_DENOMINATOR
    return curve if is_simple and normal(curve) is not normal(piece) else None


def _compared(term: Term, curves: dict[Term, Term], cloud: FloatCloud, goal: Goal) -> Iterator[Theorem]:
    """How the term changes when its pieces give way, if it does: each operation is monotone on positive numbers."""
    if (new := substitute(term, curves)) is term:
        return
    order = (Sides(term, new) if cloud.nonnegative(new - term) else Sides(new, term)).formula
    if term in curves:
        yield kernel.remark(need(goal, order), "a simpler curve that touches it")
        return
    known, operands = (
        [line for arg in term.args for line in _compared(arg, curves, cloud, goal)],
        (*term.args, *new.args),
    )
    if term.op not in ("add", "sub", "neg"):
        known += [need(goal, arg > 0, group="algebra") for arg in dict.fromkeys(operands) if arg.free]
    if term.op == "pow":
        known += facts_about([term, new])
    yield step(order, *known, over=[arg for arg in operands if arg.free])
