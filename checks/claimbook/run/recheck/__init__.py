"""Replaying stored evidence with a second solver.

`dossier` loads the claim modules, in a process of its own, and reduces them to plain data. `replaying` then runs in
processes that have never imported a claim module or any search code.
"""
