"""The public `steps`: any method's trace, from the start."""

import operator
from collections.abc import Iterator

from nqueens.tracing.lesson import DEFAULT_SEED, LARGEST
from nqueens.tracing.method import Run
from nqueens.tracing.methods import METHODS
from nqueens.tracing.trace import Step

WHOLE_SEARCH = 12  # every record gives the total, which takes a whole search to find


def steps(n: int, *, method: str = "scan", seed: int | None = None) -> Iterator[Step]:
    """A record for each step of the method, in order, lazily.

    Above n=12 a search ends at its first solution. Only `min-conflicts` uses the seed.

    >>> [step.outcome for step in steps(4)][:4]
    ['placed', 'attacked', 'attacked', 'placed']
    >>> len(list(steps(20, method="mrv")))
    145
    """
    n = operator.index(n)
    seed = DEFAULT_SEED if seed is None else operator.index(seed)
    if method not in METHODS:
        raise ValueError(f"{method!r} is not a method. Choose one of these: {', '.join(METHODS)}.")
    if n > LARGEST:
        raise ValueError(
            f"A search is replayed whole up to n={WHOLE_SEARCH}, and as far as its first solution "
            f"up to n={LARGEST}, not {n}."
        )
    if n < 1:
        return iter(())
    return METHODS[method].trace(Run(n, n <= WHOLE_SEARCH, seed)).replay()
