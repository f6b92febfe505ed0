"""The ``farlane`` command. Each command's module is loaded only when it is run."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from farlane import __version__
from farlane.cli.output import printable
from farlane.errors import Refusal

# Heading, then module, then the commands in it.
COMMANDS = {
    "Campaigns": {
        "campaigns": "new check",
        "serve": "serve",
        "journal": "undo redo log",
        "set_aside": "set-aside",
        "backups": "backups",
    },
    "Looking": {
        "chart": "status places show",
        "crew": "crew ledger",
        "exports": "map export",
    },
    "Playing": {
        "travel": "route travel signal",
        "playing": "play turn",
        "worlds": "orbit",
        "fights": "encounter fight duel deck",
    },
    "The Æther sea": {"sea": "sail rest land wormhole weather vessel paint survey"},
    "Free actions": {
        "free": "move wait pay earn borrow repay repair adrift anew",
        "gear": "advance stash shipyard",
    },
    "Editing": {
        "editing": "set",
        "adding": "add remove",
        "noting": "note write hide reveal",
        "worlds": "system",
        "house_rules": "rules",
    },
    "Dice": {"dice": "roll", "odds": "odds"},
}
_MODULES = {
    name: module
    for modules in COMMANDS.values()
    for module, names in modules.items()
    for name in names.split()
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        members = vars(import_module(f"farlane.cli.{_MODULES[cmd_name]}")).values()
        return next(m for m in members if isinstance(m, click.Command) and m.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, modules in COMMANDS.items():
            commands = [self.get_command(ctx, n) for n in " ".join(modules.values()).split()]
            with formatter.section(heading):
                formatter.write_dl([(str(c.name), c.get_short_help_str(66)) for c in commands if c])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(printable(str(refusal))) from None
        except UnicodeEncodeError:
            raise click.ClickException(
                "What was typed is not in this terminal's encoding. Set the terminal to UTF-8."
            ) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            what = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(printable(f"{what}{error.strerror or error}.")) from None


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__)
@click.pass_context
def farlane(ctx: click.Context) -> None:
    """The companion for starfaring tabletop games.

    With no command, Farlane opens your campaigns in the browser.
    """
    if ctx.invoked_subcommand is None:
        from farlane.cli.serve import serve

        ctx.invoke(serve)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console need not have every character
    # Or Click would read a note's ~, %NAME%, $NAME, * and ? as parts of a path on Windows.
    farlane(prog_name="farlane", windows_expand_args=False)
