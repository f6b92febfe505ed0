"""Edit a world's brief, roll it again, or take on its trouble."""

from collections.abc import Mapping

from msgspec import structs

from farlane.campaign.actions import records
from farlane.campaign.actions.factions import note_typed
from farlane.campaign.actions.threads import taken_on
from farlane.campaign.fields import differences, edited, field_key, fields_of, with_links
from farlane.campaign.file import Act
from farlane.campaign.writing import home_of, text_passages
from farlane.errors import Refusal
from farlane.references import nameless
from farlane.rules.engine.game import Game
from farlane.rules.story.brief_threads import begin_trouble, drop_trouble
from farlane.rules.story.briefs import keep_brief, people_of
from farlane.wording import capitalised, listing, suggestion
from farlane.world.briefs import FACTS, PARTS, Brief
from farlane.world.chart import Place
from farlane.world.people import Person
from farlane.world.threads import Thread

PERSON_FIELDS = ("name", "role", "manner", "want", "hold")


def edit(act: Act, place: Place, typed: Mapping[str, str]) -> None:
    """``typed`` has lines such as ``pitch``, facts such as ``air``, and ``ally.want``."""
    values = {field_key(key): text for key, text in typed.items()}
    _check_keys(values)
    brief = keep_brief(act.game, place)
    for part, person in zip(PARTS, people_of(act.game, brief), strict=True):
        own = {key: values[f"{part}.{key}"] for key in PERSON_FIELDS if f"{part}.{key}" in values}
        if own and person is None:
            raise Refusal(f"Its {PARTS[part].lower()} has been deleted. Roll the brief again.")
        if own and person:
            records.edit(act, person, own)
    _edit_facts(act, place, brief, {key: values[key] for key in FACTS if key in values})
    lines = {key: text for key, text in values.items() if key in fields_of(Brief)}
    changed = with_links(act.game.records, brief, edited(brief, lines))
    changed = _without_what_no_longer_fits(brief, changed)
    for difference in differences(act.game, brief, changed):
        act.source.tell(difference, kind="edit", secret=True)
    passages = text_passages(changed, f"the brief of {place.ref}", lines)
    # If one is set aside and put back, it becomes a secret note on the place.
    act.writing += (
        structs.replace(p, home=home_of(place), field="", secret=True) for p in passages
    )
    act.game.records.put(changed)
    if changed != brief:
        note_typed(act.game, place.key)
    act.set_title(f"Edit the brief of {place.ref}")


def _without_what_no_longer_fits(old: Brief, new: Brief) -> Brief:
    """A line that is rewritten loses its tags, and takes with it what was rolled to go with it."""
    rewritten = {
        line
        for line in fields_of(Brief)
        if nameless(getattr(old, line)) != nameless(getattr(new, line))
    }
    if "job" in rewritten:  # the first scene is the job that goes with the trouble
        rewritten.add("trouble")
    tags = {line: each for line, each in old.line_tags.items() if line not in rewritten}
    emptied = ["title"] if "trouble" in rewritten else []
    if "secret" in rewritten:
        emptied += [line for line in ("found_out", "ending") if line in tags]
    tags = {line: each for line, each in tags.items() if line not in emptied}
    return structs.replace(new, line_tags=tags, **dict.fromkeys(emptied, ""))


def _check_keys(values: Mapping[str, str]) -> None:
    lines = [*fields_of(Brief), *FACTS]
    known = [*lines, *(f"{part}.{key}" for part in PARTS for key in PERSON_FIELDS)]
    for key in values:
        if key not in known:
            hint = suggestion(key, known) or f" It has {listing([*lines, 'ally.want'])}."
            raise Refusal(f"A brief has no line called “{key}”.{hint}")


def _edit_facts(act: Act, place: Place, brief: Brief, facts: Mapping[str, str]) -> None:
    """They become fields of the place, which the players learn only if the referee shows them."""
    if facts and not brief.world:
        raise Refusal(
            f"The facts of {place.ref} are its world's traits. Change them in its system."
        )
    typed = {f"field.{capitalised(key)}": text for key, text in facts.items()}
    known = {f"field.{name}" for name in place.fields}
    new = [key for key, text in typed.items() if text and key not in known]
    if typed:
        records.edit(act, place, typed | {f"withhold.{key}": "yes" for key in new})


def reroll(act: Act, place: Place) -> None:
    game = act.game
    kept = game.records.get(Brief, place.id)
    old = kept or keep_brief(game, place)
    act.steps.push(drop_trouble(game, act.source, old))
    for person in people_of(game, old):
        if person and _has_no_part(game, person):
            game.records.delete(person)
    keep_brief(game, place, old)
    act.set_title(f"Roll the brief of {place.ref} again")


def _has_no_part(game: Game, person: Person) -> bool:
    """Outside the brief. Anyone else stays, as someone who lives there."""
    fields = ("patron", "opponent", "person")
    in_thread = any(game.records.flagged(Thread, field, person.id) for field in fields)
    return person.unmet and not (in_thread or person.notes or person.fields or person.portrait)


def take_on(act: Act, place: Place) -> None:
    taken_on(act, begin_trouble(act.game, act.source, place))
