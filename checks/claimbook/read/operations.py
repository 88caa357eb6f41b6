"""The operators, as every reader applies them to values.

They differ from Python's on values only in what a whole expression allows: a run of `+` is one term, and `-2` and
`1/3` are single numerals. Nothing else is simplified.
"""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from claimbook.errors import ClaimbookError
from claimbook.kernel.definedness import defined
from claimbook.language import binders
from claimbook.language.binders import Body, Domain, Named, array_of, parameters
from claimbook.language.elementary import E, exp
from claimbook.language.functions import both, exact, implies, larger, smaller, where
from claimbook.language.strictness import needing
from claimbook.language.values import Array, Formula, Kind, Real, Truths, Value, Vector, formula, lift, number
from claimbook.read.magnitude import MAX_POWER_DIGITS, is_too_large
from claimbook.read.source import MAX_NESTING
from claimbook.terms import INT, REAL, TRUE, eq, make

MOST_NESTED_MINUSES = MAX_NESTING // 2  # a longer sum is flat, so that its length is no depth

_RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def quantity(value: Value) -> Any:
    """A number, or an array of them."""
    entries = value.kind
    while entries.size is not None and entries.result is not None:
        entries = entries.result
    if isinstance(value, Formula):
        raise ClaimbookError("a number is needed here, not a formula; for an indicator, write `1 if c else 0`")
    if not entries.sort.numeric:
        raise ClaimbookError(f"a number is needed here, not {value.kind}; apply it, as in `f(x)` or `x[i]`")
    return value


def scalar(value: Value) -> Real:
    if not isinstance(checked := quantity(value), Real):
        raise ClaimbookError(f"a number is needed here, not {value.kind}; take an entry, as in `x[i]`")
    return checked


def integer(value: Value) -> Real:
    """A number such as `n/2` serves as an integer wherever it is one."""
    if (term := scalar(value).term).sort is INT:
        return number(term)
    if reals := sorted(variable.data.partition("#")[0] for variable in term.free if variable.sort is REAL):
        raise ClaimbookError(f"an integer is needed here, and `{reals[0]}` is real; declare it an integer")
    return number(make("require", eq(make("floor", term), term), make("floor", term)))


def negative(value: Any) -> Any:
    return exact(-value.term.data) if value.term.op == "num" else -value


def _run(op: str, operands: Sequence[Any]) -> Any:
    if len(operands) > 1 and all(isinstance(operand, Real) for operand in operands):
        return number(make(op, *[operand.term for operand in operands]))
    _check_length(operands)
    return reduce(getattr(operator, op), operands)


def _check_length(operands: Sequence[Value]) -> None:
    if len(operands) > MAX_NESTING:
        raise ClaimbookError(f"this joins more than {MAX_NESTING} values, which is the limit; use a `for`")


def added(terms: Sequence[Value], signs: Sequence[str]) -> Any:
    """With the sign, `+` or `-`, that stands between each two."""
    flat, run = signs.count("-") > MOST_NESTED_MINUSES, [terms[0]]
    for sign, term in zip(signs, terms[1:], strict=True):
        if sign == "+" or flat:
            run.append(term if sign == "+" else negative(term))
        else:
            run = [_run("add", run) - term]
    return _run("add", run)


def multiplied(factors: Sequence[Value], symbols: Sequence[str]) -> Any:
    """With the symbol, one of `* / // % @`, that stands between each two."""
    run = [factors[0]]
    for symbol, factor in zip(symbols, factors[1:], strict=True):
        run = [*run, factor] if symbol == "*" else [_DIVISIONS[symbol](_run("mul", run), factor)]
    return _run("mul", run)


def divided(above: Any, below: Any) -> Any:
    numerals = above.term.op == below.term.op == "num" and below.term.data
    return exact(above.term.data / below.term.data) if numerals else above / below


def _matrix_product(left: Any, right: Any) -> Any:
    if not isinstance(left, Array) or not isinstance(right, Array) or len(left.kind.shape) > 2:
        raise ClaimbookError('`@` multiplies vectors and matrices; declare them, as in `--var "x y: real[n]"`')
    return operator.matmul(left, right)


_DIVISIONS: dict[str, Callable[[Any, Any], Any]] = {
    "/": divided,
    "//": lambda above, below: scalar(above) // scalar(below),
    "%": lambda above, below: scalar(above) % scalar(below),
    "@": _matrix_product,
}


def power(base: Any, exponent: Any) -> Any:
    if base.term is E.term:
        return exp(exponent)
    if is_too_large(base.term, exponent.term):
        raise ClaimbookError(f"this power has more than {MAX_POWER_DIGITS:,} digits, which is the limit")
    return base**exponent


def compared(left: Value, relation: str, right: Value) -> Formula:
    if relation in _RELATIONS:
        return lift(_RELATIONS[relation](quantity(left), quantity(right)), Truths)  # type: ignore[no-any-return]
    if isinstance(left, Real) and isinstance(right, Array):
        left, right = right, left
    if isinstance(left, Real | Array):
        quantity(right)
    return left == right if relation == "==" else left != right


def negation(claim: Formula) -> Formula:
    return formula(~claim.term)


def _zero(kind: Kind[Any]) -> Any:
    entries = kind.result
    return exact(0) if entries is None else array_of(number(kind.shape[0]), lambda i: _zero(entries))


def _only_where(body: Body, conditions: Sequence[Body], restrict: Callable[[Formula, Any], Value]) -> Named:
    def restricted(variable: Value) -> Value:
        value: Value = body(variable)
        for condition in reversed(conditions):
            value = restrict(condition(variable), value)
        return value

    return Named(parameters(body), restricted)


def sum_over(domain: Any, body: Body, *conditions: Body) -> Any:
    entry = _only_where(body, conditions, lambda test, value: where(test, value, _zero(quantity(value).kind)))
    return binders.total(domain, entry)


def product_over(domain: Any, body: Body, *conditions: Body) -> Real:
    return binders.product(domain, _only_where(body, conditions, lambda test, value: where(test, value, 1)))


def all_over(domain: Domain, body: Body, *conditions: Body) -> Formula:
    return binders.every(domain, _only_where(body, conditions, implies))


def any_over(domain: Domain, body: Body, *conditions: Body) -> Formula:
    return binders.some(domain, _only_where(body, conditions, both))


def _extreme_over(extreme: Callable[[Any, Body], Real]) -> Callable[..., Real]:
    def over(domain: Domain, body: Body, *conditions: Body) -> Real:
        if conditions:
            raise ClaimbookError("max and min take no `if`; narrow the range instead")
        return extreme(domain, body)

    return over


max_over, min_over = _extreme_over(binders.maximum), _extreme_over(binders.minimum)


def _of_entries(name: str, over: Callable[..., Any], x: Value) -> Any:
    if not isinstance(x, Vector):
        columns = "; a matrix needs a `for` for its rows and one for its columns" if isinstance(x, Array) else ""
        raise ClaimbookError(f"`{name}` takes a vector, or `... for i in range(n)`{columns}")
    return over(x.size, lambda i: x[i])


def sum_of(x: Value) -> Any:
    return _of_entries("sum", sum_over, x)


def product_of(x: Value) -> Any:
    return _of_entries("prod", product_over, x)


def max_of(first: Value, *rest: Value) -> Any:
    _check_length(rest)
    return larger(*map(scalar, (first, *rest))) if rest else _of_entries("max", max_over, first)


def min_of(first: Value, *rest: Value) -> Any:
    _check_length(rest)
    return smaller(*map(scalar, (first, *rest))) if rest else _of_entries("min", min_over, first)


def length(x: Value) -> Real:
    if not isinstance(x, Array):
        raise ClaimbookError("`len` takes a declared vector")
    return measure_of(x, x.size)


def measure_of(x: Value, size: Real) -> Real:
    """A size of an array, which has a value only where the array has."""
    return size if defined(x.term) is TRUE else number(needing(x.term, size.term))


def magnitude(x: Value) -> Any:
    return abs(quantity(x))
