"""Moving between orbits, and the secret check that goes with it."""

from msgspec.structs import replace

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Steps, register_step
from farlane.rules.pirates.encounter import EncounterStep, pirates_find_ship
from farlane.rules.pirates.encounter_steps import Hail
from farlane.rules.pirates.visits import system_here
from farlane.rules.story.events import ask_yes_or_no
from farlane.world.systems import System, world_ref
from farlane.worldgen.pirate_bases import may_have_pirates


@register_step
class MoveToOrbit(EncounterStep, frozen=True, tag="pirates.move"):
    orbit: int

    def run(self, game: Game, source: Source) -> Steps:
        system = self._reachable(game)
        game.change(game.position, orbit=None if self.orbit == system.main_orbit else self.orbit)
        world = world_ref(system.id, system.orbit(self.orbit).body)
        source.tell(f"{game.ship.ref} moves to orbit {self.orbit}: {world}.")
        return [CheckForPirates()]

    def _reachable(self, game: Game) -> System:
        system, ship = system_here(game), game.ship.name
        if system is None:
            raise Refusal(f"{game.name_at(game.position.spot)} has no orbits. Fly to a system.")
        if not 1 <= self.orbit <= len(system.orbits):
            raise Refusal(f"There is no orbit {self.orbit}. Give 1 to {len(system.orbits)}.")
        if game.grounded:
            raise Refusal(f"{ship} cannot move: {game.grounded}. Repair it, or signal for help.")
        if self.orbit == (game.position.orbit or system.main_orbit):
            raise Refusal(f"{ship} is in orbit {self.orbit} already. Choose another.")
        return system


@register_step
class ArriveInSystem(EncounterStep, frozen=True, tag="pirates.arrive"):
    """A move to the main world's orbit. Where there is no system, nothing happens."""

    def run(self, game: Game, source: Source) -> Steps:
        system = system_here(game)
        if system is None:
            return ()
        game.change(game.position, orbit=None)
        if game.bonus("survey") > 0 and not system.pirates.found:
            game.change(system, pirates=replace(system.pirates, found=True))
            news = "pirates work" if system.pirates.present else "no pirates work"
            source.tell(f"The survey shows that {news} this system.")
        return [CheckForPirates()]


@register_step
class CheckForPirates(EncounterStep, frozen=True, tag="pirates.check"):
    def run(self, game: Game, source: Source) -> Steps:
        system, mode = system_here(game), game.mode_of("pirates")
        if system is None or mode == "off":
            return ()
        # It is asked in every system, since the question alone would give the pirates away.
        if mode == "ask" and not ask_yes_or_no(source, "pirates.wanted", "Check for pirates?"):
            return ()
        pirates = system.pirates
        if pirates.truce or not may_have_pirates(system, game.book):
            return ()
        base = pirates.base_in(game.position.orbit or system.main_orbit)
        if not pirates_find_ship(base is not None, game.bonus("stealth"), game.book, source):
            return ()
        bases = tuple(replace(b, found=True) if b == base else b for b in pirates.bases)
        known = pirates.found or pirates.present
        game.change(system, pirates=replace(pirates, found=known, bases=bases))
        if base and not base.found:
            source.tell(f"You have come upon a pirate base: {base.name} ({base.site}).")
        return [Hail()]
