"""A sector as Traveller Map's tab file and metadata XML."""

from collections.abc import Iterator, Sequence

from farlane.errors import Refusal
from farlane.file_names import safe_stem
from farlane.formats.lines import tidy
from farlane.formats.material import Export, Material
from farlane.formats.sheets import heading_key, split
from farlane.formats.traveller import fields
from farlane.formats.traveller.fields import SECTOR_COLUMNS, SECTOR_ROWS
from farlane.formats.traveller.metadata_writing import allegiance_codes, metadata_xml
from farlane.formats.traveller.profiling import UNKNOWN, Profiler, counts
from farlane.rulebook.standard_pack import standard
from farlane.wording import count
from farlane.world.chart import Chart, Faction, Place, Route
from farlane.world.systems import System

# The site takes a file for the tab form only if a line has nine tabs, so these are always there.
_ALWAYS = (
    *("Hex", "Name", "UWP", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars"),
    *("{Ix}", "(Ex)", "[Cx]", "Nobility", "W"),
)
_ZONES = {"none": "", "amber": "A", "red": "R"}
_MARKS = {"system": [], "nebula": [fields.ANOMALY, fields.NEBULA], "anomaly": [fields.ANOMALY]}

Cells = dict[str, str]


def traveller_sector(material: Material) -> Export:
    game, chart = material.game, material.game.chart
    if chart.kind != "void":
        raise Refusal(
            "Traveller Map holds only sectors of stars in hexes, and this chart is not one. "
            "Export it as Markdown or for Foundry."
        )
    places = sorted(game.records.all(Place), key=lambda place: place.spot)
    factions = [faction for faction in game.records.all(Faction) if faction.territory]
    codes = allegiance_codes(factions, {place.imported.get("Allegiance", "") for place in places})
    rows = list(_rows(material, places, factions, codes))
    stem = safe_stem(chart.name)
    files = {
        f"{stem}.tab": _tab_file(chart, places, rows),
        f"{stem}.xml": metadata_xml(chart, game.records.all(Route), factions, codes),
    }
    return Export(files, tuple(_left_out(chart, places, rows)))


def _rows(
    material: Material, places: list[Place], factions: list[Faction], codes: dict[int, str]
) -> Iterator[Cells]:
    # The players have no tables, but the standard ones are no secret.
    profiler = Profiler(material.game.book.tables or standard().tables)
    owners = {spot: faction for faction in reversed(factions) for spot in faction.territory}
    for done, place in enumerate(places):
        material.progress(done, len(places))
        system = material.game.records.get(System, place.id) if place.kind == "system" else None
        cells = {
            **place.imported,
            **_of_place(place, system),
            **_of_system(place, system, profiler),
        }
        owner = owners.get(place.spot)
        if owner and owner.id in codes:
            cells["Allegiance"] = codes[owner.id]
        elif "UWP" not in place.imported and "Allegiance" not in place.imported:
            cells["Allegiance"] = owner.imported.get("Allegiance", "Na") if owner else "Na"
        own = {name: text for name, text in place.fields.items() if _is_free(name)}
        yield own | cells


def _is_free(heading: str) -> bool:
    standing = fields.HEADINGS.get(key := heading_key(heading), "")
    return bool(key) and key != heading_key(standing)


def _of_place(place: Place, system: System | None) -> Cells:
    filed = place.imported
    cells = {"Hex": fields.hex_label(place.spot), "Name": place.name}
    if place.name in (f"Unnamed {cells['Hex']}", tidy(filed.get("Name", ""))) and "Name" in filed:
        cells["Name"] = filed["Name"]
    if place.zone != fields.zone(filed.get("Zone", "")):
        cells["Zone"] = _ZONES[place.zone]
    chosen = system is not None and any(star.locked for star in system.stars)
    said = fields.stars(filed.get("Stars", ""))
    if place.stars != said and (said or chosen or "UWP" not in filed):
        cells["Stars"] = " ".join(place.stars)
    if place.kind != fields.kind(filed.get("Remarks", "")):
        remarks = [
            word for word in filed.get("Remarks", "").split() if word not in _MARKS["nebula"]
        ]
        cells["Remarks"] = " ".join(remarks + _MARKS.get(place.kind, [fields.ANOMALY]))
    return cells


def _of_system(place: Place, system: System | None, profiler: Profiler) -> Cells:
    filed = place.imported
    if system is None:
        return {"UWP": filed.get("UWP", UNKNOWN), "PBG": filed.get("PBG", "" if filed else "???")}
    unsaid = "" if "UWP" in filed else None
    pbg, worlds = counts(system, filed.get("PBG", unsaid), filed.get("W", unsaid))
    return {"UWP": profiler.profile(system, filed.get("UWP")), "PBG": pbg, "W": worlds}


def _tab_file(chart: Chart, places: Sequence[Place], rows: Sequence[Cells]) -> bytes:
    filed = [heading for place in places if "UWP" in place.imported for heading in place.imported]
    # A line that opens with # is a comment, so a name must not come first.
    first = [] if filed[:1] == ["Sector"] else ["Hex"]
    headings = [*dict.fromkeys([*first, *filed, *_ALWAYS, *(key for row in rows for key in row)])]
    lines = [_line(headings), *(_line([row.get(key, "") for key in headings]) for row in rows)]
    comments = chart.imported.get("Comments", "").splitlines()
    return "".join(f"{line}\r\n" for line in [*comments, *lines]).encode()


def _line(cells: Sequence[str]) -> str:
    return "\t".join(map(_cell, cells))


def _cell(text: str) -> str:
    """The form has no escapes, and a spreadsheet would take some quotation marks for its own."""
    cell = " ".join(text.replace("\t", " ").splitlines()).strip()
    if cell.startswith('"') and (split(cell, "\t") != [cell] or cell.count('"') % 2):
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
    if wonders := sum(place.kind != "system" for place in places):
        yield f"Nebulae and anomalies ({wonders:,}) are only named, and marked as anomalies."
    if unknown := sum(
        "?" in row["UWP"] and place.kind == "system" and "?" not in place.imported.get("UWP", "")
        for place, row in zip(places, rows, strict=True)
    ):
        yield f"The profile has a ? for {count(unknown, 'world')}, where no digit is known to fit."
    if hidden := sum(place.hidden or place.unexplored for place in places):
        yield f"The file cannot hide anything, so it shows {count(hidden, 'secret place')}."
    if any(not _is_free(name) for place in places for name in place.fields):
        yield "Custom fields that are named like the file's own columns are left out."
