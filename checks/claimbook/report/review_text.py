"""A review in plain words."""

from claimbook.results import Formal, Instance
from claimbook.reviews import Review, Tightness

_WITHOUT = {
    "refuted": "needed: without it the claim fails at",
    "undefined": "needed: without it the claim has no value at",
    "proved": "not needed: the claim was proved without it",
    "open": "undecided: a short search found neither a counterexample nor a proof without it",
}


def closeness(bound: Tightness) -> str:
    """A sentence that the point's values complete."""
    if bound.attained:
        return "Yes: the two sides are equal at"
    if bound.ratio is None:
        return f"The smallest gap found between the two sides is {bound.gap:.3g}, at"
    ratio = f"{bound.ratio:.4g}" if bound.gap > 1e-4 else f"1 − {bound.gap:.1e}" if bound.gap else "1"
    return f"The closest ratio found, smaller side to larger, is {ratio}, at"


def review_lines(review: Review, formal: Formal) -> list[str]:
    lines = [
        f"{formal.hypotheses[need.position].text} is {_WITHOUT[need.outcome]} {_values(need.witness)}".strip()
        for need in review.hypotheses
    ]
    for bound in review.tightness:
        lines.append(f"Is {bound.smaller.text} <= {bound.larger.text} tight? {closeness(bound)} {_values(bound.at)}")
    return lines + review.faults


def _values(point: Instance | None) -> str:
    return ", ".join(value.text for value in point.shown) if point else ""
