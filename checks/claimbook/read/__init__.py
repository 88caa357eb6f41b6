"""Reading statements that are typed as text or built with SymPy."""
