"""Typed text as tokens, with one spelling for each symbol."""

import keyword
import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction

from claimbook.read.names import normal_name
from claimbook.read.source import MAX_CHARACTERS, MAX_DIGITS, MAX_NESTING, InputError, Source, Token

# This is matched against the text with each character outside ASCII replaced by one of its class.
_TOKEN = re.compile(
    r"""(?P<space>[\s\u200b-\u200f\u2060\ufeff]+)
    |(?P<number>(?:[0-9]+(?:_[0-9]+)*\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)
    |(?P<raised>²+)
    |(?P<name>[A-Za-z_é][A-Za-z_é0-9\u0301]*(?:₁+(?![₁ₙ]))?)
    |(?P<lowered>[₁ₙ]+)
    |(?P<symbol><=>|<->|==>|->|=>|=<|<>|&&|:=|\*\*|//|[<>=!]=|.)""",
    re.VERBOSE | re.DOTALL,
)
_WORDS = {"and", "or", "not", "for", "in", "if", "else", "True", "False"}
_SYMBOLS = {*"+-*/%@<>,:.!|‖", "**", "//", "<=", ">=", "==", "!=", "->", "<->", "∀", "∃"}
BRACKETS = {"(": ")", "[": "]", "⌊": "⌋", "⌈": "⌉"}
_SPELLINGS = {
    typed: text
    for forms, text in [
        *[("≤ ⩽ ≦", "<="), ("≥ ⩾ ≧", ">="), ("≠", "!="), ("=", "=="), ("∈", "in")],
        *[("− – ‐ ‑", "-"), ("× · ⋅ ∗ ∙", "*"), ("÷ ∕ ⁄", "/"), ("^", "**"), ("∥", "‖"), ("∣", "|")],
        *[("∧ &&", "and"), ("∨", "or"), ("¬", "not"), ("=> ==> ⇒ → ⟹", "->"), ("<=> ⇔ ↔ ⟺", "<->")],
    ]
    for typed in forms.split()
}
_ADVICE = {
    symbol: advice
    for symbols, advice in [
        ("=<", "write `<=`"),
        (":=", "put the equation in `given`, with `==`"),
        ("<>", "write `!=`"),
        ("&", "write `and`"),
        ("~", "write `not` for negation, or bound the difference, as in `abs(x - y) < 0.01`"),
        ("ˆ ˉ ᐟ", "write a power with `**`"),
        ("√", "write `sqrt(x)`"),
        ("∑ ∏", "write `sum(x[i] for i in range(n))`, or `prod` likewise"),
        ("⟨ ⟩", "write `x @ y` for an inner product"),
        ("{ }", "group with `(` and `)`"),
        ("\\ $", "write Python's syntax, not LaTeX: `log(x) <= x/2`"),
        ("' \" ′ ’", "write a formula with no quotes, and a derivative as `derivative(f, x)`"),
    ]
    for symbol in symbols.split()
}


def scan(source: Source) -> list[Token]:
    """A superscript is `raised ( ... )`, and a subscript is `[ ... ]` unless it is the digits that end a name."""
    if len(source.text) > MAX_CHARACTERS:
        raise InputError(f"{source.label} has {len(source.text):,} characters, and the limit is {MAX_CHARACTERS:,}")
    tokens = list(_tokens(source, source.text, 0))
    if not tokens:
        raise InputError(f"{source.label} is empty; write a formula, such as `x**2 >= 0`")
    _check_brackets(source, tokens)
    return [*tokens, Token("end", "", len(source.text), "")]


def number_of(source: Source, token: Token) -> Fraction:
    digits, _, exponent = token.text.lower().partition("e")
    if len(token.text) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
        source.fail(token, f"this number has more than {MAX_DIGITS:,} digits, which is the limit")
    if re.match("0[0-9]", digits):
        source.fail(token, "a number cannot start with 0; write 1000 for 1,000 and 1.05 for 1,05")
    return Fraction(token.text)


def _class_of(character: str) -> str:
    form, category = unicodedata.decomposition(character), unicodedata.category(character)
    if character.isascii() or character in "ªº":  # these two are typed for degrees
        return character
    if form.startswith("<super>"):
        return "²"
    if form.startswith("<sub>"):
        return "₁" if character.isdigit() else "ₙ"
    if category == "Lm" or unicodedata.name(character, "").startswith("CANADIAN"):
        return character  # letters that are typed for a caret, a raised minus or a raised slash
    return "é" if character.isalpha() else "\u0301" if category == "Mn" else character


def _tokens(source: Source, text: str, start: int) -> Iterator[Token]:
    for match in _TOKEN.finditer("".join(map(_class_of, text))):
        typed, column = text[match.start() : match.end()], start + match.start()
        match match.lastgroup:
            case "number":
                yield Token("number", typed.replace("−", "-"), column, typed)
            case "raised" | "lowered":
                yield from _script(source, typed, column, raised=match.lastgroup == "raised")
            case "name":
                name = normal_name(typed)
                if keyword.iskeyword(name) and name not in (*_WORDS, "lambda"):
                    source.fail(column, f"`{name}` is a word of Python's that has no meaning here; use another name")
                yield Token("symbol" if name in _WORDS else "name", name, column, typed)
            case "symbol":
                yield _symbol(source, typed, column)


def _script(source: Source, typed: str, column: int, *, raised: bool) -> Iterator[Token]:
    plain = unicodedata.normalize("NFKC", typed)
    if len(plain) != len(typed) or re.search(r"[^\W\d]\w", plain) or (raised and re.fullmatch(r"\(.*\)", plain)):
        remedy = "write a power with `**`" if raised else "write a name as `x_max`, or an entry as `A[i, j]`"
        source.fail(column, f"`{typed}` can be read in more than one way; {remedy}")
    opening = "(" if raised else "["
    if raised:
        yield Token("symbol", "raised", column, typed)
    yield Token("symbol", opening, column, "")
    yield from _tokens(source, plain, column)
    yield Token("symbol", BRACKETS[opening], column + len(typed), "")


def _symbol(source: Source, typed: str, column: int) -> Token:
    if typed == "∞":
        return Token("name", "inf", column, typed)
    plain = unicodedata.normalize("NFKC", typed)
    text = _SPELLINGS.get(typed) or _SPELLINGS.get(plain, plain)
    if text not in {*_SYMBOLS, *_WORDS, *BRACKETS, *BRACKETS.values()}:
        shown = f"`{typed}`" if typed.isprintable() else f"the character U+{ord(typed):04X}"
        source.fail(column, f"{shown} is not in the language; {_ADVICE.get(typed, 'remove or replace it')}")
    return Token("symbol", text, column, typed)


def _check_brackets(source: Source, tokens: list[Token]) -> None:
    unclosed: list[Token] = []
    for token in tokens:
        if token.text in BRACKETS:
            unclosed.append(token)
            if len(unclosed) > MAX_NESTING:
                source.too_deep(token)
        elif token.text in BRACKETS.values() and (not unclosed or BRACKETS[unclosed.pop().text] != token.text):
            source.fail(token, f"this `{token.text}` has no opening bracket to match it")
    if unclosed:
        source.fail(unclosed[-1], f"this `{unclosed[-1].text}` is never closed")
