"""Algebra on terms that proves nothing: rational functions, solving, and the bridge to SymPy."""
