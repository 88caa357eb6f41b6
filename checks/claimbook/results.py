"""What the engine found about a claim, as plain data. Reports and the cache read this and nothing else."""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct

Verdict: TypeAlias = Literal[
    "proved", "conditional", "bounded", "refuted", "undefined", "vacuous", "open", "unformalised", "error"
]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
Denial: TypeAlias = Literal["refuted", "undefined", "vacuous"]
Blame: TypeAlias = Literal["module", "engine"]


class Math(Struct, frozen=True):
    """One term, printed in the text language and in LaTeX."""

    text: str
    latex: str


class Place(Struct, frozen=True):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Step(Struct, omit_defaults=True):
    """A line of a derivation. A `block` or an `induction` proves its formula by the steps inside it."""

    kind: Literal["have", "chain", "let", "fix", "assume", "obtain", "take", "block", "induction", "conclude"]
    formula: Math | None = None
    names: list[Math] = []  # what `fix` and `obtain` introduce
    links: list[Math] = []  # a chain: the first expression, then each relation with its right side
    note: str = ""
    by: list[str] = []  # ids of the lemmas and claims used
    rules: dict[str, int] = {}  # how often each kernel rule ran
    line: int = 0
    steps: list["Step"] = []


class Assumption(Struct, frozen=True, omit_defaults=True):
    """A cited textbook theorem, or a finite computation in a module's own code."""

    id: str
    kind: Literal["cited", "computation"]
    description: str = ""
    statement: Math | None = None
    source: str = ""  # the reference, or the computation's code
    builtin: bool = False  # False for one that a claim module or plugin declares
    key: int = 0  # of a citation's formula

    @property
    def identity(self) -> tuple[object, ...]:
        """Leaves out the printed statement, whose bound variables may have other names in another process."""
        return self.id, self.kind, self.description, self.source, self.key


class Declared(Struct, omit_defaults=True):
    """A universally quantified variable, and the set that it ranges over."""

    name: Math
    domain: Math


class Defined(Struct, omit_defaults=True):
    name: str
    equation: Math
    description: str = ""


class Formal(Struct, omit_defaults=True):
    """The checked statement, printed."""

    variables: list[Declared]
    hypotheses: list[Math]
    conclusion: Math
    definitions: list[Defined] = []


class Side(Struct):
    """A subterm and its value at a point, in decimals."""

    term: Math
    value: str


class Instance(Struct, omit_defaults=True):
    """Exact values for the variables."""

    values: dict[str, str | list[object]]  # text language: a string, or nested lists of strings
    shown: list[Math] = []  # one `name = value` each
    sides: list[Side] = []


class Result(Struct, omit_defaults=True):
    id: str
    verdict: Verdict
    seconds: float = 0.0
    reason: str = ""
    denial: Denial | None = None  # of a `conditional` claim: its verdict if the assumptions hold, unless that is proved
    blame: Blame | None = None  # for an error, where it is known
    fault: Place | None = None  # the line that an error or a failing step points at
    scope: str = ""
    witness: Instance | None = None
    example: Instance | None = None  # meets the hypotheses
    assumes: list[Assumption] = []
    uses: list[str] = []  # claims and library lemmas that the proof uses directly
    trusts: list[str] = []  # "rule:smt", "axiom:mean_value", ..., through every lemma
    formal: Formal | None = None
    derivation: list[Step] = []
    searched: list[str] = []  # what the counterexample search tried, in sentences
    timed_out: bool = False  # the clock stopped a search that might have changed the verdict, so never cached
    cached: bool = False

    # What the module declares.
    expect: Verdict | None = None
    document: str = ""
    at: str = ""
    title: str = ""
    words: str = ""
    notes: list[str] = []
    rebuilt: bool = False  # our copy of the document lost the formula
    headline: bool = False
    ours: bool = False  # a repair, a remark or a reading that the document does not assert
    lemma: bool = False  # a step of other proofs, which need only its theorem: it has no expected verdict
    rests_on: list[str] = []  # claims that the document derives this one from
    place: Place | None = None

    @property
    def outcome(self) -> Verdict:
        """The verdict, were every assumption true."""
        return self.denial or ("proved" if self.verdict == "conditional" else self.verdict)

    @property
    def qualifier(self) -> str:
        """The scope and the assumptions, which go wherever the verdict goes."""
        assumed = ", ".join(assumption.id for assumption in self.assumes)
        proviso = f"{self.denial}, assuming {assumed}" if self.denial else f"assumes {assumed}"
        return "; ".join(filter(None, [self.scope, assumed and proviso]))
