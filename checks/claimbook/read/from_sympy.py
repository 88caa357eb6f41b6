"""SymPy expressions as values, by calling the vocabulary. Only imported when one is passed in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from math import log10
from typing import Any, TypeAlias

import sympy
from mpmath.libmp import prec_to_dps, to_str

from claimbook.errors import ClaimbookError
from claimbook.kernel.definedness import defined
from claimbook.language.binders import Named, product, total
from claimbook.language.elementary import ELEMENTARY, E, pi, sqrt
from claimbook.language.functions import both, either, exact, iff, implies, where
from claimbook.language.kinds import span
from claimbook.language.values import Array, Formula, Integers, Map, Real, Value, formula
from claimbook.read import operations, vocabulary
from claimbook.read.draft import Draft, within_limit
from claimbook.read.magnitude import MAX_POWER_DIGITS
from claimbook.read.source import MAX_DIGITS, MAX_NESTING, InputError
from claimbook.read.sympy_symbols import Symbols
from claimbook.terms import TRUE, Term, Variable, make

Bound: TypeAlias = Mapping[Any, Value]  # by the symbol itself, since two dummies may share a name
Ends: TypeAlias = Mapping[Any, tuple[Any, Any]]  # the lowest and highest values of each bound index, where known

_FUNCTIONS: dict[Any, vocabulary.Word] = {
    **{getattr(sympy, name): word for name, word in ELEMENTARY.items() if hasattr(sympy, name)},
    sympy.Abs: operations.magnitude,
    sympy.ceiling: ELEMENTARY["ceil"],
    sympy.Max: operations.max_of,
    sympy.Min: operations.min_of,
    sympy.Mod: lambda above, below: above % below,
    sympy.UnevaluatedExpr: lambda inner: inner,
}
_CONNECTIVES: dict[Any, vocabulary.Word] = {sympy.Not: operations.negation, sympy.Implies: implies, sympy.ITE: where}
_SPARE_DIGITS = 3  # a float that leaves fewer of its digits unused is taken to be rounded


def term_of(expression: Any, variables: Iterable[Variable]) -> Term:
    """Each symbol stands for the variable of its name, and its assumptions are ignored."""
    draft = Draft.of(variables)
    bound = {symbol: draft.named(symbol.name) for symbol in expression.free_symbols}
    value: Value = SymPyReader(draft, []).value(expression, bound, {})
    return value.term


class SymPyReader:
    """Reads into a draft. What the symbols assume is declared at once, so that it guards every formula."""

    def __init__(self, draft: Draft, expressions: Sequence[Any]) -> None:
        self._symbols = Symbols(draft, lambda expression: self.value(expression, {}, {}))
        self._depth = 0
        with _as_input_error():
            for expression in expressions:
                if isinstance(expression, sympy.Basic):
                    self._symbols.declare_all(expression)

    def formula(self, expression: Any) -> Formula:
        with _as_input_error():
            return self._formula(expression, {}, {})

    def _formula(self, expression: Any, bound: Bound, ends: Ends) -> Formula:
        if not isinstance(value := self.value(expression, bound, ends), Formula):
            raise InputError(f"`{expression}` is not a formula; compare it with something, as in `x >= 0`")
        return value

    def value(self, expression: Any, bound: Bound, ends: Ends) -> Any:
        self._depth += 1
        try:
            if self._depth > MAX_NESTING:
                raise RecursionError
            return within_limit(self._translate(expression, bound, ends))
        finally:
            self._depth -= 1

    def _translate(self, expression: Any, bound: Bound, ends: Ends) -> Any:
        def each(parts: Iterable[Any]) -> list[Any]:
            return [self.value(part, bound, ends) for part in parts]

        def numbers(parts: Iterable[Any]) -> list[Real]:
            return [operations.scalar(value) for value in each(parts)]

        match expression:
            case bool() | sympy.logic.boolalg.BooleanAtom():
                raise InputError(
                    f"this is already {expression}, so SymPy or Python decided it first; "
                    "write `Eq(a, b)` for `a == b`, pass `evaluate=False`, or give it as a string"
                )
            case sympy.Symbol() | sympy.Idx():
                label = expression.label if isinstance(expression, sympy.Idx) else expression
                return bound[label] if label in bound else self._symbols.variable(expression)
            case sympy.Rational():
                return _exact(Fraction(expression.p, expression.q))
            case sympy.Float():
                return _exact(_decimal(expression))
            case sympy.NumberSymbol() if expression in (sympy.pi, sympy.E):
                return pi if expression is sympy.pi else E
            case sympy.Add():
                return operations.added(numbers(expression.args), "+" * (len(expression.args) - 1))
            case sympy.Mul():
                below = [factor.base for factor in expression.args if _is_reciprocal(factor)]
                above = _product(numbers(factor for factor in expression.args if not _is_reciprocal(factor)))
                return operations.divided(above, _product(numbers(below))) if below else above
            case sympy.Pow(args=(base, exponent)):
                return _power(*numbers([base, exponent]))
            case sympy.Rel():
                left, right = each(expression.args)
                return operations.compared(left, expression.rel_op, right)
            case sympy.And() | sympy.Or():
                parts = [self._formula(part, bound, ends) for part in expression.args]
                return _in_any_order(parts, all_hold=isinstance(expression, sympy.And))
            case sympy.Equivalent():
                first, *rest = [self._formula(part, bound, ends) for part in expression.args]
                return both(*[iff(first, other) for other in rest])
            case sympy.Basic() if type(expression) in _CONNECTIVES:
                return _CONNECTIVES[type(expression)](*[self._formula(part, bound, ends) for part in expression.args])
            case sympy.Indexed():
                return _entry(self._symbols.array(expression), each(expression.indices))
            case sympy.Sum() | sympy.Product() if all(len(limit) == 3 for limit in expression.limits):
                return self._folded(expression, expression.limits[::-1], bound, ends)
            case sympy.Piecewise():
                return self._cases(expression.args, bound, ends)
            case sympy.core.function.AppliedUndef():
                return _entry(self._symbols.function(expression), each(expression.args))
            case sympy.factorial(args=(whole,)):
                return ELEMENTARY["factorial"](operations.integer(*each([whole])))
            case sympy.log(args=(inner, base)):
                return operations.divided(*map(ELEMENTARY["log"], numbers([inner, base])))
            case sympy.Basic() if type(expression) in _FUNCTIONS:
                return _FUNCTIONS[type(expression)](*numbers(expression.args))
        name = type(expression).__name__
        advice = f"; {vocabulary.ADVICE[name]}" if name in vocabulary.ADVICE else ""
        raise InputError(f"`{expression}` is not in the language, which has no {name}{advice}")

    def _cases(self, cases: Sequence[Any], bound: Bound, ends: Ends) -> Any:
        (then, condition), *later = cases
        if condition is sympy.true:
            return self.value(then, bound, ends)
        test, value = self._formula(condition, bound, ends), self.value(then, bound, ends)
        if not later:
            return value.kind.wrap(make("require", test.term, value.term))
        return where(test, value, self._cases(later, bound, ends))

    def _folded(self, fold: Any, limits: Sequence[Any], bound: Bound, ends: Ends) -> Any:
        """By SymPy's convention, Karr's, a range that runs backwards gives the inverse of the one between its ends."""
        if not limits:
            return operations.scalar(self.value(fold.function, bound, ends))
        (index, first, last), *inner = limits
        label = index.label if isinstance(index, sympy.Idx) else index
        low, high = (operations.integer(self.value(end, bound, ends)) for end in (first, last + 1))
        forwards = self._symbols.is_nonnegative(last + 1 - first, ends)
        # An index that hides an outer one of its name leaves nothing known about either.
        outer = dict.fromkeys(ends, (None, None)) if index in ends else ends
        inside = {**outer, index: (first, last) if forwards and index not in ends else (None, None)}
        entry = Named([label.name], lambda value: self._folded(fold, inner, {**bound, label: value}, inside))
        over: Any = total if isinstance(fold, sympy.Sum) else product
        onward = over(span(low, high), entry)
        if forwards:
            return onward
        back = over(span(high, low), entry)
        return where(low <= high, onward, -back if over is total else 1 / back)


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise InputError(f"the expression is nested more than {MAX_NESTING} deep, which is the limit") from None
    except ClaimbookError as error:
        raise InputError(str(error)) from None


def _exact(value: Fraction) -> Real:
    if log10(max(abs(value.numerator), value.denominator)) > MAX_POWER_DIGITS:
        raise InputError(f"a number has more than {MAX_POWER_DIGITS:,} digits, which is the limit")
    return exact(value)


def _decimal(value: Any) -> Fraction:
    """The short decimal that a float was made from."""
    _, _, exponent, bits = value._mpf_
    if prec_to_dps(max(abs(exponent + bits), value._prec)) > MAX_DIGITS:
        raise InputError(f"a float has more than {MAX_DIGITS:,} digits, which is the limit")
    short = to_str(value._mpf_, max(prec_to_dps(value._prec) - _SPARE_DIGITS, 1))
    if sympy.Float(short, precision=value._prec)._mpf_ != value._mpf_:
        raise InputError(f"{value} is a rounded float; write it exactly, as in `Rational(1, 3)`")
    return Fraction(short)


def _is_reciprocal(factor: Any) -> bool:
    return bool(factor.is_Pow and factor.exp is sympy.S.NegativeOne)


def _product(factors: Sequence[Real]) -> Any:
    return operations.multiplied(factors, "*" * (len(factors) - 1)) if factors else exact(1)


def _power(base: Real, exponent: Real) -> Any:
    """SymPy keeps quotients and roots as powers."""
    if exponent.term.op != "num":
        return operations.power(base, exponent)
    if (size := exponent.term.data) < 0:
        return operations.divided(exact(1), base if size == -1 else _power(base, exact(-size)))
    return sqrt(base) if size == Fraction(1, 2) else operations.power(base, exponent)


def _entry(value: Any, arguments: Sequence[Value]) -> Value:
    for argument in arguments:
        if not isinstance(value, Array | Map):
            raise InputError(f"`{value}` is {value.kind}, so it takes no further index or argument")
        whole = isinstance(value, Array) or value.domain == Integers
        argument = operations.integer(argument) if whole else argument
        value = value[argument] if isinstance(value, Array) else value(argument)
    return value  # type: ignore[no-any-return]


def _in_any_order(parts: Sequence[Formula], *, all_hold: bool) -> Formula:
    """SymPy sorts the parts of `And` and `Or`, so each must be able to guard any other."""
    join = both if all_hold else either
    always = [part for part in parts if defined(part.term) is TRUE]
    partial = [part for part in parts if defined(part.term) is not TRUE]
    if len(partial) < 2:
        return join(*always, *partial)
    needs = [formula(defined(part.term)) for part in partial]
    undecided = [implies(need, part if all_hold else ~part) for need, part in zip(needs, partial, strict=True)]
    # Every part needs a value only where none of those that have one settles the matter.
    wanted = implies(*undecided, both(*needs))
    return join(*always, formula(make("require", wanted.term, make("domain", both(*needs).term, join(*partial).term))))
