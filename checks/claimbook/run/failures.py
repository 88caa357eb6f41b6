"""Why a job gave no answer, told with the line of the user's own code and no traceback."""

import os
import re
import signal
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from traceback import walk_tb
from typing import Literal

from claimbook.errors import ClaimbookError
from claimbook.installation import ENGINE, PYTHONS_OWN, SITE_PACKAGES
from claimbook.results import Blame, Place, Result
from claimbook.run.slips import remedy_for

_DUMP = re.compile(r"(Fatal Python error: .*\n\n)?Stack \(most recent call first\):\n")
# These take an author's values as they come, so a slip in a module can surface in them.
_AUTHOR_FACING = (ENGINE / "authoring", ENGINE / "language", ENGINE / "terms")
# They act for Python's own operators and functions, so what they raise belongs to their caller.
_STANDING_IN = {
    str(ENGINE / file) for file in ("language/python/floats.py", "language/python/tracing.py", "run/watching.py")
}

# The files of claim modules, which may lie among installed libraries. The loader adds to this.
authored: set[str] = set()


@dataclass(frozen=True)
class Failure:
    kind: Literal["time", "memory", "crash", "exception"]
    reason: str
    place: Place | None = None
    blame: Blame | None = None

    def result(self, id: str, seconds: float = 0.0) -> Result:
        """Running out of time leaves a claim open. Anything else is an error."""
        late = self.kind == "time"
        return Result(
            id, "open" if late else "error", seconds, self.reason, fault=self.place, timed_out=late, blame=self.blame
        )


def from_exception(error: BaseException) -> Failure:
    frames = [Place(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    frames = [frame for frame in frames if frame.file not in _STANDING_IN]
    place = _innermost(reversed(frames))
    match error:
        case MemoryError():
            return Failure("memory", "it ran out of memory", place)
        case SystemExit():
            return Failure("crash", f"it called sys.exit({error.code!r}); a claim module must return", place, "module")
        case SyntaxError(filename=str(file), lineno=line) if os.path.exists(file):
            return Failure("exception", f"{type(error).__name__}: {error.msg}", Place(file, line or 1), "module")
        case ClaimbookError():
            return Failure("exception", str(error), getattr(error, "place", None) or place, error.blame)
    reason = f"{type(error).__name__}: {error}".removesuffix(": ") + remedy_for(error)
    if frames and Path(frames[-1].file).is_relative_to(ENGINE) and frames[-1] != place:
        reason += f" (raised at {Path(frames[-1].file).relative_to(ENGINE.parent)}:{frames[-1].line})"
    return Failure("exception", reason, place, _blame(frames, place))


def _blame(frames: list[Place], users: Place | None) -> Blame | None:
    """Whose code ran last, not counting other libraries."""
    for frame in reversed(frames):
        if frame == users:
            return "module"
        if (file := Path(frame.file)).is_relative_to(ENGINE):
            return None if any(map(file.is_relative_to, _AUTHOR_FACING)) else "engine"
    return None


def from_exit(code: int | None, output: str, seconds: float, wall: float) -> tuple[Failure, str]:
    """Why a worker ended, and its output without the stack dump. There is no `code` if it had to be killed."""
    dump = _DUMP.search(output)
    printed, stack = (output[: dump.start()], output[dump.end() :]) if dump else (output, "")
    place = _innermost(Place(file, int(line)) for file, line in re.findall(r'File "(.*)", line (\d+)', stack))
    if code is None:
        return Failure("time", f"ran out of time: stopped by the wall clock after {wall:g} s"), printed
    if code == -signal.SIGXCPU:
        return Failure("time", f"ran out of time: stopped after {seconds:g} s of CPU time", place), printed
    cause = f"was killed ({signal.strsignal(-code)})" if code < 0 else f"exited with status {code}"
    return Failure("crash", f"its process {cause}", place), printed


def _innermost(places: Iterable[Place]) -> Place | None:
    """The first of these that lies in the user's code."""
    foreign = (str(ENGINE), "<", *SITE_PACKAGES, *PYTHONS_OWN)
    return next((place for place in places if place.file in authored or not place.file.startswith(foreign)), None)
