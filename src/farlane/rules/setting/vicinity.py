"""Who and what lies near a place, for stories that must be true of them."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property

from farlane.rules.phrases import Slots
from farlane.rules.setting.chance import ROLLING
from farlane.rules.setting.stock import Entry, Tags
from farlane.rules.setting.summary import Outline
from farlane.rules.setting.teller import Teller
from farlane.world.chart import Faction
from farlane.world.hexes import Spot, distance, from_slant, slant, span, steps_within

_AWAY = ("one hex", "two hexes", "three hexes")
REACH = len(_AWAY)
_STEPS = sorted(steps_within(REACH), key=lambda step: span(*step))


class Vicinity:
    def __init__(
        self,
        spot: Spot,
        outline_at: Callable[[Spot], Outline | None],
        faction_at: Callable[[Spot], Faction | None],
    ) -> None:
        self.spot, self._outline_at, self._faction_at = spot, outline_at, faction_at
        row = slant(spot)
        self._hexes = [from_slant(spot.x + across, row + down) for across, down in _STEPS]

    @cached_property
    def neighbours(self) -> list[Outline]:
        """Nearest first."""
        return list(filter(None, map(self._outline_at, self._hexes)))

    @cached_property
    def powers(self) -> dict[str, str]:
        """``faction`` holds this hex, and ``rival`` is the nearest that does not."""
        own = self._faction_at(self.spot)
        near = filter(None, map(self._faction_at, self._hexes))
        rival = next((other for other in near if not own or other.id != own.id), None)
        named = {"faction": own, "rival": rival}
        return {slot: with_article(faction.name) for slot, faction in named.items() if faction}

    @property
    def tags(self) -> Tags:
        own = "claimed" if "faction" in self.powers else "unclaimed"
        return frozenset({own, *(["rivalled"] if "rival" in self.powers else [])})

    def suiting(self, row: Entry) -> list[Outline]:
        """The neighbours of which the row's ``there`` is true."""
        wanted = row.conditions("there")
        if "{there_trade}" in row.text.lower():
            wanted += (frozenset({"settled"}),)
        return [n for n in self.neighbours if not any(w.isdisjoint(n.tags) for w in wanted)]

    def tell(self, table: str, tags: Tags, slots: Slots, teller: Teller) -> tuple[str, int]:
        """A row that is true here, and the id of the neighbour it speaks of, or 0."""

        def usable(row: Entry) -> object:
            return not _speaks_of_neighbour(row) or self.suiting(row)

        tags |= self.tags
        row = teller.spend(table, teller.fresh(table, teller.lot(table, tags), usable))
        if not usable(row) or not row.fits(tags):
            return "", 0
        there = None
        if _speaks_of_neighbour(row):
            there = teller.source.pick(ROLLING, self.suiting(row)[:3])
        text = teller.fill(row.text, {**slots, **self.powers, **self._about(there)})
        return text, there.id if there else 0

    def still_true(self, text: str, row: Entry, tags: Tags, names: Mapping[str, str]) -> bool:
        """Whether a row that was told here could be told again in the same words."""
        theres = self.suiting(row) if _speaks_of_neighbour(row) else [None]
        return row.fits(tags | self.tags) and any(
            _mentions(text, row, {**names, **self.powers, **self._about(there)}) for there in theres
        )

    def _about(self, there: Outline | None) -> dict[str, str]:
        if there is None:
            return {}
        away = _AWAY[distance(self.spot, there.spot) - 1]
        return {"there": there.name, "there_trade": there.trade, "away": away}


def with_article(faction: str) -> str:
    return f"the {faction.removeprefix('The ').removeprefix('the ')}"


def _speaks_of_neighbour(row: Entry) -> bool:
    return "{there" in row.text or "{There" in row.text


def _mentions(text: str, row: Entry, names: Mapping[str, str]) -> bool:
    template = row.text.lower()
    return all(
        re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE)
        for slot, name in names.items()
        if f"{{{slot}}}" in template
    )
