"""The untrusted search for exact points: counterexamples, places where a claim is undefined, and examples."""

from claimbook.refute.space import size_variables
from claimbook.refute.targets import Aim
from claimbook.refute.tiers import TIERS, UNCONFIRMED, Search, Searcher, search

__all__ = ["TIERS", "UNCONFIRMED", "Aim", "Search", "Searcher", "search", "size_variables"]
