import re
from dataclasses import dataclass
from inspect import currentframe

import numpy as np
import pytest

from claimbook import *
from claimbook.refute import UNCONFIRMED
from claimbook.theory.inequalities import triangle
from claimbook.verdict.automatic import Gathering


def next_line():
    return currentframe().f_back.f_lineno + 1


def positive_pair():
    @claim("pair", expect="proved")
    def pair():
        x, y = reals("x y")
        given(x > 0, y > 0)
        return x + y > 0

    return pair


def test_each_kind_of_step_is_in_the_derivation(verdict_of):
    @claim("gauss", expect="proved")
    def gauss():
        n = size("n")
        return some(Reals, lambda c: total(n, lambda i: i) <= c * n**2)

    @gauss.proof
    def _(proof, n):
        closed = proof.induct(lambda k: 2 * total(k, lambda i: i) == k * (k - 1))
        half = proof.let("half", exact(1) / 2)
        c = proof.obtain(Reals, lambda c: c == half, by=witness(half))
        proof.chain(total(n, lambda i: i), "==", n * (n - 1) / 2, closed(n), "<=", c * n**2, why="drop a term")
        proof.conclude(by=witness(c))

    result = verdict_of(gauss)
    assert result.verdict == "proved"
    assert [step.kind for step in result.derivation] == ["induction", "let", "obtain", "chain", "conclude"]
    assert result.derivation[3].note == "drop a term"


def test_a_false_step_gives_its_line_and_values(verdict_of):
    pair, lines = positive_pair(), []

    @pair.proof
    def _(proof, x, y):
        lines.append(next_line())
        proof.have(x >= y)

    result = verdict_of(pair)
    assert (result.verdict, result.fault.line) == ("error", lines[0])
    assert "the step is false: x >= y" in result.reason
    assert "x == " in result.reason


def test_a_missing_side_condition_is_named(verdict_of):
    special = symbol("special", Maps(Reals, Truths))

    @cited("large-is-special", source="a textbook")
    def large_is_special():
        given((z := real("z")) > 1)
        return special(z)

    pair = positive_pair()
    pair.proof(lambda proof, x: proof.have(special(x), by=large_is_special(z=x)))
    assert "a side condition is missing: x > 1" in verdict_of(pair).reason


def test_an_undecided_step_leaves_the_claim_open(verdict_of):
    pair, unknown = positive_pair(), symbol("unknown", Truths)
    pair.proof(lambda proof: proof.have(unknown))
    result = verdict_of(pair)
    assert result.verdict == "open"
    assert "the step is undecided: unknown" in result.reason


def test_a_counterexample_may_choose_the_space_and_a_map(verdict_of):
    @claim("all-maps-fix", expect="refuted")
    def fixed():
        S = space("S")
        return function("f", S, S)(p := variable("p", S)) == p

    fixed.counterexample(lambda proof: proof.take(S=Integers, f=lambda k: k + 1, p=0))
    result = verdict_of(fixed)
    assert (result.verdict, result.witness.values["p"]) == ("refuted", "0")
    assert re.fullmatch(r"lambda (\w): \1 \+ 1", result.witness.values["f"])  # equal terms share a parameter's name


def test_a_wrong_counterexample_is_an_error(verdict_of):
    pair = positive_pair()
    pair.counterexample(lambda proof: proof.take(x=1, y=1))
    assert verdict_of(pair).verdict == "error"


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (lambda x, v, w: x > 0 and x < 1, r"\(a\) & \(b\)"),
        (lambda x, v, w: 0 < x < 1, r"\(0 < x\) & \(x < 1\)"),
        (lambda x, v, w: (x if x > 0 else -x) >= 0, "where"),
        (lambda x, v, w: max(x, 0) >= 0, "larger"),
        (lambda x, v, w: x > 0 & x < 1, "parentheses"),
        (lambda x, v, w: x**2 >= 1 / 3, "rounded float"),
        (lambda x, v, w: x ^ 2 >= 0, r"write `\*\*`"),
        (lambda x, v, w: v @ w >= 0, "sizes n and m do not match"),
        (lambda x, v, w: sum(v) >= 0, "total"),
        (lambda x, v, w: sum(v[i] for i in range(v.size)) >= 0, "total"),
        (lambda x, v, w: v[-1] >= 0, "n - 1"),
        (lambda x, v, w: v[x] >= 0, "expected an integer"),
        (lambda x, v, w: x + 1, "expected a formula"),
        (lambda x, v, w: None, "returns nothing"),
        (lambda x, v, w: real("x") > 0, "declared twice"),
        (lambda x, v, w: real("a b") > 0, "plural"),
        (lambda x, v, w: total(v.size, v[0]) > 0, "lambda i"),
        (lambda x, v, w: np.dot(v, v) >= 0, "NumPy cannot"),
        (lambda x, v, w: np.inner(v, v) >= 0, "NumPy cannot"),
        (lambda x, v, w: np.transpose(v) >= 0, "NumPy cannot"),
        (lambda x, v, w: np.dot(vector_of([x, 1]), vector_of([x, 1])) >= 0, "NumPy cannot"),
        (lambda x, v, w: np.exp(x) > 0, "NumPy cannot"),
        (lambda x, v, w: np.sum(v) > 0, "NumPy cannot"),
        (lambda x, v, w: np.ones(2) @ v > 0, "vector_of"),
        (lambda x, v, w: len(v) > x, r"x\.size"),
        (lambda x, v, w: v[:2] >= 0, "no slices"),
        (lambda x, v, w: larger(v, 0) > 0, "`v` is a vector; to act on each entry"),
        (lambda x, v, w: v[matrix("A", 2, 2)] > 0, "`A` is a matrix"),
        (lambda x, v, w: (x > 0, x < 1), "both"),
        (lambda x, v, w: total(v.size, lambda i: None) > 0, "`return` missing"),
        (lambda x, v, w: definition(lambda t: None)(x) > 0, "definition .* returns nothing"),
    ],
)
def test_a_mistake_in_a_statement_names_its_remedy(statement, message):
    mistaken = claim("mistaken", expect="proved")(
        lambda: statement(real("x"), vector("v", size("n")), vector("w", size("m")))
    )
    with pytest.raises(ClaimbookError, match=message):
        _ = mistaken.statement


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (lambda proof, z: None, "`z` is not a variable here; there are: x, y"),
        (lambda proof, x: proof.have(x > 0, by="no-such-lemma"), "no claim or lemma"),
        (lambda proof, x: proof.have(x > 0, by=triangle(z=x)), "has no variable `z`"),
        (lambda proof, x: proof.have(x > 0, by=3), "`by` takes"),
        (lambda proof, x: proof.chain(x, "<", x + 1, ">", x), "one way"),
        (lambda proof, x: proof.chain(x, x + 1), "alternates"),
        (lambda proof: proof.obtain(Reals, lambda x: x > 0, by=witness(1)), "already in use"),
        (lambda proof: real("z"), "proof.block"),
        (lambda x: None, "first parameter is the proof"),
        (lambda: None, "first parameter is the proof"),
        (lambda proof, x: proof.have(x > y), "uses `y`; add it"),
        (lambda proof, x: proof.have(x > 0, by=triangle(x)), "`name=value`; it has n, x"),
        (lambda proof, x: proof.have(x > 0, by=triangle(x=x)), "`x` of `triangle`: expected a vector"),
    ],
)
def test_a_mistake_in_a_proof_names_its_remedy(verdict_of, script, message):
    pair = positive_pair()
    pair.proof(script)
    with pytest.raises(ClaimbookError, match=message):
        verdict_of(pair)


def test_a_numpy_float_is_a_number():
    assert (np.float64(2) * pi).term is (2 * pi).term
    assert (np.float64(2) <= pi).term is (pi >= 2).term


@pytest.mark.parametrize(("bound", "verdict"), [(2, "proved"), (1, "refuted")])
def test_a_number_divides_by_each_entry(verdict_of, bound, verdict):
    @claim("reciprocals", expect=verdict)
    def reciprocals():
        v = vector("v", size("n"))
        given(v >= 1)
        return 2 / v <= bound

    assert verdict_of(reciprocals).verdict == verdict


def test_a_typed_decimal_is_exact():
    assert exact(0.1).term is exact("1/10").term


def test_a_dataclass_parameter_gathers_the_variables_that_it_names(verdict_of):
    @dataclass
    class Both:
        x: Real
        y: Real

    pair = positive_pair()

    @pair.proof
    def _(proof, numbers: Both):
        proof.have(numbers.x * numbers.y > 0)

    assert verdict_of(pair).derivation[0].formula.text == "x*y > 0"


def test_rounding_error_is_not_reported_against_a_proof(verdict_of, monkeypatch):
    monkeypatch.setattr(Gathering, "searched", ["Tried 9 points.", UNCONFIRMED])
    proved = claim("square", expect="proved")(lambda: real("x") ** 2 >= 0)
    unknown = claim("unknown", expect="open")(lambda: symbol("s", Reals) > 0)
    assert verdict_of(proved).searched == ["Tried 9 points."]
    assert UNCONFIRMED in verdict_of(unknown, 0.5).searched


def test_a_failed_link_is_shown_in_the_authors_names(verdict_of):
    @claim("halved", expect="proved")
    def halved():
        x = vector("x", n := size("n"))
        return total(n, lambda i: x[i] ** 2) >= 0

    @halved.proof
    def _(proof, n, x):
        energy = total(n, lambda i: x[i] ** 2)
        positive = proof.have(energy >= 0)
        proof.chain(0, "<=", energy, [positive, positive], "<=", energy / 2)

    first, second = verdict_of(halved).reason.splitlines()
    assert first == "the step is false: energy <= energy/2 (link 2 of the chain)"
    assert "the left side is" in second


def test_a_derivative_can_be_unfolded(verdict_of):
    @claim("near-tangent", expect="proved")
    def near_tangent():
        f = function("f", Reals, Reals)
        given(has_derivative(f, 0, 0))
        return some(Reals, lambda δ: (δ > 0) & every(Reals, lambda y: implies(abs(y) < δ, abs(f(y) - f(0)) <= abs(y))))

    near_tangent.proof(lambda proof: proof.conclude(by=[unfold(has_derivative), witness(1)]))
    assert verdict_of(near_tangent).verdict == "proved"
