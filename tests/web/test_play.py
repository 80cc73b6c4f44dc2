import html
import re
from xml.etree import ElementTree

import pytest

from nqueens import completions, one_solution
from nqueens.playing.puzzles import puzzle
from nqueens.settings import Settings
from nqueens.web import build_app
from nqueens.web.play.page import names
from tests.helpers import PUBLISHED, TOTALS, boards_on, grids, link, marked, words

CSES = "........\n........\n..*.....\n........\n........\n.....**.\n...*....\n........"


def href(page, attribute):
    """Where the first link with this attribute leads, or None."""
    tag = re.search(rf"<a [^>]*{attribute}[^>]*>", page)
    found = tag and re.search(r'href="([^"]*)"', tag[0])
    return found and html.unescape(found[1])


def verdict(page):
    return words("<main>" + re.search(r'role="status">(.*?)</div>', page, re.DOTALL)[1])


@pytest.mark.parametrize(
    ("query", "left"),
    [
        ("", 92),
        ("queens=d5", 8),
        ("queens=B4, d5", 2),
        ("queens=a1,b3", 0),
        ("blocked=c6,f3,g3,d2", 65),
    ],
)
def test_how_many_remain(client, query, left):
    assert client.get(f"/api/play?n=8&{query}").json == {
        "conflicts": [],
        "completable": left > 0,
        "completion_count": left,
        "square_counts": None,
        "given": [],
    }
    assert (f"{left} solutions" if left else "No solution") in verdict(
        client.get(f"/play?n=8&{query}").text
    )


def test_n16_is_exact(client):
    twin = client.get("/api/play?n=16&counts=1").json
    assert (twin["completion_count"], twin["square_counts"][0][0]) == (TOTALS[16], 436_228)
    assert verdict(client.get("/play?n=16").text).startswith("14,772,512 solutions")
    assert "Solutions 1 to 24 of 683,022" in words(client.get("/play?n=16&queens=h9&show=1").text)


def test_naucks_two(client):
    page = client.get("/play?n=8&queens=b4,d5&show=1").text
    shown = [
        sorted(f"{'abcdefgh'[c]}{8 - r}" for r, c in enumerate(b)) for b in boards_on(page)[1:]
    ]
    assert sorted(shown) == PUBLISHED["nauck_1850"]["completions"]


@pytest.mark.parametrize(
    ("n", "queens", "blocked"),
    [(11, [(10, 5)], [(0, 0)]), (18, list(enumerate(one_solution(18)))[:6], [])],
)
def test_the_list_pages_both_ways_and_says_which(client, n, queens, blocked):
    expected = list(completions(n, queens, blocked=blocked))
    url = f"/play?n={n}&queens={names(n, queens)}&blocked={names(n, blocked) or ''}&show=1"
    pages = []
    while url:
        page = client.get(url).text
        pages.append(boards_on(page)[1:])
        first, last = (expected.index(pages[-1][at]) + 1 for at in (0, -1))
        assert f"{first} to {last} of {len(expected)}" in words(page) or first == last
        url = href(page, 'rel="next"')
    assert len(pages) > 2
    assert [board for boards in pages for board in boards] == expected
    for boards in reversed(pages[:-1]):
        page = client.get(href(page, 'rel="prev"')).text
        assert boards_on(page)[1:] == boards
    assert href(page, 'rel="prev"') is None


@pytest.mark.parametrize("query", ["n=6", "n=8&queens=d5", "n=21"])
def test_each_listed_board_opens(client, query):
    page = client.get(f"/play?{query}&show=1").text
    second = html.unescape(re.findall(r'<li><a href="([^"]*)"', page)[1])
    assert boards_on(client.get(second).text)[0] == boards_on(page)[2]


def test_the_list_offers_its_download(client):
    page = client.get("/play?n=8&queens=a8&blocked=e7&show=1").text
    rows = client.get(link(page, "Columns")).text.splitlines()
    assert [tuple(map(int, re.findall(r"\d+", row))) for row in rows] == boards_on(page)[1:] != []
    assert "nqueens solve 27 --queens a1" in words(client.get("/play?n=27&queens=a1&show=1").text)


def test_square_counts_and_their_tints(client):
    rows = PUBLISHED["solutions_through_each_square_n8"]["rows"]
    assert client.get("/api/play?n=8&counts=1").json["square_counts"] == rows
    page = client.get("/play?n=8&counts=1").text
    written = list(map(int, re.findall(r">(\d+)</button>", page)))
    assert written == [amount for row in rows for amount in row]
    legend = re.findall(r'<span class="(tint-\d)"></span>(\d+)–?(\d*)', page)
    ranges = {tint: range(int(least), int(most or least) + 1) for tint, least, most in legend}
    tints = [cell[0] for row in grids(page)[0] for cell in row]
    assert len(ranges) > 3
    assert all(amount in ranges[tint] for amount, tint in zip(written, tints, strict=True))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("queens=b4&toggle=d5", "queens=b4,d5"),
        ("queens=b4&counts=1&hint=1&toggle=b4", "counts=1"),
        ("blocked=c6&toggle=d5", "queens=d5&blocked=c6"),
        ("mode=block&queens=b4,d5&toggle=b4", "queens=d5&blocked=b4&mode=block"),
        ("mode=block&blocked=c6&toggle=c6", "mode=block"),
        (f"puzzle=1&toggle={names(8, puzzle(8, 1).given)}", "puzzle=1"),
        (f"puzzle=1&mode=block&toggle={names(8, puzzle(8, 1).given)}", "puzzle=1&mode=block"),
    ],
)
def test_a_click_goes_to_the_new_position(client, before, after):
    assert client.get(f"/play?n=8&{before}").location == f"/play?n=8&{after}"


def test_clear_takes_only_the_queens(client):
    url, seen = "/play?n=8&queens=b4&blocked=c6", []
    while url := href(client.get(url).text, 'id="clear"'):
        seen.append(url)
    assert seen == ["/play?n=8&blocked=c6"]


def test_an_old_link_opens_its_position_and_passes_on_nothing_else(client):
    plain = client.get("/play?n=8&puzzle=42074&blocked=c6").text
    old = client.get("/play?n=8&puzzle=42074&blocked=c6&undo=a1,b7,a1.b7").text
    assert old.partition("<main>")[2] == plain.partition("<main>")[2]
    assert client.get("/play?n=8&undo=a1,a1&toggle=d5").location == "/play?n=8&queens=d5"


def test_clashes_attacks_and_blocks_are_marked_and_named(client):
    page = client.get("/play?n=4&queens=a3,b2&blocked=d4").text
    (grid,) = grids(page)
    assert (marked(grid, "clash"), marked(grid, "blocked")) == ([(1, 0), (2, 1)], [(0, 3)])
    assert [(r, c) for r in range(4) for c in range(4) if not grid[r][c]] == [(0, 2), (3, 3)]
    assert "a3 and b2 share a diagonal" in verdict(page)
    assert 'aria-label="d4, blocked"' in page
    assert client.get("/api/play?n=4&queens=a3,b2").json["conflicts"] == [[[1, 0], [2, 1]]]


@pytest.mark.parametrize(
    "query",
    [
        "n=6&queens=b1,c2",
        "n=17&queens=b1,c2,e3,g4",
        "n=8&queens=a8,c7,e6,b5,d4",
        "n=4&queens=a1&blocked=b4,c4",
        "n=10&puzzle=5&queens=a1,b1,c1",
    ],
)
def test_following_the_hints_mends_and_finishes(client, query):
    url = f"/play?{query}"
    for _ in range(25):
        page = client.get(f"{url}&hint=1").text
        n, ringed = len(grids(page)[0]), marked(grids(page)[0], "trial")
        if not ringed:
            break
        assert set(re.findall(r"\b[a-z]\d+", verdict(page).partition("Hint")[2])) == set(
            names(n, ringed).split(",")
        )
        url = (
            href(page, 'id="follow-hint"')
            or client.get(f"{url}&toggle={names(n, ringed)}").location
        )
    assert "Solved!" in verdict(page)
    assert boards_on(client.get(link(page, f"for n={n}")).text)[0] == boards_on(page)[0]


def test_finishing_says_which_solution(client):
    assert "solution 2 for n=4" in verdict(client.get("/play?n=4&queens=a3,b1,c4,d2").text)


def test_out_of_time_is_a_bound_or_undecided(client, tmp_path):
    twin = client.get("/api/play?n=27&queens=aa1&counts=1").json
    assert twin["completable"]
    assert twin["completion_count"] is twin["square_counts"] is None
    assert "At least" in verdict(client.get("/play?n=27").text)
    hurried = build_app(Settings(data_dir=tmp_path, search_seconds=1e-9)).test_client()
    assert hurried.get("/api/play?n=27").json["completable"] is None
    assert "Undecided" in verdict(hurried.get("/play?n=27&hint=1&show=1").text)


def test_a_puzzle_has_its_own_address(client):
    url = client.get(href(client.get("/play?n=8&queens=a1&counts=1").text, 'id="puzzle"')).location
    made = puzzle(8, int(re.fullmatch(r"/play\?n=8&puzzle=(\d+)", url)[1]))
    twin, page = client.get(f"/api{url}").json, client.get(url).text
    assert (twin["given"], twin["completion_count"]) == (list(map(list, made.given)), 1)
    assert marked(grids(page)[0], "given") == marked(grids(page)[0], "queen") == list(made.given)
    assert client.get(f"/api{href(page, 'id=.puzzle')}").json["given"] != twin["given"]


def test_a_puzzle_keeps_its_answer_until_asked(client):
    made = puzzle(8, 1)
    right = [square for square in made.position.open_squares() if square in made.solved.queens]
    wrong = [square for square in made.position.open_squares() if square not in right]
    urls = [f"/play?n=8&puzzle=1&queens={names(8, squares[:1])}" for squares in (right, wrong)]
    pages = [client.get(url).text for url in urls]
    assert words(pages[0]) == words(pages[1])
    assert pages[0].count("<a ") == pages[1].count("<a ")
    assert pages[0].count("href=") == pages[1].count("href=")
    assert "No solution" in verdict(client.get(href(pages[1], 'id="hint"')).text)
    assert boards_on(client.get(href(pages[1], 'id="show"')).text)[1:] == [made.solution]


def test_a_sheet_and_its_key(client):
    url = client.get("/play/sheet?n=9&count=5").location
    page = client.get(url).text
    givens = [tuple(marked(grid, "queen")) for grid in grids(page.partition('id="key"')[0])]
    key = boards_on(page.partition('id="key"')[2])
    assert len(set(givens)) == len(set(key)) == 5
    assert [list(completions(9, given)) for given in givens] == [[board] for board in key]
    last = html.unescape(re.findall(r'class="caption" href="([^"]*)"', page)[4])
    assert marked(grids(client.get(last).text)[0], "given") == list(givens[4])
    assert "Only 8 different" in words(client.get("/play/sheet?n=4&puzzle=1&count=9").text)


def test_the_picture_stands_alone(client):
    page = client.get("/play?n=8&queens=a8,b7&blocked=c1").text
    response = client.get(href(page, 'id="svg"'))
    picture = ElementTree.fromstring(response.data)
    uses = [
        (use.get("{http://www.w3.org/1999/xlink}href"), int(use.get("y")), int(use.get("x")))
        for use in picture.findall("{*}use")
    ]
    assert response.mimetype == "image/svg+xml"
    assert {use for use in uses if use[0] != "#clash"} == {
        ("#queen", 0, 0),
        ("#queen", 100, 100),
        ("#blocked", 700, 200),
    }
    assert {use[0] for use in uses} <= {f"#{node.get('id')}" for node in picture.iter()}
    assert client.get("/play.svg?n=8&puzzle=1").text.count('"#given"') == len(puzzle(8, 1).given)


def test_a_pasted_grid(client):
    assert (
        client.post("/play/grid", data={"grid": CSES}).location == "/play?n=8&blocked=c6,f3,g3,d2"
    )
    swapped = {"grid": "Q*\n*.", "swapped": "1"}
    assert client.post("/play/grid", data=swapped).location == "/play?n=2&queens=a2&blocked=b1"


@pytest.mark.parametrize("text", ["", CSES])
def test_switching_language_keeps_the_grid(client, text):
    page = client.post("/play/grid?lang=zh", data={"grid": text, "swapped": "1", "draft": "1"}).text
    assert ("皇后" in page, f"\n{text}</textarea>" in page, " checked>" in page) == (True,) * 3


@pytest.mark.parametrize(
    ("text", "said"), [(f"\n{CSES[:-9]}", "not square"), ("</textarea><b>", "no grid")]
)
def test_a_bad_grid_is_handed_back(client, text, said):
    response = client.post("/play/grid", data={"grid": text})
    assert (response.status_code, said in words(response.text)) == (400, True)
    kept = re.search(r"<textarea[^>]*>\n(.*?)</textarea>", response.text, re.DOTALL)[1]
    assert html.unescape(kept) == text


@pytest.mark.parametrize(
    ("url", "said", "kept"),
    [
        ("/play?n=0", "from 1 to 27", "0"),
        ("/play?n=28", "up to n=27", "28"),
        ("/play?n=8&queens=i1", "a1 to h8", "i1"),
        ("/play?n=8&blocked=44", "not a square", "44"),
        ("/play?n=8&queens=b4,c6&blocked=c6", "c6", "b4,c6"),
        ("/play?n=8&mode=x", "not a choice", "x"),
        ("/play?n=8&puzzle=abc", "not a whole number", "abc"),
        ("/play?n=17&puzzle=1", "n=4 to 16", "17"),
        (f"/play?n=4&puzzle=1&blocked={names(4, puzzle(4, 1).given)}", "blocked", "1"),
        ("/play/sheet?n=3", "n=4 to 16", "3"),
        ("/play/sheet?n=8&count=37", "1 to 36", "37"),
        ("/play.svg?n=8&queens=z9", "a1 to h8", "z9"),
    ],
)
def test_refusals(client, url, said, kept):
    response = client.get(url)
    assert (response.status_code, said in words(response.text)) == (400, True)
    assert f'value="{kept}"' in response.text


def test_the_board_appears_while_the_server_starts_and_the_twin_waits(app, client, monkeypatch):
    app.extensions["nqueens"].is_starting = True
    with monkeypatch.context() as patch:
        patch.setattr("nqueens.web.play.view.survey", None)
        page = client.get("/play?n=16&queens=a1&counts=1&hint=1&show=1").text
    assert (marked(grids(page)[0], "queen"), "data-poll" in page) == ([(15, 0)], True)
    assert "just started" in words(page)
    assert not re.search("Undecided|too many|No solution", words(page))
    assert client.get("/api/play?n=16&queens=a1").json["completion_count"] == 436_228
    assert "92 solutions" in words(client.get("/play?n=8").text)


def test_a_hint_makes_clicks_move_queens(client):
    assert client.get("/play?n=8&mode=block&hint=1").location == "/play?n=8&hint=1"
    unblocking = client.get("/play?n=4&blocked=b4,c4&mode=block&hint=1")
    assert (unblocking.status_code, "Hint: unblock" in words(unblocking.text)) == (200, True)


def test_after_a_count_every_page_of_the_empty_board_s_list_has_numbers(app, client):
    app.extensions["nqueens"].catalog.numbering(17)
    page = client.get("/play?n=17&show=1").text
    for way, first in ("Next", 13), ("Next", 25), ("Previous", 13), ("Previous", 1):
        page = client.get(link(page, way)).text
        assert f"Solutions {first} to {first + 11} of 95,815,104" in words(page)
        assert f"<b>{first}</b>" in page
    assert "95,815,104 solutions to choose from" in verdict(page)
    assert client.get("/api/play?n=17").json["completion_count"] == TOTALS[17]


@pytest.mark.parametrize("n", [1, 3, 17])
@pytest.mark.parametrize("path", ["/play", "/play.svg", "/play/sheet"])
def test_puzzles_of_other_sizes_are_refused(client, path, n):
    response = client.get(f"{path}?n={n}&puzzle=1")
    assert response.status_code == 400
    assert "There are puzzles for n=4 to 16" in words(response.text)
