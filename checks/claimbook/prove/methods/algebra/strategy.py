"""Which method to try on the sign of a term, cheapest first."""

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.prove.derived import evident
from claimbook.prove.facts import applications
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.inequalities import by_polynomials
from claimbook.prove.methods.algebra.polynomials import transcendental
from claimbook.prove.methods.algebra.problem import Problem, Tactic
from claimbook.prove.methods.algebra.radicals import by_radicals, roots_in
from claimbook.prove.methods.algebra.reduction import Reduction
from claimbook.prove.methods.algebra.separable import by_tangent_lines
from claimbook.prove.methods.algebra.setting import Setting, background
from claimbook.prove.methods.algebra.transcendental import by_function_laws
from claimbook.symbolic.formulas import alternatives, branches, pieces_in
from claimbook.terms import Term, eq

GLANCE_EFFORT, GLANCE_SECONDS, GLANCE_SIZE, MAX_SPLITS, MAX_SHOWN = 25_000, 0.02, 300, 10, 120
METHOD_SHARE = 0.4


def solve(problem: Problem) -> Theorem | None:
    if not isinstance(answer := _glance(problem), str):
        return answer
    terms = [problem.gap, *(fact.formula for fact in problem.setting.about(problem.gap))]
    if answer == "sat" and not any(map(applications, terms)):
        return None
    if pieces := pieces_in(problem.gap):
        return _by_pieces(problem, pieces[-1]) if len(pieces) <= MAX_SPLITS else None
    if proof := by_tangent_lines(problem.within(METHOD_SHARE)):
        return proof
    methods: list[Tactic] = [lambda task: _smooth(task, terms)]
    if pieces := pieces_in(*terms[1:]):
        methods.append(lambda task: _by_pieces(task, pieces[-1]))
    elif choices := [fact for fact in problem.setting.about(problem.gap) if alternatives(fact.formula)]:
        methods.append(lambda task: _by_alternatives(task, choices[0]))
    return problem.first(methods, METHOD_SHARE)


def _by_alternatives(problem: Problem, choice: Theorem) -> Theorem | None:
    def branch(case: Problem) -> Theorem | None:
        return case.solved(setting=Setting(fact for fact in case.setting.facts if fact.formula is not choice.formula))

    return problem.by_cases(alternatives(choice.formula), branch)


def _smooth(problem: Problem, terms: list[Term]) -> Theorem | None:
    return by_function_laws(problem, _algebraic) if any(map(transcendental, terms)) else _algebraic(problem)


def _glance(problem: Problem) -> Theorem | str:
    if proof := signs.as_asked(problem.setting.by_form(problem.gap), problem.strict):
        return proof
    if problem.gap.size > GLANCE_SIZE:
        return "unknown"
    facts = problem.setting.about(problem.gap)
    laws = background([problem.gap, *(fact.formula for fact in facts)])
    return problem.ask_solver([*facts, *laws], GLANCE_EFFORT, GLANCE_SECONDS)


def _algebraic(problem: Problem) -> Theorem | None:
    """Functions other than roots count as unknowns here."""
    if roots_in(problem.gap):
        return by_radicals(problem, _rational)
    return _rational(problem)


def _rational(problem: Problem) -> Theorem | None:
    """Roots count as unknowns too."""
    reduction = Reduction(problem.gap).simplify(problem.setting)
    if reduction.term is problem.gap:
        return by_polynomials(problem)
    proof = problem.using(by_polynomials if roots_in(reduction.term) else problem.solver).solved(reduction.term)
    if proof and proof.rule != "remark" and reduction.term.size < MAX_SHOWN:
        proof = kernel.remark(proof, "denominators cleared")
    return proof and reduction.backward(proof)


def _by_pieces(problem: Problem, atom: Term) -> Theorem | None:
    test, values, _ = branches(atom)

    def branch(case: Problem, value: Term, condition: Theorem) -> Theorem | None:
        return case.rewritten(evident(eq(atom, value), condition))

    for condition, value in zip((test, ~test), values, strict=True):
        if known := problem.setting.check(condition):
            return branch(problem, value, known)
    conditions = iter(zip(values, map(kernel.assume, (test, ~test)), strict=True))
    return problem.by_cases([test, ~test], lambda case: branch(case, *next(conditions)))
