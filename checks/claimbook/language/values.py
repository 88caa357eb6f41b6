"""Values and their kinds. Operators on values build terms; nothing is computed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from typing import Annotated, Any, Generic, NoReturn, Self, TypeAlias, TypeVar, cast, overload

from claimbook.errors import ClaimbookError
from claimbook.kernel.normal import normal
from claimbook.language.python.floats import number_term
from claimbook.language.sameness import equal
from claimbook.terms import (
    BOOL,
    FALSE,
    INT,
    REAL,
    TRUE,
    Sort,
    Term,
    apply,
    arrow,
    fits,
    make,
    num,
    plain,
    within,
)

_BY_ENTRY = "to act on each entry, write `vector_of(n, lambda i: ...)`"

V = TypeVar("V", bound="Value", covariant=True)


@dataclass(frozen=True)
class Kind(Generic[V]):
    """A set that variables range over: a sort, and the sizes of the arrays in it."""

    sort: Sort
    size: Term | None = None  # of an array
    argument: Kind[Any] | None = None  # of a map
    result: Kind[Any] | None = None  # an array's entries, or a map's values

    def wrap(self, term: Term) -> V:
        shape: type[Value] = Real if self.sort.numeric else Formula if self.sort is BOOL else Value
        if self.result is not None:
            entries = self.result.result if self.result.size is not None else None
            shape = Vector if self.result.sort.numeric else Matrix if entries and entries.sort.numeric else Array
            shape = Map if self.size is None else shape
        return cast(V, shape(term, self))

    @property
    def shape(self) -> tuple[Term, ...]:
        return () if self.size is None or self.result is None else (self.size, *self.result.shape)

    @property
    def domain(self) -> Kind[Any]:
        """Of a kind of maps."""
        if self.argument is None:
            raise ClaimbookError(f"expected a map, but this is {self}")
        return self.argument

    @property
    def sizes(self) -> tuple[Term, ...]:
        inner = (size for part in (self.argument, self.result) if part for size in part.sizes)
        return tuple(inner) if self.size is None else (self.size, *inner)

    def resized(self, change: Callable[[Term], Term]) -> Kind[V]:
        size = None if self.size is None else change(self.size)
        return Kind(self.sort, size, *(part and part.resized(change) for part in (self.argument, self.result)))

    def widened(self) -> Kind[V]:
        """The same kind, with real values in place of integer ones."""
        if self.result is None:
            return Kind(REAL) if self.sort is INT else self
        result = self.result.widened()
        return Kind(arrow(self.sort.argument, result.sort), self.size, self.argument, result)

    def __str__(self) -> str:
        if self.result is not None:
            if self.shape and self.result in (Reals, Integers):
                return "a vector"
            if len(self.shape) == 2 and self.result.result in (Reals, Integers):
                return "a matrix"
            return f"an array of {len(self.shape)} dimension(s)" if self.shape else "a map"
        return {INT: "an integer", REAL: "a real number", BOOL: "a formula"}.get(self.sort, "a point")


def _refusal(message: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise ClaimbookError(message)

    return refuse


class Value:
    """Anything that a statement speaks of. On its own, a point of a `space`."""

    # NumPy would take a vector for one opaque number, and so read `np.dot(u, v)` as `u * v`.
    __array__ = _refusal(
        "NumPy cannot compute with a symbolic value. Use claimbook's `exp`, `larger(a, b)`, `where(c, a, b)`, `u @ v`, "
        "`total(n, lambda i: ...)`, or `norm` from `claimbook.theory.norms`"
    )
    __array_priority__ = 1  # NumPy's operators defer to ours

    def __init__(self, term: Term, kind: Kind[Any]) -> None:
        self.term, self.kind = term, kind

    def __eq__(self, other: object) -> Formula:  # type: ignore[override]
        return formula(equal(self.kind, self.term, lift(other, self.kind.widened()).term))

    def __ne__(self, other: object) -> Formula:  # type: ignore[override]
        return ~(self == other)

    def __bool__(self) -> NoReturn:
        raise ClaimbookError(
            "Python asked whether a symbolic value is true, as `and`, `or`, `not`, `if`, `max`, `min` and chains such "
            "as `0 < x < 1` do. Write `(a) & (b)`, `(a) | (b)`, `~(a)`, `where(c, a, b)`, `larger(a, b)`, "
            "`smaller(a, b)` or `(0 < x) & (x < 1)` instead, and `given(a)` for `assert a`"
        )

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return re.sub(r"#\d*", "", import_module("claimbook.printing").to_text(self.term))

    def _repr_latex_(self) -> str:
        return f"${import_module('claimbook.printing').show(self.term).latex}$"


class Formula(Value):
    def __and__(self, other: Formula) -> Formula:
        return self._joined("and", other)

    def __or__(self, other: Formula) -> Formula:
        return self._joined("or", other)

    def __invert__(self) -> Formula:
        return formula(make("ne", *self.term.args) if self.term.op == "eq" else ~self.term)

    def _joined(self, op: str, other: Formula) -> Formula:
        earlier = self.term.args if self.term.op == op else [self.term]
        return formula(make(op, *earlier, lift(other, Truths).term))

    __rand__ = __ror__ = _refusal("`&` and `|` join formulas, not Python truth values; use `true` or `false`")


def _arithmetic(op: str, *, reflected: bool = False) -> Callable[[Real, Number], Real]:
    def operate(self: Real, other: Number) -> Real:
        if isinstance(other, Array):
            return NotImplemented  # type: ignore[no-any-return]
        operands = (self.term, lift(other, Reals).term)
        return number(make(op, *(operands[::-1] if reflected else operands)))

    return operate


class Real(Value):
    """A real number, which may be known to be an integer."""

    def __add__(self, other: Number) -> Real:
        return _arithmetic("add")(self, other)

    def __sub__(self, other: Number) -> Real:
        return _arithmetic("sub")(self, other)

    def __mul__(self, other: Number) -> Real:
        return _arithmetic("mul")(self, other)

    def __truediv__(self, other: Number) -> Real:
        return _arithmetic("div")(self, other)

    def __pow__(self, other: Number) -> Real:
        return _arithmetic("pow")(self, other)

    __radd__, __rsub__ = _arithmetic("add", reflected=True), _arithmetic("sub", reflected=True)
    __rmul__, __rtruediv__ = _arithmetic("mul", reflected=True), _arithmetic("div", reflected=True)
    __rpow__ = _arithmetic("pow", reflected=True)

    def __neg__(self) -> Real:
        return number(-self.term)

    def __abs__(self) -> Real:
        return number(make("abs", self.term))

    def __floordiv__(self, other: Number) -> Real:
        return number(make("floor", (self / other).term))

    def __mod__(self, other: Number) -> Real:
        return self - other * (self // other)

    def __rfloordiv__(self, other: Number) -> Real:
        return cast(Real, lift(other, Reals)) // self

    def __rmod__(self, other: Number) -> Real:
        return cast(Real, lift(other, Reals)) % self

    def __le__(self, other: Number) -> Formula:
        return self._compared("le", other)

    def __lt__(self, other: Number) -> Formula:
        return self._compared("lt", other)

    def __ge__(self, other: Number) -> Formula:
        return self._compared("ge", other)

    def __gt__(self, other: Number) -> Formula:
        return self._compared("gt", other)

    def _compared(self, op: str, other: Number) -> Formula:
        if isinstance(other, Array):
            return NotImplemented  # type: ignore[no-any-return]
        return formula(make(op, self.term, lift(other, Reals).term))

    __and__ = __rand__ = __or__ = __ror__ = __invert__ = _refusal(
        "`&`, `|` and `~` bind more tightly than comparisons; put each comparison in parentheses: `(x > 0) & (y > 0)`"
    )
    __xor__ = __rxor__ = _refusal("`^` is not a power in Python; write `**`")
    __index__ = _refusal(
        "Python needs a plain number here, as `range`, `math.exp` and a list index do. Use claimbook's `exp`, "
        "`total(n, lambda i: ...)`, `every(n, lambda i: ...)` or `vector_of([...])[i]`"
    )


Number: TypeAlias = Real | int | float | Fraction


def _operation(name: str, *, reflected: bool = False) -> Callable[[Any, Any], Any]:
    def operate(self: Any, other: Any) -> Any:
        # The operators on arrays are definitions, and definitions are built from values.
        operation = getattr(import_module("claimbook.language.arrays"), name)
        return operation(other, self) if reflected else operation(self, other)

    return operate


class Array(Value):
    """Entries of one kind at the indices 0, ..., size - 1. Operators act entry by entry, and `@` multiplies."""

    @property
    def size(self) -> Real:
        return number(self.kind.shape[0])

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, tuple):
            return self[index[0]][index[1:]] if len(index) > 1 else self[index[0]]
        if isinstance(index, slice):
            raise ClaimbookError("there are no slices; write `vector_of(k, lambda i: x[i])`, or `A.T[j]` for a column")
        if isinstance(index, int) and index < 0:
            raise ClaimbookError("an index runs from 0 to the size minus 1; for the last entry write `x[n - 1]`")
        position = lift(index, Integers).term
        entry = make("require", within(0, position, self.size.term), apply(self.term, position))
        return cast("Kind[Any]", self.kind.result).wrap(entry)

    def __len__(self) -> int:
        if self.size.term.op != "num":
            raise ClaimbookError(
                "Python cannot loop over a symbolic size, or count it; write `total(n, lambda i: ...)`, "
                "`maximum`, `every` or `x.size`"
            )
        return int(self.size.term.data)

    def __iter__(self) -> Iterator[Any]:
        return (self[k] for k in range(len(self)))

    def __add__(self, other: Array | Number) -> Self:
        return cast(Self, _operation("entrywise_add")(self, other))

    def __sub__(self, other: Array | Number) -> Self:
        return cast(Self, _operation("entrywise_sub")(self, other))

    def __mul__(self, other: Array | Number) -> Self:
        return cast(Self, _operation("entrywise_mul")(self, other))

    def __truediv__(self, other: Array | Number) -> Self:
        return cast(Self, _operation("entrywise_div")(self, other))

    def __radd__(self, other: Number) -> Self:
        return cast(Self, _operation("entrywise_add")(other, self))

    def __rsub__(self, other: Number) -> Self:
        return cast(Self, _operation("entrywise_sub")(other, self))

    def __rmul__(self, other: Number) -> Self:
        return cast(Self, _operation("entrywise_mul")(other, self))

    def __rtruediv__(self, other: Number) -> Self:
        return cast(Self, _operation("entrywise_div")(other, self))

    def __pow__(self, other: Array | Number) -> Self:
        return cast(Self, _operation("entrywise_pow")(self, other))

    def __rpow__(self, other: Number) -> Self:
        return cast(Self, _operation("entrywise_pow")(other, self))

    def __abs__(self) -> Self:
        return cast(Self, import_module("claimbook.language.arrays").entrywise_abs(self))

    __rmatmul__ = _refusal("`@` multiplies vectors and matrices; make one with `vector_of([...])` or `matrix_of`")

    def __neg__(self) -> Self:
        return -1 * self

    def __eq__(self, other: object) -> Formula:  # type: ignore[override]
        return cast(Formula, _operation("entrywise_eq")(self, other))

    __le__, __lt__ = _operation("entrywise_le"), _operation("entrywise_lt")
    __ge__, __gt__ = _operation("entrywise_ge"), _operation("entrywise_gt")


class Vector(Array):
    def __getitem__(self, index: Real | int) -> Real:
        return cast(Real, super().__getitem__(index))

    @overload
    def __matmul__(self, other: Vector) -> Real: ...
    @overload
    def __matmul__(self, other: Matrix) -> Vector: ...
    def __matmul__(self, other: Any) -> Any:
        return _operation("matmul")(self, other)


class Matrix(Array):
    """A list of rows: `A[i]` is a row, and `A[i, j]` an entry."""

    @property
    def width(self) -> Real:
        return number(self.kind.shape[1])

    @property
    def T(self) -> Matrix:
        return cast(Matrix, import_module("claimbook.language.arrays").transpose(self))

    @overload
    def __getitem__(self, index: Real | int) -> Vector: ...
    @overload
    def __getitem__(self, index: tuple[Real | int, Real | int]) -> Real: ...
    def __getitem__(self, index: Any) -> Any:
        return super().__getitem__(index)

    @overload
    def __matmul__(self, other: Vector) -> Vector: ...
    @overload
    def __matmul__(self, other: Matrix) -> Matrix: ...
    def __matmul__(self, other: Any) -> Any:
        return _operation("matmul")(self, other)


class Map(Value):
    """A function. One of several arguments is a map whose values are maps, called as `d(x, y)`."""

    @property
    def domain(self) -> Kind[Any]:
        return self.kind.domain

    @property
    def values(self) -> Kind[Any]:
        return cast("Kind[Any]", self.kind.result)

    def __call__(self, first: object, *rest: object) -> Any:
        argument = lift(first, self.kind.argument)
        value = self.values.wrap(apply(self.term, argument.term))
        if rest and not isinstance(value, Map):
            raise ClaimbookError("this map was given too many arguments")
        return value(*rest) if rest else value


Reals: Kind[Real] = Kind(REAL)
Integers: Kind[Real] = Kind(INT)
Truths: Kind[Formula] = Kind(BOOL)


Integer: TypeAlias = Annotated[Real, Integers]
"""As the annotation of a definition's parameter, says that it is an integer. Any kind may be annotated so."""


def number(term: Term) -> Real:
    return Real(term, Integers if term.sort is INT else Reals)


def formula(term: Term) -> Formula:
    return Formula(term, Truths)


true, false = formula(TRUE), formula(FALSE)

size_checks: list[list[tuple[Term, Term]]] = []
"""While a definition's body is built, the sizes that it needs to agree. They are checked at each call."""


def check_sizes(left: Term, right: Term) -> None:
    if left is right or normal(plain(left)) is normal(plain(right)):
        return
    if size_checks:
        size_checks[-1].append((left, right))
    else:
        raise ClaimbookError(f"the sizes {number(left)} and {number(right)} do not match; declare both with one size")


def lift(value: object, kind: Kind[Any] | None = None) -> Any:
    """A value from a Python number, list or function, checked against the kind that is wanted."""
    if isinstance(value, bool):
        raise ClaimbookError(
            f"this is Python's {value}, not a formula: a comparison of plain numbers is settled by Python. "
            "Make one side symbolic with `exact(...)`, or use `true` or `false`"
        )
    if isinstance(value, int | float | Fraction | Decimal):
        value = number(number_term(value))
    elif isinstance(value, list | tuple) and kind is Truths:
        raise ClaimbookError("expected one formula, but got several; join them, as in `both(a, b)` or `both(*a_list)`")
    elif isinstance(value, list | tuple) and value:
        value = _listed([lift(entry, kind and kind.result) for entry in value])
    elif callable(value) and not isinstance(value, Value):
        value = import_module("claimbook.language.binders").map_from(value, kind)
    if not isinstance(value, Value):
        found = "None; is a `return` missing?" if value is None else f"a Python {type(value).__name__}"
        raise ClaimbookError(f"expected {kind or 'a mathematical value'}, but got {found}")
    if kind is None:
        return value
    if not fits(value.term.sort, kind.sort) or len(value.kind.sizes) != len(kind.sizes):
        remedy = f"; {_BY_ENTRY}" if kind is Reals and isinstance(value, Vector) else ""
        raise ClaimbookError(f"expected {kind}, but `{value}` is {value.kind}{remedy}")
    for size, wanted in zip(value.kind.sizes, kind.sizes, strict=True):
        check_sizes(size, wanted)
    return value if kind.result is None else kind.wrap(value.term)


def _listed(entries: list[Value]) -> Value:
    term = make("list", *(entry.term for entry in entries))
    kind = next(entry.kind for entry in entries if fits(term.sort.result, entry.kind.sort))
    for entry in entries:
        lift(entry, kind)
    return cast(Value, Kind(term.sort, num(len(entries)), None, kind).wrap(term))
