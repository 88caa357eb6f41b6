import pytest

from claimbook import kernel
from claimbook.kernel import Rejected
from claimbook.read.parse import read_term
from claimbook.terms import INT, REAL, Definition, apply, call, eq, lam, make, num, var


def truth(formula, precision=128):
    formula = read_term(formula) if isinstance(formula, str) else formula
    try:
        return kernel.evaluate(formula, precision).formula is formula
    except Rejected:
        return None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3987**12 + 4365**12 == 4472**12", False),
        ("0.1 + 0.2 == 0.3", True),
        ("exp(pi*sqrt(163)) < 262537412640768744", True),
        ("exp(2**-50) <= 1 + 2**-50", False),
        ("0**0 == 1 and (-1)**(10**30 + 1) == -1 and (-2)**-3 == -1/8 and 0**0.5 == 0", True),
        ("floor(-7/2) == -4 and ceil(-7/2) == -3 and floor(100*pi) == 314", True),
        ("sqrt(9/4) == 1.5 and abs(-3) == 3 and min(pi, 3) == 3 and max(pi, 3) > 3", True),
        ("log(1) < 0", False),
        ("sum(i for i in range(5, 2)) == 0 and prod(i for i in range(0)) == 1", True),
        ("max(sin(i) for i in range(2000)) < 1 and min(-i for i in range(3)) == -2", True),
        ("all(i*i >= i for i in range(100)) and not any(i > 5 for i in range(6))", True),
        ("1 > 2 and sqrt(2)**2 == 2", False),
        ("sqrt(2)**2 == 2 or 1 < 2", True),
    ],
)
def test_decides(text, expected):
    assert truth(text) is expected


@pytest.mark.parametrize(
    "text",
    [
        "sqrt(2)**2 == 2",
        "not sqrt(2)**2 == 2",
        "sqrt(2)**2 < 2 or 1 > 2",
        "sqrt(-1)**0 == 1",
        "0*log(0) == 0",
        "1/0 == 0",
        "1/sin(pi) > 0",
        "tan(pi/2)**2 >= 0",
        "asin(1.001) > 0",
        "(-8)**(1/3) < 0",
        "0**-1 == 0",
        "floor(sqrt(2)**2) == 2",
        "floor(sqrt(2)**2) == 1",
        "max(2, sqrt(2)**2) <= 2",
        "(1 if sin(pi) > 0 else 2) == 2",
        "max(i for i in range(0)) == 0",
        "floor(exp(exp(50))) == 0",
    ],
)
def test_a_tie_or_a_missing_value_is_unknown(text):
    assert truth(text) is None


def test_a_tower_of_powers_is_unknown():
    assert truth(eq(num(9) ** (num(9) ** (num(9) ** 9)), 1)) is None


def test_a_free_variable_is_unknown():
    assert truth(var("x") >= 0) is None


def test_more_precision_separates_close_numbers():
    assert (truth("cos(10**-30) < 1", 64), truth("cos(10**-30) < 1", 512)) == (None, True)


def test_definitions_lists_and_recursion():
    x, k = var("x"), var("k", INT)
    double = Definition("double", lam(x, 2 * x))
    entries = make("list", 5, 7, 11)
    assert truth(eq(call(double, apply(entries, 1)) + apply(entries, -3) + apply(entries, 9), 30))
    assert truth(eq(make("recurse", lam(k, lam(var("s", REAL), 2 * var("s", REAL) + k)), 1, 3), 12))


def test_an_inner_sum_is_computed_once():
    softmax = "sum(exp(i/1000)/sum(exp(j/1000) for j in range(4000)) for i in range(4000))"
    assert truth(f"0.999 < {softmax} < 1.001")


def test_an_inner_sum_follows_the_outer_index():
    assert truth("sum(sum(i*j for j in range(i)) for i in range(5)) == 35")


def test_refuses_bad_arguments_and_endless_work():
    for arguments in ((num(1), 64), (num(1) > 0, 1), (num(1) > 0, 10**9)):
        with pytest.raises(Rejected):
            kernel.evaluate(*arguments)
    with pytest.raises(Rejected, match="too long"):
        kernel.evaluate(read_term("sum(i for i in range(10**15)) > 0"), 64, seconds=0.05)
