"""Say what a move of the fight did."""

from farlane.dice.source import Source
from farlane.rules.fights.matchup import Matchup, hits_in
from farlane.rules.fights.state import State, bits
from farlane.rules.game import Game
from farlane.rules.phrases import phrase
from farlane.rules.scenes import Cast, slots_for
from farlane.wording import count
from farlane.world.pirates import Fight, Vessel


def about(table: str, vessel: Vessel, game: Game, source: Source, **slots: str) -> str:
    """A line from a table, in which {vessel} and {captain} are this ship's."""
    names = {"vessel": vessel.name, "captain": vessel.boarders.captain.name, **slots}
    return phrase(table, game.book, source, {**slots_for(game, source, Cast()), **names})


def tell_changes(
    game: Game, source: Source, fight: Fight, matchup: Matchup, before: State, after: State
) -> None:
    words, ship = matchup.words, matchup.ship
    for vessel, was, foe in zip(fight.enemies, before.foes, after.foes, strict=True):
        if was.engines and not foe.engines:
            source.tell(f"{vessel.name} loses its {words.engines}. It can be boarded.", kind="gain")
        if was.hits > foe.hits:
            line = about("fight.scored" if foe.hits else "fight.wreck", vessel, game, source)
            source.tell(
                f"{line} {count(foe.hits, 'hit')} left." if foe.hits else f"A kill! {line}",
                kind="story" if foe.hits else "gain",
            )
    if after.hull < before.hull:
        line = about("fight.struck", fight.enemies[before.waiting[0]], game, source)
        hits = count(hits_in(after.hull, matchup.rules), "hit")
        left = f" ({hits})" if after.hull else f": the next hit destroys the {words.ship}"
        source.tell(f"{line} Hull falls to {after.hull} of {ship.base_hull}{left}.")
    for place in bits(before.working & ~after.working):
        source.tell(f"{matchup.part_name(place)} destroyed.")
    was_hit_on, hit_on = (matchup.defence(state.working).hit_on for state in (before, after))
    if hit_on != was_hit_on:
        source.tell(f"{ship.name} is now hit on {hit_on}+.", kind="books")
