"""What the scenes of a thread can know and say of the brief whose trouble it is."""

from functools import partial

from farlane.rulebook.phrases import Slots
from farlane.rules.engine.casting import ThreadCast
from farlane.rules.engine.game import Game
from farlane.wording import uncapitalised
from farlane.world.briefs import SITES, SLOTS_OF_PARTS, Brief
from farlane.world.factions import turns_of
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
    "lead": "whoever will talk",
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


def turns_passed(game: Game, brief: Brief) -> int:
    """Of its clock, or ``TROUBLE_OVER``."""
    return turns_of(game.records).troubles.get(brief.id, 0)


def brief_tags(game: Game, thread: Thread) -> Tags:
    """Those of the brief's lines, and ``lead-…`` for where this stage's clue is to be had."""
    if (brief := brief_of(game, thread)) is None:
        return NO_TAGS
    tags = {*brief.tags_of("trouble"), *brief.tags_of("secret")}
    gone = _out_of_reach(game, brief)
    keeper = _keeper_of(brief)
    is_dead = (person := _person(game, brief, keeper)) and person.dead
    tags |= {"keeper-gone"} if keeper in gone or is_dead else set(brief.tags_of("found_out"))
    tags |= {f"{THREAD_PARTS[slot]}-gone" for slot in gone}
    if lead := brief.tags_of(f"clue_{thread.stage}"):
        tags.add("lead-gone" if lead[0] in gone else f"lead-{THREAD_PARTS.get(lead[-1], lead[-1])}")
    return frozenset(tags)


def _out_of_reach(game: Game, brief: Brief) -> tuple[str, ...]:
    is_lost = turns_passed(game, brief) >= _LOSING_TURN
    return brief.tags_of(f"clock_{_LOSING_TURN}") if is_lost else ()


def _keeper_of(brief: Brief) -> str:
    return next((slot for slot in THREAD_PARTS if f"kept-by-{slot}" in brief.tags_of("secret")), "")


def _person(game: Game, brief: Brief, slot: str) -> Person | None:
    part = SLOTS_OF_PARTS.get(slot)
    return game.records.get(Person, getattr(brief, part)) if part else None


def brief_slots(game: Game, thread: Thread) -> Slots:
    """There are none unless the thread is a brief's trouble."""
    if (brief := brief_of(game, thread)) is None:
        return {}
    words = {key: getattr(brief, key) for key in ("title", "custom", "secret", "found_out")}
    words |= {"ending": brief.ending, "worst": brief.clock_3}
    for number, site in enumerate(SITES, 1):
        name, _, look = getattr(brief, f"site_{number}").partition(": ")
        words[site] = _in_a_sentence(name) or _STAND_INS[site]
        words[f"{site}_described"] = f"{words[site]}: {look}" if look else f"{words[site]}."
    people = {slot: _person(game, brief, slot) for slot in THREAD_PARTS}
    names = {slot: person.ref for slot, person in people.items() if person and not person.hidden}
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
