"""A captain who has killed one of the crew, or robbed it, and lives, comes back."""

from farlane.dice.source import Source
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.story.events import is_declined
from farlane.rules.story.rivals import add_rival
from farlane.rules.story.threads import begin_thread
from farlane.wording import listing
from farlane.world.crew import Member
from farlane.world.threads import Thread


def reckoning(game: Game, captain: str, robbed: bool, patrol: bool) -> Steps:
    """Call it before the injuries are rolled, and play it after them.

    What a patrol seizes is its faction's affair, and starts no feud with the captain.
    """
    if game.mode_of("threads") == "off":
        return ()
    alive = tuple(member.id for member in game.living)
    return [Reckoning(captain, robbed and not patrol, alive, patrol)]


@register_step
class Reckoning(Step, frozen=True, tag="thread.reckoning"):
    captain: str
    robbed: bool
    alive: tuple[int, ...]  # before the fight's injuries
    patrol: bool = False

    def run(self, game: Game, source: Source) -> Steps:
        members = filter(None, (game.records.get(Member, id) for id in self.alive))
        killed = listing(member.ref for member in members if member.dead)
        if not (killed or self.robbed) or not game.living:
            return ()
        question = f"Does {self.captain} come back?"
        if is_declined(game, source, "threads", "thread.feud", question):
            return ()
        deed = f"Killed {killed}" if killed else f"Robbed {game.ship.ref}"
        deed += f" at {game.name_at(game.position.spot)}."
        rival = add_rival(game, self.captain, deed, pirate=not self.patrol)
        rival = game.change(rival, grudge=deed if killed else rival.grudge)
        source.tell(f"The crew has not seen the last of {rival.ref}.", kind="gain")
        if not any(thread.opponent == rival.id for thread in game.open_threads):
            marks = ("blood",) if killed else ("robbed",)
            seed = Thread(name="", opponent=rival.id, marks=marks, hidden=rival.hidden)
            begin_thread(game, source, "thread.feud", seed)
        return ()
