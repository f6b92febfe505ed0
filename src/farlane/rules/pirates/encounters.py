"""The hail, and the crew's answer to a threat or a demand."""

from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.dice.tables import Row
from farlane.rules import ledger
from farlane.rules.events import Context, Decide, Ruling, played
from farlane.rules.fights.crew_fire import flee_option, surrender_option
from farlane.rules.fights.endings import surrender
from farlane.rules.fights.narration import about
from farlane.rules.fights.playing import begin, tidy
from farlane.rules.fights.situation import matchup_of, state_of
from farlane.rules.game import Game
from farlane.rules.pirates import parley
from farlane.rules.pirates.company import Visit, stock
from farlane.rules.pirates.finding import attitude_of, reaction
from farlane.rules.pirates.fleets import describe, roll_fleet, roll_intent
from farlane.rules.scenes import Cast, cast_for, staged
from farlane.rules.step import Step, Steps
from farlane.world.calendar import Mode
from farlane.world.pirates import Attitude, Encounter

_INTENTS = {
    "board": "Their grapples are out: in a fight they mean to board.",
    "destroy": "They carry no grapples: in a fight they mean to destroy.",
}


def pirate_mode(game: Game) -> Mode:
    return game.habits.modes.get("pirates", "auto")


class _EncounterStep(Step, frozen=True):
    PROCEDURE: ClassVar[str] = "encounter"


class Hail(_EncounterStep, frozen=True, tag="pirates.hail"):
    """The open dice are the attitude, any demand, the vessels, then each one's class and worth."""

    attitude: Attitude | None = None

    def run(self, game: Game, source: Source) -> Steps:
        source.tell(f"Pirates have found {game.ship.name}.")
        if self.attitude:
            return _meet(self.attitude, game, source)
        row = reaction(game.book, source)
        attitude, extras = attitude_of(row), _play_row(row, game, source)
        if attitude is None:
            return extras or [Ruling(row.result)]
        return [*extras, *_meet(attitude, game, source)]


def _play_row(rolled: Row, game: Game, source: Source) -> Steps:
    """Whatever a house rule has added to the row."""
    cast = cast_for(game, source, Cast())
    row, context = staged(rolled, game, source, cast), Context(cast.member, cast.rival, "Pirates")
    steps = played(row, row.trial, context, source)
    return [*steps, Decide(row, context)] if row.choices else steps


def _meet(attitude: Attitude, game: Game, source: Source) -> Steps:
    book = game.book
    demand = parley.roll_demand(book, source) if attitude == "extortion" else 0
    fleet = roll_fleet(game, source, book.pirates.vessels)
    source.tell(about("pirates.sighting", fleet[0], game, source))
    met = Encounter(attitude=attitude, intent=roll_intent(book, source), fleet=fleet, demand=demand)
    return hail(stock(met, game, source) if attitude == "friendly" else met, game, source)


def introduce(met: Encounter, game: Game, source: Source) -> None:
    for vessel in met.fleet:
        source.tell(describe(vessel))
    source.tell(_INTENTS[met.intent])
    if met.fleet[0].boarders.rival:
        source.tell(about("pirates.hail-rival", met.fleet[0], game, source))


def hail(met: Encounter, game: Game, source: Source) -> Steps:
    introduce(met, game, source)
    demand = game.book.unit.text(met.demand)
    words = about(f"pirates.hail-{met.attitude}", met.fleet[0], game, source, demand=demand)
    source.tell(words)
    game.records.put(replace(met, hail=words))
    return [Answer()]


class Answer(_EncounterStep, frozen=True, tag="pirates.answer"):
    """It is played again after any answer that leaves the pirates still waiting."""

    def run(self, game: Game, source: Source) -> Steps:
        met = game.records.get(Encounter)
        if met is None or not met.fleet or met.attitude in ("neutral", "friendly"):
            return [Visit()]
        order = source.choose(_question(met, game), _options(met, game))
        if order == "talk":
            return _talk(met, game, source)
        if order in ("fight", "flee"):
            return begin(game, source, parley.fight_with(met, fleeing=order == "flee"))
        tidy(game)
        lead = met.fleet[0]
        if order == "surrender":
            return surrender(game, source, lead)
        ledger.post(game, source, f"Safe passage from {lead.name}", credits=-met.demand)
        source.tell(about("pirates.paid", lead, game, source))
        return ()

    def skip(self, game: Game, source: Source) -> Steps:
        tidy(game)
        return ()


def _question(met: Encounter, game: Game) -> Ask:
    label = "The pirates attack"
    if met.attitude == "extortion":
        short = "" if parley.can_pay(met, game.company.credits) else ", and you cannot pay"
        label = f"The pirates demand {game.book.unit.text(met.demand)}{short}"
    return Ask("pirates.answer", label, Audience.CREW, detail="" if met.talked else met.hail)


def _options(met: Encounter, game: Game) -> list[Option]:
    """The first is the default: pay if the crew can, or else fight."""
    book, fight = game.book, parley.fight_with(met)
    matchup = matchup_of(game, fight)
    state, voice = state_of(fight, matchup), parley.speaker(game)
    pay = Option("pay", f"Pay {book.unit.text(met.demand)}")
    aim = "their price" if met.attitude == "attack" else "for less"
    dice = book.skills.dice + parley.talk_modifier(met, voice, book)
    terms = f"{voice.name}: {dice} against {book.skills.target}. If it fails, they have aimed"
    return [
        *([pay] if parley.can_pay(met, game.company.credits) else []),
        Option("fight", "Fight"),
        *flee_option(matchup.offence(state.working), state.foes, matchup),
        *([] if met.talked else [Option("talk", f"Talk, and ask {aim}", terms)]),
        surrender_option(matchup),
    ]


def _talk(met: Encounter, game: Game, source: Source) -> Steps:
    voice = parley.speaker(game)
    heard, after = parley.talk(met, voice, game.book, source)
    table = "pirates.talked-down" if heard else "pirates.talked-in-vain"
    price = game.book.unit.text(after.demand)
    result = f"They will take {price}." if heard else "Their guns are now aimed."
    source.tell(f"{about(table, met.fleet[0], game, source, member=voice.name)} {result}")
    game.records.put(after)
    return [Answer()]
