"""What must hold for every part of a term to have a value, read off the term as written.

`and`, `or`, implication and if-then-else guard what follows them. `require(c, t)` asks for c, as an index must be in
range; `domain(c, t)` grants c, as a constructed vector is only read in range.
"""

from functools import cache

from claimbook.kernel.calculus import HAS_DERIVATIVE
from claimbook.terms import (
    INT,
    PRIMITIVES,
    RANGED,
    REAL,
    TRUE,
    ZERO,
    Statement,
    Term,
    apply,
    conjunction,
    forall,
    implies,
    make,
    plain,
    rebuild,
    within,
)
from claimbook.terms.binding import abstraction, body_of, bound, mentions, shift

_LONGEST_RUN = 32  # a longer `and` or `or` is taken in halves, since each operand costs a level of recursion


def _both(*formulas: Term) -> Term:
    parts = (part for formula in formulas for part in (formula.args if formula.op == "and" else [formula]))
    return conjunction(*dict.fromkeys(part for part in parts if part is not TRUE))


@cache
def _granted(formula: Term, known: Term) -> Term:
    """The formula without the parts that merely repeat what is known."""
    if formula is known or (known.op == "and" and formula in known.args):
        return TRUE
    match formula:
        case Term("and", parts):
            return _both(*(_granted(part, known) for part in parts))
        case Term("implies", (condition, rest)):
            return TRUE if (rest := _granted(rest, known)) is TRUE else implies(condition, rest)
        case Term("all" | "forall", (*limits, predicate)):
            body = _granted(body_of(predicate), shift(known, 1))
            kept = abstraction(predicate.sort.argument, body, predicate.hint)
            return TRUE if body is TRUE else rebuild(formula, [*limits, kept])
    return formula


def _provided(condition: Term, formula: Term) -> Term:
    return _granted(implies(plain(condition), _granted(formula, plain(condition))), TRUE)


def _throughout(low: Term, high: Term, body: Term, hint: str) -> Term:
    low, high = plain(low), plain(high)
    body = _granted(body, within(shift(low, 1), bound(0, INT), shift(high, 1)))
    return TRUE if body is TRUE else make("all", low, high, abstraction(INT, body, hint))


def own_condition(term: Term) -> Term:
    """What the outermost operator asks of its arguments."""
    return PRIMITIVES[term.op].domain(make, *map(plain, term.args))


def _around(function: Term, centre: Term) -> Term:
    """The function has a value throughout some interval about the centre, which is all that a derivative reads."""
    y, radius = bound(0, REAL), bound(1, REAL)
    if not mentions(at_y := defined(apply(shift(function, 2), y)), 0):
        return TRUE  # its value at the centre asks as much
    close = abstraction(REAL, implies(make("abs", y - shift(plain(centre), 2)) < radius, at_y), "y")
    return make("exists", abstraction(REAL, (bound(0, REAL) > 0) & make("forall", close), "δ"))


def _arguments(arguments: tuple[Term, ...]) -> list[Term]:
    """An argument needs a value even if it is ignored. A function that is passed in is checked where it is used."""
    return [defined(argument) for argument in arguments if not argument.sort.parts]


@cache
def defined(term: Term, *pending: Term) -> Term:
    """The condition for `term`, applied to the `pending` arguments, to have a value."""
    match term:
        case Term("apply", (function, argument)):
            return defined(function, argument, *pending)
        case Term("call", (function, centre, slope)) if term.data == HAS_DERIVATIVE:
            return _both(defined(centre), defined(slope), defined(apply(function, centre)), _around(function, centre))
        case Term("call", args):
            return _both(*_arguments((*args, *pending)), defined(apply(term.data.value, *args, *pending)))
        case Term("require" | "domain" as op, (condition, inner)):
            value = defined(apply(inner, *pending))
            value = value if op == "require" else _provided(condition, value)
            return _both(defined(condition), own_condition(term), value, *_arguments(pending))
        case Term("ite", (condition, then, otherwise)):
            then, otherwise = defined(apply(then, *pending)), defined(apply(otherwise, *pending))
            branches = _provided(condition, then), _provided(~condition, otherwise)
            return _both(defined(condition), *branches, *_arguments(pending))
        case Term("and" | "or" as op, parts) if len(parts) > _LONGEST_RUN:
            half = len(parts) // 2
            return defined(make(op, make(op, *parts[:half]), make(op, *parts[half:])))
        case Term("and" | "or" | "implies" as op, (first, *rest)):
            later = defined(rebuild(term, rest) if len(rest) > 1 else rest[0])
            return _both(defined(first), _provided(~first if op == "or" else first, later))
        case Term("lambda", (body,)):
            inside = defined(body)
            return TRUE if inside is TRUE else make("forall", abstraction(term.data, inside, term.hint))
        case Term("forall" | "exists" | "choose", (predicate,)):
            return _both(defined(predicate), own_condition(term), *map(defined, pending))
        case Term(op, (low, high, function)) if op in RANGED:
            entries = _throughout(low, high, defined(body_of(function)), function.hint)
            return _both(defined(low), defined(high), own_condition(term), entries)
        case Term("recurse", (step, start, count)):
            # Each step is taken only from the state that the earlier steps reach.
            index, state_sort = bound(0, INT), step.sort.result.argument
            from_state = abstraction(state_sort, defined(body_of(body_of(step))))
            reached = plain(make("recurse", shift(step, 1), shift(start, 1), index))
            steps = _throughout(ZERO, count, apply(from_state, reached), "k")
            return _both(defined(start), defined(count), own_condition(term), steps, *map(defined, pending))
    return _both(*map(defined, (*term.args, *pending)), own_condition(term))


def well_defined(statement: Statement) -> Term:
    """The closed formula that says that a statement has a truth value at every point."""
    everywhere = defined(implies(*statement.hypotheses, statement.conclusion))
    return TRUE if everywhere is TRUE else forall((variable.term for variable in statement.variables), everywhere)
