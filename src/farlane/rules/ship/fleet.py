"""The crew's ships: one is under way, and the rest are laid up at places with their holds."""

from itertools import chain
from typing import Any

from msgspec import structs

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.crew.ashore import ashore_at, berth, why_out_of_reach
from farlane.rules.engine.arrivals import Arrival, when_ship_arrives
from farlane.rules.engine.game import Game, component_bonus
from farlane.rules.engine.nearby import rings
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.ship import cargo as hold
from farlane.wording import count, listing
from farlane.world.cargo import Cargo
from farlane.world.chart import Place, is_charted
from farlane.world.records import stub_of
from farlane.world.sea import Sailing
from farlane.world.ship import LaidUpShip, Ship


def laid_up_at(game: Game, place: Place) -> list[LaidUpShip]:
    return game.records.flagged(LaidUpShip, "place", place.id)


def _sheet_of(ship: Ship) -> dict[str, Any]:
    return {name: getattr(ship, name) for name in Ship.__struct_fields__ if name != "id"}


def as_laid_up(ship: Ship) -> LaidUpShip:
    """With the same sheet. It is not saved, and is at no place yet."""
    return LaidUpShip(**_sheet_of(ship))


def acquire(game: Game, ship: LaidUpShip, place: Place | None) -> LaidUpShip:
    id = game.records.new_id()
    return game.change(ship, id=id, identity=id, place=place.id if place else 0)


def take_over(game: Game, ship: Ship) -> None:
    """In place of the ship under way, whose name stays in what was written of it."""
    if old := game.records.get(Ship):
        game.records.add(stub_of(old))
        ship = structs.replace(ship, identity=game.records.new_id())
    game.records.put(ship)


def give_up(game: Game, ship: LaidUpShip) -> None:
    """Its cargo goes with it."""
    for cargo in hold.aboard(game, ship.id):
        game.records.delete(cargo)
    game.records.delete(ship)


def check_in_reach(game: Game, ship: LaidUpShip) -> None:
    if why := why_out_of_reach(game, ship.name, ship.place):
        remedy = "Get a tow first" if game.adrift else "Go there, or edit where it is laid up"
        raise Refusal(f"{why}. {remedy}.")


def check_room(game: Game, ship: Ship, lots: int, what: str) -> None:
    """``what`` names the lots that would be put aboard."""
    if lots and component_bonus(ship, game.book, "cargo") < 0:
        raise Refusal(f"The hold of {ship.name} is holed, and cannot take {what}.")
    held = sum(cargo.quantity for cargo in hold.aboard(game, ship.id))
    if lots > (room := max(0, hold.capacity_of(ship, game.book) - held)):
        raise Refusal(
            f"{ship.name} has room for {count(room, 'lot')}, which is not enough for {what} "
            f"({count(lots, 'lot')}). Make room first."
        )


def change_to(game: Game, source: Source, ship: LaidUpShip) -> LaidUpShip:
    """Freight and passengers go with the crew. Returns the ship that is left behind."""
    check_in_reach(game, ship)
    freight = [cargo for cargo in hold.aboard(game) if cargo.thread]
    check_room(game, ship, sum(c.quantity for c in freight), "the freight and passengers")
    left, waiting = _lay_up(game), hold.aboard(game, ship.id)
    for cargo in hold.own_cargo(game):
        game.change(cargo, ship=left.id)
    for cargo in waiting:
        game.change(cargo, ship=0)
    game.records.delete(ship)
    game.records.put(Ship(**_sheet_of(ship)))
    game.change(game.position, charged_on=ship.charged_on, in_space=False, signalling=False)
    if sailing := game.records.get(Sailing):
        stores = {"vessel": ship.vessel or sailing.vessel, "provisions": ship.provisions}
        game.change(sailing, **stores, rig="best", reserves_lost=False, towards=None, progress="0")
    source.tell(f"The crew moves to {ship.ref}, at {game.name_at(game.position.spot)}.")
    if why := game.grounded:
        source.tell(f"{ship.ref} cannot {game.words.fly} yet: {why}.")
    return left


def _lay_up(game: Game) -> LaidUpShip:
    ship, place = as_laid_up(game.ship), game.here
    if sailing := game.records.get(Sailing):
        ship = structs.replace(ship, vessel=sailing.vessel, provisions=sailing.provisions)
    return game.change(
        ship,
        id=ship.identity or game.records.new_id(),
        place=place.id if place else 0,
        charged_on=game.position.charged_on,
    )


def transfer(game: Game, source: Source, cargo: Cargo, lots: int, to: Ship) -> None:
    """Between any two of the crew's ships that lie here."""
    holder = game.records.get(LaidUpShip, cargo.ship) or game.ship
    for ship in (holder, to):
        if isinstance(ship, LaidUpShip):
            check_in_reach(game, ship)
    if holder.id == to.id:
        raise Refusal(f"The {cargo.name} is aboard {to.name} already.")
    if cargo.thread:
        raise Refusal("Freight and passengers stay with the crew, and go with it to another ship.")
    if not 1 <= lots <= cargo.quantity:
        raise Refusal(f"{holder.name} holds {hold.lots_of(cargo)}, so {lots} cannot be moved.")
    check_room(game, to, lots, f"the {cargo.name}")
    source.tell(f"From {holder.ref} to {to.ref}: {hold.lots_of(cargo, lots)}.", kind="books")
    move_cargo(game, cargo, lots, to)


def move_cargo(game: Game, cargo: Cargo, lots: int, to: Ship) -> None:
    """Lots that are hidden, or have writing on them, are never mixed with others."""
    moved = structs.replace(cargo, quantity=lots, ship=to.id)
    apart = cargo.hidden or cargo.notes or cargo.fields
    if apart and lots == cargo.quantity:
        game.records.put(moved)
        return
    hold.unload(game, cargo, lots)
    if apart:
        game.records.add(moved)
    else:
        hold.load(game, moved)


def nearest_haven(game: Game, place: Place) -> Place | None:
    """Another place, and a port that the players know if there is one."""
    others = list(chain.from_iterable(rings(game, place.spot)))
    return max(others, key=lambda p: (is_charted(p), p.civilised), default=None)


def move_what_waits(game: Game, source: Source, place: Place) -> None:
    """From a place that is about to be deleted. With no other, it all joins the crew."""
    ships, members = laid_up_at(game, place), ashore_at(game, place)
    if not (ships or members):
        return
    haven = nearest_haven(game, place)
    for ship in ships:
        game.change(ship, place=haven.id if haven else 0)
    for member in members:
        game.change(member, ashore=haven.id if haven else 0)
    names = listing(each.ref for each in (*members, *ships))
    source.tell(f"Now {f'waiting at {haven.ref}' if haven else 'with the crew'}: {names}.")


@when_ship_arrives("waiting")
def _look_for_our_own(game: Game, arrival: Arrival) -> Steps:
    place = game.here if arrival.stopping else None
    return (
        [TellWhatWaits()] if place and (ashore_at(game, place) or laid_up_at(game, place)) else []
    )


@register_step
class TellWhatWaits(Step, frozen=True, tag="fleet.waiting"):
    def run(self, game: Game, source: Source) -> Steps:
        if (place := berth(game)) is None:
            return ()
        if members := [member.ref for member in ashore_at(game, place)]:
            source.tell(f"{_are(members)} waiting at {place.ref}, and can be fetched aboard.")
        if ships := [ship.ref for ship in laid_up_at(game, place)]:
            source.tell(f"{_are(ships)} laid up at {place.ref}.")
        return ()


def _are(names: list[str]) -> str:
    return f"{listing(names)} {'is' if len(names) == 1 else 'are'}"
