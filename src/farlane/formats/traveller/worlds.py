"""Turn worlds' fields into places."""

from msgspec import structs

from farlane import limits
from farlane.formats.lines import quoted, tidy
from farlane.formats.traveller import fields
from farlane.formats.traveller.fields import PROFILE, Entry
from farlane.formats.traveller.forms import UNHEADED, Listing
from farlane.world.chart import Place
from farlane.world.hexes import Spot
from farlane.world.records import Note


def read_places(listing: Listing, faults: list[str]) -> list[Place]:
    places: dict[Spot, Place] = {}
    for entry in listing.entries:
        spot = fields.read_hex(entry.fields.get("Hex", ""))
        if spot is None or min(spot) < 1:
            faults.append(_without_hex(entry))
            continue
        place = _place(len(places) + 1, spot, _columns(entry, spot, listing.headings))
        profile = place.imported.get("UWP", "")
        if spot in places:
            places[spot] = _sharing(places[spot], place, entry.number, faults)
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


def _without_hex(entry: Entry) -> str:
    written = entry.fields.get("Hex", "")
    cause = f"{quoted(written)} is not a hex from 0101 up" if written else "it has no hex"
    name = entry.fields.get("Name")
    return f"Line {entry.number}{f' ({quoted(name)})' if name else ''} was left out: {cause}."


def _columns(entry: Entry, spot: Spot, headings: list[str]) -> dict[str, str]:
    written = dict.fromkeys(headings, "") | entry.fields
    columns = {
        heading: "" if value == "-" else value[: limits.TEXT_CHARACTERS]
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


def _sharing(first: Place, second: Place, line: int, faults: list[str]) -> Place:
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
