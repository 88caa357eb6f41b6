"""Run each job in its own forked process, so that it can be killed and no job sees what another did."""

import os
import selectors
import sys
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from time import monotonic
from typing import Any, Generic, NamedTuple, TypeVar

from claimbook.run.failures import Failure, from_exit
from claimbook.run.libraries import preload
from claimbook.run.process import Limits as Limits
from claimbook.run.process import Message, Process, start

Item = TypeVar("Item")
Value = TypeVar("Value")


@dataclass
class Outcome(Generic[Item, Value]):
    item: Item
    value: Value | Failure
    seconds: float  # of CPU time
    printed: str  # the end of what the job wrote to its standard output and error
    megabytes: float  # the peak resident size


class Helper(NamedTuple):
    """What a job may `ask` for. That runs in a new process too, so its answer does not depend on who asked."""

    work: Callable[[Any], Any]
    limits: Limits
    topic: Callable[[Any], Hashable]  # of a request; it waits for any job on the same one, which may do its work


@dataclass(eq=False)
class _Job:
    item: Any
    topic: Hashable
    asker: Process | None  # for a helper's job
    request: Any = None
    awaited: Process | None = None


class _Pool:
    def __init__(self, helper: Helper | None) -> None:
        self.helper, self.selector = helper, selectors.PollSelector()
        self.running: list[Process] = []
        self.jobs: dict[Process, _Job] = {}
        self.libraries = Counter[str]()  # how many jobs had to import each module

    def has_room(self, cores: int) -> bool:
        """A job that waits leaves its core to another, up to a point, since each holds memory."""
        jobs = self.jobs.values()
        return sum(job.awaited is None for job in jobs) < cores and sum(job.asker is None for job in jobs) < 2 * cores

    def start(self, work: Callable[[Any], object], job: _Job, limits: Limits) -> Process:
        process = start(partial(work, job.item), limits, self.running)
        self.jobs[process] = job
        for pipe in (process.message_pipe, process.output_pipe):
            self.selector.register(pipe, selectors.EVENT_READ, process)
        return process

    def advance(self) -> list[Outcome[Any, Any]]:
        """Wait for something to happen, and give the outcomes of the jobs that ended, but for a helper's."""
        for key, _ in self.selector.select(min(process.enforce() for process in self.running)):
            if not key.data.read(key.fd):
                self.selector.unregister(key.fd)
        outcomes = []
        for process in list(self.running):
            message, job = process.message(), self.jobs[process]
            if message and message.is_request:
                job.request, process.deadline = message.value, inf
                self._serve(process)
            elif message or process.message_pipe not in self.selector.get_map() or monotonic() >= process.deadline:
                outcome = self._ended(process, message)
                self._release(process, job, outcome.value)
                if job.asker is None:
                    outcomes.append(outcome)
        return outcomes

    def _serve(self, asker: Process) -> None:
        job = self.jobs[asker]
        if self.helper is None:
            self._reply(asker, None)
            return
        topic = self.helper.topic(job.request)
        rivals = (each for each in self.running if self.jobs[each].topic == topic and not self._waits(each, asker))
        job.awaited = next(rivals, None) or self.start(
            self.helper.work, _Job(job.request, topic, asker), self.helper.limits
        )

    def _waits(self, process: Process | None, other: Process) -> bool:
        """Whether the one is the other, or waits for it through any number of jobs."""
        while process is not None and process is not other:
            process = self.jobs[process].awaited
        return process is other

    def _reply(self, asker: Process, value: object) -> None:
        asker.deadline = monotonic() + asker.limits.wall
        asker.reply(value)

    def _release(self, ended: Process, job: _Job, value: object) -> None:
        waiting = [process for process in self.running if self.jobs[process].awaited is ended]
        for process in waiting:
            self.jobs[process].awaited = None
        for process in waiting:
            if process is job.asker:
                self._reply(process, value)
            else:
                self._serve(process)

    def _ended(self, process: Process, message: Message | None) -> Outcome[Any, Any]:
        late = process.message_pipe in self.selector.get_map()
        for pipe in (process.message_pipe, process.output_pipe):
            with suppress(KeyError):
                self.selector.unregister(pipe)
        self.running.remove(process)
        code, usage = process.stop()
        printed = process.output.decode(errors="replace")
        if message:
            value = message.value
            self.libraries.update(message.libraries)
        else:
            value, printed = from_exit(None if late else code, printed, process.limits.cpu, process.limits.wall)
        peak = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
        return Outcome(self.jobs.pop(process).item, value, usage.ru_utime + usage.ru_stime, printed, peak)


def default_jobs() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_each(
    work: Callable[[Item], Value],
    items: Iterable[Item],
    limits: Limits,
    jobs: int | None = None,
    *,
    more_to_come: bool = False,
    helper: Helper | None = None,
    topic: Callable[[Item], Hashable] = lambda _: None,
) -> Iterator[Outcome[Item, Value]]:
    """`work(item)` for each item, `jobs` at a time, in the order in which they finish.

    Import the engine first: workers inherit it. Only the values are pickled, so `work` may be a closure.
    With no `helper`, a job that asks for something gets None.
    """
    waiting, jobs, pool = deque(items), jobs or default_jobs(), _Pool(helper)
    try:
        while waiting or pool.running:
            while waiting and pool.has_room(jobs):
                item = waiting.popleft()
                pool.start(work, _Job(item, topic(item), None), limits)
            yield from pool.advance()
            # A library makes every later fork dearer, so one that a single job needed is not worth inheriting.
            wanted = (name for name, count in pool.libraries.items() if count > 1 or more_to_come)
            if more_to_come or len(waiting) > 1:
                preload([name for name in wanted if name not in sys.modules])
    finally:
        for process in pool.running:
            process.stop()


def run_one(work: Callable[[], Value], limits: Limits) -> Value | Failure:
    [outcome] = run_each(lambda _: work(), [None], limits, 1)
    return outcome.value
