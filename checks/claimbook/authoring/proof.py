"""Written proofs. Each step states a formula, and the prover closes it from everything established before."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from inspect import currentframe
from types import FrameType
from typing import Any, NoReturn, TypeAlias

from claimbook import kernel
from claimbook.authoring.blocks import Block
from claimbook.authoring.hints import Assignment, Fact, Hint, Unfold, Use, Witness
from claimbook.authoring.stating import Stated
from claimbook.errors import ClaimbookError
from claimbook.kernel import Theorem
from claimbook.language.binders import Body, Domains, each_domain, parameters
from claimbook.language.declarations import inside
from claimbook.language.definitions import abbreviation
from claimbook.language.kinds import Size, as_span
from claimbook.language.sameness import respect
from claimbook.language.values import Formula, Integers, Kind, Real, Truths, Value, formula, lift
from claimbook.printing import to_text
from claimbook.prove.derived import chain
from claimbook.prove.schemes import induct
from claimbook.results import Math, Place, Step
from claimbook.terms import TRUE, Term, conjunction, eq, exists, forall, implies, plain, substitute, var, within

Hints: TypeAlias = "Hint | Sequence[Hint]"
_RELATIONS = {
    "==": ("=", "__eq__"),
    "<=": (r"\le", "__le__"),
    "<": ("<", "__lt__"),
    ">=": (r"\ge", "__ge__"),
    ">": (">", "__gt__"),
}


@dataclass
class OpenStep:
    """One thing to prove, with all that the prover and a failure's message need."""

    written: Term
    place: Place
    facts: list[Theorem]
    suppositions: list[Term]
    variables: dict[str, Value]
    named: list[Theorem] = field(default_factory=list)  # the facts and lemmas after `by=`
    unfolding: list[str] = field(default_factory=list)
    hinted: list[Term] = field(default_factory=list)
    names: dict[Term, str] = field(default_factory=dict)  # what the author calls some of its parts
    link: int = 0  # its place in a chain, from 1

    def text(self, term: Term) -> str:
        return to_text(substitute(term, {value: var(name, value.sort) for value, name in self.names.items()}))


@dataclass(frozen=True)
class Gap:
    """A step that failed. The proof goes on as if it held, to report later failures too; no verdict accepts it."""

    formula: Term
    id: str = "unproved step"


class Proof:
    """Handed to a claim's `proof`, `counterexample` or `example`. The claim's goal is closed after the last step."""

    def __init__(
        self,
        stated: Stated,
        close_goal: Callable[[OpenStep], Theorem | None],
        find: Callable[[str], Stated],
        place: Place,
    ) -> None:
        self._stated, self._close_goal, self._find, self._place = stated, close_goal, find, place
        self._counted: set[Theorem] = set()
        self.root = self._block = Block()
        self.failures: list[OpenStep] = []
        self.assignment: Assignment | None = None
        self.closing: tuple[Hints, Place] = ((), place)

    def have(self, statement: Formula, *, by: Hints = (), why: str = "") -> Fact:
        """Establish a formula. `why` is a phrase for the reader."""
        written = lift(statement, Truths).term
        theorem = self.establish(written, by)
        return self._record(Step("have", self.shown(written), note=why), theorem, written)

    def chain(self, first: object, *links: object, by: Hints = (), why: str = "") -> Fact:
        """Establish `a, "<=", b, "==", c, ...` link by link. Hints that follow an expression serve its link alone."""
        start = left = lift(first)
        proved, shown, relations = list[Theorem](), [self.shown(left.term)], set[str]()
        for relation, value, hints in _links(links):
            right, (symbol, method) = lift(value), _RELATIONS[relation]
            failed = len(self.failures)
            proved.append(self.establish(getattr(left, method)(right).term, _listed([hints, by]), known=proved))
            for failure in self.failures[failed:]:
                failure.link = len(proved)
            printed = self.shown(right.term)
            shown.append(Math(f"{relation} {printed.text}", f"{symbol} {printed.latex}"))
            left, relations = right, relations | {relation}
        if relations & {"<", "<="} and relations & {">", ">="}:
            raise ClaimbookError("a chain goes one way; this one has both `<` and `>`")
        overall = next((each for each in ("<", ">", "<=", ">=") if each in relations), "==")
        written = getattr(start, _RELATIONS[overall][1])(left).term
        theorem = self.establish(written, (), known=proved, only_known=True)
        return self._record(Step("chain", self.shown(written), links=shown, note=why), theorem, written)

    def let(self, name: str, value: object, *, why: str = "") -> Any:
        """Name a value. Like a definition, the name stays folded until a step needs what is inside."""
        meaning = lift(value)
        named = abbreviation(name, meaning)
        self._block.steps.append(
            Step("let", self.shown(eq(named.term, meaning.term)), note=why, line=self._here().line)
        )
        return named

    def obtain(self, domains: Domains, holds: Body, *, by: Hints = (), why: str = "") -> Any:
        """Show that something exists, and name it: `k = proof.obtain(n, lambda k: x[k] > 0)`."""
        values, ranges = list[Value](), list[Term]()
        for name, domain in each_domain(domains, holds):
            kind = domain if isinstance(domain, Kind) else Integers
            values.append(kind.wrap(var(name, kind.sort)))
            if not isinstance(domain, Kind):
                ranges.append(within(as_span(domain).low, values[-1].term, as_span(domain).high))
            ranges += respect(kind, values[-1].term)
        written = conjunction(*ranges, lift(holds(*values), Truths).term)
        theorem = self.establish(exists([value.term for value in values], written), by)
        for value in values:
            theorem = self._block.obtain(value, theorem)
        names = [self.shown(value.term) for value in values]
        self._record(Step("obtain", self.shown(written), names=names, note=why), theorem, written)
        return values[0] if len(values) == 1 else tuple(values)

    @contextmanager
    def block(self, *suppositions: Formula, why: str = "") -> Iterator[None]:
        """A `with` block in which `real`, `index`, `given` and the like declare arbitrary values and assumptions.

        Its last step then holds outside, for all such values. Use it for "let x be any", cases and contradiction.
        """
        place = self._here()
        with self._nested() as block:
            block.suppose(*(lift(supposition, Truths) for supposition in suppositions))
            yield
        if block.last is None:
            self._refuse("this block establishes nothing; end it with `proof.have` or `proof.chain`", place)
        theorem, written = block.exported(*block.last)
        self._record(Step("block", self.shown(written), note=why, line=place.line, steps=block.steps), theorem, written)

    @contextmanager
    def induction(self, holds: Body, *, start: Size = 0, by: Hints = (), why: str = "") -> Iterator[Real]:
        """Establish `holds(k)` for all k >= start. The `with` block gets k, assumes `holds(k)` and leads to k + 1."""
        place, (name,), first = self._here(), parameters(holds), lift(start, Integers).term
        k = Integers.wrap(var(name, Integers.sort))
        claim = lift(holds(k), Truths).term
        base = self.establish(substitute(claim, {k.term: first}), by, place=place)
        with self._nested() as block:
            block.declare(k)
            block.suppose(formula(k.term >= first))
            block.suppose(formula(claim))
            yield k
            successor = substitute(claim, {k.term: k.term + 1})
            step = self.establish(successor, by, place=place)
            self._record(Step("conclude", self.shown(successor), line=place.line), step, successor)
        theorem = induct(k.term, plain(claim), plain(first), base, block.exported(step, successor)[0])
        written = forall([k.term], implies(k.term >= first, claim))
        steps = [Step("have", self.shown(substitute(claim, {k.term: first})), note="the base case"), *block.steps]
        self._record(Step("induction", self.shown(written), note=why, line=place.line, steps=steps), theorem, written)

    def induct(self, holds: Body, *, start: Size = 0, by: Hints = (), why: str = "") -> Fact:
        """An `induction` whose step needs no help."""
        with self.induction(holds, start=start, by=by, why=why):
            pass
        return self.last

    @property
    def last(self) -> Fact:
        """The latest fact, such as the one that a block just established."""
        return Fact(self._block.visible_facts()[0])

    def take(self, **values: object) -> Any:
        """Give each variable its value in a counterexample or an example, and each `space` its kind.

        Returns the values in the order written. Sizes that follow from lists may be left out.
        """
        if self.assignment is not None or self.root.variables or self._block is not self.root:
            raise ClaimbookError("`take` comes once, outside any block, in a `counterexample` or an `example`")
        self.assignment = Assignment(self._stated, values)
        if missing := [name for name in self._stated.variables if name not in self.assignment.values]:
            raise ClaimbookError(f"`take` needs a value for {', '.join(missing)}")
        self.root.names.update({value.term: name for name, value in self.assignment.values.items()})
        taken = [self.assignment.values[name] for name, value in values.items() if not isinstance(value, Kind)]
        return taken[0] if len(taken) == 1 else tuple(taken)

    def conclude(self, *, by: Hints) -> None:
        """Give hints for closing the claim's own goal."""
        for hint in _listed(by):  # so that a mistake in one is reported at this line
            self._read(hint, OpenStep(TRUE, self._here(), [], self._block.suppositions(), {}))
        self.closing = (by, self._here())

    def establish(
        self,
        written: Term,
        by: Hints,
        *,
        known: Sequence[Theorem] = (),
        only_known: bool = False,
        place: Place | None = None,
    ) -> Theorem:
        """The engine's way in: a theorem of the formula, or a `Gap`."""
        block, target = self._block, plain(written)
        variables = block.visible_variables()
        if stray := sorted(v.data.partition("#")[0] for v in target.free if v.data not in variables):
            raise ClaimbookError(f"{', '.join(stray)} is not declared here; a block's variables end with the block")
        facts = [*reversed(known), *([] if only_known else block.visible_facts())]
        goal = OpenStep(written, place or self._here(), facts, block.suppositions(), variables)
        for hint in _listed(by):
            self._read(hint, goal)
        if theorem := self._close_goal(goal):
            return theorem
        goal.names = self._authors_names(variables)
        self.failures.append(goal)
        free = [value.term for value in variables.values()]
        gap = kernel.specialise(kernel.borrow(Gap(forall(free, implies(*goal.suppositions, target)))), *free)
        return chain(gap, *map(kernel.assume, goal.suppositions))

    def shown(self, term: Term) -> Math:
        return self._block.shown(term)

    def _read(self, hint: object, goal: OpenStep) -> None:
        match hint:
            case Fact(theorem):
                if not theorem.hypotheses <= set(goal.suppositions):
                    raise ClaimbookError("this fact was established inside a block that has ended; use `proof.last`")
                goal.named.append(theorem)
            case Unfold(names):
                goal.unfolding += names
            case Witness(terms):
                goal.hinted += terms
            case Use() | Stated() | str():
                goal.named.append((hint if isinstance(hint, Use) else Use(hint, {})).theorem(self._find))
            case _:
                raise ClaimbookError(
                    f"`by` takes facts, lemmas, ids, `unfold(...)` and `witness(...)`, not a {type(hint).__name__}"
                )

    def _record(self, step: Step, theorem: Theorem, written: Term) -> Fact:
        self.annotate(step, theorem)
        self._block.facts.append(theorem)
        self._block.steps.append(step)
        self._block.last = (theorem, written)
        return Fact(theorem)

    def annotate(self, step: Step, theorem: Theorem) -> Step:
        """Note on a step the lemmas and kernel rules that it added to the proof."""
        new = list(theorem.ancestry(self._counted.__contains__))
        self._counted.update(each for each in new if each.rule != "borrow")
        step.by = sorted({lender.id for each in new if each.rule == "borrow" for lender, _ in each.borrowed})
        step.rules, step.line = dict(Counter(each.rule for each in new)), step.line or self._here().line
        return step

    @contextmanager
    def _nested(self) -> Iterator[Block]:
        outer = self._block
        self._block = Block(outer)
        try:
            with inside(self._block):
                yield self._block
        finally:
            self._block = outer

    def _authors_frame(self) -> FrameType | None:
        frame = currentframe()
        while frame and frame.f_code.co_filename != self._place.file:
            frame = frame.f_back
        return frame

    def _here(self) -> Place:
        """The line of the author's that is running."""
        frame = self._authors_frame()
        return Place(self._place.file, frame.f_lineno) if frame else self._place

    def _authors_names(self, taken: Collection[str]) -> dict[Term, str]:
        """The Python variables of the running proof that hold more than a variable or a number."""
        frame = self._authors_frame()
        values = {name: each for name, each in (frame.f_locals if frame else {}).items() if isinstance(each, Value)}
        local = {value.term: name for name, value in values.items() if name not in taken}
        return {term: name for term, name in (self.root.names | local).items() if term.args}

    def _refuse(self, message: str, place: Place) -> NoReturn:
        error = ClaimbookError(message)
        error.place = place
        raise error


def _listed(by: object) -> list[Any]:
    return [hint for each in by for hint in _listed(each)] if isinstance(by, list | tuple) else [by]


def _links(items: Sequence[object]) -> list[tuple[str, object, list[Any]]]:
    links: list[list[Any]] = []
    for item in items:
        if isinstance(item, str) and item in _RELATIONS:
            links.append([])
        if not links:
            break
        links[-1].append(item)
    if not links or any(len(link) < 2 for link in links):
        raise ClaimbookError(f'a chain alternates values and the relations {", ".join(_RELATIONS)}: `a, "<=", b`')
    return [(relation, value, hints) for relation, value, *hints in links]
