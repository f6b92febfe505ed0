"""Threads and people: their panels, and what can be done about them."""

from typing import Any

from farlane.campaign.actions import people, threads
from farlane.campaign.file import Act
from farlane.publish.faction_sheets import tray_items
from farlane.publish.sheets import CompanyList, company_lists
from farlane.publish.story_sheets import person_sheets, thread_sheets
from farlane.rules.engine.game import Game
from farlane.web.endpoints import PageRequest
from farlane.web.forms import Form, Handler
from farlane.world.chart import Place
from farlane.world.factions import Countdown, disruptions_at
from farlane.world.people import Person
from farlane.world.threads import Thread

_ENDED_SHOWN = 20


def threads_tab(visit: PageRequest) -> dict[str, Any]:
    game = visit.game
    sheets = thread_sheets(game, ended=True)
    ended = [sheet for sheet in sheets if not sheet.open]
    return {
        "threads": [sheet for sheet in sheets if sheet.open],
        "ended": ended if visit.query.flag("everything") else ended[:_ENDED_SHOWN],
        "more": len(ended) > _ENDED_SHOWN,
        "lists": [each for each in _standing_lists(game) if each.declared.kind != Person.KIND],
        "sector": {"tray": tray_items(game), "countdowns": game.records.all(Countdown)},
    }


def people_tab(visit: PageRequest) -> dict[str, Any]:
    game = visit.game
    sheets = person_sheets(game)
    everyone = [sheet for sheet in sheets if not sheet.person.rival]
    return {
        "people": [s for s in everyone if s.matters or visit.query.flag("everything")],
        "more": not all(sheet.matters for sheet in everyone),
        "rivals": [sheet for sheet in sheets if sheet.person.rival],
        "lists": [each for each in _standing_lists(game) if each.declared.kind == Person.KIND],
    }


def _standing_lists(game: Game) -> list[CompanyList]:
    return company_lists(game, "standing")


def story_at(game: Game, place: Place | None) -> dict[str, Any]:
    """For the Place tab."""
    return {
        "threads": [s for s in thread_sheets(game) if place and s.thread.destination == place.id],
        "people": person_sheets(game, place) if place else [],
        "disruptions": disruptions_at(game.records, place) if place else [],
    }


def _take_on(act: Act, form: Form) -> None:
    what, game = form.text("what"), act.game
    of_a_place = what in ("hook", "base")
    name = game.address(form.one(game, Place).spot) if of_a_place else f"#{form.number('id')}"
    threads.take_on(act, what, name, form.number("orbit", 0))


def _portrait(act: Act, form: Form) -> None:
    picture = form.picture_unless_removed()
    people.set_portrait(act, form.one(act.game, Person), picture)


ACTIONS: dict[str, Handler] = {
    "take-on": _take_on,
    "scene": lambda act, form: threads.play_scene(act, form.one(act.game, Thread)),
    "work": lambda act, form: threads.look_for_work(act),
    "roll-person": lambda act, form: people.roll_person(act, {}, form.one(act.game, Place)),
    "keep-people": lambda act, form: people.keep_people(act, form.one(act.game, Place)),
    "hire": lambda act, form: people.hire(act, form.one(act.game, Person)),
    "portrait": _portrait,
}
