"""Which method to try on the sign of a term, cheapest first."""

from collections.abc import Iterator

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.prove.algebra import signs
from claimbook.prove.algebra.facts import applications
from claimbook.prove.algebra.inequalities import by_polynomials
from claimbook.prove.algebra.polynomials import transcendental
from claimbook.prove.algebra.problem import Method, Problem
from claimbook.prove.algebra.radicals import by_radicals, roots_in
from claimbook.prove.algebra.reduction import Reduction
from claimbook.prove.algebra.separable import by_tangent_lines
from claimbook.prove.algebra.setting import background
from claimbook.prove.algebra.transcendental import by_function_laws
from claimbook.prove.derived import evident
from claimbook.terms import Term, eq, subterms

GLANCE_EFFORT, GLANCE_SECONDS, GLANCE_SIZE, MAX_SPLITS = 25_000, 0.02, 300, 8


def solve(problem: Problem) -> Theorem | None:
    if not isinstance(answer := _glance(problem), str):
        return answer
    terms = [problem.gap, *(fact.formula for fact in problem.setting.about(problem.gap))]
    if answer == "sat" and not any(map(applications, terms)):
        return None
    if pieces := _piecewise(problem.gap):
        return _by_pieces(problem, pieces[-1]) if len(pieces) <= MAX_SPLITS else None
    for method in _methods(problem, terms):
        if proof := method(problem.within(0.8)):
            return proof
    return None


def _methods(problem: Problem, terms: list[Term]) -> Iterator[Method]:
    yield by_tangent_lines
    if any(map(transcendental, terms)):
        yield lambda task: by_function_laws(task, _algebraic)
    else:
        yield _algebraic
    if pieces := _piecewise(*terms[1:]):
        yield lambda task: _by_pieces(task, pieces[-1])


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
    if roots_in(problem.gap) and (proof := by_radicals(problem.within(0.8))):
        return proof
    reduction = Reduction(problem.gap).simplify(problem.setting)
    if reduction.term is problem.gap:
        return by_polynomials(problem)
    proof = problem.using(_polynomial if roots_in(reduction.term) else problem.solver).solved(reduction.term)
    return proof and reduction.backward(
        kernel.remark(proof, "denominators cleared") if reduction.term.size < 120 else proof
    )


def _polynomial(problem: Problem) -> Theorem | None:
    return by_polynomials(problem.using(solve))


def _piecewise(*terms: Term) -> list[Term]:
    parts = subterms(*terms, under_binders=False)
    return [part for part in parts if part.op in ("abs", "min", "max", "ite") and part.sort.numeric]


def _by_pieces(problem: Problem, atom: Term) -> Theorem | None:
    match atom.op, atom.args:
        case "abs", (x,):
            test, values = x >= 0, (x, -x)
        case "ite", (test, *branches):
            values = (branches[0], branches[1])
        case _:
            test, values = atom.args[0] <= atom.args[1], atom.args if atom.op == "min" else atom.args[::-1]

    def branch(case: Problem, value: Term, condition: Theorem) -> Theorem | None:
        return case.rewritten(evident(eq(atom, value), condition))

    for condition, value in zip((test, ~test), values, strict=True):
        if known := problem.setting.check(condition):
            return branch(problem, value, known)
    conditions = iter(zip(values, map(kernel.assume, (test, ~test)), strict=True))
    return problem.by_cases([test, ~test], lambda case: branch(case, *next(conditions)))
