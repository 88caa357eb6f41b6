"""Laws of the elementary functions, derived from the axioms. Calling a law on terms gives that instance, a theorem.

A law relates terms through guards (`z = x + y → exp z = exp x exp y`), so it fits however the arguments are spelled.
"""
