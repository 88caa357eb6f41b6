"""Rewriting the elementary functions into few atoms, so that their identities become identities of polynomials."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm

from flint import fmpz

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import factors, monomials, product_of
from claimbook.prove.derived import backwards, conjuncts
from claimbook.prove.laws import angles, rules
from claimbook.prove.laws import exponential as e
from claimbook.prove.laws import power as p
from claimbook.prove.laws import trigonometric as t
from claimbook.prove.laws.law import axiom, size
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.reduction import Reduction
from claimbook.prove.methods.algebra.setting import Setting
from claimbook.symbolic.polynomials import MAX_ROOT, Root, root_of
from claimbook.terms import ANALYTIC, INT, ONE, PI, Term, eq, mul, num, subterms

MAX_ROUNDS, MAX_MULTIPLE, MAX_FACTORED = 24, 24, 10**18


def _atoms(terms: Iterable[Term]) -> list[Term]:
    parts = subterms(*terms, under_binders=False)
    return [u for u in parts if u.op in ANALYTIC or (u.op == "pow" and (u.args[1].op, u.args[1].sort) != ("num", INT))]


def _single(term: Term) -> tuple[Fraction, Term] | None:
    """The coefficient and the rest of a term that is one monomial."""
    if len(monomials(term)) != 1:
        return None
    ((monomial, coefficient),) = monomials(term).items()
    return coefficient, product_of(monomial)


def _primes(value: Fraction) -> list[tuple[int, int]]:
    if max(value.numerator, value.denominator) > MAX_FACTORED:
        return []
    ends = ((value.numerator, 1), (value.denominator, -1))
    return [(int(prime), k * direction) for end, direction in ends for prime, k in fmpz(end).factor()]


class Rewriter:
    """Working `fully`, it turns hyperbolic functions and powers into exponentials, splits logarithms into those of
    irreducible factors, and exp, sin and cos into those of base arguments. Otherwise it only brings in exp and roots,
    and cancels inverses. A step whose domain does not follow easily from the facts is left out.
    """

    def __init__(self, setting: Setting, *, fully: bool) -> None:
        self.setting, self.fully = setting, fully
        self._steps: dict[Term, Theorem | None] = {}

    def applied(self, term: Term) -> Theorem:
        step = kernel.normalise(term)
        if equations := self.equations([step.formula.args[1]]):
            step = rules.continued(step, *equations)
        return step

    def equations(self, terms: Sequence[Term]) -> list[Theorem]:
        """`atom = value` for each atom of the normal terms that changes."""
        current = [kernel.rewrite(atom) for atom in _atoms(terms)]
        for _ in range(MAX_ROUNDS):
            atoms = _atoms(equation.formula.args[1] for equation in current)
            steps = {atom: step for atom in atoms if (step := self._step(atom))} or self._to_units(atoms)
            if not steps:
                break
            innermost = [step for atom, step in steps.items() if steps.keys().isdisjoint(subterms(*atom.args))]
            current = [rules.continued(equation, *innermost) for equation in current]
        return [equation for equation in current if equation.formula.args[0] is not equation.formula.args[1]]

    def _step(self, atom: Term) -> Theorem | None:
        if atom not in self._steps:
            law = self._law(atom)
            self._steps[atom] = law and self.setting.discharged(law)
        return self._steps[atom]

    def _law(self, atom: Term) -> Theorem | None:
        x = atom.args[0]
        if (reduction := Reduction(x).simplify(self.setting, clear=False)).term is not x:
            zero = reduction.difference()
            return kernel.rewrite(atom, backwards(signs.as_sign(eq(x, reduction.term)), zero))
        if root := root_of(atom):
            return self._root(root)
        match atom.op:
            case "sinh" | "cosh" | "tanh":
                return conjuncts(e.hyperbolic_definition(x))[("sinh", "cosh", "tanh").index(atom.op)]
            case "pow" if (k := atom.args[1]).op == "num" and k.data.denominator <= MAX_ROOT > abs(k.data):
                return rules.as_root_power(k.data, k.data.denominator)(x)
            case "pow":
                return axiom("power_of_positive", *atom.args)
            case "exp":
                return self._exp(x)
            case "log":
                return self._log(x)
            case "tan" if self.fully:
                return t.tan_definition(x)
            case "sin" | "cos" if self.fully:
                return self._circular(atom.op, x)
        return None

    def _root(self, root: Root) -> Theorem | None:
        """Take perfect powers out."""
        content, powers = factors(root.radicand)
        outside = [num(Fraction(prime) ** (k // root.degree)) for prime, k in _primes(abs(content))]
        inside = [content / normal(mul(*outside)).data ** root.degree]
        for factor, k in powers:
            if factor.op == "exp" and k % root.degree and self.fully and len(powers) == 1 == content:
                return rules.root_of_exp(root.degree)(k * factor.args[0], root.radicand)
            sign = self.setting.either_sign(factor) if k >= root.degree else None
            out = k // root.degree if root.degree % 2 == 0 or (sign and signs.subject(sign) is factor) else 0
            outside += [(signs.subject(sign) if sign else size(factor)) ** out] * bool(out)
            inside.append(factor ** (k - out * root.degree))
        if (taken := normal(mul(*outside))) is ONE:
            return rules.unique_root(root.degree)(ONE, ONE) if root.radicand is ONE else None
        return rules.root_factor(root.degree)(taken, normal(mul(*inside)), root.radicand)

    def _exp(self, x: Term) -> Theorem | None:
        if single := _single(x):
            k, rest = single
            usable = rest.op == "log" and max(abs(k.numerator), k.denominator) <= MAX_ROOT
            return rules.exp_of_log(rest.args[0], k, x) if usable else None
        for monomial, coefficient in monomials(x).items():
            if self.fully or product_of(monomial).op == "log":
                part = product_of(monomial, coefficient)
                return e.exp_sum(part, normal(x - part), x)
        return None

    def _log(self, x: Term) -> Theorem | None:
        if x.op == "exp":
            return e.log_exp(*x.args)
        if not self.fully:
            return None
        if x.op in ("sqrt", "pow") and (x.op == "sqrt" or self.setting.positive(x.args[0])):
            return e.log_root(*x.args) if x.op == "sqrt" else p.log_power(*x.args)
        reduction = Reduction(x).simplify(self.setting)
        if reduction.multiplier is not ONE:
            return rules.log_quotient(reduction.term, reduction.multiplier, x)
        content, powers = factors(x)
        parts = [(num(prime), k) for prime, k in _primes(abs(content))]
        for factor, k in powers:
            sign = self.setting.either_sign(factor)
            if sign or (k % 2 == 0 and (k > 2 or len(powers) > 1 or content != 1)):
                parts.append((signs.subject(sign), k) if sign else (factor**2, k // 2))
        if not parts or parts == [(x, 1)]:
            return None
        part, k = parts[0]
        if k < 0:
            return rules.log_quotient(normal(x * part), part, x)
        reduction = Reduction(x, part)
        return e.log_product(part, reduction.ring.term(reduction.polynomial / reduction.ring.polynomial(part)), x)

    def _circular(self, op: str, x: Term) -> Theorem | None:
        if x.op in ("asin", "atan"):
            return rules.of_inverse(op, x.op)(*x.args)
        if not monomials(x):
            return rules.part(op, t.angle_zero)(x)
        if not (single := _single(x)):
            part = product_of(*next(iter(monomials(x).items())))
            return rules.part(op, t.angle_sum)(part, normal(x - part), x)
        if single[1] is PI and angles.exact_values(single[0]):
            return rules.part(op, angles.special_angle(single[0]))(x)
        return rules.part(op, t.angle_opposite)(normal(-x), x) if single[0] < 0 else None

    def _to_units(self, atoms: list[Term]) -> dict[Term, Theorem]:
        """Express the functions of each multiple of an argument, and the roots of one radicand, through one unit."""
        families: dict[tuple[str, Term], dict[Term, Fraction]] = defaultdict(dict)
        for atom in atoms:
            if root := root_of(atom):
                families["root", root.radicand][atom] = Fraction(1, root.degree)
            elif self.fully and atom.op in ("exp", "sin", "cos") and (single := _single(atom.args[0])):
                families["exp" if atom.op == "exp" else "angle", single[1]][atom] = single[0]
        steps = {}
        for (kind, base), members in families.items():
            unit = Fraction(
                gcd(*(k.numerator for k in members.values())), lcm(*(k.denominator for k in members.values()))
            )
            for atom, k in members.items():
                too_fine = abs(k) > MAX_MULTIPLE * unit or (kind == "root" and unit.denominator > MAX_ROOT)
                if (
                    k != unit
                    and not too_fine
                    and (step := self.setting.discharged(_MULTIPLES[kind](atom, base, k, unit)))
                ):
                    steps[atom] = step
        return steps


def _exp_multiple(atom: Term, base: Term, k: Fraction, unit: Fraction) -> Theorem:
    if k < 0:
        return rules.exp_of_opposite(normal(-k * base), *atom.args)
    return e.exp_multiple(int(k / unit))(normal(unit * base), *atom.args)


def _angle_multiple(atom: Term, base: Term, k: Fraction, unit: Fraction) -> Theorem:
    half = k / unit // 2 * unit
    return rules.part(atom.op, t.angle_sum)(normal(half * base), normal((k - half) * base), *atom.args)


def _root_multiple(atom: Term, base: Term, k: Fraction, unit: Fraction) -> Theorem:
    return rules.finer_root(k.denominator, unit.denominator)(base)


_MULTIPLES: dict[str, Callable[[Term, Term, Fraction, Fraction], Theorem]] = {
    "exp": _exp_multiple,
    "angle": _angle_multiple,
    "root": _root_multiple,
}
