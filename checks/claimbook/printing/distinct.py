"""Two different things never print alike: a definition that would be mistaken for something else is renamed."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache
from itertools import count

from claimbook.printing.atoms import AS_TYPED, name_look
from claimbook.printing.latex import bare_latex
from claimbook.printing.notation import latex_notation, text_name, text_notation
from claimbook.printing.reading import shown_arguments
from claimbook.terms import (
    ANALYTIC,
    COMPARISONS,
    Definition,
    Term,
    call,
    definitions_in,
    make,
    substitute,
    subterms,
    var,
)
from claimbook.terms.binding import transform

_PRIMITIVE_NAMES = {*ANALYTIC, "abs", "floor", "ceil", "min", "max", "sum", "prod", "all", "any", "pi", "E"}
_LAYOUT = re.compile(r"\\(left|right|mathord|mathrm|operatorname)(?![a-z])|\\[,; ]|[{}\s]")


class _Plain(Definition):
    """A definition without its style. As a class of its own it is not equal to the original, so its calls are new."""


def distinguished(*terms: Term) -> Sequence[Term]:
    """The same terms, for printing together. The language's own notation, then the first to occur, keeps its look."""
    definitions = definitions_in(*terms)
    if all(map(_is_standard, definitions)):
        return terms
    parts = list(subterms(*terms, *(definition.value for definition in definitions)))
    taken = {*_primitive_looks(), *(part.data for part in parts if part.op == "constant")}
    taken |= {variable.data for term in terms for variable in term.free if variable.sort.parts}
    calls = {_origin(part.data): part for part in parts if part.op == "call"}
    names: dict[Hashable, str] = {}
    for origin, example in sorted(calls.items(), key=lambda item: not _is_standard(item[1].data)):
        looks = _looks(example)
        if looks & taken and not _is_standard(example.data):
            candidates = (example.data.name + (f"_{k}" if k > 1 else "") for k in count(1))
            names[origin] = next(name for name in candidates if name not in taken)
            looks = {names[origin]}
        taken |= looks

    @cache
    def renamed(definition: Definition) -> Definition:
        definition = replace(definition, value=transform(definition.value, rename))
        name = names.get(_origin(definition))
        if name is None:
            return definition
        return _Plain(name, definition.value, definition.implicit, definition.inline, definition.description)

    def rename(part: Term) -> Term:
        return call(renamed(part.data), *part.args) if part.op == "call" else part

    return [transform(term, rename) for term in terms] if names else terms


def spelled_apart(term: Term, context: Sequence[Term]) -> Term:
    """For LaTeX. Of variables that would typeset alike, all but the one with the shortest name are shown as typed."""
    first: dict[str, Term] = {}
    for variable in sorted(term.free.union(*(each.free for each in context)), key=lambda v: (len(v.data), v.data)):
        first.setdefault(name_look(variable.data), variable)
    twins = [variable for variable in term.free if first[name_look(variable.data)].data != variable.data]
    return substitute(term, {twin: var(AS_TYPED + twin.data, twin.sort) for twin in twins}) if twins else term


def _is_standard(definition: Definition) -> bool:
    return definition.style is not None and definition.style.standard


def _origin(definition: Definition) -> Hashable:
    return definition.style or definition


def _looks(example: Term) -> set[str]:
    """What a reader tells a call by, in text and in LaTeX."""
    text, latex = text_notation(example), latex_notation(example)
    name = text_name(example)
    looks = {name} if text is None or latex is None else set()
    if text is not None:
        looks |= {text.template, re.sub(r"^(\w+)\(#1\)$", r"\1", text.template)}
    slots = ", ".join(f"#{k + 1}" for k in range(len(shown_arguments(example))))
    return looks | {_LAYOUT.sub("", latex.template if latex else f"{name}({slots})")}


@cache
def _primitive_looks() -> set[str]:
    first, second = var("Y"), var("Z")
    unary = [make(op, first) for op in (*ANALYTIC, "neg", "abs", "floor", "ceil")]
    binary = [make(op, first, second) for op in (*COMPARISONS, "add", "sub", "mul", "div", "pow", "min", "max")]
    shapes = (bare_latex(term).replace("Y", "#1").replace("Z", "#2") for term in (*unary, *binary))
    return _PRIMITIVE_NAMES | {_LAYOUT.sub("", shape) for shape in shapes}
