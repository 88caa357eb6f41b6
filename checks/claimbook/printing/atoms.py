"""Names, numbers and sorts in print. Whatever a name holds, it stays text."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import cache

from claimbook.terms import BOOL, INT, REAL, Sort

_GREEK = (
    "alpha|beta|gamma|delta|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|rho|sigma|tau|upsilon|chi|psi|omega|ell"
    "|Gamma|Delta|Theta|Lambda|Xi|Pi|Sigma|Upsilon|Phi|Psi|Omega"
)
_SYMBOLS = {name: name for name in _GREEK.split("|")} | {
    "eps": "varepsilon",
    "epsilon": "varepsilon",
    "phi": "varphi",
    "lam": "lambda",
    "lambda_": "lambda",
}
GREEK_NAMES = frozenset(_SYMBOLS)
AS_TYPED = "as typed "  # before a name that is not to be typeset; no variable's name has a space
_DECORATIONS = {"hat": r"\hat{%s}", "bar": r"\bar{%s}", "tilde": r"\tilde{%s}", "star": "{%s^{*}}", "prime": "{%s'}"}
_ESCAPES = {c: "\\" + c for c in "{}$&#%_ "} | {"\\": r"\textbackslash{}", "^": "ˆ", "~": "∼"}


def verbatim(words: str) -> str:
    """LaTeX that shows exactly these characters."""
    return r"\text{" + "".join(_ESCAPES.get(c, c) if c.isprintable() else "�" for c in words) + "}"


def _word(word: str, font: str) -> str:
    if word in _SYMBOLS:
        return f"\\{_SYMBOLS[word]} "
    if re.fullmatch("[A-Za-z]|[0-9]+", word) or (len(word) == 1 and "GREEK" in unicodedata.name(word, "")):
        return word
    return f"\\{font}{{{word}}}" if re.fullmatch("[A-Za-z0-9]+", word) else verbatim(word)


@cache
def name_parts(name: str) -> tuple[str, str]:
    """A name's letter and its subscript, in LaTeX: `W_Q` and `x1` have both."""
    if name.startswith(AS_TYPED):
        return verbatim(name.removeprefix(AS_TYPED)), ""
    if name in _SYMBOLS:
        return _word(name, "mathit"), ""
    if not (parts := re.fullmatch(r"([^\W\d_]+)(\d*)((?:_[^\W_]+)*)('*)", name)):
        return verbatim(name), ""
    stem, digits, suffixes, primes = parts.groups()
    if suffixes and len(stem) > 2 and stem not in _SYMBOLS:
        return verbatim(name), ""
    letter, below = _word(stem, "mathit"), [digits] * bool(digits)
    for suffix in suffixes.split("_")[1:]:
        if suffix in _DECORATIONS:
            letter = _DECORATIONS[suffix] % letter
        else:
            below.append(_word(suffix, "mathrm"))
    return f"{{{letter}{primes}}}" if primes else letter, ",".join(below)


def name_latex(name: str) -> str:
    letter, below = name_parts(name)
    return f"{letter}_{{{below}}}" if below else letter


def name_look(name: str) -> str:
    """The same for names that typeset alike, such as `phi` and `φ`, or `x1` and `x_1`."""

    def command(letter: re.Match[str]) -> str:
        *_, case, _, word = unicodedata.name(letter[0]).replace("LAMDA", "LAMBDA").split()
        return _word(word.lower() if case == "SMALL" else word.capitalize(), "mathit")

    return re.sub("[Α-ΡΣ-Ωα-ρσ-ω]", command, name_latex(name.replace("ℓ", "ell")))


def operator_latex(name: str) -> str:
    """A defined function: upright when it is a word, as log is."""
    letter, _ = name_parts(name)
    if not letter.startswith((r"\mathit", r"\text")):
        return name_latex(name)
    return f"\\mathrm{{{name}}}" if re.fullmatch("[A-Za-z0-9]+", name) else verbatim(name)


def _digits(integer: int) -> str:
    return format(Decimal(integer), "f")  # `str` refuses very long integers


def number_text(value: Fraction) -> str:
    """A nonnegative number, exactly: in decimals, unless the fraction is much shorter."""
    fraction = _digits(value.numerator) + f"/{_digits(value.denominator)}" * (value.denominator > 1)
    places = value.denominator.bit_length()
    scaled, remainder = divmod(value.numerator * 10**places, value.denominator)
    if remainder or not scaled:
        return fraction
    padded = _digits(scaled)
    digits = padded.rstrip("0")
    exponent = len(padded) - len(digits) - places
    exact = Decimal(f"{digits}e{exponent}")
    if exact.adjusted() < -6:
        decimal = format(exact, "e")
    elif exponent > 8:
        decimal = f"10**{exponent}" if digits == "1" else f"{digits}*10**{exponent}"
    else:
        decimal = format(exact, "f")
    return decimal if len(decimal) <= len(fraction) + 2 else fraction


def sort_text(sort: Sort) -> str:
    if sort.parts:
        argument = f"({sort_text(sort.argument)})" if sort.argument.parts else sort_text(sort.argument)
        return f"{argument} -> {sort_text(sort.result)}"
    return {REAL: "real", INT: "integer", BOOL: "boolean"}.get(sort, sort.name.removeprefix("'"))


def sort_latex(sort: Sort) -> str:
    if sort.parts:
        arguments = []
        while sort.parts:
            arguments.append(f"{{({sort_latex(sort.argument)})}}" if sort.argument.parts else sort_latex(sort.argument))
            sort = sort.result
        return r" \times ".join(arguments) + rf" \to {sort_latex(sort)}"
    known = {REAL: r"\mathbb{R}", INT: r"\mathbb{Z}", BOOL: r"\{\text{true}, \text{false}\}"}
    return known.get(sort) or name_latex(sort.name.removeprefix("'"))
