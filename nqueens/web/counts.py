"""The progress of a count, as shown on /count and on any page that waits for the count."""

from typing import ClassVar

from nqueens import limits
from nqueens.counting.catalog import Status
from nqueens.web.services import services
from nqueens.web.twins import Json
from nqueens.wording import counting


class CountPage:
    """If it is `needed`, it stands in for a page that has to wait for the numbering."""

    template: ClassVar = "count.html"

    def __init__(self, n: int, *, needed: bool = False) -> None:
        catalog = services().catalog
        self.n, self.needed = n, needed
        status = catalog.status(n) if n <= limits.COUNT_ON_PAGE else Status("idle", 0.0)
        self.status = status
        # A count that has only just finished is still underway for a page that lacks it.
        self.underway = status.state in ("running", "done")
        # A watched page keeps asking, since someone else may finish a paused count.
        self.watched = self.underway or needed or status.progress > 0
        if self.underway:
            self.sentence = counting.progress(status)
        else:
            kept = catalog.store.trouble is None or catalog.store.trouble.kind == "damaged"
            self.sentence = counting.standstill(n, status, kept=kept)

    def as_json(self) -> Json:
        status = self.status
        return {"state": status.state, "progress": status.progress, "total": status.total}


def store_warning(n: int) -> str | None:
    """For every page of a size whose count is worth keeping, during the count and after it."""
    trouble = services().catalog.store.trouble
    if trouble and limits.COUNT_UNASKED < n <= limits.COUNT_ON_PAGE:
        return counting.store_trouble(trouble)
    return None
