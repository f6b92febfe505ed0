"""Shorthand in a crew list: scores such as ``R1 S4``, and bare words such as ``Pilot``."""

import re

from farlane.formats.sheets import heading_key
from farlane.rulebook.book import Rulebook
from farlane.wording import folded

# Too short to be keys wherever they stand: C4 may be in someone's bag.
_SHORT = {
    "r": "Reactions",
    "s": "Speed",
    "sp": "Speed",
    "m": "Speed",
    "c": "Combat",
    "t": "Toughness",
    "sv": "Savvy",
    "sa": "Savvy",
    "l": "Luck",
    "lk": "Luck",
}
_SCORE = re.compile(
    r"""(?<![\w'’-])([A-Za-z]{1,10})( ?[:=]? ?)([-+−]?[0-9]{1,9}["”]?)(?![\w-]|\.[0-9])"""
)
_RUN = re.compile(rf"{_SCORE.pattern}(?:[ \t,;/|]+{_SCORE.pattern})*")
_LABEL = re.compile(r"^(?:stats|scores|profile) ?: ?(?=[A-Za-z]+\W{0,3}[0-9])", re.IGNORECASE)
_STATION = re.compile(r"(?:(?:the |our )?(?:ship['’]s )?)(pilot|gunner)|(remote)(?: gunner)?")
_TURNS = ("a", "one", "two", "three", "four", "five", "six")
_HEALING = re.compile(
    r"(?:(?:in )?(?:the )?(?:sick|med) ?-?bay|healing|recovering|injured|wounded|out)"
    rf"[ :(]+(?:for )?([0-9]{{1,2}}|{'|'.join(_TURNS)}) (?:more )?turns?(?: left| more)?\)?"
)


def spelt_out(text: str, scores: frozenset[str]) -> str:
    """``R1 S4`` becomes ``Reactions: 1, Speed: 4``. ``scores`` are the keys known already."""
    text = _LABEL.sub("", text)

    def spelt(run: re.Match[str]) -> str:
        found = _SCORE.findall(run[0])
        known = sum(key.lower() in _SHORT or heading_key(key) in scores for key, _, _ in found)
        alone = len(found) == 1 and run[0] == text and not run[0].isalnum()
        if known < (1 if alone else 2):
            return run[0]
        return ", ".join(f"{_SHORT.get(key.lower(), key)}: {number}" for key, _, number in found)

    return _RUN.sub(spelt, text)


class PlainWords:
    """Words that say a station, a wound or a piece of gear without any key."""

    def __init__(self, book: Rulebook) -> None:
        self._gear = {
            folded(name): (name, "weapons" if gear.kind in ("melee", "ranged") else "gear")
            for name, gear in book.gear.catalogue.items()
        }

    def pair(self, words: str) -> tuple[str, str] | None:
        """The key and the value that they stand for."""
        plain = folded(words).rstrip(".")
        if station := _STATION.fullmatch(plain):
            return "station", station[1] or station[2]
        if healing := _HEALING.fullmatch(plain):
            turns = healing[1]
            return "healing", str(max(1, _TURNS.index(turns))) if turns in _TURNS else turns
        if plain in self._gear:
            name, field = self._gear[plain]
            return field, name
        # One word may say what sort of weapon it is, and brackets may say more.
        sort, _, noun = plain.partition(" (")[0].partition(" ")
        for name in (plain.partition(" (")[0], noun * (not re.search(r"[^s]s$|^no$", sort))):
            if self._gear.get(name, ("", ""))[1] == "weapons":
                return "weapons", words.rstrip(".")
        return None
