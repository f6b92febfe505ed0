"""List and change a campaign's rules and tables."""

from itertools import groupby
from pathlib import Path
from typing import Any, get_args

import click

from farlane.cli import options
from farlane.cli.common import campaign_command
from farlane.cli.output import say, say_table, say_wrapped
from farlane.cli.table_collections import say_found
from farlane.errors import Refusal
from farlane.library.campaign import Campaign
from farlane.library.house_rules import RuleListing, RulePack, RulesUpdate, TableDetail
from farlane.library.status import Status
from farlane.library.table_collections import TablesPreview
from farlane.rulebook.effects import VERBS
from farlane.rulebook.sections.campaign import Moment
from farlane.rulebook.sections.shipyard import BONUS_TITLES
from farlane.rulebook.settings import shown
from farlane.rulebook.table_drafts import COLUMN_READINGS

# With nothing to work on, one of these commands is a word to look for.
_ALSO_WORDS_TO_LIST = ("gear", "component", "tables")
_FLAGS_OF_LIST = {"--house", "--json"}


class _ListsByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and not args[0].startswith("-") and (len(args) < 2 or args[1] not in self.commands):
            verb = "set" if any("=" in word for word in args[1:]) else "list"
            args = [args[0], verb, *args[1:]]
        elif args[1:] and args[1] in _ALSO_WORDS_TO_LIST and set(args[2:]) <= _FLAGS_OF_LIST:
            args = [args[0], "list", *args[1:]]
        return super().parse_args(ctx, args)


@click.group(cls=_ListsByDefault)
@options.file
@click.pass_context
def rules(ctx: click.Context, file: Path) -> None:
    """List, set, import and export house rules and tables.

    \b
    farlane rules FILE list fuel
    farlane rules FILE set fuel.flat=yes fuel.flat_fare=4
    farlane rules FILE table mishaps.txt --as transit.mishap
    farlane rules FILE tables starforged.json --preview
    farlane rules FILE effects transit.mishap 3 "days 1d6" "hull -2"
    farlane rules FILE when arrival own.customs --if "1d6 >= 5"
    farlane rules FILE gear "Arc pistol" kind=ranged price=5 damage=2d6
    farlane rules FILE component Decoys price=9 flee=1
    farlane rules FILE export -o ours.toml
    farlane rules FILE update --preview
    """
    ctx.obj = file


def _say_rules(found: list[RuleListing]) -> None:
    if found:
        rows = (
            (
                rule.name,
                shown(rule.value)[:34],
                rule.standing,
                ". ".join(filter(None, (rule.title, rule.note))),
            )
            for rule in found
        )
        say_table(["Rule", "Value", "Standing", ""], rows)
    else:
        say("No rule fits.")


@campaign_command("list", group=rules, text=_say_rules)
@click.argument("words", nargs=-1)
@click.option("--house", is_flag=True, help="Only what this table has changed or added.")
def list_rules(campaign: Campaign, words: tuple[str, ...], house: bool) -> list[RuleListing]:
    """List the numbers, switches, triggers and tables that mention WORDS."""
    return campaign.rules.list(" ".join(words), house=house)


@campaign_command("set", group=rules, context_settings=options.LITERAL)
@click.argument("words", nargs=-1, required=True, metavar="RULE=VALUE...")
def set_rules(campaign: Campaign, words: tuple[str, ...]) -> Status:
    """Change numbers and switches."""
    first = options.assignments(words)[0]
    if isinstance(first, str):
        raise Refusal(f"Write it as {first}=VALUE, with no spaces round the sign.")
    return campaign.rules.set(first)


def _name_and_values(words: tuple[str, ...]) -> tuple[str, dict[str, str]]:
    """A name of several words needs no quotes."""
    *names, values = options.assignments(words)
    assert isinstance(values, dict)
    return " ".join(map(str, names)), values


@campaign_command(group=rules, context_settings=options.LITERAL)
@click.argument("words", nargs=-1, required=True, metavar="NAME KEY=VALUE...")
def gear(campaign: Campaign, words: tuple[str, ...]) -> Status:
    """Add a weapon or other gear to the catalogue, or change one.

    A new one needs a kind and a price. "reset NAME" deletes it, or puts a standard one back.

    \b
    kind        melee, ranged, armour, shield, tool or valuable
    price       In credits
    damage      A weapon's dice, such as 1d6+1
    protection  What armour takes off each wound
    helps       The skill that a tool gives +1 to
    text        Its description
    name        A new name, for one of your own
    """
    name, values = _name_and_values(words)
    return campaign.rules.gear(name, **values)


@campaign_command(group=rules, context_settings=options.LITERAL)
@click.argument("words", nargs=-1, required=True, metavar="NAME KEY=VALUE...")
def good(campaign: Campaign, words: tuple[str, ...]) -> Status:
    """Add a good that markets trade by the lot, or change one.

    A new one needs a price. "reset NAME" deletes it, or puts a standard one back.

    \b
    price          In credits, for a lot
    varieties      Other names for it, with commas between
    made_on        Tags or trade codes of worlds that make it [default: any port has a few lots]
    never_made_on  Those of worlds that cannot
    lacked_on      Those of worlds that pay more for it
    useless_on     Those of worlds that will not buy it
    banned_on      Those of worlds where it is contraband
    text           Its description
    name           A new name, for one of your own
    """
    name, values = _name_and_values(words)
    return campaign.rules.good(name, **values)


@campaign_command(group=rules, context_settings=options.LITERAL)
@click.argument("words", nargs=-1, required=True, metavar="NAME KEY=VALUE...")
def vessel(campaign: Campaign, words: tuple[str, ...]) -> Status:
    """Add a vessel of the Æther sea by its inches, or change one.

    A new one needs the inches of one drive. "reset NAME" deletes it, or puts a standard one back.

    \b
    oared_inches      Its movement under oars
    sailing_inches    Its movement under sail
    drive             The name of another drive
    drive_inches      Its movement by that
    drive_kind        labour (like oars), wind (like sails) or free (of wind and weather)
    sails, oars       full, reserve or none [default: a reserve of the one that has no inches]
    keeps_to_planets  yes or no [default: yes, if it is oared]
    hull, artillery, provisions
    """
    name, values = _name_and_values(words)
    return campaign.rules.vessel(name, **values)


@campaign_command(
    group=rules,
    context_settings=options.LITERAL,
    epilog="\b\nWhat it does while it works. Each is a number, but survey is yes or no:\n"
    + "\n".join(f"{bonus:<12}{title}" for bonus, title in BONUS_TITLES.items()),
)
@click.argument("words", nargs=-1, required=True, metavar="NAME KEY=VALUE...")
def component(campaign: Campaign, words: tuple[str, ...]) -> Status:
    """Add a ship's component to the catalogue, or change one.

    A new one needs a price. "reset NAME" deletes it, or puts a standard one back.

    \b
    price  In credits
    age    The technology age from which yards sell it [default: the first]
    role   engines, turret or other [default: other]
    most   How many a ship may have [default: 1]
    text   Its description
    name   A new name, for one of your own
    """
    name, values = _name_and_values(words)
    return campaign.rules.component(name, **values)


def _say_table(table: TableDetail) -> None:
    say(f"{table.title or 'A table'} ({table.dice or 'a plain list'})", bold=True)
    for column, rows in groupby(table.rows, lambda row: row.column):
        cells = ((row.roll, row.result, "; ".join(row.effects)) for row in rows)
        say_table([">Roll", column or "Result", "Effects"], cells)
    say_wrapped("\n".join(table.remarks))


@campaign_command(group=rules, text=_say_table)
@click.argument("table")
def show(campaign: Campaign, table: str) -> TableDetail:
    """Print a table."""
    return campaign.rules.show(table)


def _say_read(read: TableDetail | TablesPreview) -> None:
    if isinstance(read, TableDetail):
        _say_table(read)
    else:
        say_found(read)


@campaign_command(group=rules, text=_say_read)
@click.argument("source", type=options.PATH)
@click.option(
    "--as", "as_", default="", metavar="TABLE", help="Its name: one of ours, to replace it."
)
@click.option("--roll-with", default="", metavar="DICE", help="[default: worked out from the rows]")
@click.option(
    "--columns",
    type=click.Choice(list(COLUMN_READINGS), case_sensitive=False),
    help="Read several columns across one row, or roll for each. In a d66's square, they are the "
    "units or the tens. [default: across, or units]",
)
@click.option("--preview", is_flag=True, help="Only show how it is read, and any faults.")
def table(campaign: Campaign, **flags: Any) -> TableDetail | TablesPreview | Status:
    """Bring a table: pasted text, CSV, a workbook, Markdown, Foundry or Roll20."""
    return campaign.rules.table(**flags)


@campaign_command(group=rules, text=say_found)
@click.argument("sources", type=options.PATH, nargs=-1, required=True, metavar="FILE|FOLDER...")
@click.option("--only", multiple=True, metavar="WORDS", help="Only the tables that have these.")
@click.option("--skip", multiple=True, metavar="WORDS", help="Not the tables that have these.")
@click.option("--replace", is_flag=True, help="Also replace those of yours that differ.")
@click.option("--just-text", is_flag=True, help="No row has effects, or pauses for a ruling.")
@click.option("--preview", is_flag=True, help="Only list them, with any remarks and faults.")
def tables(campaign: Campaign, sources: tuple[Path, ...], **flags: Any) -> TablesPreview | Status:
    """Bring many tables: a folder, a workbook, a text of several, or a Datasworn book.

    WORDS are looked for in a table's name, title, group and file. The tables stay together as a
    collection, and "reset TITLE" removes it.
    """
    return campaign.rules.tables(*sources, **flags)


@campaign_command(
    group=rules,
    context_settings=options.LITERAL,
    epilog="\b\n" + "\n".join(f"{verb:<11}{does.meaning}" for verb, does in VERBS.items()),
)
@click.argument("table")
@click.argument("roll", type=int)
@click.argument("effects", nargs=-1)
def effects(campaign: Campaign, table: str, roll: int, effects: tuple[str, ...]) -> Status:
    """Give the row that holds ROLL these effects, in place of its own."""
    return campaign.rules.effects(table, roll, *effects)


@campaign_command(group=rules)
@click.argument("moment", type=click.Choice(get_args(Moment)))
@click.argument("table")
@click.option("--if", "if_", default="", help='Such as "credits < 5 and 1d6 >= 4".')
@click.option("--title", default="", help="[default: the table's]")
@click.option("--ask", is_flag=True, help="Ask each time, before rolling.")
@click.option("--secret", is_flag=True, help="The players see what the row does, and not why.")
def when(campaign: Campaign, **flags: Any) -> Status:
    """Add a rule: when this happens, roll on TABLE and apply the row."""
    return campaign.rules.when(**flags)


@campaign_command(group=rules)
@click.argument("name", metavar="NAME|all")
def reset(campaign: Campaign, name: str) -> Status:
    """Put a rule, table or catalogue entry back to the standard, or delete your own.

    The title of a collection of tables removes them all.
    """
    return campaign.rules.reset(name)


def _say_update(update: RulesUpdate) -> None:
    say(f"This campaign has the standard rules of Farlane {update.from_}.")
    say(f"Those of {update.to} {'differ:' if update.changes else 'play the same.'}")
    for each in update.changes:
        say_wrapped(f"{each.text} Your house rule stays." if each.overruled else each.text, "  ")
    for key, title in update.titles.items():
        say(f"“{title}” is new, and off. Turn it on with: farlane set FILE step {key} mode=auto")


@campaign_command(group=rules, text=_say_update)
@click.option("--preview", is_flag=True, help="Only list what would change.")
def update(campaign: Campaign, preview: bool) -> RulesUpdate | Status:
    """Take this release's standard rules, and keep the house rules."""
    return campaign.rules.update(preview=preview)


@campaign_command("import", group=rules)
@click.argument("pack", type=options.PATH)
def import_pack(campaign: Campaign, pack: Path) -> Status:
    """Lay a rule pack over the campaign's rules."""
    return campaign.rules.import_(pack)


@campaign_command(group=rules, text=lambda p: say(f"Wrote {p.file}." if p.file else p.pack))
@click.option("-o", "--out", type=options.PATH, help="[default: print it]")
def export(campaign: Campaign, out: Path | None = None) -> RulePack:
    """Write the house rules as a pack, to share or to use in another campaign."""
    return campaign.rules.export(out)
