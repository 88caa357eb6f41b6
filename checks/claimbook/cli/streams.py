"""Standard streams that can be written to, however the command was started."""

import io
import os
import sys


def secure_streams() -> None:
    """A closed stream would lend its number to the next pipe, and an ASCII locale cannot encode every name."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_RDWR), number)
            setattr(sys, name, open(number, "w" if number else "r", encoding="utf-8", closefd=False))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
