from dataclasses import replace

import pytest

from nqueens import completions, fundamental_solutions, one_solution, solve_n_queens
from nqueens.notation import square_names
from nqueens.solving.exports import FORMATS
from nqueens.web import download
from tests.helpers import drawn, link, words


@pytest.mark.parametrize("n", range(1, 13))
def test_leetcode_parses_to_the_answer(client, n):
    assert client.get(f"/download?n={n}&format=leetcode").json == solve_n_queens(n)
    fundamental = client.get(f"/download?n={n}&format=leetcode&fundamental=1").json
    assert fundamental == [drawn(board) for board in fundamental_solutions(n)]


def test_it_is_a_streamed_attachment(client):
    with client.get(link(client.get("/solutions?n=14").text, "CSV")) as response:
        assert response.is_streamed
        assert response.headers["Content-Disposition"] == "attachment; filename=queens-14-csv.csv"
        assert response.text.endswith("\n365596,13,11,9,7,2,4,1,10,0,5,12,8,6,3\n")


def test_a_large_solution_downloads_as_columns(client):
    url = link(client.get("/solution?n=100000&seed=2").text, "Download")
    assert tuple(map(int, client.get(url).text.split(","))) == one_solution(100_000, seed=2)


def test_a_position_downloads(client):
    response = client.get("/download?n=8&blocked=c6,f3,g3,d2")
    assert len(response.json) == 65
    assert response.headers["Content-Disposition"].endswith("queens-8-position-leetcode.json")
    assert client.get("/download?n=8&queens=a1,b2").json == []
    assert len(client.get("/download?n=8&queens=&blocked=").json) == 92


@pytest.mark.parametrize("n", [15, 16, 17, 27])
def test_a_large_position_downloads_if_its_solutions_are_few(client, n, monkeypatch):
    queens = list(enumerate(one_solution(n)))[11:]
    url = f"/download?n={n}&queens={','.join(square_names(n, queens))}"
    boards = [drawn(board) for board in completions(n, queens)]
    monkeypatch.setattr(download, "POSITION_DOWNLOAD", len(boards))
    assert client.get(url).json == boards
    monkeypatch.setattr(download, "POSITION_DOWNLOAD", len(boards) - 1)
    assert client.get(url).status_code == 400


def test_a_position_that_is_slow_to_search_leads_to_the_command(client, monkeypatch):
    monkeypatch.setattr(download, "_SEARCH_BUDGETS", 0)
    page = client.get("/download?n=27&queens=B4&blocked=aa1+c2&format=fen").text
    assert "nqueens solve 27 --format fen --queens b4 --blocked c2,aa1" in words(page)
    assert link(page, "See the position") == "/play?n=27&queens=b4&blocked=c2,aa1"


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("n=15&format=fen&fundamental=1", "nqueens solve 15 --format fen --fundamental"),
        ("n=5000&format=text", "nqueens solve 5000 --format text"),
        ("n=200&format=fen", "Above n=100, a board downloads only as a list of columns."),
        ("n=30&symmetric=1", "up to n=20. A solution for n=30"),
        ("n=8&format=xml", "leetcode, columns, csv, text, fen"),
        ("n=8&queens=a1&fundamental=1", "fundamental"),
        ("n=8&queens=a1&symmetric=1", "symmetric"),
        ("n=21&symmetric=1&format=fen", "nqueens solve 21 --format fen --symmetric"),
        ("n=28&blocked=a1", "n=27"),
        ("n=8&queens=c2&blocked=c2", "c2"),
        ("n=8&blocked=z9", "z9"),
    ],
)
def test_refusals(client, query, said):
    response = client.get(f"/download?{query}")
    assert (response.status_code, said in words(response.text)) == (400, True)


def test_a_new_format_needs_only_its_row(client, monkeypatch):
    monkeypatch.setitem(
        FORMATS, "tsv", replace(FORMATS["columns"], title=lambda: "Tabs", between_rows="\t")
    )
    for page in "/solutions?n=4", "/play?n=4&queens=b4&show=1":
        assert client.get(link(client.get(page).text, "Tabs")).text.startswith("1\t3\t0\t2\n")


@pytest.mark.parametrize("query", ["n=12", "n=13&fundamental=1", "n=15", "n=16&fundamental=1"])
def test_a_symmetric_csv_has_the_page_s_numbers(client, query):
    query += "&symmetric=1"
    response = client.get(link(client.get(f"/solutions?{query}").text, "CSV"))
    twin = client.get(f"/api/solutions?{query}").json
    rows = [list(map(int, row.split(","))) for row in response.text.split()[1:]]
    assert len(rows) == twin["total"]
    assert rows[:24] == [[entry["number"], *entry["board"]] for entry in twin["solutions"][:24]]
    last = client.get(f"/api/solution?board={','.join(map(str, rows[-1][1:]))}").json
    assert rows[-1][0] == last["number"]
    assert "symmetric-csv.csv" in response.headers["Content-Disposition"]


def test_symmetric_boards_download_past_n_16_without_numbers(client):
    rows = client.get("/download?n=17&symmetric=1&format=csv").text.split()[1:]
    assert (len(rows), {row[0] for row in rows}) == (8152, {","})
