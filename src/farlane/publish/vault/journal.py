"""The vault's page for each turn of the journal."""

from collections.abc import Iterator, Sequence

from farlane.campaign.journal import JournalEntry, Prose
from farlane.dice.play import Line
from farlane.formats.markdown import (
    escaped,
    joined,
    safe_markdown,
)
from farlane.publish.vault import pages
from farlane.publish.vault.pages import Links
from farlane.publish.vault.places import PlacePages
from farlane.wording import listing


def turn_page(
    entries: Sequence[JournalEntry], links: Links, place_pages: PlacePages, dice: bool
) -> bytes:
    turn = entries[0].turn
    visited = dict.fromkeys(spot for entry in entries for spot in entry.path)
    stops = [place_pages.name_at(spot) for spot in visited if spot in place_pages.places]
    others = (("turn", number) for number in (turn - 1, turn + 1))
    return pages.page(
        links.title(("turn", turn)),
        {"type": "turn", "turn": turn, "day": entries[0].day, "tags": ["journal"]},
        f"At {listing(stops)}." if stops else "",
        *(block for entry in entries for block in _entry(entry, links, dice)),
        " · ".join(links.to(key) for key in others if key in links),
    )


def _entry(entry: JournalEntry, links: Links, dice: bool) -> Iterator[str]:
    if entry.kind == "play":
        yield f"## Day {entry.day:,}: {escaped(entry.title)}"
    for line in entry.lines:
        if dice or not line.roll:
            yield pages.for_referee(_line(line)) if line.secret else _line(line)
    for prose in entry.prose:
        yield pages.for_referee(_prose(prose, links)) if prose.secret else _prose(prose, links)


def _line(line: Line) -> str:
    if not (roll := line.roll):
        return escaped(line.text)
    faces = f" ({', '.join(map(str, roll.faces))})" if len(roll.faces) > 1 else ""
    target = f", needing {roll.target}" if roll.target is not None else ""
    told = f"{line.text}: {roll.total} on {roll.dice}{faces}{target}. {roll.meaning}"
    return f"*{escaped(told)}*"


def _prose(prose: Prose, links: Links) -> str:
    key = ("picture", prose.picture)
    return joined(safe_markdown(prose.text), f"!{links.to(key)}" if key in links else "")
