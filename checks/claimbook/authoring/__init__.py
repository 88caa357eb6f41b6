"""What a claim module declares: claims, lemmas, citations, computations and their proofs."""

from claimbook.authoring.claims import Claim, Document

__all__ = ["Claim", "Document"]
