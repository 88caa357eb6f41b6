"""Functions that a statement names as symbols, and whose values at whole numbers Python code supplies."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, reduce
from inspect import getdoc, getsource, signature
from itertools import count
from typing import Any, get_type_hints

from claimbook import kernel
from claimbook.authoring.stating import paragraphs, place_of
from claimbook.errors import ClaimbookError
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.language.kinds import Maps
from claimbook.language.python.declared import as_declared
from claimbook.language.python.later import importing
from claimbook.language.symbols import reserve
from claimbook.language.values import Integers, Kind, Reals, Truths
from claimbook.results import Assumption
from claimbook.terms import FALSE, INT, TRUE, Term, apply, eq, lam, make, num, substitute, subterms, unfolded, var

_KINDS: dict[object, Kind[Any]] = {int: Integers, bool: Truths, Fraction: Reals}
_NO_VALUE = (ArithmeticError, ValueError)  # any other exception is a mistake in the code

computations: dict[tuple[str, str], "Computation"] = {}
"""Each one so far, by the module that declared it and its name."""
_used: dict[Term, "Computation"] = {}


class Computation:
    def __init__(self, function: Callable[..., int | bool | Fraction]) -> None:
        self.function = cache(as_declared(function, rounding=True))
        self.place, self.home = place_of(function), importing()
        # One that is made in a loop, or by a factory, is numbered.
        names = (f"{function.__name__}_{k}" if k > 1 else function.__name__ for k in count(1))
        self.id = next(name for name in names if (self.home, name) not in computations)
        if (result := _KINDS.get(get_type_hints(function).get("return"))) is None:
            raise ClaimbookError(f"`{function.__name__}` must be annotated to return int, bool or Fraction")
        self.result, self.parameters = result, list(signature(function).parameters)
        computations[self.home, self.id] = self

    def _kind(self, result: Kind[Any]) -> Kind[Any]:
        return reduce(lambda kind, _: Maps(Integers, kind), self.parameters, result)

    @cached_property
    def symbols(self) -> tuple[Term, Term]:
        """Its value, and whether it has one. Reserved when used, so that modules that never meet may use one name."""
        value = reserve(self.id, self._kind(self.result).sort, self)
        has_value = reserve(f"{self.id}_has_value", self._kind(Truths).sort, self)
        _used[value] = _used[has_value] = self
        return value, has_value

    def __call__(self, *arguments: object) -> Any:
        variables = [var(name, INT) for name in self.parameters]
        value, has_value = (apply(symbol, *variables) for symbol in self.symbols)
        guarded = reduce(lambda body, each: lam(each, body), reversed(variables), make("require", has_value, value))
        function = self._kind(self.result).wrap(guarded)
        return function(*arguments) if arguments else function

    def value_at(self, arguments: tuple[int, ...]) -> Term | None:
        try:
            value = self.function(*arguments)
        except _NO_VALUE:
            return None
        if self.result is Truths and isinstance(value, bool):
            return TRUE if value else FALSE
        is_exact = isinstance(value, int | Fraction) and not isinstance(value, bool)
        if is_exact and (self.result is Reals or (self.result is Integers and value.denominator == 1)):
            return num(Fraction(value))
        call = f"{self.id}({', '.join(map(str, arguments))})"
        error = ClaimbookError(f"`{call}` returned {value!r}, which is not of the type that its annotation gives")
        error.place = self.place
        raise error

    @cached_property
    def assumption(self) -> Assumption:
        description = " ".join(paragraphs(getdoc(self.function)))
        return Assumption(self.id, "computation", description, source=getsource(self.function))


def computed(function: Callable[..., int | bool | Fraction]) -> Computation:
    """Let a statement speak of a Python function of integers. Its code is shown, and listed as an assumption.

    Where it raises `ArithmeticError` or `ValueError`, it has no value.
    """
    return Computation(function)


@dataclass(frozen=True)
class ComputedValue:
    """What running a computation showed: its value, or only whether it has one."""

    computation: Computation
    arguments: tuple[int, ...]
    existence: bool

    @property
    def id(self) -> str:
        return self.computation.id

    @property
    def assumption(self) -> Assumption:
        return self.computation.assumption

    @property
    def term(self) -> Term:
        return apply(self.computation.symbols[self.existence], *self.arguments)

    @cached_property
    def value(self) -> Term | None:
        value = self.computation.value_at(self.arguments)
        return (FALSE if value is None else TRUE) if self.existence else value

    @property
    def formula(self) -> Term:
        if self.value is None:
            return TRUE  # nothing is known of it
        return self.term if self.value is TRUE else ~self.term if self.value is FALSE else eq(self.term, self.value)


def has_computations(term: Term) -> bool:
    return bool(_used) and any(part in _used for part in subterms(unfolded(term)))


def where_computed(condition: Term) -> Term:
    """A condition for definedness, at those arguments where each computation has a value."""
    for computation in set(_used.values()):
        always = reduce(lambda body, name: lam(var(name, INT), body), computation.parameters, TRUE)
        condition = substitute(condition, {computation.symbols[1]: always})
    return condition


def evaluated(term: Term) -> tuple[Term, list[ComputedValue]]:
    """Run each computation that the term applies to numerals, or to what others return. Gives the term that is left."""
    found: list[ComputedValue] = []
    while has_computations(term):
        term = normal(unfolded(term))
        values = {each: each.value for each in _applications(term) if each.value is not None}
        if not values:
            break
        found += values
        term = substitute(term, {each.term: value for each, value in values.items()})
    return term, found


def _applications(term: Term) -> Iterator[ComputedValue]:
    for part in subterms(term):
        function, arguments = part, list[Term]()
        while function.op == "apply":
            function, arguments = function.args[0], [function.args[1], *arguments]
        if function in _used and not part.sort.parts and all(each.op == "num" for each in arguments):
            computation = _used[function]
            yield ComputedValue(
                computation, tuple(int(each.data) for each in arguments), function is computation.symbols[1]
            )


def computed_values(goal: Term) -> list[Theorem]:
    """What the computations in a goal give."""
    return [kernel.borrow(each) for each in evaluated(goal)[1]]
