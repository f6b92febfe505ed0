"""Add things to a campaign, and remove them."""

from pathlib import Path

import click

from farlane.campaign.actions import chart, records, ship, turns
from farlane.campaign.actions import crew as crew_actions
from farlane.campaign.file import Act
from farlane.campaign.record_lookup import KINDS_BY_WORD, by_name
from farlane.cli import options
from farlane.cli.acting import acting, looking
from farlane.cli.output import say_json, say_table, say_wrapped
from farlane.cli.reports import whole
from farlane.errors import Refusal
from farlane.formats.crew.reader import read_crew
from farlane.library.lookup import ends, kind_named, need, thing
from farlane.user_files import decode, read_bytes
from farlane.world.chart import Faction, Place
from farlane.world.crew import STATS, Company, Member


@click.command(context_settings=options.LITERAL)
@options.file
@options.what
@options.words
@click.option("--roll", "rolled", is_flag=True, help="Roll a member, a whole crew or a ship.")
@click.option("--from", "source", type=options.PATH, metavar="LIST", help="A text list of crew.")
@click.option("--replace", is_flag=True, help="The list takes the place of the present crew.")
@click.option("--preview", is_flag=True, help="Only show how the list is read.")
@options.as_json
def add(
    file: Path,
    what: str,
    words: tuple[str, ...],
    rolled: bool,
    source: Path | None,
    replace: bool,
    preview: bool,
    as_json: bool,
) -> None:
    """Add a place, route, border, member, item or anything else.

    On a jump network, at= is a position on the drawing, such as 400,250.

    \b
    farlane add FILE place Haven at=0304 kind=system
    farlane add FILE route Haven Regina
    farlane add FILE faction "The League" colour=3
    farlane add FILE border "The League" 0304 0305 Regina
    farlane add FILE member Ada combat=+1 weapons=Rifle,Blade
    farlane add FILE member --roll
    farlane add FILE crew --from crew.txt --replace
    farlane add FILE ship --roll
    farlane add FILE item|rival|rumour|component NAME
    farlane add FILE step "Check the mail" table=d6
    """
    names, typed = options.assignments(words)
    if preview and not source:
        raise Refusal("--preview shows how a list of crew is read. Give the list with --from.")
    text = decode(read_bytes(source)) if source else None
    if text is not None and preview:
        with looking(file) as game:
            crew = read_crew(text, game.book)
        _preview(crew.members, crew.report, as_json)
        return
    with acting(file, as_json) as act:
        if text is not None:
            crew = read_crew(text, act.game.book)
            crew_actions.enlist_typed(act, crew.members, replace=replace)
            for line in crew.report:
                act.source.tell(line)
        elif rolled:
            _roll(act, what)
        else:
            _add(act, what, names, typed)


def _preview(members: list[Member], report: list[str], as_json: bool) -> None:
    if as_json:
        say_json({"members": whole(members), "report": report})
        return
    rows = (
        (m.name, *(getattr(m, s) for s in STATS), ", ".join(m.weapons + m.gear)) for m in members
    )
    say_table(["Name", *(f">{stat.capitalize()}" for stat in STATS), "Carries"], rows)
    say_wrapped("\n".join(report))


def _roll(act: Act, what: str) -> None:
    rollers = {
        "member": crew_actions.roll_member,
        "crew": crew_actions.roll_crew,
        "ship": ship.roll_ship,
    }
    if what not in rollers:
        raise Refusal("--roll is for a member, a whole crew or a ship.")
    rollers[what](act)


def _add(act: Act, what: str, names: list[str], typed: dict[str, str]) -> None:
    game = act.game
    if what == "border":
        faction = by_name(game, Faction, names[0] if names else "")
        chart.paint(act, faction, [game.find_spot(name) for name in names[1:]])
        return
    if what == "route":
        chart.link(act, *ends(game, names))
        return
    if names:
        title = KINDS_BY_WORD[what].DECLARED.titled_by if what in KINDS_BY_WORD else "name"
        typed[title] = need(names, 1, what)[0]
    if what == "component":
        ship.add_component(act, typed)
    elif what == "step":
        turns.add_chore(act, typed)
    elif (kind := kind_named(what, ("border", "component", "step"))) is Place:
        where = typed.pop("at", None) or typed.pop("hex", None)
        chart.add_place(act, game.find_spot(where) if where else chart.spare_spot(game), typed)
    else:
        records.add(act, Member if kind is Company else kind, typed)


@click.command(context_settings=options.LITERAL)
@options.file
@options.what
@click.argument("names", nargs=-1)
@click.option("--note", type=int, metavar="N", help="Remove only its note with this number.")
@options.as_json
def remove(file: Path, what: str, names: tuple[str, ...], note: int | None, as_json: bool) -> None:
    """Delete something. Undo brings it back.

    \b
    farlane remove FILE place Haven
    farlane remove FILE route Haven Regina
    farlane remove FILE border 0304 0305
    farlane remove FILE member Ada --note 2
    """
    with acting(file, as_json) as act:
        game, named = act.game, list(names)
        if what == "border":
            chart.paint(act, None, [game.find_spot(name) for name in named])
        elif what == "component":
            ship.edit_component(act, ship.component_number(game, *need(named, 1, what)), None)
        elif what == "step":
            turns.remove_chore(act, turns.chore_number(game, *need(named, 1, what)))
        else:
            record = thing(game, kind_named(what, ("border", "component", "step")), named)
            if note is None:
                records.remove(act, record)
            else:
                records.write_note(act, record, note, None)
