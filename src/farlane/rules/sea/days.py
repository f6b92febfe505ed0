"""A day on the sea: dawn and its weather, storms, rest, encounters and dusk."""

from typing import ClassVar

from farlane.dice.source import Ask, Audience, Source
from farlane.rules.engine.arrivals import port_to_put_in_at
from farlane.rules.engine.casting import Cast, cast_for, slots_for
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.engine.time import DaysPassed, pass_days, when_days_pass
from farlane.rules.sea import hunger, provisions, status
from farlane.rules.sea.hex_facts import hex_words
from farlane.rules.sea.lookout import look_out
from farlane.rules.sea.rates import nightfall
from farlane.rules.sea.weather import (
    Wind,
    drift,
    hull_holds,
    roll_downwind,
    roll_strength,
    storm_harm,
)
from farlane.rules.ship.repairs import change_hull
from farlane.rules.story.events import RollOnTable, ask_yes_or_no
from farlane.rules.story.tone import phrase_in_tone
from farlane.wording import count
from farlane.world.sea import HEADINGS, Sailing

_ENCOUNTER = Ask("sea.encounter", "Encounter", Audience.WORLD, "Something is met", "Nothing is met")


def _flavour_text(table: str, game: Game, source: Source) -> str:
    return phrase_in_tone(
        table, game, source, slots_for(game, source, cast_for(game, source, Cast()))
    )


def set_wind(game: Game, source: Source, wind: Wind) -> None:
    """Days that have passed with no sailing were days of rest."""
    today = game.clock.day
    if game.the(Sailing).day != today:
        game.change(game.the(Sailing), spent="0", days_out=0, rest_due=False)
    if game.ship.working("engines"):
        game.change(game.the(Sailing), reserves_lost=False)
    weather, downwind = wind
    game.change(
        game.the(Sailing), day=today, weather=weather, downwind=downwind, direction_day=None
    )
    source.tell(f"Day {today}. {wind.words}.", kind="books")


@register_step
class Dawn(Step, frozen=True, tag="sea.dawn"):
    """The direction is saved before the strength is asked for, so that it stands."""

    def run(self, game: Game, source: Source) -> Steps:
        if status.todays_wind(game):
            return ()
        sailing, today = game.the(Sailing), game.clock.day
        if sailing.direction_day != today:
            game.change(sailing, downwind=roll_downwind(game.book, source), direction_day=today)
            return [self]
        wind = Wind(roll_strength(game.book, source), sailing.downwind)
        return self._begin_day(game, source, wind)

    def skip(self, game: Game, source: Source) -> Steps:
        usual = Wind(game.book.sea.usual_weather, game.the(Sailing).downwind)
        return self._begin_day(game, source, usual)

    def _begin_day(self, game: Game, source: Source, wind: Wind) -> Steps:
        set_wind(game, source, wind)
        look_out(game, source)
        if status.is_storm(game) or not status.is_exposed(game):
            return ()
        ship = game.ship.ref
        source.tell(f"{ship} was not built for the deep æther, and the seams are working.")
        return [HullCheck()]


@register_step
class HullCheck(Step, frozen=True, tag="sea.strain"):
    """A storm's roll for the hull."""

    harmed: bool = False  # the throw has failed, and the Hull lost is still to be rolled

    def run(self, game: Game, source: Source) -> Steps:
        if not self.harmed:
            if hull_holds(game.book.sea, source):
                return ()
            game.change(game.the(Sailing), eventful=True)
            return [HullCheck(harmed=True)]
        if harm := storm_harm(game.book.sea, source):
            source.tell(_flavour_text("aether.storm-harm", game, source))
            change_hull(game, source, -harm)
        return ()


def weather_storm(game: Game, source: Source) -> list[Step]:
    source.tell(_flavour_text("aether.storm", game, source))
    game.change(game.the(Sailing), rest_due=True, eventful=True)
    return [HullCheck()]


@register_step
class RideOut(Step, frozen=True, tag="sea.ride-out"):
    """A day of storm. Nothing is met on the way."""

    def run(self, game: Game, source: Source) -> Steps:
        if status.in_port(game):
            source.tell(f"{game.ship.ref} lies safe at the quay while the storm blows.")
            return [Dusk(rested=True)]
        return [Drift(), *weather_storm(game, source), Dusk()]

    def skip(self, game: Game, source: Source) -> Steps:
        return [Dusk()]


@register_step
class Drift(Step, frozen=True, tag="sea.drift"):
    def run(self, game: Game, source: Source) -> Steps:
        downwind = game.the(Sailing).downwind
        passed = drift(game.position.spot, downwind, game.chart.box, game.book.sea, source)
        far = f"{count(len(passed), 'hex', 'hexes')} {HEADINGS[downwind]}"
        source.tell(f"{game.ship.ref} is driven {far if passed else 'against the chart’s edge'}.")
        status.move_through(game, source, passed)
        source.tell(f"The ship fetches up by {hex_words(game, game.position.spot)}.")
        return ()


@register_step
class HeaveTo(Step, frozen=True, tag="sea.heave-to"):
    """Stay put until dawn. A whole day of it is a day of rest."""

    def run(self, game: Game, source: Source) -> Steps:
        if not status.todays_wind(game):
            return [Dawn(), self]
        if status.is_storm(game):
            return [RideOut()]
        if status.day_spent(game):
            source.tell(f"{game.ship.ref} heaves to until dawn.")
            return end_of_day(game)
        flavour = "" if status.in_port(game) else _flavour_text("aether.rest", game, source)
        source.tell(f"The crew rests. {flavour}".strip())
        return [*hunger.hunger_roll(game), Dusk(rested=True)]


def end_of_day(game: Game) -> list[Step]:
    return [EncounterCheck(), Dusk()] if status.day_spent(game) else [Dusk()]


@register_step
class EncounterCheck(Step, frozen=True, tag="sea.watch"):
    """The roll for an encounter, after a day under way."""

    def run(self, game: Game, source: Source) -> Steps:
        mode, rules = game.mode_of("sea-encounters"), game.book.sea
        if mode == "off" or (
            mode == "ask"
            and not ask_yes_or_no(source, "sea.watch", "Roll for an encounter?", "Roll")
        ):
            return ()
        if not source.throw(_ENCOUNTER, rules.encounter_dice, rules.encounter_on):
            return ()
        game.change(game.the(Sailing), eventful=True)
        return [SeaEncounter()]


@register_step
class SeaEncounter(Step, frozen=True, tag="sea.meet"):
    PROCEDURE: ClassVar[str] = "encounter"

    def run(self, game: Game, source: Source) -> Steps:
        return [RollOnTable("aether.encounter")]


@register_step
class Dusk(Step, frozen=True, tag="sea.dusk"):
    rested: bool = False

    def run(self, game: Game, source: Source) -> Steps:
        if not game.port:  # the boats come back from a lair or a wreck to where the ship lay
            position = game.position
            lay_at = port_to_put_in_at(game, position.spot, position.bound_for)
            game.change(position, feature=lay_at)
        sailing, port = game.the(Sailing), status.in_port(game)
        days_out, rest_due = nightfall(sailing.days_out, sailing.rest_due, port, game.book.sea)
        if self.rested:
            days_out, rest_due = 0, False
        day = game.clock.day + 1
        game.change(sailing, day=day, weather="", spent="0", days_out=days_out, rest_due=rest_due)
        due = pass_days(game, 1)
        return [*due, BuyProvisions(), Dawn()] if port else [*due, Dawn()]


@register_step
class BuyProvisions(Step, frozen=True, tag="sea.victual"):
    """After a night in port, the crew buys whole credits' worth of provisions."""

    def run(self, game: Game, source: Source) -> Steps:
        mode, room = game.mode_of("provisions"), provisions.room(game)
        days = room - room % game.book.sea.days_per_credit
        if not days or mode == "off":
            return ()
        cost = game.book.unit.text(provisions.price(game, days))
        question = f"Buy provisions for {count(days, 'day')}, for {cost}?"
        if mode == "auto" or ask_yes_or_no(source, "sea.victual", question, "Buy them"):
            provisions.buy(game, source, days)
        return ()


@when_days_pass
def _days_at_sea(game: Game, days: DaysPassed) -> Steps:
    if game.chart.kind != "aether":
        return ()
    # A day that ends with a dusk has been played, with any roll for hunger. Others are rest.
    played = game.the(Sailing).day == days.until
    feed = hunger.eat if played else hunger.eat_or_go_hungry
    meals = feed(game, days.until - days.since)
    if not days.waiting:
        return meals
    in_port = days.until > days.since and status.in_port(game)
    return [*meals, BuyProvisions(), Dawn()] if in_port else [*meals, Dawn()]
