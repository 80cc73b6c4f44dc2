"""The filters and names that templates use."""

from functools import lru_cache

from flask import Flask

from nqueens import limits, notation, published
from nqueens.board import Board
from nqueens.web.diagram import describe_queens
from nqueens.web.twins import here


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(
        limits=limits, published=published, square_name=notation.square_name, here=here
    )
    jinja.filters.update(
        thousands="{:,}".format,
        counted=notation.counted,
        column_list=notation.column_list,
        file_name=notation.file_name,
        spoken=_spoken,
        duration=_duration,
    )


@lru_cache(maxsize=1024)  # holds n=8, whose 92 boards are on the front page
def _spoken(board: Board) -> str:
    return describe_queens(len(board), enumerate(board))


def _duration(seconds: float) -> str:
    if seconds < 90:
        return notation.counted(max(1, round(seconds)), "second")
    return notation.counted(round(seconds / 60), "minute")
