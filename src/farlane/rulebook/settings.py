"""The rulebook's numbers and switches as one flat list, to browse and to change by name."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from farlane.dice.tables import Standing
from farlane.errors import Refusal
from farlane.rulebook.book import SECTIONS, Rulebook
from farlane.rulebook.packs import apply_pack
from farlane.rulebook.plain_data import to_plain
from farlane.rulebook.standings import is_house, number_note, number_standing
from farlane.wording import folded, listing, suggestion


class Setting(NamedTuple):
    path: tuple[str, ...]  # such as ("fuel", "flat")
    title: str
    value: Any
    usual: Any  # the standard rules' value, or None if they have no such entry
    standing: Standing
    choices: tuple[str, ...] = ()  # the only words that it can be, if there are just a few

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def note(self) -> str:
        """On any part of it that has another standing."""
        return "" if self.standing == "house" else number_note(self.name, self.value)

    @property
    def is_optional(self) -> bool:
        """A vessel's hexes a day. Until they are set, its inches decide and they are not listed."""
        return self.path[:2] == ("sea", "vessels") and self.path[-1].endswith("planetary")

    @property
    def is_switch(self) -> bool:
        return isinstance(self.value, bool)

    @property
    def by_pack_only(self) -> bool:
        """Such as a deck plan's compartments, which a pack replaces as a whole."""
        return isinstance(self.value, list) and any(isinstance(v, dict) for v in self.value)

    def pack(self, value: Any) -> dict[str, Any]:
        """A rule pack that gives this setting that value."""
        for key in reversed(self.path):
            value = {key: value}
        return dict(value)

    def read(self, text: str) -> Any:
        """What was typed, in the shape of the present value. The pack's check does the rest."""
        if self.choices and text.strip() not in self.choices:
            can_be = listing(self.choices, "or")
            raise Refusal(f"{self.title} can be {can_be}, but not “{text.strip()}”.")
        if isinstance(self.value, list):
            like = next(iter(self.value or self.usual or ()), "")
            return [_like(like, part) for part in text.strip("[] ").split(",") if part.strip()]
        return _like(0 if self.is_optional else self.value, text)


def _like(like: Any, text: str) -> Any:
    text = text.strip().replace("−", "-")
    if isinstance(like, bool):
        switch = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
        return switch.get(text.lower(), text)
    try:
        return type(like)(text)
    except ValueError:
        return text


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(shown, value)) if isinstance(value, list) else str(value)


def settings(book: Rulebook) -> Iterator[Setting]:
    return (setting for setting in every_setting(book) if not setting.by_pack_only)


def every_setting(book: Rulebook) -> Iterator[Setting]:
    return (setting for setting in _set_or_not(book) if setting.value is not None)


def _set_or_not(book: Rulebook) -> Iterator[Setting]:
    for section in SECTIONS:
        own = getattr(book, section)
        values, usual = to_plain(own), to_plain(getattr(book.standard, section))
        for key, hint in get_type_hints(type(own), include_extras=True).items():
            meta = hint.__metadata__[0]  # as ``rule`` made it
            title, origin = meta.title, meta.extra["standing"]
            choices = get_args(hint.__origin__) if get_origin(hint.__origin__) is Literal else ()
            whole = Setting((section, key), title, values[key], usual[key], origin, choices)
            for leaf in _leaves(whole):
                standing = number_standing(leaf.path, leaf.value, origin)
                yield leaf._replace(standing="house" if is_house(leaf.path, book) else standing)


def _leaves(setting: Setting) -> Iterator[Setting]:
    """A catalogue has a setting for each thing said of each entry."""
    if isinstance(setting.value, dict):
        usual = setting.usual if isinstance(setting.usual, dict) else {}
        joint = ": " if len(setting.path) == 2 else ", "
        for key, value in setting.value.items():
            title = f"{setting.title}{joint}{key.replace('_', ' ')}"
            path = (*setting.path, key)
            yield from _leaves(Setting(path, title, value, usual.get(key), setting.standing))
    elif setting.value is not None or setting.is_optional:
        yield setting._replace(value=_listed(setting.value), usual=_listed(setting.usual))


def _listed(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value


def setting_named(book: Rulebook, name: str) -> Setting:
    known = {setting.name: setting for setting in _set_or_not(book) if not setting.by_pack_only}
    wanted = folded(name).replace("-", "_")
    for each, setting in known.items():
        if folded(each).replace("-", "_") == wanted:
            return setting
    raise Refusal(f"There is no rule called “{name}”.{suggestion(name, known)}")


def with_settings(book: Rulebook, typed: Mapping[str, str]) -> Rulebook:
    for name, text in typed.items():
        setting = setting_named(book, name)
        book = apply_pack(book, setting.pack(setting.read(text)))
    return book
