from fractions import Fraction
from math import ceil

import pytest
from claims.semigroup.simulator import Simulator, State, add, pad


def test_padding_keeps_the_evidence():
    assert Simulator(Fraction(1, 2), longest=4).orbit(State(1, 2), [pad]) == {(1, 2), (1, 3), (1, 4)}


def test_both_generators_fill_a_triangle():
    orbit = Simulator(Fraction(1, 2), longest=3).orbit(State(0, 1), [add, pad])
    assert orbit == {(k, n) for n in (1, 2, 3) for k in range(n)}


@pytest.mark.parametrize(("k", "θ"), [(2, "0.15"), (3, "0.15"), (1, "0.5"), (21, "0.35")])
def test_the_hole_is_every_length_from_the_critical_one(k, θ):
    # In floats, 21/0.35 is just above 60.
    holes = Simulator(Fraction(θ), longest=70).holes(k, [pad])
    assert holes == {(k, n) for n in range(ceil(k / Fraction(θ)), 71)}


def test_adding_evidence_leaves_the_hole():
    simulator = Simulator(Fraction("0.15"), longest=30)
    assert State(2, 14) in simulator.holes(2, [pad]) - simulator.holes(2, [pad, add])
