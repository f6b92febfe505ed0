"""Add, rename and remove the campaign's own skills, and throw any score from a sheet."""

from collections.abc import Mapping, Sequence

from farlane.campaign import journal
from farlane.campaign.fields import read_number
from farlane.campaign.file import Act
from farlane.campaign.stored_rules import keep_house_rules
from farlane.errors import Refusal
from farlane.rulebook.book import HouseRules, Rulebook, with_house_rules
from farlane.rulebook.check import faults_in
from farlane.rulebook.skills import faults_in_skills, own_skill, score_named, score_of
from farlane.rules.crew.throws import Attempt, ThrowFromSheet
from farlane.rules.engine.game import Game
from farlane.wording import capitalised, folded, listed_as, listing, suggestion
from farlane.world.crew import Member

_LARGEST = 99  # of a modifier or a target


def _own(game: Game, name: str) -> str:
    if skill := own_skill(name, game.book):
        return skill
    own = game.book.skills.own
    near = suggestion(name, own) or f" It has {listing(own) or 'none'}."
    raise Refusal(f"“{name}” is not one of the campaign's own skills.{near}")


def _tidied(name: str) -> str:
    return capitalised(" ".join(name.split()))


def _with_skills(book: Rulebook, own: Sequence[str], earlier: Mapping[str, str]) -> Rulebook:
    earlier = {old: now for old, now in earlier.items() if not listed_as(old, own)}
    section = {**book.house.numbers.get("skills", {}), "own": list(own), "earlier_names": earlier}
    section = {key: value for key, value in section.items() if value not in ([], {})}
    numbers = {
        name: part for name, part in (book.house.numbers | {"skills": section}).items() if part
    }
    changed = with_house_rules(book, HouseRules(numbers, book.house.tables))
    if fault := next(faults_in_skills(changed), ""):
        raise Refusal(fault)
    return changed


def _scores_in(game: Game, skill: str) -> str:
    """Such as ``Ada +2 and Bo +1``, whether or not the sheets show that skill now."""
    kept = ((m, m.skills.get(listed_as(skill, m.skills))) for m in game.records.all(Member))
    return listing(f"{member.ref} {score:+}" for member, score in kept if score)


def add(act: Act, name: str) -> None:
    book, name = act.game.book, _tidied(name)
    changed = _with_skills(book, [*book.skills.own, name], book.skills.earlier_names)
    keep_house_rules(act.game.records, changed.house)
    scores = _scores_in(act.game, name)
    act.set_title(f"Add the skill {name}{', with its old scores' if scores else ''}")
    act.source.tell(f"Every sheet now has {name}{scores and ': '}{scores}.", kind="edit")


def rename(act: Act, name: str, new: str) -> None:
    """Tables, and jobs that are on offer, can go on calling it by its old name."""
    game, rules = act.game, act.game.book.skills
    old, new = _own(game, name), _tidied(new)
    act.set_title(f"Rename the skill {old} to {new}")
    earlier = {was: new if now == old else now for was, now in rules.earlier_names.items()}
    own = [new if each == old else each for each in rules.own]
    changed = _with_skills(game.book, own, earlier | {old: new})
    if folded(new) != folded(old) and (scores := _scores_in(game, new)):
        raise Refusal(
            f"The sheets still keep scores in a removed skill called {new}: {scores}. "
            "Choose another name, or add that skill again and clear them."
        )
    for member in game.records.all(Member):
        score = score_of(member, old, game.book)
        game.records.put(member.with_skill(old, 0).with_skill(new, score))
    keep_house_rules(game.records, changed.house)


def remove(act: Act, name: str) -> None:
    book, skill = act.game.book, _own(act.game, name)
    own = [each for each in book.skills.own if each != skill]
    changed = _with_skills(book, own, book.skills.earlier_names)
    note_removed(act, changed)
    keep_house_rules(act.game.records, changed.house)
    kept = ". Add it again, and its scores come back" if _scores_in(act.game, skill) else ""
    act.set_title(f"Remove the skill {skill}{kept}")


def note_removed(act: Act, book: Rulebook) -> None:
    """Refuse rules that drop a skill which a table needs, and say what becomes of its scores."""
    gone = [skill for skill in act.game.book.skills.own if not own_skill(skill, book)]
    if gone and (faults := faults_in(book, book.house.tables)):
        where = faults[0].partition(":")[0]
        raise Refusal(
            f"A house table still uses {listing(gone, 'or')}. Change this first: {where}."
        )
    for skill in gone:
        if scores := _scores_in(act.game, skill):
            act.source.tell(f"The scores in {skill} are kept out of sight: {scores}.", kind="edit")


def attempt_for(game: Game, score: str, modifier: int = 0, target: int | None = None) -> Attempt:
    for title, number in (("The modifier", modifier), ("The target", target or 0)):
        read_number(str(number), title, -_LARGEST, _LARGEST)
    return Attempt(score_named(score, game.book), modifier, target=target)


def throw(act: Act, attempt: Attempt, member: Member | None, secret: bool = False) -> None:
    """With no ``member``, the best of those who are fit makes it."""
    game, title = act.game, attempt.title(act.game)
    if (member := member or attempt.thrower(game)) is None:
        raise Refusal("No one is fit to throw. Say who is to try even so.")
    if member.dead:
        raise Refusal(f"{member.ref} is dead. Choose someone else.")
    act.set_title("A secret roll" if secret else f"{member.ref} throws {title}", "play")
    act.facts = journal.EntryFacts(secret=secret)
    step = ThrowFromSheet(attempt.skill, member.id, attempt.modifier, attempt.target, secret)
    act.steps.push([step])
