"""What `check` returns. It prints as text, and is typeset in a notebook."""

from dataclasses import dataclass
from html import escape
from textwrap import shorten

from msgspec.structs import replace

from claimbook.report.detail import detail
from claimbook.report.terminal import printable, values_of, verdict_of
from claimbook.results import Math, Result, Step, Verdict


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
        result, rows = self.result, list[tuple[str, str]]()
        if formal := result.formal:
            ranges = [f"{_typeset(each.name)} in {_typeset(each.domain)}" for each in formal.variables]
            rows += [("for all", ", ".join(ranges)), ("given", ", ".join(map(_typeset, formal.hypotheses)))]
            rows.append(("claim", _typeset(formal.conclusion)))
        rows.append(("reason", escape(result.reason)))
        if witness := result.witness:
            rows.append(("witness", ", ".join(map(_typeset, witness.shown))))
            rows += [("where", f"{_typeset(side.term)} = {escape(side.value)}") for side in witness.sides]
        rows += map(_step, result.derivation)
        rows += [("searched", escape(sentence)) for sentence in result.searched if self.verdict in ("open", "bounded")]
        left = 'style="text-align: left"'
        table = "".join(f"<tr><th {left}>{name}</th><td {left}>{cell}</td></tr>" for name, cell in rows if cell)
        # The classes keep MathJax away from any dollar sign in the text.
        heading = f"<strong>{result.verdict}</strong>{escape(self._aside)}"
        return f'<div class="tex2jax_ignore mathjax_ignore">{heading}<table>{table}</table></div>'


def _typeset(math: Math) -> str:
    from claimbook.report.book.mathml import typeset

    return str(typeset(math.latex))


def _step(step: Step) -> tuple[str, str]:
    formulas = " ".join(map(_typeset, [*step.names, *step.links, *filter(None, [step.formula])]))
    why = ", ".join(filter(None, [step.note, *step.by]))
    return "hence" if step.kind == "conclude" else step.kind, f"{formulas} <em>{escape(why)}</em>"
