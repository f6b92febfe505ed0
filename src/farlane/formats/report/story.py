"""The journal's entries, gathered into a chapter for each turn."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from farlane.campaign.journal import Entry
from farlane.errors import Refusal
from farlane.formats.material import Material
from farlane.formats.report.accounts import accounts_of
from farlane.formats.report.episodes import Episode, episodes_of, opens_turn
from farlane.formats.report.names import shorten_names
from farlane.formats.report.titles import is_adrift, title_of
from farlane.world.crew import Member
from farlane.world.hexes import Spot
from farlane.world.money import LedgerEntry

_TITLES_REMEMBERED = 4


class Chapter(Struct, kw_only=True):
    turn: int  # 0 for the prologue
    title: str
    days: tuple[int, int]
    path: list[Spot]
    where: str
    episodes: list[Episode]
    accounts: list[tuple[str, str]]
    in_hand: str


def chapters_of(material: Material) -> list[Chapter]:
    game, turns = material.game, _turns(material.story())
    ends = [*(entries[0].day for _, entries in turns[1:]), game.clock.day]
    chosen = material.wishes.turns
    ledger = game.records.all(LedgerEntry)
    chapters: list[Chapter] = []
    for (turn, entries), end in zip(turns, ends, strict=False):
        if not chosen or any(chosen[0] <= entry.turn <= chosen[1] for entry in entries):
            taken = [chapter.title for chapter in chapters[-_TITLES_REMEMBERED:]]
            chapters.append(_chapter(material, turn, entries, end, ledger, taken))
    if not chapters:
        raise Refusal(
            f"The journal has nothing in the turns chosen. Choose from 0 to {game.clock.turn}."
        )
    # A prologue with nothing in it but the crew's savings is not worth a heading.
    return [each for each in chapters if each.turn or each.episodes] or chapters


def joined(paths: Iterable[Sequence[Spot]]) -> list[Spot]:
    return [spot for spot, _ in groupby(spot for path in paths for spot in path)]


def _turns(story: list[Entry]) -> list[tuple[int, list[Entry]]]:
    """The turn that the clock was set to, before the first one played, belongs to the prologue."""
    turns = [(turn, list(entries)) for turn, entries in groupby(story, lambda entry: entry.turn)]
    played = [any(map(_is_of_a_turn, entries)) for _, entries in turns[:3]]
    if played == [False, False, True] and turns[0][0] == 0:
        turns[:2] = [(0, turns[0][1] + turns[1][1])]
    return turns


def _is_of_a_turn(entry: Entry) -> bool:
    return opens_turn(entry) or any(line.key.startswith("turn.") for line in entry.lines)


def _chapter(
    material: Material,
    turn: int,
    entries: list[Entry],
    end: int,
    ledger: list[LedgerEntry],
    taken: list[str],
) -> Chapter:
    game, unit, last = material.game, material.game.book.unit, entries[-1].turn
    turns = {entry.turn for entry in entries}
    day = next(entry.day for entry in entries if entry.turn == last)
    lines = [line for entry in entries if entry.id for line in entry.lines]
    path = joined(entry.path for entry in entries)
    ends = joined([path[:1], path[-1:]])
    where = " to ".join(map(game.name_at, ends)) + " and back" * (len(ends) < 2 < len(path))
    episodes = episodes_of(entries, material.wishes.dice)
    passages = [passage for episode in episodes for passage in episode.passages]
    shorten_names(passages, game.records.all(Member), game.ship.name)
    headings = [each.title for each in episodes if each.title]
    headings += [
        each.title for each in passages if each.title and not each.setting and not each.round
    ]
    title = title_of(lines, headings, taken) if turn else ""
    if episodes and episodes[0].title == title:
        episodes[0].title = ""
    return Chapter(
        turn=turn,
        title=title,
        days=(day, max(day, end)),
        path=path,
        where=f"Adrift near {where}" if len(path) == 1 and is_adrift(lines) else where,
        episodes=episodes,
        accounts=accounts_of([entry for entry in ledger if entry.turn in turns], lines, unit),
        in_hand=unit.text(sum(entry.credits for entry in ledger if entry.turn <= last)),
    )
