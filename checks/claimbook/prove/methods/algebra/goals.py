"""From a formula to the signs that make it true."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.attempts import first_proof
from claimbook.prove.connectives import after_replacing, both_ways, each_part, from_stronger, remaining_option
from claimbook.prove.derived import backwards, evident, follows, restated, rewritten, truth
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.equations import identity
from claimbook.prove.methods.algebra.integers import by_residues, integer_splits
from claimbook.prove.methods.algebra.polynomials import transcendental
from claimbook.prove.methods.algebra.problem import LEVELS, Memory, Problem
from claimbook.prove.methods.algebra.rewriting import rewriter
from claimbook.prove.methods.algebra.setting import Setting, background
from claimbook.prove.methods.algebra.strategy import solve
from claimbook.symbolic.formulas import without_negations
from claimbook.terms import FALSE, INT, ZERO, Term, subterms

# For each level.
_SECONDS = (1.2, 2.0, float("inf"))
_INTEGER_EFFORTS, _REAL_EFFORTS = (10**5, 10**6, 10**7), (10**5, 10**6, 10**8)
_REFINEMENTS, _REFINEMENT_SECONDS = (4, 12, 30), (0.1, 0.3, 1)
# Of the budget that is left.
LEVEL_SHARE, FORMULA_SHARE, PART_SHARE = 0.25, 0.85, 0.3
SPLITS_SHARE, MIXED_SHARE, RESIDUES_SHARE = 0.4, 0.6, 0.5


def prove_goal(goal: Term, facts: Sequence[Theorem], budget: Budget) -> Theorem | None:
    """Try every method briefly, then each for longer."""
    with suppress(Rejected):  # a polynomial is too large to expand
        start, target = Problem(ZERO, False, Setting(facts), budget, 0, solve, Memory(budget)), normal(goal)
        for level in range(LEVELS):
            problem = replace(
                start, level=level, budget=budget.part(at_most=max(_SECONDS[level], LEVEL_SHARE * budget.left))
            )
            if proof := problem.first([partial(_formula, goal=target), partial(_whole, goal=target)], FORMULA_SHARE):
                return restated(proof, goal)
    return None


def _whole(problem: Problem, goal: Term) -> Theorem | None:
    """The methods that need no particular shape of goal."""
    facts = problem.setting.facts
    terms = [goal, *problem.setting.formulas]
    if any((part.sort is INT and part.free) or part.op == "apply" for part in subterms(*terms, under_binders=False)):
        effort, known = problem.limit(*_INTEGER_EFFORTS), [*facts, *background(terms)]
        split = follows(goal, [*known, *integer_splits(terms)], problem.budget.part(SPLITS_SHARE), "real", effort)
        if proof := split or follows(goal, known, problem.budget.part(MIXED_SHARE), "mixed", effort):
            return proof
        if proof := by_residues(goal, facts, problem.budget.part(RESIDUES_SHARE)):
            return proof
    if goal.op in ("le", "lt"):
        gap = normal(goal.args[1] - goal.args[0])
        if replace(problem, gap=gap, strict=goal.op == "lt").looks_false():
            return None
    if not any(map(transcendental, terms)):
        if goal.op in ("le", "lt") and not problem.level:
            return None
        return follows(goal, [*facts, *background(terms)], problem.budget, effort=problem.limit(*_REAL_EFFORTS))
    from claimbook.prove.methods.algebra.refinement import by_refinement

    equations = rewriter(problem.setting, fully=problem.level == 1).equations(terms)
    known = [rewritten(fact, *equations) for fact in facts]
    rounds, budget = problem.limit(*_REFINEMENTS), problem.budget.part(at_most=problem.limit(*_REFINEMENT_SECONDS))
    return after_replacing(goal, equations, lambda simpler: by_refinement(simpler, known, rounds, budget))


def _formula(problem: Problem, goal: Term) -> Theorem | None:
    prove = partial(_formula, problem)
    match goal:
        case Term("true"):
            return truth()
        case Term("and"):
            return each_part(goal, lambda part: prove(part) or _whole(problem.within(PART_SHARE), part))
        case Term("implies", (antecedent, consequent)):
            proof = _formula(_assuming(problem, antecedent), consequent)
            return proof and kernel.discharge(antecedent, proof)
        case Term("or"):
            return _one_of(problem, goal)
        case Term("ge" | "gt"):
            proof = prove(normal(goal))
            return proof and restated(proof, goal)
        case Term("le" | "lt", (left, right)):
            proof = problem.solved(right - left, goal.op == "lt")
            return proof and backwards(signs.as_sign(goal), proof)
        case Term("eq", (left, right)) if left.sort.numeric:
            proof = identity(right - left, problem.setting)
            return backwards(signs.as_sign(goal), proof) if proof else both_ways(goal, prove)
        case Term("not", (Term("eq", (left, right)),)) if left.sort.numeric:
            less = from_stronger(goal, left < right, partial(_formula, problem.within(1 / 2)))
            return less or from_stronger(goal, right < left, prove)
        case Term("not", (Term("le" | "lt"),)):
            return from_stronger(goal, without_negations(goal), prove)
        case Term("false"):
            return _contradiction(problem)
    return None


def _assuming(problem: Problem, *formulas: Term) -> Problem:
    return replace(problem, setting=problem.setting.given(*map(kernel.assume, formulas)))


def _one_of(problem: Problem, goal: Term) -> Theorem | None:
    def attempt(k: int) -> Theorem | None:
        share = problem.within(1 / (len(goal.args) - k))
        return remaining_option(
            goal, goal.args[k], lambda option, denials: _formula(_assuming(share, *denials), option)
        )

    return first_proof(range(len(goal.args)), attempt, problem.budget)


def _contradiction(problem: Problem) -> Theorem | None:
    """Refute the most involved inequality among the facts from the rest."""
    facts = problem.setting.facts
    if not (inequalities := [fact for fact in facts if fact.formula.op in ("le", "lt")]):
        return None
    chosen = max(inequalities, key=lambda fact: fact.formula.size)
    proof = _formula(replace(problem, setting=Setting(f for f in facts if f is not chosen)), ~chosen.formula)
    return proof and evident(FALSE, proof, chosen)
