"""Write a sector as Traveller Map's tab file and metadata XML."""

from collections.abc import Iterator, Mapping, Sequence

from farlane.dice.tables import Table
from farlane.errors import Refusal
from farlane.file_names import safe_stem
from farlane.formats.export_source import Export, ExportSource
from farlane.formats.spreadsheet import heading_key, split_cells
from farlane.formats.text import tidy
from farlane.formats.traveller import fields
from farlane.formats.traveller.fields import DIGITS, PROFILE, SECTOR_COLUMNS, SECTOR_ROWS
from farlane.formats.traveller.metadata import allegiance_codes, metadata_xml
from farlane.rulebook.standard_pack import standard
from farlane.wording import count
from farlane.world.chart import Chart, Faction, Place, Route
from farlane.world.systems import MOST_ORBITS, Body, Society, System
from farlane.worldgen.tagged_tables import TaggedTable
from farlane.worldgen.traits import PHYSICAL, SOCIAL

# The site takes a file for the tab form only if a line has nine tabs, so these are always there.
_ALWAYS = (
    *("Hex", "Name", "UWP", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars"),
    *("{Ix}", "(Ex)", "[Cx]", "Nobility", "W"),
)
_ZONES = {"none": "", "amber": "A", "red": "R"}
_MARKS = {"system": [], "nebula": [fields.ANOMALY, fields.NEBULA], "anomaly": [fields.ANOMALY]}

Cells = dict[str, str]


def traveller_sector(source: ExportSource) -> Export:
    game, chart = source.game, source.game.chart
    if chart.kind != "void":
        raise Refusal(
            "Traveller Map holds only sectors of stars in hexes, and this chart is not one. "
            "Export it as Markdown or for Foundry."
        )
    places = sorted(game.records.all(Place), key=lambda place: place.spot)
    factions = [faction for faction in game.records.all(Faction) if faction.territory]
    codes = allegiance_codes(factions, {place.imported.get("Allegiance", "") for place in places})
    rows = list(_rows(source, places, factions, codes))
    stem = safe_stem(chart.name)
    files = {
        f"{stem}.tab": _tab_file(chart, places, rows),
        f"{stem}.xml": metadata_xml(chart, game.records.all(Route), factions, codes),
    }
    return Export(files, tuple(_left_out(chart, places, rows)))


def _rows(
    source: ExportSource, places: list[Place], factions: list[Faction], codes: dict[int, str]
) -> Iterator[Cells]:
    # The players have no tables, but the standard ones are no secret.
    writer = _ProfileWriter(source.game.book.tables or standard().tables)
    owners = {spot: faction for faction in reversed(factions) for spot in faction.territory}
    for done, place in enumerate(places):
        source.progress(done, len(places))
        system = source.game.records.get(System, place.id) if place.kind == "system" else None
        cells = place.imported | _place_cells(place, system) | _system_cells(place, system, writer)
        owner = owners.get(place.spot)
        if owner and owner.id in codes:
            cells["Allegiance"] = codes[owner.id]
        elif "UWP" not in place.imported and "Allegiance" not in place.imported:
            cells["Allegiance"] = owner.imported.get("Allegiance", "Na") if owner else "Na"
        own = {name: text for name, text in place.fields.items() if _is_custom_heading(name)}
        yield own | cells


def _is_custom_heading(heading: str) -> bool:
    standard_name = fields.HEADINGS.get(key := heading_key(heading), "")
    return bool(key) and key != heading_key(standard_name)


def _place_cells(place: Place, system: System | None) -> Cells:
    imported = place.imported
    cells = {"Hex": fields.hex_label(place.spot), "Name": place.name}
    as_read = (f"Unnamed {cells['Hex']}", tidy(imported.get("Name", "")))
    if "Name" in imported and place.name in as_read:
        cells["Name"] = imported["Name"]
    if place.zone != fields.zone(imported.get("Zone", "")):
        cells["Zone"] = _ZONES[place.zone]
    chosen = system is not None and any(star.locked for star in system.stars)
    said = fields.stars(imported.get("Stars", ""))
    if place.stars != said and (said or chosen or "UWP" not in imported):
        cells["Stars"] = " ".join(place.stars)
    written = imported.get("Remarks", "")
    if place.kind != fields.kind(written):
        remarks = [word for word in written.split() if word not in _MARKS["nebula"]]
        cells["Remarks"] = " ".join(remarks + _MARKS.get(place.kind, [fields.ANOMALY]))
    return cells


def _system_cells(place: Place, system: System | None, writer: "_ProfileWriter") -> Cells:
    imported = place.imported
    if system is None:
        pbg = imported.get("PBG", "" if imported else "???")
        return {"UWP": imported.get("UWP", _UNKNOWN), "PBG": pbg}
    missing = "" if "UWP" in imported else None
    pbg, worlds = _pbg_and_worlds(system, imported.get("PBG", missing), imported.get("W", missing))
    return {"UWP": writer.profile(system, imported.get("UWP")), "PBG": pbg, "W": worlds}


def _tab_file(chart: Chart, places: Sequence[Place], rows: Sequence[Cells]) -> bytes:
    imported = [key for place in places if "UWP" in place.imported for key in place.imported]
    # A line that opens with # is a comment, so a name must not come first.
    first = [] if imported[:1] == ["Sector"] else ["Hex"]
    headings = dict.fromkeys([*first, *imported, *_ALWAYS, *(key for row in rows for key in row)])
    table = [list(headings), *([row.get(key, "") for key in headings] for row in rows)]
    lines = ("\t".join(map(_cell, cells)) for cells in table)
    comments = chart.imported.get("Comments", "").splitlines()
    return "".join(f"{line}\r\n" for line in [*comments, *lines]).encode()


def _cell(text: str) -> str:
    """The form has no escapes, and a spreadsheet would take some quotation marks for its own."""
    cell = " ".join(text.replace("\t", " ").splitlines()).strip()
    if cell.startswith('"') and (split_cells(cell, "\t") != [cell] or cell.count('"') % 2):
        return "“" + cell[1:].replace('"', "”", 1)
    return cell


def _left_out(chart: Chart, places: Sequence[Place], rows: Sequence[Cells]) -> Iterator[str]:
    yield (
        "A sector file has one line for each system, so its other worlds, descriptions, notes, "
        "pirates and wormholes are left out, with the crew, the ship and the journal."
    )
    if outside := sum(p.spot.x > SECTOR_COLUMNS or p.spot.y > SECTOR_ROWS for p in places):
        yield (
            f"Traveller Map's sectors end at hex 3240, and the file has {count(outside, 'place')} "
            "beyond that. Farlane reads those lines back, but the site needs them taken out."
        )
    if chart.columns < SECTOR_COLUMNS or chart.rows < SECTOR_ROWS:
        yield "The file cannot give the chart's size, so it fills a corner of a 32 × 40 sector."
    if starless := sum(place.kind != "system" for place in places):
        yield f"Nebulae and anomalies ({starless:,}) are only named, and marked as anomalies."
    if unknown := sum(
        "?" in row["UWP"] and place.kind == "system" and "?" not in place.imported.get("UWP", "")
        for place, row in zip(places, rows, strict=True)
    ):
        yield f"The profile has a ? for {count(unknown, 'world')}, where no digit is known to fit."
    if hidden := sum(place.hidden or place.unexplored for place in places):
        yield f"The file cannot hide anything, so it shows {count(hidden, 'secret place')}."
    if any(not _is_custom_heading(name) for place in places for name in place.fields):
        yield "Custom fields that are named like the file's own columns are left out."


_UNKNOWN = "???????-?"

# In the order of a profile's digits. The blank stands for its hyphen.
_TRAITS = ("port", "size", "atmosphere", "water", "population", "government", "law", "", "age")
_TABLES = {trait.key: trait.table for trait in (*PHYSICAL["terrestrial"], *SOCIAL)}
_NO_ONE = {"port": "X", "population": "0", "government": "0", "law": "0", "age": "0"}
_UNLISTED = {"Crushing": "F"}  # the profile's "unusual"
_LEVELS = "147ACG"  # a tech digit for each level, where the age is the user's own words


class _ProfileWriter:
    """Writes a world's UWP. A file's own digits stay wherever they are still true."""

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._tables = {
            key: TaggedTable(tables[_TABLES[key]], tables)
            for key in _TRAITS
            if key and _TABLES[key] in tables
        }

    def profile(self, system: System, imported: str | None) -> str:
        """``imported`` is None for a world that no file gave a profile."""
        world = system.main_world
        if imported is None:
            return "".join(self._digits(world, key)[:1] or "?" for key in _TRAITS)
        written = imported if PROFILE.fullmatch(imported) else _UNKNOWN
        unpeopled = written[4] == "0" and written[8] in "0?"
        revised = "".join(
            digit
            if unpeopled and key in _NO_ONE and not world.society
            else self._revised(world, key, digit)
            for key, digit in zip(_TRAITS, written, strict=True)
        )
        return imported if revised == written else revised

    def _revised(self, world: Body, key: str, digit: str) -> str:
        digits = self._digits(world, key)
        if digit == "?" or (key and digit not in self._all_digits(key)):
            # A gap in the file is filled only by what the user chose, not by what was rolled.
            part = world.society if key in _NO_ONE else world
            chosen = part is not None and key in part.locked
            return digits[0] if digits and chosen else digit
        return digit if digit in digits or not digits else digits[0]

    def _all_digits(self, key: str) -> str:
        entries = self._tables[key].rows if key in self._tables else ()
        return "".join(str(entry.facts.get("profile", "")) for entry in entries)

    def _digits(self, world: Body, key: str) -> str:
        """Those that agree with the trait, the most typical first."""
        if not key:
            return "-"
        part: Body | Society | None = world.society if key in _NO_ONE else world
        if part is None or not (world.size or key in _NO_ONE):
            return _NO_ONE.get(key, "0")
        text, table = getattr(part, key), self._tables.get(key)
        listed = str(table.read(text, part.rows).facts.get("profile", "")) if table and text else ""
        if not listed and key == "age" and isinstance(part, Society):
            return _LEVELS[min(max(part.tech_level, 0), 5)]
        return _typical_first(listed, key) or _UNLISTED.get(text, "")


def _typical_first(digits: str, key: str) -> str:
    if key == "atmosphere" and digits == "479":  # tainted and thin, ordinary or dense
        return "749"
    few = len(digits) < 3 or (key == "water" and len(digits) > 6)
    middle = 0 if few or key not in ("size", "water") else (len(digits) - 1) // 2
    return digits[middle:] + digits[:middle]


def _pbg_and_worlds(system: System, pbg: str | None, worlds: str | None) -> tuple[str, str]:
    """The PBG and W fields, from the file's where it had them."""
    kinds = [orbit.kind for orbit in system.orbits if orbit.number != system.main_orbit]
    belts, giants = kinds.count("belt"), kinds.count("gas giant")
    found = "1" if system.society else "0", DIGITS[min(belts, 15)], DIGITS[min(giants, 15)]
    if pbg is None:
        pbg = "".join(found)
    elif len(pbg) == 3:
        pairs = zip(pbg[1:], found[1:], strict=True)
        pbg = pbg[0] + "".join(now if was in DIGITS[:16] else was for was, now in pairs)
    # A file may count fewer worlds than it has belts and giants.
    counted = worlds is not None and worlds.isascii() and worlds.isdigit() and len(worlds) < 4
    fewest = 1 + belts + giants
    stale = counted and len(system.orbits) != min(max(int(worlds or 0), fewest), MOST_ORBITS)
    return pbg, str(len(system.orbits)) if worlds is None or stale else worlds
