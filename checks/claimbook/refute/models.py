"""Z3's models as candidates. It reaches thin sets, algebraic points and integer solutions that sampling misses."""

from fractions import Fraction
from typing import Any

from claimbook.refute.hunt import Hunt
from claimbook.refute.solving import folded, polynomial_roots
from claimbook.refute.space import Leaf, Point, as_float, as_term, copied, read, write
from claimbook.terms import (
    BOOL,
    INT,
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
_MAX_UNKNOWNS = 12


def _unrolled(term: Term) -> Term:
    term = folded(term)
    if term.op in ("all", "any", "bigmax", "bigmin") and all(end.op == "num" for end in term.args[:2]):
        low, high, body = term.args
        parts = [_unrolled(apply(body, k)) for k in range(int(low.data), min(int(high.data), int(low.data) + 50))]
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
        or (part.op == "pow" and part.args[1].op == "num" and part.args[1].data in range(33))
        for part in subterms(formula)
    )


def _leaf(value: Any, whole: bool) -> Leaf:
    import z3

    if z3.is_algebraic_value(value):
        near = float(value.approx(20).as_fraction())
        coefficients = [num(Fraction(c.as_string())) for c in value.poly()]
        close = (root for root in polynomial_roots(coefficients) if abs(as_float(root) - near) <= 1e-9 * abs(near))
        return round(near) if whole else next(close, near)
    exact = Fraction(value.as_string())
    if whole:
        return round(exact)
    return num(exact)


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
    import z3

    from claimbook.kernel.encoding import Encoding, Logic
    from claimbook.kernel.solver import solve

    space = hunt.space
    unknowns = {slot: var(f"?{slot}", space.sorts[slot[0]]) for slot in space.slots(point)}
    for slot, unknown in unknowns.items():
        write(point, slot, unknown)
    values = dict(zip(space.terms, map(as_term, point), strict=True))
    conditions = [_unrolled(substitute(condition, values)) for condition in hunt.target]
    # What Z3 cannot read is left out: the model is then only a start inside the other conditions.
    readable = [condition for condition in conditions if condition.size < 2000 and _is_arithmetic(condition)]
    if not readable or (len(readable) < len(conditions) and hunt.inside):
        return
    logic: Logic = "mixed" if any(part.sort is INT and part.free for part in subterms(*readable)) else "real"
    encoding = Encoding(logic)
    answer, solver = solve(encoding.script(readable), logic, effort, min(hunt.budget.left / 2, effort / 1e6))
    if answer != "sat":
        return
    model = {declared.name(): solver.model()[declared] for declared in solver.model().decls()}
    for slot, unknown in unknowns.items():
        value = model.get(encoding.unknowns.get(unknown, ""))
        if unknown.sort is BOOL:
            write(point, slot, make("true" if z3.is_true(value) else "false"))
        else:
            write(point, slot, 0 if value is None else _leaf(value, unknown.sort is INT))
    hunt.sample(_roughened(hunt, point))
    hunt.sample(point)


def _roughened(hunt: Hunt, point: Point) -> Point:
    """In floats, so that rounding looks for something simpler."""
    rough = copied(point)
    for slot in hunt.space.real_slots(point):
        write(rough, slot, as_float(read(point, slot)))
    return rough
