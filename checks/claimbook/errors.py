"""The errors that reach users as a message, never as a traceback."""


class ClaimbookError(Exception):
    """A mistake in a claim module or in typed input. The message gives the cause, then the remedy."""
