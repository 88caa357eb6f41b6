"""What a proof may take on trust: cited textbook theorems and finite computations. A verdict lists those it uses."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, reduce
from inspect import getdoc, getsource, signature
from pathlib import Path
from typing import Any, get_type_hints

from claimbook import kernel
from claimbook.authoring.stating import Stated, paragraphs, place_of
from claimbook.errors import ClaimbookError
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.language.kinds import Maps
from claimbook.language.values import Formula, Integers, Kind, Reals, Truths, lift
from claimbook.printing import show
from claimbook.results import Assumption
from claimbook.terms import BOOL, Term, apply, constant, eq, subterms, unfolded

_LIBRARY = Path(__file__).parents[1] / "theory"
_KINDS: dict[object, Kind[Any]] = {int: Integers, bool: Truths, Fraction: Reals}


class Citation(Stated):
    def __init__(self, id: str, function: Callable[[], Formula], source: str) -> None:
        super().__init__(id, function)
        self.source = source

    @property
    def assumption(self) -> Assumption:
        builtin = Path(self.place.file).is_relative_to(_LIBRARY)
        description = " ".join([self.words, *self.notes])
        printed = show(self.statement.written)
        return Assumption(self.id, "cited", description, printed, self.source, builtin, self.formula.key)


def cited(id: str, *, source: str) -> Callable[[Callable[[], Formula]], Citation]:
    """State a textbook theorem in its general form, without proof. Whatever uses it is `conditional`."""
    return lambda function: Citation(id, function, source)


class Computation:
    """A function that statements name as a symbol, and whose values at whole numbers Python code supplies."""

    def __init__(self, function: Callable[..., int | bool | Fraction]) -> None:
        self.id, self.function, self.place = function.__name__, cache(function), place_of(function)
        if (result := _KINDS.get(get_type_hints(function).get("return"))) is None:
            raise ClaimbookError(f"`{self.id}` must be annotated to return int, bool or Fraction")
        self.arity, self.result = len(signature(function).parameters), result
        self.kind: Kind[Any] = reduce(lambda kind, _: Maps(Integers, kind), range(self.arity), result)
        self.symbol = constant(self.id, self.kind.sort)

    def __call__(self, *arguments: object) -> Any:
        # Registered when used, so that modules that never meet may use one name.
        _computations[self.symbol] = self
        value = self.kind.wrap(self.symbol)
        return value(*arguments) if arguments else value

    @cached_property
    def assumption(self) -> Assumption:
        description = " ".join(paragraphs(getdoc(self.function)))
        return Assumption(self.id, "computation", description, source=getsource(self.function))


_computations: dict[Term, Computation] = {}


def computed(function: Callable[..., int | bool | Fraction]) -> Computation:
    """Let a statement speak of a Python function of integers. Its code is shown, and listed as an assumption."""
    return Computation(function)


@dataclass(frozen=True)
class ComputedValue:
    computation: Computation
    arguments: tuple[int, ...]

    @property
    def id(self) -> str:
        return self.computation.id

    @property
    def assumption(self) -> Assumption:
        return self.computation.assumption

    @property
    def formula(self) -> Term:
        term, value = apply(self.computation.symbol, *self.arguments), self.computation.function(*self.arguments)
        if term.sort is not BOOL:
            return eq(term, lift(value, self.computation.result).term)
        if not isinstance(value, bool):
            raise ClaimbookError(f"`{self.id}` returned {value!r}, which is not a bool")
        return term if value else ~term


def computed_values(goal: Term) -> Iterator[Theorem]:
    """The value of each computation that the goal applies to numerals."""
    opened = unfolded(goal) if _computations else goal
    if not any(part in _computations for part in subterms(opened)):
        return
    for part in subterms(normal(opened)):
        function, arguments = part, list[Term]()
        while function.op == "apply":
            function, arguments = function.args[0], [function.args[1], *arguments]
        if function in _computations and not part.sort.parts and all(each.op == "num" for each in arguments):
            yield kernel.borrow(ComputedValue(_computations[function], tuple(int(each.data) for each in arguments)))
