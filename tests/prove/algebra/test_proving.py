"""One true claim for each method, and false ones close to them."""

import pytest

from claimbook.budget import Budget
from claimbook.numeric.enclosures import numeric_bounds
from claimbook.prove.goal import Goal
from claimbook.prove.portfolio import prove
from claimbook.terms import FALSE

POSITIVE = "a > 0; b > 0; c > 0"
TRIANGLE = f"{POSITIVE}; a + b > c; b + c > a; c + a > b"

TRUE = {
    "ordering": f"{POSITIVE}; a**4*b**3 + b**4*c**3 + c**4*a**3 <= a**7 + b**7 + c**7",
    "ravi": f"{TRIANGLE}; a**2*b*(a - b) + b**2*c*(b - c) + c**2*a*(c - a) >= 0",
    "box": "1 <= a <= 2; 1 <= b <= 2; 1 <= c <= 2; a**3 + b**3 + c**3 <= 5*a*b*c",
    "irrational zeros": "(a**2 + b**2 + c**2)**2 >= 3*(a**3*b + b**3*c + c**3*a)",
    "squares": f"{POSITIVE}; x**2/a + y**2/b + z**2/c >= (x + y + z)**2/(a + b + c)",
    "elimination": f"{POSITIVE}; a*b*c == 1; 1/(a**3*(b + c)) + 1/(b**3*(c + a)) + 1/(c**3*(a + b)) >= 3/2",
    "homogenising": f"{POSITIVE}; a**2 + b**2 + c**2 == 3; a*b/c + b*c/a + c*a/b >= 3",
    "tangent lines": f"{POSITIVE}; a + b + c == 1; -a*log(a) - b*log(b) - c*log(c) <= log(3)",
    "squaring": "sqrt((a + c)**2 + (b + d)**2) <= sqrt(a**2 + b**2) + sqrt(c**2 + d**2)",
    "naming roots": f"{POSITIVE}; a + b + c == 3; sqrt(a) + sqrt(b) + sqrt(c) >= a*b + b*c + c*a",
    "hölder": f"{POSITIVE}; a/sqrt(a**2 + 8*b*c) + b/sqrt(b**2 + 8*c*a) + c/sqrt(c**2 + 8*a*b) >= 1",
    "cube roots": f"{POSITIVE}; a + b + c == 3; (a + 7)**(1/3) + (b + 7)**(1/3) + (c + 7)**(1/3) <= 6",
    "floors": "floor(x) + floor(x + 1/2) == floor(2*x)",
    "pieces": "abs(exp(x) - exp(y)) <= abs(x - y)*max(exp(x), exp(y))",
    "young": "x > 0; y > 0; p > 1; q > 1; 1/p + 1/q == 1; x*y <= x**p/p + y**q/q",
    "log-sum": f"{POSITIVE}; d > 0; a*log(a/c) + b*log(b/d) >= (a + b)*log((a + b)/(c + d))",
    "zero base": "n >= 0; x >= -1; (1 + x)**n >= 1 + n*x",
    "strict": "a > b; b > 0; sqrt(a*b) < (a - b)/(log(a) - log(b))",
    "under exp": "b > 0; log(1 + exp(b*x))/b <= max(x, 0) + log(2)/b",
    "under log": "a > 0; b > 0; 0 <= t <= 1; a**t*b**(1 - t) <= t*a + (1 - t)*b",
    "merged": "abs(x) <= 1; exp(t*x) <= cosh(t) + x*sinh(t)",
    "half angles": f"{POSITIVE}; a + b + c == pi; sin(a) + sin(b) + sin(c) <= 3*sqrt(3)/2",
    "refinement": "exp(x) + exp(y) <= 4; x + y < 1.4 or x > 5",
    "hyperbolic identity": "tanh(x + y) == (tanh(x) + tanh(y))/(1 + tanh(x)*tanh(y))",
    "residues": "floor(n*(n + 1)/2) == n*(n + 1)/2",
    "machin": "4*atan(1/5) - atan(1/239) == pi/4",
    "second half turn": "sin(x) == 0; 3 < x < 4; x == pi",
    "root inside": "cos(sqrt(3*pi/2)**2) == 0",
    "power of exp": "exp(-1)**exp(-1) == exp(-1/E)",
    "rounded constant": f"{POSITIVE}; d > 0; a/(b + c) + b/(c + d) + c/(d + a) + d/(a + b) >= pi/2",
    "two cases": "a > 0; b > 0; a != b; (a - b)/(log(a) - log(b)) < (a + b)/2",
    "chord": "log(1 + exp(y)) >= log(1 + exp(x)) + (y - x)/(1 + exp(-x))",
    "definedness": "x > 0; y > x; log(y) - log(x) != 0 and 1 - exp(-x) > 0",
}
FALSE_CLAIMS = [
    f"{POSITIVE}; a**2*b*(a - b) + b**2*c*(b - c) + c**2*a*(c - a) >= 0",
    f"{POSITIVE}; a**3 + b**3 + c**3 > 3*a*b*c",
    f"{POSITIVE}; a/sqrt(a**2 + 8*b*c) + b/sqrt(b**2 + 8*c*a) + c/sqrt(c**2 + 8*a*b) >= 1.001",
    "y > 0; x*y < exp(x) + y*(log(y) - 1)",
    "k >= 0.99; x > -1; (1 + x)**k >= 1 + k*x",
    "x*y > 0; log(x*y) == log(x) + log(y)",
    "sqrt(x**2) == x",
    "floor(-x) == -floor(x)",
]


@pytest.mark.parametrize("method", TRUE)
def test_a_true_claim_is_proved(method, proves):
    assert proves(TRUE[method])


@pytest.mark.parametrize("text", FALSE_CLAIMS)
def test_a_false_claim_is_not(text, proves):
    assert not proves(text, seconds=0.5)


def test_bounds_on_constants_do_not_hide_the_samples(read):
    goal, facts = read(f"{POSITIVE}; sqrt(a**2 + b**2) + sqrt(b**2 + c**2) + sqrt(c**2 + a**2) >= sqrt(2)*(a + b + c)")
    assert prove(Goal(goal, [*facts, *numeric_bounds([goal])], Budget(20)), "algebra")


def test_contradictory_facts_give_false(read):
    _, facts = read("x > 0; y > 0; x*log(x/y) < x - y; x == x")
    assert prove(Goal(FALSE, facts, Budget(20)), "algebra").formula is FALSE


def test_a_polynomial_too_large_to_expand_is_given_up(proves):
    assert not proves("(a + b + c + d + e + f + g)**120 >= a*b*c", seconds=0.5)
