"""Syntax trees as values, by calling the vocabulary. Nothing is evaluated."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, NoReturn, TypeAlias

from claimbook.errors import ClaimbookError
from claimbook.language.elementary import ceil, factorial, floor
from claimbook.language.functions import both, either, exact, iff, implies, where
from claimbook.language.values import Array, Formula, Integers, Map, Matrix, Real, Value, Vector, false, lift, true
from claimbook.read import calls, domains, operations, vocabulary
from claimbook.read.draft import Draft, within_limit
from claimbook.read.names import SUBSCRIPT_DIGITS
from claimbook.read.source import InputError, Token
from claimbook.read.syntax import Node, Parsed
from claimbook.read.tokens import number_of

Scope: TypeAlias = Mapping[str, Value]  # what the names bound by `for` and `lambda` stand for

_IMAGINARY = ("i", "j")


class Reader:
    """Reads one text into a draft. A name that the draft has not met becomes a real variable."""

    def __init__(self, draft: Draft, text: Parsed) -> None:
        self.draft, self.source, self.tokens = draft, text.source, text.tokens
        self.reread = 0  # tokens, in trying kinds for the variables of lambdas

    def fail(self, where: Node | Token, message: str) -> NoReturn:
        self.source.fail(where.token if isinstance(where, Node) else where, message)

    @contextmanager
    def at(self, where: Node | Token) -> Iterator[None]:
        """The vocabulary's errors have no place, so they are given this one."""
        try:
            yield
        except InputError:
            raise
        except ClaimbookError as error:
            self.fail(where, str(error))
        except RecursionError:
            self.source.too_deep(self.tokens[0])

    def value(self, node: Node, scope: Scope, check: Callable[[Any], Any] = lambda value: value) -> Any:
        with self.at(node):
            return check(within_limit(self._translate(node, scope)))

    def formula(self, node: Node, scope: Scope) -> Formula:
        if not isinstance(value := self.value(node, scope), Formula):
            self.fail(node, "a formula is needed here; compare this with something, as in `x >= 0`")
        return value

    def quantities(self, nodes: Sequence[Node], scope: Scope) -> list[Any]:
        return self._operands(nodes, [self.value(node, scope, operations.quantity) for node in nodes])

    def known(self, name: str, scope: Scope) -> Value | None:
        """What a name stands for, without making a variable of it."""
        return next(
            (names[name] for names in (scope, vocabulary.CONSTANTS, self.draft.variables) if name in names), None
        )

    def _operands(self, nodes: Sequence[Node], values: list[Any]) -> list[Any]:
        """Among numbers, `[x]` is more likely an integer part, or a group, than a vector of one entry."""
        singles = [node for node in nodes if node.form == "list" and len(node.parts) == 1 and any(node.names())]
        if singles and sum(isinstance(value, Array) for value in values) == len(singles):
            self.fail(singles[0], "`[x]` is a vector; write `floor(x)`, `(x)` to group, or `vector_of([x])`")
        return values

    def _translate(self, node: Node, scope: Scope) -> Any:
        match node:
            case Node("name"):
                return self._named(node.token, scope)
            case Node("number"):
                return exact(number_of(self.source, node.token))
            case Node("truth"):
                return true if node.token.text == "True" else false
            case Node("negative" | "positive", (operand,)):
                value = self.value(operand, scope, operations.quantity)
                return operations.negative(value) if node.form == "negative" else value
            case Node("sum", terms):
                return operations.added(self.quantities(terms, scope), [sign.text for sign in node.operators])
            case Node("product"):
                return self._product(node, scope)
            case Node("power"):
                return self._power(node, scope)
            case Node("factorial", (operand,)):
                return self._factorial(operand, scope)
            case Node("fence", (inner,)):
                return self._fenced(node.token.text, inner, scope)
            case Node("cases", (condition, then, otherwise)):
                return where(self.formula(condition, scope), self.value(then, scope), self.value(otherwise, scope))
            case Node("list", entries):
                return lift([self.value(entry, scope) for entry in entries])
            case Node("index"):
                return self._entry(node, scope)
            case Node("attribute", (owner,)):
                return self._attribute(owner, node.operators[0], scope)
            case Node("call"):
                return calls.called(self, node, scope)
            case Node("lambda"):
                return calls.applied(self, lift, [node], scope)
            case Node("comprehension"):
                return domains.listed(self, node, scope)
            case Node("quantifier", (body, *loops)):
                return domains.quantified(self, node.token.text, body, loops, scope)
            case Node("generator"):
                self.fail(node, "`for` belongs directly inside sum, prod, max, min, all or any")
        return self._logic(node, scope)

    def _logic(self, node: Node, scope: Scope) -> Formula:
        if node.form == "comparison":
            sides = pairwise(self._operands(node.parts, [self.value(side, scope) for side in node.parts]))
            return both(
                *[operations.compared(a, sign.text, b) for (a, b), sign in zip(sides, node.operators, strict=True)]
            )
        if node.form in ("arrow", "iff") and len(node.parts) > 2:
            self.fail(node.operators[1], "a chain of these has more than one reading; put brackets around one link")
        if node.form == "arrow" and node.operators[0].typed == "=>" and node.parts[1].form in ("name", "number", "sum"):
            self.fail(node.operators[0], "`=>` is implication, between two formulas; for at least, write `>=`")
        join: Any = {"not": operations.negation, "and": both, "or": either, "arrow": implies, "iff": iff}[node.form]
        return join(*[self.formula(part, scope) for part in node.parts])  # type: ignore[no-any-return]

    def _named(self, token: Token, scope: Scope) -> Value:
        name = token.text
        if name not in scope and (name not in self.draft.variables or name in self.draft.undeclared):
            self._refuse_as_variable(token, scope)
        if (value := self.known(name, scope)) is None:
            value = self.draft.named(name)
        if name not in scope:
            self.draft.mentioned.add(name)
        return value

    def _refuse_as_variable(self, token: Token, scope: Scope) -> None:
        name = token.text
        if name in vocabulary.RESERVED and name not in vocabulary.CONSTANTS:
            self.fail(token, f"`{name}` is a function; write `{name}(...)`")
        if name.lower() in (*vocabulary.INFINITIES, "nan"):
            self.fail(token, f"`{token.typed}` is not a real number; leave the bound out")
        stem, _, index = name.rpartition("_")
        if stem and index in scope:
            self.fail(
                token, f"`{name}` is one variable, which would not change with `{index}`; write `{stem}[{index}]`"
            )
        stem = name.rstrip("0123456789")
        if token.typed[-1] in SUBSCRIPT_DIGITS and isinstance(self.known(stem, scope), Array | Map):
            self.fail(token, f"write `{stem}[{name.removeprefix(stem)}]` for the entry, or `{name}` for a new variable")

    def _product(self, node: Node, scope: Scope) -> Any:
        symbols = [symbol.text for symbol in node.operators]
        factors = [
            self._row(part, scope) if after == "@" != before else self.value(part, scope, operations.quantity)
            for before, part, after in zip(["", *symbols], node.parts, [*symbols, ""], strict=True)
        ]
        any_array = isinstance(factors[0], Array)
        for symbol, part, factor in zip(node.operators, node.parts[1:], factors[1:], strict=True):
            if symbol.text == "*" != symbol.typed and any_array and isinstance(factor, Array):
                self.fail(symbol, "write `@` for the inner or matrix product, or `*` to multiply entry by entry")
            if not symbol.typed and part.name in _IMAGINARY and part.name in self.draft.undeclared - set(scope):
                self.fail(part, f"there are no complex numbers; if `{part.name}` is a variable, write `*` before it")
            any_array |= isinstance(factor, Array)
        return operations.multiplied(factors if "@" in symbols else self._operands(node.parts, factors), symbols)

    def _row(self, node: Node, scope: Scope) -> Any:
        """The left operand of `@`, where `x.T` can only be the vector x."""
        if node.form == "attribute" and node.operators[0].text == "T":
            array = self.value(node.parts[0], scope)
            return array if isinstance(array, Vector) else self._transposed(array, node.operators[0])
        return self.value(node, scope, operations.quantity)

    def _power(self, node: Node, scope: Scope) -> Any:
        base, exponent = self.quantities(node.parts, scope)
        if isinstance(base, Array) and node.operators[0].typed != "**":
            self.fail(
                node.operators[0], "write `**` for each entry's power, `.T` for a transpose, or `@` for a product"
            )
        return operations.power(base, exponent)

    def _factorial(self, operand: Node, scope: Scope) -> Real:
        for left, right in pairwise(self.tokens):
            if right.typed == "!=" and left.touches(right):
                self.fail(right, "beside a factorial, this has two readings; write `n! == ...`, or ` != ` with spaces")
        whole: Real = self.value(operand, scope, operations.integer)
        return factorial(whole)

    def _fenced(self, fence: str, inner: Node, scope: Scope) -> Any:
        doubled = fence == "|" and inner.form == "fence" and inner.token.text == "|"
        value = self.value(inner.parts[0] if doubled else inner, scope, operations.quantity)
        if fence in "⌊⌈":
            return floor(value) if fence == "⌊" else ceil(value)
        if isinstance(value, Real):
            return abs(abs(value)) if doubled else abs(value)
        if fence == "|" and not doubled:
            raise ClaimbookError("bars on an array have several meanings; write `norm(x)`, or `abs(x)` for each entry")
        return calls.library_word("norm")(value)

    def _attribute(self, owner: Node, attribute: Token, scope: Scope) -> Value:
        if attribute.text not in ("T", "size", "width"):
            self.fail(attribute, f"call a function by its bare name, as in `{attribute.text}(x)`")
        value = self.value(owner, scope)
        if attribute.text == "T":
            return self._transposed(value, attribute)
        if not isinstance(size := getattr(value, attribute.text, None), Real):
            self.fail(attribute, f"{value.kind} has no `{attribute.text}`")
        return self.draft.counted(operations.measure_of(value, size))

    def _transposed(self, value: Value, where: Token) -> Matrix:
        if not isinstance(value, Matrix):
            self.fail(where, f"`.T` transposes a matrix, and this is {value.kind}; write `x @ y` for an inner product")
        return value.T

    def _entry(self, node: Node, scope: Scope) -> Any:
        owner, *indices = node.parts
        if owner.name and not isinstance(self.known(owner.name, scope), Array | Map):
            if (operator := vocabulary.word(owner.name)) is None or vocabulary.is_core(owner.name):
                self.fail(owner, f'`{owner.name}` is not a vector; declare it, as in `--var "{owner.name}: real[n]"`')
            return calls.applied(self, operator, indices, scope, name=owner.name, conditional=bool(node.operators))
        if node.operators:
            self.fail(node.operators[0], "this `|` has no partner; write `abs(x)` for an absolute value")
        value = self.value(owner, scope)
        for index in indices:
            if not (isinstance(value, Array) or (isinstance(value, Map) and value.domain == Integers)):
                self.fail(index, f"this is one index too many, since it is taken of {value.kind}")
            position = self.value(index, scope, operations.integer)
            value = value[position] if isinstance(value, Array) else value(position)
        return value
