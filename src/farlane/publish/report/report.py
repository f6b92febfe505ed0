"""All that a play report says, whichever form it is written in."""

from itertools import groupby

from farlane.campaign.journal import Prose
from farlane.formats.export_source import ExportSource
from farlane.publish.files import reduced
from farlane.publish.report.cast import cast_of, still_open
from farlane.publish.report.chapters import chapters_of, dotted, span
from farlane.publish.report.paragraphs import Paragraph
from farlane.publish.report.route_map import RouteMap
from farlane.publish.sheets import MemberSheet, ShipSheet, leader_first, member_sheets
from farlane.wording import capitalised, count, listing
from farlane.world.crew import Member

_WIDEST_PICTURE = 1800
_MOST_STOPS_NAMED = 24
_MOST_PEOPLE = 12
_MOST_EXTRAS = 20


class Report:
    def __init__(self, source: ExportSource) -> None:
        game = source.game
        options = source.options
        chapters = chapters_of(game, source.scenes(), options.turns, options.dice)
        # A prologue with nothing in it but the crew's savings is not worth a heading.
        self.chapters = [each for each in chapters if each.number or each.episodes] or chapters
        last = self.chapters[-1]
        first = next((chapter for chapter in self.chapters if chapter.turns[0]), self.chapters[0])
        then = source.after_turn(last.stretches[-1].last_turn)
        ship, features = then.ship, ShipSheet(then).features
        self.title, self.ship = game.chart.name, ship
        self.ship_facts = dotted(ship.type, f"Hull {ship.hull} of {ship.base_hull}", *features)
        self.dice = source.options.dice
        turns = span("turn", first.turns[0], last.turns[1]) if last.turns[1] else ""
        self.period = capitalised(dotted(turns, span("day", first.days[0], last.days[1])))
        self.today = f"day {last.days[1]:,}"
        path = [spot for spot, _ in groupby(s.spot for each in self.chapters for s in each.stops)]
        self.map = RouteMap(source, path)
        stops = [stop for chapter in self.chapters for stop in chapter.stops]
        named = (stop.name for stop in stops if stop.at_a_place or stop in (stops[0], stops[-1]))
        self.stops = _abridged([name for name, _ in groupby(named)])
        self.flown = len(path) > 1
        # The cast is in the order of joining, which gives nothing away.
        before = source.after_turn(first.turns[0] - 1) if self.chapters[0].turns[0] > 1 else None
        gone = {each.id for each in before.records.all(Member) if each.dead} if before else ()
        self.cast = [each for each in member_sheets(then) if each.member.id not in gone]
        self.living = [each for each in leader_first(self.cast) if not each.member.dead]
        self.fallen = listing(each.name for each in self.cast if each.member.dead)
        people = cast_of(then, self.chapters)
        self.people = people[:_MOST_PEOPLE]
        self.extras = _some_names([each.name for each in people[_MOST_PEOPLE:]])
        self.still_open = still_open(then, last.days[1])
        parts = (part for each in self.chapters for run in each.episodes for part in run.parts)
        keys = [part.picture for part in parts if isinstance(part, Prose) and part.picture]
        self.pictures = {
            key: reduced(*found, _WIDEST_PICTURE) for key in keys if (found := source.picture(key))
        }

    def mourned(self, paragraph: Paragraph) -> MemberSheet | None:
        return next((each for each in self.cast if each.name == paragraph.death), None)

    @staticmethod
    def about(sheet: MemberSheet) -> str:
        """The motivation is shown apart."""
        return dotted(*(text for title, text in sheet.about.items() if title != "Motivation"))


def _some_names(names: list[str]) -> str:
    others = names[_MOST_EXTRAS:]
    return listing([*names[:_MOST_EXTRAS], count(len(others), "other")] if others[1:] else names)


def _abridged(stops: list[str]) -> list[str]:
    half = _MOST_STOPS_NAMED // 2
    return stops if len(stops) <= _MOST_STOPS_NAMED else [*stops[:half], "…", *stops[-half:]]
