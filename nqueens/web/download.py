"""/download: send solutions as a file, while they are being found."""

from collections.abc import Iterator
from contextlib import ExitStack

from flask import Blueprint, Response, url_for

from nqueens import kernels, limits
from nqueens.board import Square, free_columns
from nqueens.language import _, sentences
from nqueens.notation import square_names
from nqueens.playing.surveys import has_at_most
from nqueens.solving.completion import ordered_batches
from nqueens.solving.exports import (
    FORMATS,
    POSITION_DOWNLOAD,
    Selection,
    largest_download,
    write_batches,
    write_large,
    write_solutions,
)
from nqueens.solving.single import solution_columns
from nqueens.solving.symmetry import Filter
from nqueens.web import params
from nqueens.web.params import in_a_terminal, solutions_link, solve_command
from nqueens.web.problems import Link, Problem
from nqueens.web.services import claim_search, services

blueprint = Blueprint("download", __name__)

_SEARCH_BUDGETS = 2  # so that whatever Play has counted in one can surely be downloaded


@blueprint.get("/download")
def file() -> Response:
    n = params.size()
    only = params.any_filter()
    queens, blocked = params.position(n)
    name = params.choice("format", FORMATS, "leetcode" if n <= limits.SEARCH else "columns")

    if queens or blocked:
        _check_position(n, name, only, queens, blocked)
        batches = ordered_batches(free_columns(n, queens, blocked))
        chunks, label = write_batches(FORMATS[name], n, batches), f"{n}-position"
    elif n <= largest_download(only):
        kernels.require(n)  # fail now: an error in mid-stream would leave a 200 with a cut body
        rank = None
        if FORMATS[name].numbered and limits.DOWNLOAD < n <= limits.COUNT_UNASKED:
            claim_search()  # only a symmetric list is this large, and its numbers need the count
            rank = services().catalog.numbering(n).rank
        chunks = write_solutions(FORMATS[name], Selection(n, only), rank)
        label = "-".join([str(n), *only.parameters])
    elif n <= limits.SEARCH or only:
        message = _("You can download this list up to n=%(most)s.", most=largest_download(only))
        command = solve_command(n, only, format=name) if n <= limits.SEARCH else None
        raise params.too_large(n, message, command)
    elif name != "columns" and n > (most := limits.WHOLE_GRID):
        message = _("Above n=%(most)s, a board downloads only as a list of columns.", most=most)
        raise params.too_large(n, message, solve_command(n, format=name))
    else:
        seed = params.number("seed")
        claim_search()
        chunks = write_large(FORMATS[name], solution_columns(n, seed))
        label = f"{n}" if seed is None else f"{n}-seed-{seed}"

    response = _streamed(chunks)
    response.mimetype = FORMATS[name].media_type
    filename = f"queens-{label}-{name}.{FORMATS[name].extension}"
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response


def _check_position(
    n: int, name: str, only: Filter, queens: list[Square], blocked: list[Square]
) -> None:
    """Refuse a position unless its solutions are known to fit in a download."""
    if n > limits.SEARCH:
        message = _("Queens and blocked squares can be given up to n=%(most)s.", most=limits.SEARCH)
        raise params.too_large(n, message)
    if only:
        message = _(
            "You can't combine fundamental or symmetric solutions with queens or blocked squares, "
            "because rotating the board would move them. Choose one or the other."
        )
        raise Problem(400, message, links=[solutions_link(n)])
    kernels.require(n)
    if n > limits.DOWNLOAD:
        claim_search()
        free, settings = free_columns(n, queens, blocked), services().settings
        seconds = _SEARCH_BUDGETS * settings.search_seconds
        if not has_at_most(free, POSITION_DOWNLOAD, seconds, settings.count_threads):
            raise _too_many(n, name, queens=queens, blocked=blocked)


def _too_many(n: int, name: str, **squares: list[Square]) -> Problem:
    given = {key: ",".join(square_names(n, some)) for key, some in squares.items() if some}
    message = _(
        "This position has too many solutions to download (the limit is %(most)s), or they take "
        "too long to find. Place another queen.",
        most=POSITION_DOWNLOAD,
    )
    command = solve_command(n, format=name, **given)
    play = url_for("play.page", n=n, queens=given.get("queens"), blocked=given.get("blocked"))
    links = [Link(_("See the position"), play)]
    return Problem(400, sentences(message, in_a_terminal(command)), links=links)


def _streamed(chunks: Iterator[bytes]) -> Response:
    """Hold a download slot until the stream ends or is closed, whichever comes first."""
    gate, slot = services().downloads, ExitStack()
    gate.enter()
    slot.callback(gate.leave)  # runs once, however often the stack is closed

    def stream() -> Iterator[bytes]:
        with slot:
            yield from chunks

    response = Response(stream())
    response.call_on_close(slot.close)
    return response
