"""The lemmas that automatic proofs may try: those that no general method finds by itself."""

from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.theory.entropy import log_sum_exp_convex, pinsker, softmax_mean_floor, softmax_nonexpansive
from claimbook.theory.inequalities import holder


@cache
def library() -> list[Theorem]:
    return [
        kernel.borrow(lemma)
        for lemma in (pinsker, holder, log_sum_exp_convex, softmax_mean_floor, softmax_nonexpansive)
    ]
