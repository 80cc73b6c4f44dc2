"""No page offers a dead end."""

import html
import re

import pytest

from tests.helpers import eventually, link, words

SIZES = [1, 3, 6, 13, 17, 21, 27, 28, 101]
PAGES = [
    *(f"/solutions?n={n}" for n in SIZES),
    *(f"/solution?n={n}&seed=1" for n in SIZES if n != 3),
    "/solutions?n=8&fundamental=1",
    "/solution?n=8&number=5&fundamental=1",
    "/solutions?n=12&symmetric=1",
    "/solutions?n=27&symmetric=1",
    "/solution?n=18&symmetric=1",
    "/solution?n=12&symmetric=1&fundamental=1",
    "/totals",
    "/steps?tour=2",
    "/steps?tour=7",
    "/play?n=6&puzzle=2&blocked=a1",
    "/solution?n=40&row=7",
    "/count?n=25",
    "/play?n=6&queens=b1&show=1&hint=1",
    "/play?n=19&queens=b1,c3",
    "/steps?n=4&step=30",
    "/solutions?n=21&from=5",
]


def links_in(part):
    return sorted(set(map(html.unescape, re.findall(r'<a [^>]*href="(/[^"]*)"', part))))


def settled(client, url):
    def ask():
        response = client.get(url, follow_redirects=True)
        return response.status_code != 202 and response

    return eventually(ask)


def broken_links(client, part):
    statuses = {}
    for url in links_in(part):
        with settled(client, url) as response:
            statuses[url] = response.status_code
    assert statuses
    return [url for url, status in statuses.items() if status != 200]


@pytest.mark.parametrize("path", PAGES)
def test_every_link_leads_to_a_page(client, path):
    assert broken_links(client, client.get(path).text.partition("<main>")[2]) == []


@pytest.mark.parametrize("n", [3, 21, 28, 101])
def test_a_tab_keeps_n_and_past_its_limit_offers_a_way_on(client, n):
    masthead = client.get(f"/solutions?n={n}").text.partition("<main>")[0]
    for url in broken_links(client, masthead):
        assert url in (f"/steps?n={n}", f"/play?n={n}")
        assert broken_links(client, client.get(url).text.partition("<main>")[2]) == []


@pytest.mark.parametrize(
    "url", ["/solutions?n=40", "/solution?n=1000", "/play?n=27", "/steps?n=21"]
)
def test_no_tab_carries_an_n_that_it_refuses(client, url):
    tabs = re.search(r"(?s)<nav.*?</nav>", client.get(url).text)[0]
    for name in "Solutions", "Play", "Steps", "Check":
        assert client.get(link(tabs, name), follow_redirects=True).status_code == 200


def test_steps_advises_its_own_range(client):
    assert "from 1 to 20," in words(client.get("/steps?n=0").text)
