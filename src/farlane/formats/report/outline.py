"""All that a report says, whichever form it is written in."""

from itertools import groupby

from farlane.campaign.journal import Prose
from farlane.formats.material import Material
from farlane.formats.printing.crew import roles
from farlane.formats.printing.reducing import reduced
from farlane.formats.report.route_map import RouteMap
from farlane.formats.report.story import Chapter, chapters_of, joined
from farlane.wording import capitalised, listing
from farlane.world.crew import SKILLS, STATS, Member
from farlane.world.sea import Sailing

_WIDEST_PICTURE = 1800
_MOST_STOPS_NAMED = 24


class Outline:
    def __init__(self, material: Material) -> None:
        game = material.game
        self.chapters = chapters_of(material)
        last = self.chapters[-1]
        first = next((chapter for chapter in self.chapters if chapter.turn), self.chapters[0])
        self.title, self.ship = game.chart.name, game.ship
        self._under_sail = game.records.get(Sailing) is not None
        self.dice = material.wishes.dice
        # A table that keeps no turns gets no headings for them.
        self.in_turns = game.clock.turn > 0
        turns = [_span("turn", first.turn, last.turn)] * (last.turn > 0)
        self.period = capitalised(" · ".join([*turns, _span("day", first.days[0], last.days[1])]))
        self.today = f"day {game.clock.day:,}"
        path = joined(chapter.path for chapter in self.chapters)
        self.map = RouteMap(material, path)
        calls = (s for s in path if s in (path[0], path[-1]) or game.place_at(s))
        self.stops = _abridged([name for name, _ in groupby(map(game.name_at, calls))])
        self.flown = len(path) > 1
        # The cast is in the order of joining, which gives nothing away.
        self.cast = sorted(game.records.all(Member), key=lambda member: member.id)
        self.living = sorted((m for m in self.cast if not m.dead), key=lambda m: not m.leader)
        self.fallen = listing([member.name for member in self.cast if member.dead])
        parts = (part for each in self.chapters for run in each.episodes for part in run.parts)
        keys = [part.picture for part in parts if isinstance(part, Prose) and part.picture]
        self.pictures = {
            key: reduced(*found, _WIDEST_PICTURE)
            for key in keys
            if (found := material.picture(key))
        }

    @property
    def ship_facts(self) -> str:
        ship = self.ship
        facts = [ship.type, f"Hull {ship.hull} of {ship.base_hull}"]
        facts += [f"{ship.drive} drive"] * (not self._under_sail)
        return " · ".join(filter(None, (*facts, *ship.traits)))

    @staticmethod
    def turn_name(chapter: Chapter) -> str:
        return f"Turn {chapter.turn:,}" if chapter.turn else "Prologue"

    @staticmethod
    def setting(chapter: Chapter) -> str:
        return " · ".join(filter(None, (capitalised(_span("day", *chapter.days)), chapter.where)))

    @staticmethod
    def roles(member: Member) -> str:
        return ", ".join(roles(member))

    @staticmethod
    def about(member: Member) -> str:
        return " · ".join(filter(None, (member.species, member.calling, member.background)))

    @staticmethod
    def scores(member: Member) -> list[tuple[str, int]]:
        """Those that are not nought."""
        scores = ((capitalised(key), getattr(member, key)) for key in (*STATS, *SKILLS))
        return [(title, score) for title, score in scores if score]


def _span(noun: str, first: int, last: int) -> str:
    return f"{noun} {first:,}" if first >= last else f"{noun}s {first:,}–{last:,}"


def _abridged(stops: list[str]) -> list[str]:
    half = _MOST_STOPS_NAMED // 2
    return stops if len(stops) <= _MOST_STOPS_NAMED else [*stops[:half], "…", *stops[-half:]]
