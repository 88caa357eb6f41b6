"""How an author says that a definition is written."""

import re
from collections.abc import Callable
from inspect import signature
from typing import Any

from claimbook.errors import ClaimbookError
from claimbook.terms import Style

_CALL = re.compile(r"[^\W\d]\w*(\([#\w, ]+\))?")


def declared_style(function: Callable[..., Any], text: str, latex: str, phrase: str) -> Style:
    """`text` is a name, or a call such as "norm(#1, 1)". `latex` or `phrase` is a template: "#1 is compact"."""
    name, arity = function.__name__, len(signature(function).parameters)
    if text and not _CALL.fullmatch(text):
        raise ClaimbookError(f'the `text` of `{name}` is a name, or a call such as "norm(#1, 1)"')
    if latex and phrase:
        raise ClaimbookError(f"`{name}` has both `latex` and `phrase`; keep one")
    for template in ("" if text.isidentifier() else text, latex, phrase):
        # A hidden argument would let two different calls print alike.
        if template and set(re.findall(r"[#@](\d+)", template)) != {str(k + 1) for k in range(arity)}:
            raise ClaimbookError(f"`{template}` must show each argument of `{name}`, as #1 to #{arity}, and no other")
    if latex:
        _check_latex(latex, name)
    return Style(text, latex, phrase)


def _check_latex(latex: str, name: str) -> None:
    from math_core import LatexError, LatexToMathML  # most modules declare no LaTeX

    try:
        LatexToMathML(fancy_error=False).convert_with_local_state(re.sub(r"[#@]\d", " x", latex), displaystyle=False)
    except LatexError as error:
        raise ClaimbookError(f"the `latex` of `{name}` cannot be typeset: {error}") from None
