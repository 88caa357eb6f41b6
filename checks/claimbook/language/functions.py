"""Exact numbers, logic, recursion and derivatives."""

from fractions import Fraction
from functools import reduce
from typing import Any, cast

from claimbook.errors import ClaimbookError
from claimbook.kernel.calculus import DERIVATIVE, HAS_DERIVATIVE
from claimbook.language.binders import Body, map_of, parameters, placeholder
from claimbook.language.declarations import in_proof
from claimbook.language.definitions import standard
from claimbook.language.kinds import Maps
from claimbook.language.python.floats import unspelled
from claimbook.language.values import (
    Formula,
    Integer,
    Integers,
    Kind,
    Map,
    Number,
    Real,
    Reals,
    Truths,
    Value,
    formula,
    lift,
    number,
)
from claimbook.terms import call, conjunction, disjunction, fits, lam, make


def exact(value: Number | str) -> Real:
    """A number as a symbolic value, so that `exact(1)/3` and `exact("2/3")` are not rounded."""
    value = unspelled(value)
    return cast(Real, lift(Fraction(value) if isinstance(value, str) else value, Reals))


def larger(first: Number, *rest: Number) -> Real:
    """The largest of a few numbers."""
    return reduce(lambda a, b: number(make("max", a.term, exact(b).term)), rest, exact(first))


def smaller(first: Number, *rest: Number) -> Real:
    """The smallest of a few numbers."""
    return reduce(lambda a, b: number(make("min", a.term, exact(b).term)), rest, exact(first))


def both(*formulas: Formula) -> Formula:
    """All of the formulas, like `&` with no parentheses to write."""
    return formula(conjunction(*(lift(each, Truths).term for each in formulas)))


def either(*formulas: Formula) -> Formula:
    """At least one of the formulas, like `|`."""
    return formula(disjunction(*(lift(each, Truths).term for each in formulas)))


def implies(first: Formula, second: Formula, *rest: Formula) -> Formula:
    """If all but the last hold, so does the last."""
    *antecedents, consequent = first, second, *rest
    return formula(make("implies", both(*antecedents).term, lift(consequent, Truths).term))


def iff(left: Formula, right: Formula) -> Formula:
    """If and only if."""
    return cast(Formula, lift(left, Truths) == right)


def identical(left: Value, right: Value) -> Formula:
    """The same as `==`. In a proof's step it says more: that two arrays are one term, to rewrite with."""
    if in_proof():
        return formula(make("eq", left.term, lift(right, left.kind.widened()).term))
    return left == right


def where(condition: Formula, then: object, otherwise: object) -> Any:
    """One value where the condition holds, and the other elsewhere."""
    first = lift(then)
    second = lift(otherwise, first.kind.widened())
    term = make("ite", lift(condition, Truths).term, first.term, second.term)
    return (first.kind if fits(term.sort, first.kind.sort) else first.kind.widened()).wrap(term)


def recurrence(start: object, step: Body, kind: Kind[Any] | None = None) -> Map:
    """The sequence s with s(0) = start and s(k + 1) = step(k, s(k)). Its numbers are reals, unless `kind` is given."""
    first = lift(start, kind)
    kind, names = kind or first.kind.widened(), parameters(step)
    if len(names) != 2:
        raise ClaimbookError("a recurrence's step takes the index and the current value: `lambda k, s: ...`")
    index, state = placeholder(names[0], Integers), placeholder(names[1], kind)
    function = lam(index.term, lam(state.term, lift(step(index, state), kind).term, names[1]), names[0])
    return map_of(Integers, lambda m: kind.wrap(make("recurse", function, first.term, m.term)), kind)


@standard(latex="#1^{#2}")
def iterate(f: Map, m: Integer) -> Map:
    """The map f, applied m times."""
    return map_of(f.domain, lambda x: recurrence(x, lambda k, s: f(s), f.domain)(m), f.domain)


@standard(latex=r"#1 \circ #2")
def compose(f: Map, g: Map) -> Map:
    """First g, then f."""
    return map_of(g.domain, lambda x: f(g(x)), f.values)


def has_derivative(f: Map | Body, x: Number, slope: Number) -> Formula:
    """The real function f is differentiable at x, with this slope."""
    return formula(call(HAS_DERIVATIVE, lift(f, Maps(Reals, Reals)).term, exact(x).term, exact(slope).term))


def derivative(f: Map | Body, x: Number) -> Real:
    """The derivative of the real function f at x. It is defined where f is differentiable."""
    return number(call(DERIVATIVE, lift(f, Maps(Reals, Reals)).term, exact(x).term))
