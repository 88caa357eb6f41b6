"""The definitions say what NumPy and SciPy compute."""

import numpy as np
import pytest
from scipy import special, stats

from claimbook import vector_of
from claimbook.numeric import float_function
from claimbook.theory.entropy import entropy, kl_divergence, log_sum_exp, total_variation
from claimbook.theory.norms import norm
from claimbook.theory.softmax import softmax

P, Q, X = [0.5, 0, 0.125, 0.375], [0.25, 0.25, 0.4375, 0.0625], [1.5, -2, 0, 7.25]


def value(real):
    return float_function(real.term, [])()


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (lambda p, q, x: entropy(p), stats.entropy(P)),
        (lambda p, q, x: kl_divergence(p, q), stats.entropy(P, Q)),
        (lambda p, q, x: total_variation(p, q), np.abs(np.subtract(P, Q)).sum() / 2),
        (lambda p, q, x: log_sum_exp(x), special.logsumexp(X)),
        (lambda p, q, x: softmax(x)[1], special.softmax(X)[1]),
        (lambda p, q, x: norm(x, 1), np.linalg.norm(X, 1)),
        (lambda p, q, x: norm(x), np.linalg.norm(X)),
        (lambda p, q, x: norm(x, np.inf), np.linalg.norm(X, np.inf)),
    ],
)
def test_definition(ours, theirs):
    assert value(ours(*map(vector_of, (P, Q, X)))) == pytest.approx(theirs, rel=1e-12)


def test_divergence_has_no_value_where_only_the_second_vanishes():
    assert np.isnan(value(kl_divergence(vector_of(Q), vector_of(P))))
