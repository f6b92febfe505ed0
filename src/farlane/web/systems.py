"""Star systems: rolling, picking, typing and locking their parts."""

from farlane.campaign.actions import systems
from farlane.campaign.fields import read_number
from farlane.errors import Refusal
from farlane.web.forms import Form, Handler
from farlane.world.chart import Faction
from farlane.worldgen.system_parts import Where


def _where(form: Form) -> Where:
    """From the place, star, orbit, moon and society, as numbers."""
    numbers = [read_number(word, "A part", 0, 10**12) for word in form.text("where").split()]
    if len(numbers) != len(Where._fields):
        raise Refusal("That is no part of a system.")
    place, star, orbit, moon, society = numbers
    return Where(place, star, orbit, moon, bool(society))


ACTIONS: dict[str, Handler] = {
    "traits": lambda act, form: systems.set_traits(act, _where(form), form.edits()),
    "lock": lambda act, form: systems.lock(
        act, _where(form), form.text("key"), form.flag("locked")
    ),
    "reroll": lambda act, form: systems.reroll(act, _where(form), form.text("key")),
    "reroll-faction": lambda act, form: systems.reroll_faction(act, form.one(act.game, Faction)),
    "reroll-sector": lambda act, form: systems.reroll_sector(act),
    "add-part": lambda act, form: systems.add_part(act, _where(form)),
    "remove-part": lambda act, form: systems.remove_part(act, _where(form)),
    "world-note": lambda act, form: systems.write_note(act, _where(form), *form.note()),
    "reveal-pirates": lambda act, form: systems.reveal_pirates(
        act, _where(form), form.flag("found")
    ),
    "orbit": lambda act, form: systems.move_to_orbit(act, form.number("orbit")),
}
