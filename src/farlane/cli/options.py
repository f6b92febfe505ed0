"""The arguments and options that many commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from farlane.errors import Refusal
from farlane.library.arguments import as_path


class _Path(click.Path):
    """Windows' shells leave ``~`` for the program to read as the home folder."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(as_path(value), param, ctx)


PATH = _Path(path_type=Path)

# For arguments that may start with a minus, such as -1d6.
LITERAL = {"ignore_unknown_options": True}


file = click.argument("file", type=PATH)
what = click.argument("what")
words = click.argument("words", nargs=-1, metavar="[NAME]... [KEY=VALUE]...")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
dice = click.option(
    "--dice",
    metavar="6,3,4",
    help="The faces of real dice, in the order asked. When they run out the computer rolls.",
)
auto = click.option("--auto", is_flag=True, help="Make every decision by default tactics.")
players = click.option("--players", is_flag=True, help="Only what the players know.")
rules = click.option(
    "--rules", type=PATH, metavar="PACK.toml", help="House rules to lay over the standard."
)


Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


def together(*options: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


auto_and_dice = together(auto, dice)


def given(name: str) -> Any:
    """What the running command was given for one of its parameters."""
    return click.get_current_context().params[name]


def assignments(words: tuple[str, ...]) -> list[str | dict[str, str]]:
    """The words before the first ``key=value``, and then one dict of those pairs."""
    first = next((n for n, word in enumerate(words) if word.find("=") > 0), len(words))
    if stray := [word for word in words[first:] if "=" not in word]:
        raise Refusal(f'“{stray[0]}” is not key=value. Quote a value with spaces: name="Old Maw".')
    return [*words[:first], dict(word.split("=", 1) for word in words[first:])]
