"""Derived rules: small combinations of kernel rules that every prover needs."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.encoding import Logic
from claimbook.kernel.normal import normal
from claimbook.prove.general import Law, general
from claimbook.terms import BOOL, REAL, TRUE, Sort, Term, apply, eq, implies, make, opened

EFFORT = 1_000_000
MAX_PAIRED = 12  # a longer conjunction goes to the solver, since its lemma would seldom be used again


def follows(
    goal: Term, facts: Iterable[Theorem], budget: Budget, logic: Logic = "real", effort: int = EFFORT
) -> Theorem | None:
    """One attempt by the solver."""
    with suppress(Rejected):
        if not budget.spent:
            return kernel.smt(logic, goal, *facts, effort=effort, seconds=budget.left)
    return None


def evident(goal: Term, *facts: Theorem) -> Theorem:
    """A step of propositional logic, congruence or linear arithmetic that the caller knows to be valid."""
    return next((fact for fact in facts if fact.formula is goal), None) or kernel.smt("linear", goal, *facts)


def chain(major: Theorem, *minors: Theorem) -> Theorem:
    """From p → q → r, p and q, conclude r."""
    for minor in minors:
        major = kernel.modus_ponens(major, minor)
    return major


def cut(theorem: Theorem, *proofs: Theorem) -> Theorem:
    """Replace hypotheses of a theorem by proofs of them."""
    for proof in proofs:
        if proof.formula in theorem.hypotheses and proof.formula not in proof.hypotheses:
            theorem = kernel.modus_ponens(kernel.discharge(proof.formula, theorem), proof)
    return theorem


def backwards(equation: Theorem, right: Theorem) -> Theorem:
    """From p = q and q, conclude p."""
    left = equation.formula.args[0]
    if left is right.formula:
        return right
    return chain(_converse(left, right.formula), equation, right)


@general(BOOL, BOOL)
def _converse(p: Term, q: Term) -> Theorem:
    return evident(implies(eq(p, q), q, p))


@cache
def truth() -> Theorem:
    return evident(TRUE)


def converted(theorem: Theorem, equation: Theorem) -> Theorem:
    """From p and p = q, conclude q."""
    return theorem if equation.formula.args[1] is theorem.formula else kernel.modus_ponens(equation, theorem)


@lru_cache(maxsize=20_000)
def normalised(theorem: Theorem) -> Theorem:
    return converted(theorem, kernel.normalise(theorem.formula))


def restated(theorem: Theorem, goal: Term) -> Theorem:
    """The goal, from a theorem with the same normal form."""
    return theorem if theorem.formula is goal else backwards(kernel.normalise(goal), normalised(theorem))


@cache
def _transitivity(sort: Sort) -> Law:
    return general(sort, sort, sort)(lambda x, y, z: evident(implies(eq(x, y), eq(y, z), eq(x, z))))


def transitive(first: Theorem, second: Theorem) -> Theorem:
    """From a = b and b = c, conclude a = c."""
    (a, b), c = first.formula.args, second.formula.args[1]
    if a is b or b is c:
        return second if a is b else first
    return chain(_transitivity(REAL if a.sort.numeric else a.sort)(a, b, c), first, second)


def continued(equation: Theorem, *steps: Theorem) -> Theorem:
    """From a = b, conclude a = (b, rewritten by the steps and then normalised, if they change it)."""
    rewriting = kernel.rewrite(equation.formula.args[1], *steps)
    before, after = rewriting.formula.args
    return equation if after is before else transitive(transitive(equation, rewriting), kernel.normalise(after))


def rewritten(theorem: Theorem, *equations: Theorem) -> Theorem:
    """With the right side of each equation in place of its left."""
    return converted(theorem, kernel.rewrite(theorem.formula, *equations))


def conditions(law: Theorem) -> tuple[Term, ...]:
    """The parts of a law's guard."""
    if law.formula.op != "implies":
        return ()
    return guard.args if (guard := law.formula.args[0]).op == "and" else (guard,)


def discharged(law: Theorem, prove: Callable[[Term], Theorem | None]) -> Theorem | None:
    """The conclusion of a law, if each of its conditions holds by its normal form or is proved."""
    proofs = []
    for condition in conditions(law):
        if not (proof := restated(truth(), condition) if normal(condition) is TRUE else prove(condition)):
            return None
        proofs.append(proof)
    return chain(law, conjoined(proofs)) if len(proofs) > 1 else chain(law, *proofs)


def close(variables: Sequence[Term], hypotheses: Sequence[Term], theorem: Theorem) -> Theorem:
    """∀ variables. hypotheses → formula"""
    for hypothesis in reversed(hypotheses):
        theorem = kernel.discharge(hypothesis, theorem)
    for variable in reversed(variables):
        theorem = kernel.generalise(variable, theorem)
    return theorem


@lru_cache(maxsize=20_000)
def conjuncts(theorem: Theorem) -> Sequence[Theorem]:
    parts = theorem.formula.args
    if theorem.formula.op != "and":
        return (theorem,)
    if len(parts) > MAX_PAIRED:
        each = [evident(part, theorem) for part in parts]
    else:
        each = [chain(_projection(len(parts), k)(*parts), theorem) for k in range(len(parts))]
    return tuple(leaf for part in each for leaf in conjuncts(part))


def conjoined(parts: Sequence[Theorem]) -> Theorem:
    """The conjunction of two or more theorems."""
    if len(parts) > MAX_PAIRED:
        return evident(make("and", *(part.formula for part in parts)), *parts)
    return chain(_pairing(len(parts))(*(part.formula for part in parts)), *parts)


@cache
def _pairing(count: int) -> Law:
    return general(*[BOOL] * count)(lambda *parts: evident(implies(*parts, make("and", *parts))))


@cache
def _projection(count: int, k: int) -> Law:
    return general(*[BOOL] * count)(lambda *parts: evident(implies(make("and", *parts), parts[k])))


def instance(universal: Term, *values: Term) -> Theorem:
    """(∀x. p(x)) → p(t)"""
    return kernel.discharge(universal, kernel.specialise(kernel.assume(universal), *values))


def witness_hypothesis(predicate: Term, name: Term) -> Term:
    """(∃x. p(x)) → p(c). It may be assumed of a fresh variable c, then taken away by `forget`."""
    return implies(make("exists", predicate), apply(predicate, name))


def forget(theorem: Theorem, predicate: Term, name: Term) -> Theorem:
    """Take away `witness_hypothesis`, once nothing else in the theorem mentions the variable."""
    hypothesis = witness_hypothesis(predicate, name)
    if hypothesis not in theorem.hypotheses:
        return theorem
    general = close([name], [hypothesis], theorem)
    return kernel.modus_ponens(kernel.specialise(general, make("choose", predicate)), kernel.choice(predicate))


def introduce(goal: Term, facts: Sequence[Theorem]) -> tuple[Term, list[Theorem], Callable[[Theorem], Theorem]]:
    """Strip a goal's leading quantifiers and antecedents.

    Gives what is left, the antecedents as new facts, and the function that takes a proof of what is left to the goal.
    """
    avoid = [goal, *(term for fact in facts for term in (fact.formula, *fact.hypotheses))]
    stripped: list[tuple[bool, Term]] = []
    while goal.op in ("forall", "implies"):
        binds = goal.op == "forall"
        part, goal = opened(goal.args[0], avoid) if binds else goal.args
        stripped.append((binds, part))
        avoid.append(part)

    def finish(theorem: Theorem) -> Theorem:
        for binds, part in reversed(stripped):
            theorem = kernel.generalise(part, theorem) if binds else kernel.discharge(part, theorem)
        return theorem

    return goal, [kernel.assume(part) for binds, part in stripped if not binds], finish
