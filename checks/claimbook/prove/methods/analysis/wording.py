"""The lines of a derivation that a reader sees, written as people write them rather than in normal form."""

from fractions import Fraction
from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import Monomial, is_ring_operation, monomials, product_of
from claimbook.prove.derived import restated
from claimbook.terms import ZERO, Term, mul, rebuild


def _fraction(monomial: Monomial, size: Fraction) -> Term:
    above = [(readable(atom), k) for atom, k in monomial if atom.op != "div"]
    below = [(readable(atom.args[1]), k) for atom, k in monomial if atom.op == "div"]
    top, bottom = (
        product_of(sorted(powers, key=lambda power: power[0].size), Fraction(factor))
        for powers, factor in ((above, size.numerator), (below, size.denominator))
    )
    return top / bottom if below or size.denominator > 1 else top


@cache
def readable(term: Term) -> Term:
    """A term with the same normal form, with fraction bars, and with what is added before what is taken away."""
    if not term.args or term.op == "lambda":
        return term
    if term.op == "mul" and any(arg.op == "add" or (arg.op == "pow" and arg.args[0].op == "add") for arg in term.args):
        return _factored(term)
    if not is_ring_operation(term):
        return rebuild(term, [readable(arg) for arg in term.args])
    total = None
    for monomial, c in sorted(monomials(term).items(), key=lambda item: (item[1] < 0, -len(item[0]))):
        part = _fraction(monomial, abs(c))
        total = (part if c > 0 else -part) if total is None else total + part if c > 0 else total - part
    return ZERO if total is None else total


def _factored(product: Term) -> Term:
    powers = [
        (arg.args[0], int(arg.args[1].data)) if arg.op == "pow" and is_ring_operation(arg) else (arg, 1)
        for arg in product.args
    ]
    number = mul(*(base**k for base, k in powers if base.op == "num"))
    value = normal(number).data
    fraction = _fraction(tuple(power for power in powers if power[0].op != "num"), abs(value))
    return fraction if value > 0 else -fraction


def noted(theorem: Theorem, reason: str) -> Theorem:
    """The same theorem, by way of a readable line."""
    return restated(kernel.remark(restated(theorem, readable(theorem.formula)), reason), theorem.formula)
