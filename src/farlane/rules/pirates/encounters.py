"""The hail, and the crew's answer to a threat or a demand."""

from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.dice.tables import Row
from farlane.rules import ledger
from farlane.rules.events import Consult, Context, Decide, Ruling, played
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

AMBUSH = Ask("pirates.ambush", "Surprise", Audience.CREW)
HOW = Ask("pirates.how", "Pirates attack", Audience.CREW)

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
        book, attitude = game.book, self.attitude
        source.tell(f"Pirates! {game.ship.name} is hailed.")
        if attitude is None:
            row = reaction(book, source)
            if (attitude := attitude_of(row)) is None:
                return _of_the_tables_own(row, game, source)
        demand = parley.roll_demand(book, source) if attitude == "extortion" else 0
        fleet = roll_fleet(game, source, book.pirates.vessels)
        source.tell(about("pirates.sighting", fleet[0], game, source))
        met = Encounter(
            attitude=attitude, intent=roll_intent(book, source), fleet=fleet, demand=demand
        )
        return _open(stock(met, game, source) if attitude == "friendly" else met, game, source)


def _of_the_tables_own(rolled: Row, game: Game, source: Source) -> Steps:
    cast = cast_for(game, source, Cast())
    row, context = staged(rolled, game, source, cast), Context(cast.member, cast.rival, "Pirates")
    steps = played(row, row.trial, context, source)
    return [*steps, Decide(row, context)] if row.choices else steps or [Ruling(row.result)]


def _introduce(met: Encounter, game: Game, source: Source) -> None:
    for vessel in met.fleet:
        source.tell(describe(vessel))
    source.tell(_INTENTS[met.intent])
    if met.fleet[0].boarders.rival:
        source.tell(about("pirates.hail-rival", met.fleet[0], game, source))


def _open(met: Encounter, game: Game, source: Source) -> Steps:
    _introduce(met, game, source)
    demand = game.book.unit.text(met.demand)
    hail = about(f"pirates.hail-{met.attitude}", met.fleet[0], game, source, demand=demand)
    source.tell(hail)
    game.records.put(replace(met, hail=hail))
    return [Answer()]


class Raid(_EncounterStep, frozen=True, tag="pirates.raid"):
    """Pirates attack, on a trip or in answer to a distress signal."""

    context: Context = Context()

    def run(self, game: Game, source: Source) -> Steps:
        rules, mode = game.book.pirates, pirate_mode(game)
        ways = [Option("play", "Play it here"), Option("table", "We'll say how it went")]
        if mode == "off" or (mode == "ask" and source.choose(HOW, ways) == "table"):
            return [Consult("raid.outcome", self.context)]
        fleet = roll_fleet(game, source, rules.raiders)
        met = Encounter(attitude="attack", intent=roll_intent(game.book, source), fleet=fleet)
        # A crew that is waiting for an answer to its signal is watching the scope.
        if game.position.signalling or not _surprised(game, source):
            return _open(met, game, source)
        source.tell(about("pirates.ambush", fleet[0], game, source))
        _introduce(met, game, source)
        aimed = (replace(fleet[0], aimed=True), *fleet[1:])
        return begin(game, source, replace(parley.fight_with(met), enemies=aimed, primed=False))


def _surprised(game: Game, source: Source) -> bool:
    rules = game.book.pirates
    return source.classed(
        AMBUSH,
        rules.ambush_dice,
        lambda total: total <= rules.ambush_on,
        lambda caught: "The crew is surprised" if caught else "You see them coming",
    )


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
