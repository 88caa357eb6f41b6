"""Terms that calculus cannot look into, such as x(i), a sum or an integer, named by real variables."""

from claimbook.numeric.clouds.cloud import coordinates
from claimbook.terms import INT, REAL, Term, fresh, rebuild


def unknowns(term: Term) -> tuple[Term, ...]:
    """The largest subterms that are neither arithmetic nor logic. A floor or a ceiling is one, since it jumps."""
    return coordinates(term, ("floor", "ceil"))


def is_numerical(formula: Term) -> bool:
    return all(unknown.sort.numeric for unknown in unknowns(formula))


def names_for(formulas: list[Term]) -> dict[Term, Term]:
    """A real variable for each unknown that is not one already."""
    names: dict[Term, Term] = {}
    for unknown in dict.fromkeys(unknown for formula in formulas for unknown in unknowns(formula)):
        if unknown.op != "var" or unknown.sort is not REAL:
            names[unknown] = fresh("v", REAL, [*formulas, *names.values()])
    return names


def named(term: Term, names: dict[Term, Term]) -> Term:
    if term in names or not unknowns(term):
        return names.get(term, term)
    return rebuild(term, [named(arg, names) for arg in term.args])


def sharpened(formula: Term) -> Term:
    """m < n as m + 1 <= n, which still says as much of integers when they are read as reals."""
    if formula.op in ("lt", "gt") and all(arg.sort is INT for arg in formula.args):
        left, right = formula.args
        return left + 1 <= right if formula.op == "lt" else left - 1 >= right
    return formula


def rounding(unknown: Term) -> list[Term]:
    """The bounds that tie a floor or a ceiling to its argument."""
    if unknown.op not in ("floor", "ceil"):
        return []
    low, high = (unknown, *unknown.args)[:: 1 if unknown.op == "floor" else -1]
    return [low <= high, high < low + 1]
