"""Why a count stopped, mostly on a cluster. Only a terminal shows these, so they are in English."""

from nqueens.counting import cluster


def count_failure(error: Exception) -> str:
    match error:
        case cluster.MissingDask():
            return "A cluster needs Dask. Install it with “pip install 'dask[distributed]'”."
        case cluster.NoScheduler(address, cause):
            return f"No Dask scheduler answers at {address}: {cause}"
        case cluster.LostScheduler(address):
            return (
                f"The connection to the Dask scheduler at {address} was lost. "
                "Check that it is running, then run this command again."
            )
        case cluster.VersionMismatch(address, theirs, ours):
            return (
                f"Dask's version must be the same on every machine, but {address} has {theirs} "
                f"and this one has {ours}. Run “pip install 'dask[distributed]=={ours}'” there."
            )
        case cluster.UnitFailed(cause):
            return (
                f"The Dask cluster couldn't do its part ({cause!r}). Check that the scheduler and "
                "every worker have this version of N-Queens."
            )
    return str(error) or type(error).__name__
