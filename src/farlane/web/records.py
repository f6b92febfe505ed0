"""Edit, add and remove any record, and write notes on it."""

from farlane.campaign.actions import records
from farlane.web.forms import Handler

ACTIONS: dict[str, Handler] = {
    "edit": lambda act, form: records.edit(act, form.record(act.game), form.edits()),
    "add": lambda act, form: records.add(act, form.kind(), form.typed()),
    "remove": lambda act, form: records.remove(act, form.record(act.game)),
    "note": lambda act, form: records.write_note(act, form.record(act.game), *form.note()),
    "blacklist": lambda act, form: records.edit(
        act, act.game.find_place(form.text("place")), {"blacklisted": "yes"}
    ),
    "tell": lambda act, form: records.tell_players(act, form.record(act.game), form.text("text")),
}
