"""A declared function runs long after its module did, yet must see the module as it was at the declaration.

So a declaration takes a snapshot, and each call puts back, in place and for its own duration, what has changed since.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from claimbook.errors import ClaimbookError
from claimbook.language.python.floats import is_rewritten, reading_exactly
from claimbook.language.python.snapshots import Snapshot
from claimbook.language.python.state import UNBOUND, Names, Piece

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

_cleared: set[object] = set()  # memos whose count of misses has started again


def as_declared(function: Callable[Arguments, Returned], *, rounding: bool = False) -> Callable[Arguments, Returned]:
    """The function with its present meaning. With `rounding`, its floats are Python's, as a simulation wants."""
    snapshot, exactly = Snapshot(function), not rounding and is_rewritten(function)

    @wraps(function)
    def run(*arguments: Arguments.args, **options: Arguments.kwargs) -> Returned:
        with _restored(snapshot, function), reading_exactly(exactly):
            return function(*arguments, **options)

    return run


@contextmanager
def _restored(snapshot: Snapshot, function: Callable[..., Any]) -> Iterator[None]:
    withheld = list(snapshot.later.withheld())
    with ExitStack() as undo:
        changed = [_put_back(piece, state, undo) for piece, state in (*snapshot.kept, *withheld)]
        if any(changed):
            _forget_later_results(snapshot)
            undo.callback(_forget_later_results, snapshot)
        _refuse_changed(snapshot, function)
        for each in snapshot.opaque:
            undo.enter_context(each.excused())
        try:
            yield
        except NameError as error:
            unbound = [piece for piece, state in withheld if state[0] is UNBOUND]
            if not any(not isinstance(piece, Names) or error.name in piece.names for piece in unbound):
                raise
            cause = f"`{error.name}` has no value yet at this declaration, and no single meaning further down"
            raise _refusal(f"{cause}; set it above the declaration, or pass it as an argument", error) from None
        except (LookupError, AttributeError) as error:
            if not any(changed):
                raise
            cause = f"{type(error).__name__}: {error}. A declaration sees the module's data as they are at that line"
            raise _refusal(f"{cause}; fill them in above it", error) from None


def _forget_later_results(snapshot: Snapshot) -> None:
    """What a memo has worked out since the declaration may come from other values of the module's names."""
    for memo, misses in snapshot.memos:
        if memo.cache_info().misses != misses or memo in _cleared:
            memo.cache_clear()
            _cleared.add(memo)


def _put_back(piece: Piece, state: Any, undo: ExitStack) -> bool:
    if differs := not piece.same(present := piece.read(), state):
        piece.write(state)
        undo.callback(piece.write, present)
    return differs


def _refuse_changed(snapshot: Snapshot, function: Callable[..., Any]) -> None:
    if changed := [each.holder for each in snapshot.opaque if each.changed]:
        # The snapshot may hold more than the function reaches, since its later helpers were not known then.
        reached = {id(each.holder) for each in Snapshot(function).opaque}
        if kinds := [type(each).__name__ for each in changed if id(each) in reached]:
            raise ClaimbookError(
                f"this uses a {kinds[0]} that the module changes further down; "
                "take what is needed from it above this declaration, into a number or a list"
            )


def _refusal(message: str, error: BaseException) -> ClaimbookError:
    return ClaimbookError(message).with_traceback(error.__traceback__)
