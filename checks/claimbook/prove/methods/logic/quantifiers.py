"""Instances of universal statements, chosen by the terms in play."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice

from claimbook.kernel.normal import normal
from claimbook.prove.matching import Binding, head, match, triggers
from claimbook.terms import INT, Sort, Term, apply, fits, subterms, var
from claimbook.terms.binding import spine

MAX_GUESSES = 6
MAX_STEPS = 4000
MAX_BINDINGS = 600


class Pool:
    """The closed terms in play, in the order in which they appeared."""

    def __init__(self) -> None:
        self.terms: dict[Term, None] = {}
        self.by_head: dict[object, list[Term]] = {}
        self.guesses: dict[Term, None] = {}  # values to try where nothing matches
        self.variables: list[Term] = []  # the goal's: values to try for anything but an index
        self.applications: list[Term] = []

    def add(self, term: Term) -> None:
        if term in self.terms:
            return
        self.terms[term] = None
        if not term.loose:
            self.by_head.setdefault(head(term), []).append(term)
            if term.op == "apply":
                self.applications.append(term)
                if term.args[1].sort is INT:
                    self.guesses[term.args[1]] = None
        if term.op not in ("forall", "exists", "all", "any"):
            for arg in term.args:
                if arg not in self.terms:
                    self.add(arg)

    def guess(self, sort: Sort, *, for_index: bool) -> list[Term]:
        values = [*self.guesses, *([] if for_index else self.variables)]
        fitting = dict.fromkeys(term for term in values if fits(term.sort, sort))
        return sorted(fitting, key=lambda term: term.sort is not sort)[:MAX_GUESSES]


@cache
def prefix(universal: Term) -> tuple[tuple[Term, ...], Term]:
    """The variables of `∀x. a → ∀y. b`, and its parts joined into one formula to find triggers in."""
    unknowns: list[Term] = []
    guards, formula = [], universal
    while leads_to_forall(formula):
        if formula.op == "forall":
            unknowns.append(var(f"?{len(unknowns)}", formula.args[0].sort.argument))
            formula = apply(formula.args[0], unknowns[-1])
        else:
            guard, formula = formula.args
            guards.append(guard)
    for guard in guards:
        formula = formula & guard
    return tuple(unknowns), formula


def leads_to_forall(formula: Term) -> bool:
    while formula.op == "implies":
        formula = formula.args[1]
    return formula.op == "forall"


def candidates(universal: Term, pool: Pool, hinted: Sequence[Term], *, guessing: bool) -> Iterator[tuple[Term, ...]]:
    """Values for the variables of `prefix`, the likeliest first. Some may repeat."""
    order, body = prefix(universal)
    unknowns = frozenset(order)
    patterns, indices = _guides(body, unknowns)
    steps = iter(range(MAX_STEPS))  # bounds the whole search

    def matches(pattern: Term, binding: Binding) -> Iterator[Binding]:
        function, _ = spine(pattern)
        if function in unknowns:
            known = binding.get(function)
            terms = pool.applications if known is None else [t for t in pool.applications if _under(t, known)]
        else:
            terms = pool.by_head.get(head(pattern), [])
        given = tuple(
            (unknown, binding[unknown]) for unknown in order if unknown in binding and unknown in pattern.free
        )
        for term, _ in zip(terms, steps, strict=False):
            for found in _matched(pattern, term, unknowns, given):
                yield {**binding, **found}

    def extend(binding: Binding, rest: Sequence[Term]) -> Iterator[Binding]:
        open_ = [unknown for unknown in order if unknown not in binding]
        if not open_:
            yield binding
            return
        found = False
        for k, pattern in enumerate(rest):
            if pattern.free.isdisjoint(open_) or (found and spine(pattern)[0] in open_):
                continue
            for result in matches(pattern, binding):
                if len(result) > len(binding):
                    # A later pattern only adds ways to bind what this one left open.
                    for complete in extend(result, [*rest[:k], *rest[k + 1 :]]):
                        found = True
                        yield complete
        unknown = open_[0]
        values = [value for value in hinted if fits(value.sort, unknown.sort)]
        if unknown not in body.free:
            values = [var("any", unknown.sort)]
        elif not unknown.sort.parts and (not found or (guessing and unknown.sort is INT)):
            values += pool.guess(unknown.sort, for_index=unknown in indices)
        for value, _ in zip(values, steps, strict=False):
            yield from extend({**binding, unknown: value}, rest)

    if len(hinted) == len(order) and all(fits(a.sort, b.sort) for a, b in zip(hinted, order, strict=True)):
        yield tuple(hinted)
    for binding in islice(extend({}, patterns), MAX_BINDINGS):
        yield tuple(binding[unknown] for unknown in order)


@cache
def _guides(body: Term, unknowns: frozenset[Term]) -> tuple[Sequence[Term], frozenset[Term]]:
    """The patterns to match, and the terms that range over indices."""
    patterns = list(dict.fromkeys([*triggers(body, unknowns), *triggers(normal(body), unknowns)]))
    comparisons = (part for part in subterms(normal(body)) if part.op == "lt")
    return patterns, frozenset(part.args[0] for part in comparisons if part.args[0].sort is INT)


@lru_cache(maxsize=100_000)
def _matched(
    pattern: Term, term: Term, unknowns: frozenset[Term], given: tuple[tuple[Term, Term], ...]
) -> Sequence[Binding]:
    """Each round, and each step of a proof, meets mostly the same terms again."""
    return tuple(match(pattern, term, unknowns, dict(given)))


def _under(term: Term, function: Term) -> bool:
    while term.op == "apply":
        term = term.args[0]
        if term is function:
            return True
    return False
