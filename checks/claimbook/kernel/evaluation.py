"""The Arb oracle for closed formulas: exact rationals while they stay small, and balls beyond.

A number is an int, an fmpq or a finite ball that holds it, and a truth value is True, False or None for unknown.
python-flint's comparisons are True only when they are certain, so their False is never read as "no".
"""

import operator
from collections.abc import Callable
from functools import cache, reduce
from typing import Any

from flint import arb, ctx, fmpq

from claimbook.budget import Budget, charge
from claimbook.kernel.theorem import Rejected, rule
from claimbook.terms import ANALYTIC, BOOL, COMPARISONS, OPPOSITE, RANGED, SPANS, Term

MAX_PRECISION, MAX_STEPS, DEFAULT_SECONDS = 1 << 16, 4_000_000, 20.0
_STEP_COST, _BIT_COST = 2.5e-6, 1e-9
_JOINED = {"sum": "add", "prod": "mul", "bigmax": "max", "bigmin": "min", "all": "and", "any": "or"}


class Unknown(Exception):
    """The term is not certainly inside a function's domain, or has no value that can be computed."""


def need(certain: object) -> None:
    if not certain:
        raise Unknown


@cache
def _indices(term: Term) -> tuple[int, ...]:
    """The enclosing binders that a term refers to."""
    if term.op == "bound":
        return (term.data,)
    inner = {index - (term.op == "lambda") for arg in term.args if arg.loose for index in _indices(arg)}
    return tuple(inner - {-1})


def compare(op: str, left: Any, right: Any) -> bool | None:
    if left is None or right is None or callable(left):
        return None
    gap = 0 if left is right else left - right  # a ball object is made for one number, and never reused for another
    opposite = OPPOSITE[op]
    return True if getattr(operator, op)(gap, 0) else False if getattr(operator, opposite)(gap, 0) else None


def connect(op: str, truths: Any) -> bool | None:
    """Kleene's logic, reading no more of `truths` than it must."""
    if op == "not":
        return None if (truth := next(truths)) is None else not truth
    if op == "implies":
        first = connect("not", truths)
        return first or connect("or", iter([first, *truths]))
    result: bool | None = op == "and"
    for truth in truths:
        if truth is (op == "or"):
            return op == "or"
        result = None if truth is None else result
    return result


class Evaluator:
    """Use it inside `ctx.workprec`."""

    def __init__(self, seconds: float) -> None:
        self.budget, self.exact_bits, self.steps = Budget(seconds), 64 * ctx.prec, 0
        self.known: dict[object, tuple[Any, object]] = {}

    def value(self, term: Term, scope: tuple[Any, ...] = ()) -> Any:
        self.steps += 1
        charge(_STEP_COST + _BIT_COST * ctx.prec)
        if not self.steps % 256 and (self.steps > MAX_STEPS or self.budget.spent):
            raise Rejected("the evaluation is too long")
        if term.op == "bound":
            return scope[term.data]
        key = (id(term), *[v if type(v := scope[k]) is int else (id(v),) for k in _indices(term)])
        if key not in self.known:
            try:
                result = self._compute(term, scope)
            except Unknown:
                if term.sort is not BOOL:
                    raise
                result = None
            self.known[key] = result, scope  # keeping the scope keeps its ids from being reused
        return self.known[key][0]

    def _compute(self, term: Term, scope: tuple[Any, ...]) -> Any:
        op, values = term.op, (self.value(arg, scope) for arg in term.args)
        match op:
            case "num":
                return self._number(fmpq(term.data.numerator, term.data.denominator))
            case "true" | "false" | "pi":
                return arb.pi() if op == "pi" else op == "true"
            case "and" | "or" | "not" | "implies":
                return connect(op, values)
            case "require" | "domain":
                return self.value(term.args[1], scope)
            case "ite":
                need((condition := next(values)) is not None)
                return self.value(term.args[1 if condition else 2], scope)
            case "lambda":
                return lambda argument: self.value(term.args[0], (argument, *scope))
            case "apply" | "call":
                function = next(values) if op == "apply" else self.value(term.data.value)
                return reduce(operator.call, values, function)
            case "list":
                return lambda k: self.value(term.args[min(max(_whole(k), 0), len(term.args) - 1)], scope)
            case "recurse":
                step, start, count = values
                return reduce(lambda state, k: step(k)(state), range(_whole(count)), start)
            case _ if op in RANGED:
                return self._ranged(_JOINED[op], *values)
            case _ if op in COMPARISONS:
                return compare(op, *values)
            case "add" | "mul":
                return reduce(lambda a, b: self._arithmetic(op, a, b), values)
        need(op in (*ANALYTIC, "sub", "div", "pow", "neg", "abs", "min", "max", "floor", "ceil"))
        return self._arithmetic(op, *values)

    def _ranged(self, op: str, low: Any, high: Any, function: Callable[[int], Any]) -> Any:
        entries = map(function, indices := range(_whole(low), _whole(high)))
        if op in ("and", "or"):
            return connect(op, entries)
        need(indices or op in ("add", "mul"))
        return reduce(lambda a, b: self._arithmetic(op, a, b), entries) if indices else int(op == "mul")

    def _number(self, value: Any) -> Any:
        if type(value) is arb:
            need(value.is_finite())
            return value
        value = fmpq(value)
        return arb(value) if value.height_bits() > self.exact_bits else int(value.p) if value.q == 1 else value

    def _arithmetic(self, op: str, a: Any, b: Any = None) -> Any:
        exact = type(a) is not arb and type(b) is not arb
        match op:
            case "add" | "sub" | "mul":
                return self._number(getattr(operator, op)(a, b))
            case "neg" | "abs":
                return getattr(operator, op)(a)
            case "div":
                need(b != 0)
                return self._number((fmpq(a) if exact else a) / b)
            case "min" | "max":
                if compare("le", a, b) or compare("le", b, a):
                    return a if bool(compare("le", a, b)) == (op == "min") else b
                return getattr(arb(a), op)(arb(b))
            case "floor" | "ceil":
                need(exact or abs(a) < 2**ctx.prec)  # a huge integer would abort the process
                whole = getattr(fmpq(a) if exact else a, op)()
                return int(whole) if exact else int(whole.unique_fmpz()) if whole.is_exact() else whole
            case "pow" if type(b) is int:
                need(b >= 0 or a != 0)
                if exact and (abs(a) in (0, 1) or fmpq(a).height_bits() * abs(b) <= self.exact_bits):
                    return self._number(fmpq(a) ** (b if abs(a) not in (0, 1) else b and 2 - b % 2))
                return self._number(arb(a) ** b if a != 0 else arb(0, (abs(arb(a)).upper() ** b).upper())) if b else 1
            case "pow":
                need(a > 0 or (a == 0 and b > 0))
                return self._number(arb(a) ** arb(b)) if a > 0 else 0
            case "sqrt" if exact and a >= 0 and (root := fmpq(fmpq(a).p.isqrt(), fmpq(a).q.isqrt())) ** 2 == a:
                return self._number(root)
        need(all(SPANS[op].between_ends(a)))
        return self._number(getattr(arb(a), op)())  # at a pole, tan is not finite


def _whole(value: Any) -> int:
    need(type(value) is int)
    return int(value)


def working_precision(bits: int) -> Any:
    if type(bits) is not int or not 32 <= bits <= MAX_PRECISION:
        raise Rejected(f"the precision must be from 32 to {MAX_PRECISION} bits")
    return ctx.workprec(bits)


@rule
def evaluate(formula: Term, precision: int, *, seconds: float = DEFAULT_SECONDS) -> Term:
    """The closed formula or its negation, whichever a computation with so many bits shows."""
    if formula.sort is not BOOL or formula.loose:
        raise Rejected("only a formula can be evaluated")
    with working_precision(precision):
        truth = Evaluator(seconds).value(formula)
    if truth is None:
        raise Rejected("unknown")
    return formula if truth else ~formula
