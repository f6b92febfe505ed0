"""The form for a foe: what it offers, and reading what was filled in."""

from collections.abc import Mapping
from typing import NamedTuple

from farlane.campaign.actions.foes import PERSON_SCORES, FoeGroup, stock_foes
from farlane.campaign.fields import read_choice, read_number
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rulebook.counts_as import read_counts_as
from farlane.rules.engine.game import Game
from farlane.rules.melee.foe_details import FLAGS, REACHES, FoeDetails
from farlane.rules.melee.foes import SCORES, scores_in
from farlane.web.forms import Form
from farlane.world.crew import Member
from farlane.world.people import Person

DECK_GROUPS = 5
AS_THEY_ARE = "="  # starts the value of someone who fights with the sheet that they have

_LATEST_PEOPLE = 40
_PLAIN = {score: getattr(Member(name=""), score) for score in SCORES}
_STOCK_HEADINGS = {"deck.foe": "Stock foes", "deck.leader": "Stock leaders", "deck.beast": "Beasts"}


class Model(NamedTuple):
    """Someone to start from."""

    value: str
    label: str
    scores: Mapping[str, int]  # those that are known before any dice
    weapon: str = ""
    single: bool = False


def plain_model() -> Model:
    return Model("", "A plain fighter", _PLAIN, "Any, 1d6+1")


def foe_models(game: Game) -> dict[str, list[Model]]:
    """By heading."""
    models = {"People": list(map(_model_of, _likely_people(game)))}
    for table, row in stock_foes(game):
        scores = _PLAIN | scores_in(row)
        label = f"{row.heading} (Combat {scores['combat']:+}, Stamina {scores['stamina']})"
        weapon = "Bare hands" if row.facts.get("martial_artist") else row.facts.get("weapon", "")
        model = Model(row.heading, label, scores, str(weapon))
        models.setdefault(_STOCK_HEADINGS[table], []).append(model)
    return {heading: group for heading, group in models.items() if group}


def _likely_people(game: Game) -> list[Person]:
    """Rivals, then those who are here, then the newest. Anyone else can be given by name."""
    records, here = game.records, game.here
    local = records.flagged(Person, "place", here.id) if here else []
    people = [*records.flagged(Person, "rival"), *local, *records.latest(Person, _LATEST_PEOPLE)]
    return list({p.id: p for p in people if not (p.dead or p.member)}.values())


def _model_of(person: Person) -> Model:
    label = ", ".join(filter(None, (person.name, "a rival" if person.rival else person.role)))
    scores = {score: getattr(person, score) for score in PERSON_SCORES}
    return Model(f"#{person.id}", label, scores, single=True)


def details_in(form: Form, prefix: str, book: Rulebook) -> FoeDetails:
    typed = {key: " ".join(text.split()) for key, text in form.typed(f"{prefix}.").items()}
    given = {key: text for key, text in typed.items() if text}
    details = FoeDetails(
        name=given.get("name", ""),
        like=given.get("like", ""),
        scores={s: read_number(given[s], s.capitalize()) for s in SCORES if s in given},
        flags=[flag for flag in FLAGS.values() if flag in given],
    )
    if given.keys() & {"weapon", "damage", "reach"}:
        reach = read_choice(given["reach"], "The reach", REACHES) if "reach" in given else ""
        details.add_weapon(given.get("weapon", ""), book, given.get("damage", ""), reach)
    if "armour" in given:
        details.gear.append(read_counts_as(given["armour"], book.all_gear))
    return details


def duellist_in(form: Form, prefix: str, book: Rulebook) -> str | FoeDetails:
    details = details_in(form, prefix, book)
    if not details.like.startswith(AS_THEY_ARE):
        return details
    if details != FoeDetails(like=details.like):
        raise Refusal("They fight with the sheet that they have. Clear the boxes under their name.")
    return details.like.removeprefix(AS_THEY_ARE)


def groups_in(form: Form, book: Rulebook) -> list[FoeGroup]:
    """A part of the form that was left alone is no one."""
    groups = []
    for prefix in (f"foe{n}" for n in range(1, DECK_GROUPS + 1)):
        details, number = details_in(form, prefix, book), form.text(f"{prefix}.number").strip()
        if number != "0" and (number or details != FoeDetails()):
            groups.append(FoeGroup(details, read_number(number or "1", "How many")))
    return groups
