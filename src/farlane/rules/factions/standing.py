"""What a faction thinks of the crew."""

from farlane.dice.source import Source
from farlane.references import styled
from farlane.rules.engine.game import Game
from farlane.world.chart import Faction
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
        source.tell(f"The crew’s standing with {name} {way} to {standing_words(standing)}.")
