"""A board with marks on its squares, ready to draw in a page or to send as an SVG file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from flask import Response, current_app, make_response, render_template

from nqueens.board import Clash, Square
from nqueens.language import ENGLISH, current, ngettext, speaking
from nqueens.wording.boards import describe_clash, describe_queens

CLASHES_SHOWN = 8


@dataclass(frozen=True)
class Diagram:
    n: int
    label: str  # what a screen reader hears
    marks: dict[Square, str]  # the CSS classes of each square that has any
    lines: Sequence[Clash] = ()  # lines of attack


def with_clashes(n: int, queens: Sequence[Square], clashes: Sequence[Clash]) -> Diagram:
    marks = dict.fromkeys(queens, "queen")
    marks.update((queen, "queen clash") for clash in clashes for queen in clash)
    return Diagram(n, describe_queens(n, queens), marks, clashes[:CLASHES_SHOWN])


def describe_clashes(n: int, clashes: Sequence[Clash]) -> list[str]:
    """A sentence for each line that `with_clashes` draws, and one for the rest."""
    said = [describe_clash(n, clash) for clash in clashes[:CLASHES_SHOWN]]
    if rest := len(clashes) - len(said):
        said.append(ngettext("%(num)s more pair clashes.", "%(num)s more pairs clash.", rest))
    return said


def render_svg(template: str, *, for_slides: bool = False, **values: object) -> Response:
    """The template also gets `queen`: the drawing of one, on a square of 100 units."""
    drawing = Path(current_app.static_folder or "", "queen.svg").read_text("utf-8")
    queen = drawing[drawing.index("<g") : drawing.rindex("</svg>")]
    # A picture for a slide is in the reader's language. Every other download is in English.
    with speaking(current.get() if for_slides else ENGLISH):
        response = make_response(render_template(template, queen=queen, **values))
    response.mimetype = "image/svg+xml"
    return response
