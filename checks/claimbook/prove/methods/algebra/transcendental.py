"""Inequalities with exp, log, powers and the circular functions, brought down to algebraic ones."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.functions import cos, exp, log, sin
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import Ring, atoms_of, monomials, product_of, rational
from claimbook.prove.derived import chain, conjuncts, evident, follows
from claimbook.prove.laws import exponential as e
from claimbook.prove.laws.rules import half_angle, half_turn
from claimbook.prove.methods.algebra import signs
from claimbook.prove.methods.algebra.equations import by_elimination, identity, vanishes
from claimbook.prove.methods.algebra.polynomials import nested_atoms, transcendental
from claimbook.prove.methods.algebra.problem import Problem, Tactic
from claimbook.prove.methods.algebra.reduction import Reduction
from claimbook.prove.methods.algebra.rewriting import rewriter
from claimbook.prove.methods.algebra.setting import background
from claimbook.symbolic.polynomials import by_degree, coefficients, common_unit
from claimbook.terms import INT, Term, add, eq, make, ne

MAX_EXPONENT = 12
_ELIMINATION_SHARE = 0.7
_AS_UNKNOWNS_SHARE = 0.3
_METHOD_SHARE = 0.4
_FEW_METHODS_SHARE = 0.5
_SOLVER_EFFORT = (50_000, 500_000, 2_000_000)  # at each level
_SOLVER_SECONDS = (0.03, 0.2, 0.5)


def by_function_laws(problem: Problem, algebraic: Tactic) -> Theorem | None:
    """`algebraic` is the method that takes each function for an unknown."""
    if proof := by_elimination(problem.within(_ELIMINATION_SHARE), problem.setting.constraints):
        return proof
    if equations := _equations(problem, fully=False):
        return problem.rewritten(*equations)
    if (base := _uncertain_base(problem)) is not None:
        at_zero = partial(_at_zero_base, base=base)
        return at_zero(problem) if problem.setting.check(eq(base, 0)) else _by_zero(problem, base, at_zero)
    return Forms(problem.solver, algebraic).prove(problem)


def _equations(problem: Problem, *, fully: bool) -> list[Theorem]:
    terms = [problem.gap, *(fact.formula for fact in problem.setting.about(problem.gap))]
    return rewriter(problem.setting, fully=fully).equations(terms)


def _uncertain_base(problem: Problem) -> Term | None:
    bases = (part.args[0] for part in transcendental(problem.gap) if part.op == "pow")
    known = problem.setting
    return next((a for a in bases if known.sign(a) and not known.positive(a)), None)


def _by_zero(problem: Problem, term: Term, at_zero: Tactic) -> Theorem | None:
    """Treat apart the case in which a term that is not negative is 0."""
    if not (sign := problem.setting.sign(term)):
        return None
    known = replace(problem, setting=problem.setting.given(sign))
    return known.by_cases(
        [eq(term, 0), term > 0], lambda case: case.solved() if case.setting.positive(term) else at_zero(case)
    )


def _at_zero_base(case: Problem, base: Term) -> Theorem | None:
    power = next(part for part in transcendental(case.gap) if part.op == "pow" and part.args[0] is base)

    def evaluated(problem: Problem) -> Theorem | None:
        value = problem.setting.check(eq(power, 0)) or problem.setting.check(eq(power, 1))
        return value and problem.rewritten(value)

    return evaluated(case) or (
        None if case.setting.positive(power.args[1]) else _by_zero(case, power.args[1], evaluated)
    )


def _exponent(atom: Term) -> Term | None:
    if atom.op == "div" and atom.args[1].op == "exp":
        return -atom.args[1].args[0]
    return atom.args[0] if atom.op == "exp" else None


class Forms:
    """One inequality as written, expanded, under exp, and under log: each is simplest for some problems."""

    def __init__(self, general: Tactic, algebraic: Tactic) -> None:
        self.general, self.algebraic = general, algebraic

    def prove(self, problem: Problem) -> Theorem | None:
        if proof := self._as_unknowns(problem.within(_AS_UNKNOWNS_SHARE)):
            return proof
        methods = (self._exponentiated, self._relaxed, self._merged, self._logarithms, self._expanded, self._by_sign)
        return None if problem.looks_false() else problem.first(methods, _METHOD_SHARE)

    def _as_unknowns(self, problem: Problem) -> Theorem | None:
        """Expand, and then use no more of each function than its range and its order."""
        known = problem.setting.given(*self._ranges(problem), *self._under_exp(problem))
        equations = _equations(replace(problem, setting=known), fully=True)
        return problem.using(self._with_basic_facts).rewritten(*equations, facts=known.facts)

    def _under_exp(self, problem: Problem) -> Iterator[Theorem]:
        """Each hypothesis that adds up exponents, as one that multiplies their exponentials."""
        exponents = {m for atom in transcendental(problem.gap) if atom.op == "exp" for m in monomials(atom.args[0])}
        for sign in problem.setting.comparisons.values():
            terms = monomials(x := signs.subject(sign))
            if len(terms.keys() - {()}) > 1 and terms.keys() - {()} <= exponents:
                yield evident(make(sign.formula.op, exp(x), 1), sign, e.exp_sign(x))

    def _ranges(self, problem: Problem) -> Iterator[Theorem]:
        """The signs of the circular functions, which expansion would hide."""
        for atom in transcendental(problem.gap):
            if atom.op in ("sin", "cos") and (sign := problem.setting.either_sign(atom)):
                yield sign

    def _with_basic_facts(self, problem: Problem) -> Theorem | None:
        if not transcendental(problem.gap) and not any(map(transcendental, problem.setting.formulas)):
            return self.general(problem.using(self.general))
        facts = problem.setting.about(problem.gap)
        laws = background([problem.gap, *(fact.formula for fact in facts)])
        answer = problem.ask_solver([*facts, *laws], problem.limit(*_SOLVER_EFFORT), problem.limit(*_SOLVER_SECONDS))
        if not isinstance(answer, str):
            return answer
        return (
            None
            if answer == "sat"
            else problem.first([self._by_half_angle, lambda p: self.algebraic(p.using(self.algebraic))])
        )

    def _by_half_angle(self, problem: Problem) -> Theorem | None:
        """Replace a sine and a cosine by rational functions of one variable."""
        atoms = transcendental(problem.gap)
        if not atoms or any(atom.op not in ("sin", "cos") for atom in atoms):
            return None
        x = atoms[0].args[0]
        facts = [
            fact for fact in problem.setting.facts if transcendental(fact.formula) or not x.free & fact.formula.free
        ]
        straight, other = eq(cos(x), -1), ne(cos(x), -1)

        def rational(names: list[Theorem]) -> Theorem | None:
            values = chain(half_angle(x, signs.subject(names[0])), kernel.assume(other), names[0])
            return problem.using(self._with_basic_facts).rewritten(*conjuncts(values), facts=facts)

        values = kernel.assume(straight), chain(half_turn(x), kernel.assume(straight))
        if not (first := problem.using(self._with_basic_facts).rewritten(*values, facts=facts)):
            return None
        second = problem.naming([sin(x) / (1 + cos(x))], rational)
        return second and signs.joined(evident(straight | other), [first, second])

    def _relaxed(self, problem: Problem) -> Theorem | None:
        from claimbook.prove.methods.algebra.relaxation import by_relaxation

        if not transcendental(problem.gap):
            return None
        buried = [atom for atom in atoms_of(problem.gap) if atom.op == "div" and transcendental(atom)]
        reduction = Reduction(problem.gap).simplify(problem.setting, clear=bool(buried))
        proof = by_relaxation(replace(problem, gap=reduction.term, solver=self._leaf))
        return proof and reduction.backward(proof)

    def _leaf(self, problem: Problem) -> Theorem | None:
        if transcendental(problem.gap):
            return signs.as_asked(problem.setting.sign(problem.gap), problem.strict) or self._as_unknowns(problem)
        return self.general(problem.using(self.general))

    def _expanded(self, problem: Problem) -> Theorem | None:
        equations = _equations(problem, fully=True)
        return problem.using(self._relaxed).rewritten(*equations) if equations else None

    def _merged(self, problem: Problem) -> Theorem | None:
        """Write each product or quotient of exponentials as one."""
        terms = []
        for monomial, coefficient in monomials(problem.gap).items():
            exponents = {atom: k * x for atom, k in monomial if (x := _exponent(atom)) is not None}
            rest = product_of((power for power in monomial if power[0] not in exponents), coefficient)
            terms.append(rest * exp(add(*exponents.values())))
        if (merged := normal(add(*terms))) is problem.gap:
            return None
        proof = problem.using(self._relaxed).solved(merged)
        zero = proof and identity(problem.gap - merged, problem.setting)
        return proof and zero and signs.conclude(problem.gap, proof, None, [zero])

    def _direct(self, problem: Problem) -> Theorem | None:
        return problem.first([self._as_unknowns, self._relaxed, self._merged, self._expanded], _FEW_METHODS_SHARE)

    def _in_full(self, problem: Problem, gap: Term) -> Theorem | None:
        step = rewriter(problem.setting, fully=True).applied(gap)
        return signs.through(step, problem.using(self._direct).solved(step.formula.args[1]))

    def _exponentiated(self, problem: Problem) -> Theorem | None:
        """When the logarithms have proportional coefficients, exp removes them all."""
        ring = Ring(problem.gap)
        logs = [atom for atom in ring.atoms if atom.op == "log"]
        parts = [by_degree(ring, ring.polynomial(problem.gap), atom) for atom in logs]
        if not any(atom.free for atom in logs) or any(len(part) != 2 for part in parts):
            return None
        weights = [part[1] for part in parts]
        unit, leads = (
            weights[0] / weights[0].leading_coefficient(),
            [rational(w.leading_coefficient()) for w in weights],
        )
        if any(weight != unit * weight.leading_coefficient() for weight in weights):
            return None
        step = common_unit(leads)
        sign = problem.setting.either_sign(normal(step * ring.term(unit)))
        if not sign or not signs.is_strict(sign) or max(map(abs, leads)) > MAX_EXPONENT * step:
            return None
        scale = signs.subject(sign)
        rest = ring.term(
            ring.polynomial(problem.gap) - sum(w * ring.polynomial(a) for w, a in zip(weights, logs, strict=True))
        )
        turn = 1 if ring.polynomial(scale).leading_coefficient() > 0 else -1
        exponent = sum((turn * k / step * atom for k, atom in zip(leads, logs, strict=True)), rest / scale)
        if not (proof := self._in_full(problem, exp(exponent) - 1)):
            return None
        proof = evident(signs.relation(exponent, problem.strict), proof, e.exp_sign(exponent))
        zero = vanishes(problem.gap - scale * exponent, problem.setting)
        return zero and signs.conclude(problem.gap, signs.product(sign, proof), None, [zero])

    def _logarithms(self, problem: Problem) -> Theorem | None:
        """Compare the logarithm of a product of exponentials with that of everything else."""
        terms = [(c, product_of(m)) for m, c in monomials(problem.gap).items()]
        chosen = [(c, term) for c, term in terms if any(atom.op == "exp" and atom.free for atom in nested_atoms(term))]
        if len(terms) > 1 and 0 < len(chosen) <= 3:
            c, term = max(chosen, key=lambda pair: (sum(k * pair[0] > 0 for k, _ in terms) == 1, pair[1].size))
            rest = normal(problem.gap - c * term)
            return self._compared(problem, *((normal(c * term), normal(-rest)) if c > 0 else (rest, normal(-c * term))))
        return None

    def _compared(self, problem: Problem, large: Term, small: Term) -> Theorem | None:
        if not (first := problem.setting.positive(large)):
            return None

        def branch(case: Problem) -> Theorem | None:
            if second := case.setting.positive(small):
                if not (proof := self._in_full(case, log(large) - log(small))):
                    return None
                facts = [first, second, kernel.remark(proof, "logarithms of both sides"), e.log_order(small, large)]
            else:
                facts = [first, *case.setting.facts]
            step = follows(signs.relation(large - small, case.strict), facts, case.budget, "linear")
            return step and signs.conclude(case.gap, step)

        return branch(problem) if problem.setting.positive(small) else problem.by_cases([small > 0, small <= 0], branch)

    def _by_sign(self, problem: Problem) -> Theorem | None:
        """Estimates of odd order change sides where the weight of the function, or its offset, changes sign."""
        cloud = problem.cloud
        for n in sorted((n for n in problem.gap.free if n.sort is INT), key=hash):
            if problem.setting.sign(n) and not problem.setting.positive(n):
                return _by_zero(problem, n, Problem.solved)
        for atom in (atom for atom in transcendental(problem.gap) if atom in atoms_of(problem.gap)):
            weight = coefficients(problem.gap, atom)[-1]
            for test in (weight, normal(atom.args[0] - int(atom.op == "log"))):
                if not transcendental(test) and not cloud.direction(test):
                    return problem.by_cases([test >= 0, test < 0], lambda case: case.using(self._direct).solved())
        return None
