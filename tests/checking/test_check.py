import pytest
import sympy as sp

from claimbook import ClaimbookError, check


def test_only_a_proof_is_true():
    assert check("log(x) <= x - 1", "x > 0")
    assert not check("log(x) < x - 1", "x > 0")


def test_a_length_needs_its_vector_to_have_a_value():
    assert check("len(u/x) == n", vectors={"u": "n"}).verdict == "undefined"
    assert check("len(u/x) == n", "x > 0", vectors={"u": "n"})
    assert check("sum(1 for j in range(len(A[0]))) == 3", vectors={"A": "2, 3"})


def test_a_loop_or_a_size_needs_its_vector_to_have_a_value():
    for claim in ("sum(1 for z in u/x) == 2", "(u/x).size == 2", "len([1 for z in u/x]) == 2"):
        assert check(claim, vectors={"u": 2}).verdict == "undefined"
    assert check("[z*x for z in u/x] == u", "x > 0", vectors={"u": 2})


def test_no_length_is_negative():
    assert check("len([i for i in range(3, 1)]) == 0")
    assert check("len([i for i in range(k)]) >= 0", integers=["k"])
    assert check("len([u[i] for i in range(n - 1)]) == n - 1", vectors={"u": "n"})


def test_sympy_symbols_bring_their_assumptions():
    n, x = sp.Symbol("n", integer=True), sp.Symbol("x")
    assert check(n**2 >= n).verdict == "proved"
    assert check(x**2 >= x, [x > 0, "x < 1"]).witness == {"x": "0.5"}


def test_the_answer_shows_how_it_was_read_and_both_sides():
    text = str(check("x² ≥ x", "x > 0"))
    assert text.startswith("refuted")
    assert "x**2 >= x" in text
    assert "x**2 = 0.25" in text


def test_a_notebook_gets_typeset_mathematics():
    page = check("x**2 < x")._repr_html_()
    assert "<msup>" in page
    assert "refuted" in page


def test_unreadable_input_raises():
    with pytest.raises(ClaimbookError, match="column 4"):
        check("1/2x >= 0")


@pytest.mark.parametrize("timeout", [None, "3", 0, float("inf"), float("nan")])
def test_a_timeout_is_a_number_of_seconds(timeout):
    with pytest.raises(ClaimbookError, match="number of seconds"):
        check("x >= x", timeout=timeout)


def test_variables_have_kinds():
    assert check("x @ y <= norm(x)*norm(y)", variables={"x y": "real[n]"})
    assert check("k**2 >= k", variables="k: integer")
    assert check("f(x) <= f(x + 1)", variables=["f: real -> real"]).verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("eˣ >= 1 + x", [], "proved"),
        ("(x + e)**2 >= 0", [], "proved"),
        ("x*e < 1", [], "refuted"),
        ("e > 2", ["e > 0"], "refuted"),
        ("a + b + c + d + e > a + b + c + d", [], "refuted"),
    ],
)
def test_a_free_e_gets_a_verdict_that_holds_on_each_reading(claim, given, verdict):
    assert check(claim, given).verdict == verdict


@pytest.mark.parametrize(("claim", "given"), [("x*exp(-x) <= 1/e", []), ("log(x) > 1", ["x > e"]), ("e^2 > 7", [])])
def test_a_verdict_that_depends_on_e_is_not_given(claim, given):
    with pytest.raises(ClaimbookError, match="Euler"):
        check(claim, given)


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("forall t > 0: exists u: u^2 = t", "proved"),
        ("exists u: u^2 = t", "refuted"),
        ("a < b implies exists c: a < c < b", "proved"),
        ("forall eps > 0: exists n in integer: n > 0 and 1/n < eps", "proved"),
        ("exists u, v: u*v = t and u > 0", "proved"),
        ("any(all(u**2 >= c for u in real) for c in real)", "proved"),
        ("derivative(sigmoid, t) <= 1/4", "proved"),
        ("derivative(sigmoid, t) <= 1/5", "refuted"),
        ("binomial(5, 2) = 10 and asinh(t)*t >= 0", "proved"),
    ],
)
def test_quantifiers_and_derivatives_are_decided(claim, verdict):
    assert check(claim).verdict == verdict


def test_long_input_gets_a_verdict():
    assert check(" and ".join(f"x>-{k % 90}" for k in range(1800)), "x > 0")
    assert check(" and ".join(f"1/x>-{k}" for k in range(300)), "x > 0")
    assert check(" + ".join(["x"] * 3900) + " == 3900*x")


def test_undefined_wins_over_refuted():
    assert check("1/(x - 1234.5) > 7", "x >= 0").witness == {"x": "1234.5"}


def test_an_undefined_claim_names_the_term_that_has_no_value():
    answer = check("log(x*y) == log(x) + log(y)", "x*y > 0")
    assert answer.result.reason == "log(x) has no value at the witness: it needs x > 0"


def test_a_witness_holds_no_maximum_over_its_other_values():
    claim = "y/pi + max(v[i] for i in range(n)) != -1"
    answer = check(claim, ["x <= y - x", "tan(3) >= x"], vectors={"v": "n"})
    assert answer.verdict == "refuted"
    assert "range" not in str(answer.result.witness.values)


def test_a_claim_proved_only_at_small_sizes_is_bounded():
    answer = check("sum(sin(i**2) for i in range(n))**2 != 3", "n >= 2", integers="n", timeout=3)
    assert answer.verdict == "bounded"
    assert answer.result.scope.startswith("n = 2, 3")


def test_a_proof_with_no_instance_is_open():
    answer = check("a > 0", ["a > 0", "b > 0", "c > 0", "a**3 + b**3 == c**3"], integers=["a", "b", "c"], timeout=1)
    assert answer.verdict == "open"
    assert "instance" in answer.result.reason


@pytest.mark.parametrize("claim", ["exp(exp(exp(exp(99)))) > 3**x**99999", "sum(sin(i) for i in range(10**15)) < 9"])
def test_huge_values_never_crash(claim):
    assert check(claim, timeout=0.5).verdict in ("open", "refuted")
