"""Write a line of news, and let the crew hear in port what concerns places that they know."""

from collections.abc import Iterable

from farlane import references
from farlane.dice.source import Source
from farlane.rulebook.phrases import Slots, fill_braces
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.story.fitting import pick_afresh, suits_the_tone
from farlane.world.chart import Faction, Place
from farlane.world.news import News
from farlane.world.records import LONG
from farlane.worldgen.tagged_tables import TaggedRow

# Older lines than these are no longer talked about.
_CURRENT = 80


def fresh_news_row(game: Game, source: Source, name: str, tags: Iterable[str] = ()) -> TaggedRow:
    """One that fits, suits the tone, and has not come up since most of the others did."""
    table = game.table_to_play(name)
    known = frozenset({"sea" if game.chart.kind == "aether" else "space", *tags})
    fitting = [row for row in table.rows if not row.facts or TaggedRow(row).fits(known)]
    # One row of each tone stands for the rest, as asking reads the campaign.
    samples = {row.facts.get("tone"): row for row in fitting}
    tones = {tone for tone, row in samples.items() if suits_the_tone(game, row)}
    rows = [row for row in fitting if row.facts.get("tone") in tones] or fitting or table.rows
    return TaggedRow(pick_afresh(game, source, table.name, rows))


def fresh_line(game: Game, source: Source, name: str, slots: Slots, *tags: str) -> str:
    """A row's ``needs`` may ask for a slot, as in ``has-rival``."""
    row = fresh_news_row(game, source, name, [*tags, *(f"has-{slot}" for slot in slots)])
    return fill_braces(row.text, game.book, source, slots)


def publish(
    game: Game,
    text: str,
    day: int,
    *,
    place: int = 0,
    faction: int = 0,
    major: bool = False,
    secret: bool = False,
) -> News:
    """The crew hears it when it is next in port, unless it is ``secret``."""
    news = News(
        text=text[:LONG] or "No news.",
        day=min(day, 10**7),
        place=place,
        faction=faction,
        major=major,
        hidden=secret,
        unheard=not secret,
    )
    return game.records.add(news)


def _reaches_the_crew(game: Game, news: News) -> bool:
    faction = game.records.get(Faction, news.faction)
    if news.hidden or (faction and faction.hidden):
        return False
    ids = {news.place, *references.ids_in(news.text, Place.KIND)}
    places = filter(None, (game.records.get(Place, id) for id in ids))
    return not any(place.hidden or place.unexplored for place in places)


def waiting_news(game: Game) -> list[News]:
    """What the crew would hear in port."""
    unheard = (news for news in game.records.latest(News, _CURRENT) if news.unheard)
    return [news for news in unheard if _reaches_the_crew(game, news)]


def tell_news(game: Game, source: Source, news: News) -> None:
    game.change(news, unheard=False)
    words = f"News: {news.text}"
    source.tell(words if news.hidden else news.guard(words), secret=news.hidden)


@register_step
class HearNews(Step, frozen=True, tag="news.hear"):
    """The journal gets the headlines, and the rest goes on the players' list."""

    def run(self, game: Game, source: Source) -> Steps:
        if (port := game.port) is None:
            return ()
        waiting = waiting_news(game)
        waiting.sort(key=lambda news: (news.major, news.place == port.id, news.day), reverse=True)
        headlines = waiting[: game.book.factions.headlines]
        for news in sorted(headlines, key=lambda news: (news.day, news.id)):
            tell_news(game, source, news)
        for news in waiting[len(headlines) :]:
            game.change(news, unheard=False)
        return ()
