"""Ask Z3, and answer each model that misjudges a function with the tangents and bounds that rule it out."""

import math
from collections.abc import Iterator, Sequence
from itertools import permutations

from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.numeric.clouds.floats import FloatCloud
from claimbook.numeric.enclosures import numeric_bounds
from claimbook.numeric.rounding import simplest
from claimbook.numeric.sampling.models import model_of
from claimbook.prove.derived import follows
from claimbook.prove.facts import facts_about
from claimbook.prove.functions import facts_of
from claimbook.prove.laws import exponential as e
from claimbook.prove.laws.estimates import estimate_law
from claimbook.prove.laws.law import axiom
from claimbook.prove.methods.algebra.polynomials import transcendental
from claimbook.prove.methods.algebra.setting import background
from claimbook.terms import SPANS, Term, make, num

EFFORT = 400_000
_MAX_ESTIMATES = 4
_MAX_PAIRED = 6
_NOISE = 1e-9
_LARGEST_ARGUMENT = 1e6
_ROOM_AT_ZERO = 1e-3
_DIGITS = 6


def by_refinement(goal: Term, facts: Sequence[Theorem], rounds: int, budget: Budget) -> Theorem | None:
    terms = [goal, *(fact.formula for fact in facts)]
    atoms = list(dict.fromkeys(atom for term in terms for atom in transcendental(term) if facts_of(atom.op).order))
    known = dict.fromkeys([*facts, *background(terms)])
    for _ in range(rounds if atoms else 0):
        answer, values, _ = model_of([*(fact.formula for fact in known), ~goal], "real", EFFORT, budget.left)
        if answer != "sat" or budget.spent:
            return follows(goal, known, Budget(1), effort=4 * EFFORT) if answer == "unsat" else None
        model = FloatCloud.at_point({term: value for term, value in values.items() if term.sort.numeric})
        lemmas = [lemma for lemma in (*_between(atoms, model), *_about_each(atoms, model)) if lemma not in known]
        if not lemmas:
            return None
        known.update(dict.fromkeys(lemmas))
    return None


def _between(atoms: list[Term], model: FloatCloud) -> Iterator[Theorem]:
    """The tangents at the other arguments that the model breaks."""
    pairs = [(a.args[0], a) if a.op == "exp" else (a, a.args[0]) for a in atoms if a.op in ("exp", "log")]
    for (a, exp_a), (x, exp_x) in permutations(pairs[:_MAX_PAIRED], 2):
        if not model.nonnegative(exp_x - exp_a * (1 + x - a)):
            yield e.exp_tangent(a, x)
            yield from (axiom("exp_log", *u.args) for u in (a, x) if u.op == "log")


def _about_each(atoms: list[Term], model: FloatCloud) -> Iterator[Theorem]:
    for atom in atoms:
        x = atom.args[0]
        argument, value = (float(model[term][0]) for term in (x, atom))
        error = value - float(FloatCloud.at_point({x: argument})[atom][0])
        if not _NOISE < abs(error) < math.inf or abs(argument) > _LARGEST_ARGUMENT:
            continue
        for estimate in facts_of(atom.op).estimates[1 : 1 + _MAX_ESTIMATES]:
            if not model.nonnegative((atom - estimate.value(x)) * estimate.side(x)):
                yield estimate_law(estimate)(x)
                break
        step = min(abs(error), abs(argument) + _ROOM_AT_ZERO) / 4
        for point in dict.fromkeys(num(simplest(argument + k * step, step / 2)) for k in (-1, 1)):
            if (order := facts_of(atom.op).order) and all(SPANS[atom.op].between_ends(point.data)):
                yield order(point, x)
                yield from numeric_bounds([make(atom.op, point)], _DIGITS) or facts_about([make(atom.op, point)])
                if atom.op in ("exp", "log") and (error < 0) == (atom.op == "exp"):
                    yield (e.exp_tangent if atom.op == "exp" else e.log_tangent)(point, x)
