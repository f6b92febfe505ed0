"""Write a sector as Traveller Map's tab file and metadata XML."""

import re
from collections.abc import Iterator, Sequence

from farlane.errors import Refusal
from farlane.file_names import safe_stem
from farlane.formats.export_source import Export, ExportSource
from farlane.formats.spreadsheet import heading_key, split_cells
from farlane.formats.text import tidy
from farlane.formats.traveller import fields
from farlane.formats.traveller.fields import DIGITS, SECTOR_COLUMNS, SECTOR_ROWS
from farlane.formats.traveller.metadata import allegiance_codes, metadata_xml
from farlane.formats.traveller.valid_values import ValidRow, is_allegiance_code, valid_row
from farlane.wording import count
from farlane.world.chart import Chart, Faction, Place, Route
from farlane.world.systems import MOST_ORBITS, System
from farlane.worldgen.profiles import ProfileWriter, profile_writer
from farlane.worldgen.trade_codes import split_remarks

# The site takes a file for the tab form only if a line has nine tabs, so these are always there.
_ALWAYS = (
    *("Hex", "Name", "UWP", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars"),
    *("{Ix}", "(Ex)", "[Cx]", "Nobility", "W"),
)
# The site would read a custom field with one of these names in place of its own column.
_READ_FIRST = ("n", "b", "z", "a", "al", "stellar")
# Values that the site reads, and that open with a sign but are no formula.
_SIGNED = {"RU": re.compile("-[0-9][0-9,]*"), "Allegiance": re.compile("--+")}
_ZONE_REMARKS = ("Da", "Pz", "Fo")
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
    codes = _allegiance_codes(places, factions)
    rows = list(_rows(source, places, factions, codes))
    stem = safe_stem(chart.name)
    files = {
        f"{stem}.tab": _tab_file(chart, places, [row.cells for row in rows]),
        f"{stem}.xml": metadata_xml(chart, game.records.all(Route), factions, codes),
    }
    return Export(files, tuple(_left_out(chart, places, rows)))


def _allegiance_codes(places: Sequence[Place], factions: Sequence[Faction]) -> dict[str, str]:
    """By name, for each faction that came from no file, and each allegiance written in full."""
    columns = [place.imported for place in places] + [faction.imported for faction in factions]
    filed = dict.fromkeys(each.get("Allegiance", "") for each in columns)
    in_full = [name for name in filed if not is_allegiance_code(name)]
    own = [faction.name for faction in factions if not faction.imported]
    return allegiance_codes([*own, *in_full], set(filed))


def _rows(
    source: ExportSource, places: list[Place], factions: list[Faction], codes: dict[str, str]
) -> Iterator[ValidRow]:
    writer = profile_writer(source.game)
    owners = {spot: faction for faction in reversed(factions) for spot in faction.territory}
    for done, place in enumerate(places):
        source.progress(done, len(places))
        system = source.game.records.get(System, place.id) if place.kind == "system" else None
        cells = place.imported | _system_cells(place, system, writer)
        cells |= _place_cells(place, system, cells.get("Remarks", ""))
        cells["Allegiance"] = _allegiance(place, owners.get(place.spot), codes)
        # Every file in today's form, and so every export, has the importance column.
        yield valid_row(_own_cells(place) | cells, legacy="{Ix}" not in place.imported)


def _allegiance(place: Place, owner: Faction | None, codes: dict[str, str]) -> str:
    if owner and not owner.imported:
        return codes[owner.name]
    written = place.imported.get("Allegiance", "")
    if "UWP" not in place.imported and "Allegiance" not in place.imported:
        written = owner.imported.get("Allegiance", "Na") if owner else "Na"
    return written if is_allegiance_code(written) else codes[written]


def _own_cells(place: Place) -> Cells:
    return {
        f"{name} (own)" if name.strip().lower() in _READ_FIRST else name: text
        for name, text in place.fields.items()
        if _is_custom_heading(name)
    }


def _is_custom_heading(heading: str) -> bool:
    standard_name = fields.HEADINGS.get(key := heading_key(heading), "")
    return bool(key) and key != heading_key(standard_name)


def _place_cells(place: Place, system: System | None, remarks: str) -> Cells:
    imported = place.imported
    cells = {"Hex": fields.hex_label(place.spot), "Name": place.name}
    as_read = (f"Unnamed {cells['Hex']}", tidy(imported.get("Name", "")))
    if "Name" in imported and place.name in as_read:
        cells["Name"] = imported["Name"]
    if place.zone != fields.zone(imported.get("Zone", "")):
        cells["Zone"] = fields.ZONE_CODES[place.zone]
        cells["Remarks"] = remarks = _without(remarks, _ZONE_REMARKS)
    chosen = system is not None and any(star.locked for star in system.stars)
    said = fields.stars(imported.get("Stars", ""))
    if place.stars != said and (said or chosen or "UWP" not in imported):
        cells["Stars"] = " ".join(place.stars)
    if place.kind != fields.kind(remarks):
        marks = _MARKS.get(place.kind, [fields.ANOMALY])
        cells["Remarks"] = " ".join([_without(remarks, _MARKS["nebula"]), *marks]).strip()
    return cells


def _without(remarks: str, unwanted: Sequence[str]) -> str:
    return " ".join(each for each in split_remarks(remarks) if each not in unwanted)


def _system_cells(place: Place, system: System | None, writer: ProfileWriter) -> Cells:
    imported = place.imported
    if system is None:
        return {}
    missing = "" if "UWP" in imported else None
    pbg, worlds = _pbg_and_worlds(system, imported.get("PBG", missing), imported.get("W", missing))
    cells = writer.columns(imported, system)
    was, now = imported.get("UWP", "")[4:5], cells["UWP"][4:5]
    if was and was != now and "0" in (was, now) and pbg[:1].isdigit():
        pbg = ("0" if now == "0" else max(pbg[0], "1")) + pbg[1:]  # settled, or abandoned
    return cells | {"PBG": pbg, "W": worlds}


def _tab_file(chart: Chart, places: Sequence[Place], rows: Sequence[Cells]) -> bytes:
    imported = [key for place in places if "UWP" in place.imported for key in place.imported]
    # A line that opens with # is a comment, so a name must not come first.
    commented = any(row.get("Sector", "").startswith("#") for row in rows)
    first = [] if imported[:1] == ["Sector"] and not commented else ["Hex"]
    headings = dict.fromkeys([*first, *imported, *_ALWAYS, *(key for row in rows for key in row)])
    lines = ("\t".join(_cell(row.get(key, ""), key) for key in headings) for row in rows)
    comments = chart.imported.get("Comments", "").replace("\t", " ").splitlines()
    top = "\t".join(map(_cell, headings))
    return "".join(f"{line}\r\n" for line in [*comments, top, *lines]).encode()


def _cell(text: str, heading: str = "") -> str:
    """The form has no escapes, and a spreadsheet would take some quotation marks for its own."""
    cell = " ".join(text.replace("\t", " ").splitlines()).strip()
    if cell.startswith('"') and (split_cells(cell, "\t") != [cell] or cell.count('"') % 2):
        return "“" + cell[1:].replace('"', "”", 1)
    return cell if heading in _SIGNED and _SIGNED[heading].fullmatch(cell) else fields.guarded(cell)


def _left_out(chart: Chart, places: Sequence[Place], rows: Sequence[ValidRow]) -> Iterator[str]:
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
        "?" in row.cells["UWP"]
        and place.kind == "system"
        and "?" not in place.imported.get("UWP", "")
        for place, row in zip(places, rows, strict=True)
    ):
        yield f"The profile has a ? for {count(unknown, 'world')}, where no digit is known to fit."
    if moved := [place.name for place, row in zip(places, rows, strict=True) if row.moved]:
        yield (
            f"For {count(len(moved), 'world')}, such as {moved[0]}, a value that the site has no "
            "code for is kept in braces among the remarks."
        )
    if hidden := sum(place.hidden or place.unexplored for place in places):
        yield f"The file cannot hide anything, so it shows {count(hidden, 'secret place')}."
    if any(not _is_custom_heading(name) for place in places for name in place.fields):
        yield "Custom fields that are named like the file's own columns are left out."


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
