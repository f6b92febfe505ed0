"""Names that suit their culture, and are never given twice."""

import re
from collections.abc import Callable
from itertools import count

from farlane import limits
from farlane.rulebook.phrases import Slots
from farlane.wording import capitalised, folded
from farlane.world.systems import Body
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.tagged_tables import NO_TAGS, TaggedRow, Tags

# After this many clashes a name grows by a syllable.
_TRIES = 4
_MOST_MIDDLES = 3
# What follows a system's name in a ``designation``.
_DESIGNATED = re.compile(" [IVXL]+( [a-z])?")
_NUMERALS = (("L", 50), ("XL", 40), ("X", 10), ("IX", 9), ("V", 5), ("IV", 4), ("I", 1))


class Namer:
    def __init__(
        self, roller: TableRoller, in_use: Callable[[str], object] = lambda _: False
    ) -> None:
        self._roller, self._in_use = roller, in_use
        self._given: set[str] = set()
        self.last_world_id = 0

    def world(self, name: str) -> Body:
        """A world with nothing rolled yet, under an id that no other in its system has."""
        self.last_world_id += 1
        return Body(id=self.last_world_id, name=name)

    def reserve(self, name: str) -> None:
        self._given.add(folded(name))

    def _claim(self, name: str) -> bool:
        key = folded(name)
        if not key or key in self._given or self._in_use(name):
            return False
        self._given.add(key)
        return True

    def name(
        self, table: str, culture: str, tags: Tags = NO_TAGS, slots: Slots | None = None
    ) -> str:
        """A new name from one of the table's patterns."""
        return self._new(lambda: self._roller.draw(table, tags), culture, slots)

    def from_pattern(self, pattern: TaggedRow, culture: str, slots: Slots | None = None) -> str:
        return self._new(lambda: pattern, culture, slots)

    def _new(self, pattern: Callable[[], TaggedRow], culture: str, slots: Slots | None) -> str:
        slots = {**self.slots(culture), "word": lambda: self.word(culture), **(slots or {})}
        for _ in range(_TRIES * 2):
            text = pattern().text
            name = self._roller.fill(text, slots)[: limits.NAME_CHARACTERS]
            if text == "{word}" or self._claim(name):
                return name
        return self.word(culture)

    def word(self, culture: str) -> str:
        """A made-up word that no other name uses."""
        for attempt in range(_TRIES * (_MOST_MIDDLES + 1)):
            word = self._make_word(culture, attempt // _TRIES)
            if not self._unfit(word) and self._claim(word):
                return word
        numbered = (f"{word} {number}" for number in count(len(self._given) + 1))
        return next(filter(self._claim, numbered))

    def slots(self, culture: str) -> Slots:
        """People's names, for a row's ``{given}``, ``{family}`` and ``{person}``."""

        def given() -> str:
            return self._roller.deal_text(self._table(culture, "given"))

        def family() -> str:
            words = (self._make_word(culture, 0) for _ in range(_TRIES))
            usable = (w for w in words if not self._unfit(w) and folded(w) not in self._given)
            return next(usable, "") or given()

        return {"given": given, "person": lambda: f"{given()} {family()}", "family": family}

    def _make_word(self, culture: str, middles: int) -> str:
        word = self._roller.deal_text(self._table(culture, "start"))
        for part in (*["middle"] * middles, "end"):
            more = self._roller.fill(self._roller.draw(self._table(culture, part)).text)
            # Where parts meet, a doubled letter is written once.
            word += more[1:] if word[-1:].lower() == more[:1] else more
        return capitalised(word)[: limits.NAME_CHARACTERS // 2]

    def _unfit(self, word: str) -> bool:
        word = word.lower()
        stutters = word[: len(word) // 2] * 2 == word
        return stutters or any(e.text in word for e in self._roller.table("names.unfit").rows)

    def _table(self, culture: str, part: str) -> str:
        name = f"names.{culture.lower()}-{part}"
        return name if name in self._roller.book.tables else f"names.frontier-{part}"


def designation(system: str, orbit: int, moon: int = 0) -> str:
    """``Tavira IV``, and ``Tavira IV b`` for its second moon."""
    numeral = ""
    for letters, value in _NUMERALS:
        times, orbit = divmod(orbit, value)
        numeral += letters * times
    return f"{system} {numeral} {chr(ord('a') + moon - 1)}" if moon else f"{system} {numeral}"


def is_named_after(world: str, system: str) -> bool:
    """Whether it has its system's own name, or a ``designation`` in that system."""
    rest = world.removeprefix(system)
    return rest != world and (not rest or bool(_DESIGNATED.fullmatch(rest)))
