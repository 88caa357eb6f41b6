"""Verdicts in the cache. One that more time might better answers only for the time that it had."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from claimbook.results import Result
from claimbook.run.cache import Cache, key_of
from claimbook.run.inputs import Needs


class Reached(Struct):
    result: Result
    seconds: float  # that it was allowed


def is_final(result: Result) -> bool:
    return result.verdict not in ("open", "bounded")


def keep_verdict(cache: Cache, file: Path, result: Result, seconds: float, needs: Needs) -> None:
    cache.put(key_of("result", file, result.id), Reached(result, seconds), needs)


def kept_verdict(cache: Cache, file: Path, id: str, seconds: float) -> Result | None:
    entry = cache.get(key_of("result", file, id), Reached)
    if entry is None or not (is_final(entry.value.result) or entry.value.seconds >= seconds):
        return None
    return replace(entry.value.result, cached=True)
