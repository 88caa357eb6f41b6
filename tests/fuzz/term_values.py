"""The value of a term, from the meaning of each operator alone."""

from fractions import Fraction
from functools import reduce

from .arithmetic import RELATIONS, Undefined, close, compare, compute, mp, whole

_FOLDS = {"sum": "add", "prod": "mul", "bigmax": "max", "bigmin": "min"}
_WINDOW = [Fraction(k) for k in range(-16, 17)]  # holds every range that the generators write
_STEP = Fraction(1, 10**18)


def strict_value(term, point):
    """Raises `Undefined` where a statement would have no value."""
    return Evaluation(point, strict=True).value(term)


def total_value(term, point, compute=compute):
    """In the kernel's model, where every term has a value."""
    return Evaluation(point, strict=False, compute=compute).value(term)


class Evaluation:
    def __init__(self, point, strict, compute=compute):
        self.point, self.strict, self.compute = point, strict, compute

    def need(self, condition):
        if self.strict and not condition:
            raise Undefined

    def operate(self, op, *args):
        try:
            return self.compute(op, *args)
        except Undefined:
            self.need(False)
            # The model fixes these three. The rest get a value that no rule should know.
            fixed = op in ("div", "sqrt") or (op == "pow" and args[0] == 0 and args[1] == int(args[1]))
            return Fraction(0) if fixed else Fraction(-37, 3)

    def value(self, term, bound=()):
        op, parts = term.op, (self.value(arg, bound) for arg in term.args)
        match op:
            case "num":
                return term.data
            case "var":
                return self.point[term.data]
            case "bound":
                return bound[term.data]
            case "pi" | "true" | "false":
                return {"pi": +mp.pi, "true": True, "false": False}[op]
            case "and" | "or":
                return all(parts) if op == "and" else any(parts)
            case "not":
                return not next(parts)
            case "implies":
                return not next(parts) or next(parts)
            case "ite":
                return self.value(term.args[1 if next(parts) else 2], bound)
            case "require" | "domain":
                if self.strict and op == "require":
                    self.need(next(parts))
                return self.value(term.args[1], bound)
            case "lambda":
                return lambda argument: self.value(term.args[0], (argument, *bound))
            case "apply":
                return next(parts)(next(parts))
            case "call":
                return self.call(term.data, list(parts))
            case "list":
                entries = list(parts)
                return lambda k: entries[max(0, min(int(k), len(entries) - 1))]
            case "forall" | "exists":
                return (all if op == "forall" else any)(map(next(parts), _WINDOW))
            case "recurse":
                step, start, count = parts
                self.need(count >= 0)
                return reduce(lambda state, k: step(Fraction(k))(state), range(whole(count)), start)
            case "sum" | "prod" | "bigmax" | "bigmin" | "all" | "any":
                return self.ranged(op, *parts)
            case "add" | "mul":
                return reduce(lambda a, b: self.operate(op, a, b), list(parts))
        return compare(op, *parts) if op in RELATIONS else self.operate(op, *parts)

    def ranged(self, op, low, high, function):
        entries = [function(Fraction(k)) for k in range(whole(low), whole(high))]
        if op in ("all", "any"):
            return all(entries) if op == "all" else any(entries)
        if entries:
            return reduce(lambda a, b: self.operate(_FOLDS[op], a, b), entries)
        self.need(op in ("sum", "prod"))
        return Fraction(op == "prod") if op in ("sum", "prod") else function(low)

    def call(self, definition, arguments):
        if definition.name not in ("derivative", "has_derivative"):
            return reduce(lambda function, argument: function(argument), arguments, self.value(definition.value))
        f, x, *claimed = arguments
        slopes = [compute("div", compute("sub", f(compute("add", x, h)), f(x)), h) for h in (_STEP, -_STEP)]
        return all(close(slope, claimed[0], 1e-7) for slope in slopes) if claimed else slopes[0]
