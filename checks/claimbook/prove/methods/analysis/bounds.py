"""What hypotheses say about one variable at a time."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from claimbook.kernel.normal import normal
from claimbook.numeric.enclosures import enclose
from claimbook.prove.methods.analysis.quotients import coefficients
from claimbook.terms import Term, make

ORDERS = ("le", "lt", "ge", "gt")


class Bound(NamedTuple):
    """The variable lies above the value if `side` is 1, and below it if `side` is -1."""

    value: Term
    side: int
    strict: bool

    def on(self, x: Term) -> Term:
        return make(("g" if self.side > 0 else "l") + ("t" if self.strict else "e"), x, self.value)


def gap_of(comparison: Term) -> Term:
    """The side that should be greater, less the other."""
    left, right = comparison.args
    return right - left if comparison.op in ("le", "lt") else left - right


@cache
def as_bound(hypothesis: Term, x: Term) -> Bound | None:
    if hypothesis.op not in ORDERS or x not in hypothesis.free:
        return None
    parts = coefficients(normal(gap_of(hypothesis)), x)
    if (
        len(parts) != 2
        or x in parts[0].free
        or parts[1].free
        or (rate := enclose(parts[1])) is None
        or rate.contains(0)
    ):
        return None
    return Bound(normal(-parts[0] / parts[1]), 1 if rate > 0 else -1, hypothesis.op in ("lt", "gt"))


def bounds_on(x: Term, hypotheses: Iterable[Term]) -> list[Bound]:
    """Of the constant bounds on each side, only the tightest is kept."""
    found = dict.fromkeys(bound for hypothesis in hypotheses if (bound := as_bound(hypothesis, x)))
    kept = [bound for bound in found if bound.value.free or enclose(bound.value) is None]
    for side in (1, -1):
        constant = [b for b in found if b.side == side and not b.value.free and enclose(b.value) is not None]
        kept += sorted(constant, key=lambda b: ((b.side * enclose(b.value)).mid(), b.strict))[-1:]
    return kept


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
