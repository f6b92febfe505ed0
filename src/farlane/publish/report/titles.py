"""Title a chapter by its gravest event."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from farlane.campaign.scenes import scene_of, table_of
from farlane.dice.play import Line
from farlane.publish.report.fights import fight_kind
from farlane.publish.report.rows import row_title, with_rows_as_they_fell
from farlane.references import mid_sentence, styled
from farlane.rules.engine.game import Game
from farlane.rules.melee.deck_steps import HOW
from farlane.rules.pirates.fleets import HULL_CLASS
from farlane.wording import listing
from farlane.world.crew import Member

_ADRIFT = ("distress.answer", "turn.signal")
# The most important first.
_EVENTS = ("rival.move", "travel.event")
_SMALL_EVENTS = ("town.event", "trade.market")
_MOST_DEAD_NAMED = 2


def chapter_title(
    game: Game, lines: Sequence[Line], headings: Sequence[str], taken: Collection[str]
) -> str:
    """``headings`` are its episodes', and ``taken`` the titles of the chapters before."""
    titles = [*filter(None, _possible_titles(game, lines)), *headings] or ["Quiet days"]
    return next((title for title in titles if title not in taken), f"{titles[0]}, again")


def is_adrift(lines: Sequence[Line]) -> bool:
    return any(table_of(line) in _ADRIFT for line in lines)


def _facts_in(lines: Sequence[Line], fact: str) -> list[str]:
    """Each value of the fact once, in order."""
    return list(dict.fromkeys(line.facts[fact] for line in lines if line.facts.get(fact)))


def _possible_titles(game: Game, lines: Sequence[Line]) -> Iterator[str]:
    """The gravest first."""
    yield _deaths(game, _facts_in(lines, "died"))
    yield from (f"The loss of {styled(ship, 's')}" for ship in _facts_in(lines, "wreck"))
    yield from _threads_ended(lines)
    yield from (f"The end of {mid_sentence(name)}" for name in _facts_in(lines, "killed"))
    yield from _fights(lines)
    # A thread's own title is kept for the chapter that ends it.
    scenes = [line for line in lines if line.kind == "scene"]
    followed = Counter(line.facts.get("thread_id") for line in scenes)
    scenes.sort(key=lambda line: followed[line.facts.get("thread_id")])
    yield from (line.about for line in reversed(scenes))
    yield from (f"A meeting with {pirate}" for pirate in _subjects(lines, HULL_CLASS.key))
    if is_adrift(lines):
        yield "Adrift"
    yield from _rows_rolled(lines, _EVENTS)
    yield from _facts_in(lines, "job")
    yield from (f"From {line.about}" for line in lines if line.kind == "trip")
    yield from _rows_rolled(lines, _SMALL_EVENTS)


def _deaths(game: Game, names: Sequence[str]) -> str:
    if len(names) > _MOST_DEAD_NAMED:
        return f"The deaths of {names[0]} and {len(names) - 1} more"
    robots = {member.name for member in game.records.all(Member) if member.robot}
    noun = "end" if robots.issuperset(names) else "deaths" if names[1:] else "death"
    return f"The {noun} of {listing(names)}" if names else ""


def _threads_ended(lines: Sequence[Line]) -> Iterator[str]:
    """The one that has the most scenes here first and, of equals, one that failed.

    One with no scene, such as a load of freight, gives way to those that have some.
    """
    failed, done = (
        _facts_in([each for each in lines if (each.kind, each.about) == ("thread", how)], "thread")
        for how in ("failed", "done")
    )
    scenes = Counter(line.facts.get("thread") for line in lines if line.kind == "scene")
    stories = [title for title in (*failed, *done) if scenes[title] or not scenes]
    for title in sorted(stories, key=lambda title: -scenes[title]):
        yield f"A bad end: {title}" if title in failed else title


def _fights(lines: Sequence[Line]) -> Iterator[str]:
    pirate, meeting = "", ""
    for line in lines:
        if line.key == HULL_CLASS.key and scene_of(line) != meeting:  # the first leads the fleet
            pirate, meeting = line.facts.get("subject", ""), scene_of(line)
        elif line.kind == "round":
            yield f"The fight with {pirate}" if pirate else "Ship against ship"
    yield from _subjects(lines, HOW)
    if any(fight_kind(line) == "deck" for line in lines):
        yield "Hand to hand" if any(line.key.startswith("deck.") for line in lines) else "A duel"


def _subjects(lines: Sequence[Line], key: str) -> list[str]:
    return _facts_in([line for line in lines if line.key == key], "subject")


def _rows_rolled(lines: Sequence[Line], tables: Sequence[str]) -> Iterator[str]:
    rows = with_rows_as_they_fell([e for e in lines if e.kind == "row" or "result" in e.facts])
    for table in tables:
        yield from (row_title(row) for row in rows if table_of(row) == table)
