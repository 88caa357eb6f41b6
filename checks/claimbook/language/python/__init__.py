"""Where Python's own reading of a claim module differs from what is written: late binding, and rounding."""
