"""Read a sector's worlds, routes and borders as a chart."""

import re
from collections.abc import Mapping, Sequence

from msgspec import structs

from farlane import limits
from farlane.errors import Refusal
from farlane.formats.text import TextLine, abridged, line_numbers, quoted, tidy
from farlane.formats.traveller import fields
from farlane.formats.traveller.fields import SECTOR_COLUMNS, SECTOR_ROWS
from farlane.formats.traveller.metadata import Metadata, lacks_a_name, read_factions, read_routes
from farlane.formats.traveller.msec import guess_allegiances
from farlane.formats.traveller.world_lines import UNHEADED, WorldLine, WorldLines, cut_at
from farlane.wording import count
from farlane.world.chart import Chart, Faction, Place, check_size
from farlane.world.draft import Draft
from farlane.world.hexes import Spot
from farlane.world.records import Note
from farlane.worldgen.profiles import PROFILE

_MOST_FAULTS = 200
_SMALLEST_SIDE = 10
_NAME = re.compile(r"^# ?Name: *([^(\n]+)", re.MULTILINE)
_ALLEGIANCE = re.compile(r'^# ?Alleg: *(?:[0-9]+: *)?(\S+): *"(.+)"', re.MULTILINE)
_LIKE_A_WORLD = re.compile(r"[0-9]{4}\s+[A-Z?][0-9A-Z?]{3}|[A-EX][0-9A-F]{6}-[0-9A-Z]")


def read_sector(
    listing: WorldLines, lines: Sequence[TextLine], stem: str, metadata: Metadata | None
) -> Draft:
    if cut := cut_at(listing, lines):
        raise Refusal(
            f"It is cut off: line {cut} stops part-way through a world. Get the whole file "
            "again, or finish or delete that line and end the file with a line break."
        )
    faults: list[str] = []
    places = _read_places(listing, metadata.world_names if metadata else {}, faults)
    if not places:
        cause = faults[0] if faults else "It may be cut off."
        raise Refusal(f"It has a sector's headings, but no worlds under them. {cause}")
    comments = "\n".join(line.text.rstrip(" \t,;") for line in lines if line.text[:1] == "#")
    draft = Draft(chart=_chart(listing, places, comments, stem, metadata), places=places)
    draft.report = [f"Read {count(len(places), 'world')} from {listing.form}."]
    faults += _unused_lines(listing.others)
    if metadata:
        allegiances = dict(_ALLEGIANCE.findall(comments)) | metadata.allegiances
        draft.routes = read_routes(metadata, draft.chart.box, faults)
        if metadata.from_msec:
            guess_allegiances(metadata, places, draft.chart.box)
        draft.factions = read_factions(metadata, allegiances, draft.chart.box, faults)
        routes, powers = count(len(draft.routes), "route"), count(len(draft.factions), "faction")
        draft.report.append(f"Read {routes} and the borders of {powers} from the metadata.")
        draft.report += [*_to_be_named(draft.factions), *metadata.remarks]
    draft.report += abridged(faults, _MOST_FAULTS)
    return draft


def _to_be_named(factions: Sequence[Faction]) -> list[str]:
    codes = sorted(faction.name for faction in factions if lacks_a_name(faction))
    if not codes:
        return []
    have = "has" if len(codes) == 1 else "have"
    return [
        f"{count(len(codes), 'faction')} {have} only a code, and can be named: {', '.join(codes)}."
    ]


def _chart(
    listing: WorldLines, places: list[Place], comments: str, stem: str, metadata: Metadata | None
) -> Chart:
    profiled = "UWP" in listing.headings
    least = (SECTOR_COLUMNS, SECTOR_ROWS) if profiled else (_SMALLEST_SIDE, _SMALLEST_SIDE)
    columns = max(least[0], *(place.spot.x for place in places))
    rows = max(least[1], *(place.spot.y for place in places))
    check_size(columns, rows)
    named = _NAME.search(comments)
    name = (metadata and metadata.name) or (named and tidy(named[1])) or stem
    kept = {"Comments": comments, "Metadata": metadata.unused() if metadata else ""}
    return Chart(
        name=name[: limits.NAME_CHARACTERS],
        kind="void",
        columns=columns,
        rows=rows,
        imported={key: text for key, text in kept.items() if text},
    )


def _unused_lines(others: Sequence[TextLine]) -> list[str]:
    faults, plain = [], []
    for line in others:
        if not line.text.startswith(("$", "@")) and _LIKE_A_WORLD.search(line.text):
            faults.append(
                f"Line {line.number} ({quoted(line.text)}) was left out: a world needs a hex "
                "like 0133 and a profile like B564500-B."
            )
        else:
            plain.append(line.number)
    return faults + ([f"Passed over {line_numbers(plain)}, with no world."] if plain else [])


def _read_places(
    listing: WorldLines, full_names: Mapping[Spot, str], faults: list[str]
) -> list[Place]:
    places: dict[Spot, Place] = {}
    for entry in listing.entries:
        spot = fields.read_hex(entry.fields.get("Hex", ""))
        if spot is None or min(spot) < 1:
            faults.append(_no_hex_fault(entry))
            continue
        columns = _columns(entry, spot, listing.headings)
        if spot in full_names and spot not in places:
            columns["Name"] = full_names[spot]
        place = _place(len(places) + 1, spot, columns)
        profile = place.imported.get("UWP", "")
        if spot in places:
            places[spot] = _with_second_world(places[spot], place, entry.number, faults)
            continue
        places[spot] = place
        if UNHEADED in entry.fields:
            faults.append(
                f"Line {entry.number} has more cells than there are headings. Check {place.name}."
            )
        if profile and not PROFILE.fullmatch(profile):
            faults.append(
                f"Line {entry.number}: {quoted(profile)} is not a profile like B564500-B, "
                f"so {place.name} is on the chart with no tech level."
            )
    return list(places.values())


def _no_hex_fault(entry: WorldLine) -> str:
    written = entry.fields.get("Hex", "")
    cause = f"{quoted(written)} is not a hex from 0101 up" if written else "it has no hex"
    name = entry.fields.get("Name")
    return f"Line {entry.number}{f' ({quoted(name)})' if name else ''} was left out: {cause}."


def _columns(entry: WorldLine, spot: Spot, headings: list[str]) -> dict[str, str]:
    written = dict.fromkeys(headings, "") | entry.fields
    columns = {
        fields.unguarded(heading): ""
        if value == "-"
        else fields.unguarded(value)[: limits.TEXT_CHARACTERS]
        for heading, value in written.items()
    }
    columns["Hex"] = fields.hex_label(spot)
    if columns.get("PBG", "").isdigit():
        columns["PBG"] = columns["PBG"].zfill(3)  # a spreadsheet took it for a number
    if PROFILE.fullmatch(profile := columns.get("UWP", "").replace("–", "-")):
        columns["UWP"] = profile.upper()
    return columns


def _place(number: int, spot: Spot, columns: dict[str, str]) -> Place:
    name, profile = tidy(columns.get("Name", "")), columns.get("UWP", "")
    if name == columns["Hex"] or not name.strip(".?"):
        name = f"Unnamed {columns['Hex']}"
    kind = fields.kind(columns.get("Remarks", ""))
    return Place(
        id=number,
        name=name[: limits.NAME_CHARACTERS],
        kind=kind,
        spot=spot,
        civilised=kind == "system" and fields.is_peopled(profile),
        zone=fields.zone(columns.get("Zone", "")),
        stars=fields.stars(columns.get("Stars", "")),
        tech_level=fields.tech_level(profile),
        imported=columns,
    )


def _with_second_world(first: Place, second: Place, line: int, faults: list[str]) -> Place:
    """A hex holds one place, so a second world there becomes a note on the first."""
    if first.imported == second.imported:
        faults.append(f"Line {line} repeats {first.name}, and was left out.")
        return first
    faults.append(
        f"Line {line}: hex {first.imported['Hex']} already holds {first.name}, "
        f"so {second.name} is kept as a note there."
    )
    details = "; ".join(f"{head} {value}" for head, value in second.imported.items() if value)
    text = f"Also listed in this hex: {details}."
    earlier = "".join(f"{note.text}\n\n" for note in first.notes)
    return structs.replace(first, notes=(Note((earlier + text)[: limits.TEXT_CHARACTERS]),))
