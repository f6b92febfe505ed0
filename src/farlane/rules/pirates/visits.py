"""Pirates who are neutral or friendly: a chat, goods, or data on the system."""

from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rulebook.phrases import WORDING
from farlane.rules.crew import items
from farlane.rules.engine.casting import EventContext
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.money import ledger
from farlane.rules.pirates.encounter import fight_with
from farlane.rules.ship_fight.steps import begin_fight, tidy, vessel_line
from farlane.rules.story import standing
from farlane.rules.story.events import RollOnTable
from farlane.world.money import CREDIT
from farlane.world.pirates import Encounter
from farlane.world.records import Note
from farlane.world.systems import Body, Pirates, System


def system_here(game: Game) -> System | None:
    return game.records.get(System, game.here.id) if game.here else None


def reveal(game: Game, source: Source, system: System) -> bool:
    """Whether there was anything that the crew did not know."""
    orbits = tuple(
        replace(
            orbit,
            body=_laid_open(orbit.body, source),
            moons=tuple(_laid_open(moon, source) for moon in orbit.moons),
        )
        for orbit in system.orbits
    )
    return game.change(system, orbits=orbits, pirates=_given_away(system, source)) != system


def _laid_open(body: Body, source: Source) -> Body:
    """Its secret becomes a note that anyone may read."""
    if not body.secret:
        return body
    source.tell(f"{body.name}: {body.secret}")
    return replace(body, secret="", notes=(*body.notes, Note(f"From pirates: {body.secret}")))


def _given_away(system: System, source: Source) -> Pirates:
    pirates = system.pirates
    if not pirates.found:
        news = "Pirates work" if pirates.present else "They are only passing: no pirates hold"
        source.tell(f"{news} this system.")
    for base in pirates.bases:
        if not base.found:
            source.tell(f"There is a pirate base in orbit {base.orbit}: {base.name} ({base.site}).")
    return replace(pirates, found=True, bases=tuple(replace(b, found=True) for b in pirates.bases))


def roll_wares(met: Encounter, game: Game, source: Source) -> Encounter:
    """Data is on sale in any system, since only a buyer may learn whether it holds a secret."""
    wares = [name for name, gear in game.book.local_gear.items() if gear.price > 1] or [""]
    return replace(met, goods=source.pick(WORDING, wares), data=system_here(game) is not None)


def _prices(met: Encounter, game: Game) -> dict[str, int]:
    rules, gear = game.book.pirates, game.book.gear_named(met.goods)
    prices = {"data": rules.data_price} if met.data and system_here(game) else {}
    if gear:
        prices["goods"] = -(-gear.price * rules.goods_percent // 100)
    return {key: price * CREDIT for key, price in prices.items()}


def _offers(met: Encounter, game: Game, source: Source) -> list[Option]:
    if met.attitude == "neutral":
        return [] if met.talked else [Option("chat", "Stay for a chat")]
    gear, offers = game.book.gear_named(met.goods), []
    wares = {
        "data": ("data on this system", "Its pirate bases, and what its worlds are hiding"),
        "goods": (f"the {met.goods}", gear.text if gear else ""),
    }
    for key, price in _prices(met, game).items():
        (name, detail), cost = wares[key], game.book.unit.text(price)
        if price <= game.company.credits:
            offers.append(Option(key, f"Buy {name}, for {cost}", detail))
        else:
            source.tell(f"They offer {name} for {cost}, which is more than the crew has.")
    return offers


@register_step
class PirateVisit(Step, frozen=True, tag="pirates.visit"):
    PROCEDURE: ClassVar[str] = "encounter"

    def run(self, game: Game, source: Source) -> Steps:
        met = game.records.get(Encounter)
        if met is None or not met.fleet:
            return self.skip(game, source)
        offers = _offers(met, game, source)
        options = [*offers, Option("leave", "Move on"), Option("fight", "Attack them")]
        ask = Ask(
            "pirates.visit", f"The pirates are {met.attitude}", Audience.CREW, detail=met.hail
        )
        default = "chat" if met.attitude == "neutral" else "leave"
        order = source.choose(ask, options, default) if offers or not met.talked else "leave"
        if order == "fight":
            return begin_fight(game, source, fight_with(met))
        if order == "leave":
            source.tell(vessel_line("pirates.parting", met.fleet[0], game, source))
            return self.skip(game, source)
        if order == "chat":
            game.change(met, talked=True)
            return [RollOnTable("pirates.chat", EventContext(reason="Pirates")), PirateVisit()]
        (_buy_data if order == "data" else _buy_goods)(met, game, source)
        return [PirateVisit()]

    def skip(self, game: Game, source: Source) -> Steps:
        tidy(game)
        return ()


def _buy_goods(met: Encounter, game: Game, source: Source) -> None:
    price = _prices(met, game)["goods"]
    ledger.post(game, source, f"Bought the {met.goods} from pirates", credits=-price)
    items.gain(game, source, met.goods)
    game.change(met, goods="", talked=True)


def _buy_data(met: Encounter, game: Game, source: Source) -> None:
    price, system = _prices(met, game)["data"], system_here(game)
    if system and reveal(game, source, system):
        ledger.post(game, source, "Bought data from pirates", credits=-price)
    else:
        source.tell("Your chart is as good as theirs. They keep their pride, and take no money.")
        standing.hear_rumour(game, source)
    game.change(met, data=False, talked=True)
