"""The steps of a search, as pages and as playback."""

import os
import random
import shutil
import time
from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from benchmarks.harness import Figure, Site, timed, warm_site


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
    with warm_site() as site:
        first, _ = timed(site.get, "/steps?n=10")
        total = site.twin("/steps?n=10")["total_steps"]
        numbers = [1, total, *(chance.randint(1, total) for _ in range(200))]
        slowest = max(timed(site.get, f"/steps?n=10&step={number}")[0] for number in numbers)
        yield Figure("the first visit to the steps of n=10", 1000 * first, "ms", "< 100")
        yield Figure("202 steps of n=10, the slowest", 1000 * slowest, "ms", "< 100")
        yield Figure("playing n=10 in Chromium", steps_a_second(site), "steps/s", "≥ 20")
