"""SciPy's SLSQP on whole vectors, with the hypotheses as constraints, at growing sizes."""

from contextlib import suppress
from typing import Any

from claimbook.numeric.arithmetic import FLOATS
from claimbook.numeric.program import Program, as_float, lowered
from claimbook.numeric.sampling.space import Point, Slot, copied, read, write
from claimbook.refute.hunt import PLAIN, TO_SIDES, TO_SUMMANDS, Hunt, Rated
from claimbook.symbolic.formulas import ORDERS

_MIN_SLOTS, _MAX_SLOTS, _STEP, _ITERATIONS = 3, 130, 1e-7, 40
_INSIDE = 1e-9  # how far to stay from a strict bound
_BEST = 2  # starts by each relative measure
_FLAT = 0.999
_UNDEFINED = 1e6  # stands for a value that does not exist
_JITTER = 0.02
_CONVERGED = 1e-10
_WORK_FOR_A_PASS = 100
_WORK_FOR_A_STEP = 4
_WORK_FOR_A_ROW = 5
_FLOPS_IN_A_UNIT = 2000


def optimise(hunt: Hunt) -> None:
    if hunt.target[-1].op not in ORDERS:
        return
    starts = [*hunt.best(TO_SIDES, _BEST), *hunt.best(TO_SUMMANDS, _BEST)]
    starts += [leaders[0] for leaders in hunt.leaders.values() if leaders]
    previous: Rated | None = None
    for turn, start in enumerate(starts):
        if _MIN_SLOTS <= len(hunt.space.real_slots(start.point)) <= _MAX_SLOTS:
            # Relative to the sides, the margin is flat wherever their signs differ.
            other = PLAIN if turn % 2 else TO_SUMMANDS
            measure = TO_SIDES if abs(start.scores[TO_SIDES][1]) < _FLAT else other
            if previous is not None and turn > 2 * _BEST:
                stretched = hunt.rate(_stretched(hunt, previous.point, start.point))
                start = max(start, stretched, key=lambda rated: rated.scores[measure])
            previous = _minimise(hunt, start.point, measure)


def _stretched(hunt: Hunt, small: Point, large: Point) -> Point:
    """The shape that was best at one size, at another."""
    point = copied(large)
    for slot in hunt.space.real_slots(large):
        source, target = small[slot[0]], large[slot[0]]
        for index in slot[1:]:
            source, target = source[index * len(source) // len(target)], target[index]
        write(point, slot, source)
    return hunt.repair(point)


def _minimise(hunt: Hunt, start: Point, measure: int) -> Rated:
    import numpy as np
    from scipy.optimize import minimize

    from claimbook.numeric.arrays import ARRAYS

    slots = hunt.space.real_slots(start)
    values = np.array([as_float(read(start, slot)) for slot in slots])
    unit = np.array([_unit(start, slots, slot[0]) for slot in slots])
    numbers = [lowered(value, FLOATS) for value in start]
    goal = Program([hunt.goals[measure]], hunt.space.terms, ARRAYS)
    constraints = [
        (
            constraint.formula.op,
            constraint.program(constraint.difference, arithmetic=ARRAYS),
            list(constraint.instances(numbers)),
        )
        for constraint in hunt.repair.constraints
        if constraint not in hunt.repair.in_box
        and not constraint.formula.free.isdisjoint(hunt.space.terms[s[0]] for s in slots)
    ]
    known: dict[bytes, dict[str, Any]] = {}

    def table(x: Any) -> dict[str, Any]:
        """Each quantity at x and at a small step along each axis, in one pass."""
        if x.tobytes() not in known:
            known.clear()
            batch = (x[:, None] + _STEP * np.eye(len(x), len(x) + 1, 1)) * unit[:, None]
            for slot, row in zip(slots, batch, strict=True):
                write(numbers, slot, row)
            rows: dict[str, list[Any]] = {"goal": [-goal.run(numbers)[0]], "eq": [], "ineq": []}
            for op, program, instances in constraints:
                for at in instances:
                    difference = program.run([*numbers, *at])[0]
                    rows["eq" if op == "eq" else "ineq"].append(-difference if op in ("le", "lt") else difference)
            wide = {kind: [np.broadcast_to(row, len(x) + 1) for row in each] for kind, each in rows.items() if each}
            known[x.tobytes()] = {
                kind: np.nan_to_num(np.array(each, float), nan=_UNDEFINED) for kind, each in wide.items()
            }
            hunt.spend(
                _WORK_FOR_A_PASS
                + _WORK_FOR_A_STEP * goal.steps
                + _WORK_FOR_A_ROW * sum(map(len, rows.values()))
                + len(x) ** 3 // _FLOPS_IN_A_UNIT
            )
        return known[x.tobytes()]

    def slopes(kind: str, x: Any) -> Any:
        return (table(x)[kind][:, 1:] - table(x)[kind][:, :1]) / _STEP

    box = np.array([hunt.repair.box[slot[0]] for slot in slots]) / unit[:, None] + [_INSIDE, -_INSIDE - _STEP]
    # A start with equal entries is often a saddle.
    x = values / unit + [hunt.random.gauss(0, _JITTER) for _ in slots]
    with np.errstate(all="ignore"), suppress(ValueError):
        x = np.clip(x, *box.T)
        limits = [
            {
                "type": kind,
                "fun": lambda x, kind=kind: table(x)[kind][:, 0],
                "jac": lambda x, kind=kind: slopes(kind, x),
            }
            for kind in ("eq", "ineq")
            if kind in table(x)
        ]
        x = minimize(
            lambda x: (table(x)["goal"][0, 0], slopes("goal", x)[0]),
            x,
            jac=True,
            method="SLSQP",
            bounds=box,
            constraints=limits,
            options={"maxiter": _ITERATIONS, "ftol": _CONVERGED},
        ).x
    point = copied(start)
    for slot, value in zip(slots, x * unit, strict=True):
        write(point, slot, float(value))
    return hunt.rate(hunt.repair(point))


def _unit(point: Point, slots: list[Slot], position: int) -> float:
    return max(abs(as_float(read(point, slot))) for slot in slots if slot[0] == position) or 1.0
