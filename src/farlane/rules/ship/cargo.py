"""The hold: how many lots it takes, and putting them in and taking them out."""

from farlane.rulebook.book import Rulebook
from farlane.rules.engine.game import Game, component_bonus
from farlane.wording import count
from farlane.world.cargo import Cargo
from farlane.world.ship import Ship


def capacity_of(ship: Ship, book: Rulebook) -> int:
    return max(0, ship.base_hull // book.hold.hull_per_lot + component_bonus(ship, book, "hold"))


def aboard(game: Game, ship: int = 0) -> list[Cargo]:
    """In the ship that is under way, or in a laid-up one."""
    return [cargo for cargo in game.records.all(Cargo) if cargo.ship == ship]


def own_cargo(game: Game) -> list[Cargo]:
    """What the crew may sell."""
    return [cargo for cargo in aboard(game) if not cargo.thread]


def room(game: Game) -> int:
    return max(0, capacity_of(game.ship, game.book) - sum(c.quantity for c in aboard(game)))


def is_holed(game: Game) -> bool:
    return game.bonus("cargo") < 0


def lots_of(cargo: Cargo, lots: int = 0) -> str:
    """Such as ``3 lots of Grain``, for stored text."""
    return f"{count(lots or cargo.quantity, 'lot')} of {cargo.ref}"


def load(game: Game, new: Cargo) -> Cargo:
    """It joins the crew's own lots of that name, at their mean price. Check the room first."""
    for old in [] if new.thread else aboard(game, new.ship):
        if (old.name, old.counts_as, old.thread, old.hidden) == (new.name, new.counts_as, 0, False):
            lots = old.quantity + new.quantity
            paid = (old.paid * old.quantity + new.paid * new.quantity) // lots
            return game.change(old, quantity=lots, paid=paid)
    return game.records.add(new)


def unload(game: Game, cargo: Cargo, lots: int) -> None:
    if lots < cargo.quantity:
        game.change(cargo, quantity=cargo.quantity - lots)
    else:
        game.records.delete(cargo)
