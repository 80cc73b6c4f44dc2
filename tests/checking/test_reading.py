import json
import pprint
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nqueens import one_solution, solve_n_queens
from nqueens.checking.reading import read_answer
from nqueens.errors import InputError
from nqueens.solving.exports import FORMATS, Selection, write_large, write_solutions
from tests.helpers import brute_force, drawn


def boards_in(text, n=None, **options):
    return [position.columns for position in read_answer(text, n, **options).positions]


def cells(board, queen, empty):
    return [[queen if c == column else empty for c in range(len(board))] for column in board]


def picture(queen, empty, gap="", line="{}", between="\n\n", rule="\n"):
    def write(boards):
        return between.join(
            rule.join(line.format(gap.join(row)) for row in cells(board, queen, empty))
            for board in boards
        )

    return write


def each(write, between="\n"):
    return lambda boards: between.join(write(k, board) for k, board in enumerate(boards, 1))


def joined(gap, items):
    return gap.join(map(str, items))


def leetcode(boards):
    return json.dumps([drawn(board) for board in boards])


def chess_diagram(k, board):
    rows = [f"{len(board) - r} {' '.join(row)}" for r, row in enumerate(drawn(board))]
    return "\n".join([*rows, "  " + " ".join("abcdefgh"[: len(board)])])


def names(board):
    return [f"{'abcdefgh'[c]}{len(board) - r}" for r, c in enumerate(board)]


WRITERS = {
    "json": leetcode,
    "indented json": lambda boards: json.dumps([drawn(b) for b in boards], indent=2),
    "json in a string": lambda boards: json.dumps(leetcode(boards)),
    "flat rows": lambda boards: json.dumps([row for b in boards for row in drawn(b)]),
    "pprint": lambda boards: pprint.pformat([drawn(b) for b in boards], width=30),
    "go": lambda boards: re.sub('[",]', "", leetcode(boards)),
    "c++": lambda boards: leetcode(boards).replace("[", "{").replace("]", "}") + ";",
    "scala": lambda boards: leetcode(boards).replace("[", "List(").replace("]", ")"),
    "rust": lambda boards: leetcode(boards).replace("[", "vec!["),
    "full width": lambda boards: leetcode(boards).translate(
        {c: c + 0xFEE0 for c in range(33, 127)}
    ),
    "smart quotes": lambda boards: leetcode(boards).replace("...", "…").replace('"', "”"),
    "spaces for empty": lambda boards: leetcode(boards).replace(".", " "),
    "markdown": lambda boards: f"## My output\n```json\n{leetcode(boards)}\n```\nThanks!",
    "browser console": lambda boards: (
        "(2) [Array(4), Array(4)]\n"
        + "".join(f"{k}: ({len(b)}) {drawn(b)}\n" for k, b in enumerate(boards))
        + "length: 2\n[[Prototype]]: Array(0)"
    ),
    "joined with commas": lambda boards: json.dumps(
        [list(map(",".join, drawn(b))) for b in boards]
    ),
    "wrapped characters": lambda boards: re.sub(
        r"('.', '.', '.',) ", "\\1\n", str([cells(b, "Q", ".") for b in boards])
    ),
    "fenced as text": lambda boards: f"```text\n{joined(chr(10), boards)}\n```",
    "leetcode example": lambda boards: (
        f"Input: n = 4\nOutput: {leetcode(boards)}\nExplanation: Two."
    ),
    "leetcode result": lambda b: f"Input\nn =\n4\nOutput\n{leetcode(b)}\nExpected\n{leetcode(b)}",
    "php": each(
        lambda k, b: f"[{k}] => Array\n(\n" + "".join(f"[0] => {r}\n" for r in drawn(b)) + ")"
    ),
    "r": each(lambda k, b: f"[[{k}]]\n[1] " + joined(" ", map(json.dumps, drawn(b))), "\n\n"),
    "characters": lambda boards: repr([cells(b, "Q", ".") for b in boards]),
    "indented characters": lambda boards: json.dumps(
        [cells(b, "Q", ".") for b in boards], indent=1
    ),
    "numpy characters": lambda boards: str(np.array([cells(b, "Q", ".") for b in boards])),
    "booleans": lambda boards: repr([cells(b, True, False) for b in boards]),
    "numpy booleans": lambda boards: str(np.array([cells(b, True, False) for b in boards])),
    "nulls": lambda boards: json.dumps([cells(b, "Q", None) for b in boards]),
    "numpy floats": lambda boards: str(np.array([cells(b, 1.0, 0.0) for b in boards])),
    "numpy repr": lambda boards: repr(np.array([cells(b, 1, 0) for b in boards], np.int8)),
    "indented matrix": lambda boards: json.dumps([cells(b, 1, 0) for b in boards], indent=1),
    "bits": picture("1", "0"),
    "matrix": picture("1", "0", " "),
    "one and dots": picture("1", ".", " "),
    "stacked": picture("Q", ".", between="\n"),
    "double spaced": picture("Q", ".", " ", rule="\n\n", between="\n\n\n"),
    "lower case": picture("q", "-"),
    "x and o": picture("X", "O", " "),
    "o and x": picture("o", "x"),
    "stars": picture("*", "-", " "),
    "hashes": picture("Q", "#"),
    "hash queens": picture("#", "."),
    "q and zero": picture("Q", "0", " "),
    "glyphs": picture("♛", "·", " "),
    "emoji": picture("👑", "⬜️"),
    "tabs": picture("Q", "_", "\t"),
    "spreadsheet": picture("Q", "", ","),
    "ruled": picture("Q", ".", between="\n----------\n"),
    "ruled with the empty mark": picture("Q", "-", " ", between="\n-------------------\n"),
    "boxed": picture("Q", " ", " | ", "| {} |", rule="\n+---+---+---+---+\n"),
    "box drawing": picture("♕", " ", "│", "│{}│", rule="\n├─┼─┼─┼─┤\n"),
    "bracket boxes": picture("Q", " ", "][", "[{}]"),
    "coloured": picture("\x1b[1;31mQ\x1b[0m", "."),
    "chess diagram": each(chess_diagram, "\n\n"),
    "titled": each(lambda k, b: f"=== Solution #{k} of 92 ===\n" + "\n".join(drawn(b))),
    "chinese titles": each(lambda k, b: f"第{k}种解法：\n" + "\n".join(drawn(b))),
    "list and picture": each(lambda k, b: f"Solution {k}: {list(b)}\n" + "\n".join(drawn(b))),
    "block comments": each(lambda k, b: f"/* board\n {k} */ {json.dumps(drawn(b))}, # fine"),
    "tuples": repr,
    "indented lists": lambda boards: json.dumps(boards, indent=4),
    "numpy lists": lambda boards: str(np.array(boards)),
    "numpy scalars": each(lambda k, b: "[" + joined(", ", (f"np.int64({c})" for c in b)) + "]"),
    "java arrays": each(lambda k, b: f"new int[]{{{joined(', ', b)}}}"),
    "matlab": lambda boards: "[" + "; ".join(joined(" ", (c + 1 for c in b)) for b in boards) + "]",
    "digits": each(lambda k, b: joined("", (c + 1 for c in b))),
    "a number to a line": each(lambda k, b: joined("\n", b), "\n\n"),
    "labelled": each(lambda k, b: f"Solution {k}: {joined(' ', b)}"),
    "labelled on one line": each(lambda k, b: f"Solution #{k} = {list(b)}", " "),
    "remarks after": each(lambda k, b: f"{list(b)} is valid (took 0.25 ms)"),
    "numbered": each(lambda k, b: f"{k}. {joined(', ', b)}"),
    "bulleted": each(lambda k, b: f"- {list(b)}"),
    "with a total": lambda boards: f"{len(boards[0])}\n{joined(chr(10), boards)}\n{len(boards)}",
    "table": lambda bs: "id;a;b;c;d\n" + each(lambda k, b: joined(";", (k, *b)))(bs),
    "pairs": lambda boards: repr([list(enumerate(b)) for b in boards]),
    "pairs from 1": each(lambda k, b: " ".join(f"({r + 1},{c + 1})" for r, c in enumerate(b))),
    "a pair to a line": each(lambda k, b: "\n".join(f"{r} {c}" for r, c in enumerate(b)), "\n\n"),
    "worded pairs": each(
        lambda k, b: "\n".join(f"Queen at row {r}, column {c}" for r, c in enumerate(b))
    ),
    "objects": lambda bs: json.dumps([[{"row": r, "col": c} for r, c in enumerate(b)] for b in bs]),
    "dicts": each(lambda k, b: repr(dict(enumerate(b)))),
    "squares": each(lambda k, b: " ".join(names(b)).upper()),
    "squares with queens": each(lambda k, b: ", ".join(f"Q{name}" for name in names(b))),
    "lists of squares": lambda boards: repr([names(b) for b in boards]),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_way_of_writing_boards(name):
    for boards in brute_force(4), brute_force(5), brute_force(6), brute_force(8)[:3]:
        assert boards_in(WRITERS[name](boards)) == boards
    if name != "table":  # one numbered line can't be told from a longer board
        assert boards_in(WRITERS[name](brute_force(8)[9:10])) == brute_force(8)[9:10]


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    text = "Lösung\n“.Q..”\n“…Q”\n“Q…”\n“..Q.”\n".replace("\n", line_end)
    assert boards_in(text.encode(encoding)) == [(1, 3, 0, 2)]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("n", [1, 2, 3, 4, 5, 8, 10, 11])
def test_what_we_export_reads_back(name, n):
    text = b"".join(write_solutions(FORMATS[name], Selection(n)))
    assert [drawn(b) for b in boards_in(text, n if n in (2, 3) else None)] == solve_n_queens(n)


@pytest.mark.parametrize("name", FORMATS)
def test_a_large_export_reads_back(name):
    board = one_solution(120, seed=1)
    assert boards_in(b"".join(write_large(FORMATS[name], np.array(board)))) == [board]


def test_a_list_wrapped_over_lines():
    board = one_solution(60, seed=1)
    assert boards_in(str(np.array(board))) == [board]


@given(
    st.lists(st.lists(st.text("Q.", min_size=5, max_size=5), min_size=5, max_size=5), min_size=1)
)
def test_rows_with_no_queen_or_several_are_kept_as_they_are(boards):
    expected = [
        [(r, c) for r, row in enumerate(board) for c, mark in enumerate(row) if mark == "Q"]
        for board in boards
    ]
    for text in json.dumps(boards), "\n\n".join(map("\n".join, boards)):
        assert [position.queens for position in read_answer(text).positions] == expected


def test_the_reading_is_stated():
    assert "counted from 1" in read_answer("2 4 1 3").sentence
    assert "“X” for a queen" in read_answer(WRITERS["x and o"](brute_force(4))).sentence
    assert "on lines 1, 3." in read_answer("My board\n1 3 0 2\nThe end").sentence
    assert read_answer("[1, -1, 0, -1]").positions[0].queens == [(0, 1), (2, 0)]
    assert boards_in("0 2 4 1 3", by_column=True) == [(0, 3, 1, 4, 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (".Q..\n...Q\nQ..\n..Q.", "line 3: a row there has 3 squares"),
        (".Q..\n...Q\n.Z..\n..Q.", "line 3"),
        (".Q..\n...Q\nQ...", "line 1: .* 3 rows"),
        ("\n\n".join([".Q..\n...Q\nQ..."] * 4), "line 1: .* 3 rows"),
        ('[[".Q..","...Q"],\n["Q...","..Q."],[".Q..","...Q","Q...","..Q."]]', "2 rows"),
        ("1 3 0 2\n2 0 3 1\n2 0 3", "line 3: .* 3 numbers"),
        ("1 3 0 2\n2 0 3 9", "line 2: 9 is off"),
        ("1 3 0 2\n2 O 3 1\n1 3 0 2", "line 2"),
        ("1Q2/3Q/Q2/2Q1", "line 1: the FEN rank “Q2” has 3 squares"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "line 1: the FEN rank"),
        ("[[],\n[]]", "line 1: .* empty list"),
        ("[[1,3,0,2],\n[]]", "line 2: .* empty list"),
        ("[]", "which n"),
        ("XO\nOX", "could be the queen"),
        ("\nhello world", "line 2"),
        (" \n", "nothing to check"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (bytes(5000), "binary"),
        ("92", "not their total"),
        ('[[".Q..","...Q","Q...","..Q."],\n... 252 more items]', "line 2: the console cut"),
        ("[[1,3,0,2]]\n[]", "one answer at a time"),
        # A part of an answer never passes for a label, a rule or a total.
        ('[["","","","",".Q..","...Q","Q...","..Q."]]', "empty string"),
        ('[["","","",""]]', "empty string"),
        ('[["nullQnullnull","nullnullnullQ","Qnullnullnull","nullnullQnull"]]', "“nullQnullnull”"),
        ('[[".Q..","...Q","Q...","..Q.","..Q.","Q...","...Q",".Q.."]]', "8 rows of 4"),
        ('[[".Q..","...Q","Q...","..Q."],["..","..","..",".."]]', "has 2 squares"),
        ('[[".Q..","...Q","Q...","..Q.","......"]]', "has 6 squares"),
        ('[[".Q..","...Q","Q...","..Q."],null]', "line 1"),
        ("[[1,3,0,2],[2,0,3,1],[0]]", "has 1 number"),
        ("[[1,3,0,2],[2,0,3,1],null]", "has 1 number"),
        pytest.param("[" * 100_000, "nest", id="brackets"),
        pytest.param(b"Q" * (8 * 2**20 + 1), "8 MiB", id="too large"),
        pytest.param("[0]," * 300_000, "too much", id="too many boards"),
        pytest.param("1" * 5000, "line 1", id="huge number"),
    ],
)
def test_what_cant_be_read_says_why(text, message):
    with pytest.raises(InputError, match=message):
        read_answer(text)


def test_a_board_of_dashes_is_a_board_and_not_a_rule():
    text = '[[".Q..","...Q","Q...","..Q."],["----","----","----","----"]]'
    assert boards_in(text) == [(1, 3, 0, 2), ()]


def test_an_empty_string_may_be_an_empty_square():
    assert boards_in(str([cells((1, 3, 0, 2), "Q", "")])) == [(1, 3, 0, 2)]


def test_rows_that_run_together_are_said_to():
    rows = [*drawn((1, 3, 0, 2)), *drawn((2, 0, 3, 1))]
    assert "taken 4 at a time" in read_answer(json.dumps(rows)).sentence
    assert "at a time" not in read_answer(json.dumps([rows[:4], rows[4:]])).sentence


def test_a_given_n_must_fit():
    with pytest.raises(InputError, match="you gave n=5"):
        read_answer("1 3 0 2", 5)


FRAGMENTS = [
    *'[](){}\n\n ,;"|/.QQ#-0123a:',
    "Solution ",
    ".Q..",
    "1 3 0 2",
    "b4",
    "row 1 col 2",
    "-1",
]


@given(
    st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join), st.none() | st.integers(1, 5)
)
def test_any_text_is_read_onto_its_board_or_refused(text, n):
    try:
        reading = read_answer(text, n)
    except InputError:
        return
    assert n in (None, reading.n)
    squares = [square for position in reading.positions for square in position.queens]
    assert all(0 <= at < reading.n for square in squares for at in square)
