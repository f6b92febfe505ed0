"""Leave members of the crew at a place, and fetch them again."""

from collections.abc import Sequence

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.wording import listing
from farlane.world.chart import Place
from farlane.world.crew import Member


def berth(game: Game) -> Place | None:
    """The place where the ship lies, unless it is only adrift near it."""
    return None if game.position.in_space and game.adrift else game.here


def why_out_of_reach(game: Game, name: str, place_id: int) -> str:
    """Why the ship cannot get at what waits at that place, or nothing if it can."""
    place, here = game.records.get(Place, place_id), berth(game)
    if place is None or (here and here.id == place.id):
        return ""
    ship = f"{game.ship.name} is {'adrift' if game.adrift else 'not there'}"
    return f"{name} is at {game.name_of(place)}, and {ship}"


def ashore_at(game: Game, place: Place) -> list[Member]:
    return [member for member in game.living if member.ashore == place.id]


def leave(game: Game, source: Source, members: Sequence[Member]) -> None:
    if (place := berth(game)) is None:
        raise Refusal("There is nowhere to go ashore here. Take the ship to a place first.")
    for member in members:
        if member.dead or member.ashore:
            raise Refusal(f"{member.name} is {'dead' if member.dead else 'ashore already'}.")
    if all(member in members for member in game.aboard):
        raise Refusal(f"Someone must stay aboard {game.ship.name}.")
    was_grounded = game.grounded
    game.change(game.position, in_space=False)
    for member in members:
        game.change(member, ashore=place.id, station="none")
    names = listing(member.ref for member in members)
    source.tell(f"{names} {'goes' if len(members) == 1 else 'go'} ashore at {place.ref}.")
    leader = next((member for member in members if member.leader), None)
    if leader and (deputy := game.in_command):
        source.tell(f"{leader.ref} still leads the crew, and {deputy.ref} commands the ship.")
    if game.grounded and not was_grounded:
        source.tell(f"{game.ship.ref} cannot {game.words.fly} now: {game.grounded}.")


def fetch(game: Game, source: Source, members: Sequence[Member]) -> None:
    for member in members:
        if not member.ashore:
            raise Refusal(f"{member.name} is not ashore.")
        if why := why_out_of_reach(game, member.name, member.ashore):
            raise Refusal(f"{why}. Go and fetch them, or empty “Ashore at” on their sheet.")
        game.change(member, ashore=0)
    names = listing(member.ref for member in members)
    source.tell(f"{names} {'is' if len(members) == 1 else 'are'} back aboard {game.ship.ref}.")
