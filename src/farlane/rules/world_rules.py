"""House rules for when a world is rolled. The row becomes one of its custom fields."""

from farlane.dice.source import Audience, Source
from farlane.rules.conditions import holds
from farlane.rules.events import UNEXPLAINED, Apply, Context, mode_of
from farlane.rules.free_rolls import read_out
from farlane.rules.game import Game
from farlane.rules.phrases import WORDING
from farlane.rules.step import Step, Steps
from farlane.world.chart import Place
from farlane.world.systems import WHOLE, System


def world_rolled(game: Game, source: Source, place: Place) -> Steps:
    """Returns the rows' effects, for play to apply."""
    effects: list[Step] = []
    for name, trigger in game.book.triggers.items():
        wanted = trigger.when == "world" and mode_of(game, name, trigger) != "off"
        if wanted and holds(trigger.condition, game, place, source, Audience.QUIET):
            rolled = source.consult(WORDING, game.book.table(trigger.table))
            row = read_out(rolled, game.book, source, place=place.name)
            words = ". ".join(filter(None, (row.result.rstrip("."), row.text)))
            withheld = {*place.withheld, *[f"field.{trigger.title}"] * trigger.secret}
            fields = {**place.fields, trigger.title: words}
            place = game.change(place, fields=fields, withheld=tuple(sorted(withheld)))
            context = Context(reason=UNEXPLAINED if trigger.secret else trigger.title)
            effects += [Apply(effect, context) for effect in row.effects]
    return effects


def chart_rolled(game: Game, source: Source) -> None:
    """For a whole chart the rows are written down, but their effects are not played."""
    if any(trigger.when == "world" for trigger in game.book.triggers.values()):
        for place in game.records.all(Place):
            system = game.records.get(System, place.id)
            if not (system and WHOLE in system.locked):
                world_rolled(game, source, place)
