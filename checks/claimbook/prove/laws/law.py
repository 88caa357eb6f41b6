"""Laws about numbers, and the names by which a derivation cites them."""

from collections.abc import Callable
from functools import cache, wraps

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.encoding import Logic
from claimbook.prove.general import Law, general, parameters
from claimbook.symbolic.polynomials import Root
from claimbook.terms import INT, REAL, Operand, Term, eq, make, num

# Each instance of a law so far, with what a reader is told of it: nothing, if the law is only a step on the way.
NAMES: dict[Theorem, tuple[str, ...]] = {}
_AXIOM_NAMES = {
    "exp_positive": "exp is positive",
    "exp_add": "exp of a sum",
    "exp_log": "exp undoes log",
    "power_of_positive": "a power as an exponential",
    "pythagoras": "sin² + cos² = 1",
    "tan": "tan is sin over cos",
}


def law(prove: Law, *known_as: str) -> Law:
    """A general lemma that derivations recognise. Parameters named m and n are integers, and the others are real."""
    at = general(*(INT if name in ("m", "n") else REAL for name in parameters(prove)))(prove)

    @wraps(prove)
    @cache
    def instance(*values: Operand) -> Theorem:
        theorem = at(*map(num, values))
        NAMES[theorem] = known_as
        return theorem

    return instance


def fact(*names: str) -> Callable[[Law], Law]:
    """A law that derivations name: as a whole, or by one name for each part of its conclusion."""
    return lambda prove: law(prove, *names)


@cache
def axiom(name: str, *values: Operand) -> Theorem:
    theorem = kernel.specialise(kernel.axiom(name), *map(num, values))
    NAMES[theorem] = (_AXIOM_NAMES[name],) if name in _AXIOM_NAMES else ()
    return theorem


def by(formula: Term, *facts: Theorem, logic: Logic = "real") -> Theorem:
    """A step that is known to succeed, so that only the kernel's widest limits apply."""
    return kernel.smt(logic, formula, *facts, effort=50_000_000, seconds=5.0)


def congruent(term: Term, old: Term, new: Operand) -> Theorem:
    """old = new → term = (term with new in place of old)"""
    return kernel.discharge(eq(old, new), kernel.rewrite(term, kernel.assume(eq(old, new))))


def same_order(x: Operand, y: Operand, u: Operand, v: Operand) -> Term:
    """x compares with y as u does with v."""
    return eq(make("lt", x, y), make("lt", u, v)) & eq(make("lt", y, x), make("lt", v, u))


def even(n: Term) -> Term:
    return eq(n, 2 * make("floor", n / 2))


@law
def parity(m: Term, n: Term) -> Theorem:
    # The solver's integer search can wander here, so name each pair of integers with nothing between them.
    i, j, k = (make("floor", u / 2) for u in (m, n, m + n))
    gaps = [(m, 2 * i + 1), (n, 2 * j + 1), (m + n, 2 * k + 1), (k, i + j), (k, i + j + 1)]
    return by(eq(even(m + n), eq(even(m), even(n))), *(by((u <= v) | (u > v)) for u, v in gaps))


def root(x: Term, degree: int) -> Term:
    return Root(x, degree).term
