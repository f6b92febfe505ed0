"""A play report as Markdown, for a blog or a forum. The vault escapes for Obsidian instead."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from markdown_it import MarkdownIt

from farlane.campaign.journal import Prose
from farlane.dice.play import line_text
from farlane.draw.export import Remark
from farlane.draw.svg import one_line
from farlane.formats.markdown import table
from farlane.publish.report.chapters import Chapter
from farlane.publish.report.paragraphs import Paragraph
from farlane.publish.report.report import Report
from farlane.wording import with_full_stop

_SPECIAL = re.compile(r"[\\`*_\[\]<>|#$~@&=]|^[+-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d{3})[.)]")
# Code, an escape and an address in angle brackets are kept. Any other tag is text in the app.
_TAG = re.compile(
    r"(^(?P<fence>~~~+).*?^(?P=fence)|(?P<ticks>`+).+?(?P=ticks)|\\."
    r"|<(?:https?://|mailto:)[^\s<>]*>)|<(?=[A-Za-z/!?])",
    re.DOTALL | re.MULTILINE,
)


def as_markdown(report: Report, stem: str, remark: Remark) -> tuple[str, dict[str, bytes]]:
    """The text, and its pictures, which go in a folder beside it."""
    names = {
        key: f"{stem}/picture-{number}.{media_type.removeprefix('image/')}"
        for number, (key, (media_type, _)) in enumerate(report.pictures.items(), 1)
    }
    route = f"{stem}/route.png"
    blocks = [*_opening(report, route), *_cast(report)]
    for chapter in report.chapters:
        blocks += _chapter(report, chapter, names)
    blocks += [*_roster(report), *_people(report), *_still_open(report)]
    return "\n\n".join(filter(None, blocks)) + "\n", {
        route: report.map.png(remark),
        **{name: report.pictures[key][1] for key, name in names.items()},
    }


def _escaped(words: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", one_line(words))


def _opening(report: Report, route: str) -> Iterator[str]:
    yield f"# {_escaped(report.title)}"
    yield f"A play report from the log of {_escaped(report.ship.name)}. {report.period}."
    yield f"![The route flown]({quote(route)})"
    if report.flown:
        yield f"**The route:** {' → '.join(map(_escaped, report.stops))}"


def _cast(report: Report) -> Iterator[str]:
    rows = [(each.name, report.about(each), each.member.motivation) for each in report.cast]
    if rows:
        yield "## The crew"
        yield _table(("Name", "Who", "Motivation"), rows)


def _table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    return table(headings, ([*map(_escaped, row)] for row in rows))


def _roster(report: Report) -> Iterator[str]:
    yield f"## The cast, on {report.today}"
    yield f"**The ship:** {_escaped(report.ship.name)} · {_escaped(report.ship_facts)}"
    rows = []
    for sheet in report.living:
        name = f"{sheet.name} ({', '.join(sheet.roles)})" if sheet.roles else sheet.name
        scores = ", ".join(f"{title} {score}" for title, score in sheet.scores.items() if score)
        rows.append((name, scores, sheet.carries))
    yield _table(("Name", "Scores", "Carries"), rows)
    if report.fallen:
        yield f"**The fallen:** {_escaped(report.fallen)}."


def _people(report: Report) -> Iterator[str]:
    if report.people:
        yield "### The people that they met"
        yield "\n".join(
            _item(each.name, each.who, each.standing, each.remembers) for each in report.people
        )
    if report.extras:
        yield f"**And also:** {_escaped(report.extras)}."


def _still_open(report: Report) -> Iterator[str]:
    if report.still_open:
        yield "## Still open"
        yield "\n".join(_item(*thread) for thread in report.still_open)


def _item(name: str, *facts: str) -> str:
    told = (_escaped(with_full_stop(fact)) for fact in facts if fact)
    return " ".join([f"- **{_escaped(with_full_stop(name))}**", *told])


def _chapter(report: Report, chapter: Chapter, pictures: dict[str, str]) -> Iterator[str]:
    name = ". ".join(filter(None, (chapter.name, _escaped(chapter.title))))
    yield f"## {name}\n\n*{_escaped(chapter.setting)}*"
    for episode in chapter.episodes:
        yield f"*{episode.dateline}*" if episode.dateline else ""
        yield f"### {_escaped(episode.title)}" if episode.title else ""
        for part in episode.parts:
            if isinstance(part, Prose):
                yield from _prose(part, pictures)
            else:
                yield from _death(report, part) if part.death else _paragraph(part)
    if chapter.accounts and report.dice:
        lines = " · ".join(f"{_escaped(reason)} {sums}" for reason, sums in chapter.accounts)
        yield f"*Accounts:* {lines}. That leaves {chapter.in_hand}."
    elif chapter.accounts:
        yield f"*In hand: {chapter.in_hand}.*"


def _death(report: Report, paragraph: Paragraph) -> Iterator[str]:
    lines = [f"**{_escaped(paragraph.text)}**"]
    if sheet := report.mourned(paragraph):
        motivation = sheet.member.motivation
        lines += [_escaped(report.about(sheet)), motivation and f"*{_escaped(motivation)}*"]
    yield "  \n".join(f"> {line}" for line in lines if line)


def _paragraph(paragraph: Paragraph) -> Iterator[str]:
    lead = ": ".join(filter(None, (paragraph.setting, paragraph.title))).removesuffix(".")
    words = [
        f"*{_escaped(each.text)}*" if each.kind in ("ending", "news") else _escaped(each.text)
        for each in paragraph.sentences
    ]
    if lead and not paragraph.passage:
        words.insert(0, f"**{_escaped(lead)}{'' if lead.endswith(('?', '!')) else '.'}**")
    yield " ".join(words)
    yield "  \n".join(f"> {_roll(line_text(line))}" for line in paragraph.rolls)


def _roll(words: str) -> str:
    """A roll's own brackets and equals sign mean nothing to Markdown, and read better bare."""
    return re.sub(r"\\\[([\d …]+)\\\] \\= ", r"[\1] = ", _escaped(words))


def _prose(prose: Prose, pictures: dict[str, str]) -> Iterator[str]:
    if prose.picture in pictures:
        yield f"![A picture from the table]({quote(pictures[prose.picture])})"
    text = _TAG.sub(lambda found: found[1] or r"\<", prose.text.strip("\n"))
    *tokens, last = MarkdownIt("js-default").parse(f"{text}\n\nend")
    lines = text.split("\n")
    for token in tokens:  # the writer's own headings go below the chapter's and the episode's
        if token.type == "heading_open" and token.markup[0] == "#" and token.map:
            lower = "#" * min(len(token.markup) + 3, 6)
            lines[token.map[0]] = lines[token.map[0]].replace(token.markup, lower, 1)
    text = "\n".join(lines)
    # A code fence left open would swallow the rest of the report.
    yield f"{text}\n{last.markup}" if last.type == "fence" else text
