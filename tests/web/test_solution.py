import math
import re
from xml.etree import ElementTree

import pytest

from nqueens import one_solution, solutions, symmetries
from nqueens.checking.reading import read_text
from nqueens.solving.paging import just_before
from nqueens.solving.single import solution_columns
from tests.helpers import boards_on, brute_force, grids, link, marked, thumbnails, words


def test_a_thumbnail_leads_to_its_page(client):
    assert 'href="/solution?n=4&amp;number=1"' in client.get("/solutions?n=4").text
    page = client.get("/solution?n=4&number=1").text
    for text in '[".Q..","...Q","Q...","..Q."]', "1,3,0,2", "a2, b4, c1, d3", "1Q2/3Q/Q3/2Q1 w":
        assert text in words(page)
    assert (link(page, "Previous"), link(page, "Next")) == (None, "/solution?n=4&number=2")


def test_images_are_drawn_and_one_is_fundamental(client):
    board = brute_force(8)[50]
    page = client.get("/solution", query_string={"board": ", ".join(map(str, board))}).text
    assert "Solution 51 of 92" in words(page)
    assert sorted(boards_on(page)[1:]) == symmetries(board)
    (starred,) = [item for item in page.split("<li>") if "★ fundamental" in item]
    assert boards_on(starred) == symmetries(board)[:1]


def test_neighbours_without_a_numbering(client):
    first = client.get("/solution?n=25").text
    second = client.get(link(first, "Next")).text
    assert boards_on(second)[0] == next(solutions(25, after=boards_on(first)[0]))
    assert boards_on(client.get(link(second, "Previous")).text)[0] == next(solutions(25))
    assert link(first, "Previous") is None


def test_random_reaches_every_solution(client):
    seen = {client.get("/solution?n=6&number=random").location for _ in range(200)}
    assert seen == {f"/solution?n=6&number={number}" for number in range(1, 5)}


def test_a_board_that_is_no_solution_names_the_clash(client):
    response = client.get("/solution?board=2,0,1,3")
    assert response.status_code == 400
    assert "a3 and b2 share a diagonal" in words(response.text)
    assert marked(grids(response.text)[0], "clash") == [(1, 0), (2, 1)]


@pytest.mark.parametrize("url", ["/solution.svg", "/api/solution"])
def test_the_picture_and_the_twin_read_back(client, url):
    response = client.get(f"{url}?n=8&number=3")
    assert read_text(response.data).parts[0].arrangements[0].columns == brute_force(8)[2]


def test_the_picture_has_its_queens(client):
    uses = ElementTree.fromstring(client.get("/solution.svg?board=1,3,0,2").data).findall("{*}use")
    assert [(int(use.get("y")), int(use.get("x"))) for use in uses] == list(enumerate((1, 3, 0, 2)))


@pytest.mark.parametrize("n", [28, 100])
def test_one_whole_grid_and_another(client, n):
    page = client.get(f"/solutions?n={n}").text
    assert (boards_on(page), len(page) < 300_000) == ([one_solution(n)], True)
    assert boards_on(client.get(link(page, "Another")).text) == [one_solution(n, seed=1)]
    assert client.get(f"/api/solutions?n={n}").json["solutions"] == [
        {"number": None, "board": list(one_solution(n))}
    ]


@pytest.mark.parametrize("n", [101, 1_000_000])
def test_the_window_shows_the_board_and_moves_without_solving_again(client, n):
    board = one_solution(n, seed=5)
    solved = solution_columns.cache_info().misses
    for query in "", "&row=77&column=", "&row=&column=60", f"&row={n}":
        page = client.get(f"/solution?n={n}&seed=5{query}").text
        (grid,) = grids(page)
        top, left = (
            int(words(page).split(name)[1].split()[0].replace(",", "")) - 1
            for name in ("Rows ", "and columns ")
        )
        inside = [(r, board[top + r] - left) for r in range(20) if 0 <= board[top + r] - left < 20]
        assert marked(grid, "queen") == inside
        assert marked(grid, "trial")[0] in inside
        assert len(page.encode()) < 300_000
    assert solution_columns.cache_info().misses == solved
    assert "columns 1 to 20" in words(client.get(f"/solution?n={n}&row=1&column=1").text)
    assert client.get(f"/solution?n={n}&row={n + 1}").status_code == 404


def test_the_window_moves_by_links(client):
    page = client.get("/solution?n=500&row=1&column=1").text
    assert link(page, "↑") is None
    page = client.get(link(client.get(link(page, "↓")).text, "→")).text
    assert "Rows 11 to 30 from the top, and columns 11 to 30" in words(page)


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("n=8&number=93", 404),
        ("n=3", 404),
        ("n=2&seed=1", 404),
        ("n=2&number=random", 404),
        ("n=18&number=2", 409),
        ("n=40&number=1", 400),
        ("n=5&board=1,3,0,2", 400),
        ("board=", 400),
    ],
)
def test_refusals(client, query, status):
    response = client.get(f"/api/solution?{query}")
    assert (response.status_code, list(response.json)) == (status, ["error"])


def number_on(page):
    return int(re.search(r"<title>Solution (\d+)", page)[1])


def test_a_board_keeps_the_fundamental_view(client):
    listing = client.get("/solutions?n=8&fundamental=1").text
    url, numbers = thumbnails(listing)[0], []
    while url:
        page = client.get(url).text
        numbers.append(number_on(page))
        assert f"Fundamental solution {len(numbers)} of 12" in words(page)
        assert boards_on(client.get(link(page, "See it in the list")).text) == boards_on(listing)
        url = link(page, "Next")
    assert numbers == [1, 2, 5, 6, 7, 8, 9, 10, 11, 14, 17, 18]
    assert number_on(client.get(link(page, "Previous")).text) == 17
    assert number_on(client.get(link(page, "Random"), follow_redirects=True).text) in numbers


def test_a_later_fundamental_page_says_where_it_is(client):
    first = client.get("/solutions?n=11&fundamental=1").text
    second = client.get(link(first, "Next")).text
    size = len(boards_on(first))
    assert f"Showing {size + 1} to {2 * size}." in words(second)
    board = client.get(thumbnails(second)[1]).text
    assert f"Fundamental solution {size + 2} of 341" in words(board)
    assert f"Showing {size + 2} to" in words(client.get(link(board, "See it in the list")).text)


@pytest.mark.parametrize("n", [1, 8, 13, 17, 21, 27])
def test_a_board_is_found_again_in_its_list(client, n):
    for url in thumbnails(client.get(f"/solutions?n={n}").text)[-1], f"/solution?n={n}&seed=1":
        page = client.get(url).text
        assert boards_on(page)[0] in boards_on(client.get(link(page, "See it in the list")).text)


def test_an_uncounted_board_keeps_the_number_of_its_thumbnail(client):
    second = thumbnails(client.get("/solutions?n=21").text)[1]
    assert number_on(client.get(second).text) == 2


@pytest.mark.parametrize("board", brute_force(6) + brute_force(7))
def test_a_list_can_start_at_any_board(board):
    assert next(solutions(len(board), after=just_before(board))) == board


def test_another_is_never_the_board_just_left(client):
    seeded = client.get("/solution?n=50&seed=1").text
    turned = client.get(link(seeded, "Turned right")).text
    another = client.get(link(turned, "Another")).text
    assert len({boards_on(page)[0] for page in (seeded, turned, another)}) == 3


@pytest.mark.parametrize("turned", [False, True])
def test_a_dense_grid_can_be_seen_closely(client, turned):
    whole = client.get("/solution?n=60&seed=1").text
    if turned:
        whole = client.get(link(whole, "Turned right")).text
    close = client.get(link(client.get(link(whole, "Zoom in")).text, "↓")).text
    assert len(grids(close)[0]) == 20
    assert boards_on(client.get(link(close, "See the whole board")).text) == boards_on(whole)


@pytest.mark.parametrize(("row", "column"), [(1, 500), (250, 250), (100, 203), (500, 1)])
def test_the_window_goes_to_the_nearest_queen(client, row, column):
    queens = [(r + 1, c + 1) for r, c in enumerate(one_solution(500))]
    moved = client.get(f"/solution?n=500&row={row}&column={column}&move=nearest").location
    nearest = min(queens, key=lambda queen: math.dist(queen, (row, column)))
    assert moved == "/solution?n=500&row={}&column={}".format(*nearest)


def test_moves_are_made_in_order(client):
    moved = client.get("/solution?n=500&row=1&column=1&move=up,down,down,right,left,right")
    assert moved.location == "/solution?n=500&row=31&column=21"
    assert client.get("/solution?n=500&move=next,next,previous").location.endswith("=2&column=4")
    assert client.get("/solution?n=500&move=sideways").status_code == 400


@pytest.mark.parametrize(
    ("query", "symmetry", "said"),
    [
        ("n=8", "none", "has no symmetry. Its 4 turns"),
        ("n=8&number=14", "half-turn", "it has 4 forms"),
        ("n=4", "quarter-turn", "it has 2 forms"),
        ("n=1", "all", "it has 1 form."),
        ("n=1000", "half-turn", "it has 4 forms"),
        ("n=1000&seed=1", "none", "it has 8 forms"),
    ],
)
def test_a_board_says_its_symmetry(client, query, symmetry, said):
    assert client.get(f"/api/solution?{query}").json["symmetry"] == symmetry
    assert said in words(client.get(f"/solution?{query}").text)


@pytest.mark.parametrize(("n", "total"), [(9, 16), (17, 8152)])
def test_a_board_keeps_the_symmetric_view(client, n, total):
    listed = boards_on(client.get(f"/solutions?n={n}&symmetric=1").text)
    first = client.get(f"/solution?n={n}&symmetric=1").text
    second = client.get(link(first, "Next")).text
    assert [boards_on(first)[0], boards_on(second)[0]] == listed[:2]
    assert f"Symmetric solution 2 of {total:,}" in words(second)
    assert link(second, "See it in the list") == f"/solutions?n={n}&symmetric=1"
    chosen = client.get(link(second, "Random"), follow_redirects=True).text
    assert "Symmetric solution" in words(chosen)
    assert "no symmetry" not in words(chosen)


@pytest.mark.parametrize(
    ("query", "name", "file"),
    [
        ("n=8&number=14", "Solution 14 of 92 for n=8", "queens-8-14"),
        ("n=8&number=14&fundamental=1", "Solution 14 of 92 for n=8", "queens-8-14"),
        ("n=8&symmetric=1", "Solution 14 of 92 for n=8", "queens-8-14"),
        ("n=17&symmetric=1", "Symmetric solution 1 of 8,152 for n=17", "queens-17-symmetric-1"),
        ("n=21&symmetric=1", "A symmetric solution for n=21", "queens-21-symmetric"),
        ("n=30", "A solution for n=30", "queens-30"),
    ],
)
def test_a_board_has_one_name(client, query, name, file):
    page = client.get(f"/solution?{query}").text
    assert words("<main>" + re.search(r"<h1.*?</h1>", page, re.DOTALL)[0]) == name
    assert f"<title>{name} ·" in page
    assert f'download="{file}.svg"' in page
