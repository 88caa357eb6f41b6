"""Whole statements in print: the variables with their domains, the hypotheses, and the definitions beneath."""

from collections.abc import Mapping

from claimbook.printing.atoms import sort_latex, sort_text
from claimbook.printing.distinct import distinguished
from claimbook.printing.latex import bare_latex
from claimbook.printing.layout import fenced
from claimbook.printing.reading import Scope, bare
from claimbook.printing.shapes import Sizes, membership, set_latex, sizes_in
from claimbook.printing.text import bare_text
from claimbook.results import Declared, Defined, Formal, Math
from claimbook.terms import (
    Definition,
    Sort,
    Statement,
    Term,
    Variable,
    apply,
    call,
    definitions_in,
    eq,
    substitute,
    subterms,
    var,
)
from claimbook.terms.sameness import is_respect, without_respect


def to_text(term: Term) -> str:
    return bare_text(*distinguished(term))


def to_latex(term: Term) -> str:
    return bare_latex(*distinguished(term))


def show_sorts(space: Sort, chosen: Sort) -> Math:
    return Math(f"{sort_text(space)} == {sort_text(chosen)}", f"{sort_latex(space)} = {sort_latex(chosen)}")


def show(term: Term, names: Mapping[Term, str] | None = None) -> Math:
    """Each value in `names` prints as its name, unless it is a number, which is clearer as it is."""
    if names:
        term = substitute(term, {value: var(name, value.sort) for value, name in names.items() if value.sort.parts})
    return _math(*distinguished(term))


def _math(term: Term) -> Math:
    return Math(bare_text(term), bare_latex(term))


def formal(statement: Statement) -> Formal:
    statement = without_respect(statement)
    *hypotheses, conclusion = parts = distinguished(*statement.hypotheses, statement.conclusion)
    calls = {part.data: len(part.args) for part in _calls(*parts)}
    return Formal(
        _declared(statement),
        [_math(hypothesis) for hypothesis in hypotheses],
        _math(conclusion),
        [
            _defined(definition, arity)
            for definition, arity in calls.items()
            if not (definition.inline and definition.style and definition.style.standard)
        ],
    )


def statement_latex(statement: Statement) -> str:
    """One displayed formula, for a notebook."""
    statement, rows = without_respect(statement), []
    *hypotheses, conclusion = map(bare_latex, distinguished(*statement.hypotheses, statement.conclusion))
    if statement.variables:
        declared = (membership([each.name.latex], each.domain.latex) for each in _declared(statement))
        rows.append(r"\text{for all} &\quad " + r",\; ".join(declared))
    if hypotheses:
        rows.append(r"\text{with} &\quad " + r",\quad ".join(f"{{{hypothesis}}}" for hypothesis in hypotheses))
    rows.append(rf"&\quad {conclusion}")
    return r"\begin{aligned} " + r" \\ ".join(rows) + r" \end{aligned}"


def _calls(*terms: Term) -> list[Term]:
    values = [definition.value for definition in definitions_in(*terms)]
    return [part for part in subterms(*terms, *values) if part.op == "call" and not is_respect(part)]


def _declared(statement: Statement) -> list[Declared]:
    sizes = sizes_in((*statement.hypotheses, statement.conclusion), statement.variables)
    return [Declared(show(variable.term), _domain(variable, sizes[variable.term])) for variable in statement.variables]


def _domain(variable: Variable, sizes: Sizes) -> Math:
    sort = variable.term.sort
    latex = set_latex(sort, sizes, lambda size: fenced(to_latex(size)) if size.op in ("add", "sub") else to_latex(size))
    for _ in variable.shape:
        sort = sort.result
    if not variable.shape:
        return Math(sort_text(sort), latex)
    entries = f"({sort_text(sort)})" if sort.parts else sort_text(sort)
    return Math(f"{entries}[{', '.join(map(to_text, variable.shape))}]", latex)


def _defined(definition: Definition, arity: int) -> Defined:
    """The defining equation, entry by entry where the value is a vector or a map."""
    scope, value, parameters = Scope(), definition.value, list[Term]()
    while len(parameters) < arity or bare(value).op == "lambda":
        parameters.append(scope.variable_for(bare(value)))
        value = apply(bare(value), parameters[-1])
    named = apply(call(definition, *parameters[:arity]), *parameters[arity:])
    return Defined(definition.name, _math(eq(named, value)), definition.description)
