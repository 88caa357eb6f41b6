"""Each function has mpmath's values and domain, on numbers and on each entry of an array."""

import math
from fractions import Fraction

import numpy as np
import pytest

import claimbook
from claimbook import ClaimbookError, binomial, every, exact, factorial, matrix_of, some, span, total, vector_of
from claimbook.language.elementary import ELEMENTARY
from claimbook.printing import to_latex, to_text
from claimbook.report.book.mathml import typeset

from ..fuzz.arithmetic import Undefined, close, inexact, mp, unbounded
from ..fuzz.term_values import Evaluation
from ..fuzz.text_values import reference

POINTS = [Fraction(text) for text in ("-8", "-3/2", "-1", "-1/3", "0", "1/10", "1", "2", "27")]
OF_ONE_NUMBER = sorted(set(ELEMENTARY) - {"binomial", "factorial"})


def value(expression):
    return Evaluation({}, strict=True, compute=unbounded).value(expression.term)


def outcome(compute, *arguments):
    try:
        return compute(*arguments)
    except Undefined:
        return None


@pytest.mark.parametrize("name", OF_ONE_NUMBER)
def test_values_and_domain(name):
    function = getattr(claimbook, name)
    for x in POINTS:
        ours, theirs = outcome(value, function(exact(x))), outcome(reference, name, x)
        assert (ours is None) == (theirs is None), x
        assert ours is None or close(ours, theirs), x


@pytest.mark.parametrize("name", OF_ONE_NUMBER)
def test_an_array_is_taken_entry_by_entry(name):
    function, x = ELEMENTARY[name], Fraction(3, 2) if name == "acosh" else Fraction(1, 3)
    applied = function(matrix_of([[7, 7], [x, 7]]))
    assert close(value(applied[1, 0]), reference(name, x))
    assert to_text(applied.term).startswith(f"{name}(")
    assert "<math" in typeset(to_latex(applied.term)) and "<math" in typeset(to_latex(function(exact(x)).term))


def test_factorial_and_binomial():
    assert [outcome(value, factorial(n)) for n in range(-1, 7)] == [None, *map(math.factorial, range(7))]
    assert all(value(binomial(n, k)) == math.comb(n, k) for n in range(7) for k in range(9))
    assert all(close(value(binomial(n, k)), mp.binomial(inexact(n), k)) for n in POINTS for k in range(4))
    assert value(binomial(5, -1)) == 0
    with pytest.raises(ClaimbookError, match="expected an integer"):
        factorial(0.5)


def test_powers_magnitudes_and_sums_of_arrays_are_numpys():
    rows = [[1, -2, 3], [-4, 5, 0]]
    A, array = matrix_of(rows), np.array(rows, dtype=float)
    cases = [
        (abs(A[1]), abs(array[1])),
        (A[0] ** 3, array[0] ** 3),
        (2 ** A[0], 2 ** array[0]),
        (A[0] ** A[1], array[0] ** array[1]),
        (total(2, lambda t: (t + 1) * A[t]), array[0] + 2 * array[1]),
        (total((2, span(1, 3)), lambda s, t: t * A + s)[1], (6 * array + 2)[1]),
    ]
    for ours, theirs in cases:
        assert [float(value(entry)) for entry in ours] == list(theirs)
    assert to_text(((-A[0]) ** 2 + total(2, lambda t: A[t])).term).count("sum(") == 1


def test_only_a_quantifier_runs_to_infinity():
    assert to_text(every(span(3, math.inf), lambda m: m > 2).term) == "all(m > 2 for m in integer if m >= 3)"
    assert to_text(some(span(3, math.inf), lambda m: m == 9).term) == "any(m >= 3 and m == 9 for m in integer)"
    with pytest.raises(ClaimbookError, match="only a quantifier"):
        total(span(0, math.inf), lambda k: vector_of([1])[0])
