"""Triggers: when something happens and a condition holds, roll on a table."""

from msgspec import structs

from farlane.dice.source import Audience, Source
from farlane.rulebook.phrases import WORDING
from farlane.rulebook.sections.campaign import Moment, Trigger
from farlane.rules.engine.casting import EventContext, with_stand_in_names
from farlane.rules.engine.effects import ApplyEffect, register_member_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps
from farlane.rules.engine.time import DAYS_IN_A_MONTH, DaysPassed, when_days_pass
from farlane.rules.story.conditions import holds
from farlane.rules.story.events import UNEXPLAINED, RollOnTable
from farlane.world.chart import Place
from farlane.world.systems import WHOLE, System
from farlane.world.turns import Mode

_MOST_ROLLS = 365  # of one trigger, however much time passes at once

_AUDIENCES: dict[Moment, Audience] = {"mishap": Audience.SHIP, "injury": Audience.CREW}


def mode_of(game: Game, name: str, trigger: Trigger) -> Mode:
    usual: Mode = trigger.mode if game.chart.kind in trigger.charts else "off"
    return game.habits.modes.get(name, usual)


def triggered(
    game: Game,
    when: Moment,
    member: int = 0,
    context: EventContext | None = None,
    secret: bool = False,
) -> list[Step]:
    """The rolls that the rules call for when this happens. ``context`` is what it happens to.

    With ``secret``, that is hidden from the players, and so are the rolls.
    """
    rolls: list[Step] = []
    usual_audience = _AUDIENCES.get(when, Audience.WORLD)
    for name, trigger in game.book.triggers.items():
        if trigger.when == when and (mode := mode_of(game, name, trigger)) != "off":
            audience = Audience.SECRET if trigger.secret or secret else usual_audience
            about = structs.replace(context or EventContext(), member=member, audience=audience)
            if when == "mishap":  # routes are weighed by the table's own odds
                about = structs.replace(about, straight=True)
            rolls.append(RollOnTable(trigger.table, about, mode == "ask", trigger.condition))
    return rolls


@when_days_pass
def _days_and_months(game: Game, days: DaysPassed) -> Steps:
    times: dict[Moment, int] = {"day": days.times(1), "month": days.times(DAYS_IN_A_MONTH)}
    return [
        roll for when, n in times.items() for roll in triggered(game, when) * min(n, _MOST_ROLLS)
    ]


def world_rolled(game: Game, source: Source, place: Place) -> Steps:
    """Returns the rows' effects, for play to apply."""
    effects: list[Step] = []
    for name, trigger in game.book.triggers.items():
        wanted = trigger.when == "world" and mode_of(game, name, trigger) != "off"
        if wanted and holds(trigger.condition, game, place, source, Audience.QUIET):
            rolled = source.roll_on(WORDING, game.book.table(trigger.table))
            row = with_stand_in_names(rolled, game.book, source, place=place.ref)
            words = ". ".join(filter(None, (row.result.rstrip("."), row.text)))
            withheld = set(place.withheld)
            if trigger.secret:
                withheld.add(f"field.{trigger.title}")
            fields = {**place.fields, trigger.title: words}
            place = game.change(place, fields=fields, withheld=tuple(sorted(withheld)))
            context = EventContext(reason=UNEXPLAINED if trigger.secret else trigger.title)
            effects += [ApplyEffect(effect, context) for effect in row.effects]
    return effects


def chart_rolled(game: Game, source: Source) -> None:
    """For a whole chart the rows are written down, but their effects are not played."""
    if any(trigger.when == "world" for trigger in game.book.triggers.values()):
        for place in game.records.all(Place):
            system = game.records.get(System, place.id)
            if not (system and WHOLE in system.locked):
                world_rolled(game, source, place)


register_member_effects({"injury": lambda e, member: triggered(e.game, "injury", member.id)})
