import pytest

from claimbook.budget import Budget
from claimbook.numeric.enclosures import approximate
from claimbook.prove.methods.closed import prove_closed
from claimbook.read.parse import read_term


@pytest.mark.parametrize(
    "text",
    [
        "sqrt(2)**2 == 2",
        "cos(pi/2) == 0",
        "not log(1) < 0",
        "not sqrt(2)*sqrt(3) < sqrt(6)",
        "log(4) == 2*log(2) and exp(2*log(3)) <= 9",
        "exp(-1)**exp(-1) == exp(-1/E)",
        "sum((1/sqrt(k))**2 for k in range(1, 13)) == sum(1/k for k in range(1, 13))",
        "all(sqrt(k)**2 <= k for k in range(6))",
        "not (cos(pi/2) != 0 and tan(pi/2) > 0)",
        "floor(sqrt(2)/(541131238821888000 - 382637568482834149*sqrt(2))) == 1401",
        "cos(10**-400) < 1",
        "asin(5/13) + acos(5/13) + atan(2) + atan(3) == 5*pi/4",
        "acos(-3/5) - acos(4/5) == pi/2",
        "not atan(2) + atan(3) == -pi/4",
        "floor(log(1000)/log(10)) == 3",
        "sqrt(2 - sqrt(2)**2) + (1 if sin(pi) > 0 else 2) < 2.5",
        "cos(sqrt(3*pi/2)**2) == 0",
        "1/(1 + exp(-10**40)) < 1",
    ],
)
def test_proves_the_formula_and_not_its_negation(text):
    formula = read_term(text)
    proof = prove_closed(formula, Budget(10))
    assert proof.formula is formula
    assert not proof.hypotheses
    assert prove_closed(~formula, Budget(10)) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("pi", "3.14159265359"),
        ("100", "100"),
        ("1/4", "0.25"),
        ("cos(pi/2)", "0"),
        ("exp(1000)", "1.97007111402e+434"),
        ("log(0)", None),
    ],
)
def test_approximate(text, expected):
    assert approximate(read_term(text)) == expected
