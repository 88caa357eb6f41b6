"""Without loss of generality: prove a symmetric inequality for one order of its variables, and rename for the rest."""

from collections.abc import Sequence

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import Ring
from claimbook.prove.derived import chain, close
from claimbook.prove.fingerprint import fingerprint
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.cones import by_cones, is_least, one_is_least
from claimbook.prove.methods.algebra.problem import Problem
from claimbook.prove.methods.algebra.setting import is_linear
from claimbook.terms import REAL, Term, substitute


def by_ordered_cones(problem: Problem, constraints: Sequence[Theorem]) -> Theorem | None:
    linear = {sign.formula: sign for sign in constraints if sign.formula.op != "eq" and is_linear(signs.subject(sign))}
    atoms = sorted(Ring(problem.gap).atoms, key=repr)
    if len(atoms) > 2 and all(atom.op == "var" and atom.sort is REAL for atom in atoms):
        proof = _ordered(problem, atoms, list(linear.values()))
    else:
        proof = by_cones(problem, constraints)
    return proof and kernel.remark(proof, "no coefficient is negative, once the variables are shifted and ordered")


def _rotation(variables: list[Term], k: int) -> list[Term]:
    """The rotation that puts the kth variable last."""
    return variables[k + 1 :] + variables[: k + 1]


def _shape(formula: Term) -> tuple[str, int]:
    return formula.op, fingerprint(formula.args[0])


def _ordered(problem: Problem, variables: list[Term], constraints: list[Theorem]) -> Theorem | None:
    """If rotating the variables changes nothing, the last may be taken to be least."""
    stated = [sign.formula for sign in constraints]
    turn = dict(zip(variables, _rotation(variables, 0), strict=True))
    same_gap = len(variables) > 1 and normal(substitute(problem.gap, turn)) is problem.gap
    if not same_gap or {_shape(substitute(formula, turn)) for formula in stated} != set(map(_shape, stated)):
        return by_cones(problem, constraints)
    assumed = list(dict.fromkeys([*stated, *(x - variables[-1] >= 0 for x in variables[:-1])]))
    if not (proof := _ordered(problem, variables[:-1], [*map(kernel.assume, assumed)])):
        return None
    general, branches = close(variables, assumed, proof), []
    for k in range(len(variables)):
        case, instance = is_least(variables, k), kernel.specialise(general, *_rotation(variables, k))
        known = {_shape(sign.formula): sign for sign in constraints}
        known |= {("ge", _shape(formula)[1]): signs.weakened(kernel.assume(formula)) for formula in case}
        for _ in assumed:
            needed = instance.formula.args[0]
            instance = kernel.modus_ponens(instance, signs.conclude(needed.args[0], known[_shape(needed)]))
        branches.append(close([], case, signs.conclude(problem.gap, instance)))
    return chain(one_is_least(len(variables))(problem.formula, *variables), *branches)
