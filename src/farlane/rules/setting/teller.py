"""Rolls on tables so that rows fit, and so that neighbours don't get the same ones."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from functools import partial

from farlane.dice.source import Source
from farlane.rulebook.book import Rulebook
from farlane.rulebook.checking import TABLE_LINK
from farlane.rules.phrases import Slots, spell
from farlane.rules.setting.chance import ROLLING
from farlane.rules.setting.stock import NO_TAGS, Entry, Lot, Stock, Tags, nearest

_ARTICLE = re.compile(r"\b([Aa])\(n\) (?=(.?))")
_QUICK_TRIES = 4


class Teller:
    def __init__(self, book: Rulebook, source: Source) -> None:
        self.book, self.source = book, source
        self._stocks: dict[str, Stock] = {}
        self._deals: Counter[str] = Counter()
        self._fresh_from: dict[Entry, int] = {}

    def stock(self, table: str) -> Stock:
        if table not in self._stocks:
            self._stocks[table] = Stock(self.book.table(table), self.book.tables)
        return self._stocks[table]

    def among(self, lot: Lot) -> Entry:
        return lot.entries[bisect_right(lot.ends, self.source.pick(ROLLING, range(lot.ends[-1])))]

    def lot(self, table: str, tags: Tags) -> Lot:
        stock = self.stock(table)
        lot = stock.fitting(tags)
        return lot if lot.entries else nearest(stock.entries, tags)

    def draw(self, table: str, tags: Tags = NO_TAGS) -> Entry:
        """As if the table were rolled until a row fitted."""
        return self.among(self.lot(table, tags))

    def deal(self, table: str, tags: Tags = NO_TAGS) -> Entry:
        """As ``draw``, but from a deck: a row is not seen again until most others have been."""
        return self.spend(table, self.fresh(table, self.lot(table, tags)))

    def fresh(self, table: str, lot: Lot, usable: Callable[[Entry], object] | None = None) -> Entry:
        now, fresh_from = self._deals[table], self._fresh_from
        for _ in range(_QUICK_TRIES):
            entry = self.among(lot)
            if fresh_from.get(entry, 0) <= now and (not usable or usable(entry)):
                return entry
        unseen = [entry for entry in lot.entries if fresh_from.get(entry, 0) <= now]
        while unseen:
            entry = unseen.pop(self.source.pick(ROLLING, range(len(unseen))))
            if not usable or usable(entry):
                return entry
        oldest_first = sorted(lot.entries, key=lambda entry: fresh_from.get(entry, 0))
        return next(filter(usable, oldest_first), oldest_first[0])

    def spend(self, table: str, entry: Entry) -> Entry:
        self._deals[table] += 1
        self._fresh_from[entry] = self._deals[table] + len(self.stock(table).entries) * 3 // 4
        return entry

    def say(self, table: str, tags: Tags = NO_TAGS, slots: Slots | None = None) -> str:
        return self.fill(self.deal(table, tags).text, slots)

    def fill(self, text: str, slots: Slots | None = None) -> str:
        """``a(n)`` becomes a or an, to suit the word that follows."""
        if "{" not in text:
            return text
        if links := [link for link in TABLE_LINK.findall(text) if link in self.book.tables]:
            slots = {**{link: partial(self._dealt, link, slots) for link in links}, **(slots or {})}
        filled = spell(text, self.book, self.source, slots)
        if "(n)" in filled:
            filled = _ARTICLE.sub(_article, filled)
        return " ".join(filled.split())

    def _dealt(self, table: str, slots: Slots | None) -> str:
        return spell(self.deal(table).text, self.book, self.source, slots)


def _article(found: re.Match[str]) -> str:
    return found[1] + ("n " if found[2].lower() in set("aeiou") else " ")
