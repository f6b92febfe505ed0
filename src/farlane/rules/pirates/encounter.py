"""What a pirate encounter's steps have in common, and the throws that the odds share."""

from typing import ClassVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from farlane.dice.notation import Dice
from farlane.dice.source import Ask, Audience, Source
from farlane.dice.tables import Row
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rules.crew.members import skill_of
from farlane.rules.crew.throws import Attempt
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step
from farlane.rules.melee.in_play import is_fighting
from farlane.rules.pirates.fleets import VESSELS
from farlane.wording import folded
from farlane.world.crew import Member
from farlane.world.pirates import Attitude, Encounter, Fight

CHECK = Ask("pirates.check", "Check for pirates", Audience.SECRET)
REACTION = Ask("pirates.reaction", "The pirates' attitude", Audience.ENEMY)
DEMAND = Ask("pirates.demand", "The price of safe passage", Audience.ENEMY)
TALK = Ask("pirates.talk", "Savvy throw", Audience.CREW, "They listen", "They are unmoved")


class EncounterStep(Step, frozen=True):
    PROCEDURE: ClassVar[str] = "encounter"
    STANDING: ClassVar[tuple[str, ...]] = (REACTION.key, DEMAND.key, TALK.key, VESSELS.key)


def check_none_in_play(game: Game) -> None:
    if game.records.get(Fight) or game.records.get(Encounter):
        raise Refusal("The crew is already facing pirates. Finish that, or call it off, first.")


def already_fighting(game: Game, source: Source) -> bool:
    """A row that is rolled in the middle of a fight must not take that fight's place."""
    busy = is_fighting(game)
    if busy:
        source.tell("More pirates appear, but they keep clear of the fight that is going on.")
    return busy


def pirates_find_ship(base: bool, stealth: int, book: Rulebook, source: Source) -> bool:
    rules = book.pirates
    found_on = (rules.found_at_base_on if base else rules.found_on) - stealth
    dice = rules.check_dice
    return source.roll_under(CHECK, dice, found_on, "They find the ship", "No one comes")


def roll_reaction(book: Rulebook, source: Source) -> Row:
    return source.roll_on(REACTION, book.table("pirates.reaction"))


def attitude_of(row: Row) -> Attitude | None:
    """From the row's first word. A row that a house rule has added may have none."""
    attitudes: tuple[Attitude, ...] = get_args(Attitude)
    words = folded("".join(letter if letter.isalpha() else " " for letter in row.result)).split()
    return next((attitude for attitude in attitudes if [attitude] == words[:1]), None)


class Speaker(Struct, frozen=True):
    name: str
    savvy: int
    member: int = 0


def talking(encounter: Encounter, book: Rulebook) -> Attempt:
    return Attempt("savvy", book.pirates.plead_modifier if encounter.attitude == "attack" else 0)


def best_speaker(game: Game, chosen: int = 0) -> Speaker:
    """Unless the table has ``chosen`` another."""
    return speaker_for(game, Attempt("savvy").thrower(game, chosen))


def speaker_for(game: Game, member: Member | None) -> Speaker:
    if member is None:
        return Speaker("the crew", 0)
    return Speaker(game.name_of(member), skill_of(game, member, "savvy"), member.id)


def roll_demand(book: Rulebook, source: Source) -> int:
    return max(0, source.roll_grouped(DEMAND, book.pirates.demand, int, book.unit.text))


def can_pay(encounter: Encounter, credits: int) -> bool:
    return encounter.attitude == "extortion" and encounter.demand <= credits


def talk_dice(encounter: Encounter, speaker: Speaker, book: Rulebook) -> Dice:
    return book.skills.dice + (speaker.savvy + talking(encounter, book).modifier)


def talk(
    encounter: Encounter, speaker: Speaker, book: Rulebook, source: Source
) -> tuple[bool, Encounter]:
    """Success turns an attack into a demand, or lowers a demand. Failure gives them time to aim."""
    dice = talk_dice(encounter, speaker, book)
    if not source.throw(TALK.about(speaker.name).by(speaker.member), dice, book.skills.target):
        fleet = tuple(replace(vessel, aimed=True) for vessel in encounter.fleet)
        return False, replace(encounter, talked=True, fleet=fleet)
    if encounter.attitude == "attack":
        demand = roll_demand(book, source)
    else:
        demand = encounter.demand * (100 - book.pirates.haggle_percent) // 100
    return True, replace(encounter, talked=True, attitude="extortion", demand=demand)


def fight_with(encounter: Encounter, fleeing: bool = False) -> Fight:
    return Fight(enemies=encounter.fleet, intent=encounter.intent, fleeing=fleeing)
