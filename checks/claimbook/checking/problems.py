"""Typed problems, and JSON Lines files of them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from claimbook.read.parse import Length, read_statement
from claimbook.read.source import InputError
from claimbook.results import Place, Result
from claimbook.terms import Statement

_KEYS = ("id", "claim", "given", "integers", "vectors")
# Other keys are ignored, but ignoring one of these would change the statement.
_MISSPELT = {"givens": "given", "integer": "integers", "vector": "vectors", "claims": "claim"}
DEFAULT_SECONDS, MAX_LINE = 10.0, 1_000_000


@dataclass(frozen=True)
class Problem:
    id: str
    claim: str
    given: list[str] = field(default_factory=list)
    integers: list[str] = field(default_factory=list)
    vectors: dict[str, Length] = field(default_factory=dict)
    place: Place | None = None

    def read(self) -> Statement:
        return read_statement(self.claim, self.given, self.integers, self.vectors)

    def refused(self, reason: str) -> Result:
        return Result(self.id, "error", reason=reason, fault=self.place)


def read_problems(text: str, file: str) -> Iterator[Problem | Result]:
    """A problem for each line that is not blank, or an `error` for that line alone."""
    for number, raw in enumerate(text.split("\n"), 1):
        if line := raw.replace("\ufeff", "").strip():
            name, place = f"line {number}", Place(file, number)
            try:
                fields = _fields(line)
                name = name if fields.get("id") is None else str(fields["id"])
                yield _problem(name, fields, place)
            except InputError as error:
                yield Result(name, "error", reason=str(error), fault=place)


def _fields(line: str) -> dict[str, Any]:
    if len(line) > MAX_LINE:
        raise InputError(f"the line has {len(line):,} characters, and the limit is {MAX_LINE:,}")
    if "\x00" in line or "\ufffd" in line:
        raise InputError("the line is not UTF-8; save the file as UTF-8")
    shape = 'each line is one object, such as {"given": ["x > 0"], "claim": "log(x) < x"}'
    try:
        record = json.loads(line, object_pairs_hook=tuple)
    except json.JSONDecodeError as error:
        raise InputError(f"column {error.colno}: this is not JSON ({error.msg}); {shape}") from None
    except (RecursionError, ValueError):
        raise InputError("the line is nested too deeply, or holds a number that is too long") from None
    if not isinstance(record, tuple):
        raise InputError(shape)
    fields: dict[str, Any] = {}
    for typed, value in record:
        if (key := typed.strip().lower()) in _MISSPELT:
            raise InputError(f'the key "{typed}" would be ignored; write "{_MISSPELT[key]}"')
        if key in fields:
            raise InputError(f'the key "{key}" appears twice; keep one')
        if key in _KEYS:
            fields[key] = value
    return fields


def _problem(name: str, fields: dict[str, Any], place: Place) -> Problem:
    if not isinstance(claim := fields.get("claim"), str):
        raise InputError('the line needs a "claim", which is a string, such as "x**2 >= 0"')
    vectors = fields.get("vectors") or ()
    if not isinstance(vectors, tuple) or not all(isinstance(length, str | int | list) for _, length in vectors):
        raise InputError('"vectors" maps each name to its length, as in {"x": "n"}')
    if len(dict(vectors)) < len(vectors):
        raise InputError('"vectors" declares one name twice; keep one')
    return Problem(name, claim, _strings(fields, "given"), _strings(fields, "integers"), dict(vectors), place)


def _strings(fields: dict[str, Any], key: str) -> list[str]:
    value = fields.get(key) or []
    value = [value] if isinstance(value, str) else value
    if not isinstance(value, list) or not all(isinstance(entry, str) for entry in value):
        raise InputError(f'"{key}" is a list of strings')
    return value
