"""The lemmas that automatic proofs may try: those that no general method finds by itself."""

from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.theory.entropy import pinsker, softmax_nonexpansive
from claimbook.theory.inequalities import holder


@cache
def library() -> list[Theorem]:
    return [kernel.borrow(lemma) for lemma in (pinsker, holder, softmax_nonexpansive)]
