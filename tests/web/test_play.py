import re

import pytest

from nqueens import completions
from nqueens.settings import Settings
from nqueens.web import build_app
from tests.helpers import PUBLISHED, boards_on, grids, link, marked, words


@pytest.mark.parametrize(
    ("queens", "left"), [("", 92), ("d5", 8), ("a8", 4), ("B4, d5", 2), ("a1,b3", 0)]
)
def test_how_many_remain(client, queens, left):
    assert client.get(f"/api/play?n=8&queens={queens}").json == {
        "conflicts": [],
        "completable": left > 0,
        "completion_count": left,
        "square_counts": None,
    }


def test_naucks_two(client):
    page = client.get("/play?n=8&queens=b4,d5&show=1").text
    shown = [
        sorted(f"{'abcdefgh'[c]}{8 - r}" for r, c in enumerate(b)) for b in boards_on(page)[1:]
    ]
    assert sorted(shown) == PUBLISHED["nauck_1850"]["completions"]


def test_shown_solutions_page_on(client):
    url, seen = "/play?n=11&queens=f1&show=1", []
    while url:
        page = client.get(url).text
        seen, url = seen + boards_on(page)[1:], link(page, "More")
    assert seen == list(completions(11, [(10, 5)]))


def test_square_counts(client):
    rows = PUBLISHED["solutions_through_each_square_n8"]["rows"]
    assert client.get("/api/play?n=8&counts=1").json["square_counts"] == rows
    written = re.findall(r">(\d+)</button>", client.get("/play?n=8&counts=1").text)
    assert list(map(int, written)) == [amount for row in rows for amount in row]


def test_a_click_goes_to_the_new_position(client):
    assert client.get("/play?n=8&queens=b4&toggle=d5").location == "/play?n=8&queens=b4,d5"
    assert client.get("/play?n=8&queens=b4&counts=1&toggle=b4").location == "/play?n=8&counts=1"


def test_clashes_and_attacks_are_marked_and_named(client):
    page = client.get("/play?n=4&queens=a3,b2").text
    (grid,) = grids(page)
    assert marked(grid, "clash") == [(1, 0), (2, 1)]
    assert [(r, c) for r in range(4) for c in range(4) if not grid[r][c]] == [(0, 2), (3, 3)]
    assert "a3 and b2 share a diagonal" in words(page)
    assert client.get("/api/play?n=4&queens=a3,b2").json["conflicts"] == [[[1, 0], [2, 1]]]


@pytest.mark.parametrize("n", [6, 20])
def test_following_the_hints_mends_and_finishes(client, n):
    url = f"/play?n={n}&queens=b1,c2"
    for _ in range(n + 1):
        page = client.get(f"{url}&hint=1").text
        if hint := re.search(r"Hint: (?:try|take back the queen on) (\w+)", words(page)):
            url = client.get(f"{url}&toggle={hint[1]}").location
    assert "Solved!" in words(page)
    assert boards_on(client.get(link(page, f"for n={n}")).text)[0] == boards_on(page)[0]


def test_finishing_says_which_solution(client):
    assert "solution 2 for n=4" in words(client.get("/play?n=4&queens=a3,b1,c4,d2").text)


def test_out_of_time_is_a_bound_or_undecided(client, tmp_path):
    twin = client.get("/api/play?n=27&queens=aa1&counts=1").json
    assert (twin["completable"], twin["completion_count"], twin["square_counts"]) == (
        True,
        None,
        None,
    )
    assert "At least" in words(client.get("/play?n=27").text)
    hurried = build_app(Settings(data_dir=tmp_path, search_seconds=1e-9)).test_client()
    assert hurried.get("/api/play?n=27").json["completable"] is None
    assert "Undecided" in words(hurried.get("/play?n=27&hint=1&show=1").text)


@pytest.mark.parametrize(
    ("query", "said"),
    [("n=28", "up to n=27"), ("n=8&queens=i1", "a1 to h8"), ("n=8&queens=44", "not a square")],
)
def test_refusals(client, query, said):
    response = client.get(f"/play?{query}")
    assert (response.status_code, said in words(response.text)) == (400, True)
