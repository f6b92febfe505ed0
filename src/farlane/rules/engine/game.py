"""A campaign in play, as the rules see it."""

from collections.abc import Iterable
from functools import partial

from msgspec import structs

from farlane.dice.tables import Table
from farlane.rulebook.book import Rulebook
from farlane.rulebook.counts_as import NOTHING
from farlane.rulebook.sections.shipyard import Bonus
from farlane.rulebook.skills import own_scores
from farlane.rules.engine.chart_kinds import ChartRules, ShipWords, rules_for_chart
from farlane.world.chart import Place, is_charted
from farlane.world.crew import Company, Item, Member
from farlane.world.factions import is_closed
from farlane.world.hexes import Spot
from farlane.world.linking import linker_for
from farlane.world.records import R
from farlane.world.ship import Position, Ship
from farlane.world.threads import Thread
from farlane.world.turns import Clock, Habits, Mode, RecentEvents
from farlane.worldgen.atlas import EditableAtlas


def component_bonus(ship: Ship, book: Rulebook, kind: Bonus) -> int:
    """A component that is in no catalogue does nothing."""
    parts = ((book.part_of(fitted), fitted.working) for fitted in ship.components)
    return sum((p.bonuses if working else p.lost).get(kind, 0) for p, working in parts if p)


class Game(EditableAtlas):
    for_players = False  # it has only what they know
    is_sandbox = False  # it has only a ship and its crew, for the odds to try steps on

    @property
    def chart_rules(self) -> ChartRules:
        """The rules that differ between the kinds of chart."""
        return rules_for_chart(self._chart_kind)

    @property
    def words(self) -> ShipWords:
        return self.chart_rules.words(self)

    @property
    def ship(self) -> Ship:
        return self.the(Ship)

    @property
    def position(self) -> Position:
        return self.the(Position)

    @property
    def clock(self) -> Clock:
        return self.the(Clock)

    @property
    def company(self) -> Company:
        return self.the(Company)

    @property
    def habits(self) -> Habits:
        return self.the(Habits)

    @property
    def recent(self) -> RecentEvents:
        return self.records.get(RecentEvents) or RecentEvents()

    @property
    def is_mourning(self) -> bool:
        """One of the crew has died today."""
        last_death = self.recent.last_death
        return last_death is not None and last_death == self.clock.day

    @property
    def living(self) -> list[Member]:
        return [member for member in self.records.all(Member) if not member.dead]

    @property
    def aboard(self) -> list[Member]:
        """The living who have not been left ashore."""
        return [member for member in self.living if not member.ashore]

    @property
    def in_command(self) -> Member | None:
        """The leader or, while the leader is ashore, the most experienced of those aboard."""
        if not any(member.leader for member in self.living):
            return None
        return max(self.aboard, key=lambda m: (m.leader, not m.robot, m.experience), default=None)

    @property
    def fit(self) -> list[Member]:
        return [member for member in self.records.all(Member) if member.fit]

    def known(self, kind: type[R]) -> list[R]:
        """Those that are not hidden, which are all that open play may bring up."""
        return [each for each in self.records.all(kind) if not getattr(each, "hidden", False)]

    @property
    def open_threads(self) -> list[Thread]:
        """The most pressing first."""
        threads = (thread for thread in self.records.all(Thread) if thread.state == "open")
        return sorted(threads, key=lambda thread: (not thread.deadline, thread.deadline))

    def carried_by(self, member: Member) -> list[Item]:
        return self.records.flagged(Item, "holder", member.id) if member.id else []

    @property
    def stash(self) -> list[Item]:
        return [item for item in self.records.all(Item) if not item.holder]

    def sheet_of(self, member: Member) -> Member:
        """A copy that lists what they carry, to show or to fight with. It is never saved."""
        if not member.id:
            return member
        named = [(self.name_of(item), item) for item in self.carried_by(member)]
        counts_as = {name: NOTHING if item.broken else item.counts_as for name, item in named}
        return structs.replace(
            member,
            name=self.name_of(member),
            skills=own_scores(member, self.book),
            weapons=tuple(name for name, item in named if item.weapon),
            gear=tuple(name for name, item in named if not item.weapon),
            counts_as={name: what for name, what in counts_as.items() if what},
        )

    def sheets_of(self, members: Iterable[Member]) -> list[Member]:
        return list(map(self.sheet_of, members))

    @property
    def has_crew_sheets(self) -> bool:
        """A table may keep none, and play on with a nameless crew."""
        return bool(self.records.latest(Member, 1))

    @property
    def here(self) -> Place | None:
        position = self.position
        places = self.places_at(position.spot)
        return next((p for p in places if p.id == position.feature), places[0] if places else None)

    @property
    def port(self) -> Place | None:
        """Where the ship is, if there is work, a market and repair to be had there."""
        place = self.here
        return place if place and place.civilised and not self.adrift else None

    @property
    def why_no_market(self) -> str:
        """Why the crew cannot buy or sell cargo and gear where it is, or nothing if it can."""
        if (port := self.port) is None:
            return "There is no market here. Buy and sell in a civilised port."
        return self.why_closed(port)

    def why_closed(self, port: Place | None) -> str:
        """That this port is closed, as a sentence, or nothing if it is not."""
        if port and is_closed(self.records, port):
            return f"The port of {self.name_of(port)} is closed, and there is no trade."
        return ""

    @property
    def grounded(self) -> str:
        """Why the ship cannot move, or nothing if it can."""
        return self.chart_rules.why_grounded(self)

    @property
    def adrift(self) -> bool:
        here = self.here
        return bool(self.grounded) and (self.position.in_space or not (here and here.civilised))

    def place_meant(self, spot: Spot) -> Place | None:
        """Of several in a hex: where the ship lies, where it is bound, or else the principal."""
        places = self.places_at(spot)
        position = self.records.get(Position) if places[1:] else None
        if position is None:
            return next(iter(places), None)
        if position.spot == spot:
            return self.here
        bound = (p for p in places if p.id == position.bound_for and is_charted(p))
        return next(bound, places[0])

    def name_at(self, spot: Spot) -> str:
        if place := self.place_meant(spot):
            return self.name_of(place)
        return self.chart_rules.empty_name(self, spot) or super().name_at(spot)

    def mode_of(self, happening: str) -> Mode:
        """Whether one of ``procedures.HAPPENINGS`` is automatic, asked or off."""
        return self.habits.modes.get(happening, "auto")

    def step_mode(self, key: str) -> Mode:
        """The same, for a step of the turn."""
        return next((chore.mode for chore in self.habits.checklist if chore.key == key), "off")

    def daily_mode(self, step: str, happening: str) -> Mode:
        """For a step of the turn that this happening plays by the day. It heeds both modes."""
        modes = self.step_mode(step), self.mode_of(happening)
        if "off" in modes or not self.book.turn.days:
            return "off"
        return "ask" if "ask" in modes else "auto"

    def bonus(self, kind: Bonus) -> int:
        return component_bonus(self.ship, self.book, kind)

    def table_to_play(self, name: str) -> Table:
        """A table of the user's own may name a thing that is hidden from the players."""
        table = self.book.table_to_roll(name)
        if table.name not in self.book.house.tables:
            return table
        words = " ".join(f"{row.result} {row.text}" for row in table.rows)
        link = partial(linker_for(self.records, words).linked, follows=lambda key: False)
        rows = (structs.replace(r, result=link(r.result), text=link(r.text)) for r in table.rows)
        return structs.replace(table, rows=tuple(rows))
