"""The rules that relate atoms: each multiple of an argument, and each root of a radicand, goes through one unit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import lcm

from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.laws import rules
from claimbook.prove.laws.exponential import exp_sum
from claimbook.prove.laws.trigonometric import angle_sum
from claimbook.symbolic.polynomials import MAX_ROOT, as_multiple, common_unit, root_of
from claimbook.terms import ONE, Term


def finer_roots(atoms: Iterable[Term]) -> Iterator[Theorem]:
    degrees: dict[Term, list[int]] = defaultdict(list)
    for radicand, degree in filter(None, map(root_of, atoms)):
        degrees[radicand].append(degree)
    for radicand, each in degrees.items():
        if (finest := lcm(*each)) <= MAX_ROOT:
            yield from (rules.finer_root(degree, finest)(radicand) for degree in each if degree != finest)


def halved_multiples(atoms: Iterable[Term], limit: int) -> Iterator[Theorem]:
    """Of exponentials, powers, sines and cosines: split in two each argument that is from 2 to `limit` units."""
    families: dict[tuple[Term | str, Term], dict[Term, Fraction]] = defaultdict(dict)
    for atom in atoms:
        if multiple := as_multiple(atom.args[-1]):
            kind = atom.args[0] if atom.op == "pow" else "exp" if atom.op == "exp" else "angle"
            families[kind, multiple[1]][atom] = multiple[0]
    for (kind, base), members in families.items():
        # a^1 and exp(log a) are a itself, so they count even where they do not occur.
        has_plain_member = (isinstance(kind, Term) and base is ONE) or (kind == "exp" and base.op == "log")
        unit = common_unit([*members.values(), *([Fraction(1)] if has_plain_member else [])])
        for atom, k in members.items():
            if unit < k <= limit * unit:
                half = k / unit // 2 * unit
                yield _addition(atom, normal(half * base), normal((k - half) * base))


def _addition(atom: Term, x: Term, y: Term) -> Theorem:
    if atom.op == "pow":
        return rules.power_of_sum(atom.args[0], x, y, atom.args[1])
    return (exp_sum if atom.op == "exp" else rules.part(atom.op, angle_sum))(x, y, *atom.args)
