"""Compare two terms of one shape part by part, down to the entries that they read."""

from collections import ChainMap
from collections.abc import Callable
from contextlib import suppress

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.prove.derived import backwards, chain, close, conjoined, conjuncts, converted, evident, restated
from claimbook.prove.folds import fold_lemma
from claimbook.prove.goal import Goal
from claimbook.prove.methods.congruence.laws import case_law, congruent, unrolled
from claimbook.prove.portfolio import demand
from claimbook.prove.schemes import as_quantifier, induct
from claimbook.terms import INT, ZERO, Sort, Term, apply, eq, fresh, implies, make, substitute, within
from claimbook.terms.binding import spine
from claimbook.terms.sameness import is_respect

PAIR_SHARE, GUARD_SHARE = 0.3, 0.3
_FOLD_LEMMAS = {"sum": "sum-eq", "prod": "prod-eq", "bigmax": "max-eq", "bigmin": "min-eq"}


class Comparison:
    """What is known at one place in the two terms: the guards around it, and which functions are related."""

    def __init__(self, goal: Goal, parent: "Comparison | None" = None) -> None:
        self.goal = goal
        self.guards: list[Theorem] = list(parent.guards) if parent else []
        self.related: dict[tuple[Term, Term], Theorem] = dict(parent.related) if parent else {}
        self._proved: ChainMap[tuple[Term, Term], Theorem] = parent._proved.new_child() if parent else ChainMap()

    @classmethod
    def of(cls, goal: Goal) -> "Comparison":
        comparison = cls(goal)
        for part in (part for fact in goal.facts for part in conjuncts(fact)):
            if is_respect(part.formula):
                comparison._learn(converted(part, kernel.unfold(part.formula, None)))
            elif all(variable.sort is INT for variable in part.formula.free):
                comparison.guards.append(part)
        return comparison

    def _learn(self, fact: Theorem) -> None:
        for part in conjuncts(fact):
            self.guards.append(part)
            if heads := _heads(part.formula):
                self.related[heads] = part

    def _supposing(self, *guards: Term) -> "Comparison":
        inner = Comparison(self.goal, self)
        for guard in guards:
            inner._learn(kernel.assume(guard))
        return inner

    def _fresh(self, sort: Sort, *terms: Term) -> Term:
        known = [*self.guards, *self.goal.facts]
        return fresh("z", sort, [*terms, *(term for fact in known for term in (fact.formula, *fact.hypotheses))])

    def _searched(self, formula: Term, share: float) -> Theorem:
        facts, budget = [*reversed(self.guards), *self.goal.facts], self.goal.budget.part(share)
        return demand(Goal(formula, facts, budget, self.goal.library, thorough=False))

    def _guard(self, formula: Term) -> Theorem:
        with suppress(Rejected):
            return evident(formula, *(guard for guard in self.guards if guard.formula.op != "forall"))
        return self._searched(formula, GUARD_SHARE)

    def holds(self, formula: Term, leaf: Callable[["Comparison", Term, Term], Theorem] | None = None) -> Theorem:
        """That two values are related, as `language.sameness` states it. `leaf` proves the equations inside."""
        match formula:
            case Term("forall", (predicate,)):
                point = self._fresh(predicate.sort.argument, formula)
                return kernel.generalise(point, self.holds(apply(predicate, point), leaf))
            case Term("implies", (guard, rest)):
                return kernel.discharge(guard, self._supposing(guard).holds(rest, leaf))
            case Term("and", (inside, equation)):
                return conjoined([self._guard(inside), self.holds(equation, leaf)])
        return (leaf or Comparison.equal)(self, *formula.args)

    def at_equal_arguments(self, left: Term, right: Term) -> Theorem:
        """That two applications of a map are equal, whatever the shapes of their arguments."""
        related = self._applied(left, right, Comparison._equal_somehow)
        indices, guards = list[Term](), list[Term]()
        while related.formula.op == "forall":  # a value that is an array: at one index, in place of two equal ones
            indices.append(self._fresh(related.formula.args[0].sort.argument, related.formula))
            related = kernel.specialise(related, indices[-1], indices[-1])
            guards.append(related.formula.args[0])
            related = chain(related, kernel.assume(guards[-1]))
        for index, guard in reversed(list(zip(indices, guards, strict=True))):
            related = close([index], [guard], related)
        return kernel.remark(related, "equal arguments give equal values")

    def _equal_somehow(self, left: Term, right: Term) -> Theorem:
        """Between entries at two equal indices, which the search is better at with one."""
        indices = [guard for guard in self.guards if guard.formula.op == "eq" and _heads(guard.formula)]
        step = kernel.rewrite(eq(left, right), *indices)
        rewritten = [converted(guard, kernel.rewrite(guard.formula, *indices)) for guard in self.guards]
        inner = Comparison(self.goal, self)
        inner.guards = [guard for guard in rewritten if guard.formula.op != "forall"]
        return backwards(step, inner._searched(step.formula.args[1], PAIR_SHARE))

    def equal(self, left: Term, right: Term) -> Theorem:
        if left is right:
            return kernel.rewrite(left)
        if self.goal.budget.spent:
            raise Rejected("the comparison is too long")
        if (left, right) not in self._proved:
            self._proved[left, right] = self._compared(left, right)
        return self._proved[left, right]

    def _compared(self, left: Term, right: Term) -> Theorem:
        head, other = spine(left)[0], spine(right)[0]
        if head.op == other.op == "recurse" and (head, other) not in self.related:
            self._learn(self._recursions(head, other))
        if (head, other) in self.related and not left.sort.parts:
            return self._applied(left, right)
        if head.op == other.op == "ite":
            return self._cases(left, right)
        if "lambda" in (left.op, right.op):
            equation = kernel.extensionality(left, right)
            return chain(equation, self.holds(equation.formula.args[0]))
        if not left.args or left.op != right.op or len(left.args) != len(right.args):
            return self._guard(eq(left, right))
        if left.op in ("and", "or", "implies"):
            return self._connected(left, right)
        if left.op in ("all", "any", *_FOLD_LEMMAS):
            return self._ranged(left, right)
        return congruent(left, [self.equal(*pair) for pair in zip(left.args, right.args, strict=True)])

    def _applied(
        self, left: Term, right: Term, leaf: Callable[["Comparison", Term, Term], Theorem] | None = None
    ) -> Theorem:
        (head, arguments), (other, others) = spine(left), spine(right)
        if (theorem := self.related.get((head, other))) is None:
            raise Rejected("the two functions are not known to be related")
        for pair in zip(arguments, others, strict=True):
            theorem = kernel.specialise(theorem, *pair)
            theorem = chain(theorem, self.holds(theorem.formula.args[0], leaf))
        return theorem

    def _connected(self, left: Term, right: Term) -> Theorem:
        """Each part guards those after it."""
        guards, parts = list[Term](), list[Theorem]()
        for part, other in zip(left.args, right.args, strict=True):
            parts.append(close([], guards, self._supposing(*guards).equal(part, other)))
            guards.append(~part if left.op == "or" else part)
        return evident(eq(left, right), *parts)

    def _cases(self, left: Term, right: Term) -> Theorem:
        (head, arguments), (other, others) = spine(left), spine(right)
        condition = head.args[0]
        facts = [self.equal(condition, other.args[0])]
        for branch, guard in ((1, condition), (2, ~condition)):
            values = apply(head.args[branch], *arguments), apply(other.args[branch], *others)
            facts.append(kernel.discharge(guard, self._supposing(guard).equal(*values)))
        for choice, applied in ((head, arguments), (other, others)):
            facts.append(case_law(choice.sort, len(applied))(*choice.args, *applied))
        return evident(eq(left, right), *facts)

    def _ranged(self, left: Term, right: Term) -> Theorem:
        (low, high, function), other = left.args, right.args[2]
        middle = make(left.op, low, high, other)
        limits = congruent(middle, [self.equal(*pair) for pair in zip(middle.args, right.args, strict=True)])
        index = self._fresh(INT, left, right)
        inside = within(low, index, high)
        if left.op in ("all", "any") and normal(as_quantifier(left)) is normal(left):
            entries = restated(self.equal(as_quantifier(left), as_quantifier(middle)), eq(left, middle))
            return evident(eq(left, right), entries, limits)
        each = close([index], [inside], self._supposing(inside).equal(apply(function, index), apply(other, index)))
        if (length := normal(high - low)).op == "num":  # a short range, which the normal form writes out
            facts = [kernel.specialise(each, low + k) for k in range(int(length.data))]
            facts = [converted(fact, kernel.normalise(fact.formula)) for fact in facts]
        if left.op in ("all", "any"):
            return evident(
                eq(left, right), restated(evident(normal(eq(left, middle)), *facts), eq(left, middle)), limits
            )
        lemma = fold_lemma(_FOLD_LEMMAS[left.op], low, high, function, other)
        premise = lemma.formula.args[0]
        entries = chain(lemma, restated(evident(normal(premise), *facts) if length.op == "num" else each, premise))
        if entries.formula.op == "implies":
            entries = chain(entries, self._guard(entries.formula.args[0]))
        return evident(eq(left, right), entries, limits)

    def _recursions(self, left: Term, right: Term) -> Theorem:
        """By induction. The state is compared as one of the arrays in play is, or else as a whole."""
        for (head, other), known in self.related.items():
            if head is not other and head.sort is left.sort and head.sort.parts:
                with suppress(Rejected):
                    return self._induction(left, right, substitute(known.formula, {head: left, other: right}))
        return self._induction(left, right, eq(left, right))

    def _induction(self, left: Term, right: Term, related: Term) -> Theorem:
        count, k = left.args[2], self._fresh(INT, related)

        def states(steps: Term) -> dict[Term, Term]:
            return {each: make("recurse", *each.args[:2], steps) for each in (left, right)}

        def after(steps: Term, *guards: Term) -> Theorem:
            equations = []
            for state in states(steps).values():
                step, start, _ = state.args
                value = start if steps is ZERO else apply(step, k, make("recurse", step, start, k))
                equations.append(unrolled(state, value, k >= 0))
            formula = kernel.rewrite(substitute(related, states(steps)), *equations)
            return backwards(formula, self._supposing(*guards).holds(formula.formula.args[1]))

        at_k = substitute(related, states(k))
        claim = implies(k <= count, at_k)
        stepped = close([], [at_k], after(k + 1, k >= 0, k + 1 <= count, at_k))
        stepped = evident(
            implies(k >= 0, claim, substitute(claim, {k: k + 1})), close([], [k >= 0, k + 1 <= count], stepped)
        )
        base = kernel.discharge(ZERO <= count, after(ZERO))
        general = kernel.specialise(induct(k, claim, ZERO, base, kernel.generalise(k, stepped)), count)
        whole = chain(general, self._guard(count >= 0), evident(count <= count))
        same = states(count)[right]
        counts = congruent(same, [self.equal(*pair) for pair in zip(same.args, right.args, strict=True)])
        return converted(whole, kernel.rewrite(whole.formula, counts))


def _heads(formula: Term) -> tuple[Term, Term] | None:
    """The two values that a formula relates, if it has the shape that `language.sameness` gives it."""
    count = 0
    while formula.op == "forall" and formula.args[0].op == "lambda":
        formula, count = formula.args[0].args[0], count + 1
        if count % 2 == 0 and formula.op == "implies":
            formula = formula.args[1]
    if formula.op != "eq":
        return None
    (left, arguments), (right, others) = map(spine, formula.args)
    fits = len(arguments) == len(others) == count / 2 and all(each.op == "bound" for each in (*arguments, *others))
    return (left, right) if fits and {left.op, right.op} <= {"var", "recurse"} else None
