"""What `check` returns. It prints as text, and is typeset in a notebook."""

from dataclasses import dataclass
from textwrap import shorten

from msgspec.structs import replace

from claimbook.report.detail import detail
from claimbook.report.terminal import printable, values_of, verdict_of
from claimbook.results import Result, Verdict


@dataclass(frozen=True, repr=False)
class Answer:
    """True only when the claim is proved. `result` holds everything that was found."""

    result: Result

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict

    @property
    def witness(self) -> dict[str, str | list[object]] | None:
        """Exact values, in the text language, at which the claim is false or undefined."""
        return self.result.witness.values if self.result.witness else None

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        searched = self.result.searched if self.verdict in ("open", "bounded") else []
        example = self.result.example and replace(self.result.example, sides=[])
        _, _, sections = detail(replace(self.result, searched=searched, example=example)).partition("\n")
        return f"{verdict_of(self.result)}{printable(self._aside)}\n{sections}"

    @property
    def _aside(self) -> str:
        return f" {self.result.scope}".rstrip() + f" ({self.result.seconds:.2f} s)"

    def line(self) -> str:
        """For a table of many."""
        result = self.result
        if result.verdict == "error":
            remark = f"{result.fault}: {result.reason}".replace("\n", "\n  ")
        else:
            remark = shorten(values_of(result.witness) if result.witness else result.scope or result.reason, 100)
        return f"{verdict_of(result, 9)} {result.seconds:5.2f} s  {printable(f'{result.id}  {remark}')}".rstrip()

    def _repr_html_(self) -> str:
        from claimbook.report.book.render import notebook_html

        return str(notebook_html(self.result))
