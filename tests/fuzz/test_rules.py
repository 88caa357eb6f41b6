"""Each rule's conclusion, evaluated at sample points."""

from fractions import Fraction

import pytest

from claimbook import kernel
from claimbook.kernel import Rejected
from claimbook.kernel.definedness import defined
from claimbook.terms import *

from . import CASES
from .arithmetic import Undefined, Unsure, close, nearby, same, unbounded
from .random_terms import REALS, Terms, i, m, n, v, x, y
from .term_values import strict_value, total_value

SLIVER = Fraction(1, 10**12)


def fuzzed(times=1, at_least=0.3, **options):
    """Run a check on each case. It returns False, or raises `Unsure` or `Rejected`, when a case says nothing."""

    def decorate(check):
        def test():
            telling = 0
            for seed in range(CASES * times):
                try:
                    telling += check(Terms(seed, **options)) is not False
                except (Unsure, Rejected):
                    pass
                except Exception as error:
                    error.add_note(f"case {seed}")
                    raise
            assert telling >= at_least * CASES * times

        return test

    return decorate


def assert_equation(random, theorem, left):
    assert theorem.formula.op == "eq" and theorem.formula.args[0] is left
    for point in (random.point() for _ in range(4)):
        assert same(*(total_value(side, point) for side in theorem.formula.args)), (theorem, point)


def numerals(point):
    return {variable: num(point[variable.data]) for variable in (x, y, n, m, i)}


@fuzzed(times=6)
def test_normalise(random):
    term = random.term(random.randint(1, 3))
    term = random.choice([term, term, substitute(term, numerals(random.point()))])
    assert_equation(random, kernel.normalise(term), term)


@fuzzed()
def test_peel(random):
    term = random.ranged(random.choice(FOLDS), random.real(2))
    term = random.choice([term, term, make("recurse", lam(i, lam(y, random.real(1) + y * i)), x, random.index())])
    assert_equation(random, kernel.peel(term), term)


@fuzzed()
def test_unfold(random):
    term = random.term(3)
    assert_equation(random, kernel.unfold(term, random.choice([None, ("ratio",), ()])), term)


@fuzzed()
def test_rewrite(random):
    term, point = random.term(3), random.point()
    old = random.choice([part for part in subterms(term) if part.sort.numeric and not part.loose])
    other = random.integer(1)
    new = random.choice([other + old - other, make("ite", eq(other, num(total_value(other, point))), old, n)])
    theorem = kernel.rewrite(term, kernel.assume(eq(old, new)))
    assert theorem.hypotheses == {eq(old, new)}
    assert same(*(total_value(side, point) for side in theorem.formula.args)), (theorem, point)


@fuzzed()
def test_generalise_and_specialise_capture_no_variable(random):
    formula, point = random.formula(3), random.point()
    variable, value = random.choice([(x, random.real(1)), (n, random.index()), (i, random.index())])
    instance = kernel.specialise(kernel.assume(forall([variable], formula)), value).formula
    assert instance is substitute(formula, {variable: value})
    assert total_value(instance, point) == total_value(formula, point | {variable.data: total_value(value, point)})


@fuzzed(times=2, at_least=0.25)
def test_smt(random):
    """The premises hold at a point, so a goal that fails there must be refused."""
    point, logic = random.point(), random.choice(["linear", "mixed", "real"])
    term = random.real(random.randint(1, 2))
    exact = eq(term, nearby(total_value(term, point), 0))
    formulas = [random.choice([random.formula(2), exact]), random.formula(1)]
    truth, other = (each if total_value(each, point) else ~each for each in formulas)
    entries = [eq(apply(v, k), point["v"](k)) for k in range(-1, 4)]
    premises = [*map(kernel.assume, [other, *entries, *(eq(*pair) for pair in numerals(point).items())])]
    with pytest.raises(Rejected):
        kernel.smt(logic, ~truth, *premises, effort=50_000)
    kernel.smt(logic, truth, *premises, effort=50_000)


@fuzzed(times=4, at_least=0.2, curved=0.3)
def test_evaluate(random):
    point, term = random.point(), random.choice([random.term(3), random.curve(3, [x, y, PI])])
    values = numerals(point) | {
        v: lam(i, apply(make("list", *map(point["v"], range(5))), i - 5 * make("floor", i / 5)))
    }
    if term.sort is not BOOL:
        bound = nearby(total_value(term, point), random.choice([0, SLIVER, -SLIVER, Fraction(1, 9), Fraction(-1, 9)]))
        term = make(random.choice(COMPARISONS), term, bound)
    theorem = kernel.evaluate(substitute(term, values), random.choice([32, 128]))
    assert total_value(theorem.formula, point), (theorem, point)


@fuzzed(times=3, curved=0.4)
def test_differentiate(random):
    term, point = random.choice([random.real(2), random.curve(2, [x, x, y]), random.curve(3, [x])]), random.point()
    conditions, slope = kernel.specialise(kernel.differentiate(term, x), x).formula.args
    if not total_value(conditions, point):
        return False
    assert total_value(slope, point), (slope, point)


@fuzzed(times=4, at_least=0.2)
def test_bisect(random):
    """A bound that fails at a point of the box is refused, while a looser one is often proved."""
    point, variables = random.point(), random.choice([[x], [x], [x, y]])
    term, limits = random.curve(random.randint(1, 3), variables), []
    for variable in variables:
        below, above = (random.choice([0, 0, Fraction(1, 50), Fraction(1, 2), 3, None]) for _ in range(2))
        at = point[variable.data]
        limits.append(
            (variable, None if below is None else num(at - below), None if above is None else num(at + above))
        )
    signs = (make(random.choice(COMPARISONS), part, 0) for part in subterms(term) if random.random() < 0.3)
    given = tuple(sign for sign in signs if total_value(sign, point))
    value, side = total_value(term, point), random.choice([1, -1])
    wrong = make("ge" if side > 0 else "le", term, nearby(value, side * SLIVER))
    wrong = random.choice([wrong, wrong, term > nearby(value, 0), ne(term, nearby(value, 0)), wrong & TRUE])
    wrong = random.choice([wrong, wrong, wrong, ~implies(wrong, FALSE), wrong | FALSE, implies(~wrong, wrong)])
    if not total_value(wrong, point):
        with pytest.raises(Rejected):
            kernel.bisect(wrong, given, tuple(limits), 64, effort=12)
    loose = make("ge" if side > 0 else "le", term, nearby(value, -side * 20))
    assert total_value(kernel.bisect(loose, given, tuple(limits), 64, effort=12).formula, point)


@fuzzed(times=6, at_least=0.15)
def test_limit(random):
    term = random.curve(random.randint(1, 4), [x, x, 1 / x, make("exp", -x), x + y])
    far = {"x": Fraction(10**60), "y": random.choice(REALS)}
    eventually, conclusion = kernel.limit(term, x, ZERO, y).formula.args
    wanted = apply(eventually.args[0], x).args[1]
    if wanted.op == "and" and not all(total_value(each, far, unbounded) for each in wanted.args[:-1]):
        return False
    assert close(total_value(conclusion.args[0], far), total_value(term, far, unbounded), 1e-3), (term, far)


@fuzzed(times=6, curved=0.15)
def test_definedness(random):
    term = random.term(random.randint(1, 3))
    for point in (random.point() for _ in range(3)):
        try:
            has_value = strict_value(term, point) is not None
        except Undefined:
            has_value = False
        assert total_value(defined(term), point) == has_value, (term, point)
