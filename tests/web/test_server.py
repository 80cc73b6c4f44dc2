"""`nqueens serve` left running: its log, its addresses, and the limits of its machine."""

import json
import os
import re
import select
import socket
import sys
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest

from nqueens import limits
from nqueens.errors import InputError
from nqueens.settings import VERSION, Settings
from nqueens.web import bodies
from nqueens.web.serving import shared_urls, url_at
from tests.helpers import DATA, ROOT, eventually, fetch, run, serving

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and ulimit")


def serving_after(code, folder, **variables):
    """The real server, in a process that first runs the code. It skips the warm-up."""
    program = (
        "from nqueens.web.serving import Server; Server._warm_up = lambda self: None\n"
        f"{code}\n"
        "from nqueens.cli.serve import serve; serve()"
    )
    return serving(folder, [sys.executable, "-c", program], cwd=ROOT, **variables)


def log_of(process):
    """Stop the server, and return its log."""
    process.terminate()
    log = process.communicate(timeout=60)[1]
    assert process.returncode == 0
    return log


@pytest.mark.slow
@posix_only
@pytest.mark.usefixtures("_compiled")
def test_the_log_tells_of_the_start_each_count_each_warning_and_the_shutdown(tmp_path):
    (tmp_path / "numberings.sqlite3").write_text("not a database" * 100)
    with serving(tmp_path) as (url, process):
        fetch(f"{url}/api/count?n=17", method="POST")
        eventually(lambda: json.loads(fetch(f"{url}/api/count?n=17")[2])["total"])
        lines = log_of(process).splitlines()
    assert all(re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d (INFO|WARNING) ", line) for line in lines)
    assert all(fact in lines[0] for fact in (VERSION, url, str(tmp_path)))
    assert sum("n=17" in line for line in lines) == 2
    assert sum("WARNING" in line and "damaged" in line for line in lines) == 1
    assert "shut down" in lines[-1]
    assert len(lines) == 5  # the warm-up is no news


@pytest.mark.slow
@posix_only
def test_the_log_names_a_store_that_cannot_be_read(tmp_path):
    store = tmp_path / "numberings.sqlite3"
    store.write_bytes((DATA / "format-1.sqlite3").read_bytes())
    store.chmod(0)
    no_override = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    command = [*(no_override if os.geteuid() == 0 else []), sys.executable, ROOT / "app.py"]
    with serving(tmp_path, command) as (url, process):
        assert fetch(f"{url}/api/count?n=17")[0] == 200
        (warning,) = (line for line in log_of(process).splitlines() if "WARNING" in line)
    assert all(fact in warning for fact in (str(store), "can't be read", "Permission denied"))


def test_a_huge_body_is_refused_before_it_is_sent(server):
    address = urlsplit(server)
    with socket.create_connection((address.hostname, address.port), timeout=60) as connection:
        connection.sendall(b"POST /healthz HTTP/1.1\r\nContent-Length: 14000000\r\n\r\n")
        assert b" 413 " in connection.recv(100)


@pytest.mark.parametrize("size", [limits.ANSWER_BYTES, bodies.ENCODED_ANSWER_BYTES])
def test_a_text_that_is_just_too_large_gets_our_own_message(server, size):
    status, _, body = fetch(f"{server}/api/check", data=b"Q" * (size + 1))
    assert (status, "8 MiB" in json.loads(body)["error"]) == (413, True)


@pytest.mark.slow
@pytest.mark.usefixtures("_compiled")
def test_the_warm_up_loads_every_kernel(tmp_path):
    program = """
import sys
from nqueens.settings import Settings
from nqueens.web.serving import Server
Server(Settings.from_environment(), "127.0.0.1", 0)._warm_up()
print(*sys.modules)"""
    loaded = run(program, command=[sys.executable, "-c"], folder=tmp_path).stdout.split()
    files = (ROOT / "nqueens" / "kernels").glob("[!_]*.py")
    assert {f"nqueens.kernels.{file.stem}" for file in files} <= set(loaded)


def test_healthz_answers_while_every_gate_and_its_queue_are_full(tmp_path):
    hold_every_gate = """
import threading
from nqueens.web import services
from nqueens.web import health
services._QUEUE_SECONDS = services._LARGE_BODY_QUEUE_SECONDS = 600
@health.blueprint.get("/hold/<gate>")
def hold(gate):
    services.claim(getattr(services.services(), gate))
    threading.Event().wait()
"""
    places = {"searches": 51, "downloads": 4, "large_bodies": 9}
    with serving_after(hold_every_gate, tmp_path) as (url, _), ExitStack() as connections:
        for gate, count in places.items():
            asking = [connections.enter_context(connect(url)) for _ in range(count + 1)]
            for connection in asking:
                connection.sendall(f"GET /hold/{gate} HTTP/1.1\r\n\r\n".encode())
            (refused,), _, _ = select.select(asking, [], [], 60)
            assert refused.recv(12) == b"HTTP/1.1 503"
        assert json.loads(fetch(f"{url}/healthz")[2])["status"] == "ok"


def connect(url):
    return socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=60)


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("hard_limit", [256, 2048])
def test_more_connections_than_open_files(tmp_path, hard_limit):
    log = tmp_path / "log"
    prelude = f"""
import os, resource
resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard_limit}))
os.dup2(os.open({str(log)!r}, os.O_WRONLY | os.O_CREAT), 2)"""
    with serving_after(prelude, tmp_path) as (url, _), ExitStack() as stack:
        assert fetch(f"{url}/solutions?n=4")[0] == 200
        connections = [stack.enter_context(connect(url)) for _ in range(270)]
        if hard_limit == 256:  # nothing has closed yet, so it must stop accepting, or run out
            eventually(lambda: re.search("connection limit|Traceback", log.read_text()), 60)
        for connection in connections:
            connection.sendall(b"GET /solutions?n=4 HTTP/1.1\r\n\r\n")
        for connection in connections:
            assert connection.recv(12) == b"HTTP/1.1 200"
            if hard_limit == 256:  # the later ones wait for a place; otherwise all fit at once
                connection.close()
    assert "Traceback" not in log.read_text()
    assert ("connection limit" in log.read_text()) == (hard_limit == 256)


def test_huge_settings_mean_no_limit(tmp_path):
    huge = dict.fromkeys(["STALL_SECONDS", "SEARCH_SECONDS"], "1e300")
    huge |= dict.fromkeys(["COUNT_THREADS", "MAX_SEARCHES", "MAX_DOWNLOADS"], "9" * 30)
    variables = {f"NQUEENS_{name}": value for name, value in huge.items()}
    with serving_after("", tmp_path, **variables) as (url, process):
        for path in "/play?n=6&counts=1", "/download?n=6", "/solutions?n=9&from=300":
            assert fetch(url + path)[0] == 200
        assert psutil.Process(process.pid).num_threads() < 600


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("STALL_SECONDS", "1e999"),
        ("STALL_SECONDS", "nan"),
        ("MAX_SEARCHES", "0"),
        ("URL_PREFIX", "/八皇后"),
        pytest.param("DATA_DIR", "~no such user/counts", marks=posix_only),
    ],
)
def test_a_setting_that_cannot_be_used_is_named(monkeypatch, name, text):
    monkeypatch.setenv(f"NQUEENS_{name}", text)
    with pytest.raises(InputError, match=f"NQUEENS_{name}"):
        Settings.from_environment()


def listener_on(host, family=socket.AF_INET):
    return SimpleNamespace(getsockname=lambda: (host, 8000), family=family)


def test_shared_addresses_are_those_of_the_networks_that_are_up(monkeypatch):
    def entry(address):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return SimpleNamespace(family=family, address=address)

    interfaces = {
        "lo": ["127.0.0.1", "::1"],
        "wifi": ["192.0.2.7", "2001:db8::7", "fe80::7%wifi"],
        "cable": ["169.254.3.4"],
        "off": ["198.51.100.1"],
    }
    entries = {name: list(map(entry, found)) for name, found in interfaces.items()}
    states = {name: SimpleNamespace(isup=name != "off") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert shared_urls(listener_on("0.0.0.0"), "/q") == ["http://192.0.2.7:8000/q/"]
    every_ipv6 = listener_on("::", socket.AF_INET6)
    assert shared_urls(every_ipv6, "") == ["http://[2001:db8::7]:8000/"]
    assert url_at("::", every_ipv6, "") == "http://[::1]:8000/"
    assert shared_urls(listener_on("127.0.0.1"), "") == []

    def hidden():
        raise PermissionError

    monkeypatch.setattr(psutil, "net_if_addrs", hidden)
    by_name = f"http://{socket.gethostname()}:8000/"
    assert shared_urls(listener_on("0.0.0.0"), "") == [by_name]


def test_shared_addresses_are_printed_after_the_first_line_and_logged(tmp_path):
    shared = "http://192.0.2.7:8000/"
    pretend = "from nqueens.web import serving as addresses\n"
    pretend += f"addresses.shared_urls = lambda *_: [{shared!r}]"
    with serving_after(pretend, tmp_path) as (url, process):
        assert url.startswith("http://127.0.0.1:")
        assert shared in process.stdout.readline()
        assert shared in process.stderr.readline()
