"""Results as JSON Lines, for scripts."""

import json
from collections.abc import Callable, Sequence

from claimbook.documents import CheckedDocument
from claimbook.results import Result


def json_lines(_: Sequence[Result]) -> Callable[[CheckedDocument, Result], None]:
    """Prints each verdict as it arrives."""
    return lambda _, result: print(json_line(result), flush=True)


def json_line(result: Result) -> str:
    """`id`, `verdict` and `seconds`, then each other key that applies."""
    line: dict[str, object] = {"id": result.id, "verdict": result.verdict, "seconds": round(result.seconds, 3)}
    if result.witness is not None:
        line["witness"] = result.witness.values
    optional = {
        "denied": bool(result.denial),
        "ours": result.ours,
        "scope": result.scope,
        "assumes": [assumption.id for assumption in result.assumes],
        "uses": result.uses,
        "reason": result.reason,
        "timed_out": result.timed_out,
        "searched": result.verdict == "open" and result.searched,
        "document": result.document,
        "expect": result.expect,
        "place": result.place and str(result.place),
        "fault": result.fault and str(result.fault),
    }
    line |= {key: value for key, value in optional.items() if value}
    if result.document:
        line["cached"] = result.cached
    return json.dumps(line)
