"""Case splits that whole numbers allow. With them, the solver for the reals settles most claims about floors."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor, lcm

from flint import fmpq_mat

from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import monomials, rational
from claimbook.prove.algebra.polynomials import exact
from claimbook.prove.derived import evident
from claimbook.terms import INT, Term, add, subterms

MAX_INTEGERS, MAX_SPLITS = 12, 40


def integer_splits(terms: Sequence[Term]) -> list[Theorem]:
    parts = subterms(*terms, under_binders=False)
    integers = [u for u in parts if u.sort is INT and u.op in ("var", "floor", "ceil") and u.free][:MAX_INTEGERS]
    levels = [(n, k) for n in integers for k in (-1, 0, 1)]
    for combination, low, high in _bounded_combinations(integers):
        levels += [(combination, k) for k in range(floor(low) - 1, ceil(high) + 1)] if high - low < MAX_SPLITS else []
    # The encoding itself adds that nothing lies between two integers that are compared.
    return [evident((n <= k) | (n > k)) for n, k in levels]


def _bounded_combinations(integers: list[Term]) -> Iterator[tuple[Term, Fraction, Fraction]]:
    """Whole combinations in which the arguments of the floors cancel, each with bounds on its value."""
    rows = [monomials(normal(n if n.op == "var" else n.args[0])) for n in integers]
    columns = list(dict.fromkeys(monomial for row in rows for monomial in row if monomial))
    unit = [[int(i == j) for j in range(len(rows))] for i in range(len(rows))]
    augmented = [[*(exact(row.get(m, 0)) for m in columns), *tail] for row, tail in zip(rows, unit, strict=True)]
    for line in fmpq_mat(augmented).rref()[0].tolist() if columns else ():
        if not any(line[: len(columns)]):
            weights = [rational(entry) for entry in line[len(columns) :]]
            weights = [weight * lcm(*(w.denominator for w in weights)) for weight in weights]
            centre = Fraction(sum(weight * row.get((), 0) for weight, row in zip(weights, rows, strict=True)))
            spread = sum(abs(weight) for weight, n in zip(weights, integers, strict=True) if n.op != "var")
            yield add(*(w * n for w, n in zip(weights, integers, strict=True) if w)), centre - spread, centre + spread
