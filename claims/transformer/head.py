"""The attention head of §3a, on the ball of states whose rows have norm at most R."""

from dataclasses import dataclass

from claimbook import *
from claimbook.theory.attention import Masks, attention_weights, scores
from claimbook.theory.norms import euclidean_norm, norm
from claimbook.theory.operators import affine, operator_bound, row_norm


@dataclass(frozen=True)
class Head:
    """The queries, keys, biases and mask of a head. Each w bounds the operator norm of its W."""

    n: Real
    d: Real
    d_k: Real
    W_Q: Matrix
    W_K: Matrix
    b_Q: Vector
    b_K: Vector
    B: Matrix
    E: Array
    R: Real
    w_Q: Real
    w_K: Real
    q_R: Real
    k_R: Real

    def state(self, name: str) -> Matrix:
        """Declare a state in the ball."""
        X = matrix(name, self.n, self.d)
        given(row_norm(X) <= self.R)
        return X

    def queries(self, X: Matrix) -> Matrix:
        return affine(X, self.W_Q, self.b_Q)

    def keys(self, X: Matrix) -> Matrix:
        return affine(X, self.W_K, self.b_K)

    def scores(self, X: Matrix) -> Matrix:
        return scores(self.queries(X), self.keys(X), self.B)

    def weights(self, X: Matrix) -> Matrix:
        return attention_weights(self.scores(X), self.E)

    def score_bound(self) -> Real:
        """Declare S, from a bound b on the permitted biases."""
        b, S = reals("b S")
        given(every(self.n, lambda i, j: implies(self.E[i, j], abs(self.B[i, j]) <= b)))
        given(S == self.q_R * self.k_R / sqrt(self.d_k) + b)
        return S

    def score_constant(self) -> Real:
        """Declare L_s."""
        L_s = real("L_s")
        given(L_s == (self.w_Q * self.k_R + self.q_R * self.w_K) / sqrt(self.d_k))
        return L_s


def head() -> Head:
    """Declare a head whose mask permits a key in every row."""
    n, d, d_k = sizes("n d d_k")
    (W_Q, W_K), (b_Q, b_K) = matrices("W_Q W_K", d, d_k), vectors("b_Q b_K", d_k)
    B, E = matrix("B", n, n), variable("E", Masks(n))
    R, w_Q, w_K, q_R, k_R = reals("R w_Q w_K q_R k_R")
    given(every(n, lambda i: some(n, lambda j: E[i, j])), operator_bound(W_Q, w_Q), operator_bound(W_K, w_K))
    given(q_R == R * w_Q + norm(b_Q), k_R == R * w_K + norm(b_K))
    return Head(n, d, d_k, W_Q, W_K, b_Q, b_K, B, E, R, w_Q, w_K, q_R, k_R)


ROTATION = [[0.6, 0.8], [-0.8, 0.6]]


@lemma("rotation-bound")
def rotation_bound() -> Formula:
    """A rotation stretches no vector."""
    return operator_bound(matrix_of(ROTATION), 1)


@rotation_bound.proof
def _(proof: Proof) -> None:
    with proof.block():
        x = vector("x", 2)
        proof.have(norm(x @ matrix_of(ROTATION)) == norm(x), by=unfold(euclidean_norm))


def illustrate(*claims: Claim, masked: bool = True) -> None:
    """Give each claim an instance: two tokens of width 2, with rotations for weights, and by default a causal mask."""

    def attach(stated: Claim) -> None:
        @stated.example
        def _(proof: Proof) -> None:
            values = {
                **dict.fromkeys(["n", "d", "d_k", "d_v"], 2), **dict.fromkeys(["w_Q", "w_K", "w_V", "i"], 1),
                **dict.fromkeys(["W_Q", "W_K", "W_V"], ROTATION), "b_Q": [3, 4], "b_K": [4, 3], "b_V": [-3, 4],
                **dict.fromkeys(["q_R", "k_R", "v_R", "D"], 10), "R": 5, "S": 100 / sqrt(2) + 2, "L_s": 20 / sqrt(2),
                "B": [[1, -1], [2, 1]], "b": 2, "E": [[true, false if masked else true], [true, true]],
                "X": [[3, 4], [1, 2]], "Y": [[1, 1], [2, -1]], "j": 0,
            }
            proof.take(**{name: values[name] for name in stated.variables})
            proof.have(operator_bound(matrix_of(ROTATION), 1), by=rotation_bound)

    for stated in claims:
        attach(stated)
