"""/totals: how many solutions each n has, as a table and a chart. /totals.svg is the chart."""

import math
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from flask import Blueprint, Response

from nqueens import kernels, limits
from nqueens.counting import published
from nqueens.solving.symmetry import fundamental_total
from nqueens.web import params
from nqueens.web.diagram import render_svg
from nqueens.web.services import claim_search, services, shows_before_counting
from nqueens.web.twins import Json, twinned

blueprint = Blueprint("totals", __name__)


class Row(NamedTuple):
    n: int
    total: int
    fundamental: int
    computed: bool  # here, rather than published


@dataclass(frozen=True)
class TotalsPage:
    template: ClassVar = "totals.html"
    log10: ClassVar = math.log10

    n: int
    rows: list[Row]
    pending: bool  # whether the server has yet to count the small sizes

    def as_json(self) -> Json:
        # As strings, because JavaScript's numbers are not exact past 2^53.
        return {
            "totals": [
                row._asdict() | {"total": str(row.total), "fundamental": str(row.fundamental)}
                for row in self.rows
            ]
        }


@twinned(blueprint, "/totals")
def show() -> TotalsPage:
    n, pending = params.size(), shows_before_counting()
    return TotalsPage(n, [_row(size, pending) for size in published.PAIRS], pending)


@blueprint.get("/totals.svg")
def picture() -> Response:
    return render_svg("totals.svg", for_slides=True, page=show())


def _row(n: int, pending: bool) -> Row:
    """From a finished count if there is one. Only a count that takes a moment is started."""
    catalog = services().catalog
    numbering = None if pending and n > limits.PLAIN else catalog.find(n)
    if not (numbering or pending) and n <= limits.COUNT_UNASKED and kernels.can_solve(n):
        claim_search()
        numbering = catalog.numbering(n, quiet=True)
    if numbering is None:
        return Row(n, *published.PAIRS[n], computed=False)
    return Row(n, numbering.total, fundamental_total(n, numbering.total), computed=True)
