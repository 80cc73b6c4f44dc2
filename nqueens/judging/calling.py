"""Call a program's LeetCode method through its driver. Every n runs in one process."""

import json
from tempfile import NamedTemporaryFile
from typing import IO, Any, NamedTuple

from nqueens import limits
from nqueens.judging import languages, returned
from nqueens.judging.model import Attempt, Failure
from nqueens.judging.process import Process, too_long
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
        self._program = program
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
        value = self._ask(f"{method.owner}.{method.name} {n}\n").get("value")
        if method.counts:
            return returned.total(value, n)
        return returned.in_any_form(value, n) if any_form else returned.boards(value, n)

    def close(self) -> None:
        if self._process:
            self._process.end()
            self._process = None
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
