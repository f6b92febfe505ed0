"""A ship that the crew has taken by boarding is sold on the spot, or kept."""

from itertools import chain

from msgspec import Struct

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.references import mid_sentence
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.money import ledger
from farlane.rules.ship import fleet
from farlane.rules.ship.cargo import capacity_of
from farlane.wording import capitalised, count
from farlane.world.chart import Place, is_charted
from farlane.world.pirates import Vessel
from farlane.world.records import classed
from farlane.world.ship import Component, LaidUpShip

KEEP_OR_SELL = "fleet.prize"


@classed(open="name type base_hull hull engines components price")
class Prize(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    type: str
    base_hull: int
    hull: int
    engines: bool  # they still work
    components: tuple[str, ...]
    price: int  # in the small unit, if it is sold on the spot


def prize_of(game: Game, vessel: Vessel, price: int) -> Prize:
    return Prize(
        name=vessel.name,
        type=capitalised(vessel.type),
        base_hull=vessel.base_hull,
        hull=min(vessel.base_hull, vessel.hits * game.book.fight.hull_per_hit),
        engines=vessel.engines,
        components=vessel.components,
        price=price,
    )


def _as_a_ship(game: Game, prize: Prize) -> LaidUpShip:
    listed = ((name, game.book.part_named(name)) for name in prize.components)
    parts = (
        Component(name=name, role=part.role)
        for name, part in listed
        if part and not part.drive and part.role != "engines"
    )
    ship = LaidUpShip(
        name=prize.name,
        type=prize.type,
        base_hull=prize.base_hull,
        hull=prize.hull,
        components=(Component(name="Engines", role="engines", working=prize.engines), *parts),
        prize=True,
    )
    return game.chart_rules.fitted_out(game, ship)


def _port_for_a_prize(game: Game) -> Place | None:
    """The nearest where the crew knows that it is welcome, or else the nearest place of all."""
    nearest = None
    others = chain.from_iterable(rings(game, game.position.spot))
    for place in chain(filter(None, [game.here]), others):
        if not is_charted(place):
            continue
        if place.civilised and not place.blacklisted:
            return place
        nearest = nearest or place
    return nearest


@register_step
class TakePrize(Step, frozen=True, tag="fleet.prize"):
    prize: Prize

    def run(self, game: Game, source: Source) -> Steps:
        prize, ship, port = self.prize, _as_a_ship(game, self.prize), _port_for_a_prize(game)
        lots = count(capacity_of(ship, game.book), "lot")
        state = f"Hull {ship.hull} of {ship.base_hull}, and a hold of {lots}"
        lost = "" if prize.engines else f" It has lost its {ship.components[0].name.lower()}."
        ask = Ask(
            KEEP_OR_SELL,
            f"Keep {mid_sentence(prize.name)}, or sell it?",
            Audience.CREW,
            detail=f"{state}.{lost}",
        )
        options = [
            Option("sell", "Sell it", f"For {game.book.unit.text(prize.price)}"),
            Option("keep", "Keep it", f"It is towed to {port.ref}, and laid up" if port else ""),
        ]
        if source.choose(ask, options) == "sell":
            return self.skip(game, source)
        ship = fleet.acquire(game, ship, port)
        where = f", and lays it up at {port.ref}" if port else ""
        source.tell(f"The crew keeps {ship.ref} as a prize{where}.", kind="gain")
        return ()

    def skip(self, game: Game, source: Source) -> Steps:
        ledger.post(game, source, f"{self.prize.name}, sold as a prize", credits=self.prize.price)
        return ()
