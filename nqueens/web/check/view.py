"""/check: read a pasted or uploaded answer, check it, and build the result page."""

import base64
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from flask import Blueprint, request
from werkzeug import Response
from werkzeug.exceptions import MethodNotAllowed

from nqueens import inputs, limits
from nqueens.checking.reading import files
from nqueens.checking.reading.model import Answer
from nqueens.checking.traced_text import TracedText
from nqueens.checking.verdicts import FAULTS, Report, Unsure, facts_of, judge_all
from nqueens.errors import InputError
from nqueens.language import _
from nqueens.text.refusals import MOST, TooMuch, Unreadable
from nqueens.web import params
from nqueens.web.bodies import can_show_again
from nqueens.web.check.page import CheckPage, Gallery, Submission
from nqueens.web.problems import Problem
from nqueens.web.services import claim, claim_if_large, claim_search, services
from nqueens.web.twins import render, twinned, wants_json

blueprint = Blueprint("check", __name__)

_QUICK_TO_READ = 50_000  # bytes, which hold all of n=10 as lists
_LARGEST_FILE_SHOWN = 200_000  # a larger one makes the text box sluggish
_LARGEST_FILE_KEPT = 2_000_000  # compressed
_PARTS_DRAWN = 3  # of an answer with several sizes, whose headlines give the rest
_SMALL_BOARD = 16  # a gallery has room for twice as many of these


@twinned(blueprint, "/check", methods=("GET", "POST"))
def show() -> CheckPage | Response:
    if request.method != "POST" and wants_json():
        raise MethodNotAllowed(["POST"])
    form, data = _submitted()
    text = answer = None
    try:
        n = inputs.board_size(form.n) if form.n.strip() else None
        code = inputs.choice("code", form.code or params.DEFAULT_CODE, params.CODES)
        form = replace(form, code=code)
        if request.method != "POST":
            return CheckPage(replace(form, n=str(n or ""), usual_n=str(n or ""), ignore=""))
        if "resize" in request.args and not wants_json():  # − or +, pressed without scripts
            return CheckPage(replace(form, usual_n=""))
        text = _text(form, data)
        answer = _read(form, text, n)
        return _judged(form, data, text, answer)
    except InputError as error:
        page = CheckPage(form, text, answer, error=error)
        if isinstance(error, Unsure | Unreadable) and not wants_json():  # these name lines
            page.text = files.text_of(data)
        return render(page, 413 if isinstance(error, TooMuch) else 400)
    except Problem as busy:  # answered here, so that the text stays in the form
        return render(CheckPage(form, error=InputError(busy.message)), busy.status)


def _submitted() -> tuple[Submission, bytes | str]:
    """The form as it should be shown again, and what is to be checked."""
    # The twin takes the body as it is, even if its type says otherwise: curl calls any a form.
    raw = wants_json() and request.mimetype != "multipart/form-data"
    values = request.args if raw else request.values
    by = values.get("by", "row").strip().lower()
    fields = {name: values.get(name, "") for name in ("n", "usual_n", "code", "ignore")}
    form = Submission(by=by, **fields)
    if raw:
        return form, request.get_data()
    text = request.form.get("text", "")
    if not can_show_again(text):
        return form, text
    form = replace(form, text=text)
    upload = request.files.get("file")
    has_text = bool(form.text.strip())
    is_new_text = has_text and request.form.get("fingerprint", "") not in ("", form.fingerprint)
    if is_new_text or (upload and "fingerprint" in request.form):  # the lines were another text's
        form = replace(form, ignore="")
    if upload and is_new_text:
        return replace(form, unread_file=upload.filename or ""), form.text
    if upload:
        return _with_file(form, upload.filename or "", upload.read())
    if not has_text and (kept := _unpacked(request.form.get("kept", ""))):
        return _with_file(form, request.form.get("filename", ""), kept)
    return form, form.text


def _with_file(form: Submission, name: str, data: bytes) -> tuple[Submission, bytes]:
    form = replace(form, filename=name)
    if wants_json():
        return form, data
    with suppress(InputError):  # which checking it will raise again
        text = files.text_of(data)
        if len(data) <= _LARGEST_FILE_SHOWN:
            return replace(form, text=text), data
        packed = base64.b64encode(zlib.compress(data, 1)).decode()
        kept = packed if len(packed) <= _LARGEST_FILE_KEPT else ""
        return replace(form, text="", kept=kept), data
    return form, data


def _unpacked(kept: str) -> bytes:
    if kept:
        claim(services().large_bodies)  # a small body, which may swell to a large one
    try:
        return zlib.decompressobj().decompress(base64.b64decode(kept), limits.ANSWER_BYTES + 1)
    except (ValueError, zlib.error):
        return b""


def _text(form: Submission, data: bytes | str) -> TracedText:
    if isinstance(data, str) and not data.strip() and not wants_json():  # unlike an empty file
        raise InputError(_("There is nothing to check. Paste an answer, or choose a file."))
    if len(data) > _QUICK_TO_READ:
        claim_search()
    text = TracedText(data, inputs.line_numbers(form.ignore))
    if text.search:
        claim_if_large(text.search.n)  # to find its decision in Steps
    return text


def _read(form: Submission, text: TracedText, n: int | None) -> Answer | None:
    by = inputs.choice("by", form.by or "row", ("row", "column"))
    given, usual = (None, n) if form.n == form.usual_n else (n, None)
    answer = text.answer(given, usual_n=usual, by_column=by == "column")
    if answer is None:
        return None
    claim_if_large(max(part.n for part in answer.parts))  # a few bytes can describe large boards
    turns_a_page = any(name.startswith("missing-") for name in request.form)
    if len(answer.parts) > 1 or turns_a_page:
        claim_search()
    return answer


def _judged(
    form: Submission, data: bytes | str, text: TracedText, answer: Answer | None
) -> CheckPage:
    parts = answer.parts if answer else []
    reports = judge_all(parts, lambda n: services().catalog.numbering(n).total)
    page = CheckPage(form, text, answer, reports)
    if wants_json():
        return page

    sizes = [part.n for part in parts]
    if text.search and not parts:
        sizes = [text.search.n]
    if len(sizes) == 1 and page.n != sizes[0]:
        page.former_n, page.form = page.n, replace(form, n=str(sizes[0]), usual_n=str(sizes[0]))
    drawn = [report for report in reports if not report.correct or len(reports) == 1]
    page.findings = [(report, list(_galleries(report))) for report in drawn[:_PARTS_DRAWN]]
    facts = map(facts_of, drawn[:_PARTS_DRAWN])
    page.facts = next((one for one in facts if one.accepted or one.overlooked), None)
    page.text = files.text_of(data)
    return page


def _galleries(report: Report) -> Iterator[Gallery]:
    for verdict in FAULTS:
        if report.verdicts[verdict]:
            yield _gallery(report, verdict, report.verdicts[verdict], report.with_verdict(verdict))
    if report.missing and not report.is_one_board:
        yield _gallery(report, "missing", report.missing, report.missing_boards())
    if report.verdicts["valid"] and report.reading.n <= limits.SEARCH:
        valid = (board.arrangement.columns for board in report.with_verdict("valid"))
        yield _gallery(report, "valid", report.verdicts["valid"], valid)


def _gallery(report: Report, kind: str, total: int, boards: Iterator[Any]) -> Gallery:
    n = report.reading.n
    name = f"{kind}-{n}"
    size = 12 if n <= _SMALL_BOARD else 6
    start = 0
    with suppress(InputError):
        start = inputs.whole_number(request.form.get(name, "0"))
    start = max(min(start, total - 1, MOST["boards"]), 0)
    return Gallery(kind, name, start, size, total, list(islice(boards, start, start + size)))
