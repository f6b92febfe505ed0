"""What the crew has found out about a system's pirates."""

from msgspec import structs

from farlane.errors import Refusal
from farlane.rules.game import Game
from farlane.rules.setting.desk import system_of
from farlane.world.systems import System


def reveal_presence(game: Game, place_id: int, found: bool = True) -> System:
    """Whether there are pirates. Hiding that again hides their bases too."""
    _, system = system_of(game, place_id)
    bases = tuple(structs.replace(b, found=b.found and found) for b in system.pirates.bases)
    return game.change(system, pirates=structs.replace(system.pirates, found=found, bases=bases))


def reveal_base(game: Game, place_id: int, orbit: int, found: bool = True) -> System:
    """A base that is found gives away the presence too."""
    place, system = system_of(game, place_id)
    pirates = system.pirates
    if pirates.base_in(orbit) is None:
        raise Refusal(f"There is no pirate base in orbit {orbit} of {place.name}. Add one first.")
    bases = tuple(structs.replace(b, found=found) if b.orbit == orbit else b for b in pirates.bases)
    pirates = structs.replace(pirates, found=pirates.found or found, bases=bases)
    return game.change(system, pirates=pirates)
