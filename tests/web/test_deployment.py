"""The real server: from a wheel, behind nginx, without Numba, and with stalled readers."""

import importlib.util
import json
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urljoin, urlsplit

import pytest

from tests.helpers import (
    ROOT,
    TOTALS,
    boards_on,
    brute_force,
    eventually,
    fetch,
    link,
    run,
    running,
    serving,
    words,
)


def assert_serves_a_whole_page(url):
    page = fetch(f"{url}/")[2].decode()
    assert boards_on(page) == brute_force(8)
    assets = re.findall(r'<(?:link|script) [^>]*(?:href|src)="([^"]+)"', page)
    assert {fetch(urljoin(url, asset))[0] for asset in assets} == {200}
    return page


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


@pytest.mark.slow
def test_the_wheel_serves_from_outside_the_checkout(tmp_path):
    if not (importlib.util.find_spec("build") and importlib.util.find_spec("hatchling")):
        pytest.skip("the wheel's build tools come with `make dev`")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)  # by way of an sdist
    (wheel,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site]
    subprocess.run([*install, wheel], check=True, capture_output=True)

    for folder, installed in (
        ("templates", "nqueens/web/templates"),
        ("static", "nqueens/web/static"),
        ("nqueens", "nqueens"),  # with its translations
    ):
        assert files_in(ROOT / folder) <= files_in(site / installed)

    (site / "nqueens/web/static/style.css").write_text("/* from the wheel */")
    command = [site / "bin" / "nqueens", "serve"]
    with serving(tmp_path, command, cwd=tmp_path, PYTHONPATH=str(site)) as (url, _):
        style = re.search(r"/static/\w+/style.css", assert_serves_a_whole_page(url))[0]
        assert fetch(url + style)[2] == b"/* from the wheel */"


def test_flask_run_finds_the_app():
    routes = run("-m", "flask", "--app", "app", "routes", command=[sys.executable]).stdout
    assert "/api/solutions" in routes


@pytest.mark.slow
@pytest.mark.parametrize("error", ["ImportError", "OSError"])  # llvmlite raises the second
def test_without_numba(tmp_path, error):
    (tmp_path / "numba.py").write_text(f"raise {error}('no numba here')")
    with serving(tmp_path, PYTHONPATH=str(tmp_path)) as (url, _):
        assert_serves_a_whole_page(url)
        assert "14,200 solutions" in words(fetch(f"{url}/solutions?n=12&from=14000")[2].decode())
        for path in "solutions?n=10&fundamental=1", "play?n=11&show=1", "solution?n=500":
            assert fetch(f"{url}/{path}")[0] == 200
        for path in "solutions?n=13", "solutions?n=25", "download?n=13", "solution?n=50&seed=1":
            status, _, body = fetch(f"{url}/{path}")
            assert (status, "needs the Numba package" in words(body.decode())) == (501, True)
    assert run("count", 10, PYTHONPATH=f"{tmp_path}:{ROOT}").stdout == f"{TOTALS[10]}\n"
    assert "Numba" in run("solve", 13, PYTHONPATH=f"{tmp_path}:{ROOT}").stderr


@pytest.mark.slow
def test_kernels_compile_where_no_folder_can_cache_them(tmp_path):
    (tmp_path / "file").touch()
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
    }
    assert len(run("solve", 10, "--format", "columns", **nowhere).stdout.split()) == TOTALS[10]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can time out a stalled reader")
@pytest.mark.usefixtures("_compiled")
def test_a_stalled_reader_is_dropped(tmp_path):
    settings = {"NQUEENS_MAX_DOWNLOADS": "1", "NQUEENS_STALL_SECONDS": "3"}
    with serving(tmp_path, **settings) as (url, process), socket.socket() as reader:
        reader.connect(("127.0.0.1", urlsplit(url).port))
        reader.sendall(b"GET /download?n=14 HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert reader.recv(12) == b"HTTP/1.1 200"
        assert (fetch(f"{url}/download?n=4")[0], fetch(f"{url}/")[0]) == (503, 200)
        eventually(lambda: fetch(f"{url}/download?n=4")[0] == 200, seconds=60)
        process.terminate()
        assert "Traceback" not in process.communicate()[1]


@contextmanager
def behind_nginx(tmp_path, **settings):
    """The proxy's address, set up as the manual says."""
    if not shutil.which("nginx"):
        pytest.skip("nginx is not installed")
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serving(tmp_path, NQUEENS_URL_PREFIX="/queens", **settings) as (backend, _):
        folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        (tmp_path / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
                access_log off; {" ".join(f"{name}_temp_path {name};" for name in folders)}
                server {{
                    listen 127.0.0.1:{port};
                    {location.replace("127.0.0.1:8000", urlsplit(backend).netloc)}
                }}
            }}""")
        with running(["nginx", "-p", tmp_path, "-e", "stderr", "-c", "nginx.conf"]):
            eventually((tmp_path / "nginx.pid").exists)
            yield f"http://127.0.0.1:{port}"


@pytest.mark.slow
def test_behind_nginx_as_the_manual_sets_it_up(tmp_path):
    with behind_nginx(tmp_path) as site:
        page = assert_serves_a_whole_page(f"{site}/queens")
        targets = re.findall(r'(?:href|src|action)="([^"]*)"', page)
        assert all(target.startswith("/queens/") for target in targets)
        assert fetch(site + link(page, "Totals"))[0] == 200
        assert b'"/queens/api/solutions?' in fetch(f"{site}/queens/api/solutions?n=9")[2]
        assert fetch(f"{site}/queens/healthz")[0] == 200
        body = b"text=1,3,0,2" + b"+" * 2_000_000
        status, _, answer = fetch(f"{site}/queens/check", data=body, headers={"Origin": site})
        assert (status, words(answer.decode())[:5]) == (200, "Right")


@pytest.mark.slow
@pytest.mark.usefixtures("_compiled")
def test_a_slow_reader_behind_nginx_gets_the_whole_download(tmp_path):
    with behind_nginx(tmp_path, NQUEENS_STALL_SECONDS="1") as site:
        reader = HTTPConnection(urlsplit(site).netloc)
        reader.request("GET", "/queens/download?n=13")
        response, received = reader.getresponse(), b""
        for _ in range(40):  # 50 kB/s, while every buffer on the way is full
            received += response.read(5000)
            time.sleep(0.1)
        assert len(json.loads(received + response.read())) == TOTALS[13]
        reader.close()
