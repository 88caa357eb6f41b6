"""The prover that closes the steps of written proofs: quantifiers, definitions, sums and recursion, then a solver."""
