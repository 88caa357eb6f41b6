"""Matching up to the order and grouping of operands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from claimbook.kernel.normal import normal
from claimbook.prove.matching import Binding, Matcher
from claimbook.terms import ONE, SortError, Term, make, num, substitute

MAX_OPERANDS, MAX_STEPS = 8, 4000
_TURNED = {"ge": "le", "gt": "lt"}
_GROUPS = {"sub": "add", "neg": "mul", "div": "mul"} | {op: op for op in ("add", "mul", "and", "or", "min", "max")}


@dataclass
class Rearranger(Matcher):
    steps: int = MAX_STEPS  # that are left

    def match(self, pattern: Term, term: Term, binding: Binding, depth: int) -> Iterator[Binding]:
        self.steps -= 1
        if self.steps <= 0 or pattern.sort.numeric != term.sort.numeric:
            return
        if pattern.free & self.unknowns <= binding.keys():
            pattern = substitute(pattern, binding)
        yield from super().match(_turned(pattern), _turned(term), binding, depth)

    def by_operands(self, pattern: Term, term: Term, binding: Binding, depth: int) -> Iterator[Binding]:
        yield from super().by_operands(pattern, term, binding, depth)
        if pattern.op == term.op and pattern.op in ("eq", "ne"):
            yield from self.each(pattern.args, term.args[::-1], binding, depth)
        elif pattern.op == term.op == "abs":
            yield from self.match(pattern.args[0], normal(-term.args[0]), binding, depth)
        elif group := _GROUPS.get(pattern.op):
            patterns, terms = _operands(pattern, group), _operands(term, group)
            if 1 < len(patterns) <= len(terms) <= MAX_OPERANDS:
                yield from self._shared_out(group, sorted(patterns, key=self.is_flexible), terms, binding, depth)

    def _shared_out(
        self, group: str, patterns: Sequence[Term], terms: Sequence[Term], binding: Binding, depth: int
    ) -> Iterator[Binding]:
        """Each pattern takes one operand, except that a flexible one may take several."""
        first, *rest = patterns
        most = len(terms) - len(rest) if self.is_flexible(first) else 1
        for count in range(1, most + 1) if rest else [len(terms)]:
            for places in combinations(range(len(terms)), count):
                taken = [terms[k] for k in places]
                others = [term for k, term in enumerate(terms) if k not in places]
                if count > most or (share := _joined(group, taken)) is None:
                    continue
                for result in self.match(first, share, binding, depth):
                    yield from self._shared_out(group, rest, others, result, depth) if rest else [result]


def _turned(term: Term) -> Term:
    return make(_TURNED[term.op], *reversed(term.args)) if term.op in _TURNED else term


def _joined(group: str, operands: list[Term]) -> Term | None:
    try:
        return make(group, *operands) if len(operands) > 1 else operands[0]
    except SortError:  # min and max take two
        return None


def _operands(term: Term, group: str) -> list[Term]:
    match term.op, term.args:
        case op, args if op == group:
            return [operand for arg in args for operand in _operands(arg, group)]
        case "sub", (left, right) if group == "add":
            return [*_operands(left, group), *(-operand for operand in _operands(right, group))]
        case "neg", (inner,) if group == "mul":
            return [num(-1), *_operands(inner, group)]
        case "div", (top, bottom) if group == "mul" and top is not ONE:
            return [*_operands(top, group), *(ONE / operand for operand in _operands(bottom, group))]
    return [term]
