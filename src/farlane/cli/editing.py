"""Edit the chart, the crew, the ship and the ledger."""

from pathlib import Path

import click

from farlane.campaign.actions import charting, editing, fighting, habits, roster, writing
from farlane.campaign.fields import read_number, read_switch
from farlane.campaign.file import Act
from farlane.campaign.subjects import ONE_OF_A_KIND, by_name
from farlane.cli import options
from farlane.cli.acting import acting
from farlane.cli.output import say_json, say_table, say_wrapped
from farlane.cli.reports import whole
from farlane.cli.things import THINGS, ends, kind_named, need, thing
from farlane.errors import Refusal
from farlane.formats.crew_list import read_crew
from farlane.formats.pictures import read_picture
from farlane.formats.text import decode, read_bytes
from farlane.world.chart import Chart, Faction, Place, Route, read_size
from farlane.world.crew import STATS, Company, Member
from farlane.world.money import LedgerEntry
from farlane.world.pictures import Picture

_what = click.argument("what", callback=lambda ctx, param, word: word.lower())
_words = click.argument("words", nargs=-1, metavar="[NAME]... [KEY=VALUE]...")


def _picture(path: str | Path) -> Picture:
    return read_picture(read_bytes(Path(path)), Path(path).name)


@click.command("set", context_settings=options.LITERAL)
@options.file
@_what
@_words
@options.as_json
def set_values(file: Path, what: str, words: tuple[str, ...], as_json: bool) -> None:
    """Change anything: chart, crew, ship, ledger, date or turn.

    A key that a thing doesn't have is answered with those it has. field.NAME=TEXT sets a custom
    field on it.

    \b
    farlane set FILE place Regina name=Queen blacklisted=yes at=1911
    farlane set FILE member Ada combat=+2 station=pilot "field.Eyes=grey"
    farlane set FILE ship hull=18 traits=Fuel-efficient
    farlane set FILE component Engines working=no
    farlane set FILE ledger credits=18 debt=4 "reason=Moving in"
    farlane set FILE entry 12 "reason=Docking fees" credits=-3
    farlane set FILE crew story-points=2
    farlane set FILE clock day=120 turn=9
    farlane set FILE chart name=Home size=12x12 backdrop=galaxy.png
    farlane set FILE enemy 1 hits=2 aimed=yes
    farlane set FILE fighter 3 stamina=4
    farlane set FILE step upkeep mode=ask position=1
    farlane set FILE dice by-hand=ship,crew odds=no
    """
    names, typed = options.assignments(words)
    if not typed:
        raise Refusal("Say what to change, as key=value. See “farlane set --help”.")
    with acting(file, as_json) as act:
        if what == "ledger":
            reason = typed.pop("reason", "")
            editing.set_totals(act, typed, reason)
        elif what == "component":
            number = roster.component_number(act.game, *need(names, 1, what))
            roster.edit_component(act, number, typed)
        elif what == "step":
            _set_step(act, need(names, 1, what)[0], typed)
        elif what in ("enemy", "fighter"):
            number = read_number(need(names, 1, what)[0], f"The {what}'s number")
            (fighting.edit_enemy if what == "enemy" else fighting.edit_fighter)(act, number, typed)
        elif what == "dice":
            _set_dice(act, typed)
        else:
            _set_record(act, what, names, typed)


def _set_record(act: Act, what: str, names: list[str], typed: dict[str, str]) -> None:
    game = act.game
    record = thing(
        game, kind_named(what, ("ledger", "component", "step", "dice", "enemy", "fighter")), names
    )
    if isinstance(record, LedgerEntry):
        editing.correct_entry(act, record, {k.replace("-", "_"): v for k, v in typed.items()})
        return
    if isinstance(record, Place) and (where := typed.pop("at", None) or typed.pop("hex", None)):
        charting.move_place(act, record, game.find_spot(where))
    if isinstance(record, Chart) and "size" in typed:
        charting.resize(act, *read_size(typed.pop("size")))
    if isinstance(record, Chart) and "backdrop" in typed:
        path = typed.pop("backdrop")
        charting.set_backdrop(act, _picture(path) if path else None)
    if typed:
        editing.edit(act, game.records.get(type(record), record.id) or record, typed)


def _set_step(act: Act, name: str, typed: dict[str, str]) -> None:
    if "mode" in typed:
        habits.set_mode(act, name, typed.pop("mode").lower())
    if typed:
        to = read_number(typed.pop("position"), "Position", 1, 999) if "position" in typed else None
        habits.edit_chore(act, habits.chore_number(act.game, name), typed, to)


def _set_dice(act: Act, typed: dict[str, str]) -> None:
    for key, text in typed.items():
        if key == "by-hand":
            whose = {"all": "ship,crew,world,enemy", "none": ""}.get(text.lower(), text)
            habits.throw_by_hand(act, whose.replace(",", " ").split())
        elif key == "odds":
            habits.show_odds(act, read_switch(text, "Odds"))
        else:
            raise Refusal(f"“dice” has by-hand and odds, and no “{key}”.")


@click.command(context_settings=options.LITERAL)
@options.file
@_what
@_words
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
    crew = read_crew(decode(read_bytes(source))) if source else None
    if crew and preview:
        _preview(crew.members, crew.report, as_json)
        return
    with acting(file, as_json) as act:
        if crew:
            roster.enlist(act, crew.members, replace=replace)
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
    rollers = {"member": roster.roll_member, "crew": roster.roll_crew, "ship": roster.roll_ship}
    if what not in rollers:
        raise Refusal("--roll is for a member, a whole crew or a ship.")
    rollers[what](act)


def _add(act: Act, what: str, names: list[str], typed: dict[str, str]) -> None:
    game = act.game
    if what == "border":
        faction = by_name(game, Faction, names[0] if names else "")
        charting.paint(act, faction, [game.find_spot(name) for name in names[1:]])
        return
    if what == "route":
        charting.link(act, *ends(game, names))
        return
    if names:
        typed["text" if what == "rumour" else "name"] = need(names, 1, what)[0]
    if what == "component":
        roster.add_component(act, typed)
    elif what == "step":
        habits.add_chore(act, typed)
    elif (kind := kind_named(what, ("border", "component", "step"))) is Place:
        where = typed.pop("at", None) or typed.pop("hex", None)
        charting.add_place(
            act, game.find_spot(where) if where else charting.spare_spot(game), typed
        )
    else:
        editing.add(act, Member if kind is Company else kind, typed)


@click.command(context_settings=options.LITERAL)
@options.file
@_what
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
            charting.paint(act, None, [game.find_spot(name) for name in named])
        elif what == "component":
            roster.edit_component(act, roster.component_number(game, *need(named, 1, what)), None)
        elif what == "step":
            habits.remove_chore(act, habits.chore_number(game, *need(named, 1, what)))
        else:
            record = thing(game, kind_named(what, ("border", "component", "step")), named)
            if note is None:
                editing.remove(act, record)
            else:
                editing.write_note(act, record, note, None)


@click.command(context_settings=options.LITERAL)
@options.file
@click.argument("place")
@click.argument("text")
@click.option("--secret", is_flag=True, help="For the referee alone.")
@click.option("--on", type=click.Choice(list(THINGS)), default="place", help="What PLACE names.")
@options.as_json
def note(file: Path, place: str, text: str, secret: bool, on: str, as_json: bool) -> None:
    """Add a note, in Markdown, to a place or anything else.

    \b
    farlane note FILE Regina "The duke owes us" --secret
    farlane note FILE Ada "Afraid of cats" --on member
    farlane note FILE Regina:Jenghe "Tolls" --on route
    """
    with acting(file, as_json) as act:
        kind = THINGS[on]
        names = place.split(":") if kind is Route else [place] * (kind not in ONE_OF_A_KIND)
        editing.write_note(
            act, thing(act.game, kind, names), None, editing.checked_note(text, secret)
        )


@click.command(context_settings=options.LITERAL)
@options.file
@click.argument("text", default="")
@click.option("--picture", type=options.PATH, help="A PNG, JPEG, GIF or WebP file.")
@click.option(
    "--after",
    type=click.IntRange(0, 10**12),
    metavar="N",
    help="Follow entry N of the log, not the last.",
)
@click.option("--secret", is_flag=True, help="For the referee alone.")
@options.as_json
def write(
    file: Path, text: str, picture: Path | None, after: int | None, secret: bool, as_json: bool
) -> None:
    """Write prose, in Markdown, or put a picture in the journal."""
    with acting(file, as_json) as act:
        shown = _picture(picture) if picture else None
        writing.write(act, text, picture=shown, secret=secret, after=after)


def _disclosing(name: str, summary: str) -> click.Command:
    @click.command(name, help=summary)
    @options.file
    @_what
    @click.argument("names", nargs=-1)
    @click.option("--fact", "facts", multiple=True, help="Only this fact or custom field of it.")
    @click.option("--note", type=int, metavar="N", help="Only its note with this number.")
    @options.as_json
    def disclose(
        file: Path,
        what: str,
        names: tuple[str, ...],
        facts: tuple[str, ...],
        note: int | None,
        as_json: bool,
    ) -> None:
        with acting(file, as_json) as act:
            record = thing(act.game, kind_named(what, ()), list(names))
            editing.disclose(act, record, facts, note, shown=name == "reveal")

    return disclose


hide = _disclosing("hide", "Keep a place, or anything else, from the players.")
reveal = _disclosing("reveal", "Show the players a place, a fact or a note.")
