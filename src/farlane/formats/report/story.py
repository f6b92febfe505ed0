"""The journal's entries, gathered into turns and the episodes within them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from farlane.campaign.journal import Entry, Prose
from farlane.dice.typed import Line
from farlane.errors import Refusal
from farlane.formats.material import Material
from farlane.formats.report.passages import UNDER_WAY, Passage, passages_of
from farlane.rules.game import Game
from farlane.world.hexes import Spot
from farlane.world.money import LedgerEntry, Unit


class Episode(Struct):
    title: str  # empty where the turn's own heading, or its first scene's, is enough
    parts: list[Passage | Prose]


class Chapter(Struct, kw_only=True):
    turn: int
    days: tuple[int, int]
    path: list[Spot]
    where: str
    episodes: list[Episode]
    accounts: list[tuple[str, str]]
    in_hand: str


def chapters_of(material: Material) -> list[Chapter]:
    game, wishes = material.game, material.wishes
    turns = [list(entries) for _, entries in groupby(material.story(), lambda entry: entry.turn)]
    ends = [*(entries[0].day for entries in turns[1:]), game.clock.day]
    first, last = wishes.turns or (0, max((entries[0].turn for entries in turns), default=0))
    ledger = game.records.all(LedgerEntry)
    chapters = [
        _chapter(game, entries, end, ledger, wishes.dice)
        for entries, end in zip(turns, ends, strict=False)
        if first <= entries[0].turn <= last
    ]
    if not chapters:
        raise Refusal(
            f"The journal has nothing in the turns chosen. Choose from 0 to {game.clock.turn}."
        )
    # A prologue with nothing in it but the crew's savings is not worth a heading.
    return [each for each in chapters if each.turn or each.episodes] or chapters


def joined(paths: Iterable[Sequence[Spot]]) -> list[Spot]:
    return [spot for spot, _ in groupby(spot for path in paths for spot in path)]


def _chapter(
    game: Game, entries: list[Entry], end: int, ledger: list[LedgerEntry], dice: bool
) -> Chapter:
    turn, day, unit = entries[0].turn, entries[0].day, game.book.unit
    path = joined(entry.path for entry in entries)
    ends = joined([path[:1], path[-1:]])
    where = " to ".join(map(game.name_at, ends))
    episodes = (_episode(run, dice) for run in _runs(entries))
    return Chapter(
        turn=turn,
        days=(day, max(day, end)),
        path=path,
        where=where + " and back" * (len(ends) < 2 < len(path)),
        episodes=[episode for episode in episodes if episode.parts],
        accounts=[(line.reason, _sums(line, unit)) for line in ledger if line.turn == turn],
        in_hand=unit.text(sum(line.credits for line in ledger if line.turn <= turn)),
    )


def _sums(line: LedgerEntry, unit: Unit) -> str:
    sums = (("", line.credits), ("debt ", line.debt + line.ship_debt))
    return ", ".join(
        f"{name}{'+' if amount > 0 else '−'}{unit.figure(abs(amount))}"
        for name, amount in sums
        if amount
    )


def _runs(entries: list[Entry]) -> list[list[Entry]]:
    """Each entry with those that carry it on."""
    runs: list[list[Entry]] = []
    for entry in entries:
        if entry.kind != "more" or not runs:
            runs.append([])
        runs[-1].append(entry)
    return runs


def _episode(run: list[Entry], dice: bool) -> Episode:
    head = run[0]
    plain = head.kind == "more" or head.id == 0 or head.title == f"Turn {head.turn}"
    parts = list(_parts(run, dice))
    passages = [part for part in parts if isinstance(part, Passage)]
    if plain or not passages:
        return Episode("", parts)
    opening = passages[0]
    if opening.setting == UNDER_WAY:
        trip, opening.setting, opening.title = opening.title, "", ""
        return Episode(f"From {trip}", parts)
    if len(passages) == 1 and not opening.setting and len(opening.sentences) <= 2:
        # Too slight for a heading.
        opening.title = head.title
        return Episode("", parts)
    return Episode(head.title, parts)


def _parts(run: list[Entry], dice: bool) -> Iterator[Passage | Prose]:
    lines: list[Line] = []
    for entry in run:
        lines += entry.lines
        if entry.prose:
            yield from passages_of(lines, dice)
            yield from entry.prose
            lines = []
    yield from passages_of(lines, dice)
