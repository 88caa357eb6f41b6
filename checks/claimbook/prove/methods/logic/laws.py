"""Small general theorems, proved once and then specialised, which costs no call to the solver."""

from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.prove.derived import evident
from claimbook.prove.general import Law, general
from claimbook.terms import BOOL, FALSE, REAL, Term, eq, implies, make


@cache
def denial_law(op: str, count: int) -> Law:
    """What the denial of an implication or a disjunction says of its parts."""

    @general(*[BOOL] * count)
    def denial(*parts: Term) -> Theorem:
        denied = parts[0] & ~parts[1] if op == "implies" else make("and", *(~part for part in parts))
        return evident(implies(~make(op, *parts), denied))

    return denial


@general(BOOL)
def contradiction_law(p: Term) -> Theorem:
    """What cannot be denied holds."""
    return evident(implies(implies(~p, FALSE), p))


@cache
def half_law(forwards: bool) -> Law:
    """One direction of an equivalence."""
    return general(BOOL, BOOL)(lambda p, q: evident(implies(eq(p, q), *((p, q) if forwards else (q, p)))))


@general(REAL)
def reciprocal_law(b: Term) -> Theorem:
    """1/b has the sign of b, and cancels it."""
    signs = implies(b > 0, 1 / b > 0) & implies(b < 0, 1 / b < 0)
    return kernel.smt("real", signs & implies(~eq(b, 0), eq(b * (1 / b), 1)))
