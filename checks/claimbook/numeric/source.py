"""Python source for terms. Each subterm is computed once, outside every loop whose index it does not mention.

No name or other text of the user's reaches the source. Values are nan where undefined, so nothing needs a guard.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count

from claimbook.numeric.maps import sample_values
from claimbook.terms import BOOL, FOLDS, RANGED, Term, apply, unfolded, var

_PATTERNS = {
    "sub": "{0} - {1}",
    "neg": "-{0}",
    "abs": "abs({0})",
    "apply": "{0}({1})",
    "not": "-{0}",
    "true": "1.0",
    "false": "-1.0",
    "le": "margin({0}, {1})",
    "ge": "margin({1}, {0})",
    "lt": "-margin({1}, {0})",
    "gt": "-margin({0}, {1})",
    "eq": "same({0}, {1})",
    "ne": "-same({0}, {1})",
    "implies": "-both({0}, -{1})",
    "pi": "pi",
}
_LONGEST_CHAIN = 50  # Python's compiler recurses along `a + b + ...`


class Unevaluable(Exception):
    """The term has a part that cannot be computed, even roughly."""


@dataclass
class _Scope:
    lines: list[str] = field(default_factory=list)
    names: dict[object, str] = field(default_factory=dict)


class Source:
    """Defines `program(*parameters)`, which returns the values of the terms, given `k0`, `k1`, ... for `numerals`."""

    def __init__(self, terms: Sequence[Term], parameters: Sequence[Term]) -> None:
        self.numerals: list[Fraction] = []
        self._serial = count()
        self._levels = dict.fromkeys(parameters, 0)
        top = _Scope(names={parameter: f"p{k}" for k, parameter in enumerate(parameters)})
        results = [self._name(unfolded(term), [top]) for term in terms]
        header = f"def program({', '.join(f'p{k}' for k in range(len(parameters)))}):"
        self.text = "\n ".join([header, *top.lines, f"return [{', '.join(results)}]"])

    def _level(self, *terms: Term) -> int:
        try:
            return max((self._levels[variable] for term in terms for variable in term.free), default=0)
        except KeyError as missing:
            raise Unevaluable(f"{missing} has no value") from None

    def _name(self, term: Term, scopes: list[_Scope]) -> str:
        scopes = scopes[: self._level(term) + 1]
        if term not in (scope := scopes[-1]).names:
            if term.op == "num":
                scope.names[term] = f"k{len(self.numerals)}"
                self.numerals.append(term.data)
            else:
                expression = self._function(term, scopes) if term.op == "lambda" else self._expression(term, scopes)
                scope.names[term] = self._assign(expression, scope)
        return scope.names[term]

    def _assign(self, expression: str, scope: _Scope) -> str:
        scope.lines.append(f"{(name := f't{next(self._serial)}')} = {expression}")
        return name

    def _function(self, term: Term, scopes: list[_Scope]) -> str:
        parameter, name = var(f"#{len(scopes)}", term.data), f"f{next(self._serial)}"
        self._levels[parameter] = len(scopes)
        inner = _Scope(names={parameter: f"b{len(scopes)}"})
        result = self._name(apply(term, parameter), [*scopes, inner])
        scopes[-1].lines += [f"def {name}(b{len(scopes)}):", *(f" {line}" for line in inner.lines), f" return {result}"]
        return name

    def _expression(self, term: Term, scopes: list[_Scope]) -> str:
        op = term.op
        if op in ("choose", "constant") or (op in ("eq", "ne") and term.args[0].sort.name.startswith(("(", "'"))):
            raise Unevaluable(f"`{op}` cannot be computed")
        names = [self._name(arg, scopes) for arg in term.args]
        listed = ", ".join(names)
        match op:
            case "add" | "mul" if len(names) <= _LONGEST_CHAIN:
                return (" + " if op == "add" else " * ").join(names)
            case "add" | "mul":
                return f"ranged('{'sum' if op == 'add' else 'prod'}', 0, {len(names)}, Entries([{listed}]))"
            case "pow" if term.args[1].op == "num" and term.args[1].data == 2:
                return f"{names[0]} * {names[0]}"
            case "and":
                return f"reduce(both, [{listed}])"
            case "or":
                return f"-reduce(both, [{', '.join(f'-{name}' for name in names)}])"
            case "eq" | "ne" if term.args[0].sort is BOOL:
                return f"ite({names[0]}, 1, -1) * {'-' * (op == 'ne')}{names[1]}"
            case "list":
                return f"Entries([{listed}])"
            case "forall" | "exists":
                if not (samples := sample_values(term.args[0].sort.argument)):
                    raise Unevaluable("a quantifier ranges over an abstract set")
                values = ", ".join(self._name(sample, scopes) for sample in samples)
                return f"sampled('{'all' if op == 'forall' else 'any'}', [{values}], {listed})"
            case _ if op in FOLDS and (level := self._level(term.args[0], term.args[2])) < len(scopes) - 1:
                # Only the upper end varies, so the partial results are shared.
                return f"{self._assign(f'running({op!r}, {names[0]}, {names[2]})', scopes[level])}({names[1]})"
            case _ if op in RANGED:
                return f"ranged('{op}', {listed})"
        return _PATTERNS[op].format(*names) if op in _PATTERNS else f"{op}({listed})"
