"""Play a deck fight in a campaign: a boarding or a skirmish, each act, and the aftermath."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.notation import dice, is_dice
from farlane.dice.source import Ask, Audience, Option, Source
from farlane.dice.tables import Outcome, Row
from farlane.errors import Refusal
from farlane.rulebook.phrases import phrase
from farlane.rules.crew.members import best_at
from farlane.rules.engine.casting import EventContext, with_braces_filled
from farlane.rules.engine.effects import ApplyEffect
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import PacedStep, Step, Steps, register_step
from farlane.rules.melee.deck_fight import DeckRunner, ending_of, new_deck_fight, skip_act
from farlane.rules.melee.foes import MOST_FOES, checked_fighter, roll_foes
from farlane.rules.melee.in_play import deck_in_play
from farlane.rules.melee.narration import Narrator
from farlane.rules.melee.records import WINS, DeckEnding, DeckFight, Stakes
from farlane.rules.ship.prizes import Prize, TakePrize
from farlane.rules.story import standing
from farlane.rules.story.events import RollOnTable, play_outcome
from farlane.rules.story.revenge import reckoning
from farlane.rules.story.tone import phrase_in_tone
from farlane.rules.story.triggers import triggered
from farlane.rules.trade import losses
from farlane.wording import count, listing
from farlane.world.crew import Member
from farlane.world.people import Person
from farlane.world.pirates import Boarders

HOW = "deck.how"
HOW_MANY = Ask("deck.foes", "How many foes?", Audience.WORLD)
WHO_WON = Ask("deck.winner", "Who won the fight?", Audience.CREW)
RIVAL = Ask("deck.rival", "Will they be back?", Audience.WORLD, "A new rival", "No")

_FATES = (
    Option("unhurt", "Unhurt"),
    Option("fell", "Fell: roll for injury"),
    Option("dead", "Dead"),
)


class _DeckProcedureStep(Step, frozen=True):
    PROCEDURE: ClassVar[str] = "deck"


@register_step
class Boarding(_DeckProcedureStep, frozen=True, tag="deck.boarding"):
    """The deck fight that ends a ship fight."""

    boarders: Boarders
    attacking: bool = False  # the crew boards the enemy
    won: tuple[str, ...] = ()  # more effects, if the crew wins
    prize: Prize | None = None

    @property
    def foes(self) -> tuple[Member, ...]:
        return self.boarders.captain, *self.boarders.party

    @property
    def stakes(self) -> Stakes:
        ship, rival = self.boarders.ship, self.boarders.rival
        return Stakes(
            title=f"Boarding {ship}" if self.attacking else f"Boarders from {ship}",
            attacking=self.attacking,
            pirates=True,
            rival=rival,
            won=Outcome(effects=self.won),
            context=EventContext(rival=rival, reason=f"Taken from {ship}", audience=Audience.WORLD),
            prize=self.prize,
        )

    def run(self, game: Game, source: Source) -> Steps:
        return _begin(game, source, self.foes, self.stakes)


@register_step
class Skirmish(_DeckProcedureStep, frozen=True, tag="deck.skirmish"):
    """The first foe leads. Casualties roll for injury, and then ``won`` or ``lost`` is played."""

    foes: tuple[Member, ...]
    won: Outcome = Outcome()
    lost: Outcome = Outcome()
    context: EventContext = EventContext()
    title: str = "A deck fight"
    ashore: bool = True
    attacking: bool = False
    pirates: bool = False
    asked: bool = True  # whether to ask if it is played with miniatures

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
        return _begin(game, source, self.foes, self.stakes, self.asked)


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
    _check_none_in_play(game)
    title = title.strip() or "A deck fight"
    fighters, context = tuple(map(checked_fighter, foes)), EventContext(reason=title)
    step = Skirmish(
        fighters, context=context, title=title, ashore=ashore, attacking=attacking, pirates=pirates
    )
    return [step]


def can_be_fought(job: Row) -> bool:
    return is_dice(str(job.facts.get("foes", "")))


def skirmish_for(job: Row, context: EventContext, game: Game, source: Source) -> Skirmish:
    """A job that ``can_be_fought``. The fight's own casualties stand in for the job's injury."""
    number = source.roll(HOW_MANY, dice(str(job.facts["foes"])))
    title = str(job.facts.get("foe", "hired thug"))
    foes = roll_foes(max(1, min(number, MOST_FOES)), title, game.book, source)
    hero = best_at(game, "combat")

    def outcome(written: Outcome) -> Outcome:
        effects = tuple(effect for effect in written.effects if effect.strip().lower() != "injury")
        name = hero.ref if hero else "the crew"
        uninjured = replace(written, effects=effects)
        return with_braces_filled(uninjured, lambda text: text.replace("{member}", name))

    trial = job.trial
    won, lost = map(outcome, (trial.success, trial.failure) if trial else (Outcome(), Outcome()))
    context = replace(context, member=hero.id if hero else 0)
    return Skirmish(foes, won, lost, context, context.reason or job.result, asked=False)


def _check_none_in_play(game: Game) -> None:
    if game.records.get(DeckFight):
        raise Refusal("A deck fight is already going on. Finish it, or call it off, first.")


def _begin(
    game: Game, source: Source, foes: Sequence[Member], stakes: Stakes, asked: bool = True
) -> Steps:
    """Begin a deck fight. The first foe leads."""
    if not foes:
        raise Refusal("A deck fight needs at least one foe.")
    _check_none_in_play(game)
    leader = foes[0].name
    if not game.has_crew_sheets:
        return [ReportMiniatures(stakes, leader)]
    if not game.fit:
        source.tell("No one is fit to fight, and it is over before it starts.")
        return [Aftermath(stakes, "gave up", leader)]
    if asked and _with_miniatures(source, stakes, len(game.fit), len(foes)):
        return [ReportMiniatures(stakes, leader)]
    fight = new_deck_fight(
        game.sheets_of(game.aboard), foes, stakes, game.bonus("repel"), game.book
    )
    Narrator(game, source).opening(fight)
    game.records.put(fight)
    return [DeckStep()]


def _with_miniatures(source: Source, stakes: Stakes, crew: int, foes: int) -> bool:
    sides = f"{crew} of the crew against {count(foes, 'foe')}."
    ask = Ask(
        HOW,
        f"{stakes.title}: how is it settled?",
        Audience.CREW,
        detail=sides,
        subject=stakes.title,
    )
    options = [
        Option("run", "Farlane runs it", "A few rounds on the deck plan"),
        Option("miniatures", "We play it with miniatures", "Then say who won, and who fell"),
    ]
    return source.choose(ask, options) == "miniatures"


@register_step
class DeckStep(PacedStep, frozen=True, tag="deck.step"):
    """The first act in the queue of the fight in play."""

    PROCEDURE: ClassVar[str] = "deck"

    def run(self, game: Game, source: Source) -> Steps:
        if (fight := deck_in_play(game)) is None:
            return ()
        if not ending_of(fight):
            fight, event = DeckRunner(fight, game.book).advance(fight, source)
            if event:
                narrator = Narrator(game, source, fight.said)
                narrator.event(fight, event)
                fight = replace(fight, said=narrator.said)
        return _continue_or_end(game, source, fight)

    def skip(self, game: Game, source: Source) -> Steps:
        if (fight := deck_in_play(game)) is None:
            return ()
        return _continue_or_end(game, source, skip_act(fight))


def _continue_or_end(game: Game, source: Source, fight: DeckFight) -> Steps:
    if (ending := ending_of(fight)) is None:
        game.records.put(fight)
        return [DeckStep(opens_round=fight.queue[0].kind == "orders" and fight.round > 0)]
    Narrator(game, source).ending(fight, ending)
    game.records.put(replace(fight, ending=ending, queue=()))
    leader = fight.fighters[fight.leader]
    fell = tuple(f.sheet.id for f in fight.fighters if f.crew and not f.stamina and f.sheet.fit)
    return [Aftermath(fight.stakes, ending, leader.name, not leader.stamina, fell)]


def _fate_of(member: Member) -> Ask:
    return Ask("deck.fate", member.ref, Audience.CREW, subject=member.ref)


@register_step
class ReportMiniatures(_DeckProcedureStep, frozen=True, tag="deck.report"):
    """The fight was played with miniatures, and the table says how it went."""

    stakes: Stakes
    leader: str

    def run(self, game: Game, source: Source) -> Steps:
        options = [Option("won", "The crew won"), Option("lost", "The crew lost")]
        if self.stakes.attacking:
            options.append(Option("withdrew", "The crew withdrew", "Beaten back, but not robbed"))
        key = source.choose(WHO_WON, options)
        ending: DeckEnding = "won" if key == "won" else "lost" if key == "lost" else "gave up"
        fates = {member.id: source.choose(_fate_of(member), _FATES) for member in game.fit}
        fell, dead = (tuple(n for n in fates if fates[n] == fate) for fate in ("fell", "dead"))
        matters = self.stakes.rival or (self.stakes.pirates and ending == "won")
        leader_fell = bool(matters) and self._leader_fell(source)
        return [Aftermath(self.stakes, ending, self.leader, leader_fell, fell, dead)]

    def _leader_fell(self, source: Source) -> bool:
        options = [Option("away", "Got away"), Option("fell", "Fell")]
        return source.choose(Ask("deck.leader", self.leader, Audience.CREW), options) == "fell"


@register_step
class Aftermath(_DeckProcedureStep, frozen=True, tag="deck.aftermath"):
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
            standing.make_peace(game, source, game.records.get(Person, stakes.rival))
        spoils: list[Step] = []
        if stakes.pirates and won:
            spoils.append(RollOnTable("deck.spoils", replace(stakes.context, depth=1)))
            if not stakes.rival:
                spoils.append(RollForRival(self.leader, self.leader_fell))
        if stakes.pirates and not self.leader_fell:
            spoils += reckoning(game, self.leader, robbed=not (won or withdrew))
        return [*self._casualties(game), EndDeckFight(stakes, won), *robbed, *spoils]

    def skip(self, game: Game, source: Source) -> Steps:
        return EndDeckFight(self.stakes, False).skip(game, source)

    def _rob(self, game: Game, source: Source) -> Steps:
        slots = {"captain": self.leader, "ship": game.ship.ref}
        source.tell(phrase_in_tone("deck.robbed", game, source, slots))
        following = losses.rob(game, source, f"Robbed by {self.leader}")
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
                steps += triggered(game, "injury", member.id)
        return steps


@register_step
class EndDeckFight(_DeckProcedureStep, frozen=True, tag="deck.settle"):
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
class RollForRival(_DeckProcedureStep, frozen=True, tag="deck.grudge"):
    """Beaten pirates may come back: their captain or, if the captain fell, an heir."""

    captain: str
    fell: bool

    def run(self, game: Game, source: Source) -> Steps:
        book = game.book
        if not source.throw(RIVAL, book.deck.rival_dice, book.deck.rival_target):
            return ()
        name = phrase("people.name", book, source) if self.fell else self.captain
        slots = {"captain": self.captain, "ship": game.ship.ref}
        grudge = phrase_in_tone("deck.heir" if self.fell else "deck.grudge", game, source, slots)
        standing.gain_rival(game, source, name or "An heir", grudge, pirate=True)
        return ()
