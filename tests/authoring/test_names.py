"""Two things with one name stay two things, and what is ignored still needs a value."""

import pytest

from claimbook import *


def powers_of(base):
    @computed
    def raised(n: int) -> int:
        return base**n

    return raised


@computed
def share(n: int) -> int:
    return 12 // n


@definition
def shifted(x: Real) -> Real:
    offset = x

    @definition
    def add_offset(x: Real) -> Real:
        return x + offset

    return add_offset(1)


@definition
def head_share(u: Vector) -> Real:
    @definition
    def scaled(w: Vector) -> Real:
        return total(w.size, lambda i: w[i]) / u.size

    return scaled(vector_of([u[0], u[1]]))


@definition
def at_inverse(f: Map, x: Real) -> Real:
    return f(1 / x)


@definition
def first(x: Real, ignored: Vector) -> Real:
    return x


@definition
def head(u: Vector) -> Real:
    return u[0]


@definition
def pick(c: Formula, u: Vector, v: Vector) -> Vector:
    return where(c, u, v)


def with_a_pole():
    return vector_of(2, lambda i: 1 / (1 - i))


two, three = powers_of(2), powers_of(3)
CASES = {
    "inner-parameter": (lambda: shifted(t := real("t")) == t + 1, "proved"),
    "inner-parameter-captured": (lambda: shifted(real("t")) == 2, "refuted"),
    "inner-size": (lambda: head_share(u := vector("u", 4)) == (u[0] + u[1]) / 4, "proved"),
    "inner-size-captured": (lambda: head_share(u := vector("u", 4)) == (u[0] + u[1]) / 2, "refuted"),
    "ignored": (lambda: map_of(Reals, lambda t: 1)(1 / real("x")) == 1, "undefined"),
    "ignored-but-defined": (lambda: map_of(Reals, lambda t: 1)(1 / exp(real("x"))) == 1, "proved"),
    "ignored-second": (lambda: map_of(Reals, lambda s, t: s)(1, log(real("x"))) == 1, "undefined"),
    "ignored-in-a-branch": (
        lambda: (lambda x: map_of(Reals, lambda t: where(x > 0, t, 1))(1 / x) > 0)(real("x")),
        "undefined",
    ),
    "ignored-in-a-definition": (lambda: at_inverse(lambda t: 1, real("x")) == 1, "undefined"),
    "ignored-in-a-composition": (lambda: compose(lambda t: 1, lambda t: 1 / t)(real("x")) == 1, "undefined"),
    "ignored-vector": (lambda: first(1, vector("v", 2) / real("x")) == 1, "undefined"),
    "ignored-by-a-map-on-vectors": (
        lambda: map_of(Vectors(2), lambda v: 1)(vector("v", 2) / real("x")) == 1,
        "undefined",
    ),
    "ignored-entry": (lambda: head(with_a_pole()) == 1, "undefined"),
    "ignored-entry-defined": (lambda: head(vector_of(2, lambda i: 1 / (1 + i))) == 1, "proved"),
    "ignored-entry-of-a-map": (lambda: map_of(Vectors(2), lambda v: v[0])(with_a_pole()) == 1, "undefined"),
    "ignored-vector-in-a-branch": (lambda: pick(true, u := vector("u", 2), with_a_pole()) == u, "undefined"),
    "ignored-in-an-empty-sum": (
        lambda: map_of(Reals, lambda t: total(0, lambda i: t))(1 / real("x")) == 0,
        "undefined",
    ),
    "ignored-divisor": (lambda: 0 * (5 // integer("n")) == 0, "undefined"),
    "remainder-of-a-plain-number": (lambda: (5 % exact(3) == 2) & (-5 // exact(3) == -2), "proved"),
    "namesakes": (lambda: two(3) == three(3), "refuted"),
    "namesakes-apart": (lambda: two(two(2)) + 11 == three(3), "proved"),
    "computation-fails": (lambda: share(integer("n")) ** 2 >= 0, "undefined"),
    "computation-guarded": (lambda: every(3, lambda k: implies(k > 0, share(k) >= 6)), "proved"),
    "computation-not-run": (lambda: share(size("n")) ** 2 >= 0, "open"),
    "computation-false": (lambda: share(size("n")) >= 4, "refuted"),
}


@pytest.mark.parametrize("id", CASES)
def test_the_verdict(verdict_of, id):
    statement, outcome = CASES[id]
    assert verdict_of(claim(id, expect="proved")(statement), 2).outcome == outcome


def test_a_symbol_is_not_mistaken_for_a_computation_or_a_variable():
    share(1)
    with pytest.raises(ClaimbookError, match="names a computation"):
        symbol("share", Maps(Integers, Integers))
    with pytest.raises(ClaimbookError, match="names a symbol"):
        claim("alike", expect="open")(lambda: symbol("c", Reals) == real("c")).statement  # noqa: B018


def test_a_lemma_about_one_space_serves_no_other(verdict_of):
    S = space("S")

    @cited("single", source="By assumption, S has one point")
    def single():
        return variable("p", S) == symbol("only", S)

    @lemma("all-equal")
    def all_equal():
        return variable("p", S) == variable("q", S)

    all_equal.proof(lambda proof, p, q: proof.conclude(by=[single(p=p), single(p=q)]))
    a, b = symbol("a", Reals), symbol("b", Reals)
    collapse = claim("collapse", expect="open")(lambda: a == b)
    collapse.proof(lambda proof: proof.conclude(by=all_equal(p=a, q=b)))
    with pytest.raises(ClaimbookError, match="holds of that space only"):
        verdict_of(collapse)
