"""What the vault's pages share: their paths, links between them, and common blocks."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from urllib import parse

from farlane.campaign.fields import fields_of
from farlane.file_names import Stems
from farlane.formats.markdown import escaped, front_matter, joined, quote, safe_markdown, section
from farlane.rules.engine.game import Game
from farlane.world.crew import Member
from farlane.world.records import Note, Noted, Record


class Links:
    """No two files share a name, even in different folders, so a name alone finds a page."""

    def __init__(self) -> None:
        self._stems = Stems()
        self._pages: dict[Hashable, tuple[str, str]] = {}

    def add(self, key: Hashable, title: str, folder: str = "", suffix: str = ".md") -> None:
        self._pages[key] = f"{folder}/{self._stems.new(title)}{suffix}".lstrip("/"), title

    def __contains__(self, key: Hashable) -> bool:
        return key in self._pages

    def path(self, key: Hashable) -> str:
        return self._pages[key][0]

    def title(self, key: Hashable) -> str:
        return self._pages[key][1]

    def to(self, key: Hashable, *, top: bool = False) -> str:
        """A link from a page in a folder or, with ``top``, from one beside the index."""
        path, title = self._pages[key]
        # Obsidian decodes an address as a whole, which leaves these marks encoded if they are.
        return f"[{escaped(title)}]({'' if top else '../'}{parse.quote(path, safe='/,&+=!')})"


def key_of(record: Record) -> tuple[str, int]:
    return record.KIND, record.id


def page(title: str, properties: Mapping[str, object], *blocks: str) -> bytes:
    head = front_matter({"title": title, **properties})
    return (joined(head, f"# {escaped(title)}", *blocks) + "\n").encode()


def facts(pairs: Iterable[tuple[str, object]]) -> str:
    filled = ((key, str(value)) for key, value in pairs if value not in ("", None))
    return "\n".join(f"- **{escaped(key)}:** {escaped(value)}" for key, value in filled)


def editable_facts(
    game: Game,
    record: Noted,
    but: Collection[str] = (),
    more: Mapping[str, tuple[str, object]] = {},
) -> str:
    """``more``, and then the fields that a user can edit, less the switches that are off."""
    own = {
        field.name: (field.title.partition(":")[0], field.shown(record, game))
        for field in fields_of(type(record)).values()
        if (field.name not in ("name", *but) and getattr(record, field.name) not in (False, "none"))
        or (field.shape == "number" and field.name not in but)
    }
    if isinstance(record, Member) and not record.tied_to:
        own.pop("tie", None)
    return _open_then_secret(record, {**more, **own})


def _open_then_secret(record: Noted, by_fact: Mapping[str, tuple[str, object]]) -> str:
    shown = facts(pair for fact, pair in by_fact.items() if fact not in record.withheld)
    kept = facts(pair for fact, pair in by_fact.items() if fact in record.withheld)
    return joined(shown, for_referee(kept))


def marked(record: Noted, fact: str, markdown: str) -> str:
    return for_referee(markdown) if fact in record.withheld else markdown


def for_referee(markdown: str) -> str:
    return quote(markdown, "Referee only") if markdown else ""


def notes(kept: Iterable[Note]) -> str:
    texts = ((safe_markdown(note.text), note.secret) for note in kept)
    return joined(*(for_referee(text) if secret else text for text, secret in texts))


def fields_and_notes(record: Noted) -> str:
    own = {f"field.{name}": (name, text) for name, text in record.fields.items()}
    return joined(_open_then_secret(record, own), notes(record.notes))


def notes_section(record: Noted) -> str:
    return section("Notes", fields_and_notes(record))
