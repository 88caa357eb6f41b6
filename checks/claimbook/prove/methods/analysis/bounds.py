"""Hypotheses with fewer bounds, or with one variable fewer."""

from collections.abc import Sequence

from claimbook.kernel.normal import normal
from claimbook.numeric.sampling.bounds import as_bound, bounds_on
from claimbook.terms import Term, make


def without_weaker(hypotheses: Sequence[Term]) -> list[Term]:
    """Leave out each bound that another one repeats or tightens."""
    kept, seen = [], set()
    for h in hypotheses:
        x = min(h.free, key=hash, default=None)
        if x is not None and (bound := as_bound(h, x)):
            tightest = bounds_on(x, hypotheses)
            if (
                (x, bound) in seen
                or bound not in tightest
                or (not bound.strict and bound._replace(strict=True) in tightest)
            ):
                continue
            seen.add((x, bound))
        kept.append(h)
    return list(dict.fromkeys(kept))


def eliminate(x: Term, hypotheses: Sequence[Term]) -> list[Term]:
    """Consequences that do not mention x: each of its lower bounds is below each of its upper bounds."""
    bounds = bounds_on(x, hypotheses)
    links = [
        make("lt" if low.strict or high.strict else "le", low.value, high.value)
        for low in bounds
        for high in bounds
        if low.side > high.side and normal(high.value - low.value).free
    ]
    return [*(hypothesis for hypothesis in hypotheses if x not in hypothesis.free), *links]
