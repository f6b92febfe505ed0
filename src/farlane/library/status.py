"""Where things stand, which is also what every action answers with."""

from collections.abc import Iterable
from typing import ClassVar

from farlane.campaign.agenda import Agenda, throwers_on_offer
from farlane.campaign.file import CampaignFile
from farlane.campaign.journal import JournalEntry
from farlane.dice.play import line_text
from farlane.dice.questions import Question
from farlane.dice.source import Option
from farlane.library.results import Result, extended
from farlane.rules.crew.members import is_lost
from farlane.rules.crew.throws import Thrower
from farlane.rules.engine.game import Game
from farlane.rules.melee.records import DeckFight, Duel
from farlane.world.pirates import Encounter, Fight
from farlane.world.sea import POINTS, Sailing, opposite
from farlane.world.ship import Ship


class ThrowChance(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("terms",)
    name: str
    chance: float  # the best of ``chances``, where the options call on several skills
    chances: dict[str, float]  # by skill
    throws: bool  # as things stand
    terms: str


def throw_chances(throwers: Iterable[Thrower]) -> list[ThrowChance]:
    return [
        ThrowChance(
            name=each.member.name,
            chance=max(each.chances.values()),
            chances=each.chances,
            throws=each.throws,
            terms=each.terms,
        )
        for each in throwers
    ]


class Waiting(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("detail",)
    IN_JSON_IF_SET = ("throwers",)
    key: str
    label: str
    detail: str
    kind: str  # roll, pick or choice
    dice: str | None
    target: int | None
    options: tuple[Option, ...]
    throwers: list[ThrowChance] | None  # who could make its throw


class SeaHeading(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("ahead", "time")
    heading: str
    hex: str | None
    hexes_a_day: float
    days: float | None
    reason: str
    ahead: str  # the hex and the days, in words
    time: str


class SeaStatus(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("summary", "warning")
    vessel: str
    hands: str
    rig: str
    provisions: int
    days_out: int
    rest_due: bool
    weather: str | None
    wind_from: str | None
    day_spent: float
    in_port: bool
    headings: list[SeaHeading]
    summary: str
    warning: str


class EncounterStatus(Encounter, Result, frozen=True, kw_only=True):
    """The JSON's ``demand`` is in thousandths of a credit, and scripts rely on that."""

    NOT_IN_JSON = ("demand_thousandths",)
    JSON_FROM: ClassVar[dict[str, str]] = {"demand": "demand_thousandths"}
    demand: float = 0  # type: ignore[assignment]
    demand_thousandths: int


class Status(Result, frozen=True, kw_only=True):
    NOT_IN_JSON: ClassVar[tuple[str, ...]] = ("stamp", "crew_lost", "at_a_place", "grounded")
    IN_JSON_IF_SET = ("sea",)
    chart: str
    place: str
    hex: str | None
    day: int
    turn: int
    credits: float
    debt: float
    ship_debt: float
    revision: int
    ship: Ship
    recharge_days: int
    adrift: bool
    encounter: EncounterStatus | None
    fight: Fight | None
    duel: Duel | None
    deck_fight: DeckFight | None
    sea: SeaStatus | None
    waiting: Waiting | None
    stamp: str  # differs for every revision of every copy
    crew_lost: bool
    at_a_place: bool  # not in an empty hex
    grounded: str  # why the ship cannot move, if it cannot


class LogEntry(JournalEntry, frozen=True, kw_only=True):
    text: str  # its lines


class ActionResult(Status, frozen=True, kw_only=True):
    """Where things stand after an action, and what it wrote in the journal."""

    NOT_IN_JSON = (*Status.NOT_IN_JSON, "is_edit", "nothing_changed")
    entries: list[LogEntry]
    remarks: list[str]
    is_edit: bool = False  # bookkeeping, not play
    nothing_changed: bool = False

    def _left_out(self) -> Iterable[str]:
        empty = () if self.entries or self.remarks else ("entries", "remarks")
        return *super()._left_out(), *empty


def log_entry(entry: JournalEntry) -> LogEntry:
    return extended(entry, LogEntry, text="\n".join(map(line_text, entry.lines)))


def status_of(file: CampaignFile, game: Game) -> Status:
    position, company, unit, records = game.position, game.company, game.book.unit, game.records
    question, sailing = game.the(Agenda).question, records.get(Sailing)
    return Status(
        chart=game.chart.name,
        place=game.name_at(position.spot),
        hex=game.chart.label(position.spot),
        day=game.clock.day,
        turn=game.clock.turn,
        credits=unit.number(company.credits),
        debt=unit.number(company.debt),
        ship_debt=unit.number(company.ship_debt),
        revision=file.revision,
        ship=game.ship,
        recharge_days=max(0, position.charged_on - game.clock.day),
        adrift=game.adrift,
        encounter=_encounter_status(game),
        fight=records.get(Fight),
        duel=records.get(Duel),
        deck_fight=records.get(DeckFight),
        sea=_sea_status(game, sailing) if sailing else None,
        waiting=_waiting(game, question) if question else None,
        stamp=file.stamp,
        crew_lost=is_lost(game),
        at_a_place=game.here is not None,
        grounded=game.grounded and f"It cannot {game.words.fly}: {game.grounded}.",
    )


def _encounter_status(game: Game) -> EncounterStatus | None:
    if (met := game.records.get(Encounter)) is None:
        return None
    demand = game.book.unit.number(met.demand)
    return extended(met, EncounterStatus, demand=demand, demand_thousandths=met.demand)


def _waiting(game: Game, question: Question) -> Waiting:
    return Waiting(
        key=question.ask.key,
        label=question.ask.label,
        detail=question.ask.detail,
        kind=question.kind,
        dice=question.dice or None,
        target=question.target,
        options=question.options,
        throwers=throw_chances(throwers_on_offer(game)) or None,
    )


def _sea_status(game: Game, sailing: Sailing) -> SeaStatus:
    from farlane.rules.sea import status
    from farlane.rules.sea.compass import compass

    wind, chart = status.todays_wind(game), game.chart
    headings = [
        SeaHeading(
            heading=way.point,
            hex=chart.label(way.spot) if chart.box.holds(way.spot) else None,
            hexes_a_day=float(way.rate.hexes),
            days=None if way.days is None else float(way.days),
            reason=way.reason,
            ahead=way.ahead,
            time=way.time,
        )
        for way in compass(game)
    ]
    kept = ("vessel", "hands", "rig", "provisions", "days_out", "rest_due")
    weather = wind.words if wind else "The weather is not yet rolled"
    return SeaStatus(
        **{key: getattr(sailing, key) for key in kept},
        weather=wind.weather if wind else None,
        wind_from=POINTS[opposite(wind.downwind)] if wind else None,
        day_spent=float(status.day_spent(game)),
        in_port=status.in_port(game),
        headings=headings,
        summary=" · ".join([weather, *status.state_of_ship(game)]),
        warning=status.warning(game),
    )
