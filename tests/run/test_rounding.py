"""A number in a claim module is read exactly, or refused."""

import pytest

from claimbook.reviews import Review
from claimbook.run.failures import Failure
from claimbook.run.project import Project
from claimbook.run.scanning import claim_at
from claimbook.run.workers import Limits, run_one
from claimbook.terms import unfolded
from claimbook.verdict.referee import review

HEAD = "import json, math, numpy; from decimal import Decimal; from fractions import Fraction; from .helper import *"
HELPER = """
SMALL = 1 - 1e-20
def is_tenth(value):
    match value:
        case 0.1:
            return 1
    return 0
def halved(n):
    n /= 2
    return n
"""


@pytest.fixture
def read(folder):
    """The two sides of `x == value` as terms, or the refusal."""

    def sides(*values):
        folder.write("claims/helper.py", HELPER)
        file = folder.claim("claims/a.py", "a", f"both({', '.join(f'x == ({each})' for each in values)})", head=HEAD)

        def work():
            conclusion = claim_at(file.absolute(), "a").statement.conclusion
            return [repr(unfolded(part.args[1])) for part in conclusion.args]

        answer = run_one(work, Limits(20))
        return answer.reason if isinstance(answer, Failure) else answer

    import numpy  # noqa: F401  (for the workers to inherit)

    return sides


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1 - 2**-64", "exact(Fraction(2**64 - 1, 2**64))"),
        ("1.00000000000000000001", "exact('1.00000000000000000001')"),
        ("1 / (1 - 1e-9)", "exact('1000000000/999999999')"),
        ("0.1 + 0.2", "exact('0.3')"),
        ("1 / 3", "exact('1/3')"),
        ("1e23", "10**23"),
        ("1e-400 * 1e400", "1"),
        ("1 / (1 - SMALL)", "10**20"),
        ("halved(2**60 + 1)", "Fraction(2**60 + 1, 2)"),
        ("is_tenth(0.3 - 0.2) + 2 * is_tenth(0.1 + 1e-30)", "1"),
        ("exact(str(SMALL))", "SMALL"),
        ("exact(f'{math.tanh(20)}')", "tanh(20)"),
        ("Fraction(str(0.1)) + exact(str(numpy.float64(0.5)))", "Fraction(1, 10) + exact(0.5)"),
        ("sum([0.1] * 10)", "1"),
        ("Fraction(1, 3) * 0.3", "exact('0.1')"),
        ("pow(10, -30) + 1", "Fraction(10**30 + 1, 10**30)"),
        ("1 // 0.1", "10"),
        ("1 % 0.1", "0"),
        ("int(0.29 * 100)", "29"),
        ("math.ceil(1 + 2**-70)", "2"),
        ("round(2.675, 2)", "exact('2.68')"),
        ("int(math.log(1000, 10)) + math.ceil(math.log2(8))", "6"),
        ("int(math.tanh(20)) + int(math.sqrt(16))", "4"),
        ("1 if 0.1 + 0.2 == 0.3 else 0", "1"),
        ("1 if 1 - SMALL else 0", "1"),
        ("{0.3: 1}.get(0.1 + 0.2, 0)", "1"),
        ("min(1, SMALL)", "Fraction(10**20 - 1, 10**20)"),
        ("math.tanh(20)", "tanh(20)"),
        ("2 * math.pi", "2 * pi"),
        ("2**0.5", "2 ** exact('1/2')"),
        ("float('0.10000000000000000001')", "exact('0.10000000000000000001')"),
        ("[*map(float, ['0.25'])][0]", "exact('1/4')"),
        ("json.loads('[1.00000000000000000001]')[0]", "exact('1.00000000000000000001')"),
        ("round(numpy.float64(3))", "3"),
        ("1 if numpy.exp(1) < 3 else 0", "1"),
    ],
)
def test_a_number_is_read_exactly(read, written, meant):
    found, wanted = read(written, meant)
    assert found == wanted


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("numpy.tanh(20)", "rounded float"),
        ("numpy.float64(1) - 2**-64", "rounded float"),
        ("math.expm1(-50)", "rounded float"),
        ("eval('1 - 2**-64')", "rounded float"),
        ("int(numpy.tanh(20))", "rounding decides"),
        ("1 if numpy.tanh(20) < 1 else 0", "rounding decides"),
        ("1 if numpy.sin(numpy.pi) > 0 else 0", "rounding decides"),
        ("1 if math.sqrt(2) ** 2 == 2 else 0", "rounding decides"),
        ("1 if math.erfc(30) else 0", "rounding decides"),
        ("int(not math.erfc(30))", "rounding decides"),
        ("len([k for k in (1, 30) if k and math.erfc(k)])", "rounding decides"),
        ("Fraction(0.1)", "keeps its rounding"),
        ("Fraction(math.tanh(20))", "keeps its rounding"),
        ("Fraction(str(SMALL))", "keeps its rounding"),
        ("1 - Decimal('1e-40')", "Decimals"),
    ],
)
def test_a_number_that_is_not_known_exactly_is_refused(read, written, cause):
    assert cause in read(written, "0")


def test_a_computation_and_a_figure_keep_pythons_floats(folder):
    folder.write(
        "claims/a.py",
        """
        import math
        from claimbook import *

        TENTH = 0.1

        def absorbed(bits):
            return 1 + 2**-bits == 1 and TENTH + 0.2 != 0.3

        @computed
        def is_lost(bits: int) -> bool:
            return absorbed(bits)

        @claim("lost", expect="conditional", title=str(1 / 3))
        def lost():
            return is_lost(64) & ~is_lost(40) & (exact(1 if absorbed(64) else 0) == 0)

        @lost.figure
        def _():
            return Figure("Gamma", points((k / 3, math.gamma(k / 3)) for k in range(1, 5)))
        """,
    )
    with Project(jobs=1) as project:
        [result] = project.verify()[0].modules[0].results
        found = project.analyse(review, Review)["lost"]
    assert (result.outcome, found.faults, len(found.plots)) == ("proved", [], 1)
