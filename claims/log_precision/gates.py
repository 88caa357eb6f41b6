"""Threshold circuits as streams of gates, and how to run and measure one.

A circuit reads the wires ("x", i) and writes the wires ("y", j). A gate is named by a few counters, comes after the
gates that it reads, and lists them lazily, so each gate's list must be read before the next gate is drawn.
"""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from functools import partial, reduce
from itertools import islice
from operator import and_, or_
from types import CellType, CodeType, FrameType, FunctionType, GeneratorType, MethodType
from typing import Any, Literal, NamedTuple, TypeAlias

Wire: TypeAlias = tuple[Any, ...]


class Gate(NamedTuple):
    name: Wire
    kind: Literal["not", "and", "or", "threshold"]
    reads: Iterable[Wire]  # a wire that is listed twice counts twice
    least: int = 0  # how many must be on, for a threshold gate


Gates: TypeAlias = Iterator[Gate]


def placed(name: Wire, gates: Gates, source: Callable[[int], Wire]) -> Gates:
    """A copy of a circuit under a name, with its input i on the wire `source(i)`."""
    for gate in gates:
        reads = (source(wire[1]) if wire[0] == "x" else name + wire for wire in gate.reads)
        yield Gate(name + gate.name, gate.kind, reads, gate.least)


def run(gates: Gates, width: int, cases: Sequence[int]) -> list[int]:
    """The output for each input, both as numbers with wire 0 as the lowest bit. A wire holds all the cases at once."""
    ones = (1 << len(cases)) - 1
    values: dict[Wire, int] = {
        ("x", i): int("".join(str(case >> i & 1) for case in reversed(cases)), 2) for i in range(width)
    }
    for name, kind, reads, least in gates:
        on = map(values.__getitem__, reads)
        if kind == "threshold":
            values[name] = _at_least(least, on, ones)
        elif kind == "not":
            values[name] = ones ^ next(on)
        else:
            values[name] = reduce(and_, on, ones) if kind == "and" else reduce(or_, on, 0)
    outputs = [(name[1], f"{value:0{len(cases)}b}"[::-1]) for name, value in values.items() if name[0] == "y"]
    return [sum(int(bits[case]) << j for j, bits in outputs) for case in range(len(cases))]


def _at_least(least: int, wires: Iterable[int], ones: int) -> int:
    """Count in binary from 2ᵇ − least, and report the cases that overflow."""
    bits = least.bit_length()
    counter, reached = [ones * ((1 << bits) - least >> i & 1) for i in range(bits)], 0 if least else ones
    for carry in wires:
        for i in range(bits):
            if not carry:
                break
            counter[i], carry = counter[i] ^ carry, counter[i] & carry
        reached |= carry
    return reached


class Shape(NamedTuple):
    size: int  # in gates
    depth: int
    fan_in: int


def shape(gates: Gates) -> Shape:
    depths: dict[Wire, int] = {}
    fan_in = 0
    for gate in gates:
        below = [0 if wire[0] == "x" else depths[wire] for wire in gate.reads]
        depths[gate.name], fan_in = 1 + max(below, default=0), max(fan_in, len(below))
    return Shape(len(depths), max(depths.values()), fan_in)


def printed(gates: Gates) -> Iterator[Wire]:
    """The circuit as a machine would print it: each gate's name, then the wires that it reads."""
    for gate in gates:
        yield gate.name
        yield from gate.reads


def workspace(stream: Iterator[Any], stride: int = 1) -> int:
    """The most bits that a generator holds, named or not, at one yield in `stride`. A list in it is refused."""
    return max(_bits(stream, set()) for _ in islice(stream, 0, None, stride))


def _frame_contents(generator: Any) -> list[object]:
    """Its variables, and what it holds under no name, such as the iterator of a `for` loop."""
    if generator.gi_frame is None:
        return []
    variables = generator.gi_frame.f_locals
    named = {id(variables), *map(id, variables.values())}
    machinery = CellType | CodeType | FrameType | FunctionType
    unnamed = (part for part in gc.get_referents(generator) if id(part) not in named)
    return [*variables.values(), *(part for part in unnamed if not isinstance(part, machinery))]


def _bits(held: Any, seen: set[int]) -> int:
    if isinstance(held, int):
        return max(held.bit_length(), 1)
    if isinstance(held, str | type(iter(range(0)))) or held is None or id(held) in seen:
        return 0  # a label in the program, or a range, whose counter a variable holds too
    parts: Iterable[object]
    if isinstance(held, GeneratorType):
        seen.add(id(held))
        parts = _frame_contents(held)
    elif isinstance(held, FunctionType):
        parts = [*(cell.cell_contents for cell in held.__closure__ or ()), held.__defaults__]
    elif isinstance(held, MethodType | partial):
        parts = [held.__self__] if isinstance(held, MethodType) else [held.func, held.args]
    elif is_dataclass(held):
        seen.add(id(held))
        parts = [getattr(held, field.name) for field in fields(held)]
    elif isinstance(held, tuple):
        parts = held
    elif isinstance(held, type(iter(())) | type(iter([]))):
        parts = gc.get_referents(held)
    else:
        raise TypeError(f"the generator keeps a {type(held).__name__}, which is not a counter")
    return sum(_bits(part, seen) for part in parts)
