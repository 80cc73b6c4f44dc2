import re

import pytest
from click.testing import CliRunner

from nqueens.cli import main

WHOLE = "1 3 0 2\n2 0 3 1"
FOUR = "[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]"
FOUR_AS_LISTS = re.sub(r"[.Q]{4}", lambda row: f"[{', '.join(row[0])}]", FOUR)


def check(*arguments, stdin=None):
    return CliRunner().invoke(main, ["check", *map(str, arguments)], input=stdin)


@pytest.mark.parametrize(
    ("options", "text", "status", "said"),
    [
        ("", "1 3 0 2", 0, "Right: this board"),
        ("--all", "1 3 0 2", 1, "Missing: 2,0,3,1"),
        ("--all", WHOLE, 0, "complete answer"),
        ("-n 4", "2", 0, "the total for n=4 is 2"),
        ("-n 4 --all", "2", 1, "2 of 2 solutions are missing"),
        ("-n 2 --all", "[]", 0, "no solution"),
        ("--by column", "0 2 4 1 3", 0, "row in each column"),
        ("", "My try\n0 1 2 3", 1, "Ignored line 1."),
        ("", "1 3 0 2\n1 3 0 2", 1, "Board 2 (line 2) is a duplicate"),
        ("-n 4", "[[],[]]", 1, "Likely cause: The board is saved without a copy"),
        ("", "n=4: 2\nn=5: 9", 1, "Wrong for n=5."),
        ("", "1 3 0 2\n2 0 3", 2, "line 2"),
        ("", f"{WHOLE}\nRound 24\nRound 26", 2, "use --ignore 3,4"),
        ("--ignore 3", f"{WHOLE}\nRound 24\nRound 26", 2, "use --ignore 3,4"),
        ("--ignore 3,4", f"{WHOLE}\nRound 24\nRound 26", 0, "without lines 3, 4"),
        ("", f"{WHOLE}\nRound 24", 2, "Your 2 boards are all the solutions for n=4.\nError: Check"),
        ("--all", "1 3 0 2\nBuild 17 of 21", 2, "not the complete, correct answer for n=4."),
        ("--ignore three", WHOLE, 2, "not a list of line numbers"),
        (
            "",
            "n = 4\n[[], []]\nn = 6\n[[], [], [], []]",
            1,
            "Likely cause: The board is saved without a copy",
        ),
        ("", f"n = 1\n[[Q]]\nn = 4\n[[Q], {FOUR[1:]}", 1, "Likely cause: Results are kept"),
        ("", f"n = 1\n[[Q]]\nn = 4\n{FOUR_AS_LISTS}", 0, "LeetCode rejects.\nRight: this"),
        ("", "class Solution {\n    public int f() {", 2, "nqueens judge Solution.java"),
        ("", "class Solution:\n    pass", 2, "nqueens judge"),
    ],
)
def test_one_answer(options, text, status, said):
    result = check("-", *options.split(), stdin=text)
    assert (result.exit_code, said in result.output) == (status, True)


def test_several_files_get_a_line_each(tmp_path):
    texts = {"right": WHOLE, "wrong\nforged": "0 1 2 3", "unreadable": "hello"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    right, wrong, unreadable = (tmp_path / name for name in texts)
    result = check(unreadable, tmp_path / "absent", tmp_path, right, wrong)
    verdicts = [line.split(": ")[1][:5] for line in result.output.splitlines()]
    assert (result.exit_code, verdicts) == (2, ["Unrea", "Unrea", "Unrea", "Right", "Wrong"])
    assert (check(right, wrong).exit_code, check(right, right).exit_code) == (1, 0)


def test_a_missing_file_s_name_stays_text():
    result = CliRunner().invoke(main, ["check", "absent\x1b[2J\x1b]0;title\a"], color=True)
    assert (result.exit_code, "absent" in result.output) == (2, True)
    assert result.output.replace("\n", "").isprintable()
