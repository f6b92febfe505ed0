"""The whole campaign as a typeset book."""

from collections.abc import Iterator

from farlane.draw.export import Tile, neighbour_labels, tiles_of
from farlane.errors import Refusal
from farlane.formats.export_source import Export, ExportSource
from farlane.publish.pdf.book_places import BookPlaces
from farlane.publish.pdf.drawings import ChartDrawings, cover_drawing
from farlane.publish.pdf.typesetter import Data, Typesetter, notes_data
from farlane.publish.sheets import roles, signed
from farlane.rulebook.book import Rulebook
from farlane.rules.engine.game import Game
from farlane.rules.melee.attacks import weapon_named
from farlane.wording import capitalised, count, folded
from farlane.world.chart import Place
from farlane.world.crew import SKILLS, STATS, Item, Member, Rival, Rumour
from farlane.world.money import LedgerEntry, Unit
from farlane.world.sea import Sailing

MOST_LEDGER_LINES = 200
_SUMS = {"credits": "Credits", "debt": "Debt", "ship_debt": "Owed on the ship"}


def _members_data(game: Game) -> list[Data]:
    crew = sorted(game.records.all(Member), key=lambda member: (member.dead, not member.leader))
    return [_member(member, game.book) for member in crew]


def _member(member: Member, book: Rulebook) -> Data:
    about = {
        "Species": member.species,
        "Class": member.calling,
        "Background": member.background,
        "Motivation": member.motivation,
    }
    weapons = (weapon_named(name, book) for name in member.weapons)
    return {
        "name": member.name,
        "roles": roles(member),
        "about": [
            {"name": title, "text": text, "secret": title.lower() in member.withheld}
            for title, text in about.items()
            if text
        ],
        "stats": [[capitalised(stat), _figure(getattr(member, stat))] for stat in STATS],
        "skills": [[capitalised(skill), _figure(getattr(member, skill))] for skill in SKILLS],
        "stamina": member.stamina,
        "experience": member.experience,
        "weapons": [
            [w.name, f"{w.damage.text}, {'ranged' if w.ranged else 'melee'}"] for w in weapons
        ],
        "gear": [[name, ""] for name in (*member.gear, *["Shield"] * member.shield)],
        "remarks": notes_data(member),
    }


def _figure(number: int) -> str:
    return str(number).replace("-", "−")


def _ship_data(game: Game) -> Data:
    ship, book = game.ship, game.book
    facts = {
        "Type": ship.type,
        **_means_of_travel(game),
        "Traits": ", ".join(ship.traits),
        "Adrift near" if game.adrift else "Now at": game.name_at(game.position.spot),
    }
    return {
        "name": ship.name,
        "facts": [[title, text] for title, text in facts.items() if text],
        "hull": ship.hull,
        "base-hull": ship.base_hull,
        "components": [
            {
                "name": fitted.name,
                "working": fitted.working,
                "text": part.text if (part := book.part_named(fitted.name)) else "",
            }
            for fitted in ship.components
        ],
        "remarks": notes_data(ship),
    }


def _means_of_travel(game: Game) -> dict[str, str]:
    if sailing := game.records.get(Sailing):
        return {
            "Vessel": capitalised(sailing.vessel)
            * (folded(sailing.vessel) != folded(game.ship.type)),
            "Rowers": capitalised(sailing.hands),
            "Provisions": count(sailing.provisions, "day"),
            "Out without rest": count(sailing.days_out, "day"),
        }
    damage = game.ship.drive_damage
    return {"Drive": capitalised(game.ship.drive) + f", damage {damage}" * bool(damage)}


def _company_data(game: Game) -> Data:
    company, unit, records = game.company, game.book.unit, game.records
    sums = [[title, unit.figure(getattr(company, key))] for key, title in _SUMS.items()]
    return {
        "sums": [*sums, ["Story points", str(company.story_points)]],
        "stash": [
            _thing(item, item.name + " (broken)" * item.broken, _use(item, game.book))
            for item in records.all(Item)
        ],
        "rivals": [
            _thing(rival, rival.name + ", a pirate" * rival.pirate, rival.grudge)
            for rival in records.all(Rival)
        ],
        "rumours": [_thing(rumour, "", rumour.text) for rumour in records.all(Rumour)],
        "remarks": notes_data(company),
    }


def _use(item: Item, book: Rulebook) -> str:
    gear = book.gear_named(item.name)
    return gear.text if gear else ""


def _thing(record: Item | Rival | Rumour, name: str, text: str) -> Data:
    secret = record.hidden or "grudge" in record.withheld
    return {"name": name, "text": text, "secret": secret, "remarks": notes_data(record)}


def _ledger_data(entries: list[LedgerEntry], unit: Unit) -> list[list[str]]:
    """The latest lines, each with the credits then in hand."""
    rows, balance = [], 0
    for entry in entries:
        balance += entry.credits
        changes = (signed(entry.credits, unit), signed(entry.debt + entry.ship_debt, unit))
        in_hand = unit.figure(balance).replace("-", "−")
        rows.append([str(entry.turn), f"{entry.day:,}", entry.reason, *changes, in_hand])
    return rows[-MOST_LEDGER_LINES:]


# A book of this many takes Typst about 1.4 GB.
MOST_PLACES = 600
MOST_SHEETS = 60
_MOST_LAVISH_PLACES = 120
_STEPS_PER_PLACE = 5  # one to write its entry, and the rest to typeset it
_PLACES_PER_TICK = 24
# In points: the page's margins, a chart page's heading, and a row of the legend.
_SIDE, _TOP, _FOOT = 48, 64, 54
_HEADING = 62
_LEGEND_ROW = 15
_REMEDY = "Print the map as a PDF, which has no such limit, and export the places as Markdown."


def book(material: ExportSource) -> Export:
    game, press = material.game, Typesetter(material)
    places = len(game.records.corners(Place, game.chart.box.grown(1)))
    if places > MOST_PLACES:
        raise Refusal(
            f"A book holds up to {MOST_PLACES} places, and this chart has {places:,}. {_REMEDY}"
        )
    plates = ChartDrawings(material, press, spare=places > _MOST_LAVISH_PLACES)
    legend = plates.legend()
    width, height = press.width - 2 * _SIDE, press.height - _TOP - _FOOT - _HEADING
    scale = plates.whole.scale_to_fit(width, height - _LEGEND_ROW * (len(legend) // 3 + 2))
    tiles = _tiles(plates, width, height) if scale < plates.readable * 0.9 else []
    gazetteer = BookPlaces(game, plates, tiles)
    steps = _STEPS_PER_PLACE * len(gazetteer.places) + 1
    entries: list[Data] = []
    for place, system in gazetteer.places:
        material.progress(len(entries), steps)
        entries.append(gazetteer.entry(place, system))
    lines = game.records.all(LedgerEntry)
    data = {
        "margins": {"x": _SIDE, "top": _TOP, "bottom": _FOOT},
        "subtitle": plates.subtitle,
        "cover": plates.keep(*cover_drawing(game)),
        "chart": plates.overview(plates.whole, scale, tiles),
        "legend": legend,
        "legend-row": _LEGEND_ROW,
        "remarks": notes_data(game.chart),
        "sheets": [_chart_page(plates, tile, tiles, width, height) for tile in tiles],
        "factions": gazetteer.factions(),
        "places": entries,
        "index": gazetteer.index(),
        "members": _members_data(game),
        "ship": _ship_data(game),
        "company": _company_data(game),
        "ledger": _ledger_data(lines, game.book.unit),
        "players": material.wishes.players,
    }
    estimates = _estimates(len(entries), steps)
    made = press.export(
        "book", data, _left_out(len(lines)), lambda: material.progress(next(estimates), steps)
    )
    material.progress(steps, steps)
    return made


def _estimates(done: float, steps: int) -> Iterator[int]:
    """Typst cannot tell how far it has got, so each tick covers a share of what is left."""
    share = min(0.5, _PLACES_PER_TICK / max(done, 1))
    while True:
        done += (steps - 1 - done) * share
        yield int(done)


def _tiles(plates: ChartDrawings, width: float, height: float) -> list[Tile]:
    tiles = tiles_of(plates.whole, width / plates.readable, height / plates.readable)
    if len(tiles) > MOST_SHEETS:
        raise Refusal(
            f"A book holds up to {MOST_SHEETS} pages of chart, and this one needs "
            f"{len(tiles):,}. {_REMEDY}"
        )
    return tiles


def _chart_page(
    plates: ChartDrawings, tile: Tile, tiles: list[Tile], width: float, height: float
) -> Data:
    view = tile.view.shared_with(plates.whole)
    chart = plates.chart(view, tile.view.scale_to_fit(width, height))
    return {"label": tile.label, "bearings": " · ".join(neighbour_labels(tile, tiles)), **chart}


def _left_out(ledger_lines: int) -> list[str]:
    older = ledger_lines - MOST_LEDGER_LINES
    if older <= 0:
        return []
    return [
        f"The ledger has its latest {MOST_LEDGER_LINES} lines, "
        f"and leaves out {count(older, 'older one')}."
    ]
