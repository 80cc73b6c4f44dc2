"""Checkers that share nothing with the solver, and ways to run the real program."""

import html
import json
import os
import re
import subprocess
import sys
import textwrap
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from functools import cache
from itertools import permutations
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
PUBLISHED = json.loads((DATA / "published.json").read_text())  # each figure names its source
NQUEENS = [sys.executable, "-m", "nqueens"]

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def published(name):
    return {int(n): value for n, value in PUBLISHED[name]["by_n"].items()}


TOTALS = published("solutions")


def is_valid(board):
    n = len(board)
    return (
        sorted(board) == list(range(n))
        and len({column + row for row, column in enumerate(board)}) == n
        and len({column - row for row, column in enumerate(board)}) == n
    )


@cache
def brute_force(n):
    return [board for board in permutations(range(n)) if is_valid(board)]


def drawn(board):
    return ["".join("Q" if c == column else "." for c in range(len(board))) for column in board]


def grids(page):
    """Each board on a page, as rows of each cell's classes."""
    tables = re.findall(r'<table class="board".*?</table>', page, re.DOTALL)
    return [
        [
            [cell.split() for cell in re.findall(r'<td(?: class="([^"]*)")?>', row)]
            for row in re.findall(r"<tr>.*?</tr>", table, re.DOTALL)
        ]
        for table in tables
    ]


def marked(grid, mark):
    return [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if mark in cell]


def boards_on(page):
    assert all(len(row) == len(grid) for grid in grids(page) for row in grid)
    return [tuple(column for _, column in marked(grid, "queen")) for grid in grids(page)]


def words(page):
    """What a person reads on the page."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page.partition("<main>")[2])).split())


def link(page, text):
    """Where the link with that text leads, or None."""
    found = re.search(rf'<a [^>]*href="([^"]*)"[^>]*>[^<]*{re.escape(text)}[^<]*</a>', page)
    return found and html.unescape(found[1])


def thumbnails(page):
    """Where each small board on the page leads."""
    return [html.unescape(url) for url in re.findall(r'<a href="([^"]*)"><table', page)]


def environment(folder=None, **variables):
    chosen = {"NQUEENS_DATA_DIR": str(folder)} if folder else {}
    # With bytecode, as an installed package has, hundreds of processes start much sooner.
    usual = {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": ""}
    return os.environ | usual | chosen | variables


def run(*arguments, folder=None, stdin=None, command=NQUEENS, **variables):
    return subprocess.run(
        [*command, *map(str, arguments)],
        env=environment(folder, **variables),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


@contextmanager
def running(command, folder=None, cwd=None, **variables):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    env = environment(folder, **variables)
    with subprocess.Popen(list(map(str, command)), env=env, cwd=cwd, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(folder, command=(sys.executable, ROOT / "app.py"), **options):
    with running([*command, "--port", "0"], folder, **options) as process:
        address = re.search(r"http://\S+", process.stdout.readline())
        assert address, process.stderr.read()
        yield address[0].rstrip("/"), process


def fetch(url, **options):
    """The status, headers and body, whatever the status."""
    try:
        response = _direct.open(urllib.request.Request(url, **options), timeout=120)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.headers, response.read()


def eventually(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


def wait_until_started(url):
    """Until then, pages appear without their counts."""
    eventually(lambda: b"data-poll" not in fetch(f"{url}/totals")[2])


def python(script, folder):
    result = run(command=[sys.executable, "-c", textwrap.dedent(script)], folder=folder)
    assert (result.stderr, result.returncode) == ("", 0)
    return result.stdout.split()
