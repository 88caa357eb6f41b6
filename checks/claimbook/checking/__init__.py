"""`check`: the verdict on a typed statement, with no proof written."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

from claimbook.checking.answer import Answer
from claimbook.checking.problems import DEFAULT_SECONDS, Problem
from claimbook.read.parse import Length
from claimbook.read.source import InputError

__all__ = ["Answer", "check"]


def check(
    claim: Any,
    given: Any = (),
    *,
    integers: Any = (),
    vectors: Mapping[Any, Any] | None = None,
    timeout: float = DEFAULT_SECONDS,
) -> Answer:
    """Decide whether the claim holds for all values of its variables that meet the hypotheses in `given`.

    The claim and each hypothesis is a string, such as `"log(x) <= x - 1"`, or a SymPy relation. Variables are real,
    apart from those named in `integers`, and the `vectors`, which map a name to its length: `{"x": "n"}`.
    `timeout` is in CPU seconds. Input that cannot be read raises `ClaimbookError`.
    """
    # Claim modules import this name with the rest, and must not pay for the provers.
    from claimbook.checking.deciding import decide_each

    lengths: dict[str, Length] = {
        str(name): [str(part) for part in length] if isinstance(length, list | tuple) else str(length)
        for name, length in (vectors or {}).items()
    }
    formulas, whole = [claim, *_listed(given)], [str(name) for name in _listed(integers)]
    if not all(isinstance(formula, str) for formula in formulas):
        if "sympy" not in sys.modules:
            raise InputError('the claim and each hypothesis is a string, such as "x > 0", or a SymPy relation')
        from claimbook.read.from_sympy import Translation

        symbols = Translation()
        formulas = [formula if isinstance(formula, str) else symbols.text(formula) for formula in formulas]
        formulas[1:1] = symbols.given
        whole, lengths = [*whole, *symbols.integers], {**symbols.vectors, **lengths}
    problem = Problem("check", formulas[0], formulas[1:], whole, lengths)
    problem.read()
    [result] = decide_each([problem], timeout, 1)
    return Answer(result)


def _listed(items: Any) -> list[Any]:
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
