"""The value of generated text, as Python itself reads it: its precedence, its scopes and its short circuits."""

import ast
from fractions import Fraction
from functools import cache, partial, reduce

from .arithmetic import HUGE, RELATIONS, TINY, Undefined, Unsure, compare, compute, inexact, mp, whole

_UNARY = "exp log sqrt sin cos tan asin atan sinh cosh tanh erf abs floor ceil"
DERIVED = (
    "sign cbrt log2 log10 log1p expm1 erfc cot sec csc acos coth sech csch asinh acosh atanh sigmoid relu softplus gelu"
)
_NOT_IN_MPMATH = {
    "cbrt": lambda x: mp.sign(x) * mp.cbrt(abs(x)),  # mpmath's is the complex root
    "log2": lambda x: mp.log(x, 2),
    "relu": lambda x: (x + abs(x)) / 2,
    "softplus": lambda x: mp.log1p(mp.exp(x)),
    "gelu": lambda x: x * mp.ncdf(x),
}


def reference(name, x):
    """mpmath's value of a function, which is undefined where that is complex or infinite."""
    try:
        value = (_NOT_IN_MPMATH.get(name) or getattr(mp, name))(inexact(x))
    except ZeroDivisionError:
        raise Undefined from None
    if not isinstance(value, mp.mpf) or not mp.isfinite(value):
        raise Undefined
    return value


class Number:
    def __init__(self, value):
        self.value = value

    def __floordiv__(self, other):
        return _operate("floor", self / other)

    def __mod__(self, other):
        return self - other * (self // other)


def _operate(op, *numbers):
    return Number(compute(op, *(number.value for number in numbers)))


for _op in ("add", "sub", "mul", "truediv", "pow", "neg"):
    setattr(Number, f"__{_op}__", lambda *numbers, op=_op: _operate(op.removeprefix("true"), *numbers))
for _op in RELATIONS:
    setattr(Number, f"__{_op}__", lambda a, b, op=_op: compare(op, a.value, b.value))


class Vector(list):
    def __getitem__(self, index):
        if not 0 <= whole(index.value) < len(self):
            raise Undefined
        return super().__getitem__(int(index.value))


def _literal(text):
    return Number(Fraction(text))


def _fold(op, empty, *arguments):
    entries = list(arguments[0] if len(arguments) == 1 else arguments)
    if not entries and empty is None:
        raise Undefined
    return reduce(partial(_operate, op), entries) if entries else _literal(empty)


def _derived(name, number):
    if abs(inexact(number.value)) > HUGE or not TINY < abs(value := reference(name, number.value)) < HUGE:
        raise Unsure
    return Number(value)


_NAMES = {name: partial(_derived, name) for name in DERIVED.split()}
_NAMES |= {name: partial(_operate, name) for name in _UNARY.split()} | {
    "__builtins__": {},
    "_literal": _literal,
    "pi": Number(+mp.pi),
    "E": Number(+mp.e),
    "sum": partial(_fold, "add", 0),
    "prod": partial(_fold, "mul", 1),
    "max": partial(_fold, "max", None),
    "min": partial(_fold, "min", None),
    # Every entry must have a value, so these two do not stop early.
    "all": lambda entries: False not in list(entries),
    "any": lambda entries: True in list(entries),
    "range": lambda *ends: map(_literal, range(*(whole(end.value) for end in ends))),
}


@cache
def _compiled(text):
    class Exact(ast.NodeTransformer):
        def visit_Constant(self, node):
            if isinstance(node.value, bool):
                return node
            return ast.Call(ast.Name("_literal", ast.Load()), [ast.Constant(ast.get_source_segment(text, node))], [])

    return compile(ast.fix_missing_locations(Exact().visit(ast.parse(text, mode="eval"))), "<generated>", "eval")


def text_value(text, point):
    """A point maps each name to a number or a list of numbers."""
    names = {name: Vector(map(Number, v)) if isinstance(v, list) else Number(v) for name, v in point.items()}
    result = eval(_compiled(text), _NAMES | names)
    return result.value if isinstance(result, Number) else result
