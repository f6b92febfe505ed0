"""Between a campaign's records and a fight's state. Users may have edited any of the records."""

from msgspec import Struct
from msgspec.structs import replace

from farlane.rules.fights.matchup import Enemy, Matchup, hits_in
from farlane.rules.fights.state import CREW, LAST_ATTACK, Foe, State, bits, living
from farlane.rules.fights.stations import stations
from farlane.rules.game import Game
from farlane.world.pirates import Fight, Vessel


def matchup_of(game: Game, fight: Fight) -> Matchup:
    enemies = [Enemy(vessel.name, vessel.base_hull, vessel.damage) for vessel in fight.enemies]
    return Matchup(game.ship, stations(game), enemies, fight.intent, game.book, game.words)


def state_of(fight: Fight, matchup: Matchup) -> State:
    ship = matchup.ship
    working = sum(1 << place for place, part in enumerate(ship.components) if part.working)
    foes = tuple(Foe(vessel.hits, vessel.aimed, vessel.engines) for vessel in fight.enemies)
    actors = {*living(foes), CREW} | ({LAST_ATTACK} if matchup.coupling(working) else set())
    return State(
        ship.hull,
        working,
        foes,
        aimed=sum(1 << place for place in fight.aimed) & working,
        primed=fight.primed,
        fleeing=fight.fleeing,
        waiting=tuple(actor for actor in fight.waiting if actor in actors),
        breaking=fight.breaking,
        prize=fight.prize if fight.prize in living(foes) else None,
        ending=None if living(foes) else "won",
    )


def keep(game: Game, fight: Fight, state: State) -> Fight:
    parts = enumerate(game.ship.components)
    components = tuple(replace(part, working=bool(state.working >> n & 1)) for n, part in parts)
    game.change(game.ship, hull=state.hull, components=components)
    enemies = tuple(
        replace(vessel, hits=foe.hits, aimed=foe.aimed, engines=foe.engines)
        for vessel, foe in zip(fight.enemies, state.foes, strict=True)
    )
    return game.change(
        fight,
        enemies=enemies,
        primed=state.primed,
        fleeing=state.fleeing,
        aimed=tuple(bits(state.aimed & state.working)),
        waiting=state.waiting,
        breaking=state.breaking,
        prize=state.prize,
    )


def deck_opponent(fight: Fight) -> Vessel | None:
    """The ship that the crew is boarding, or else the one that would board the crew."""
    left = [(n != fight.prize, n) for n, vessel in enumerate(fight.enemies) if vessel.hits]
    return fight.enemies[min(left)[1]] if left else None


class Readiness(Struct, frozen=True):
    """The crew's ship as a fight sees it, for showing at a glance."""

    hits: int
    toughness: int
    hit_on: int
    reactions: int
    coupling: bool  # its engines are gone, and boarders are on their way
    turrets: dict[int, int]  # each that can fire, by its place, with what its shots add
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
