"""Syntax trees as terms. Nothing is simplified, except that `-2` and `1/3` are single numerals."""

import ast
from collections.abc import Mapping
from difflib import get_close_matches
from functools import partial, reduce

from claimbook.read.magnitude import MAX_POWER_DIGITS, is_too_large
from claimbook.read.source import MAX_NESTING, Source
from claimbook.terms import (
    ANALYTIC,
    BOOL,
    FALSE,
    INT,
    ONE,
    PI,
    TRUE,
    ZERO,
    SortError,
    Term,
    Variable,
    apply,
    conjunction,
    eq,
    fresh,
    implies,
    lam,
    make,
    num,
    var,
    within,
)
from claimbook.terms.sorts import REAL

E = make("exp", 1)
CONSTANTS = {"pi": PI, "E": E}
_UNARY = (*ANALYTIC, "abs", "floor", "ceil")
_RANGED = {"sum": "sum", "prod": "prod", "max": "bigmax", "min": "bigmin", "all": "all", "any": "any"}
FUNCTIONS = (*_UNARY, *_RANGED, "len", "range")
_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.Pow: "pow"}
_RELATIONS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne"}
_SPELLINGS = {
    "ln": "log(x)",
    "log2": "log(x)/log(2)",
    "log10": "log(x)/log(10)",
    "log1p": "log(1 + x)",
    "expm1": "exp(x) - 1",
    "pow": "x**y",
    "norm": "sqrt(sum(x[i]**2 for i in range(n)))",
    "dot": "sum(x[i]*y[i] for i in range(n))",
    "mean": "sum(x)/len(x)",
    "ceiling": "ceil(x)",
    "erfc": "1 - erf(x)",
    "cbrt": "x**(1/3)",
    "arcsin": "asin(x)",
    "arctan": "atan(x)",
    "acos": "pi/2 - asin(x)",
    "arccos": "pi/2 - asin(x)",
    "sec": "1/cos(x)",
    "csc": "1/sin(x)",
    "cot": "cos(x)/sin(x)",
    "sech": "1/cosh(x)",
    "coth": "1/tanh(x)",
    "asinh": "log(x + sqrt(x**2 + 1))",
    "atanh": "log((1 + x)/(1 - x))/2",
    "acosh": "log(x + sqrt(x**2 - 1))",
    "sigmoid": "1/(1 + exp(-x))",
    "relu": "max(x, 0)",
    "softplus": "log(1 + exp(x))",
    "mod": "x % y",
    "factorial": "prod(i + 1 for i in range(n))",
    "product": "prod(x[i] for i in range(n))",
}
_NOT_NUMBERS = ("inf", "oo", "infinity", "infty", "nan")

Scope = Mapping[str, Term]  # what the names bound by `for` and `lambda` stand for


class Reader:
    """Reads the parts of one statement. A name that it has not met becomes a real variable."""

    def __init__(self, variables: Mapping[str, Variable]) -> None:
        self.variables = dict(variables)
        self._depth = 0

    def read(self, source: Source) -> Term:
        self.source = source
        return self._term(source.tree, {})

    def read_formula(self, source: Source) -> Term:
        self.source = source
        return self._formula(source.tree, {})

    def _formula(self, node: ast.expr, scope: Scope) -> Term:
        if (term := self._term(node, scope)).sort is not BOOL:
            self.source.fail(node, "a formula is needed here; compare this with something, as in `x >= 0`")
        return term

    def _number(self, node: ast.expr, scope: Scope) -> Term:
        if (term := self._term(node, scope)).sort is BOOL:
            self.source.fail(node, "a number is needed here, not a formula; for an indicator, write `1 if c else 0`")
        if not term.sort.numeric:
            self.source.fail(node, "a number is needed here, not a vector; take an entry, as in `x[i]`")
        return term

    def _integer(self, node: ast.expr, scope: Scope) -> Term:
        if (term := self._number(node, scope)).sort is INT:
            return term
        if reals := sorted(variable.data for variable in term.free if variable.sort is REAL):
            self.source.fail(node, f"an integer is needed here, and `{reals[0]}` is real; declare it an integer")
        return make("require", eq(make("floor", term), term), make("floor", term))

    def _term(self, node: ast.expr, scope: Scope) -> Term:
        self._depth += 1
        if self._depth > MAX_NESTING:
            self.source.too_deep(node)
        try:
            return self._translate(node, scope)
        except SortError as error:
            self.source.fail(node, str(error))
        finally:
            self._depth -= 1

    def _translate(self, node: ast.expr, scope: Scope) -> Term:
        match node:
            case ast.Name():
                return self._atom(node, scope)
            case ast.Constant(bool(truth)):
                return TRUE if truth else FALSE
            case ast.UnaryOp(ast.Not(), operand):
                return ~self._formula(operand, scope)
            case ast.UnaryOp(sign, operand):
                term = self._number(operand, scope)
                return term if isinstance(sign, ast.UAdd) else num(-term.data) if term.op == "num" else -term
            case ast.BinOp():
                return self._arithmetic(node, scope)
            case ast.BoolOp(op, parts):
                return make("and" if isinstance(op, ast.And) else "or", *[self._formula(p, scope) for p in parts])
            case ast.Compare(first, ops, rest) if all(type(op) in _RELATIONS for op in ops):
                sides = [self._number(side, scope) for side in (first, *rest)]
                return conjunction(*[make(_RELATIONS[type(op)], *sides[k : k + 2]) for k, op in enumerate(ops)])
            case ast.Compare():
                self.source.fail(node, "`in` only follows `for`; write a range as `0 <= x <= 1`")
            case ast.IfExp(test, then, otherwise):
                return make("ite", self._formula(test, scope), self._term(then, scope), self._term(otherwise, scope))
            case ast.Subscript():
                return self._entry(node, scope)
            case ast.Call(ast.Name() as function, args, []):
                return self._call(function, args, scope)
            case ast.List([_, *_] as entries):
                return make("list", *[self._term(entry, scope) for entry in entries])
            case ast.Lambda(parameters, body):
                names = [self.source.tokens[parameter.lineno - 1].text for parameter in parameters.args]
                term = self._term(body, {**scope, **{name: var(name) for name in names}})
                for name in reversed(names):
                    term = lam(var(name), term)
                return term
            case ast.Tuple([_, second, *_]):
                self.source.fail(second, "a comma is before this; join formulas with `and`, and write decimals as 1.5")
            case ast.GeneratorExp() | ast.ListComp():
                self.source.fail(node, "`for` belongs directly inside sum, prod, max, min, all or any")
        self.source.fail(node, "this is not in the language")

    def _atom(self, node: ast.Name, scope: Scope) -> Term:
        token = self.source.token(node)
        if token.kind == "number":
            return num(self.source.number(token))
        if (name := token.text) in scope:
            return scope[name]
        if name in CONSTANTS:
            return CONSTANTS[name]
        if name not in self.variables:
            if name in FUNCTIONS:
                self.source.fail(node, f"`{name}` is a function; write `{name}(...)`")
            if name.lower() in _NOT_NUMBERS:
                self.source.fail(node, f"`{name}` is not a real number; leave the bound out")
            self.variables[name] = Variable(var(name))
        return self.variables[name].term

    def _arithmetic(self, node: ast.BinOp, scope: Scope) -> Term:
        if isinstance(node.op, ast.Add | ast.Mult):
            operands: list[ast.expr] = [node]
            while isinstance(first := operands[-1], ast.BinOp) and type(first.op) is type(node.op):
                operands[-1:] = [first.right, first.left]
            return make(_OPERATORS[type(node.op)], *[self._number(operand, scope) for operand in reversed(operands)])
        left, right = self._number(node.left, scope), self._number(node.right, scope)
        match node.op:
            case ast.FloorDiv():
                return make("floor", left / right)
            case ast.Mod():
                return left - right * make("floor", left / right)
            case ast.Div() if left.op == right.op == "num" and right.data:
                return num(left.data / right.data)
            case ast.Pow() if left is E:
                return make("exp", right)
            case ast.Pow() if is_too_large(left, right):
                self.source.fail(node, f"this power has more than {MAX_POWER_DIGITS:,} digits, which is the limit")
        return make(_OPERATORS[type(node.op)], left, right)

    def _shape(self, node: ast.expr, scope: Scope) -> tuple[Term, ...]:
        name = self.source.token(node).text
        known = isinstance(node, ast.Name) and name in self.variables and name not in scope
        return self.variables[name].shape if known else ()

    def _entry(self, node: ast.expr, scope: Scope) -> Term:
        indices: list[ast.expr] = []
        while isinstance(node, ast.Subscript):
            indices[:0] = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
            node = node.value
        name = self.source.token(node).text
        shape = (num(len(node.elts)),) if isinstance(node, ast.List) else self._shape(node, scope)
        if not shape:
            self.source.fail(node, f"`{name}` is not a vector; declare it with its length, as in `--vector x:n`")
        if len(indices) != len(shape):
            self.source.fail(node, f"`{name}` takes {len(shape)} {'index' if len(shape) == 1 else 'indices'}")
        positions = [self._integer(index, scope) for index in indices]
        in_range = conjunction(*[within(0, position, size) for position, size in zip(positions, shape, strict=True)])
        return make("require", in_range, apply(self._term(node, scope), *positions))

    def _call(self, function: ast.Name, args: list[ast.expr], scope: Scope) -> Term:
        name = self.source.token(function).text
        match args:
            case [argument] if name in _UNARY:
                return make(name, self._number(argument, scope))
            case [ast.GeneratorExp(body, loops) | ast.ListComp(body, loops)] if name in _RANGED:
                return self._ranged(_RANGED[name], body, loops, scope)
            case [vector] if name == "len" and (shape := self._shape(vector, scope)):
                return shape[0]
            case [vector] if name in ("sum", "prod", "max", "min") and len(shape := self._shape(vector, scope)) == 1:
                return make(_RANGED[name], ZERO, shape[0], self._term(vector, scope))
            case [_, _, *_] if name in ("min", "max"):
                if len(args) > MAX_NESTING:
                    self.source.too_deep(function)
                return reduce(partial(make, name), [self._number(argument, scope) for argument in args])
        self.source.fail(function, _advice_on_call(name))

    def _ranged(self, op: str, body: ast.expr, loops: list[ast.comprehension], scope: Scope) -> Term:
        if not loops:
            return self._formula(body, scope) if op in ("all", "any") else self._number(body, scope)
        loop, *inner = loops
        match loop.target, loop.iter:
            case ast.Name(), ast.Call(ast.Name() as function, ([_] | [_, _]) as bounds, []) if (
                self.source.token(function).text == "range" and self.source.token(loop.target).kind == "name"
            ):
                low, high = [ZERO, *[self._integer(bound, scope) for bound in bounds]][-2:]
            case _:
                self.source.fail(loop.iter, "write `for i in range(n)` or `for i in range(low, high)`")
        if len(loops) > MAX_NESTING // 10:
            self.source.too_deep(loop.target)
        name = self.source.token(loop.target).text
        index = fresh(name, INT, [*scope.values(), *(variable.term for variable in self.variables.values())])
        scope = {**scope, name: index}
        term = self._ranged(op, body, inner, scope)
        for test in reversed(loop.ifs):
            if op in ("bigmax", "bigmin"):
                self.source.fail(test, "max and min take no `if`; narrow the range instead")
            condition = self._formula(test, scope)
            if op in ("all", "any"):
                term = implies(condition, term) if op == "all" else condition & term
            else:
                term = make("ite", condition, term, ZERO if op == "sum" else ONE)
        return make(op, low, high, lam(index, term, name))


def _advice_on_call(name: str) -> str:
    if name in _UNARY:
        return f"`{name}` takes one argument" + ("; for base b, write `log(x)/log(b)`" if name == "log" else "")
    if name in _RANGED:
        return f"write `{name}(... for i in range(n))`" + (f" or `{name}(a, b)`" if name in ("min", "max") else "")
    if name in FUNCTIONS:
        return "`len` takes a declared vector" if name == "len" else "`range` only follows `for i in`"
    if name.lower() in _SPELLINGS:
        return f"there is no function `{name}`; write `{_SPELLINGS[name.lower()]}`"
    if close := get_close_matches(name.lower(), FUNCTIONS, n=1, cutoff=0.7):
        return f"there is no function `{name}`; did you mean `{close[0]}`?"
    return f"there is no function `{name}`; for a product, write `{name}*(...)`"
