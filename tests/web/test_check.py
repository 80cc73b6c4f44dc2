import html
import io
import json
import re
from itertools import permutations

import pytest

from nqueens import solve_n_queens
from nqueens.web.problems import Problem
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
    assert words(page).startswith("Wrong: 2 of 5 boards are not solutions for n=6.")
    assert boards_on(page)[2:] == [(0, 2, 4, 1, 3, 5), (), first, *missing, first, second]
    assert marked(grids(page)[2], "clash") == [(0, 0), (5, 5)]
    for said in (
        "row 5, column 5 shares a diagonal with the one at row 0, column 0",
        "It repeats board 1",
        "It has 0 queens, not 6",
    ):
        assert said in words(page)


@pytest.mark.parametrize(
    ("text", "said", "labels"),
    [
        ("a1 b3 c2 d4", "The queens on b3 and c2 share a diagonal", "4321abcd"),
        (
            "2 4 3 1",
            "row 3, column 3 shares a diagonal with the one at row 2, column 4",
            "12341234",
        ),
        (
            "1 3 2 0",
            "row 2, column 2 shares a diagonal with the one at row 1, column 3",
            "01230123",
        ),
    ],
)
def test_a_clash_is_told_in_the_user_s_own_coordinates(client, text, said, labels):
    page = client.post("/check", data={"text": text}).text
    assert said in words(page)
    assert "".join(re.findall(r"<span>(\w)</span>", page)) == labels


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
        ({"text": "1 3 0 2", "by": "diagonal"}, 400, "row, column"),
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
    assert "control characters" in twin(client, bytes(range(256))).json["error"]
    assert client.get("/api/check").status_code == 405


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[".Q..","...Q","Q...","..Q."]', "Right: this board"),
        ("[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]", "Right: this board"),
        ('[[".Q..","...Q","Q...","..Q."]]', "Wrong: 1 of 2 solutions is missing for n=4."),
        ('Input\nn =\n4\nOutput\n[]\nExpected\n[[".Q.."]]', "2 of 2 solutions are missing"),
        (
            str([[list(row) for row in rows] for rows in solve_n_queens(4)]),
            "Right boards for n=4, but in",
        ),
        (
            "1 3 5 0 2 4\n2 5 1 4 0 3\nTotal: 4",
            "Part of the answer for n=6: the total and the boards",
        ),
        ("n = 8: 91", "Wrong: the total for n=8 is not 91."),
        ("4 2\n5 10\n6 5\n7 41", "Wrong for n=6 and 7."),
        ("n = 20: 5", "The published one is 39,029,188,884"),
        ("0 1 2 3", "The board has 6 attacking pairs."),
        ("def solve(n):\n    pass", "nqueens judge solution.py"),
        ('[".Q..","...Q","Q...","..Q.","..Q.","Q...","...Q",".Q.."]', "LeetCode accepts only"),
        ('[".QQ.","Q..Q","Q..Q",".QQ."]', "It has 8 queens, not 4"),
    ],
)
def test_it_points_to_the_bug(client, text, said):
    assert said in words(client.post("/check", data={"text": text}).text)


def test_the_twin_gives_the_total_the_causes_and_the_ignored_lines(client):
    result = twin(
        client, 'Mine:\n[["....","....","....","...."],["....","....","....","...."]]\nTotal: 2'
    ).json
    assert (result["stated_total"], result["ignored"], result["parts"]) == (2, [1], [])
    assert result["causes"][0] == "no-copy"


def test_the_twin_has_a_result_for_each_size(client):
    result = twin(client, "n=4: [[1,3,0,2],[2,0,3,1]]\nn=5: []").json
    assert (result["n"], result["correct"]) == (None, False)
    assert [(part["n"], part["correct"]) for part in result["parts"]] == [(4, True), (5, False)]


def test_too_many_lines_is_too_large(client):
    assert twin(client, "\n" * 750_001).status_code == 413


@pytest.mark.parametrize(
    "address", ["solution?n=8&number=5", "solutions?n=6", "solutions?n=40", "solution?n=30&seed=1"]
)
def test_our_own_json_reads_back(client, address):
    assert twin(client, client.get(f"/api/{address}", follow_redirects=True).data).json["correct"]


def fields(page):
    """What a browser would send from this page's form."""
    found = re.findall(r'<input [^>]*?name="(\w+)"[^>]*? value="([^"]*)"', page)
    text = re.search(r"<textarea[^>]*>\n(.*)</textarea>", page, re.DOTALL)[1]
    return {name: html.unescape(value) for name, value in [*found, ("text", text)]}


def send(client, page, **changes):
    return client.post("/check", data=fields(page) | changes).text


def upload(text, name="answer.txt"):
    return io.BytesIO(text.encode()), name


def test_an_n_that_came_along_gives_way_but_a_typed_one_does_not(client):
    start = client.get("/check?n=3").text
    assert start.count('name="n"') == 1
    assert words(send(client, start, text="[]")).startswith(
        "Right: this is the complete answer for n=3"
    )
    other = send(client, start, text="1 3 0 2")
    assert (words(other)[:5], fields(other)["n"]) == ("Right", "4")
    assert "you gave n=5" in words(send(client, start, text="1 3 0 2", n="5"))
    refused = send(client, start, text="hello")
    assert (fields(refused)["n"], 'href="/play?n=3"' in refused) == ("3", True)


def test_the_box_holds_the_text_that_was_checked(client):
    first = send(client, client.get("/check").text, file=upload("1 3 0 2"))
    second = send(client, first, file=upload("0 1 2 3"))
    assert (words(second)[:5], fields(second)["text"]) == ("Wrong", "0 1 2 3")
    pasted = send(client, second, text="2 0 3 1", file=upload("0 1 2 3", "old.txt"))
    assert words(pasted).startswith("Right")
    assert "not the file “old.txt”" in words(pasted)


def test_every_faulty_and_missing_board_can_be_reached(client):
    wrong = list(permutations(range(7)))[:30]
    page = send(client, client.get("/check").text, text=str(wrong))
    seen = set(boards_on(page)[2:])  # after the two facts
    for name in "invalid-7", "missing-7":
        turned = page
        while onward := re.search(rf'name="{name}" value="(\d+)">Next', turned):
            turned = send(client, turned, **{name: onward[1]})
            seen.update(boards_on(turned)[2:])
    assert seen == {*wrong, *brute_force(7)}


def test_a_file_too_large_for_the_box_is_kept_for_the_next_page(client):
    text = str(list(permutations(range(8)))[:10_000])
    first = send(client, client.get("/check").text, file=upload(text))
    assert fields(first)["text"] == ""
    assert "Board 25 " in words(send(client, first, **{"invalid-8": "24"})).replace(",", " ")
    assert words(send(client, first, text="1 3 0 2")).startswith("Right")
    assert "nothing to check" in words(send(client, first, kept="not base64"))


def test_one_board_has_coordinates_and_no_list_of_what_is_missing(client):
    wrong = client.post("/check", data={"text": "0 1 2 3 4 5 6 7"}).text
    assert ("missing" in words(wrong).lower(), 'class="framed"' in wrong) == (False, True)
    right = client.post("/check", data={"text": "1 3 0 2"}).text
    assert link(right, "Open this solution") == "/solution?board=1,3,0,2"


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Mine\nn = 4\n1 3 0 2\n\n0 1 2 3", ["ignored", "stated", "board", "plain", "problem"]),
        ("1 3 0 2\n<b>2 0 3 1\n2 0 3", ["board", "problem", "plain"]),
        ("1 3 0 2\n<b>2 or 30 or 31", ["board", "doubt"]),
        (
            "Mine\n1 3 0 2\nCache 64 / 128\nI see 3 solutions",
            ["ignored", "board", "doubt", "plain"],
        ),
    ],
)
def test_each_line_is_shown_with_what_became_of_it(client, text, roles):
    page = client.post("/check", data={"text": text}).text
    assert re.findall(r'data-role="(\w+)"', page) == roles
    assert "<b>2" not in page


def test_a_long_text_is_shown_around_its_problem(client):
    page = client.post(
        "/check", data={"text": "1 3 0 2\n" * 900 + "1 3 0\n" + "1 3 0 2\n" * 900}
    ).text
    assert re.search(r'data-role="problem">\s*<th scope="row">901<', page)
    assert page.count("data-role") < 30


@pytest.mark.parametrize(
    "text",
    [
        "| |a|b|c|d|\n|-|-|-|-|-|\n|4| |Q| | |\n|3| | | |Q|\n|2|Q| | | |\n|1| | |Q| |",
        "No. 1\n1 3 0 2\nNo. 2\n2 0 3 1",
        "No. 1\n.Q..\n...Q\nQ...\n..Q.",
        "Finished dev [unoptimized] target(s) in 0.52s\n[[1,3,0,2],[2,0,3,1]]",
        "[[2,4,1,3],[3,1,4,2]]\n(0.02 secs, 1,234,567 bytes)",
    ],
)
def test_rules_and_the_numbers_in_prose_are_no_boards(client, text):
    assert twin(client, text).json["correct"]


@pytest.mark.parametrize(
    ("panel", "said"),
    [
        ("执行出错\nIndexError: list index out of range\nLine 7", "IndexError"),
        ("Traceback (most recent call last):\n  File 'a.py'\nKeyError: 3", "KeyError"),
        ("Time Limit Exceeded\n8 / 9 testcases passed", "too slow"),
    ],
)
def test_a_failed_run_is_named(client, panel, said):
    assert said in twin(client, panel).json["error"]


def offered_sizes(page):
    return [html.unescape(url) for url in re.findall(r'formaction="(/check\?n=[^"]+)"', page)]


@pytest.mark.parametrize(("n", "total", "as_total"), [(12, "14200", "Right"), (8, "2113", "Wrong")])
def test_a_number_that_could_be_a_board_or_a_total_is_asked_about(client, n, total, as_total):
    asked = send(client, client.get(f"/check?n={n}").text, text=total)
    assert ("could be a total, or a board" in words(asked), fields(asked)["n"]) == (True, str(n))
    as_it_came, as_a_board = (
        client.post(url, data=fields(asked)).text for url in offered_sizes(asked)
    )
    assert words(as_it_came).startswith(f"{as_total}: the total for n={n}")
    assert f"not a solution for n={len(total)}" in words(as_a_board)


def test_n_never_changes_silently(client):
    start = client.get("/check?n=8").text
    assert "n was changed from 8 to 4" in words(send(client, start, text="1 3 0 2"))
    assert "n was changed" not in words(send(client, start, text="92"))


@pytest.mark.parametrize("n", ["2", "6"])
def test_an_empty_box_gets_no_verdict(client, n):
    page = send(client, client.get("/check").text, n=n)
    assert ("nothing to check" in words(page), fields(page)["n"]) == (True, n)
    assert twin(client, "", f"n={n}").json["correct"] == (n == "2")  # as our own export is


FOOTED = "1 3 0 2\n2 0 3 1\n\nBuild 17 of 21\nBuild 18 of 21"


def test_a_question_shows_the_boards_marks_the_lines_and_offers_one_button(client):
    asked = send(client, client.get("/check").text, text=FOOTED)
    assert boards_on(asked) == brute_force(4)
    assert re.findall(r'data-role="(\w+)"', asked) == ["board", "board", "plain", "doubt", "doubt"]
    assert asked.count('class="primary"') == 1
    lines = re.search(r'id="without"[^>]* value="([^"]*)"', asked)[1]
    verdict = send(client, asked, ignore=lines)
    assert words(verdict).startswith("Right")
    assert "Checked without lines 4, 5" in words(verdict)
    assert words(send(client, verdict)).startswith("Right")
    # The lines belonged to that text, and to no other.
    for change in {"text": "\n" + FOOTED}, {"file": upload(FOOTED)}:
        assert 'id="without"' in send(client, verdict, **change)


def test_the_twin_names_the_lines_and_takes_them_back(client):
    asked = twin(client, FOOTED)
    assert (asked.status_code, asked.json["lines"]) == (400, [4, 5])
    assert twin(client, FOOTED, "ignore=4,5").json["correct"]
    for text, query in ("hello", ""), (FOOTED, "ignore=x"), ("Q" * 20_000_000, ""):
        assert twin(client, text, query).json["lines"] == []


def test_several_sizes_get_one_diagnosis_that_asks_for_no_size_again(client):
    text = "".join(f"n = {n}\n{[[]] * len(brute_force(n))}\n" for n in (4, 5, 6))
    result = twin(client, text).json
    assert [(part["n"], part["correct"]) for part in result["parts"]] == [
        (n, False) for n in (4, 5, 6)
    ]
    assert result["causes"][0] == "no-copy"
    assert client.post("/check", data={"text": text}).text.count('data-cause="no-copy"') == 1
    page = words(client.post("/check", data={"text": "n=4: []\nn=5: []\nn=6: []"}).text)
    assert not re.search(r"[Tt]ry [^.]*n=[456]", page)


def test_facts_come_first_and_lead_to_the_step_that_decides_them(client):
    page = client.post("/check?code=java", data={"text": "0 2 4 1 3\n0 3 1 2 4"}).text
    bad, missing = grids(page)[:2]
    assert (marked(bad, "trial"), marked(bad, "clash")) == ([(3, 2)], [(2, 1)])
    assert (marked(missing, "trial"), marked(missing, "ghost")) == ([(3, 4)], [(4, 2)])
    links = re.findall(r'href="(/steps\?n=5&amp;step=\d+&amp;code=java)"', page)
    steps = [client.get(f"/api{html.unescape(url)}").json for url in links]
    decisions = [(step["placed"], step["square"], step["outcome"]) for step in steps]
    assert decisions == [([0, 3, 1], [3, 2], "attacked"), ([0, 3, 1], [3, 4], "placed")]


ONE_DIAGONAL = str(
    [p for p in permutations(range(5)) if len({c - r for r, c in enumerate(p)}) == 5]
)


@pytest.mark.parametrize(
    ("text", "evidence"),
    [(ONE_DIAGONAL, "strong"), ("[[0, 2, 4, 1, 3]]", "weak"), ("[]", None), ("7", None)],
)
def test_only_strong_evidence_gets_a_likely_cause_and_a_fix(client, text, evidence):
    assert twin(client, text, "n=5").json["evidence"] == evidence
    page = client.post("/check", data={"text": text, "n": "5"}).text
    assert ("Likely cause" in page, 'class="fix"' in page) == (evidence == "strong",) * 2
    assert ("data-possible" in page) == (evidence == "weak")
    assert ('id="how-to-trace"' in page) == (evidence != "strong")


@pytest.mark.parametrize(
    ("code", "line"), [("python", "return False"), ("java", "Math.abs("), ("cpp", "if (abs(")]
)
def test_the_fix_follows_code(client, code, line):
    page = send(client, client.get(f"/check?code={code}").text, text=ONE_DIAGONAL)
    assert line in re.search(r'class="fix".*?</pre>', page, re.DOTALL)[0]


def test_the_empty_page(client):
    page = client.get("/check").text
    assert (page.count('class="primary"'), "A list of numbers gives" in page) == (1, False)
    assert "How to test a program" in words(page)
    example = html.unescape(re.search(r'name="text" value="([^"]*)"', page)[1])
    verdict = client.post("/check", data={"text": example}).text
    assert ('data-cause="one-diagonal-only"' in verdict, "A list of numbers gives" in verdict) == (
        True,
        True,
    )


@pytest.mark.parametrize(
    ("url", "text", "first"),
    [
        ("/check", "", "Python"),
        ("/check?code=cpp", "", "C++"),
        ("/check?code=cpp", "class Solution {\n  public int f() {", "Java"),
    ],
)
def test_the_way_to_test_a_program_is_in_the_user_s_language(client, url, text, first):
    page = client.post(url, data={"text": text}).text
    assert re.search(r"<details[^>]*?( open)?>\s*<summary>([^<]*)", page).groups() == (
        " open" if text else None,
        first,
    )


def test_n_survives_the_logo_a_bad_board_and_being_mended(client):
    assert link(client.get("/check?n=6").text, "N-Queens") == "/?n=6"
    assert 'href="/play?n=6"' in client.get("/solution?board=0,1,2,3,4,5").text
    refused = client.get("/check?n=abc")
    assert (refused.status_code, fields(refused.text)["n"]) == (400, "abc")
    assert 'action="/solutions"' not in refused.text


def test_an_answer_for_another_n_can_be_checked_as_that(client):
    form = {"text": "0 2 4 1 3", "n": "4"}
    [action] = offered_sizes(client.post("/check", data=form).text)
    assert words(client.post(action, data=form).text).startswith("Right")


def test_a_short_text_cannot_ask_for_a_vast_page(client):
    text = "".join(f"n={n}\n" + "a1 b3\n" * 6 + "a1 b2\n" * 6 for n in range(100, 80, -1))
    response = client.post("/check", data={"text": text})
    assert (response.status_code, len(response.data) < 5_000_000) == (200, True)


def test_text_that_is_too_costly_to_show_is_still_answered(client):
    response = client.post(
        "/check", data={"text": '"' * 9_000_000}, content_type="multipart/form-data"
    )
    assert (response.status_code, len(response.data) < 100_000) == (413, True)


@pytest.mark.parametrize(
    ("gate", "form"),
    [
        ("large_bodies", {"kept": "eJw="}),
        ("searches", {"text": "[]", "n": "16", "missing-16": "9"}),
    ],
)
def test_a_small_form_that_means_much_work_takes_its_turn(app, client, monkeypatch, gate, form):
    def refuse():
        raise Problem(503, "Busy.")

    monkeypatch.setattr(getattr(app.extensions["nqueens"], gate), "enter", refuse)
    assert client.post("/check", data=form).status_code == 503


def test_every_board_of_a_saved_page_is_checked(client):
    picture = client.get("/solutions.svg?n=6").text
    whole = client.post("/api/check", data=picture).json
    assert (whole["correct"], whole["missing"], len(whole["boards"])) == (True, 0, 4)
    spoilt = picture.replace("[4,2,0,5,3,1]", "[0,1,2,3,4,5]")
    assert client.post("/api/check", data=spoilt).json["correct"] is False


@pytest.mark.parametrize(
    ("text", "boards_correct", "headline"),
    [
        (FOOTED, True, "Your 2 boards are all the solutions for n=4. Is"),
        ("1 3 0 2\nI make it 7", True, "Your board is a solution for n=4. Is this your total?"),
        ("1 3 0 2\n0 2 4 1 3\nI make it 7", True, "Your boards are correct for n=4 and 5."),
        ("0 2 1 3\nBuild 17 of 21", False, "Your boards are not the complete, correct answer"),
        ("n=8: 92\nI make it 7", None, "Is this your total?"),
        ("1 3 0 2\n2 0 3 1\n2 O 3 1", None, "Check your answer"),
    ],
)
def test_the_boards_verdict_stands_above_a_question(client, text, boards_correct, headline):
    asked = twin(client, text)
    assert (asked.status_code, "correct" in asked.json) == (400, False)
    assert asked.json["boards_correct"] is boards_correct
    page = words(client.post("/check", data={"text": text}).text)
    assert page.replace("Are these", "Is").startswith(headline)


def test_a_number_on_a_board_s_line_gets_the_boards_verdict_but_no_button(client):
    text = "Printing 3 of them: [[1,3,0,2],[2,0,3,1]]"
    page = client.post("/check", data={"text": text}).text
    assert words(page).startswith("Your 2 boards are all the solutions")
    assert 'id="without"' not in page
    assert (twin(client, text).json["lines"], twin(client, text).json["boards_correct"]) == (
        [],
        True,
    )


@pytest.mark.parametrize(
    "text",
    ["17 30 44", "n = 8\n17 30 44", "I make it 91", "92 solutions, 17 x", "Total: 9\nTotal: 7"],
)
def test_no_button_leaves_nothing_to_check(client, text):
    response = client.post("/check", data={"text": text, "n": "8"})
    assert (response.status_code, 'id="without"' in response.text) == (400, False)
    assert twin(client, text, "n=8").json["lines"] == []


def test_without_scripts_plus_changes_n_and_keeps_the_text_unchecked(client):
    larger = re.search(r'id="larger".*?formaction="(.*?)"', client.get("/check?n=4").text, re.S)
    sent = {"n": "4", "usual_n": "4", "text": "my 92"}
    response = client.post(html.unescape(larger[1]), data=sent)
    assert (response.status_code, "my 92</textarea>" in response.text) == (200, True)
    assert re.search(r'id="n"[^>]* value="5"', response.text)
