"""Write a play report, as one HTML page, or as Markdown or BBCode with its pictures."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markdown_it import MarkdownIt
from markupsafe import Markup

from farlane.campaign.journal import Prose
from farlane.dice.play import line_text
from farlane.draw.export import Remark
from farlane.draw.svg import data_url, one_line
from farlane.formats.bbcode import to_bbcode
from farlane.formats.export_source import Export, ExportSource
from farlane.formats.markdown import table
from farlane.publish.files import file_stem, reduced
from farlane.publish.markdown_html import to_html
from farlane.publish.report.cast import cast_of, still_open
from farlane.publish.report.chapters import Chapter, chapters_of, dotted, span
from farlane.publish.report.paragraphs import Paragraph, with_full_stop
from farlane.publish.report.route_map import RouteMap, map_style
from farlane.publish.sheets import MemberSheet, ShipSheet, leader_first, member_sheets
from farlane.wording import capitalised, count, listing
from farlane.world.crew import Member

_WIDEST_PICTURE = 1800
_MOST_STOPS_NAMED = 24
_MOST_PEOPLE = 12
_MOST_EXTRAS = 20

_SPECIAL = re.compile(r"[\\`*_\[\]<>|#$~@&=]|^[+-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d{3})[.)]")
# Code, an escape and an address in angle brackets are kept. Any other tag is text in the app.
_TAG = re.compile(
    r"(^(?P<fence>~~~+).*?^(?P=fence)|(?P<ticks>`+).+?(?P=ticks)|\\."
    r"|<(?:https?://|mailto:)[^\s<>]*>)|<(?=[A-Za-z/!?])",
    re.DOTALL | re.MULTILINE,
)


class Report:
    """All that a report says, whichever form it is written in."""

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


def play_report(source: ExportSource) -> Export:
    """Give it the players' view, since it leaves no secret out by itself."""
    source.progress(0, 2)
    report = Report(source)
    stem = file_stem(source.options.called or report.title)
    source.progress(1, 2)
    remarks: list[str] = []
    if source.options.form == "html":
        files = {f"{stem}-report.html": _as_html(report).encode()}
    else:
        text, pictures = _as_markdown(report, stem, remarks.append)
        if source.options.form == "bbcode":
            files = {f"{stem}-report.txt": to_bbcode(text).encode(), **pictures}
            remarks.append("BBCode holds no pictures. Attach each where the report names it.")
        else:
            files = {f"{stem}-report.md": text.encode(), **pictures}
    source.progress(2, 2)
    return Export(files, tuple(remarks))


def _some_names(names: list[str]) -> str:
    others = names[_MOST_EXTRAS:]
    return listing([*names[:_MOST_EXTRAS], count(len(others), "other")] if others[1:] else names)


def _abridged(stops: list[str]) -> list[str]:
    half = _MOST_STOPS_NAMED // 2
    return stops if len(stops) <= _MOST_STOPS_NAMED else [*stops[:half], "…", *stops[-half:]]


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("farlane.publish.report"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["markdown"] = to_html
    templates.tests["prose"] = lambda part: isinstance(part, Prose)
    return templates


def _as_html(report: Report) -> str:
    template = _templates().get_template("report.html")
    return template.render(
        report=report,
        map=Markup(report.map.svg()),
        on_screen=Markup(map_style("screen")),
        on_paper=Markup(map_style("paper")),
        pictures={key: data_url(*picture) for key, picture in report.pictures.items()},
    )


def _as_markdown(report: Report, stem: str, remark: Remark) -> tuple[str, dict[str, bytes]]:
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
