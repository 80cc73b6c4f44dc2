"""What the commands share: how they read numbers, and how they refuse."""

import logging
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from nqueens import inputs
from nqueens.cli.output import guard_streams
from nqueens.errors import BelowLeast, InputError, MissingNumbaError
from nqueens.settings import SettingError
from nqueens.wording.refusals import explain

_NO_VERDICT = 2
INTERRUPTED = 130


class Refusal(click.ClickException):
    exit_code = 2


class Command(click.Command):
    """Guards its output, and turns the errors that users can mend into one line."""

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        guard_streams()  # already, because parsing prints the help
        return super().parse_args(context, args)

    def invoke(self, context: click.Context) -> Any:
        logging.basicConfig(format="%(levelname)s: %(message)s")
        try:
            return super().invoke(context)
        except (InputError, SettingError, MissingNumbaError) as error:
            raise Refusal(explain(error)) from None


class Group(click.Group):
    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        guard_streams()
        return super().parse_args(context, args)


class VerdictCommand(Command):
    """A command whose status 1 means "wrong", so no failure of its own may exit with that."""

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except click.exceptions.Exit:
            raise
        except (KeyboardInterrupt, click.Abort):
            click.echo("Stopped.", err=True)
            context.exit(INTERRUPTED)
        except click.ClickException as error:
            error.show()
        except Exception:
            traceback.print_exc()
        raise click.exceptions.Exit(_NO_VERDICT)


class Parsed(click.ParamType):  # type: ignore[type-arg]
    """A value read by one of our parsers, whose refusal click shows beside the option's name."""

    name = "value"

    def __init__(self, parse: Callable[[str], object]) -> None:
        self._parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(str(value))
        except InputError as error:
            self.fail(explain(error), param, ctx)


def _at_least(least: int, text: str) -> int:
    if (number := inputs.whole_number(str(text))) < least:
        raise BelowLeast(number, least)
    return number


size = Parsed(inputs.board_size)
from_zero = Parsed(partial(_at_least, 0))
from_one = Parsed(partial(_at_least, 1))
