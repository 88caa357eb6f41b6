"""Statements and terms from the text language."""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from claimbook.language.elementary import E
from claimbook.language.kinds import Matrices, Tail, Vectors
from claimbook.language.values import Formula, Integers, Kind, Value, number
from claimbook.read import domains, euler, vocabulary
from claimbook.read.draft import MAX_HYPOTHESES, Draft
from claimbook.read.grammar import parsed, parsed_kind
from claimbook.read.names import refuse_doubtful_names
from claimbook.read.reader import Reader, Scope
from claimbook.read.source import MAX_CHARACTERS, InputError, Source
from claimbook.read.syntax import Node, Parsed
from claimbook.terms import Statement, Term, Variable

Length = str | int | Sequence[str | int]  # "n", 3, or for a matrix "n, m" or ["n", "m"]


class Reading(NamedTuple):
    statement: Statement
    with_eulers_number: Statement | None = None  # when a free `e` may have meant that


def read_statement(
    claim: Any,
    given: Iterable[Any] = (),
    integers: Iterable[str] = (),
    vectors: Mapping[str, Length] | None = None,
    variables: Mapping[str, str] | None = None,
) -> Statement:
    """For all values of the variables, which are real unless declared, `given` implies `claim`."""
    return reading_of(claim, list(given), list(integers), vectors or {}, variables or {}).statement


def reading_of(
    claim: Any,
    given: Sequence[Any],
    integers: Sequence[str],
    vectors: Mapping[str, Length],
    variables: Mapping[str, str],
) -> Reading:
    """Each formula is a string or a SymPy relation."""
    if len(given) > MAX_HYPOTHESES or sum(len(each) for each in given if isinstance(each, str)) > MAX_CHARACTERS:
        raise InputError(f"`given` is over the limit of {MAX_HYPOTHESES} formulas or {MAX_CHARACTERS:,} characters")
    labels = [f"given {number}" if len(given) > 1 else "given" for number in range(1, len(given) + 1)]
    formulas = [
        parsed(Source(each, label)) if isinstance(each, str) else each
        for each, label in zip([*given, claim], [*labels, "claim"], strict=True)
    ]

    def read(scope: Scope) -> tuple[Draft, Statement]:
        draft = Draft()
        declarations = _declare(draft, integers, vectors, variables)
        statement = _statement(draft, formulas, scope)
        texts = [*declarations, *(each for each in formulas if isinstance(each, Parsed))]
        refuse_doubtful_names([(each.source, each.tokens) for each in texts], draft.undeclared)
        return draft, statement

    draft, statement = read({})
    if euler.is_eulers_number(draft, statement):
        return Reading(read({"e": E})[1])
    return Reading(statement, euler.other_reading(draft, statement))


def read_term(text: str, variables: Iterable[Variable] = ()) -> Term:
    """A number, formula, list or lambda. A name that is not among the variables is real."""
    tree = parsed(Source(text, "term"))
    value: Value = Reader(Draft.of(variables), tree).value(tree.tree, {})
    return value.term


def _statement(draft: Draft, formulas: Sequence[Any], scope: Scope) -> Statement:
    from_sympy = _sympy_reader(draft, [each for each in formulas if not isinstance(each, Parsed)])
    draft.mentioned.clear()
    *given, claim = formulas
    for each in given:
        draft.suppose(Reader(draft, each).formula(each.tree, scope) if isinstance(each, Parsed) else from_sympy(each))
        draft.constrained |= draft.mentioned
    if isinstance(claim, Parsed):
        return draft.statement(_conclusion(Reader(draft, claim), claim.tree, scope))
    return draft.statement(from_sympy(claim))


def _sympy_reader(draft: Draft, expressions: Sequence[Any]) -> Callable[[Any], Formula]:
    if not expressions or "sympy" not in sys.modules:
        return _refuse_non_text
    from claimbook.read.from_sympy import SymPyReader

    return SymPyReader(draft, expressions).formula


def _refuse_non_text(_: object) -> Formula:
    raise InputError('the claim and each hypothesis is a string, such as "x > 0", or a SymPy relation')


def _conclusion(reader: Reader, node: Node, scope: Scope) -> Formula:
    """What a claim opens by quantifying over is a variable like any other, so that a witness gives its value."""
    match node:
        case Node("quantifier", (body, *loops)) if node.token.text == "all":
            pass
        case Node("call", (function, Node("generator", (body, *loops)))) if function.name == "all":
            pass
        case _:
            return reader.formula(node, scope)
    while loops and _made_variable(reader, loops[0], scope):
        del loops[0]
    if not loops:
        return _conclusion(reader, body, scope)
    rest = replace(node, parts=(body, *loops))
    if node.form == "call":
        rest = replace(node, parts=(node.parts[0], replace(rest, form="generator")))
    return reader.formula(rest, scope)


def _made_variable(reader: Reader, loop: Node, scope: Scope) -> bool:
    draft, name = reader.draft, loop.token.text
    with reader.at(loop):
        domain, _ = domains.domain_of(reader, loop, scope)
        is_restated = loop.parts[0].form == "unstated" and name not in draft.mentioned
        is_free = name not in (*scope, *vocabulary.RESERVED) and (name not in draft.variables or is_restated)
        if not (is_free and isinstance(domain, Kind | Tail)):
            return False
        variable = draft.declared(name, domain if isinstance(domain, Kind) else Integers)
    if isinstance(domain, Tail):
        draft.suppose(variable >= number(domain.low))
    for test in loop.parts[1:]:
        draft.suppose(reader.formula(test, scope))
    return True


def _declare(
    draft: Draft, integers: Sequence[str], vectors: Mapping[str, Length], variables: Mapping[str, str]
) -> list[Parsed]:
    """The texts that were read."""
    texts: list[Parsed] = []

    def declare(names: str, label: str, kind: Kind[Any]) -> None:
        for typed in re.split(r"[,\s]+", names.strip()):
            texts.append(text := parsed(Source(typed, f"a name in `{label}`")))
            reader, name = Reader(draft, text), text.tree.name
            if not name:
                reader.fail(text.tree, "this is not a name")
            if name in vocabulary.RESERVED:
                reader.fail(text.tree, f"`{name}` already has a meaning; use another name")
            with reader.at(text.tree):
                draft.declared(name, kind)

    for names in integers:
        declare(names, "integers", Integers)
    for names, length in vectors.items():
        declare(names, "vectors", _array_kind(draft, names, length))
    for names, typed in variables.items():
        texts.append(text := parsed_kind(Source(typed, f"the kind of `{names}`")))
        with (reader := Reader(draft, text)).at(text.tree):
            kind = domains.kind(reader, text.tree, {})
        declare(names, "variables", kind)
    return texts


def _array_kind(draft: Draft, name: str, length: Length) -> Kind[Any]:
    parts = str(length).split(",") if isinstance(length, str | int) else [str(part) for part in length]
    if not 1 <= len(parts) <= 2:
        raise InputError(f"`{name}` needs one length, or two for a matrix")
    texts = [parsed(Source(part, f"the length of `{name}`")) for part in parts]
    sizes = [domains.length(Reader(draft, text), text.tree, {}) for text in texts]
    for size in sizes:
        draft.at_least_one(size)
    return Vectors(*sizes) if len(sizes) == 1 else Matrices(*sizes)
