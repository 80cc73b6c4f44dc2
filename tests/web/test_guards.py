import gzip
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from nqueens.settings import Settings
from nqueens.web import build_app
from tests.helpers import words


@pytest.mark.parametrize("url", ["/", "/nowhere", "/api/play", "/solution.svg", "/download?n=4"])
def test_strict_headers(client, url):
    headers = client.get(url, buffered=True).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_pages_are_compressed(client):
    packed = client.get("/", headers={"Accept-Encoding": "gzip"}).data
    assert gzip.decompress(packed) == client.get("/").data
    assert len(packed) < 15_000


def test_static_files_are_cached_under_versioned_urls(client):
    urls = re.findall(r'"(/static/[0-9a-f]{10}/[\w.]+)"', client.get("/").text)
    assert len(urls) == 3
    for url in urls:
        cache = client.get(url, buffered=True).cache_control
        assert (cache.max_age, cache.immutable) == (365 * 24 * 3600, True)


def test_every_error_page_is_our_own(app, client, monkeypatch):
    app.testing = False
    monkeypatch.setattr("nqueens.web.views.steps.timeline", None)
    for status, response in (
        (404, client.get("/x")),
        (405, client.put("/")),
        (500, client.get("/steps")),
    ):
        assert (response.status_code, 'class="masthead"' in response.text) == (status, True)
    assert "GET" in client.put("/").headers["Allow"]
    assert list(client.get("/api/steps").json) == ["error"]


def test_heavy_work_overflows_to_503_and_light_pages_go_on(tmp_path, monkeypatch):
    monkeypatch.setattr("nqueens.web.services._QUEUE_SECONDS", 0.01)
    app = build_app(Settings(data_dir=tmp_path, max_searches=1))
    client, gate = app.test_client(), app.extensions["nqueens"].searches
    heavy = ["/solutions?n=25", "/solution?n=5000&seed=1", "/play?n=20", "/solution?n=5000&row=0"]
    assert [client.get(url).status_code for url in heavy] == [200, 200, 200, 404]

    gate.enter()  # which would fail if any of those had kept its slot
    for url in heavy:
        response = client.get(url)
        assert (response.status_code, response.headers["Retry-After"]) == (503, "2")
    assert {client.get(url).status_code for url in ("/", "/play?n=10", "/steps?n=10")} == {200}
    text = "1 3 0 2\n" * 5000
    refused = client.post("/check", data={"text": text})
    assert (refused.status_code, text in refused.text) == (503, True)
    assert "NQUEENS_MAX_SEARCHES" in words(refused.text)


def test_a_download_holds_its_slot_until_it_ends_or_is_dropped(tmp_path):
    client = build_app(Settings(data_dir=tmp_path, max_downloads=2)).test_client()
    with ExitStack() as unread:
        for _ in range(2):
            assert unread.enter_context(client.get("/download?n=8")).status_code == 200
        assert client.get("/download?n=8").status_code == 503
    assert [len(client.get("/download?n=8").json) for _ in range(3)] == [92] * 3
    assert [client.head("/download?n=8", buffered=True).status_code for _ in range(3)] == [200] * 3


def test_pages_rendered_at_once_do_not_disturb_each_other(app):
    def render(_):
        return app.test_client().get("/").text

    expected, usual = render(None), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            differing = sum(page != expected for page in pool.map(render, range(40)))
    finally:
        sys.setswitchinterval(usual)
    assert differing == 0
