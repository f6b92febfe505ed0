"""Repairs and the shipyard."""

from typing import Any

from farlane.errors import Refusal
from farlane.library import actions
from farlane.library.arguments import checked_methods
from farlane.library.base import CampaignBase
from farlane.library.results import Result
from farlane.library.status import ActionResult
from farlane.rules.engine.game import Game
from farlane.world.chart import Place


class ComponentForSale(Result, frozen=True):
    NOT_IN_JSON = ("text",)
    name: str
    price: float
    imported: bool
    text: str


class Shipyard(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("place",)
    place: str
    age: str
    core: bool
    breakthroughs: tuple[str, ...]
    stock: list[str] | None
    components: list[ComponentForSale]


@checked_methods
class ShipCommands(CampaignBase):
    def repair(self) -> ActionResult:
        """Repair all that the crew can afford, in port."""
        return self._do(actions.ship.repair)

    def shipyard(
        self, place: str = "", *, buy: str = "", sell: str = ""
    ) -> Shipyard | ActionResult:
        """List what a world's shipyard sells, or buy or sell a component."""
        if not (buy or sell):
            with self._reading() as game:
                return _shipyard(game, game.find_place(place) if place else _place_here(game))
        with self._acting() as act:
            if place and act.game.find_place(place) != act.game.here:
                raise Refusal(f"The ship is not at {place}. Go there first.")
            if sell:
                actions.ship.strip(act, sell)
            if buy:
                actions.ship.fit(act, buy)
        return self._result_of(act)


def _place_here(game: Game) -> Place:
    if place := game.here:
        return place
    raise Refusal("There is no shipyard here. Name a civilised port, or go to one.")


def _shipyard(game: Game, place: Place) -> Shipyard:
    from farlane.rules.ship.shipyard import wares, yard_at

    yard = yard_at(game, place)
    if yard is None:
        raise Refusal(
            game.why_closed(place) or f"{place.name} has no shipyard. Try a civilised port."
        )
    offered = (ware for ware in wares(yard, game.book.shipyard) if not ware.why_not)
    number = game.book.unit.number
    sold = [ComponentForSale(w.name, number(w.price), w.imported, w.part.text) for w in offered]
    facts: dict[str, Any] = yard._asdict() | {"stock": yard.stock and list(yard.stock)}
    return Shipyard(place=place.name, components=sold, **facts)
