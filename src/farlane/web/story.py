"""The Story tab, and what can be done about threads and people."""

from typing import Any

from farlane.campaign.actions import people, threads
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.publish.story_sheets import person_sheets, thread_sheets
from farlane.rules.engine.game import Game
from farlane.web.endpoints import PageRequest
from farlane.web.factions import sector_at, sector_context
from farlane.web.forms import Form, Handler
from farlane.world.chart import Place
from farlane.world.people import Person
from farlane.world.threads import Thread

_ENDED_SHOWN = 20


def story_tab(visit: PageRequest) -> dict[str, Any]:
    game = visit.game
    sheets, everyone = thread_sheets(game, ended=True), person_sheets(game)
    ended = [sheet for sheet in sheets if not sheet.open]
    return {
        "threads": [sheet for sheet in sheets if sheet.open],
        "ended": ended if visit.query.flag("everything") else ended[:_ENDED_SHOWN],
        "people": [s for s in everyone if s.matters or visit.query.flag("everything")],
        "sector": sector_context(visit),
        "more": len(ended) > _ENDED_SHOWN or not all(sheet.matters for sheet in everyone),
    }


def story_at(game: Game, place: Place | None) -> dict[str, Any]:
    """For the Place tab."""
    return {
        "threads": [s for s in thread_sheets(game) if place and s.thread.destination == place.id],
        "people": person_sheets(game, place) if place else [],
        "disruptions": sector_at(game, place),
    }


def _take_on(act: Act, form: Form) -> None:
    what, game = form.text("what"), act.game
    of_a_place = what in ("hook", "base")
    name = game.address(form.one(game, Place).spot) if of_a_place else f"#{form.number('id')}"
    threads.take_on(act, what, name, form.number("orbit", 0))


def _portrait(act: Act, form: Form) -> None:
    picture = form.picture()
    if picture is None and not form.flag("remove"):
        raise Refusal("Choose a picture first.")
    people.set_portrait(act, form.one(act.game, Person), picture)


ACTIONS: dict[str, Handler] = {
    "take-on": _take_on,
    "scene": lambda act, form: threads.play_scene(act, form.one(act.game, Thread)),
    "work": lambda act, form: threads.look_for_work(act),
    "roll-person": lambda act, form: people.roll_person(
        act, {"place": act.game.address(form.one(act.game, Place).spot)}
    ),
    "keep-people": lambda act, form: people.keep_people(act, form.one(act.game, Place)),
    "hire": lambda act, form: people.hire(act, form.one(act.game, Person)),
    "portrait": _portrait,
}
