"""Put a body's traits into prose."""

from collections.abc import Callable, Mapping
from functools import partial

from farlane.rules.setting.site import Site
from farlane.rules.setting.stock import Entry, Tags
from farlane.rules.setting.teller import Teller
from farlane.wording import count
from farlane.world.systems import Body

# The parts of a paragraph, and the table that words each.
_PARTS = {
    "opening": "world.opening",
    "glance": "world.glance",
    "peopled": "society.introduction",
    "living": "society.living",
    "history": "society.history",
    "craft": "tech.remark",
}
_TRAITS = (
    *("form", "size", "gravity", "atmosphere", "climate", "water", "life", "terrain", "minerals"),
    *("people", "population", "generations", "port", "government", "law", "dwelling", "trade"),
    *("age", "breakthrough"),
)


def paragraph_of(
    body: Body,
    rows: Mapping[str, Entry],
    tags: Tags,
    names: Mapping[str, str],
    remarks: tuple[str, ...],
    teller: Teller,
) -> str:
    words = {key: _words(rows[key], body, key) if key in rows else "" for key in _TRAITS}
    words |= names
    society = body.society
    slots: dict[str, str | Callable[[], str]] = {
        **words,
        **{part: partial(teller.say, table, tags, words) for part, table in _PARTS.items()},
        "sight": _sentence(body.sight),
        "aliens": _sentence(society.aliens) if society else "",
        "custom": _sentence(society.custom) if society else "",
        "trouble": _sentence(society.trouble) if society else "",
        "remarks": " ".join(remarks),
    }
    return teller.fill(teller.draw("world.paragraph", tags).text, slots)


def _words(row: Entry, body: Body, key: str) -> str:
    if key == "generations" and body.society and row.typed:
        return count(body.society.generations, "generation")
    if "{" not in row.words:
        return row.words
    # A house-ruled row with braces was filled in when it was rolled.
    return str(getattr(body if hasattr(body, key) else body.society, key))


def _sentence(text: str) -> str:
    return text + "." if text[-1:].isalnum() else text


def aliens_of(tags: Tags, species: str, site: Site) -> str:
    teller = site.teller
    slots = {part: teller.deal(f"alien.{part}", tags).words for part in ("body", "speech", "mind")}
    slots["species"] = species or site.namer.word(teller.draw("alien.tongue").text)
    return teller.say("alien.introduction", tags, slots)
