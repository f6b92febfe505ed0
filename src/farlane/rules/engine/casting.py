"""Choose who a table's row is about, and put the campaign's names into it."""

from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from typing import TypeVar

from msgspec import Struct, structs

from farlane.dice.source import Audience, Source
from farlane.dice.tables import Choice, Outcome, Row, Trial
from farlane.rulebook.book import Rulebook
from farlane.rulebook.phrases import WORDING, Slots, fill_braces, phrase
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.world.crew import Member, Rival

Part = TypeVar("Part", bound=Outcome)


class Cast(Struct, frozen=True, omit_defaults=True):
    """Who a row is about, by id. 0 is no one."""

    member: int = 0
    rival: int = 0


class EventContext(Cast, frozen=True):
    """What a row hands on to its effects."""

    reason: str = ""
    audience: Audience = Audience.WORLD
    depth: int = 0

    @property
    def secret(self) -> bool:
        return self.audience is Audience.SECRET


def cast_for(game: Game, source: Source, given: Cast) -> Cast:
    members, rivals = game.fit or game.living, game.known(Rival)
    return Cast(
        given.member or (source.pick(WORDING, members).id if members else 0),
        given.rival or (source.pick(WORDING, rivals).id if rivals else 0),
    )


def slots_for(game: Game, source: Source, cast: Cast) -> Slots:
    member, rival = game.records.get(Member, cast.member), game.records.get(Rival, cast.rival)
    return {
        "member": member.ref if member else "one of the crew",
        "leader": next((m.ref for m in game.living if m.leader), "the captain"),
        "ship": game.ship.ref,
        "place": game.name_at(game.position.spot),
        "rival": rival.ref if rival else "an old enemy",
        "neighbour": cache(partial(_place_nearby, game, source, 0, 2)),
        "elsewhere": cache(partial(_place_nearby, game, source, 2, 5)),
        "person": cache(lambda: newcomer(game, phrase("people.name", game.book, source))),
    }


def newcomer(game: Game, name: str) -> str:
    """A reference to someone who has no record yet. If they become a rival, it is theirs."""
    return Rival(id=game.records.new_id(), name=name).ref


def _place_nearby(game: Game, source: Source, first: int, last: int) -> str:
    """A settled place if there is one, from those rings round the ship or else from nearer."""
    near = list(islice(rings(game, game.position.spot), last))
    bands = [[p for ring in band for p in ring if not p.hidden] for band in (near[first:], near)]
    # The players cannot read the name of a place that is unexplored.
    for places in (*([p for p in band if not p.unexplored] for band in bands), *bands):
        if places:
            return source.pick(WORDING, [p for p in places if p.civilised] or places).ref
    return "the next port"


def with_names(row: Row, game: Game, source: Source, cast: Cast) -> Row:
    """The row with its braces filled, except {member} in a trial, who is whoever throws."""
    slots = slots_for(game, source, cast)
    say = partial(fill_braces, book=game.book, source=source, slots=slots)
    later = partial(say, slots={**slots, "member": "{member}"})

    def trial(trial: Trial | None) -> Trial | None:
        return trial and structs.replace(
            trial,
            success=with_braces_filled(trial.success, later),
            failure=with_braces_filled(trial.failure, later),
        )

    def choice(choice: Choice) -> Choice:
        filled = with_braces_filled(choice, say)
        return structs.replace(filled, label=say(choice.label), trial=trial(choice.trial))

    choices = tuple(map(choice, row.choices))
    filled = with_braces_filled(row, say)
    return structs.replace(filled, result=say(row.result), trial=trial(row.trial), choices=choices)


def with_braces_filled(part: Part, say: Callable[[str], str]) -> Part:
    return structs.replace(part, text=say(part.text), effects=tuple(map(say, part.effects)))


# Who a row is about, when it is rolled outside any campaign.
_ANYONE = {
    "member": "one of the crew",
    "leader": "the captain",
    "ship": "the ship",
    "place": "this port",
    "rival": "an old enemy",
    "neighbour": "the next port",
    "elsewhere": "a distant port",
}


def with_stand_in_names(row: Row, book: Rulebook, source: Source, **names: str) -> Row:
    """The row with its braces filled, with no campaign to take names from."""
    person = cache(partial(phrase, "people.name", book, source))
    slots: Slots = {**_ANYONE, **names, "person": person}
    say = partial(fill_braces, book=book, source=source, slots=slots)
    return structs.replace(with_braces_filled(row, say), result=say(row.result))
