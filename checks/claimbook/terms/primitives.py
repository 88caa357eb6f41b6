"""One row for each operator: the sort of its value, and its domain. No term can be built from an operator with no row.

`term` builds on this table, so a domain is given the constructor `make`, and then the operands.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from claimbook.terms.sorts import BOOL, INT, REAL, Sort, SortError, arrow, fits, join

if TYPE_CHECKING:
    from claimbook.terms.term import Term

Make: TypeAlias = Callable[..., "Term"]
Operands: TypeAlias = Sequence["Term"]
SortRule: TypeAlias = Callable[[Operands, Any], Sort | None]  # from operands and data; None if they do not fit


class Primitive(NamedTuple):
    sort: SortRule
    domain: Callable[..., "Term"]


class Span(NamedTuple):
    """The domain of a function of one number, which is continuous there and analytic inside. None is no end."""

    low: int | None = None
    high: int | None = None
    closed: bool = False
    poles: str | None = None  # a function whose zeros are left out

    @property
    def interior(self) -> "Span":
        return self._replace(closed=False)

    def between_ends(self, u: Any) -> list[Any]:
        """A comparison with each end: formulas for a term, and truth values for a number or a ball."""
        above = [] if self.low is None else [u >= self.low if self.closed else u > self.low]
        below = [] if self.high is None else [u <= self.high if self.closed else u < self.high]
        return above + below

    def formula(self, make: Make, u: "Term") -> "Term":
        parts: list[Term] = self.between_ends(u)
        if self.poles:
            parts.append(make("ne", make(self.poles, u), 0))
        return make("and", *parts) if len(parts) > 1 else parts[0] if parts else make("true")


EVERYWHERE, POSITIVE = Span(), Span(0)

# The functions from a real to a real. `kernel.functions` says what each one is.
SPANS = {
    "exp": EVERYWHERE,
    "log": POSITIVE,
    "sqrt": Span(0, closed=True),
    "sin": EVERYWHERE,
    "cos": EVERYWHERE,
    "tan": Span(poles="cos"),
    "asin": Span(-1, 1, closed=True),
    "atan": EVERYWHERE,
    "sinh": EVERYWHERE,
    "cosh": EVERYWHERE,
    "tanh": EVERYWHERE,
    "erf": EVERYWHERE,
}
ANALYTIC = tuple(SPANS)

_NUMBERS, _FORMULAS = frozenset([INT, REAL]), frozenset([BOOL])
_SEVERAL = None  # two operands or more


def _taking(count: int | None, allowed: frozenset[Sort], result: Sort | None = None) -> SortRule:
    """With no result given, it is an integer if every operand is."""

    def sort(args: Operands, _: object) -> Sort | None:
        sorts = [arg.sort for arg in args]
        enough = len(sorts) > 1 if count is _SEVERAL else len(sorts) == count
        return (result or join(*sorts)) if enough and allowed.issuperset(sorts) else None

    return sort


def _declared(args: Operands, _: object) -> None:
    """A leaf gets its sort from its own constructor."""


def _power(args: Operands, _: object) -> Sort | None:
    if len(args) != 2 or not _NUMBERS.issuperset(arg.sort for arg in args):
        return None
    base, exponent = args
    return base.sort if exponent.op == "num" and exponent.sort is INT and exponent.data >= 0 else REAL


def _equation(args: Operands, _: object) -> Sort | None:
    return BOOL if len(args) == 2 and join(args[0].sort, args[1].sort) else None


def _conditional(args: Operands, _: object) -> Sort | None:
    return join(args[1].sort, args[2].sort) if len(args) == 3 and args[0].sort is BOOL else None


def _guarded(args: Operands, _: object) -> Sort | None:
    return args[1].sort if len(args) == 2 and args[0].sort is BOOL else None


def _abstraction(args: Operands, parameter: Sort) -> Sort | None:
    return arrow(parameter, args[0].sort) if len(args) == 1 else None


def _application(args: Operands, _: object) -> Sort | None:
    match [arg.sort for arg in args]:
        case [function, argument] if function.parts and fits(argument, function.argument):
            return function.result
    return None


def _is_predicate(args: Operands) -> bool:
    return len(args) == 1 and bool(args[0].sort.parts) and args[0].sort.result is BOOL


def _quantifier(args: Operands, _: object) -> Sort | None:
    return BOOL if _is_predicate(args) else None


def _choice(args: Operands, _: object) -> Sort | None:
    return args[0].sort.argument if _is_predicate(args) else None


def _over_range(entries: frozenset[Sort]) -> SortRule:
    def sort(args: Operands, _: object) -> Sort | None:
        match [arg.sort for arg in args]:
            case [low, high, body] if low is high is INT and body.parts and body.argument is INT:
                return body.result if body.result in entries else None
        return None

    return sort


def _recursion(args: Operands, _: object) -> Sort | None:
    match [arg.sort for arg in args]:
        case [step, start, count] if count is INT and step.parts and step.result.parts:
            state = step.result.argument
            if fits(step, arrow(INT, arrow(state, state))) and fits(start, state):
                return state
    return None


def _listing(args: Operands, _: object) -> Sort | None:
    return arrow(INT, join(*(arg.sort for arg in args))) if args else None


def _call(args: Operands, definition: Any) -> Sort | None:
    if definition.value.free or definition.value.loose:
        return None
    result: Sort = definition.value.sort
    for arg in args:
        if not result.parts or not fits(arg.sort, result.argument):
            raise SortError(f"{definition.name} cannot take an argument of sort {arg.sort} there")
        result = result.result
    return result


def _total(make: Make, *_: "Term") -> "Term":
    return make("true")


def _divisible(make: Make, _: "Term", denominator: "Term") -> "Term":
    return make("true") if denominator.op == "num" and denominator.data else make("ne", denominator, 0)


def _power_exists(make: Make, base: "Term", exponent: "Term") -> "Term":
    if exponent.op == "num" and exponent.sort is INT:
        return make("true") if exponent.data >= 0 else make("ne", base, 0)
    if exponent.sort is INT:
        return make("ne", base, 0) | (exponent >= 0)
    whole = make("eq", make("floor", exponent), exponent)
    return make("or", base > 0, make("eq", base, 0) & (exponent >= 0), (base < 0) & whole)


def _each(names: str, sort: SortRule, domain: Callable[..., "Term"]) -> dict[str, Primitive]:
    return dict.fromkeys(names.split(), Primitive(sort, domain))


PRIMITIVES = {
    **_each("num var constant bound", _declared, _total),
    "pi": Primitive(_taking(0, _NUMBERS, REAL), _total),
    **_each("add mul", _taking(_SEVERAL, _NUMBERS), _total),
    **_each("sub min max", _taking(2, _NUMBERS), _total),
    **_each("neg abs", _taking(1, _NUMBERS), _total),
    **_each("floor ceil", _taking(1, _NUMBERS, INT), _total),
    "div": Primitive(_taking(2, _NUMBERS, REAL), _divisible),
    "pow": Primitive(_power, _power_exists),
    **{name: Primitive(_taking(1, _NUMBERS, REAL), span.formula) for name, span in SPANS.items()},
    **_each("le lt ge gt", _taking(2, _NUMBERS, BOOL), _total),
    **_each("eq ne", _equation, _total),
    **_each("true false", _taking(0, _FORMULAS, BOOL), _total),
    "not": Primitive(_taking(1, _FORMULAS, BOOL), _total),
    "implies": Primitive(_taking(2, _FORMULAS, BOOL), _total),
    **_each("and or", _taking(_SEVERAL, _FORMULAS, BOOL), _total),
    "ite": Primitive(_conditional, _total),
    "lambda": Primitive(_abstraction, _total),
    "apply": Primitive(_application, _total),
    "call": Primitive(_call, _total),
    "list": Primitive(_listing, _total),
    **_each("forall exists", _quantifier, _total),
    "choose": Primitive(_choice, lambda make, predicate: make("exists", predicate)),
    **_each("sum prod", _over_range(_NUMBERS), _total),
    **_each("bigmax bigmin", _over_range(_NUMBERS), lambda make, low, high, _: low < high),
    **_each("all any", _over_range(_FORMULAS), _total),
    "recurse": Primitive(_recursion, lambda make, step, start, count: count >= 0),
    "require": Primitive(_guarded, lambda make, condition, _: condition),
    "domain": Primitive(_guarded, _total),
}
