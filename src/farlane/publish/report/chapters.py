"""The journal as chapters, each with its title, episodes and accounts."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from msgspec import Struct, structs

from farlane.campaign.journal import JournalEntry
from farlane.campaign.scenes import Story, people_in, scene_of, without_scenes
from farlane.dice.play import Line
from farlane.errors import Refusal
from farlane.publish.report.abridging import drop_repeats, passing_scenes
from farlane.publish.report.accounts import accounts, in_hand
from farlane.publish.report.episodes import Episode, episodes_of
from farlane.publish.report.paragraphs import Paragraph, paragraphs_of
from farlane.publish.report.short_names import shorten_names
from farlane.publish.report.stretches import Stretch, in_chapters, stretches_of
from farlane.publish.report.titles import chapter_title, is_adrift
from farlane.rules.engine.game import Game
from farlane.wording import capitalised
from farlane.world.crew import Member
from farlane.world.hexes import Spot
from farlane.world.money import LedgerEntry
from farlane.world.people import Person

_TITLES_REMEMBERED = 12


class Stop(NamedTuple):
    spot: Spot
    name: str
    at_a_place: bool


class Chapter(Struct, kw_only=True):
    number: int  # 0 for the prologue
    entry: int  # under which a title for it is kept
    title: str
    retitled: bool
    stretches: list[Stretch]  # without the scenes that are left out
    whole: list[Stretch]  # with them
    passing: set[str]  # the scenes that only a report with dice tells
    stops: list[Stop]
    where: str
    episodes: list[Episode]
    accounts: list[tuple[str, str]]
    in_hand: str  # with any debts

    @property
    def name(self) -> str:
        return f"Chapter {self.number:,}" if self.number else "Prologue"

    @property
    def turns(self) -> tuple[int, int]:
        return self.stretches[0].turn, self.stretches[-1].turn

    @property
    def days(self) -> tuple[int, int]:
        return self.stretches[0].day, self.stretches[-1].last_day

    @property
    def setting(self) -> str:
        turns = span("turn", *self.turns) if self.turns[1] else ""
        return capitalised(dotted(turns, span("day", *self.days), self.where))


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def span(noun: str, first: int, last: int) -> str:
    return f"{noun} {first:,}" if first >= last else f"{noun}s {first:,}–{last:,}"


def chapters_of(
    game: Game, story: Story, turns: tuple[int, int] | None = None, dice: bool = False
) -> list[Chapter]:
    """``game`` is the players' view. Chapters keep their numbers whatever ``turns`` are chosen."""
    stretches = stretches_of(story.entries, game.book.turn.days, game.clock.day)
    writer = _Writer(game, story, stretches, dice)
    chapters: list[Chapter] = []
    runs = in_chapters(stretches, story.titles)
    has_prologue = not stretches[0].turn and stretches[-1].turn > 0
    for number, (entry, run) in enumerate(runs, 0 if has_prologue else 1):
        if chosen := [each for each in run if not turns or _is_within(each, *turns)]:
            taken = [chapter.title for chapter in chapters[-_TITLES_REMEMBERED:]]
            chapters.append(writer.chapter(number, entry, chosen, taken))
    if not chapters:
        raise Refusal(
            f"The journal has nothing in the turns chosen. Choose from 0 to {game.clock.turn}."
        )
    return chapters


def _is_within(stretch: Stretch, first: int, last: int) -> bool:
    return any(first <= entry.turn <= last for entry in stretch.entries)


class _Writer:
    """What every chapter is made from, read once."""

    def __init__(self, game: Game, story: Story, stretches: list[Stretch], dice: bool) -> None:
        self._game, self._story, self._dice = game, story, dice
        self._members = game.records.all(Member)
        self._people = {person.id: person for person in game.records.all(Person)}
        self._ledger = game.records.all(LedgerEntry)
        self._stretches = stretches

    def chapter(self, number: int, entry: int, whole: list[Stretch], taken: list[str]) -> Chapter:
        game, cuts = self._game, self._story.cuts
        run = [structs.replace(each, entries=without_scenes(each.entries, cuts)) for each in whole]
        lines = [line for stretch in run for line in stretch.lines]
        passing = set() if self._dice else passing_scenes(run)
        run = [structs.replace(each, entries=without_scenes(each.entries, passing)) for each in run]
        episodes = list(self._episodes(run))
        paragraphs = [paragraph for episode in episodes for paragraph in episode.paragraphs]
        if not self._dice:
            drop_repeats(paragraphs, lines)
        present = (self._people[id] for id in people_in(lines) if id in self._people)
        shorten_names(paragraphs, [*present, *self._members], game.ship.name)
        title = self._story.titles.get(entry, "")
        if number and not title:
            title = chapter_title(game, lines, _headings(episodes, paragraphs), taken)
        if episodes and episodes[0].title == title:
            episodes[0].title = ""
        stops = [stop for each in run for told in each.entries for stop in _stops(game, told)]
        path = [stop for stop, _ in groupby(stops)]
        paid, so_far = self._paid_in(whole)
        cut = [line for each in whole for line in each.lines if scene_of(line) in cuts]
        unnamed = {name for each in paragraphs_of(cut, True) for name in (each.title, each.setting)}
        unnamed |= {line.facts["reason"] for line in cut if "deal" in line.facts}
        return Chapter(
            number=number,
            entry=entry,
            title=title,
            retitled=entry in self._story.titles,
            stretches=run,
            whole=whole,
            passing=passing,
            stops=path,
            where=_where(path, lines),
            episodes=episodes,
            accounts=accounts(paid, game.book.unit, not number, unnamed),
            in_hand=in_hand(so_far, game.book.unit),
        )

    def _paid_in(self, run: list[Stretch]) -> tuple[list[LedgerEntry], list[LedgerEntry]]:
        """Its lines of the ledger, and all up to its end. Days divide play without turns."""
        first, last = run[0], run[-1]
        others = [each for each in self._stretches if each.turn in (first.turn, last.turn)]
        start = first.entries[0].turn, -1 if first is others[0] else first.day
        end = last.last_turn, inf if last is others[-1] else last.last_day
        so_far = [paid for paid in self._ledger if (paid.turn, paid.day) <= end]
        return [paid for paid in so_far if (paid.turn, paid.day) > start], so_far

    def _episodes(self, run: list[Stretch]) -> Iterator[Episode]:
        for stretch in run:
            episodes = episodes_of(stretch.entries, self._dice)
            if episodes and self._dice and stretch.turn and run[0].turn != run[-1].turn:
                episodes[0].dateline = f"Turn {stretch.turn:,} · day {stretch.day:,}"
            yield from episodes


def _headings(episodes: Sequence[Episode], paragraphs: Sequence[Paragraph]) -> list[str]:
    plain = (each for each in paragraphs if not each.setting and not each.round)
    return [title for title in (*(e.title for e in episodes), *(p.title for p in plain)) if title]


def _stops(game: Game, entry: JournalEntry) -> Iterator[Stop]:
    """A place keeps its name on the route, even if it has since been deleted."""
    for spot, name in entry.stops:
        yield Stop(spot, name or game.name_at(spot), bool(name or game.place_at(spot)))


def _where(path: Sequence[Stop], lines: Sequence[Line]) -> str:
    ends = list(dict.fromkeys([*path[:1], *path[-1:]]))
    where = " to ".join(stop.name for stop in ends)
    if len(ends) == 1 and len(path) > 2:
        return f"from {where} and back"
    return f"adrift near {where}" if len(path) == 1 and is_adrift(lines) else where
