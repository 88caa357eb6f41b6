"""The normal form of a term: one spelling for terms that are equal by ring laws, linearity of sums and evaluation.

Every step is an identity with no side condition, in the model where 1/0 = 0 and the root of a negative number is 0.
Statements never reach those values, because definedness is proved apart.

In a normal term, arithmetic is a polynomial in atoms; a quotient is `1/p` with p irreducible; a sum's body is one
monomial whose every atom mentions the index; and logic uses only and, or, not, implies, ite, forall, le, lt and eq.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, reduce
from math import ceil, floor, isqrt

from claimbook.kernel.ring import (
    Monomial,
    atoms_of,
    factors,
    from_monomials,
    is_ring_operation,
    monomials,
    product_of,
)
from claimbook.terms import (
    BOOL,
    FALSE,
    INT,
    ONE,
    RANGED,
    TRUE,
    ZERO,
    Term,
    add,
    apply,
    conjunction,
    disjunction,
    implies,
    make,
    mul,
    num,
    rebuild,
    within,
)
from claimbook.terms.binding import abstraction, body_of, bound, mentions, shift

MAX_UNROLL, MAX_BITS = 256, 100_000
INDEX = bound(0, INT)
_EXACT: dict[str, Callable[..., int | Fraction]] = {"min": min, "max": max, "floor": floor, "ceil": ceil}


@cache
def normal(term: Term) -> Term:
    if not term.args:
        return term
    if term.op in ("require", "domain"):
        return normal(term.args[1])
    if term.op == "ite" and (condition := normal(term.args[0])).op in ("true", "false"):
        return normal(term.args[1 if condition is TRUE else 2])
    if term.op == "pow" and term.args[0].op == "num" and normal(term.args[1]).op == "num":
        return _power(term.args[0], normal(term.args[1]))
    if is_ring_operation(term):
        return _expanded(_with_normal_atoms(term))
    args = [normal(arg) for arg in term.args]
    if term.op == "apply":
        return _applied(*args)
    if term.op in RANGED:
        return _ranged(term.op, *args)
    if term.op == "recurse" and args[2].op == "num" and args[2].data <= MAX_UNROLL:
        return reduce(lambda state, k: normal(apply(args[0], k, state)), range(int(args[2].data)), args[1])
    if term.op == "ite" and args[1] is args[2]:
        return args[1]
    reduced = _logical(term.op, args) if term.sort is BOOL else _arithmetic(term.op, args)
    return rebuild(term, args) if reduced is None else reduced


@cache
def _with_normal_atoms(term: Term) -> Term:
    if is_ring_operation(term) and not (term.op == "pow" and term.args[0].op == "num"):
        return rebuild(term, [_with_normal_atoms(arg) for arg in term.args])
    return normal(term)


def _is_indicator(term: Term) -> bool:
    return term.op == "ite" and term.args[1:] == (ONE, ZERO)


def _expanded(term: Term) -> Term:
    """Expand a polynomial in normal atoms, using |a|² = a² and [p]² = [p]."""

    def lowered(atom: Term, k: int) -> Term:
        return atom if _is_indicator(atom) else atom.args[0] ** (k - k % 2) * atom ** (k % 2)

    def reducible(atom: Term, k: int) -> bool:
        return k > 1 and (atom.op == "abs" or _is_indicator(atom))

    expansion = monomials(term)
    if not any(reducible(*power) for monomial in expansion for power in monomial):
        return from_monomials(expansion)
    terms = (mul(c, *(lowered(a, k) if reducible(a, k) else a**k for a, k in m)) for m, c in expansion.items())
    return _expanded(add(*terms))


def _arithmetic(op: str, args: list[Term]) -> Term | None:
    values = [arg.data for arg in args if arg.op == "num"]
    match op, args:
        case "div", [numerator, denominator]:
            return _expanded(numerator * _multiplicative(denominator, lambda c: c and 1 / c, _reciprocal))
        case "abs", [inner]:
            return _expanded(_multiplicative(inner, abs, _magnitude))
        case "pow", [base, exponent]:
            return _power(base, exponent)
        case _ if op in _EXACT and len(values) == len(args):
            return num(_EXACT[op](*values))
        case "floor" | "ceil", [inner] if inner.sort is INT:
            return inner
        case "min" | "max", _:
            return make(op, *sorted(args, key=hash))
        case "sqrt", _ if values and values[0] >= 0:
            root = Fraction(isqrt(values[0].numerator), isqrt(values[0].denominator))
            return num(root) if root**2 == values[0] else None
        case "exp" | "log", [inner] if inner is (ZERO if op == "exp" else ONE):
            return ONE if op == "exp" else ZERO
    return None


def _multiplicative(term: Term, of_number: Callable[[Fraction], Fraction], of_factor: Callable[[Term], Term]) -> Term:
    """A function that respects products, applied factor by factor."""
    content, powers = factors(term)
    return product_of(((of_factor(factor), k) for factor, k in powers), of_number(content))


def _reciprocal(factor: Term) -> Term:
    return factor.args[1] if factor.op == "div" and factor.args[0] is ONE else ONE / factor


def _magnitude(factor: Term) -> Term:
    return factor if factor.op in ("abs", "exp", "sqrt") or _is_indicator(factor) else make("abs", factor)


def _power(base: Term, exponent: Term) -> Term:
    power = base**exponent
    if exponent.op != "num" or exponent.sort is not INT:
        return ONE if base is ONE else power
    k = int(exponent.data)
    if base.op == "num":
        bits = base.data.numerator.bit_length() + base.data.denominator.bit_length()
        return power if bits * abs(k) > MAX_BITS else num(base.data**k if base.data or k >= 0 else 0)
    if k < 0 and is_ring_operation(base**-k):
        return normal((ONE / base) ** -k)
    return _expanded(power) if is_ring_operation(power) else power


def _applied(function: Term, argument: Term) -> Term:
    match function:
        case Term("ite", (condition, then, otherwise)):
            return normal(make("ite", condition, apply(then, argument), apply(otherwise, argument)))
        case Term("list", entries) if argument.op == "num":
            return entries[min(max(int(argument.data), 0), len(entries) - 1)]
        case Term("list", entries):
            return normal(_selection(entries, argument, 0))
    return normal(apply(function, argument)) if function.op == "lambda" else apply(function, argument)


def _selection(entries: tuple[Term, ...], index: Term, first: int) -> Term:
    if not (half := len(entries) // 2):
        return entries[0]
    low, high = _selection(entries[:half], index, first), _selection(entries[half:], index, first + half)
    return make("ite", index < first + half, low, high)


def _ranged(op: str, low: Term, high: Term, function: Term) -> Term:
    length = normal(high - low)
    if length.op == "num" and length.data <= MAX_UNROLL:
        count = max(int(length.data), op in ("bigmax", "bigmin"))
        entries = [apply(function, low + k) for k in range(count)]
        if op in ("bigmax", "bigmin"):
            pairwise = "max" if op == "bigmax" else "min"
            return reduce(lambda best, entry: normal(make(pairwise, best, entry)), entries[1:], normal(entries[0]))
        return normal({"sum": add, "prod": mul, "all": conjunction, "any": disjunction}[op](*entries))
    body = normal(body_of(function))
    if op in ("all", "any"):
        inside = within(shift(low, 1), INDEX, shift(high, 1))
        quantifier, guarded = ("forall", implies(inside, body)) if op == "all" else ("exists", inside & body)
        return normal(make(quantifier, abstraction(INT, guarded, function.hint)))
    if op != "sum":
        return make(op, low, high, function)
    expansion = monomials(_with_indicators(body))
    return _expanded(add(*(c * _sum_of(m, low, high, function.hint) for m, c in expansion.items())))


def _with_indicators(body: Term) -> Term:
    """Write each case distinction among the atoms as b + [p](a - b), which the sum is linear in."""

    def spread(term: Term) -> Term:
        if is_ring_operation(term):
            return rebuild(term, [spread(arg) for arg in term.args])
        if term.op != "ite" or _is_indicator(term) or not mentions(term, 0):
            return term
        condition, then, otherwise = term.args[0], spread(term.args[1]), spread(term.args[2])
        return otherwise + make("ite", condition, 1, 0) * (then - otherwise)

    return _expanded(spread(body)) if any(atom.op == "ite" for atom in atoms_of(body)) else body


def _sum_of(monomial: Monomial, low: Term, high: Term, hint: str) -> Term:
    fixed = normal(shift(product_of((atom, k) for atom, k in monomial if not mentions(atom, 0)), -1))
    varying = [(atom, k) for atom, k in monomial if mentions(atom, 0)]
    if not varying:
        return fixed * normal(make("max", high - low, 0))
    function = abstraction(INT, product_of(varying), hint)
    for atom, _ in varying:  # a Kronecker delta picks out one term
        if _is_indicator(atom) and atom.args[0].op == "eq" and INDEX in atom.args[0].args:
            (other,) = (side for side in atom.args[0].args if side is not INDEX)
            if other.sort is INT and not mentions(other, 0):
                index = shift(other, -1)
                return fixed * normal(make("ite", within(low, index, high), apply(function, index), 0))
    return fixed * make("sum", low, high, function)


def _truth(holds: bool) -> Term:
    return TRUE if holds else FALSE


def _negation(formula: Term) -> Term:
    if formula.op in ("true", "false"):
        return _truth(formula is FALSE)
    return formula.args[0] if formula.op == "not" else ~formula


def _logical(op: str, args: list[Term]) -> Term | None:
    match op, args:
        case "ge" | "gt", [left, right]:
            return normal(make("le" if op == "ge" else "lt", right, left))
        case "ne", _:
            return _negation(normal(make("eq", *args)))
        case "le" | "lt" | "eq", [left, right]:
            if left is right:
                return _truth(op != "lt")
            if left.sort.numeric and atoms_of(left) == atoms_of(right) and (gap := _expanded(right - left)).op == "num":
                return _truth({"le": gap.data >= 0, "lt": gap.data > 0, "eq": gap.data == 0}[op])
            return make(op, *sorted(args, key=hash)) if op == "eq" else None
        case "not", [inner]:
            return _negation(inner)
        case "and" | "or", _:
            unit = _truth(op == "and")
            flat = dict.fromkeys(part for arg in args for part in (arg.args if arg.op == op else [arg]))
            if _negation(unit) in flat:
                return _negation(unit)
            return (conjunction if op == "and" else disjunction)(*(part for part in flat if part is not unit))
        case "implies", [antecedent, consequent]:
            if antecedent is FALSE or consequent is TRUE or antecedent is consequent:
                return TRUE
            return consequent if antecedent is TRUE else _negation(antecedent) if consequent is FALSE else None
        case "exists", [predicate]:
            failing = abstraction(predicate.sort.argument, ~body_of(predicate), predicate.hint)
            return _negation(normal(make("forall", failing)))
        case "forall", [predicate] if not mentions(body := body_of(predicate), 0):
            return normal(shift(body, -1))  # no sort is empty
    return None
