"""Roll, edit, fit out and repair the ship."""

from farlane.campaign.actions import ship
from farlane.campaign.file import Act
from farlane.web.forms import Form, Handler
from farlane.world.ship import LaidUpShip


def _component(act: Act, form: Form) -> None:
    laid_up = form.one(act.game, LaidUpShip, "ship") if form.number("ship", 0) else None
    if "number" in form:
        typed = None if form.flag("delete") else form.typed()
        ship.edit_component(act, form.number("number"), typed, laid_up)
    else:
        ship.add_component(act, form.typed(), laid_up)


ACTIONS: dict[str, Handler] = {
    "component": _component,
    "trait": lambda act, form: ship.count_trait_as(act, form.text("name"), form.text("counts_as")),
    "roll-ship": lambda act, form: ship.roll_ship(act),
    "fit": lambda act, form: ship.fit(act, form.text("name")),
    "strip": lambda act, form: ship.strip(act, f"#{form.number('number')}"),
    "repair": lambda act, form: ship.repair(act, form.text("key")),
}
