"""From a promising point to a simple exact one that meets every condition, equations included, at high precision."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, permutations, product
from math import inf

from claimbook.numeric.arithmetic import FLOATS, TIE
from claimbook.numeric.balls import balls
from claimbook.numeric.program import Program, as_float, lowered
from claimbook.numeric.rounding import closed_forms, power_of_ten, readable
from claimbook.numeric.sampling.repair import Repair
from claimbook.numeric.sampling.space import Point, Slot, as_term, copied, read, write
from claimbook.refute.targets import Target
from claimbook.symbolic.folding import folded
from claimbook.symbolic.solving import roots
from claimbook.terms import INT, ONE, ZERO, Term, num, substitute, subterms, var

SHORT_TOLERANCES = (0.5, 0.1, 0.02, 3e-3, 3e-4, 3e-5, 1e-6)  # a witness that needs more digits is polished first
TOLERANCES = (*SHORT_TOLERANCES, 1e-8, 1e-10, 1e-13, 2e-16)
_FEW_SLOTS, _COMPLETIONS, _MAX_EQUATIONS, _MAX_SIZE = 12, 12, 200, 100
_BITS, _FINE_BITS, _WORK_FOR_A_TEST = 128, 4096, 20
_ORDINARY_SIZES = (0.5, 20)  # of a point's largest number
_MAX_IDENTIFIED, _DESCENT_ERROR = 3, 1e-6  # slots; the relative error that a descent leaves
_TINY, _LARGE, _HUGE_EXPONENT = 1e-6, 100, 1e5
_LARGE_WHOLE, _LARGEST_WHOLE = 1000, 10**400
_ELIMINATIONS = 3  # choices of the slots to solve for
_ROUGHEST = 0.9  # a relative error that keeps only the sign
_TINY_EXPONENTS = range(1, 7)
_LARGE_EXPONENTS = range(1, 6)
_ROUND_DIGITS = (1, 2, 5)


def _anything(_: Point) -> bool:
    return True


class Exact:
    def __init__(self, repair: Repair, target: Target, landmarks: Sequence[Term]) -> None:
        self.repair, self.space, self.landmarks = repair, repair.space, landmarks
        self._rough = Program(target, self.space.terms, balls(_BITS))
        self._fine = Program(target, self.space.terms, balls(_FINE_BITS))
        self._in_exponents = {v for part in subterms(*target) if part.op == "pow" for v in part.args[1].free}
        self._wanted: Callable[[Point], bool] = _anything
        self.work = 0

    def holds(self, point: Point) -> bool:
        if not self._wanted(point):
            return False
        rough = self._rough(point)
        self.work += self._rough.steps + _WORK_FOR_A_TEST
        if any(margin < -TIE for margin in rough):
            return False
        return all(margin > TIE for margin in rough) or all(margin > 0 for margin in self._fine(point))

    def near(
        self, point: Point, tolerances: Sequence[float], wanted: Callable[[Point], bool] = _anything
    ) -> Point | None:
        """The simplest exact point nearby, among those that are `wanted`."""
        self._wanted = wanted
        slots = self.space.real_slots(point)
        point = self._rescaled(point, slots)
        floats = [slot for slot in slots if type(read(point, slot)) is not Term]
        largest = dict.fromkeys((slot[0] for slot in floats), 0.0)
        for slot in floats:
            largest[slot[0]] = max(largest[slot[0]], abs(read(point, slot)))
        tried: list[Point] = []
        for tolerance, to_zero in product(tolerances, (True, False)):
            candidate = copied(point)
            for slot in floats:
                value = read(point, slot)
                scale = (largest[slot[0]] if len(slot) > 1 else max(abs(value), 1)) if to_zero else abs(value)
                write(candidate, slot, readable(value, tolerance * scale, self.landmarks))
            self.repair.round_inside(candidate, tolerance)
            if candidate not in tried and wanted(candidate):
                tried.append(candidate)
                if (found := self._completed(candidate)) is not None:
                    return self._smaller(self._simplified(found, slots)) if len(slots) <= _FEW_SLOTS else found
        return None

    def _rescaled(self, point: Point, slots: list[Slot]) -> Point:
        """Many claims are homogeneous, and a witness reads best when its largest entry is 1."""
        least, most = _ORDINARY_SIZES
        for group in ([slot for slot in slots if len(slot) > 1], slots):
            values = [as_float(read(point, slot)) for slot in group]
            if len(group) > 1 and 0 < (largest := max(map(abs, values))) < inf and not least <= largest <= most:
                candidate = copied(point)
                for slot, value in zip(group, values, strict=True):
                    write(candidate, slot, value / largest)
                if self.holds(candidate):
                    return candidate
        return point

    def identify(self, point: Point) -> Point | None:
        """For a point that a descent has brought close to where two sides touch."""
        slots = self.space.real_slots(point)
        if len(slots) > _MAX_IDENTIFIED:
            return None
        values = [as_float(read(point, slot)) for slot in slots]
        forms = [
            [*islice(closed_forms(x, _DESCENT_ERROR * abs(x)), 2), readable(x, _DESCENT_ERROR * max(abs(x), 1))]
            for x in values
        ]
        for choice in product(*forms):
            candidate = copied(point)
            for slot, form in zip(slots, choice, strict=True):
                write(candidate, slot, form)
            if (found := self._completed(candidate)) is not None:
                return found
        return None

    def _simplified(self, point: Point, slots: list[Slot]) -> Point:
        for slot in slots:
            old = read(point, slot)
            value = as_float(old)
            options = [
                ZERO,
                ONE,
                num(-1),
                *(readable(value, step * abs(value)) for step in (_ROUGHEST, *SHORT_TOLERANCES)),
            ]
            if 0 < abs(value) < _TINY:
                options[3:3] = [power_of_ten(-exponent, 1 if value > 0 else -1) for exponent in _TINY_EXPONENTS]
            elif _LARGE < abs(value):
                options[3:3] = [power_of_ten(exponent, 1 if value > 0 else -1) for exponent in _LARGE_EXPONENTS]
                if _HUGE_EXPONENT < abs(value) and self.space.terms[slot[0]] in self._in_exponents:
                    # A reader's exact arithmetic would never finish a huge whole power.
                    huge = 3 + len(_LARGE_EXPONENTS)  # the first option that is near the value
                    options[huge:] = [option + Fraction(1, 2) for option in (*options[huge:], num(old))]
            for option in dict.fromkeys(options):
                if option is old:
                    break
                write(candidate := copied(point), slot, option)
                if self.holds(candidate):
                    point = candidate
                    break
        return point

    def _smaller(self, point: Point) -> Point:
        """With each large integer replaced by a round one, where that will do."""
        for slot in self.space.slots(point):
            if type(old := read(point, slot)) is int and _LARGE_WHOLE < abs(old) < _LARGEST_WHOLE:
                digits, sign = len(str(abs(old))), 1 if old > 0 else -1
                for option in [
                    *(m * 10**k for k in range(digits - 1) for m in _ROUND_DIGITS),
                    *(round(abs(old), k - digits) for k in (1, 2, 3)),
                ]:
                    write(candidate := copied(point), slot, sign * option)
                    if self.holds(candidate):
                        point = candidate
                        break
        return point

    def _completed(self, point: Point) -> Point | None:
        """Keep all slots but one for each equation, and solve for those."""
        if self.holds(point):
            return point
        if not self.repair.equations:
            return None
        numbers = [lowered(value, FLOATS) for value in point]
        instances = [(constraint, at) for constraint in self.repair.equations for at in constraint.instances(numbers)]
        choices = [self._unknowns(self.repair.slots_in(constraint, at, numbers), point) for constraint, at in instances]
        for attempt in range(min(_ELIMINATIONS, max(map(len, choices), default=0))):
            unknowns: dict[Slot, Term] = {}
            symbolic = copied(point)
            for slots in choices:
                if unused := [slot for slot in slots if slot not in unknowns]:
                    slot = unused[attempt % len(unused)]
                    unknowns[slot] = var(f"?{len(unknowns)}", self.space.sorts[slot[0]])
                    write(symbolic, slot, unknowns[slot])
            values = dict(zip(self.space.terms, map(as_term, symbolic), strict=True))
            equations = [
                folded(
                    substitute(
                        constraint.formula, values | {r[0]: num(k) for r, k in zip(constraint.ranges, at, strict=True)}
                    )
                )
                for constraint, at in instances
            ]
            guesses = {unknown: as_term(read(point, slot)) for slot, unknown in unknowns.items()}
            self.work += sum(equation.size for equation in equations) * _WORK_FOR_A_TEST
            for solution in islice(_solutions(equations, guesses), _COMPLETIONS):
                candidate = copied(point)
                for slot, unknown in unknowns.items():
                    if unknown in solution and not solution[unknown].free:
                        write(
                            candidate, slot, int(solution[unknown].data) if unknown.sort is INT else solution[unknown]
                        )
                if self.holds(candidate):
                    return candidate
        return None

    def _unknowns(self, slots: list[Slot], point: Point) -> list[Slot]:
        """Reals first, and the largest of them, which a small correction harms least."""
        return sorted(slots, key=lambda slot: (self.space.sorts[slot[0]] is INT, -abs(as_float(read(point, slot)))))


def _solutions(equations: list[Term], unknowns: dict[Term, Term]) -> Iterator[dict[Term, Term]]:
    """By elimination, starting from each of the first few equations in turn."""
    equations = [equation for equation in equations if equation.free]
    if not 0 < len(equations) <= _MAX_EQUATIONS:
        yield {}
        return
    for first, *rest in islice(permutations(equations), 2 if len(equations) == 2 else 1):
        for unknown in (unknown for unknown in unknowns if unknown in first.free):
            solved = False
            for root in roots(first.args[0], first.args[1], unknown, unknowns[unknown]):
                if root.size > _MAX_SIZE or (unknown.sort is INT and not (root.op == "num" and root.sort is INT)):
                    continue
                solved = True
                for others in _solutions([folded(substitute(other, {unknown: root})) for other in rest], unknowns):
                    yield others | {unknown: folded(substitute(root, others))}
            if solved:
                break
