"""Terms in the text language, a subset of Python's expressions."""

from collections.abc import Sequence

from claimbook.printing.atoms import number_text
from claimbook.printing.notation import text_name, text_notation
from claimbook.printing.reading import (
    Level,
    Printed,
    Scope,
    array_length,
    bare,
    chains,
    operands,
    shown_arguments,
    spine,
    summands,
)
from claimbook.printing.shapes import kind_text, sizes_in
from claimbook.terms import COMPARISONS, INT, ONE, RANGED, ZERO, Term

_RELATIONS = {"le": "<=", "lt": "<", "ge": ">=", "gt": ">", "eq": "==", "ne": "!="}
_OVER_A_KIND = {"forall": "all", "exists": "any", "choose": "choose"}
_CONSTANTS = {"pi": "pi", "true": "True", "false": "False"}


def bare_text(term: Term, context: Sequence[Term] = ()) -> str:
    return TextPrinter(term, context=context).at(term, Level.BINDER)


class TextPrinter(Scope):
    def at(self, term: Term, level: int) -> str:
        source, own = self.print(bare(term))
        return source if own >= level else f"({source})"

    def listed(self, terms: tuple[Term, ...] | list[Term]) -> str:
        return ", ".join([self.at(term, Level.BINDER) for term in terms])

    def print(self, term: Term) -> Printed:
        match term:
            case Term("num"):
                digits = number_text(abs(term.data))
                level = Level.PRODUCT if "/" in digits or "*" in digits else Level.ATOM
                return Printed(f"-{digits}", min(level, Level.SIGN)) if term.data < 0 else Printed(digits, level)
            case Term("var" | "constant"):
                return Printed(term.data)
            case Term("bound"):
                return Printed(f"#{term.data}")
            case Term(op, ()) if op in _CONSTANTS:
                return Printed(_CONSTANTS[op])
            case Term("exp", (argument,)) if argument is ONE:
                return Printed("E")
            case Term("add" | "sub"):
                (_, first), *rest = summands(term)
                later = [f" {sign} {self.operand(part, Level.PRODUCT)}" for sign, part in rest]
                return Printed(self.at(first, Level.SUM) + "".join(later), Level.SUM)
            case Term("mul" | "div" as op):
                first, *others = operands(term)
                factors = [self.at(first, Level.PRODUCT), *[self.operand(part, Level.SIGN) for part in others]]
                return Printed(("*" if op == "mul" else "/").join(factors), Level.PRODUCT)
            case Term("neg", (inner,)):
                return Printed(f"-{self.at(inner, Level.POWER)}", Level.SIGN)
            case Term("pow", (base, exponent)):
                return Printed(f"{self.at(base, Level.ATOM)}**{self.at(exponent, Level.ATOM)}", Level.POWER)
            case Term(op) if op in COMPARISONS:
                return Printed(self.chain([term]), Level.RELATION)
            case Term("and"):
                runs = chains(term)
                parts = [self.chain(run) if len(run) > 1 else self.at(run[0], Level.NOT) for run in runs]
                return Printed(" and ".join(parts), Level.AND if len(runs) > 1 else Level.RELATION)
            case Term("or"):
                return Printed(" or ".join([self.at(part, Level.NOT) for part in operands(term)]), Level.OR)
            case Term("not", (inner,)):
                return Printed(f"not {self.at(inner, Level.SUM)}", Level.NOT)
            case Term("ite", (condition, then, otherwise)):
                start = f"{self.at(then, Level.OR)} if {self.at(condition, Level.OR)}"
                return Printed(f"{start} else {self.at(otherwise, Level.BINDER)}", Level.BINDER)
            case Term("list", entries):
                return Printed(f"[{self.listed(entries)}]")
            case Term("lambda") if (length := array_length(term)) is not None:
                with self.inside(term) as (index, body):
                    return Printed(f"[{self.at(body, Level.OR)} for {index.data} in range({self.listed([length])})]")
            case Term("lambda"):
                return Printed(self.function(term), Level.BINDER)
            case Term(op, (predicate,)) if op in _OVER_A_KIND:
                return self.generator(_OVER_A_KIND[op], predicate, None)
            case Term(op, (low, high, function)) if op in RANGED:
                bounds = self.listed([high] if low is ZERO else [low, high])
                return self.generator(op.removeprefix("big"), function, f"range({bounds})")
            case Term("apply"):
                return self.application(*spine(term))
            case Term("call"):
                return self.call(term)
        return Printed(f"{term.op}({self.listed(term.args)})")

    def generator(self, name: str, function: Term, domain: str | None) -> Printed:
        """With no domain, the variable runs over its whole kind."""
        with self.inside(function) as (variable, body):
            if domain is None:
                sizes = sizes_in([*self.context, body])[variable] if variable.sort.parts else {}
                domain = kind_text(variable.sort, sizes, lambda size: self.listed([size]))
                domain = f"({domain})" if "->" in domain else domain
            tests = ""
            while name == "all" and (body := bare(body)).op == "implies":
                tests, body = f"{tests} if {self.at(body.args[0], Level.OR)}", body.args[1]
            return Printed(f"{name}({self.at(body, Level.OR)} for {variable.data} in {domain}{tests})")

    def operand(self, term: Term, level: Level) -> str:
        """A term after an operator, where a bare minus sign would be easy to miss."""
        source = self.at(term, level)
        return f"({source})" if source.startswith("-") else source

    def chain(self, comparisons: list[Term]) -> str:
        links = [f" {_RELATIONS[link.op]} {self.at(link.args[1], Level.SUM)}" for link in comparisons]
        return self.at(comparisons[0].args[0], Level.SUM) + "".join(links)

    def function(self, function: Term) -> str:
        with self.inside(function) as (variable, body):
            return f"lambda {variable.data}: {self.at(body, Level.BINDER)}"

    def application(self, head: Term, arguments: list[Term]) -> Printed:
        if not arguments:
            return self.print(head)
        source, sort, previous = self.at(head, Level.ATOM), head.sort, None
        for argument in arguments:
            inner, indexed = self.at(argument, Level.BINDER), sort.argument is INT
            if indexed:
                source += f"[{inner}]"
            else:
                source = f"{source[:-1]}, {inner})" if previous is False else f"{source}({inner})"
            sort, previous = sort.result, indexed
        return Printed(source)

    def call(self, term: Term) -> Printed:
        arguments, notation = shown_arguments(term), text_notation(term)
        if notation is not None:
            return Printed(notation.filled(*notation.printed(arguments, self)), notation.level)
        return Printed(f"{text_name(term)}({self.listed(arguments)})" if arguments else text_name(term))
