"""The library's layers and norms compute what NumPy and SciPy do."""

import numpy as np
import pytest
from scipy import special
from scipy.spatial.distance import cdist

from claimbook import array_of, false, matrix_of, true, vector_of
from claimbook.numeric import float_function
from claimbook.theory.attention import attention_weights, count, masked_softmax, scores
from claimbook.theory.normalisation import centred, layer_norm, rms_norm
from claimbook.theory.norms import norm
from claimbook.theory.operators import affine, row_norm
from claimbook.theory.softmax import softmax
from claimbook.theory.stochastic import distribution, identity, stochastic
from claimbook.theory.topology import row_distance, vector_distance

EPSILON = 0.125
SHAPES = [(1, 1), (2, 5), (4, 3)]


def sample(seed, *shape):
    """Eighths, which a statement reads exactly."""
    return np.random.default_rng(seed).integers(-24, 25, shape) / 8


def ours(array):
    return (vector_of if array.ndim == 1 else matrix_of)(array.tolist())


def mask(allowed):
    return array_of(_truths(allowed.tolist()))


def _truths(entries):
    return [_truths(entry) for entry in entries] if isinstance(entries, list) else true if entries else false


def computed(value):
    return np.array([computed(entry) for entry in value]) if value.kind.shape else float_function(value.term, [])()


def assert_same(value, expected):
    np.testing.assert_allclose(computed(value), expected, rtol=1e-12, atol=1e-14, strict=True)


@pytest.mark.parametrize("d", [1, 2, 7])
class TestVectors:
    @pytest.mark.parametrize("order", [1, 2, np.inf])
    def test_norm(self, d, order):
        x = sample(1, d)
        assert_same(norm(ours(x), order), np.linalg.norm(x, order))

    def test_distance(self, d):
        x, y = sample(2, 2, d)
        assert_same(vector_distance(d)(ours(x), ours(y)), cdist([x], [y])[0, 0])

    def test_softmax(self, d):
        x = sample(3, d)
        assert_same(softmax(ours(x)), special.softmax(x))

    def test_masked_softmax_is_softmax_with_minus_infinity(self, d):
        x, allowed = sample(4, d), np.arange(d) % 3 != 1
        assert_same(masked_softmax(ours(x), mask(allowed)), special.softmax(np.where(allowed, x, -np.inf)))
        assert computed(count(mask(allowed))) == allowed.sum()

    def test_rms_norm(self, d):
        x = sample(5, d)
        assert_same(rms_norm(ours(x), EPSILON), x / np.sqrt(np.mean(x**2) + EPSILON))

    def test_layer_norm_uses_the_population_variance(self, d):
        x, gain, bias = sample(6, 3, d)
        assert_same(centred(ours(x)), x - x.mean())
        expected = gain * (x - x.mean()) / np.sqrt(x.var() + EPSILON) + bias
        assert_same(layer_norm(ours(x), ours(gain), ours(bias), EPSILON), expected)


@pytest.mark.parametrize(("n", "d"), SHAPES)
class TestMatrices:
    def test_row_norm_and_distance(self, n, d):
        X, Y = sample(7, 2, n, d)
        assert_same(row_norm(ours(X)), np.linalg.norm(X, axis=1).max())
        assert_same(row_distance(n, d)(ours(X), ours(Y)), cdist(X, Y).diagonal().max())

    def test_affine_adds_the_bias_to_each_row(self, n, d):
        X, W, b = sample(8, n, d), sample(9, d, n), sample(10, n)
        assert_same(affine(ours(X), ours(W), ours(b)), X @ W + b)

    def test_causal_attention(self, n, d):
        (Q, K, V), B, causal = sample(11, 3, n, d), sample(12, n, n), np.tri(n, dtype=bool)
        expected = special.softmax(np.where(causal, Q @ K.T / np.sqrt(d) + B, -np.inf), axis=1) @ V
        assert_same(attention_weights(scores(ours(Q), ours(K), ours(B)), mask(causal)) @ ours(V), expected)

    def test_identity(self, n, d):
        np.testing.assert_array_equal(computed(identity(n)), np.eye(n))


def test_masked_softmax_has_no_value_on_an_empty_support():
    assert np.isnan(computed(masked_softmax(vector_of([1, 2]), array_of([false, false]))[0]))


@pytest.mark.parametrize(
    "rows",
    [
        [[0.25, 0.75], [1, 0]],
        [[0.25, 0.5, 0.25]],
        [[0.25, 1], [0.75, 0]],  # the columns sum to 1
        [[1.5, -0.5], [0, 1]],
        [[0.5, 0.5], [0.5, 0.25]],
    ],
)
def test_stochastic_means_rows_are_distributions(rows):
    A = np.array(rows, dtype=float)
    each = (A >= 0).all(axis=1) & (A.sum(axis=1) == 1)
    assert [computed(distribution(ours(row))) > 0 for row in A] == each.tolist()
    assert (computed(stochastic(ours(A))) > 0) == each.all()
