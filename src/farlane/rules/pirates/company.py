"""Pirates who are neutral or friendly: a chat, or something to buy."""

from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rules import ledger, standing, stash
from farlane.rules.events import Consult, Context
from farlane.rules.fights.narration import about
from farlane.rules.fights.playing import begin, tidy
from farlane.rules.game import Game
from farlane.rules.phrases import WORDING
from farlane.rules.pirates.intelligence import reveal, system_here
from farlane.rules.pirates.parley import fight_with
from farlane.rules.step import Step, Steps
from farlane.world.money import CREDIT
from farlane.world.pirates import Encounter


def stock(met: Encounter, game: Game, source: Source) -> Encounter:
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


class Visit(Step, frozen=True, tag="pirates.visit"):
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
            return begin(game, source, fight_with(met))
        if order == "leave":
            source.tell(about("pirates.parting", met.fleet[0], game, source))
            return self.skip(game, source)
        if order == "chat":
            game.change(met, talked=True)
            return [Consult("pirates.chat", Context(reason="Pirates")), Visit()]
        (_buy_data if order == "data" else _buy_goods)(met, game, source)
        return [Visit()]

    def skip(self, game: Game, source: Source) -> Steps:
        tidy(game)
        return ()


def _buy_goods(met: Encounter, game: Game, source: Source) -> None:
    price = _prices(met, game)["goods"]
    ledger.post(game, source, f"Bought the {met.goods} from pirates", credits=-price)
    stash.gain(game, source, met.goods)
    game.change(met, goods="", talked=True)


def _buy_data(met: Encounter, game: Game, source: Source) -> None:
    price, system = _prices(met, game)["data"], system_here(game)
    if system and reveal(game, source, system):
        ledger.post(game, source, "Bought data from pirates", credits=-price)
    else:
        source.tell("Your chart is as good as theirs. They keep their pride, and take no money.")
        standing.hear_rumour(game, source)
    game.change(met, data=False, talked=True)
