"""What is known at one point of a proof: the facts, samples that meet them, and what was proved from them so far."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.numeric.clouds.instances import InstanceCloud
from claimbook.prove.attempts import needed
from claimbook.prove.derived import chain, close, conjuncts, evident, forget, restated, truth, witness_hypothesis
from claimbook.prove.methods.indexed.conjectures import Conjecture
from claimbook.prove.methods.indexed.shapes import Limits, is_about_integers, tidy
from claimbook.prove.schemes import as_quantifier
from claimbook.prove.summing import index_range
from claimbook.prove.unknowns import is_numerical
from claimbook.terms import INT, TRUE, Term, apply, lam, make, opened, var, within

BASIC = 0  # the depth at which a goal gets the routine facts about its terms, and no method
DEPTH = 3  # that of a whole claim, the only one at which induction is tried
THOROUGH_PATIENCE = 3.0
PATIENCE = 0.7
WITNESS_SAMPLES = 4000  # before those that miss the witness's condition are dropped


@dataclass
class Effort:
    """Shared by every context of one search."""

    budget: Budget
    search: Callable[[Term, "Context", int], Theorem | None]
    thorough: bool = False  # on the second pass, every allowance is larger
    seeking_invariants: bool = False  # which a search for them must not do again
    spellings: dict[Term, Term] = field(default_factory=dict)  # how each normal term was first written
    failed: set[object] = field(default_factory=set)
    finished: set[object] = field(default_factory=set)  # the methods that failed with time to spare, and so for good
    cut_short: int = 0  # how often a scalar goal lacked time
    wasted: dict[object, float] = field(default_factory=dict)  # the CPU seconds that each failed scalar goal was given

    @property
    def patience(self) -> float:
        """CPU seconds for one scalar goal."""
        return THOROUGH_PATIENCE if self.thorough else PATIENCE

    @contextmanager
    def share(self, share: float) -> Iterator[None]:
        """The allowance of one method."""
        whole, self.budget = self.budget, self.budget.part(share, at_most=3 * self.patience)
        try:
            yield
        finally:
            self.budget = whole


class Context:
    def __init__(
        self, effort: Effort, samples: InstanceCloud, facts: Sequence[Theorem], parent: "Context | None" = None
    ) -> None:
        self.effort, self.samples, self.parent = effort, samples, parent
        self.ground: list[Theorem] = list(parent.ground) if parent else []
        self.universals: list[Theorem] = list(parent.universals) if parent else []  # each is an `all`
        self.existentials: list[Theorem] = list(parent.existentials) if parent else []  # each is an `any`
        self.indices: list[Term] = list(parent.indices) if parent else []
        self.only_declares = False  # whether all that it adds to its parent is an index
        self.memo: dict[object, Conjecture] = {}
        self._proved: dict[Term, Theorem] = {TRUE: truth()}
        self._ranges: dict[Limits, Context] = {}
        self._witnesses: dict[Term, tuple[Context, Callable[[Theorem], Theorem]]] = {}
        for fact in facts:
            self._absorb(restated(fact, tidy(fact.formula)))

    def _absorb(self, fact: Theorem) -> None:
        for part in conjuncts(fact):
            self._proved[part.formula] = part
            if (ranged := _as_all(part.formula)) is not None:
                self.universals.append(restated(part, ranged))
            elif part.formula.op == "any":
                self.existentials.append(part)
            elif is_numerical(part.formula):
                self.ground.append(part)

    @property
    def index(self) -> Term:
        return self.indices[-1]

    def _new_index(self, names: str) -> Term:
        taken = {variable.data for variable in self.samples.variables}
        return var(next(new for k in count() for name in names if (new := f"{name}{k or ''}") not in taken), INT)

    def assuming(self, *formulas: Term) -> "Context":
        samples = self.samples
        for formula in formulas:
            samples = samples.where(formula)
        return Context(self.effort, samples, [*map(kernel.assume, formulas)], self)

    def over(self, limits: Limits) -> "Context":
        """The context with one more index, which is anywhere in the range."""
        if limits not in self._ranges:
            index = self._new_index("ijk")
            inside = kernel.assume(within(limits[0], index, limits[1]))
            inner = self._ranges[limits] = Context(self.effort, self.samples.over(index, *limits), [inside], self)
            inner.indices.append(index)
            inner.only_declares = True
        return self._ranges[limits]

    def throughout(self, limits: Limits, theorem: Theorem) -> Theorem:
        """From a theorem of the context `over` the range, the `all` that it gives here."""
        index = self.over(limits).index
        general = close([index], [within(limits[0], index, limits[1])], theorem)
        return restated(general, make("all", *limits, lam(index, theorem.formula)))

    def with_witness(self, existential: Theorem) -> tuple["Context", Callable[[Theorem], Theorem]]:
        """Name an index at which an `any` holds. The function takes the name out of a theorem again."""
        if existential.formula not in self._witnesses:
            self._witnesses[existential.formula] = self._witness(existential)
        return self._witnesses[existential.formula]

    def _witness(self, existential: Theorem) -> tuple["Context", Callable[[Theorem], Theorem]]:
        low, high, predicate = existential.formula.args
        index = self._new_index("mk")
        holds = apply(predicate, index)
        wanted = lam(index, within(low, index, high) & holds)
        fact = chain(kernel.assume(witness_hypothesis(wanted, index)), restated(existential, make("exists", wanted)))
        inner = Context(self.effort, self.samples.over(index, low, high, WITNESS_SAMPLES).where(holds), [fact], self)
        inner.indices.append(index)
        inner.only_declares = True
        return inner, lambda theorem: forget(theorem, wanted, index)

    def home(self, *terms: Term) -> "Context":
        """The outermost context that can state the terms, so that they are worked on once."""
        if self.only_declares and self.parent and not any(self.index in term.free for term in terms):
            return self.parent.home(*terms)
        return self

    def _lookup(self, formula: Term) -> Theorem | None:
        return self._proved.get(formula) or (self.parent._lookup(formula) if self.parent else None)

    def _once(self, formula: Term, key: object, derive: Callable[[], Theorem | None]) -> Theorem | None:
        if theorem := self._lookup(formula):
            return theorem
        effort, attempt = self.effort, (self, formula, key)
        if attempt in effort.failed or effort.budget.spent:
            return None
        effort.failed.add(attempt)  # also stops a goal from being its own subgoal
        with suppress(Rejected):
            if theorem := derive():
                return self.home(formula, *theorem.hypotheses)._proved.setdefault(formula, theorem)
        if effort.budget.spent:
            effort.failed.discard(attempt)
        return None

    def prove(self, goal: Term, depth: int = BASIC) -> Theorem | None:
        """A theorem of exactly the goal. `depth` bounds how far methods nest."""
        if (home := self.home(goal)) is not self and home.samples.allows(goal):
            return home.prove(goal, depth)
        return self._once(goal, depth, lambda: self.effort.search(goal, self, depth))

    def demand(self, goal: Term, depth: int = BASIC) -> Theorem:
        return needed(self.prove(goal, depth))

    def established(self, conjecture: Conjecture) -> Theorem | None:
        def derive() -> Theorem | None:
            theorem = conjecture.derive()
            theorem = theorem and restated(theorem, conjecture.formula)
            return kernel.remark(theorem, conjecture.reason) if theorem and conjecture.reason else theorem

        return self._once(conjecture.formula, conjecture.method, derive)

    def has_failed(self, conjecture: Conjecture) -> bool:
        formula = conjecture.formula
        return (self, formula, conjecture.method) in self.effort.failed and not self._lookup(formula)

    def by_integers(self, goal: Term, *facts: Theorem) -> Theorem:
        """A linear step, from the facts on sizes and indices."""
        if not (theorem := self._lookup(goal)):
            whole = [fact for fact in self.ground if is_about_integers(fact.formula)]
            theorem = self._proved[goal] = evident(goal, *whole, *facts)
        return theorem

    def applied(self, lemma: Theorem, premises: int = 1, depth: int = BASIC) -> Theorem:
        """The conclusion of an implication, with its leading premises proved."""
        for _ in range(premises):
            premise = lemma.formula.args[0]
            if is_about_integers(premise):
                lemma = chain(lemma, self.by_integers(premise))
            else:
                lemma = chain(lemma, restated(self.demand(tidy(premise), depth), premise))
        return lemma

    def instance(self, universal: Theorem, index: Term) -> Theorem:
        theorem = self.applied(kernel.specialise(restated(universal, as_quantifier(universal.formula)), index))
        return restated(theorem, tidy(theorem.formula))


def _as_all(formula: Term) -> Term | None:
    if formula.op == "forall" and normal(formula).op == "forall":
        index, body = opened(normal(formula).args[0])
        if body.op == "implies" and (limits := index_range(body.args[0], index)):
            return make("all", *limits, lam(index, body.args[1]))
    return formula if formula.op == "all" else None
