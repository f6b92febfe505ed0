"""A spreadsheet's own columns: custom fields, and what they say of each main world."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from msgspec import structs

from farlane import limits
from farlane.formats.spreadsheet import heading_key, spellings
from farlane.formats.text import quoted, tidy
from farlane.formats.traveller.fields import DIGITS, HEADINGS, tech_level
from farlane.formats.traveller.world_lines import UNHEADED
from farlane.formats.world_tags import traits_for
from farlane.wording import count, listing
from farlane.world.chart import Place
from farlane.world.draft import Draft
from farlane.world.records import Note
from farlane.world.systems import Body, Orbit, Society, System

_STANDARD = {*HEADINGS.values(), UNHEADED}
_TEXT_HEADINGS = spellings(
    {
        "description": "Summary",
        "note": "Notes",
        "secret": "Secrets, GM Notes, GM Only, Referee Notes, Referee's Notes, Secret Notes",
    }
)
_TEXT_USES = {
    "description": "each place's description",
    "note": "a note on each place",
    "secret": "a secret note on each place",
}
_TRAIT_HEADINGS = spellings(
    {
        **dict.fromkeys(("size", "gravity", "terrain", "government"), ""),
        "atmosphere": "Atmos, Atm, Air",
        "climate": "Temperature, Temp",
        "water": "Hydrographics, Hydrosphere, Hydro",
        "life": "Biosphere",
        "population": "Pop, Inhabitants",
        "law": "Law Level",
        "port": "Starport, Spaceport",
        "age": "Tech Age, Technology Age",
        "tech": "Tech Level, TL, Technology",
        "sort": "Chara, Characteristic, Characteristics, World Type, Type",
        "economy": "Trade Class, Trade",
        "tags": "Tag, World Tag, World Tags, Tag 1, Tag 2, World Tag 1, World Tag 2",
    }
)
_GENERAL = ("tags", "economy", "sort")  # the weakest first
_ATMOSPHERES = {"standard": "Breathable", "vacuum": "None", "airless": "None"}
_BLANKS = ("", "na", "nan", "null", "unknown", "tbd", "inf", "value", "ref", "name", "num")
_NO_ONE = ("none", "uninhabited", "nil", "notechnology")
_SCALES = {"": 0, "k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
_HEAD_COUNT = re.compile(
    r"([0-9]{1,3}(?:[,.' ][0-9]{3}){1,4}(?![0-9]*e)|[0-9]{1,15})"
    r"(?:[.,][0-9]{1,9})? ?(?:e\+?([0-9]{1,2})|([a-z]*))"
)


def with_own_columns(draft: Draft) -> Draft:
    """A file with profiles has its worlds described already, so only its fields are taken."""
    headings = [*dict.fromkeys(h for place in draft.places for h in place.imported)]
    own = [heading for heading in headings if heading not in _STANDARD]
    uses = {h: _TRAIT_HEADINGS[heading_key(h)] for h in own if heading_key(h) in _TRAIT_HEADINGS}
    traits = _TraitColumns(draft.places, {} if "UWP" in headings else uses)
    secret = [heading for heading in headings if _may_be_secret(heading, "UWP" in headings)]
    columns = dict.fromkeys((heading[: limits.NAME_CHARACTERS] for heading in secret), False)
    draft.chart = structs.replace(draft.chart, own_columns=columns)
    for index, place in enumerate(draft.places):
        place = _with_fields(place, own, secret)
        if system := traits.system(place):
            draft.systems.append(system)
            if system.main_world.keeps("settled"):
                place = structs.replace(place, civilised=system.society is not None)
        draft.places[index] = place
    if fields := [h for h in own if heading_key(h) not in _TEXT_HEADINGS]:
        draft.report.append(f"{_columns(fields)} kept as custom fields.")
    for heading in own:
        if use := _TEXT_HEADINGS.get(heading_key(heading)):
            draft.report.append(f"{quoted(heading)} is {_TEXT_USES[use]}.")
    if secret:
        draft.report.append(
            f"{_columns(secret)} secret, until you show the players a column under Setup."
        )
    draft.report += traits.report()
    return draft


def _may_be_secret(heading: str, profiled: bool) -> bool:
    """Without profiles, remarks are the referee's own words and not a sector's codes."""
    if heading in _STANDARD:
        return heading == UNHEADED or (heading == "Remarks" and not profiled)
    key = heading_key(heading)
    if key in _TEXT_HEADINGS:
        return _TEXT_HEADINGS[key] == "note"
    return _TRAIT_HEADINGS.get(key, "tags") == "tags"


def _columns(headings: Sequence[str]) -> str:
    return f"{listing(map(quoted, headings))} {'is' if len(headings) == 1 else 'are'}"


def _with_fields(place: Place, own: list[str], secret: list[str]) -> Place:
    cells = {heading: text for heading in own if (text := place.imported.get(heading))}
    uses = {heading: _TEXT_HEADINGS.get(heading_key(heading)) for heading in own}
    notes = (
        Note(text, secret=True, column=heading if heading in secret else "")
        for heading, text in cells.items()
        if uses[heading] in ("note", "secret")
    )
    fields = {heading: text for heading, text in cells.items() if not uses[heading]}
    imported = {heading: text for heading, text in place.imported.items() if heading not in own}
    withheld = [f"field.{h[: limits.NAME_CHARACTERS]}" for h in fields if h in secret]
    if any(imported.get(heading) for heading in secret):
        withheld.append("imported")
    # The note on a second world in the hex quotes its whole row.
    has_secrets = bool(secret) or "secret" in uses.values()
    return structs.replace(
        place,
        description=next((text for h, text in cells.items() if uses[h] == "description"), ""),
        notes=(*(Note(note.text, has_secrets) for note in place.notes), *notes),
        fields={heading[: limits.NAME_CHARACTERS]: text for heading, text in fields.items()},
        withheld=tuple(withheld),
        imported=imported,
    )


def _magnitude(text: str) -> int | None:
    """How many noughts a head count has: 6 for ``4,500,000``, ``4.5m`` or ``4.5E+06``."""
    found = _HEAD_COUNT.fullmatch(text.lower())
    if not found or (scale := found[3] or "") not in _SCALES:
        return None
    whole = re.sub(r"\D", "", found[1]).lstrip("0")
    return len(whole) - 1 + int(found[2] or 0) + _SCALES[scale]


class _TraitColumns:
    """The columns that describe a main world. ``uses`` gives each heading's trait."""

    def __init__(self, places: Sequence[Place], uses: dict[str, str]) -> None:
        self._uses = uses
        self._used: set[str] = set()
        self._unread: dict[str, list[str]] = {}
        figures = {
            use: [text for place in places if (text := _cell(place.imported, heading)).isalnum()]
            for heading, use in uses.items()
        }
        # One cell cannot tell a profile's digit from a plain number, but a whole column can.
        self._own_levels = set(figures.get("tech", ())) <= set("012345")
        self._pop_digits = all(_digit(text) for text in figures.get("population", ()))

    def system(self, place: Place) -> System | None:
        traits: dict[str, str] = {}
        # A column for one trait overrides a general one.
        for heading, use in sorted(self._uses.items(), key=_precedence):
            text = _cell(place.fields, heading)
            if heading_key(text) not in _BLANKS:
                said = dict(self._traits(use, text))
                traits |= said
                if said:
                    self._used.add(heading)
                elif use not in _GENERAL:
                    self._unread.setdefault(heading, []).append(text)
        return _system(place, traits) if traits else None

    def _traits(self, use: str, text: str) -> Iterator[tuple[str, str]]:
        key = heading_key(text)
        if use in _GENERAL:
            yield from traits_for(text.split(",")).items()
            if key in ("asteroid", "asteroids", "belt", "asteroidbelt"):
                yield "kind", "belt"
        elif use in ("population", "age", "tech") and key in _NO_ONE:
            yield ("settled", "no") if use == "population" else ("age", "Early Primitive")
        elif use == "population":
            yield from self._population(text)
        elif use == "tech" and self._own_levels and text in set("012345"):
            yield "age", "|".join(d for d in DIGITS if tech_level(f"X000100-{d}") == int(text))
        elif _digit(text) or not any(map(str.isdigit, text)):
            words = _ATMOSPHERES.get(key, text) if use == "atmosphere" else text
            yield "age" if use == "tech" else use, _digit(text) or words[: limits.NAME_CHARACTERS]

    def _population(self, text: str) -> Iterator[tuple[str, str]]:
        magnitude = _magnitude(text)
        if re.fullmatch(r"0+([.,]0+)?(e[+-]?[0-9]+)?", text.lower()):
            yield "settled", "no"
        elif self._pop_digits and _digit(text):
            yield "population", _digit(text)
        elif magnitude is not None:
            yield "population", DIGITS[min(max(magnitude, 0), 10)]
        elif not any(map(str.isdigit, text)):
            yield "population", text[: limits.NAME_CHARACTERS]

    def report(self) -> list[str]:
        used = [heading for heading in self._uses if heading in self._used]
        agreed = f"Each main world is rolled to agree with {listing(map(quoted, used))}."
        unread = [
            f"{count(len(texts), 'value')} under {quoted(heading)}, such as {quoted(texts[0])}, "
            "could not be used in rolling the world."
            for heading, texts in self._unread.items()
        ]
        return [agreed, *unread] if used else unread


def _cell(cells: Mapping[str, str], heading: str) -> str:
    """A spreadsheet may write 3 as 3.0."""
    text = tidy(unicodedata.normalize("NFKC", cells.get(heading, "")))
    return re.sub(r"^([0-9]+)[.,]00?$", r"\1", text)


def _precedence(column: tuple[str, str]) -> int:
    _, use = column
    return _GENERAL.index(use) if use in _GENERAL else len(_GENERAL)


def _digit(text: str) -> str:
    """A profile's digit, from itself or from a number up to 15."""
    if re.fullmatch("[0-9]|1[0-5]", text):
        return DIGITS[int(text)]
    return text if text in set("ABCDEFX") else ""


def _system(place: Place, traits: dict[str, str]) -> System:
    belt, empty = traits.pop("kind", "") == "belt", traits.pop("settled", "") == "no"
    social = {key: text for key, text in traits.items() if key in Society.__struct_fields__}
    physical = {} if belt else {key: text for key, text in traits.items() if key not in social}
    society = structs.replace(Society(locked=tuple(social)), **social)
    locked = ("kind", *physical, "settled") if empty or social else ("kind", *physical)
    body = Body(name=place.name, society=society if social and not empty else None, locked=locked)
    body = structs.replace(body, **physical)
    orbit = Orbit(number=1, kind="belt" if belt else "terrestrial", body=body)
    return System(id=place.id, spot=place.spot, stars=(), orbits=(orbit,))
