"""`check`: the verdict on a typed statement, with no proof written."""

from collections.abc import Iterable, Mapping
from typing import Any

from claimbook.checking.answer import Answer

__all__ = ["Answer", "check"]

DEFAULT_SECONDS = 10.0


def check(
    claim: Any,
    given: Any = (),
    *,
    variables: Mapping[Any, str] | Iterable[str] = (),
    integers: Any = (),
    vectors: Mapping[Any, Any] | None = None,
    timeout: float = DEFAULT_SECONDS,
) -> Answer:
    """Decide whether the claim holds for all values of its variables that meet the hypotheses in `given`.

    The claim and each hypothesis is a string, such as `"log(x) <= x - 1"`, or a SymPy relation. A variable is real
    unless `variables` gives its kind, as in `{"x y": "real[n]", "k": "integer"}`. `integers` lists names, and `vectors`
    maps a name to its length. `timeout` is in CPU seconds. Input that cannot be read raises `ClaimbookError`.
    """
    # Claim modules import this name with the rest, and must not pay for the readers or the provers.
    from claimbook.checking.deciding import decide_one
    from claimbook.checking.problems import Problem, kinds_declared
    from claimbook.read.source import InputError

    if isinstance(variables, Mapping):
        variables = [f"{names}: {kind}" for names, kind in variables.items()]
    if not isinstance(vectors := vectors or {}, Mapping):
        raise InputError('`vectors` maps each name to its length, as in {"x": "n"}')
    lengths: dict[str, Any] = {
        str(name): [str(part) for part in length] if isinstance(length, list | tuple) else str(length)
        for name, length in vectors.items()
    }
    whole, kinds = [str(name) for name in _listed(integers)], kinds_declared(map(str, _listed(variables)))
    return Answer(decide_one(Problem("check", claim, _listed(given), whole, lengths, kinds), timeout))


def _listed(items: Any) -> list[Any]:
    if items is None:
        return []
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
