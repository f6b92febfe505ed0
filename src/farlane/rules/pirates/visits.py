"""Pirates who are neutral or friendly: a chat, goods, or data on the system."""

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rulebook.phrases import WORDING
from farlane.rules.crew import items
from farlane.rules.engine.casting import EventContext
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Steps, register_step
from farlane.rules.money import ledger
from farlane.rules.pirates.encounter import EncounterStep, fight_with
from farlane.rules.ship_fight.steps import begin_fight, clear_away_pirates, vessel_line
from farlane.rules.story.events import RollOnTable
from farlane.rules.story.rumours import hear_rumour
from farlane.world.money import CREDIT
from farlane.world.pirates import Encounter
from farlane.world.records import Note
from farlane.world.systems import Body, Pirates, System, world_ref


def system_here(game: Game) -> System | None:
    return game.records.get(System, game.here.id) if game.here else None


def roll_wares(encounter: Encounter, game: Game, source: Source) -> Encounter:
    """Data is on sale in any system, since only a buyer may learn whether it holds a secret."""
    wares = [name for name, gear in game.book.local_gear.items() if gear.price > 1] or [""]
    return replace(encounter, goods=source.pick(WORDING, wares), data=system_here(game) is not None)


def _prices(encounter: Encounter, game: Game) -> dict[str, int]:
    rules, gear = game.book.pirates, game.book.gear_named(encounter.goods)
    prices = {"data": rules.data_price} if encounter.data and system_here(game) else {}
    if gear:
        prices["goods"] = -(-gear.price * rules.goods_percent // 100)
    return {key: price * CREDIT for key, price in prices.items()}


def _offers(encounter: Encounter, game: Game, source: Source) -> list[Option]:
    if encounter.attitude == "neutral":
        return [] if encounter.talked else [Option("chat", "Stay for a chat")]
    gear, offers = game.book.gear_named(encounter.goods), []
    wares = {
        "data": ("data on this system", "Its pirate bases, and what its worlds are hiding"),
        "goods": (f"the {encounter.goods}", gear.text if gear else ""),
    }
    for key, price in _prices(encounter, game).items():
        (name, detail), cost = wares[key], game.book.unit.text(price)
        if price <= game.company.credits:
            offers.append(Option(key, f"Buy {name}, for {cost}", detail))
        else:
            source.tell(f"They offer {name} for {cost}, which is more than the crew has.")
    return offers


@register_step
class PirateVisit(EncounterStep, frozen=True, tag="pirates.visit"):
    def run(self, game: Game, source: Source) -> Steps:
        encounter = game.records.get(Encounter)
        if encounter is None or not encounter.fleet:
            return self.skip(game, source)
        offers = _offers(encounter, game, source)
        options = [*offers, Option("leave", "Move on"), Option("fight", "Attack them")]
        label = f"The pirates are {encounter.attitude}"
        ask = Ask("pirates.visit", label, Audience.CREW, detail=encounter.hail)
        default = "chat" if encounter.attitude == "neutral" else "leave"
        order = source.choose(ask, options, default) if offers or not encounter.talked else "leave"
        if order == "fight":
            return begin_fight(game, source, fight_with(encounter))
        if order == "leave":
            parting = vessel_line("pirates.parting", encounter.fleet[0], game, source)
            source.tell(parting, closes="yes")
            return self.skip(game, source)
        if order == "chat":
            game.change(encounter, talked=True)
            return [RollOnTable("pirates.chat", EventContext(reason="Pirates")), PirateVisit()]
        (_buy_data if order == "data" else _buy_goods)(encounter, game, source)
        return [PirateVisit()]

    def skip(self, game: Game, source: Source) -> Steps:
        clear_away_pirates(game)
        return ()


def _buy_goods(encounter: Encounter, game: Game, source: Source) -> None:
    price = _prices(encounter, game)["goods"]
    item = items.new_item(game, encounter.goods)
    ledger.post(game, source, f"Bought the {item.ref} from pirates", credits=-price)
    items.tell_stowed(source, item)
    game.change(encounter, goods="", talked=True)


def _buy_data(encounter: Encounter, game: Game, source: Source) -> None:
    price, system = _prices(encounter, game)["data"], system_here(game)
    if system and _reveal_secrets(game, source, system):
        ledger.post(game, source, "Bought data from pirates", credits=-price)
    else:
        source.tell("Your chart is as good as theirs. They keep their pride, and take no money.")
        hear_rumour(game, source)
    game.change(encounter, data=False, talked=True)


def _reveal_secrets(game: Game, source: Source, system: System) -> bool:
    """Whether there was anything that the crew did not know."""
    orbits = []
    for orbit in system.orbits:
        body = _with_secret_told(system, orbit.body, source)
        moons = tuple(_with_secret_told(system, moon, source) for moon in orbit.moons)
        orbits.append(replace(orbit, body=body, moons=moons))
    pirates = _with_pirates_found(system, source)
    return game.change(system, orbits=tuple(orbits), pirates=pirates) != system


def _with_secret_told(system: System, body: Body, source: Source) -> Body:
    """Its secret becomes a note that anyone may read."""
    if not body.secret:
        return body
    source.tell(f"{world_ref(system.id, body)}: {body.secret}")
    return replace(body, secret="", notes=(*body.notes, Note(f"From pirates: {body.secret}")))


def _with_pirates_found(system: System, source: Source) -> Pirates:
    pirates = system.pirates
    if not pirates.found:
        news = "Pirates work" if pirates.present else "They are only passing: no pirates hold"
        source.tell(f"{news} this system.")
    for base in pirates.bases:
        if not base.found:
            source.tell(f"There is a pirate base in orbit {base.orbit}: {base.name} ({base.site}).")
    return replace(pirates, found=True, bases=tuple(replace(b, found=True) for b in pirates.bases))
