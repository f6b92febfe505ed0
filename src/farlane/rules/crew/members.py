"""What happens to the crew: wounds, healing, death, a new leader and experience."""

from collections.abc import Callable
from typing import ClassVar

from msgspec import structs

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rulebook.counts_as import gear_of
from farlane.rulebook.effects import read_score
from farlane.rulebook.skills import CHANGED, own_skill, score_of, title_of_score
from farlane.rules.crew.items import tell_of_items
from farlane.rules.engine.effects import Effect, register_effects, register_member_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.registry import Registry
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.wording import count, folded, listed_as, suggestion
from farlane.world.crew import OWN_SKILL_RANGE, Member
from farlane.world.records import range_of

LEADER = Ask("crew.leader", "Who leads the crew now?", Audience.CREW)


def score_range(score: str, book: Rulebook) -> tuple[int, int]:
    if score in book.skills.own:
        return OWN_SKILL_RANGE
    low, high = range_of(Member, score)
    return low, book.crew.best_ship_skill if score in ("piloting", "gunnery") else high


def with_score_changed(member: Member, score: str, amount: int, book: Rulebook) -> Member:
    """The score is kept within its range."""
    low, high = score_range(score, book)
    value = max(low, min(high, score_of(member, score, book) + amount))
    if score in book.skills.own:
        return member.with_skill(score, value)
    return structs.replace(member, **{score: value})


def skill_of(game: Game, member: Member, skill: str) -> int:
    """For jobs and events, where a tool that helps adds 1."""
    tools = (item for item in game.carried_by(member) if not item.broken)
    carried = (gear_of(item.name, item.counts_as, game.book) for item in tools)
    helped = any(gear and gear.helps == folded(skill) for gear in carried)
    return score_of(member, skill, game.book) + helped


def best_at(game: Game, skill: str) -> Member | None:
    """Of equals, the least experienced, so that experience is shared out."""
    return max(game.fit, key=lambda m: (skill_of(game, m, skill), -m.experience), default=None)


def _add_to_score(game: Game, member: Member, score: str, amount: int) -> int:
    changed = with_score_changed(member, score, amount, game.book)
    game.records.put(changed)
    return score_of(changed, score, game.book)


def hurt(game: Game, source: Source, member: Member, turns: int) -> None:
    if healing := _add_to_score(game, member, "healing", turns):
        where = "the workshop" if member.robot else f"the {game.words.sick_bay}"
        how_long = f"for {count(healing, 'turn')}."
        words = f"{member.ref} is in {where} {how_long}"
        source.tell(words, aside=how_long, laid_up=member.ref, where=where)


def why_no_healing(game: Game) -> str:
    """Such as ``until the sick bay is rebuilt``, or nothing if the wounded aboard do heal."""
    if game.bonus("healing") >= 0:
        return ""
    for part in game.ship.components:
        listed = game.book.part_of(part)
        if listed and not part.working and listed.lost.get("healing", 0) < 0:
            return f"until the {part.name.lower()} is rebuilt, which any port will do on debt"
    return "aboard a ship that is fitted as this one is"


def heal(game: Game, source: Source, member: Member, turns: int) -> None:
    if turns == 0 and (why := why_no_healing(game)):
        words = f"{member.ref} cannot heal {why}."
        source.tell(words, aside=words)
        return
    healed = with_score_changed(member, "healing", -turns, game.book)
    left = healed.healing
    game.records.put(healed if left else structs.replace(healed, days_rested=0))
    state = f"needs {count(left, 'more turn')}" if left else "is fit again"
    words = f"{member.ref} {state}."
    source.tell(words, kind="books" if left else "story", aside=words)


def is_lost(game: Game) -> bool:
    """Whether the whole crew is dead. A table that keeps no crew sheets never loses it."""
    return game.has_crew_sheets and all(member.dead for member in game.records.all(Member))


Reaches = Callable[[Game, Member], Steps]
_REACHES = Registry[str, Reaches]()


def when_member_dies(reaches: Reaches) -> Reaches:
    """Register a function that says which steps follow a death."""
    return _REACHES.add(f"{reaches.__module__}.{reaches.__name__}", reaches)


def die(game: Game, source: Source, member: Member) -> Steps:
    """Survivors keep the gear of the dead, and one of them leads if the leader died."""
    kept = game.carried_by(member) if any(m.id != member.id for m in game.living) else []
    game.change(member, dead=True, leader=False, healing=0, station="none", ashore=0)
    source.tell(f"{member.ref} is {'destroyed' if member.robot else 'dead'}.", died=member.ref)
    game.change(game.recent, last_death=game.clock.day)
    for item in kept:
        game.change(item, holder=0)
    tell_of_items(source, "The crew keeps their gear", kept, kind="books")
    if not game.living:
        source.tell("The whole crew is lost. You can start anew on this chart.")
    elif not (game.aboard or member.ashore):
        source.tell("No one is left aboard. Sign someone on, or put the ship where the rest wait.")
    following = [step for _, reaches in sorted(_REACHES.items()) for step in reaches(game, member)]
    return [*following, Succession()] if member.leader else following


@register_step
class Succession(Step, frozen=True, tag="crew.succession"):
    AFTER_THE_RESULT: ClassVar[bool] = True

    def run(self, game: Game, source: Source) -> Steps:
        living = sorted(
            game.living, key=lambda m: (bool(m.ashore), not m.fit, m.robot, -m.experience)
        )
        if not living or any(member.leader for member in living):
            return ()
        options = [Option(str(member.id), member.ref, member.calling) for member in living]
        key = source.choose(LEADER, options) if len(living) > 1 else options[0].key
        leader = game.change(next(m for m in living if str(m.id) == key), leader=True)
        source.tell(f"{leader.ref} is the new leader.")
        return ()


def advances(member: Member, book: Rulebook) -> dict[str, int]:
    """Each score that experience can still raise, with its cost."""
    limits = book.crew.advance_limits
    return {
        score: cost
        for score, cost in book.crew.advance_costs.items()
        if getattr(member, score) < min(limits.get(score, 99), score_range(score, book)[1])
    }


def advance(game: Game, source: Source, member: Member, score: str) -> None:
    costs = game.book.crew.advance_costs
    if score not in costs:
        raise Refusal(f"Experience does not buy “{score}”.{suggestion(score, costs)}")
    title, cost = score.capitalize(), costs[score]
    if member.dead:
        raise Refusal(f"{member.name} is dead, and past learning.")
    if score not in advances(member, game.book):
        raise Refusal(f"{member.name}'s {title} is as high as experience can take it.")
    if member.experience < cost:
        raise Refusal(
            f"{title} costs {cost} experience, and {member.name} has {member.experience}."
        )
    better = getattr(member, score) + 1
    game.change(member, experience=member.experience - cost, **{score: better})
    source.tell(f"{member.ref} spends {cost} experience. {title} is now {better}.")


def _heal_everyone_aboard(e: Effect) -> None:
    turns = e.amount("Turns of healing")
    for member in e.game.aboard:
        if member.healing:
            heal(e.game, e.source, member, turns)


def _give_everyone_experience(e: Effect) -> None:
    amount = e.amount("Experience")
    for member in e.game.fit:
        _add_to_score(e.game, member, "experience", amount)
    who = "Everyone fit gains" if e.game.fit else "No one is fit to gain"
    e.source.tell(f"{who} {amount} experience.", kind="books")


def _change_score(e: Effect, member: Member, score: str, amount: str) -> None:
    title = title_of_score(score, e.game.book)
    value = _add_to_score(e.game, member, score, e.amount(title, amount))
    words = f"{member.ref}'s {title} is now {value}."
    e.source.tell(words, kind="books" if score == "experience" else "story", aside=words)


def _change_named_score(e: Effect, member: Member) -> None:
    """A job that was on offer may name a skill that has since been removed."""
    name, amount = read_score(e.argument)
    if score := listed_as(name, CHANGED) or own_skill(name, e.game.book):
        _change_score(e, member, score, amount)
    else:
        e.source.tell(f"The sheets no longer have {name}, so it is not changed.", kind="books")


register_effects(
    {
        "heal": _heal_everyone_aboard,
        "crew-xp": _give_everyone_experience,
    }
)
register_member_effects(
    {
        "hurt": lambda e, member: hurt(e.game, e.source, member, e.amount("Turns of healing")),
        "die": lambda e, member: die(e.game, e.source, member),
        "xp": lambda e, member: _change_score(e, member, "experience", e.argument),
        "score": _change_named_score,
    }
)
