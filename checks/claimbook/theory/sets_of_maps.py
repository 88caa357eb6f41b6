"""Definitions about a set of maps, written so that what is proved of them on any space holds for arrays too.

On arrays a quantifier over maps ranges over those that respect equality, so a definition with one differs from its
form on a space. But the sets that these definitions build hold only such maps, and there the two forms say the same.
"""

from typing import Any, cast

from claimbook.errors import ClaimbookError
from claimbook.language.declarations import in_proof
from claimbook.language.definitions import Arguments, Defined, Returned
from claimbook.language.values import Kind, Map, Truths, Value


class _BuiltSet(Map):
    """A set of maps on arrays, from one of these definitions."""


class _SetOfWords(_BuiltSet):
    def __call__(self, first: object, *rest: object) -> Any:
        """Its members are words as terms. A proof may rely on that, but a statement must respect equality."""
        if in_proof():
            return super().__call__(first, *rest)
        raise ClaimbookError(
            "for maps on arrays, say which word it is: `some(..., lambda w, m: f == (lambda x: word(F, w, m, x)))`"
        )


class _OnPoints(Defined[Arguments, Returned]):
    def __call__(self, *args: Any, **kwargs: Any) -> Returned:
        values = [self._argument(*item) for item in self._signature.bind(*args, **kwargs).arguments.items()]
        sets = [value for value in values if _is_set_of_maps(value.kind)]
        if not any(value.kind.sizes for value in values) or not all(isinstance(each, _BuiltSet) for each in sets):
            return super().__call__(*values)
        arrays: dict[Kind[Any], Kind[Any]] = {}
        points = [_forgetting(value.kind, arrays).wrap(value.term) for value in values]
        result = cast(Value, super().__call__(*points))
        if not _is_set_of_maps(result.kind):
            return cast(Returned, result)
        return cast(Returned, (_BuiltSet if sets else _SetOfWords)(result.term, _restoring(result.kind, arrays)))


def of_sets_of_maps(defined: Defined[Arguments, Returned]) -> Defined[Arguments, Returned]:
    return _OnPoints(defined.function, inline=defined.inline, style=defined.style)


def _is_set_of_maps(kind: Kind[Any]) -> bool:
    return kind.result == Truths and kind.argument is not None and kind.argument.argument is not None


def _forgetting(kind: Kind[Any], arrays: dict[Kind[Any], Kind[Any]]) -> Kind[Any]:
    """With each kind of arrays read as a bare space. `arrays` records the way back."""
    if kind.size is not None:
        if arrays.setdefault(Kind(kind.sort), kind) != kind:
            raise ClaimbookError("these arrays must all have one size")
        return Kind(kind.sort)
    return Kind(kind.sort, None, *(part and _forgetting(part, arrays) for part in (kind.argument, kind.result)))


def _restoring(kind: Kind[Any], arrays: dict[Kind[Any], Kind[Any]]) -> Kind[Any]:
    parts = (part and _restoring(part, arrays) for part in (kind.argument, kind.result))
    return arrays.get(kind) or Kind(kind.sort, None, *parts)
