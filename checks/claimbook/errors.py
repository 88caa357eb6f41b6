"""The errors that reach users as a message, never as a traceback."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from claimbook.results import Blame, Place


class ClaimbookError(Exception):
    """A mistake in a claim module or in typed input. The message gives the cause, then the remedy."""

    place: "Place | None" = None  # where to point, when the traceback would not
    blame: "Blame | None" = "module"
