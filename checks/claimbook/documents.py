"""The results of a run, by document and module, as plain data."""

from collections.abc import Iterable

from msgspec import Struct

from claimbook.results import Result, Verdict


class CheckedModule(Struct):
    file: str  # as in each result's `place`: relative to the working directory when it lies inside it
    source: str
    description: str  # the module's docstring
    results: list[Result]  # in the order of their lines; a module that does not import has one `error`


class CheckedDocument(Struct):
    id: str  # the folder's name, unique in a run; each result's `document`
    title: str
    authors: str = ""
    source: str = ""
    assessment: str = ""
    modules: list[CheckedModule] = []  # in the order of their file names


class Rechecked(Struct):
    """What came of replaying the stored evidence of a claim or a lemma."""

    id: str
    verdict: Verdict
    seconds: float = 0.0
    lemma: bool = False
    replayed: bool = True  # False for a verdict that rests on no evidence
    confirmed: int = 0  # distinct solver steps that cvc5 found valid
    undecided: list[str] = []  # the steps that it left to Z3, named as their SMT-LIB files are
    contradicted: list[str] = []
    fault: str = ""  # why the evidence does not stand
    denied: bool = False
    ours: bool = False

    @classmethod
    def of(cls, result: Result, *, replayed: bool) -> "Rechecked":
        return cls(result.id, result.verdict, replayed=replayed, denied=bool(result.denial), ours=result.ours)


def results_of(documents: Iterable[CheckedDocument]) -> list[Result]:
    return [result for document in documents for module in document.modules for result in module.results]


def failed(result: Result) -> bool:
    """Whether this result fails a run. A refutation that the module expects is a finding, not a failure."""
    return result.verdict == "error" or result.expect not in (None, result.verdict)
