"""The article's transformer on n binary tokens, and its compiler to a threshold circuit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from .arithmetic import Floats, FloatSum, Table, field
from .gates import Gate, Gates, Wire, placed, shape


@dataclass(frozen=True)
class Transformer:
    """Each hidden state is one float of about log₂ n + 2 bits, which counts steps of 1/`unit`.

    The compiler treats `embed`, `score` and `update` as black boxes, so a subclass may replace them.
    """

    n: int
    layers: int
    heads: int = 1

    @property
    def floats(self) -> Floats:
        bits = self.n.bit_length() + 1
        return Floats(bits - bits // 2, bits // 2)

    @property
    def unit(self) -> int:
        return 1 << self.n.bit_length()

    def embed(self, position: int, token: int) -> int:
        return token * self.unit + position

    def score(self, head: int, query: int, key: int) -> int:
        """A dot product, kept positive."""
        return 1 + head + query * key // self.unit**2

    def update(self, state: int, *attended: int) -> int:
        return state // 2 + 2 * sum(attended)

    def weight(self, score: int, normaliser: int) -> int:
        return score * self.unit // normaliser if normaliser else 0

    def times(self, weight: int, state: int) -> int:
        return weight * state // self.unit

    def states(self, tokens: int) -> list[int]:
        """The last layer's states, by the article's equations. Token i is bit i, and each result is rounded."""

        def fit(value: int) -> int:
            return self.floats.value(self.floats.rounded(value))

        def attend(head: int, query: int, h: list[int]) -> int:
            scores = [fit(self.score(head, query, key)) for key in h]
            weights = [fit(self.weight(score, fit(sum(scores)))) for score in scores]
            return fit(sum(fit(self.times(weight, state)) for weight, state in zip(weights, h, strict=True)))

        h = [fit(self.embed(i, tokens >> i & 1)) for i in range(self.n)]
        for _ in range(self.layers):
            h = [fit(self.update(state, *(attend(head, state, h) for head in range(self.heads)))) for state in h]
        return h


@dataclass(frozen=True)
class Rounded:
    """A function of a few floats, as one of their joined codes. `fixed` holds its leading arguments."""

    floats: Floats
    f: Callable[..., int]
    arity: int
    fixed: tuple[int, ...] = ()

    def __call__(self, codes: int) -> int:
        floats, bits = self.floats, self.floats.bits
        values = (floats.value(codes >> k * bits & (1 << bits) - 1) for k in range(self.arity))
        return floats.rounded(self.f(*self.fixed, *values))


class Block(NamedTuple):
    name: Wire
    part: Table | FloatSum
    operands: int
    operand: Callable[[int], Wire]  # the name of the block that supplies each float; the token, for an embedding


def blocks(model: Transformer) -> Iterator[Block]:
    """The circuit's parts in order, from the model's functions and the counters layer, i, head and j."""
    floats, n = model.floats, model.n

    def table(name: Wire, f: Callable[..., int], fixed: tuple[int, ...], *operands: Wire) -> Block:
        part = Table(len(operands) * floats.bits, floats.bits, Rounded(floats, f, len(operands), fixed))
        return Block(name, part, len(operands), partial(_pick, operands))

    def summed(name: Wire, terms: Wire) -> Block:
        return Block(name, FloatSum(floats, n), n, lambda j: (*terms, j))

    for i in range(n):
        embedding = Table(1, floats.bits, Rounded(floats, model.embed, 1, (i,)))
        yield Block(("state", 0, i), embedding, 0, partial(_pick, ()))
    for layer in range(model.layers):
        for i in range(n):
            for head in range(model.heads):
                at = (layer, i, head)
                for j in range(n):
                    yield table(("score", *at, j), model.score, (head,), ("state", layer, i), ("state", layer, j))
                yield summed(("normaliser", *at), ("score", *at))
                for j in range(n):
                    yield table(("weight", *at, j), model.weight, (), ("score", *at, j), ("normaliser", *at))
                    yield table(("term", *at, j), model.times, (), ("weight", *at, j), ("state", layer, j))
                yield summed(("attended", *at), ("term", *at))
            heads = (("attended", layer, i, head) for head in range(model.heads))
            yield table(("state", layer + 1, i), model.update, (), ("state", layer, i), *heads)


def _pick(names: tuple[Wire, ...], k: int) -> Wire:
    return names[k]


def _source(block: Block, bits: int, i: int) -> Wire:
    return field(block.operand(i // bits), i % bits) if block.operands else ("x", block.name[-1])


def compiled(model: Transformer) -> Gates:
    """The threshold circuit from the tokens to the codes of the last layer's states."""
    bits = model.floats.bits
    for block in blocks(model):
        yield from placed(block.name, block.part.gates(), partial(_source, block, bits))
    for j in range(model.n * bits):
        yield Gate(("y", j), "or", (field(("state", model.layers, j // bits), j % bits),))


@cache
def _part_shape(part: Table | FloatSum) -> tuple[int, int]:
    return shape(part.gates())[:2]


@cache
def measured(model: Transformer) -> tuple[int, int]:
    """The size of `compiled(model)` and a bound on its depth, from one copy of each different part."""
    size, depths = model.n * model.floats.bits, dict[Wire, int]()
    for block in blocks(model):
        gates, depth = _part_shape(block.part)
        size += gates
        depths[block.name] = depth + max((depths[block.operand(k)] for k in range(block.operands)), default=0)
    return size, 1 + max(depths.values())
