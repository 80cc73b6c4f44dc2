"""One handler for every error, as a page or as JSON."""

import contextlib

from flask import Flask, Response, jsonify, make_response, render_template, request, url_for
from werkzeug.exceptions import HTTPException

from nqueens import inputs
from nqueens.checking.reading.characters import TOO_LARGE
from nqueens.errors import InputError, MissingNumbaError
from nqueens.web.problems import NotNumberedYet, Problem
from nqueens.web.twins import wants_json
from nqueens.web.views.count import count_page
from nqueens.wording.refusals import explain

_MESSAGES = {
    404: "There is no page at this address. Pick an n to see its solutions.",
    405: "This address doesn't take that kind of request.",
    413: f"{TOO_LARGE} Go back, and try a smaller answer.",
    500: "Something went wrong on the server. Its log has the details.",
}


def install(app: Flask) -> None:
    app.register_error_handler(Problem, _answer)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(NotNumberedYet, _not_numbered_yet)
    app.register_error_handler(
        MissingNumbaError, lambda error: _answer(Problem(501, explain(error)))
    )


def _answer(problem: Problem) -> Response:
    if wants_json():
        response = jsonify(error=problem.message)
    else:
        n = None
        with contextlib.suppress(InputError):
            n = inputs.board_size(request.args.get("n", ""))
        response = make_response(render_template("error.html", problem=problem, n=n))
    response.status_code = problem.status
    return response


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    response = _answer(Problem(status, _MESSAGES.get(status, "This request can't be understood.")))
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _not_numbered_yet(error: NotNumberedYet) -> Response:
    page = count_page(error.n, needed=True)
    underway = page.status.state in ("running", "done")
    if not wants_json():
        response = make_response(render_template(page.template, page=page, n=page.n))
    elif underway:
        response = jsonify(error=f"n={page.n} is being counted and numbered. Try again shortly.")
    else:
        start = url_for("count.twin", n=page.n)
        response = jsonify(error=f"n={page.n} has yet to be numbered. POST to {start} to start.")
    response.status_code = 202 if underway else 409
    return response
