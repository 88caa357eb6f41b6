"""Rewriting the elementary functions into few atoms, so that their identities become identities of polynomials."""

from collections.abc import Iterator

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.ring import is_ring_operation
from claimbook.prove.derived import backwards
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.reduction import Reduction
from claimbook.prove.methods.algebra.setting import Setting
from claimbook.prove.rewriting import rules
from claimbook.prove.rewriting.rewriter import Rewriter, Sign, about
from claimbook.prove.rewriting.units import finer_roots, halved_multiples
from claimbook.symbolic.quotients import factored, quotient
from claimbook.terms import ANALYTIC, Term, eq

MAX_MULTIPLE = 24
_LIGHT = (
    rules.root_of_powers(factored),
    rules.hyperbolic_as_exp,
    rules.power_as_root,
    rules.power_as_exp.where(lambda power: not rules.is_radical(power)),
    rules.exp_of_log,
    rules.exp_of_logs,
    rules.log_of_exp,
)
_FULL = (
    rules.root_of_exp,
    *_LIGHT,
    rules.exp_of_sum,
    rules.exp_of_negative,
    rules.log_of_power,
    rules.log_of_factors(quotient),
    rules.tan_as_quotient,
    rules.angle_of_parts,
)


def rewriter(setting: Setting, *, fully: bool) -> Rewriter:
    """Working `fully`, it splits logarithms into those of irreducible factors, and exp, sin and cos into those of base
    arguments. Otherwise it only brings in exp and roots, and cancels inverses.
    """

    @about(*ANALYTIC, "pow")
    def reduced_roots(atom: Term, _: Sign) -> Theorem | None:
        x = atom.args[0]
        if is_ring_operation(atom) or (reduction := Reduction(x).simplify(setting, clear=False)).term is x:
            return None
        return kernel.rewrite(atom, backwards(signs.as_sign(eq(x, reduction.term)), reduction.difference()))

    def side(term: Term) -> int | None:
        sign = setting.either_sign(term)
        return None if sign is None else 1 if signs.subject(sign) is term else -1

    chosen, joint = (_FULL, [finer_roots, _base_arguments]) if fully else (_LIGHT, [finer_roots])
    return Rewriter([reduced_roots, *chosen], joint, side, setting.holds, innermost_first=True)


def _base_arguments(atoms: list[Term]) -> Iterator[Theorem]:
    return halved_multiples((atom for atom in atoms if atom.op in ("exp", "sin", "cos")), MAX_MULTIPLE)
