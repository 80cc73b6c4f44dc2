"""The exceptions by which a view says that it can't answer, and why."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nqueens.web.diagram import Diagram


class Field(NamedTuple):
    """A parameter that the error page offers again, holding what was typed."""

    name: str
    label: Callable[[], str]  # called once the reader's language is known


class Link(NamedTuple):
    text: str
    url: str


@dataclass
class Problem(Exception):
    status: int
    message: str
    field: Field | None = None
    links: Sequence[Link] = ()
    diagram: Diagram | None = None


@dataclass
class NotNumberedYet(Exception):
    n: int
