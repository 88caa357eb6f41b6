"""Binders and substitution. Capture cannot happen, and every result is beta-eta normal."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, count

from claimbook.budget import charge
from claimbook.terms.sorts import Sort, SortError, arrow, fits
from claimbook.terms.term import Operand, Term, _intern, call, make, num, var

_VISIT_COST, _LISTING_COST = 5e-7, 2e-7


def bound(index: int, sort: Sort) -> Term:
    if index < 0:
        raise SortError("a bound variable has escaped its binder")
    return _intern("bound", (), index, sort)


def rebuild(term: Term, args: Sequence[Term]) -> Term:
    """The same operator on other arguments."""
    if tuple(args) == term.args:
        return term
    if term.op == "apply":
        return apply(*args)
    if term.op == "lambda":
        return abstraction(term.data, args[0], term.hint)
    return _intern(term.op, tuple(args), term.data)


def abstraction(sort: Sort, body: Term, hint: str = "") -> Term:
    """A lambda over a body in which index 0 is the parameter."""
    if not _used_as(body, 0, sort):
        raise SortError(f"a parameter of sort {sort} is used at another sort")
    return _lambda(sort, body, hint)


def _lambda(sort: Sort, body: Term, hint: str) -> Term:
    """For a body that is known to use the parameter at its sort."""
    if body.op == "apply" and body.args[1] is bound(0, sort):
        function = body.args[0]
        if function.sort.argument is sort and not mentions(function, 0):
            return shift(function, -1)
    return _intern("lambda", (body,), sort, hint=hint)


@cache
def _used_as(term: Term, index: int, sort: Sort) -> bool:
    if term.loose <= index:
        return True
    if term.op == "bound":
        return term.data != index or term.sort is sort
    index += term.op == "lambda"
    return all([_used_as(arg, index, sort) for arg in term.args if arg.loose > index])  # noqa: C419  (less stack)


@cache
def mentions(term: Term, index: int) -> bool:
    if term.loose <= index:
        return False
    if term.op == "bound":
        return bool(term.data == index)
    return any(mentions(arg, index + (term.op == "lambda")) for arg in term.args)


@cache
def shift(term: Term, by: int, start: int = 0) -> Term:
    """Move a term under `by` more binders, or out of binders that it does not mention."""
    if term.loose <= start or by == 0:
        return term
    if term.op == "bound":
        return bound(term.data + by, term.sort)
    if term.op == "lambda":
        return abstraction(term.data, shift(term.args[0], by, start + 1), term.hint)
    return rebuild(term, [shift(arg, by, start) if arg.loose > start else arg for arg in term.args])


@cache
def _fill(term: Term, index: int, values: tuple[Term, ...]) -> Term:
    """Put values for the bound variables from `index` outwards."""
    if term.loose <= index:
        return term
    if term.op == "bound":
        place = term.data - index
        return shift(values[place], index) if place < len(values) else bound(term.data - len(values), term.sort)
    if term.op == "lambda":
        return _lambda(term.data, _fill(term.args[0], index + 1, values), term.hint)
    return rebuild(term, [_fill(arg, index, values) if arg.loose > index else arg for arg in term.args])


def apply(function: Term, *arguments: Operand) -> Term:
    taken: tuple[Term, ...] = ()  # by the lambdas that were stripped, innermost first; one pass puts them all in
    for argument in map(num, arguments):
        if taken and not (function.op == "lambda" and fits(argument.sort, function.data)):
            function, taken = _fill(function, 0, taken), ()
        if function.op == "lambda" and fits(argument.sort, function.data):
            function, taken = function.args[0], (argument, *taken)
        else:
            function = _intern("apply", (function, argument), None)
    return _fill(function, 0, taken) if taken else function


def spine(term: Term) -> tuple[Term, list[Term]]:
    """`f(a)(b)` as f and [a, b]."""
    arguments: list[Term] = []
    while term.op == "apply":
        term, argument = term.args
        arguments.append(argument)
    return term, arguments[::-1]


def body_of(function: Term) -> Term:
    """The inverse of `abstraction`, also for a function that is not written as a lambda."""
    return function.args[0] if function.op == "lambda" else apply(shift(function, 1), bound(0, function.sort.argument))


def filled(body: Term, values: Sequence[Term]) -> Term:
    """The body under some binders, outermost first, at values that fit their sorts."""
    return _fill(body, 0, tuple(reversed(values)))


def lam(variable: Term, body: Term, hint: str = "") -> Term:
    """The function that takes `variable` to `body`."""
    if variable.op != "var" or body.loose:
        raise SortError("only a variable can be bound")
    return _lambda(variable.sort, _closed(body, variable, 0), hint or variable.data)


@cache
def _closed(term: Term, variable: Term, depth: int) -> Term:
    if variable not in term.free:
        return term
    if term is variable:
        return bound(depth, variable.sort)
    if term.op == "lambda":
        return _lambda(term.data, _closed(term.args[0], variable, depth + 1), term.hint)
    return rebuild(term, [_closed(arg, variable, depth) if arg.free else arg for arg in term.args])


def forall(variables: Iterable[Term], body: Term) -> Term:
    for variable in reversed(list(variables)):
        body = make("forall", lam(variable, body))
    return body


def exists(variables: Iterable[Term], body: Term) -> Term:
    for variable in reversed(list(variables)):
        body = make("exists", lam(variable, body))
    return body


def fresh(name: str, sort: Sort, avoid: Iterable[Term]) -> Term:
    """A variable whose name is free in none of the terms."""
    taken = {variable.data for term in avoid for variable in term.free}
    return var(next(new for k in count() if (new := f"{name}{k or ''}") not in taken), sort)


def opened(function: Term, avoid: Iterable[Term] = ()) -> tuple[Term, Term]:
    """A fresh variable, and the function's value there."""
    variable = fresh(function.hint or "i", function.sort.argument, [function, *avoid])
    return variable, apply(function, variable)


def transform(term: Term, change: Callable[[Term], Term]) -> Term:
    """Apply `change` to each subterm, innermost first. Under a lambda it sees de Bruijn indices."""

    @cache
    def visit(part: Term) -> Term:
        return change(rebuild(part, [visit(arg) for arg in part.args]))

    return visit(term)


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace subterms, usually variables, all at once."""
    for old, new in values.items():
        if old.loose or new.loose or not fits(new.sort, old.sort):
            raise SortError(f"a value of sort {new.sort} cannot stand for {old!r}, of sort {old.sort}")
    only_variables = all(old.op == "var" for old in values)
    olds, done = frozenset(values), dict(values)

    def visit(part: Term) -> Term:
        if only_variables and part.free.isdisjoint(olds):
            return part
        if (result := done.get(part)) is None:
            result = done[part] = rebuild(part, [visit(arg) for arg in part.args])
        return result

    return visit(term)


def subterms(*terms: Term, under_binders: bool = True) -> Iterator[Term]:
    """Each distinct subterm once, outermost first. Those under a binder may have `loose` indices."""
    each = [_subterms(term, under_binders) for term in terms]
    charge(_LISTING_COST * sum(map(len, each)))
    return iter(each[0] if len(each) == 1 else dict.fromkeys(chain.from_iterable(each)))


@lru_cache(maxsize=8192)
def _subterms(whole: Term, under_binders: bool) -> tuple[Term, ...]:
    seen: dict[Term, None] = {}
    stack = [whole]
    while stack:
        if (term := stack.pop()) not in seen:
            seen[term] = None
            if under_binders or term.op != "lambda":
                stack += term.args[::-1]
    charge(_VISIT_COST * len(seen))
    return tuple(seen)


def substitute_sort(term: Term, old: Sort, new: Sort) -> Term:
    """Read an opaque sort as another sort, throughout the term and its definitions."""

    def changed(sort: Sort) -> Sort:
        return new if sort is old else arrow(*map(changed, sort.parts)) if sort.parts else sort

    @cache
    def visit(part: Term) -> Term:
        args = [visit(arg) for arg in part.args]
        match part.op:
            case "constant" if changed(part.sort) is not part.sort:
                raise SortError(f"{part.data} is one fixed object, so its sort cannot change")
            case "var" | "bound":
                return _intern(part.op, (), part.data, changed(part.sort))
            case "lambda":
                return abstraction(changed(part.data), args[0], part.hint)
            case "call":
                return call(replace(part.data, value=visit(part.data.value)), *args)
        return rebuild(part, args)

    return visit(term)
