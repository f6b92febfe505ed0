"""Play a deck fight in a campaign: a boarding, a skirmish or a brawl, and each of its acts."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.notation import dice, is_dice
from farlane.dice.source import Ask, Audience, Option, Source
from farlane.dice.tables import Outcome, Row
from farlane.errors import Refusal
from farlane.rules.crew.members import best_at
from farlane.rules.engine.casting import EventContext, with_braces_filled
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import PacedStep, Steps, register_step
from farlane.rules.melee.deck_aftermath import Aftermath, DeckProcedureStep, ReportMiniatures
from farlane.rules.melee.deck_fight import DeckRunner, ending_of, new_deck_fight, skip_act
from farlane.rules.melee.foes import MOST_FOES, checked_fighter, roll_foes
from farlane.rules.melee.in_play import deck_in_play, is_fighting
from farlane.rules.melee.narration import Narrator
from farlane.rules.melee.records import DeckFight, Stakes
from farlane.rules.ship.prizes import Prize
from farlane.wording import count
from farlane.world.crew import Member
from farlane.world.pirates import Boarders

HOW = "deck.how"
HOW_MANY = Ask("deck.foes", "How many foes?", Audience.WORLD)


@register_step
class Boarding(DeckProcedureStep, frozen=True, tag="deck.boarding"):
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
            patrol=self.boarders.patrol,
            rival=rival,
            won=Outcome(effects=self.won),
            context=EventContext(rival=rival, reason=f"Taken from {ship}", audience=Audience.WORLD),
            prize=self.prize,
        )

    def run(self, game: Game, source: Source) -> Steps:
        return _begin(game, source, self.foes, self.stakes)


@register_step
class Skirmish(DeckProcedureStep, frozen=True, tag="deck.skirmish"):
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
    brawl: bool = False
    outdoors: bool = False

    @property
    def stakes(self) -> Stakes:
        return Stakes(
            title=self.title,
            ashore=self.ashore or self.brawl,
            brawl=self.brawl,
            outdoors=self.outdoors,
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
    brawl: bool = False,
    outdoors: bool = False,
) -> Steps:
    """``pirates`` rob the crew if they win, and leave loot and perhaps a rival if they lose."""
    if brawl and pirates:
        raise Refusal("No one is robbed in a brawl. Make it a brawl or a fight with pirates.")
    if outdoors and not brawl:
        raise Refusal("“Outdoors” is for a brawl. Make it a brawl, or a fight ashore.")
    if not 1 <= len(foes) <= MOST_FOES:
        raise Refusal(f"A fight has room for 1 to {MOST_FOES} foes, not {len(foes)}.")
    if crew := [foe.name for foe in foes if foe.id]:
        raise Refusal(f"{crew[0]} is one of the crew. Type in a copy, or settle it with a duel.")
    _check_none_in_play(game)
    title = title.strip() or usual_title(brawl)
    step = Skirmish(
        tuple(map(checked_fighter, foes)),
        context=EventContext(reason=title),
        title=title,
        ashore=ashore,
        attacking=attacking,
        pirates=pirates,
        brawl=brawl,
        outdoors=outdoors,
    )
    return [step]


def usual_title(brawl: bool) -> str:
    return "A brawl" if brawl else "A deck fight"


def can_be_fought(job: Row) -> bool:
    return is_dice(str(job.facts.get("foes", "")))


def is_a_brawl(job: Row) -> bool:
    return job.facts.get("brawl") is True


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
    about = context.reason or job.result
    brawl = is_a_brawl(job)
    outdoors = brawl and job.facts.get("outdoors") is True
    return Skirmish(foes, won, lost, context, about, asked=False, brawl=brawl, outdoors=outdoors)


def _brawl_breaks_out(e: Effect) -> Steps:
    if is_fighting(e.game):
        e.source.tell("There is no brawl, as a fight is going on already.", kind="books")
        return ()
    number = min(e.amount("How many brawlers?"), MOST_FOES)
    foes = roll_foes(max(0, number), "brawler", e.game.book, e.source)
    return start_deck_fight(e.game, foes, brawl=True) if foes else ()


register_effects({"brawl": _brawl_breaks_out})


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
    Narrator(game, source, fight).opening(fight)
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
                narrator = Narrator(game, source, fight)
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
    Narrator(game, source, fight).ending(fight, ending)
    game.records.put(replace(fight, ending=ending, queue=()))
    leader = fight.fighters[fight.leader]
    fell = tuple(f.sheet.id for f in fight.fighters if f.crew and not f.stamina and f.sheet.fit)
    return [Aftermath(fight.stakes, ending, leader.name, not leader.stamina, fell)]
