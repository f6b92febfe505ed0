"""The scores on a sheet by name: the standard ones, and a campaign's own skills."""

import re
from collections.abc import Collection, Iterator

from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.wording import capitalised, folded, listed_as, listing, suggestion
from farlane.world.crew import SKILLS, STATS, Member

THROWN = (*STATS, *SKILLS)  # from a sheet
TRIED = ("combat", "savvy", "technology", "piloting", "gunnery", "luck")  # by a table's row
CHANGED = (*THROWN, "stamina")  # by the effect ``score``
MOST_OWN = 40

_LONGEST = 30
# With no figures or punctuation, so that it cannot be mistaken for the dice that follow it.
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ '’()/&-])*")
_TAKEN = (*Member.__struct_fields__, "class", "martial artist", "tied to", "turns healing")


def own_skill(name: str, book: Rulebook) -> str:
    """As the campaign now calls it, or nothing if it has no such skill."""
    own, earlier = book.skills.own, book.skills.earlier_names
    return listed_as(name, own) or listed_as(earlier.get(listed_as(name, earlier), ""), own)


def score_named(name: str, book: Rulebook, standard: Collection[str] = THROWN) -> str:
    """One of ``standard``, which are in lower case, or one of the campaign's own skills."""
    if found := listed_as(name, standard) or own_skill(name, book):
        return found
    known = [*standard, *book.skills.own]
    near = suggestion(name, known) or f" Use {listing(known, 'or')}."
    raise Refusal(f"“{name}” is not a score.{near} Or add it to the campaign's own skills.")


def title_of_score(score: str, book: Rulebook) -> str:
    return own_skill(score, book) or capitalised(score)


def score_of(member: Member, score: str, book: Rulebook) -> int:
    if folded(score) in (*CHANGED, "experience", "healing"):
        return int(getattr(member, folded(score)))
    return member.skills.get(listed_as(own_skill(score, book), member.skills), 0)


def own_scores(member: Member, book: Rulebook) -> dict[str, int]:
    """A sheet also keeps its scores in skills that were removed, which are left out here."""
    return {skill: score_of(member, skill, book) for skill in book.skills.own}


def faults_in_skills(book: Rulebook) -> Iterator[str]:
    own = book.skills.own
    if len(own) > MOST_OWN:
        yield f"A campaign may have {MOST_OWN} skills of its own. Remove one first."
    for number, name in enumerate(own):
        if len(name) > _LONGEST or not _NAME.fullmatch(name):
            yield (
                f"“{name[: _LONGEST * 2]}” will not do for a skill. Give it a name of up to "
                f"{_LONGEST} letters, with no figures, such as Stealth or First aid."
            )
        elif listed_as(name, (*_TAKEN, *own[:number])):
            yield f"Every sheet already has “{name}”. Give the skill another name."
