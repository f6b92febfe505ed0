"""What a faction thinks of the crew."""

from farlane.dice.source import Source
from farlane.references import styled
from farlane.rules.engine.game import Game
from farlane.rules.factions.news import publish
from farlane.world.chart import Faction
from farlane.world.pirates import Fight
from farlane.world.records import clamped

_WORDS = ("hunted", "wanted", "suspect", "unremarked", "welcome", "trusted", "honoured")


def standing_words(standing: int) -> str:
    """Such as ``−2, wanted``."""
    number = f"{standing:+}".replace("-", "−") if standing else "0"
    return f"{number}, {_WORDS[standing + 3]}"


def change_standing(game: Game, source: Source, faction: Faction, amount: int) -> None:
    standing = clamped(Faction, "standing", faction.standing + amount)
    if standing != faction.standing:
        game.change(faction, standing=standing)
        way = "rises" if amount > 0 else "falls"
        name = styled(faction.ref, "t")
        words = f"The crew’s standing with {name} {way} to {standing_words(standing)}."
        source.tell(words, aside=words)


def shots_fired(game: Game, source: Source, faction: Faction) -> None:
    source.tell(f"They fly the colours of {styled(faction.ref, 't')}.")
    change_standing(game, source, faction, -1)


def fight_ended(game: Game, source: Source, fight: Fight, ending: str) -> None:
    """To fight a faction has cost a step already. To sink or board its ships costs another."""
    faction = game.records.get(Faction, fight.faction)
    if faction and (ending == "boarding" or any(not vessel.hits for vessel in fight.enemies)):
        change_standing(game, source, faction, -1)
        here, name = game.here, styled(faction.ref, "t")
        where = f" near {here.ref}" if here else ""
        deed = "boarded" if ending == "boarding" else "destroyed"
        text = f"{game.ship.ref} has {deed} a warship of {name}{where}. A reward is spoken of."
        publish(game, text, game.clock.day, place=here.id if here else 0, faction=faction.id)
