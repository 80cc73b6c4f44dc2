import pytest

from nqueens import fundamental_solutions, one_solution, solve_n_queens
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


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("n=15&format=fen&fundamental=1", "nqueens solve 15 --format fen --fundamental"),
        ("n=5000&format=text", "nqueens solve 5000 --format text"),
        ("n=8&format=xml", "Choose leetcode, columns, csv, text, fen"),
    ],
)
def test_refusals(client, query, said):
    response = client.get(f"/download?{query}")
    assert (response.status_code, said in words(response.text)) == (400, True)
