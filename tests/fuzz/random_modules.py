"""Random claim modules, each with what it means: an exact function of x for each claim.

The meaning comes from running the generator's own tree, line by line, on fractions. It shares no code with claimbook.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from random import Random
from textwrap import indent
from typing import NamedTuple

PLACES = ["a", "b", "row[0]", "row[-1]", "table['k'][0]", "Config.c", "options.d"]
LITERALS = ["1", "2", "3", "7", "0.1", "0.2", "0.3", "0.29", "100", "1e-9", "1e23", "1.00000000000000000001", "2.5"]
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
COMPARISONS = {"<": operator.lt, "==": operator.eq, ">=": operator.ge}
ROUNDINGS = {"int": math.trunc, "math.floor": math.floor, "math.ceil": math.ceil, "round": round, "abs": abs}
HEAD = """\
import math
from itertools import count
from types import SimpleNamespace
from claimbook import *

class Config:
    c = 1

a, b, row, table, options, serials = 1, 1, [1, 1], {"k": [1]}, SimpleNamespace(d=1), count()
def helper(x): return x
def named(x): return x
"""


class Code(NamedTuple):
    text: str
    run: Callable  # of the state; an expression's takes the local variables too


class Writer:
    def __init__(self, seed):
        self.random = Random(seed)

    def number(self, depth):
        """Python works this out by itself."""
        pick = self.random.choice
        shape = pick(["literal", "place", "power", *["operator", "quotient", "rounding", "choice"] * bool(depth)])
        if shape == "literal":
            text = pick(LITERALS)
            return Code(text, lambda *_: Fraction(text))
        if shape == "place":
            place = pick(PLACES)
            return Code(place, lambda state, _: state[place])
        if shape == "power":
            base, exponent = pick([2, 3, 10]), pick([-70, -20, -1, 2])
            return Code(f"{base}**{exponent}", lambda *_: Fraction(base) ** exponent)
        left, right = self.number(depth - 1), self.number(depth - 1)
        if shape == "operator":
            return self.combined(left, right)
        if shape == "quotient":
            return Code(
                f"({left.text} / (abs({right.text}) + 1e-9))", lambda *at: _quotient(left.run(*at), right.run(*at))
            )
        if shape == "rounding":
            name = pick(list(ROUNDINGS))
            return Code(f"{name}({left.text})", lambda *at: Fraction(ROUNDINGS[name](left.run(*at))))
        sign, nudged = pick(list(COMPARISONS)), self.combined(left, right)
        text = f"(5 if {nudged.text} {sign} {left.text} else 6)"
        return Code(text, lambda *at: Fraction(5 if COMPARISONS[sign](nudged.run(*at), left.run(*at)) else 6))

    def combined(self, left, right):
        sign = self.random.choice(list(OPERATORS))
        return Code(f"({left.text} {sign} {right.text})", lambda *at: OPERATORS[sign](left.run(*at), right.run(*at)))

    def symbolic(self, depth, variables, callable):
        """It mentions one of the variables."""
        shape = self.random.choice(["variable", *["scaled", "joined", *callable] * bool(depth)])
        if shape == "variable":
            name = self.random.choice(variables)
            return Code(name, lambda _, local: local[name])
        inner = self.symbolic(depth - 1, variables, callable)
        if shape in callable:
            return Code(f"{shape}({inner.text})", lambda state, local: state[shape](state, inner.run(state, local)))
        return self.combined(self.number(2) if shape == "scaled" else self.symbolic(0, variables, []), inner)

    def assignment(self):
        place, value = self.random.choice(PLACES), self.number(1)
        text = f"row.append({value.text})" if place == "row[-1]" else f"{place} = {value.text}"
        return Code(text, lambda state: state.update({place: value.run(state, {})}))

    def helper(self):
        """A plain function reads the names as they are for its caller."""
        body = self.symbolic(2, ["x"], [])
        text = f"def helper(x):\n    return {body.text}"
        return Code(text, lambda state: state.update(helper=lambda callers, x: body.run(callers, {"x": x})))

    def definition(self):
        """It reads them as they are here. The inner one reuses the outer one's parameter."""
        body, argument = self.symbolic(2, ["x", "outer"], ["helper"]), self.symbolic(1, ["x"], [])
        inner = f"@definition\ndef inner(x: Real):\n    return {body.text}\n"
        text = "@definition\ndef named(x: Real):\n" + indent(f"outer = x\n{inner}return inner({argument.text})", "    ")

        def run(state):
            here = dict(state)
            state["named"] = lambda _, x: body.run(here, {"outer": x, "x": argument.run(here, {"x": x})})

        return Code(text, run)

    def claim(self):
        body = self.symbolic(3, ["x"], ["helper", "named", "below"])
        text = f'@claim(f"c{{next(serials)}}", expect="open")\ndef _():\n    x = real("x")\n    return {body.text} == 0'

        def run(state):
            here = dict(state)
            state["claims"].append(lambda x: body.run(here, {"x": x}))

        return Code(text, run)

    def loop(self):
        values, body = self.random.sample(LITERALS, 2), self.block(3, [self.assignment, self.definition, self.claim])

        def run(state):
            for value in values:
                state["a"] = Fraction(value)
                body.run(state)

        return Code(f"for a in ({', '.join(values)}):\n{indent(body.text, '    ')}", run)

    def block(self, length, kinds):
        lines = [self.random.choice(kinds)() for _ in range(length)]
        return Code("\n".join(line.text for line in lines), lambda state: [line.run(state) for line in lines])


def _quotient(numerator, denominator):
    return numerator / (abs(denominator) + Fraction("1e-9"))


def module(seed):
    """The source, and each claim's left side."""
    writer = Writer(seed)
    first, below = writer.claim(), writer.symbolic(2, ["x"], ["helper"])
    kinds = [writer.assignment, writer.assignment, writer.helper, writer.definition, writer.claim, writer.loop]
    rest = writer.block(8, kinds)
    state = dict.fromkeys(PLACES, Fraction(1)) | dict.fromkeys(["helper", "named"], lambda _, x: x)
    state |= {"claims": [], "below": lambda callers, x: below.run(callers, {"x": x})}
    first.run(state)
    rest.run(state)
    return f"{HEAD}{first.text}\n{rest.text}\ndef below(x):\n    return {below.text}\n", state["claims"]
