"""What the scenes of a thread can know and say of the brief whose trouble it is."""

from functools import partial

from farlane.references import ids_in
from farlane.rulebook.phrases import Slots
from farlane.rules.engine.casting import ThreadCast
from farlane.rules.engine.game import Game
from farlane.rules.story.brief_clock import turns_passed
from farlane.wording import uncapitalised
from farlane.world.briefs import SITES, SLOTS_OF_PARTS, Brief
from farlane.world.people import Person
from farlane.world.threads import Thread
from farlane.worldgen.tagged_tables import NO_TAGS, Tags

# The part in the thread of each of the brief's people.
THREAD_PARTS = {"ally": "patron", "opponent": "opponent", "wild": "person"}
# The turn of the clock that can put one of them out of reach.
_LOSING_TURN = 2
# For a line that the user has emptied.
_STAND_INS = {
    "title": "The trouble",
    "scene": "the heart of the trouble",
    "seat": "the seat of power",
    "outside": "a place out of the way",
    "lead": "the neighbours",
    "secret": "There is no more to it than there seemed to be.",
    "ending": "With the truth known, the trouble is soon put right.",
    "worst": "Things go from bad to worse, and stay there.",
    "keeper": "whoever is behind it",
    "want": "to be left alone",
    "manner": "gives nothing away",
    "hold": "knows who owes what to whom",
}


def brief_of(game: Game, thread: Thread) -> Brief | None:
    brief = game.records.get(Brief, thread.target)
    return brief if brief and thread.id and brief.thread == thread.id else None


def line_to_tell(game: Game, brief: Brief, line: str) -> str:
    """Nothing, if it was rolled for someone who has since died. What the user wrote stands."""
    text: str = getattr(brief, line)
    named = (game.records.get(Person, id) for id in ids_in(text, Person.KIND))
    is_outdated = line in brief.line_tags and any(person and person.dead for person in named)
    return "" if is_outdated else text


def brief_tags(game: Game, thread: Thread) -> Tags:
    """Those of the brief's lines, and ``lead-…`` for where this stage's clue is to be had."""
    if (brief := brief_of(game, thread)) is None:
        return NO_TAGS
    tags = {*brief.tags_of("trouble"), *brief.tags_of("secret")}
    people = _nameable_people(game, brief)
    unnamed = THREAD_PARTS.keys() - people.keys()
    absent = unnamed | {slot for slot, person in people.items() if person.dead}
    gone = absent.union(_out_of_reach(game, brief))
    if (keeper := _keeper_of(brief)) in gone:
        tags.add("keeper-absent" if keeper in absent else "keeper-gone")
    else:
        tags.update(brief.tags_of("found_out"))
    tags |= {f"{THREAD_PARTS[slot]}-gone" for slot in gone}
    if (lead := brief.tags_of(f"clue_{thread.stage}")) and lead[0] not in unnamed:
        tags.add("lead-gone" if lead[0] in gone else f"lead-{THREAD_PARTS.get(lead[-1], lead[-1])}")
    return frozenset(tags)


def _out_of_reach(game: Game, brief: Brief) -> tuple[str, ...]:
    is_lost = turns_passed(game, brief) >= _LOSING_TURN
    return brief.tags_of(f"clock_{_LOSING_TURN}") if is_lost else ()


def _keeper_of(brief: Brief) -> str:
    return next((slot for slot in THREAD_PARTS if f"kept-by-{slot}" in brief.tags_of("secret")), "")


def _nameable_people(game: Game, brief: Brief) -> dict[str, Person]:
    """By slot, those who are neither hidden nor deleted."""
    ids = {slot: getattr(brief, part) for slot, part in SLOTS_OF_PARTS.items()}
    people = {slot: game.records.get(Person, id) for slot, id in ids.items()}
    return {slot: person for slot, person in people.items() if person and not person.hidden}


def brief_slots(game: Game, thread: Thread) -> Slots:
    """There are none unless the thread is a brief's trouble."""
    if (brief := brief_of(game, thread)) is None:
        return {}
    words = {key: getattr(brief, key) for key in ("title", "custom", "secret", "found_out")}
    words |= {
        "ending": line_to_tell(game, brief, "ending"),
        "worst": line_to_tell(game, brief, "clock_3"),
    }
    for number, site in enumerate(SITES, 1):
        name, _, look = getattr(brief, f"site_{number}").partition(": ")
        words[site] = _in_a_sentence(name) or _STAND_INS[site]
        words[f"{site}_described"] = f"{words[site]}: {look}" if look else f"{words[site]}."
    names = {slot: person.ref for slot, person in _nameable_people(game, brief).items()}
    lead = next(iter(brief.tags_of(f"clue_{thread.stage}")), "")
    words["lead"] = words[lead] if lead in SITES else names.get(lead, "")
    words["keeper"] = names.get(_keeper_of(brief), "")
    traits = {
        f"{part}_{trait}": partial(_trait, game, thread.id, part, trait)
        for part in ThreadCast.PARTS
        for trait in ("want", "manner", "hold")
    }
    return {**{key: text or _STAND_INS.get(key, "") for key, text in words.items()}, **traits}


def _in_a_sentence(name: str) -> str:
    has_article = name.startswith(("The ", "A ", "An "))
    return (name[0].lower() + name[1:] if has_article else name).rstrip(".")


def _trait(game: Game, thread_id: int, part: str, trait: str) -> str:
    """It is read as the row is named, since by then another may have taken over the part."""
    thread = game.records.get(Thread, thread_id)
    person = thread and game.records.get(Person, getattr(thread, part))
    text = getattr(person, trait) if person and not person.hidden else ""
    return uncapitalised(text).rstrip(".") or _STAND_INS[trait]
