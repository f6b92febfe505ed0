"""Two quiet rolls: a chance in 100, and a shuffle."""

from collections.abc import Iterable

from farlane.dice.source import Ask, Source, T

ROLLING = Ask("sector", "Rolling the sector")


def happens(percent: int, source: Source) -> bool:
    return source.pick(ROLLING, range(100)) < percent


def shuffled(items: Iterable[T], source: Source) -> list[T]:
    pile = list(items)
    for last in range(len(pile) - 1, 0, -1):
        other = source.pick(ROLLING, range(last + 1))
        pile[last], pile[other] = pile[other], pile[last]
    return pile
