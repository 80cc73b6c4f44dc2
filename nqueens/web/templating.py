"""Set up Jinja: translations, and the filters and global names that templates use."""

import re
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeAlias

from flask import Flask
from markupsafe import Markup

from nqueens import language, limits, notation
from nqueens.board import Board
from nqueens.checking.causes.model import example_fix
from nqueens.counting import published
from nqueens.web import languages, sizes
from nqueens.web.counts import store_warning
from nqueens.web.params import DEFAULT_N
from nqueens.web.twins import here
from nqueens.wording import causes
from nqueens.wording.boards import describe_queens

_ITEM = re.compile(r"[^,/]+[,/]? ?")  # of a notation, whose lines may break only between them
_LARGEST_CACHED = 10
_BoardMacro: TypeAlias = Callable[[Board], Markup]
_RowMacro: TypeAlias = Callable[[int, int], Markup]


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.add_extension("jinja2.ext.i18n")
    jinja.newstyle_gettext = True  # type: ignore[attr-defined]
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.globals.update(_=_gettext, gettext=_gettext, ngettext=_ngettext, pgettext=_pgettext)
    jinja.globals.update(limits=limits, published=published, here=here, default_n=DEFAULT_N)
    jinja.globals.update(language=language.current.get, other_languages=languages.others)
    jinja.globals.update(cause_words=causes, example_fix=example_fix, store_warning=store_warning)
    jinja.globals.update(size_form=sizes.size_form, asked_size=sizes.asked_size)
    jinja.globals.update(size_for_tab=sizes.size_for_tab, tab_limit=sizes.tab_limit)
    jinja.filters.update(
        thousands="{:,}".format,
        column_list=notation.column_list,
        file_name=notation.file_name,
        each_drawn_by=_each_drawn_by,
        cached=_cached,
        sentences=_sentences,
        spoken=lambda board: describe_queens(len(board), enumerate(board)),
        unbroken_items=_ITEM.findall,
    )


# As in `nqueens.language`, except that a message may hold markup, and its values are escaped.
def _gettext(message: str, /, **values: object) -> Markup:
    return _filled(language.translations().gettext(message), values)


def _ngettext(singular: str, plural: str, num: int, /, **values: object) -> Markup:
    return _filled(language.translations().ngettext(singular, plural, num), {"num": num, **values})


def _pgettext(context: str, message: str, /, **values: object) -> Markup:
    return _filled(language.translations().pgettext(context, message), values)


def _filled(message: str, values: dict[str, object]) -> Markup:
    return Markup(message) % language.with_separators(values)


def _sentences(block: Markup) -> Markup:
    """A block with a sentence to each line. Some languages put no space between them."""
    return Markup(language.sentences(*map(str.strip, str(block).splitlines())))


def _each_drawn_by(board: Board, row_macro: _RowMacro) -> Markup:
    """The board's rows. Only n different ones exist, so each is rendered once and kept."""
    return Markup("".join(map(_rows(len(board), row_macro).__getitem__, board)))


@lru_cache(maxsize=32)
def _rows(n: int, row_macro: _RowMacro) -> list[Markup]:
    return [row_macro(n, column) for column in range(n)]


def _cached(board: Board, macro: _BoardMacro) -> Markup:
    """The board as the macro draws it. A small one is drawn once in each language, and kept."""
    if len(board) > _LARGEST_CACHED:
        return macro(board)
    return drawn_once(macro, language.current.get(), board)


@lru_cache(maxsize=2048)  # holds the front page's boards, and the levels of a class's search trees
def drawn_once(macro: Callable[..., Markup], language_code: str, *arguments: Hashable) -> Markup:
    return macro(*arguments)
