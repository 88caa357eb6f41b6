"""The named facts about functions that a proof rests on.

The solver is handed every cheap fact about the terms in a goal, so each of its steps is asked which ones it needed.
That has a small budget, and a step that is not examined within it names no fact.
"""

from typing import NamedTuple, cast

from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.kernel.encoding import Logic
from claimbook.kernel.normal import normal
from claimbook.prove.cores import unsat_core
from claimbook.prove.laws.law import NAMES
from claimbook.terms import Term, implies

SECONDS, EFFORT = 0.05, 10_000


class Fact(NamedTuple):
    formula: Term
    name: str


class _Clause(NamedTuple):
    """A part of a premise."""

    seen: Term  # by the solver
    fact: Fact | None


def used_facts(theorem: Theorem) -> list[Fact]:
    """The earliest first."""
    budget, found = Budget(SECONDS), dict[Fact, None]()
    waiting, seen = [theorem], {theorem}
    for step in waiting:  # grows, from the conclusion back
        if step in NAMES:
            found |= dict.fromkeys(_facts_in(step))
            continue
        premises = _given(step)
        named = sum(bool(NAMES.get(_source(premise))) for premise in premises)
        # A rule needs the one fact that it is given. Several may have been handed over just in case.
        if named > 1 or (named and step.rule == "smt"):
            found |= dict.fromkeys(reversed(_needed(step, premises, budget)))
            premises = [premise for premise in premises if _source(premise) not in NAMES]
        waiting += [premise for premise in dict.fromkeys(premises) if premise not in seen]
        seen.update(premises)
    return list(reversed(found))


def _given(step: Theorem) -> list[Theorem]:
    """The premises, and for a step that the solver proved in general, all that it was then applied to."""
    major, minors = step, list[Theorem]()
    while major.rule == "modus_ponens":
        major, minor = major.premises
        minors.insert(0, minor)
    is_general = minors and major.rule == "specialise" and major not in NAMES and _is_by_solver(major)
    return minors if is_general else step.premises


def _is_by_solver(instance: Theorem) -> bool:
    """Whether it is an instance of what the solver proved from nothing."""
    while instance.rule in ("specialise", "generalise"):
        instance = instance.premises[0]
    return instance.rule == "smt" and not instance.premises


def _facts_in(law: Theorem) -> list[Fact]:
    """A law with several names has one for each part of its conclusion."""
    names, formula = NAMES[law], law.formula
    if len(names) < 2:
        return [Fact(formula, name) for name in names]
    *guard, conclusion = formula.args if formula.op == "implies" else [formula]
    return [Fact(implies(*guard, part), name) for part, name in zip(conclusion.args, names, strict=True)]


def _source(premise: Theorem) -> Theorem:
    """The theorem of which this is the normal form, or itself."""
    is_normalised = premise.rule == "modus_ponens" and premise.premises[0].rule == "normalise"
    return premise.premises[1] if is_normalised else premise


def _clauses(premise: Theorem) -> list[_Clause]:
    source = _source(premise)
    facts = _facts_in(source) if source in NAMES else []
    parts = [_Clause(fact.formula if source is premise else normal(fact.formula), fact) for fact in facts]
    return parts or [_Clause(premise.formula, None)]


def _needed(step: Theorem, premises: list[Theorem], budget: Budget) -> list[Fact]:
    clauses = [_Clause(~step.formula, None), *(clause for premise in premises for clause in _clauses(premise))]
    # The linear solver is the quickest, and most steps need no more once the facts are given.
    logics: list[Logic] = ["linear", cast(Logic, step.arguments[0]) if step.rule == "smt" else "real"]
    for logic in dict.fromkeys(logics):
        if (core := unsat_core([clause.seen for clause in clauses], logic, EFFORT, budget)) is not None:
            return _irredundant([clauses[k] for k in core], logic, budget)
    return []


def _irredundant(clauses: list[_Clause], logic: Logic, budget: Budget) -> list[Fact]:
    """The solver's core may hold a fact that the others can do without."""
    named = [clause for clause in clauses if clause.fact]
    if len(named) > 1:
        for candidate in reversed(named):
            others = [clause for clause in clauses if clause is not candidate]
            if unsat_core([clause.seen for clause in others], logic, EFFORT, budget) is not None:
                clauses = others
    return [clause.fact for clause in clauses if clause.fact]
