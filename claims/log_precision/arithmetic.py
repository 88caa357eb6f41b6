"""The circuits that the proofs are built from: look-up tables, iterated addition and sums of floats."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from .gates import Gate, Gates, Wire, placed


@dataclass(frozen=True)
class Table:
    """Any function of a few bits, in depth 3: negations, a term for each input, and an OR for each output."""

    inputs: int
    outputs: int
    f: Callable[[int], int]

    def gates(self) -> Gates:
        for i in range(self.inputs):
            yield Gate(("not", i), "not", (("x", i),))
        for x in range(2**self.inputs):
            yield Gate(("term", x), "and", (("x" if x >> i & 1 else "not", i) for i in range(self.inputs)))
        for j in range(self.outputs):
            yield Gate(("y", j), "or", (("term", x) for x in range(2**self.inputs) if self.f(x) >> j & 1))


def _xor(name: Wire, a: Wire, b: Wire) -> Gates:
    yield Gate((*name, "both")[::-1], "and", (a, b))
    yield Gate((*name, "either")[::-1], "or", (a, b))
    yield Gate((*name, "not both")[::-1], "not", ((*name, "both")[::-1],))
    yield Gate(name, "and", ((*name, "either")[::-1], (*name, "not both")[::-1]))


def bit_count(levels: int) -> Gates:
    """The sum of 2^levels bits, by a tree of ripple-carry adders whose gates read at most two wires."""

    def bit(level: int, number: int, i: int) -> Wire:
        return ("x", number) if level == 0 else ("y", i) if level == levels else ("sum", level, number, i)

    for level in range(1, levels + 1):
        for number in range(2 ** (levels - level)):
            carry: Wire = ()
            for i in range(level):
                a, b, here = bit(level - 1, 2 * number, i), bit(level - 1, 2 * number + 1, i), (level, number, i)
                out = bit(level, number, level) if i == level - 1 else ("carry", *here)
                yield from _xor(("half", *here) if i else bit(*here), a, b)
                yield Gate(("makes", *here) if i else out, "and", (a, b))
                if i:
                    yield from _xor(bit(*here), ("half", *here), carry)
                    yield Gate(("passes", *here), "and", (("half", *here), carry))
                    yield Gate(out, "or", (("makes", *here), ("passes", *here)))
                carry = out


def iterated_addition(count: int, width: int) -> Gates:
    """The sum of `count` numbers of `width` bits, in constant depth.

    The numbers are cut into blocks of about log(count) bits, and threshold gates add each column of blocks. A column's
    sum spans two blocks, so the even columns make one number and the odd ones another, which are added with look-ahead.
    """
    block = count.bit_length()
    columns, most = -(-width // block), count * (2**block - 1)

    def weighted(column: int) -> Iterator[Wire]:
        for number in range(count):
            for i in range(min(block, width - column * block)):
                for _ in range(2**i):
                    yield ("x", number * width + column * block + i)

    for column in range(columns):
        for t in range(1, most + 2):
            yield Gate(("at least", column, t), "threshold", weighted(column), t)
            yield Gate(("below", column, t), "not", (("at least", column, t),))
        for t in range(1, most + 1):
            yield Gate(("exactly", column, t), "and", (("at least", column, t), ("below", column, t + 1)))
    for i in range(width + block):
        for parity in range(2):
            column = i // block - (i // block - parity) % 2
            present = most if 0 <= column < columns else 0
            sums = (("exactly", column, t) for t in range(1, present + 1) if t >> i - column * block & 1)
            yield Gate(("addend", parity, i), "or", sums)
        yield from _xor(("half", i), ("addend", 0, i), ("addend", 1, i))
        for j in range(i):
            chain = (("half", l) if l > j else ("addend", l - j + 1, j) for l in range(j - 1, i))
            yield Gate(("carry from", j, i), "and", chain)
        yield Gate(("carry", i), "or", (("carry from", j, i) for j in range(i)))
        yield from _xor(("y", i), ("half", i), ("carry", i))


@dataclass(frozen=True)
class Floats:
    """Unsigned numbers m·2ᵉ, coded with m in the low bits. Rounding is downwards, and stops at the largest."""

    mantissa: int
    exponent: int

    @property
    def bits(self) -> int:
        return self.mantissa + self.exponent

    @property
    def top(self) -> int:
        """The largest exponent."""
        return (1 << self.exponent) - 1

    def value(self, code: int) -> int:
        return code % (1 << self.mantissa) << (code >> self.mantissa)

    def rounded(self, value: int) -> int:
        e = max(value.bit_length() - self.mantissa, 0)
        return (1 << self.bits) - 1 if e > self.top else e << self.mantissa | value >> e


def field(name: Wire, i: int) -> Wire:
    return (*name, "y", i)


@dataclass(frozen=True)
class FloatSum:
    """Floats are written out as integers, added exactly, and rounded once."""

    floats: Floats
    count: int

    def gates(self) -> Gates:
        floats = self.floats
        width, mantissa, top = floats.mantissa + floats.top, floats.mantissa, floats.top
        length, total = width + self.count.bit_length(), partial(field, ("sum",))
        for number in range(self.count):
            integer = Table(floats.bits, width, floats.value).gates()
            yield from placed(("integer", number), integer, partial(_input, number * floats.bits))
        addition = iterated_addition(self.count, width)
        yield from placed(("sum",), addition, lambda i: field(("integer", i // width), i % width))
        for e in range(top + 1):
            yield Gate(("exceeds", e), "or", (total(i) for i in range(mantissa + e, length)))
            yield Gate(("fits", e), "not", (("exceeds", e),))
            yield Gate(("exponent", e), "and", (("fits", e), ("exceeds", e - 1)) if e else (("fits", e),))
            for j in range(mantissa):
                yield Gate(("digit", e, j), "and", (("exponent", e), total(e + j)))
        for j in range(floats.bits):
            yield Gate(("y", j), "or", self._reasons(j))

    def _reasons(self, j: int) -> Iterator[Wire]:
        """The wires that set bit j of the rounded sum."""
        yield ("exceeds", self.floats.top)
        for e in range(self.floats.top + 1):
            if j < self.floats.mantissa:
                yield ("digit", e, j)
            elif e >> j - self.floats.mantissa & 1:
                yield ("exponent", e)


def _input(offset: int, i: int) -> Wire:
    return ("x", offset + i)
