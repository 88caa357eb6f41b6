"""Tokens as a tree. Whatever Python could parse is grouped as Python groups it; what has two readings is refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import IntEnum, auto
from typing import NoReturn

from claimbook.read.operations import MOST_NESTED_MINUSES
from claimbook.read.quantifiers import refuse_doubtful_variables
from claimbook.read.source import MAX_NESTING, Source, Token
from claimbook.read.syntax import Node, Parsed
from claimbook.read.tokens import BRACKETS, scan
from claimbook.read.vocabulary import is_elementary


class _Level(IntEnum):
    """How tightly an operator binds. A run of operators of one level is a node of that name."""

    IFF = auto()
    ARROW = auto()
    CASES = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()


_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_INFIX = {
    text: level
    for texts, level in [
        *[(["<->", "iff"], _Level.IFF), (["->", "implies"], _Level.ARROW), (["if"], _Level.CASES)],
        *[(["or"], _Level.OR), (["and"], _Level.AND), (_COMPARISONS, _Level.COMPARISON)],
        *[(["+", "-"], _Level.SUM), (["*", "/", "//", "%", "@"], _Level.PRODUCT)],
    ]
    for text in texts
}
_BARS = ("|", "‖")
_QUANTIFIERS = {"forall": "all", "∀": "all", "exists": "any", "∃": "any"}
_IN_THE_EXPONENT = "this may or may not be in the exponent; write `x**(2*y)` or `(x**2)*y`"
_MISPLACED = {
    ",": "a comma cannot stand here; join formulas with `and`, and write 1.5 for 1,5 and 1000 for 1,000",
    "|": "this `|` has no partner; write `abs(x)`, `or` between formulas, or `n % d == 0` for divisibility",
    "in": "`in` only follows `for`; write a range as `0 <= x <= 1`",
    "for": "`for` belongs inside sum, prod, max, min, all or any; every variable is already universally quantified",
    ":": "`:` only follows the variables of `lambda`, `forall` or `exists`; there are no slices",
    "raised": "this superscript has nothing to raise; write a power with `**`",
    "!": "`!` is a factorial; write `not` for negation, and `(n!)!` for a factorial of a factorial",
}


def parsed(source: Source) -> Parsed:
    return _Parser(source).whole(_Parser.expression)


def parsed_kind(source: Source) -> Parsed:
    """Such as `real[n] -> real`."""
    return _Parser(source).whole(_Parser.kind)


class _Parser:
    def __init__(self, source: Source) -> None:
        self.source, self.tokens, self.position = source, scan(source), 0
        self._open_bars: list[str] = []  # inside the innermost bracket
        self._exponent_end = -1  # the position at which the latest exponent after `**` ended

    def whole(self, rule: Callable[["_Parser"], Node]) -> Parsed:
        try:
            tree = rule(self)
        except RecursionError:
            self.source.too_deep(self.tokens[0])
        if self._next.kind != "end":
            self._unexpected()
        return Parsed(self.source, self.tokens, tree)

    def expression(self, lowest: int = _Level.IFF) -> Node:
        left = self._prefixed()
        while (level := self._infix_level()) is not None and level >= lowest:
            left = self._cases(left) if level is _Level.CASES else self._run(left, level)
        return left

    def kind(self) -> Node:
        """A word before a kind is a function of it."""
        if self._next.kind == "name" and self._following.kind == "name":
            word = Node("name", self._take())
            return self._node("call", word.token, word, self.kind())
        return self.expression()

    @property
    def _next(self) -> Token:
        return self.tokens[self.position]

    @property
    def _following(self) -> Token:
        return self.tokens[min(self.position + 1, len(self.tokens) - 1)]

    @property
    def _last(self) -> Token:
        return self.tokens[self.position - 1]

    def _take(self) -> Token:
        self.position += 1
        return self._last

    def _accept(self, *texts: str) -> Token | None:
        return self._take() if self._next.text in texts else None

    def _expect(self, text: str) -> Token:
        return self._accept(text) or self._unexpected(f"; `{text}` is needed")

    def _unexpected(self, remedy: str = "") -> NoReturn:
        last, token = self._last, self._next
        if token.kind == "end":
            self.source.fail(last, f"the formula ends too soon, after `{last.typed or last.text}`{remedy}")
        follows_operand = last.kind in ("name", "number") or last.text in (*BRACKETS.values(), *_BARS)
        if follows_operand and (token.kind != "symbol" or token.text == "("):
            if is_elementary(last.text):
                self.source.fail(token, f"a function's argument goes in brackets, as in `{last.text}(x)`")
            self.source.fail(token, "an operator is missing; write `*` for a product, or `and` between formulas")
        self.source.fail(token, _MISPLACED.get(token.text, f"`{token.typed or token.text}` cannot stand here{remedy}"))

    def _node(self, form: str, token: Token, *parts: Node, operators: tuple[Token, ...] = ()) -> Node:
        nestings = sum(each.text in ("-", "/", "//", "%", "@") for each in operators)
        levels = min(nestings, MOST_NESTED_MINUSES) if form == "sum" else nestings
        depth = max((part.depth for part in parts), default=0) + max(levels, 1)
        if depth > MAX_NESTING:
            self.source.too_deep(token)
        return Node(form, token, parts, operators, depth)

    def _infix_level(self) -> _Level | None:
        return _Level.PRODUCT if self._is_juxtaposed() else _INFIX.get(self._next.text)

    def _is_juxtaposed(self) -> bool:
        """As in `2x`, `(a + b)(a - b)` and `2|x|`. After a name or a space, what follows has other readings."""
        last, token = self._last, self._next
        if not last.touches(token):
            return False
        if token.text in _BARS and token.text not in self._open_bars:
            return (last.kind == "number" or last.text in _BARS) and self._following.text not in ("+", "-")
        starts = token.text in ("(", "⌊", "⌈") or (token.kind == "name" and token.text not in _INFIX)
        return starts and (last.kind == "number" or last.text in (*BRACKETS.values(), "!"))

    def _run(self, first: Node, level: _Level) -> Node:
        """Operands joined by the operators of one level."""
        form, parts, operators = level.name.lower(), [first], list[Token]()
        while self._infix_level() is level:
            operators.append(self._implied_times(operators) if self._is_juxtaposed() else self._take())
            parts.append(self.expression(level + 1))
        if first.form == form and level in (_Level.SUM, _Level.PRODUCT):
            parts[:1], operators[:0] = first.parts, first.operators  # brackets on the left change nothing
        return self._node(form, first.token, *parts, operators=tuple(operators))

    def _implied_times(self, earlier: list[Token]) -> Token:
        last, token = self._last, self._next
        if self._exponent_end == self.position:
            self.source.fail(token, _IN_THE_EXPONENT)
        if not last.typed and self.tokens[self.position - 2].text == "T":
            self.source.fail(token, "write `x @ y` or `A.T @ x` for a transpose, or `*` after a power")
        if earlier and earlier[-1].text in ("/", "//", "%"):
            self.source.fail(token, "this may or may not be in the divisor; write `1/(2*x)` or `(1/2)*x`")
        if last.text == "0" and token.kind == "name":
            self.source.fail(last, "write a number in decimal digits, and a product with `*`")
        return Token("symbol", "*", token.column, "")

    def _cases(self, then: Node) -> Node:
        self._take()
        condition = self.expression(_Level.OR)
        self._expect("else")
        return self._node("cases", then.token, condition, then, self.expression(_Level.CASES))

    def _prefixed(self) -> Node:
        if token := self._accept("-", "+"):
            operand = self.expression(_Level.SIGN)
            return self._node("negative" if token.text == "-" else "positive", token, operand)
        if token := self._accept("not"):
            return self._node("not", token, self.expression(_Level.NOT))
        if (binder := self._binder()) is not None:
            return binder
        base = self._postfixed()
        if caret := self._accept("**"):
            if self._next.kind == "number" and base.name and self._following.text == "(":
                return self._power_of_call(base, caret, Node("number", self._take()))
            exponent = self.expression(_Level.SIGN)
            self._exponent_end = self.position
            if caret.typed == "^" and self._may_run_on(exponent):
                self.source.fail(self._next, _IN_THE_EXPONENT)
            if base.name and self._next.text == "(":
                return self._power_of_call(base, caret, exponent)
            return self._node("power", base.token, base, exponent, operators=(caret,))
        return base

    def _may_run_on(self, exponent: Node) -> bool:
        """Whoever types `x^1/2` or `e^-x/2` is unlikely to mean what the precedence says."""
        if (self._last.text == ")" and exponent.form != "negative") or not self._last.touches(self._next):
            return False
        if self._next.text == "/" and self._last.text == "1":
            return True
        return self._next.text in ("*", "/") and exponent.form == "negative" and any(exponent.names())

    def _binds(self, *words: str) -> bool:
        """`lambda`, `forall` and `exists` are also names of variables, so each binds only when a name follows it."""
        return self._next.text in words and self._following.kind == "name" and self._following.text not in _INFIX

    def _binder(self) -> Node | None:
        token = self._next
        if token.text == "for" and self._following.text == "all":
            self._take()
            token = token._replace(text="forall")
        elif not self._binds(*_QUANTIFIERS, "lambda"):
            return None
        self._take()
        start, loops = self.position, self._variables()
        while self._accept(",") and not self._opens_quantifier():
            loops += self._variables()
        heading = self.tokens[start : self.position]
        if not (self._accept(":", ".") or self._opens_quantifier()):
            self.source.fail(self._next, "a colon ends the variables, as in `forall x > 0: ...` or `lambda x: ...`")
        if token.text == "lambda":
            return self._node("lambda", token, self.expression(), *loops)
        body = self.expression()
        refuse_doubtful_variables(self.source, heading, loops, body)
        return self._node("quantifier", token._replace(text=_QUANTIFIERS[token.text]), body, *loops)

    def _opens_quantifier(self) -> bool:
        return self._binds(*_QUANTIFIERS) or (self._next.text, self._following.text) == ("for", "all")

    def _variables(self) -> list[Node]:
        """A loop for each name in `x, y in real` or `x, y > 0`."""
        names = [self._name()]
        while (self._next.kind == "name" or self._accept(",")) and not self._opens_quantifier():
            names.append(self._name())
        domain = self.expression(_Level.SUM) if self._accept("in") else Node("unstated", names[0])
        if relation := self._accept(*_COMPARISONS):
            bound = self.expression(_Level.SUM)
            tests = [self._node("comparison", name, Node("name", name), bound, operators=(relation,)) for name in names]
            return [self._node("loop", test.token, domain, test) for test in tests]
        return [self._node("loop", name, domain) for name in names]

    def _name(self) -> Token:
        return self._take() if self._next.kind == "name" else self._unexpected("; a variable's name is needed")

    def _postfixed(self) -> Node:
        bracketed, node = self._next.text == "(", self._atom()
        callable_here = node.form == "lambda" or (node.form == "name" and not bracketed)
        while True:
            if callable_here and self._accept("("):
                node = self._node("call", node.token, node, *self._listed(")"))
            elif self._accept("["):
                node, callable_here = self._index(node), True
            elif self._next.touches(self._following) and self._accept("."):
                node = self._node("attribute", node.token, node, operators=(self._name(),))
            elif self._last.text != "!" and self._accept("!"):
                node, callable_here = self._node("factorial", node.token, node), False
            elif raised := self._accept("raised"):
                node, callable_here = self._raised(node, raised), False
            else:
                return node

    def _raised(self, base: Node, raised: Token) -> Node:
        exponent = self._atom()
        if self._next.text == "raised":
            self._unexpected()
        if base.name and self._next.text == "(":
            return self._power_of_call(base, raised, exponent)
        return self._node("power", base.token, base, exponent, operators=(raised,))

    def _power_of_call(self, function: Node, operator: Token, exponent: Node) -> Node:
        """`sin²(x)`."""
        name = function.name
        if not is_elementary(name):
            self.source.fail(self._next, f"write `{name}**2*(...)` for a product, or `{name}(x)**2` for a function")
        if exponent.form != "number" or not exponent.token.text.isdigit() or exponent.token.text == "0":
            self.source.fail(operator, f"write `{name}(x)**k` for a power, or the inverse by its name, such as `asin`")
        self._take()
        call = self._node("call", function.token, function, *self._listed(")"))
        return self._node("power", function.token, call, exponent, operators=(operator,))

    def _index(self, array: Node) -> Node:
        with self._inside("]"):
            indices = self._separated()
            bar = self._accept("|")
            parts = [*indices, self.expression()] if bar else indices
        return self._node("index", array.token, array, *parts, operators=(bar,) if bar else ())

    def _atom(self) -> Node:
        token = self._next
        if token.kind in ("name", "number"):
            return Node(token.kind, self._take())
        if self._accept("True", "False"):
            return Node("truth", token)
        if self._accept("["):
            if not token.typed:
                self.source.fail(token, "this subscript follows no name; write a power as `x**(1/2)`")
            entries = self._listed("]")
            if not entries:
                self.source.fail(token, "a list needs at least one entry")
            if entries[0].form == "generator":
                return replace(entries[0], form="comprehension", token=token)
            return self._node("list", token, *entries)
        if self._accept("(", "⌊", "⌈"):
            with self._inside(BRACKETS[token.text]):
                inner = self._generated(self.expression())
            return inner if token.text == "(" else self._node("fence", token, inner)
        return self._in_bars() if token.text in _BARS else self._unexpected()

    def _in_bars(self) -> Node:
        bar = self._take()
        self._open_bars.append(bar.text)
        inner = self.expression(_Level.SUM)
        self._open_bars.pop()
        if not self._accept(bar.text):
            self.source.fail(bar, _MISPLACED["|"])
        return self._node("fence", bar, inner)

    @contextmanager
    def _inside(self, closing: str) -> Iterator[None]:
        outer, self._open_bars = self._open_bars, []
        yield
        self._open_bars = outer
        self._expect(closing)

    def _listed(self, closing: str) -> list[Node]:
        with self._inside(closing):
            items = [] if self._next.text == closing else self._separated()
            return [self._generated(items[0])] if len(items) == 1 else items

    def _separated(self) -> list[Node]:
        items = [self.expression()]
        while self._accept(",") and self._next.text not in BRACKETS.values():
            items.append(self.expression())
        return items

    def _generated(self, body: Node) -> Node:
        loops = []
        while self._accept("for"):
            name = self._take() if self._next.kind == "name" else None
            if name is None or not self._accept("in"):
                self.source.fail(self._next, "write `for i in range(n)` or `for x in real`, once for each variable")
            parts = [self.expression(_Level.OR)]
            while self._accept("if"):
                parts.append(self.expression(_Level.OR))
            loops.append(self._node("loop", name, *parts))
        return self._node("generator", body.token, body, *loops) if loops else body
