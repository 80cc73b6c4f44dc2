"""The steps of each method, as pages and as playback."""

import os
import random
import shutil
import time
import tracemalloc
from collections.abc import Iterator

from playwright.sync_api import sync_playwright

import nqueens
from benchmarks.harness import Figure, Site, in_new_process, timed, warm_site
from nqueens.tracing import lesson
from nqueens.tracing.methods import METHODS
from nqueens.tracing.replay import WHOLE_SEARCH

SIZES = range(1, lesson.LARGEST + 1)
PLAYED = {
    "scan at n=10": "n=10&step=300000",
    "sets at n=6, with the whole tree": "n=6&method=sets&step=400",
    "forward at n=20": "n=20&method=forward&step=100000",
}


def steps_a_second(site: Site, query: str, latency: int) -> float:
    """How many steps Chromium draws each second, at the highest speed."""
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert chromium, "Chromium is not on the PATH; install it, or name it in $CHROMIUM"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(f"{site.url}/steps?{query}")
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        network.send("Network.emulateNetworkConditions", {"latency": latency, **unlimited})
        page.select_option("#speed", index=page.locator("#speed option").count() - 1)
        page.evaluate("window.drawn = 0; document.addEventListener('patched', () => drawn++)")
        page.click("#play")
        began = time.perf_counter()
        page.wait_for_timeout(6_000)
        return page.evaluate("drawn") / (time.perf_counter() - began)


def megabytes_of_every_trace() -> float:
    """All that pages and `steps` can make a process keep."""
    tracemalloc.start()
    for n in SIZES:
        for method in METHODS.values():
            lesson.trace_of(method, n)
            if n <= WHOLE_SEARCH:
                nqueens.steps(n, method=method.name)
    for seed in range(200):
        lesson.trace_of(METHODS["min-conflicts"], lesson.LARGEST, seed)
    return tracemalloc.get_traced_memory()[0] / 1e6


def figures() -> Iterator[Figure]:
    chance = random.Random(1)
    pages = [f"/steps?n={n}&method={method}" for n in SIZES for method in METHODS]
    with warm_site(until_idle=False) as site:  # so that the first visits grow their trees
        first = max(timed(site.get, page)[0] for page in pages)
        yield Figure("the first visit to any method and n, the slowest", first, "s", "< 2")
        seconds = []
        for page in pages:
            total = site.twin(page)["total_steps"]
            for step in total, chance.randint(1, total), chance.randint(1, total):
                seconds.append(timed(site.get, f"{page}&step={step}")[0])
        name = f"{len(seconds)} steps of every method and n, the slowest"
        yield Figure(name, 1000 * max(seconds), "ms", "< 100")
        for name, query in PLAYED.items():
            speed = steps_a_second(site, query, latency=100)
            yield Figure(f"playing {name}, 100 ms away", speed, "steps/s", "≥ 20")
    kept, _ = in_new_process(megabytes_of_every_trace)
    yield Figure("every trace, kept at once", kept, "MB", "< 100")
