import gc
import os
import signal
import tempfile
from collections import Counter

import pytest
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from nqueens import kernels
from nqueens.settings import Settings
from nqueens.web import build_app
from tests.helpers import serving, wait_until_started

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


def pytest_configure():
    """A job in a shell's background ignores Ctrl+C, and so would the processes that we test."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Thousands of tests stay in memory, and the garbage collector needn't keep visiting them."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"{report.longrepr[2]} (--no-skips)"
    return report


def pytest_terminal_summary(terminalreporter):
    """One line for all the skipped tests. `make test ARGS=-rs` lists them."""
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    if reasons:
        counted = "; ".join(f"{reason} ({count})" for reason, count in reasons.most_common())
        terminalreporter.write_line(f"Skipped: {counted}. ARGS=-rs lists them.")


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder():
    """Keep the user's settings and stored counts out of the tests."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NQUEENS_")]:
            patch.delenv(name)
        patch.setenv("NQUEENS_DATA_DIR", folder)
        yield


@pytest.fixture(scope="session", autouse=True)
def _templates_compiled_once(tmp_path_factory):
    """Rather than once for each of hundreds of apps."""
    cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": cache})
        yield


@pytest.fixture(scope="session", autouse=True)
def _compiled():
    names = ["join", "repair", "fewest_first", "ordered"]
    # Workers share Numba's cache, so on a first run each does half of the compiling.
    if os.environ.get("PYTEST_XDIST_WORKER", "gw0")[-1] in "13579":
        names.reverse()
    for name in names:
        kernels.load(name)


@pytest.fixture
def app(tmp_path, _compiled):
    app = build_app(Settings(data_dir=tmp_path))
    app.testing = True
    yield app
    app.extensions["nqueens"].catalog.cancel_all()


@pytest.fixture(scope="session")
def server(tmp_path_factory, _compiled):
    """The real server's address. pytest-flask's `live_server` forks, which our threads hang."""
    with serving(tmp_path_factory.mktemp("server")) as (url, _):
        wait_until_started(url)
        yield url
