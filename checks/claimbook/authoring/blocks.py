"""The nested scopes of a proof: what each declares, assumes, obtains and establishes."""

from dataclasses import dataclass, field
from typing import ClassVar

from claimbook import kernel
from claimbook.errors import ClaimbookError
from claimbook.kernel import Theorem
from claimbook.language.values import Formula, Value
from claimbook.printing import show
from claimbook.prove.derived import forget, witness_hypothesis
from claimbook.results import Math, Step
from claimbook.terms import Term, conjunction, forall, implies, plain
from claimbook.terms.sameness import is_respect


@dataclass(eq=False)
class Block:
    is_proof: ClassVar[bool] = True
    parent: "Block | None" = None
    variables: dict[str, Value] = field(default_factory=dict)
    facts: list[Theorem] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    names: dict[Term, str] = field(default_factory=dict)  # values that print as the variables they were taken for
    last: tuple[Theorem, Term] | None = None  # the latest result, and its formula as written
    narrated: bool = True  # whether anyone will read the steps
    _entries: list[tuple[str, Term, Term]] = field(default_factory=list)  # to undo, in order

    def lineage(self) -> list["Block"]:
        return [self, *(self.parent.lineage() if self.parent else [])]

    def shown(self, term: Term) -> Math:
        root = self.lineage()[-1]
        return show(term, root.names) if root.narrated else Math("", "")

    def visible_facts(self) -> list[Theorem]:
        """The most recent first."""
        return [fact for block in self.lineage() for fact in reversed(block.facts)]

    def visible_variables(self) -> dict[str, Value]:
        return {name: value for block in reversed(self.lineage()) for name, value in block.variables.items()}

    def suppositions(self) -> list[Term]:
        """Everything that is assumed here, outermost first."""
        entries = (entry for block in reversed(self.lineage()) for entry in block._entries)
        return [plain(a) if kind == "assume" else witness_hypothesis(a, b) for kind, a, b in entries if kind != "fix"]

    def name(self, variable: Value) -> None:
        if (name := variable.term.data) in self.visible_variables():
            raise ClaimbookError(f"the name `{name}` is already in use here; choose another")
        self.variables[name] = variable

    def declare(self, variable: Value) -> None:
        self.name(variable)
        self._entries.append(("fix", variable.term, variable.term))
        self.steps.append(Step("fix", names=[show(variable.term)]))

    def suppose(self, *hypotheses: Formula) -> None:
        if hypotheses:
            written = conjunction(*(hypothesis.term for hypothesis in hypotheses))
            self._entries.append(("assume", written, written))
            self.facts.append(kernel.assume(plain(written)))
            if not is_respect(written):
                self.steps.append(Step("assume", self.shown(written)))

    def obtain(self, variable: Value, existence: Theorem) -> Theorem:
        """Name a value that is known to exist."""
        self.name(variable)
        predicate = existence.formula.args[0]
        self._entries.append(("obtain", predicate, variable.term))
        return kernel.modus_ponens(kernel.assume(witness_hypothesis(predicate, variable.term)), existence)

    def exported(self, theorem: Theorem, written: Term) -> tuple[Theorem, Term]:
        """A result of this block, as it reads outside: for all that was declared, if what was assumed holds."""
        for kind, first, second in reversed(self._entries):
            if kind == "fix":
                theorem, written = kernel.generalise(first, theorem), forall([first], written)
            elif kind == "assume":
                theorem, written = kernel.discharge(plain(first), theorem), implies(first, written)
            elif second in theorem.formula.free:
                raise ClaimbookError(
                    f"the block's result mentions `{second.data}`, which exists only inside it; "
                    "end the block with a step that does not, such as a `some(...)`"
                )
            else:
                theorem = forget(theorem, first, second)
        return theorem, written
