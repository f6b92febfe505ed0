"""Rewrite the dice in a rule pack or a campaign of format 1, so that they mean what they meant.

Then ``d666`` had 666 sides. And braces, or a weapon's brackets, were only text if they held
notation that came later, such as ``2D``.
"""

import re
from collections.abc import Collection
from typing import Any

from farlane.dice.notation import compact, is_dice
from farlane.dice.tables import LITERAL
from farlane.dice.typed_rolls import is_roll, split_modifier
from farlane.rulebook.effects import VERBS
from farlane.wording import folded

_D666 = re.compile(r"(d\s*)666(?![0-9])", re.IGNORECASE)
_BRACES = re.compile(r"\{([^{}]+)\}")
_OWN_DAMAGE = re.compile(r"\(([^()]*\d[^()]*)\)(\s*)$")
_TABLE_NAME = re.compile(r"[\w-]*(?:\.[\w-]+)+")
_LATER_NOTATION = re.compile(r"[^-+*/()0-9dkhl%]|[d-][hl]|d0+(?![0-9])|d[0-9%]+d")


def _was_dice(text: str) -> bool:
    plain = compact(text)
    bare_d = "d" in plain and not re.search("d[0-9%]", plain)
    return not ("," in text or bare_d or _LATER_NOTATION.search(plain)) and is_dice(_plain(text))


def _plain(text: str) -> str:
    return _D666.sub(r"\g<1>0666", text)


def kept_dice(text: str) -> str:
    """For text that may be dice, or may be anything else."""
    return _plain(text) if _was_dice(text) else text


def _kept_braces(text: str) -> str:
    def kept(found: re.Match[str]) -> str:
        inside = found[1]
        if _was_dice(inside):
            return _plain(found[0])
        name, _ = split_modifier(inside)
        modified = _TABLE_NAME.fullmatch(name) and not _TABLE_NAME.fullmatch(inside)
        changed = modified or is_roll(inside) or inside.startswith(LITERAL)
        return f"{{{LITERAL}{inside}}}" if changed else found[0]

    return _BRACES.sub(kept, text)


def kept_weapon(name: str, listed: Collection[str] = ()) -> str:
    """``Blaster (4D)`` did a weapon's usual damage, and still does as ``Blaster [4D]``."""
    own = _OWN_DAMAGE.search(name)
    if not own or folded(name) in listed or not is_dice(_plain(own[1])):
        return name
    return name[: own.start()] + (_plain(own[0]) if _was_dice(own[1]) else f"[{own[1]}]{own[2]}")


def _kept_effect(effect: str, listed: Collection[str]) -> str:
    verb = effect.strip().partition(" ")[0].lower()
    if verb in VERBS and VERBS[verb].takes in ("dice", "score"):
        return _plain(effect)
    return kept_weapon(effect, listed) if verb in ("equip", "item") else effect


def _kept_text(key: str, text: str, listed: Collection[str]) -> str:
    if key in ("effect", "effects"):
        return _kept_effect(text, listed)
    if key in ("weapon", "weapons"):
        return kept_weapon(text, listed)
    if key == "condition":
        return re.sub(r"(?i)(?:^|\sand\s)[^<>=]*(?=[<>=])", lambda m: _plain(m[0]), text)
    if key == "signature":
        return "|".join(map(kept_dice, text.split("|")))
    if key == "foes" and is_dice(text) and not _was_dice(text):
        return LITERAL + text  # a job was a fight only if this was dice
    return kept_dice(text) if key in ("dice", "what", "table", "foes") else text


def kept_play(data: Any, listed: Collection[str] = (), key: str = "") -> Any:
    """Any saved data, by its keys. ``listed`` is the catalogues' names, folded."""
    if isinstance(data, dict):
        own = ("fields", "notes")
        return {k: v if k in own else kept_play(v, listed, k) for k, v in data.items()}
    if isinstance(data, list):
        return [kept_play(each, listed, key) for each in data]
    return _kept_text(key, data, listed) if isinstance(data, str) else data


def kept_rows(rows: Any, listed: Collection[str] = ()) -> Any:
    return _with_kept_braces(kept_play(rows, listed))


def _with_kept_braces(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _with_kept_braces(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_with_kept_braces(each) for each in data]
    return _kept_braces(data) if isinstance(data, str) else data


def kept_numbers(data: Any, key: str = "") -> Any:
    """The sections of the rules, and the triggers."""
    if isinstance(data, dict):
        return {inner: kept_numbers(value, inner) for inner, value in data.items()}
    if isinstance(data, list):
        return [kept_numbers(each, key) for each in data]
    if not isinstance(data, str) or key in ("title", "table"):
        return data
    return _kept_text(key, data, ()) if key == "condition" else kept_dice(data)


def listed_gear(numbers: dict[str, Any]) -> set[str]:
    """A weapon that is in a catalogue has the catalogue's damage, whatever its name says."""
    names: set[str] = set()
    for section, key in (("gear", "catalogue"), ("sea", "gear")):
        part = numbers.get(section)
        if isinstance(part, dict) and isinstance(part.get(key), dict):
            names.update(map(folded, part[key]))
    return names


def kept_pack(pack: dict[str, Any]) -> dict[str, Any]:
    listed = listed_gear(pack)
    return {
        name: _kept_tables(part, listed) if name == "tables" else kept_numbers(part)
        for name, part in pack.items()
    }


def _kept_tables(written: Any, listed: Collection[str]) -> Any:
    if not isinstance(written, dict):
        return written
    if not isinstance(written.get("rows"), list):
        return {name: _kept_tables(each, listed) for name, each in written.items()}
    table = written | {"rows": kept_rows(written["rows"], listed)}
    rolled = table.get("dice")
    # On a d666 alone, the rows show which die is meant, and ``read_table`` goes by them.
    if isinstance(rolled, str) and compact(rolled) not in ("d666", "1d666"):
        table["dice"] = kept_dice(rolled)
    return table
