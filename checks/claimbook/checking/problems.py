"""Typed problems, and files of them: JSON Lines, or indented JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from claimbook.checking.keys import fields_of, refuse_slips
from claimbook.read.parse import Length, Reading, reading_of
from claimbook.read.source import InputError
from claimbook.results import Place, Result

MAX_LINE = 1_000_000
_SHAPE = 'each problem is one object, such as {"given": ["x > 0"], "claim": "log(x) < x"}'
_DECODER = json.JSONDecoder(object_pairs_hook=tuple)  # a dictionary would hide a repeated key
_TOO_MUCH = "the JSON is nested too deeply, or holds a number that is too long"
_BARE_NAMES = re.compile(r"\w+(, ?\w+)*")
_NOT_UTF8 = "this is not UTF-8; save the file as UTF-8"


@dataclass(frozen=True)
class Problem:
    """Each formula is a string or a SymPy relation."""

    id: str
    claim: Any
    given: list[Any] = field(default_factory=list)
    integers: list[str] = field(default_factory=list)
    vectors: dict[str, Length] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)
    place: Place | None = None

    def read(self) -> Reading:
        return reading_of(self.claim, self.given, self.integers, self.vectors, self.variables)

    def refused(self, reason: str) -> Result:
        return Result(self.id, "error", reason=reason, fault=self.place)


def kinds_declared(declarations: Iterable[str]) -> dict[str, str]:
    """From strings such as "x y: real[n]"."""
    kinds: dict[str, str] = {}
    for declaration in declarations:
        names, colon, kind = declaration.partition(":")
        if not colon:
            raise InputError(f'`{declaration}` needs names, a colon and a kind, as in "x y: real[n]"')
        if kinds.setdefault(names.strip(), kind.strip()) != kind.strip():
            raise InputError(f"`{names.strip()}` is given two kinds; keep one")
    return kinds


def read_problems(text: str, file: str) -> Iterator[Problem | Result]:
    """A problem for each object, or an `error` for that one alone. Indented JSON that is broken raises."""
    text = text.replace("\ufeff", "")
    for number, record in _in_document(text, file) if _is_document(text) else _in_lines(text):
        name, place = f"line {number}", Place(file, number)
        try:
            if not isinstance(record, tuple):
                raise record if isinstance(record, InputError) else InputError(_SHAPE)
            fields = fields_of(record)
            name = name if fields.get("id") is None else str(fields["id"])
            refuse_slips(record)
            yield _problem(name, fields, place)
        except InputError as error:
            yield Result(name, "error", reason=str(error), fault=place)


def _in_lines(text: str) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield number, _decoded(line.strip())


def _decoded(line: str) -> Any:
    if len(line) > MAX_LINE:
        return InputError(f"the line has {len(line):,} characters, and the limit is {MAX_LINE:,}")
    if "\x00" in line or "\ufffd" in line:
        return InputError(_NOT_UTF8)
    try:
        return _DECODER.decode(line)
    except json.JSONDecodeError as error:
        return InputError(f"column {error.colno}: this is not JSON ({error.msg}); {_SHAPE}")
    except (RecursionError, ValueError):
        return InputError(_TOO_MUCH)


def _is_document(text: str) -> bool:
    """It opens with an array of objects, or with an object whose first key or second key has a line of its own."""
    return bool(re.match(r'\s*(\[\s*[{\]]|\{\s*\n\s*"|\{.*[,\[{]\s*\n\s*")', text))


def _in_document(text: str, file: str) -> list[tuple[int, Any]]:
    """Objects that follow one another, or stand in arrays, with the line on which each begins."""
    if "\ufffd" in text:
        raise InputError(f"{file}: {_NOT_UTF8}")
    records, number, position, between = [], 1, 0, ""
    while start := re.compile(r"[^\s,\[\]]").search(text, position):
        number += text.count("\n", position, start.start())
        between += text[position : start.start()]
        try:
            record, position = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise InputError(f"{file}:{error.lineno}: column {error.colno}: this is not JSON ({error.msg})") from None
        except (RecursionError, ValueError):
            raise InputError(f"{file}:{number}: {_TOO_MUCH}") from None
        records.append((number, record))
        number += text.count("\n", start.start(), position)
    if between.count("[") > (between + text[position:]).count("]"):
        raise InputError(f"{file}:{number}: the array is never closed, so the file may be cut short")
    return records


def _problem(name: str, fields: dict[str, Any], place: Place) -> Problem:
    if not isinstance(claim := fields.get("claim"), str):
        raise InputError('the problem needs a "claim", which is a string, such as "x**2 >= 0"')
    vectors = _mapping(fields, "vectors", str | int | list, 'its length, as in {"x": "n"}')
    given, integers = _strings(fields, "given"), _strings(fields, "integers")
    return Problem(name, claim, given, integers, vectors, _variables(fields), place)


def _variables(fields: dict[str, Any]) -> dict[str, str]:
    """A count or a list of bare names declares nothing."""
    if isinstance(fields.get("variables"), int):
        return {}
    if isinstance(fields.get("variables"), str | list):
        return kinds_declared(each for each in _strings(fields, "variables") if not _BARE_NAMES.fullmatch(each))
    return _mapping(fields, "variables", str, 'its kind, as in {"x": "real[n]"}')


def _mapping(fields: dict[str, Any], key: str, wanted: Any, example: str) -> dict[str, Any]:
    pairs = fields.get(key) or ()
    if not isinstance(pairs, tuple) or not all(isinstance(value, wanted) for _, value in pairs):
        raise InputError(f'"{key}" maps each name to {example}')
    if len(dict(pairs)) < len(pairs):
        raise InputError(f'"{key}" declares one name twice; keep one')
    return dict(pairs)


def _strings(fields: dict[str, Any], key: str) -> list[str]:
    value = fields.get(key) or []
    value = [value] if isinstance(value, str) else value
    if not isinstance(value, list) or not all(isinstance(entry, str) for entry in value):
        raise InputError(f'"{key}" is a list of strings')
    return value
