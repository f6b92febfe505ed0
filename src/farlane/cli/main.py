"""The ``farlane`` command. Each command's module is loaded only when it is run."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from farlane import __version__
from farlane.control_characters import without_controls
from farlane.errors import Refusal, file_fault
from farlane.wording import listing

# The commands under each heading of the help.
_HEADINGS = {
    "Campaigns": "new check serve seats undo redo log set-aside backups",
    "Looking": "status find mentions places show brief tonight crew ledger map export",
    "Playing": "route travel signal play turn orbit encounter fight duel deck",
    "People and threads": "people threads work freight take-on scene hire",
    "Trade": "market cargo haggle runs shortage glut",
    "Factions and news": "factions news tray countdowns tick",
    "The Æther sea": "sail rest land wormhole weather vessel paint survey",
    "Free actions": "move wait pay earn borrow repay repair adrift anew advance stash shipyard",
    "Ships and shore leave": "ships change-ship transfer for-sale buy-ship sell-ship ashore fetch",
    "Debts and savings": "debts creditor savings invest fund retire routes",
    "Editing": "set add remove note write hide reveal system rules",
    "Dice": "roll throw chances tables favourite ask prompt odds",
    "The report": "recap chapters cut retitle",
}
# The commands in each module of this package.
_MODULES = {
    "backups": "backups",
    "briefs": "brief",
    "campaigns": "new check status",
    "chart": "places show",
    "crew": "crew advance anew stash throw chances",
    "dice": "roll",
    "exports": "map export",
    "factions": "factions news countdowns tick tray",
    "fights": "encounter fight duel deck",
    "find": "find mentions tables favourite",
    "fleet": "ships change-ship transfer for-sale buy-ship sell-ship ashore fetch",
    "freight": "freight",
    "house_rules": "rules",
    "journal": "undo redo log write set-aside",
    "money": "ledger pay earn borrow repay debts creditor savings invest fund retire",
    "odds": "odds",
    "oracle": "ask prompt",
    "questions": "play",
    "records": "set add remove note hide reveal",
    "report": "recap chapters cut retitle",
    "route_sales": "routes",
    "sea": "sail rest land wormhole weather vessel paint survey",
    "seats": "seats",
    "serve": "serve",
    "ship": "repair shipyard",
    "story": "people threads work take-on scene hire",
    "systems": "orbit system",
    "tonight": "tonight",
    "trade": "market cargo haggle runs shortage glut",
    "travel": "route travel signal move adrift",
    "turns": "turn wait",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return " ".join(_HEADINGS.values()).split()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = next((m for m, names in _MODULES.items() if cmd_name in names.split()), None)
        if module is None:
            return None
        members = vars(import_module(f"farlane.cli.{module}")).values()
        return next(m for m in members if isinstance(m, click.Command) and m.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in _HEADINGS.items():
            commands = [self.get_command(ctx, name) for name in names.split()]
            with formatter.section(heading):
                formatter.write_dl([(str(c.name), c.get_short_help_str(66)) for c in commands if c])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except click.BadParameter as error:
            raise _in_plain_words(error) from None
        except (Refusal, UnicodeEncodeError, OSError) as error:
            raise click.ClickException(without_controls(_message(error))) from None


def _in_plain_words(error: click.BadParameter) -> click.UsageError:
    if error.param is None or error.ctx is None or isinstance(error, click.MissingParameter):
        return error
    kind, name = error.param.type, error.param.get_error_hint(error.ctx).replace("'", "")
    if isinstance(kind, click.IntRange) and kind.min is not None and kind.max is not None:
        wanted = f"a whole number from {kind.min:,} to {kind.max:,}"
    elif isinstance(kind, click.types.IntParamType):
        wanted = "a whole number"
    elif isinstance(kind, click.Choice):
        wanted = listing(map(str, kind.choices), "or")
    else:
        return error
    return click.UsageError(f"{name} must be {wanted}.", error.ctx)


def _message(error: Exception) -> str:
    if isinstance(error.__cause__ or error, UnicodeEncodeError):
        return "What was typed is not in this terminal's encoding. Set the terminal to UTF-8."
    return file_fault(error) if isinstance(error, OSError) else str(error)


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
