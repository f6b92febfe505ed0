"""Put a sector's worlds, routes and borders together."""

import re
from collections.abc import Sequence

from farlane import limits
from farlane.errors import Refusal
from farlane.formats.lines import Line, abridged, line_numbers, quoted, tidy
from farlane.formats.traveller.borders import read_factions
from farlane.formats.traveller.endings import cut_at
from farlane.formats.traveller.fields import SECTOR_COLUMNS, SECTOR_ROWS
from farlane.formats.traveller.forms import Listing
from farlane.formats.traveller.metadata import Metadata, read_routes
from farlane.formats.traveller.worlds import read_places
from farlane.wording import count
from farlane.world.chart import Chart, Place, check_size
from farlane.world.draft import Draft

_MOST_FAULTS = 200
_SMALLEST_SIDE = 10
_NAME = re.compile(r"^# ?Name: *([^(\n]+)", re.MULTILINE)
_ALLEGIANCE = re.compile(r'^# ?Alleg: *(?:[0-9]+: *)?(\S+): *"(.+)"', re.MULTILINE)
_LIKE_A_WORLD = re.compile(r"[0-9]{4}\s+[A-Z?][0-9A-Z?]{3}|[A-EX][0-9A-F]{6}-[0-9A-Z]")


def read_sector(
    listing: Listing, lines: Sequence[Line], stem: str, metadata: Metadata | None
) -> Draft:
    if cut := cut_at(listing, lines):
        raise Refusal(
            f"It is cut off: line {cut} stops part-way through a world. Get the whole file "
            "again, or finish or delete that line and end the file with a line break."
        )
    faults: list[str] = []
    places = read_places(listing, faults)
    if not places:
        cause = faults[0] if faults else "It may be cut off."
        raise Refusal(f"It has a sector's headings, but no worlds under them. {cause}")
    comments = "\n".join(line.text.rstrip(" \t,;") for line in lines if line.text[:1] == "#")
    draft = Draft(chart=_chart(listing, places, comments, stem, metadata), places=places)
    draft.report = [f"Read {count(len(places), 'world')} from {listing.form}."]
    faults += _passed_over(listing.others)
    if metadata:
        allegiances = dict(_ALLEGIANCE.findall(comments)) | metadata.allegiances
        draft.routes = read_routes(metadata, draft.chart.box, faults)
        draft.factions = read_factions(metadata, allegiances, draft.chart.box, faults)
        routes, powers = count(len(draft.routes), "route"), count(len(draft.factions), "faction")
        draft.report.append(f"Read {routes} and the borders of {powers} from the metadata.")
    draft.report += abridged(faults, _MOST_FAULTS)
    return draft


def _chart(
    listing: Listing, places: list[Place], comments: str, stem: str, metadata: Metadata | None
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


def _passed_over(others: Sequence[Line]) -> list[str]:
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
