"""Statements in the text language: true laws, laws with a condition dropped or a sign turned, and noise."""

import re
from fractions import Fraction
from random import Random

from .arithmetic import Undefined, Unsure
from .text_values import text_value

RELATIONS = ["<=", "<", ">=", ">", "==", "!="]
SAMPLES = [Fraction(text) for text in "-7 -2 -1 -1/2 -1/100 0 0 1/100 1/3 1/2 1 1 3/2 2 3 10".split()]  # noqa: SIM905

# A and B are numbers, P and Q are entries that may mention i, K is an integer and F a formula. Conditions follow ";".
LAWS = """
abs(A + B) <= abs(A) + abs(B)
A**2 + B**2 >= 2*A*B
(A + B)*(A - B) == A**2 - B**2
min(A, B) + max(A, B) == A + B
A/A == 1; A != 0
A/B*B == A; B != 0
1/A < 1/B; A > B; B > 0
A + 1/A >= 2; A > 0
A**2 >= A; A >= 1
sqrt(A**2) == A; A >= 0
sqrt(A)**2 == A; A >= 0
sqrt(A*B) <= (A + B)/2; A >= 0; B >= 0
exp(A) >= 1 + A
exp(A + B) == exp(A)*exp(B)
log(A) <= A - 1; A > 0
log(A*B) == log(A) + log(B); A > 0; B > 0
exp(log(A)) == A; A > 0
A**B > 0; A > 0
A**(K + 1) == A*A**K; A != 0
(A**2)**0.5 == abs(A)
sin(A)**2 + cos(A)**2 == 1
sin(A) <= A; A >= 0
abs(tanh(A)) < 1
atan(A) <= A; A >= 0
sin(asin(A)) == A; abs(A) <= 1
cosh(A) >= 1
A - 1 < floor(A) <= A
ceil(A) == -floor(-A)
floor(A + K) == floor(A) + K
K*K >= K
0 <= K % 3 < 3
K*(K + 1) % 2 == 0
K >= 1; K > 0
(A if F else B) <= max(A, B)
F or not F
A == 0 or 1/A != 0
sum(P + Q for i in range(n)) == sum(P for i in range(n)) + sum(Q for i in range(n))
sum(A*P for i in range(n)) == A*sum(P for i in range(n))
sum(P**2 for i in range(K)) >= 0
sum(1 for i in range(K)) == K; K >= 0
sum(i for i in range(K)) == K*(K - 1)/2; K >= 0
abs(sum(P for i in range(n))) <= sum(abs(P) for i in range(n))
sum(P for i in range(n)) >= 0; all(P >= 0 for i in range(n))
sum(P for i in range(n)) <= n*max(P for i in range(n))
sum(P for i in range(n) if i == K) == sum(P for i in range(K, K + 1)); 0 <= K < n
min(P for i in range(K)) <= max(P for i in range(K)); K >= 1
prod(P for i in range(n)) > 0; all(P > 0 for i in range(n))
any(P >= 0 for i in range(K)); all(P > 0 for i in range(K)); K > 0
""".strip().splitlines()


class Problem:
    """x and y are real, k and n are integers, and v is a vector of length n."""

    def __init__(self, claim, given):
        self.claim, self.given = claim, given
        words = set(re.findall(r"\w+", " ".join([claim, *given])))
        self.vectors = {"v": "n"} if "v" in words else {}
        self.integers = sorted(words & {"k", "n"})

    def __repr__(self):
        return repr(vars(self))

    def outcome(self, point):
        """`true`, `false`, `undefined`, `unsure`, or `excluded` by a hypothesis."""
        try:
            if (self.vectors and point["n"] < 1) or not all(text_value(each, point) for each in self.given):
                return "excluded"
            return "true" if text_value(self.claim, point) else "false"
        except (Undefined, Unsure) as error:
            return type(error).__name__.lower()


class Statements(Random):
    functions = "exp exp log sqrt sin cos tan asin atan sinh cosh tanh erf abs abs floor ceil - -"

    def point(self, **fixed):
        point = {"x": self.choice(SAMPLES), "y": self.choice(SAMPLES)}
        point |= {"k": Fraction(self.randint(-3, 5)), "n": Fraction(self.randint(-1, 4))} | fixed
        return point | {"v": [self.choice(SAMPLES) for _ in range(int(point["n"]))]}

    def integer(self, indices):
        name = self.choice([*indices, *indices, "k", "n", str(self.randint(0, 3))])
        return self.choice([name] * 4 + [f"({name} + 1)", f"({name} - 1)"])

    def loop(self, indices):
        """The index may shadow a variable or another index."""
        name = self.choice("iiijkx")
        ends = self.choice(["n", "n", self.integer(indices), f"{self.integer(indices)}, {self.integer(indices)}"])
        return f"for {name} in range({ends})", (*indices, name)

    def number(self, depth, indices=()):
        if depth <= 0:
            entries = [f"v[{self.choice(indices)}]"] * 3 if indices else []
            rare = self.choice(
                ["0", "1", "2", "0.5", "(-1)", "(1/3)", "1e-3", "pi", "E", f"v[{self.integer(indices)}]"]
            )
            return self.choice(["x", "x", "y", self.integer(indices), rare, *entries])
        a, b = self.number(depth - 1, indices), self.number(self.randrange(depth), indices)
        match self.choice("++++ffpmsi"):
            case "+":
                return f"({a} {self.choice(['+', '+', '-', '-', '*', '*', '*', '/', '/', '//', '%'])} {b})"
            case "f":
                return f"({self.choice(self.functions.split())}({a}))"
            case "p":
                return f"({a}**{self.choice(['2', '2', '3', '0', '-1', '0.5', 'k', 'y'])})"
            case "m":
                return f"{self.choice(['min', 'max'])}({a}, {b})"
            case "s":
                loop, inner = self.loop(indices)
                return f"{self.choice(['sum', 'sum', 'prod', 'max', 'min'])}({self.number(depth - 1, inner)} {loop})"
        return f"({a} if {self.formula(depth - 1, indices)} else {b})"

    def formula(self, depth, indices=()):
        if depth <= 0 or self.random() < 0.6:
            sides = [self.number(self.randint(0, depth), indices) for _ in range(self.choice([2, 2, 2, 3]))]
            return f"({sides[0]} {' '.join(f'{self.choice(RELATIONS)} {side}' for side in sides[1:])})"
        if self.random() < 0.3:
            loop, inner = self.loop(indices)
            test = f" if {self.formula(0, inner)}" if self.random() < 0.3 else ""
            return f"{self.choice(['all', 'any'])}({self.formula(depth - 1, inner)} {loop}{test})"
        joint = self.choice(["and", "or", "or not"])
        return f"({self.formula(depth - 1, indices)} {joint} {self.formula(depth - 1, indices)})"

    def problem(self):
        if self.random() < 0.2:
            return Problem(self.formula(self.randint(1, 3)), [self.formula(1) for _ in range(self.randrange(3))])
        holes = {name: self.number(self.choice([0, 0, 1, 1, 2])) for name in "AB"}
        holes |= {name: self.number(self.choice([0, 1]), ("i",)) for name in "PQ"}
        holes |= {"K": self.integer(()), "F": self.formula(1)}
        parts = self.choice(LAWS).split("; ")
        if self.random() < 0.3:
            k = self.randrange(len(parts))
            parts[k] = re.sub(r"[<>]=?|[=!]=", self.choice(RELATIONS), parts[k], count=1)
        claim, *given = (re.sub(r"\b[ABPQKF]\b", lambda hole: holes[hole[0]], part) for part in parts)
        given = [each for each in given if self.random() < 0.85]
        bounds = [f"{name} {self.choice(['> 0', '>= 0', '>= 1', '< 0'])}" for name in "xy" if self.random() < 0.25]
        return Problem(claim, [*bounds, *given, *([self.formula(0)] if self.random() < 0.1 else [])])
