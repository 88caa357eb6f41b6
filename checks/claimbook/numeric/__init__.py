"""Terms as fast Python functions, for searches, hints and plots. No verdict rests on a value computed here."""

from collections.abc import Callable, Sequence

from claimbook.numeric.arithmetic import FLOATS
from claimbook.numeric.program import Program
from claimbook.numeric.source import Unevaluable
from claimbook.terms import Term

__all__ = ["Unevaluable", "float_function"]


def float_function(term: Term, variables: Sequence[Term]) -> Callable[..., float]:
    """The term as a function of numbers, lists for vectors, and closed terms. It is nan where the term is undefined.

    A formula gives its margin, which is positive where it holds and negative where it fails. Quantifiers are
    sampled. Raises `Unevaluable` for a term that no computation can approach, such as a choice.
    """
    program = Program([term], variables, FLOATS)
    return lambda *values: program(values)[0]
