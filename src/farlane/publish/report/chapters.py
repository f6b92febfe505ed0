"""The journal as a chapter for each turn, with its episodes, title and accounts."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct, structs

from farlane.campaign.journal import JournalEntry, Prose
from farlane.dice.play import Line
from farlane.errors import Refusal
from farlane.formats.export_source import ExportSource
from farlane.publish.report.paragraphs import (
    UNDER_WAY,
    Paragraph,
    fight_kind,
    job_taken,
    paragraphs_of,
    shorten_names,
)
from farlane.publish.sheets import signed, that_hold
from farlane.rules.engine.game import Game
from farlane.rules.melee.deck_steps import HOW
from farlane.rules.pirates.fleets import HULL_CLASS
from farlane.wording import listing
from farlane.world.crew import Member
from farlane.world.hexes import Spot
from farlane.world.money import SUMS, LedgerEntry, Unit

_ADRIFT = ("distress.answer", "turn.signal")
# The most important first. An injury is no title, because it would give away a death.
_EVENTS = ("rival.move", "distress.answer", "travel.event")
_SMALL_EVENTS = ("town.event", "trade.market")

_TITLES_REMEMBERED = 4


class Episode(Struct):
    """Some of a turn's entries, under one heading."""

    title: str  # empty where the turn's own heading, or its first scene's, is enough
    parts: list[Paragraph | Prose]

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [part for part in self.parts if isinstance(part, Paragraph)]


class Stop(NamedTuple):
    spot: Spot
    name: str
    at_a_place: bool


class Chapter(Struct, kw_only=True):
    turn: int  # 0 for the prologue
    last_turn: int
    title: str
    days: tuple[int, int]
    stops: list[Stop]
    where: str
    episodes: list[Episode]
    accounts: list[tuple[str, str]]
    in_hand: str  # with any debts


def chapters_of(source: ExportSource) -> list[Chapter]:
    game, turns = source.game, _turns(source.story())
    ends = [*(entries[0].day for _, entries in turns[1:]), game.clock.day]
    chosen = source.options.turns
    ledger = game.records.all(LedgerEntry)
    chapters: list[Chapter] = []
    for (turn, entries), end in zip(turns, ends, strict=False):
        if not chosen or any(chosen[0] <= entry.turn <= chosen[1] for entry in entries):
            taken = [chapter.title for chapter in chapters[-_TITLES_REMEMBERED:]]
            chapters.append(_chapter(source, turn, entries, end, ledger, taken))
    if not chapters:
        raise Refusal(
            f"The journal has nothing in the turns chosen. Choose from 0 to {game.clock.turn}."
        )
    # A prologue with nothing in it but the crew's savings is not worth a heading.
    return [each for each in chapters if each.turn or each.episodes] or chapters


def _stops(game: Game, entry: JournalEntry) -> Iterator[Stop]:
    """A place keeps its name on the route, even if it has since been deleted."""
    for spot, name in entry.stops:
        yield Stop(spot, name or game.name_at(spot), bool(name or game.place_at(spot)))


def _turns(story: list[JournalEntry]) -> list[tuple[int, list[JournalEntry]]]:
    """The turn that the clock was set to, before the first one played, belongs to the prologue."""
    turns = [(turn, list(entries)) for turn, entries in groupby(story, lambda entry: entry.turn)]
    played = [any(map(_is_of_a_turn, entries)) for _, entries in turns[:3]]
    if played == [False, False, True] and turns[0][0] == 0:
        turns[:2] = [(0, turns[0][1] + turns[1][1])]
    return turns


def _is_of_a_turn(entry: JournalEntry) -> bool:
    return entry.facts.opens_turn or any(line.key.startswith("turn.") for line in entry.lines)


def _chapter(
    source: ExportSource,
    turn: int,
    entries: list[JournalEntry],
    end: int,
    ledger: list[LedgerEntry],
    taken: list[str],
) -> Chapter:
    game, unit, last = source.game, source.game.book.unit, entries[-1].turn
    turns = {entry.turn for entry in entries}
    day = next(entry.day for entry in entries if entry.turn == last)
    lines = [line for entry in entries if entry.id for line in entry.lines]
    path = [stop for stop, _ in groupby(s for entry in entries for s in _stops(game, entry))]
    ends = list(dict.fromkeys([*path[:1], *path[-1:]]))
    where = " to ".join(stop.name for stop in ends)
    if len(ends) < 2 < len(path):
        where += " and back"
    moving_in = not turn and game.clock.turn > last
    episodes = _episodes(entries, source.options.dice)
    paragraphs = [paragraph for episode in episodes for paragraph in episode.paragraphs]
    shorten_names(paragraphs, game.records.all(Member), game.ship.name)
    headings = [each.title for each in episodes if each.title]
    plain = (each for each in paragraphs if not each.setting and not each.round)
    headings += [each.title for each in plain if each.title]
    title = _chapter_title(lines, headings, taken) if turn else ""
    if episodes and episodes[0].title == title:
        episodes[0].title = ""
    return Chapter(
        turn=turn,
        last_turn=last,
        title=title,
        days=(day, max(day, end)),
        stops=path,
        where=f"Adrift near {where}" if len(path) == 1 and _is_adrift(lines) else where,
        episodes=episodes,
        accounts=_accounts([each for each in ledger if each.turn in turns], unit, moving_in),
        in_hand=_in_hand([entry for entry in ledger if entry.turn <= last], unit),
    )


def _episodes(entries: Sequence[JournalEntry], dice: bool) -> list[Episode]:
    episodes: list[Episode] = []
    titles: list[str] = []
    runs = _runs(entries, dice)
    resumed = {run[0].facts.resumes for run in runs}
    for run in runs:
        title = _heading(run[0])
        if run[0].facts.resumes and title in titles:
            for interruption in episodes[len(titles) - titles[::-1].index(title) :]:
                _demote_heading(interruption)
        episodes.append(_episode(run, dice, title in resumed))
        titles.append(title)
    return [episode for episode in episodes if episode.parts]


def _heading(entry: JournalEntry) -> str:
    return entry.facts.resumes or entry.title


def _runs(entries: Sequence[JournalEntry], dice: bool) -> list[list[JournalEntry]]:
    """Group each entry with those that continue it, dropping empty interruptions."""
    runs: list[list[JournalEntry]] = []
    for entry in entries:
        resumed = False
        while entry.facts.resumes and runs:
            resumed = _heading(runs[-1][0]) == entry.facts.resumes
            if resumed or any(_parts(runs[-1], dice)):
                break
            runs.pop()
        if not runs or not (resumed or entry.kind == "more"):
            runs.append([])
        runs[-1].append(entry)
    return runs


def _demote_heading(episode: Episode) -> None:
    """Make its heading a paragraph's title, so that what is resumed does not fall under it."""
    for opening in episode.paragraphs[:1]:
        opening.title = opening.title or episode.title
    episode.title = ""


def _episode(run: list[JournalEntry], dice: bool, resumed_later: bool) -> Episode:
    head, episode = run[0], Episode("", list(_parts(run, dice)))
    paragraphs = episode.paragraphs
    unheaded = head.kind == "more" or head.id == 0 or head.facts.opens_turn or head.facts.resumes
    if unheaded or not paragraphs:
        return episode
    opening = paragraphs[0]
    if opening.setting == UNDER_WAY:
        episode.title, opening.setting, opening.title = f"From {opening.title}", "", ""
    elif not (resumed_later or paragraphs[1:] or opening.setting) and len(opening.sentences) <= 2:
        # Too slight for a heading. A line that tells of a death or a recruit needs no title.
        plain = any(line.facts.keys() & {"died", "joined"} for line in head.lines[:1])
        opening.title = "" if plain else head.title
    else:
        episode.title = head.title
    return episode


def _parts(run: list[JournalEntry], dice: bool) -> Iterator[Paragraph | Prose]:
    lines: list[Line] = []
    for entry in run:
        lines += entry.lines
        if entry.prose:
            yield from paragraphs_of(lines, dice)
            yield from entry.prose
            lines = []
    yield from paragraphs_of(lines, dice)


def _chapter_title(lines: Sequence[Line], headings: Sequence[str], taken: Collection[str]) -> str:
    """``headings`` are its episodes', and ``taken`` the titles of the chapters just before."""
    titles = [*filter(None, _possible_titles(lines)), *headings] or ["A quiet turn"]
    return next((title for title in titles if title not in taken), f"{titles[0]}, again")


def _possible_titles(lines: Sequence[Line]) -> Iterator[str]:
    """The most important event first."""
    keys = {line.key for line in lines}
    hulls = (line.facts.get("subject", "") for line in lines if line.key == HULL_CLASS.key)
    pirate = next(hulls, "")
    fights = set(map(fight_kind, lines))
    if "ship" in fights:
        yield f"The fight with {pirate}" if pirate else "Ship against ship"
    yield from (line.facts.get("subject", "") for line in lines if line.key == HOW)
    if "deck" in fights:
        yield "Hand to hand" if any(key.startswith("deck.") for key in keys) else "A duel"
    yield pirate and f"A meeting with {pirate}"
    if any(line.kind == "discovery" for line in lines):
        yield "A discovery"
    yield from _rows_rolled(lines, _EVENTS)
    yield from (f"From {line.about}" for line in lines if line.kind == "trip")
    if _is_adrift(lines):
        yield "Adrift"
    yield from map(job_taken, lines)
    yield from _rows_rolled(lines, _SMALL_EVENTS)


def _is_adrift(lines: Sequence[Line]) -> bool:
    return any(line.key in _ADRIFT for line in lines)


def _rows_rolled(lines: Sequence[Line], tables: Sequence[str]) -> Iterator[str]:
    for table in tables:
        yield from (line.roll.meaning for line in lines if line.key == table and line.roll)


def _accounts(ledger: list[LedgerEntry], unit: Unit, moving_in: bool) -> list[tuple[str, str]]:
    """Totals that were set before the first turn are one opening balance."""
    opening = [entry for entry in ledger if entry.setting_up and moving_in]
    if opening:
        sums = {key: sum(getattr(entry, key) for entry in opening) for key in SUMS}
        balance = structs.replace(opening[0], reason="Opening balance", **sums)
        ledger = [balance, *(entry for entry in ledger if entry not in opening)]
    return [(entry.reason, _sums(entry, unit)) for entry in ledger]


def _in_hand(ledger: Sequence[LedgerEntry], unit: Unit) -> str:
    credits, debt, ship_debt = (sum(getattr(entry, key) for entry in ledger) for key in SUMS)
    debts = {
        f"a debt of {unit.figure(debt)}": debt,
        f"{unit.figure(ship_debt)} owed on the ship": ship_debt,
    }
    return listing([unit.text(credits), *that_hold(debts)])


def _sums(entry: LedgerEntry, unit: Unit) -> str:
    debts = (("crew’s", entry.debt), ("ship’s", entry.ship_debt))
    owed = ", ".join(f"{whose} debt {signed(amount, unit)}" for whose, amount in debts if amount)
    paid = signed(entry.credits, unit)
    return f"{paid} ({owed})".strip() if owed else paid
