"""Factions, news and the tray in words, as the app, the commands, the book and the vault show them.

Each takes the referee's game or the players'.
"""

from msgspec import Struct

from farlane import references
from farlane.rules.engine.game import Game
from farlane.rules.factions.aims import leader_of
from farlane.rules.factions.changes import describe
from farlane.rules.factions.standing import standing_words
from farlane.world.chart import Faction, Place
from farlane.world.factions import Proposal
from farlane.world.news import News
from farlane.world.people import Person


class FactionSheet(Struct, frozen=True, kw_only=True):
    """What the players have not been told is None."""

    id: int
    name: str
    leader: str | None
    aim: str | None
    target: str | None
    progress: int | None
    steps: int | None
    standing: int
    hidden: bool = False

    @property
    def clock(self) -> str:
        return "" if self.progress is None or not self.aim else f"{self.progress} of {self.steps}"

    @property
    def regard(self) -> str:
        return standing_words(self.standing)

    @property
    def open_facts(self) -> dict[str, str]:
        return {"Leader": self.leader or "", "The crew’s standing": self.regard}

    @property
    def plans(self) -> dict[str, str]:
        return {"Aim": self.aim or "", "Target": self.target or "", "Clock": self.clock}


class NewsLine(Struct, frozen=True, kw_only=True):
    id: int
    day: int
    text: str
    about: list[str]
    major: bool
    heard: bool  # by the players
    secret: bool


class TrayItem(Struct, frozen=True, kw_only=True):
    id: int
    day: int
    change: str
    news: str
    why: str


def faction_sheet(game: Game, faction: Faction, players: bool = False) -> FactionSheet:
    leader = game.records.get(Person, faction.leader) if players else leader_of(game, faction)
    target, known = game.records.get(Place, faction.target), bool(faction.aim) or not players
    return FactionSheet(
        id=faction.id,
        name=faction.name,
        leader=leader.name if leader else None,
        aim=faction.aim if known else None,
        target=target.name if target else None,
        progress=faction.progress if known else None,
        steps=faction.steps if known else None,
        standing=faction.standing,
        hidden=faction.hidden,
    )


def open_and_secret_facts(
    faction: Faction, sheet: FactionSheet
) -> tuple[dict[str, str], dict[str, str]]:
    """Its plans are open once they have been revealed."""
    secrets = {"Quarrel": faction.quarrel, "Secret": faction.secret}
    if faction.revealed:
        return sheet.open_facts | sheet.plans, secrets
    return sheet.open_facts, sheet.plans | secrets


def news_lines(
    game: Game, news: list[News], stored: dict[int, str] | None = None
) -> list[NewsLine]:
    """Oldest first. With the ``stored`` text of each, it is about all that it names too."""
    lines = []
    for each in sorted(news, key=lambda each: (each.day, each.id)):
        keys = [f"faction.{each.faction}", f"place.{each.place}"]
        keys += references.keys_in((stored or {}).get(each.id, ""))
        names = (_name_of(game, key) for key in keys)
        lines.append(
            NewsLine(
                id=each.id,
                day=each.day,
                text=each.text,
                about=list(dict.fromkeys(filter(None, names))),
                major=each.major,
                heard=not (each.unheard or each.hidden),
                secret=each.hidden,
            )
        )
    return lines


def _name_of(game: Game, key: str) -> str:
    word, id, *_ = key.split(".")
    kinds: dict[str, type[Faction | Place | Person]] = {k.KIND: k for k in (Faction, Place, Person)}
    record = game.records.get(kinds[word], int(id)) if word in kinds else None
    return record.name if record else ""


def tray_items(game: Game) -> list[TrayItem]:
    return [
        TrayItem(
            id=each.id,
            day=each.day,
            change=describe(game, each.change),
            news=each.change.news,
            why=each.why,
        )
        for each in game.records.all(Proposal)
    ]
