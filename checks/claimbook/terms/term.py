"""Terms: an immutable, simply typed lambda calculus in which equal terms are the same object.

Bound variables are de Bruijn indices, so renaming them changes nothing, and `binding` keeps terms beta-eta normal.
Nothing else is ever simplified: `x/x` stays as written. `a is b` and `a == b` compare terms; `eq(a, b)` is the formula.

| op | args | data |
|---|---|---|
| num, var, constant, bound | | Fraction; name; name; index |
| pi, true, false | | |
| add, mul, and, or | two or more | |
| sub, div, pow, min, max, implies, and each of COMPARISONS | two | |
| neg, not, abs, floor, ceil, and each of ANALYTIC | one | |
| ite | condition, then, else | |
| lambda; apply | body; function, argument | the parameter's sort |
| forall, exists, choose | predicate | |
| sum, prod, bigmax, bigmin, all, any | low, high (excluded), function of the index | |
| recurse | step, start, m: s(m), where s(k) = start for k <= 0 and s(k + 1) = step(k)(s(k)) | |
| list | entries: a function of the index from 0, constant beyond each end | |
| call | arguments | Definition |
| require, domain | condition, term: equal to the term; see `kernel.definedness` | |
"""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NoReturn, TypeAlias
from zlib import crc32

from claimbook.budget import charge
from claimbook.terms.primitives import PRIMITIVES
from claimbook.terms.sorts import INT, REAL, Sort, SortError
from claimbook.terms.style import Style

COMPARISONS = ("le", "lt", "ge", "gt", "eq", "ne")
OPPOSITE = {"le": "gt", "lt": "ge", "ge": "lt", "gt": "le", "eq": "ne", "ne": "eq"}  # each comparison's negation
FOLDS = ("sum", "prod", "bigmax", "bigmin")
RANGED = (*FOLDS, "all", "any")

Operand: TypeAlias = "Term | int | Fraction"


@dataclass(frozen=True)
class Definition:
    """A name for a closed term. The term exists before the name does, so no definition is circular."""

    name: str
    value: "Term"  # a lambda for each argument of a call
    implicit: int = 0  # leading arguments, such as sizes, that are not printed
    inline: bool = False  # mere notation, such as `x + y` on vectors: proofs see only the value
    description: str = field(default="", compare=False)
    laws: list[Any] = field(default_factory=list, compare=False)  # lemmas that provers try wherever it occurs
    style: Style | None = field(default=None, compare=False)

    def __hash__(self) -> int:
        return self._key

    @cached_property
    def _key(self) -> int:
        return hash((crc32(self.name.encode()), self.value.key))


class _Draft:
    """A term while its fields are filled in."""

    __slots__ = ("__hash__", "args", "data", "free", "hint", "key", "loose", "op", "size", "sort")

    op: str
    args: tuple["Term", ...]
    data: Any
    sort: Sort
    key: int  # a structural hash, the same in every process
    free: frozenset["Term"]
    loose: int  # how many enclosing binders it refers to
    size: int  # nodes, counting a shared subterm each time
    hint: str  # the name that a lambda's parameter was first given


class Term(_Draft):
    __slots__ = ()
    __match_args__ = ("op", "args")

    def __init__(self) -> None:
        raise TypeError("terms are built with `make` and its helpers")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise TypeError("terms are immutable")

    def __bool__(self) -> NoReturn:
        raise TypeError("a term has no Python truth value")

    def __repr__(self) -> str:
        if not self.args:
            return self.op if self.data is None else f"{'#' * (self.op == 'bound')}{self.data}"
        return f"{self.data.name if self.op == 'call' else self.op}({', '.join(map(repr, self.args))})"

    def __add__(self, other: Operand) -> "Term":
        return make("add", self, other)

    def __radd__(self, other: Operand) -> "Term":
        return make("add", other, self)

    def __sub__(self, other: Operand) -> "Term":
        return make("sub", self, other)

    def __rsub__(self, other: Operand) -> "Term":
        return make("sub", other, self)

    def __mul__(self, other: Operand) -> "Term":
        return make("mul", self, other)

    def __rmul__(self, other: Operand) -> "Term":
        return make("mul", other, self)

    def __truediv__(self, other: Operand) -> "Term":
        return make("div", self, other)

    def __rtruediv__(self, other: Operand) -> "Term":
        return make("div", other, self)

    def __pow__(self, other: Operand) -> "Term":
        return make("pow", self, other)

    def __neg__(self) -> "Term":
        return make("neg", self)

    def __le__(self, other: Operand) -> "Term":
        return make("le", self, other)

    def __lt__(self, other: Operand) -> "Term":
        return make("lt", self, other)

    def __ge__(self, other: Operand) -> "Term":
        return make("ge", self, other)

    def __gt__(self, other: Operand) -> "Term":
        return make("gt", self, other)

    def __and__(self, other: "Term") -> "Term":
        return make("and", self, other)

    def __or__(self, other: "Term") -> "Term":
        return make("or", self, other)

    def __invert__(self) -> "Term":
        return make("not", self)


_interned: dict[tuple[object, ...], Term] = {}
_kinds: dict[tuple[object, ...], tuple[Sort, int]] = {}  # an operator's sort and checksum, by its operands' sorts
_NO_VARIABLES: frozenset[Term] = frozenset()
_KNOWN_COST, _NEW_COST = 3e-6, 12e-6  # with their share of what is then done with a term


def _intern(op: str, args: tuple[Term, ...], data: Any, sort: Sort | None = None, hint: str = "") -> Term:
    identity = (op, data, sort, *map(id, args))
    if (known := _interned.get(identity)) is not None:
        charge(_KNOWN_COST)
        return known
    charge(_NEW_COST)
    free, loose, size, keys, sorts = _NO_VARIABLES, 0, 1, [], []
    for arg in args:
        if not arg.free <= free:
            free = arg.free if free <= arg.free else arg.free | free
        if arg.loose > loose:
            loose = arg.loose
        size += arg.size
        keys.append(arg.key)
        sorts.append(arg.sort)
    if (kind := _kinds.get(signature := (op, data, sort, *sorts))) is None:
        sort = sort or _sort_of(op, args, data)
        kind = sort, _checksum(op) if op in ("num", "call") else _checksum(op, data, sort)
        if args and op != "pow":  # the sort of a power depends on its exponent's value too
            _kinds[signature] = kind
    sort, name = kind
    label = (2 * data.numerator, data.denominator) if op == "num" else data if op == "call" else 0
    term: Any = _Draft()
    term.op, term.args, term.data, term.sort, term.hint = op, args, data, sort, hint
    term.key, term.size, term.free = hash((name, label, *keys)), size, free
    term.__hash__ = term.key.__index__  # a method would cost a Python call at each look-up
    term.loose = data + 1 if op == "bound" else loose - 1 if loose and op == "lambda" else loose
    term.__class__ = Term
    if op == "var":
        object.__setattr__(term, "free", frozenset([term]))
    return _interned.setdefault(identity, term)


@cache
def _checksum(*parts: object) -> int:
    return crc32(" ".join(map(str, parts)).encode())


def _sort_of(op: str, args: tuple[Term, ...], data: Any) -> Sort:
    if op in PRIMITIVES and (sort := PRIMITIVES[op].sort(args, data)):
        return sort
    raise SortError(f"`{op}` cannot take operands of sorts {', '.join(str(arg.sort) for arg in args) or 'none'}")


def make(op: str, *args: Operand) -> Term:
    """Any operator that carries no data. For `apply` and `lambda`, see `binding`."""
    if op in ("apply", "lambda", "call"):
        raise SortError(f"`{op}` has its own constructor")
    return _intern(op, tuple([arg if type(arg) is Term else num(arg) for arg in args]), None)


def num(value: Operand) -> Term:
    if isinstance(value, Term):
        return value
    if type(value) not in (int, Fraction):
        raise SortError(f"{value!r} is not an exact number")
    return _numeral(value.numerator, value.denominator)


@cache
def _numeral(numerator: int, denominator: int) -> Term:
    return _intern("num", (), Fraction(numerator, denominator), INT if denominator == 1 else REAL)


def var(name: str, sort: Sort = REAL) -> Term:
    return _intern("var", (), name, sort)


def constant(name: str, sort: Sort) -> Term:
    """One fixed object with no definition: only citations and computations say anything about it."""
    return _intern("constant", (), name, sort)


def call(definition: Definition, *args: Term) -> Term:
    return _intern("call", args, definition)


def eq(left: Operand, right: Operand) -> Term:
    return make("eq", left, right)


def ne(left: Operand, right: Operand) -> Term:
    return make("ne", left, right)


def implies(*formulas: Term) -> Term:
    """`implies(a, b, c)` is a → (b → c)."""
    *antecedents, result = formulas
    for antecedent in reversed(antecedents):
        result = make("implies", antecedent, result)
    return result


def _chained(op: str, unit: Term, args: tuple[Operand, ...]) -> Term:
    return make(op, *args) if len(args) > 1 else num(args[0]) if args else unit


def conjunction(*formulas: Term) -> Term:
    return _chained("and", TRUE, formulas)


def disjunction(*formulas: Term) -> Term:
    return _chained("or", FALSE, formulas)


def add(*terms: Operand) -> Term:
    return _chained("add", ZERO, terms)


def mul(*terms: Operand) -> Term:
    return _chained("mul", ONE, terms)


def within(low: Operand, index: Term, high: Operand) -> Term:
    return make("le", low, index) & (index < high)


TRUE, FALSE, PI, ZERO, ONE = make("true"), make("false"), make("pi"), num(0), num(1)
