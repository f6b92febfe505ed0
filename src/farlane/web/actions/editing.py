"""Edits to records, notes, the chart and the crew."""

from typing import Any

from farlane.campaign.actions import chart, journal, money, records, ship
from farlane.campaign.actions import crew as crew_actions
from farlane.campaign.file import Act
from farlane.campaign.record_lookup import by_name
from farlane.errors import Refusal
from farlane.formats.crew.reader import read_crew
from farlane.rules.engine.game import Game
from farlane.web.actions import Handler, Previewer
from farlane.web.forms import Form, spots_text
from farlane.world.chart import Faction, Place
from farlane.world.money import LedgerEntry


def _add_place(act: Act, form: Form) -> dict[str, str]:
    place = chart.add_place(act, form.spot(), form.typed())
    return {"tab": "place", "at": spots_text([place.spot])}


def _move_place(act: Act, form: Form) -> dict[str, str]:
    game = act.game
    if "id" in form:
        place, to = form.one(game, Place), game.find_spot(form.text("to"))
    else:
        start, to = form.pair()
        place = game.find_place(game.address(start))
    chart.move_place(act, place, to)
    return {"at": spots_text([to])}


def _link(act: Act, form: Form) -> None:
    """Two clicks draw a route, or rub out the one that is there."""
    game = act.game
    if "to" in form:
        chart.link(act, form.spot(), game.find_spot(form.text("to")))
    elif route := game.route_between(*form.pair()):
        records.remove(act, route)
    else:
        chart.link(act, *form.pair())


def _paint(act: Act, form: Form) -> None:
    """A name that no faction has makes a new one, and no name rubs borders out."""
    game, name = act.game, form.text("faction").strip()
    if name and not game.records.named(Faction, name):
        records.add(act, Faction, {"name": name})
    chart.paint(act, by_name(game, Faction, name) if name else None, form.spots("spots"))


def _backdrop(act: Act, form: Form) -> None:
    picture = form.picture()
    if picture is None and not form.flag("remove"):
        raise Refusal("Choose a picture first.")
    chart.set_backdrop(act, picture)


def _component(act: Act, form: Form) -> None:
    if "number" in form:
        ship.edit_component(
            act, form.number("number"), None if form.flag("delete") else form.typed()
        )
    else:
        ship.add_component(act, form.typed())


def _crew_preview(game: Game, form: Form) -> dict[str, Any]:
    crew = read_crew(form.pasted(), game.book)
    for member in crew.members:
        crew_actions.check_skills(member, game.book)
    return {"crew": crew, "game": game}


def _write(act: Act, form: Form) -> None:
    after = form.number("after") if "after" in form else None
    text, secret = form.text("text"), form.flag("secret")
    journal.write(act, text, picture=form.picture(), secret=secret, after=after)


ACTIONS: dict[str, Handler] = {
    "edit": lambda act, form: records.edit(act, form.record(act.game), form.edits()),
    "add": lambda act, form: records.add(act, form.kind(), form.typed()),
    "remove": lambda act, form: records.remove(act, form.record(act.game)),
    "note": lambda act, form: records.write_note(act, form.record(act.game), *form.note()),
    "add-place": _add_place,
    "move-place": _move_place,
    "link": _link,
    "paint": _paint,
    "backdrop": _backdrop,
    "resize": lambda act, form: chart.resize(act, form.number("columns"), form.number("rows")),
    "component": _component,
    "roll-member": lambda act, form: crew_actions.roll_member(act),
    "roll-crew": lambda act, form: crew_actions.roll_crew(act),
    "roll-ship": lambda act, form: ship.roll_ship(act),
    "enlist": lambda act, form: crew_actions.enlist_typed(
        act, read_crew(form.pasted(), act.game.book).members, replace=form.flag("replace")
    ),
    "totals": lambda act, form: money.set_totals(act, form.typed(), form.text("reason")),
    "correct": lambda act, form: money.correct_entry(
        act, form.one(act.game, LedgerEntry), form.typed()
    ),
    "blacklist": lambda act, form: records.edit(
        act, act.game.find_place(form.text("place")), {"blacklisted": "yes"}
    ),
    "write": _write,
    "put-back": lambda act, form: journal.put_back(act, form.number("id")),
    "tell": lambda act, form: records.tell_players(act, form.record(act.game), form.text("text")),
    "column": lambda act, form: chart.show_column(act, form.text("name"), form.flag("shown")),
}
PREVIEWS: dict[str, Previewer] = {"crew": _crew_preview}
