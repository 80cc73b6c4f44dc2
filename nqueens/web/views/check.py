"""/check: is this the right answer, and if not, what is wrong with it?"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from flask import Blueprint, request, url_for
from werkzeug import Response
from werkzeug.exceptions import MethodNotAllowed

from nqueens import inputs, limits
from nqueens.checking.reading import characters, read_answer
from nqueens.checking.verdicts import Judged, Report, judge
from nqueens.errors import InputError
from nqueens.notation import quoted, square_names
from nqueens.web import params
from nqueens.web.diagram import Diagram, with_clashes
from nqueens.web.problems import Problem
from nqueens.web.services import claim_if_large, claim_search, services
from nqueens.web.twins import Json, render, twinned, wants_json
from nqueens.wording.refusals import explain

blueprint = Blueprint("check", __name__)

_LIGHT_BYTES = 20_000
_LARGEST_FILE_SHOWN = 200_000  # a larger one makes the text box sluggish


@dataclass(frozen=True)
class CheckPage:
    template: ClassVar = "check.html"

    n: int | None = None  # for the n field that every page has
    text: str = ""
    typed_n: str = ""
    by: str = "row"
    filename: str | None = None
    resubmittable: bool = True  # whether the text box holds what was checked
    report: Report | None = None
    error: str | None = None

    def diagram(self, board: Judged) -> Diagram | None:
        n, clash = self.n or 0, board.clash
        if n > limits.WHOLE_GRID:
            return None
        return with_clashes(n, board.position.queens, [clash] if clash else [])

    def play_link(self, board: Judged) -> str | None:
        if not self.n or self.n > limits.SEARCH:
            return None
        names = ",".join(square_names(self.n, board.position.queens))
        return url_for("play.page", n=self.n, queens=names or None)

    def as_json(self) -> Json:
        if (report := self.report) is None:
            return {"error": self.error}
        return {
            "n": self.n,
            "correct": report.correct,
            "reading": report.reading.sentence,
            "boards": [
                {"queens": board.position.queens, "verdict": board.verdict}
                for board in report.boards
            ],
            "missing": report.missing,
        }


@twinned(blueprint, "/check", methods=("GET", "POST"))
def show() -> CheckPage | Response:
    if request.method != "POST":
        if wants_json():
            raise MethodNotAllowed(["POST"])
        return CheckPage(params.read(params.SIZE, inputs.board_size))

    page, data = _submitted()
    try:
        report = _check(page, data)
    except InputError as error:
        status = 413 if isinstance(error, characters.TooLargeError) else 400
        return render(replace(page, error=explain(error)), status)
    except Problem as busy:  # answered here, so that the text stays in the form
        return render(replace(page, error=busy.message), busy.status)
    return replace(page, n=report.reading.n, report=report)


def _submitted() -> tuple[CheckPage, bytes | str]:
    """The form as it should be shown again, and what is to be checked."""
    # The twin takes the body as it is, even if its type says otherwise: curl calls any a form.
    raw = wants_json() and request.mimetype != "multipart/form-data"
    values = request.args if raw else request.values
    page = CheckPage(typed_n=values.get("n", ""), by=values.get("by", "row").strip().lower())
    if raw:
        return page, request.get_data()
    page = replace(page, text=request.form.get("text", ""))
    if not (upload := request.files.get("file")):
        return page, page.text
    page = replace(page, filename=upload.filename, resubmittable=False)
    data = upload.read()
    if len(data) <= _LARGEST_FILE_SHOWN and not page.text.strip():
        with suppress(InputError):
            page = replace(page, text=characters.decode(data), resubmittable=True)
    return page, data


def _check(page: CheckPage, data: bytes | str) -> Report:
    n = inputs.board_size(page.typed_n) if page.typed_n.strip() else None
    if page.by not in ("", "row", "column"):
        raise InputError(f"by must be row or column, not {quoted(page.by)}.")
    if len(data) > _LIGHT_BYTES:
        claim_search()
    reading = read_answer(data, n, by_column=page.by == "column")
    claim_if_large(reading.n)  # a few bytes can describe many large boards
    return judge(reading, lambda n: services().catalog.numbering(n).total)
