"""Who stands where in a ship fight."""

from msgspec import Struct

from farlane.rules.fights.matchup import Stations
from farlane.rules.fights.words import Words
from farlane.rules.game import Game
from farlane.wording import capitalised, listing
from farlane.world.crew import Member


class Posts(Struct, frozen=True):
    pilot: Member | None
    gunners: tuple[Member, ...]  # best first
    remote: Member | None
    stand_ins: tuple[Member, ...]  # those who fill a station that was empty


def posts(game: Game) -> Posts:
    """An empty station goes to the best of the fit who have none."""
    fit, seats = game.fit, _turrets(game)
    flyers = [member for member in fit if member.station in ("pilot", "remote")]
    gunners = _best_gunners([member for member in fit if member.station == "gunner"])[:seats]
    idle = [member for member in fit if member not in (*flyers, *gunners)]
    pilots = [member for member in flyers if member.station == "pilot"] or idle or flyers
    pilot = max(pilots, key=lambda m: (m.piloting, m.reactions), default=None)
    remote = next(iter(_best_gunners([m for m in flyers if m != pilot])), None)
    spare = [] if remote else _best_gunners([m for m in idle if m != pilot])
    spare = spare[: seats - len(gunners)]
    stand_ins = [pilot, *spare] if pilot and pilot.station != "pilot" else spare
    return Posts(pilot, tuple(_best_gunners(gunners + spare)), remote, tuple(stand_ins))


def _turrets(game: Game) -> int:
    return sum(part.role == "turret" for part in game.ship.components)


def _best_gunners(members: list[Member]) -> list[Member]:
    return sorted(members, key=lambda member: (-member.gunnery, -member.reactions))


def stations(game: Game) -> Stations:
    if not game.has_crew_sheets:
        # A table that keeps no crew sheets has an ordinary hand at every station.
        anyone = Member(name="Anyone")
        return Stations(piloting=0, gunners=(0,) * _turrets(game), reactions=anyone.reactions)
    pilot, gunners, remote = (held := posts(game)).pilot, held.gunners, held.remote
    best = game.book.crew.best_ship_skill
    return Stations(
        piloting=min(best, pilot.piloting) if pilot else None,
        gunners=tuple(min(best, member.gunnery) for member in gunners),
        remote=min(best, remote.gunnery) if remote else None,
        reactions=max((m.reactions for m in (pilot, remote, *gunners) if m), default=0),
    )


def roll_call(game: Game, words: Words) -> str:
    held = posts(game)
    if not game.fit:
        return "No one is fit to take a station." if game.has_crew_sheets else ""
    duties = [f"{held.pilot.name} is {words.pilot}" if held.pilot else f"no one is {words.pilot}"]
    if held.gunners:
        take = f"takes {words.a_turret}" if len(held.gunners) == 1 else f"take {words.some_turrets}"
        duties.append(f"{listing(member.name for member in held.gunners)} {take}")
    if held.remote:
        duties.append(f"{held.remote.name} works {words.the_turrets} by remote")
    names = listing(member.name for member in held.stand_ins)
    fill = "fills an empty station" if len(held.stand_ins) == 1 else "fill empty stations"
    return f"{capitalised('; '.join(duties))}.{f' {names} {fill}.' if names else ''}"
