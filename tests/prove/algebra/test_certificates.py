"""The two searches for certificates, with no solver to fall back on."""

import pytest

from claimbook.budget import Budget
from claimbook.kernel.normal import normal
from claimbook.prove.methods.algebra.problem import Memory, Problem
from claimbook.prove.methods.algebra.setting import Setting
from claimbook.prove.methods.algebra.squares import by_squares
from claimbook.prove.methods.algebra.symmetry import by_ordered_cones

ORTHANT = "a >= 0; b >= 0; c >= 0"


@pytest.mark.parametrize(
    ("method", "text", "holds"),
    [
        (by_squares, "x**4 + y**4 + 2 >= 4*x*y", True),
        (by_squares, "x**4 + y**4 + 1.999 >= 4*x*y", False),
        (by_squares, "x**4*y**2 + x**2*y**4 + 1 >= 3*x**2*y**2", True),
        (by_squares, "x**2 + y**2 == 2; 2 >= x + y", True),
        (by_squares, "x**2 - x + 1 > 0", True),
        (by_squares, "x**2 - 2*x + 1 > 0", False),
        (
            by_squares,
            f"{ORTHANT}; a > 0; a**3 + b**3 + c**3 + 3*a*b*c >= a*b*(a + b) + b*c*(b + c) + c*a*(c + a)",
            True,
        ),
        (by_ordered_cones, f"{ORTHANT}; 4*(a + b + c)**3 >= 27*(a**2*b + b**2*c + c**2*a + a*b*c)", True),
        (by_ordered_cones, f"{ORTHANT}; a**3 + b**3 + c**3 > 3*a*b*c", False),
        (by_ordered_cones, "0 <= x <= 1; 0 <= y <= 1; 1 + x*y >= x + y", True),
        (by_ordered_cones, "x**2 + y**2 >= x*y", True),
    ],
)
def test_a_certificate_is_found_exactly_when_the_claim_holds(method, text, holds, read):
    goal, facts = read(text)
    budget, setting = Budget(20), Setting(facts)
    gap = normal(goal.args[0] - goal.args[1])
    problem = Problem(gap, goal.op == "gt", setting, budget, 1, lambda _: None, Memory(budget))
    proof = method(problem, setting.constraints)
    assert (proof and proof.formula) is (problem.formula if holds else None)
