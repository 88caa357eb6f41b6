"""Proof search by calculus and interval arithmetic, guided by values at sample points. It starts in `search`."""
