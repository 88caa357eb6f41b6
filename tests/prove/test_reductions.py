"""One claim for each way of reducing an inequality, and beside it a near miss that must stay unproved."""

import pytest

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.prove.derived import conjuncts
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import METHODS, prove
from claimbook.read.parse import read_statement
from claimbook.terms import plain


def attempt(method, claim, given, seconds):
    """By one method, or by all. Single letters among the hypotheses stand for `letter > 0`."""
    hypotheses = [f"{part} > 0" if part.isalpha() else part for part in given.split(";") if part]
    statement = read_statement(claim, hypotheses, [name for name in "mn" if name in given.split(";")])
    formula, facts = plain(statement.conclusion), [kernel.assume(plain(h)) for h in statement.hypotheses]
    goal = Goal(formula, [part for fact in facts for part in conjuncts(fact)], Budget(seconds))
    proof = next(row for row in METHODS if row.home.endswith(f":{method}"))(goal) if method else prove(goal)
    assert proof is None or (proof.formula is formula and proof.hypotheses <= {fact.formula for fact in facts})
    return proof


CLAIMS = {
    "product": ("by_parts", "(x**2 + 3*y**2)*(2*x + z)**3 >= {}*sqrt(3)*x*y*27*x**2*z", "x;y;z", "2", "2.01"),
    "merged-constant": ("by_parts", "(x + 4/x)*(y**2 + 2/y) >= {}", "x;y", "12", "12.01"),
    "irrational-halves": ("by_parts", "(x + 2/x + 1)*(y + 2/y + 1) >= {} + 4*sqrt(2)", "x;y", "9", "9.01"),
    "sum": ("by_parts", "exp(x - y) + x/z + z/x >= x - y + {}", "x;y;z", "3", "3.01"),
    "strict": ("by_parts", "exp(x)*(y**2 + 1) > (1 + x)*2*y", "x {} 0;y", ">", ">="),
    "either-sign": ("by_parts", "(3*x + 4*y)*(u - v) <= {}", "x**2 + y**2 == 1;u**2 + v**2 == 2", "10", "9.99"),
    "arrays": (
        "by_independent_parts",
        "sum(k for k in range(n))*sum(2*k for k in range(m)) <= {}*n**2*m**2",
        "n;m",
        "1",
        "0.01",
    ),
    "extremes": ("by_monotonicity", "min(exp(x), x**2 + y**2) >= min(2*x*y, x + {})", "", "1", "1.01"),
    "reciprocals": ("by_monotonicity", "3/(x**2 + 4*y**2) <= {}/(x*y)", "x;y", "0.75", "0.74"),
    "increasing": ("by_monotonicity", "atan(x**2 + y**2) >= atan({}*x*y)", "", "2", "2.01"),
    "factors": ("by_monotonicity", "(exp(x) - 1 - x)*(y - {} - log(y)) >= 0", "y", "1", "1.01"),
    "square": ("by_squaring", "sqrt(2 - 2*cos(x)) <= {}*abs(x)", "abs(x) < 2", "1", "0.99"),
    "naming": ("by_naming", "log(1 + x)**3 + 2*(exp(y) - 1)**3 >= {}*log(1 + x)*(exp(y) - 1)**2", "x;y", "3", "3.01"),
    "coordinates": ("by_naming", "sin(x*y) + sin(x/y) <= {}", "x;y;x*y + x/y == pi/3", "1", "0.99"),
    "bases": ("by_naming", "(x + y + z)**21 < (x + 2*y + z + {})**30", "x;y;z", "1", "0"),
    "sizes": ("by_naming_sizes", "sum(1/k**2 for k in range(1, n**2 + 1)) <= {} - 1/n**2", "n", "2", "1.9"),
    "jensen": ("by_jensen", "log(x)/7 + 2*log(y)/7 + 4*log(z)/7 <= log((x + 2*y + {}*z)/7)", "x;y;z", "4", "3.9"),
    "named-root": ("by_solving", "log(x) <= {}*(y - 1)", "x;y**3 == x", "3", "2.99"),
    "either-root": ("by_solving", "cos(r*x) >= 1 - {}*x**2", "r**2 == 6", "3", "2.99"),
    "named-logarithm": ("by_solving", "y >= {}*(x - 1)/(x + 1)", "x >= 1;exp(y) == x", "2", "2.01"),
    "logarithms": ("by_solving", "log(x)*log(y)**2 <= {}", "x > 1;y > 1;x*y**2 == exp(6)", "8", "7.99"),
    "holder-below": (
        "by_holder",
        "a/sqrt(b + 2*c) + b/sqrt(c + 2*a) + c/sqrt(a + 2*b) >= {}*sqrt(a + b + c)",
        "a;b;c",
        "1",
        "1.01",
    ),
    "holder-above": (
        "by_holder",
        "sqrt(a/(4*a + 4*b + c)) + sqrt(b/(4*b + 4*c + a)) + sqrt(c/(4*c + 4*a + b)) <= {}",
        "a;b;c",
        "1",
        "0.99",
    ),
    "cauchy-schwarz": (
        "by_holder",
        "a/(2*b + c + 2*d) + b/(2*c + d + 2*a) + c/(2*d + a + 2*b) + d/(2*a + b + 2*c) >= 4/5*{}",
        "a;b;c;d",
        "1",
        "1.01",
    ),
    "holder-rearranged": (
        "by_holder",
        "(a + b + c)*(1/sqrt(a*b + a*c) + 1/sqrt(b*c + b*a) + 1/sqrt(c*a + c*b)) >= {}/sqrt(2)",
        "a;b;c",
        "9",
        "9.01",
    ),
    "means": ("by_means", "sqrt((a + b)/c) + sqrt((b + c)/a) + sqrt((c + a)/b) >= {}*sqrt(2)", "a;b;c", "3", "3.01"),
    "touching": ("by_touching_curves", "(x**6 - x**4 + 2)*(y**6 - y**4 + 2) >= {}*(x + y)**2", "x;y", "1", "1.01"),
    "box": (
        "by_centred_box",
        "atan((a*b - c*d + x)/sqrt(a**2*c - b*d + 9*x)) < {}",
        "2 <= a <= 3;2 <= b <= 3;2 <= c <= 3;2 <= d <= 3;1 <= x <= 2",
        "0.9186",
        "0.9185",
    ),
    "poles": ("by_poles", "1/tan(x)**2 + {} + 1/(x + pi)**2 > 1/x**2", "0 < x < 1", "0.6", "0.56"),
    "tail": ("by_inversion", "log((x**4 + 3*x)/(2*x**4 - x**3 + 5)) > -{}", "x > 2", "0.7", "0.69"),
    "cancelling": ("by_plainer_terms", "(m*n**2 + n)//n == m*n + {}", "m;n", "1", "2"),
    "triangle": (
        "by_plainer_terms",
        "abs(a - b + c - d + x - y) <= abs(a) + abs(b) + abs(c) + abs(d) + abs(x) + {}*abs(y)",
        "",
        "1",
        "0.9",
    ),
    "many-sizes": (
        "by_plainer_terms",
        " + ".join(f"abs(x - {k})" for k in range(120)) + " >= {}",
        "",
        "3600",
        "3601",
    ),
    "high-powers": ("by_plainer_terms", "x**140 + x**139 + x**138/{} >= 0", "", "4", "5"),
    "both-links": ("by_conjuncts", "0 < (x + 1/x)*(y + 1/y) - {} < (x + y + 1/x + 1/y)**2", "x;y", "3.9", "4"),
    "bridge": (
        "by_naming",
        "x >= pi/{}",
        "0 <= x <= 3;2*cos(x) <= exp(sin(x**2)) - x;exp(sin(x**2)) - x <= 1",
        "3",
        "1",
    ),
    "turns": ("", "sin(5*atan(3) + 5*atan({})) == 1", "", "1/3", "1/4"),
}


@pytest.mark.parametrize("name", CLAIMS)
def test_proves_the_claim_and_not_its_near_miss(name):
    method, claim, given, true, false = CLAIMS[name]
    assert attempt(method, claim.format(true), given.format(true), 10)
    assert not attempt(method, claim.format(false), given.format(false), 0.3)


def test_a_symmetric_inequality_is_proved_in_its_sums_and_product():
    claim, given = "(a*b + b*c + c*a)**2 + a*b*c*(a + b + c) <= {}", "a;b;c;a**2 + b**2 + c**2 + a*b*c == 4"
    lines = attempt("by_algebra", claim.format(12), given, 5).ancestry()
    assert "by the uvw method" in [line.arguments[1] for line in lines if line.rule == "remark"]
    assert not attempt("by_algebra", claim.format(11.99), given, 0.3)
