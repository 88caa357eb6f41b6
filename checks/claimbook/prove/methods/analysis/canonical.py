"""One spelling for a term, in which related functions share atoms: exp(2x) is exp(x)², and tan is sin over cos."""

from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from math import gcd, lcm

from flint import fmpz

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import Monomial, atoms_of, is_ring_operation, monomials, product_of
from claimbook.numeric.enclosures import enclose, whole_near
from claimbook.numeric.sampling.bounds import bounds_on
from claimbook.prove.derived import chain
from claimbook.prove.goal import Goal
from claimbook.prove.laws import exponential as e
from claimbook.prove.laws import power as p
from claimbook.prove.laws import trigonometric as t
from claimbook.prove.laws.law import axiom, exp, log, sqrt
from claimbook.prove.methods.analysis.fields import by_field
from claimbook.prove.methods.analysis.region import Region
from claimbook.prove.methods.analysis.steps import by_ring, right_side, step, transitive
from claimbook.prove.portfolio import prove
from claimbook.symbolic.quotients import Quotient, outermost_reciprocal, quotient, reduced
from claimbook.terms import ANALYTIC, INT, ONE, ZERO, Term, eq, make, num, substitute, subterms

MAX_PASSES, MAX_MULTIPLE = 12, 16
_HYPERBOLIC = ("sinh", "cosh", "tanh")


def canonical(term: Term, region: Region, *, split_logs: bool = False, powers_as_exp: bool = False) -> Theorem:
    """term = its canonical form, throughout the region"""
    equation = kernel.normalise(term)
    for _ in range(MAX_PASSES):
        current = right_side(equation)
        rewriter = _Rewriter(current, region, split_logs, powers_as_exp)
        changes = [change for part in subterms(current) if (change := rewriter.change(part))]
        if not (changes := changes or ([] if split_logs else _joined_logarithms(current, region))):
            break
        equation = transitive(equation, kernel.rewrite(current, *changes))
        equation = transitive(equation, kernel.normalise(right_side(equation)))
    return equation


def _joined_logarithms(term: Term, region: Region) -> list[Theorem]:
    """On an unbounded line, log a - log b as log(a/b), whose limit can be seen."""
    if len(term.free) == 1 and len(bounds_on(min(term.free, key=hash), region.hypotheses)) < 2:
        logs = sorted((atom for atom in atoms_of(term) if atom.op == "log" and atom.free), key=hash)
        for first, second in combinations(logs, 2):
            if second not in atoms_of(normal(substitute(term, {first: second}))):
                (a,), (b,) = first.args, second.args
                with suppress(Rejected):
                    return [_product_law(b, reduced(a / b), a, region)]
    return []


def _product_law(x: Term, y: Term, z: Term, region: Region) -> Theorem:
    """log z = log x + log y"""
    facts = e.log_product(x, y, z), region.need(x > 0), region.need(y > 0), by_field(z, x * y, region)
    return step(eq(log(z), log(x) + log(y)), *facts, over=[x, y, z, *map(log, (x, y, z))])


def by_identity(left: Term, right: Term, region: Region) -> Theorem:
    """An equation whose sides have the same canonical form."""
    equation = canonical(left - right, region, split_logs=True, powers_as_exp=True)
    gap = right_side(equation)
    return step(eq(left, right), equation, by_field(gap, ZERO, region), over=[left, right, gap])


def _as_power(term: Term) -> tuple[Term | None, Term] | None:
    """The base, which is None for exp, and the exponent."""
    if term.op == "exp":
        return None, term.args[0]
    return (term.args[0], term.args[1]) if term.op == "pow" and not is_ring_operation(term) else None


def _may_split(power: Term) -> bool:
    """A constant such as exp(5) stays whole, unless a logarithm in it can cancel."""
    return bool(power.free) or any(part.op == "log" for part in subterms(power))


class _Rewriter:
    def __init__(self, whole: Term, region: Region, split_logs: bool, powers_as_exp: bool) -> None:
        self.region, self.split_logs, self.powers_as_exp = region, split_logs, powers_as_exp
        self.rates: dict[tuple[Term | None, Monomial], list[Fraction]] = defaultdict(list)
        self.bases: Counter[Term | None] = Counter()
        for base, exponent in filter(None, map(_as_power, subterms(whole))):
            self.bases[base] += 1
            for monomial, rate in monomials(exponent).items():
                self.rates[base, monomial].append(rate)

    def change(self, term: Term) -> Theorem | None:
        if term.op in (*ANALYTIC, "pow") and term.sort is not INT:
            with suppress(Rejected):
                return self._constant(term) or self._lowest_terms(term) or self._by_law(term)
        return None

    def _constant(self, term: Term) -> Theorem | None:
        """sin(pi) and the like."""
        if term.free or (doubled := whole_near(2 * term)) is None:
            return None
        value = eq(term, Fraction(doubled, 2))
        if enclose(term).is_exact():
            return kernel.evaluate(value, 96)
        return prove(Goal(value, (), self.region.budget.part(0.2)), "algebra")

    def _lowest_terms(self, term: Term) -> Theorem | None:
        for inner in () if is_ring_operation(term) else term.args:
            if outermost_reciprocal(inner) is not None and (lower := reduced(inner)).size < inner.size:
                return by_field(inner, lower, self.region)
        return None

    def _by_law(self, term: Term) -> Theorem | None:
        u = term.args[0]
        match term.op:
            case "sinh" | "cosh" | "tanh":
                law = e.hyperbolic_definition(u)
                return step(law.formula.args[_HYPERBOLIC.index(term.op)], law, over=[term, exp(u)])
            case "tan":
                return chain(law := t.tan_definition(u), self.region.need(law.formula.args[0]))
            case "sqrt":
                return self._root(u)
            case "log":
                return self._logarithm(u)
            case "pow" if is_ring_operation(term):
                if u.op != "sqrt":
                    return None
                k, inner = int(term.args[1].data), u.args[0]
                return step(eq(term, inner ** (k // 2) * u ** (k % 2)), self.region.need(inner >= 0), over=[inner])
            case "pow" if self.powers_as_exp or u.op == "exp" or (term.free and not u.free):
                return chain(axiom("power_of_positive", *term.args), self.region.need(u > 0))
            case "exp" if u.op == "log":
                return chain(axiom("exp_log", *u.args), self.region.need(u.args[0] > 0))
        return self._split_exponent(term, *power) if (power := _as_power(term)) and _may_split(term) else None

    def _split_exponent(self, term: Term, base: Term | None, exponent: Term) -> Theorem | None:
        if base is not None and exponent.free and self.bases[base] == 1:
            return None
        (monomial, rate), *others = monomials(exponent).items()
        rates = [*self.rates[base, monomial], *([Fraction(1)] if not monomial or monomial[0][0].op == "log" else [])]
        unit = Fraction(gcd(*(r.numerator for r in rates)), lcm(*(r.denominator for r in rates)))
        multiple = rate / unit if max(map(abs, rates)) <= MAX_MULTIPLE * unit else Fraction(1 if rate > 0 else -1)
        if not others and (multiple == 1 or (base is not None and exponent.sort is INT)):
            return None
        first = product_of(monomial, rate if others else -rate if rate < 0 else multiple // 2 * unit)
        x, y, z = (first, normal(exponent - first), exponent) if others or rate > 0 else (first, exponent, num(0))
        if base is None:
            law = chain(e.exp_sum(x, y, z), by_ring(z, x + y))
        else:
            law = p.exponent_sum(base, x, y, z)
            facts = law, self.region.need(base > 0), by_ring(z, x + y)
            law = step(law.formula.args[1], *facts, over=[base, x, y, z, *(base**k for k in (x, y, z))])
        if z is exponent:
            return law
        whole, opposite = law.formula.args[0], law.formula.args[1].args[0]
        return step(eq(term, 1 / opposite), law, kernel.normalise(whole), over=[term, opposite, whole])

    def _root(self, u: Term) -> Theorem | None:
        """Take a square out of a root."""
        squares = {factor: k // 2 for factor, k in quotient(u).powers.items() if k % 2 == 0}
        if not squares:
            return None
        outside = Quotient(Fraction(1), squares).term
        outside = normal(sign * outside) if (sign := self.region.sign(outside)) else make("abs", outside)
        inside = reduced(u / outside**2)
        facts = self.region.need(outside >= 0), by_field(u, outside**2 * inside, self.region)
        return step(eq(sqrt(u), outside * sqrt(inside)), *facts, over=[u, outside, inside])

    def _logarithm(self, u: Term) -> Theorem | None:
        need = self.region.need
        match u.op:
            case "exp":
                return e.log_exp(*u.args)
            case "sqrt":
                return chain(e.log_root(*u.args), need(u.args[0] > 0))
            case "pow" if self.region.sign(u.args[0]) == 1:
                return chain(p.log_power(*u.args), need(u.args[0] > 0))
        if (factor := self._factor_of(u)) is None:
            return None
        rest, inverted = reduced(u / factor), factor.op == "div" or (factor.op == "num" and factor.data < 1)
        if not inverted:
            return _product_law(factor, rest, u, self.region)
        below = reduced(1 / factor)
        law = _product_law(u, below, rest, self.region)
        return step(eq(log(u), log(rest) - log(below)), law, over=map(log, (u, below, rest)))

    def _factor_of(self, u: Term) -> Term | None:
        """A positive factor, or the reciprocal of one, that should leave the logarithm."""
        content, powers = quotient(u)
        if not powers and content > 0 and max(content.numerator, content.denominator) < 10**6:
            primes = [(int(q), 1) for q, _ in fmpz(content.numerator).factor()]
            primes += [(int(q), -1) for q, _ in fmpz(content.denominator).factor()]
            return next((num(Fraction(q) ** k) for q, k in primes if q != content), None)
        for factor, k in powers.items():
            wanted = self.split_logs or factor.op == "pow" or (factor.op == "exp" and u.op != "add")
            if wanted and (sign := self.region.sign(factor)) and (positive := normal(sign * factor)) is not u:
                return positive if k > 0 else ONE / positive
        return num(abs(content)) if self.split_logs and abs(content) not in (0, 1) else None
