"""Products of facts, chosen so that a linear solver can finish a nonlinear step."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import Monomial, monomials, product_of
from claimbook.prove.derived import normalised
from claimbook.prove.general import Law, general
from claimbook.terms import REAL, ZERO, Term, conjunction, eq, implies, subterms


@general(REAL, REAL, REAL)
def _scaled_equation(a: Term, b: Term, c: Term) -> Theorem:
    return kernel.smt("real", implies(eq(a, b), eq(a * c, b * c)))


@general(REAL, REAL)
def _square(a: Term, b: Term) -> Theorem:
    return kernel.smt("real", (a - b) ** 2 >= 0)


@general(REAL, REAL, REAL)
def _scaled_order(a: Term, b: Term, c: Term) -> Theorem:
    # Written as the normal form writes it, so that an instance shares most of its parts with that.
    weak, strict = ZERO <= c, ZERO < c
    scaled = conjunction(
        implies((a <= b) & weak, a * c <= b * c),
        implies((a < b) & strict, a * c < b * c),
        implies((b <= a) & weak, b * c <= a * c),
        implies((b < a) & strict, b * c < a * c),
    )
    return kernel.smt("real", scaled)


@cache
def _instance(law: Law, *values: Term) -> Theorem:
    return normalised(law(*values))


def comparisons(formulas: Iterable[Term]) -> list[Term]:
    parts = subterms(*formulas, under_binders=False)
    return [part for part in parts if part.op in ("le", "lt", "eq") and part.args[0].sort.numeric]


def _monomials(comparison: Term) -> Iterable[Monomial]:
    return monomials(comparison.args[1] - comparison.args[0])


def _degree(monomial: Monomial) -> int:
    return sum(k for _, k in monomial)


def _quotient(monomial: Monomial, divisor: Monomial) -> Monomial | None:
    powers = dict(monomial)
    for atom, k in divisor:
        if powers.get(atom, 0) < k:
            return None
        powers[atom] -= k
    return tuple((atom, k) for atom, k in powers.items() if k)


def products(focus: Sequence[Term], clauses: Sequence[Term], limit: int) -> Iterator[Theorem]:
    """Multiply comparisons by whatever makes them speak of a monomial in play, starting from the goal's."""
    known = comparisons([*focus, *clauses])
    by_atom: dict[Term, list[tuple[Term, Monomial]]] = {}
    for comparison in known:
        for monomial in _monomials(comparison):
            if monomial:
                by_atom.setdefault(monomial[0][0], []).append((comparison, monomial))
    queue = list(dict.fromkeys(m for comparison in comparisons(focus) for m in _monomials(comparison)))
    later = [m for comparison in known for m in _monomials(comparison)]
    top = max(map(_degree, later), default=0) + 1
    seen, made = set(queue), set[tuple[Term, Monomial]]()
    for monomial in queue:  # grows
        for fact in _multiples(monomial, by_atom, made):
            yield fact
            if (limit := limit - 1) <= 0:
                return
            later += [m for comparison in comparisons([fact.formula]) for m in _monomials(comparison)]
        if monomial is queue[-1]:
            queue += [m for m in dict.fromkeys(later) if m not in seen and _degree(m) <= top]
            seen.update(later)


def _multiples(
    monomial: Monomial, by_atom: dict[Term, list[tuple[Term, Monomial]]], made: set[tuple[Term, Monomial]]
) -> Iterator[Theorem]:
    if _degree(monomial) < 2:
        return
    if all(k % 2 == 0 for _, k in monomial):
        yield _instance(_square, product_of((atom, k // 2) for atom, k in monomial), ZERO)
    (first, k), *others = monomial
    yield _instance(_scaled_order, ZERO, first, product_of([*([(first, k - 1)] if k > 1 else []), *others]))
    for atom, _ in monomial:
        for comparison, divisor in by_atom.get(atom, []):
            if (rest := _quotient(monomial, divisor)) and (comparison, rest) not in made:
                made.add((comparison, rest))
                left, right = map(normal, comparison.args)
                law = _scaled_equation if comparison.op == "eq" else _scaled_order
                yield _instance(law, left, right, product_of(rest))
