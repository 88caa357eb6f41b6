"""What a proof may take on trust: cited textbook theorems. A verdict lists those it uses."""

from collections.abc import Callable
from pathlib import Path

from claimbook.authoring.stating import Stated
from claimbook.language.values import Formula
from claimbook.printing import show
from claimbook.results import Assumption

_LIBRARY = Path(__file__).parents[1] / "theory"

citations: list["Citation"] = []
"""Each one so far, whether or not it keeps a Python name."""


class Citation(Stated):
    def __init__(self, id: str, function: Callable[[], Formula], source: str) -> None:
        super().__init__(id, function)
        self.source = source
        citations.append(self)

    @property
    def assumption(self) -> Assumption:
        builtin = Path(self.place.file).is_relative_to(_LIBRARY)
        description = " ".join([self.words, *self.notes])
        printed = show(self.statement.written)
        return Assumption(self.id, "cited", description, printed, self.source, builtin, self.formula.key)


def cited(id: str, *, source: str) -> Callable[[Callable[[], Formula]], Citation]:
    """State a textbook theorem in its general form, without proof. Whatever uses it is `conditional`."""
    return lambda function: Citation(id, function, source)
