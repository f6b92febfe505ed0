"""Find the thread that a hook, an aim, a base, a feud or a goal has already become."""

from zlib import crc32

from farlane import references
from farlane.campaign.stored_records import as_stored
from farlane.rules.engine.game import Game
from farlane.world.chart import Faction
from farlane.world.systems import System
from farlane.world.threads import Thread


def hook_at(game: Game, place: int, orbit: int) -> str:
    """As it is stored. Orbit 0 is the main world's."""
    system = as_stored(game.records).get(System, place)
    hooks = {each.number: each.body.hook for each in system.orbits} if system else {}
    return hooks.get(orbit or system.main_orbit, "") if system else ""


def checksum_of(hook: str) -> int:
    return crc32(references.nameless(hook).encode())


def thread_taken_on(game: Game, what: str, id: int, orbit: int = 0) -> Thread | None:
    """``id`` is that of the place, faction, rival or member that it belongs to.

    A hook is used up by a thread that was played to its end. The rest can be taken on again.
    """
    if what == "hook":
        hook = checksum_of(hook_at(game, id, orbit))
        threads = game.records.flagged(Thread, "target", id)
        return next((t for t in threads if t.hook == hook and t.state != "dropped"), None)
    plots = {row.result for row in game.book.table(f"thread.{what}").rows}
    threads = [thread for thread in game.open_threads if thread.plot in plots]
    return next((each for each in threads if _is_about(game, each, what, id, orbit)), None)


def _is_about(game: Game, thread: Thread, what: str, id: int, orbit: int) -> bool:
    if what == "aim":
        faction = game.records.get(Faction, id)
        target = faction and (faction.target or faction.capital)
        return (thread.faction, thread.target) == (id, target)
    if what == "base":
        return (thread.target, thread.base) == (id, orbit)
    return id == (thread.opponent if what == "feud" else thread.owner)
