"""Edit, add and remove any record, and write notes on it."""

from farlane.campaign.actions import records
from farlane.campaign.fields import field_named
from farlane.campaign.file import Act
from farlane.web.forms import Form, Handler
from farlane.world.ship import Ship


def _edit(act: Act, form: Form) -> None:
    """A form sends only what was changed, but the Hull that it showed is meant too."""
    record, typed = form.record(act.game), form.edits()
    if isinstance(record, Ship) and "base_hull" in typed:
        base_hull = field_named(Ship, "base_hull").read(typed["base_hull"])
        typed.setdefault("hull", str(min(record.hull, base_hull)))
    records.edit(act, record, typed)


ACTIONS: dict[str, Handler] = {
    "edit": _edit,
    "add": lambda act, form: records.add(act, form.kind(), form.typed()),
    "remove": lambda act, form: records.remove(act, form.record(act.game)),
    "note": lambda act, form: records.write_note(act, form.record(act.game), *form.note()),
    "blacklist": lambda act, form: records.edit(
        act, act.game.find_place(form.text("place")), {"blacklisted": "yes"}
    ),
    "tell": lambda act, form: records.tell_players(act, form.record(act.game), form.text("text")),
}
