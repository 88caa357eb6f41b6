"""Named definitions, written as Python functions on values."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import update_wrapper
from inspect import Signature, getdoc, isfunction, signature
from typing import Any, Generic, ParamSpec, TypeVar, cast, get_type_hints, overload

from claimbook.errors import ClaimbookError
from claimbook.kernel.definedness import defined
from claimbook.language.binders import placeholder
from claimbook.language.python.declared import as_declared
from claimbook.language.strictness import always_reads, needing
from claimbook.language.styles import declared_style
from claimbook.language.values import (
    Array,
    Integers,
    Kind,
    Matrix,
    Number,
    Real,
    Reals,
    Value,
    Vector,
    check_sizes,
    lift,
    size_checks,
)
from claimbook.terms import TRUE, ZERO, Definition, Style, Term, call, lam, substitute

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned", covariant=True)


@dataclass
class _Generic:
    """A definition's body for one choice of its arguments' kinds, whatever their sizes."""

    definition: Definition
    parameters: list[Term]
    passed: list[Term]  # the parameters that a call carries
    kind: Kind[Any]
    equal_sizes: list[tuple[Term, Term]]
    ignored: list[str]  # parameters that the body never reads
    skimmed: list[str]  # those that it may read only in part


class Defined(Generic[Arguments, Returned]):
    """A function whose calls stay folded under its name, in statements and in proofs, until a step unfolds them."""

    def __init__(self, function: Callable[Arguments, Returned], *, inline: bool, style: Style) -> None:
        update_wrapper(self, function)
        self.name, self.function, self.inline, self.style = function.__name__, function, inline, style
        self.laws: list[Any] = []
        self._body: Callable[..., Any] = as_declared(function)
        parameters = signature(function).parameters.values()
        self._signature = Signature([each.replace(default=_as_it_is(each.default)) for each in parameters])
        self._hints = get_type_hints(function, include_extras=True)
        self._generics: dict[tuple[Kind[Any], ...], _Generic | None] = {}

    def __call__(self, *args: Any, **kwargs: Any) -> Returned:
        bound = self._signature.bind(*args, **kwargs)
        bound.apply_defaults()
        values = [self._argument(name, value) for name, value in bound.arguments.items()]
        kinds = tuple(value.kind.resized(lambda _: ZERO) for value in values)
        if kinds not in self._generics:
            self._generics[kinds] = None
            try:
                self._generics[kinds] = self._generic(kinds)
            finally:
                if self._generics[kinds] is None:
                    del self._generics[kinds]
        if (generic := self._generics[kinds]) is None:
            raise ClaimbookError(f"`{self.name}` is circular; recurse with `recurrence` or `iterate`")
        terms = [*(size for value in values for size in value.kind.sizes), *(value.term for value in values)]
        actual = dict(zip(generic.parameters, terms, strict=True))
        for left, right in generic.equal_sizes:
            check_sizes(substitute(left, actual), substitute(right, actual))
        kind = generic.kind.resized(lambda size: substitute(size, actual))
        term = call(generic.definition, *(actual.get(each, each) for each in generic.passed))
        for name, value in zip(bound.arguments, values, strict=True):
            if not isinstance(value, Array):  # the kernel asks this of numbers
                continue
            if name in generic.ignored or (name in generic.skimmed and defined(value.term) is not TRUE):
                term = needing(value.term, term)
        return cast(Returned, kind.wrap(term))

    def _argument(self, name: str, value: object) -> Value:
        hint = self._hints.get(name)
        if kinds := [extra for extra in getattr(hint, "__metadata__", ()) if isinstance(extra, Kind)]:
            return cast(Value, lift(value, kinds[0]))
        if hint in (Real, Number):
            return Reals.wrap(lift(value, Reals).term)
        lifted: Value = lift(value)
        if isinstance(hint, type) and not isinstance(lifted, hint):
            raise ClaimbookError(f"`{self.name}` needs a {hint.__name__.lower()} for `{name}`, not {lifted.kind}")
        return lifted.kind.widened().wrap(lifted.term) if hint in (Vector, Matrix) else lifted

    def _generic(self, kinds: tuple[Kind[Any], ...]) -> _Generic:
        names = list(self._signature.parameters)
        sized = [kind.resized(lambda _: placeholder("size", Integers).term) for kind in kinds]
        values = [placeholder(name, kind) for name, kind in zip(names, sized, strict=True)]
        sizes = [size for kind in sized for size in kind.sizes]
        size_checks.append([])
        try:
            if (returned := self._body(**dict(zip(names, values, strict=True)))) is None:
                raise ClaimbookError(f"the definition `{self.name}` returns nothing; end it with `return`")
            body = lift(returned)
        finally:
            equal_sizes = size_checks.pop()
        # With no unused sizes, a definition on any `space` is the same term when that space is one of vectors.
        used, term = [size for size in sizes if size in body.term.free], body.term
        own = [value.term for value in values]
        # A definition inside another, or under a binder, takes what it uses of theirs as its first arguments.
        captured = sorted((v for v in term.free - {*sizes, *own} if "#" in v.data), key=_age)
        hints = [*("nmkl"[k % 4] for k in range(len(used))), *(v.data.partition("#")[0] for v in captured), *names]
        passed = [*used, *captured, *own]
        for parameter, hint in reversed(list(zip(passed, hints, strict=True))):
            term = lam(parameter, term, hint)
        if term.free:
            outside = ", ".join(sorted(variable.data.partition("#")[0] for variable in term.free))
            raise ClaimbookError(f"the definition of `{self.name}` uses {outside} from outside; make it a parameter")
        description, style = getdoc(self.function) or "", None if captured else self.style
        definition = Definition(self.name, term, len(used), self.inline, description, self.laws, style)
        ignored = [name for name, parameter in zip(names, own, strict=True) if parameter not in body.term.free]
        skimmed = [name for name, parameter in zip(names, own, strict=True) if not always_reads(body.term, parameter)]
        return _Generic(definition, [*sizes, *own], passed, body.kind, equal_sizes, ignored, skimmed)


def _as_it_is(default: Any) -> Any:
    """A default is read at each call, before the body's snapshot is put back."""
    if isinstance(default, list | tuple):
        return [_as_it_is(entry) for entry in default]
    return as_declared(default) if isfunction(default) else default


def _age(bound: Term) -> int:
    return int(bound.data.partition("#")[2] or 0)


class Declarer:
    """`@definition` and `@notation`. Each may be given how its function is written; see `styles.declared_style`."""

    def __init__(self, *, inline: bool) -> None:
        self._inline = inline

    @overload
    def __call__(self, function: Callable[Arguments, Returned], /) -> Defined[Arguments, Returned]: ...
    @overload
    def __call__(
        self, /, *, text: str = "", latex: str = "", phrase: str = ""
    ) -> Callable[[Callable[Arguments, Returned]], Defined[Arguments, Returned]]: ...
    def __call__(self, function: Any = None, /, *, text: str = "", latex: str = "", phrase: str = "") -> Any:
        def declare(function: Callable[Arguments, Returned]) -> Defined[Arguments, Returned]:
            return Defined(function, inline=self._inline, style=declared_style(function, text, latex, phrase))

        return declare if function is None else declare(function)


definition = Declarer(inline=False)
"""Name a function of values. Its docstring and its body appear on the pages that use it."""

notation = Declarer(inline=True)
"""Like `definition`, but the name is only for the reader: proofs always see the body."""


def callable_by_name(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Marks a plain function of the library, such as one that picks among definitions, as a word of typed text."""
    return function


def standard(
    text: str = "", latex: str = ""
) -> Callable[[Callable[Arguments, Returned]], Defined[Arguments, Returned]]:
    """Notation that is part of the language, such as `+` on vectors."""
    return lambda function: Defined(function, inline=True, style=Style(text, latex, standard=True))


def abbreviation(name: str, value: Value) -> Any:
    """A name for one value, whose free variables become arguments that are not printed."""
    free, term = sorted(value.term.free, key=lambda variable: variable.data), value.term
    for variable in reversed(free):
        term = lam(variable, term)
    return value.kind.wrap(call(Definition(name, term, len(free)), *free))
