"""The methods of proof, by family. Each is a row of `portfolio.METHODS`, and reaches the others only through it."""
