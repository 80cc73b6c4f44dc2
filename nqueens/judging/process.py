"""A child process under limits of time, memory and output, which leaves nothing behind."""

import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, Self

import psutil

from nqueens import limits
from nqueens.judging.model import Failure, FailureKind, JudgeOptions
from nqueens.judging.sandbox import MOST_FILE_BYTES, Sandbox
from nqueens.text import decode

MOST_MEMORY = 2**30  # for a program and its children together
_ENDLESS_BYTES = 2**20  # a program that times out after printing this much is stuck printing
_MUCH_MEMORY = 2**27
_STDERR_KEPT = 2**17
_POLL_SECONDS = 0.05
_IDLE_SECONDS = 1  # with no work done for this long, a program is waiting rather than starved
_LONGEST_WAIT = 4  # times the timeout, for a program that other work keeps from the processor


class Process:
    """Use it in a `with`. Without a sandbox, the command runs in the user's own shell."""

    def __init__(
        self,
        command: list[str],
        options: JudgeOptions,
        sandbox: Sandbox | None = None,
        **variables: str,
    ) -> None:
        self.stdout = bytearray()
        self.overflowed = False  # whether stdout has lost its end
        self._stderr = bytearray()  # only its end
        self._stderr_bytes = 0
        self._options = options
        self._sandbox = sandbox
        pipes: dict[str, Any] = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        pipes |= {"bufsize": 0, "start_new_session": True}  # a session can be ended as a group
        if sandbox:
            child = sandbox.start(command, variables, **pipes)
        else:
            child = psutil.Popen(" ".join(command), shell=True, **pipes)
        self._child = child
        self._guard = _guard(child.pid)
        self._family = {child}
        self._readers = [
            threading.Thread(target=read, daemon=True) for read in (self._read_out, self._read_err)
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    @property
    def status(self) -> int | None:
        """None while it runs."""
        return self._child.poll()  # type: ignore[no-any-return]

    @property
    def stderr(self) -> str:
        if self._stderr_bytes > _STDERR_KEPT:  # its first line may begin within a character
            return as_text(self._stderr.partition(b"\n")[2])
        return as_text(self._stderr)

    def crash(self) -> Failure:
        """For a process that has ended without an answer."""
        status = self.status or 0
        reason = "Your program exited before it gave an answer."
        if status:
            reason = f"Your program crashed with exit status {status}."
        with suppress(ValueError):
            reason = f"Your program crashed with the signal {signal.Signals(-status).name}."
        return Failure(FailureKind.CRASH, reason, self.stderr)

    def send(self, data: bytes, *, close: bool = False) -> None:
        with suppress(OSError):  # it needn't read its input
            while data:
                data = data[self._child.stdin.write(data) :]
        if close:
            self._child.stdin.close()

    def wait(self, until: Callable[[], bool] = lambda: False, seconds: float = 0) -> None:
        """Until the condition holds or the process ends. Raises a `Failure` at a limit."""
        seconds = max(seconds, self._options.seconds)
        began = measured = busy = time.monotonic()
        worked_before = worked = self._cpu_seconds()
        while not until() and self.status is None:
            if self._options.cancelled.is_set():
                raise CancelledError
            if (now := time.monotonic()) - measured >= _POLL_SECONDS:
                measured = now
                self._find_family()
                if worked != (worked := self._cpu_seconds()):
                    busy = now
                # On a busy machine, a right program shouldn't fail for time that others used.
                starved = now - busy < _IDLE_SECONDS and worked - worked_before < seconds
                is_late = now - began > seconds * (_LONGEST_WAIT if starved else 1)
                if failure := self._past_a_limit(seconds, is_late=is_late):
                    failure.quote = self._interrupt()
                    raise failure
            time.sleep(0.003)
        if self._sandbox and self._sandbox.is_full():  # many programs ignore a failed write
            raise files_too_large()

    def _interrupt(self) -> str:
        """Give it a moment to say where it is."""
        with suppress(psutil.Error):
            self._child.terminate()
            self._child.wait(2)
        self.end()
        return self.stderr

    def end(self) -> None:
        """Kill it and all that it started, and collect the last of its output."""
        self._find_family()
        if self._guard:
            self._guard.communicate()
            self._guard = None
        for member in self._family:  # including any that left the group
            with suppress(psutil.Error):
                member.kill()
        self._child.wait()
        self._child.stdin.close()
        for reader in self._readers:
            reader.join(1)

    def _past_a_limit(self, seconds: float, *, is_late: bool) -> Failure | None:
        memory = self._memory()
        if memory > MOST_MEMORY:
            return out_of_memory()
        if self._sandbox and self._sandbox.is_full():
            return files_too_large()
        if not is_late:
            return None
        if self._stderr_bytes + len(self.stdout) > _ENDLESS_BYTES:
            reason = (
                f"Your program's output seems endless. It was still printing after {seconds:g} s."
            )
            return Failure(FailureKind.OUTPUT, reason)
        advice = "Look for a loop that never ends. If the program is only slow, raise --timeout."
        if memory > _MUCH_MEMORY:
            advice = f"It had {memory >> 20:,} MiB in use. Look for a loop that keeps adding more."
        return Failure(FailureKind.TIME, f"Your program timed out after {seconds:g} s. {advice}")

    def _memory(self) -> int:
        resident = self._each(lambda member: member.memory_info().rss)
        if sum(resident) <= MOST_MEMORY:
            return int(sum(resident))
        # A pool's workers share most of their pages, which only this slower measure leaves out.
        return int(max(*resident, sum(self._each(lambda member: member.memory_full_info().uss))))

    def _cpu_seconds(self) -> float:
        return sum(self._each(lambda member: sum(member.cpu_times()[:4])))

    def _each(self, measure: Callable[[psutil.Process], float]) -> list[float]:
        measures = []
        for member in self._family:
            with suppress(psutil.Error):
                measures.append(measure(member))
        return measures

    def _find_family(self) -> None:
        """Members are remembered, because an orphan can't be found from its parent."""
        self._family = {member for member in self._family if member.is_running()}
        with suppress(psutil.Error):
            self._family.update(self._child.children(recursive=True))

    def _read_out(self) -> None:
        with self._child.stdout as stream:
            while chunk := stream.read(2**16):
                self.overflowed |= len(self.stdout) + len(chunk) > limits.ANSWER_BYTES
                if not self.overflowed:
                    self.stdout += chunk

    def _read_err(self) -> None:
        with self._child.stderr as stream:
            while chunk := stream.read(2**16):
                self._stderr_bytes += len(chunk)
                self._stderr = (self._stderr + chunk)[-_STDERR_KEPT:]


def _guard(group: int) -> subprocess.Popen[bytes] | None:
    """It kills the group once its stdin closes, which happens even if we are killed ourselves."""
    if sys.platform == "win32":
        return None
    script = f"read line; kill -s KILL -- -{group} 2>/dev/null"
    return subprocess.Popen(script, shell=True, stdin=subprocess.PIPE, start_new_session=True)


def out_of_memory() -> Failure:
    return Failure(
        FailureKind.MEMORY, f"Your program ran out of memory. The limit is {MOST_MEMORY >> 30} GiB."
    )


def files_too_large() -> Failure:
    reason = (
        f"Your program wrote too much to files. The limit is {MOST_FILE_BYTES >> 20} MiB in all."
    )
    return Failure(FailureKind.FILES, reason)


def too_long() -> Failure:
    reason = f"Your program's answer seems endless. It passed {limits.ANSWER_BYTES >> 20} MiB."
    return Failure(FailureKind.OUTPUT, reason)


def as_text(output: bytes | bytearray) -> str:
    return decode(bytes(output)).strip("\n")
