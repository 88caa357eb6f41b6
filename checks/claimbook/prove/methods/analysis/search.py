"""The way in: a goal and its facts become a formula in real variables, and the region where it must hold."""

from collections.abc import Sequence

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.numeric.sampling.bounds import bounds_on
from claimbook.prove.derived import close, conjuncts, evident
from claimbook.prove.goal import Goal
from claimbook.prove.methods.analysis.canonical import by_identity
from claimbook.prove.methods.analysis.formulas import prove_formula
from claimbook.prove.methods.analysis.region import Region
from claimbook.prove.portfolio import Hopeless, prove
from claimbook.prove.unknowns import is_numerical, named, names_for, rounding, sharpened, unknowns
from claimbook.terms import INT, Term, eq, make

MAX_PEELED = 12
ALGEBRA_SHARE = 0.4


class Relaxation:
    """A goal and its facts, with every unknown read as an arbitrary real number."""

    def __init__(self, goal: Term, facts: Sequence[Theorem]) -> None:
        self.goal = goal
        self.facts = [part for fact in facts for part in conjuncts(fact) if is_numerical(part.formula)]
        self.facts += [evident(bound) for unknown in unknowns(goal) for bound in rounding(unknown)]
        self.names = names_for([goal, *(fact.formula for fact in self.facts)])
        self.sources = {named(sharpened(fact.formula), self.names): fact for fact in self.facts}
        self.region = Region(tuple(self.sources), Budget(0), prove_formula, Budget(0))

    @property
    def plausible(self) -> bool:
        """Whether the relaxed goal holds at every sample point."""
        goal = named(self.goal, self.names)
        return is_numerical(self.goal) and self.region.cloud(goal).allows(goal)

    def prove(self, budget: Budget) -> Theorem | None:
        if not self.plausible or (proof := self.region.within(budget).prove(named(self.goal, self.names))) is None:
            return None
        used = [hypothesis for hypothesis in self.sources if hypothesis in proof.hypotheses]
        proof = kernel.specialise(close(list(self.names.values()), used, proof), *self.names)
        for hypothesis in used:
            proof = kernel.modus_ponens(proof, evident(proof.formula.args[0], self.sources[hypothesis]))
        return proof


def _variable_facts(goal: Goal) -> list[Theorem]:
    return [fact for fact in goal.facts if unknowns(fact.formula)]


def by_screening(goal: Goal) -> Theorem | None:
    """Where the goal fails over the reals, only this can help: that a number is whole, or two unknowns are equal."""
    if Relaxation(goal.formula, _variable_facts(goal)).plausible:
        return None
    hidden = any(unknown.op != "var" or unknown.sort is INT for term in goal.terms for unknown in unknowns(term))
    if hidden and (theorem := prove(goal.but(budget=goal.budget.part(ALGEBRA_SHARE)), "algebra") or by_analysis(goal)):
        return theorem
    raise Hopeless


def by_analysis(goal: Goal) -> Theorem | None:
    return _peeling(goal.formula, _variable_facts(goal), goal.budget, MAX_PEELED)


def by_closed_identity(goal: Goal) -> Theorem | None:
    """An equation between closed numbers, by the laws of exp, log and roots."""
    if unknowns(goal.formula):
        return None
    left, right = goal.formula.args
    return by_identity(left, right, Region((), goal.budget, prove_formula, goal.budget))


def _peeling(goal: Term, facts: Sequence[Theorem], budget: Budget, count: int) -> Theorem | None:
    """Where the goal fails between integers, take an integer's first values one at a time."""
    relaxation = Relaxation(goal, facts)
    if relaxation.plausible or not is_numerical(goal):
        return relaxation.prove(budget)
    if count and not budget.spent:
        for n, name in relaxation.names.items():
            ends = [b for b in bounds_on(name, relaxation.sources) if b.value.op == "num"]
            if n.op == "var" and n.sort is INT and n in goal.free and ends:
                end = ends[0]
                first = normal(make("ceil" if end.side > 0 else "floor", end.value))
                cases = [eq(n, first), end._replace(value=normal(first + end.side), strict=False).on(n)]
                branches = []
                for case, remaining in zip(cases, (0, count - 1), strict=True):
                    if (proof := _peeling(goal, [*facts, kernel.assume(case)], budget, remaining)) is None:
                        return None
                    branches.append(kernel.discharge(case, proof))
                return evident(goal, *branches, *relaxation.facts)
    return None
