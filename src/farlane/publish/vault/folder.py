"""The campaign as a folder of linked Markdown pages, which Obsidian opens as a vault."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from farlane.campaign.journal import JournalEntry
from farlane.dice.tables import Table
from farlane.draw.export import ChartExport
from farlane.formats.export_source import Export, ExportSource
from farlane.formats.markdown import (
    bullets,
    escaped,
    section,
    table,
)
from farlane.formats.tables.writer import portable, row_text
from farlane.publish import sheets
from farlane.publish.faction_sheets import NewsLine, faction_sheet, news_lines
from farlane.publish.sheets import MemberSheet
from farlane.publish.vault import pages
from farlane.publish.vault.crew import (
    laid_up_page,
    ledger_page,
    member_page,
    ship_page,
    standing_page,
)
from farlane.publish.vault.journal import turn_page
from farlane.publish.vault.pages import Links
from farlane.publish.vault.places import PlacePages
from farlane.publish.vault.story import story_page
from farlane.wording import capitalised, listing
from farlane.world.crew import Member
from farlane.world.news import News


def markdown_vault(source: ExportSource) -> Export:
    vault = _Vault(source)
    files = {vault.links.path(key): data for key, data in vault.files()}
    return Export(files, tuple(_left_out(source)))


class _Vault:
    def __init__(self, source: ExportSource) -> None:
        self._source, self._game = source, source.game
        self.links = Links()
        self._place_pages = PlacePages(self._game, self.links, source.options.players)
        self._places = self._place_pages.all
        self._crew = self._game.records.all(Member)
        self._laid_up = sheets.laid_up_sheets(self._game)
        self._standing = sheets.company_lists(self._game, "standing")
        self._tables = [t for t in self._game.book.tables.values() if t.standing == "house"]
        self._turns: dict[int, list[JournalEntry]] = {}
        self._pictures: dict[str, tuple[str, bytes]] = {}
        for entry in source.story():
            self._turns.setdefault(entry.turn, []).append(entry)
            found = ((prose.picture, source.picture(prose.picture)) for prose in entry.prose)
            self._pictures |= {key: picture for key, picture in found if picture}
        self._news = news_lines(self._game, self._game.records.all(News))
        self._name_files()

    def _name_files(self) -> None:
        add = self.links.add
        add("index", "Index")
        add("ledger", "Ledger")
        add("story", "Threads and people")
        headings = (each.listing.heading.lower() for each in self._standing)
        add("standing", capitalised(listing(headings)))
        if self._news:
            add("news", "News")
        add("chart", "Chart", suffix=".svg")
        for turn in self._turns:
            add(("turn", turn), f"Turn {turn}" if turn else "The beginning", "Journal")
        for number, (key, (media_type, _)) in enumerate(self._pictures.items(), 1):
            suffix = media_type.replace("image/", ".")
            add(("picture", key), f"Picture {number}", "Pictures", suffix)
        for place in self._places:
            add(pages.key_of(place), place.name, "Places")
        for faction in self._place_pages.factions:
            add(pages.key_of(faction), faction.name, "Factions")
        for member in self._crew:
            add(pages.key_of(member), member.name, "Crew")
        add("ship", self._game.ship.name, "Crew")
        for sheet in self._laid_up:
            add(pages.key_of(sheet.ship), sheet.ship.name, "Crew")
        for each in self._tables:
            add(("table", each.name), each.title, "Tables")

    def files(self) -> Iterator[tuple[Hashable, bytes]]:
        source, game, links, place_pages = self._source, self._game, self.links, self._place_pages
        yield "index", self._index()
        backdrop = source.picture(game.chart.backdrop)
        yield "chart", ChartExport(game, overlay=source.overlay, backdrop=backdrop).svg()
        for done, place in enumerate(self._places):
            source.progress(done, len(self._places))
            yield pages.key_of(place), place_pages.place_page(place)
        for faction in place_pages.factions:
            sheet = faction_sheet(game, faction, source.options.players)
            yield pages.key_of(faction), place_pages.faction_page(faction, sheet)
        if self._news:
            yield "news", _news_page(self._news)
        for member in self._crew:
            yield (
                pages.key_of(member),
                member_page(game, MemberSheet(game, member), links.to("ship")),
            )
        crew = [links.to(pages.key_of(member)) for member in self._crew]
        yield "ship", ship_page(game, place_pages.name_at(game.position.spot), crew)
        for other in self._laid_up:
            yield pages.key_of(other.ship), laid_up_page(game, other)
        yield "ledger", ledger_page(game)
        yield "story", story_page(game, links.title("story"), source.options.players)
        yield "standing", standing_page(links.title("standing"), self._standing)
        for turn, entries in self._turns.items():
            yield ("turn", turn), turn_page(entries, links, place_pages, source.options.dice)
        yield from ((("picture", key), data) for key, (_, data) in self._pictures.items())
        for each in self._tables:
            key = ("table", each.name)
            yield key, _table_page(each, game.book.tables, links.path(key))

    def _index(self) -> bytes:
        game, links, clock = self._game, self.links, self._game.clock
        where = self._place_pages.name_at(game.position.spot, top=True)
        ours = (*self._crew, *(sheet.ship for sheet in self._laid_up))
        audience = "players" if self._source.options.players else "referee"
        return pages.page(
            game.chart.name,
            {"type": "campaign", "for": audience, "day": clock.day, "turn": clock.turn},
            f"Day {clock.day:,}, turn {clock.turn:,}. {links.to('ship', top=True)} is at {where}.",
            f"!{links.to('chart', top=True)}",
            section(
                "Crew",
                self._listed([*map(pages.key_of, ours), "ledger", "standing", "story"]),
            ),
            section("Journal", self._listed(("turn", turn) for turn in self._turns)),
            section("Factions", self._listed(map(pages.key_of, self._place_pages.factions))),
            section("News", self._listed(["news"] if self._news else [])),
            section("Tables", self._listed(("table", each.name) for each in self._tables)),
            pages.notes_section(game.chart),
            section("Places", self._place_pages.table()),
        )

    def _listed(self, keys: Iterable[Hashable]) -> str:
        return bullets(self.links.to(key, top=True) for key in keys)


def _news_page(lines: list[NewsLine]) -> bytes:
    def listed(heard: bool) -> str:
        return pages.facts([(f"Day {n.day:,}", n.text) for n in lines if n.heard == heard])

    return pages.page("News", {"type": "news"}, listed(True), pages.for_referee(listed(False)))


def _left_out(source: ExportSource) -> Iterator[str]:
    yield "The vault has no undo history, rules or fight in progress, and cannot be loaded back."
    if source.options.players:
        yield "The players' vault has no secrets or tables."
    else:
        yield "Only your own tables are in it, with their effects as words for you to apply."


def _table_page(own: Table, tables: Mapping[str, Table], path: str) -> bytes:
    """In the form that Obsidian's Dice Roller plug-in rolls."""
    formula, rows = portable(own)
    cells = (
        [str(low) if low == high else f"{low}-{high}", row_text(row, tables, escaped, escaped)]
        for low, high, row in rows
    )
    return pages.page(
        own.title,
        {"type": "table", "tags": ["table"]},
        f"`dice: [[{PurePosixPath(path).stem}^table]]`",
        table([f"dice: {formula}", "Result"], cells),
        "^table",
        escaped(own.credit),
    )
