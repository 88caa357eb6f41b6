"""A copy of a worker as it was before it loaded anything, to run jobs that must not depend on who asked for them."""

import os
import pickle
import signal
from collections.abc import Callable
from typing import Generic

from claimbook.run.failures import Failure
from claimbook.run.workers import Item, Limits, Value, run_each


class Spare(Generic[Item, Value]):
    def __init__(self, work: Callable[[Item], Value], limits: Limits) -> None:
        (requests_end, requests), (answers, answers_end) = os.pipe(), os.pipe()
        self._pid = os.fork()
        mine, theirs = (answers, requests), (requests_end, answers_end)
        if self._pid == 0:
            mine, theirs = theirs, mine
        for pipe in theirs:
            os.close(pipe)
        self._reader, self._writer = os.fdopen(mine[0], "rb"), os.fdopen(mine[1], "wb")
        if self._pid == 0:
            try:
                while True:  # until the other end closes
                    [outcome] = run_each(work, [pickle.load(self._reader)], limits, 1, more_to_come=True)
                    self._send(outcome.value)
            finally:
                os._exit(0)

    def run(self, item: Item) -> Value | Failure:
        self._send(item)
        answer: Value | Failure = pickle.load(self._reader)
        return answer

    def close(self) -> None:
        self._reader.close()
        self._writer.close()
        os.kill(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)

    def _send(self, message: object) -> None:
        pickle.dump(message, self._writer)
        self._writer.flush()
