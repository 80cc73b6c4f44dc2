"""A request's parameters, parsed. What can't be used becomes a 400 that offers the field again."""

from collections.abc import Callable
from typing import TypeVar

from flask import request

from nqueens import inputs
from nqueens.notation import quoted
from nqueens.web.problems import Field, Problem

Value = TypeVar("Value")

DEFAULT_N = 8
SIZE = Field("n", "n")
_YES, _NO = ("1", "true", "yes", "on"), ("", "0", "false", "no", "off")


def read(field: Field, parse: Callable[[str], Value]) -> Value | None:
    """None if the parameter is absent."""
    text = request.values.get(field.name)
    try:
        return None if text is None else parse(text)
    except inputs.InputError as error:
        raise Problem(400, str(error), field) from None


def size() -> int:
    return read(SIZE, inputs.board_size) or DEFAULT_N


def number(field: Field, *, optional: bool = False) -> int | None:
    """An `optional` field may be left blank."""
    if optional and not request.values.get(field.name, "").strip():
        return None
    return read(field, inputs.whole_number)


def flag(name: str) -> bool:
    def parse(text: str) -> bool:
        if text.strip().lower() not in _YES + _NO:
            raise inputs.InputError(f"{name} must be 1 or 0, not {quoted(text)}.")
        return text.strip().lower() in _YES

    return bool(read(Field(name, name.capitalize()), parse))


def at_most_one(*names: str) -> None:
    given = [name for name in names if name in request.args]
    if len(given) > 1:
        raise Problem(400, f"Give only one of {' and '.join(given)}.")
