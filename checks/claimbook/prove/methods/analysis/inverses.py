"""Move one function to a side of its own, and undo it on both sides."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.functions import exp, log
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of
from claimbook.prove.derived import chain
from claimbook.prove.laws import exponential as e
from claimbook.prove.laws.power import by_their_powers
from claimbook.prove.methods.analysis.canonical import canonical
from claimbook.prove.methods.analysis.fields import by_field
from claimbook.prove.methods.analysis.region import Region
from claimbook.prove.methods.analysis.wording import noted
from claimbook.prove.steps import right_side, step
from claimbook.symbolic.formulas import is_strict
from claimbook.symbolic.polynomials import coefficients
from claimbook.symbolic.quotients import reduced
from claimbook.terms import Term, make

MAX_TRIES = 2


def _sides(f: Term, ops: tuple[str, ...], region: Region) -> Iterator[tuple[Term, Term]]:
    """f as the difference of two positive terms, one of which is the highest power of an atom."""
    for atom in sorted((atom for atom in atoms_of(f) if atom.op in ops and atom.free), key=lambda a: (-a.size, a.key)):
        parts = coefficients(f, atom)
        top = normal(parts[-1] * atom ** (len(parts) - 1))
        if (sign := region.sign(top)) and region.sign(rest := normal(top - f)) == sign:
            yield (top, rest) if sign > 0 else (normal(-rest), normal(-top))


def by_logarithms(goal: Term, region: Region) -> Theorem | None:
    f = goal.args[0]
    for more, less in islice(_sides(f, ("pow", "exp"), region), MAX_TRIES):
        with suppress(Rejected):
            facts = [region.need(more > 0), region.need(less > 0), by_field(f, more - less, region)]
            expanded = canonical(log(more) - log(less), region, split_logs=len(f.free) > 1)
            simpler = right_side(expanded)
            facts += [region.need(make(goal.op, simpler, 0)), expanded, e.log_order(less, more)]
            proof = step(goal, *facts, over=[f, simpler, log(more), log(less), more, less])
            return noted(proof, "taking logarithms")
    return None


def by_squaring(goal: Term, region: Region) -> Theorem | None:
    f = goal.args[0]
    for more, less in _sides(f, ("sqrt",), region):
        facts = region.need(more >= 0), region.need(make(goal.op, more**2 - less**2, 0))
        compared = chain(by_their_powers(2, is_strict(goal))(more, less), *facts)
        return noted(
            step(goal, compared, by_field(f, more - less, region), over=[f, more, less]), "squaring both sides"
        )
    return None


def by_exponentials(goal: Term, region: Region) -> Theorem | None:
    """For a·log(u) + b, where b/a is a polynomial, perhaps in other logarithms."""
    f = goal.args[0]
    for atom in sorted(
        (atom for atom in atoms_of(f) if atom.op == "log" and atom.free), key=lambda a: (-a.size, a.key)
    ):
        (rest, *factor), u = coefficients(f, atom), atom.args[0]
        if len(factor) == 1 and not factor[0].free and (sign := region.sign(factor[0])):
            level = reduced(-rest / factor[0])
            more, less = (u, exp(level))[::sign]
            facts = region.need(u > 0), region.need(sign * factor[0] > 0), region.need(make(goal.op, more, less))
            links = e.exp_log_order(level, u), by_field(f, factor[0] * (atom - level), region)
            proof = step(goal, *facts, *links, over=[f, atom, exp(level), u, level, factor[0]])
            return noted(proof, "taking exponentials")
    return None
