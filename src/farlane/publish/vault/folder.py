"""The campaign as a folder of linked Markdown pages, which Obsidian opens as a vault."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from farlane.campaign.journal import JournalEntry, Prose
from farlane.dice.play import Line
from farlane.dice.tables import Table
from farlane.draw.export import ChartExport
from farlane.formats.export_source import Export, ExportSource
from farlane.formats.markdown import (
    bullets,
    escaped,
    joined,
    paragraphs,
    safe_markdown,
    section,
    table,
)
from farlane.formats.tables.writer import portable, row_text
from farlane.publish import sheets
from farlane.publish.faction_sheets import NewsLine, faction_sheet, news_lines
from farlane.publish.sheets import CompanyList, ItemLine, MemberSheet, ShipSheet
from farlane.publish.vault import pages
from farlane.publish.vault.pages import Links
from farlane.publish.vault.places import PlacePages
from farlane.publish.vault.story import story_page
from farlane.rules.engine.game import Game
from farlane.wording import capitalised, listing
from farlane.world.crew import SKILLS, STATS, Member
from farlane.world.news import News
from farlane.world.records import Concealable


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
                _member_page(game, MemberSheet(game, member), links.to("ship")),
            )
        crew = [links.to(pages.key_of(member)) for member in self._crew]
        yield "ship", _ship_page(game, place_pages.name_at(game.position.spot), crew)
        for other in self._laid_up:
            yield pages.key_of(other.ship), _laid_up_page(game, other)
        yield "ledger", _ledger_page(game)
        yield "story", story_page(game, links.title("story"), source.options.players)
        yield "standing", _standing_page(links.title("standing"), self._standing)
        for turn, entries in self._turns.items():
            yield ("turn", turn), _turn_page(entries, links, place_pages, source.options.dice)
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


def _member_page(game: Game, sheet: MemberSheet, ship_link: str) -> bytes:
    member = sheet.member
    properties = {"type": "member", "species": member.species, "class": member.calling}
    skipped = [*STATS, *SKILLS] if member.healing else [*STATS, *SKILLS, "healing"]
    return pages.page(
        sheet.name,
        {**properties, "tags": ["crew", "dead"] if member.dead else ["crew"]},
        f"Of the crew of {ship_link}.",
        table(list(sheet.scores), [[str(score) for score in sheet.scores.values()]]),
        pages.editable_facts(game, member, but=[*skipped, "weapons", "gear"]),
        section("Carries", *(_listed_thing(line.item, _item_words(line)) for line in sheet.items)),
        pages.notes_section(member),
    )


def _ship_page(game: Game, place_link: str, crew_links: list[str]) -> bytes:
    sheet = ShipSheet(game)
    ship = sheet.ship
    carried = sheets.company_lists(game, "carried")
    return pages.page(
        ship.name,
        {"type": "ship", "hull": ship.hull},
        f"Now at {place_link}.",
        *_ship_sections(game, sheet),
        section("Crew", bullets(crew_links)),
        *(section(each.listing.heading, *_rows(each)) for each in carried),
        pages.notes_section(ship),
    )


def _laid_up_page(game: Game, sheet: ShipSheet) -> bytes:
    return pages.page(
        sheet.ship.name,
        {"type": "ship", "hull": sheet.ship.hull, "tags": ["laid-up"]},
        f"Laid up at {escaped(sheet.place)}.",
        *_ship_sections(game, sheet),
        pages.notes_section(sheet.ship),
    )


def _ship_sections(game: Game, sheet: ShipSheet) -> list[str]:
    skipped = ["place"] if game.chart.kind == "void" else ["place", "drive", "drive_damage"]
    held = (_listed_thing(cargo, f"- {escaped(label)}") for cargo, label in sheet.cargo)
    return [
        pages.editable_facts(
            game, sheet.ship, skipped if sheet.sailing else [*skipped, "provisions"]
        ),
        section("Components", bullets(map(escaped, sheet.components))),
        section("Hold", f"{sheet.hold}.", *held),
    ]


def _standing_page(title: str, lists: list[CompanyList]) -> bytes:
    sections = (section(each.listing.heading, *_rows(each) or ["None yet."]) for each in lists)
    return pages.page(title, {"type": "rivals"}, *sections)


def _rows(listed: CompanyList) -> list[str]:
    blocks = []
    for row in listed.rows:
        withheld = row.secret and not row.record.hidden
        text = "" if withheld else row.text
        if row.name and listed.listing.group == "standing":
            words = joined(f"### {escaped(row.name)}", paragraphs(text))
        else:
            words = f"- {escaped(': '.join(filter(None, (row.label, text))))}"
        secret = pages.for_referee(paragraphs(row.text)) if withheld else ""
        blocks.append(_listed_thing(row.record, joined(words, secret)))
    return blocks


def _item_words(line: ItemLine) -> str:
    return f"- {escaped(f'{line.label} ({line.does})' if line.does else line.label)}"


def _listed_thing(record: Concealable, words: str) -> str:
    whole = joined(words, pages.fields_and_notes(record))
    return pages.for_referee(whole) if record.hidden else whole


def _ledger_page(game: Game) -> bytes:
    unit, rows = game.book.unit, []
    for entry, balance in sheets.ledger_lines(game):
        debts = sheets.signed(entry.debt, unit), sheets.signed(entry.ship_debt, unit)
        money = sheets.signed(entry.credits, unit), unit.figure(balance), *debts
        rows.append([str(entry.turn), str(entry.day), escaped(entry.reason), *money])
    return pages.page(
        "Ledger",
        {"type": "ledger", "credits": unit.number(game.company.credits)},
        pages.facts(sheets.company_totals(game).items()),
        table(["Turn", "Day", "Reason", "Credits", "Balance", "Debt", "Ship debt"], rows),
        pages.notes_section(game.company),
    )


def _turn_page(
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
