"""Whole statements in print: the variables with their domains, the hypotheses, and the definitions beneath."""

from collections.abc import Mapping, Sequence

from claimbook.printing.atoms import sort_latex, sort_text
from claimbook.printing.distinct import distinguished
from claimbook.printing.latex import bare_latex
from claimbook.printing.layout import fenced
from claimbook.printing.reading import Scope, bare
from claimbook.printing.shapes import Sizes, kind_text, membership, set_latex, sizes_in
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
    return bare_text(distinguished(term)[0])


def to_latex(term: Term) -> str:
    return bare_latex(distinguished(term)[0])


def show_sorts(space: Sort, chosen: Sort) -> Math:
    return Math(f"{sort_text(space)} == {sort_text(chosen)}", f"{sort_latex(space)} = {sort_latex(chosen)}")


def show(term: Term, names: Mapping[Term, str] | None = None) -> Math:
    """Each value in `names` prints as its name, unless it is a number, which is clearer as it is."""
    if names:
        term = substitute(term, {value: var(name, value.sort) for value, name in names.items() if value.sort.parts})
    return _math(distinguished(term)[0])


def _math(term: Term, context: Sequence[Term] = ()) -> Math:
    return Math(bare_text(term, context), bare_latex(term, context))


def formal(statement: Statement) -> Formal:
    declared, context = _declared(statement), [each for each in statement.hypotheses if is_respect(each)]
    statement = without_respect(statement)
    *hypotheses, conclusion = parts = distinguished(*statement.hypotheses, statement.conclusion)
    calls = {part.data: len(part.args) for part in _calls(*parts)}
    return Formal(
        declared,
        [_math(hypothesis, context) for hypothesis in hypotheses],
        _math(conclusion, context),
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
    return Math(kind_text(sort, sizes, to_text), latex)


def _defined(definition: Definition, arity: int) -> Defined:
    """The defining equation, entry by entry where the value is a vector or a map."""
    scope, value, parameters = Scope(), definition.value, list[Term]()
    while len(parameters) < arity or bare(value).op == "lambda":
        parameters.append(scope.variable_for(bare(value)))
        value = apply(bare(value), parameters[-1])
    named = apply(call(definition, *parameters[:arity]), *parameters[arity:])
    return Defined(definition.name, _math(eq(named, value)), definition.description)
