"""Putting in at a market: the crew notes its prices, and customs looks for contraband."""

from farlane.dice.exploring import explore
from farlane.dice.notation import Dice
from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rules.crew.members import best_at, skill_of
from farlane.rules.engine.arrivals import Arrival, when_ship_arrives
from farlane.rules.engine.casting import EventContext
from farlane.rules.engine.effects import register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.ship import cargo as hold
from farlane.rules.story.events import RollOnTable, ask_yes_or_no
from farlane.rules.story.tone import phrase_in_tone
from farlane.rules.trade.markets import good_of, market_of, note_prices
from farlane.wording import listing, percent
from farlane.world.cargo import Cargo
from farlane.worldgen.goods import trade_at

CONTRABAND = "contraband"
DECLARE = Ask("customs.declare", "Customs is coming aboard", Audience.CREW)
SEARCH = Ask("customs.search", "Savvy throw", Audience.CREW, "They find nothing", "They find it")


@when_ship_arrives("market")
def _put_in(game: Game, arrival: Arrival) -> Steps:
    if game.port is None:
        return ()
    if (market := market_of(game, game.port)).haggle:
        game.change(market, haggle="")
    note_prices(game)
    searched = arrival.flown and game.mode_of(CONTRABAND) != "off"
    return [Customs()] if searched and arrival.stopping and contraband(game) else ()


def contraband(game: Game) -> list[Cargo]:
    """The crew's own lots that are banned where the ship is. Freight has its papers."""
    own = [cargo for cargo in hold.own_cargo(game) if not cargo.hidden]
    banned = trade_at(game, game.port).banned if own and game.port else ()
    return [cargo for cargo in own if good_of(game, cargo) in banned]


def _search_dice(game: Game, strict: bool) -> Dice:
    member, rules = best_at(game, "savvy"), game.book.market
    skill = skill_of(game, member, "savvy") if member else 0
    return game.book.skills.dice + (
        skill + rules.customs_modifier + strict * rules.strict_customs_modifier
    )


def chance_to_pass(game: Game, strict: bool) -> float:
    if game.mode_of(CONTRABAND) == "off":
        return 1
    dice, target = _search_dice(game, strict), game.book.skills.target
    return float(explore(lambda source: source.throw(SEARCH, dice, target)).get(True, 0))


@register_step
class Customs(Step, frozen=True, tag="market.customs"):
    def run(self, game: Game, source: Source) -> Steps:
        if not ((port := game.port) and (found := contraband(game))):
            return ()
        if game.mode_of(CONTRABAND) == "ask" and not ask_yes_or_no(
            source, "customs.wanted", "Does customs search the ship?", "It does", Audience.WORLD
        ):
            return ()
        goods, strict = listing(map(hold.lots_of, found)), trade_at(game, port).strict
        source.tell(f"The law of {port.ref} bans some of the cargo: {goods}.")
        member = best_at(game, "savvy")
        name = member.ref if member else "the crew"
        chance = f", {percent(chance_to_pass(game, strict))}" if game.habits.show_odds else ""
        options = [
            Option("hide", "Hide it", f"A Savvy throw by {name}{chance}"),
            Option("declare", "Declare it", "It is taken, and no more is said"),
        ]
        if source.choose(DECLARE, options) == "declare":
            seize(game, source)
            return ()
        ask = SEARCH.about(name).by(member.id if member else 0)
        if source.throw(ask, _search_dice(game, strict), game.book.skills.target):
            slots = {"member": name, "place": port.ref}
            source.tell(phrase_in_tone("market.customs-passed", game, source, slots))
            return ()
        context = EventContext(member.id if member else 0, audience=Audience.CREW, depth=1)
        return [RollOnTable("market.customs-caught", context)]


def seize(game: Game, source: Source) -> None:
    if found := contraband(game):
        source.tell(f"Customs takes {listing(map(hold.lots_of, found))}.")
    for cargo in found:
        game.records.delete(cargo)


register_effects({"seize": lambda e: seize(e.game, e.source)})
