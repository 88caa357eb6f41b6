"""Closed forms and integral bounds for sums with no vector in them. SymPy proposes them, and induction proves them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from typing import Any

from claimbook.errors import ClaimbookError
from claimbook.kernel.calculus import plus
from claimbook.kernel.normal import normal
from claimbook.prove.methods.indexed.conjectures import Conjecture
from claimbook.prove.methods.indexed.context import Context
from claimbook.prove.methods.indexed.induction import by_induction
from claimbook.prove.methods.indexed.shapes import entry, tidy
from claimbook.read.parse import read_term
from claimbook.terms import INT, REAL, Sort, Term, Variable, apply, eq, lam, make, opened, substitute, var

MAX_SIZE = 30  # SymPy has no time limit of its own
_HALF = Fraction(1, 2)


def series_facts(fold: Term, context: Context, depth: int) -> Iterator[Conjecture]:
    for formula, cost, reason in _proposals(fold) if fold.args[2].size <= MAX_SIZE else ():
        if context.samples.confirm(formula := tidy(formula)):
            yield Conjecture(formula, partial(by_induction, formula, context, depth), cost, reason)


def _proposals(fold: Term) -> Iterator[tuple[Term, float, str]]:
    low, high, function = fold.args
    if (closed := _antidifference(fold.op, function)) is not None:
        top, bottom = apply(closed, high), apply(closed, low)
        yield eq(fold, top - normal(bottom) if fold.op == "sum" else top / normal(bottom)), 3, "a closed form"
    elif fold.op == "sum" and (area := _antiderivative(function)) is not None:
        for head, offset in ((0, 0), (0, 1), (1, 1), (0, _HALF), (1, 0), (1, _HALF)):
            exact = plus(*(entry(fold, low + k) for k in range(head)))
            bound = normal(exact - apply(area, low + head - offset)) + apply(area, high - offset)
            for op in ("le", "ge"):
                yield make(op, fold, bound), 4 + head + (offset == _HALF), "comparing with an integral"


@cache
def _antidifference(op: str, function: Term) -> Term | None:
    def solve(sympy: Any, body: Any, index: Any) -> Any:
        if op == "prod":
            return _rational_product(sympy, body, index)
        # Gosper's algorithm knows powers of a symbol, but no exponentials.
        ratios = {e: (sympy.Dummy(), sympy.exp(e.args[0].diff(index))) for e in body.atoms(sympy.exp) if e.has(index)}
        body = body.subs({e: e.subs(index, 0) * ratio**index for e, (ratio, _) in ratios.items()})
        parts = _groups(sympy, body, index)
        return sympy.Add(*(sympy.concrete.gosper.gosper_term(part, index) * part for part in parts)).subs(
            ratios.values()
        )

    return _with_sympy(function, solve, INT)


def _groups(sympy: Any, body: Any, index: Any) -> list[Any]:
    whole = sympy.factor(body)
    return [whole] if body.is_rational_function(index) or not body.is_Add else list(body.args)


def _rational_product(sympy: Any, body: Any, index: Any) -> Any:
    """Q with Q(i + 1)/Q(i) = body, where its linear factors pair off."""
    numerator, denominator = sympy.fraction(sympy.cancel(body))
    tops, bottoms = (sorted(sympy.real_roots(part, index)) for part in (numerator, denominator))
    return sympy.Mul(
        *(
            (index - root) ** (1 if a < b else -1)
            for a, b in zip(tops, bottoms, strict=True)
            for root in (max(a, b) - k for k in range(int(abs(a - b))))
        )
    )


@cache
def _antiderivative(function: Term) -> Term | None:
    return _with_sympy(function, lambda sympy, body, x: sympy.integrals.manualintegrate.manualintegrate(body, x), REAL)


def _with_sympy(function: Term, solve: Callable[[Any, Any, Any], Any], sort: Sort) -> Term | None:
    import sympy
    import sympy.concrete.gosper
    import sympy.integrals.manualintegrate

    from claimbook.read.from_sympy import Translation

    index, body = opened(function)
    names = {v: var(f"v{k}", v.sort) for k, v in enumerate(dict.fromkeys([index, *sorted(body.free, key=hash)]))}
    symbols = {name.data: sympy.Symbol(name.data, positive=True) for name in names.values()}
    with suppress(ClaimbookError, TypeError, ValueError, NotImplementedError, sympy.BasePolynomialError):
        result = solve(sympy, _expression(sympy, substitute(body, names), symbols), symbols["v0"])
        result = result.replace(sympy.Piecewise, lambda first, *_: first[0])
        point = var("v0", sort)
        term = read_term(
            Translation().text(sympy.factor(result) if sort is INT else result),
            map(Variable, [point, *list(names.values())[1:]]),
        )
        return substitute(lam(point, term), {name: v for v, name in list(names.items())[1:]})
    return None


def _expression(sympy: Any, term: Term, symbols: dict[str, Any]) -> Any:
    if term.op in ("var", "num"):
        return symbols[term.data] if term.op == "var" else sympy.Rational(term.data)
    operations = {
        "add": sympy.Add, "mul": sympy.Mul, "pow": sympy.Pow, "sub": lambda a, b: a - b, "div": lambda a, b: a / b,
        "neg": lambda a: -a, "exp": sympy.exp, "log": sympy.log, "sqrt": sympy.sqrt, "pi": lambda: sympy.pi,
    }  # fmt: skip
    if term.op not in operations:
        raise NotImplementedError
    return operations[term.op](*(_expression(sympy, arg, symbols) for arg in term.args))
