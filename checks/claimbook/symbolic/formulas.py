"""Reading comparisons, connectives, and the terms that are defined by cases."""

from typing import NamedTuple

from claimbook.terms import FALSE, OPPOSITE, TRUE, Operand, Term, conjunction, disjunction, make, subterms

ORDERS = ("le", "lt", "ge", "gt")
PIECEWISE = ("abs", "min", "max", "ite")
_MIRRORED = {"ge": "le", "gt": "lt"}


def is_strict(formula: Term) -> bool:
    return formula.op in ("lt", "gt")


def above(left: Operand, right: Operand, strict: bool) -> Term:
    return make("gt" if strict else "ge", left, right)


def below(left: Operand, right: Operand, strict: bool) -> Term:
    return make("lt" if strict else "le", left, right)


def comparison(formula: Term) -> tuple[str, Term, Term] | None:
    """`le`, `lt` or `eq`, then the smaller side and the larger."""
    if formula.op not in (*ORDERS, "eq") or not formula.args[0].sort.numeric:
        return None
    left, right = formula.args
    return (_MIRRORED[formula.op], right, left) if formula.op in _MIRRORED else (formula.op, left, right)


def gap_of(formula: Term) -> Term:
    """The side of a comparison that should be greater, less the other."""
    left, right = formula.args
    return right - left if formula.op in ("le", "lt") else left - right


def without_negations(formula: Term, holds: bool = True) -> Term:
    """The formula or its negation, with only `and`, `or` and comparisons where that is possible."""
    op, args = formula.op, formula.args
    if op == "not":
        return without_negations(args[0], not holds)
    if op in ("and", "or", "implies"):
        parts = [without_negations(arg, holds != (op == "implies" and place == 0)) for place, arg in enumerate(args)]
        return (conjunction if (op == "and") == holds else disjunction)(*parts)
    if op in OPPOSITE and args[0].sort.numeric:
        return make(op if holds else OPPOSITE[op], *args)
    return formula if holds else {TRUE: FALSE, FALSE: TRUE}.get(formula, ~formula)


def bounded_parts(formula: Term) -> list[Term]:
    """What a bound above an absolute value or a maximum, or below a minimum, says of each part. Otherwise nothing."""
    match comparison(formula):
        case ("le" | "lt" as op, Term("abs" | "max") as small, large):
            return [make(op, value, large) for value in branches(small).values]
        case ("le" | "lt" as op, small, Term("min", values)):
            return [make(op, small, value) for value in values]
    return []


def alternatives(formula: Term) -> tuple[Term, ...]:
    """The cases of which one holds, if a normal formula leaves a choice."""
    match formula:
        case Term("not", (Term("eq", (left, right)),)) if left.sort.numeric:
            return left < right, right < left
        case Term("implies", (antecedent, consequent)):
            return ~antecedent, consequent
    return formula.args if formula.op == "or" else ()


class Branches(NamedTuple):
    """A term is its first value where the test holds, and its second elsewhere."""

    test: Term
    values: tuple[Term, Term]
    switch: Term | None = None  # if the values agree where the test changes: a number that is >= 0 where it holds


def branches(piece: Term) -> Branches:
    match piece:
        case Term("abs", (x,)):
            return Branches(x >= 0, (x, -x), x)
        case Term("max", (a, b)):
            return Branches(a >= b, (a, b), a - b)
        case Term("min", (a, b)):
            return Branches(a <= b, (a, b), b - a)
    test, then, otherwise = piece.args
    return Branches(test, (then, otherwise))


def pieces_in(*terms: Term) -> list[Term]:
    """The numbers outside binders that are defined by cases."""
    return [part for part in subterms(*terms, under_binders=False) if part.op in PIECEWISE and part.sort.numeric]
