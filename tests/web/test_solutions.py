import html
import json
import re
import threading
from xml.etree import ElementTree

import pytest

from nqueens import fundamental_solutions, kernels, solutions
from nqueens.settings import Settings
from nqueens.web import build_app
from tests.helpers import (
    TOTALS,
    boards_on,
    brute_force,
    drawn,
    eventually,
    grids,
    is_valid,
    link,
    marked,
    thumbnails,
    words,
)


def walk(client, url, text):
    """The boards of each page, following one link for as long as it leads anywhere."""
    while url:
        page = client.get(url).text
        yield boards_on(page)
        url = link(page, text)


def test_the_front_page_shows_all_92(client):
    response = client.get("/")
    assert boards_on(response.text) == brute_force(8)
    assert "92 solutions" in words(response.text)
    assert 'rel="next"' not in response.text
    assert response.headers["Link"].startswith("</api/solutions>")


@pytest.mark.parametrize("fundamental", [0, 1])
def test_paging_both_ways_shows_each_board_once(client, fundamental):
    expected = list((fundamental_solutions if fundamental else solutions)(11))
    url = f"/solutions?n=11&fundamental={fundamental}"
    assert [board for page in walk(client, url, "Next") for board in page] == expected
    pages = list(walk(client, link(client.get(url).text, "Last"), "Previous"))
    assert [board for page in pages[::-1] for board in page] == expected


def test_the_twin_numbers_every_board(client):
    url, seen = "/api/solutions?n=10", []
    while url:
        twin = client.get(url).json
        assert (twin["n"], twin["total"], twin["published_total"]) == (10, 724, "724")
        seen += [(entry["number"], tuple(entry["board"])) for entry in twin["solutions"]]
        url = twin["next"]
    assert seen == list(enumerate(solutions(10), 1))


@pytest.mark.parametrize("n", range(9, 28))
def test_first_next_and_back_for_every_n(client, n):
    eventually(lambda: n > 16 or client.get(f"/api/count?n={n}").json["total"])
    first = client.get(f"/solutions?n={n}").text
    second = client.get(link(first, "Next")).text
    boards = boards_on(first) + boards_on(second)
    assert boards == [board for board, _ in zip(solutions(n), boards, strict=False)]
    assert boards_on(client.get(link(second, "Previous")).text) == boards_on(first)
    assert f"{TOTALS[n]:,}" in words(first)
    assert ("published total, from OEIS" in words(first)) == (n > 16)


def test_solution_ten_million(client):
    page = eventually(lambda: boards_on(client.get("/solutions?n=16&from=10,000,000").text))
    assert page[0] == (10, 1, 5, 11, 15, 3, 0, 2, 12, 8, 6, 13, 9, 14, 4, 7)


def test_after_and_before_on_a_numbered_board(client):
    def numbers(query):
        return [
            entry["number"] for entry in client.get(f"/api/solutions?n=6&{query}").json["solutions"]
        ]

    assert numbers("after=2,5,1,4,0,3") == numbers("after=3,0,0,0,0,0") == [3, 4]
    assert numbers("before=3,0,4,1,5,2") == [1, 2]
    assert numbers("after=5,5,5,5,5,5") == numbers("before=0,0,0,0,0,0") == []


def test_the_fundamental_view_numbers_among_all(client):
    twin = client.get("/api/solutions?n=8&fundamental=1").json
    assert twin["total"] == 12
    assert all(brute_force(8)[e["number"] - 1] == tuple(e["board"]) for e in twin["solutions"])
    said = words(client.get("/solutions?n=8&fundamental=1").text)
    assert (said.count("group of 8"), said.count("group of 4")) == (11, 1)
    assert client.get("/solutions?n=17&fundamental=1").status_code == 400


def symmetric(boards):
    return [b for b in boards if b == tuple(len(b) - 1 - column for column in reversed(b))]


@pytest.mark.parametrize("fundamental", [0, 1])
def test_the_symmetric_view_pages_both_ways_and_numbers_among_all(client, fundamental):
    n, query = 13, f"n=13&symmetric=1&fundamental={fundamental}"
    expected = symmetric((fundamental_solutions if fundamental else solutions)(n))
    first = client.get(f"/solutions?{query}").text
    assert [b for page in walk(client, f"/solutions?{query}", "Next") for b in page] == expected
    pages = list(walk(client, link(first, "Last"), "Previous"))
    assert [board for page in pages[::-1] for board in page] == expected
    assert f"{len(expected)} symmetric" in words(first)
    assert "Showing 25 to" in words(client.get(link(first, "Next")).text)
    twin, every = client.get(f"/api/solutions?{query}").json, list(solutions(n))
    assert (twin["total"], twin["published_total"]) == (len(expected), None)
    assert [every[entry["number"] - 1] for entry in twin["solutions"]] == expected[:24]


@pytest.mark.parametrize(("n", "total"), [(2, 0), (18, 18_104), (21, None), (27, None)])
def test_the_symmetric_view_needs_no_numbering(client, n, total):
    twin = client.get(f"/api/solutions?n={n}&symmetric=1").json
    boards = [tuple(entry["board"]) for entry in twin["solutions"]]
    assert (twin["total"], len(boards)) == (total, 12 if n > 2 else 0)
    assert symmetric(filter(is_valid, boards)) == sorted(boards)
    assert "published total" not in words(client.get(f"/solutions?n={n}&symmetric=1").text)


@pytest.mark.parametrize("path", ["/solutions", "/solution"])
def test_the_form_for_n_keeps_the_filters(client, path):
    def kept(query):
        form = re.search(r'(?s)<form class="size".*?</form>', client.get(f"{path}?{query}").text)
        return re.findall(r'type="hidden" name="(\w+)" value="1"', form[0])

    assert kept("n=8") == []
    assert kept("n=8&fundamental=1") == ["fundamental"]
    assert kept("n=8&fundamental=1&symmetric=1") == ["fundamental", "symmetric"]


@pytest.mark.parametrize(
    "query", ["n=8&fundamental=1", "n=10&from=700", "n=27&symmetric=1", "n=1", "n=30"]
)
def test_the_picture_has_the_page_s_boards_side_by_side(client, query):
    page = client.get(f"/solutions?{query}").text
    response = client.get(f"/solutions.svg?{query}")
    assert response.mimetype == "image/svg+xml"
    assert client.get(link(page, "Save as SVG")).data == response.data
    drawing = ElementTree.fromstring(response.data)
    groups = [group for group in drawing.iter() if group.find("{*}use") is not None]
    drawn = [tuple(int(queen.get("x")) for queen in g.findall("{*}use")) for g in groups]
    assert drawn == boards_on(page)
    corners = re.findall(r"translate\((\d+) (\d+)\)", response.text)
    width, height = int(drawing.get("width")), int(drawing.get("height"))
    assert len(set(corners)) == len(corners)
    assert all(int(x) + 240 < width and int(y) + 240 < height for x, y in corners)


def test_previous_to_the_first_page_has_its_numbers_again(client):
    first = client.get("/solutions?n=17").text
    again = client.get(link(client.get(link(first, "Next")).text, "Previous")).text
    assert re.findall(r"<b>(\d+)</b>", again) == [str(number) for number in range(1, 13)]


def test_a_search_out_of_time_carries_on_at_the_next_link(tmp_path, monkeypatch):
    monkeypatch.setattr("nqueens.solving.search._BACKTRACKS_PER_CALL", 20_000)
    client = build_app(Settings(data_dir=tmp_path, search_seconds=1e-9)).test_client()
    assert "paused at its time limit" in words(client.get("/solutions?n=22").text)
    assert next(filter(None, walk(client, "/solutions?n=22", "Next")))[0] == next(solutions(22))


def test_boards_appear_while_the_kernels_compile(app, client, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(kernels, "loaded", set())
    monkeypatch.setattr(kernels, "load", lambda name: compiled.wait(60))
    monkeypatch.setattr("nqueens.kernels.ordered.resume", None)
    try:
        page = client.get("/solutions?n=14").text
        assert [is_valid(board) for board in boards_on(page)] == [True] * 24
        assert "published total" in words(page)
        assert len(boards_on(client.get(link(page, "Next")).text)) == 24
        waiting = client.get("/api/solutions?n=14&from=500")
        assert (waiting.status_code, "Retry-After" in waiting.headers) == (202, True)
    finally:
        compiled.set()


@pytest.mark.parametrize("n", [2, 3])
def test_no_solutions_is_explained(client, n):
    response = client.get(f"/solutions?n={n}")
    assert (response.status_code, thumbnails(response.text)) == (200, [])
    left = [marked(grid, "ghost") for grid in grids(response.text)]
    assert left == {2: [[]], 3: [[], [(0, 2), (2, 2)]]}[n]
    assert f"On a {n} × {n} board" in words(response.text)


@pytest.mark.parametrize(
    "typed",
    ["", "abc", "0", "-1", "8.5", "8x9", "1_0", '"><b>8', pytest.param("9" * 5000, id="long")],
)
def test_a_bad_n_gets_the_form_again(client, typed):
    response = client.get("/solutions", query_string={"n": typed})
    assert response.status_code == 400
    assert "1 to 1,000,000" in words(response.text)
    assert f'value="{typed}"' in html.unescape(response.text)
    assert "<b>" not in response.text
    assert "1 to 1,000,000" in client.get("/api/solutions", query_string={"n": typed}).json["error"]


@pytest.mark.parametrize(
    ("query", "status", "said"),
    [
        ("n=8&from=93", 404, "1 to 92"),
        ("n=8&from=0", 404, "1 to 92"),
        ("n=8&from=x", 400, "not a whole number"),
        ("n=8&after=1,2", 400, "needs 8 columns"),
        ("n=4&before=1,2,3,4", 400, "0 to 3"),
        ("n=4&from=1&after=1,3,0,2", 400, "only one"),
        ("n=8&fundamental=maybe", 400, "1, 0"),
        ("n=28&symmetric=1", 400, "up to n=27"),
        ("n=17&symmetric=1&fundamental=1", 400, "nqueens solve 17 --fundamental --symmetric"),
        ("n=17&from=5", 409, "Count them"),
        ("n=21&from=5", 400, "nqueens solve 21"),
    ],
)
def test_other_refusals(client, query, status, said):
    response = client.get(f"/solutions?{query}")
    assert response.status_code == client.get(f"/api/solutions?{query}").status_code == status
    assert said in words(response.text)


@pytest.mark.parametrize("query", ["n=12&symmetric=1", "n=11&fundamental=1", "n=10"])
def test_last_is_the_page_that_next_reaches(client, query):
    *_, reached = walk(client, f"/solutions?{query}", "Next")
    last = client.get(link(client.get(f"/solutions?{query}").text, "Last")).text
    assert boards_on(last) == reached


def test_the_last_page_of_a_list_that_is_too_long_to_keep(client):
    eventually(lambda: client.get("/api/count?n=15").json["total"])
    last = client.get(link(client.get("/solutions?n=15&fundamental=1").text, "Last")).text
    assert "Showing 285,049 to 285,053." in words(last)
    assert len(boards_on(last)) == 285_053 % 24


@pytest.mark.parametrize(
    ("query", "press", "title", "file"),
    [
        ("n=8", None, "Solutions for n=8", "8"),
        ("n=10", None, "Solutions for n=10: 1 to 48 of 724", "10-1-to-48-of-724"),
        (
            "n=12&symmetric=1",
            "Last",
            "Symmetric solutions for n=12: 49 to 80 of 80",
            "12-symmetric-49-to-80-of-80",
        ),
        ("n=21", None, "Solutions for n=21: 1 to 12 of a longer list", "21-1-to-12"),
        ("n=21", "Next", "Solutions for n=21: part of a longer list", r"21-part-from(-\d+){21}"),
    ],
)
def test_a_picture_of_part_of_a_list_says_so(client, query, press, title, file):
    page = client.get(f"/solutions?{query}").text
    if press:
        page = client.get(link(page, press)).text
    drawing = ElementTree.fromstring(client.get(link(page, "Save as SVG")).data)
    assert drawing.find("{*}title").text == drawing.find("{*}text").text == title
    assert re.search(f'download="queens-{file}.svg"', page)


def answer_on(page):
    found = re.search(r'(?s)<details class="leetcode"[^>]*?( open)?>.*?<code(.*?)</code>', page)
    return found and (words(f"<main><code{found[2]}"), bool(found[1]))


@pytest.mark.parametrize("n", [1, 4, 5, 6, 7, 8])
def test_a_whole_list_offers_leetcode_s_answer(client, n):
    expected = json.dumps(list(map(drawn, brute_force(n))), separators=(",", ":"))
    assert answer_on(client.get(f"/solutions?n={n}").text) == (expected, n == 4)


@pytest.mark.parametrize("query", ["n=9", "n=8&from=5", "n=8&fundamental=1"])
def test_part_of_a_list_is_not_offered_as_the_answer(client, query):
    assert answer_on(client.get(f"/solutions?{query}").text) is None


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("n=1", []),
        ("n=4", ["Fundamental"]),
        ("n=4&symmetric=1", ["Fundamental", "Symmetric"]),
        ("n=8", ["Fundamental", "Symmetric"]),
        ("n=9", ["Fundamental", "Symmetric", "Next", "Go to number", "Random"]),
        ("n=10&fundamental=1", ["Fundamental", "Symmetric", "Next"]),
    ],
)
def test_only_controls_that_can_do_something_are_shown(client, query, shown):
    said = words(client.get(f"/solutions?{query}").text.partition("</main>")[0])
    controls = "Fundamental", "Symmetric", "Next", "Go to number", "Random"
    assert [name for name in controls if name in said] == shown


@pytest.mark.parametrize(
    "path",
    [
        *(f"/solutions?n={n}" for n in (1, 2, 8, 27, 28, 1000)),
        "/solutions?n=8&symmetric=1",
        "/solution?n=8",
        "/count?n=8",
    ],
)
def test_every_solutions_page_links_to_totals(client, path):
    assert link(client.get(path).text, "Totals").startswith("/totals?n=")


@pytest.mark.parametrize(
    ("query", "instead", "said"),
    [
        ("n=17&fundamental=1", "n=17", "Fundamental solutions are shown up to n=16."),
        ("n=17&fundamental=1&symmetric=1", "n=17&symmetric=1", "up to n=16."),
        ("n=28&symmetric=1", "n=28", "Symmetric solutions are shown up to n=27."),
    ],
)
def test_a_size_that_cannot_have_a_filter_says_so_above_its_boards(client, query, instead, said):
    page = client.get(f"/solutions?{query}").text
    assert said in re.search(r'class="remark">(.*?)</p>', page)[1]
    assert boards_on(page) == boards_on(client.get(f"/solutions?{instead}").text)
    assert client.get(link(page, "Save as SVG")).status_code == 200
