"""Theorems: values that only the kernel's rules make, and that remember how they were made."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, NamedTuple, NoReturn, ParamSpec, Protocol

from claimbook.budget import charge
from claimbook.terms import BOOL, Term

Arguments = ParamSpec("Arguments")


class Rejected(Exception):
    """A rule does not apply, or an oracle could not confirm the step."""


class Lender(Protocol):
    """A lemma, a citation or a computation. The verdict later proves each one, or lists it as assumed."""

    @property
    def id(self) -> str: ...

    @property
    def formula(self) -> Term: ...


class Theorem:
    """`formula` holds wherever `hypotheses` do, provided that every formula in `borrowed` is true."""

    __slots__ = ("arguments", "borrowed", "formula", "hypotheses", "rule")

    formula: Term
    hypotheses: frozenset[Term]
    borrowed: frozenset[tuple[Lender, Term]]
    rule: str
    arguments: tuple[object, ...]

    def __init__(self) -> None:
        raise TypeError("only the kernel's rules make theorems")

    def __init_subclass__(cls) -> None:
        raise TypeError("only the kernel's rules make theorems")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise TypeError("theorems are immutable")

    def __repr__(self) -> str:
        return f"[{len(self.hypotheses)} hypotheses] |- {self.formula!r}"

    @property
    def premises(self) -> list["Theorem"]:
        return [argument for argument in self.arguments if type(argument) is Theorem]

    def ancestry(self, stop: Callable[["Theorem"], bool] = lambda _: False) -> Iterator["Theorem"]:
        """Each theorem of the derivation once, after its premises, leaving out those where `stop` holds."""
        seen, stack = set[Theorem](), [(self, False)]
        while stack:
            theorem, ready = stack.pop()
            if ready:
                yield theorem
            elif theorem not in seen and not stop(theorem):
                seen.add(theorem)
                stack += [(theorem, True), *((premise, False) for premise in reversed(theorem.premises))]


class Sequent(NamedTuple):
    """What a rule returns when it does more than inherit its premises' hypotheses."""

    formula: Term
    hypotheses: frozenset[Term]
    borrowed: frozenset[tuple[Lender, Term]] = frozenset()


RULES: dict[str, Callable[..., Theorem]] = {}
_NOTHING: frozenset[Any] = frozenset()
_RULE_COST = 1e-5


def _union(left: frozenset[Any], right: frozenset[Any]) -> frozenset[Any]:
    return left | right if left and right else left or right


def rule(conclude: Callable[Arguments, Term | Sequent]) -> Callable[Arguments, Theorem]:
    """Make a kernel rule. Positional arguments are recorded for replay; keywords may only limit effort."""
    if not conclude.__module__.startswith("claimbook.kernel.") or conclude.__name__ in RULES:
        raise TypeError("rules are defined once, inside the kernel")

    @wraps(conclude)
    def checked(*arguments: Arguments.args, **limits: Arguments.kwargs) -> Theorem:
        if limits and limits.keys() - {"seconds", "effort"}:
            raise TypeError("a rule takes its arguments by position")
        charge(_RULE_COST)
        outcome = conclude(*arguments, **limits)
        hypotheses, borrowed = _NOTHING, _NOTHING
        for premise in arguments:
            if type(premise) is Theorem:
                hypotheses, borrowed = _union(hypotheses, premise.hypotheses), _union(borrowed, premise.borrowed)
        if isinstance(outcome, Sequent):
            formula, hypotheses, borrowed = outcome.formula, outcome.hypotheses, _union(borrowed, outcome.borrowed)
        else:
            formula = outcome
        if type(formula) is not Term or formula.sort is not BOOL or formula.loose:
            raise Rejected("the conclusion is not a formula")
        theorem, put = object.__new__(Theorem), object.__setattr__
        put(theorem, "rule", conclude.__name__)
        put(theorem, "arguments", arguments)
        put(theorem, "formula", formula)
        put(theorem, "hypotheses", hypotheses)
        put(theorem, "borrowed", borrowed)
        return theorem

    RULES[conclude.__name__] = checked
    return checked


def stated(premise: Theorem) -> Term:
    """The formula of a premise, which must be a real theorem."""
    if type(premise) is not Theorem:
        raise Rejected("a premise is not a theorem")
    return premise.formula
