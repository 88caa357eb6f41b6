"""Well-sorted terms with binders, shadowed names, integers, vectors, definitions and partial functions."""

from fractions import Fraction
from random import Random

from claimbook.terms import *

from .arithmetic import compute

x, y, n, m, i = var("x"), var("y"), var("n", INT), var("m", INT), var("i", INT)
v, f = var("v", arrow(INT, REAL)), var("f", arrow(REAL, REAL))
REALS = [Fraction(text) for text in "-3 -2 -1 -1/2 -1/3 0 0 1/4 1/2 1 1 3/2 2 4".split()]  # noqa: SIM905
RATIO = Definition("ratio", lam(x, lam(y, x / y)))
FIRST = Definition("first", lam(x, lam(y, x)), inline=True)
MEAN = Definition("mean", lam(n, lam(v, make("sum", 0, n, v) / n)))


class Terms(Random):
    """`curved` is how often a number is the value of an analytic function."""

    def __init__(self, seed, curved=0.08):
        super().__init__(seed)
        self.curved = curved

    def point(self):
        entries, slope = [self.choice(REALS) for _ in range(5)], self.choice(REALS)
        point = {name: self.choice(REALS) for name in "xy"} | {name: Fraction(self.randint(-2, 4)) for name in "nmi"}
        return point | {"v": lambda k: entries[int(k) % 5], "f": lambda u: compute("mul", slope, compute("mul", u, u))}

    def index(self):
        base = self.choice([n, m, i, num(self.randint(-1, 3))])
        return self.choice([base, base, base + 1, base - 1])

    def ranged(self, op, body):
        """The index may take the name of a free variable, or of an enclosing index."""
        return make(op, self.choice([ZERO, self.index()]), self.index(), lam(self.choice([i, i, n, m]), body))

    def integer(self, depth):
        if depth <= 0 or self.random() < 0.3:
            return self.index()
        match op := self.choice(["add", "sub", "mul", "min", "max", "neg", "abs", "floor", "ceil", "sum"]):
            case "floor" | "ceil":
                return make(op, self.real(depth - 1))
            case "neg" | "abs":
                return make(op, self.integer(depth - 1))
            case "sum":
                return self.ranged(op, self.integer(depth - 1))
        return make(op, self.integer(depth - 1), self.integer(depth - 1))

    def real(self, depth):
        if depth <= 0 or self.random() < 0.1:
            return self.choice([x, x, y, self.index(), num(self.choice(REALS)), apply(v, self.index())])
        a, b = self.real(depth - 1), self.real(self.randrange(depth))
        if self.random() < self.curved:
            return make(self.choice(ANALYTIC), a)
        kinds = (
            "add sub mul mul div div min max abs neg sqrt pow pow ite delta sum sum fold whole list recurse call map"
        )
        match op := self.choice(kinds.split()):
            case "abs" | "neg" | "sqrt":
                return make(op, a)
            case "pow":
                return a ** self.choice([*map(num, (-2, -1, 0, 1, 2, 2, 3, Fraction(1, 2))), self.index(), y])
            case "ite":
                return make(op, self.formula(depth - 1), *self.choice([(a, b), (a, b), (ONE, ZERO), (b, b)]))
            case "delta":
                return self.ranged("sum", make("ite", eq(i, self.choice([self.index(), b])), a, 0))
            case "sum" | "fold":
                return self.ranged(self.choice(FOLDS) if op == "fold" else op, a)
            case "whole":
                return self.integer(depth)
            case "list":
                entry = apply(make("list", a, b, self.real(0)), k := self.index())
                return self.choice([entry, make("require", within(0, k, 3), entry)])
            case "recurse":
                return make(op, lam(i, lam(y, self.real(1) + y)), a, self.index())
            case "call":
                return self.choice([call(RATIO, a, b), call(FIRST, a, b), call(MEAN, self.index(), lam(i, a))])
            case "map":
                return apply(self.choice([f, make("ite", self.formula(0), f, lam(y, b))]), a)
        return make(op, a, b)

    def formula(self, depth):
        if depth <= 0 or self.random() < 0.5:
            left = self.real(depth)
            right = self.choice([self.real(depth - 1)] * 5 + [ZERO, self.index(), left, left + self.choice(REALS)])
            return make(self.choice(COMPARISONS), left, right)
        p, q = self.formula(depth - 1), self.choice([self.formula(depth - 1)] * 6 + [TRUE, FALSE])
        match op := self.choice(["and", "or", "implies", "implies", "not", "eq", "all", "any"]):
            case "not":
                return ~p
            case "all" | "any":
                return self.ranged(op, p)
        return make(op, *self.sample([p, q], 2))

    def term(self, depth):
        return self.real(depth) if self.random() < 0.7 else self.formula(depth)

    def curve(self, depth, leaves):
        """A number with no binder, as the analytic rules take."""
        if depth <= 0 or self.random() < 0.15:
            return self.choice([*leaves, *leaves, num(self.choice(REALS))])
        a = self.curve(depth - 1, leaves)
        if self.random() < 0.4:
            return make(self.choice([*ANALYTIC, "exp", "log", "sqrt", "abs", "neg", "floor", "ceil"]), a)
        if self.random() < 0.2:
            return a ** self.choice([-2, -1, 0, 2, 3, Fraction(1, 2), Fraction(-1, 3), self.choice(leaves)])
        op = self.choice(["add", "add", "sub", "mul", "mul", "div", "div", "min", "max"])
        return make(op, a, self.curve(depth - 1, leaves))
