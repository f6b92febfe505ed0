"""Roll a jump network: its shape, its names, and a line or two about each point."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from farlane import limits
from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rules.networks.growing import SHAPE, UNIT, Plan, grow
from farlane.rules.networks.layout import framed
from farlane.rules.phrases import WORDING, spell
from farlane.wording import capitalised, folded
from farlane.world.chart import Chart, Place, Route
from farlane.world.draft import Draft

FEWEST_POINTS = 2

_SCALE = 0.88 / UNIT
_CROSSROADS = 4  # jumps
_NAME_TRIES = 6


def roll_network(points: int, book: Rulebook, source: Source) -> Draft:
    if not FEWEST_POINTS <= points <= limits.JUMP_POINTS:
        raise Refusal(
            f"A jump network can have from {FEWEST_POINTS} to {limits.JUMP_POINTS:,} points, "
            f"not {points:,}."
        )
    facts = source.consult(SHAPE, book.table("network.shape")).facts
    scattered, links = grow(points, _plan(facts), source)
    spots, columns, rows = framed([(x * _SCALE, y * _SCALE) for x, y in scattered])
    wild = _some(points, _figure(facts, "uncivilised", 20), source)
    jumps = Counter(point for link in links for point in link)
    writer = _Writer(book, source)
    places = [
        Place(
            id=point + 1,
            name=writer.name("network.wild-name" if point in wild else "network.name"),
            kind="point",
            spot=spot,
            civilised=point not in wild,
            description=writer.description(point in wild, jumps[point]),
        )
        for point, spot in enumerate(spots)
    ]
    return Draft(
        chart=Chart(name=writer.name("network.chart"), kind="jump", columns=columns, rows=rows),
        places=places,
        routes=[Route(id=n, a=spots[a], b=spots[b]) for n, (a, b) in enumerate(links, 1)],
    )


def _figure(facts: Mapping[str, object], key: str, usual: int) -> int:
    value = facts.get(key, usual)
    if not isinstance(value, int | float) or not 0 <= value <= 100:
        raise Refusal(f"In the table network.shape, “{key}” must be a number from 0 to 100.")
    return round(value)


def _plan(facts: Mapping[str, object]) -> Plan:
    return Plan(
        region=max(1, _figure(facts, "region", 8)),
        loops=_figure(facts, "loops", 60),
        gates=_figure(facts, "gates", 15),
        dead_ends=_figure(facts, "dead_ends", 35),
    )


def _some(points: int, percent: int, source: Source) -> set[int]:
    """That share of the points, but never the first, so that there is always a port."""
    others = sorted(range(1, points), key=lambda _: source.pick(SHAPE, range(10**6)))
    return set(others[: (points * percent + 50) // 100])


class _Writer:
    """Deals from each table like a deck, so that a row seldom comes twice before all have."""

    def __init__(self, book: Rulebook, source: Source) -> None:
        self._book, self._source = book, source
        self._dealt: dict[str, set[int]] = defaultdict(set)
        self._names: Counter[str] = Counter()

    def description(self, wild: bool, jumps: int) -> str:
        if wild:
            tables = "network.wilderness", "network.find"
        else:
            role = "dead-end" if jumps == 1 else "crossroads" if jumps >= _CROSSROADS else "news"
            tables = "network.port", f"network.{role}"
        return " ".join(map(self._deal, tables))[: limits.TEXT_CHARACTERS]

    def name(self, table: str) -> str:
        """Once the table runs short of new names, the old ones are numbered."""
        for _ in range(_NAME_TRIES):
            stem = self._deal(table)[: limits.NAME_CHARACTERS - 10].strip() or "Point"
            if not self._names[folded(stem)]:
                break
        name = stem
        while self._names[folded(name)]:
            self._names[folded(stem)] += 1
            name = f"{stem} {self._names[folded(stem)]}"
        self._names[folded(name)] += 1
        return name

    def _deal(self, name: str) -> str:
        table, dealt = self._book.table(name), self._dealt[name]
        for _ in range(2 * len(table.rows)):
            row = self._source.consult(WORDING, table)
            if row.low not in dealt:
                break
        else:
            dealt.clear()
        dealt.add(row.low)
        if len(dealt) * 8 > len(table.rows) * 7:
            dealt.clear()
        return capitalised(spell(row.result, self._book, self._source))
