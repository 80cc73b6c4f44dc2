"""Run the app on waitress: open the port, set the process's limits, warm up, and shut down."""

import ctypes
import gc
import logging
import math
import platform
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import quote

import psutil
from waitress.server import create_server

from nqueens import kernels, language, limits
from nqueens.checking.causes import diagnose_all
from nqueens.checking.causes.suspects import LARGEST_RUN, ProgramAnswer
from nqueens.playing.position import Position
from nqueens.playing.surveys import survey
from nqueens.settings import VERSION, Settings
from nqueens.solving.symmetry import Filter, whole_list
from nqueens.tracing import lesson
from nqueens.tracing.methods import METHODS
from nqueens.web import bodies, build_app
from nqueens.web.services import Services

_LOOPBACK_OF_WILDCARD = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
_MOST_CONNECTIONS = 500  # a browser opens up to six, and Windows can watch 512
_FEWEST_CONNECTIONS = 8
_FILES_PER_CONNECTION = 2  # its socket, and a temporary file for a large request or response
_OTHER_FILES = 96  # modules, templates, static files, uploads and the store
_M_MMAP_THRESHOLD = -3  # from glibc's malloc.h
_THREADS_FOR_LIGHT_PAGES = 4
_HEAD_START_SECONDS = 0.4  # so that a browser opened with the server doesn't wait for the warm-up
_MIB = 1 << 20

_log = logging.getLogger("nqueens")


def url_at(host: str, listener: socket.socket, prefix: str) -> str:
    """The app's address. A host that means every network gives the one for this machine."""
    host = _LOOPBACK_OF_WILDCARD.get(host, host)
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{listener.getsockname()[1]}{quote(prefix)}/"


def shared_urls(listener: socket.socket, prefix: str) -> list[str]:
    """For other machines, if the server listens on every network.

    They come from the system's list of interfaces, so nothing is sent and no name is looked up.
    """
    if not ip_address(listener.getsockname()[0]).is_unspecified:
        return []
    try:
        interfaces, states = psutil.net_if_addrs(), psutil.net_if_stats()
    except OSError:  # a sandbox hides them
        return [url_at(socket.gethostname(), listener, prefix)]
    addresses = [
        ip_address(entry.address)
        for name, entries in interfaces.items()
        if name in states and states[name].isup
        for entry in entries
        if entry.family == listener.family
    ]
    reachable = [one for one in addresses if not (one.is_loopback or one.is_link_local)]
    return [url_at(str(one), listener, prefix) for one in reachable]


def listen(host: str, port: int, stall_seconds: float) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    if sys.platform == "linux":
        # waitress never times out a connection in mid-response, so have the kernel do it.
        timeout = math.ceil(stall_seconds * 1000)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, timeout)
    return listener


def _allow_open_files(wanted: int) -> int:
    """Raise the limit on open files (256 on macOS), and return how many are now allowed."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def give_back_large_blocks() -> None:
    """By default, glibc lets each thread hoard freed blocks of up to 32 MiB: a gigabyte in all.

    Without this, the `bodies` benchmark misses its target.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1 << 20)


class Server:
    """Listens once it is made, and raises `OSError` if it can't."""

    def __init__(self, settings: Settings, host: str, port: int) -> None:
        _log_to_stderr()
        app = build_app(settings)
        self._services: Services = app.extensions["nqueens"]
        self._services.is_starting = True
        self._templates = app.jinja_env
        listener = listen(host, port, settings.stall_seconds)
        self.url = url_at(host, listener, settings.url_prefix)
        self.shared_urls = shared_urls(listener, settings.url_prefix)
        files = _allow_open_files(_OTHER_FILES + _FILES_PER_CONNECTION * _MOST_CONNECTIONS)
        connections = max((files - _OTHER_FILES) // _FILES_PER_CONNECTION, _FEWEST_CONNECTIONS)
        # More than the gates can hold, so heavy work can never take them all.
        threads = self._services.most_heavy_threads + _THREADS_FOR_LIGHT_PAGES
        self._waitress = create_server(
            app,
            sockets=[listener],
            url_prefix=settings.url_prefix,
            threads=min(threads, connections),
            connection_limit=connections,
            asyncore_use_poll=True,
            channel_timeout=math.ceil(settings.stall_seconds),
            cleanup_interval=5,
            outbuf_high_watermark=_MIB,  # how far a download may run ahead of its reader
            # waitress saves a whole body before the app sees it, so its limit must be low too.
            # The margin lets the app's own page refuse a text that is only a little too large.
            max_request_body_size=bodies.ENCODED_ANSWER_BYTES + _MIB,
        )

    def run(self, announce: Callable[[], None]) -> None:
        """Serve until Ctrl-C or SIGTERM, then save any counts that are running."""
        give_back_large_blocks()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            urls = ", ".join([self.url, *self.shared_urls])
            folder = self._services.settings.data_dir.absolute()
            _log.info("N-Queens %s is serving %s with its data in %s", VERSION, urls, folder)
            # On the main thread, waitress would catch Ctrl-C and wait for slow requests.
            threading.Thread(target=self._waitress.run, daemon=True).start()
            announce()
            time.sleep(_HEAD_START_SECONDS)
            threading.Thread(target=self._warm_up, daemon=True).start()
            while True:
                time.sleep(60)
        self._services.catalog.cancel_all()
        _log.info("N-Queens has shut down")

    def _warm_up(self) -> None:
        """Compile and count ahead, in the order in which visitors are likely to need it."""
        for template in self._templates.list_templates():
            self._templates.get_template(template)
        for code in language.LANGUAGES:
            with language.speaking(code):
                language.translations()
        try:
            if not kernels.available():
                most = limits.WITHOUT_NUMBA
                _log.warning("Numba can't be loaded, so searches stop at n=%s", most)
                return
            for name in "ordered", "fewest_first", "join":  # for Solutions and Play
                kernels.load(name)
            for n in range(1, limits.COUNT_UNASKED + 1):
                self._services.catalog.numbering(n, quiet=True)
                survey(Position(n).free, math.inf, self._services.settings.count_threads)
        finally:
            self._services.is_starting = False
        gc.freeze()  # or a full collection walks all that Numba made, and stalls a page for 0.1 s
        for n in range(1, LARGEST_RUN + 1):
            diagnose_all([ProgramAnswer(n, [], right=False)])  # which runs each buggy solver once
        for n in range(1, lesson.LARGEST + 1):
            for method in METHODS.values():
                lesson.trace_of(method, n)
            lesson.comparison(n)
        kernels.load("repair")
        for n in range(1, limits.COUNT + 1):
            if n <= limits.SYMMETRIC_LIST or self._services.catalog.find(n):  # for /totals
                whole_list(n, Filter(symmetric=True))
        gc.freeze()  # again, for what was made since


def _log_to_stderr() -> None:
    """Log our own messages, and the warnings and errors of libraries."""
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S", force=True
    )
    logging.captureWarnings(True)
    _log.setLevel(logging.INFO)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue is no fault
    logging.getLogger("waitress").addFilter(_is_our_fault)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A visitor who leaves or stalls is not worth a traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], ConnectionError | TimeoutError))
