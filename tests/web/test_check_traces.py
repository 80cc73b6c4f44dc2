"""Check follows a student's trace, and tells a student with none how to print one."""

import html
import json
import re

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from nqueens import solve_n_queens
from nqueens.checking.traces import STATEMENTS
from nqueens.cli.check import check
from tests.checking.test_following import as_trace, search
from tests.helpers import boards_on, grids, link, marked, words

FOUR = json.dumps(solve_n_queens(4))
SKIPS = "trace 4 0 0\ntrace 4 1 3\ntrace 4 2 1\ntrace 4 0 1"
SKIPPED = {"n": 4, "fault": "skipped", "square": [1, 2], "queens": [[0, 0]]}


def correct_trace(n):
    return as_trace(n, search(n, list.sort))


def twin(client, text, query=""):
    return client.post(f"/api/check?{query}", data=text)


def page_for(client, text, **fields):
    return client.post("/check", data={"text": text, **fields}).text


@pytest.mark.parametrize("text", [SKIPS, f"Stdout\n{SKIPS}\n", f"Enter the size: {SKIPS}"])
def test_a_trace_alone_is_followed_but_is_no_answer(client, text):
    reply = twin(client, text)
    assert (reply.status_code, reply.json["correct"], reply.json["trace"]) == (200, False, SKIPPED)
    assert reply.json.keys() == twin(client, FOUR).json.keys()


def test_the_page_draws_the_moment_and_links_to_it_in_steps(client):
    page = page_for(client, SKIPS)
    assert "column 0, your search never tried row 1, column 2, which is safe." in words(page)
    assert marked(grids(page)[0], "trial") == [(1, 2)]
    assert boards_on(page) == [(0,), (0,)]
    step = client.get("/api" + link(page, "See this step in a correct search")).json
    assert (step["square"], step["queens"]) == ([1, 2], [[0, 0], [1, 2]])


def test_the_trace_in_leetcode_s_panel_gives_the_half_that_holds_the_bug(client):
    panel = f"Input\nn =\n4\nStdout\n{correct_trace(4)}\nOutput\n[]\nExpected\n{FOUR}"
    reply = twin(client, panel).json
    assert (reply["correct"], reply["missing"], reply["trace"]["fault"]) == (False, 2, None)
    said = words(page_for(client, panel))
    assert "reached both solutions for n=4. So look at how you save" in said
    assert "add this line" not in said


def test_the_trace_gives_n_to_an_answer_that_shows_none(client):
    assert twin(client, correct_trace(5) + "\n10").json["correct"]


def test_of_several_sizes_the_smallest_with_a_fault_is_reported(client):
    text = "\n".join([correct_trace(1), "trace 5 0 0", SKIPS])
    assert twin(client, text).json["trace"] == SKIPPED


PIECES = [
    ["1 3 0 2", "2 0 3 1", "Total: 2"],
    [".Q..\n...Q\nQ...\n..Q.", "..Q.\nQ...\n...Q\n.Q.."],
    ["Solution 1:\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n", "Solution 2:\n" + "1 0 0 0\n" * 4],
    ["(0, 1)\n(1, 3)\n(2, 0)\n(3, 2)", "(0, 2)\n(1, 0)\n(2, 3)\n(3, 1)", "Tries: 876"],
    ["n = 4", FOUR],
    ["Found", "3 solutions"],
    ["[]"],
]


@given(st.sampled_from(PIECES), st.data())
def test_trace_lines_never_change_the_verdict(client, pieces, data):
    lines = st.lists(st.sampled_from(correct_trace(4).split("\n")), max_size=4)
    mixed = [line for piece in pieces for line in [*data.draw(lines), piece]]
    plain, traced = (twin(client, "\n".join(text), "n=4").json for text in (pieces, mixed))
    for key in "correct", "boards", "missing", "stated_total", "boards_correct", "causes":
        assert traced.get(key) == plain.get(key)


def test_a_question_keeps_its_line_s_number_and_the_trace(client):
    text = f"{SKIPS}\n{FOUR}\nTries: 876"
    asked = twin(client, text).json
    assert (asked["lines"], asked["boards_correct"], asked["trace"]) == ([6], True, SKIPPED)
    assert twin(client, text, "ignore=6").json["correct"]


def test_a_crash_that_ends_a_trace_is_not_called_a_skipped_square(client):
    crash = "\nIndexError: list index out of range"
    assert "trace" not in twin(client, "trace 4 0 0" + crash).json
    assert twin(client, "trace 4 0 4" + crash).json["trace"]["fault"] == "misplaced"


@pytest.mark.parametrize("line", ["trace 0 1", "trace 401", "trace", "trace 4 0 x", "trace 99 0 0"])
def test_a_faulty_trace_line_gets_the_right_form(client, line):
    reply = twin(client, f"trace 4 0 0\n{line}\n{FOUR}")
    assert reply.status_code == 400
    assert re.match(r"Can't read line 2\. .*“trace 4 0 1”", reply.json["error"])


@pytest.mark.parametrize("code", ["python", "java", "cpp"])
def test_an_unexplained_answer_gets_the_line_in_its_language(client, code):
    assert STATEMENTS[code] in html.unescape(page_for(client, "[]", n="4", code=code))


@pytest.mark.parametrize("text", [FOUR, "1 3 0 2"])
def test_a_right_answer_gets_no_line_to_add(client, text):
    assert "how-to-trace" not in page_for(client, text)


def test_the_command_draws_the_board():
    result = CliRunner().invoke(check, ["-"], input=SKIPS)
    assert result.exit_code == 1
    assert "   0 Q . . .\n   1 . . * .\n" in result.output
    assert "add /steps?n=4&step=4 to the address" in result.output


def test_the_command_gives_the_line_to_add():
    assert STATEMENTS["python"] in CliRunner().invoke(check, ["-n", "4", "-"], input="[]").output


@pytest.mark.parametrize("text", ["n = 4\n[]", f"{correct_trace(4)}\n[[1, 3, 0, 2]]"])
def test_neither_an_empty_answer_nor_a_correct_search_is_said_to_overlook_a_square(client, text):
    said = words(client.post("/check", data={"text": text}).text)
    assert "Missing solutions" in said
    assert "Where it goes wrong" not in said


def test_a_trace_with_a_mistake_keeps_the_bugs_that_give_the_same_answer(client):
    answer = json.dumps([board for board in solve_n_queens(5) if not board[-1].endswith("Q")])
    for text in answer, f"trace 5 0 0\ntrace 5 0 1\n{answer}":
        said = words(client.post("/check", data={"text": text}).text)
        assert "gives exactly your answer" in said
        assert "gives exactly your answer" in CliRunner().invoke(check, ["-"], input=text).stdout
