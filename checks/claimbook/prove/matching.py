"""Matching patterns against terms. A wrong match costs only time, so arithmetic is matched leniently."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from claimbook.kernel.normal import normal
from claimbook.kernel.ring import is_ring_operation
from claimbook.terms import BOOL, Term, fits, substitute, subterms
from claimbook.terms.binding import abstraction, body_of, bound, mentions, shift, spine

Binding: TypeAlias = Mapping[Term, Term]


@cache
def head(term: Term) -> object:
    """What must agree for two terms to match."""
    function, arguments = spine(term)
    return (function.op, function.data, len(arguments))


def is_application(term: Term) -> bool:
    return term.op in ("apply", "call") or not (not term.args or term.sort is BOOL or is_ring_operation(term))


@cache
def triggers(formula: Term, unknowns: frozenset[Term]) -> list[Term]:
    """The subterms whose instances suggest values for the unknowns, the most telling first."""
    found = [
        part
        for part in subterms(formula)
        if not part.loose and part.free & unknowns and is_application(part) and part.op not in ("lambda", "ite")
    ]
    return sorted(found, key=lambda t: (spine(t)[0] in unknowns, t.op == "div", -len(t.free & unknowns), -t.size))


def match(pattern: Term, term: Term, unknowns: frozenset[Term], binding: Binding) -> Iterator[Binding]:
    return Matcher(unknowns).match(pattern, term, binding, 0)


@dataclass
class Matcher:
    """Matches operands in the order in which they are written."""

    unknowns: frozenset[Term]

    def match(self, pattern: Term, term: Term, binding: Binding, depth: int) -> Iterator[Binding]:
        if pattern.free.isdisjoint(self.unknowns):
            if pattern is term or normal(pattern) is normal(term):
                yield binding
            return
        function, arguments = spine(pattern)
        if self.is_flexible(pattern):
            if (value := _abstracted(term, arguments, depth)) is not None and fits(value.sort, function.sort):
                if function not in binding:
                    yield {**binding, function: value}
                elif binding[function] is value or normal(binding[function]) is normal(value):
                    yield binding
            return
        if pattern.op == "lambda" and term.sort.parts and term.sort.argument is pattern.data:
            yield from self.match(pattern.args[0], body_of(term), binding, depth + 1)
            return
        matched = False
        for result in self.by_operands(pattern, term, binding, depth):
            matched = True
            yield result
        if not matched and not depth and is_ring_operation(pattern) and term.sort.numeric:
            yield from _solved(pattern, term, self.unknowns, binding)

    def is_flexible(self, pattern: Term) -> bool:
        """Whether it is an unknown, at most applied to bound variables, and so matches anything."""
        function, arguments = spine(pattern)
        return function in self.unknowns and all(argument.op == "bound" for argument in arguments)

    def by_operands(self, pattern: Term, term: Term, binding: Binding, depth: int) -> Iterator[Binding]:
        if pattern.op == term.op and pattern.data == term.data and len(pattern.args) == len(term.args):
            yield from self.each(pattern.args, term.args, binding, depth)

    def each(self, patterns: Sequence[Term], terms: Sequence[Term], binding: Binding, depth: int) -> Iterator[Binding]:
        if not patterns:
            yield binding
            return
        for result in self.match(patterns[0], terms[0], binding, depth):
            yield from self.each(patterns[1:], terms[1:], result, depth)


def _abstracted(term: Term, parameters: Sequence[Term], depth: int) -> Term | None:
    """The closed function that takes the innermost bound variables, in order, to the term."""
    if any(parameter is not bound(k, parameter.sort) for k, parameter in enumerate(reversed(parameters))):
        return None
    for parameter in reversed(parameters):
        term = abstraction(parameter.sort, term)
    outer = depth - len(parameters)
    return None if any(mentions(term, k) for k in range(outer)) else shift(term, -outer)


def _solved(pattern: Term, term: Term, unknowns: frozenset[Term], binding: Binding) -> Iterator[Binding]:
    """`i + 1` matches any t, with i = t - 1."""
    open_ = [variable for variable in pattern.free & unknowns if variable not in binding]
    pattern = substitute(pattern, binding)
    if not open_:
        if normal(pattern) is normal(term):
            yield binding
    elif len(open_) == 1 and open_[0].sort.numeric:
        for sign in (1, -1):
            offset = normal(pattern - sign * open_[0])
            if open_[0] not in offset.free and fits((value := normal(sign * (term - offset))).sort, open_[0].sort):
                yield {**binding, open_[0]: value}
