"""Deck fights with no ship fight before them: a job, or one that the referee starts."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.notation import dice, is_dice
from farlane.dice.source import Ask, Audience, Source
from farlane.dice.tables import Outcome, Row
from farlane.errors import Refusal
from farlane.rules.crew import best_at
from farlane.rules.events import Context
from farlane.rules.game import Game
from farlane.rules.melee.fighting import check_deck_free, engage
from farlane.rules.melee.foes import MOST_FOES, checked, roll_foes
from farlane.rules.melee.records import Stakes
from farlane.rules.scenes import worded
from farlane.rules.step import Step, Steps
from farlane.world.crew import Member

HOW_MANY = Ask("deck.foes", "How many foes?", Audience.WORLD)


class Skirmish(Step, frozen=True, tag="deck.skirmish"):
    """The first foe leads. Casualties roll for injury, and then ``won`` or ``lost`` is played."""

    PROCEDURE: ClassVar[str] = "deck"
    foes: tuple[Member, ...]
    won: Outcome = Outcome()
    lost: Outcome = Outcome()
    context: Context = Context()
    title: str = "A deck fight"
    ashore: bool = True
    attacking: bool = False
    pirates: bool = False
    asked: bool = True  # whether it is played with miniatures

    @property
    def stakes(self) -> Stakes:
        return Stakes(
            title=self.title,
            ashore=self.ashore,
            attacking=self.attacking,
            pirates=self.pirates,
            won=self.won,
            lost=self.lost,
            context=self.context,
        )

    def run(self, game: Game, source: Source) -> Steps:
        return engage(game, source, self.foes, self.stakes, self.asked)


def start_deck_fight(
    game: Game,
    foes: Sequence[Member],
    title: str = "",
    *,
    ashore: bool = False,
    attacking: bool = False,
    pirates: bool = False,
) -> Steps:
    """``pirates`` rob the crew if they win, and leave loot and perhaps a rival if they lose."""
    if not 1 <= len(foes) <= MOST_FOES:
        raise Refusal(f"A fight has room for 1 to {MOST_FOES} foes, not {len(foes)}.")
    if crew := [foe.name for foe in foes if foe.id]:
        raise Refusal(f"{crew[0]} is one of the crew. Type in a copy, or settle it with a duel.")
    check_deck_free(game)
    title = title.strip() or "A deck fight"
    step = Skirmish(
        tuple(map(checked, foes)),
        context=Context(reason=title),
        title=title,
        ashore=ashore,
        attacking=attacking,
        pirates=pirates,
    )
    return [step]


def can_be_fought(job: Row) -> bool:
    return is_dice(str(job.facts.get("foes", "")))


def skirmish_for(job: Row, context: Context, game: Game, source: Source) -> Skirmish:
    """A job that ``can_be_fought``. The fight's own casualties stand in for the job's injury."""
    number = source.roll(HOW_MANY, dice(str(job.facts["foes"])))
    title = str(job.facts.get("foe", "hired thug"))
    foes = roll_foes(max(1, min(number, MOST_FOES)), title, game.book, source)
    hero = best_at(game, "combat")

    def outcome(written: Outcome) -> Outcome:
        effects = tuple(effect for effect in written.effects if effect.strip().lower() != "injury")
        name = hero.name if hero else "the crew"
        return worded(replace(written, effects=effects), lambda t: t.replace("{member}", name))

    trial = job.trial
    won, lost = map(outcome, (trial.success, trial.failure) if trial else (Outcome(), Outcome()))
    context = replace(context, member=hero.id if hero else 0)
    return Skirmish(foes, won, lost, context, context.reason or job.result, asked=False)
