"""Inequalities with roots: name them, square them away, or bound each by rational functions."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import lcm

from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import atoms_of, monomials, product_of
from claimbook.prove.derived import chain, discharged, rewritten
from claimbook.prove.general import Law
from claimbook.prove.laws.law import by, law, root
from claimbook.prove.laws.power import rational_power
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.equations import by_powers, solutions
from claimbook.prove.methods.algebra.polynomials import nested_atoms, root_groups
from claimbook.prove.methods.algebra.problem import Problem, Tactic
from claimbook.prove.methods.algebra.reduction import Reduction, root_equation
from claimbook.prove.methods.algebra.rewriting import rewriter
from claimbook.symbolic.polynomials import MAX_ROOT, Root, root_of
from claimbook.terms import ONE, Term, add, eq, implies

_MAX_SQUARED_GROUPS = 5
_MAX_RAISED_GROUPS = 2
_SQUARING_SHARE = 0.7


def roots_in(term: Term) -> list[Term]:
    return [atom for atom in nested_atoms(term) if root_of(atom)]


@cache
def _inverse_root(degree: int) -> Law:
    @law
    def inverse(x: Term) -> Theorem:
        value = root(x, degree)
        facts = [rational_power(value.args[1].data)(x)] if degree > 2 else []
        return by(implies(x > 0, eq(1 / value, value ** (degree - 1) / x)), *facts)

    return inverse


def tidied(problem: Problem) -> list[Theorem]:
    """Equations that take perfect powers out of roots, and roots out of denominators."""
    if equations := rewriter(problem.setting, fully=False).equations([problem.gap]):
        return equations
    inverted = [found for atom in atoms_of(problem.gap) if atom.op == "div" and (found := root_of(atom.args[1]))]
    laws = (
        discharged(_inverse_root(degree)(radicand), problem.setting.holds)
        for radicand, degree in sorted(inverted, key=hash)
    )
    return [equation for equation in laws if equation]


def by_radicals(problem: Problem, last_resort: Tactic) -> Theorem | None:
    if equations := tidied(problem):
        return problem.rewritten(*equations)
    buried = any(atom.op == "div" and roots_in(atom) for atom in atoms_of(problem.gap))
    reduction = Reduction(problem.gap).simplify(problem.setting, clear=buried)
    if reduction.term is not problem.gap:
        proof = problem.solved(reduction.term)
        return proof and reduction.backward(proof)
    if problem.looks_false():
        return None
    from claimbook.prove.methods.algebra.root_bounds import by_bounding_roots

    few = sum(part is not ONE for part in root_groups(problem.gap)) <= 2
    methods: list[Tactic] = [_by_squaring, by_bounding_roots] if few else [by_bounding_roots, _by_squaring]
    if buried or not problem.cloud.size:
        return last_resort(problem)
    if not any(atom.free for atom in roots_in(problem.gap)):
        return problem.first([last_resort, _by_squaring])
    return problem.first([_by_naming_all, *methods, _by_naming_one, last_resort])


def _by_squaring(problem: Problem) -> Theorem | None:
    groups = root_groups(problem.gap)
    degree = lcm(*(found.degree for atom in atoms_of(problem.gap) if (found := root_of(atom))))
    if len(groups) > (_MAX_SQUARED_GROUPS if degree == 2 else _MAX_RAISED_GROUPS) or degree > MAX_ROOT:
        return None
    options = {}
    for large in _sides(problem, [coefficient * part for part, coefficient in groups.items()]):
        small = normal(large - problem.gap)
        raised = Reduction(normal(large**degree - small**degree)).simplify(problem.setting, clear=False).term
        if (cost := _tangle(raised)) < _tangle(problem.gap) and large not in options:
            options[large, small] = (cost, not problem.cloud.nonnegative(small), raised.size)
    for large, small in sorted(options, key=options.__getitem__)[:2]:
        if proof := by_powers(problem.within(_SQUARING_SHARE), large, small, degree, problem.solver):
            return proof
    return None


def _tangle(term: Term) -> tuple[bool, int, int]:
    """A measure that squaring must lower."""
    groups = [part for part in root_groups(term) if part is not ONE]
    nested = any(roots_in(atom.args[0]) for atom in roots_in(term))
    return nested, len(groups), len(roots_in(term))


def _sides(problem: Problem, terms: list[Term]) -> Iterator[Term]:
    """Sums of some of the terms that are never negative, each to be weighed against the rest."""
    for mask in range(1, 2 ** len(terms) - 1):
        large = add(*(term for k, term in enumerate(terms) if mask >> k & 1))
        if problem.cloud.nonnegative(large):
            yield normal(large)


def _by_naming_all(problem: Problem) -> Theorem | None:
    """When every radicand is a monomial, write each variable as a power."""
    roots = [found for atom in roots_in(problem.gap) if atom.free and (found := root_of(atom))]
    degrees: dict[Term, int] = defaultdict(lambda: 1)
    for radicand, degree in roots:
        if len(monomials(radicand)) > 1:
            return None
        for atom in nested_atoms(radicand):
            if atom.op == "var":
                degrees[atom] = lcm(degrees[atom], degree)
            elif atom.op != "div" or atom.args[1].op != "var":
                return None
    return _named(problem, [Root(atom, degree) for atom, degree in degrees.items()]) if degrees else None


def _by_naming_one(problem: Problem) -> Theorem | None:
    roots = [found for atom in reversed(roots_in(problem.gap)) if (found := root_of(atom)) and _is_solvable(found)]
    return _named(problem, roots[:1]) if roots else None


def _is_solvable(found: Root) -> bool:
    """Whether some variable occurs in the radicand just once, as a term of its own."""
    terms = list(map(product_of, monomials(found.radicand)))
    return any(term.op == "var" and sum(term in other.free for other in terms) == 1 for term in terms)


def _named(problem: Problem, roots: list[Root]) -> Theorem | None:
    """Make each root a variable, in place of one that its radicand is linear in."""

    def prove(names: list[Theorem]) -> Theorem | None:
        equations, known = [], []
        for found, name in zip(roots, names, strict=True):
            zero, sign = root_equation(found, problem.setting), problem.setting.sign(found.term)
            if not zero or not sign:
                return None
            naming = chain(_symmetry(*name.formula.args), name)
            zero, sign = (rewritten(fact, naming) for fact in (zero, sign))
            solved = next(solutions(signs.conclude(normal(signs.subject(zero)), zero), problem.setting), None)
            if not solved or solved.formula.args[0].op != "var":
                return None
            equations += [naming, solved]
            known.append(sign)
        return problem.rewritten(*equations, facts=[*problem.setting.facts, *known])

    return problem.naming([found.term for found in roots], prove)


@law
def _symmetry(x: Term, y: Term) -> Theorem:
    return by(implies(eq(x, y), eq(y, x)))
