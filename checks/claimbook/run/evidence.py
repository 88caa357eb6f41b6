"""The form in which derivations are stored."""

import json
from functools import cache
from inspect import getfile
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from claimbook.authoring.assumptions import Citation
from claimbook.authoring.computations import ComputedValue
from claimbook.installation import ENGINE
from claimbook.run.cache import Key
from claimbook.run.derivations import Row, tabulate
from claimbook.run.inputs import digest
from claimbook.run.loading import in_library
from claimbook.run.sources import absolute, label
from claimbook.terms import Term
from claimbook.verdict.judge import Evidence, Point

_LIBRARY = "claimbook:"


class Loan(NamedTuple):
    """Something that a derivation borrowed, named in a way that another process can find."""

    kind: str  # "lemma", "cited" or "computed"
    file: str
    id: str
    detail: str  # the fingerprint of the formula, or what was asked of a computation

    @classmethod
    def of(cls, lender: Any) -> "Loan":
        if type(lender) is ComputedValue:
            return cls(
                "computed", _file(lender.computation), lender.id, json.dumps([lender.arguments, lender.existence])
            )
        return cls(
            "cited" if type(lender) is Citation else "lemma", _file(lender), lender.id, fingerprint(lender.formula)
        )

    @property
    def path(self) -> Path:
        return ENGINE / self.file.removeprefix(_LIBRARY) if self.file.startswith(_LIBRARY) else absolute(self.file)

    def key(self, kind: str) -> Key:
        return Key(kind, self.file, f"{self.id} {self.detail}")

    @classmethod
    def read(cls, text: str) -> "Loan":
        return msgspec.json.decode(text, type=cls)


def _file(declared: Any) -> str:
    """The library's files are named the same wherever it is installed."""
    place = getattr(declared, "place", None)  # a prover's own lemma has none
    return _named(getattr(declared, "home", None) or (place.file if place else getfile(type(declared))))


@cache
def _named(file: str) -> str:
    path = absolute(file)
    return f"{_LIBRARY}{real.relative_to(ENGINE)}" if in_library(real := path.resolve()) else label(path)


@cache
def fingerprint(formula: Term) -> str:
    """Stands for a formula, the values of its definitions included."""
    digests: list[str] = []
    for kind, name, parts in tabulate(formula, str):
        digests.append(digest(repr((kind, name, [digests[part] for part in parts])).encode()))
    return digests[-1]


def stored(whole: object, local: dict[Any, Any]) -> list[Row]:
    """The rows for some theorems, and for those of the `local` lemmas, which have no entry of their own."""
    lemmas = {json.dumps(Loan.of(lemma)): theorem for lemma, theorem in local.items()}
    return tabulate((whole, lemmas), lambda lender: json.dumps(Loan.of(lender)))


def flattened(evidence: Evidence) -> dict[str, object]:
    parts = {name: part for name, part in vars(evidence).items() if part is not None}
    points = {name: (part.values, part.theorem, part.sorts) for name, part in parts.items() if type(part) is Point}
    return parts | points | {"cases": [(sizes, flattened(case)) for sizes, case in evidence.cases]}


def unflattened(parts: dict[str, Any]) -> Evidence:
    points: dict[str, Point] = {
        name: Point(*parts[name]) for name in ("example", "counterexample", "undefined") if name in parts
    }
    fields: dict[Any, Any] = {
        **parts,
        **points,
        "cases": [(sizes, unflattened(case)) for sizes, case in parts["cases"]],
    }
    return Evidence(**fields)
