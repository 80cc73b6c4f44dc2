"""Ways of writing a list of boards, as programs and people do."""

import json
import pprint
import re
from itertools import zip_longest

import numpy as np


class Damaged(tuple):
    """Columns that needn't fill their n × n board. -1 is a row with no queen."""

    def __new__(cls, columns, n, extra=None):
        board = super().__new__(cls, columns)
        board.n, board.extra = n, extra
        return board


def size(board):
    return getattr(board, "n", len(board))


def queens(board):
    squares = [(row, column) for row, column in enumerate(board) if column >= 0]
    return sorted([*squares, board.extra]) if getattr(board, "extra", None) else squares


def columns(board, base=0):
    extra = [board.extra[1]] if getattr(board, "extra", None) else []
    return [column + base for column in (*board, *extra)]


def cells(board, queen, empty):
    taken = set(queens(board))
    rows = range(len(board))
    return [[queen if (r, c) in taken else empty for c in range(size(board))] for r in rows]


def drawn(board):
    return ["".join(row) for row in cells(board, "Q", ".")]


def lists(boards, base=0):
    return [columns(board, base) for board in boards]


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
    return [f"{'abcdefgh'[c]}{size(board) - r}" for r, c in queens(board)]


def from_1(board, template, gap):
    return gap.join(template.format(row + 1, column + 1) for row, column in queens(board))


def literals(board):
    bits = [bit for row in cells(board, 1, -1) for bit in row]
    return [number * sign for number, sign in enumerate(bits, 1)]


def by_number(board):
    return [[bit * number for bit in row] for number, row in enumerate(cells(board, 1, 0), 1)]


def wrapped(items, width, before, gap=" "):
    lines = [before + joined(gap, items[at : at + width]) for at in range(0, len(items), width)]
    return (gap.strip() + "\n").join(lines)


def indexed(rows, first=0):
    return [[index, *row] for index, row in enumerate(rows, first)]


def headings(boards, template):
    return [template.format(at + 1) for at in range(size(boards[0]))]


def table(rows, gap):
    if not gap.strip(" "):
        rows = [[str(cell).rjust(1) for cell in row] for row in rows]
    return "\n".join(joined(gap, row) for row in rows)


def shaded(line, gap, empty, queen):
    def write(k, board):
        rows = [
            gap.join(marks[(r + c) % 2] for c, marks in enumerate(row))
            for r, row in enumerate(cells(board, queen, empty))
        ]
        return "\n".join(map(line.format, rows))

    return each(write, "\n\n")


def beside(write, across, gap):
    def band(boards):
        drawings = [write([board]).split("\n") for board in boards]
        return "\n".join(map(gap.join, zip_longest(*drawings, fillvalue="")))

    return lambda bs: "\n\n".join(band(bs[at : at + across]) for at in range(0, len(bs), across))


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
        f"({len(boards)}) [Array(4), Array(4)]\n"
        + "".join(f"{k}: ({len(b)}) {drawn(b)}\n" for k, b in enumerate(boards))
        + f"length: {len(boards)}\n[[Prototype]]: Array(0)"
    ),
    "joined with commas": lambda boards: json.dumps(
        [list(map(",".join, drawn(b))) for b in boards]
    ),
    "wrapped characters": lambda boards: re.sub(
        r"('.', '.', '.',) ", "\\1\n", str([cells(b, "Q", ".") for b in boards])
    ),
    "fenced as text": lambda boards: f"```text\n{joined(chr(10), map(tuple, lists(boards)))}\n```",
    "leetcode example": lambda boards: (
        f"Input: n = {size(boards[0])}\nOutput: {leetcode(boards)}\n"
        f"Explanation: That makes {len(boards)}."
    ),
    "leetcode result": lambda b: (
        f"Input\nn =\n{size(b[0])}\nOutput\n{leetcode(b)}\nExpected\n{leetcode(b)}"
    ),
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
    "titled": lambda bs: each(
        lambda k, b: f"=== Solution #{k} of {len(bs)} ===\n" + "\n".join(drawn(b))
    )(bs),
    "chinese titles": each(lambda k, b: f"第{k}种解法：\n" + "\n".join(drawn(b))),
    "list and picture": each(lambda k, b: f"Solution {k}: {columns(b)}\n" + "\n".join(drawn(b))),
    "block comments": each(lambda k, b: f"/* board\n {k} */ {json.dumps(drawn(b))}, # fine"),
    "tuples": lambda boards: repr([tuple(b) for b in lists(boards)]),
    "indented lists": lambda boards: json.dumps(lists(boards), indent=4),
    "numpy lists": lambda boards: str(np.array(lists(boards))),
    "numpy scalars": each(
        lambda k, b: "[" + joined(", ", (f"np.int64({c})" for c in columns(b))) + "]"
    ),
    "java arrays": each(lambda k, b: f"new int[]{{{joined(', ', columns(b))}}}"),
    "matlab": lambda boards: (
        "[" + "; ".join(joined(" ", (c + 1 for c in columns(b))) for b in boards) + "]"
    ),
    "digits": each(lambda k, b: joined("", (c + 1 for c in columns(b)))),
    "a number to a line": each(lambda k, b: joined("\n", columns(b)), "\n\n"),
    "labelled": each(lambda k, b: f"Solution {k}: {joined(' ', columns(b))}"),
    "labelled on one line": each(lambda k, b: f"Solution #{k} = {columns(b)}", " "),
    "remarks after": each(lambda k, b: f"{columns(b)} is valid (took 0.25 ms)"),
    "numbered": each(lambda k, b: f"{k}. {joined(', ', columns(b))}"),
    "bulleted": each(lambda k, b: f"- {columns(b)}"),
    "with a total": lambda boards: (
        f"{size(boards[0])}\n{joined(chr(10), map(tuple, lists(boards)))}\n{len(boards)}"
    ),
    "table": lambda bs: "id;a;b;c;d\n" + each(lambda k, b: joined(";", (k, *columns(b))))(bs),
    "pairs": lambda boards: repr([queens(b) for b in boards]),
    "pairs from 1": each(lambda k, b: " ".join(f"({r + 1},{c + 1})" for r, c in queens(b))),
    "a pair to a line": each(lambda k, b: "\n".join(f"{r} {c}" for r, c in queens(b)), "\n\n"),
    "worded pairs": each(
        lambda k, b: "\n".join(f"Queen at row {r}, column {c}" for r, c in queens(b))
    ),
    "objects": lambda bs: json.dumps([[{"row": r, "col": c} for r, c in queens(b)] for b in bs]),
    "dicts": each(lambda k, b: "{" + joined(", ", (f"{r}: {c}" for r, c in queens(b))) + "}"),
    "squares": each(lambda k, b: " ".join(names(b)).upper()),
    "squares with queens": each(lambda k, b: ", ".join(f"Q{name}" for name in names(b))),
    "lists of squares": lambda boards: repr([names(b) for b in boards]),
    # One-letter names, and one queen to a statement.
    "minizinc": lambda bs: each(lambda k, b: f"q = {columns(b, 1)};\n----------")(bs) + "\n=====",
    "minizinc array": each(lambda k, b: f"x = array1d(1..{size(b)}, {columns(b, 1)});\n------"),
    "prolog": lambda bs: "?- go(Qs).\n" + each(lambda k, b: f"Qs = {columns(b, 1)} ;")(bs) + "\nno",
    "prolog pairs": each(lambda k, b: f"S = [{from_1(b, '{}/{}', ',')}]"),
    "a letter and bare numbers": each(lambda k, b: f"p = {joined(' ', columns(b))}"),
    "functors": each(lambda k, b: f"[{from_1(b, 'p({},{})', ', ')}]"),
    "dataclasses": each(lambda k, b: f"[{from_1(b, 'Queen(row={}, col={})', ', ')}]"),
    "rust structs": each(lambda k, b: f"[{from_1(b, 'Pos {{ x: {}, y: {} }}', ', ')}]"),
    "clingo": each(lambda k, b: f"Answer: {k}\n{from_1(b, 'at({},{})', ' ')}"),
    "assignments": each(lambda k, b: from_1(b, "v{} = {};", "\n") + "\n----------"),
    "subscripts": each(lambda k, b: from_1(b, "pos[{}] = {}", ", ")),
    "z3": each(lambda k, b: "[" + from_1(b, "Q_{} = {}", ",\n ") + "]"),
    "binary variables": each(lambda k, b: from_1(b, "x[{},{}] = 1", "\n"), "\n\n"),
    "arrows": each(lambda k, b: from_1(b, "Row {} -> {}", "\n"), "\n\n"),
    "numbered queens": each(
        lambda k, b: from_1(b, "Queen {} is placed in column {}.", "\n"), "\n\n"
    ),
    "labelled pairs": each(lambda k, b: from_1(b, "Queen {0}: ({0}, {1})", "\n"), "\n\n"),
    "column first": each(lambda k, b: from_1(b, "Column {1}, row {0}", "\n"), "\n\n"),
    "rank and file": each(lambda k, b: from_1(b, "R{} C{}", "\n"), "\n\n"),
    "chinese statements": each(lambda k, b: from_1(b, "皇后在第{}行第{}列", "\n"), "\n\n"),
    "named columns": lambda bs: (
        "row,col\n" + each(lambda k, b: from_1(b, "{},{}", "\n"), "\n\n")(bs)
    ),
    "dimacs": each(
        lambda k, b: f"c a comment 12 34 56\ns SATISFIABLE\nv {joined(' ', literals(b))} 0"
    ),
    "wrapped dimacs": each(lambda k, b: "SAT\n" + wrapped(literals(b), 7, "v ") + " 0"),
    "pysat": each(lambda k, b: str(literals(b))),
    # Labels that a board might be mistaken for.
    "labelled digits": each(lambda k, b: f"Lösung {k}: {joined('', columns(b, 1))}"),
    "numbered digits": each(lambda k, b: f"{k}: {joined('', columns(b, 1))}"),
    "squares in a sentence": each(
        lambda k, b: f"Put queens on {', '.join(names(b)[:-1])} and {names(b)[-1]}."
    ),
    "labelled rows": each(lambda k, b: f"No. {k}: {' '.join(drawn(b))}"),
    "a label on each row": each(
        lambda k, b: joined("\n", (f"Row {r}: {' '.join(row)}" for r, row in enumerate(drawn(b)))),
        "\n\n",
    ),
    "wordless titles": each(lambda k, b: f"--- {k} ---\n" + "\n".join(drawn(b))),
    "numbers as titles": each(lambda k, b: f"{k}\n" + "\n".join(drawn(b)), "\n\n"),
    "a board to a line": each(lambda k, b: ", ".join(drawn(b))),
    "an object": lambda bs: json.dumps(
        {"n": size(bs[0]), "solutions": [drawn(b) for b in bs]}, indent=1
    ),
    "objects with boards": lambda bs: json.dumps(
        [{"id": k, "board": b} for k, b in enumerate(lists(bs))]
    ),
    # Prompts, logs and extra columns.
    "a shell": lambda bs: (
        f"me@box:~/hw2$ java -cp . Q1 > o.txt\n{leetcode(bs)}\n\nreal\t0m0.071s\nme@box:~/hw2$ "
    ),
    "powershell": lambda bs: f"PS C:\\new\\a1> py q.py\n{leetcode(bs)}\nPS C:\\new\\a1>",
    "a repl": lambda bs: (
        f">>> for b in go([0, 0]):\n...     print(b)\n{joined(chr(10), lists(bs))}\n>>>"
    ),
    "a log": each(
        lambda k, b: f"2031-02-03 10:00:{k % 60:02} [INFO] found {columns(b)} after 1,234 steps"
    ),
    "a search log": lambda bs: "Trying row 0, col 0\nBacktracking\n" + leetcode(bs),
    "timed": each(lambda k, b: f"{joined(' ', columns(b))}   0.0{k}s"),
    "queens by number": each(
        lambda k, b: joined("\n", (joined(" ", row) for row in by_number(b))), "\n\n"
    ),
    "a list beside each row": each(
        lambda k, b: joined("\n", (f"{' '.join(row)}   {r + 2}" for r, row in enumerate(drawn(b)))),
        "\n\n",
    ),
    # Panels.
    "chinese panel": lambda b: (
        f"解答错误\n输入\nn =\n{size(b[0])}\n标准输出\n0 1 2 3\n输出\n{leetcode(b)}\n预期结果\n[[]]"
    ),
    "an editor's panel": lambda b: (
        f"✘ Testcase: {size(b[0])}\n✘ Answer: {leetcode(b)}\n✘ Expected Answer: []\n✘ Stdout:"
    ),
    "expected first": lambda b: f"Expected:\n[[]]\nGot:\n{leetcode(b)}",
    "junit": lambda b: f"expected: <[]> but was: <{leetcode(b)}>",
    # Tables.
    "a frame of lists": lambda bs: table([["", *range(size(bs[0]))], *indexed(lists(bs))], "  "),
    "a frame as csv": lambda bs: table([["", *range(size(bs[0]))], *indexed(lists(bs))], ","),
    "a frame for each board": each(
        lambda k, b: table([["", *range(size(b))], *indexed(cells(b, 1, 0))], "  "), "\n\n"
    ),
    "a frame of marks": each(
        lambda k, b: table([["", *range(size(b))], *indexed(cells(b, "Q", "."))], " "), "\n\n"
    ),
    "a markdown table": lambda bs: (
        "| "
        + table(
            [["#", *headings(bs, "Row {}")], ["---"] * (size(bs[0]) + 1), *indexed(lists(bs, 1))],
            " | ",
        ).replace("\n", " |\n| ")
        + " |"
    ),
    "named headers": lambda bs: table([headings(bs, "c{}"), *lists(bs)], "\t"),
    "the number last": lambda bs: table(
        [[*headings(bs, "q{}"), "id"], *([*b, k] for k, b in enumerate(lists(bs)))], ";"
    ),
    "quoted csv": lambda bs: (
        '"'
        + table([["", *headings(bs, "V{}")], *indexed(lists(bs, 1))], '","').replace("\n", '"\n"')
        + '"'
    ),
    "lists in cells": lambda bs: "id,board\n" + each(lambda k, b: f'{k},"{columns(b)}"')(bs),
    "crosses in a sheet": picture("x", "", ";", between="\n;;;\n"),
    "ones in a sheet": picture("1", "", "\t"),
    "a labelled sheet": each(
        lambda k, b: table([["", *"ABCDEFGH"[: size(b)]], *indexed(cells(b, "♛", ""), 1)], ","),
        "\n\n",
    ),
    "a matrix with ranks": each(lambda k, b: table(indexed(cells(b, 1, 0), 1), " "), "\n\n"),
    # Drawings.
    "other letters": picture("D", "+", " "),
    "letters alone": picture("K", "E"),
    "chinese marks": picture("后", "口", " "),
    "underlined": each(
        lambda k, b: " _" * size(b) + "\n" + picture("Q", "_", "|", "|{}|")([b]), "\n\n"
    ),
    "angle brackets": picture("<Q>", " . "),
    "hashes with titles": each(lambda k, b: f"#{k}\n" + picture("#", ".")([b])),
    "dashes between": each(lambda k, b: f"{k}) {joined('-', columns(b, 1))}"),
    "framed": each(
        lambda k, b: "+------+\n" + picture("Q", ".", " ", "| {} |")([b]) + "\n+------+"
    ),
    "framed blanks": each(
        lambda k, b: "+------+\n" + picture("*", " ", " ", "| {} |")([b]) + "\n+------+"
    ),
    "blanks": picture("Q", " ", " "),
    "blanks with labels": each(
        lambda k, b: table([["", *range(1, size(b) + 1)], *indexed(cells(b, "@", " "), 1)], "  "),
        "\n\n",
    ),
    "shaded boxes": shaded("|{}|", "|", ("   ", ":::"), (" W ", ":W:")),
    "shaded with hashes": shaded("|{}|", "|", (" ", "#"), ("Q", "Q")),
    "shaded with dots": shaded("{}", "", (" ", "."), ("Q", "Q")),
    "shaded in two marks": shaded("{}", " ", ("□", "■"), ("●", "●")),
    "side by side": beside(picture("Q", "."), 3, "    "),
    "spaced side by side": beside(picture("X", "-", " "), 2, "   "),
    "matrices side by side": beside(picture("1", "0", " "), 3, "\t"),
    "boxes side by side": beside(picture("Q", " ", " | ", "| {} |"), 2, "  "),
    "parted by bars": beside(picture("Q", ".", " "), 2, " | "),
    # Wrapped.
    "wrapped without brackets": each(
        lambda k, b: wrapped(columns(b), size(b) - 1, "", ", "), "\n\n"
    ),
    "wrapped in brackets": each(lambda k, b: f"Found: [\n{wrapped(columns(b), 3, '  ', ', ')}\n]"),
}

# These have numbers that nothing explains, so they get a question below their boards' verdict.
WITH_A_QUESTION = [
    *("browser console", "minizinc array", "dimacs", "a log", "a search log"),
    *("a shell", "powershell", "a repl"),
]
