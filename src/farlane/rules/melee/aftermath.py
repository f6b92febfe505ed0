"""After a deck fight: robbery, injuries, succession, loot and rivals."""

from typing import ClassVar

from msgspec import structs

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rules import standing, stash
from farlane.rules.events import Apply, Consult, moment, played
from farlane.rules.game import Game
from farlane.rules.melee.records import WINS, DeckFight, Ending, Stakes
from farlane.rules.phrases import phrase
from farlane.rules.step import Step, Steps
from farlane.wording import listing
from farlane.world.crew import Member, Rival
from farlane.world.records import SHORT

WHO_WON = Ask("deck.winner", "Who won the fight?", Audience.CREW)
RIVAL = Ask("deck.rival", "Will they be back?", Audience.WORLD, "A new rival", "No")

_FATES = (
    Option("unhurt", "Unhurt"),
    Option("fell", "Fell: roll for injury"),
    Option("dead", "Dead"),
)


class Report(Step, frozen=True, tag="deck.report"):
    """The fight was played with miniatures, and the table says how it went."""

    PROCEDURE: ClassVar[str] = "deck"
    stakes: Stakes
    leader: str

    def run(self, game: Game, source: Source) -> Steps:
        options = [Option("won", "The crew won"), Option("lost", "The crew lost")]
        if self.stakes.attacking:
            options.append(Option("withdrew", "The crew withdrew", "Beaten back, but not robbed"))
        key = source.choose(WHO_WON, options)
        ending: Ending = "won" if key == "won" else "lost" if key == "lost" else "gave up"
        fates = {
            member.id: source.choose(Ask("deck.fate", member.name, Audience.CREW), _FATES)
            for member in game.fit
        }
        fell, dead = (tuple(n for n in fates if fates[n] == fate) for fate in ("fell", "dead"))
        matters = self.stakes.rival or (self.stakes.pirates and ending == "won")
        leader_fell = bool(matters) and self._leader_fell(source)
        return [Aftermath(self.stakes, ending, self.leader, leader_fell, fell, dead)]

    def _leader_fell(self, source: Source) -> bool:
        options = [Option("away", "Got away"), Option("fell", "Fell")]
        return source.choose(Ask("deck.leader", self.leader, Audience.CREW), options) == "fell"


def aftermath_of(fight: DeckFight, ending: Ending) -> "Aftermath":
    leader = fight.fighters[fight.leader]
    fell = tuple(f.sheet.id for f in fight.fighters if f.crew and not f.stamina and f.sheet.fit)
    return Aftermath(fight.stakes, ending, leader.name, not leader.stamina, fell)


class Aftermath(Step, frozen=True, tag="deck.aftermath"):
    PROCEDURE: ClassVar[str] = "deck"
    stakes: Stakes
    ending: Ending
    leader: str
    leader_fell: bool = False
    fell: tuple[int, ...] = ()
    dead: tuple[int, ...] = ()

    def run(self, game: Game, source: Source) -> Steps:
        stakes, won = self.stakes, self.ending in WINS
        withdrew = stakes.attacking and self.ending == "gave up"
        # Robbery comes first, so that the gear of the dead is not in the stash when it is looted.
        if stakes.pirates and not (won or withdrew):
            self._rob(game, source)
        if self.leader_fell:
            standing.make_peace(game, source, game.records.get(Rival, stakes.rival))
        spoils: list[Step] = []
        if stakes.pirates and won:
            context = structs.replace(stakes.context, depth=1)
            spoils.append(Consult("deck.spoils", context))
            spoils += [] if stakes.rival else [Grudge(self.leader, self.leader_fell)]
        return [*self._casualties(game), Settle(stakes, won), *spoils]

    def skip(self, game: Game, source: Source) -> Steps:
        return Settle(self.stakes, False).skip(game, source)

    def _rob(self, game: Game, source: Source) -> None:
        slots = {"captain": self.leader, "ship": game.ship.name}
        source.tell(phrase("deck.robbed", game.book, source, slots))
        stash.plunder(game, source, f"Robbed by {self.leader}")
        if patients := [member.name for member in game.living if member.healing]:
            source.tell(f"They leave {listing(patients)} alone in the {game.words.sick_bay}.")

    def _casualties(self, game: Game) -> list[Step]:
        """The crew's leader comes last, so that a successor is chosen once, from the survivors."""
        casualties = [m for m in game.living if m.id in (*self.fell, *self.dead)]
        return [
            step
            for member in sorted(casualties, key=lambda member: member.leader)
            for step in self._fate(game, member)
        ]

    def _fate(self, game: Game, member: Member) -> Steps:
        if member.id in self.dead:
            return [Apply("die", structs.replace(self.stakes.context, member=member.id))]
        return moment(game, "injury", member.id)


class Settle(Step, frozen=True, tag="deck.settle"):
    """The plan is put away, and whatever else hung on the fight is played."""

    PROCEDURE: ClassVar[str] = "deck"
    stakes: Stakes
    won: bool

    def run(self, game: Game, source: Source) -> Steps:
        self.skip(game, source)
        outcome = self.stakes.won if self.won else self.stakes.lost
        return played(outcome, None, self.stakes.context, source)

    def skip(self, game: Game, source: Source) -> Steps:
        if fight := game.records.get(DeckFight):
            game.records.delete(fight)
        return ()


class Grudge(Step, frozen=True, tag="deck.grudge"):
    """Beaten pirates may come back: their captain or, if the captain fell, an heir."""

    PROCEDURE: ClassVar[str] = "deck"
    captain: str
    fell: bool

    def run(self, game: Game, source: Source) -> Steps:
        book = game.book
        if not source.throw(RIVAL, book.deck.rival_dice, book.deck.rival_target):
            return ()
        name = phrase("people.name", book, source) if self.fell else self.captain
        slots = {"captain": self.captain, "ship": game.ship.name}
        grudge = phrase("deck.heir" if self.fell else "deck.grudge", book, source, slots)
        game.records.add(Rival(name=name[:SHORT] or "An heir", grudge=grudge, pirate=True))
        source.tell(f"A new rival: {name}. {grudge}")
        return ()
