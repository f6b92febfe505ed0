"""Edit, roll, fit out and repair the ship."""

from collections.abc import Mapping

from msgspec import structs

from farlane.campaign.fields import edited
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.rules.money import ledger
from farlane.rules.ship import repairs, shipyard
from farlane.wording import folded, listed_as, suggestion
from farlane.world.money import CREDIT
from farlane.world.ship import Component, Ship


def with_hull_following(before: Ship, after: Ship, typed: Mapping[str, str]) -> Ship:
    """A new base Hull carries the present Hull with it, unless that was typed too."""
    if any(folded(key) == "hull" for key in typed):
        return after
    whole = before.hull == before.base_hull
    return structs.replace(
        after, hull=after.base_hull if whole else min(after.hull, after.base_hull)
    )


def save_ship(act: Act, before: Ship, after: Ship) -> None:
    if after.hull > after.base_hull:
        raise Refusal(f"Hull cannot be {after.hull}, above the base Hull of {after.base_hull}.")
    act.game.records.put(after)
    act.game.chart_rules.ship_changed(act.game)


def roll_ship(act: Act) -> None:
    game = act.game
    debt = game.chart_rules.roll_ship(game, act.source)
    ship = game.ship
    act.set_title(f"A new ship: {ship.name}")
    owed = debt * CREDIT - game.company.ship_debt
    ledger.post(game, act.source, f"The loan on {ship.name}", ship_debt=owed)


def component_number(game: Game, text: str) -> int:
    """Its number on the sheet, from 1, by its name or by that number."""
    names = [part.name for part in game.ship.components]
    if name := listed_as(text, names):
        return names.index(name) + 1
    if text.lstrip("#").isdecimal() and len(text) < 9 and 1 <= int(text.lstrip("#")) <= len(names):
        return int(text.lstrip("#"))
    raise Refusal(f"{game.ship.name} has no component “{text}”.{suggestion(text, names)}")


def add_component(act: Act, typed: Mapping[str, str]) -> None:
    """It costs nothing. One named as in the shipyard's catalogue does what that says."""
    game = act.game
    listed = game.book.part_named(typed.get("name", ""))
    blank = Component(name="", role=listed.role if listed else "other")
    part = edited(blank, {"name": "", **typed})
    game.change(game.ship, components=(*game.ship.components, part))
    act.set_title(f"Fit {part.name}")


def edit_component(act: Act, number: int, typed: Mapping[str, str] | None) -> None:
    """With nothing ``typed``, the component is taken out."""
    game = act.game
    parts = list(game.ship.components)
    old = parts[component_number(game, f"#{number}") - 1]
    parts[number - 1 : number] = [] if typed is None else [edited(old, typed)]
    if not any(part.role == "engines" for part in parts):
        raise Refusal("A ship always has engines. Mark them as not working instead.")
    game.change(game.ship, components=tuple(parts))
    act.set_title(f"{'Remove' if typed is None else 'Edit'} {old.name}")


def fit(act: Act, name: str) -> None:
    act.set_title("At the shipyard", "play")
    shipyard.fit(act.game, act.source, name)


def strip(act: Act, component: str) -> None:
    act.set_title("At the shipyard", "play")
    shipyard.strip(act.game, act.source, component_number(act.game, component) - 1)


def repair(act: Act, key: str = "") -> None:
    act.set_title("Repairs", "play")
    repairs.repair(act.game, act.source, key)
