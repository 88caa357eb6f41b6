"""The untrusted search for exact points: counterexamples, places where a claim is undefined, and examples."""

from claimbook.numeric.sampling.space import size_variables
from claimbook.refute.targets import Aim
from claimbook.refute.tiers import TIERS, UNCONFIRMED, Searcher

__all__ = ["TIERS", "UNCONFIRMED", "Aim", "Searcher", "size_variables"]
