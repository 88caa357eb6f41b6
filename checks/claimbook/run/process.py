"""One forked process with limits: how it starts, how it speaks to its parent, and how it is stopped."""

import faulthandler
import fcntl
import gc
import math
import os
import pickle
import resource
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import clock_gettime, monotonic
from typing import Any, NamedTuple, NoReturn

from claimbook.budget import backstop
from claimbook.run.failures import from_exception
from claimbook.run.libraries import LIBRARIES

_LENGTH_BYTES = 8  # before each message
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


class Message(NamedTuple):
    value: Any
    is_request: bool = False  # or else the job's answer
    libraries: tuple[str, ...] = ()  # the modules that the job had to import


@dataclass(eq=False)
class Process:
    pid: int
    limits: Limits
    deadline: float  # by the wall clock
    message_pipe: int
    output_pipe: int
    reply_pipe: int
    lifeline: int
    received: bytearray = field(default_factory=bytearray)
    output: bytearray = field(default_factory=bytearray)
    warned: bool = False

    def read(self, pipe: int) -> bool:
        """Take in what is waiting. False at the end of the pipe."""
        chunk = os.read(pipe, 1 << 16)
        if pipe == self.output_pipe:
            self.output = (self.output + chunk)[-_KEPT_OUTPUT:]
        else:
            self.received += chunk
        return bool(chunk)

    def message(self) -> Message | None:
        """The one that it sent, once all of it has arrived."""
        if len(self.received) != _LENGTH_BYTES + int.from_bytes(self.received[:_LENGTH_BYTES]):
            return None
        message: Message = pickle.loads(self.received[_LENGTH_BYTES:])
        self.received.clear()
        return message

    def reply(self, value: object) -> None:
        with suppress(BrokenPipeError):
            _send(self.reply_pipe, pickle.dumps(value))

    def enforce(self) -> float:
        """Stop it if it has had all its CPU time, and say how soon to look again."""
        left = math.inf
        with suppress(OSError):  # it has ended, and was reaped for a caller that ignores SIGCHLD
            if _EXACT_CLOCKS:
                left = self.limits.cpu - clock_gettime(~self.pid << 3 | 2)  # as `clock_getcpuclockid`
            if left <= 0 and not self.warned:
                self.warned = True
                os.kill(self.pid, signal.SIGXCPU)
        return min(max(left, _LEAST_WAIT), self.deadline - monotonic())

    def close(self) -> None:
        for pipe in (self.message_pipe, self.output_pipe, self.reply_pipe, self.lifeline):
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


def start(work: Callable[[], object], limits: Limits, running: list[Process]) -> Process:
    """Fork, and add the new process to those that are `running`."""
    (messages, messages_end), (output, output_end) = os.pipe(), os.pipe()
    (replies_end, replies), (lifeline_end, lifeline) = os.pipe(), os.pipe()
    deadline = monotonic() + limits.wall
    # Ctrl-C waits until the process is on record.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        pid = os.fork()
        running.append(Process(pid, limits, deadline, messages, output, replies, lifeline))
        if pid == 0:
            try:
                for inherited in running:
                    inherited.close()
                _confine(limits, output_end, lifeline_end)
                _to_parent[:] = messages_end, replies_end
                _answer(work, messages_end)
            finally:
                os._exit(1)
        with suppress(ProcessLookupError, PermissionError):
            os.setpgid(pid, pid)
        for pipe in (messages_end, output_end, replies_end, lifeline_end):
            os.close(pipe)
        return running[-1]
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


_to_parent: list[int] = []  # the pipes for messages and for replies


def ask(request: object) -> Any:
    """From inside a process, wait for its parent's reply."""
    messages, replies = _to_parent
    _send(messages, pickle.dumps(Message(request, is_request=True)))
    with open(replies, "rb", closefd=False) as stream:
        return pickle.loads(stream.read(int.from_bytes(stream.read(_LENGTH_BYTES))))


def _send(pipe: int, content: bytes) -> None:
    with open(pipe, "wb", closefd=False) as stream:
        stream.write(len(content).to_bytes(_LENGTH_BYTES) + content)


def _confine(limits: Limits, output: int, lifeline: int) -> None:
    gc.freeze()  # a collection would touch, and so copy, every page shared with the parent
    gc.set_threshold(1_000_000)  # terms are kept for ever, so frequent collections would find nothing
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
        message = pickle.dumps(Message(value, libraries=tuple(libraries)))
    except BaseException as error:
        _limit(resource.RLIMIT_DATA, sys.maxsize)
        message = pickle.dumps(Message(from_exception(error)))
    with suppress(ValueError):
        sys.stdout.flush()
    _send(pipe, message)
    os._exit(0)
