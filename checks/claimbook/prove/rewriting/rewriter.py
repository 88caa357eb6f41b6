"""Applying rules until none is left to apply."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.ring import is_ring_operation
from claimbook.prove.derived import continued, discharged
from claimbook.terms import Term, subterms

Sign: TypeAlias = Callable[[Term], int | None]  # 1 if a term seems never negative, and -1 if never positive
Proposal: TypeAlias = Callable[[Term, Sign], Theorem | None]
JointRule: TypeAlias = Callable[[list[Term]], Iterable[Theorem]]  # sees every atom, so that it can relate them
MAX_ROUNDS = 24


class Rule(NamedTuple):
    """For a normal term with one of the operators, it may propose a law: `term = value`, or `guard → term = value`."""

    ops: tuple[str, ...]
    propose: Proposal

    def where(self, applies: Callable[[Term], bool]) -> "Rule":
        return Rule(self.ops, lambda atom, sign: self.propose(atom, sign) if applies(atom) else None)


def about(*ops: str) -> Callable[[Proposal], Rule]:
    return lambda propose: Rule(ops, propose)


def proposals(rules: Sequence[Rule], atom: Term, sign: Sign) -> Iterator[Theorem]:
    return (law for rule in rules if atom.op in rule.ops and (law := rule.propose(atom, sign)))


@dataclass
class Rewriter:
    """Each atom gets the first law whose guard is proved. The joint rules are tried when no other applies."""

    rules: Sequence[Rule]
    joint: Sequence[JointRule]
    sign: Sign
    prove: Callable[[Term], Theorem | None]
    innermost_first: bool = False
    _steps: dict[Term, Theorem | None] = field(default_factory=dict)

    def applied(self, term: Term) -> Theorem:
        """term = its rewritten normal form"""
        return self._settled([kernel.normalise(term)])[0]

    def equations(self, terms: Sequence[Term]) -> list[Theorem]:
        """`atom = value` for each atom of the normal terms that changes."""
        atoms = [atom for atom in self._atoms(terms) if not is_ring_operation(atom)]
        settled = self._settled([kernel.rewrite(atom) for atom in atoms])
        return [equation for equation in settled if equation.formula.args[0] is not equation.formula.args[1]]

    def _atoms(self, terms: Iterable[Term]) -> list[Term]:
        ops = {op for rule in self.rules for op in rule.ops}
        return [part for part in subterms(*terms, under_binders=False) if part.op in ops]

    def _settled(self, equations: list[Theorem]) -> list[Theorem]:
        for _ in range(MAX_ROUNDS):
            atoms = self._atoms(equation.formula.args[1] for equation in equations)
            steps = {atom: step for atom in atoms if (step := self._step(atom))} or self._joint_steps(atoms)
            if not steps:
                break
            if self.innermost_first:
                steps = {atom: step for atom, step in steps.items() if steps.keys().isdisjoint(subterms(*atom.args))}
            equations = [continued(equation, *steps.values()) for equation in equations]
        return equations

    def _step(self, atom: Term) -> Theorem | None:
        if atom not in self._steps:
            self._steps[atom] = None
            with suppress(Rejected):
                self._steps[atom] = next(self._proved(proposals(self.rules, atom, self.sign)), None)
        return self._steps[atom]

    def _joint_steps(self, atoms: list[Term]) -> dict[Term, Theorem]:
        laws = (law for rule in self.joint for law in rule(atoms))
        return {step.formula.args[0]: step for step in self._proved(laws)}

    def _proved(self, laws: Iterable[Theorem]) -> Iterator[Theorem]:
        return (step for law in laws if (step := discharged(law, self.prove)))
