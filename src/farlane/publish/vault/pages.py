"""The parts that many pages have."""

from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct

from farlane.campaign.fields import fields_of
from farlane.formats.markdown import (
    escaped,
    front_matter,
    joined,
    quote,
    safe_markdown,
    section,
)
from farlane.world.records import Note, Noted


def page(title: str, properties: Mapping[str, object], *blocks: str) -> bytes:
    head = front_matter({"title": title, **properties})
    return (joined(head, f"# {escaped(title)}", *blocks) + "\n").encode()


def facts(pairs: Iterable[tuple[str, object]]) -> str:
    filled = (
        (escaped(key), escaped(str(value))) for key, value in pairs if value not in ("", None)
    )
    return "\n".join(f"- **{key}:** {value}" for key, value in filled)


def editable_facts(record: Struct, but: Collection[str] = ()) -> list[tuple[str, str]]:
    """The fields that a user can edit, less the switches that are off."""
    return [
        (field.title.partition(":")[0], field.shown(record))
        for field in fields_of(type(record)).values()
        if (field.name not in ("name", *but) and getattr(record, field.name) not in (False, "none"))
        or (field.shape == "number" and field.name not in but)
    ]


def for_referee(markdown: str) -> str:
    return quote(markdown, "Referee only") if markdown else ""


def notes(kept: Iterable[Note]) -> str:
    return joined(
        *(for_referee(safe_markdown(n.text)) if n.secret else safe_markdown(n.text) for n in kept)
    )


def notes_section(record: Noted) -> str:
    """Its custom fields and notes."""
    withheld = {name for name in record.fields if f"field.{name}" in record.withheld}
    return section(
        "Notes",
        facts(pair for pair in record.fields.items() if pair[0] not in withheld),
        for_referee(facts(pair for pair in record.fields.items() if pair[0] in withheld)),
        notes(record.notes),
    )
