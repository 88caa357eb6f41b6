"""The statement that reaches the engine is the one that the module's text means."""

from fractions import Fraction

import claimbook.api  # noqa: F401  (for the worker to inherit)
from claimbook.kernel.normal import normal
from claimbook.run.scanning import claims_in
from claimbook.run.workers import Limits, run_each
from claimbook.terms import num, unfolded

from . import CASES
from .random_modules import module

POINTS = (Fraction(3, 7), Fraction(-5))
BATCH = 50


def left_sides(file):
    for claim in reversed(claims_in(file)):  # any order must do
        x = claim.variables["x"].term
        yield [normal(unfolded(claim.statement.at({x: num(at)}).conclusion.args[0])).data for at in POINTS]


def test_a_module_states_what_it_says(tmp_path):
    def misread(start):
        for seed in range(start, min(start + BATCH, CASES)):
            source, meanings = module(seed)
            (file := tmp_path / f"m{seed}.py").write_text(source)
            if list(left_sides(file))[::-1] != [[meaning(at) for at in POINTS] for meaning in meanings]:
                return source
        return None

    for outcome in run_each(misread, range(0, CASES, BATCH), Limits(120), 1):
        assert outcome.value is None, outcome.value
