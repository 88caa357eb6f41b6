"""The trusted base: every way to make a theorem.

Functions are total here. Off its domain a function has some fixed value, with 1/0 = 0 and the root of a negative
number 0; `definedness` states the separate theorem that a claim never reaches such a value.
"""

from claimbook.kernel.axioms import axiom
from claimbook.kernel.bisection import bisect
from claimbook.kernel.calculus import differentiate
from claimbook.kernel.evaluation import evaluate
from claimbook.kernel.limits import limit
from claimbook.kernel.rules import (
    assume,
    borrow,
    choice,
    discharge,
    extensionality,
    generalise,
    modus_ponens,
    normalise,
    peel,
    remark,
    rewrite,
    specialise,
    specialise_sort,
    unfold,
)
from claimbook.kernel.solver import smt
from claimbook.kernel.theorem import Rejected, Theorem

__all__ = [
    "Rejected",
    "Theorem",
    "assume",
    "axiom",
    "bisect",
    "borrow",
    "choice",
    "differentiate",
    "discharge",
    "evaluate",
    "extensionality",
    "generalise",
    "limit",
    "modus_ponens",
    "normalise",
    "peel",
    "remark",
    "rewrite",
    "smt",
    "specialise",
    "specialise_sort",
    "unfold",
]
