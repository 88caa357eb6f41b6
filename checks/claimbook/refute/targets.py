"""What a search must satisfy. Each aim becomes a few conjunctions of conditions, and a point must meet one."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Literal, TypeAlias

from claimbook.kernel import extensionality
from claimbook.kernel.calculus import DERIVATIVE, slope
from claimbook.kernel.definedness import defined
from claimbook.symbolic.formulas import ORDERS
from claimbook.terms import (
    FALSE,
    TRUE,
    Statement,
    Term,
    add,
    definitions_in,
    implies,
    lam,
    make,
    opened,
    plain,
    rebuild,
    substitute,
    subterms,
    transform,
    unfolded,
)

Aim: TypeAlias = Literal["counterexample", "undefined", "example"]
Target: TypeAlias = tuple[Term, ...]  # the last condition is the one whose margin a search climbs

MAX_TARGETS = 24
_OPPOSITES = [("le", "gt"), ("lt", "ge"), ("eq", "ne"), ("and", "or"), ("all", "any"), ("forall", "exists")]
_OPPOSITE = dict(_OPPOSITES) | {second: first for first, second in _OPPOSITES}


def targets(statement: Statement, aim: Aim) -> list[Target]:
    if aim == "undefined":
        everywhere = unfolded(defined(implies(*statement.hypotheses, statement.conclusion)))
        # A condition's own guards are inside it, so the shared hypotheses come first in each branch.
        return _branches(_normal(everywhere, False))
    hypotheses = [part for given in statement.hypotheses for part in _conjuncts(_normal(_explicit(given), True))]
    if aim == "example":
        return [(*hypotheses, TRUE)]
    return [(*hypotheses, *branch) for branch in _branches(_normal(_explicit(statement.conclusion), False))]


def _explicit(formula: Term) -> Term:
    """A derivative is defined by a choice, which cannot be computed, so the search uses the table's formula for it."""
    return unfolded(_differentiated(plain(formula)) if DERIVATIVE in definitions_in(formula) else formula)


@cache
def _differentiated(term: Term) -> Term:
    if term.op == "lambda":
        variable, body = opened(term)
        return lam(variable, _differentiated(body))
    args = [_differentiated(arg) for arg in term.args]
    if term.op != "call" or term.data != DERIVATIVE:
        return rebuild(term, args)
    variable, body = opened(unfolded(args[0]), args)
    return substitute(slope(body, variable)[0], {variable: args[1]})


@cache
def _normal(formula: Term, truth: bool) -> Term:
    """The formula, or its negation, with `not` pushed down to the comparisons."""
    op = formula.op if truth else _OPPOSITE.get(formula.op, formula.op)
    match formula:
        case Term("not", (inner,)):
            return _normal(inner, not truth)
        case Term("implies", (antecedent, consequent)):
            return make("or" if truth else "and", _normal(antecedent, not truth), _normal(consequent, truth))
        case Term("and" | "or", parts):
            return make(op, *[_normal(part, truth) for part in parts])
        case Term("all" | "any" | "forall" | "exists", (*ends, predicate)):
            variable, body = opened(predicate)
            return make(op, *ends, lam(variable, _normal(body, truth)))
        case Term("eq" | "ne", (left, right)) if left.sort.parts:
            return _normal(extensionality(left, right).formula.args[0], truth == (formula.op == "eq"))
        case Term("true" | "false"):
            return TRUE if (formula is TRUE) == truth else FALSE
    return formula if truth else make(op, *formula.args) if op != formula.op else ~formula


def _conjuncts(formula: Term) -> list[Term]:
    return [part for arg in formula.args for part in _conjuncts(arg)] if formula.op == "and" else [formula]


def _ways(formula: Term) -> Iterator[Target]:
    if formula.op == "or":
        for part in formula.args:
            yield from _ways(part)
    elif formula.op == "and":
        *earlier, last = formula.args
        yield from ((*(part for each in earlier for part in _conjuncts(each)), *way) for way in _ways(last))
    elif formula is not FALSE:
        yield (formula,)


def _branches(formula: Term) -> list[Target]:
    ways = list(islice(_ways(formula), MAX_TARGETS + 1))
    return list(dict.fromkeys(ways)) if len(ways) <= MAX_TARGETS else [*ways[: MAX_TARGETS - 1], (formula,)]


def quantifier_kinds(*formulas: Term) -> set[str]:
    return {part.op for part in subterms(*formulas) if part.op in ("forall", "exists")}


def _summands(term: Term) -> list[Term]:
    return [part for arg in term.args for part in _summands(arg)] if term.op in ("add", "sub", "neg") else [term]


def relative(formula: Term, *, to_summands: bool) -> Term:
    """The same formula, with each margin divided by the size of its two sides, or of all their summands.

    A plain margin leads a search to where everything vanishes; a relative one leads it to where a constant is tight.
    """

    def scaled(part: Term) -> Term:
        if part.op not in ORDERS:
            return part
        left, right = part.args
        pieces = _summands(left - right) if to_summands else part.args
        return make(part.op, (left - right) / add(*[make("abs", piece) for piece in pieces]), 0)

    return transform(formula, scaled)
