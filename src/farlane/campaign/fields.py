"""A record's editable fields, and reading what a user types into them."""

import re
from collections.abc import Mapping
from functools import cache, partial
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from msgspec import Meta, Struct, structs

from farlane import limits
from farlane.campaign.record_lookup import by_name
from farlane.errors import Refusal
from farlane.rulebook.skills import own_scores, own_skill, score_named
from farlane.rules.engine.game import Game
from farlane.typed_text import check_characters
from farlane.wording import folded, listing, suggestion
from farlane.world.chart import Place
from farlane.world.crew import OWN_SKILL_RANGE, Member
from farlane.world.linking import linked, linked_fields, linked_name, linker_for
from farlane.world.records import AS_WRITTEN, DECLARED_KINDS, LINKED, Noted, Record, Records, S

FieldShape = Literal["line", "text", "number", "switch", "choice", "list", "link", "money"]

_SHAPES: dict[Any, FieldShape] = {int: "number", bool: "switch", Literal: "choice", tuple: "list"}
_LISTED = re.compile(r"(?:\([^()\n]*\)|\[[^\[\]\n]*\]|[^,;\n])+")
SKILL = "skill."  # starts the key of one of the campaign's own skills
_YES = ("yes", "true", "on", "y", "1")
_NO = ("no", "false", "off", "n", "0", "")


class Field(NamedTuple):
    name: str
    title: str
    shape: FieldShape
    meta: Meta
    choices: tuple[str, ...] = ()

    @property
    def linked(self) -> bool:
        """Whether the names that are typed in it become references."""
        return self.shape == "text" or self.meta.extra == LINKED

    @property
    def links_to(self) -> type[Record]:
        return DECLARED_KINDS[(self.meta.extra or {})["links_to"]]

    def shown(self, record: Struct, game: Game) -> str:
        """The value as a user would type it."""
        value = getattr(record, self.name)
        if self.shape == "link":
            other = game.records.get(self.links_to, value)
            return game.name_of(other) if other else ""
        if self.shape == "money":
            return game.book.unit.figure(value)
        if self.shape == "switch":
            return "yes" if value else "no"
        return ", ".join(value) if self.shape == "list" else str(value)

    def read(self, text: str) -> Any:
        text = text.replace("\r\n", "\n").strip()
        if self.shape in ("number", "link", "money"):  # see ``with_ids_and_sums``
            return read_number(text, self.title, self.meta.ge, self.meta.le)
        if self.shape == "switch":
            return read_switch(text, self.title)
        if self.shape == "choice":
            return read_choice(text, self.title, self.choices)
        check_characters(text, self.title, self.meta.max_length or limits.TEXT_CHARACTERS)
        if self.meta.min_length and not text:
            raise Refusal(f"{self.title} cannot be empty.")
        if self.shape == "list":
            return read_list(text)
        return " ".join(text.split()) if self.shape == "line" else text


def read_line(text: str, title: str, most: int = limits.NAME_CHARACTERS) -> str:
    """On one line, with single spaces."""
    line = " ".join(text.split())
    check_characters(line, title, most)
    return line


def read_list(text: str) -> tuple[str, ...]:
    """A comma in brackets, as in ``Lamp (brass, cracked)``, does not end an item."""
    return tuple(filter(None, (part.strip() for part in _LISTED.findall(text))))


def read_number(text: str, title: str, low: float | None = None, high: float | None = None) -> int:
    digits = text.strip().replace("−", "-").removesuffix('"')
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", digits):
        raise Refusal(f"{title} must be a whole number, not “{text}”.")
    if (low is not None and int(digits) < low) or (high is not None and int(digits) > high):
        raise Refusal(f"{title} runs from {low:,} to {high:,}, so it cannot be {text}.")
    return int(digits)


def read_switch(text: str, title: str) -> bool:
    if folded(text) not in _YES + _NO:
        raise Refusal(f"{title} is yes or no, not “{text}”.")
    return folded(text) in _YES


def read_choice(text: str, title: str, choices: tuple[str, ...]) -> str:
    if folded(text) not in choices:
        raise Refusal(f"{title} is {listing(choices, 'or')}, not “{text}”.")
    return folded(text)


@cache
def fields_of(kind: type[Struct]) -> dict[str, Field]:
    """The fields whose type carries a title."""
    found = {}
    for name, hint in get_type_hints(kind, include_extras=True).items():
        meta = getattr(hint, "__metadata__", (None,))[0]
        if isinstance(meta, Meta) and meta.title:
            inner = hint.__origin__
            choices = get_args(inner) if get_origin(inner) is Literal else ()
            found[name] = Field(name, meta.title, _shape(inner, meta), meta, choices)
    return found


def in_form_order(kind: type[Struct]) -> list[Field]:
    """As they are declared, but with the ticks together at the end, and secrecy last of all."""
    fields = fields_of(kind).values()
    return sorted(fields, key=lambda field: (field.shape == "switch", field.name == "hidden"))


def _shape(inner: Any, meta: Meta) -> FieldShape:
    if inner is int and meta.extra:
        return "link" if "links_to" in meta.extra else "money"
    if inner is str:
        return "text" if meta.max_length == limits.TEXT_CHARACTERS else "line"
    return _SHAPES[get_origin(inner) or inner]


def field_named(kind: type[Struct], key: str) -> Field:
    """By its name or its title, with spaces, dashes or underscores."""
    fields = fields_of(kind)
    wanted = _plain(key)
    for field in fields.values():
        if wanted in (_plain(field.name), _plain(field.title)):
            return field
    names = [name.replace("_", "-") for name in fields]
    hint = suggestion(key, names) or f" It has {listing(names) or 'only notes'}."
    raise Refusal(f"There is no “{key}” to set there.{hint} For one of your own, use field.{key}.")


def field_key(typed: str) -> str:
    """``Ship-debt`` is ``ship_debt``."""
    return typed.lower().replace("-", "_")


def _plain(key: str) -> str:
    return folded(re.sub(r"[_-]", " ", key))


def with_ids_and_sums(game: Game, kind: type[Struct], typed: Mapping[str, str]) -> dict[str, str]:
    """What was typed, with an id for each name of another record, and money in the small unit."""

    def stored(key: str, text: str) -> str:
        field = None if key.startswith(("field.", SKILL)) else field_named(kind, key)
        if field is None or field.shape not in ("link", "money"):
            return text
        if folded(text) in ("", "none"):
            return "0"
        if field.shape == "money":
            if (amount := game.book.unit.read(text)) < 0:
                raise Refusal(f"{field.title} cannot be less than nothing.")
            return str(amount)
        linked = field.links_to
        return str((game.find_place(text) if linked is Place else by_name(game, linked, text)).id)

    return {key: stored(key, text) for key, text in typed.items()}


def with_skill_keys(game: Game, kind: type[Struct], typed: Mapping[str, str]) -> dict[str, str]:
    return {_key_on_a_sheet(game, k) if kind is Member else k: text for k, text in typed.items()}


def _key_on_a_sheet(game: Game, key: str) -> str:
    """``first-aid`` and ``skill.first aid`` both stand for ``skill.First aid``."""
    name, book = key.removeprefix(SKILL), game.book
    skill = own_skill(name, book) or own_skill(_plain(name), book)
    if key.startswith(SKILL):
        return SKILL + (skill or score_named(name, book, ()))
    if skill or key.startswith("field."):
        return SKILL + skill if skill else key
    try:
        field_named(Member, key)
    except Refusal as refusal:
        near = suggestion(key, book.skills.own)
        raise Refusal(f"There is no “{key}” on a sheet.{near}") if near else refusal from None
    return key


def edited(record: S, typed: Mapping[str, str]) -> S:
    """The record with what was typed. ``field.NAME`` is a custom field; empty removes it."""
    changes: dict[str, Any] = {}
    for key, text in typed.items():
        if key.startswith("field.") and hasattr(record, "fields"):
            own = changes.get("fields", record.fields)
            changes["fields"] = with_field(own, key.removeprefix("field."), text)
        elif key.startswith(SKILL) and isinstance(record, Member):
            name = key.removeprefix(SKILL)
            score = read_number(text.strip() or "0", name, *OWN_SKILL_RANGE)
            sheet = structs.replace(record, skills=changes.get("skills", record.skills))
            changes["skills"] = sheet.with_skill(name, score).skills
        else:
            field = field_named(type(record), key)
            changes[field.name] = field.read(text)
    return structs.replace(record, **changes)


def with_field(fields: dict[str, str], name: str, text: str) -> dict[str, str]:
    name, text = " ".join(name.split()), text.replace("\r\n", "\n").strip()
    if not 0 < len(name) <= limits.NAME_CHARACTERS or len(text) > limits.TEXT_CHARACTERS:
        raise Refusal(
            f"A custom field needs a name of up to {limits.NAME_CHARACTERS} characters, "
            f"and holds up to {limits.TEXT_CHARACTERS:,}."
        )
    return {key: value for key, value in {**fields, name: text}.items() if value}


def with_links(records: Records, before: S, after: S) -> S:
    """``after``, with references for the things that are named in what has been typed."""
    changes: dict[str, Any] = {}
    for field in fields_of(type(after)).values():
        old, text = getattr(before, field.name), getattr(after, field.name)
        if field.linked and text != old:
            changes[field.name] = _linked_field(records, after, field, text, old)
    if isinstance(before, Noted) and isinstance(after, Noted):
        link = partial(linked, records, follow=False)
        changes["fields"] = linked_fields(after.fields, link, before.fields)
    return structs.replace(after, **changes)


def _linked_field(records: Records, record: Struct, field: Field, text: str, old: str) -> str:
    if field.name == "name":
        return linked_name(linker_for(records, text), text, record)
    result = linked(records, text, follow=field.meta.extra != AS_WRITTEN, before=old)
    too_long = len(result) > (field.meta.max_length or limits.TEXT_CHARACTERS)
    if too_long and field.shape == "text":
        raise Refusal(f"{field.title} is too long to save with all the names in it. Shorten it.")
    return text if too_long else result


def differences(game: Game, before: Struct, after: Struct) -> list[str]:
    """What changed, in words for the journal. Long texts are only named."""
    changes = [
        f"{field.title} rewritten."
        if field.shape == "text"
        else f"{field.title}: {field.shown(before, game) or 'none'} → "
        f"{field.shown(after, game) or 'none'}"
        for field in fields_of(type(after)).values()
        if getattr(before, field.name) != getattr(after, field.name)
    ]
    if isinstance(before, Member) and isinstance(after, Member):
        old, new = (own_scores(each, game.book) for each in (before, after))
        changes += [f"{name}: {old[name]} → {new[name]}" for name in new if old[name] != new[name]]
    return changes
