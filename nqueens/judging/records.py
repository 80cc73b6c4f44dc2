"""What `nqueens judge` prints for other programs: a line of JSON or CSV for each result."""

import codecs
import csv
import io
import json

from nqueens.judging.model import Result
from nqueens.judging.reports import reason
from nqueens.language import printable

# Without the mark, Excel takes a sheet to be in the system's own encoding.
CSV_HEADER = codecs.BOM_UTF8 + (
    b"program,verdict,failing_n,passed,causes,reason,seconds,student,answer,student_id\r\n"
)


def as_json(result: Result) -> str:
    submission, judgement = result
    student, student_id = submission.student or (None, None)
    return json.dumps(
        {
            "program": submission.name,
            "correct": judgement.correct,
            "failing_n": judgement.failing_n,
            "causes": judgement.diagnosis.ids,
            "evidence": judgement.diagnosis.evidence,
            "verdict": judgement.verdict,
            "reason": reason(judgement),
            "student": student,
            "student_id": student_id,
            "answer": judgement.answer,
            "passed": judgement.passed,
            "trace": judgement.search.as_json() if judgement.search else None,
        }
    )


def as_csv(result: Result) -> bytes:
    submission, judgement = result
    student, student_id = submission.student or (None, None)
    cells = [
        _as_text(submission.name),
        judgement.verdict,
        judgement.failing_n,
        " ".join(map(str, judgement.passed)),  # a spreadsheet would make a date of 4-9
        " ".join(one.cause for one in judgement.diagnosis.likely),  # a sheet has no `evidence`
        _as_text(reason(judgement)),
        f"{judgement.seconds:.2f}",
        _as_text(student or ""),
        judgement.answer,
        _as_text(student_id or ""),
    ]
    csv.writer(line := io.StringIO()).writerow(cells)
    return line.getvalue().encode()


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running it as a formula."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
