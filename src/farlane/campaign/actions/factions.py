"""Edit a faction, a countdown or a line of news, move a clock by hand, and answer the tray."""

from collections.abc import Sequence

from msgspec import structs

from farlane.campaign.file import Act
from farlane.campaign.record_lookup import by_name, in_a_title
from farlane.errors import Refusal
from farlane.references import styled
from farlane.rules.engine.game import Game
from farlane.rules.factions import countdowns
from farlane.rules.factions.changes import describe
from farlane.rules.factions.clocks import move_clock, settle, withdraw_proposals
from farlane.rules.factions.news import HearNews
from farlane.rules.factions.turns import caught_up
from farlane.wording import count
from farlane.world.chart import Faction
from farlane.world.factions import Countdown, Proposal, turns_of
from farlane.world.news import News
from farlane.worldgen.factions import target_of

_PLANS = ("aim", "target", "steps", "progress", "outcome")


def note_typed(game: Game, *keys: str) -> None:
    """These are now the user's work, which no faction changes without asking."""
    turns = turns_of(game.records)
    game.change(turns, typed=tuple(dict.fromkeys((*turns.typed, *keys))))


def _checked_progress(before: Faction | Countdown, after: Faction | Countdown) -> int:
    if after.progress > after.steps and after.progress != before.progress:
        raise Refusal(
            f"The clock has {count(after.steps, 'step')}, so it cannot be at {after.progress}."
        )
    return min(after.progress, after.steps)


def save_faction(act: Act, before: Faction, after: Faction) -> None:
    """What the user says of its plans is true as of today, so it has no turns to catch up on."""
    game = act.game
    after = structs.replace(after, progress=_checked_progress(before, after))
    changed = {key for key in _PLANS if getattr(before, key) != getattr(after, key)}
    if changed or not before.id:
        after = structs.replace(after, turns=turns_of(game.records).played)
        withdraw_proposals(game, after)
    if "aim" in changed:
        target = after.target if "target" in changed else target_of(after, after.target)
        outcome = after.outcome if "outcome" in changed else "any"
        # A new aim starts secret, unless it is revealed in the same edit.
        revealed = after.revealed and not before.revealed
        after = structs.replace(after, target=target, outcome=outcome, revealed=revealed)
    if after.aim and changed & {"aim", "target", "outcome"}:
        note_typed(game, f"{after.key}.aim")
    elif "aim" in changed:
        game.records.put(turns_of(game.records).without_aim_of(after))
    if not before.id:
        note_typed(game, f"{after.key}.territory")
    game.records.put(after)


def save_countdown(act: Act, before: Countdown, after: Countdown) -> None:
    game = act.game
    since = game.clock.day if after.every != before.every else after.since
    after = game.change(after, since=since, progress=_checked_progress(before, after))
    if after.progress == after.steps and before.progress < before.steps:
        act.steps.push(countdowns.filled(game, act.source, after, game.clock.day))


def save_news(act: Act, before: News, after: News) -> None:
    """A new line is of today, unless it says otherwise."""
    act.game.change(after, day=after.day if before.id or after.day else act.game.clock.day)


def clock_named(game: Game, name: str) -> Faction | Countdown:
    try:
        return by_name(game, Countdown, name)
    except Refusal as no_countdown:
        try:
            return by_name(game, Faction, name)
        except Refusal as no_faction:
            raise Refusal(f"{no_countdown} {no_faction}") from None


def tick(act: Act, clock: Faction | Countdown, steps: int) -> None:
    game = act.game
    act.set_title(
        f"{'Advance' if steps > 0 else 'Turn back'} the clock of {in_a_title(act.game, clock)}"
    )
    if isinstance(clock, Countdown):
        act.steps.push(countdowns.tick(game, act.source, clock, steps, game.clock.day))
        return
    faction = caught_up(game, clock)
    if progress := max(0, min(faction.steps, faction.progress + steps)) - faction.progress:
        words = f"{faction.progress + progress} of {faction.steps}. {faction.aim}"
        act.source.tell(words, secret=True, kind="edit")
    act.steps.push([HearNews(), *move_clock(game, faction, steps, game.clock.day)])


def bring_up_to_date(act: Act, faction: Faction) -> None:
    act.set_title(f"Catch up with {styled(faction.ref, 't')}")
    caught_up(act.game, faction)


def answer(act: Act, numbers: Sequence[int], accepted: bool) -> None:
    """With no ``numbers``, the answer is for all that waits."""
    game = act.game
    waiting = {proposal.id: proposal for proposal in game.records.all(Proposal)}
    if not waiting:
        raise Refusal("Nothing waits in the tray.")
    if missing := [number for number in numbers if number not in waiting]:
        raise Refusal(f"There is no change numbered {missing[0]} in the tray.")
    chosen = [waiting[number] for number in dict.fromkeys(numbers or waiting)]
    act.set_title(f"{'Accept' if accepted else 'Decline'} {count(len(chosen), 'change')}")
    for proposal in chosen:
        act.source.tell(f"{describe(game, proposal.change)}.", secret=True, kind="edit")
        settle(game, proposal, accepted)
    act.steps.push([HearNews()])
