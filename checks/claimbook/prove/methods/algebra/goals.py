"""From a formula to the signs that make it true."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.derived import backwards, conjoined, evident, follows, restated, rewritten, truth
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.equations import identity
from claimbook.prove.methods.algebra.integers import by_residues, integer_splits
from claimbook.prove.methods.algebra.polynomials import transcendental
from claimbook.prove.methods.algebra.problem import LEVELS, Memory, Problem
from claimbook.prove.methods.algebra.rewriting import rewriter
from claimbook.prove.methods.algebra.setting import Setting, background
from claimbook.prove.methods.algebra.strategy import solve
from claimbook.terms import FALSE, INT, ZERO, Term, disjunction, subterms

_SECONDS = (1.2, 2.0, float("inf"))  # at most, for each level


def prove_goal(goal: Term, facts: Sequence[Theorem], budget: Budget) -> Theorem | None:
    """Try every method briefly, then each for longer."""
    with suppress(Rejected):  # a polynomial is too large to expand
        start, target = Problem(ZERO, False, Setting(facts), budget, 0, solve, Memory(budget)), normal(goal)
        for level in range(LEVELS):
            problem = replace(start, level=level, budget=budget.part(at_most=max(_SECONDS[level], budget.left / 4)))
            if proof := problem.first([partial(_formula, goal=target), partial(_whole, goal=target)], 0.85):
                return restated(proof, goal)
    return None


def _whole(problem: Problem, goal: Term) -> Theorem | None:
    """The methods that need no particular shape of goal."""
    facts = problem.setting.facts
    terms = [goal, *problem.setting.formulas]
    if any((part.sort is INT and part.free) or part.op == "apply" for part in subterms(*terms, under_binders=False)):
        effort, known = problem.limit(100_000, 1_000_000, 10_000_000), [*facts, *background(terms)]
        split = follows(goal, [*known, *integer_splits(terms)], problem.budget.part(0.4), "real", effort)
        if proof := split or follows(goal, known, problem.budget.part(0.6), "mixed", effort):
            return proof
        if proof := by_residues(goal, facts, problem.budget.part(0.5)):
            return proof
    if goal.op in ("le", "lt"):
        gap = normal(goal.args[1] - goal.args[0])
        if replace(problem, gap=gap, strict=goal.op == "lt").looks_false():
            return None
    if not any(map(transcendental, terms)):
        compares = goal.op in ("le", "lt") and not problem.level
        return (
            None
            if compares
            else follows(goal, [*facts, *background(terms)], problem.budget, effort=problem.limit(10**5, 10**6, 10**8))
        )
    from claimbook.prove.methods.algebra.refinement import by_refinement

    equations = rewriter(problem.setting, fully=problem.level == 1).equations(terms)
    step, known = kernel.rewrite(goal, *equations), [rewritten(f, *equations) for f in facts]
    proof = by_refinement(
        step.formula.args[1], known, problem.limit(4, 12, 30), problem.budget.part(at_most=problem.limit(0.1, 0.3, 1))
    )
    return proof and backwards(step, proof)


def _formula(problem: Problem, goal: Term) -> Theorem | None:
    match goal:
        case Term("true"):
            return truth()
        case Term("and", parts):
            proofs = []
            for part in parts:
                if not (proof := _formula(problem, part) or _whole(problem.within(0.3), part)):
                    return None
                proofs.append(proof)
            return conjoined(proofs)
        case Term("implies", (antecedent, consequent)):
            proof = _formula(_assuming(problem, antecedent), consequent)
            return proof and kernel.discharge(antecedent, proof)
        case Term("or", options):
            return _one_of(problem, goal, options)
        case Term("le" | "lt", (left, right)):
            proof = problem.solved(right - left, goal.op == "lt")
            return proof and backwards(signs.as_sign(goal), proof)
        case Term("eq", (left, right)) if left.sort.numeric:
            proof = identity(right - left, problem.setting)
            return (
                backwards(signs.as_sign(goal), proof)
                if proof
                else _via(problem, goal, (left <= right) & (right <= left))
            )
        case Term("not", (Term("eq", (left, right)),)) if left.sort.numeric:
            return _via(problem.within(0.5), goal, left < right) or _via(problem, goal, right < left)
        case Term("not", (Term("le" | "lt" as op, (left, right)),)):
            return _via(problem, goal, right < left if op == "le" else right <= left)
        case Term("false"):
            return _contradiction(problem)
    return None


def _assuming(problem: Problem, *formulas: Term) -> Problem:
    return replace(problem, setting=problem.setting.given(*map(kernel.assume, formulas)))


def _via(problem: Problem, goal: Term, stronger: Term) -> Theorem | None:
    proof = _formula(problem, stronger)
    return proof and evident(goal, proof)


def _one_of(problem: Problem, goal: Term, options: Sequence[Term]) -> Theorem | None:
    for k, option in enumerate(options):
        others = ~disjunction(*options[:k], *options[k + 1 :])
        if proof := _formula(_assuming(problem.within(1 / (len(options) - k)), others), option):
            return evident(goal, kernel.discharge(others, proof))
    return None


def _contradiction(problem: Problem) -> Theorem | None:
    """Refute the most involved inequality among the facts from the rest."""
    facts = problem.setting.facts
    if not (inequalities := [fact for fact in facts if fact.formula.op in ("le", "lt")]):
        return None
    chosen = max(inequalities, key=lambda fact: fact.formula.size)
    proof = _formula(replace(problem, setting=Setting(f for f in facts if f is not chosen)), ~chosen.formula)
    return proof and evident(FALSE, proof, chosen)
