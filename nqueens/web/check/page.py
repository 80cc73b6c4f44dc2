"""The data that /check shows: the form, the verdict, the boards, and the text line by line."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from types import ModuleType
from typing import Any, ClassVar

from flask import url_for

from nqueens import inputs, limits
from nqueens.checking.causes.model import Diagnosis
from nqueens.checking.following import Finding
from nqueens.checking.reading.model import Answer, NeedsSize, SourceCode, lines_in
from nqueens.checking.recipes import LANGUAGES, Recipe, recipe
from nqueens.checking.traced_text import TracedText
from nqueens.checking.traces import STATEMENTS
from nqueens.checking.verdicts import (
    Accepted,
    Facts,
    Judged,
    Overlooked,
    Question,
    Report,
    Unsure,
    diagnosis_of,
    is_right_for,
)
from nqueens.errors import InputError
from nqueens.language import _, ngettext, sentences
from nqueens.notation import column_list, square_names
from nqueens.text.refusals import Unreadable
from nqueens.web import params
from nqueens.web.check.own_search import OwnSearch
from nqueens.web.check.transcript import LineRole, ShownLine, shown_lines
from nqueens.web.diagram import CLASHES_SHOWN, Diagram, with_clashes
from nqueens.web.twins import Json
from nqueens.wording import following, verdicts
from nqueens.wording.reading import describe_reading, describe_unread, line_list
from nqueens.wording.steps import describe_position

_BOARDS_IN_A_QUESTION = 12


@dataclass(frozen=True)
class Submission:
    text: str = ""
    n: str = ""
    usual_n: str = ""  # the n from the other tabs, used only if the text doesn't show n
    by: str = "row"
    code: str = ""
    ignore: str = ""  # the lines to leave out
    filename: str = ""  # of the file that was checked
    kept: str = ""  # that file, compressed, if it is too large for the text box
    unread_file: str = ""  # one that was still chosen when new text was pasted

    @property
    def can_resend(self) -> bool:
        return bool(self.text.strip() or self.kept or not self.filename)

    @property
    def fingerprint(self) -> str:
        """Sent back with the form, to tell whether the text has changed since."""
        unspaced = self.text.rstrip().encode(errors="replace").translate(None, b" \t\r")
        return hashlib.sha256(unspaced).hexdigest()[:16]


@dataclass(frozen=True)
class Gallery:
    """One page of an answer's boards of one verdict, or of those that are missing."""

    kind: str
    id: str
    start: int
    size: int
    total: int
    boards: Sequence[Any]


class CheckPage:
    """The form alone, or with an error, or with a report for each size."""

    template: ClassVar = "check.html"
    words: ClassVar[ModuleType] = verdicts
    trace_words: ClassVar[ModuleType] = following
    trace_statements: ClassVar = STATEMENTS
    codes: ClassVar = params.CODES

    def __init__(
        self,
        form: Submission,
        traced: TracedText | None = None,
        answer: Answer | None = None,
        reports: Sequence[Report] = (),
        error: InputError | None = None,
    ) -> None:
        self.form, self.answer, self.reports, self.error = form, answer, reports, error
        self.correct = bool(reports) and all(report.correct for report in reports)
        self.search = _search_to_show(traced, error)
        self.has_only_a_trace = bool(self.search) and not (answer or error)
        self._trace_lines = traced.trace_lines if traced else []
        self.diagnosis = diagnosis_of(reports, form.code)  # of all the sizes together
        self.is_source_code = isinstance(error, SourceCode)
        self.source_language = error.language if isinstance(error, SourceCode) else None
        # The programming language is a pasted program's, or the one that the page came with.
        known = [code for code in (self.source_language, form.code) if code in params.CODES]
        self.code = next(filter(None, known), params.DEFAULT_CODE)
        self.sizes_to_offer = error.choices if isinstance(error, NeedsSize) else ()
        self.boards_alone = error.boards if isinstance(error, Unsure) else []  # their reports
        self.doubts: list[int] = []  # the lines that the page offers to leave out
        if isinstance(error, Question) and error.leaves_an_answer:
            self.doubts = error.lines
        self.is_asking = bool(self.doubts or self.boards_alone)
        self.is_about_n = isinstance(error, NeedsSize) or bool(form.n.strip() and not self.n)
        # The view adds these, which the twin does without.
        self.text = ""  # to show line by line
        self.findings: list[tuple[Report, list[Gallery]]] = []  # the sizes to draw
        self.facts: Facts | None = None  # of the first size that has any
        self.former_n: int | None = None  # that the page came with, if the text has another

    @property
    def n(self) -> int | None:
        """For the header and the tabs."""
        with suppress(InputError):
            return inputs.board_size(self.form.n)
        return None

    @property
    def tone(self) -> str:
        """The headline's CSS class."""
        if self.correct:
            return "partly" if any(one.reading.wrong_type for one in self.reports) else "good"
        return "partly" if len(self.reports) == 1 and self.reports[0].is_right_sample else "bad"

    def own_search(self) -> OwnSearch | None:
        if not self.search:
            return None
        return OwnSearch(self.search, answer_is_right=is_right_for(self.search.n, self.reports))

    @property
    def recipes(self) -> dict[str, Recipe]:
        """The user's own language comes first."""
        names = dict.fromkeys([self.source_language or self.code, *LANGUAGES])
        source = {self.source_language: self.form.text}
        return {name: recipe(name, source.get(name, "")) for name in names}

    @property
    def without_doubts(self) -> tuple[str, str]:
        """The label and the value of the button that does so."""
        lines = line_list(self.doubts)
        label = ngettext(
            "No, check without line %(lines)s",
            "No, check without lines %(lines)s",
            len(self.doubts),
            lines=lines,
        )
        if isinstance(self.error, Question) and len(self.doubts) == 1:
            label = _("No, check without %(text)s", text=self.error.excerpt)
        return label, column_list(sorted({*inputs.line_numbers(self.form.ignore), *self.doubts}))

    @property
    def boards_read(self) -> tuple[int, list[tuple[int, Diagram]]]:
        """For a question: how many there are, and the line and drawing of the first few."""
        parts = self.answer.parts if self.answer else []
        small = (
            (part.n, one) for part in parts if part.n <= limits.SEARCH for one in part.arrangements
        )
        first = [
            (one.line, with_clashes(n, one.queens, []))
            for n, one in islice(small, _BOARDS_IN_A_QUESTION)
        ]
        return sum(len(part.arrangements) for part in parts), first

    @property
    def reading(self) -> str:
        said = dict.fromkeys(describe_reading(report.reading) for report in self.reports)
        return sentences(*list(said)[:3], describe_unread(self.answer) if self.answer else None)

    def transcript(self) -> tuple[list[ShownLine], int]:
        return shown_lines(self.text, self._marks())

    def _marks(self) -> Iterator[tuple[LineRole, Iterable[int]]]:
        """The lines that have each role. A later role replaces an earlier one."""
        boards = (board for report in self.reports for board in report.boards)
        problems = {board.arrangement.line for board in boards if board.verdict != "valid"}
        if isinstance(self.error, Unreadable | Unsure):
            problems.add(self.error.line)
        if self.search and self.search.line:
            problems.add(self.search.line)
        yield "trace", self._trace_lines
        if answer := self.answer:
            # While a question is open, another line in doubt may get the next one.
            unsettled = set()
            if isinstance(self.error, Unsure):
                unsettled = {doubt.line for part in answer.parts for doubt in part.doubts}
            yield "ignored", (line for line in answer.ignored if line not in unsettled)
            yield "stated", answer.stated
            yield "board", lines_in(answer.lists + answer.boards)
            yield "problem", lines_in(span for span in answer.boards if span[0] in problems)
        yield "problem", problems
        yield "doubt", self.doubts
        yield "left-out", inputs.line_numbers(self.form.ignore)

    def diagram(self, n: int, board: Judged) -> Diagram | None:
        if n > limits.WHOLE_GRID:
            return None
        clashes = list(islice(board.clashes(), CLASHES_SHOWN))
        return with_clashes(n, board.arrangement.queens, clashes)

    def accepted_diagram(self, n: int, fact: Accepted) -> Diagram:
        """As Steps draws a queen that is refused, among the board's other queens."""
        queens = fact.board.arrangement.queens
        marks = dict.fromkeys(queens, "queen")
        marks |= {fact.queen: "queen trial", fact.attacker: "queen clash"}
        return Diagram(n, describe_position(queens), marks, [(fact.attacker, fact.queen)])

    def overlooked_diagram(self, n: int, fact: Overlooked) -> Diagram:
        queens = list(enumerate(fact.solution))
        marks = {queen: "queen" if queen < fact.queen else "ghost" for queen in queens}
        return Diagram(n, describe_position(queens), marks | {fact.queen: "queen trial"})

    def play_link(self, n: int, board: Judged) -> str | None:
        if n > limits.SEARCH:
            return None
        names = ",".join(square_names(n, board.arrangement.queens))
        return url_for("play.page", n=n, queens=names or None)

    def solution_link(self, n: int, board: Judged) -> str | None:
        if n > limits.WHOLE_GRID or board.verdict not in ("valid", "duplicate"):
            return None
        return url_for("solution.page", board=column_list(board.arrangement.columns))

    def as_json(self) -> Json:
        if self.error and not self.search:
            return self._answer_as_json()
        return self._answer_as_json() | {"trace": self.search.as_json() if self.search else None}

    def _answer_as_json(self) -> Json:
        if self.search and self.has_only_a_trace:
            alone: Json = {"n": self.search.n, "reading": following.only_a_trace(), "ignored": []}
            return _without_boards(correct=False) | alone | _causes(Diagnosis())
        if self.answer is None or self.error:
            refusal: Json = {"error": str(self.error), "lines": self.doubts}
            if isinstance(self.error, Unsure):
                refusal["boards_correct"] = self.error.boards_correct
            return refusal
        shared = {"reading": self.reading, "ignored": self.answer.ignored}
        if len(self.reports) == 1:
            return _result(self.reports[0], self.diagnosis) | shared | {"parts": []}
        parts = [_result(one, diagnosis_of([one], self.form.code)) for one in self.reports]
        causes = _causes(Diagnosis() if self.correct else self.diagnosis)
        return _without_boards(correct=self.correct) | shared | causes | {"parts": parts}


def _search_to_show(traced: TracedText | None, error: InputError | None) -> Finding | None:
    """If the answer can't be read, the program may have crashed, which also ends its trace."""
    if not (traced and traced.search):
        return None
    may_have_crashed = error is not None and not isinstance(error, Unsure)
    return None if may_have_crashed and traced.search.ends_too_soon else traced.search


def _without_boards(*, correct: bool) -> Json:
    nothing: Json = {"n": None, "boards": [], "missing": None, "stated_total": None, "parts": []}
    return nothing | {"correct": correct}


def _result(report: Report, diagnosis: Diagnosis) -> Json:
    return {
        "n": report.reading.n,
        "correct": report.correct,
        "reading": describe_reading(report.reading),
        "boards": [
            {"queens": one.arrangement.queens, "verdict": one.verdict} for one in report.boards
        ],
        "missing": report.missing,
        "stated_total": report.stated_total,
        **_causes(diagnosis),
    }


def _causes(diagnosis: Diagnosis) -> Json:
    return {"causes": diagnosis.ids, "evidence": diagnosis.evidence}
