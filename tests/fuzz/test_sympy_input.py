"""A SymPy expression is read as SymPy itself evaluates it, and its symbols keep exactly what they assume."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import sympy as sp
from sympy.core.assumptions import check_assumptions

from claimbook.kernel.definedness import defined
from claimbook.read.parse import read_statement
from claimbook.read.source import InputError

from . import CASES
from .arithmetic import Undefined, Unsure, close, mp
from .term_values import strict_value, total_value

x, y = sp.symbols("x y")
m, i = sp.symbols("m i", integer=True)
INDICES = [i, m, sp.Dummy("i", integer=True), sp.Dummy("i", integer=True)]
FUNCTIONS = [sp.exp, sp.log, sp.sqrt, sp.sin, sp.cot, sp.sec, sp.acos, sp.asinh, sp.atanh, sp.acosh, sp.erfc, sp.sech]
FUNCTIONS += [sp.Abs, sp.sign, sp.floor, sp.ceiling]
VALUES = [Fraction(text) for text in ("-3", "-2", "-1", "-1/2", "0", "1/3", "1", "2", "5/2", "4")]
ASSUMPTIONS = "real integer positive negative nonnegative nonpositive zero nonzero even odd noninteger finite prime"


def expression(random, depth, indices=()):
    if depth == 0:
        return random.choice([x, y, m, sp.Rational(2, 3), sp.Integer(-2), sp.Float("0.125"), *indices, *indices])
    a, b = (expression(random, level, indices) for level in (depth - 1, random.randrange(depth)))
    match random.choice("++ffpcss"):
        case "+":
            return random.choice([a + b, a - b, a * b, a / (b + 7)])
        case "f":
            return random.choice(FUNCTIONS)(a)
        case "p":
            return a ** random.choice([2, -1, -2, sp.Rational(-1, 2), sp.Rational(3, 2), m])
        case "c":
            return sp.Piecewise((a, x < y), (b, m > 0), (1, True))
    index = random.choice(INDICES)
    ends = [random.choice([0, 1, 3, m, m + 1, -m, *indices]) for _ in range(2)]
    return random.choice([sp.Sum, sp.Sum, sp.Product])(expression(random, depth - 1, (*indices, index)), (index, *ends))


def by_sympy(expression, point):
    """Sums and products are written out term by term, with the ends swapped as SymPy's documentation says."""
    if isinstance(expression, sp.Sum | sp.Product):
        *inner, (index, *ends) = expression.limits
        body = expression.func(expression.function, *inner) if inner else expression.function
        first, last = (int(end.xreplace(point)) for end in ends)
        forwards = first <= last + 1
        indices = range(first, last + 1) if forwards else range(last + 1, first)
        terms = [by_sympy(body, point | {index: sp.Integer(k)}) for k in indices]
        if isinstance(expression, sp.Sum):
            return sp.Add(*terms) * (1 if forwards else -1)
        return sp.Mul(*terms) ** (1 if forwards else -1)
    if isinstance(expression, sp.Piecewise):
        return by_sympy(next(value for value, test in expression.args if test.xreplace(point)), point)
    if isinstance(expression, sp.Float):
        return sp.Rational(str(expression))  # a short float means its decimal
    return (
        expression.func(*[by_sympy(part, point) for part in expression.args])
        if expression.args
        else expression.xreplace(point)
    )


def test_values_are_sympys():
    compared = 0
    for seed in range(CASES):
        random = Random(seed)
        point = {"x": random.choice(VALUES), "y": random.choice(VALUES), "m": Fraction(random.randint(-3, 3))}
        # SymPy's own rewriting can bring in a rounded float, an infinity or the imaginary unit, which are refused.
        with suppress(InputError, Undefined, Unsure):
            built = expression(random, 3)
            term, _ = read_statement(sp.Eq(built, sp.Symbol("z"), evaluate=False)).conclusion.args
            ours = strict_value(term, point)
            theirs = by_sympy(built, {symbol: sp.Rational(point[symbol.name]) for symbol in (x, y, m)})
            assert close(ours, mp.mpf(str(theirs.evalf(60))), 1e-30), (built, point)
            compared += 1
    assert compared > CASES / 2


def test_a_symbol_ranges_over_the_numbers_that_meet_its_assumptions():
    read = 0
    for seed in range(CASES):
        random = Random(seed)
        assumed = {key: random.random() < 0.7 for key in random.sample(ASSUMPTIONS.split(), random.randint(1, 2))}
        try:
            symbol = random.choice([sp.Symbol("s", **assumed), sp.IndexedBase("s", shape=(1,), **assumed)[0]])
            statement = read_statement(sp.Eq(symbol, x, evaluate=False))
        except (InputError, ValueError):  # the second is SymPy's, for assumptions that contradict each other
            continue
        read += 1
        for value in VALUES:
            point = {"s": value if isinstance(symbol, sp.Symbol) else lambda _, value=value: value}
            in_kind = value.denominator == 1 or statement.conclusion.args[0].sort.name == "real"
            admitted = in_kind and all(strict_value(hypothesis, point) for hypothesis in statement.hypotheses)
            assert admitted == check_assumptions(sp.Rational(value), **assumed), (assumed, value)
    assert read > CASES / 2


def test_a_conjunction_has_a_value_if_it_has_one_in_some_order():
    parts = {
        x > 0: lambda v: v > 0,
        sp.log(x) < 1: lambda v: v < mp.e if v > 0 else None,
        sp.sqrt(x + 1) > 1: lambda v: v > 0 if v >= -1 else None,
        1 / (x - 1) < 0: lambda v: v < 1 if v != 1 else None,
        sp.log(2 - x) > 0: lambda v: v < 1 if v < 2 else None,
    }
    for seed in range(CASES // 5):
        random = Random(seed)
        chosen, join = random.sample(list(parts), random.randint(2, 4)), random.choice([sp.And, sp.Or])
        term, settling = read_statement(join(*chosen)).conclusion, join is sp.Or
        for value in VALUES:
            truths = [parts[part](float(value)) for part in chosen]
            expected = settling if settling in truths else None if None in truths else not settling
            point = {"x": value}
            assert (total_value(term, point) if total_value(defined(term), point) else None) == expected, (
                chosen,
                value,
            )
