"""Ground formulas as SMT-LIB. Whatever is not arithmetic or logic becomes an unknown, so `unsat` carries back.

- `mixed` keeps integers and products, and the unknowns are functions of their arguments, which gives congruence.
- `linear` is the same with products unknown too.
- `real` forgets integers and congruence, which leaves pure polynomial arithmetic over the reals.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import Literal, TypeAlias

from flint import fmpz

from claimbook.kernel.ring import is_ring_operation
from claimbook.kernel.theorem import Rejected
from claimbook.terms import BOOL, INT, Term

Logic: TypeAlias = Literal["linear", "mixed", "real"]

_DIRECT = {"add": "+", "sub": "-", "neg": "-", "and": "and", "or": "or", "not": "not", "implies": "=>"}
_RELATIONS = {"le": "<=", "lt": "<", "ge": ">=", "gt": ">", "eq": "=", "ne": "distinct"}
_INLINE_SIZE = 12


def _numeral(value: Fraction) -> str:
    # fmpz prints any number of digits; int refuses past 4,300.
    text = f"{fmpz(abs(value.numerator))}.0"
    text = text if value.denominator == 1 else f"(/ {text} {fmpz(value.denominator)}.0)"
    return f"(- {text})" if value < 0 else text


@cache
def _sort(term: Term) -> str:
    return "Real" if term.sort.numeric else "Bool" if term.sort is BOOL else "U"


class Encoding:
    def __init__(self, logic: Logic) -> None:
        if logic not in ("linear", "mixed", "real"):
            raise Rejected(f"no logic is called {logic!r}")
        self.logic = logic
        self.lines = [] if logic == "real" else ["(declare-sort U 0)"]
        self.unknowns: dict[Term, str] = {}  # for reading a model
        self._texts: dict[Term, str] = {}
        self._functions: dict[object, str] = {}

    def script(self, formulas: Iterable[Term]) -> str:
        assertions = [f"(assert {self.text(formula)})" for formula in formulas]
        return "\n".join([*self.lines, *assertions])

    def text(self, term: Term) -> str:
        if (text := self._texts.get(term)) is None:
            text = self._translate(term)
            if term.size > _INLINE_SIZE and text.startswith("("):
                name = f"t{len(self.lines)}"
                self.lines.append(f"(define-fun {name} () {_sort(term)} {text})")
                text = name
            self._texts[term] = text
        return text

    def _translate(self, term: Term) -> str:
        op = term.op
        if op in ("num", "true", "false"):
            return _numeral(term.data) if op == "num" else op
        if op in _DIRECT:
            return f"({_DIRECT[op]} {' '.join(map(self.text, term.args))})"
        if is_ring_operation(term):
            return self._product(self._factors(term))
        objects = self.logic == "real" and any(_sort(arg) == "U" for arg in term.args)
        if objects or op not in (*_RELATIONS, "ite", "abs", "min", "max", "div", "sqrt", "floor", "ceil"):
            return self._unknown(term)
        a, *rest = map(self.text, term.args)
        b = rest[0] if rest else ""
        match op:
            case "ite":
                return f"(ite {a} {b} {rest[1]})"
            case "abs":
                return f"(ite (< {a} 0.0) (- {a}) {a})"
            case "min" | "max":
                return f"(ite ({'<' if op == 'min' else '>'} {a} {b}) {a} {b})"
            case "div" if term.args[1].op == "num" and term.args[1].data:
                return f"(* {_numeral(1 / term.args[1].data)} {a})"
            case _ if op in _RELATIONS:
                if all(arg.sort is INT for arg in term.args):  # spares the solver a search over the integers
                    self.lines.append(f"(assert (or (<= (+ {a} 1.0) {b}) (= {a} {b}) (<= (+ {b} 1.0) {a})))")
                return f"({_RELATIONS[op]} {a} {b})"
        value = self._texts[term] = self._unknown(term)
        match op:
            case "div":
                law = f"(ite (= {b} 0.0) (= {value} 0.0) (= {self._product([term, term.args[1]])} {a}))"
            case "sqrt":
                law = f"(ite (<= {a} 0.0) (= {value} 0.0) (and (> {value} 0.0) (= {self._product([term, term])} {a})))"
            case "floor":
                law = f"(and (<= {value} {a}) (< {a} (+ {value} 1.0)))"
            case _:
                law = f"(and (< (- {value} 1.0) {a}) (<= {a} {value}))"
        self.lines.append(f"(assert {law})")
        return value

    def _factors(self, term: Term) -> list[Term]:
        if term.op == "mul":
            return [factor for arg in term.args for factor in self._factors(arg)]
        if term.op == "pow" and is_ring_operation(term):
            factors = self._factors(term.args[0]) * int(term.args[1].data)
            if len(factors) > 4096:
                raise Rejected("the degree is too high for the solver")
            return factors
        return [term]

    def _product(self, factors: list[Term]) -> str:
        numbers = [self.text(factor) for factor in factors if factor.op == "num"]
        others = sorted((factor for factor in factors if factor.op != "num"), key=hash)
        if self.logic == "linear" and len(others) > 1:
            texts = [*numbers, self._function("product", others, "Real")]
        else:
            texts = [*numbers, *map(self.text, others)]
        return f"(* {' '.join(texts)})" if len(texts) > 1 else texts[0] if texts else "1.0"

    def _unknown(self, term: Term) -> str:
        if term.loose:
            raise Rejected("a bound variable has escaped its binder")
        if self.logic == "real" or not term.args:
            whole = term.sort is INT and self.logic != "real"
            text = self.unknowns[term] = self._function(term, [], "Int" if whole else _sort(term))
            return f"(to_real {text})" if whole else text
        shape, operands = _split(term)
        text = self.unknowns[term] = self._function(shape, operands, _sort(term))
        if term.sort is INT:
            self.lines.append(f"(assert (= {text} (to_real {self._function(term, [], 'Int')})))")
        return text

    def _function(self, identity: object, operands: Sequence[Term], result: str) -> str:
        texts, sorts = [self.text(operand) for operand in operands], " ".join(map(_sort, operands))
        if (key := (identity, sorts, result)) not in self._functions:
            self._functions[key] = f"u{len(self._functions)}"
            self.lines.append(f"(declare-fun {self._functions[key]} ({sorts}) {result})")
        return f"({self._functions[key]} {' '.join(texts)})" if operands else self._functions[key]


_shapes: dict[object, object] = {}


@cache
def _split(term: Term) -> tuple[object, Sequence[Term]]:
    """One object for all the terms of this shape, and what is in this one's holes."""
    operands: list[Term] = []
    return _shapes.setdefault(_shape(term, operands), object()), operands


def _shape(term: Term, operands: list[Term]) -> object:
    """The term with a hole for each largest proper subterm that mentions no bound variable."""
    inner = [_shape(arg, operands) if arg.loose else operands.append(arg) for arg in term.args]  # type: ignore[func-returns-value]
    return (term.op, term.data, *inner) if term.args else term
