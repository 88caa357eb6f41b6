"""Case splits that whole numbers allow. With them, the solver for the reals settles most claims about floors."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor, lcm

from flint import fmpq_mat

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import monomials, rational
from claimbook.prove.derived import backwards, continued, evident, follows
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.polynomials import exact
from claimbook.terms import INT, Term, add, disjunction, eq, make, subterms

MAX_INTEGERS, MAX_SPLITS, MAX_MODULUS = 12, 40, 30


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
    if not columns:
        return
    for line in fmpq_mat(augmented).rref()[0].tolist():
        if not any(line[: len(columns)]):
            weights = [rational(entry) for entry in line[len(columns) :]]
            weights = [weight * lcm(*(w.denominator for w in weights)) for weight in weights]
            centre = Fraction(sum(weight * row.get((), 0) for weight, row in zip(weights, rows, strict=True)))
            spread = sum(abs(weight) for weight, n in zip(weights, integers, strict=True) if n.op != "var")
            yield add(*(w * n for w, n in zip(weights, integers, strict=True) if w)), centre - spread, centre + spread


def by_residues(goal: Term, facts: Sequence[Theorem], budget: Budget) -> Theorem | None:
    """Split on the remainder of a variable, modulo the denominators under the floors."""
    rounded = [u.args[0] for u in subterms(goal, under_binders=False) if u.op in ("floor", "ceil")]
    variables = {n for term in rounded for n in term.free}
    modulus = lcm(*(c.denominator for term in rounded for c in monomials(term).values()))
    if len(variables) != 1 or (n := variables.pop()).sort is not INT or not 1 < modulus <= MAX_MODULUS:
        return None
    quotient = make("floor", n / modulus)
    cases, branches = [eq(n, modulus * quotient + r) for r in range(modulus)], []
    for case in map(kernel.assume, cases):
        step = continued(kernel.rewrite(goal), case)
        known = [case, *facts, *integer_splits([step.formula.args[1]])]
        if not (proof := follows(step.formula.args[1], known, budget)):
            return None
        branches.append(backwards(step, proof))
    either = follows(disjunction(*cases), [], budget)
    return either and signs.joined(either, branches)
