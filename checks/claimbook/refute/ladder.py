"""Structured vectors at growing sizes. The recipes that come closest at one size are varied and carried to the next."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from math import log, nextafter, prod, sqrt

from claimbook.numeric.program import MAX_STEPS, as_float
from claimbook.numeric.sampling.space import MAX_ENTRIES, Leaf, Point, Slot
from claimbook.refute.hunt import NOWHERE, PLAIN, TO_SIDES, TO_SUMMANDS, Hunt, Rated
from claimbook.refute.landmarks import integers_near
from claimbook.refute.sampling import random_leaf, simple_leaves
from claimbook.terms import INT, REAL

# An entry from its index, the length and a parameter, which starts at 1.
_PATTERNS: list[Callable[[int, int, float], float]] = [
    lambda i, n, p: 1,
    lambda i, n, p: i == 0,
    lambda i, n, p: (i + 1) ** (-p / 2),
    lambda i, n, p: (i + 1) ** -p,
    lambda i, n, p: (-1) ** i,
    lambda i, n, p: (i + 1) ** p,
    lambda i, n, p: 0,
    lambda i, n, p: i == n - 1,
    lambda i, n, p: i < n * p / 2,
    lambda i, n, p: 2 ** -min(p * i, 900),
    lambda i, n, p: 2 ** min(p * i, 900),
    lambda i, n, p: (i / n) ** p,
    lambda i, n, p: (n - i) ** -p,
    lambda i, n, p: 1 if i < n * p / 2 else -1,
    lambda i, n, p: 1 if i else p * n,
    lambda i, n, p: 1 if i else p * sqrt(n),
    lambda i, n, p: 0 if i else p * log(n + 1),
    lambda i, n, p: 1 if i else 1 - n,
    lambda i, n, p: i % 2,
    lambda i, n, p: (i == 0) - (i == 1),
    lambda i, n, p: nextafter(n**-p, 0),  # so that n of them do not sum to more than 1
    lambda i, n, p: (1 - i / n) ** p,
]
# One uniform draw picks a variation. Each number ends the interval of its kind; the rest draw a new leaf.
_NEW_PATTERN, _NEW_PARAMETER, _NEW_OFFSET, _NEW_SCALE = 0.3, 0.5, 0.6, 0.8
_CARRIED = 2  # for each measure
_PAIRED_SIZE = 8  # the first at which no two patterns coincide
_EVERY_SIZE = 8
_DOUBLING_SIZE = 40
_MENTIONED_SIZES = 6
_COMMON_PATTERNS = 14  # the first ones
_TIED_PATTERN = 16  # from this one on, a real scalar is a function of the size
_FACTOR_SPREADS = (0.3, 2)  # in powers of two
_MAX_PARAMETER = 8
_OFFSETS = (0, 1, -1, 0.01)
_LEAF_DECADES = 2.5
_OVERSHOOT = 8  # sizes pass the largest by one part in so many
_SCALAR_REACH = 32  # how much further sizes go where no vector has to be filled
_CHEAP_SIZE = 16
_PAIRING_REACH = 100  # only a search that goes further than this tries pairs
_BISECTION_WORK = 20  # for an entry, in each halving
_MAX_TIED_SIZE = 64
_SCORE_DIGITS = 9


@dataclass(frozen=True)
class _Ingredient:
    leaf: Leaf  # a scalar's value, or a vector's scale
    pattern: int = 0
    parameter: float = 1.0
    offset: float = 0.0


_Recipe = tuple[_Ingredient, ...]


def _sizes(hunt: Hunt, limit: int) -> list[int]:
    """Growing ever faster, and with the sizes that the statement itself mentions."""
    sizes = [2]
    while (size := sizes[-1]) < limit:
        sizes.append(size + 1 if size < _EVERY_SIZE else size * 3 // 2 if size < _DOUBLING_SIZE else size * 2)
    return sorted(size for size in {*sizes, *integers_near(hunt.landmarks)[:_MENTIONED_SIZES]} if 2 <= size <= limit)


def _point(hunt: Hunt, recipe: _Recipe, size: int) -> Point | None:
    space = hunt.space

    def scalar(position: int) -> Leaf:
        part = recipe[position]
        if position in space.sizes:
            return size if part.pattern < _COMMON_PATTERNS else (1, 2, size // 2, size - 1)[part.pattern % 4]
        if space.sorts[position] is INT and part.pattern % 3 == 1:
            return size - 1
        if space.sorts[position] is REAL and part.pattern >= _TIED_PATTERN:
            tied = (1 / size, 1 - 1 / size, float(size), 1 / sqrt(size), log(size))
            return tied[(part.pattern - _TIED_PATTERN) % len(tied)]
        return part.leaf

    def entry(position: int, indices: Slot, shape: Slot) -> Leaf:
        part, sort = recipe[position], space.sorts[position]
        if prod(shape) > MAX_ENTRIES:
            raise OverflowError  # a pattern needs every entry
        if not sort.numeric:
            return part.leaf
        # The rows of a matrix are equal, or each is the one before it, rotated.
        index = (indices[-1] - sum(indices[:-1]) * (part.pattern % 2)) % shape[-1]
        value = as_float(part.leaf) * _PATTERNS[part.pattern](index, shape[-1], part.parameter) + part.offset
        return value if sort is REAL else round(value)

    try:
        return hunt.repair.built(scalar, entry)
    except (OverflowError, ValueError):
        return None


def _varied(hunt: Hunt, recipe: _Recipe) -> _Recipe:
    random = hunt.random
    position = random.randrange(len(recipe))
    part, kind, factor = recipe[position], random.random(), 2 ** random.gauss(0, random.choice(_FACTOR_SPREADS))
    if kind < _NEW_PATTERN:
        part = replace(part, pattern=random.randrange(len(_PATTERNS)), parameter=1.0)
    elif kind < _NEW_PARAMETER and position in hunt.space.vectors:
        part = replace(part, parameter=min(part.parameter * factor, _MAX_PARAMETER))
    elif kind < _NEW_OFFSET and position in hunt.space.vectors:
        part = replace(part, offset=random.choice((*_OFFSETS, part.offset * factor)))
    elif kind < _NEW_SCALE and hunt.space.sorts[position] is REAL:
        part = replace(part, leaf=as_float(part.leaf) * factor * random.choice((1, 1, 1, -1)))
    else:
        part = replace(part, leaf=random_leaf(hunt, position, _LEAF_DECADES))
    return (*recipe[:position], part, *recipe[position + 1 :])


def _shrunk(hunt: Hunt, recipe: _Recipe, ratio: float) -> list[_Recipe]:
    """With one real number smaller. The worst step, angle or rate often goes as 1/n."""
    reals = (position for position in hunt.space.scalars if hunt.space.sorts[position] is REAL)
    return [(*recipe[:k], replace(recipe[k], leaf=as_float(recipe[k].leaf) * ratio), *recipe[k + 1 :]) for k in reals]


def _mixed(hunt: Hunt, recipe: _Recipe) -> _Recipe:
    return tuple(replace(part, pattern=hunt.random.randrange(len(_PATTERNS))) for part in recipe)


def _pairs(hunt: Hunt, recipe: _Recipe) -> list[_Recipe]:
    """Each of the common patterns in the last vector, against each of them in the others."""
    *others, last = hunt.space.vectors or [0]
    return [
        tuple(replace(part, pattern=b if k == last else a if k in others else 0) for k, part in enumerate(recipe))
        for a, b in product(range(_COMMON_PATTERNS if others else 0), repeat=2)
    ]


def _first_recipes(hunt: Hunt) -> list[_Recipe]:
    """Each pattern in every vector, and in each vector beside constant ones."""
    space = hunt.space
    plain = []
    for position, sort in enumerate(space.sorts):
        leaves = simple_leaves(hunt, position)
        low, high = hunt.repair.box[position]
        inner = [leaf for leaf in leaves if sort is not REAL or (low < as_float(leaf) < high and as_float(leaf))]
        plain.append(_Ingredient(1 if position in space.vectors and sort.numeric else (inner or leaves)[0]))
    groups = [space.vectors] + [[position] for position in space.vectors if len(space.vectors) > 1]
    return list(
        dict.fromkeys(
            tuple(replace(part, pattern=pattern) if k in group else part for k, part in enumerate(plain))
            for pattern in range(len(_PATTERNS))
            for group in groups
        )
    )


def _offer_smallest(hunt: Hunt, recipe: _Recipe, rated: Rated, size: int) -> None:
    """A smaller witness is easier to read and to confirm."""
    low, smallest = hunt.least_size - 1, rated
    while size - low > 1:
        point = _point(hunt, recipe, middle := (low + size) // 2)
        if point is not None and (trial := hunt.rate(point, offer=False)).hits_clearly:
            size, smallest = middle, trial
        else:
            low = middle
    hunt.offer(smallest.point)
    hunt.offer(rated.point)


def climb(hunt: Hunt, largest: int, variations: int) -> None:
    space = hunt.space
    if not (space.sizes or space.vectors):
        return
    fresh, carried, previous = _first_recipes(hunt), list[_Recipe](), 1
    has_choices = len(space.terms) > 1 or bool(space.vectors)
    limit = (
        min(largest + largest // _OVERSHOOT, MAX_ENTRIES) if space.vectors else min(largest * _SCALAR_REACH, MAX_STEPS)
    )
    for size in _sizes(hunt, limit):
        results: dict[_Recipe, Rated] = {}
        # Large sizes cost more, so they get fewer tries.
        tries = variations * _CHEAP_SIZE // max(size, _CHEAP_SIZE) + 2 if has_choices else 0
        queue = [*carried, *fresh[: len(fresh) * largest // _CHEAP_SIZE // size + 1]]
        queue += _shrunk(hunt, carried[0], previous / size) if carried else []
        if len(space.vectors) > 1:
            queue += [_mixed(hunt, fresh[0]) for _ in range(tries)]
        queue += _pairs(hunt, fresh[0]) if size == _PAIRED_SIZE and largest > _PAIRING_REACH else []
        for turn in range(len(queue) + tries):
            recipe = queue[turn] if turn < len(queue) else _varied(hunt, hunt.random.choice(_leaders(results) or queue))
            if recipe not in results and (point := _point(hunt, recipe, size)) is not None:
                results[recipe] = rated = hunt.rate(point, offer=False)
                if rated.hits_clearly:
                    hunt.work_left += _BISECTION_WORK * size * size.bit_length()
                    _offer_smallest(hunt, recipe, rated, size)
                elif rated.scores[PLAIN] == NOWHERE and size <= _MAX_TIED_SIZE:
                    hunt.rate(point)  # the sides may be equal
        carried, previous = _leaders(results), size
        hunt.leaders[size] = [results[recipe] for recipe in carried]


def _leaders(results: dict[_Recipe, Rated]) -> list[_Recipe]:
    found: list[_Recipe] = []
    for measure in (TO_SIDES, TO_SUMMANDS, PLAIN):
        distinct = {
            (r.scores[measure][0], round(r.scores[measure][1], _SCORE_DIGITS)): k for k, r in reversed(results.items())
        }
        found += [distinct[score] for score in sorted(distinct, reverse=True)[:_CARRIED]]
    return list(dict.fromkeys(found))
