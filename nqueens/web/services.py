"""What one app's requests share: its settings, its numberings, and its limits on heavy work."""

import threading
import time

from flask import Response, after_this_request, current_app, request

from nqueens import kernels, limits
from nqueens.counting.catalog import Catalog
from nqueens.counting.numbering import Numbering
from nqueens.settings import Settings
from nqueens.web.problems import Problem
from nqueens.wording.counting import log_trouble

_QUICK_COUNT_SECONDS = 1.0
_QUEUE_SECONDS = 2.0
_HOLDS_SLOT = "nqueens.holds_slot"


class Gate:
    """Lets so many in at once and so many more wait a moment. The rest get a 503."""

    def __init__(self, work: str, slots: int, queue: int) -> None:
        self.most_threads = slots + queue
        self._work, self._wait = work, _QUEUE_SECONDS if queue else 0
        self._slots = threading.BoundedSemaphore(slots)
        self._places = threading.BoundedSemaphore(self.most_threads)

    def enter(self) -> None:
        if self._places.acquire(blocking=False):
            if self._slots.acquire(timeout=self._wait):
                return
            self._places.release()
        raise Problem(
            503,
            f"The server is running as many {self._work} as it can. Try again in a moment. "
            f"Whoever runs it can raise NQUEENS_MAX_{self._work.upper()}.",
        )

    def leave(self) -> None:
        self._slots.release()
        self._places.release()


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.catalog = Catalog(settings, background=True, warn=log_trouble)
        self.searches = Gate("searches", settings.max_searches, queue=8 * settings.max_searches)
        self.downloads = Gate("downloads", settings.max_downloads, queue=0)


def services() -> Services:
    shared: Services = current_app.extensions["nqueens"]
    return shared


def claim_search() -> None:
    """Hold one of the slots for heavy work until this request's response is ready."""
    if _HOLDS_SLOT in request.environ:
        return
    gate = services().searches
    gate.enter()
    request.environ[_HOLDS_SLOT] = True

    @after_this_request
    def release(response: Response) -> Response:
        gate.leave()
        return response


def claim_if_large(n: int) -> None:
    """Past this size, boards are slow to search for and to draw."""
    if n > limits.COUNT_UNASKED:
        claim_search()


def search_deadline() -> float:
    return time.monotonic() + services().settings.search_seconds


def numbering_if_ready(n: int, *, patient: bool = False) -> Numbering | None:
    """The numbering, after starting its count if that is a quick one.

    Only a `patient` caller, who can show nothing without it, waits for a kernel to compile.
    """
    catalog = services().catalog
    if n > limits.COUNT_ON_PAGE:
        return None
    if catalog.find(n) is None and n <= limits.COUNT_UNASKED:
        job = catalog.start(n)
        if patient or "join" in kernels.loaded:
            job.wait(_QUICK_COUNT_SECONDS)
    return catalog.find(n)
