"""Sailing, the weather, and painting the sea."""

from farlane.campaign.actions import charting, sailing
from farlane.campaign.fields import read_choice
from farlane.campaign.file import Act
from farlane.web.actions import Handler
from farlane.web.forms import Form, spots_text

_FOLLOW_THE_SHIP = {"at": "", "via": ""}


def _steer(act: Act, form: Form) -> dict[str, str]:
    sailing.steer(act, sailing.read_heading(form.text("heading")))
    return _FOLLOW_THE_SHIP


def _sail(act: Act, form: Form) -> dict[str, str]:
    sailing.set_course(act, form.spots("path"))
    return _FOLLOW_THE_SHIP


def _wormhole(act: Act, form: Form) -> dict[str, str]:
    sailing.enter_wormhole(act)
    return _FOLLOW_THE_SHIP


def _hide_feature(act: Act, form: Form) -> dict[str, str]:
    secrecy = read_choice(form.text("secrecy"), "Its secrecy", ("hidden", "unexplored"))
    place = charting.add_place(act, form.spot(), form.typed() | {secrecy: "yes"})
    return {"tab": "place", "at": spots_text([place.spot])}


ACTIONS: dict[str, Handler] = {
    "steer": _steer,
    "sail": _sail,
    "enter-wormhole": _wormhole,
    "heave-to": lambda act, form: sailing.heave_to(act),
    "land": lambda act, form: sailing.land(act),
    "roll-weather": lambda act, form: sailing.roll_weather(act),
    "weather": lambda act, form: sailing.set_weather(
        act, form.text("weather"), form.text("quarter")
    ),
    "refit": lambda act, form: sailing.refit(act, form.text("vessel")),
    "sailing": lambda act, form: sailing.edit_sailing(act, form.typed()),
    "provision": lambda act, form: sailing.provision(act),
    "paint-sea": lambda act, form: sailing.paint(act, form.text("what"), form.spots("spots")),
    "hide-feature": _hide_feature,
    "map-sea": lambda act, form: sailing.map_the_rest(act, form.flag("reveal")),
}
