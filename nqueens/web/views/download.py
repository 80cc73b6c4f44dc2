"""/download: solutions as a file, streamed."""

import threading
from collections.abc import Iterator

from flask import Blueprint, Response

from nqueens import kernels, limits
from nqueens.errors import InputError
from nqueens.notation import quoted
from nqueens.solving.exports import FORMATS, Selection, write_large, write_solutions
from nqueens.solving.single import solution_columns
from nqueens.web import params
from nqueens.web.lookup import solutions_link
from nqueens.web.problems import Field, Problem
from nqueens.web.services import claim_search, services
from nqueens.wording.language import _

blueprint = Blueprint("download", __name__)

_FORMAT = Field("format", lambda: _("Format"))


@blueprint.get("/download")
def file() -> Response:
    n, fundamental = params.size(), params.flag("fundamental")
    name = params.read(_FORMAT, _format_name) or ("leetcode" if n <= limits.SEARCH else "columns")
    format = FORMATS[name]
    if n <= limits.DOWNLOAD:
        kernels.require(n)  # fail now: an error in mid-stream would leave a 200 with a cut body
        chunks, stem = write_solutions(format, Selection(n, fundamental)), f"{n}"
        stem += "-fundamental" * fundamental
    elif n > limits.SEARCH and not fundamental and (name == "columns" or n <= limits.WHOLE_GRID):
        seed = params.number(params.SEED)
        claim_search()
        chunks, stem = write_large(format, solution_columns(n, seed)), f"{n}"
        stem += "" if seed is None else f"-seed-{seed}"
    else:
        flag = " --fundamental" * (fundamental and n <= limits.SEARCH)
        raise Problem(
            400,
            f"Downloads hold all the solutions up to n={limits.DOWNLOAD}, or one large solution "
            f"as columns. For this one, run “nqueens solve {n} --format {name}{flag}”.",
            links=[solutions_link(n)],
        )
    response = _gated(chunks)
    response.mimetype = format.media_type
    filename = f"queens-{stem}-{name}.{format.extension}"
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response


def _format_name(text: str) -> str:
    if (name := text.strip().lower()) not in FORMATS:
        raise InputError(f"{quoted(text)} is not a format. Choose {', '.join(FORMATS)}.")
    return name


def _gated(chunks: Iterator[bytes]) -> Response:
    """Hold a download slot until the stream ends or is closed, whichever comes first."""
    gate, once = services().downloads, threading.Lock()
    gate.enter()

    def release() -> None:
        if once.acquire(blocking=False):
            gate.leave()

    def stream() -> Iterator[bytes]:
        try:
            yield from chunks
        finally:
            release()

    response = Response(stream())
    response.call_on_close(release)
    return response
