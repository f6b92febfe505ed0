"""List and change a campaign's rules and tables."""

from pathlib import Path
from typing import get_args

import click
from msgspec import structs

from farlane import __version__
from farlane.campaign.actions import house_rules, turns
from farlane.cli import options
from farlane.cli.acting import acting, looking
from farlane.cli.output import say, say_json, say_table, say_wrapped
from farlane.cli.reports import whole
from farlane.errors import Refusal
from farlane.formats.tables.reader import pasted_table
from farlane.formats.write_files import write_file
from farlane.rulebook.effects import VERBS
from farlane.rulebook.packs import pack_text, read_pack
from farlane.rulebook.sections.campaign import Moment
from farlane.rulebook.settings import settings, shown, trigger_standing
from farlane.rulebook.table_drafts import DraftTable, draft_of, faults_of
from farlane.user_files import decode, read_bytes
from farlane.wording import folded


class _ListsByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and not args[0].startswith("-") and (len(args) < 2 or args[1] not in self.commands):
            verb = "set" if any("=" in word for word in args[1:]) else "list"
            args = [args[0], verb, *args[1:]]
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
    farlane rules FILE effects transit.mishap 3 "days 1d6" "hull -2"
    farlane rules FILE when arrival own.customs --if "1d6 >= 5"
    farlane rules FILE export -o ours.toml
    farlane rules FILE update --preview
    """
    ctx.obj = file


@rules.command("list")
@click.argument("words", nargs=-1)
@click.option("--house", is_flag=True, help="Only what this table has changed or added.")
@options.as_json
@click.pass_obj
def list_rules(file: Path, words: tuple[str, ...], house: bool, as_json: bool) -> None:
    """List the numbers, switches, triggers and tables that mention WORDS."""
    with looking(file) as game:
        book = game.book
        found = [(s.name, s.value, s.standing, s.title) for s in settings(book)]
        for key, t in book.triggers.items():
            does = f"{t.when}{f' if {t.condition}' * bool(t.condition)}: {t.table}"
            found.append((key, does, trigger_standing(key, book), t.title))
        found += [(t.name, t.dice.text, book.standing_of(t), t.title) for t in book.tables.values()]
    wanted = folded(" ".join(words))
    found = [
        r for r in found if wanted in folded(f"{r[0]} {r[3]}") and (r[2] == "house" or not house)
    ]
    if as_json:
        say_json([dict(zip(("name", "value", "standing", "title"), r, strict=True)) for r in found])
    elif found:
        say_table(
            ["Rule", "Value", "Standing", ""], ((n, shown(v)[:34], s, t) for n, v, s, t in found)
        )
    else:
        say("No rule fits.")


@rules.command("set", context_settings=options.LITERAL)
@click.argument("words", nargs=-1, required=True, metavar="RULE=VALUE...")
@options.as_json
@click.pass_obj
def set_rules(file: Path, words: tuple[str, ...], as_json: bool) -> None:
    """Change numbers and switches."""
    loose, typed = options.assignments(words)
    if loose:
        raise Refusal(f"Write it as {loose[0]}=VALUE, with no spaces round the sign.")
    with acting(file, as_json) as act:
        house_rules.set_rules(act, typed)


@rules.command()
@click.argument("name", metavar="TABLE")
@options.as_json
@click.pass_obj
def show(file: Path, name: str, as_json: bool) -> None:
    """Print a table."""
    with looking(file) as game:
        _say_draft(draft_of(game.book.table(name)), [], as_json)


def _say_draft(draft: DraftTable, remarks: list[str], as_json: bool) -> None:
    if as_json:
        say_json(whole(draft) | {"remarks": remarks})
        return
    say(f"{draft.title or 'A table'} ({draft.dice or 'a plain list'})", bold=True)
    say_table(
        [">Roll", "Result", "Effects"],
        ((r.roll, r.result, "; ".join(r.effects)) for r in draft.rows),
    )
    say_wrapped("\n".join(remarks))


@rules.command()
@click.argument("source", type=options.PATH)
@click.option(
    "--as", "name", default="", metavar="TABLE", help="Its name: one of ours, to replace it."
)
@click.option("--roll-with", default="", metavar="DICE", help="[default: worked out from the rows]")
@click.option("--preview", is_flag=True, help="Only show how it is read, and any faults.")
@options.as_json
@click.pass_obj
def table(
    file: Path, source: Path, name: str, roll_with: str, preview: bool, as_json: bool
) -> None:
    """Bring a table: pasted text, CSV, Markdown or Foundry JSON."""
    draft, report = pasted_table(decode(read_bytes(source)), roll_with, name)
    draft = structs.replace(draft, title=draft.title or source.stem * (not name))
    if preview:
        with looking(file) as game:
            _say_draft(draft, report + faults_of(game.book, draft), as_json)
        return
    with acting(file, as_json) as act:
        house_rules.save_table(act, draft)


@rules.command(
    context_settings=options.LITERAL,
    epilog="\b\n" + "\n".join(f"{verb:<11}{does.meaning}" for verb, does in VERBS.items()),
)
@click.argument("name", metavar="TABLE")
@click.argument("roll", type=int)
@click.argument("effects", nargs=-1)
@options.as_json
@click.pass_obj
def effects(file: Path, name: str, roll: int, effects: tuple[str, ...], as_json: bool) -> None:
    """Give the row that holds ROLL these effects, in place of its own."""
    with acting(file, as_json) as act:
        found = act.game.book.table(name)
        draft, place = draft_of(found), found.index_at(roll)
        if not found.rows[place].low <= roll <= found.rows[place].high:
            raise Refusal(f"No row of {found.name} holds {roll}. It is rolled on {found.dice}.")
        rows = list(draft.rows)
        rows[place] = structs.replace(rows[place], effects=effects)
        house_rules.save_table(act, structs.replace(draft, rows=tuple(rows)))


@rules.command()
@click.argument("moment", type=click.Choice(get_args(Moment)))
@click.argument("name", metavar="TABLE")
@click.option("--if", "condition", default="", help='Such as "credits < 5 and 1d6 >= 4".')
@click.option("--title", default="", help="[default: the table's]")
@click.option("--ask", is_flag=True, help="Ask each time, before rolling.")
@click.option("--secret", is_flag=True, help="The players see what the row does, and not why.")
@options.as_json
@click.pass_obj
def when(
    file: Path,
    moment: str,
    name: str,
    condition: str,
    title: str,
    ask: bool,
    secret: bool,
    as_json: bool,
) -> None:
    """Add a rule: when this happens, roll on TABLE and apply the row."""
    keys = {"title": title, "when": moment, "table": name, "condition": condition}
    with acting(file, as_json) as act:
        house_rules.save_trigger(
            act, "", keys | {"mode": "ask" if ask else "auto", "secret": secret}
        )


@rules.command()
@click.argument("name", metavar="NAME|all")
@options.as_json
@click.pass_obj
def reset(file: Path, name: str, as_json: bool) -> None:
    """Put a rule or table back to the standard, or delete one of your own."""
    with acting(file, as_json) as act:
        if name == "all":
            house_rules.reset_all(act)
        else:
            house_rules.reset(act, name)


@rules.command()
@click.option("--preview", is_flag=True, help="Only list what would change.")
@options.as_json
@click.pass_obj
def update(file: Path, preview: bool, as_json: bool) -> None:
    """Take this release's standard rules, and keep the house rules."""
    if not preview:
        with acting(file, as_json) as act:
            house_rules.update(act)
        return
    with looking(file) as game:
        book, offered = game.book, turns.new_procedures(game)
        changes = [(each, each.is_overruled_in(book)) for each in house_rules.newer_rules(game)]
    if as_json:
        listed = [
            {"kind": each.kind, "name": each.name, "text": each.text, "overruled": overruled}
            for each, overruled in changes
        ]
        releases = {"from": book.release, "to": __version__}
        say_json(releases | {"changes": listed, "new_procedures": list(offered)})
        return
    say(f"This campaign has the standard rules of Farlane {book.release}.")
    say(f"Those of {__version__} {'differ:' if changes else 'play the same.'}")
    for each, overruled in changes:
        say_wrapped(f"{each.text} Your house rule stays." if overruled else each.text, "  ")
    for key, title in offered.items():
        say(f"“{title}” is new, and off. Turn it on with: farlane set FILE step {key} mode=auto")


@rules.command("import")
@click.argument("pack", type=options.PATH)
@options.as_json
@click.pass_obj
def import_pack(file: Path, pack: Path, as_json: bool) -> None:
    """Lay a rule pack over the campaign's rules."""
    with acting(file, as_json) as act:
        house_rules.import_pack(act, read_pack(decode(read_bytes(pack))))


@rules.command()
@click.option("-o", "--out", type=options.PATH, help="[default: print it]")
@options.as_json
@click.pass_obj
def export(file: Path, out: Path | None, as_json: bool) -> None:
    """Write the house rules as a pack, to share or to use in another campaign."""
    with looking(file) as game:
        text = pack_text(game.book)
    if out:
        write_file(out, text.encode())
    if as_json:
        say_json({"file": out and str(out), "pack": text})
    else:
        say(f"Wrote {out}." if out else text)
