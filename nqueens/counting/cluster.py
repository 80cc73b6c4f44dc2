"""Run a count's units on a Dask cluster, and explain any failure."""

import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import metadata
from typing import Any

from nqueens.counting.workers import Workers

_ANSWER_SECONDS = 5


class ClusterError(Exception):
    """The cluster can't be used. Only a terminal shows why, so it is in English."""


def _lost(address: str) -> ClusterError:
    return ClusterError(
        f"The connection to the Dask scheduler at {address} was lost. "
        "Check that it is running, then run this command again."
    )


@contextmanager
def connect(address: str) -> Iterator[Workers]:
    with _client(address) as client:
        try:
            _check_workers(client, address)
            executor = client.get_executor(pure=False)
            yield Workers(executor.submit, lambda: sum(client.nthreads().values()))
        except ClusterError:
            raise
        except Exception as error:
            # Whatever the cause, Dask tends to say only that the unit was cancelled.
            _check_workers(client, address)  # a worker may have joined since
            if isinstance(error, CancelledError):
                raise _lost(address) from error  # and it is back, without our units
            raise ClusterError(
                f"The Dask cluster couldn't do its part ({error!r}). Check that the scheduler and "
                "every worker have this version of N-Queens."
            ) from error


def _client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise ClusterError(
            "A cluster needs Dask. Install it with “pip install 'dask[distributed]'”."
        ) from None
    warnings.filterwarnings("ignore", "Mismatched versions")  # we check for ourselves
    try:
        # Ask first, because a client that fails to start gives no cause, and hangs as it goes.
        _check_version(address, _scheduler_versions(address))
        return Client(address, timeout=_ANSWER_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = str(error) or type(error).__name__
        raise ClusterError(f"No Dask scheduler answers at {address}: {cause}") from None


def _scheduler_versions(address: str) -> Any:
    import asyncio  # here, like Dask, so that other commands start without it

    from distributed import rpc

    async def ask() -> Any:
        async with rpc(address, timeout=_ANSWER_SECONDS) as scheduler:
            return await scheduler.versions()

    return asyncio.run(asyncio.wait_for(ask(), 2 * _ANSWER_SECONDS))


def _check_workers(client: Any, address: str) -> None:
    try:
        versions = client.sync(client.get_versions, callback_timeout=2 * _ANSWER_SECONDS)
    except Exception as error:
        raise _lost(address) from error
    for worker, its_versions in versions["workers"].items():
        _check_version(worker, its_versions)


def _check_version(address: str, versions: Any) -> None:
    """Dask's messages change between releases, so every machine needs the same one."""
    theirs, ours = versions["packages"]["distributed"], metadata.version("distributed")
    if theirs != ours:
        raise ClusterError(
            f"Dask's version must be the same on every machine, but {address} has {theirs} "
            f"and this one has {ours}. Run “pip install 'dask[distributed]=={ours}'” there."
        )
