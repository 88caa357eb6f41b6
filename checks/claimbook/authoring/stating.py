"""A statement, from the Python function that writes it."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import cached_property
from inspect import getdoc, unwrap
from traceback import walk_tb
from typing import Any, ClassVar, NoReturn

from claimbook.authoring.hints import Use
from claimbook.errors import ClaimbookError
from claimbook.language.declarations import inside
from claimbook.language.python.declared import as_declared
from claimbook.language.python.later import importing
from claimbook.language.symbols import refuse_namesakes
from claimbook.language.values import Formula, Truths, Value, lift
from claimbook.results import Place
from claimbook.terms import Statement, Term, Variable
from claimbook.terms.sameness import without_respect


def place_of(function: Callable[..., Any]) -> Place:
    code = unwrap(function).__code__
    return Place(code.co_filename, code.co_firstlineno)


def paragraphs(text: str | None) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in (text or "").split("\n\n") if paragraph.strip()]


class Declarations:
    """The variables and hypotheses of a statement or of a block, as they are declared."""

    is_proof: ClassVar[bool] = False

    def __init__(self) -> None:
        self.variables: dict[str, Value] = {}
        self.hypotheses: list[Term] = []

    def declare(self, variable: Value) -> None:
        if (name := variable.term.data) in self.variables:
            raise ClaimbookError(f"`{name}` is declared twice; give the second variable another name")
        self.variables[name] = variable

    def suppose(self, *hypotheses: Formula) -> None:
        self.hypotheses += [hypothesis.term for hypothesis in hypotheses]


def as_variables(values: Mapping[str, Value]) -> list[Variable]:
    return [Variable(value.term, value.kind.shape) for value in values.values()]


class Stated:
    """Anything with a statement, which is built on first use. Call it with some of its variables to use it there."""

    def __init__(self, id: str, function: Callable[[], Formula]) -> None:
        self.id, self.function, self.place = id, function, place_of(function)
        self._state, self.home = as_declared(function), importing()
        self.words, *self.notes = paragraphs(getdoc(function)) or [""]

    @cached_property
    def _written(self) -> tuple[Statement, dict[str, Value]]:
        scope = Declarations()
        try:
            with inside(scope):
                conclusion = self._state()
            if conclusion is None:
                raise ClaimbookError("the claim's function returns nothing; end it with `return` and the conclusion")
            term = lift(conclusion, Truths).term
            refuse_namesakes([*scope.hypotheses, term], scope.variables)
            return Statement.of(as_variables(scope.variables), scope.hypotheses, term), scope.variables
        except ClaimbookError as error:
            if _outside(error, self.place):
                error.place = error.place or self.place
            raise

    @property
    def statement(self) -> Statement:
        return self._written[0]

    @property
    def variables(self) -> dict[str, Value]:
        return self._written[1]

    @property
    def formula(self) -> Term:
        return self.statement.formula

    @cached_property
    def for_any_map(self) -> "Stated":
        """The same result without its hypotheses that maps respect equality, which its proof may not need."""
        stronger = copy(self)
        stronger._written = without_respect(self.statement), self.variables
        return stronger

    def __call__(self, /, *unnamed: NoReturn, **values: object) -> Use:
        if unnamed:
            raise ClaimbookError(f"`{self.id}` takes its values as `name=value`; it has {', '.join(self.variables)}")
        return Use(self, values)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"

    def _repr_latex_(self) -> str:
        from claimbook.printing import statement_latex

        return f"$${statement_latex(self.statement)}$$"


def _outside(error: BaseException, place: Place) -> bool:
    """Whether the traceback never enters the author's file, so that it has no better line to point at."""
    return all(frame.f_code.co_filename != place.file for frame, _ in walk_tb(error.__traceback__))
