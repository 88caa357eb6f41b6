"""Using a hypothesis to remove a variable, or to make the inequality homogeneous; and proving equations."""

from collections.abc import Iterator, Sequence

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import Ring, atoms_of
from claimbook.prove.derived import chain, continued, converted, rewritten
from claimbook.prove.laws.law import axiom, by, law
from claimbook.prove.laws.power import by_their_powers
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.polynomials import degrees, homogeneous_parts, nested_atoms
from claimbook.prove.methods.algebra.problem import Problem, Tactic
from claimbook.prove.methods.algebra.reduction import Reduction
from claimbook.prove.methods.algebra.rewriting import rewriter
from claimbook.prove.methods.algebra.setting import Setting
from claimbook.symbolic.solving import linear_parts
from claimbook.terms import ZERO, Term, eq, fits, implies, ne


@law
def _solution(x: Term, a: Term, b: Term) -> Theorem:
    return by(implies(eq(a * x + b, 0), ne(a, 0), eq(x, -b / a)))


def solutions(zero: Theorem, setting: Setting) -> Iterator[Theorem]:
    """`atom = value`, for each atom in which the equation is linear; those with the simplest coefficient first."""
    options = []
    for atom in atoms_of(term := signs.subject(zero)):
        if atom.free and (parts := linear_parts(term, atom)):
            options.append((atom.op != "var", parts[1].size, atom.key, atom, *parts))
    for *_, atom, rest, coefficient in sorted(options, key=lambda option: option[:3]):
        value = kernel.normalise(-rest / coefficient)
        if fits(value.formula.args[1].sort, atom.sort) and (nonzero := setting.nonzero(coefficient)):
            solved = chain(_solution(atom, coefficient, rest), signs.conclude(coefficient * atom + rest, zero), nonzero)
            yield continued(solved, value)


def without(problem: Problem, constraint: Theorem) -> list[Theorem]:
    """The facts, less any that the constraint only restates."""
    setting = problem.setting
    return [fact for fact in setting.facts if setting.polynomial_forms.get(fact) is not constraint]


def by_elimination(problem: Problem, constraints: Sequence[Theorem]) -> Theorem | None:
    stated = [sign for sign in constraints if sign.formula.op == "eq" and sign in problem.setting.constraints]
    for zero in sorted(stated, key=lambda sign: degrees(signs.subject(sign))[-1]):
        for solution in solutions(zero, problem.setting):
            return problem.rewritten(solution, facts=without(problem, zero))
    return None


def by_powers(problem: Problem, large: Term, small: Term, degree: int, then: Tactic) -> Theorem | None:
    """The gap is `large - small`. Compare their powers, at least where `small` is positive."""
    cloud = problem.cloud
    if not cloud.nonnegative(large):
        large, small = normal(-small), normal(-large)
    if not cloud.nonnegative(large):
        return None
    if cloud.nonnegative(large**degree - small**degree):
        return _raised(problem, large, small, degree, then)

    def branch(case: Problem) -> Theorem | None:
        if not (negative := case.setting.positive(normal(-small))):
            return _raised(case, large, small, degree, then)
        sign = case.solved(large, strict=False)
        return sign and signs.conclude(case.gap, signs.total(sign, negative))

    return problem.by_cases([small >= 0, small < 0], branch)


def _raised(problem: Problem, large: Term, small: Term, degree: int, then: Tactic) -> Theorem | None:
    raised = problem.using(then).solved(large**degree - small**degree)
    if not raised or not (sign := problem.finishing.solved(large, strict=False)):
        return None
    raised = kernel.remark(raised, "both sides squared" if degree == 2 else f"both sides to the power {degree}")
    return signs.conclude(problem.gap, chain(by_their_powers(degree, problem.strict)(large, small), sign, raised))


def by_homogenising(problem: Problem, constraints: Sequence[Theorem]) -> Theorem | None:
    """A hypothesis that compares two forms of different degree supplies a form that is 1, or at least 1."""
    if len(degrees(problem.gap)) < 2:
        stated = [sign for sign in constraints if sign.formula.op == "eq" and len(degrees(signs.subject(sign))) == 2]
        return (
            _on_cone(problem, problem.gap, stated[0])
            if len(stated) == 1 and _all_scale(constraints, stated[0])
            else None
        )
    for constraint in constraints:
        both = degrees(signs.subject(constraint))
        if len(both) == 2 and len(atoms_of(signs.subject(constraint))) > 1 and _all_scale(constraints, constraint):
            return _homogenised(problem, constraint, both[1] - both[0], problem.solver)
    return None


def _all_scale(constraints: Sequence[Theorem], but: Theorem) -> bool:
    return all(sign is but or len(degrees(signs.subject(sign))) == 1 for sign in constraints)


def _on_cone(problem: Problem, gap: Term, constraint: Theorem) -> Theorem | None:
    """Prove a homogeneous gap with only the signs of the two forms in place of the constraint."""
    ring = Ring(signs.subject(constraint))
    forms = homogeneous_parts(ring, ring.polynomial(signs.subject(constraint))).values()
    rest = Setting(without(problem, constraint))
    if len(rest.facts) == len(problem.setting.facts):
        return None
    known = [problem.setting.either_sign(form) for form in map(ring.term, forms) if not rest.either_sign(form)]
    proof = problem.solved(gap, setting=rest.given(*(sign for sign in known if sign)))
    return proof and kernel.remark(proof, "the homogeneous form") if gap is not problem.gap else proof


def _homogenised(problem: Problem, constraint: Theorem, step: int, solver: Tactic) -> Theorem | None:
    problem = problem.using(solver)
    ring = Ring(problem.gap, signs.subject(constraint))
    gap, wall = ring.polynomial(problem.gap), ring.polynomial(signs.subject(constraint))
    parts, (low, high) = homogeneous_parts(ring, gap), homogeneous_parts(ring, wall).values()
    classes = [sum(part for k, part in parts.items() if k % step == r) for r in sorted({k % step for k in parts})]
    if len(classes) == 2 and step <= 4:
        first, second = map(ring.term, classes)
        large, small = (first, second) if problem.cloud.nonnegative(first) else (second, first)
        if problem.level == 0 and step > 2 and constraint.formula.op == "eq":
            return None  # elimination keeps the degree lower
        return by_powers(
            problem, large, normal(-small), step, lambda raised: _homogenised(raised, constraint, step, problem.solver)
        )
    sign = problem.setting.either_sign(ring.term(low))
    if len(classes) > 1 or not sign or not signs.is_strict(sign):
        return None
    unit = ring.polynomial(signs.subject(sign))
    high, count = -high if unit == low else high, (max(parts) - min(parts)) // step
    form = sum(part * high ** (j := (max(parts) - k) // step) * unit ** (count - j) for k, part in parts.items())
    is_equation, top = constraint.formula.op == "eq", problem.setting.positive(ring.term(high))
    for j in range(count + 1 if top and not is_equation else 1):
        multiplier = signs.product(signs.power(sign, count - j), *([signs.power(top, j)] if top else []))
        cofactor = ring.term((gap * unit ** (count - j) * high**j - form) / wall)
        if not is_equation and not problem.cloud.nonnegative(cofactor):
            continue
        if not (proof := _on_cone(problem, ring.term(form), constraint)):
            return None
        if is_equation:
            return signs.conclude(problem.gap, proof, multiplier, [signs.multiple(cofactor, constraint)])
        if excess := problem.finishing.solved(cofactor, strict=False):
            return signs.conclude(problem.gap, signs.total(proof, signs.product(excess, constraint)), multiplier)
    return None


def vanishes(term: Term, setting: Setting) -> Theorem | None:
    """`term = 0`, by clearing denominators, reducing roots and squares of cosines, and dividing by the equations."""
    angles = [atom.args[0] for atom in nested_atoms(normal(term)) if atom.op == "cos"]
    circles = [converted(law, signs.as_sign(law.formula)) for law in (axiom("pythagoras", x) for x in angles)]
    stated = [sign for sign in setting.constraints if sign.formula.op == "eq"]
    zeros = [signs.conclude(normal(signs.subject(zero)), zero) for zero in (*circles, *stated)]
    reduction = Reduction(normal(term), *map(signs.subject, zeros)).simplify(setting)
    for zero in zeros:
        if remainder := reduction.polynomial:
            reduction.replace(remainder % reduction.ring.polynomial(signs.subject(zero)), signs.number(1), zero)
    return None if reduction.polynomial else signs.conclude(term, reduction.backward(kernel.rewrite(ZERO)))


def identity(term: Term, setting: Setting) -> Theorem | None:
    """`term = 0`, by the laws of the functions in it."""
    step = rewriter(setting, fully=True).applied(term)
    if zero := vanishes(step.formula.args[1], setting):
        return signs.through(step, zero)
    reduction = Reduction(step.formula.args[1]).simplify(setting)
    for fact, sign in setting.polynomial_forms.items():
        if sign.formula.op != "eq":
            continue
        for solution in solutions(sign, setting):
            others = (other for other in setting.facts if other is not fact)
            rest = Setting(rewritten(other, solution) for other in others)
            change = kernel.rewrite(reduction.term, solution)
            zero = signs.through(change, identity(change.formula.args[1], rest))
            return signs.through(step, zero and reduction.backward(zero))
    return None
