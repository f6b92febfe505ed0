"""Play a pirate encounter: the hail and the crew's answer, a raid, or one started by hand."""

from collections.abc import Sequence
from typing import ClassVar, cast, get_args

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.dice.tables import Row
from farlane.errors import Refusal
from farlane.rules.engine.casting import Cast, EventContext, cast_for, with_names
from farlane.rules.engine.effects import register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.money import ledger
from farlane.rules.pirates import encounter
from farlane.rules.pirates.encounter import attitude_of, roll_reaction
from farlane.rules.pirates.fleets import describe_vessel, roll_fleet, roll_intent, vessel_with_hull
from farlane.rules.pirates.visits import PirateVisit, roll_wares
from farlane.rules.ship_fight.campaign_state import matchup_of, state_of
from farlane.rules.ship_fight.moves import flee_option, surrender_option
from farlane.rules.ship_fight.state import check_enemies
from farlane.rules.ship_fight.steps import begin_fight, surrender, tidy, vessel_line
from farlane.rules.story.events import Decide, RollOnTable, Ruling, play_outcome
from farlane.wording import listed_as, listing
from farlane.world.pirates import Attitude, Encounter, Fight, Intent, Vessel
from farlane.world.turns import Mode

_INTENTS = {
    "board": "Their grapples are out: in a fight they mean to board.",
    "destroy": "They carry no grapples: in a fight they mean to destroy.",
}


def pirate_mode(game: Game) -> Mode:
    return game.habits.modes.get("pirates", "auto")


class _EncounterStep(Step, frozen=True):
    PROCEDURE: ClassVar[str] = "encounter"


@register_step
class Hail(_EncounterStep, frozen=True, tag="pirates.hail"):
    """The open dice are the attitude, any demand, the vessels, then each one's class and worth."""

    attitude: Attitude | None = None

    def run(self, game: Game, source: Source) -> Steps:
        source.tell(f"Pirates have found {game.ship.name}.")
        if self.attitude:
            return _meet(self.attitude, game, source)
        row = roll_reaction(game.book, source)
        attitude, extras = attitude_of(row), _play_row(row, game, source)
        if attitude is None:
            return extras or [Ruling(row.result)]
        return [*extras, *_meet(attitude, game, source)]


def _play_row(rolled: Row, game: Game, source: Source) -> Steps:
    """Whatever a house rule has added to the row."""
    cast = cast_for(game, source, Cast())
    row, context = (
        with_names(rolled, game, source, cast),
        EventContext(cast.member, cast.rival, "Pirates"),
    )
    steps = play_outcome(row, row.trial, context, source)
    return [*steps, Decide(row, context)] if row.choices else steps


def _meet(attitude: Attitude, game: Game, source: Source) -> Steps:
    book = game.book
    demand = encounter.roll_demand(book, source) if attitude == "extortion" else 0
    fleet = roll_fleet(game, source, book.pirates.vessels)
    source.tell(vessel_line("pirates.sighting", fleet[0], game, source))
    met = Encounter(attitude=attitude, intent=roll_intent(book, source), fleet=fleet, demand=demand)
    return hail(roll_wares(met, game, source) if attitude == "friendly" else met, game, source)


def introduce(met: Encounter, game: Game, source: Source) -> None:
    for vessel in met.fleet:
        source.tell(describe_vessel(vessel))
    source.tell(_INTENTS[met.intent])
    if met.fleet[0].boarders.rival:
        source.tell(vessel_line("pirates.hail-rival", met.fleet[0], game, source))


def hail(met: Encounter, game: Game, source: Source) -> Steps:
    introduce(met, game, source)
    demand = game.book.unit.text(met.demand)
    words = vessel_line(f"pirates.hail-{met.attitude}", met.fleet[0], game, source, demand=demand)
    source.tell(words)
    game.records.put(replace(met, hail=words))
    return [AnswerHail()]


@register_step
class AnswerHail(_EncounterStep, frozen=True, tag="pirates.answer"):
    """It is played again after any answer that leaves the pirates still waiting."""

    def run(self, game: Game, source: Source) -> Steps:
        met = game.records.get(Encounter)
        if met is None or not met.fleet or met.attitude in ("neutral", "friendly"):
            return [PirateVisit()]
        order = source.choose(_question(met, game), _options(met, game))
        if order == "talk":
            return _talk(met, game, source)
        if order in ("fight", "flee"):
            return begin_fight(game, source, encounter.fight_with(met, fleeing=order == "flee"))
        tidy(game)
        lead = met.fleet[0]
        if order == "surrender":
            return surrender(game, source, lead)
        ledger.post(game, source, f"Safe passage from {lead.name}", credits=-met.demand)
        source.tell(vessel_line("pirates.paid", lead, game, source))
        return ()

    def skip(self, game: Game, source: Source) -> Steps:
        tidy(game)
        return ()


def _question(met: Encounter, game: Game) -> Ask:
    label = "The pirates attack"
    if met.attitude == "extortion":
        short = "" if encounter.can_pay(met, game.company.credits) else ", and you cannot pay"
        label = f"The pirates demand {game.book.unit.text(met.demand)}{short}"
    return Ask("pirates.answer", label, Audience.CREW, detail="" if met.talked else met.hail)


def _options(met: Encounter, game: Game) -> list[Option]:
    """The first is the default: pay if the crew can, or else fight."""
    book, fight = game.book, encounter.fight_with(met)
    matchup = matchup_of(game, fight)
    state, voice = state_of(fight, matchup), encounter.speaker(game)
    pay = Option("pay", f"Pay {book.unit.text(met.demand)}")
    aim = "their price" if met.attitude == "attack" else "for less"
    dice = book.skills.dice + encounter.talk_modifier(met, voice, book)
    terms = f"{voice.name}: {dice} against {book.skills.target}. If it fails, they have aimed"
    return [
        *([pay] if encounter.can_pay(met, game.company.credits) else []),
        Option("fight", "Fight"),
        *flee_option(matchup.offence(state.working), state.foes, matchup),
        *([] if met.talked else [Option("talk", f"Talk, and ask {aim}", terms)]),
        surrender_option(matchup),
    ]


def _talk(met: Encounter, game: Game, source: Source) -> Steps:
    voice = encounter.speaker(game)
    heard, after = encounter.talk(met, voice, game.book, source)
    table = "pirates.talked-down" if heard else "pirates.talked-in-vain"
    price = game.book.unit.text(after.demand)
    result = f"They will take {price}." if heard else "Their guns are now aimed."
    source.tell(f"{vessel_line(table, met.fleet[0], game, source, member=voice.name)} {result}")
    game.records.put(after)
    return [AnswerHail()]


AMBUSH = Ask("pirates.ambush", "Surprise", Audience.CREW)
HOW = Ask("pirates.how", "Pirates attack", Audience.CREW)


@register_step
class Raid(Step, frozen=True, tag="pirates.raid"):
    PROCEDURE: ClassVar[str] = "encounter"
    context: EventContext = EventContext()

    def run(self, game: Game, source: Source) -> Steps:
        rules, mode = game.book.pirates, pirate_mode(game)
        ways = [Option("play", "Play it here"), Option("table", "We'll say how it went")]
        if mode == "off" or (mode == "ask" and source.choose(HOW, ways) == "table"):
            return [RollOnTable("raid.outcome", self.context)]
        fleet = roll_fleet(game, source, rules.raiders)
        met = Encounter(attitude="attack", intent=roll_intent(game.book, source), fleet=fleet)
        # A crew that is waiting for an answer to its signal is watching the scope.
        if game.position.signalling or not _surprised(game, source):
            return hail(met, game, source)
        source.tell(vessel_line("pirates.ambush", fleet[0], game, source))
        introduce(met, game, source)
        aimed = (replace(fleet[0], aimed=True), *fleet[1:])
        return begin_fight(
            game, source, replace(encounter.fight_with(met), enemies=aimed, primed=False)
        )


def _surprised(game: Game, source: Source) -> bool:
    rules = game.book.pirates
    return source.classed(
        AMBUSH,
        rules.ambush_dice,
        lambda total: total <= rules.ambush_on,
        lambda caught: "The crew is surprised" if caught else "You see them coming",
    )


def start_encounter(game: Game, attitude: str = "") -> Steps:
    """With no attitude, it is rolled."""
    _check_free(game)
    known = listed_as(attitude, get_args(Attitude))
    if attitude and not known:
        raise Refusal(f"“{attitude}” is not an attitude. Use {listing(get_args(Attitude), 'or')}.")
    return [Hail(cast(Attitude, known) or None)]


def start_fight(
    game: Game,
    hulls: Sequence[int],
    *,
    damage: int | None = None,
    intent: str = "destroy",
    aimed: bool = False,
    surprised: bool = False,
) -> Steps:
    """``hulls`` has the Hull of each enemy. They have standard guns unless ``damage`` is given."""
    _check_free(game)
    damage = game.book.pirates.gun_damage if damage is None else damage
    check_enemies(hulls, damage, intent)
    return [StageFight(tuple(hulls), damage, cast(Intent, intent), aimed, surprised)]


def _check_free(game: Game) -> None:
    if game.records.get(Fight) or game.records.get(Encounter):
        raise Refusal("The crew is already facing pirates. Finish that, or call it off, first.")


@register_step
class StageFight(Step, frozen=True, tag="fight.stage"):
    PROCEDURE: ClassVar[str] = "fight"
    hulls: tuple[int, ...]
    damage: int
    intent: Intent
    aimed: bool = False
    surprised: bool = False

    def run(self, game: Game, source: Source) -> Steps:
        fleet: list[Vessel] = []
        for hull in self.hulls:
            vessel = vessel_with_hull(hull, fleet, game.book, source)
            fleet.append(replace(vessel, damage=self.damage, aimed=self.aimed))
            source.tell(describe_vessel(fleet[-1]))
        fight = Fight(enemies=tuple(fleet), intent=self.intent, primed=not self.surprised)
        return begin_fight(game, source, fight)


register_effects(
    {
        "raid": lambda e: [Raid(e.context)],
        "pirates": lambda e: [Hail() if pirate_mode(e.game) == "auto" else Raid(e.context)],
    }
)
