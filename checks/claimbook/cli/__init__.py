"""The command line. Each command is a module with `configure(parser)` and `run(args)`, imported only when used."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module

from claimbook.cli.streams import secure_streams
from claimbook.errors import ClaimbookError

COMMANDS = {
    "check": "decide a typed statement, or a file of them",
    "verify": "give each claim its verdict, and fail on an unexpected one",
    "book": "verify, then build the book",
    "show": "print a claim's statement, derivation and evidence",
    "recheck": "replay the stored evidence with a second solver",
    "new": "write a working claim module to start from",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """The exit status is 0 when all is as expected, 1 when not, and 2 for bad usage or input."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    secure_streams()
    try:
        status = _dispatch(arguments)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ClaimbookError, OSError) as error:
        print(f"claimbook: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("claimbook: interrupted", file=sys.stderr)
        return 130


def _dispatch(arguments: list[str]) -> int:
    if arguments and (name := arguments[0]) in COMMANDS:
        if not hasattr(os, "fork"):
            raise ClaimbookError("claims run in forked processes, which this system lacks; on Windows, use WSL")
        command = import_module(f"claimbook.cli.{name}")
        parser = ArgumentParser(prog=f"claimbook {name}", description=f"{COMMANDS[name].capitalize()}.")
        command.configure(parser)
        return int(command.run(parser.parse_intermixed_args(arguments[1:])))

    from importlib.metadata import version

    parser = ArgumentParser(prog="claimbook", description="Machine-checked verdicts on mathematical claims.")
    parser.add_argument("--version", action="version", version=f"claimbook {version('claimbook')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.parse_args(arguments or ["--help"])
    return 2
