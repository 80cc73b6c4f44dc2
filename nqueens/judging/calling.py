"""Call a program's LeetCode method through its driver. Every n runs in one process."""

import json
from tempfile import NamedTemporaryFile
from typing import IO, Any, NamedTuple

from nqueens import limits
from nqueens.judging import languages, returned
from nqueens.judging.drivers.driver import END_OF_CALL
from nqueens.judging.model import Attempt, Failure, Output
from nqueens.judging.process import Process, as_text, too_long
from nqueens.judging.source_file import SourceFile

_LOAD_SECONDS = 5  # however short the time for each n is


class Callee(NamedTuple):
    owner: str  # its class, if it has one
    name: str

    @property
    def counts(self) -> bool:
        return self.name.startswith("total")

    @property
    def in_solution(self) -> bool:
        return self.owner.startswith("Solution")

    @property
    def is_snake_case(self) -> bool:
        return "_" in self.name and not self.in_solution

    @property
    def is_leetcode_s(self) -> bool:
        """Rather than a function of some script, which happens to share the name."""
        return self.in_solution or not (self.owner or "_" in self.name)


class Caller:
    """The driver starts when it is first needed, and again after a failure or `close`."""

    def __init__(self, program: SourceFile) -> None:
        self.outputs: dict[int, Output] = {}  # for each n, once its process has ended
        self._program = program
        self._sizes: list[int] = []  # that this process was asked for
        self._replies: IO[bytes] | None = None
        self._process: Process | None = None
        self._reply = b""

    def find_methods(self) -> tuple[list[Callee], str]:
        """At most one for each of the two problems, and any error in the top-level code."""
        if not languages.MAY_HAVE_METHOD.search(self._program.copy.source):
            return [], ""
        try:
            greeting = self._ask("")
        except Failure:  # running it as a whole will show why
            return [], ""
        offered = [Callee(*key.split(".")) for key in greeting["methods"]]
        offered = [one for one in offered if one.in_solution] or offered
        offered.sort(key=lambda one: (one.owner != "Solution", not one.is_leetcode_s, one))
        best = {one.counts: one for one in reversed(offered)}
        return [best[counts] for counts in sorted(best)], greeting.get("stopped", "")

    def attempt(self, method: Callee, n: int, *, any_form: bool) -> Attempt:
        if not self._process:
            self._ask("")
        self._sizes.append(n)
        reply = self._ask(f"{method.owner}.{method.name} {n}\n")
        spelling = returned.Spelling("null" if "value" in reply else "undefined")
        if self._program.language is languages.PYTHON:
            spelling = returned.PYTHON
        if method.counts:
            return returned.total(reply.get("value"), n, spelling)
        if any_form:
            return returned.in_any_form(reply.get("value"), n, spelling)
        return returned.boards(reply.get("value"), n, spelling)

    def close(self) -> None:
        if self._process:
            self._process.end()
            _top_level, *calls = as_text(self._process.stdout).split(END_OF_CALL)
            for index, (n, text) in enumerate(zip(self._sizes, calls, strict=False)):
                has_ended = index < len(calls) - 1  # since the driver's mark follows it
                self.outputs[n] = Output(text.strip("\n"), is_whole=has_ended)
            self._process, self._sizes = None, []
        if self._replies:
            self._replies.close()

    def _ask(self, request: str) -> Any:
        if not self._process:
            self._replies = NamedTemporaryFile(dir=self._program.scratch, delete=False)  # noqa: SIM115
            self._process = self._program.start_driver(self._replies.name)
        self._reply = b""
        self._process.send(request.encode())
        try:
            self._process.wait(self._has_reply, 0 if request else _LOAD_SECONDS)
            if not self._has_reply():
                self._process.end()
                raise self._process.crash()
        except Failure as failure:
            self.close()
            raise self._program.explained(failure) from None
        return json.loads(self._reply)

    def _has_reply(self) -> bool:
        if self._replies:
            self._reply += self._replies.read(limits.ANSWER_BYTES + 1)
        if len(self._reply) > limits.ANSWER_BYTES:
            raise too_long()
        return self._reply.endswith(b"\n")
