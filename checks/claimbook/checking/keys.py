"""The keys of a problem. Others are ignored, unless ignoring one could drop a hypothesis or a declaration."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from claimbook.read.grammar import parsed
from claimbook.read.source import InputError, Source

KEYS = ("id", "claim", "given", "variables", "integers", "vectors")
_IGNORED = ("expect", "why")
_LIKENESS = 0.78  # of a misspelling: `gven` and `givne` are like `given`, and `version` is not like `vectors`

_SYNONYMS = {
    "given": "given assum hyps?$ hypoth premis precond conditions?$ constrain suppos antecedent subjectto suchthat "
    "restrict",
    "variables": "variable var$ vars declar reals$",
    "integers": "integer int$ ints naturals nats$",
    "vectors": "vector vec$ vecs matri array",
}
"""How a word begins that can only be meant as that key."""

_SOMETIMES = {
    "given": "if$ when where with$ let$ provided require cond bound range domain context facts?$ st$ side positive "
    "for$ over$ interval setting",
    "variables": "type kind sort size shape dim length param symbol function real$ forall",
}
"""These also describe a problem, as in "domain": "algebra". They are refused when they name one of its variables."""

_SET_OF_NUMBERS = re.compile(
    r"(the |all )?((positive|negative|non-?negative|non-?zero)( reals?| integers?| real numbers| numbers)?"
    r"|integers?|naturals?|natural numbers)",
    re.IGNORECASE,
)
_COMMON_WORDS = {"and", "or", "not", "for", "in", "if", "real", "integer"}
_FORMULAS = ("comparison", "and", "or", "not", "arrow", "quantifier")


def fields_of(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for typed, value in pairs:
        if (key := typed.strip().lower()) in fields:
            raise InputError(f'the key "{key}" appears twice; keep one')
        if key in KEYS:
            fields[key] = value
    return fields


def refuse_slips(pairs: Sequence[tuple[str, Any]]) -> None:
    fields = fields_of(pairs)
    names = _names([fields.get("claim"), fields.get("given")])
    for typed, value in pairs:
        if (key := typed.strip().lower()) in (*KEYS, *_IGNORED):
            continue
        if meant := _meant(typed, value, names) or _only_domain(key, value, fields):
            raise InputError(f'the key "{typed}" would be ignored; write "{meant}", or another name if it is a remark')


def _only_domain(key: str, value: Any, fields: dict[str, Any]) -> str | None:
    """As in "domain": "positive reals", where nothing else says what the variables range over."""
    is_domain = key in ("domain", "over") and isinstance(value, str) and _SET_OF_NUMBERS.fullmatch(value)
    if not is_domain or any(fields.get(other) for other in _SYNONYMS):
        return None
    return "integers" if re.search("integer|natural", value, re.IGNORECASE) else "given"


def _meant(typed: str, value: Any, names: set[str]) -> str | None:
    words: list[str] = [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*", typed)]
    words.append("".join(words))
    if words[-1] == "claims":
        return "claim"
    if close := get_close_matches(words[-1], list(_SYNONYMS), 1, _LIKENESS):
        return close[0]
    if not any(_strings(value)):
        return None
    for table in (_SYNONYMS, _SOMETIMES) if _names(value) & names else (_SYNONYMS,):
        for key, beginnings in table.items():
            if any(re.match(beginning, word) for beginning in beginnings.split() for word in words):
                return key
    return "given" if isinstance(value, list) and all(map(_is_formula, value)) else None


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        for part in value:
            yield from _strings(part)


def _names(value: Any) -> set[str]:
    """Those that are not called, as functions are."""
    return {name for text in _strings(value) for name in re.findall(r"[^\W\d]\w*\b(?!\()", text)} - _COMMON_WORDS


def _is_formula(text: Any) -> bool:
    try:
        return isinstance(text, str) and parsed(Source(text, "")).tree.form in _FORMULAS
    except InputError:
        return False
