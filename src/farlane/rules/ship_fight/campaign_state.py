"""Read a fight's state and the crew's stations from a campaign, and write the state back."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from farlane.rules.engine.game import Game
from farlane.rules.ship_fight.state import (
    CREW,
    LAST_ATTACK,
    CargoStakes,
    Enemy,
    EnemyState,
    FightState,
    Matchup,
    StationSkills,
    enemies_left,
    hits_in,
    set_bits,
)
from farlane.rules.trade import losses
from farlane.wording import capitalised, listing
from farlane.world.crew import Member
from farlane.world.pirates import Fight, Vessel


def matchup_of(game: Game, fight: Fight) -> Matchup:
    enemies = [Enemy(vessel.name, vessel.base_hull, vessel.damage) for vessel in fight.enemies]
    cargo = CargoStakes(
        losses.in_words(losses.dearest(game, game.book.fight.surrender_percent)),
        losses.in_words(losses.to_jettison(game)),
    )
    stations = station_skills(game)
    return Matchup(game.ship, stations, enemies, fight.intent, game.book, game.words, cargo)


def state_of(fight: Fight, matchup: Matchup) -> FightState:
    """Users may have edited any of the records, so whatever no longer fits is dropped."""
    ship = matchup.ship
    working = sum(1 << index for index, part in enumerate(ship.components) if part.working)
    foes = tuple(EnemyState(vessel.hits, vessel.aimed, vessel.engines) for vessel in fight.enemies)
    actors = {*enemies_left(foes), CREW} | ({LAST_ATTACK} if matchup.coupling(working) else set())
    acting = fight.waiting[0] if fight.waiting and fight.waiting[0] in actors else None
    hit = fight.hit
    if hit:  # it stands, even if the enemy that scored it has since been ruled destroyed
        actors.add(fight.waiting[0])
    return FightState(
        ship.hull,
        working,
        foes,
        aimed=sum(1 << index for index in fight.aimed) & working,
        primed=fight.primed,
        fleeing=fight.fleeing,
        waiting=tuple(actor for actor in fight.waiting if actor in actors),
        breaking=fight.breaking,
        prize=fight.prize if fight.prize in enemies_left(foes) else None,
        ending=None if enemies_left(foes) or hit else "won",
        volley=fight.volley if acting is not None else None,
        hit=hit,
    )


def save_state(game: Game, fight: Fight, state: FightState) -> None:
    parts = enumerate(game.ship.components)
    components = tuple(replace(part, working=bool(state.working >> n & 1)) for n, part in parts)
    game.change(game.ship, hull=state.hull, components=components)
    enemies = tuple(
        replace(vessel, hits=foe.hits, aimed=foe.aimed, engines=foe.engines)
        for vessel, foe in zip(fight.enemies, state.foes, strict=True)
    )
    game.change(
        fight,
        enemies=enemies,
        primed=state.primed,
        fleeing=state.fleeing,
        aimed=tuple(set_bits(state.aimed & state.working)),
        waiting=state.waiting,
        volley=state.volley,
        hit=state.hit,
        breaking=state.breaking,
        prize=state.prize,
    )


def deck_opponent(fight: Fight) -> Vessel | None:
    """The ship that the crew is boarding, or else the one that would board the crew."""
    left = [(n != fight.prize, n) for n, vessel in enumerate(fight.enemies) if vessel.hits]
    return fight.enemies[min(left)[1]] if left else None


class Stations(NamedTuple):
    pilot: Member | None
    gunners: tuple[Member, ...]  # best first
    remote: Member | None  # a second pilot, who works the turrets that have no gunner
    stand_ins: tuple[Member, ...]  # those who fill a station that was empty


def crew_stations(game: Game) -> Stations:
    """An empty station goes to the best of the fit who have none."""
    fit, seats = game.fit, _turret_count(game)
    flyers = [member for member in fit if member.station in ("pilot", "remote")]
    gunners = _best_gunners([member for member in fit if member.station == "gunner"])[:seats]
    idle = [member for member in fit if member not in (*flyers, *gunners)]
    pilots = [member for member in flyers if member.station == "pilot"] or idle or flyers
    pilot = max(pilots, key=lambda m: (m.piloting, m.reactions), default=None)
    remote = next(iter(_best_gunners([m for m in flyers if m != pilot])), None)
    spare = [] if remote else _best_gunners([m for m in idle if m != pilot])
    spare = spare[: seats - len(gunners)]
    stand_ins = [pilot, *spare] if pilot and pilot.station != "pilot" else spare
    return Stations(pilot, tuple(_best_gunners(gunners + spare)), remote, tuple(stand_ins))


def _turret_count(game: Game) -> int:
    return sum(part.role == "turret" for part in game.ship.components)


def _best_gunners(members: list[Member]) -> list[Member]:
    return sorted(members, key=lambda member: (-member.gunnery, -member.reactions))


def station_skills(game: Game) -> StationSkills:
    if not game.has_crew_sheets:
        # With no crew sheets, someone unskilled is at every station.
        reactions = Member(name="Anyone").reactions
        return StationSkills(piloting=0, gunners=(0,) * _turret_count(game), reactions=reactions)
    pilot, gunners, remote, _ = crew_stations(game)
    best = game.book.crew.best_ship_skill
    return StationSkills(
        piloting=min(best, pilot.piloting) if pilot else None,
        gunners=tuple(min(best, member.gunnery) for member in gunners),
        remote=min(best, remote.gunnery) if remote else None,
        reactions=max((m.reactions for m in (pilot, remote, *gunners) if m), default=0),
        pilot_id=pilot.id if pilot else 0,
        gunner_ids=tuple(member.id for member in gunners),
        remote_id=remote.id if remote else 0,
    )


def describe_stations(game: Game) -> str:
    if not game.fit:
        return "No one is fit to take a station." if game.has_crew_sheets else ""
    (pilot, gunners, remote, stand_ins), words = crew_stations(game), game.words
    duties = [f"{pilot.ref if pilot else 'no one'} is {words.pilot}"]
    if gunners:
        take = f"takes {words.a_turret}" if len(gunners) == 1 else f"take {words.some_turrets}"
        duties.append(f"{listing(member.ref for member in gunners)} {take}")
    if remote:
        duties.append(f"{remote.ref} works {words.the_turrets} by remote")
    names = listing(member.ref for member in stand_ins)
    fill = "fills an empty station" if len(stand_ins) == 1 else "fill empty stations"
    return f"{capitalised('; '.join(duties))}.{f' {names} {fill}.' if names else ''}"


class Readiness(Struct, frozen=True):
    """The crew's ship as a fight sees it, for showing at a glance."""

    hits: int
    toughness: int
    hit_on: int
    reactions: int
    coupling: bool  # its engines are gone, and boarders are on their way
    turrets: dict[int, int]  # each that can fire, by its index, with what its shots add
    needed: tuple[int, ...]  # on the bare die, before Gunnery, to hit each enemy


def readiness(game: Game) -> Readiness:
    """In a fight or out of one."""
    fight = game.records.get(Fight) or Fight(enemies=(), intent="destroy")
    matchup = matchup_of(game, fight)
    working, rules = state_of(fight, matchup).working, matchup.rules
    return Readiness(
        hits_in(game.ship.hull, rules),
        matchup.toughness,
        matchup.defence(working).hit_on,
        matchup.stations.reactions,
        matchup.coupling(working),
        dict(matchup.offence(working).turrets),
        tuple(matchup.difficulty(n) + rules.shot_dice.high for n in range(len(fight.enemies))),
    )
