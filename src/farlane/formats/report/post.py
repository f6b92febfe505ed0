"""A report as Markdown, with its pictures in a folder beside it."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from markdown_it import MarkdownIt

from farlane.campaign.journal import Prose
from farlane.dice.telling import line_text
from farlane.draw.shapes import plain
from farlane.formats.markdown import table
from farlane.formats.report.outline import Outline
from farlane.formats.report.passages import Passage
from farlane.formats.report.story import Chapter

_SPECIAL = re.compile(r"[\\`*_\[\]<>|#$~@&=]|^[+-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d{3})[.)]")
# Code, an escape and an address in angle brackets are kept. Any other tag is text in the app.
_TAG = re.compile(
    r"(^(?P<fence>~~~+).*?^(?P=fence)|(?P<ticks>`+).+?(?P=ticks)|\\."
    r"|<(?:https?://|mailto:)[^\s<>]*>)|<(?=[A-Za-z/!?])",
    re.DOTALL | re.MULTILINE,
)


def post(outline: Outline, stem: str) -> dict[str, bytes]:
    names = {
        key: f"{stem}/picture-{number}.{media_type.removeprefix('image/')}"
        for number, (key, (media_type, _)) in enumerate(outline.pictures.items(), 1)
    }
    route = f"{stem}/route.png"
    blocks = [*_opening(outline, route), *_cast(outline)]
    for chapter in outline.chapters:
        blocks += _chapter(outline, chapter, names)
    blocks += _roster(outline)
    return {
        f"{stem}-report.md": ("\n\n".join(filter(None, blocks)) + "\n").encode(),
        route: outline.map.png(),
        **{name: outline.pictures[key][1] for key, name in names.items()},
    }


def _text(words: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", plain(words))


def _opening(outline: Outline, route: str) -> Iterator[str]:
    yield f"# {_text(outline.title)}"
    yield f"A play report from the log of {_text(outline.ship.name)}. {outline.period}."
    yield f"![The route flown]({quote(route)})"
    if outline.flown:
        yield f"**The route:** {' → '.join(map(_text, outline.stops))}"


def _cast(outline: Outline) -> Iterator[str]:
    rows = [(member.name, outline.about(member), member.motivation) for member in outline.cast]
    if rows:
        yield "## The crew"
        yield _table(("Name", "Who", "Motivation"), rows)


def _table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    return table(headings, ([*map(_text, row)] for row in rows))


def _roster(outline: Outline) -> Iterator[str]:
    yield f"## The ship and crew, on {outline.today}"
    yield f"**The ship:** {_text(outline.ship.name)} · {_text(outline.ship_facts)}"
    rows = [
        (
            member.name + (f" ({roles})" if (roles := outline.roles(member)) else ""),
            ", ".join(f"{title} {score}" for title, score in outline.scores(member)),
            ", ".join((*member.weapons, *member.gear)),
        )
        for member in outline.living
    ]
    yield _table(("Name", "Scores", "Carries"), rows)
    if outline.fallen:
        yield f"**The fallen:** {_text(outline.fallen)}."


def _chapter(outline: Outline, chapter: Chapter, pictures: dict[str, str]) -> Iterator[str]:
    name = ": ".join(filter(None, (outline.turn_name(chapter), _text(chapter.title))))
    yield (
        f"## {name}\n\n*{_text(outline.setting(chapter))}*" if outline.in_turns else "## The story"
    )
    for episode in chapter.episodes:
        yield f"### {_text(episode.title)}" if episode.title else ""
        for part in episode.parts:
            yield from _prose(part, pictures) if isinstance(part, Prose) else _passage(part)
    if chapter.accounts:
        lines = " · ".join(f"{_text(reason)} {sums}" for reason, sums in chapter.accounts)
        yield f"*Accounts:* {lines}. That leaves {chapter.in_hand}."


def _passage(passage: Passage) -> Iterator[str]:
    lead = ": ".join(filter(None, (passage.setting, passage.title))).removesuffix(".")
    opening = [f"**{_text(lead)}{'' if lead.endswith(('?', '!')) else '.'}**"] * bool(lead)
    yield " ".join([*opening, *(_text(each.text) for each in passage.sentences)])
    yield "  \n".join(f"> {_roll(line_text(line))}" for line in passage.rolls)


def _roll(words: str) -> str:
    """A roll's own brackets and equals sign mean nothing to Markdown, and read better bare."""
    return re.sub(r"\\\[([\d …]+)\\\] \\= ", r"[\1] = ", _text(words))


def _prose(prose: Prose, pictures: dict[str, str]) -> Iterator[str]:
    if prose.picture in pictures:
        yield f"![A picture from the table]({quote(pictures[prose.picture])})"
    text = _TAG.sub(lambda found: found[1] or r"\<", prose.text.strip("\n"))
    # A code fence left open would swallow the rest of the report.
    last = MarkdownIt("js-default").parse(f"{text}\n\nend")[-1]
    yield f"{text}\n{last.markup}" if last.type == "fence" else text
