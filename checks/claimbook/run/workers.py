"""Run each job in its own forked process, so that it can be killed and no job sees what another did."""

import faulthandler
import fcntl
import gc
import math
import os
import pickle
import resource
import selectors
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import clock_gettime, monotonic
from typing import Generic, NoReturn, TypeVar

from claimbook.budget import backstop
from claimbook.run.failures import Failure, from_exception, from_exit
from claimbook.run.libraries import LIBRARIES, preload

Item = TypeVar("Item")
Value = TypeVar("Value")

_KEPT_OUTPUT = 16_000
# The system's CPU limit counts clock ticks, which on a busy machine stops a job early. So it is only a fallback where
# the parent can read each worker's exact time.
_EXACT_CLOCKS, _TICK_ERROR, _LEAST_WAIT = sys.platform == "linux", 2, 0.005
_SIGIO_IS_FATAL = sys.platform == "linux"  # macOS and the BSDs ignore it by default
_NO_USAGE = resource.struct_rusage((0,) * resource.struct_rusage.n_sequence_fields)

# Workers are the parallelism, and BLAS's threads would spend a job's CPU budget on spinning.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@dataclass(frozen=True)
class Limits:
    seconds: float
    wall_seconds: float | None = None
    megabytes: int = 768  # on top of what the process holds when the job starts
    nominal: bool = False  # whether `seconds` are those of the job's `Budget`, rather than CPU time

    @property
    def cpu(self) -> int:
        """Past a budget's backstop, so that the job can say itself what the clock stopped."""
        return math.ceil(backstop(self.seconds) + self.seconds / 2 if self.nominal else self.seconds)

    @property
    def wall(self) -> float:
        """Generous, so that only a job that waits, and never one on a busy machine, meets it."""
        return self.wall_seconds or 10 * self.cpu + 20


@dataclass
class Outcome(Generic[Item, Value]):
    item: Item
    value: Value | Failure
    seconds: float  # of CPU time
    printed: str  # the end of what the job wrote to its standard output and error
    megabytes: float  # the peak resident size


@dataclass
class _Worker(Generic[Item]):
    item: Item
    pid: int
    deadline: float
    answer_pipe: int
    output_pipe: int
    lifeline: int
    answer: bytearray = field(default_factory=bytearray)
    output: bytearray = field(default_factory=bytearray)
    warned: bool = False

    def read(self, pipe: int) -> bool:
        """Take in what is waiting. False at the end of the pipe, or of the answer."""
        chunk = os.read(pipe, 1 << 20)
        if pipe == self.output_pipe:
            self.output = (self.output + chunk)[-_KEPT_OUTPUT:]
            return bool(chunk)
        self.answer += chunk
        return bool(chunk) and not self.answered

    @property
    def answered(self) -> bool:
        return len(self.answer) == 8 + int.from_bytes(self.answer[:8])

    def enforce(self, seconds: float) -> float:
        """Stop it if it has had so much CPU time, and say how soon to look again."""
        left = math.inf
        with suppress(OSError):  # it has ended, and was reaped for a caller that ignores SIGCHLD
            if _EXACT_CLOCKS:
                left = seconds - clock_gettime(~self.pid << 3 | 2)  # as `clock_getcpuclockid`
            if left <= 0 and not self.warned:
                self.warned = True
                os.kill(self.pid, signal.SIGXCPU)
        return min(max(left, _LEAST_WAIT), self.deadline - monotonic())

    def close(self) -> None:
        for pipe in (self.answer_pipe, self.output_pipe, self.lifeline):
            os.close(pipe)

    def stop(self) -> tuple[int, resource.struct_rusage]:
        """Kill the worker and all that it started. One that is already exiting keeps its own status."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        try:
            _, status, usage = os.wait4(self.pid, 0)
        except ChildProcessError:  # the caller ignores SIGCHLD, or reaps children itself, so the status is lost
            status, usage = signal.SIGXCPU if self.warned else signal.SIGKILL, _NO_USAGE
        os.set_blocking(self.output_pipe, False)
        with suppress(BlockingIOError):
            self.read(self.output_pipe)
        self.close()
        return os.waitstatus_to_exitcode(status), usage


def default_jobs() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_each(
    work: Callable[[Item], Value],
    items: Iterable[Item],
    limits: Limits,
    jobs: int | None = None,
    *,
    more_to_come: bool = False,
) -> Iterator[Outcome[Item, Value]]:
    """`work(item)` for each item, `jobs` at a time, in the order in which they finish.

    Import the engine first: workers inherit it. Only the values are pickled, so `work` may be a closure.
    """
    waiting, jobs = deque(items), jobs or default_jobs()
    running: dict[int, _Worker[Item]] = {}
    selector = selectors.PollSelector()
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                worker = _start(work, waiting.popleft(), limits, running)
                selector.register(worker.answer_pipe, selectors.EVENT_READ, worker)
                selector.register(worker.output_pipe, selectors.EVENT_READ, worker)
            for key, _ in selector.select(min(worker.enforce(limits.cpu) for worker in running.values())):
                if not key.data.read(key.fd):
                    selector.unregister(key.fd)
            for worker in list(running.values()):
                late = worker.answer_pipe in selector.get_map()
                if late and monotonic() < worker.deadline:
                    continue
                for pipe in {worker.answer_pipe, worker.output_pipe} & selector.get_map().keys():
                    selector.unregister(pipe)
                code, usage = running.pop(worker.pid).stop()
                printed = worker.output.decode(errors="replace")
                if worker.answered:
                    value, libraries = pickle.loads(worker.answer[8:])
                    if more_to_come or len(waiting) > 1:
                        preload(libraries)
                else:
                    value, printed = from_exit(None if late else code, printed, limits.cpu, limits.wall)
                peak = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
                yield Outcome(worker.item, value, usage.ru_utime + usage.ru_stime, printed, peak)
    finally:
        for worker in running.values():
            worker.stop()


def run_one(work: Callable[[], Value], limits: Limits) -> Value | Failure:
    [outcome] = run_each(lambda _: work(), [None], limits, 1)
    return outcome.value


def _start(
    work: Callable[[Item], Value], item: Item, limits: Limits, running: dict[int, _Worker[Item]]
) -> _Worker[Item]:
    (answer, answer_end), (output, output_end), (lifeline_end, lifeline) = os.pipe(), os.pipe(), os.pipe()
    # Ctrl-C waits until the worker is on record.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        pid = os.fork()
        worker = running[pid] = _Worker(item, pid, monotonic() + limits.wall, answer, output, lifeline)
        if pid == 0:
            try:
                for inherited in running.values():
                    inherited.close()
                _confine(limits, output_end, lifeline_end)
                _answer(lambda: work(item), answer_end)
            finally:
                os._exit(1)
        with suppress(ProcessLookupError, PermissionError):
            os.setpgid(pid, pid)
        for pipe in (answer_end, output_end, lifeline_end):
            os.close(pipe)
        return worker
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _confine(limits: Limits, output: int, lifeline: int) -> None:
    gc.freeze()  # a collection would touch, and so copy, every page shared with the parent
    gc.set_threshold(100_000)  # terms are kept for ever, so frequent collections would find nothing
    os.setpgid(0, 0)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    # If the parent dies, even by SIGKILL, the lifeline closes and SIGIO ends this whole process group.
    signal.signal(signal.SIGIO, signal.SIG_DFL if _SIGIO_IS_FATAL else lambda *_: os.killpg(0, signal.SIGKILL))
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(output, 1)
    os.dup2(output, 2)
    _inherited_streams.extend([sys.stdin, sys.stdout, sys.stderr])
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    sys.stdout = sys.stderr = open(output, "w", buffering=1, encoding="utf-8", errors="replace")  # noqa: SIM115
    faulthandler.enable(output, all_threads=False)
    faulthandler.register(signal.SIGXCPU, output, all_threads=False, chain=True)
    _limit(resource.RLIMIT_CORE, 0)
    _limit(resource.RLIMIT_CPU, limits.cpu * _TICK_ERROR if _EXACT_CLOCKS else limits.cpu)
    if sys.platform == "linux":
        held = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        _limit(resource.RLIMIT_DATA, held + (limits.megabytes << 20))


# Kept alive in a worker, so that text which the parent had buffered is never flushed from here.
_inherited_streams: list[object] = []


def _limit(kind: int, amount: int) -> None:
    _, ceiling = resource.getrlimit(kind)
    resource.setrlimit(kind, (amount if ceiling == resource.RLIM_INFINITY else min(amount, ceiling), ceiling))


def _answer(work: Callable[[], object], pipe: int) -> NoReturn:
    before = set(sys.modules)
    try:
        value = work()
        libraries = [name for name in sys.modules if name not in before and name.partition(".")[0] in LIBRARIES]
        message = pickle.dumps((value, libraries))
    except BaseException as error:
        _limit(resource.RLIMIT_DATA, sys.maxsize)
        message = pickle.dumps((from_exception(error), []))
    with suppress(ValueError):
        sys.stdout.flush()
    with open(pipe, "wb") as stream:
        stream.write(len(message).to_bytes(8) + message)
    os._exit(0)
