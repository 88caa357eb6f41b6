"""How the book words each verdict. The sign and the word carry it; colour only repeats them."""

from typing import NamedTuple

from claimbook.report.statuses import Status


class Wording(NamedTuple):
    sign: str
    meaning: str


WORDING: dict[Status, Wording] = {
    "proved": Wording("✓", "True as stated, at every size. The kernel checked each step."),
    "conditional": Wording("⇒", "Proved from the assumptions named here. The kernel checked all the rest."),
    "bounded": Wording("≤", "Checked only within the scope named here. It is not proved in general."),
    "refuted": Wording("✗", "False as stated. The kernel confirmed the counterexample."),
    "denied": Wording("⇏", "It does not hold if the assumptions named here do. The kernel checked all the rest."),
    "undefined": Wording("⊥", "Part of it has no value at a point that meets its hypotheses."),
    "vacuous": Wording("∅", "Nothing meets its hypotheses, so it says nothing."),
    "open": Wording("?", "Neither proved nor refuted."),
    "unformalised": Wording("–", "Not stated formally, so not checked."),
    "lemma": Wording("✓", "A step of other proofs. The kernel checked its derivation, which is all that they need."),
    "error": Wording("!", "It could not be checked, so it has no verdict."),
}
