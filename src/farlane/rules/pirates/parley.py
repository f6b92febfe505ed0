"""What the crew can do about a threat or a demand. Play and the odds share these."""

from msgspec import Struct
from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Source
from farlane.rulebook.book import Rulebook
from farlane.rules.crew import best_at, skill_of
from farlane.rules.game import Game
from farlane.world.pirates import Encounter, Fight

DEMAND = Ask("pirates.demand", "The price of safe passage", Audience.ENEMY)
TALK = Ask("pirates.talk", "Savvy throw", Audience.CREW, "They listen", "They are unmoved")


class Speaker(Struct, frozen=True):
    name: str
    savvy: int


def speaker(game: Game) -> Speaker:
    member = best_at(game, "savvy")
    if member is None:
        return Speaker("the crew", 0)
    return Speaker(member.name, skill_of(member, "savvy", game.book))


def roll_demand(book: Rulebook, source: Source) -> int:
    return max(0, source.classed(DEMAND, book.pirates.demand, int, book.unit.text))


def can_pay(encounter: Encounter, credits: int) -> bool:
    return encounter.attitude == "extortion" and encounter.demand <= credits


def talk_modifier(encounter: Encounter, voice: Speaker, book: Rulebook) -> int:
    return voice.savvy + (book.pirates.plead_modifier if encounter.attitude == "attack" else 0)


def talk(
    encounter: Encounter, voice: Speaker, book: Rulebook, source: Source
) -> tuple[bool, Encounter]:
    """Success turns an attack into a demand, or lowers a demand. Failure gives them time to aim."""
    dice = book.skills.dice + talk_modifier(encounter, voice, book)
    if not source.throw(TALK.about(voice.name), dice, book.skills.target):
        fleet = tuple(replace(vessel, aimed=True) for vessel in encounter.fleet)
        return False, replace(encounter, talked=True, fleet=fleet)
    if encounter.attitude == "attack":
        demand = roll_demand(book, source)
    else:
        demand = encounter.demand * (100 - book.pirates.haggle_percent) // 100
    return True, replace(encounter, talked=True, attitude="extortion", demand=demand)


def fight_with(encounter: Encounter, fleeing: bool = False) -> Fight:
    return Fight(enemies=encounter.fleet, intent=encounter.intent, fleeing=fleeing)
