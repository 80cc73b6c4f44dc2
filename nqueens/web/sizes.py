"""The board size in the masthead: where a new n leads, and which n each tab gets.

A tab with a limit opens at that limit, and notes the larger n in its address for the other tabs:
from n=30, the link to Steps is `/steps?n=20&asked=30`.
"""

from contextlib import suppress
from typing import NamedTuple

from flask import request

from nqueens import inputs, limits
from nqueens.errors import InputError
from nqueens.playing import puzzles

_TAB_LIMITS = {"play": limits.SEARCH, "steps": limits.STEPS}


class SizeForm(NamedTuple):
    endpoint: str
    least: int
    most: int
    kept: tuple[str, ...] = ()  # the parameters that go along to the new n

    def nearest(self, n: int) -> int:
        return min(max(n, self.least), self.most)

    def kept_values(self, faulty: str | None = None) -> dict[str, str]:
        """As the address gives them, so that they outlast a typo in n."""
        names = (name for name in self.kept if name in request.args and name != faulty)
        return {name: request.args[name] for name in names}


def size_form() -> SizeForm:
    if request.endpoint == "play.sheet":
        return SizeForm("play.sheet", puzzles.SIZES[0], puzzles.SIZES[-1], ("count",))
    match request.blueprint:
        case "play":
            return SizeForm("play.page", 1, limits.SEARCH)
        case "steps":
            return SizeForm("steps.page", 1, limits.STEPS, ("method", "seed", "code", "tour"))
        case "check":
            return SizeForm("check.page", 1, limits.ONE_SOLUTION)
    return SizeForm("solutions.page", 1, limits.ONE_SOLUTION, ("fundamental", "symmetric"))


def tab_limit(tab: str) -> int:
    return _TAB_LIMITS.get(tab, limits.ONE_SOLUTION)


def size_for_tab(tab: str, n: int | None) -> dict[str, int | None]:
    """The parameters that open the tab at this n, or as near to it as the tab goes."""
    if n is not None and n > tab_limit(tab):
        return {"n": tab_limit(tab), "asked": n}
    return {"n": n}


def asked_size(n: int | None) -> int | None:
    """The larger size that the user asked for, if this tab has lowered it to n."""
    if n != tab_limit(request.blueprint or ""):
        return None
    with suppress(InputError):  # the page itself doesn't depend on it
        asked = inputs.board_size(request.args.get("asked", ""))
        if asked > n:
            return asked
    return None
