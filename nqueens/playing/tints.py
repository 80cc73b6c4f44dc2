"""Counts sorted into a few bands, for a picture that reads without its digits."""

from collections.abc import Iterable
from typing import NamedTuple

TINTS = 5


class Band(NamedTuple):
    tint: int  # 0 for no solutions, then 1 for the fewest up to TINTS for the most
    least: int
    most: int


def bands(counts: Iterable[int]) -> dict[int, Band]:
    """Each count's band, in ascending order. Those above 0 are cut into equal ranges."""
    ascending = sorted(set(counts))
    least = next(filter(None, ascending), 0)
    members: dict[int, list[int]] = {}
    for count in ascending:
        members.setdefault(_tint(count, least, ascending[-1]), []).append(count)
    return {
        count: Band(tint, alike[0], alike[-1]) for tint, alike in members.items() for count in alike
    }


def _tint(count: int, least: int, most: int) -> int:
    if count == 0:
        return 0
    if count == most:
        return TINTS
    return 1 + TINTS * (count - least) // (most - least)
