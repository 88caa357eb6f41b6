"""The words that a reader knows. They are the functions that claim modules call, and the library's definitions."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeAlias

from claimbook.language import arrays, binders, functions
from claimbook.language.elementary import ELEMENTARY, E, pi
from claimbook.read import operations
from claimbook.terms import ANALYTIC

Word: TypeAlias = Callable[..., Any]

CONSTANTS = {"pi": pi, "E": E}
INFINITIES = ("inf", "oo", "infinity", "infty")

FOLDS: dict[str, Word] = {
    "sum": operations.sum_over,
    "prod": operations.product_over,
    "max": operations.max_over,
    "min": operations.min_over,
    "all": operations.all_over,
    "any": operations.any_over,
}
"""What `name(... for ...)` calls. A definition whose first parameter is `domain` is called in the same way."""

RESERVED = {*CONSTANTS, *ANALYTIC, *FOLDS, "abs", "floor", "ceil", "len", "range"}
"""Any other word is also free to name a variable, so that a new definition breaks no statement."""

_BUILT_IN: dict[str, Word] = {
    "abs": operations.magnitude,
    "len": operations.length,
    "sum": operations.sum_of,
    "prod": operations.product_of,
    "max": operations.max_of,
    "min": operations.min_of,
}
_SHARED_WITH_PYTHON = {
    arrays: "dot transpose",
    binders: "every some choose total product maximum minimum array_of vector_of matrix_of map_of",
    functions: "larger smaller both either implies iff where recurrence iterate compose derivative has_derivative",
}
CORE: dict[str, Word] = {
    **ELEMENTARY,
    **_BUILT_IN,
    **{name: getattr(module, name) for module, names in _SHARED_WITH_PYTHON.items() for name in names.split()},
}
_SYNONYMS = {"ln": "log", "ceiling": "ceil", "sgn": "sign", "binom": "binomial"}
_INVERSE = re.compile(r"arc?((?:sin|cos|tan)h?)")  # arcsin and arsinh
_NO_GAMMA = "the Gamma function is not in the language; at an integer n + 1 it is `factorial(n)`"
_NO_DIGAMMA = "digamma is not in the language; between integers, its difference is a sum of `1/k`"
ADVICE = {
    **dict.fromkeys(["gamma", "γ", "lgamma", "gammaln", "loggamma"], _NO_GAMMA),
    **dict.fromkeys(["digamma", "polygamma"], _NO_DIGAMMA),
    **dict.fromkeys(["forall", "all"], "write `all(... for x in real)`, or `all(... for i in range(n))`"),
    **dict.fromkeys(["exists", "any"], "write `any(... for x in real)`, or `any(... for i in range(n))`"),
    "range": "`range` only follows `for i in`",
    "lg": "write `log2(x)` or `log10(x)`",
    "pow": "write `x**y`",
    "mean": "write `sum(x)/len(x)`",
    "mod": "write `x % y`",
    "comb": "write `binomial(n, k)`",
    "diff": "write `derivative(lambda t: ..., x)`",
}

_LIBRARY = "theory"
_DECLARED = re.compile(r"^@(?:definition|notation|callable_by_name)\b(.*?)^def (\w+)", re.MULTILINE | re.DOTALL)
_MISSPELT_LENGTH, _MISSPELT_LIKENESS = 5, 0.8  # shorter names that are alike, such as sin and sinc, are different


def _usual(name: str) -> str:
    return f"a{inverse[1]}" if (inverse := _INVERSE.fullmatch(name)) else _SYNONYMS.get(name, name)


def is_elementary(name: str) -> bool:
    return _usual(name) in ELEMENTARY


def is_core(name: str) -> bool:
    return _usual(name) in CORE


def word(name: str) -> Word | None:
    """A module of the library is imported only when one of its definitions is named."""
    if is_core(name):
        return CORE[_usual(name)]
    if name not in library_index():
        return None
    module, attribute = library_index()[name]
    found: Word = getattr(import_module(module), attribute)
    return found


@cache
def library_index() -> dict[str, tuple[str, str]]:
    """The module and the Python name of each definition, by its text name, read off the library's source."""
    package = Path(__file__).parents[1]
    index = {}
    for path in sorted((package / _LIBRARY).rglob("*.py")):
        module = ".".join(path.relative_to(package.parent).with_suffix("").parts)
        for options, name in _DECLARED.findall(path.read_text(encoding="utf-8")):
            for spelling in (name, *re.findall(r'\btext="(\w+)"', options)):
                index[spelling] = module, name
    return {name: place for name, place in index.items() if not name.startswith("_")}


def advice_on_call(name: str, *, is_number: bool) -> str:
    """For a name that is called and is no function."""
    if is_number:
        return f"`{name}` is a number, not a function; for a product, write `{name}*(...)`"
    if name in RESERVED:
        return ADVICE[name]
    missing, lower = f"there is no function `{name}`", name.lower()
    if lower in ADVICE:
        return f"{missing}; {ADVICE[lower]}"
    known = [*CORE, *library_index()]
    close = get_close_matches(lower, known, 1, _MISSPELT_LIKENESS) if len(name) >= _MISSPELT_LENGTH else []
    if close := close or [each for each in known if sorted(each) == sorted(_usual(lower))]:
        return f"{missing}; did you mean `{close[0]}`?"
    product = f", or write `{name}*(...)` if it is a factor" if len(name.rstrip("0123456789")) == 1 else ""
    return f'{missing}; declare `--var "{name}: real -> real"` if it is any function at all{product}'
