"""Arrays with equal entries are one value, wherever they stand."""

import pytest

from claimbook import *
from claimbook.budget import Budget
from claimbook.theory.norms import norm
from claimbook.theory.softmax import softmax
from claimbook.theory.stochastic import identity
from claimbook.verdict.decide import decide
from claimbook.verdict.ledger import Ledger


def through_the_identity():
    n, m = sizes("n m")
    x, f = vector("x", n), function("f", Vectors(n), Vectors(m))
    return f(identity(n) @ x) == f(x)


def listed_or_computed():
    f = function("f", Vectors(2), Vectors(3))
    return f([0, 1]) == f(vector_of(2, lambda i: i))


def in_a_set():
    A, B = matrices("A B", n := size("n"), n)
    K = function("K", Matrices(n, n), Truths)
    given(A == B, K(A))
    return K(B)


def nested():
    u, v = vectors("u v", n := size("n"))
    f, g = function("f", Vectors(n), Reals), function("g", Vectors(n), Vectors(n))
    given(u == v)
    return f(g(u)) == f(g(v))


def second_argument():
    u, v = vectors("u v", n := size("n"))
    f, t = function("f", Reals, Vectors(n), Reals), real("t")
    given(u - v == 0)
    return f(t, u) <= f(t, v)


def bound_map():
    x = vector("x", 2)
    return every(Maps(Vectors(2), Reals), lambda f: f(identity(2) @ x) == f(x))


def equal_maps():
    return map_of(Vectors(2), lambda u: identity(2) @ u) == map_of(Vectors(2), lambda u: u)


def identical_is_equal():
    x = vector("x", 2)
    return identical(identity(2) @ x, x)


@pytest.mark.parametrize(
    "statement",
    [
        through_the_identity,
        listed_or_computed,
        in_a_set,
        nested,
        second_argument,
        bound_map,
        equal_maps,
        identical_is_equal,
    ],
)
def test_a_map_agrees_on_equal_arrays(statement, verdict_of):
    assert verdict_of(claim("same", expect="proved")(statement)).verdict == "proved"


def test_a_map_still_tells_different_arrays_apart(verdict_of):
    @claim("different", expect="refuted")
    def different():
        x, f = vector("x", 2), function("f", Vectors(2), Reals)
        return f(2 * x) == f(x)

    assert verdict_of(different).verdict == "refuted"


def test_a_witness_cannot_read_beyond_its_argument(verdict_of):
    @claim("separated", expect="proved")
    def separated():
        return some(Maps(Vectors(2), Reals), lambda f: f([0, 1]) != f(vector_of(2, lambda i: i)))

    @separated.proof
    def _(proof):
        proof.conclude(by=witness(map_of(Vectors(2), lambda u: u[5])))

    assert verdict_of(separated).verdict in ("open", "error", "refuted")


def test_a_result_that_needs_it_applies_to_maps_that_are_written_out():
    @claim("equal-arguments", expect="proved")
    def equal_arguments():
        u, v = vectors("u v", n := size("n"))
        f = function("f", Vectors(n), Reals)
        given(u == v)
        return f(u) == f(v)

    def score(x):
        return norm(iterate(map_of(x.kind, softmax), 7 * x.size)(x)) + maximum(x.size, lambda i: x[i])

    @claim("equal-scores", expect="proved")
    def equal_scores():
        u, v = vectors("u v", size("n"))
        given(u == v)
        return implies(score(u) > 0, score(v) > 0)

    @equal_scores.proof
    def _(proof, u, v):
        proof.conclude(by=equal_arguments(u=u, v=v, f=lambda x: score(x)))

    decision = decide(equal_scores, Ledger(), Budget(10))
    assert decision.evidence.proof is not None
    assert "equal-arguments" in {lender.id for lender, _ in decision.evidence.proof.borrowed}
