"""Exact arithmetic on the numerals in a term, which leaves the rest as it was written."""

from fractions import Fraction
from functools import cache
from math import isqrt, prod

from claimbook.terms import ONE, ZERO, Term, add, apply, mul, num, rebuild

_MAX_UNROLLED, _MAX_BITS = 5_000, 4_000


@cache
def folded(term: Term) -> Term:
    """With arithmetic on numerals done, entries of lists read, and sums and products of known length written out."""
    if term.op == "lambda" or not term.args:
        return term
    args = [folded(arg) for arg in term.args]
    numbers: list[Fraction] = [arg.data for arg in args if arg.op == "num"]
    others = [arg for arg in args if arg.op != "num"]
    match term.op, args:
        case "add", _:
            if any(other.op == "add" for other in others):
                return folded(add(*[part for arg in args for part in (arg.args if arg.op == "add" else [arg])]))
            if others and sum(numbers) < 0:
                return add(*others) - (-sum(numbers))
            return add(*others, *([sum(numbers)] if sum(numbers) else []))
        case "mul", _:
            top, bottom = Fraction(prod(numbers)).as_integer_ratio()
            if not (top and others):
                return num(Fraction(top, bottom))
            whole = mul(*others) if top == 1 else -mul(*others) if top == -1 else mul(top, *others)
            return whole if bottom == 1 else whole / bottom
        case "apply", [Term("list", entries), index] if index.op == "num":
            return entries[min(max(int(index.data), 0), len(entries) - 1)]
        case "sum" | "prod", [_, _, body] if len(numbers) == 2 and numbers[1] - numbers[0] <= _MAX_UNROLLED:
            parts = [apply(body, index) for index in range(int(numbers[0]), int(numbers[1]))]
            return folded(add(*parts) if term.op == "sum" else mul(*parts))
        case ("sub", [left, right]) if right is ZERO:
            return left
        case ("sub", [left, right]) if left is ZERO:
            return folded(-right)
        case ("neg", [Term("neg", (inner,))]) | ("log", [Term("exp", (inner,))]):
            return inner
        case "div" | "pow", [left, right] if right is ONE:
            return left
    value = None if others else _computed(term.op, numbers)
    return rebuild(term, args) if value is None else num(value)


def _computed(op: str, numbers: list[Fraction]) -> Fraction | int | None:
    match op, numbers:
        case "sub", [a, b]:
            return a - b
        case "neg", [a]:
            return -a
        case "abs", [a]:
            return abs(a)
        case "div", [a, b] if b:
            return a / b
        case "pow", [a, b] if b.denominator == 1 and (a or b >= 0):
            small = abs(b) * max(abs(a.numerator), a.denominator).bit_length() <= _MAX_BITS
            return a**b.numerator if small else None
        case "sqrt", [a] if a >= 0 and (root := Fraction(isqrt(a.numerator), isqrt(a.denominator))) ** 2 == a:
            return root
        case ("exp", [0]) | ("cos", [0]):
            return 1
        case ("log", [1]) | ("sin" | "tan" | "asin" | "atan" | "sinh" | "tanh", [0]):
            return 0
    return None
