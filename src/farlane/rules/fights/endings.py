"""What follows a ship fight: salvage, a boarding, a surrender or a wreck."""

from collections.abc import Callable
from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.source import Source
from farlane.rules import ledger, stash
from farlane.rules.events import moment
from farlane.rules.fights.narration import about
from farlane.rules.fights.situation import deck_opponent
from farlane.rules.fights.state import Ending
from farlane.rules.game import Game
from farlane.rules.melee.boarding import Boarding
from farlane.rules.setting.chance import happens
from farlane.rules.step import Step, Steps
from farlane.world.crew import Rival
from farlane.world.money import CREDIT
from farlane.world.pirates import Fight, Vessel


class FightOver(Step, frozen=True, tag="fight.over"):
    PROCEDURE: ClassVar[str] = "fight"
    ending: Ending

    def run(self, game: Game, source: Source) -> Steps:
        fight = game.records.get(Fight)
        if fight is None:
            return ()
        for number, enemy in enumerate(fight.enemies):
            if not enemy.hits and (number == 0 or enemy.boarders.rival):
                _captains_fate(game, source, enemy)
        vessel = deck_opponent(fight)
        following = (
            _ENDINGS[self.ending](game, source, fight, vessel)
            if vessel and self.ending != "won"
            else _salvage(game, source, fight)
        )
        leave_the_scene(game, fight)
        return following

    def skip(self, game: Game, source: Source) -> Steps:
        if fight := game.records.get(Fight):
            leave_the_scene(game, fight)
        return ()


def leave_the_scene(game: Game, fight: Fight) -> None:
    game.records.delete(fight)
    if not (game.ship.hull and game.ship.working("engines")):
        game.change(game.position, in_space=True)


def _captains_fate(game: Game, source: Source, wreck: Vessel) -> None:
    name, rival = wreck.boarders.captain.name, game.records.get(Rival, wreck.boarders.rival)
    if happens(game.book.fight.escape_percent, source):
        if rival is None:
            grudge = about("fight.grudge", wreck, game, source)
            game.records.add(Rival(name=name, grudge=grudge, pirate=True))
        source.tell(f"{name} got clear of {wreck.name} in a lifeboat, and is a rival.")
    elif rival:
        game.records.delete(rival)
        source.tell(f"{name} was lost with {wreck.name}, and is a rival no more.")


def _spoils(game: Game, fight: Fight, prize: Vessel | None = None) -> int:
    """In whole credits: from every wreck, and from a ship taken by boarding."""
    rules = game.book.fight
    worth = sum(vessel.worth * rules.wreck_percent for vessel in fight.enemies if not vessel.hits)
    worth += prize.worth * rules.prize_percent if prize else 0
    return max(0, worth * (100 + game.bonus("salvage")) // 100 // 100)


def _salvage(game: Game, source: Source, fight: Fight) -> Steps:
    source.tell(f"The fight is won, in round {fight.round}.")
    ledger.post(game, source, "Salvage", credits=_spoils(game, fight) * CREDIT)
    return ()


def _on_deck(vessel: Vessel, attacking: bool, spoils: int) -> Steps:
    return [Boarding(vessel.boarders, attacking, (f"credits {spoils}",) if spoils else ())]


def _boarded(game: Game, source: Source, fight: Fight, vessel: Vessel) -> Steps:
    source.tell(about("fight.coupling", vessel, game, source))
    return _on_deck(vessel, False, _spoils(game, fight))


def _boarding(game: Game, source: Source, fight: Fight, vessel: Vessel) -> Steps:
    source.tell(about("fight.going-across", vessel, game, source))
    return _on_deck(vessel, True, _spoils(game, fight, vessel))


def _fled(game: Game, source: Source, fight: Fight, vessel: Vessel) -> Steps:
    source.tell(f"{about('fight.fled', vessel, game, source)} You have got away.")
    return ()


def surrender(game: Game, source: Source, vessel: Vessel) -> Steps:
    rules = game.book.fight
    source.tell(about("fight.surrender", vessel, game, source))
    share = -(-game.company.credits * rules.surrender_percent // (100 * CREDIT)) * CREDIT
    ledger.forfeit(game, source, f"Surrender to {vessel.name}", share)
    for _ in range(rules.surrender_items):
        stash.lose_one(game, source)
    return ()


def _destroyed(game: Game, source: Source, fight: Fight, vessel: Vessel) -> Steps:
    ship = game.ship
    source.tell(about("fight.lost", vessel, game, source))
    source.tell(
        f"{ship.name} is destroyed. Survivors can signal for a tow and rebuild the wreck on debt, "
        "or you can start anew on this chart."
    )
    game.change(ship, hull=0, components=tuple(replace(p, working=False) for p in ship.components))
    return [roll for member in game.living for roll in moment(game, "injury", member.id)]


_ENDINGS: dict[Ending, Callable[[Game, Source, Fight, Vessel], Steps]] = {
    "boarded": _boarded,
    "boarding": _boarding,
    "fled": _fled,
    "surrendered": lambda game, source, _, vessel: surrender(game, source, vessel),
    "destroyed": _destroyed,
}
