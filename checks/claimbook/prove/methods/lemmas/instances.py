"""Values for a lemma's variables at which its conclusion speaks of the same things as a goal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from claimbook.kernel import Rejected
from claimbook.kernel.normal import normal
from claimbook.kernel.ring import is_ring_operation, monomials
from claimbook.prove.goal import unsealed
from claimbook.prove.matching import Binding
from claimbook.prove.methods.lemmas.rearranging import Rearranger
from claimbook.prove.unknowns import unknowns
from claimbook.terms import (
    COMPARISONS,
    FOLDS,
    INT,
    REAL,
    SortError,
    Term,
    apply,
    fits,
    num,
    substitute,
    subterms,
    unfolded,
    var,
)

MAX_BINDINGS, MAX_GUESSES, MAX_TARGETS = 24, 120, 24
LEAST_KNOWN = 0.5  # below it, an instance brings in more new terms than it explains
_CONSTANTS = (1, 100)  # for a number that only the hypotheses mention, such as the C of a rate
_LOGIC = (*COMPARISONS, "and", "or", "not", "implies")
_TELLING = (*FOLDS, "abs", "sqrt", "exp", "log", "sin", "cos", "tanh", "erf", "recurse", "exists")


class Shape(NamedTuple):
    """A lemma's formula, taken apart."""

    variables: tuple[Term, ...]
    hypotheses: tuple[Term, ...]
    conclusion: Term


@cache
def shape_of(formula: Term) -> Shape:
    variables, hypotheses = list[Term](), list[Term]()
    while formula.op == "forall":
        variables.append(var(f"?{len(variables)}", formula.args[0].sort.argument))
        formula = apply(formula.args[0], variables[-1])
    while formula.op == "implies":
        hypothesis, formula = formula.args
        hypotheses.append(hypothesis)
    return Shape(tuple(variables), tuple(hypotheses), formula)


@cache
def opened(term: Term) -> Term:
    return unfolded(term, unsealed(term))


@cache
def heads(term: Term) -> frozenset[str]:
    """The operators by which lemmas are indexed: those that no rearranging takes away."""
    return frozenset(part.op for part in subterms(opened(term)) if part.op in _TELLING)


@cache
def atoms(term: Term) -> tuple[Term, ...]:
    """The parts of a formula that are neither polynomial nor logic, at any depth, the largest first."""
    parts = (part for part in subterms(term, under_binders=False) if part.args and not part.sort.parts)
    found = (part for part in parts if not is_ring_operation(part) and part.op not in (*_LOGIC, "div"))
    return tuple(sorted(found, key=lambda part: -part.size))


def values_for(shape: Shape, formula: Term, facts: Sequence[Term]) -> Iterator[tuple[Term, ...]]:
    """Matched as written, then with the definitions open, then in normal form."""
    for view in (lambda term: term, opened, lambda term: normal(opened(term))):
        with suppress(Rejected, SortError):
            matcher = Rearranger(frozenset(shape.variables))
            for binding in islice(_bindings(matcher, shape, view(formula), [*map(view, facts)], view), MAX_BINDINGS):
                yield from _completed(shape, binding, formula)
    if not atoms(opened(shape.conclusion)):
        yield from _completed(shape, {}, formula)


def _bindings(
    matcher: Rearranger, shape: Shape, formula: Term, facts: list[Term], view: Callable[[Term], Term]
) -> Iterator[Binding]:
    conclusion, hypotheses = view(shape.conclusion), [*map(view, shape.hypotheses)]
    targets = [*dict.fromkeys(part for term in (formula, *facts) for part in atoms(term))][:MAX_TARGETS]
    patterns = [part for term in (conclusion, *hypotheses) for part in atoms(term) if part.free]
    pairs = [*product(patterns, targets), *product(hypotheses, facts)]

    def extended(binding: Binding, start: int) -> Iterator[Binding]:
        """By each later pair that binds something more, or else as it is."""
        grew = False
        for place, (pattern, target) in enumerate(pairs[start:], start + 1):
            if pattern.op == target.op and not pattern.free <= binding.keys():
                for result in matcher.match(pattern, target, binding, 0):
                    if len(result) > len(binding):
                        grew = True
                        yield from extended(result, place)
        if binding and not grew:
            yield binding

    wholes = conclusion.args if conclusion.op == "and" else [conclusion]
    for whole in wholes:
        for binding in matcher.match(whole, formula, {}, 0):
            yield from extended(binding, 0)
    yield from extended({}, 0)


def _completed(shape: Shape, binding: Binding, formula: Term) -> Iterator[tuple[Term, ...]]:
    """A variable that nothing matched is tried at the goal's own unknowns."""
    candidates = [*dict.fromkeys([*unknowns(formula), *sorted(formula.free, key=lambda variable: variable.data)])]
    choices = []
    for variable in shape.variables:
        guesses = [each for each in candidates if fits(each.sort, variable.sort)]
        if variable.sort in (REAL, INT) and variable not in shape.conclusion.free:
            guesses += map(num, _CONSTANTS)
        choices.append([binding[variable]] if variable in binding else guesses)
    yield from islice(product(*choices), MAX_GUESSES)


def fit(shape: Shape, values: Sequence[Term], terms: Sequence[Term]) -> float:
    """The share of the instance's parts that occur in the terms, plus that of the first term's parts in it."""
    conclusion = substitute(shape.conclusion, dict(zip(shape.variables, values, strict=True)))
    wanted, in_play = _parts(terms[0]), frozenset[object]().union(*map(_parts, terms))
    conjuncts = map(_parts, conclusion.args if conclusion.op == "and" else [conclusion])
    scores = [0.0]
    for parts in conjuncts:
        if parts & wanted and (known := len(parts & in_play) / len(parts)) >= LEAST_KNOWN:
            scores.append(known + len(parts & wanted) / len(wanted))
    return max(scores)


@cache
def _parts(formula: Term) -> frozenset[object]:
    """Its normal atoms or, for a polynomial, its monomials."""
    formula = normal(opened(formula))
    if found := atoms(formula):
        return frozenset(found)
    comparisons = (part for part in subterms(formula) if part.op in COMPARISONS and part.args[0].sort.numeric)
    return frozenset(monomial for part in comparisons for monomial in monomials(part.args[1] - part.args[0]))
