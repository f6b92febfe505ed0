"""Play a pirate encounter: the hail and the crew's answer, or a raid."""

from collections.abc import Sequence
from typing import cast, get_args

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.dice.tables import Row
from farlane.errors import Refusal
from farlane.references import mid_sentence
from farlane.rules.crew.throws import WHO, Attempt, ThrowStep
from farlane.rules.engine.casting import Cast, EventContext, cast_for, with_names
from farlane.rules.engine.effects import register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Steps, register_step
from farlane.rules.money import ledger
from farlane.rules.pirates.encounter import (
    TALK,
    EncounterStep,
    already_fighting,
    attitude_of,
    best_speaker,
    can_pay,
    check_none_in_play,
    fight_with,
    roll_demand,
    roll_reaction,
    speaker_for,
    talk,
    talk_dice,
    talking,
)
from farlane.rules.pirates.fleets import (
    roll_fleet,
    roll_intent,
    tell_of_vessel,
)
from farlane.rules.pirates.visits import PirateVisit, roll_wares
from farlane.rules.ship_fight.campaign_state import matchup_of, state_of
from farlane.rules.ship_fight.crew_action import flee_option, jettison_option, surrender_option
from farlane.rules.ship_fight.steps import (
    begin_fight,
    clear_away_pirates,
    jettison,
    surrender,
    vessel_line,
)
from farlane.rules.story.events import AwaitRuling, ChooseOutcome, RollOnTable, play_outcome
from farlane.rules.trade import losses
from farlane.wording import listed_as, listing
from farlane.world.pirates import Attitude, Encounter

AMBUSH = Ask("pirates.ambush", "Surprise", Audience.CREW)
HOW = Ask("pirates.how", "Pirates attack", Audience.CREW)

_INTENTS = {
    "board": "Their grapples are out: in a fight they mean to board.",
    "destroy": "They carry no grapples: in a fight they mean to destroy.",
}


@register_step
class Hail(EncounterStep, frozen=True, tag="pirates.hail"):
    """The open dice are the attitude, any demand, the vessels, then each one's class and worth."""

    attitude: Attitude | None = None

    def run(self, game: Game, source: Source) -> Steps:
        if already_fighting(game, source):
            return ()
        source.tell(f"Pirates have found {game.ship.ref}.")
        if self.attitude:
            return _roll_encounter(self.attitude, game, source)
        row = roll_reaction(game.book, source)
        attitude, extras = attitude_of(row), _row_extras(row, game, source)
        if attitude is None:
            return extras or [AwaitRuling(row.result)]
        return [*extras, *_roll_encounter(attitude, game, source)]


def _row_extras(rolled: Row, game: Game, source: Source) -> Steps:
    """The steps for any effects, trial or choices that a house rule has added to the row."""
    cast = cast_for(game, source, Cast())
    row = with_names(rolled, game, source, cast)
    context = EventContext(cast.member, cast.rival, "Pirates")
    steps = play_outcome(row, row.trial, context, source)
    return [*steps, ChooseOutcome(row, context)] if row.choices else steps


def _roll_encounter(attitude: Attitude, game: Game, source: Source) -> Steps:
    book = game.book
    demand = roll_demand(book, source) if attitude == "extortion" else 0
    fleet = roll_fleet(game, source, book.pirates.vessels)
    source.tell(vessel_line("pirates.sighting", fleet[0], game, source))
    intent = roll_intent(book, source)
    encounter = Encounter(attitude=attitude, intent=intent, fleet=fleet, demand=demand)
    if attitude == "friendly":
        encounter = roll_wares(encounter, game, source)
    return _hail(encounter, game, source)


def _describe_fleet(encounter: Encounter, game: Game, source: Source) -> None:
    for vessel in encounter.fleet:
        tell_of_vessel(source, vessel)
    source.tell(_INTENTS[encounter.intent], aside=_INTENTS[encounter.intent])
    if encounter.fleet[0].boarders.rival:
        source.tell(vessel_line("pirates.hail-rival", encounter.fleet[0], game, source))


def _hail(encounter: Encounter, game: Game, source: Source) -> Steps:
    _describe_fleet(encounter, game, source)
    table, demand = f"pirates.hail-{encounter.attitude}", game.book.unit.text(encounter.demand)
    words = vessel_line(table, encounter.fleet[0], game, source, demand=demand)
    source.tell(words)
    game.records.put(replace(encounter, hail=words))
    return [AnswerHail()]


@register_step
class AnswerHail(EncounterStep, ThrowStep, frozen=True, tag="pirates.answer"):
    """It is played again after any answer that leaves the pirates still waiting."""

    def attempts(self, game: Game, asked: str) -> Sequence[Attempt]:
        encounter = game.records.get(Encounter)
        if encounter and not encounter.talked and asked in ("pirates.answer", WHO.key, TALK.key):
            return [talking(encounter, game.book)]
        return []

    def run(self, game: Game, source: Source) -> Steps:
        encounter = game.records.get(Encounter)
        if not (encounter and encounter.fleet) or encounter.attitude in ("neutral", "friendly"):
            return [PirateVisit()]
        usual = _usual_answer(encounter, game)
        options = _options(encounter, game, self.thrower)
        order = source.choose(_question(encounter, game), options, usual)
        if order == "talk":
            return _play_talk(encounter, game, source, self.thrower)
        if order in ("fight", "flee"):
            return begin_fight(game, source, fight_with(encounter, fleeing=order == "flee"))
        clear_away_pirates(game)
        lead = encounter.fleet[0]
        if order == "surrender":
            return surrender(game, source, lead)
        if order == "jettison":
            return jettison(game, source, lead)
        in_kind = order == "cargo"
        lots, credits = losses.ransom(game, encounter.demand) if in_kind else ((), encounter.demand)
        following = losses.lose(game, source, lots, f"Handed over to {mid_sentence(lead.name)}")
        ledger.post(game, source, f"Safe passage from {mid_sentence(lead.name)}", credits=-credits)
        table = "freight.handed-over" if in_kind else "pirates.paid"
        source.tell(vessel_line(table, lead, game, source), closes="yes")
        return following

    def skip(self, game: Game, source: Source) -> Steps:
        clear_away_pirates(game)
        return ()


def _question(encounter: Encounter, game: Game) -> Ask:
    label = "The pirates attack"
    if encounter.attitude == "extortion":
        short = "" if can_pay(encounter, game.company.credits) else ", and you cannot pay"
        label = f"The pirates demand {game.book.unit.text(encounter.demand)}{short}"
    detail = "" if encounter.talked else encounter.hail
    return Ask("pirates.answer", label, Audience.CREW, detail=detail)


def _usual_answer(encounter: Encounter, game: Game) -> str:
    """Pay or hand over cargo, or else talk. If talk fails, fight only where there is hope."""
    if can_pay(encounter, game.company.credits):
        return "pay"
    if _ransom_option(encounter, game):
        return "cargo"
    if not encounter.talked:
        return "talk"
    lead, *others = encounter.fleet
    outnumbered = game.has_crew_sheets and len(game.fit) <= len(lead.boarders.party)
    hopeless = others or outnumbered or encounter.intent == "destroy" or game.grounded
    return "surrender" if hopeless else "fight"


def _options(encounter: Encounter, game: Game, thrower: int) -> list[Option]:
    book, fight = game.book, fight_with(encounter)
    matchup = matchup_of(game, fight)
    state, speaker = state_of(fight, matchup), best_speaker(game, thrower)
    pay = Option("pay", f"Pay {book.unit.text(encounter.demand)}")
    aim = "their price" if encounter.attitude == "attack" else "for less"
    dice = talk_dice(encounter, speaker, book)
    terms = f"{speaker.name}: {dice} against {book.skills.target}. If it fails, they have aimed"
    return [
        *([pay] if can_pay(encounter, game.company.credits) else []),
        *_ransom_option(encounter, game),
        Option("fight", "Fight"),
        *flee_option(matchup.offence(state.working), state.foes, matchup),
        *jettison_option(matchup.offence(state.working), state.foes, matchup),
        *([] if encounter.talked else [Option("talk", f"Talk, and ask {aim}", terms)]),
        surrender_option(matchup),
    ]


def _ransom_option(encounter: Encounter, game: Game) -> list[Option]:
    lots, credits = losses.ransom(game, encounter.demand)
    if encounter.attitude != "extortion" or not lots:
        return []
    more = f", with {game.book.unit.text(credits)}" if credits else ""
    return [Option("cargo", "Hand over cargo", f"Lose {losses.in_words(lots)}{more}")]


def _play_talk(encounter: Encounter, game: Game, source: Source, thrower: int) -> Steps:
    speaker = speaker_for(game, talking(encounter, game.book).ask_who(game, source, thrower))
    heard, after = talk(encounter, speaker, game.book, source)
    table = "pirates.talked-down" if heard else "pirates.talked-in-vain"
    price = game.book.unit.text(after.demand)
    result = f"They will take {price}." if heard else "Their guns are now aimed."
    line = vessel_line(table, encounter.fleet[0], game, source, member=speaker.name)
    source.tell(f"{line} {result}")
    game.records.put(after)
    return [AnswerHail()]


@register_step
class Raid(EncounterStep, frozen=True, tag="pirates.raid"):
    """Pirates attack: on a trip, or in answer to a distress signal."""

    context: EventContext = EventContext()

    def run(self, game: Game, source: Source) -> Steps:
        if already_fighting(game, source):
            return ()
        rules, mode = game.book.pirates, game.mode_of("pirates")
        options = [Option("play", "Play it here"), Option("table", "We'll say how it went")]
        if mode == "off" or (mode == "ask" and source.choose(HOW, options) == "table"):
            return [RollOnTable("raid.outcome", self.context)]
        fleet = roll_fleet(game, source, rules.raiders)
        encounter = Encounter(attitude="attack", intent=roll_intent(game.book, source), fleet=fleet)
        # A crew that is waiting for an answer to its signal is on watch, so it is never surprised.
        if game.position.signalling or not _surprised(game, source):
            return _hail(encounter, game, source)
        source.tell(vessel_line("pirates.ambush", fleet[0], game, source))
        _describe_fleet(encounter, game, source)
        aimed = (replace(fleet[0], aimed=True), *fleet[1:])
        fight = replace(fight_with(encounter), enemies=aimed, primed=False)
        return begin_fight(game, source, fight)


def _surprised(game: Game, source: Source) -> bool:
    dice, most = game.book.pirates.ambush_dice, game.book.pirates.ambush_on
    return source.roll_under(AMBUSH, dice, most, "The crew is surprised", "You see them coming")


def start_encounter(game: Game, attitude: str = "") -> Steps:
    """With no attitude, it is rolled."""
    check_none_in_play(game)
    known = listed_as(attitude, get_args(Attitude))
    if attitude and not known:
        raise Refusal(f"“{attitude}” is not an attitude. Use {listing(get_args(Attitude), 'or')}.")
    return [Hail(cast(Attitude, known) or None)]


register_effects(
    {
        "raid": lambda e: [Raid(e.context)],
        "pirates": lambda e: [Hail() if e.game.mode_of("pirates") == "auto" else Raid(e.context)],
    }
)
