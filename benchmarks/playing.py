"""Positions in Play, and the replay of the search."""

import os
import random
import shutil
import time
from collections.abc import Iterator

from playwright.sync_api import sync_playwright

import nqueens
from benchmarks.harness import Figure, Site, median_seconds, timed, warm_site
from nqueens.board import Square
from nqueens.completion import find_completion, survey


def legal_position(n: int, chance: random.Random) -> list[Square]:
    """Up to n queens, dropped at random on squares that the earlier ones leave free."""
    squares = [(row, column) for row in range(n) for column in range(n)]
    chance.shuffle(squares)
    queens: list[Square] = []
    for square in squares:
        if not list(nqueens.conflicts([*queens, square])):
            queens.append(square)
    return queens[: chance.randint(1, len(queens))]


def steps_a_second(site: Site) -> float:
    """How many steps Chromium draws each second, at the highest speed."""
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert chromium, "Chromium is not on the PATH; install it, or name it in $CHROMIUM"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(f"{site.url}/steps?n=10&step=300000")
        page.select_option("#speed", index=page.locator("#speed option").count() - 1)
        page.click("#play")
        began = time.perf_counter()
        page.wait_for_timeout(10_000)
        shown = int(page.get_attribute("#slider", "value"))
        return (shown - 300_000) / (time.perf_counter() - began)


def figures() -> Iterator[Figure]:
    chance = random.Random(1)
    find_completion(27, [])  # compiles
    decisions = [timed(find_completion, 27, legal_position(27, chance)) for _ in range(1000)]
    possible = sum(board is not None for _, board in decisions)
    slowest = max(seconds for seconds, _ in decisions)
    title = f"deciding 1,000 positions at n=27 ({possible} possible), the slowest"
    yield Figure(title, 1000 * slowest, "ms", "< 10")
    yield Figure("counting the empty board of n=13", 1000 * median_seconds(survey, 13, [], 1), "ms")

    with warm_site() as site:
        first, _ = timed(site.get, "/steps?n=10")
        total = site.twin("/steps?n=10")["total_steps"]
        numbers = [1, total, *(chance.randint(1, total) for _ in range(200))]
        slowest = max(timed(site.get, f"/steps?n=10&step={number}")[0] for number in numbers)
        yield Figure("the first visit to the steps of n=10", 1000 * first, "ms", "< 100")
        yield Figure("202 steps of n=10, the slowest", 1000 * slowest, "ms", "< 100")
        yield Figure("playing n=10 in Chromium", steps_a_second(site), "steps/s", "≥ 20")
