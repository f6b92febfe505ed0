"""Who makes a skill throw, what their chances are, and a throw straight from a sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from farlane.dice.exploring import explore
from farlane.dice.notation import Dice
from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rulebook.skills import title_of_score
from farlane.rules.crew.members import best_at, skill_of
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.wording import percent
from farlane.world.crew import Member

WHO = Ask("throw.who", "Who throws?", Audience.CREW)
FROM_SHEET = Ask("throw.sheet", "Skill throw", Audience.CREW)


class Attempt(NamedTuple):
    """A skill throw, whoever makes it."""

    skill: str
    modifier: int = 0
    usual: int = 0  # the member who makes it in place of the best, if they are fit
    target: int | None = None  # in place of the rules' own

    def thrower(self, game: Game, chosen: int = 0) -> Member | None:
        fit = {member.id: member for member in game.fit} if chosen or self.usual else {}
        return fit.get(chosen) or fit.get(self.usual) or best_at(game, self.skill)

    def dice(self, game: Game, member: Member | None) -> Dice:
        skill = skill_of(game, member, self.skill) if member else 0
        return game.book.skills.dice + (skill + self.modifier)

    def needs(self, game: Game) -> int:
        return game.book.skills.target if self.target is None else self.target

    def chance(self, game: Game, member: Member | None) -> float:
        dice, target = self.dice(game, member), self.needs(game)
        return float(explore(lambda source: source.throw(FROM_SHEET, dice, target)).get(True, 0))

    def title(self, game: Game) -> str:
        return title_of_score(self.skill, game.book)

    def shown_chance(self, game: Game, member: Member | None) -> str:
        """Such as ``, 58.3%``, or nothing for a table that hides the odds."""
        return f", {percent(self.chance(game, member))}" if game.habits.show_odds else ""

    def terms(self, game: Game, member: Member) -> str:
        """Such as ``Savvy 2d6+1, 58.3%``."""
        return f"{self.title(game)} {self.dice(game, member)}{self.shown_chance(game, member)}"

    def ask_who(self, game: Game, source: Source, chosen: int) -> Member | None:
        """It is a question only if the table has asked for that, and has not yet said who."""
        member = self.thrower(game, chosen)
        if not (member and game.habits.ask_who and member.id != chosen and len(game.fit) > 1):
            return member
        throwers = throwers_for(game, [self])
        options = [Option(str(t.member.id), t.member.ref, t.terms) for t in throwers]
        ask = Ask(WHO.key, f"Who makes the {self.title(game)} throw?", WHO.audience)
        return self.thrower(game, int(source.choose(ask, options, str(member.id))))

    def throw(self, game: Game, source: Source, ask: Ask, member: Member | None) -> bool:
        ask = ask.about(member.ref).by(member.id) if member else ask.about("the crew")
        return source.throw(ask, self.dice(game, member), self.needs(game))


class ThrowStep(Step, frozen=True, kw_only=True):
    """A step with a throw that any fit member could make."""

    thrower: int = 0  # whom the table has chosen

    def attempts(self, game: Game, asked: str) -> Sequence[Attempt]:
        """The throws that may be still to come, while it waits at the question with that key."""
        raise NotImplementedError


class Thrower(NamedTuple):
    member: Member
    chances: dict[str, float]  # by the skill's title
    terms: str
    throws: bool  # as things stand


def throwers_for(game: Game, attempts: Sequence[Attempt], chosen: int = 0) -> list[Thrower]:
    """Everyone fit, the likeliest to succeed first."""
    attempts = list(dict.fromkeys(attempts))
    throwing = [attempt.thrower(game, chosen) for attempt in attempts]
    throwers = [
        Thrower(
            member,
            {each.title(game): each.chance(game, member) for each in reversed(attempts)},
            " · ".join(each.terms(game, member) for each in attempts),
            member in throwing,
        )
        for member in (game.fit if attempts else ())
    ]
    return sorted(throwers, key=lambda each: (-max(each.chances.values()), not each.throws))


@register_step
class ThrowFromSheet(Step, frozen=True, tag="throw.sheet"):
    """Nothing follows from it but what the table says."""

    skill: str
    member: int
    modifier: int = 0
    target: int | None = None
    secret: bool = False

    def run(self, game: Game, source: Source) -> Steps:
        if (member := game.records.get(Member, self.member)) is None:
            return ()
        attempt = Attempt(self.skill, self.modifier, target=self.target)
        title, audience = attempt.title(game), Audience.SECRET if self.secret else Audience.CREW
        passed = attempt.throw(
            game, source, Ask(FROM_SHEET.key, f"{title} throw", audience), member
        )
        result = "succeeds" if passed else "fails"
        source.tell(f"{member.ref}’s {title} throw {result}.", secret=self.secret)
        return ()
