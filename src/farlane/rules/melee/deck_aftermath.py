"""After a deck fight: who won with miniatures, injuries, robbery, spoils and a new rival."""

from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.references import mid_sentence
from farlane.rulebook.phrases import phrase
from farlane.rules.engine.casting import EventContext
from farlane.rules.engine.effects import ApplyEffect
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.melee.records import WINS, DeckEnding, DeckFight, Stakes
from farlane.rules.ship.prizes import TakePrize
from farlane.rules.story.events import RollOnTable, play_outcome
from farlane.rules.story.revenge import reckoning
from farlane.rules.story.rivals import gain_rival, make_peace
from farlane.rules.story.tone import phrase_in_tone
from farlane.rules.story.triggers import triggered
from farlane.rules.trade import losses
from farlane.wording import listing
from farlane.world.crew import Member
from farlane.world.people import Person

WHO_WON = Ask("deck.winner", "Who won the fight?", Audience.CREW)
RIVAL = Ask("deck.rival", "Will they be back?", Audience.WORLD, "A new rival", "No")

_UNHURT = Option("unhurt", "Unhurt")
_FATES = (_UNHURT, Option("fell", "Fell: roll for injury"), Option("dead", "Dead"))
_FATES_IN_A_BRAWL = (_UNHURT, Option("fell", "Knocked down: roll for bruises"))


class DeckProcedureStep(Step, frozen=True):
    PROCEDURE: ClassVar[str] = "deck"


def injury_rolls(game: Game, member: int, brawl: bool) -> list[Step]:
    """A brawl has a table of its own, on which no one dies. It is off when injuries are."""
    rolls = triggered(game, "injury", member)
    if not (brawl and rolls):
        return rolls
    asked = all(isinstance(roll, RollOnTable) and roll.asked for roll in rolls)
    context = EventContext(member=member, audience=Audience.CREW)
    return [RollOnTable("injury.brawl", context, asked)]


def _fate_of(member: Member) -> Ask:
    return Ask("deck.fate", member.ref, Audience.CREW, subject=member.ref)


@register_step
class ReportMiniatures(DeckProcedureStep, frozen=True, tag="deck.report"):
    """The fight was played with miniatures, and the table says how it went."""

    stakes: Stakes
    leader: str

    def run(self, game: Game, source: Source) -> Steps:
        options = [Option("won", "The crew won"), Option("lost", "The crew lost")]
        if self.stakes.attacking:
            options.append(Option("withdrew", "The crew withdrew", "Beaten back, but not robbed"))
        key = source.choose(WHO_WON, options)
        ending: DeckEnding = "won" if key == "won" else "lost" if key == "lost" else "gave up"
        offered = _FATES_IN_A_BRAWL if self.stakes.brawl else _FATES
        fates = {member.id: source.choose(_fate_of(member), offered) for member in game.fit}
        fell, dead = (tuple(n for n in fates if fates[n] == fate) for fate in ("fell", "dead"))
        matters = self.stakes.rival or (self.stakes.pirates and ending == "won")
        leader_fell = bool(matters) and self._leader_fell(source)
        return [Aftermath(self.stakes, ending, self.leader, leader_fell, fell, dead)]

    def _leader_fell(self, source: Source) -> bool:
        options = [Option("away", "Got away"), Option("fell", "Fell")]
        return source.choose(Ask("deck.leader", self.leader, Audience.CREW), options) == "fell"


@register_step
class Aftermath(DeckProcedureStep, frozen=True, tag="deck.aftermath"):
    stakes: Stakes
    ending: DeckEnding
    leader: str
    leader_fell: bool = False
    fell: tuple[int, ...] = ()
    dead: tuple[int, ...] = ()

    def run(self, game: Game, source: Source) -> Steps:
        stakes, won = self.stakes, self.ending in WINS
        withdrew = stakes.attacking and self.ending == "gave up"
        # Robbery comes first, so that the gear of the dead is not in the stash when it is looted.
        robbed = self._rob(game, source) if stakes.pirates and not (won or withdrew) else ()
        if self.leader_fell:
            make_peace(game, source, game.records.get(Person, stakes.rival))
        spoils: list[Step] = []
        if stakes.pirates and won:
            spoils.append(RollOnTable("deck.spoils", replace(stakes.context, depth=1)))
            if not stakes.rival:
                spoils.append(RollForRival(self.leader, self.leader_fell, stakes.patrol))
        if stakes.pirates and not self.leader_fell:
            spoils += reckoning(game, self.leader, not (won or withdrew), stakes.patrol)
        return [*self._casualties(game), EndDeckFight(stakes, won), *robbed, *spoils]

    def skip(self, game: Game, source: Source) -> Steps:
        return EndDeckFight(self.stakes, False).skip(game, source)

    def _rob(self, game: Game, source: Source) -> Steps:
        slots = {"captain": self.leader, "ship": game.ship.ref}
        patrol = self.stakes.patrol
        table, verb = ("faction.seizure", "Seized") if patrol else ("deck.robbed", "Robbed")
        source.tell(phrase_in_tone(table, game, source, slots))
        following = losses.rob(game, source, f"{verb} by {mid_sentence(self.leader)}")
        if patients := [member.ref for member in game.aboard if member.healing]:
            source.tell(f"They leave {listing(patients)} alone in the {game.words.sick_bay}.")
        return following

    def _casualties(self, game: Game) -> list[Step]:
        """The crew's leader comes last, so that a successor is chosen once, from the survivors."""
        steps: list[Step] = []
        for member in sorted(game.aboard, key=lambda member: member.leader):
            if member.id in self.dead:
                steps.append(ApplyEffect("die", replace(self.stakes.context, member=member.id)))
            elif member.id in self.fell:
                steps += injury_rolls(game, member.id, self.stakes.brawl)
        return steps


@register_step
class EndDeckFight(DeckProcedureStep, frozen=True, tag="deck.settle"):
    """Delete the fight's record, and play the outcome that its stakes give for a win or a loss."""

    stakes: Stakes
    won: bool

    def run(self, game: Game, source: Source) -> Steps:
        self.skip(game, source)
        outcome = self.stakes.won if self.won else self.stakes.lost
        prize = [TakePrize(self.stakes.prize)] if self.won and self.stakes.prize else []
        return [*play_outcome(outcome, None, self.stakes.context, source), *prize]

    def skip(self, game: Game, source: Source) -> Steps:
        if fight := game.records.get(DeckFight):
            game.records.delete(fight)
        return ()


@register_step
class RollForRival(DeckProcedureStep, frozen=True, tag="deck.grudge"):
    """Beaten boarders may come back: their captain or, if the captain fell, an heir."""

    captain: str
    fell: bool
    patrol: bool = False

    def run(self, game: Game, source: Source) -> Steps:
        book = game.book
        if not source.throw(RIVAL, book.deck.rival_dice, book.deck.rival_target):
            return ()
        name = phrase("people.name", book, source) if self.fell else self.captain
        slots = {"captain": self.captain, "ship": game.ship.ref}
        grudge = phrase_in_tone("deck.heir" if self.fell else "deck.grudge", game, source, slots)
        gain_rival(game, source, name or "An heir", grudge, pirate=not self.patrol)
        return ()
