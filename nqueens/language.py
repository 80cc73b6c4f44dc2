"""The reader's language, and the gettext calls that Python and the templates share.

A message is a whole sentence with named placeholders, such as `%(n)s`. A value that is an `int`
gets thousands separators; pass a string to avoid them.
"""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

ENGLISH = "en"
FOLDER = Path(__file__).parent / "wording" / "translations"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))

current = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = current.set(language)
    try:
        yield
    finally:
        current.reset(token)


def translations() -> NullTranslations:
    return _load(current.get())


@cache
def _load(language: str) -> NullTranslations:
    """Compiled in memory, so that a clone or an install needs no build step."""
    if language == ENGLISH:
        return NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def with_separators(values: Mapping[str, object]) -> dict[str, object]:
    return {name: f"{value:,}" if type(value) is int else value for name, value in values.items()}


def _(message: str, /, **values: object) -> str:
    return translations().gettext(message) % with_separators(values)


def ngettext(singular: str, plural: str, num: int, /, **values: object) -> str:
    """`num` chooses the form, and fills `%(num)s`."""
    return translations().ngettext(singular, plural, num) % with_separators({"num": num, **values})


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For a word with two meanings, such as "Play"."""
    return translations().pgettext(context, message) % with_separators(values)


def sentences(*parts: str | None) -> str:
    """Whole sentences, one after another. Some languages put no space between them."""
    joined = ""
    for part in filter(None, parts):
        joined = _("%(first)s %(second)s", first=joined, second=part) if joined else part
    return joined


def listed(names: list[str]) -> str:
    """Names or numbers with this language's comma between them."""
    return pgettext("between the items of a list", ", ").join(names)


def with_and(names: list[str]) -> str:
    """Such as "1, 2 and 3"."""
    if len(names) < 2:
        return listed(names)
    return _("%(others)s and %(last)s", others=listed(names[:-1]), last=names[-1])


def first_few(names: list[str], most: int) -> str:
    """Such as "a, b and 3 more". It is in English only, as the judge is."""
    if len(names) <= most:
        return with_and(names)
    return with_and([*names[:most], f"{len(names) - most:,} more"])


def printable(text: str) -> str:
    """Someone else's text, which mustn't steer a terminal or forge a line."""
    return "".join(c if c.isprintable() else " " for c in text)


def quoted(text: str) -> str:
    """The user's text for a message: in quotes, printable, and cut short if it is long."""
    if len(text) > 40:
        text = text[:40] + "…"
    return f"“{printable(text)}”"
