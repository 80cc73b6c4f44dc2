"""/play: place queens, block squares or solve a puzzle, and see how many solutions remain."""

from dataclasses import replace

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from nqueens import inputs, limits
from nqueens.board import Board, conflicts
from nqueens.errors import InputError
from nqueens.language import ENGLISH, _, speaking
from nqueens.playing import hints, puzzles
from nqueens.playing.grids import how_to_write_a_grid, read_grid
from nqueens.playing.position import Position
from nqueens.playing.surveys import Survey, page_of, survey
from nqueens.solving.paging import page_size
from nqueens.web import params
from nqueens.web.diagram import render_svg
from nqueens.web.params import number_of
from nqueens.web.play import page as play_state
from nqueens.web.play.page import PlayPage, PlayState, Remaining, diagram, squares_of
from nqueens.web.problems import Problem
from nqueens.web.services import (
    claim_search,
    numbering_if_ready,
    search_seconds,
    services,
    shows_before_counting,
)
from nqueens.web.twins import here, twinned, wants_json

blueprint = Blueprint("play", __name__)
blueprint.add_app_template_global(how_to_write_a_grid)

_LIGHT_UP_TO = 12  # a few milliseconds for any position
_LIGHT_QUEENS = 30  # a crowded board has thousands of clashes
_ON_A_SHEET, _MOST_ON_A_SHEET = 6, 36  # one printed page, and a puzzle each for a class


@twinned(blueprint, "/play")
def show() -> PlayPage | Response:
    state = PlayState()
    position, n = state.position, state.position.n
    toggled = params.read("toggle", lambda text: inputs.squares(text, n)) or []
    wants_hint, wants_list = params.flag("hint"), params.flag("show")
    if toggled or play_state.wants_any_puzzle():
        toggle = position.with_blocks_toggled if state.blocking else position.with_queens_toggled
        return redirect(state.url(request.endpoint or "", **squares_of(toggle(toggled))))

    edge, backwards = params.edge(n)
    pending = n > limits.PLAIN and shows_before_counting()
    if (n > _LIGHT_UP_TO and not pending) or len(position.queens) > _LIGHT_QUEENS:
        claim_search()
    if pending:
        return PlayPage(state, None)
    page = PlayPage(state, _survey(position))
    if wants_json():
        return page

    if position.solution:
        page.number = number_of(position.solution, numbering_if_ready(n, wait_for_kernel=True))
    if wants_hint:
        page.hint = hints.hint(position, page.survey, search_seconds())
        if state.blocking and page.hint.kind in ("place", "take-back"):
            return redirect(here(mode=None))  # so that a click does what the hint says
    if wants_list:
        page.remaining = _remaining(state, page.survey, edge, backwards)
    if state.puzzle:
        page.next_seed = puzzles.different_puzzles(n, state.puzzle.seed, 2)[-1].seed
    return page


@blueprint.route("/play/grid", methods=["GET", "POST"])
def grid() -> Response:
    """Go to the position that a pasted grid draws, or hand the text back."""
    text, swapped = request.form.get("grid", ""), params.flag("swapped")
    problem, is_draft = None, "draft" in request.form  # as the language switch sends it
    if request.method == "POST":
        try:
            position = read_grid(text, swapped=swapped)
        except InputError as error:
            problem = None if is_draft and not text.strip() else str(error)
        else:
            if not is_draft:
                return redirect(url_for(".page", n=position.n, **squares_of(position)), 303)
    page = render_template(
        "play_grid.html", n=params.size(limits.SEARCH), text=text, swapped=swapped, problem=problem
    )
    return make_response(page, 400 if problem else 200)


@blueprint.get("/play/sheet")
def sheet() -> str | Response:
    """Puzzles to print, and their key."""
    n = params.size(limits.PUZZLE)
    play_state.require_puzzles(n)
    seed, wanted = play_state.read_seed(n), params.number("count")
    if wanted is not None and not 1 <= wanted <= _MOST_ON_A_SHEET:
        message = _("A sheet holds from 1 to %(most)s puzzles.", most=_MOST_ON_A_SHEET)
        raise Problem(400, message, "count")
    if seed is None or play_state.wants_any_puzzle():
        return redirect(url_for(".sheet", n=n, puzzle=play_state.random_seed(), count=wanted))
    claim_search()
    wanted = wanted or _ON_A_SHEET
    chosen = puzzles.different_puzzles(n, seed, wanted)
    return render_template(
        "play_sheet.html",
        n=n,
        wanted=wanted,
        puzzles=[(puzzle, diagram(puzzle.position)) for puzzle in chosen],
        key=[(puzzle, diagram(puzzle.solved)) for puzzle in chosen],
    )


@blueprint.get("/play.svg")
def picture() -> Response:
    position = PlayState().position
    if len(position.queens) > _LIGHT_QUEENS:
        claim_search()
    with speaking(ENGLISH):  # as every download is
        drawn = diagram(position, conflicts(position.queens))
    return render_svg("play.svg", diagram=drawn)


def _survey(position: Position) -> Survey:
    settings = services().settings
    found = survey(position.free, settings.search_seconds, settings.count_threads)
    if found.exact or position.queens or position.blocked:
        return found
    return replace(found, numbering=numbering_if_ready(position.n))


def _remaining(state: PlayState, found: Survey, edge: Board, backwards: bool) -> Remaining:
    position = state.position
    if state.puzzle:  # its solution, however far the player has strayed
        position = state.puzzle.position
        found = _survey(position)
    size = page_size(position.n)
    page = page_of(position.free, found, edge, size, backwards=backwards, seconds=search_seconds())
    return Remaining(state, position, found, page)
