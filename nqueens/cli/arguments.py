"""What the commands share: how they read numbers, and how they refuse."""

import logging
from typing import Any

import click

from nqueens import inputs
from nqueens.kernels import MissingNumbaError
from nqueens.settings import SettingError


class Refusal(click.ClickException):
    exit_code = 2


class Command(click.Command):
    """Turns the errors that users can mend into one line."""

    def invoke(self, context: click.Context) -> Any:
        logging.basicConfig(format="%(levelname)s: %(message)s")
        try:
            return super().invoke(context)
        except (inputs.InputError, SettingError, MissingNumbaError) as error:
            raise Refusal(str(error)) from None


def size(text: str) -> int:
    return inputs.board_size(str(text))


def _at_least(least: int, text: str) -> int:
    if (number := inputs.whole_number(str(text))) < least:
        raise inputs.InputError(f"It must be at least {least}, not {number}.")
    return number


def from_zero(text: str) -> int:
    return _at_least(0, text)


def from_one(text: str) -> int:
    return _at_least(1, text)
