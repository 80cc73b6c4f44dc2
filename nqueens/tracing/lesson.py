"""The entry points of Steps: a method's trace for n, what the methods cost, and `steps()`."""

import math
import operator
from collections.abc import Iterator
from threading import Condition
from typing import NamedTuple

from cachetools import LRUCache, cached

from nqueens import limits
from nqueens.board import Board
from nqueens.tracing.methods import METHODS
from nqueens.tracing.searches import Level, SearchTrace, WorkSoFar
from nqueens.tracing.trace import Method, Run, Step, Trace

LARGEST = limits.STEPS
WHOLE_ON_PAGE = 10  # already hours of viewing, so a larger search ends at its first solution
WHOLE_SEARCH = 12  # every record gives the total, which takes a whole search to find
GROWTH_SIZES = range(4, WHOLE_ON_PAGE + 1)  # a log scale can't show the 0 solutions of n=3
DEFAULT_SEED = 1


class Progress(NamedTuple):
    """How far a search has got."""

    tally: WorkSoFar
    levels: list[Level]
    latest_solutions: list[tuple[int, Board]]  # numbered in the order found


class Effort(NamedTuple):
    """What a method takes to reach its first solution, or to show that there is none."""

    placements: int
    work: int  # in that method's own kind of operation
    step: int
    solved: bool


def trace_of(method: Method, n: int, seed: int = DEFAULT_SEED) -> Trace:
    return method.trace(Run(n, n <= WHOLE_ON_PAGE, seed))


def same_moment(trace: Trace, step: int, method: Method) -> int | None:
    """The method's step for the same square or the latest queen, if it makes the same search."""
    if method.seeded or not isinstance(trace, SearchTrace):
        return None
    other = trace_of(method, trace.n)
    if not isinstance(other, SearchTrace) or other.tree is not trace.tree:
        return None
    return step if type(other) is type(trace) else other.step_of(trace.placements(step))


def progress(search: SearchTrace, step: int, most_solutions: int) -> Progress:
    tree, tally = search.tree, search.tally(step)
    latest = range(tally.solutions)[-most_solutions:]
    boards = [(index + 1, tree.board(tree.solutions[index])) for index in latest]
    return Progress(tally, search.levels(step), boards)


_compared: LRUCache[int, dict[str, Effort]] = LRUCache(LARGEST)


def is_ready(n: int) -> bool:
    """Whether `comparison` has grown the trees of every method, which can take a second."""
    return n in _compared


@cached(_compared, key=lambda n: n, condition=Condition())
def comparison(n: int) -> dict[str, Effort]:
    """For each method that backtracks, by its name."""
    efforts = {}
    for method in METHODS.values():
        if method.work:
            search = _search(method, n, whole=False)
            tree, solved = search.tree, search.first_solution is not None
            efforts[method.name] = Effort(tree.placements, method.work(tree), search.total, solved)
    return efforts


def growth(method: Method) -> dict[str, list[int]]:
    """Four counts for each of `GROWTH_SIZES`. The last two are of the method's whole search."""
    trees = [_search(method, n, whole=True).tree for n in GROWTH_SIZES]
    return {
        "power": [n**n for n in GROWTH_SIZES],
        "factorial": [math.factorial(n) for n in GROWTH_SIZES],
        "placements": [tree.placements for tree in trees],
        "solutions": [len(tree.solutions) for tree in trees],
    }


def _search(method: Method, n: int, *, whole: bool) -> SearchTrace:
    search = method.trace(Run(n, whole, DEFAULT_SEED))
    assert isinstance(search, SearchTrace)
    return search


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
