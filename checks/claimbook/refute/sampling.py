"""Points to try: simple and boundary ones in order, extremes beyond the floats, and random ones at every scale."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import count, product
from math import inf, isfinite

from claimbook.numeric.arithmetic import FLOATS
from claimbook.numeric.maps import simple_values
from claimbook.numeric.program import Program, as_float
from claimbook.numeric.sampling.draws import draw
from claimbook.numeric.sampling.space import Leaf, Point, Slot, as_term
from claimbook.refute.hunt import Hunt
from claimbook.refute.landmarks import HUGE, SMALL, TINY, integers_near
from claimbook.symbolic.folding import folded
from claimbook.symbolic.formulas import ORDERS
from claimbook.symbolic.solving import roots
from claimbook.terms import INT, REAL, ZERO, Term, conjunction, num, substitute, subterms

_INTEGERS = (0, 1, 2, -1, 3, 4, -2, 5, 6, -3, 7, 8)
_SIZES = (1, 2, 3, 0, 4, 5, -1)
_STRIDES = (0.6180339887498949, 0.4142135623730951, 0.7320508075688772)  # irrational, so that points never repeat
_WHOLE_SCALE = 4
# The style of each random point goes round these, whose lengths have no common factor.
_DECADES, _PLAINNESS, _TIE_PERIOD = (0.5, 1, 1, 2, 3, 6, 0.5, 1, 2, 3, 40), (0, 0, 0.3, 0, 0.8), 7
_ORDINARY_DECADES, _ORDINARY_POINTS = 6, 400  # a witness of ordinary size is better, so these come first
_RANDOM_SIZES, _TURNS_FOR_A_SIZE, _SAME_SIZE = (2, 2, 1, 2, 3, 3, 4, 5), 8, 0.6
_SIMPLEST_FEW, _TIE_DIGITS = (3, 8, 50), (0.5, 3)
_LARGEST_SOLVED, _SCAN_LEADERS = 60, 40
_SPANS = (20.0, 400.0)
_BEFORE_LIMITS = 5  # how many small numbers are tried before a variable's own limits
_BEFORE_LANDMARKS = 8
_WORK_FOR_SOLVING = 15  # for each node of the equation
_RANKS = (1, 0, 3)  # which of their simple values the other variables take
_EXTREMES = 6  # the most that one variable has
_SCAN_BATCH = 64  # points between two looks at the budget


def simple_leaves(hunt: Hunt, position: int) -> Sequence[Leaf]:
    """Simplest first, and within the variable's bounds."""
    sort, (low, high) = hunt.space.sorts[position], hunt.repair.box[position]
    if not sort.numeric:
        return simple_values(sort)
    limits = [folded(limit) for limit in hunt.repair.limits[position]]
    if sort is INT:
        nearby = integers_near([*limits, *hunt.landmarks])
        wanted = _SIZES if position in hunt.space.sizes else (*_INTEGERS, *nearby)
        return [whole for whole in dict.fromkeys(wanted) if low <= whole <= high] or nearby or [0]
    between = [folded((limits[0] + limits[-1]) / 2), folded(limits[0] + 1), folded(limits[0] - 1)] if limits else []
    terms = dict.fromkeys(
        [
            *SMALL[:_BEFORE_LIMITS],
            *limits,
            *SMALL[_BEFORE_LIMITS:_BEFORE_LANDMARKS],
            *hunt.landmarks,
            *SMALL[_BEFORE_LANDMARKS:],
            *between,
        ]
    )
    inside = [term for term in terms if low <= as_float(term) <= high and term not in hunt.repair.excluded[position]]
    return inside or limits or [ZERO]


def by_rank(lengths: Sequence[int]) -> Iterator[Slot]:
    """Every choice of indices, those with the smallest largest index first."""
    if all(lengths):
        yield (0,) * len(lengths)
    for top in range(1, max(lengths, default=1)):
        for first in (k for k, length in enumerate(lengths) if top < length):
            axes = [range(min(top + (k > first), length)) for k, length in enumerate(lengths)]
            yield from product(*axes[:first], [top], *axes[first + 1 :])


def simple_points(hunt: Hunt) -> None:
    space = hunt.space
    leaves = [simple_leaves(hunt, position) for position in range(len(space.terms))]

    def at(ranks: Sequence[int], stride: int) -> Point | None:
        def entry(position: int, indices: Slot, _: Slot) -> Leaf:
            return leaves[position][(ranks[position] + stride * sum(indices)) % len(leaves[position])]

        return hunt.repair.built(lambda position: entry(position, (), ()), entry)

    for rank in range(4 if len(leaves) > 1 else 0):
        hunt.sample(at([rank] * len(leaves), 0))
    for ranks in by_rank([len(options) for options in leaves]):
        for stride in (0, 1) if space.vectors else (0,):
            hunt.sample(at(ranks, stride))


def critical_points(hunt: Hunt) -> None:
    """Where a sum inside the claim vanishes, or a comparison is tight. A spike or a pole may be no wider than that."""
    space = hunt.space
    leaves = [simple_leaves(hunt, position) for position in range(len(space.terms))]
    parts = [part for part in subterms(*hunt.target, under_binders=False) if part.size < _LARGEST_SOLVED]
    levels = [(part, ZERO) for part in parts if part.op in ("add", "sub", "sin", "cos")]
    levels += [(part.args[0], part.args[1]) for part in parts if part.op in (*ORDERS, "min", "max")]
    levels += [(part.args[0], num(k)) for k in (1, 0, 2, -1) for part in parts if part.op in ("floor", "ceil")]
    reals = [position for position in space.scalars if space.sorts[position] is REAL]
    if space.vectors:
        return
    for rank, (left, right), position in product(_RANKS, levels, reals):
        unknown, plain = space.terms[position], [options[rank % len(options)] for options in leaves]
        if unknown in left.free | right.free and (rank == 1 or len(plain) > 1):
            values = {term: as_term(leaf) for term, leaf in zip(space.terms, plain, strict=True)}
            near = values.pop(unknown)
            hunt.spend(_WORK_FOR_SOLVING * left.size)
            for root in roots(folded(substitute(left, values)), folded(substitute(right, values)), unknown, near):
                hunt.sample([*plain[:position], root, *plain[position + 1 :]], solved=True)


def extreme_points(hunt: Hunt) -> None:
    """Far out, and very near each bound: one variable at a time, and all together."""
    space = hunt.space
    movable = [k for k in space.scalars if space.sorts[k].numeric and k not in space.sizes]
    leaves = [simple_leaves(hunt, position) for position in range(len(space.terms))]
    if not movable:
        return
    groups = [[position] for position in movable]
    if len(movable) > 1:
        groups.append(movable)
    for step in range(len(HUGE)):
        extremes = {position: _extremes(hunt, position, step) for position in movable}
        for moved in groups:
            for way, rank in product(range(_EXTREMES), _RANKS if len(moved) < len(leaves) else (0,)):
                chosen = {k: extremes[k][way] for k in moved if way < len(extremes[k])}
                if chosen:
                    rest = [options[rank % len(options)] for options in leaves]
                    hunt.sample(hunt.repair.built(lambda k: chosen.get(k, rest[k]), lambda k, *_: rest[k]))  # noqa: B023


def _extremes(hunt: Hunt, position: int, step: int) -> list[Leaf]:
    low, high = hunt.repair.box[position]
    far = [HUGE[step]] * (high == inf) + [-HUGE[step]] * (low == -inf)
    if hunt.space.sorts[position] is INT:
        return [int(whole.data) for term in far if (whole := folded(term)).op == "num"]
    tiny, near = TINY[min(step, len(TINY) - 1)], list[Term]()
    for centre in dict.fromkeys([*map(folded, hunt.repair.limits[position]), *SMALL[:2]]):
        if low <= (value := as_float(centre)) < high:
            near.append(tiny if centre is ZERO else centre + tiny)
        if low < value <= high:
            near.append(-tiny if centre is ZERO else centre - tiny)
    return [*far, *near]


def random_leaf(hunt: Hunt, position: int, decades: float) -> Leaf:
    """Spread over this many powers of ten each way, from 0 and from each bound."""
    sort, (low, high), random = hunt.space.sorts[position], hunt.repair.box[position], hunt.random
    if not sort.numeric:
        return random.choice(simple_values(sort))
    value: float = draw(random, decades, 1 if sort is REAL else _WHOLE_SCALE).within(low, high)
    return value if sort is REAL else round(value) if isfinite(value) else 0


def _window(low: float, high: float, span: float) -> tuple[float, float]:
    """The start and width of a variable's range, or of a part of it if it has no end."""
    start = low if isfinite(low) else min(high, span / 2) - span
    return start, high - start if isfinite(low + high) else span


def scan(hunt: Hunt) -> None:
    """An even spread of points, in floats for speed, for a claim with many valleys. Only the best are kept."""
    space = hunt.space
    if space.vectors or set(space.sorts) != {REAL} or len(space.terms) > len(_STRIDES) or hunt.repair.equations:
        return
    program = Program([conjunction(*hunt.target[:-1]), hunt.target[-1]], space.terms, FLOATS)
    windows = [[_window(low, high, span) for low, high in hunt.repair.box] for span in _SPANS]
    rated = []
    for turn in range(hunt.work_left // hunt.cost * 4):
        axes = zip(windows[turn % len(windows)], _STRIDES, strict=False)
        point = [start + width * (turn * stride % 1) for (start, width), stride in axes]
        inside, margin = program.run(point)
        if inside > 0 and isfinite(margin):
            rated.append((margin, point))
        if turn % _SCAN_BATCH == 0:
            hunt.spend(_SCAN_BATCH // 8 * hunt.cost + _SCAN_BATCH // 4 * program.steps)
        hunt.points, hunt.inside = hunt.points + 1, hunt.inside + (inside > 0)
    for _, point in nlargest(_SCAN_LEADERS, rated):
        hunt.sample(point)


def _random_point(hunt: Hunt, leaves: Sequence[Sequence[Leaf]], turn: int) -> Point | None:
    space, random = hunt.space, hunt.random
    decades, plainness = _DECADES[turn % len(_DECADES)], _PLAINNESS[turn % len(_PLAINNESS)]
    decades = decades if hunt.points > _ORDINARY_POINTS else min(decades, _ORDINARY_DECADES)
    size, drawn = random.choice(_RANDOM_SIZES[: 2 + turn // _TURNS_FOR_A_SIZE]), list[float]()

    def leaf(position: int, *_: Slot) -> Leaf:
        if position in space.sizes:
            return size if random.random() < _SAME_SIZE else random.randint(0, size + 1)
        if random.random() < plainness:
            return random.choice(leaves[position][: random.choice(_SIMPLEST_FEW)])
        if drawn and space.sorts[position] is REAL and turn % _TIE_PERIOD == _TIE_PERIOD // 2:
            # Many inequalities are tight where their variables are equal.
            return drawn[0] * (1 + random.gauss(0, 10 ** -random.uniform(*_TIE_DIGITS)))
        if type(value := random_leaf(hunt, position, decades)) is float:
            drawn.append(value)
        return value

    return hunt.repair.built(leaf, leaf)


def random_points(hunt: Hunt) -> None:
    leaves = [simple_leaves(hunt, position) for position in range(len(hunt.space.terms))]
    if not leaves:
        return
    for turn in count():
        hunt.sample(_random_point(hunt, leaves, turn))
