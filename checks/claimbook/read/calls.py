"""Calls in typed text. How each argument is read follows from the signature of the function that is called.

| parameter | takes |
|---|---|
| annotated `Integer` | an integer |
| annotated `int` or `float` | a plain number, as Python's; a plain function may also be given `inf` or `-inf` |
| annotated `Map` | also a function's bare name |
| named `body`, and first | also two arguments `value, t`, for `lambda t: value` |
| named `domain`, `domains`, `indices`, `kind` or `into` | a kind or a range; a first `domain` allows `... for ...` |
| named `given` | what follows the bar in `name[Y | X]` |
"""

from collections.abc import Sequence
from dataclasses import replace
from inspect import Parameter, signature
from math import inf
from typing import TYPE_CHECKING, Any, get_args

from claimbook.errors import ClaimbookError
from claimbook.language.binders import Named, map_of
from claimbook.language.definitions import Defined
from claimbook.language.kinds import Vectors
from claimbook.language.values import Integer, Integers, Kind, Map, Real, Reals, Value, number
from claimbook.read import domains, operations, vocabulary
from claimbook.read.syntax import Node
from claimbook.read.vocabulary import Word

if TYPE_CHECKING:
    from claimbook.read.reader import Reader, Scope

MAX_REREAD = 50_000
_DOMAINS = ("domain", "domains", "indices", "kind", "into")
_ANY_VALUE = Parameter("value", Parameter.POSITIONAL_ONLY)


def library_word(name: str) -> Word:
    if (found := vocabulary.word(name)) is None:
        raise ClaimbookError(vocabulary.advice_on_call(name, is_number=False))
    return found


def called(reader: "Reader", node: Node, scope: "Scope") -> Any:
    function, *arguments = node.parts
    name, known = function.name, reader.known(function.name, scope)
    if not name or (isinstance(known, Map) and name not in vocabulary.RESERVED):
        return _map_applied(reader, reader.value(function, scope), arguments, scope)
    match arguments:
        case [Node("generator" | "comprehension", (body, *loops))] if name in vocabulary.FOLDS:
            return domains.bound(reader, vocabulary.FOLDS[name], body, loops, scope)
    if (word := vocabulary.word(name)) is None:
        if known is not None and not isinstance(known, Real):
            raise ClaimbookError(f"`{name}` is {known.kind}, not a function; write an entry as `{name}[i]`")
        raise ClaimbookError(vocabulary.advice_on_call(name, is_number=known is not None))
    match arguments, list(signature(word).parameters.values()):
        case [Node("generator", (body, loop))], [Parameter(name="domain"), *_]:
            return domains.bound(reader, word, body, [loop], scope)
        case [body, Node("name") as variable, *rest], [Parameter(name="body"), *others] if len(rest) == len(others):
            loop = Node("loop", variable.token, (Node("unstated", variable.token),))
            arguments = [replace(body, form="lambda", parts=(body, loop), operators=()), *rest]
    value = applied(reader, word, arguments, scope, name=name)
    return reader.draft.counted(value) if word is operations.length else value


def _map_applied(reader: "Reader", value: Value, arguments: Sequence[Node], scope: "Scope") -> Value:
    if not arguments:
        raise ClaimbookError("a function needs an argument, as in `f(x)`")
    for argument in arguments:
        if not isinstance(value, Map):
            reader.fail(argument, f"this is an argument of {value.kind}, which takes none; for a product, write `*`")
        with reader.at(argument):
            if value.domain == Integers:
                value = value(reader.value(argument, scope, operations.integer))
            else:
                value = applied(reader, value, [argument], scope)
    return value


def applied(
    reader: "Reader", word: Word, nodes: Sequence[Node], scope: "Scope", *, name: str = "", conditional: bool = False
) -> Any:
    """A lambda's variable is real if that fits, or else an integer, or else of the one kind of array that fits."""
    parameters = _parameters(word, name, len(nodes), conditional) if name else [_ANY_VALUE] * len(nodes)
    values = [_argument(reader, name, *pair, scope) for pair in zip(nodes, parameters, strict=True)]

    def attempt(kind: Kind[Any] | None) -> Any:
        arguments = [_function(reader, each, scope, kind) if isinstance(each, Node) else each for each in values]
        try:
            return word(*arguments[:-1], given=arguments[-1]) if conditional else word(*arguments)
        except (TypeError, AttributeError, ValueError):
            usage = f"`{_usage(word, name)}`" if name else "the function"
            raise ClaimbookError(f"{usage} cannot take arguments of these kinds") from None

    if not any(isinstance(each, Node) for each in values):
        return attempt(None)
    errors, fitting = [], []
    for kind in [None, Integers, *_array_kinds([*scope.values(), *reader.draft.variables.values()])]:
        reader.reread += 0 if kind is None else len(reader.tokens)
        if reader.reread > MAX_REREAD:
            raise ClaimbookError("say what each lambda's variable ranges over, as in `lambda z in real[n]: ...`")
        try:
            fitting.append(attempt(kind))
        except ClaimbookError as error:
            errors.append(error)
        if fitting and (kind is None or kind is Integers):
            break
    if len(fitting) > 1:
        raise ClaimbookError("the lambda's variable could have several sizes; write `lambda z in real[n]: ...`")
    if not fitting:
        raise errors[0]
    return fitting[0]


def _parameters(word: Word, name: str, count: int, conditional: bool) -> list[Parameter]:
    """The one that each argument goes to."""
    shape = signature(word)
    try:
        shape.bind(*range(count - conditional), **({"given": None} if conditional else {}))
    except TypeError:
        base = "; for base b, write `log(x)/log(b)`" if name == "log" else ""
        raise ClaimbookError(f"the arguments do not match `{_usage(word, name)}`{base}") from None
    listed = list(shape.parameters.values())
    return [listed[min(k, len(listed) - 1)] for k in range(count - conditional)] + [_ANY_VALUE] * conditional


def _usage(word: Word, name: str) -> str:
    listed = signature(word).parameters.values()
    return f"{name}({', '.join('...' if each.kind is Parameter.VAR_POSITIONAL else each.name for each in listed)})"


def _takes_map(parameter: Parameter) -> bool:
    return any(each is Map for each in (parameter.annotation, *get_args(parameter.annotation)))


def _may_take_infinity(name: str) -> bool:
    """Only a plain function of the library can, such as `norm`, since a definition's arguments are values."""
    return bool(name) and not vocabulary.is_core(name) and not isinstance(vocabulary.word(name), Defined)


def _argument(reader: "Reader", function: str, node: Node, parameter: Parameter, scope: "Scope") -> Any:
    """A lambda with no stated domain stays a node, to be read once its variable's kind is chosen."""
    if parameter.name in _DOMAINS:
        return domains.domain_or_size(reader, node, scope)
    if node.form == "lambda":
        return (
            node if any(loop.parts[0].form == "unstated" for loop in node.parts[1:]) else _function(reader, node, scope)
        )
    if _takes_map(parameter) and node.name and not isinstance(known := reader.known(node.name, scope), Map):
        if (word := vocabulary.word(node.name)) is not None:
            return word
        if known is None:
            reader.fail(node, vocabulary.advice_on_call(node.name, is_number=False))
    if _may_take_infinity(function) and (sign := domains.infinity(reader, node, scope)):
        return sign * inf
    if parameter.annotation is Integer:
        return reader.value(node, scope, lambda value: operations.integer(value) if isinstance(value, Real) else value)
    value = reader.value(node, scope)
    if _takes_map(parameter) and not isinstance(value, Map):
        reader.fail(node, f"`{function}` needs a function here, not {value.kind}; write one as `lambda t: ...`")
    if parameter.annotation in (int, float):
        if value.term.op != "num":
            reader.fail(node, f"the {parameter.name} of `{function}` is a plain number, such as 1, 2 or inf")
        return value.term.data
    return value


def _function(reader: "Reader", node: Node, scope: "Scope", kind: Kind[Any] | None = None) -> Any:
    """With no kind it is passed on as a Python lambda would be, and what is called says what it ranges over."""
    body, *loops = node.parts
    if conditions := [test for loop in loops for test in loop.parts[1:]]:
        reader.fail(conditions[0], "a lambda's variable takes no condition")
    names = [loop.token.text for loop in loops]
    function = Named(names, lambda *values: reader.value(body, {**scope, **dict(zip(names, values, strict=True))}))
    stated = [
        None if loop.parts[0].form == "unstated" else domains.kind(reader, loop.parts[0], scope) for loop in loops
    ]
    if kind is None and not any(stated):
        return function
    return map_of(tuple(each or kind or Reals for each in stated), function)


def _array_kinds(values: Sequence[Value]) -> list[Kind[Any]]:
    """The kinds of arrays that the variables have, take, give or hold, and the vectors of each of their sizes."""
    kinds = [value.kind for value in values]
    for kind in kinds:
        kinds += [part for part in (kind.argument, kind.result) if part is not None]
    vectors = [Vectors(number(size)) for kind in kinds for size in kind.shape]
    return list(dict.fromkeys([*vectors, *(kind.widened() for kind in kinds if kind.shape)]))
