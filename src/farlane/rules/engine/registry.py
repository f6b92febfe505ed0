"""What the features register with the engine, so that the engine imports none of them."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")

# Every module under rules/ that registers a step, an effect, a clear-up or what falls due.
FEATURES = (
    "crew.items",
    "crew.members",
    "crew.recruiting",
    "crew.throws",
    "engine.effects",
    "engine.steps",
    "engine.time",
    "factions.borders",
    "factions.countdowns",
    "factions.effects",
    "factions.news",
    "factions.turns",
    "melee.deck_aftermath",
    "melee.deck_steps",
    "melee.duel_steps",
    "melee.in_play",
    "money.ledger",
    "money.upkeep",
    "pirates.encounter_steps",
    "pirates.orbits",
    "pirates.staged_fights",
    "pirates.visits",
    "sea.days",
    "sea.landings",
    "sea.provisions",
    "sea.voyages",
    "ship.fleet",
    "ship.prizes",
    "ship.repairs",
    "ship_fight.steps",
    "story.bases",
    "story.brief_threads",
    "story.briefs",
    "story.creditors",
    "story.events",
    "story.oracle",
    "story.people",
    "story.revenge",
    "story.rivals",
    "story.rumours",
    "story.standing",
    "story.threads",
    "story.triggers",
    "trade.customs",
    "trade.deals",
    "trade.markets",
    "trade.losses",
    "trade.salvage",
    "travel.distress",
    "travel.trips",
    "turns.healing",
    "turns.jobs",
    "turns.scenes",
    "turns.turn",
)


@cache
def _load_features() -> None:
    for module in FEATURES:
        import_module(f"farlane.rules.{module}")


class Registry(Generic[K, V]):
    """The features are loaded when a key is missing, so that a command which needs few is quick."""

    def __init__(self) -> None:
        self._entries: dict[K, V] = {}

    def add(self, key: K, value: V) -> V:
        if self._entries.setdefault(key, value) is not value:
            raise ValueError(f"{key} is registered twice.")
        return value

    def __getitem__(self, key: K) -> V:
        if key not in self._entries:
            _load_features()
        return self._entries[key]

    def items(self) -> Iterator[tuple[K, V]]:
        _load_features()
        return iter(self._entries.items())
