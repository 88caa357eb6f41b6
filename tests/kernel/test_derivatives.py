"""A derivative reads its function near the point, and nowhere else."""

from claimbook import *
from claimbook.budget import Budget
from claimbook.verdict.decide import decide
from claimbook.verdict.ledger import Ledger


def verdict(statement, seconds=10):
    return decide(claim("sample", expect="proved")(statement), Ledger(), Budget(seconds)).result.verdict


def test_a_function_may_have_no_value_far_away():
    def statement():
        given((x := real("x")) > 0)
        return derivative(lambda t: log(t), x) == 1 / x

    assert verdict(statement) == "proved"


def test_a_value_at_the_point_alone_is_not_enough():
    """With the kernel's value for the root of a negative number, the slope would be 0."""

    def statement():
        return has_derivative(lambda t: 0 * sqrt(t), 0, 0)

    assert verdict(statement, seconds=0.5) in ("open", "undefined")
