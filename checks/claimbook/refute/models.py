"""Z3's models as candidates, with the sums written out at small sizes."""

from fractions import Fraction
from math import isclose

from claimbook.numeric.program import as_float
from claimbook.numeric.sampling.space import Leaf, Point, as_term, copied, read, write
from claimbook.refute.hunt import Hunt
from claimbook.symbolic.folding import folded
from claimbook.symbolic.solving import polynomial_roots
from claimbook.terms import (
    BOOL,
    FALSE,
    INT,
    TRUE,
    Sort,
    Term,
    apply,
    conjunction,
    disjunction,
    make,
    num,
    rebuild,
    substitute,
    subterms,
    var,
)

_ARITHMETIC = {"num", "var", "add", "sub", "neg", "mul", "div", "abs", "min", "max", "sqrt", "floor", "ceil", "ite"}
_MAX_UNKNOWNS, _MAX_EXPONENT = 12, 32
_MAX_UNROLLED = 50
_MAX_CONDITION_SIZE = 2000
_EFFORT_IN_A_SECOND = 1e6


def _unrolled(term: Term) -> Term:
    term = folded(term)
    if term.op in ("all", "any", "bigmax", "bigmin") and all(end.op == "num" for end in term.args[:2]):
        low, high, body = term.args
        parts = [
            _unrolled(apply(body, k)) for k in range(int(low.data), min(int(high.data), int(low.data) + _MAX_UNROLLED))
        ]
        if term.op in ("all", "any"):
            return (conjunction if term.op == "all" else disjunction)(*parts)
        while len(parts) > 1:
            parts[-2:] = [make(term.op.removeprefix("big"), *parts[-2:])]
        return parts[0] if parts else term
    return term if term.op == "lambda" else rebuild(term, [_unrolled(arg) for arg in term.args])


def _is_arithmetic(formula: Term) -> bool:
    return all(
        part.op in _ARITHMETIC
        or (part.sort is BOOL and part.op not in ("all", "any", "forall", "exists"))
        or (part.op == "pow" and part.args[1].op == "num" and part.args[1].data in range(_MAX_EXPONENT + 1))
        for part in subterms(formula)
    )


def _leaf(value: Fraction, polynomial: list[Fraction] | None, sort: Sort) -> Leaf:
    if sort is BOOL:
        return TRUE if value else FALSE
    if sort is INT:
        return round(value)
    if polynomial is None:
        return num(value)
    near, roots = float(value), polynomial_roots(list(map(num, polynomial)))
    return next((root for root in roots if isclose(as_float(root), near)), near)


def ask_solver(hunt: Hunt, effort: int, largest_size: int) -> None:
    space = hunt.space
    if not space.terms or not all(sort.numeric or sort is BOOL for sort in space.sorts):
        return
    for size in range(1, largest_size + 1) if space.sizes else (0,):
        point: Point = [size] * len(space.terms)
        hunt.repair.sizes(point)
        if space.fill(point, lambda *_: 0) and 0 < len(space.slots(point)) <= _MAX_UNKNOWNS:
            _solve_at(hunt, point, effort)


def _solve_at(hunt: Hunt, point: Point, effort: int) -> None:
    from claimbook.numeric.sampling.models import model_of

    space = hunt.space
    unknowns = {slot: var(f"?{slot}", space.sorts[slot[0]]) for slot in space.slots(point)}
    for slot, unknown in unknowns.items():
        write(point, slot, unknown)
    values = dict(zip(space.terms, map(as_term, point), strict=True))
    conditions = [_unrolled(substitute(condition, values)) for condition in hunt.target]
    # What Z3 cannot read is left out: the model is then only a start inside the other conditions.
    readable = [
        condition for condition in conditions if condition.size < _MAX_CONDITION_SIZE and _is_arithmetic(condition)
    ]
    if not readable or (len(readable) < len(conditions) and hunt.inside):
        return
    whole = any(part.sort is INT and part.free for part in subterms(*readable))
    model = model_of(
        readable, "mixed" if whole else "real", effort, min(hunt.budget.left / 2, effort / _EFFORT_IN_A_SECOND)
    )
    if model.answer != "sat":
        return
    for slot, unknown in unknowns.items():
        write(point, slot, _leaf(model.values.get(unknown, Fraction(0)), model.polynomials.get(unknown), unknown.sort))
    hunt.sample(_roughened(hunt, point))
    hunt.sample(point)


def _roughened(hunt: Hunt, point: Point) -> Point:
    """In floats, so that rounding looks for something simpler."""
    rough = copied(point)
    for slot in hunt.space.real_slots(point):
        write(rough, slot, as_float(read(point, slot)))
    return rough
