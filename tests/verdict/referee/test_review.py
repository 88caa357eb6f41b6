import subprocess
import sys

import pytest

import claimbook as cb
from claimbook.budget import Budget
from claimbook.read.parse import read_statement
from claimbook.report.review_text import closeness, review_lines
from claimbook.results import Result
from claimbook.verdict.decide import decide
from claimbook.verdict.ledger import Ledger
from claimbook.verdict.referee import review
from claimbook.verdict.referee.plotting import plot
from claimbook.verdict.referee.sides import both_sides
from claimbook.verdict.referee.tightness import tightness
from claimbook.verdict.referee.trusted import trusted_base


def reviewed(claim):
    result = decide(claim, Ledger(), Budget(10)).result
    assert result.verdict == claim.expect, result.reason
    return result, review(claim, result, Ledger(), Budget(10))


def test_each_hypothesis_is_tried_alone():
    @cb.claim("demo", expect="proved")
    def demo():
        x, y, z = cb.reals("x y z")
        cb.given(x >= 1, y != 0, z > 5)
        return x * x + y / y >= x + 1

    result, found = reviewed(demo)
    assert [need.outcome for need in found.hypotheses] == ["refuted", "undefined", "proved"]
    assert 0 < float(found.hypotheses[0].witness.values["x"]) < 1
    assert found.hypotheses[1].witness.values["y"] == "0"
    assert "z > 5 is not needed" in review_lines(found, result.formal)[2]
    assert set(result.trusts) <= {item.key for item in trusted_base().items}


def test_an_attained_bound_is_tight():
    (bound,) = tightness(read_statement("2*x*y <= x**2 + y**2"), Budget(5))
    assert bound.attained
    assert bound.at.values["x"] == bound.at.values["y"] != "0"


def test_sides_that_meet_only_at_zero_do_not_make_a_bound_tight():
    (bound,) = tightness(read_statement("x*y <= x**2 + y**2"), Budget(5))
    assert not bound.attained
    assert 0.45 < bound.ratio <= 0.5


def test_a_bound_that_is_only_approached_has_a_ratio_near_one():
    (bound,) = tightness(read_statement("x/(1 + x) < 1", ["x > 0"]), Budget(5))
    assert not bound.attained
    assert 0 < bound.gap < 0.001
    assert "is 1 − " in closeness(bound)


def test_a_bound_against_zero_has_a_gap():
    (bound,) = tightness(read_statement("x**2 + 2 > 0"), Budget(5))
    assert (bound.ratio, bound.gap) == (None, 2)


@cb.definition
def mean(x: cb.Vector) -> cb.Real:
    return cb.total(x.size, lambda i: x[i]) / x.size


@cb.claim("vectors", expect="refuted")
def about_vectors():
    x = cb.vector("lambda", cb.size("n"))
    cb.given(x >= 0)
    return mean(x) <= x[0]


@cb.claim("analytic", expect="refuted")
def analytic():
    x = cb.real("x")
    cb.given(x > 0)
    return cb.exp(x) <= 1 + x + x**2


@pytest.mark.parametrize("claim", [about_vectors, analytic])
def test_the_replay_script_stands_alone_and_can_fail(claim):
    script = reviewed(claim)[1].replay

    def run(text):
        return subprocess.run([sys.executable, "-c", text], capture_output=True, text=True)

    assert "claimbook" not in script
    assert run(script).stdout.endswith("The claim fails here.\n")
    assert "AssertionError" in run(script.replace("assert not", "assert")).stderr


def test_the_automatic_plot_keeps_to_the_hypotheses():
    drawn = both_sides(read_statement("x**2 <= x", ["x >= 0.25", "x <= 1"]), None)
    (squares,), (line,) = (trace.paths for trace in drawn.traces)
    assert (line[0], line[-1]) == ((0.25, 0.25), (1, 1))
    assert all(y == pytest.approx(x * x, rel=1e-5) for x, y in squares)


def test_a_curve_breaks_where_it_has_no_value():
    (trace,) = plot(cb.Figure("", cb.curve(lambda x: cb.sqrt(x * x - 1), -2, 2))).traces
    assert [(path[0][0], path[-1][0]) for path in trace.paths] == [(-2, -1), (1, 2)]


def test_a_region_is_outlined():
    (trace,) = plot(cb.Figure("", cb.region(lambda p, q: p * p + q * q < 1, x=(-2, 2), y=(-2, 2)))).traces
    (outline,) = trace.paths
    assert all(p * p + q * q == pytest.approx(1, abs=1e-3) for p, q in outline)


def test_a_cobweb_follows_the_orbit():
    orbit = plot(cb.Figure("", cb.cobweb(lambda x: -(x**3), -1, 1, start=1, steps=2))).traces[-1]
    assert orbit.paths == [[(1, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)]]


def test_a_series_runs_computed_functions():
    @cb.computed
    def ones(n: int) -> int:
        return n.bit_count()

    (trace,) = plot(cb.Figure("", cb.series(lambda n: 2 * ones(ones(n)), [1, 7]))).traces
    assert trace.paths == [[(1, 2), (7, 4)]]


def test_a_broken_figure_names_its_line_and_costs_only_itself():
    claim = cb.unformalised("vague", words="", reason="", needs="")
    claim.figure(lambda: cb.Figure("", cb.curve(lambda x: x, 1, 0)))
    claim.figure(lambda: cb.Figure("", cb.points([(0, 1 / 3)])))
    found = review(claim, Result("vague", "unformalised"), Ledger(), Budget(1))
    (fault,) = found.faults
    assert fault.startswith(f"test_review.py:{claim.place.line + 1}: a window runs from a lower")
    assert len(found.plots) == 1
