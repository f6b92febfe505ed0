"""Sailing, the weather, and painting the sea."""

from farlane.campaign.actions import chart, sea, turns
from farlane.campaign.fields import read_choice
from farlane.campaign.file import Act
from farlane.web.forms import Form, Handler, spots_text

_FOLLOW_THE_SHIP = {"at": ""}


def _steer(act: Act, form: Form) -> dict[str, str]:
    sea.steer(act, sea.read_heading(form.text("heading")))
    return _FOLLOW_THE_SHIP


def _sail(act: Act, form: Form) -> dict[str, str]:
    turns.settle_style(act, form.text("style"))
    sea.set_course(act, form.spots("path"), form.number("place", 0))
    return _FOLLOW_THE_SHIP


def _wormhole(act: Act, form: Form) -> dict[str, str]:
    sea.enter_wormhole(act)
    return _FOLLOW_THE_SHIP


def _hide_feature(act: Act, form: Form) -> dict[str, str]:
    secrecy = read_choice(form.text("secrecy"), "Its secrecy", ("hidden", "unexplored"))
    place = chart.add_place(act, form.spot(), form.typed() | {secrecy: "yes"})
    return {"tab": "place", "at": spots_text([place.spot]), "feature": str(place.id)}


ACTIONS: dict[str, Handler] = {
    "steer": _steer,
    "sail": _sail,
    "enter-wormhole": _wormhole,
    "heave-to": lambda act, form: sea.heave_to(act),
    "land": lambda act, form: sea.land(act, form.number("id") or ""),
    "roll-weather": lambda act, form: sea.roll_weather(act),
    "weather": lambda act, form: sea.set_weather(act, form.text("weather"), form.text("quarter")),
    "refit": lambda act, form: sea.refit(act, form.text("vessel")),
    "sailing": lambda act, form: sea.edit_sailing(act, form.typed()),
    "provision": lambda act, form: sea.provision(act),
    "paint-sea": lambda act, form: sea.paint(act, form.text("what"), form.spots("spots")),
    "hide-feature": _hide_feature,
    "map-sea": lambda act, form: sea.map_the_rest(act, form.flag("reveal")),
}
