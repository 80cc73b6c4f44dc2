"""Turn each exception that a view raises into an error page, or into JSON under /api."""

import contextlib

from flask import Flask, Response, jsonify, make_response, render_template, request, url_for
from werkzeug.exceptions import BadHost, HTTPException

from nqueens import inputs, limits
from nqueens.errors import InputError, MissingNumbaError
from nqueens.language import _
from nqueens.web.counts import CountPage
from nqueens.web.problems import NotNumberedYet, Problem
from nqueens.web.twins import Json, wants_json


def install(app: Flask) -> None:
    app.register_error_handler(Problem, _answer)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(BadHost, lambda error: error)  # with no host, no page has links
    app.register_error_handler(NotNumberedYet, _not_numbered_yet)
    app.register_error_handler(InputError, lambda error: _answer(Problem(400, str(error))))
    app.register_error_handler(MissingNumbaError, lambda error: _answer(Problem(501, str(error))))


def _answer(problem: Problem) -> Response:
    if wants_json():
        more: Json = {"lines": []} if request.blueprint == "check" else {}
        return make_response(jsonify(error=problem.message, **more), problem.status)
    n = problem.diagram.n if problem.diagram else None
    with contextlib.suppress(InputError):
        n = inputs.board_size(request.args.get("n", ""))
    return make_response(render_template("error.html", problem=problem, n=n), problem.status)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    response = _answer(Problem(status, _message_for(status)))
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _message_for(status: int) -> str:
    match status:
        case 404:
            return _("There is no page at this address. Pick an n to see its solutions.")
        case 405:
            return _("This address doesn't accept that kind of request.")
        case 413 if request.blueprint == "check":
            return _(
                "That is larger than the limit of %(size)s MiB. Go back, and try a smaller answer.",
                size=limits.ANSWER_BYTES >> 20,
            )
        case 413:
            return _("You sent too much data for this page. Go back, and send less.")
        case 500:
            return _("Something went wrong on the server. Its log has the details.")
    return _("This request can't be understood.")


def _not_numbered_yet(error: NotNumberedYet) -> Response:
    page = CountPage(error.n, needed=True)
    status = 202 if page.underway else 409
    if not wants_json():
        return make_response(render_template(page.template, page=page, n=page.n), status)
    if page.underway:
        message = f"n={page.n} is being counted and numbered. Try again shortly."
    else:
        start = url_for("count.twin", n=page.n)
        message = f"n={page.n} is not numbered yet. POST to {start} to start."
    return _answer(Problem(status, message))
