"""The players know of a person once an open line of the journal has named them."""

from collections.abc import Iterable

from farlane import references
from farlane.campaign.players_names import PlayersNames
from farlane.dice.play import Line
from farlane.dice.questions import Question
from farlane.dice.source import Audience
from farlane.rules.engine.game import Game
from farlane.world.people import Person


def note_who_was_met(game: Game, lines: Iterable[Line], question: Question | None) -> None:
    texts = [
        f"{line.text} {line.about}" for line in lines if not line.secret and line.kind != "edit"
    ]
    if question and question.ask.audience is not Audience.SECRET:
        texts += [question.ask.detail, *(f"{o.label} {o.detail}" for o in question.options)]
    names = PlayersNames(game.records)
    told = " ".join(
        references.unguarded(t, names.knows) for t in texts if not names.is_about_a_secret(t)
    )
    for key in dict.fromkeys(each.key for each in references.references_in(told)):
        kind, _, id = key.partition(".")
        person = game.records.get(Person, int(id)) if kind == Person.KIND else None
        if person and not person.hidden:
            game.change(person, unmet=False, last_seen=game.clock.day)
