"""The file's entities as a tree, and any branch of it as notes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from farlane import limits
from farlane.control_characters import without_controls
from farlane.formats.markdown import escaped
from farlane.formats.text import tidy
from farlane.world.records import Note

PROSE = ("description", "content")
# The site hides these, and tags, unless the referee says otherwise. Its export does not say.
_SECRET = ("occupation", "situation")
_DEEPEST = 8


class Entity(Struct, kw_only=True):
    kind: str
    written: dict[str, Any]
    children: list["Entity"] = []

    @property
    def name(self) -> str:
        name = tidy(words(self.written.get("name")))[: limits.NAME_CHARACTERS]
        return name or f"Unnamed {spelt_out(self.kind)}"

    @property
    def hidden(self) -> bool:
        return self.written.get("isHidden") not in (None, False, "false", "")

    def attributes(self, *, hidden: bool = False) -> dict[str, str]:
        """The open ones, or the referee's. Tags are apart."""
        return {
            key: text
            for key, value in self._mapping("attributes").items()
            if key != "tags" and (text := words(value)) and (key in _SECRET) == hidden
        }

    @property
    def tags(self) -> list[dict[str, Any]]:
        listed = self._mapping("attributes").get("tags")
        tags = (tag if isinstance(tag, dict) else {"name": tag} for tag in _listed(listed))
        return [tag for tag in tags if words(tag.get("name"))]

    def family(self) -> Iterator["Entity"]:
        yield self
        for child in self.children:
            yield from child.family()

    def _mapping(self, key: str) -> dict[str, Any]:
        value = self.written.get(key)
        return value if isinstance(value, dict) else {}


def _listed(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def words(value: Any) -> str:
    parts = _listed(value) or [value]
    text = "; ".join(str(part) for part in parts if isinstance(part, str | int | float))
    return without_controls(text).strip()[: limits.TEXT_CHARACTERS]


def spelt_out(key: str) -> str:
    """``gasGiantMine`` is a gas giant mine."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", words(key)[: limits.NAME_CHARACTERS // 2]).lower()
    return spaced.replace("refueling", "refuelling").replace("deep space", "deep-space")


def tree_of(document: dict[str, Any]) -> tuple[Entity, list[Entity]]:
    """The sector, and the entities that are not within it."""
    entities = {
        (kind, id): Entity(kind=kind, written=written)
        for kind, group in document.items()
        if isinstance(group, dict)
        for id, written in group.items()
        if isinstance(written, dict)
    }
    children = defaultdict(list)
    for key, entity in entities.items():
        children[words(entity.written.get("parent"))].append(key)
    root = next(key for key in entities if key[0] == "sector")
    sector = entities.pop(root)
    level = [(root, sector)]
    for _ in range(_DEEPEST):
        level = [
            (key, _adopted(parent, entities.pop(key)))
            for (kind, id), parent in level
            for key in children[id]
            if key in entities and entities[key].written.get("parentEntity", kind) == kind
        ]
    for entity in sector.family():
        entity.children.sort(key=lambda child: (child.kind, child.name))
    return sector, list(entities.values())


def _adopted(parent: Entity, child: Entity) -> Entity:
    parent.children.append(child)
    return child


def facts_of(attributes: dict[str, str]) -> dict[str, str]:
    return {spelt_out(k).capitalize(): text for k, text in attributes.items() if k not in PROSE}


def prose_of(attributes: dict[str, str]) -> str:
    return "\n\n".join(attributes[key] for key in PROSE if key in attributes)


def sentences(attributes: dict[str, str]) -> str:
    return " ".join(f"{key}: {text.rstrip('.')}." for key, text in facts_of(attributes).items())


def note(text: str, secret: bool) -> Note:
    return Note(text.strip()[: limits.TEXT_CHARACTERS], secret)


def notes_on(entity: Entity, secret: bool = False, host: str = "") -> Iterator[Note]:
    """An entity that has no other place to go, and all that is within it."""
    secret, attributes = secret or entity.hidden, entity.attributes()
    what = "" if entity.kind == "note" else f", {spelt_out(entity.kind)}"
    opening = f"**{escaped(entity.name)}**{what}{f' at {escaped(host)}' if host else ''}."
    if what or attributes:
        yield note(f"{opening} {escaped(sentences(attributes))}\n\n{prose_of(attributes)}", secret)
    yield from referees_notes(entity)
    for child in entity.children:
        yield from notes_on(child, secret, entity.name)


def referees_notes(entity: Entity) -> Iterator[Note]:
    """Its occupation and situation, and each tag with its ideas for adventures."""
    if hidden := entity.attributes(hidden=True):
        yield note(f"**{escaped(entity.name)}**, in secret. {escaped(sentences(hidden))}", True)
    for tag in entity.tags:
        lists = {key: words(value) for key, value in tag.items() if isinstance(value, list)}
        ideas = [f"- {key}: {escaped(text)}" for key, text in facts_of(lists).items() if text]
        opening = f"**{escaped(words(tag['name']))}.** {escaped(words(tag.get('description')))}"
        yield note("\n".join([opening, "", *ideas]), True)
