"""Judge an answer: its boards, any missing solutions, its total, and its first mistake."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from operator import add, sub
from typing import Literal, NamedTuple, TypeAlias, get_args

from nqueens import kernels, limits
from nqueens.board import Board, Clash, Square, clashes, is_peaceful
from nqueens.checking.causes import diagnose_all, diagnose_right
from nqueens.checking.causes.model import Diagnosis
from nqueens.checking.causes.suspects import ProgramAnswer
from nqueens.checking.in_steps import step_that_tests
from nqueens.checking.reading.doubts import ABOUT_A_BOARD, Doubt, DoubtKind, explain, template
from nqueens.checking.reading.model import Arrangement, Form, Reading
from nqueens.counting import published
from nqueens.errors import InputError
from nqueens.language import _, sentences
from nqueens.solving.search import solutions
from nqueens.solving.symmetry import fundamental_total

Verdict: TypeAlias = Literal["valid", "invalid", "incomplete", "duplicate"]

FAULTS: tuple[Verdict, ...] = ("invalid", "incomplete", "duplicate")


class Judged(NamedTuple):
    number: int  # among the answer's boards, from 1
    arrangement: Arrangement
    verdict: Verdict
    form: Form  # how it was written, so that its faults can be told in the same coordinates
    repeats: int | None = None  # the number of the board that a duplicate repeats

    def clashes(self) -> Iterator[Clash]:
        return clashes(zip(self.arrangement.rows, self.arrangement.columns, strict=True))

    @property
    def clash(self) -> Clash | None:
        """The first queen, in row order, that is attacked; after her topmost attacker."""
        pairs = self.clashes()
        first = next(pairs, None)
        return first and min([first, *takewhile(lambda pair: pair[1] == first[1], pairs)])

    @property
    def attacking_pairs(self) -> int:
        _, rows, columns = self.arrangement
        lines = rows, columns, map(add, rows, columns), map(sub, rows, columns)
        return sum(k * (k - 1) // 2 for line in lines for k in Counter(line).values())


class Report:
    """The verdicts on one n. `total` is None where n is too large to count on the spot."""

    def __init__(self, reading: Reading, total: int | None, demand_all: bool) -> None:
        self.reading = reading = replace(reading, only_total=False) if demand_all else reading
        self.boards = boards = list(_judged(reading))
        self.verdicts = Counter(one.verdict for one in boards)
        valid, only_total = self.verdicts["valid"], reading.only_total

        self.total = total
        self.known_total = known = published.TOTALS.get(reading.n) if total is None else total
        if only_total and known is None:
            raise InputError(
                _("No total has been published for n=%(n)s, so it can't be checked.", n=reading.n)
            )
        stated = reading.stated_total
        if stated is None and known in _possible_totals(reading):
            stated = known
        self.stated_total = stated
        self.total_is_wrong = known is not None and stated not in (None, known)
        self.lacks_total = only_total and stated is None  # no boards, and no number that is clear

        self.missing = None if total is None or only_total else total - valid
        self.has_faults = valid < len(boards) or reading.other_sizes > 0
        self.has_every_board = valid == total and not self.has_faults
        # A list of one is a whole answer, unless no list could hold all of this n's solutions.
        is_alone = len(boards) == 1 and (total is None or not reading.is_list)
        self.is_one_board = is_alone and not demand_all

        # A complete answer has every solution, or the right total alone. One right board is
        # correct too. A right sample has some of the boards, all valid, and the right total.
        is_faultless = not (self.has_faults or self.total_is_wrong)
        self.complete = (self.has_every_board or only_total) and not self.total_is_wrong
        self.correct = self.complete or (self.is_one_board and is_faultless)
        is_sample = bool(boards) and None not in (stated, known) and not self.correct
        self.is_right_sample = is_sample and is_faultless

    def with_verdict(self, verdict: Verdict) -> Iterator[Judged]:
        return (board for board in self.boards if board.verdict == verdict)

    def missing_boards(self) -> Iterator[Board]:
        if not self.missing:
            return iter(())
        found = {board.arrangement.columns for board in self.with_verdict("valid")}
        return (board for board in solutions(self.reading.n) if board not in found)

    def as_answer(self, *, only_total: bool = False) -> ProgramAnswer:
        """What the diagnosis needs. With `only_total`, it won't look at the boards."""
        read = self.reading
        boards = None if only_total or read.only_total else read.arrangements
        return ProgramAnswer(
            read.n, boards, self.complete, self.stated_total, read.wrong_type, read.other_sizes
        )


def _possible_totals(reading: Reading) -> set[int | None]:
    return {doubt.number for doubt in reading.doubts if doubt.kind == "total"}


class Unsure(InputError):
    """A line is in doubt, so the text as a whole gets no verdict. Its boards may still have one."""

    def __init__(self, message: str, doubt: Doubt, boards: list[Report]) -> None:
        super().__init__(message)
        self.line, self.kind = doubt.line, doubt.kind
        self.text, self.excerpt = doubt.text.strip(), doubt.excerpt
        # For each size, the report on its boards alone. It is empty if a board is in doubt.
        self.boards = boards

    @property
    def boards_correct(self) -> bool | None:
        if not self.boards:
            return None
        return all(report.correct for report in self.boards)


class Question(Unsure):
    """The lines in doubt hold no board, so the text can be checked without them."""

    def __init__(
        self,
        message: str,
        doubt: Doubt,
        boards: list[Report],
        lines: list[int],
        *,
        leaves_an_answer: bool,
    ) -> None:
        super().__init__(message, doubt, boards)
        self.lines = lines  # all those that differ from the first only in their digits
        self.leaves_an_answer = leaves_an_answer  # whether the other lines hold anything to check


def diagnosis_of(reports: Sequence[Report], code: str = "python") -> Diagnosis:
    """One for all the sizes together."""
    if all(report.complete and not report.reading.wrong_type for report in reports):
        return diagnose_right(reports[0].reading.n) if len(reports) == 1 else Diagnosis()
    answers = []
    for one in sorted(reports, key=lambda report: report.reading.n):
        if one.is_right_sample or (one.is_one_board and not (one.complete or one.total_is_wrong)):
            continue  # it is as likely to be someone's own try as a program's answer
        is_sample = one.total_is_wrong and one.stated_total != len(one.boards)
        answers.append(one.as_answer(only_total=is_sample and not one.has_faults))
    return diagnose_all(answers, code)


def is_right_for(n: int, reports: Sequence[Report]) -> bool | None:
    """Whether the answer for n is the whole right one. None if the text doesn't tell."""
    for report in reports:
        if report.reading.n != n:
            continue
        if report.complete:
            return True
        return None if report.correct or report.is_right_sample else False
    return None


def judge(reading: Reading, count: Callable[[int], int], *, demand_all: bool = False) -> Report:
    return judge_all([reading], count, demand_all=demand_all)[0]


def judge_all(
    readings: Sequence[Reading], count: Callable[[int], int], *, demand_all: bool = False
) -> list[Report]:
    """A report for each size, or a question where a verdict would be a guess.

    With `demand_all`, neither one board nor a total alone is a right answer.
    """
    reports = []
    for reading in readings:
        is_quick = reading.n <= limits.COUNT_UNASKED and kernels.can_solve(reading.n)
        reports.append(Report(reading, count(reading.n) if is_quick else None, demand_all))
    if any(_needs_asking(report) for report in reports):
        raise _question(reports, demand_all)
    return reports


def _needs_asking(report: Report) -> bool:
    """A doubt about n or the total can't make wrong boards right. Any other may hide a board."""
    kinds = {doubt.kind for doubt in open_doubts(report)}
    if report.boards and not report.correct:
        kinds -= {"size", "total"}
    return bool(kinds)


def open_doubts(report: Report) -> list[Doubt]:
    """The doubts that remain, now that the true total is known."""
    return [doubt for doubt in report.reading.doubts if not _is_settled(doubt, report)]


def _is_settled(doubt: Doubt, report: Report) -> bool:
    if doubt.kind in ("cut", "second"):
        # Nothing was lost if every board is there, unless the line counts what it left out.
        has_number = any(map(str.isdecimal, doubt.text))
        if report.complete:
            return doubt.kind == "second" or not has_number
        return report.is_right_sample
    if doubt.number is None:
        return False
    if doubt.number == report.known_total:
        return True
    if doubt.may_be_fundamental and report.total is not None and not report.lacks_total:
        return doubt.number == fundamental_total(report.reading.n, report.total)
    return False


def _question(reports: list[Report], demand_all: bool) -> Unsure:
    """Ask about the first doubt of the first kind, and about the lines like it."""
    doubts = [(doubt, report) for report in reports for doubt in open_doubts(report)]
    first, report = min(doubts, key=lambda pair: get_args(DoubtKind).index(pair[0].kind))
    boards = []
    if first.kind not in ABOUT_A_BOARD:
        boards = [_boards_alone(one, demand_all) for one in reports if one.boards]
    message = sentences(
        _("Check isn't sure about line %(line)s.", line=str(first.line)),
        explain(first, report.reading.n, report.known_total),
    )
    if first.kind in ("cut", "second"):
        return Unsure(message, first, boards)
    if first.kind == "damaged":
        advice = _("Fix that line or remove it, and check again.")
        return Unsure(sentences(message, advice), first, boards)
    if not first.removable or _holds_the_only_total(first, report):
        advice = _("If it isn't a part of your answer, delete it from the line and check again.")
        return Unsure(sentences(message, advice), first, boards)
    lines = _lines_like(first, [doubt for doubt, _report in doubts])
    leaves_an_answer = any(one.boards or _lines_with_total(one) - lines for one in reports)
    return Question(message, first, boards, sorted(lines), leaves_an_answer=leaves_an_answer)


def _boards_alone(report: Report, demand_all: bool) -> Report:
    return Report(replace(report.reading, stated_total=None, doubts=[]), report.total, demand_all)


def _lines_like(first: Doubt, doubts: list[Doubt]) -> set[int]:
    wanted = template(first.text)
    alike = [doubt for doubt in doubts if doubt.kind == first.kind and doubt.removable]
    return {doubt.line for doubt in alike if template(doubt.text) == wanted}


def _lines_with_total(report: Report) -> set[int]:
    """Those that state a total or "no solution", or that hold the true total."""
    possible = [doubt for doubt in report.reading.doubts if doubt.kind == "total"]
    lines = {doubt.line for doubt in possible if doubt.number == report.known_total}
    return lines | report.reading.stated_in


def _holds_the_only_total(doubt: Doubt, report: Report) -> bool:
    if report.boards:
        return False
    if report.lacks_total:
        return doubt.kind == "total"
    return _lines_with_total(report) == {doubt.line}


def _judged(reading: Reading) -> Iterator[Judged]:
    first_seen: dict[Board, int] = {}
    for number, arrangement in enumerate(reading.arrangements, 1):
        if not is_peaceful(arrangement.rows, arrangement.columns):
            yield Judged(number, arrangement, "invalid", reading.form)
        elif len(arrangement.columns) < reading.n:
            yield Judged(number, arrangement, "incomplete", reading.form)
        elif (first := first_seen.setdefault(arrangement.columns, number)) != number:
            yield Judged(number, arrangement, "duplicate", reading.form, first)
        else:
            yield Judged(number, arrangement, "valid", reading.form)


class Accepted(NamedTuple):
    """The first bad board, with its first queen that another attacks."""

    board: Judged
    queen: Square
    attacker: Square
    step: int | None  # of Steps, at which a right search refuses her


class Overlooked(NamedTuple):
    """The first missing solution, with its first queen that no board has after the same rows."""

    solution: Board
    queen: Square
    step: int | None  # at which a right search places her
    form: Form  # of the answer


class Facts(NamedTuple):
    n: int
    accepted: Accepted | None
    overlooked: Overlooked | None


def facts_of(report: Report) -> Facts:
    return Facts(report.reading.n, _accepted(report), _overlooked(report))


def _accepted(report: Report) -> Accepted | None:
    board = next(report.with_verdict("invalid"), None)
    if board is None or board.clash is None:
        return None
    attacker, (row, column) = board.clash
    above = _top_rows(board.arrangement)[:row]
    is_reached = len(above) == row != attacker[0]  # a search puts one queen in each row
    step = step_that_tests(report.reading.n, (*above, column)) if is_reached else None
    return Accepted(board, (row, column), attacker, step)


def _overlooked(report: Report) -> Overlooked | None:
    if report.is_one_board or report.is_right_sample:
        return None
    if not any(board.arrangement.columns for board in report.boards):
        return None  # with no queens to compare, every square would count as overlooked
    if (solution := next(report.missing_boards(), None)) is None:
        return None
    alike = [_top_rows(board.arrangement) for board in report.boards]
    for row, column in enumerate(solution):
        if not (alike := [top for top in alike if top[row : row + 1] == (column,)]):
            step = step_that_tests(report.reading.n, solution[: row + 1])
            return Overlooked(solution, (row, column), step, report.reading.form)
    return None  # a board has all its queens, and more below


def _top_rows(arrangement: Arrangement) -> Board:
    """The columns of its first rows, as far as each holds the next queen."""
    rows, columns = arrangement.rows, arrangement.columns
    return columns[: next((at for at, row in enumerate(rows) if row != at), len(rows))]
