"""Write docs/commands.md from the commands' own help or, with --check, see that it is current."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from farlane.cli.main import farlane

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"

OPENING = """\
# Commands

`python3 run.py python tools/command_reference.py` writes this page from the commands' own help.
In a checkout, type `python3 run.py` where it says `farlane`.

- `--json` prints one JSON document and nothing else. Chances in it run from 0 to 1.
- `--dice 6,3,4` gives the faces of real dice in the order asked. A `d66` is two faces or `35`,
  and a `d100` one number. [Dice](how-to/throw-real-dice.md#what-to-type) has the rest.
  Secret rolls, and picks from a list, use none of them.
- A place is its name in any letter case, or its hex label. A thing with a number is `#12`.
- One command is one step of undo. A refused one changes nothing, says why on standard error and
  exits with a status other than 0.
"""


def sections(command: click.Command, name: str, parent: click.Context | None) -> Iterator[str]:
    context = click.Context(command, parent, name, terminal_width=96, **command.context_settings)
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for each in command.list_commands(context):
            yield from sections(command.get_command(context, each), each, context)


def main() -> None:
    text = "\n".join([OPENING, *sections(farlane, "farlane", None)])
    if "--check" not in sys.argv:
        PAGE.write_text(text, "utf-8")
    elif PAGE.read_text("utf-8").split() != text.split():
        sys.exit("docs/commands.md is out of date. Run tools/command_reference.py.")


if __name__ == "__main__":
    main()
