"""Rewriting beyond the normal form, under binders too, by laws whose side conditions hold at the samples.

The rewritten term is at hand at once. The equation is proved only on demand.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache

from claimbook import kernel
from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import factors, monomials, product_of
from claimbook.prove.algebra.laws import exponential, power
from claimbook.prove.algebra.laws.law import axiom, by, exp, law, log, size, sqrt
from claimbook.prove.derived import backwards, chain, close, converted, evident, restated
from claimbook.prove.indexed import lemmas
from claimbook.prove.indexed.conjectures import Conjecture
from claimbook.prove.indexed.context import BASIC, Context
from claimbook.prove.indexed.shapes import entry, folds_in, is_about_integers, limits_of, replaced
from claimbook.prove.logic.folds import fold_lemma
from claimbook.terms import (
    INT,
    ONE,
    REAL,
    ZERO,
    Sort,
    Term,
    conjunction,
    eq,
    fits,
    implies,
    lam,
    make,
    ne,
    substitute,
    subterms,
    var,
)

MAX_ROUNDS, MAX_SIZE = 12, 3000


def simplified(term: Term, context: Context, *, by_laws: bool = True) -> Conjecture:
    """term = a simpler term. Without `by_laws`, only what the facts on integers settle is rewritten."""
    context = context.home(term)
    if (key := (term, by_laws)) not in context.memo:
        for part in subterms(term):
            if part.op in ("sqrt", "log", "div", "abs") and not part.args[-1].loose:
                context.effort.spellings.setdefault(normal(part.args[-1]), part.args[-1])
        rounds, current = list[tuple[Term, list[Conjecture]]](), normal(term)
        while len(rounds) < MAX_ROUNDS and current.size < MAX_SIZE:
            parts = subterms(current, under_binders=False)
            if not (steps := [step for part in parts if (step := _step(part, context, by_laws))]):
                break
            rounds.append((current, steps))
            current = normal(substitute(current, dict(step.formula.args for step in steps)))  # type: ignore[misc]

        def derive() -> Theorem:
            theorem = kernel.normalise(term)
            for before, steps in rounds:
                rewritten = kernel.rewrite(before, *(_demanded(step, context) for step in steps))
                theorem = _joined(_joined(theorem, rewritten), kernel.normalise(rewritten.formula.args[1]))
            return theorem

        context.memo[key] = Conjecture(eq(term, current), derive, 2)
    return context.memo[key]


def simpler(term: Term, context: Context) -> Term:
    return simplified(term, context).formula.args[1]


def simpler_outside(term: Term, context: Context) -> Term:
    """A term with the same value at the samples, in which each fold is left as it is."""
    names = {fold: var(f"fold#{k}") for k, fold in enumerate(folds_in([term]))}
    inner = Context(context.effort, context.samples.naming(names), []) if names else context
    return replaced(simpler(replaced(term, names), inner), {name: fold for fold, name in names.items()})


def reworded(theorem: Theorem, goal: Term, context: Context) -> Theorem:
    """The goal, from a theorem with the same normal form once the lengths of ranges are known."""
    if normal(theorem.formula) is normal(goal):
        return restated(theorem, goal)
    had, wanted = (_demanded(simplified(each, context, by_laws=False), context) for each in (theorem.formula, goal))
    return backwards(wanted, converted(theorem, had))


def _demanded(equation: Conjecture, context: Context) -> Theorem:
    if theorem := context.established(equation):
        return theorem
    raise Rejected("a side condition is undecided")


@cache
def _transitivity(sort: Sort) -> Theorem:
    a, b, c = (var(name, sort) for name in "abc")
    return close([a, b, c], [], evident(implies(eq(a, b), eq(b, c), eq(a, c))))


def _joined(first: Theorem, second: Theorem) -> Theorem:
    (a, b), (_, c) = first.formula.args, second.formula.args
    return chain(kernel.specialise(_transitivity(REAL if a.sort.numeric else a.sort), a, b, c), first, second)


def _step(term: Term, context: Context, by_laws: bool) -> Conjecture | None:
    if not term.args or not term.sort.numeric:
        return None
    context = context.home(term)
    if (key := ("step", term, by_laws)) not in context.memo:
        steps = _by_integers(term, context, by_laws)
        step = next(steps, None) or (next(_by_laws(term, context), None) if by_laws else None)
        context.memo[key] = step if step and fits(step.formula.args[1].sort, term.sort) else _NO_STEP
    return None if context.memo[key] is _NO_STEP else context.memo[key]


_NO_STEP = Conjecture(eq(ZERO, ZERO), lambda: None)


def _by_integers(term: Term, context: Context, by_laws: bool) -> Iterator[Conjecture]:
    def settled(condition: Term, value: Term, *facts: Callable[[], Theorem]) -> Iterator[Conjecture]:
        if is_about_integers(condition) and context.samples.confirm(condition):
            yield Conjecture(eq(term, value), lambda: context.by_integers(eq(term, value), *(f() for f in facts)))

    match term:
        case Term("max", (a, b)):
            yield from (*settled(a >= b, a), *settled(b >= a, b))
        case Term("ite", (condition, a, b)):
            yield from (*settled(condition, a), *settled(~condition, b))
        case Term("sum" | "prod" as op, (low, high, _)):
            yield from settled(high <= low, ZERO if op == "sum" else ONE, lambda: kernel.peel(term))
            yield from _under_binder(term, context, by_laws)


def _under_binder(fold: Term, context: Context, by_laws: bool) -> Iterator[Conjecture]:
    limits = limits_of(fold)
    inner = context.over(limits)
    body = entry(fold, inner.index)
    if by_laws and fold.op == "prod" and inner.samples.confirm(body > 0):
        value = exp(make("sum", *limits, lam(inner.index, log(body))))
        yield Conjecture(eq(fold, value), lambda: context.applied(lemmas.product_by_logs(*fold.args), 2))
    equation = simplified(body, inner, by_laws=by_laws)
    if (result := equation.formula.args[1]) is not normal(body):
        function = lam(inner.index, result)

        def derive() -> Theorem:
            lemma = fold_lemma(f"{fold.op}-eq", *fold.args, function)
            return chain(lemma, restated(context.throughout(limits, _demanded(equation, inner)), lemma.formula.args[0]))

        yield Conjecture(eq(fold, make(fold.op, *limits, function)), derive)


def _by_laws(term: Term, context: Context) -> Iterator[Conjecture]:
    for value, guards, instance in _rewritings(term):
        if all(map(context.samples.confirm, guards)):

            def derive(
                value: Term = value, guards: list[Term] = guards, instance: Callable[[], Theorem] = instance
            ) -> Theorem:
                theorem, proofs = instance(), [_side_condition(guard, context) for guard in guards]
                if theorem.formula.op == "implies":
                    premise = normal(theorem.formula.args[0])
                    each = [restated(proof, normal(proof.formula)) for proof in proofs]
                    theorem = chain(theorem, restated(evident(premise, *each), theorem.formula.args[0]))
                return restated(theorem, eq(term, value))

            yield Conjecture(eq(term, value), derive)


def _side_condition(guard: Term, context: Context) -> Theorem:
    """A sign is plainest on the term as it was written, before its squares were expanded."""
    written = make(guard.op, context.effort.spellings.get(guard.args[0], guard.args[0]), guard.args[1])
    return restated(context.prove(written) or context.demand(written, BASIC + 1), guard)


def _rewritings(term: Term) -> Iterator[tuple[Term, list[Term], Callable[[], Theorem]]]:
    """Each other value of a normal term, the conditions for it, and the law that says so."""
    match term:
        case Term("exp", (x,)):
            yield from _exponentials(x)
        case Term("log", (Term("exp", (x,)),)):
            yield x, [], lambda: exponential.log_exp(x)
        case Term("log", (Term("sqrt", (x,)),)):
            yield log(x) / 2, [x > 0], lambda: exponential.log_root(x)
        case Term("log", (Term("pow", (a, x)),)):
            yield x * log(a), [a > 0], lambda: power.log_power(a, x)
        case Term("log", (Term("div", (_, x)),)):
            yield -log(x), [x > 0], lambda: _log_reciprocal(x)
        case Term("log", (x,)) if halves := _two_factors(x):
            a, b = halves
            yield log(a) + log(b), [a > 0, b > 0], lambda: exponential.log_product(a, b, x)
        case Term("sqrt", (Term("pow", (x, two)),)) if two.data == 2:
            yield size(x), [], lambda: _root_of_square(x)
        case Term("sqrt", (Term("div", (_, x)),)):
            yield 1 / sqrt(x), [x > 0], lambda: _root_of_reciprocal(x)
        case Term("sqrt", (x,)) if halves := _two_factors(x):
            a, b = halves
            yield sqrt(a) * sqrt(b), [a >= 0, b >= 0], lambda: _root_of_product(a, b)
        case Term("abs", (x,)):
            yield x, [x >= 0], lambda: _magnitude(x)
            yield -x, [-x >= 0], lambda: _magnitude(-x)
        case Term("pow", (a, x)) if x.op != "num":
            yield from _powers(a, x)
        case Term("mul" | "pow", _):
            yield from _cancellations(term)


def _two_factors(x: Term) -> tuple[Term, Term] | None:
    content, powers = factors(x)
    if not powers or (len(powers) == 1 and abs(content) == 1):
        return None
    first = product_of(powers[:1])
    return first, product_of(powers[1:], content)


def _exponentials(x: Term) -> Iterator[tuple[Term, list[Term], Callable[[], Theorem]]]:
    if not monomials(x):
        return
    (monomial, c), *others = monomials(x).items()
    a = product_of(monomial, c)
    if others:
        yield exp(a) * exp(x - a), [], lambda: axiom("exp_add", a, x - a)
    elif c < 0:
        yield 1 / exp(-x), [], lambda: _exp_opposite(x)
    elif monomial and 1 < c.numerator <= 8:
        k, unit = c.numerator, product_of(monomial, Fraction(1, c.denominator))
        yield exp(unit) ** k, [], lambda: exponential.exp_multiple(k)(unit, x)
    elif x.op == "log":
        yield x.args[0], [x.args[0] > 0], lambda: axiom("exp_log", x.args[0])


def _powers(a: Term, x: Term) -> Iterator[tuple[Term, list[Term], Callable[[], Theorem]]]:
    (monomial, c), *others = monomials(x).items()
    first = product_of(monomial, c)
    if others:
        yield a**first * a ** (x - first), [a > 0], lambda: power.exponent_sum(a, first, x - first, x)
        if x.sort is INT:
            guards = [first >= 0, x - first >= 0]
            yield a**first * a ** (x - first), guards, lambda: power.whole_exponent_sum(a, first, x - first, x)
    elif c < 0:
        yield 1 / a ** (-x), [a > 0], lambda: _power_opposite(a, x)


def _cancellations(term: Term) -> Iterator[tuple[Term, list[Term], Callable[[], Theorem]]]:
    if len(monomials(term)) != 1:
        return
    ((monomial, c),) = monomials(term).items()
    powers = dict(monomial)

    def without(*atoms: Term) -> Term:
        return product_of(((a, k - atoms.count(a)) for a, k in monomial if k > atoms.count(a)), c)

    for atom, k in monomial:
        inner = atom.args[-1] if atom.args else atom
        if atom.op == "div" and inner in powers:
            rest = without(atom, inner)
            yield rest, [ne(inner, 0)], lambda x=inner, y=rest: _cancel(x, y)  # type: ignore[misc]
        elif atom.op == "sqrt" and k > 1:
            rest = without(atom, atom)
            yield rest * inner, [inner >= 0], lambda x=inner, y=rest: _square_of_root(x, y)  # type: ignore[misc]
        elif atom.op == "div" and inner.op == "sqrt" and k > 1:
            x, rest = inner.args[0], without(atom, atom)
            yield rest / x, [x >= 0], lambda x=x, y=rest: _over_square_of_root(x, y)  # type: ignore[misc]


@law
def _cancel(x: Term, y: Term) -> Theorem:
    return by(implies(ne(x, 0), eq(y * x * (1 / x), y)))


@law
def _square_of_root(x: Term, y: Term) -> Theorem:
    return by(implies(x >= 0, eq(y * sqrt(x) ** 2, y * x)))


@law
def _over_square_of_root(x: Term, y: Term) -> Theorem:
    return by(implies(x >= 0, eq(y * (1 / sqrt(x)) ** 2, y / x)))


@law
def _root_of_square(x: Term) -> Theorem:
    return by(eq(sqrt(x**2), size(x)))


@law
def _root_of_reciprocal(x: Term) -> Theorem:
    return by(implies(x > 0, eq(sqrt(1 / x), 1 / sqrt(x))))


@law
def _root_of_product(x: Term, y: Term) -> Theorem:
    return by(implies(conjunction(x >= 0, y >= 0), eq(sqrt(x * y), sqrt(x) * sqrt(y))))


@law
def _magnitude(x: Term) -> Theorem:
    return by(implies(x >= 0, eq(size(x), x)))


@law
def _log_reciprocal(x: Term) -> Theorem:
    return by(implies(x > 0, eq(log(1 / x), -log(x))), exponential.log_reciprocal(x, 1 / x))


@law
def _exp_opposite(x: Term) -> Theorem:
    return by(eq(exp(x), 1 / exp(-x)), exponential.exp_opposite(x, -x))


@law
def _power_opposite(a: Term, x: Term) -> Theorem:
    return by(implies(a > 0, eq(a**x, 1 / a ** (-x))), power.exponent_sum(a, x, -x, 0), power.power_values(a, 0))
