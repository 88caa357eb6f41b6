"""Brackets, numerals and products in LaTeX."""

import re
from fractions import Fraction

from claimbook.printing.atoms import number_text
from claimbook.printing.reading import Level, Printed

_TALL = re.compile(r"\\(frac|binom|sum|prod|begin|max_|min_|lim_)")


def fitted(source: str) -> str:
    """Brackets stretch only around something tall."""
    return source if _TALL.search(source) else re.sub(r"\\(left|right)(?![a-z])", "", source)


def fenced(source: str, left: str = "(", right: str = ")") -> str:
    return fitted(rf"{{\left{left}{source}\right{right}}}")


def numeral(value: Fraction) -> Printed:
    digits = number_text(value)
    if "/" in digits:
        return Printed(r"\frac{{{}}}{{{}}}".format(*digits.split("/")), Level.POWER)
    if scientific := re.fullmatch(r"([\d.]*?)(?:e|\*?10\*\*)(-?\d+)", digits):
        scale, power = scientific[1], f"10^{{{scientific[2]}}}"
        return Printed(power, Level.POWER) if scale in ("", "1") else Printed(rf"{scale} \cdot {power}", Level.PRODUCT)
    return Printed(digits)


def juxtaposed(factors: list[str]) -> str:
    """Factors side by side, with a dot wherever two could be read as one."""
    source = factors[0]
    for factor in factors[1:]:
        numeric = factor[0].isdigit() or factor == source or (factor.startswith(r"\frac") and source[-1].isdigit())
        source += (
            r" \cdot "
            if numeric or r"\mathit" in source[-16:]
            else " "
            if source.isdigit() and r"\mathit" not in factor
            else r"\,"
        )
        source += factor
    return source
