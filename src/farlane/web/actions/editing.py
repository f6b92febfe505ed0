"""Edits to records, notes, the chart and the crew."""

from typing import Any

from farlane.campaign.actions import charting, editing, imported_columns, roster, writing
from farlane.campaign.file import Act
from farlane.campaign.subjects import by_name
from farlane.errors import Refusal
from farlane.formats.crew_list import read_crew
from farlane.rules.game import Game
from farlane.web.actions import Handler, Previewer
from farlane.web.forms import Form, spots_text
from farlane.world.chart import Faction, Place
from farlane.world.money import LedgerEntry


def _add_place(act: Act, form: Form) -> dict[str, str]:
    place = charting.add_place(act, form.spot(), form.typed())
    return {"tab": "place", "at": spots_text([place.spot])}


def _move_place(act: Act, form: Form) -> dict[str, str]:
    game = act.game
    if "id" in form:
        place, to = form.one(game, Place), game.find_spot(form.text("to"))
    else:
        start, to = form.pair()
        place = game.find_place(game.address(start))
    charting.move_place(act, place, to)
    return {"at": spots_text([to])}


def _link(act: Act, form: Form) -> None:
    """Two clicks draw a route, or rub out the one that is there."""
    game = act.game
    if "to" in form:
        charting.link(act, form.spot(), game.find_spot(form.text("to")))
    elif route := game.route_between(*form.pair()):
        editing.remove(act, route)
    else:
        charting.link(act, *form.pair())


def _paint(act: Act, form: Form) -> None:
    """A name that no faction has makes a new one, and no name rubs borders out."""
    game, name = act.game, form.text("faction").strip()
    if name and not game.records.named(Faction, name):
        editing.add(act, Faction, {"name": name})
    charting.paint(act, by_name(game, Faction, name) if name else None, form.spots("spots"))


def _backdrop(act: Act, form: Form) -> None:
    picture = form.picture()
    if picture is None and not form.flag("remove"):
        raise Refusal("Choose a picture first.")
    charting.set_backdrop(act, picture)


def _component(act: Act, form: Form) -> None:
    if "number" in form:
        roster.edit_component(
            act, form.number("number"), None if form.flag("delete") else form.typed()
        )
    else:
        roster.add_component(act, form.typed())


def _crew_preview(game: Game, form: Form) -> dict[str, Any]:
    crew = read_crew(form.pasted(), game.book)
    for member in crew.members:
        roster.check_skills(member, game.book)
    return {"crew": crew, "game": game}


def _write(act: Act, form: Form) -> None:
    after = form.number("after") if "after" in form else None
    text, secret = form.text("text"), form.flag("secret")
    writing.write(act, text, picture=form.picture(), secret=secret, after=after)


ACTIONS: dict[str, Handler] = {
    "edit": lambda act, form: editing.edit(act, form.record(act.game), form.edits()),
    "add": lambda act, form: editing.add(act, form.kind(), form.typed()),
    "remove": lambda act, form: editing.remove(act, form.record(act.game)),
    "note": lambda act, form: editing.write_note(act, form.record(act.game), *form.note()),
    "add-place": _add_place,
    "move-place": _move_place,
    "link": _link,
    "paint": _paint,
    "backdrop": _backdrop,
    "resize": lambda act, form: charting.resize(act, form.number("columns"), form.number("rows")),
    "component": _component,
    "roll-member": lambda act, form: roster.roll_member(act),
    "roll-crew": lambda act, form: roster.roll_crew(act),
    "roll-ship": lambda act, form: roster.roll_ship(act),
    "enlist": lambda act, form: roster.enlist_typed(
        act, read_crew(form.pasted(), act.game.book).members, replace=form.flag("replace")
    ),
    "totals": lambda act, form: editing.set_totals(act, form.typed(), form.text("reason")),
    "correct": lambda act, form: editing.correct_entry(
        act, form.one(act.game, LedgerEntry), form.typed()
    ),
    "blacklist": lambda act, form: editing.edit(
        act, act.game.find_place(form.text("place")), {"blacklisted": "yes"}
    ),
    "write": _write,
    "put-back": lambda act, form: writing.put_back(act, form.number("id")),
    "tell": lambda act, form: editing.tell_players(act, form.record(act.game), form.text("text")),
    "column": lambda act, form: imported_columns.show_column(
        act, form.text("name"), form.flag("shown")
    ),
}
PREVIEWS: dict[str, Previewer] = {"crew": _crew_preview}
