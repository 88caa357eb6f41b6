"""Small general theorems, proved once and then specialised, which costs no call to the solver."""

from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.prove.derived import close, evident
from claimbook.terms import BOOL, FALSE, eq, implies, make, var


@cache
def denial_law(op: str, count: int) -> Theorem:
    """What the denial of an implication or a disjunction says of its parts."""
    parts = [var(f"p{k}", BOOL) for k in range(count)]
    denied = parts[0] & ~parts[1] if op == "implies" else make("and", *(~part for part in parts))
    return close(parts, [], evident(implies(~make(op, *parts), denied)))


@cache
def contradiction_law() -> Theorem:
    """What cannot be denied holds."""
    p = var("p", BOOL)
    return close([p], [], evident(implies(implies(~p, FALSE), p)))


@cache
def half_law(forwards: bool) -> Theorem:
    """One direction of an equivalence."""
    p, q = var("p", BOOL), var("q", BOOL)
    return close([p, q], [], evident(implies(eq(p, q), *((p, q) if forwards else (q, p)))))


@cache
def reciprocal_law() -> Theorem:
    """1/b has the sign of b, and cancels it."""
    b = var("b")
    signs = implies(b > 0, 1 / b > 0) & implies(b < 0, 1 / b < 0)
    return close([b], [], kernel.smt("real", signs & implies(~eq(b, 0), eq(b * (1 / b), 1))))
