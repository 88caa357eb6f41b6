"""Equations among the hypotheses that name a root or a logarithm, and those that are simpler in logarithms."""

from collections.abc import Iterator
from fractions import Fraction

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.functions import exp, log
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import from_monomials, monomials
from claimbook.prove.derived import backwards, converted, evident, follows
from claimbook.prove.facts import applications, facts_about
from claimbook.prove.goal import Goal
from claimbook.prove.methods.reductions.sides import multiplicands, need
from claimbook.prove.portfolio import prove
from claimbook.symbolic.polynomials import MAX_ROOT, Root
from claimbook.terms import OPPOSITE, REAL, ZERO, Term, add, eq, make, substitute, subterms

SIDE_SHARE, SIGN_EFFORT = 0.2, 30_000


def by_solving(goal: Goal) -> Theorem | None:
    for fact in goal.facts:
        if fact.formula.op == "eq" and fact.formula.args[0].sort.numeric:
            for x, values in _solutions(fact.formula, goal):
                return _substituted(goal, fact, x, values)
    return _by_logarithms(goal)


def _solutions(equation: Term, goal: Goal) -> Iterator[tuple[Term, list[Term]]]:
    """Each variable that occurs in just one term, as a power or inside exp or log, with the values it may have."""
    terms = monomials(normal(equation.args[0] - equation.args[1]))
    for monomial, coefficient in terms.items():
        if len(monomial) != 1:
            continue
        ((atom, degree),) = monomial
        rest = normal(from_monomials({m: c for m, c in terms.items() if m != monomial}) / -coefficient)
        x = atom.args[0] if atom.op in ("exp", "log") and degree == 1 else atom
        if x.op != "var" or x.sort is not REAL or x in rest.free or not _is_only_named(x, rest, goal):
            continue
        if x is not atom:
            yield x, [log(rest) if atom.op == "exp" else exp(rest)]
        elif 1 < degree <= MAX_ROOT:
            yield x, [Root(rest, degree).term, -Root(normal(-rest) if degree % 2 else rest, degree).term]


def _is_only_named(x: Term, value: Term, goal: Goal) -> bool:
    """Whether x stands for a constant, or for a term in the one variable that the goal's functions act on."""
    curved = frozenset[Term]().union(*(part.free for part in applications(goal.formula)))
    return not value.free or (x not in curved and len(value.free) == 1 and value.free <= (curved or value.free))


def _substituted(goal: Goal, fact: Theorem, x: Term, values: list[Term]) -> Theorem:
    """The goal with each value in the place of x, leaving out a value that the facts exclude."""
    laws = facts_about([fact.formula, *values])

    def quickly(formula: Term) -> Theorem | None:
        return follows(formula, [*goal.facts, *laws], goal.budget.part(SIDE_SHARE), effort=SIGN_EFFORT)

    def with_value(equation: Theorem) -> Theorem:
        others = [converted(f, kernel.rewrite(f.formula, equation)) for f in goal.facts if f is not fact]
        needed = [f for f in others if f in goal.facts or not _is_idle(f, others, goal)]
        change = kernel.rewrite(goal.formula, kernel.remark(equation, "solving the hypothesis"))
        return backwards(change, need(goal.but(facts=needed), change.formula.args[1]))

    cases = [eq(x, value) for value in values]
    if equation := next(filter(None, map(quickly, cases)), None):
        return with_value(equation)
    if len(cases) > 1 and (either := quickly(make("or", *cases))):
        return evident(goal.formula, either, *(kernel.discharge(c, with_value(kernel.assume(c))) for c in cases))
    raise Rejected("the equation is not solved")


def _is_idle(fact: Theorem, facts: list[Theorem], goal: Goal) -> bool:
    """Whether a rewritten fact, such as the sign of a root, follows from those that were not rewritten."""
    known = [*(other for other in facts if other in goal.facts), *facts_about([fact.formula])]
    return follows(fact.formula, known, goal.budget.part(SIDE_SHARE), effort=SIGN_EFFORT) is not None


def _by_logarithms(goal: Goal) -> Theorem | None:
    """Where the goal sees some variables only through their logarithms, take logarithms of facts on their products."""
    logarithms = [part for part in subterms(goal.formula) if part.op == "log" and part.args[0].op == "var"]
    inside = goal.formula.free - substitute(goal.formula, dict.fromkeys(logarithms, ZERO)).free
    facts = [_in_logarithms(fact, inside, goal) or fact for fact in goal.facts]
    return need(goal.but(facts=facts), goal.formula) if facts != [*goal.facts] else None


def _in_logarithms(fact: Theorem, inside: frozenset[Term], goal: Goal) -> Theorem | None:
    formula = fact.formula
    if formula.op not in OPPOSITE or len(formula.free) < 2 or not formula.free <= inside:
        return None
    sides = [[*map(_logarithm, multiplicands(side))] for side in formula.args]
    if any(term is None for side in sides for term in side):
        return None
    spread = make(formula.op, *(add(*(term for term in side if term is not None)) for side in sides))
    proof = prove(goal.but(formula=spread, budget=goal.budget.part(SIDE_SHARE)), "algebra")
    return kernel.remark(proof, "taking logarithms") if proof else None


def _logarithm(factor: Term) -> Term | None:
    """Of a constant, a variable, or a constant power of one."""
    if factor.op == "exp" and not factor.free:
        return factor.args[0]
    if factor.op == "var" or not factor.free:
        return log(factor)
    if factor.op in ("div", "sqrt") or (factor.op == "pow" and not factor.args[1].free):
        base, power = (
            factor.args if factor.op == "pow" else (factor.args[-1], -1 if factor.op == "div" else Fraction(1, 2))
        )
        return None if (inner := _logarithm(base)) is None else power * inner
    return None
