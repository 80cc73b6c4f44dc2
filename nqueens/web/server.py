"""The app on waitress, set up to be left running."""

import ctypes
import logging
import math
import platform
import signal
import socket
import sys
import threading
import time
from contextlib import suppress

from waitress.server import create_server

from nqueens import kernels, limits
from nqueens.settings import Settings
from nqueens.web import build_app
from nqueens.web.services import Services

_THREADS_FOR_LIGHT_PAGES = 4
_MIB = 1 << 20
_M_MMAP_THRESHOLD = -3  # from glibc's malloc.h


class Server:
    """Listens once it is made, and raises `OSError` if it can't."""

    def __init__(self, settings: Settings, host: str, port: int) -> None:
        app = build_app(settings)
        self._services: Services = app.extensions["nqueens"]
        listener = _listen(host, port, settings.stall_seconds)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        shown = f"[{shown}]" if ":" in shown else shown
        self.url = f"http://{shown}:{listener.getsockname()[1]}{settings.url_prefix}/"
        heavy = self._services.searches.most_threads + self._services.downloads.most_threads
        self._waitress = create_server(
            app,
            sockets=[listener],
            url_prefix=settings.url_prefix,
            threads=heavy + _THREADS_FOR_LIGHT_PAGES,  # so heavy work can never take them all
            connection_limit=500,  # a browser opens up to six
            asyncore_use_poll=True,
            channel_timeout=math.ceil(settings.stall_seconds),
            cleanup_interval=5,
            outbuf_high_watermark=_MIB,  # how far a download may run ahead of its reader
            # Well above the app's limit, so that it is the app's own page that refuses.
            max_request_body_size=128 * _MIB,
        )

    def run(self) -> None:
        """Serve until Ctrl-C or SIGTERM, then save any counts that are running."""
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue is no fault
        _give_back_large_blocks()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # On the main thread, waitress would catch Ctrl-C and wait for slow requests.
        for work in self._waitress.run, self._warm_up:
            threading.Thread(target=work, daemon=True).start()
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(60)
        self._services.catalog.cancel_all()

    def _warm_up(self) -> None:
        """Compile the kernels and do the quick counts before anyone asks."""
        if kernels.available():
            for kernel in "ordered", "fewest_first", "join", "repair":
                kernels.load(kernel)
            for n in range(1, limits.COUNT_UNASKED + 1):
                self._services.catalog.numbering(n)


def _give_back_large_blocks() -> None:
    """By default, glibc lets each thread hoard freed blocks of up to 32 MiB: a gigabyte in all."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _MIB)


def _listen(host: str, port: int, stall_seconds: float) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    if sys.platform == "linux":
        # waitress never times out a connection in mid-response, so have the kernel do it.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(stall_seconds * 1000))
    return listener
