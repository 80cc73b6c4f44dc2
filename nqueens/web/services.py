"""What all requests share: the settings, the counts, and the limits on heavy work."""

import threading
from collections.abc import Callable
from functools import partial

from flask import Flask, current_app, request

from nqueens import kernels, limits
from nqueens.counting.catalog import Catalog
from nqueens.counting.numbering import Numbering
from nqueens.language import _
from nqueens.settings import Settings
from nqueens.web.problems import Problem
from nqueens.web.turns import end_turn
from nqueens.wording.counting import log_trouble

_QUICK_COUNT_SECONDS = 1.0
_QUEUE_SECONDS = 2.0
_LARGE_BODY_QUEUE_SECONDS = 30.0  # one can take seconds to check, and nginx waits for 60
_GATES_ENTERED = "nqueens.gates_entered"


class Gate:
    """Lets `slots` requests run at once, and `queue` more wait for a slot. The rest get a 503."""

    def __init__(
        self, refusal: Callable[[], str], slots: int, queue: int = 0, wait: float = 0
    ) -> None:
        self.most_threads = slots + queue
        self._refusal = refusal
        self._wait = wait
        self._slots = threading.BoundedSemaphore(slots)
        self._places = threading.BoundedSemaphore(self.most_threads)

    def enter(self) -> None:
        if self._places.acquire(blocking=False):
            if self._slots.acquire(timeout=self._wait):
                return
            self._places.release()
        raise Problem(503, self._refusal())

    def leave(self) -> None:
        self._slots.release()
        self._places.release()


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.catalog = Catalog(settings, background=True, warn=log_trouble)
        self.is_starting = False  # while a server compiles and counts for Solutions and Play
        self.searches = Gate(
            partial(_busy, "NQUEENS_MAX_SEARCHES"),
            settings.max_searches,
            queue=16 * settings.max_searches,  # by default, room for a whole class
            wait=_QUEUE_SECONDS,
        )
        self.downloads = Gate(partial(_busy, "NQUEENS_MAX_DOWNLOADS"), settings.max_downloads)
        # Python reads them, so two at once would take twice the memory and be no sooner done.
        self.large_bodies = Gate(_busy_reading, 1, queue=8, wait=_LARGE_BODY_QUEUE_SECONDS)

    @property
    def most_heavy_threads(self) -> int:
        return sum(gate.most_threads for gate in (self.searches, self.downloads, self.large_bodies))


def _busy(setting: str) -> str:
    return _(
        "The server is busy. Try again in a moment. If you run this server, you can increase "
        "%(setting)s.",
        setting=setting,
    )


def _busy_reading() -> str:
    return _(
        "The server is busy with other large answers. In a moment, reload this page to send "
        "yours again."
    )


def install(app: Flask, settings: Settings) -> None:
    app.extensions["nqueens"] = Services(settings)
    app.teardown_request(_give_slots_back)  # which runs however the request ends


def _give_slots_back(error: BaseException | None) -> None:
    for gate in request.environ.pop(_GATES_ENTERED, ()):
        gate.leave()


def services() -> Services:
    shared: Services = current_app.extensions["nqueens"]
    return shared


def claim(gate: Gate) -> None:
    """Hold one of the gate's slots until this request's response is ready."""
    entered = request.environ.setdefault(_GATES_ENTERED, [])
    if gate not in entered:
        end_turn()  # light pages needn't wait while this one does
        gate.enter()
        entered.append(gate)


def claim_search() -> None:
    claim(services().searches)


def claim_if_large(n: int) -> None:
    if n > limits.LIGHT_PAGE:
        claim_search()


def search_seconds() -> float:
    return services().settings.search_seconds


def shows_before_counting() -> bool:
    """While the server starts, a page appears at once and its counts follow. A twin waits."""
    return services().is_starting and (request.endpoint or "").endswith(".page")


def numbering_if_ready(n: int, *, wait_for_kernel: bool = False) -> Numbering | None:
    """The numbering, after starting its count if that is a quick one.

    Only a caller who can show nothing without it should wait for a kernel to compile.
    """
    catalog = services().catalog
    if n > limits.COUNT_ON_PAGE:
        return None
    if catalog.find(n) is None and n <= limits.COUNT_UNASKED:
        job = catalog.start(n)
        if wait_for_kernel or kernels.counts_at_once():
            job.wait(_QUICK_COUNT_SECONDS)
    return catalog.find(n)
