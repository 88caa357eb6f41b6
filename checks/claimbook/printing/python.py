"""Terms as Python that runs, on numbers made by a function `Q`. Vectors are functions of their index."""

import re
from keyword import iskeyword
from unicodedata import is_normalized

from claimbook.printing.atoms import number_text
from claimbook.printing.reading import Level, Printed
from claimbook.printing.text import TextPrinter
from claimbook.terms import ANALYTIC, INT, ONE, Definition, Term, apply, plain

_RESERVED = {*ANALYTIC, "Q", "E", "pi", "mp", "sum", "prod", "min", "max", "abs", "all", "any", "range", "print"}
_RESERVED |= {"floor", "ceil", "entries", "recurse", "cache", "int", "len"}


class NotComputable(Exception):
    """The term has a quantifier over an infinite set, a choice, or a symbol with no definition."""


class PythonPrinter(TextPrinter):
    def __init__(self, *terms: Term) -> None:
        super().__init__(*terms)
        self.taken = set(map(self.spelled, self.taken))
        self.definitions: list[str] = []  # of all that has been printed, each after those that it calls
        self._names: dict[Definition, str] = {}

    def source(self, term: Term) -> str:
        return self.at(plain(term), Level.BINDER)

    def spelled(self, name: str) -> str:
        if not (name.isidentifier() and is_normalized("NFKC", name)):  # Python would take ℓ for l
            name = "_" + re.sub("[^A-Za-z0-9]", lambda other: f"_{ord(other[0]):x}", name)
        return f"{name}_" if iskeyword(name) or name in _RESERVED else name

    def exact(self, term: Term, level: int) -> str:
        """Python's own integers divide into floats."""
        return f"Q({self.source(term)})" if term.sort is INT else self.at(term, level)

    def print(self, term: Term) -> Printed:
        match term:
            case Term("forall" | "exists" | "choose" | "constant"):
                raise NotComputable
            case Term("var"):
                return Printed(self.spelled(term.data))
            case Term("num") if term.sort is not INT:
                return Printed(f'Q("{"-" * (term.data < 0)}{number_text(abs(term.data))}")')
            case Term("exp", (argument,)) if argument is ONE:
                return Printed("exp(1)")
            case Term("div", (above, below)):
                return Printed(f"{self.exact(above, Level.PRODUCT)}/{self.operand(below, Level.SIGN)}", Level.PRODUCT)
            case Term("pow", (base, exponent)) if term.sort is not INT:
                return Printed(f"{self.exact(base, Level.ATOM)}**{self.at(exponent, Level.ATOM)}", Level.POWER)
            case Term("implies", (antecedent, consequent)):
                return self.print(~antecedent | consequent)
            case Term("list", entries):
                return Printed(f"entries({self.listed(entries)})")
        return super().print(term)

    def application(self, head: Term, arguments: list[Term]) -> Printed:
        return Printed(self.at(head, Level.ATOM) + "".join(f"({self.listed([each])})" for each in arguments))

    def call(self, term: Term) -> Printed:
        if term.data not in self._names:
            value, parameters, outer = plain(term.data.value), [], self.taken
            self.taken = set(self._names.values())
            try:
                for _ in term.args:
                    parameters.append(self.variable_for(value))
                    value = apply(value, parameters[-1])
                body = self.source(value)
            finally:
                self.taken = outer | set(self._names.values())
            name = self.spelled(term.data.name)
            while name in self.taken or name in (parameter.data for parameter in parameters):
                name += "_"
            self.taken.add(name)
            self._names[term.data] = name
            self.definitions.append(f"def {name}({self.listed(parameters)}):\n    return {body}")
        return Printed(f"{self._names[term.data]}({self.listed(term.args)})")
