"""SymPy expressions in the text language, with what their symbols assume. Only imported when one is passed in."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import sympy

from claimbook.read.reader import CONSTANTS
from claimbook.read.source import InputError
from claimbook.terms import ANALYTIC

_CALLS = {name: name for name in (*ANALYTIC, "floor")} | {"Abs": "abs", "ceiling": "ceil", "Min": "min", "Max": "max"}
_JOINED = {"Add": " + ", "Mul": "*", "And": " and ", "Or": " or "}
_FORMS = {
    "Pi": "pi",
    "Exp1": "E",
    "Not": "(not {0})",
    "Implies": "(not {0} or {1})",
    "acos": "(pi/2 - asin({0}))",
    "erfc": "(1 - erf({0}))",
    "cot": "(cos({0})/sin({0}))",
    "sec": "(1/cos({0}))",
    "csc": "(1/sin({0}))",
    "Mod": "({0} % {1})",
}
_SIGNS = {"zero": "==", "positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<=", "nonzero": "!="}
_KNOWN_ASSUMPTIONS = ("integer", "real", *_SIGNS)
_MAX_FLOAT_DIGITS = 12


@dataclass
class Translation:
    """Collects the declarations and hypotheses that the symbols carry."""

    integers: list[str] = field(default_factory=list)
    vectors: dict[str, list[str]] = field(default_factory=dict)
    given: list[str] = field(default_factory=list)
    _symbols: dict[str, Any] = field(default_factory=dict)

    def text(self, expression: Any, bound: frozenset[Any] = frozenset()) -> str:
        kind = type(expression).__name__

        def each(parts: Iterable[Any]) -> list[str]:
            return [self.text(part, bound) for part in parts]

        match expression:
            case bool() | sympy.logic.boolalg.BooleanAtom():
                raise InputError(
                    f"this is already {expression}, so SymPy or Python decided it first; "
                    "write `Eq(a, b)` for `a == b`, pass `evaluate=False`, or give it as a string"
                )
            case sympy.Symbol():
                return str(expression) if expression in bound else self._variable(expression)
            case sympy.Rational():
                return f"({expression})"
            case sympy.Float():
                if float(short := f"{float(expression):.{_MAX_FLOAT_DIGITS}g}") != float(expression):
                    raise InputError(f"{expression} is a rounded float; write it exactly, as in `Rational(1, 3)`")
                return f"({short})"
            case sympy.Pow(args=(base, exponent)):
                if exponent.is_Rational and exponent < 0:
                    return f"(1/{self.text(sympy.Pow(base, -exponent, evaluate=exponent == -1), bound)})"
                return ("sqrt({0})" if exponent == sympy.S.Half else "({0}**{1})").format(*each([base, exponent]))
            case sympy.Mul() if any(below := [_reciprocal(factor) for factor in expression.args]):
                above = each(factor for factor, under in zip(expression.args, below, strict=True) if not under)
                return f"({'*'.join(above) or 1}/({'*'.join(each(filter(None, below)))}))"
            case sympy.Rel():
                return f"({f' {expression.rel_op} '.join(each(expression.args))})"
            case sympy.Indexed():
                name = str(expression.base.label)
                if expression.base.shape:
                    self.vectors[name] = each(expression.base.shape)
                return name + "".join(f"[{index}]" for index in each(expression.indices))
            case sympy.Idx():
                return self.text(expression.label, bound | {expression.label} if expression in bound else bound)
            case sympy.Sum() | sympy.Product():
                bound |= {index for index, *_ in expression.limits}
                loops = [" for {} in range({}, {} + 1)".format(*each(limit)) for limit in reversed(expression.limits)]
                return f"{'sum' if kind == 'Sum' else 'prod'}({self.text(expression.function, bound)}{''.join(loops)})"
            case sympy.Piecewise(args=(*cases, last)) if last.cond is sympy.true:
                branches = "".join("{} if {} else ".format(*each(case)) for case in cases)
                return f"({branches}{self.text(last.expr, bound)})"
            case sympy.core.function.AppliedUndef():
                pass  # it may share its name with a known function
            case sympy.Basic() if kind in _JOINED:
                return f"({_JOINED[kind].join(each(expression.args))})"
            case sympy.Basic() if kind in _CALLS:
                return f"{_CALLS[kind]}({', '.join(each(expression.args))})"
            case sympy.Basic() if kind in _FORMS:
                return _FORMS[kind].format(*each(expression.args))
        raise InputError(f"`{expression}` is not in the language, which has no {kind}")

    def _variable(self, symbol: Any) -> str:
        name = str(symbol)
        if name not in self._symbols:
            self._symbols[name] = symbol
            if not name.isidentifier() or name in CONSTANTS:
                raise InputError(f"a variable cannot be called `{name}`; use another name")
            kept = {key: True for key in _KNOWN_ASSUMPTIONS if getattr(symbol, f"is_{key}")}
            if lost := symbol.assumptions0.items() - sympy.Symbol(name, **kept | {"real": True}).assumptions0.items():
                raise InputError(f"`{name}` assumes {min(lost)[0]}={min(lost)[1]}; state that in `given` instead")
            self.integers += [name] * ("integer" in kept)
            self.given += [f"{name} {relation} 0" for key, relation in _SIGNS.items() if key in kept][:1]
        elif self._symbols[name] != symbol:
            raise InputError(f"two different symbols are called `{name}`; give each its own name")
        return name


def _reciprocal(factor: Any) -> Any:
    return factor.base if factor.is_Pow and factor.exp == -1 else None
