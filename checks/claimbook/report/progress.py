"""Progress on standard error: one line that updates in a terminal, and an occasional plain line elsewhere."""

import os
import shutil
import sys
from textwrap import indent
from time import monotonic

from claimbook.report.terminal import printable

_PLAIN_INTERVAL = 10.0


class Progress:
    def __init__(self) -> None:
        self._live = sys.stderr.isatty() and not os.environ.get("CI")
        self._shown = monotonic()

    def advance(self, activity: str, done: int, total: int) -> None:
        line = f"{activity}: {done} of {total}"
        if self._live:
            filled = 24 * done // total
            self._replace(f"{'━' * filled}{'·' * (24 - filled)} {line}"[: shutil.get_terminal_size().columns - 1])
        elif monotonic() - self._shown >= _PLAIN_INTERVAL:
            self._shown = monotonic()
            print(line, file=sys.stderr)

    def printed(self, name: str, text: str) -> None:
        """Pass on the end of what a claim's own code printed."""
        self.clear()
        ending = "\n".join(line[:500] for line in text.splitlines()[-20:])
        print(printable(f"{name} printed:\n{indent(ending, '    ')}"), file=sys.stderr)

    def clear(self) -> None:
        if self._live:
            self._replace("")

    def _replace(self, line: str) -> None:
        print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)
