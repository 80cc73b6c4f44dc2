"""What one app's requests share: its settings, its numberings, and its limits on heavy work."""

import threading
import time

from flask import Flask, current_app, request

from nqueens import kernels, limits
from nqueens.counting.catalog import Catalog
from nqueens.counting.numbering import Numbering
from nqueens.settings import Settings
from nqueens.web.problems import Problem
from nqueens.wording.counting import log_trouble
from nqueens.wording.language import _

_QUICK_COUNT_SECONDS = 1.0
_QUEUE_SECONDS = 2.0
_HOLDS_SLOT = "nqueens.holds_slot"


class Gate:
    """Lets so many in at once and so many more wait a moment. The rest get a 503."""

    def __init__(self, setting: str, slots: int, queue: int) -> None:
        self.most_threads = slots + queue
        self._setting = setting
        self._wait = _QUEUE_SECONDS if queue else 0
        self._slots = threading.BoundedSemaphore(slots)
        self._places = threading.BoundedSemaphore(self.most_threads)

    def enter(self) -> None:
        if self._places.acquire(blocking=False):
            if self._slots.acquire(timeout=self._wait):
                return
            self._places.release()
        message = _(
            "The server is as busy as it may be. Try again in a moment. Whoever runs it can raise "
            "%(setting)s.",
            setting=self._setting,
        )
        raise Problem(503, message)

    def leave(self) -> None:
        self._slots.release()
        self._places.release()


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.catalog = Catalog(settings, background=True, warn=log_trouble)
        self.searches = Gate(
            "NQUEENS_MAX_SEARCHES", settings.max_searches, queue=8 * settings.max_searches
        )
        self.downloads = Gate("NQUEENS_MAX_DOWNLOADS", settings.max_downloads, queue=0)


def install(app: Flask, settings: Settings) -> None:
    app.extensions["nqueens"] = Services(settings)
    app.teardown_request(_give_slot_back)  # which runs however the request ends


def _give_slot_back(error: BaseException | None) -> None:
    if request.environ.pop(_HOLDS_SLOT, False):
        services().searches.leave()


def services() -> Services:
    shared: Services = current_app.extensions["nqueens"]
    return shared


def claim_search() -> None:
    """Hold one of the slots for heavy work until this request's response is ready."""
    if _HOLDS_SLOT in request.environ:
        return
    services().searches.enter()
    request.environ[_HOLDS_SLOT] = True


def claim_if_large(n: int) -> None:
    if n > limits.LIGHT_PAGE:
        claim_search()


def search_deadline() -> float:
    return time.monotonic() + services().settings.search_seconds


def numbering_if_ready(n: int, *, wait_for_kernel: bool = False) -> Numbering | None:
    """The numbering, after starting its count if that is a quick one.

    Only a caller who can show nothing without it should wait for a kernel to compile.
    """
    catalog = services().catalog
    if n > limits.COUNT_ON_PAGE:
        return None
    if catalog.find(n) is None and n <= limits.COUNT_UNASKED:
        job = catalog.start(n)
        if wait_for_kernel or kernels.is_loaded("join"):
            job.wait(_QUICK_COUNT_SECONDS)
    return catalog.find(n)
