import html
import io
import json

import pytest

from nqueens import solve_n_queens
from tests.helpers import boards_on, brute_force, drawn, grids, link, marked, words


def twin(client, text, query=""):
    # As curl sends a body unless told otherwise.
    return client.post(
        f"/api/check?{query}", data=text, content_type="application/x-www-form-urlencoded"
    )


@pytest.mark.parametrize(
    ("text", "query", "correct", "verdicts", "missing"),
    [
        ("2 0 3 1\n1 3 0 2", "", True, ["valid", "valid"], 0),
        ("1 3 0 2", "", True, ["valid"], 1),
        ("1 3 0 2\n1 3 0 2", "", False, ["valid", "duplicate"], 1),
        ("1 3 0 2\n2 0 3 1\n0 1 2 3", "", False, ["valid", "valid", "invalid"], 0),
        ('["QQ..","....","Q...","..Q."]', "", False, ["invalid"], 2),
        ("b4 d5", "n=8", False, ["incomplete"], 92),
        ("[]", "n=2", True, [], 0),
        ("[]", "n=4", False, [], 2),
        (str([*range(1, 30, 2), *range(0, 30, 2)]), "", True, ["valid"], None),
    ],
)
def test_verdicts(client, text, query, correct, verdicts, missing):
    result = twin(client, text, query).json
    assert (result["correct"], result["missing"]) == (correct, missing)
    assert [board["verdict"] for board in result["boards"]] == verdicts


def test_the_page_draws_each_kind_of_fault(client):
    first, second, *missing = brute_force(6)
    answer = [drawn(first), drawn((0, 2, 4, 1, 3, 5)), drawn(second), drawn(first), ["......"] * 6]
    page = client.post("/check", data={"text": json.dumps(answer)}).text
    assert words(page).startswith("Wrong: this is not the complete right answer for n=6.")
    assert boards_on(page) == [(0, 2, 4, 1, 3, 5), (), first, *missing]
    assert marked(grids(page)[0], "clash") == [(0, 0), (5, 5)]
    for said in "a6 and f1 share a diagonal", "it repeats board 1", "it has 0 queens, not 6":
        assert said in words(page)


def test_a_single_board_opens_in_play_and_reads_either_way(client):
    page = client.post("/check", data={"text": "0 2 4 1 3"}).text
    assert words(page).startswith("Right")
    assert boards_on(client.get(link(page, "Open in Play")).text) == [(0, 2, 4, 1, 3)]
    assert 'formaction="/check?by=column"' in page
    other = client.post("/check?by=column", data={"text": "0 2 4 1 3", "by": "row"}).text
    assert boards_on(other)[0] == (0, 3, 1, 4, 2)


def test_the_whole_of_n12_pasted_or_uploaded(client):
    text = json.dumps(solve_n_queens(12), indent=2)
    for form in {"text": text}, {"file": (io.BytesIO(text.encode()), "<i>.txt")}:
        page = client.post("/check", data=form, content_type="multipart/form-data").text
        assert words(page).startswith("Right: this is the complete answer for n=12.")
        assert "<i>" not in page


@pytest.mark.parametrize(
    ("form", "status", "said"),
    [
        ({"text": "\n.Q..\n...Q\nQ..\n..Q.\n</textarea>"}, 400, "line 4"),
        ({"text": "1 3 0 2", "n": "four"}, 400, "1 to 1,000,000"),
        ({"text": "1 3 0 2", "by": "diagonal"}, 400, "row or column"),
        ({"text": "Q" * (2**23 + 1)}, 413, "8 MiB"),
    ],
)
def test_a_refusal_keeps_what_was_typed(client, form, status, said):
    response = client.post("/check", data=form)
    assert (response.status_code, said in words(response.text)) == (status, True)
    assert response.text.count("</textarea>") == 1
    assert f">\n{form['text']}</textarea>" in html.unescape(response.text)
    assert f'value="{form.get("n", "")}"' in response.text


def test_the_twins_refusals(client):
    assert twin(client, b"Q" * 20_000_000).status_code == 413
    assert "binary" in twin(client, bytes(range(256))).json["error"]
    assert client.get("/api/check").status_code == 405


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[".Q..","...Q","Q...","..Q."]', "Right: this board"),
        ("[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]", "Right: this board"),
        ('[[".Q..","...Q","Q...","..Q."]]', "Wrong: this is not the complete"),
        ('Input\nn =\n4\nOutput\n[]\nExpected\n[[".Q.."]]', "2 of 2 solutions are missing"),
        ("[[3,3,3,3],[3,3,3,3]]", "copy each board"),
        ("[[3,2,1,0],[1,3,0,2],[2,1,3,0]]", "along a ↗ diagonal"),
        ("[[0,1,2,3],[1,3,0,2],[1,2,0,3]]", "along a ↘ diagonal"),
        ('[".Q..","...Q","Q...","..Q.","..Q.","Q...","...Q",".Q.."]', "LeetCode itself takes"),
        ('[".QQ.","Q..Q","Q..Q",".QQ."]', "it has 8 queens, not 4"),
    ],
)
def test_it_points_to_the_bug(client, text, said):
    assert said in words(client.post("/check", data={"text": text}).text)


def test_mixed_faults_get_no_guess(client):
    page = client.post("/check", data={"text": "[[3,2,1,0],[0,1,2,3]]"}).text
    assert "Does your program" not in page
