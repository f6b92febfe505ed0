"""The arguments and options that many commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from farlane.errors import Refusal

if TYPE_CHECKING:
    from farlane.rulebook.book import Rulebook


class _Path(click.Path):
    """Windows' shells leave ``~`` for the program to read as the home folder."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(value)
        return super().convert(path.expanduser() if path.parts[:1] == ("~",) else value, param, ctx)


PATH = _Path(path_type=Path)

# For arguments that may start with a minus, such as -1d6.
LITERAL = {"ignore_unknown_options": True}


def _faces(ctx: click.Context, param: click.Parameter, text: str | None) -> list[int] | None:
    if text is None:
        return None
    from farlane.dice.questions import read_faces

    faces = read_faces(text)
    if faces and min(faces) < 1:
        raise Refusal(f"No die has a face {min(faces)}. A d10's 0 is 10, and a d100's 00 is 100.")
    return faces


file = click.argument("file", type=PATH)
what = click.argument("what", callback=lambda ctx, param, word: word.lower())
words = click.argument("words", nargs=-1, metavar="[NAME]... [KEY=VALUE]...")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
faces = click.option(
    "--dice",
    "faces",
    metavar="6,3,4",
    callback=_faces,
    help="The faces of real dice, in the order asked. When they run out the computer rolls.",
)
auto = click.option("--auto", is_flag=True, help="Make every decision by default tactics.")
rules = click.option(
    "--rules", "pack", type=PATH, metavar="PACK.toml", help="House rules to lay over the standard."
)


Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def together(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def rulebook(pack: Path | None) -> "Rulebook":
    """The standard rules, under a pack or as a campaign has them."""
    from farlane.rulebook.standard_pack import standard

    if pack is None:
        return standard()
    from farlane.formats.rule_files import read_rules

    return read_rules(pack)


def assignments(words: tuple[str, ...]) -> tuple[list[str], dict[str, str]]:
    """The words before the first ``key=value``, and those pairs."""
    first = next((n for n, word in enumerate(words) if word.find("=") > 0), len(words))
    if stray := [word for word in words[first:] if "=" not in word]:
        raise Refusal(f'“{stray[0]}” is not key=value. Quote a value with spaces: name="Old Maw".')
    return list(words[:first]), dict(word.split("=", 1) for word in words[first:])
