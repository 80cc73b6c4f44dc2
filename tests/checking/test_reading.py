"""Text in, verdict out. A wrong verdict is the worst that Check can do."""

import json
import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from nqueens import conflicts, one_solution, solve_n_queens
from nqueens.checking.reading import read_leetcode, read_text
from nqueens.checking.reading.model import NeedsSize
from nqueens.checking.reading.words import NUMBER_IN_WORDS
from nqueens.checking.verdicts import Question, Unsure, judge, judge_all
from nqueens.errors import InputError
from nqueens.solving.exports import FORMATS, Selection, write_large, write_solutions
from nqueens.text.refusals import MOST, TooMuch
from nqueens.wording.reading import describe_reading
from tests.checking.forms import WITH_A_QUESTION, WRITERS, Damaged, cells
from tests.checking.samples import (
    ASKED,
    BOTH,
    HARMLESS,
    JUDGED,
    REFUSED,
    UNEXPLAINED,
    WRONG_TOTALS,
    A,
)
from tests.helpers import TOTALS, brute_force, drawn


def reports(text, n=None, **options):
    return judge_all(read_text(text, n, **options).parts, TOTALS.get)


def verdict(text, n=None, **options):
    """Such as `+4:2`, for a right answer for n=4 with two boards."""
    found = reports(text, n, **options)
    return " ".join(f"{'-+'[one.correct]}{one.reading.n}:{len(one.boards)}" for one in found)


def reading(text, n=None, **options):
    (part,) = read_text(text, n, **options).parts
    return part


def boards_in(text, n=None, **options):
    return [arrangement.columns for arrangement in reading(text, n, **options).arrangements]


@pytest.mark.parametrize(("text", "n", "expected"), JUDGED)
def test_texts_that_get_a_verdict(text, n, expected):
    assert verdict(text, n) == expected


@pytest.mark.parametrize(("text", "n", "cause", "line"), REFUSED, ids=range(len(REFUSED)))
def test_a_refusal_has_the_true_cause_and_offers_to_drop_nothing(text, n, cause, line):
    with pytest.raises(InputError, match=cause) as refusal:
        reports(text, n)
    assert not isinstance(refusal.value, Question)
    assert line in (None, getattr(refusal.value, "line", None))


@pytest.mark.parametrize(("text", "questions"), ASKED)
def test_questions_come_one_kind_at_a_time(text, questions):
    left_out = []
    for lines in questions:
        with pytest.raises(Question) as question:
            reports(text, ignore=left_out)
        assert question.value.lines == lines
        left_out += lines
    assert verdict(text, ignore=left_out).startswith("+4")


@pytest.mark.parametrize("line", HARMLESS + WRONG_TOTALS)
def test_a_line_below_a_right_answer(line):
    assert verdict(f"{BOTH}\n{line}") == ("+4:2" if line in HARMLESS else "-4:2")


@pytest.mark.parametrize("line", UNEXPLAINED)
def test_a_line_below_a_right_answer_that_is_asked_about(line):
    with pytest.raises(Question) as question:
        reports(f"{BOTH}\n{line}")
    assert (question.value.lines, question.value.boards_correct) == ([2], True)


@pytest.mark.parametrize(
    "title",
    [
        *(
            "One of the solutions is:",
            "One way to place 4 queens:",
            "找到一个解：",
            "一种可行的摆法：",
        ),
        *("Note: Q is a queen", "Here, 'Q' denotes a queen and '.' an empty cell"),
    ],
)
def test_a_title_that_only_seems_to_hold_a_total_or_a_row(title):
    assert verdict(f"{title}\n{A}") == "+4:1"


@pytest.mark.parametrize(
    "text",
    [
        f"Output:\n{BOTH}\nExpected: 2\nTotal solutions: 3",
        f"Found 3 solutions\nOutput:\n{BOTH}\nExpected:\n{BOTH}",
        f"Output:\n{A}\nExplanation: they are safe.\nQ...\n.Q..\n..Q.\n...Q",
    ],
)
def test_the_headings_of_a_panel_hide_no_mistake(text):
    assert verdict(text) == "-4:2"


def test_a_shell_s_job_number_is_no_board():
    text = 'Total solutions: 92\n[1] + Done      "/usr/bin/gdb" --interpreter=mi'
    with pytest.raises(Question, match="line 2"):
        reports(text, usual_n=8)
    assert verdict(text, usual_n=8, ignore=[2]) == "+8:0"


@pytest.mark.parametrize(("before", "after"), [(0, 20), (20, 0), (20, 20), (200, 200)])
def test_a_question_quotes_the_part_of_the_line_that_holds_its_number(before, after):
    with pytest.raises(Question, match=r"“[^”]*made 876[^”]*”") as question:
        reports(f"{BOTH}\n{'so ' * before}we made 876{' of them' * after}")
    assert "876" in question.value.excerpt


@pytest.mark.parametrize(("lines", "said"), [([9], "ends at line 4"), ([1, 2, 3, 4], "nothing")])
def test_lines_that_cannot_be_left_out(lines, said):
    with pytest.raises(InputError, match=said):
        reports(A, 2, ignore=lines)


@pytest.mark.parametrize("name", WRITERS)
def test_each_way_of_writing_boards(name):
    for n in 4, 5, 6:
        text = WRITERS[name](brute_force(n))
        assert boards_in(text.encode()) == brute_force(n)
        if name in WITH_A_QUESTION:
            with pytest.raises(Unsure) as question:
                reports(text)
            assert [report.complete for report in question.value.boards] == [True]
        else:
            assert [report.complete for report in reports(text)] == [True]
    assert boards_in(WRITERS[name](brute_force(8)[:3])) == brute_force(8)[:3]
    if name != "table":  # one numbered line can't be told from a longer board
        assert boards_in(WRITERS[name](brute_force(8)[9:10])) == brute_force(8)[9:10]


def damaged(boards, how, which, row, shift):
    n, which = len(boards[0]), which % len(boards)
    board, row = boards[which], row % n
    elsewhere = (board[row] + 1 + shift % (n - 1)) % n
    above, below = board[:row], board[row + 1 :]
    instead = {
        "drop a row": [Damaged(above + below, n)],
        "move": [Damaged((*above, elsewhere, *below), n)],
        "add": [Damaged(board, n, (row, elsewhere))],
        "remove": [Damaged((*above, -1, *below), n)],
        "cut short": [Damaged(board[: max(row, 1)], n)],
        "repeat": [board, board],
        "omit": [],
    }
    return boards[:which] + instead[how] + boards[which + 1 :]


def assert_never_right(text, total_line=None):
    """Nor after the first question, unless that asks about the wrong total by itself."""
    left_out = []
    for _ in range(2):
        try:
            assert not all(report.correct for report in reports(text, ignore=left_out)), text
        except Question as question:
            left_out = question.lines
            if [text.split("\n")[line - 1] for line in left_out] == [total_line]:
                return
        except InputError:
            return


AROUND = st.lists(
    st.sampled_from(
        [
            *HARMLESS[:-4],
            "0.0031",
            "Progress: 100%",
            "Build 17 of 21",
            "Cache 64 / 128",
            "$ make",
            "=====",
            "",
            "Thanks!",
        ]
    ),
    max_size=3,
)
DAMAGES = ["drop a row", "move", "add", "remove", "cut short", "repeat", "omit"]


@pytest.mark.parametrize("how", DAMAGES)
@settings(max_examples=8)
@given(st.integers(4, 6), st.tuples(*[st.integers(0, 9)] * 3), AROUND, AROUND)
def test_a_damaged_answer_is_never_right(how, n, where, above, below):
    if n == 4 and (how == "omit" or (how == "cut short" and where[1] % n < 3)):
        # That leaves one right board, at most with a number or two that may well be its total.
        n = 6
    boards = damaged(brute_force(n), how, *where)
    for name, write in WRITERS.items():  # but no array is ragged
        if not (name.startswith("numpy") and how in ("drop a row", "add", "cut short")):
            assert_never_right("\n".join([*above, write(boards), *below]))


NUMBERS = ["0", "zero", "3", "three", "三", "11", "eleven", "十一", "91", "ninety-one", "九十一"]
PHRASES = [
    *("{} solutions", "solutions: {}", "total = {}", "{} ways", "{} distinct boards", "Found {}"),
    *("Result: {}", "I count {}", "共{}种", "找到{}个解", "Total: {}%", "That makes {}", "{}"),
]
# Among them are all the kinds of word that could excuse a number.
WORDS = """the other first last more so far showing printing max limit partial invalid wrong
no queens attack each which we found were tested checked time steps took nodes code row board
size n for of in is about only done 100% (see above) , . ! - -> // #""".split()  # noqa: SIM905
PROSE = st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join)
# A judge's panel, whose last part isn't the answer, has no room for a line below it.
OPEN_ENDED = [
    name for name in WRITERS if not any(x in name for x in ("panel", "leetcode", "junit"))
]


@settings(max_examples=600)
@given(st.data(), st.integers(5, 6), st.sampled_from(PHRASES), PROSE, AROUND, AROUND)
def test_a_wrong_total_is_never_right(data, n, phrase, lead, above, below):
    total = data.draw(st.sampled_from(NUMBERS))
    line = (f"{lead}; " if lead else "") + phrase.format(total)
    answer = WRITERS[data.draw(st.sampled_from(OPEN_ENDED))](brute_force(n))
    assert_never_right("\n".join([*above, answer, "", line, *below]), line)


LABEL_WORDS = [
    *("backtracking", "trying", "check", "removed", "conflict", "unsafe", "initial", "random"),
    *("step", "row", "index", "solution", "answer", "total", "count", "time", "queens", "enter"),
    *("no", "none", "more", "expected", "output", "board", "column", "回溯", "尝试", "解"),
]
LETTERS = st.text("abcdefghijklmnopqrstuvwxyzQ", min_size=1, max_size=8)
LABELS = st.lists(st.sampled_from(LABEL_WORDS) | LETTERS, min_size=1, max_size=3).map(" ".join)
ONE_LINE_EACH = ["json", "tuples", "pairs", "pairs from 1", "squares", "dicts", "digits"]


@settings(max_examples=500)
@given(
    LABELS.filter(lambda label: not NUMBER_IN_WORDS.search(label)),
    st.sampled_from([": ", " = ", " ", ":\n", "\n"]),
    st.sampled_from([*ONE_LINE_EACH, "titled", "matrix", "worded pairs"]),
    st.sampled_from([(4, None), (6, None), (6, 6)]),
)
def test_a_right_answer_under_a_label_with_no_number_is_never_wrong(label, gap, name, sizes):
    n, given_n = sizes
    text = label + gap + WRITERS[name](brute_force(n))
    try:
        assert all(report.correct for report in reports(text, given_n)), text
    except Unsure as question:
        assert question.boards_correct is not False, text  # noqa: PT017
    except InputError:
        pass


ANY_TEXT = st.lists(
    st.sampled_from([*WORDS, *LABEL_WORDS, *"%$@:=()[]{}\"'/\\.,-_~>|*  ", "me@box:~$ ", "C:\\>"])
    | LETTERS,
    max_size=5,
).map("".join)
# Only these excuse the number that stands straight after or before them.
EXCUSING_LABEL = re.compile(
    r"(time|elapsed|took|memory|steps?|nodes|calls|backtracks|iterations?|generations?|conflicts"
    r'|seed|exit code|version|python)"?[ :=]*$'
)
EXCUSING_UNIT = re.compile(r" ?([mnu]?s|secs?|seconds?|minutes?|[kmg]i?b|bytes)(?![a-z])")


@settings(max_examples=1000)
@given(ANY_TEXT, st.sampled_from(["3", "9", "11", "91", "1,234"]), ANY_TEXT, st.data())
def test_a_wrong_total_in_any_text_is_never_right(before, total, after, data):
    assume(not EXCUSING_LABEL.search(before.lower()) and not EXCUSING_UNIT.match(after.lower()))
    name = data.draw(st.sampled_from([*ONE_LINE_EACH, "titled", "matrix", "labelled"]))
    text = f"{WRITERS[name](brute_force(5))}\n{before}{total}{after}"
    with suppress(InputError):
        assert not all(report.correct for report in reports(text)), text


@settings(max_examples=400)
@given(st.integers(4, 6), st.data(), PROSE, PROSE, st.booleans())
def test_an_extra_bad_board_in_any_prose_is_never_right(n, data, before, after, is_above):
    bad = data.draw(st.permutations(range(n)).map(tuple).filter(lambda p: p not in brute_force(n)))
    forms = ["json", "titled", "matrix", "tuples", "labelled", "pairs", "squares"]
    answer = WRITERS[data.draw(st.sampled_from(forms))](brute_force(n))
    extras = ["bulleted", "numbered", "flat rows", "a board to a line", "squares"]
    extra = WRITERS[data.draw(st.sampled_from(extras))]([bad])
    line = f"{before} {extra.removeprefix('- ').removeprefix('1. ')} {after}"
    with suppress(InputError):
        found = reports(f"{line}\n{answer}" if is_above else f"{answer}\n\n{line}")
        assert not all(report.correct for report in found)


AUTOCORRECTED = "Lösung\n“.Q..”\n“…Q”\n“Q…”\n“..Q.”\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((AUTOCORRECTED, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        ("Lösung für vier Damen\n1 3 0 2\n", "cp1252"),
        ("第1种解法：\n.Q..\n...Q\nQ...\n..Q.\n总数：2", "gb18030"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(text, encoding, line_end):
    assert verdict(text.replace("\n", line_end).encode(encoding)) == "+4:1"


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("title", ["Solución", "Größe", "Résultats trouvés"])
def test_windows_1252_never_changes_a_verdict(name, title):
    text = f"{title}\n" + WRITERS[name](brute_force(6)).replace("♛", "Q")
    with suppress(UnicodeEncodeError, InputError):
        assert verdict(text.encode("cp1252")) == "+6:4"


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("n", [1, 2, 3, 4, 5, 8, 10, 11])
def test_what_we_export_reads_back(name, n):
    text = b"".join(write_solutions(FORMATS[name], Selection(n)))
    assert [drawn(b) for b in boards_in(text, n if n < 4 else None)] == solve_n_queens(n)


@pytest.mark.parametrize("name", FORMATS)
def test_a_large_export_reads_back(name):
    board = one_solution(2000, seed=1)
    assert boards_in(b"".join(write_large(FORMATS[name], np.array(board)))) == [board]


def test_a_list_wrapped_over_lines():
    board = one_solution(60, seed=1)
    assert boards_in(str(np.array(board))) == [board]


ROWS = st.lists(st.text("Q.", min_size=5, max_size=5), min_size=5, max_size=5)


@given(st.lists(ROWS, min_size=1))
def test_rows_with_no_queen_or_several_are_kept_as_they_are(boards):
    expected = [
        [(r, c) for r, row in enumerate(board) for c, mark in enumerate(row) if mark == "Q"]
        for board in boards
    ]
    for text in json.dumps(boards), "\n\n".join(map("\n".join, boards)):
        assert [arrangement.queens for arrangement in reading(text).arrangements] == expected


@given(ROWS)
def test_attacking_pairs_are_counted_without_listing_them(rows):
    (board,) = reports("\n".join(rows))[0].boards
    assert board.attacking_pairs == len(conflicts(board.arrangement.queens))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("2 4 1 3", "counted from 1"),
        ("(0,2) (1,4) (2,1) (3,3)", "from 0 and the second from 1"),
        (WRITERS["x and o"](brute_force(4)), "“X” for a queen"),
        (WRITERS["flat rows"](brute_force(4)), "every 4 rows"),
    ],
)
def test_the_reading_is_stated(text, said):
    assert said in describe_reading(reading(text))


def test_other_things_that_a_reading_keeps():
    assert read_text("My board\n1 3 0 2\n\n-----\nn = 4\nThe end").ignored == [1, 4, 6]
    assert reading("[1, -1, 0, -1]").arrangements[0].queens == [(0, 1), (2, 0)]
    assert boards_in("0 2 4 1 3", by_column=True) == [(0, 3, 1, 4, 2)]
    assert boards_in(str([A.split(), ["----"] * 4])) == [(1, 3, 0, 2), ()]
    assert boards_in(str([cells((1, 3, 0, 2), "Q", "")])) == [(1, 3, 0, 2)]


@pytest.mark.parametrize("between", [",", ", ", "\n", " and "])
def test_the_limit_on_rows_holds_whatever_parts_the_lists(monkeypatch, between):
    monkeypatch.setitem(MOST, "rows", 400)
    with pytest.raises(TooMuch, match="400 rows"):
        reports(f"[a: 1, b: [1], [2]]{between}" * 210)


def test_a_number_in_words_does_not_hide_the_digits_that_touch_it():
    with pytest.raises(Unsure):
        reports("1 3 0 2\n2 0 3 1\ntwo3")


def test_only_rows_that_differ_count_towards_the_limit_on_different_rows(monkeypatch):
    monkeypatch.setitem(MOST, "different rows", 40)
    assert len(boards_in("1 3 0 2\n" * 50)) == 50
    with pytest.raises(TooMuch, match="40 different rows"):
        reports("".join(f"({row}, 0)\n" for row in range(41)))


def test_too_many_different_lines_of_words_are_refused_before_they_are_searched(monkeypatch):
    monkeypatch.setitem(MOST, "notes", 40)
    log = "".join(f"visited node {'a' * length}\n" for length in range(40))
    with pytest.raises(InputError, match="stopped with an error"):
        reports(log.partition("\n")[2] + "Segmentation fault")
    with pytest.raises(TooMuch, match="40 titles"):
        reports(log + "Segmentation fault")


@pytest.mark.parametrize(("text", "n", "choices"), [("1 3 0 2", 5, [4]), ("2113", None, [4])])
def test_a_refusal_offers_the_n_that_would_do(text, n, choices):
    with pytest.raises(NeedsSize) as refusal:
        reports(text, n)
    assert refusal.value.choices == choices


@pytest.mark.parametrize(
    ("text", "n"),
    [("1 3 0 2", 4), ("a2 b4 c1 d3", 4), ("n=5: []", 5), ("b4 d5", 8), ("[]", 8), ("0", 8)],
)
def test_a_usual_n_serves_only_if_the_text_shows_none(text, n):
    assert reading(text, usual_n=8).n == n


@pytest.mark.parametrize(
    ("total", "is_sample"), [("Total: 92", True), ("92", True), ("Total: 9", False)]
)
def test_the_first_few_boards_with_a_total(total, is_sample):
    (report,) = reports(f"{WRITERS['titled'](brute_force(8)[:3])}\n{total}")
    assert (report.correct, report.is_right_sample) == (False, is_sample)


@pytest.mark.parametrize("text", [A, "2"])
def test_demanding_all_takes_neither_one_board_nor_a_total(text):
    assert judge(reading(text, 4), TOTALS.get).correct
    assert not judge(reading(text, 4), TOTALS.get, demand_all=True).correct


@pytest.mark.parametrize(
    ("name", "wrong_type"),
    [
        *((name, False) for name in ("json", "indented json", "go", "c++", "tuples", "titled")),
        *((name, True) for name in ("characters", "flat rows", "booleans", "spaces for empty")),
        ("joined with commas", True),
    ],
)
def test_the_types_that_leetcode_rejects(name, wrong_type):
    assert reading(WRITERS[name](brute_force(4))).wrong_type == wrong_type


@given(st.integers(1, 7), st.data(), st.sampled_from([None, 0, 2]))
def test_the_fast_path_for_leetcode_reads_as_the_rest_would(n, data, indent):
    boards = data.draw(st.lists(st.tuples(*[st.integers(0, n - 1)] * n), min_size=1, max_size=4))
    text = "\n" + json.dumps([drawn(board) for board in boards], indent=indent)
    fast, plain = read_leetcode(text, None), read_text(text + "\nDone")
    assert (fast.boards, fast.lists) == (plain.boards, plain.lists)
    for one, other in zip(fast.parts, plain.parts, strict=True):
        assert vars(one) | {"arrangements": 0} == vars(other) | {"arrangements": 0}
        assert [x.queens for x in one.arrangements] == [x.queens for x in other.arrangements]


FRAGMENTS = [
    *'[](){}\n\n ,;"|/.QQ#-0123a:=\t',
    *("Solution ", ".Q..", "1 3 0 2", "b4", "row 1 col 2", "-1", "n = ", "Total: ", "2413", "1Q2/"),
    *("q1,q2,q3,q4\n", "Output\n", "Expected\n", "v -1 2 -3 ", "0 0 1 0\n", "²", "9" * 40),
]


@settings(max_examples=1000)
@given(
    st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join), st.none() | st.integers(1, 5)
)
def test_any_text_is_read_onto_its_board_or_refused(text, n):
    with suppress(InputError):
        for report in reports(text, n):
            assert n in (None, report.reading.n)
            squares = [square for one in report.reading.arrangements for square in one.queens]
            assert all(0 <= at < report.reading.n for square in squares for at in square)


@pytest.mark.parametrize("padding", range(280, 305))
def test_a_long_line_is_read_in_parts_that_lose_no_number(padding):
    words = "Hello " * 40 + "x" * (padding - 240)
    answer = f"1 3 0 2\n2 0 3 1\n{words}"
    assert reports(f"{answer} and that is all of it")[0].complete
    with pytest.raises(Question, match="line 3"):
        reports(f"{answer} and I see 3333 of them")


def test_a_line_crowded_with_numbers_is_never_passed_over():
    with pytest.raises(InputError, match="line 3"):
        reports("1 3 0 2\n2 0 3 1\n" + "n=4 " * 4000 + "total: 3")


def test_lines_are_asked_about_together_only_if_they_differ_in_their_digits():
    with pytest.raises(Question) as question:
        reports("1 3 0 2\n2 0 3 1\nlearned: 55\nbooleans: 16\nlearned: 7")
    assert question.value.lines == [3, 5]


def test_labelled_numbers_that_fit_no_board_are_asked_about():
    with pytest.raises(Question, match="scores"):
        reports("[1, 3, 0, 2]\n[2, 0, 3, 1]\nscores: [10, 20, 30, 40]")


def test_a_header_whose_names_have_spaces_in_them():
    found = reports("Board size  Total solutions\n4  2\n5  10\n6  5")
    assert [(one.reading.n, one.correct) for one in found] == [(4, True), (5, True), (6, False)]
