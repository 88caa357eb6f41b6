"""What a referee asks next about a claim, and what every verdict rests on, as plain data for reports."""

from typing import Literal, TypeAlias

from msgspec import Struct

from claimbook.results import Instance, Math

Point: TypeAlias = tuple[float, float]
Style: TypeAlias = Literal["line", "guide", "cobweb", "series", "points", "region"]


class Necessity(Struct, omit_defaults=True):
    """What happens to a claim without one of its hypotheses."""

    position: int  # in `Formal.hypotheses`
    outcome: Literal["refuted", "undefined", "proved", "open"]
    witness: Instance | None = None


class Tightness(Struct, omit_defaults=True):
    """The closest that the two sides of an inequality were seen to come, at a point that the kernel confirmed."""

    smaller: Math
    larger: Math
    at: Instance
    attained: bool = False  # the kernel proved the sides equal there
    ratio: float | None = None  # smaller / larger, when the bound is positive
    gap: float = 0.0  # 1 - ratio, free of rounding; with no ratio, larger - smaller


class Trace(Struct, omit_defaults=True):
    style: Style
    paths: list[list[Point]]  # a curve breaks where it has no value; a region has one outline for each piece
    label: Math | str = ""


class Plot(Struct, omit_defaults=True):
    caption: str
    traces: list[Trace]
    x: Math | str = ""
    y: Math | str = ""
    log_x: bool = False
    log_y: bool = False


class Review(Struct, omit_defaults=True):
    hypotheses: list[Necessity] = []
    tightness: list[Tightness] = []
    plots: list[Plot] = []
    replay: str = ""  # a script that evaluates the claim at its witness, with nothing from claimbook
    faults: list[str] = []  # figures that could not be drawn, each with its place and cause


class Trusted(Struct, omit_defaults=True):
    key: str  # as in `Result.trusts`
    kind: Literal["rule", "oracle", "axiom"]
    name: str
    description: str = ""
    statement: Math | None = None


class TrustedBase(Struct):
    items: list[Trusted]
    lines: dict[str, int]  # by file
    versions: dict[str, str]
