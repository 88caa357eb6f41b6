"""Theorems and terms as a flat table of rows, and back again by running each rule anew.

Reading a table trusts nothing in it: terms go through their constructors and theorems through the kernel's rules.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from inspect import signature
from typing import Any, TypeAlias

from claimbook.kernel.theorem import RULES, Lender, Rejected, Theorem
from claimbook.terms import (
    BOOL,
    INT,
    REAL,
    Definition,
    Sort,
    Term,
    apply,
    arrow,
    call,
    constant,
    make,
    num,
    opaque,
    var,
)
from claimbook.terms.binding import abstraction, bound

# What the value is, a label, and the earlier rows that hold its parts. The last row is the whole.
Row: TypeAlias = tuple[str, str, list[int]]


def tabulate(whole: object, name_lender: Callable[[Lender], str]) -> list[Row]:
    rows: list[Row] = []
    placed: dict[int, tuple[int, object]] = {}  # holding each value keeps its `id` its own
    stack: list[tuple[object, tuple[str, str, Sequence[object]] | None]] = [(whole, None)]
    while stack:
        value, taken = stack.pop()
        if id(value) in placed:
            continue
        if taken is None:
            taken = _apart(value, name_lender)
            stack += [(value, taken), *((part, None) for part in reversed(taken[2]))]
        else:
            placed[id(value)] = len(rows), value
            rows.append((taken[0], taken[1], [placed[id(part)][0] for part in taken[2]]))
    return rows


def _apart(value: Any, name_lender: Callable[[Lender], str]) -> tuple[str, str, Sequence[object]]:
    match value:
        case Theorem(rule="borrow"):
            return "borrow", name_lender(value.arguments[0]), [value.formula]  # type: ignore[arg-type]
        case Theorem():
            return "rule", value.rule, value.arguments
        case Term(op="var" | "constant" | "bound"):
            return "term", value.op, [value.data, value.sort]
        case Term():
            return "term", value.op, value.args if value.data is None else [value.data, *value.args]
        case Sort():
            return "sort", "" if value.parts else value.name, value.parts
        case Definition():
            return "definition", value.name, [value.value, value.implicit, value.inline]
        case None | bool():
            return "literal", str(value), []
        case int():
            return "int", hex(value), []  # decimal text is refused past 4,300 digits
        case Fraction():
            return "fraction", "", value.as_integer_ratio()
        case str():
            return "text", value, []
        case tuple() | list():
            return "tuple", "", value
        case dict():
            return "dict", "", list(value.items())
    raise TypeError(f"a derivation cannot hold a {type(value).__name__}")


def replay(rows: Sequence[Row], find_lender: Callable[[str, Term], Lender]) -> Any:
    """Raises `Rejected` unless every row is well formed and every rule applies."""
    values: list[Any] = []
    for number, (kind, label, parts) in enumerate(rows):
        try:
            values.append(_together(kind, label, [values[part] for part in parts], find_lender))
        except Exception as error:
            raise Rejected(f"row {number} ({kind} {label[:60]}) does not replay: {error}") from error
    if not values:
        raise Rejected("the evidence is empty")
    return values[-1]


def _together(kind: str, label: str, parts: list[Any], find_lender: Callable[[str, Term], Lender]) -> object:
    match kind, parts:
        case "borrow", [Term() as formula]:
            return RULES["borrow"](find_lender(label, formula))
        case "rule", _ if label != "borrow":
            return RULES[label](*parts, **_limits(label))
        case "term", _:
            return _term(label, parts)
        case "sort", [Sort(), Sort()]:
            return arrow(*parts)
        case "sort", []:
            return (
                opaque(label[1:]) if label.startswith("'") else {sort.name: sort for sort in (BOOL, INT, REAL)}[label]
            )
        case "definition", [Term() as value, int(implicit), bool(inline)]:
            return Definition(label, value, implicit, inline)
        case "literal", []:
            return {"None": None, "True": True, "False": False}[label]
        case "int", []:
            return int(label, 16)
        case "fraction", [int(numerator), int(denominator)]:
            return Fraction(numerator, denominator)
        case "text", []:
            return label
        case "tuple", _:
            return tuple(parts)
        case "dict", _:
            return dict(parts)
    raise Rejected("it is malformed")


@cache
def _limits(rule: str) -> dict[str, int]:
    """A prover may have given an oracle more than its default, and the amount is not recorded."""
    generous = {"effort": 1_000_000_000, "seconds": 60}
    return {name: amount for name, amount in generous.items() if name in signature(RULES[rule]).parameters}


def _term(op: str, parts: list[Any]) -> Term:
    match op, parts:
        case "num", [Fraction() as value]:
            return num(value)
        case "var" | "constant", [str(name), Sort() as sort]:
            return var(name, sort) if op == "var" else constant(name, sort)
        case "bound", [int(index), Sort() as sort]:
            return bound(index, sort)
        case "lambda", [Sort() as sort, Term() as body]:
            return abstraction(sort, body)
        case "call", [Definition() as definition, *arguments]:
            return call(definition, *arguments)
        case "apply", [Term() as function, Term() as argument]:
            return apply(function, argument)
    return make(op, *parts)
