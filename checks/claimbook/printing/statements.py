"""Whole statements in print: the variables with their domains, the hypotheses, and the definitions beneath."""

from collections.abc import Mapping, Sequence

from claimbook.printing.atoms import sort_latex, sort_text
from claimbook.printing.distinct import distinguished, spelled_apart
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
    return _latex(distinguished(term)[0])


def show_sorts(space: Sort, chosen: Sort) -> Math:
    return Math(f"{sort_text(space)} == {sort_text(chosen)}", f"{sort_latex(space)} = {sort_latex(chosen)}")


def show(term: Term, names: Mapping[Term, str] | None = None) -> Math:
    """Each value in `names` prints as its name, unless it is a number, which is clearer as it is."""
    if names:
        term = substitute(term, {value: var(name, value.sort) for value, name in names.items() if value.sort.parts})
    return _math(distinguished(term)[0])


def _math(term: Term, context: Sequence[Term] = ()) -> Math:
    return Math(bare_text(term, context), _latex(term, context))


def _latex(term: Term, context: Sequence[Term] = ()) -> str:
    return bare_latex(spelled_apart(term, context), context)


def _context(statement: Statement) -> list[Term]:
    """What each part of a statement is printed beside: its variables, and what tells the sizes that its maps take."""
    return [*(variable.term for variable in statement.variables), *filter(is_respect, statement.hypotheses)]


def formal(statement: Statement) -> Formal:
    declared, context = _declared(statement), _context(statement)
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
    variables, context = _declared(statement), _context(statement)
    statement, rows = without_respect(statement), []
    *hypotheses, conclusion = [
        _latex(part, context) for part in distinguished(*statement.hypotheses, statement.conclusion)
    ]
    if statement.variables:
        declared = (membership([each.name.latex], each.domain.latex) for each in variables)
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
    context = _context(statement)
    return [Declared(_math(each.term, context), _domain(each, sizes[each.term])) for each in statement.variables]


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
