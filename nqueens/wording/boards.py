"""Sentences about boards: their queens, clashes and symmetries, and Play's hints."""

from collections.abc import Collection, Iterable

from nqueens.board import Clash, Square, shared_line
from nqueens.language import _, listed, sentences
from nqueens.notation import square_names
from nqueens.playing.hints import Hint
from nqueens.playing.position import Position
from nqueens.solving.symmetry import OwnSymmetry, Symmetry

_MOST_NAMED = 12  # squares named in a hint; the board marks them all


def describe_queens(n: int, queens: Iterable[Square]) -> str:
    if names := square_names(n, queens):
        return _("Queens on %(squares)s", squares=listed(names))
    return _("No queens")


def describe_clash(n: int, clash: Clash) -> str:
    one, other = square_names(n, clash)
    match shared_line(*clash):
        case "row":
            return _("%(one)s and %(other)s share a row.", one=one, other=other)
        case "column":
            return _("%(one)s and %(other)s share a column.", one=one, other=other)
        case "diagonal":
            return _("%(one)s and %(other)s share a diagonal.", one=one, other=other)


def describe_places(queens: list[Square]) -> str:
    """For a board too large for chess names. Rows and columns count from 1."""
    if not queens:
        return _("No queens")
    places = [f"({row + 1}, {column + 1})" for row, column in queens]
    return _("Queens at these rows and columns: %(places)s", places=listed(places))


def image_name(image: Symmetry) -> str:
    return {
        "identity": _("Original"),
        "turn-right": _("Turned right"),
        "turn-half": _("Turned 180°"),
        "turn-left": _("Turned left"),
        "mirror-columns": _("Mirrored left to right"),
        "mirror-rows": _("Mirrored top to bottom"),
        "mirror-falling": _("Mirrored in the ↘ diagonal"),
        "mirror-rising": _("Mirrored in the ↗ diagonal"),
    }[image]


def describe_symmetry(symmetry: OwnSymmetry) -> str:
    """What leaves a solution unchanged, and so how many forms it has."""
    return {
        "none": _(
            "This board has no symmetry. Its 4 turns and their 4 mirror images are all different, "
            "so it has 8 forms."
        ),
        "half-turn": _(
            "A half turn leaves this board unchanged. So its 4 turns give only 2 different boards, "
            "and with their mirror images it has 4 forms."
        ),
        "quarter-turn": _(
            "A quarter turn leaves this board unchanged. So its 4 turns all give the same board, "
            "and with its mirror image it has 2 forms."
        ),
        "all": _("Every turn and every mirror leaves this board unchanged, so it has 1 form."),
    }[symmetry]


def describe_position(position: Position) -> str:
    if not position.blocked:
        return describe_queens(position.n, position.queens)
    blocked = _names(position.n, position.blocked)
    if not position.queens:
        return _("No queens, with %(blocked)s blocked", blocked=blocked)
    queens = _names(position.n, position.queens)
    return _("Queens on %(queens)s, with %(blocked)s blocked", queens=queens, blocked=blocked)


def describe_square(name: str, marks: Collection[str], count: int | None = None) -> str:
    """What a screen reader hears, given the square's CSS classes."""
    if "given" in marks:
        return _("%(square)s, fixed queen", square=name)
    if "clash" in marks:
        return _("%(square)s, queen, under attack", square=name)
    if "queen" in marks:
        return _("%(square)s, queen", square=name)
    if "blocked" in marks:
        return _("%(square)s, blocked", square=name)
    if "attacked" in marks:
        return _("%(square)s, attacked", square=name)
    if count is not None:
        return _("%(square)s, solutions with a queen here: %(count)s", square=name, count=count)
    return name


def describe_hint(n: int, hint: Hint) -> str:
    count, squares = len(hint.squares), _names(n, hint.squares)
    match hint.kind:
        case "place":
            return _("Hint: try %(square)s.", square=squares)
        case "take-back":
            return _take_back(count, squares, hint.fewest)
        case "unblock" if count > _MOST_NAMED:
            return _("Hint: unblock the %(count)s highlighted squares.", count=count)
        case "unblock":
            return _("Hint: unblock %(squares)s.", squares=squares)
        case "finished":
            return _("Hint: there is nothing left to do.")
        case "impossible":
            return _("Hint: this board size has no solution. Try a larger n.")
    return _(
        "The search for a hint ran out of time. Take back a queen or unblock a square, "
        "and ask again."
    )


def _take_back(count: int, squares: str, fewest: bool) -> str:
    if count == 1:
        return _("Hint: take back the queen on %(square)s.", square=squares)
    advice = _("Hint: take back the queens on %(squares)s.", squares=squares)
    if count > _MOST_NAMED:
        advice = _("Hint: take back the %(count)s highlighted queens.", count=count)
    if fewest:
        return sentences(advice, _("Taking back fewer is not enough."))
    return sentences(advice, _("Fewer might be enough, but the search ran out of time."))


def _names(n: int, squares: Collection[Square]) -> str:
    return listed(square_names(n, squares))
