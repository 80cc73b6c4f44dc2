import pytest
from hypothesis import given
from hypothesis import strategies as st

from nqueens.errors import InputError
from nqueens.playing import grids
from nqueens.playing.grids import read_grid
from nqueens.playing.position import Position
from nqueens.wording import playing  # noqa: F401 (registers the wording)
from nqueens.wording.refusals import explain
from tests.playing.positions import positions

EXPECTED = Position(4, placed=((0, 1),), blocked=((1, 2), (3, 0)))
PLAIN = ".Q..\n..*.\n....\n#..."
RULE = "+---+---+---+---+\n"
FORMS = {
    "plain": PLAIN,
    "windows": "\ufeff" + PLAIN.replace("\n", " \r\n") + "\r\n\r\n",
    "double spaced": PLAIN.replace("\n", "\n\n"),
    "with n": f"4\n{PLAIN}",
    "a judge's sample": f"Input:\nn = 4\n{PLAIN}\n\nOutput:\n1",
    "fenced": f"```text\n{PLAIN}\n```",
    "under a comment": f"# my board\n{PLAIN}",
    "between rules": f"----\n{PLAIN}\n----",
    "spaced": ". q . .\n. . * .\n. . . .\n# . . .",
    "dashes": "- Q - -\n- - * -\n- - - -\n* - - -",
    "close dashes": "-Q--\n--*-\n----\n*---",
    "full width": "。Ｑ。。\n．．＊．\n。。。。\n＃。。。",
    "autocorrected": ".Q..\n..*.\n….\n#…",
    "json": '[".Q..","..*.","....","#..."]',
    "python": "board = [\n  '.Q..',\n  '..*.',\n  '....',\n  '#...',\n]",
    "python on one line": "board = ['.Q..', '..*.', '....', '#...']",
    "nested": '[[".","Q",".","."],[".",".","*","."],[".",".",".","."],["#",".",".","."]]',
    "slashes": ".Q../..*./..../#...",
    "coordinates": "4 . Q . .\n3 . . * .\n2 . . . .\n1 # . . .\n  a b c d",
    "indices": ",0,1,2,3\n0,.,Q,.,.\n1,.,.,*,.\n2,.,.,.,.\n3,#,.,.,.",
    "spreadsheet": "\tQ\t\t\n\t\t*\t\n\t\t\t\n#\t\t\t\n",
    "csv with blanks": ",Q,,\n,,*,\n,,,\n#,,,",
    "ruled": RULE
    + RULE.join(f"| {' | '.join(row)} |\n" for row in PLAIN.replace(".", " ").split("\n"))
    + RULE,
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_forms_that_people_paste(text):
    assert read_grid(text) == EXPECTED


def test_stars_may_be_the_free_squares():
    assert read_grid("4\n*Q**\n**.*\n****\n.***", swapped=True) == EXPECTED


@given(positions(largest=27), st.sampled_from(["", " ", ",", "\t", " | "]))
def test_any_position_reads_back(position, separator):
    n = position.n
    symbols = dict.fromkeys(position.queens, "Q") | dict.fromkeys(position.blocked, "*")
    rows = [separator.join(symbols.get((r, c), ".") for c in range(n)) for r in range(n)]
    found = read_grid("\n".join(rows))
    assert found == Position(n, tuple(sorted(position.queens)), tuple(sorted(position.blocked)))


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", grids.NoGrid()),
        ("0 1\n1 0", grids.NoGrid()),
        ("....\n....\n....", grids.GridNotSquare(rows=3, columns=4)),
        (f"{PLAIN}\n\n{PLAIN}", grids.GridNotSquare(rows=8, columns=4)),
        ("Title\n...\n....\n....\n....", grids.UnevenRow(line=2, squares=3, usual=4)),
        ("...\n.X.\n...", grids.UnknownSymbol(line=2, symbol="X")),
        ("..\nor\n..", grids.UnknownSymbol(line=2, symbol="o")),
        ("...\n...\n...\nXX.", grids.UnknownSymbol(line=4, symbol="X")),
        (",Q,\n,,X\n,,", grids.UnknownSymbol(line=2, symbol="X")),
        ("1..\n...\n...", grids.UnknownSymbol(line=1, symbol="1")),
        (f"5\n{PLAIN}", grids.NotTheStatedSize(stated=5, n=4)),
        (("." * 28 + "\n") * 28, grids.GridTooLarge()),
        (" " * grids.LONGEST + "Q", grids.GridTooLarge()),
    ],
    ids=lambda value: type(value).__name__,
)
def test_refusals_name_the_cause(text, error):
    with pytest.raises(type(error)) as caught:
        read_grid(text)
    assert vars(caught.value) == vars(error)
    assert explain(caught.value).endswith(".")


@given(st.text(".Q*#-|+,\t \n1x[]'", max_size=40))
def test_no_queen_or_block_is_ever_invented(text):
    try:
        found = read_grid(text)
    except InputError:
        return
    assert len(found.queens) <= text.count("Q")
    assert len(found.blocked) <= text.count("*") + text.count("#")
