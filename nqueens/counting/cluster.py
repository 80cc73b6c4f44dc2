"""Running a count's units on a Dask cluster, and why that may fail."""

import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from nqueens.counting.workers import Workers

_ANSWER_SECONDS = 5


class ClusterError(Exception):
    """The cluster can't be used. `wording.cluster` words each cause."""


class MissingDask(ClusterError):
    pass


@dataclass
class NoScheduler(ClusterError):
    address: str
    cause: str


@dataclass
class LostScheduler(ClusterError):
    address: str


@dataclass
class VersionMismatch(ClusterError):
    address: str  # of the scheduler or a worker
    theirs: str
    ours: str


@dataclass
class UnitFailed(ClusterError):
    cause: Exception


@contextmanager
def connect(address: str) -> Iterator[Workers]:
    with _client(address) as client:
        try:
            _check_versions(client, address)
            yield Workers(client.get_executor(pure=False), lambda: sum(client.nthreads().values()))
        except ClusterError:
            raise
        except Exception as error:
            # Whatever the cause, Dask tends to say only that the unit was cancelled.
            _check_versions(client, address)  # a worker may have joined since
            if isinstance(error, CancelledError):
                raise LostScheduler(address) from error  # and it is back, without our units
            raise UnitFailed(error) from error


def _client(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm import get_address_host
        from distributed.versions import VersionMismatchWarning
    except ImportError:
        raise MissingDask from None
    warnings.filterwarnings("ignore", category=VersionMismatchWarning)  # we check for ourselves
    try:
        get_address_host(address)  # a client with a malformed address hangs as it is discarded
        return Client(address, timeout=_ANSWER_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NoScheduler(address, str(error)) from None


def _check_versions(client: Any, address: str) -> None:
    """Dask's messages change between releases, so every machine needs the same one."""
    try:
        versions = client.sync(client.get_versions, callback_timeout=2 * _ANSWER_SECONDS)
    except Exception as error:
        raise LostScheduler(address) from error
    ours = versions["client"]["packages"]["distributed"]
    for machine, report in {address: versions["scheduler"], **versions["workers"]}.items():
        theirs = report["packages"]["distributed"]
        if theirs != ours:
            raise VersionMismatch(machine, theirs, ours)
