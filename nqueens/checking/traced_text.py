"""A text for Check, which may hold an answer, a trace of the student's search, or both."""

from collections.abc import Collection

from nqueens import limits
from nqueens.checking import traces
from nqueens.checking.following import Finding, follow_all
from nqueens.checking.reading import files, read_decoded, without_lines
from nqueens.checking.reading.model import Answer, NoBoards
from nqueens.language import _
from nqueens.text.refusals import Unreadable


class TracedText:
    def __init__(self, data: bytes | str, ignore: Collection[int] = ()) -> None:
        self.search: Finding | None = None
        self.trace_lines: list[int] = []
        self._left_out = sorted(ignore)
        self._text = without_lines(files.text_of(data), ignore)
        self._last_size: int | None = None
        if "trace" in self._text:  # which spares most texts a look at each line
            self._take_out_trace()

    def _take_out_trace(self) -> None:
        """Its lines become blank, so that the others keep their numbers."""
        traced = traces.take_out(self._text)
        if traced.malformed:
            raise Unreadable(traced.malformed[0], _right_form())
        if not traced.placements:
            return
        self.search = follow_all(traced.placements)
        self.trace_lines = [placement.line for placement in traced.placements]
        self._last_size = traced.placements[-1].n
        numbers = range(1, self._text.count("\n") + 2)
        self._text = "\n".join(traced.rest.get(number, "") for number in numbers)

    def answer(
        self, n: int | None, *, usual_n: int | None = None, by_column: bool = False
    ) -> Answer | None:
        """None if the text has only a trace. If the answer doesn't show its n, the trace does."""
        if self.search and not self._text.strip():
            return None
        try:
            answer = read_decoded(self._text, n, self._last_size or usual_n, by_column=by_column)
        except NoBoards:
            if self.search:
                return None
            raise
        return answer._replace(left_out=self._left_out)


def _right_form() -> str:
    return _(
        "A trace line has n, the row and the column, with spaces between them, as in "
        "“trace 4 0 1”. It works for n=1 to %(most)s.",
        most=limits.SEARCH,
    )
