"""Putting in at a market: the crew notes its prices, and customs looks for contraband."""

from collections.abc import Sequence

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rules.crew.throws import WHO, Attempt, ThrowStep
from farlane.rules.engine.arrivals import Arrival, when_ship_arrives
from farlane.rules.engine.casting import EventContext
from farlane.rules.engine.effects import register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Steps, register_step
from farlane.rules.ship import cargo as hold
from farlane.rules.story.events import RollOnTable, is_declined
from farlane.rules.story.tone import phrase_in_tone
from farlane.rules.trade.markets import good_of, market_of, note_prices
from farlane.wording import listing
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


def _hiding(game: Game, strict: bool) -> Attempt:
    rules = game.book.market
    return Attempt("savvy", rules.customs_modifier + strict * rules.strict_customs_modifier)


def chance_to_pass(game: Game, strict: bool) -> float:
    if game.mode_of(CONTRABAND) == "off":
        return 1
    attempt = _hiding(game, strict)
    return attempt.chance(game, attempt.thrower(game))


@register_step
class Customs(ThrowStep, frozen=True, tag="market.customs"):
    def attempts(self, game: Game, asked: str) -> Sequence[Attempt]:
        port = game.port if asked in (DECLARE.key, WHO.key, SEARCH.key) else None
        return [_hiding(game, trade_at(game, port).strict)] if port else []

    def run(self, game: Game, source: Source) -> Steps:
        if not ((port := game.port) and (found := contraband(game))):
            return ()
        question, yes = "Does customs search the ship?", "It does"
        if is_declined(game, source, CONTRABAND, "customs.wanted", question, yes, Audience.WORLD):
            return ()
        goods, strict = listing(map(hold.lots_of, found)), trade_at(game, port).strict
        source.tell(f"The law of {port.ref} bans some of the cargo: {goods}.")
        attempt = _hiding(game, strict)
        member = attempt.thrower(game, self.thrower)
        name = member.ref if member else "the crew"
        chance = attempt.shown_chance(game, member)
        options = [
            Option("hide", "Hide it", f"A Savvy throw by {name}{chance}"),
            Option("declare", "Declare it", "It is taken, and no more is said"),
        ]
        if source.choose(DECLARE, options) == "declare":
            seize(game, source)
            return ()
        member = attempt.ask_who(game, source, self.thrower)
        if attempt.throw(game, source, SEARCH, member):
            slots = {"member": member.ref if member else "the crew", "place": port.ref}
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
