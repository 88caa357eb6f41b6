"""Typed text as a Python syntax tree, which is never evaluated, and errors that point at a column of that text."""

import ast
import keyword
import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NoReturn

from claimbook.errors import ClaimbookError

MAX_CHARACTERS, MAX_NESTING, MAX_DIGITS = 20_000, 100, 4_000

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_TOKEN = re.compile(
    rf"""(?P<space>[\s\u200b-\u200f\u2060\ufeff]+)
    |(?P<number>(?:[0-9]+(?:_[0-9]+)*\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)
    |(?P<superscript>⁻?[{_SUPERSCRIPTS}]+)
    |(?P<name>[^\W\d{_SUPERSCRIPTS}¼-¾⅐-⅞](?:[^\W{_SUPERSCRIPTS}¼-¾⅐-⅞]|[\u0300-\u036f])*)
    |(?P<symbol>==>|->|=>|=<|<>|&&|\|\||\*\*|//|[<>=!]=|.)""",
    re.VERBOSE | re.DOTALL,
)
_WORDS = {"and", "or", "not", "for", "in", "if", "else", "True", "False"}
_SYMBOLS = {"+", "-", "*", "/", "**", "//", "%", "<", "<=", ">", ">=", "==", "!=", "(", ")", "[", "]", ",", ":"}
_PASTED = {
    pasted: typed
    for forms, typed in [
        *[("≤⩽≦", "<="), ("≥⩾≧", ">="), ("≠", "!="), ("−–‐‑", "-"), ("×·⋅∗∙", "*"), ("÷∕⁄", "/")],
        *[("∧", "and"), ("∨", "or"), ("¬", "not")],
    ]
    for pasted in forms
}
_ADVICE = {
    symbol: advice
    for symbols, advice in [
        ("^", "write `**` for a power"),
        ("=", "write `==` for equality"),
        ("=<", "write `<=`"),
        ("@", "write the sum, as in `sum(x[i]*y[i] for i in range(n))`"),
        ("<>", "write `!=`"),
        ("& &&", "write `and`"),
        ("| ||", "write `abs(x)` for an absolute value, and `or` between formulas"),
        ("~", "write `not`"),
        ("!", "write `not` for negation, and `prod(i + 1 for i in range(n))` for a factorial"),
        ("=> ==> -> ⇒ → ⟹", "put each hypothesis in `given`, or write `not a or b`; at least is `>=`"),
        ("√", "write `sqrt(x)`"),
        ("∑ ∏", "write `sum(x[i] for i in range(n))`, or `prod` likewise"),
        ("∀", "leave it out, since every variable is universally quantified"),
        ("∞", "leave the bound out, since every number is finite"),
        ("{ }", "group with `(` and `)`"),
        ("\\ $", "write Python's syntax, not LaTeX: `log(x) <= x/2`"),
        (".", "call a function by its bare name, as in `exp(x)`"),
        ("' \" ′ ’", "write a formula with no quotes, and names with letters, digits and `_`"),
    ]
    for symbol in symbols.split()
}


class InputError(ClaimbookError):
    """Typed input that cannot be read as a statement."""


@dataclass(frozen=True)
class Token:
    kind: Literal["number", "name", "symbol"]
    text: str
    column: int  # from 0, in the text as typed


def normal_name(typed: str) -> str:
    """One spelling for letters that look alike, such as ϵ and ε."""
    name = unicodedata.normalize("NFKC", typed)
    return "pi" if name == "π" else name


class Source:
    """One expression. In its `tree`, each name and number is an `ast.Name`, and `token` says which."""

    def __init__(self, text: str, label: str) -> None:
        self.text, self.label = text, label
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"{label} has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}")
        self.tokens = self._scan()
        self._check_brackets()
        self._check_neighbours()
        # A token to a line: a node's line number finds its token, and Python sees no name that it could object to.
        lines = [token.text if token.kind == "symbol" else "_" for token in self.tokens]
        try:
            self.tree = ast.parse("(" + "\n".join(lines) + ")", mode="eval").body
        except SyntaxError as error:
            self._explain(error)
        except (RecursionError, MemoryError):
            self.too_deep(self.tokens[0])

    def token(self, node: ast.expr) -> Token:
        """The first token of a node."""
        return self.tokens[node.lineno - 1]

    def fail(self, where: ast.expr | Token | int, message: str) -> NoReturn:
        where = self.token(where) if isinstance(where, ast.expr) else where
        column = where.column if isinstance(where, Token) else where
        start = max(0, column - 60)
        excerpt = "".join(c if c.isprintable() else " " for c in self.text[start : column + 40])
        raise InputError(f"{self.label}, column {column + 1}: {message}\n  {excerpt}\n  {' ' * (column - start)}^")

    def too_deep(self, where: ast.expr | Token) -> NoReturn:
        self.fail(where, f"this is nested more than {MAX_NESTING} deep, which is the limit")

    def number(self, token: Token) -> Fraction:
        digits, _, exponent = token.text.lower().partition("e")
        if len(token.text) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
            self.fail(token, f"this number has more than {MAX_DIGITS:,} digits, which is the limit")
        if re.match("0[0-9]", digits):
            self.fail(token, "a number cannot start with 0; write 1000 for 1,000 and 1.05 for 1,05")
        return Fraction(token.text)

    def _scan(self) -> list[Token]:
        tokens: list[Token] = []
        for match in _TOKEN.finditer(self.text):
            typed, column = match.group(), match.start()
            if match.lastgroup == "number":
                tokens.append(Token("number", typed.replace("−", "-"), column))
            elif match.lastgroup == "superscript":
                *sign, digits = unicodedata.normalize("NFKC", typed).split("−")
                tokens += [Token("symbol", symbol, column) for symbol in ["**", "-"][: 1 + len(sign)]]
                tokens.append(Token("number", digits, column))
            elif match.lastgroup == "name":
                name = normal_name(typed)
                binds = name == "lambda" and re.match(r"\s+\w+\s*(,\s*\w+\s*)*:", self.text[match.end() :])
                if keyword.iskeyword(name) and name not in (*_WORDS, "lambda"):
                    self.fail(column, f"`{name}` is a word of Python's that has no meaning here; use another name")
                tokens.append(Token("symbol" if name in _WORDS or binds else "name", name, column))
            elif match.lastgroup == "symbol":
                symbol = _PASTED.get(typed) or unicodedata.normalize("NFKC", typed)
                if symbol not in _SYMBOLS | _WORDS:
                    shown = f"`{typed}`" if typed.isprintable() else f"the character U+{ord(typed):04X}"
                    self.fail(column, f"{shown} is not in the language; {_ADVICE.get(typed, 'remove or replace it')}")
                tokens.append(Token("symbol", symbol, column))
        if not tokens:
            raise InputError(f"{self.label} is empty; write a formula, such as `x**2 >= 0`")
        return tokens

    def _check_brackets(self) -> None:
        unclosed: list[Token] = []
        for token in self.tokens:
            if token.text in ("(", "["):
                unclosed.append(token)
                if len(unclosed) > MAX_NESTING:
                    self.too_deep(token)
            elif token.text in (")", "]") and (not unclosed or unclosed.pop().text + token.text not in ("()", "[]")):
                self.fail(token, f"this `{token.text}` has no opening bracket to match it")
        if unclosed:
            self.fail(unclosed[-1], f"this `{unclosed[-1].text}` is never closed")

    def _check_neighbours(self) -> None:
        for left, right in zip(self.tokens, self.tokens[1:], strict=False):
            if left.kind == "symbol" and left.text not in (")", "]"):
                continue
            if right.kind != "symbol" or (right.text == "(" and left.kind != "name"):
                bracketed = f", or `{left.text}({right.text})` for a function" if left.kind == "name" else ""
                self.fail(right, f"an operator is missing; write `{left.text}*{right.text}` for a product{bracketed}")

    def _explain(self, error: SyntaxError) -> NoReturn:
        token = self.tokens[min(error.lineno or 1, len(self.tokens)) - 1]
        if token is self.tokens[-1] and token.kind == "symbol" and token.text not in (")", "]"):
            self.fail(token, f"the formula ends too soon, after `{token.text}`")
        detail = "" if error.msg == "invalid syntax" else f" ({error.msg})"
        self.fail(token, f"`{token.text}` cannot stand here{detail}")
