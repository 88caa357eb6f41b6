"""One sign to be proved, with the ways in which a method hands the rest of its work back to the search."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.numeric.rounding import simplest
from claimbook.prove.attempts import first_proof
from claimbook.prove.connectives import after_replacing
from claimbook.prove.derived import close, evident, rewritten
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.setting import Setting
from claimbook.terms import REAL, TRUE, Term, conjunction, disjunction, eq, fits, fresh, num, substitute

if TYPE_CHECKING:
    from claimbook.numeric.clouds.floats import FloatCloud

Tactic: TypeAlias = Callable[["Problem"], Theorem | None]
Limit = TypeVar("Limit")
LEVELS, MAX_DEPTH, FINISHING_SECONDS = 3, 24, 1.0
_LEAST_SECONDS = (0.4, 0.7, 1.0)  # of one attempt, at each level
_ZERO_SLACK, _POINT_TOLERANCE = 1e-11, 1e-9  # for reading a sample as an exact point where the gap vanishes
_METHOD_SHARE = 0.6


@dataclass
class Memory:
    """What one search has learnt, so that a later level repeats none of it."""

    budget: Budget  # of the whole search
    proofs: dict[object, Theorem] = field(default_factory=dict)
    attempts: dict[object, str] = field(default_factory=dict)
    plans: dict[object, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Problem:
    """Show that `gap`, a normal term, is positive or at least not negative."""

    gap: Term
    strict: bool
    setting: Setting
    budget: Budget
    level: int  # from 0: how hard each method may try
    solver: Tactic
    memory: Memory
    depth: int = 0

    @property
    def formula(self) -> Term:
        return signs.relation(self.gap, self.strict)

    def limit(self, *by_level: Limit) -> Limit:
        return by_level[self.level]

    def using(self, method: Tactic) -> "Problem":
        return replace(self, solver=method)

    def within(self, share: float) -> "Problem":
        """Shares would dwindle with depth, so none falls below what one attempt at this level needs."""
        seconds = max(share * self.budget.left, self.limit(*_LEAST_SECONDS))
        return replace(self, budget=self.budget.part(at_most=seconds))

    @property
    def finishing(self) -> "Problem":
        """Once the hard part is done, its side conditions may overrun the share."""
        return replace(self, budget=self.memory.budget.part(at_most=max(self.budget.left, FINISHING_SECONDS)))

    def first(self, methods: Sequence[Tactic], share: float = _METHOD_SHARE) -> Theorem | None:
        """Each method gets a share of the time that is left, and the last gets all."""
        shares = [*[share] * (len(methods) - 1), 1]
        return first_proof(range(len(methods)), lambda k: methods[k](self.within(shares[k])), self.budget)

    def solved(
        self, gap: Term | None = None, strict: bool | None = None, setting: Setting | None = None
    ) -> Theorem | None:
        """Search for a proof of this problem with some of its parts changed."""
        if self.budget.spent or self.depth > MAX_DEPTH:
            return None
        gap, strict = self.gap if gap is None else gap, self.strict if strict is None else strict
        other = replace(self, gap=normal(gap), strict=strict, setting=setting or self.setting, depth=self.depth + 1)
        if not (proof := self.memory.proofs.get(other.key) or signs.as_asked(self.solver(other), strict)):
            return None
        self.memory.proofs[other.key] = proof
        return signs.conclude(gap, proof)

    def rewritten(self, *equations: Theorem, facts: Iterable[Theorem] | None = None) -> Theorem | None:
        """Solve the problem after replacing the left side of each equation, in the gap and in the facts."""
        known = self.setting.facts if facts is None else facts
        setting = Setting(rewritten(fact, *equations) for fact in known)
        return after_replacing(self.formula, equations, lambda sign: self.solved(sign.args[0], setting=setting))

    def by_cases(self, cases: Sequence[Term], method: Tactic | None = None) -> Theorem | None:
        """The cases must be exhaustive by linear arithmetic. Each is the last fact in its branch."""
        branches = []
        for case in cases:
            branch = replace(self, setting=self.setting.given(kernel.assume(case)))
            if not (proof := signs.as_asked((method or Problem.solved)(branch), self.strict)):
                return None
            branches.append(proof)
        return signs.joined(evident(disjunction(*cases), *self.setting.facts), branches)

    def naming(self, values: Sequence[Term], prove: Callable[[list[Theorem]], Theorem | None]) -> Theorem | None:
        """Run `prove` on the equations `name = value`, for new variables that the result does not mention."""
        names: list[Term] = []
        for _ in values:
            names.append(fresh("u", REAL, [self.gap, *self.setting.formulas, *self.setting.hypotheses, *names]))
        equations = list(map(eq, names, values))
        if not (proof := prove([kernel.remark(kernel.assume(e), "a new variable") for e in equations])):
            return None
        for name, value, equation in zip(names, values, equations, strict=True):
            general = kernel.specialise(close([name], [equation], proof), value)
            proof = kernel.modus_ponens(general, kernel.rewrite(value))
        return proof

    def ask_solver(self, facts: Sequence[Theorem], effort: int, seconds: float) -> Theorem | str:
        """A proof by Z3, or its answer: `sat` or `unknown`."""
        key = (self.formula, tuple(fact.formula for fact in facts))
        if (answer := self.memory.attempts.get(key) or self.memory.attempts.get((key, effort))) or self.budget.spent:
            return answer or "unknown"
        try:
            return kernel.smt("real", self.formula, *facts, effort=effort, seconds=min(seconds, self.budget.left))
        except Rejected as refusal:
            answer = self.memory.attempts[key if str(refusal) == "sat" else (key, effort)] = str(refusal)
            return answer

    @property
    def cloud(self) -> "FloatCloud":
        """Points that meet the facts, many of them where the gap is smallest."""
        from claimbook.numeric.sampling.crowding import crowded

        return crowded(self.gap, tuple(fact.formula for fact in self.setting.about(self.gap)))

    @property
    def key(self) -> tuple[object, ...]:
        return self.formula, self.setting.formulas, self.setting.hypotheses

    def looks_false(self) -> bool:
        cloud = self.cloud
        if not cloud.nonnegative(self.gap):
            return True
        if not self.strict or not cloud.size or abs(cloud.slack(self.gap)[0]) > _ZERO_SLACK:
            return False
        point = dict(zip(cloud.unknowns, (num(simplest(x, _POINT_TOLERANCE)) for x in cloud.points[:, 0]), strict=True))
        failing = conjunction(eq(self.gap, 0), *(fact.formula for fact in self.setting.about(self.gap)))
        return all(fits(x.sort, u.sort) for u, x in point.items()) and normal(substitute(failing, point)) is TRUE
