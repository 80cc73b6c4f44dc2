"""The filters and names that templates use."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from flask import Flask
from markupsafe import Markup

from nqueens import limits, notation
from nqueens.board import Board
from nqueens.counting import published
from nqueens.web.diagram import describe_queens
from nqueens.web.twins import here

_RowMacro: TypeAlias = Callable[[int, int], Markup]


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(
        limits=limits, published=published, square_name=notation.square_name, here=here
    )
    jinja.filters.update(
        thousands="{:,}".format,
        briefly=_briefly,
        counted=notation.counted,
        column_list=notation.column_list,
        file_name=notation.file_name,
        each_drawn_by=_each_drawn_by,
        spoken=_spoken,
        duration=_duration,
    )


def _each_drawn_by(board: Board, row_macro: _RowMacro) -> Markup:
    """The board's rows. Only n different ones exist, so each is rendered once and kept."""
    return Markup("".join(map(_rows(len(board), row_macro).__getitem__, board)))


@lru_cache(maxsize=32)
def _rows(n: int, row_macro: _RowMacro) -> list[Markup]:
    return [row_macro(n, column) for column in range(n)]


@lru_cache(maxsize=1024)  # holds n=8, whose 92 boards are on the front page
def _spoken(board: Board) -> str:
    return describe_queens(len(board), enumerate(board))


def _briefly(amount: int) -> str:
    """In at most four characters, to fit a square."""
    if amount < 10_000:
        return str(amount)
    return f"{amount // 1000}k" if amount < 1_000_000 else f"{amount / 1e6:.2g}M"


def _duration(seconds: float) -> str:
    if seconds < 90:
        return notation.counted(max(1, round(seconds)), "second")
    return notation.counted(round(seconds / 60), "minute")
