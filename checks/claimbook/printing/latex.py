"""Terms in LaTeX. Brackets are grouped, so a relation outside every group is a fair place to break a line."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import groupby

from claimbook.printing.atoms import name_latex, name_parts, number_text, operator_latex
from claimbook.printing.layout import fenced, fitted, juxtaposed, numeral
from claimbook.printing.notation import JUXTAPOSED, latex_notation, text_name
from claimbook.printing.reading import (
    Level,
    Printed,
    Scope,
    array_length,
    bare,
    chains,
    is_equivalence,
    is_set,
    last_index,
    negated,
    operands,
    restriction,
    shown_arguments,
    spine,
    summands,
)
from claimbook.printing.shapes import membership, set_latex, sizes_in
from claimbook.terms import ANALYTIC, COMPARISONS, FALSE, FOLDS, INT, ONE, ZERO, Term, apply

_RELATIONS = {"le": r"\le", "lt": "<", "ge": r"\ge", "gt": ">", "eq": "=", "ne": r"\ne"}
_CONSTANTS = {"pi": r"\pi ", "true": r"\text{true}", "false": r"\text{false}"}
_FENCES = {"abs": (r"\lvert ", r"\rvert "), "floor": (r"\lfloor ", r"\rfloor "), "ceil": (r"\lceil ", r"\rceil ")}
_FUNCTIONS = {"asin": r"\arcsin", "atan": r"\arctan", "erf": r"\operatorname{erf}"}
_BIG = {"sum": r"\sum", "prod": r"\prod", "bigmax": r"\max", "bigmin": r"\min"}
_QUANTIFIERS = {"forall": r"\forall", "all": r"\forall", "exists": r"\exists", "any": r"\exists"}
_MOST_ENTRIES, _LONGEST_EXPONENT = 40, 27


def bare_latex(term: Term, context: Sequence[Term] = ()) -> str:
    return _Printer(term, context).at(term, Level.BINDER)


class _Printer(Scope):
    def __init__(self, term: Term, context: Sequence[Term]) -> None:
        super().__init__(term, context=context)
        self._exponentials: dict[tuple[Term, frozenset[str]], Printed] = {}

    def at(self, term: Term, level: int) -> str:
        source, own = self.print(bare(term))
        return source if own >= level else fenced(source)

    def listed(self, terms: Sequence[Term]) -> str:
        return ", ".join([self.at(term, Level.BINDER) for term in terms])

    def print(self, term: Term) -> Printed:
        match term:
            case Term("num") if term.data >= 0:
                return numeral(term.data)
            case Term("num" | "neg" | "mul") if (positive := negated(term)) is not None:
                return Printed(f"-{self.at(positive, Level.OPEN)}", Level.SUM)
            case Term("var"):
                return Printed(name_latex(term.data))
            case Term("constant"):
                return Printed(operator_latex(term.data))
            case Term("bound"):
                return Printed(rf"\#{term.data}")
            case Term(op, ()) if op in _CONSTANTS:
                return Printed(_CONSTANTS[op])
            case Term("add" | "sub"):
                (_, first), *rest = summands(term)
                later = [f" {sign} {self.at(part, Level.OPEN)}" for sign, part in rest]
                return Printed(self.at(first, Level.SUM) + "".join(later), Level.SUM)
            case Term("mul"):
                return self.product(operands(term))
            case Term("div", (above, below)):
                return Printed(rf"\frac{{{self.listed([above])}}}{{{self.listed([below])}}}", Level.POWER)
            case Term("pow", (base, exponent)):
                return Printed(f"{self.at(base, Level.ATOM)}^{{{self.script(exponent)}}}", Level.POWER)
            case Term("exp", (argument,)) if argument is ONE:
                return Printed(r"\mathrm{e}")
            case Term("exp", (argument,)):
                return self.exponential(argument)
            case Term("sqrt", arguments):
                return Printed(rf"\sqrt{{{self.listed(arguments)}}}", Level.POWER)
            case Term(op, arguments) if op in _FENCES:
                return Printed(fenced(self.listed(arguments), *_FENCES[op]))
            case Term(op, arguments) if op in ANALYTIC or op in ("min", "max"):
                name, shown = _FUNCTIONS.get(op, f"\\{op}"), arguments if op in ANALYTIC else operands(term)
                return Printed(rf"\mathord{{{name}}}{fenced(self.listed(shown))}", Level.POWER)
            case Term(op, (low, high, function)) if op in FOLDS:
                return self.fold(op, low, high, function)
            case Term("ite"):
                return self.cases(term)
            case Term("lambda"):
                return self.function(term)
            case Term("list", entries):
                return self.entries(entries)
            case Term("apply"):
                return self.application(*spine(term))
            case Term("recurse", (step, start, count)):
                return self.recursion(step, start, count)
            case Term("call"):
                return self.call(term)
        return self.logic(term)

    def exponential(self, argument: Term) -> Printed:
        """A long exponent is printed a second time, so without the memo each level of nesting would double the work."""
        if (key := (argument, frozenset(self.taken))) not in self._exponentials:
            if len(script := self.script(argument)) <= _LONGEST_EXPONENT:
                source = rf"\mathrm{{e}}^{{{script}}}"
            else:
                source = rf"\mathord{{\exp}}{fenced(self.listed([argument]))}"
            self._exponentials[key] = Printed(source, Level.POWER)
        return self._exponentials[key]

    def logic(self, term: Term) -> Printed:
        match term:
            case Term("eq", (left, right)) if is_equivalence(term):
                return Printed(rf"{self.at(left, Level.OR)} \iff {self.consequent(right)}", Level.BINDER)
            case Term("eq", (Term("var") as name, Term("lambda") as value)) if not (
                array_length(value) is not None or is_set(value.sort)
            ):
                return Printed(f"{self.listed([name])} : {self.listed([value])}", Level.BINDER)
            case Term("implies", (antecedent, consequent)) if consequent is FALSE:
                return self.logic(~antecedent)
            case Term(op) if op in COMPARISONS:
                return Printed(self.chain([term]), Level.RELATION)
            case Term("and"):
                runs = chains(term)
                parts = [self.chain(run) if len(run) > 1 else self.at(run[0], Level.AND) for run in runs]
                return Printed(r" \;\land\; ".join(parts), Level.AND if len(runs) > 1 else Level.RELATION)
            case Term("or"):
                return Printed(r" \;\lor\; ".join([self.at(part, Level.NOT) for part in operands(term)]), Level.OR)
            case Term("not", (inner,)):
                return Printed(rf"\lnot {self.at(inner, Level.SUM)}", Level.NOT)
            case Term("implies"):
                given = []
                while term.op == "implies":
                    given.append(term.args[0])
                    term = bare(term.args[1])
                premises = r" \;\land\; ".join([self.at(part, Level.AND if given[1:] else Level.OR) for part in given])
                return Printed(rf"{premises} \implies {self.consequent(term)}", Level.IMPLIES)
            case Term("choose", (predicate,)):
                with self.inside(predicate) as (variable, body):
                    chosen, condition = name_latex(variable.data), self.listed([body])
                return Printed(rf"\text{{some }} {chosen} \text{{ with }} {condition}", Level.BINDER)
        return self.quantified(term)

    def consequent(self, term: Term) -> str:
        return self.at(term, Level.BINDER if bare(term).op in _QUANTIFIERS else Level.OR)

    def function(self, term: Term) -> Printed:
        """An array by its general entry, and a map by its value."""
        if is_set(term.sort):
            with self.inside(term) as (variable, body):
                return Printed(fenced(f"{self.listed([variable])} : {self.listed([body])}", r"\{", r"\}"))
        body = term.args[0]
        if (
            body.op == "call"
            and [(each.op, each.data) for each in body.args] == [("bound", 0)]
            and not latex_notation(body)
        ):
            return Printed(operator_latex(text_name(body)))  # x ↦ g(x) is g
        is_array, names, spans = array_length(term) is not None, [], []
        with ExitStack() as scopes:
            while term.op == "lambda" and ((length := array_length(term)) is not None) == is_array:
                variable, body = scopes.enter_context(self.inside(term))
                names.append(name_latex(variable.data))
                spans += [self.span(names[-1], ZERO, length)] if length is not None else []
                term = bare(body)
            value = self.listed([term])
        if is_array:
            return Printed(f"{fenced(value)}_{{{', '.join(spans)}}}", Level.POWER)
        return Printed(rf"{fenced(', '.join(names)) if names[1:] else names[0]} \mapsto {value}", Level.BINDER)

    def script(self, term: Term) -> str:
        """An exponent or an index, where a slash reads better than a stacked fraction."""
        match term := bare(term):
            case Term("div", (above, below)):
                level = Level.PRODUCT if negated(above) is None else Level.SUM
                return f"{self.at(above, level)}/{self.at(below, Level.POWER)}"
            case Term("num") if "/" in (digits := number_text(abs(term.data))):
                return f"-{digits}" if term.data < 0 else digits
        return self.at(term, Level.BINDER)

    def product(self, factors: list[Term]) -> Printed:
        last, level = self.print(factors[-1])
        sources = [self.at(factor, Level.PRODUCT) for factor in factors[:-1]]
        sources.append(last if level >= Level.OPEN else fenced(last))
        return Printed(juxtaposed(sources), Level.OPEN if level is Level.OPEN else Level.PRODUCT)

    def chain(self, comparisons: list[Term]) -> str:
        links = [f" {_RELATIONS[link.op]} {self.at(link.args[1], Level.SUM)}" for link in comparisons]
        return self.at(comparisons[0].args[0], Level.SUM) + "".join(links)

    def fold(self, op: str, low: Term, high: Term, function: Term) -> Printed:
        with self.inside(function) as (variable, body):
            index = name_latex(variable.data)
            if low is not ZERO and op in ("sum", "prod"):
                limits = f"_{{{index}={self.script(low)}}}^{{{self.script(last_index(high))}}}"
            else:
                limits = f"_{{{self.span(index, low, high)}}}"
            return Printed(f"{_BIG[op]}{limits} {self.at(body, Level.OPEN)}", Level.OPEN)

    def span(self, indices: str, low: Term, high: Term) -> str:
        start = "" if low is ZERO else rf"{self.at(low, Level.SUM)} \le "
        return f"{start}{indices} < {self.at(high, Level.SUM)}"

    def quantified(self, term: Term) -> Printed:
        """One quantifier for a run of variables that range over the same set."""
        first, variables = term, []
        with ExitStack() as scopes:
            while (term.op, term.args[:-1]) == (first.op, first.args[:-1]):
                variable, body = scopes.enter_context(self.inside(term.args[-1]))
                variables.append(variable)
                term = bare(body)
            restricted = None if variables[1:] else restriction(first.op, variable, term)
            inner = self.at(restricted[1] if restricted else term, Level.BINDER)
        listed = self.listed(variables)
        if first.op in ("all", "any"):
            domain = self.span(listed, *first.args[:2])
        elif restricted and variable.sort is INT:
            domain = rf"{listed} \in \mathbb{{Z}}_{{{self.chain([restricted[0]]).removeprefix(listed)}}}"
        elif restricted:
            domain = self.chain([restricted[0]])
        else:
            domain = self.memberships(variables, term)
        return Printed(rf"{{{_QUANTIFIERS[first.op]}\, {domain}}}.\;\; {inner}", Level.BINDER)

    def memberships(self, variables: list[Term], body: Term) -> str:
        sizes = sizes_in([*self.context, body] if any(variable.sort.parts for variable in variables) else [])
        runs = groupby(variables, lambda v: set_latex(v.sort, sizes[v], lambda size: self.at(size, Level.PRODUCT)))
        return r",\; ".join([membership([self.listed(list(run))], domain) for domain, run in runs])

    def cases(self, term: Term) -> Printed:
        rows = []
        while term.op == "ite":
            rows.append(rf"{self.listed([term.args[1]])} & \text{{if }} {self.listed([term.args[0]])}")
            term = bare(term.args[2])
        rows.append(rf"{self.listed([term])} & \text{{otherwise}}")
        return Printed(r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}", Level.SUM)

    def entries(self, entries: Sequence[Term]) -> Printed:
        rows = [bare(entry) for entry in entries]
        if all(row.op == "list" and len(row.args) <= 16 for row in rows) and len(rows) <= _MOST_ENTRIES:
            lines = [" & ".join([self.listed([entry]) for entry in row.args]) for row in rows]
            return Printed(r"\begin{pmatrix} " + r" \\ ".join(lines) + r" \end{pmatrix}")
        if len(rows) > _MOST_ENTRIES:
            return Printed(fenced(rf"{self.listed(rows[:12])}, \ldots, {self.listed(rows[-4:])}"))
        return Printed(fenced(self.listed(rows)))

    def application(self, head: Term, arguments: list[Term]) -> Printed:
        if not arguments:
            return self.print(head)
        if head.op == "constant":
            return Printed(operator_latex(head.data) + fenced(self.listed(arguments)))
        if is_set(head.sort):
            return Printed(rf"{self.at(arguments[0], Level.SUM)} \in {self.at(head, Level.SUM)}", Level.RELATION)
        sort, indices = head.sort, list[str]()
        while arguments and sort.argument is INT:
            indices.append(self.script(arguments.pop(0)))
            sort = sort.result
        source, own = name_parts(head.data) if head.op == "var" else (self.at(head, Level.ATOM), "")
        if indices:
            below = ("" if all(re.fullmatch("[a-z]", index) for index in indices) else ",").join(indices)
            source = f"{{{fenced(name_latex(head.data)) if own else source}}}_{{{below}}}"
        elif own:
            source = name_latex(head.data)
        if not arguments:
            return Printed(source)
        outer = []
        while sort.parts and arguments and sort.argument is not INT:
            outer.append(arguments.pop(0))
            sort = sort.result
        if any(argument.sort is not INT for argument in arguments):
            outer, arguments = outer + arguments, []
        source += fenced(self.listed(outer))
        return Printed(f"{{{source}}}_{{{self.listed(arguments)}}}" if arguments else source)

    def recursion(self, step: Term, start: Term, count: Term) -> Printed:
        with self.inside(step) as (index, advance), self.inside(advance) as (state, _):
            if index not in advance.free:
                power = f"{{{self.at(advance, Level.ATOM)}}}^{{{self.script(count)}}}"
                return Printed(power + fenced(self.listed([start])))
            k, s = name_latex(index.data), name_latex(state.data)
            rule = rf"{s} \gets {self.listed([apply(advance, state)])} \text{{ for }} {self.span(k, ZERO, count)}"
            return Printed(fenced(rf"{s} \gets {self.listed([start])};\; {rule}", "[", "]"))

    def call(self, term: Term) -> Printed:
        arguments, notation = shown_arguments(term), latex_notation(term)
        if notation is None:
            return Printed(operator_latex(text_name(term)) + (fenced(self.listed(arguments)) if arguments else ""))
        parts, variables = notation.printed(arguments, self)
        if notation.template == JUXTAPOSED:
            return Printed(juxtaposed(parts), notation.level)
        return Printed(fitted(notation.filled(parts, [name_latex(name) for name in variables])), notation.level)
