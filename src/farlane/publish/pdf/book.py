"""The whole campaign as a typeset book."""

from collections.abc import Iterator

from farlane.draw.export import Tile, neighbour_labels, tiles_of
from farlane.errors import Refusal
from farlane.formats.export_source import Export, ExportSource
from farlane.publish import sheets
from farlane.publish.faction_sheets import news_lines
from farlane.publish.files import backdrop_of
from farlane.publish.pdf.book_parts import typeset_book
from farlane.publish.pdf.book_places import MOST_PLACES_WITH_WHOLE_BRIEFS, BookPlaces
from farlane.publish.pdf.drawings import ChartDrawings, cover_drawing
from farlane.publish.pdf.typesetter import Data, Typesetter, copy_and_date, filled, notes_data
from farlane.publish.sheets import ItemLine, ListRow, MemberSheet, ShipSheet
from farlane.publish.story_sheets import PersonSheet, ThreadSheet, person_sheets, thread_sheets
from farlane.rulebook.book import Rulebook
from farlane.rules.engine.game import Game
from farlane.wording import capitalised, count, folded, listing
from farlane.world.chart import Place
from farlane.world.crew import Item
from farlane.world.money import LedgerEntry, Unit
from farlane.world.news import News
from farlane.world.records import Concealable
from farlane.world.threads import Thread

MOST_PLACES = 2000
MOST_CHART_PAGES = 120
MOST_LEDGER_LINES = 200
_MOST_PLACES_WITH_GLOWS = 120
_MOST_NEWS = 200
_MOST_PEOPLE = 200
_STEPS_PER_PLACE = 5  # one to write its entry, and the rest to typeset it
# In points: the page's margins, a chart page's heading, and a row of the legend.
_SIDE, _TOP, _FOOT = 48, 64, 54
_HEADING = 62
_LEGEND_ROW = 15
_REMEDY = (
    "Print a region, or only visited places. "
    "The map as a PDF and the Markdown export have no such limit."
)


def book(source: ExportSource) -> Export:
    game, region = source.game, source.region
    typesetter = Typesetter(source, backdrop_of(source))
    total = len(region.places if region else game.records.corners(Place, game.chart.box.grown(1)))
    if total > MOST_PLACES:
        raise Refusal(
            f"A book holds up to {MOST_PLACES:,} places, and this "
            f"{'region' if region else 'chart'} has {total:,}. {_REMEDY}"
        )
    drawings = ChartDrawings(source, typesetter, plain=total > _MOST_PLACES_WITH_GLOWS)
    legend = drawings.legend()
    width, height = typesetter.width - 2 * _SIDE, typesetter.height - _TOP - _FOOT - _HEADING
    scale = drawings.whole.scale_to_fit(width, height - _LEGEND_ROW * (len(legend) // 3 + 2))
    tiles = _tiles(drawings, width, height) if scale < drawings.readable * 0.9 else []
    places = BookPlaces(source, drawings, tiles)
    steps = _STEPS_PER_PLACE * len(places.with_systems) + 1
    entries: list[Data] = []
    for place, system in places.with_systems:
        source.progress(len(entries), steps)
        entries.append(places.entry(place, system))
    members = sheets.leader_first(sheets.member_sheets(game))
    lines = list(sheets.ledger_lines(game))
    news = [each for each in game.records.all(News) if places.covers(each.place)]
    people = person_sheets(game, players=source.options.players)
    people = [each for each in people if places.covers(each.person.place) and not each.person.unmet]
    data = {
        **copy_and_date(source),
        "margins": {"x": _SIDE, "top": _TOP, "bottom": _FOOT},
        "subtitle": drawings.subtitle,
        "cover": drawings.add_file(*cover_drawing(drawings.printed.game)),
        "chart": drawings.overview(drawings.whole, scale, tiles),
        "legend": legend,
        "legend-row": _LEGEND_ROW,
        "remarks": notes_data(game.chart),
        "chart-pages": [_chart_page(drawings, tile, tiles, width, height) for tile in tiles],
        "factions": places.factions(),
        "news": [
            {"day": f"Day {line.day:,}", "text": line.text, "secret": not line.heard}
            for line in news_lines(game, news[-_MOST_NEWS:])
        ],
        "places": entries,
        "has-systems": any(system for _, system in places.with_systems),
        "index": places.index(),
        "members": [_member_data(sheet) for sheet in members],
        "ship": _ship_data(game, ShipSheet(game)),
        "laid-up": [_ship_data(game, sheet) for sheet in sheets.laid_up_sheets(game)],
        "company": _company_data(game),
        "threads": [_story_row(s, s.title, s.next, s.thread) for s in thread_sheets(game)],
        "people": [
            _story_row(sheet, sheet.name, "", sheet.person) for sheet in people[:_MOST_PEOPLE]
        ],
        "ledger": [_ledger_row(*line, game.book.unit) for line in lines[-MOST_LEDGER_LINES:]],
        "players": source.options.players,
    }
    written, rest = len(entries), steps - 1 - len(entries)
    pdf = typeset_book(
        typesetter, data, lambda share: source.progress(written + int(share * rest), steps)
    )
    source.progress(steps, steps)
    return typesetter.export("book", pdf, _left_out(places, len(lines), len(news), len(people)))


def _tiles(drawings: ChartDrawings, width: float, height: float) -> list[Tile]:
    tiles = tiles_of(drawings.printed, width / drawings.readable, height / drawings.readable)
    if len(tiles) > MOST_CHART_PAGES:
        raise Refusal(
            f"A book holds up to {MOST_CHART_PAGES} pages of chart, and this one needs "
            f"{len(tiles):,}. {_REMEDY}"
        )
    return tiles


def _chart_page(
    drawings: ChartDrawings, tile: Tile, tiles: list[Tile], width: float, height: float
) -> Data:
    view = tile.view.shared_with(drawings.whole)
    chart = drawings.chart(view, tile.view.scale_to_fit(width, height))
    return {"label": tile.label, "bearings": " · ".join(neighbour_labels(tile, tiles)), **chart}


def _left_out(places: BookPlaces, lines: int, news: int, people: int) -> Iterator[str]:
    if places.shortens_briefs:
        yield (
            "In a book of this size, a brief that has not been visited or edited gives only its "
            f"pitch, trouble and secret. A region of up to {MOST_PLACES_WITH_WHOLE_BRIEFS} places "
            "has them all whole, and so does the Markdown export."
        )
    if lines > MOST_LEDGER_LINES:
        older = count(lines - MOST_LEDGER_LINES, "older one")
        yield f"The ledger has its latest {MOST_LEDGER_LINES} lines, and leaves out {older}."
    if news > _MOST_NEWS:
        older = count(news - _MOST_NEWS, "older one")
        yield f"The news has its latest {_MOST_NEWS} lines, and leaves out {older}."
    if people > _MOST_PEOPLE:
        others = count(people - _MOST_PEOPLE, "other")
        yield f"The book has the {_MOST_PEOPLE} people who matter most, and leaves out {others}."


def _remark(line: ItemLine) -> str:
    return "; ".join(filter(None, (line.does, "secret" if line.item.hidden else "")))


def _member_data(sheet: MemberSheet) -> Data:
    member = sheet.member
    weapons, gear = (
        [[line.label, _remark(line)] for line in sheet.items if line.item.weapon is weapon]
        for weapon in (True, False)
    )
    return {
        "name": sheet.name,
        "roles": sheet.roles,
        "about": [
            {"name": title, "text": text, "secret": title.lower() in member.withheld}
            for title, text in sheet.about.items()
        ],
        "stats": [[title, _with_minus(score)] for title, score in sheet.stats.items()],
        "skills": [[title, _with_minus(score)] for title, score in sheet.skills.items()],
        "own_skills": [[title, _with_minus(score)] for title, score in sheet.member.skills.items()],
        "stamina": member.stamina,
        "experience": member.experience,
        "weapons": weapons,
        "gear": [*gear, ["Shield", ""]] if member.shield else gear,
        "remarks": notes_data(member),
    }


def _with_minus(number: int | str) -> str:
    return str(number).replace("-", "−")


def _ship_data(game: Game, sheet: ShipSheet) -> Data:
    ship = sheet.ship
    where = "Laid up at" if sheet.laid_up else "Adrift near" if game.adrift else "Now at"
    facts = {
        "Type": ship.type,
        **_means_of_travel(sheet),
        "Traits": ", ".join(ship.traits),
        where: sheet.place,
        "Hold": sheet.hold,
    }
    return {
        "name": ship.name,
        "facts": filled(facts),
        "hull": ship.hull,
        "base-hull": ship.base_hull,
        "components": [
            {
                "name": fitted.name,
                "working": fitted.working,
                "text": part.text if (part := game.book.part_named(fitted.name)) else "",
            }
            for fitted in ship.components
        ],
        "cargo": [
            {"name": "", "text": label, "secret": cargo.hidden, "remarks": notes_data(cargo)}
            for cargo, label in sheet.cargo
        ],
        "remarks": notes_data(ship),
    }


def _means_of_travel(sheet: ShipSheet) -> dict[str, str]:
    ship, sailing = sheet.ship, sheet.sailing
    if not sailing:
        damage = f", damage {ship.drive_damage}" if ship.drive_damage else ""
        return {"Drive": capitalised(ship.drive_words) + damage}
    same_as_type = folded(sailing.vessel) == folded(ship.type)
    return {
        "Vessel": "" if same_as_type else capitalised(sailing.vessel),
        "Rowers": "" if sheet.laid_up else capitalised(sailing.hands),
        "Provisions": count(sailing.provisions, "day"),
        "Out without rest": "" if sheet.laid_up else count(sailing.days_out, "day"),
    }


def _company_data(game: Game) -> Data:
    lists = sheets.company_lists(game)
    return {
        "title": listing(["Purse", *(each.listing.heading.lower() for each in lists)]),
        "sums": list(sheets.company_totals(game).items()),
        "lists": [
            {
                "group": each.listing.group,
                "heading": each.listing.heading,
                "rows": [_row_data(row, game.book) for row in each.rows],
            }
            for each in lists
        ],
        "remarks": notes_data(game.company),
    }


def _row_data(row: ListRow, book: Rulebook) -> Data:
    gear = book.gear_named(row.name) if isinstance(row.record, Item) else None
    text = gear.text if gear else row.text
    remarks = notes_data(row.record)
    return {"name": row.label, "text": text, "secret": row.secret, "remarks": remarks}


def _story_row(sheet: ThreadSheet | PersonSheet, name: str, lead: str, record: Concealable) -> Data:
    facts = [
        f"{fact.title}{' (secret)' if fact.secret else ''}: {fact.text.rstrip('.')}."
        for fact in sheet.all_facts
        if fact.field != "threads"
    ]
    about = record.about if isinstance(record, Thread) else ""
    if about and "about" in record.withheld:
        about = f"About (secret): {about}"
    text = " ".join(filter(None, (lead, about, *facts)))
    return {"name": name, "text": text, "secret": record.hidden, "remarks": notes_data(record)}


def _ledger_row(entry: LedgerEntry, balance: int, unit: Unit) -> list[str]:
    changes = sheets.signed(entry.credits, unit), sheets.signed(entry.debt + entry.ship_debt, unit)
    in_hand = _with_minus(unit.figure(balance))
    return [str(entry.turn), f"{entry.day:,}", entry.reason, *changes, in_hand]
