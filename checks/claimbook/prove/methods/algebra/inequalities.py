"""Polynomial inequalities: use up the equations among the hypotheses, then look for a certificate or ask Z3."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import Ring, atoms_of, monomials
from claimbook.numeric.rounding import simplest
from claimbook.prove.derived import chain
from claimbook.prove.general import Law
from claimbook.prove.laws.law import axiom, by, law
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.equations import by_elimination, by_homogenising
from claimbook.prove.methods.algebra.polynomials import degrees
from claimbook.prove.methods.algebra.problem import Problem
from claimbook.prove.methods.algebra.reduction import root_equation, split_factors
from claimbook.prove.methods.algebra.setting import Setting, background
from claimbook.prove.methods.algebra.symmetry import by_ordered_cones
from claimbook.prove.methods.algebra.uvw import by_symmetric_sums
from claimbook.symbolic.polynomials import coefficients, root_of
from claimbook.terms import INT, Term, eq, implies, ne

MAX_SOLVER_SIZE = 6000
MAX_ROUNDED, _ROUNDING_ERRORS = 1e6, (1e-2, 1e-5)
_FACTORS_SHARE = 0.8
_CONES_SHARE = 0.6
_SOLVER_EFFORT = (150_000, 2_000_000, 50_000_000)  # at each level
_SOLVER_SECONDS = (0.08, 0.5, 60)


def constraints_on(gap: Term, setting: Setting) -> list[Theorem]:
    """The polynomial constraints that shared atoms link to the gap, with the laws of those atoms."""
    reached, found = set(atoms_of(gap)), dict[Term, Theorem]()
    waiting = sorted(reached, key=hash)
    while waiting:
        atom = waiting.pop()
        stated = (sign for sign in setting.constraints if atom in atoms_of(signs.subject(sign)))
        for sign in (*stated, *_laws(atom, setting)):
            found[sign.formula] = sign
            waiting += sorted(atoms_of(signs.subject(sign)) - reached, key=hash)
            reached.update(waiting)
    return list(found.values())


def _laws(atom: Term, setting: Setting) -> Iterator[Theorem]:
    if atom.op != "var" and (sign := setting.either_sign(atom)):
        yield sign
    if (root := root_of(atom)) and (zero := root_equation(root, setting)):
        yield signs.conclude(normal(signs.subject(zero)), zero)
    elif atom.op in ("sin", "cos"):
        yield from Setting([axiom("pythagoras", *atom.args)]).comparisons.values()
    elif not atom.free:
        bounds = Setting(background([atom], pairs=False)).comparisons.values()
        yield from (sign for sign in bounds if atoms_of(signs.subject(sign)) == {atom})


def without_factors(problem: Problem) -> Theorem | None:
    """Prove what is left of the gap after its factors of known sign, if it has any."""
    if not (split := split_factors(problem.gap, problem.setting, problem.strict)):
        return None
    proof = problem.solved(split[1])
    return proof and signs.conclude(problem.gap, signs.product(split[0], proof))


def by_polynomials(problem: Problem) -> Theorem | None:
    if proof := without_factors(problem.within(_FACTORS_SHARE)):
        return proof
    constraints = constraints_on(problem.gap, problem.setting)
    if proof := by_ordered_cones(problem.within(_CONES_SHARE), constraints):
        return proof
    if problem.looks_false():
        return None
    few = len(Ring(problem.gap).atoms) <= 3
    methods: list[Callable[..., Theorem | None]] = [
        _by_rounding,
        by_homogenising,
        partial(by_symmetric_sums, solver=_with_degrees),
        by_elimination,
        *((_by_solver, _by_squares) if few else (_by_squares, _by_solver)),
    ]
    return problem.first([partial(method, constraints=constraints) for method in methods])


def _by_rounding(problem: Problem, constraints: Sequence[Theorem]) -> Theorem | None:
    """Where there is room, replace an irrational constant by a fraction."""
    ring, cloud = Ring(problem.gap), problem.cloud
    for atom in (atom for atom in ring.atoms if not atom.free and cloud.size):
        _, *weights = coefficients(problem.gap, atom)
        value, direction = float(cloud[atom][0]), cloud.direction(weights[0])
        if len(weights) != 1 or not direction or not abs(value) < MAX_ROUNDED:
            continue
        for error in _ROUNDING_ERRORS:
            loss = direction * (atom - simplest(value - 2 * direction * error, error))
            rest = problem.gap - direction * weights[0] * loss
            if cloud.nonnegative(rest):
                proof, bound = problem.solved(rest), problem.setting.check(loss >= 0)
                if not proof or not bound or not (weight := problem.finishing.solved(direction * weights[0], False)):
                    return None
                return signs.conclude(problem.gap, signs.total(proof, signs.product(weight, bound)))
    return None


def _by_squares(problem: Problem, constraints: Sequence[Theorem]) -> Theorem | None:
    from claimbook.prove.methods.algebra.squares import by_squares

    return by_squares(problem, constraints)


def _by_solver(problem: Problem, constraints: Sequence[Theorem]) -> Theorem | None:
    """Z3's cost is steep in the number of variables, so a homogeneous problem first loses one."""
    terms = [problem.gap, *map(signs.subject, constraints)]
    atoms = [atom for atom in Ring(*terms).atoms if atom.free]
    plain = all(atom.op == "var" and atom.sort is not INT for atom in atoms)
    if len(atoms) < 3 or not plain or any(len(degrees(term)) > 1 for term in terms):
        return _directly(problem, [*constraints, *_other_facts(problem)])
    unit = next((atom for atom in atoms if problem.setting.positive(atom)), atoms[0])
    return _scaled(problem, constraints, unit, {atom: 1 for atom in atoms if atom is not unit})


def _with_degrees(problem: Problem, weights: Mapping[Term, int]) -> Theorem | None:
    """The same, where the first variable has degree 1 and each other has its own."""
    constraints, (unit, *others) = problem.setting.constraints, weights
    terms = [problem.gap, *map(signs.subject, constraints)]
    if any(len({sum(weights[x] * k for x, k in monomial) for monomial in monomials(term)}) > 1 for term in terms):
        has_equation = any(sign.formula.op == "eq" for sign in constraints)
        return _directly(problem, constraints) if has_equation else None  # in three free variables, it gains nothing
    return _scaled(problem, constraints, unit, {x: weights[x] for x in others})


def _scaled(problem: Problem, constraints: Sequence[Theorem], unit: Term, others: Mapping[Term, int]) -> Theorem | None:
    """Write each other variable as a multiple of a power of the unit, which then cancels."""

    def scaled(branch: Problem) -> Theorem | None:
        if not (nonzero := branch.setting.nonzero(unit)):
            return _directly(branch, [*constraints, *branch.setting.facts])

        def prove(names: list[Theorem]) -> Theorem | None:
            steps = zip(others.items(), names, strict=True)
            equations = [chain(_ratio(k)(atom, unit, signs.subject(name)), nonzero, name) for (atom, k), name in steps]
            sign = branch.setting.either_sign(unit) or nonzero
            return branch.using(_scale_free).rewritten(*equations, facts=[*constraints, sign])

        return branch.naming([atom / unit**k for atom, k in others.items()], prove)

    if problem.setting.positive(unit):
        return scaled(problem)
    return problem.by_cases([unit > 0, unit < 0, eq(unit, 0)], scaled)


@cache
def _ratio(k: int) -> Law:
    @law
    def ratio(x: Term, y: Term, u: Term) -> Theorem:
        return by(implies(ne(y, 0), eq(u, x / y**k), eq(x, u * y**k)))

    return ratio


def _scale_free(problem: Problem) -> Theorem | None:
    if split_factors(problem.gap, problem.setting, problem.strict):
        return without_factors(problem)
    return _directly(problem, constraints_on(problem.gap, problem.setting))


def _other_facts(problem: Problem) -> list[Theorem]:
    return [fact for fact in problem.setting.about(problem.gap) if fact not in problem.setting.comparisons]


def _directly(problem: Problem, facts: Sequence[Theorem]) -> Theorem | None:
    if problem.gap.size > MAX_SOLVER_SIZE:
        return None
    answer = problem.ask_solver(facts, problem.limit(*_SOLVER_EFFORT), problem.limit(*_SOLVER_SECONDS))
    return None if isinstance(answer, str) else answer
