"""Edit, roll, fit out and repair the ship."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec import structs

from farlane.campaign.fields import edited, with_links
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.rulebook.counts_as import (
    NOTHING,
    TRAITS,
    component_choices,
    read_counts_as,
    suggested_component,
    suggested_trait,
)
from farlane.rules.engine.game import Game
from farlane.rules.money import ledger
from farlane.rules.ship import repairs, shipyard
from farlane.wording import folded, listed_as, suggestion
from farlane.world.money import CREDIT
from farlane.world.ship import Component, LaidUpShip, Ship

AnyShip = TypeVar("AnyShip", bound=Ship)


def with_hull_following(before: Ship, after: Ship, typed: Mapping[str, str]) -> Ship:
    """A new base Hull carries the present Hull with it, unless that was typed too."""
    if any(folded(key) == "hull" for key in typed):
        return after
    whole = before.hull == before.base_hull
    return structs.replace(
        after, hull=after.base_hull if whole else min(after.hull, after.base_hull)
    )


def checked_ship(before: Ship, after: AnyShip) -> AnyShip:
    """With what each of its traits counts as."""
    if after.hull > after.base_hull:
        raise Refusal(f"Hull cannot be {after.hull}, above the base Hull of {after.base_hull}.")
    known = before.counts_as | {
        t: suggested_trait(t) for t in after.traits if t not in before.traits
    }
    return structs.replace(after, counts_as={t: known[t] for t in after.traits if known.get(t)})


def save_ship(act: Act, before: Ship, after: Ship) -> None:
    act.game.records.put(checked_ship(before, after))
    act.game.chart_rules.ship_changed(act.game)


def roll_ship(act: Act) -> None:
    game = act.game
    debt = game.chart_rules.roll_ship(game, act.source)
    ship = game.ship
    act.set_title(f"A new ship: {ship.ref}")
    # What is owed may be owed on another of the crew's ships.
    owed = max(debt * CREDIT, game.company.ship_debt if game.records.all(LaidUpShip) else 0)
    ledger.set_totals(game, act.source, f"The loan on {ship.ref}", ship_debt=owed)


def component_number(game: Game, text: str, ship: Ship | None = None) -> int:
    """Its number on the sheet, from 1, by its name or by that number."""
    ship = ship or game.ship
    names = [game.in_words(part.name) for part in ship.components]
    if name := listed_as(text, names):
        return names.index(name) + 1
    if text.lstrip("#").isdecimal() and len(text) < 9 and 1 <= int(text.lstrip("#")) <= len(names):
        return int(text.lstrip("#"))
    raise Refusal(f"{ship.name} has no component “{text}”.{suggestion(text, names)}")


def count_trait_as(act: Act, trait: str, what: str) -> None:
    ship = act.game.ship
    if not (name := listed_as(trait, ship.traits)):
        raise Refusal(f"{ship.name} has no trait “{trait}”.{suggestion(trait, ship.traits)}")
    what = read_counts_as(what, TRAITS) or NOTHING
    act.game.change(ship, counts_as={**ship.counts_as, name: what})
    act.set_title(f"{name} counts as {what}")


def _edited_component(game: Game, old: Component, typed: Mapping[str, str]) -> Component:
    """One that is renamed goes on doing what it did. Its role follows what it counts as."""
    book, part = game.book, edited(old, typed)
    if part.counts_as != old.counts_as:
        counts_as = read_counts_as(part.counts_as, component_choices(book))
    elif part.name != old.name and not (old.counts_as or book.part_named(part.name)):
        counts_as = listed_as(old.name, book.wares) or suggested_component(part.name, book)
    else:
        counts_as = old.counts_as
    part = with_links(game.records, old, structs.replace(part, counts_as=counts_as))
    listed = book.part_of(part)
    if listed and listed != book.part_of(old) and "role" not in map(folded, typed):
        return structs.replace(part, role=listed.role)
    return part


def add_component(act: Act, typed: Mapping[str, str], ship: Ship | None = None) -> None:
    """It costs nothing. It counts as whatever its name suggests in the shipyard's catalogue."""
    game, ship = act.game, ship or act.game.ship
    blank = Component(name="")
    part = _edited_component(game, blank, {"name": "", **typed})
    game.change(ship, components=(*ship.components, part))
    act.set_title(f"Fit {part.name}")


def edit_component(
    act: Act, number: int, typed: Mapping[str, str] | None, ship: Ship | None = None
) -> None:
    """With nothing ``typed``, the component is taken out."""
    game, ship = act.game, ship or act.game.ship
    parts = list(ship.components)
    old = parts[component_number(game, f"#{number}", ship) - 1]
    parts[number - 1 : number] = [] if typed is None else [_edited_component(game, old, typed)]
    if not any(part.role == "engines" for part in parts):
        raise Refusal("A ship always has engines. Mark them as not working instead.")
    game.change(ship, components=tuple(parts))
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
