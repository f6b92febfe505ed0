"""Play a turn, pass time, and choose which steps are played and whose dice are thrown."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, cast, get_args

from msgspec import structs

from farlane.campaign.actions.questions import begin
from farlane.campaign.fields import edited, read_choice
from farlane.campaign.file import Act
from farlane.campaign.journal import EntryFacts
from farlane.dice.source import Audience
from farlane.errors import Refusal
from farlane.rules.crew.members import is_lost
from farlane.rules.engine.game import Game
from farlane.rules.engine.procedures import HAPPENINGS, USUAL_CHECKLIST, procedures
from farlane.rules.engine.time import pass_days
from farlane.rules.story.events import table_for
from farlane.rules.story.triggers import mode_of
from farlane.rules.turns.turn import ChosenTrip, StartTurn
from farlane.wording import count, folded, listing, suggestion
from farlane.world.records import range_of
from farlane.world.turns import Chore, Clock, Mode, PlayStyle

HAND_ROLLS = {
    Audience.SHIP: "The ship's: mishaps, the engineer, damage to the ship",
    Audience.CREW: "The crew's: skills, jobs, injuries, the oracle and your own rolls",
    Audience.WORLD: "The world's: events, markets, offers",
    Audience.ENEMY: "The enemy's, in a fight",
}


class Happening(NamedTuple):
    """Something that the rules do of their own accord, outside the turn's checklist."""

    key: str
    title: str
    mode: Mode


def happenings(game: Game) -> list[Happening]:
    triggers = game.book.triggers.items()
    rolled = [Happening(key, rule.title, mode_of(game, key, rule)) for key, rule in triggers]
    return rolled + [
        Happening(key, title, game.habits.modes.get(key, "auto"))
        for key, (title, charts) in HAPPENINGS.items()
        if game.chart.kind in charts
    ]


def new_procedures(game: Game) -> dict[str, str]:
    """By key, the titles of those that are newer than the campaign, and are still off."""
    habits = game.habits
    off = {key for key, mode in habits.modes.items() if mode == "off"}
    off |= {chore.key for chore in habits.checklist if chore.mode == "off"}
    return {
        key: title
        for key, (title, charts) in procedures(game.book).items()
        if key in habits.to_offer and key in off and game.chart.kind in charts
    }


def take_up(act: Act, wanted: Collection[str]) -> None:
    """Answer the offer of new procedures. Those not wanted stay off, and are not offered again."""
    game = act.game
    taken = {key: title for key, title in new_procedures(game).items() if key in wanted}
    usual = {chore.key: chore.mode for chore in USUAL_CHECKLIST}
    checklist = (
        structs.replace(chore, mode=usual[chore.key]) if chore.key in taken else chore
        for chore in game.habits.checklist
    )
    modes = {key: mode for key, mode in game.habits.modes.items() if key not in taken}
    game.change(game.habits, checklist=tuple(checklist), modes=modes, to_offer=())
    act.set_title(f"Turn on {listing(taken.values())}" if taken else "Leave what is new turned off")


def throw_by_hand(act: Act, whose: Iterable[str]) -> None:
    names = tuple(audience.value for audience in HAND_ROLLS)
    wanted = {read_choice(name, "A roll to throw by hand", names) for name in whose}
    by_hand = tuple(audience for audience in HAND_ROLLS if audience in wanted)
    act.game.change(act.game.habits, by_hand=by_hand)
    act.set_title(f"Throw by hand: {listing(by_hand) or 'nothing'}")


def set_style(act: Act, style: str) -> None:
    chosen = cast(PlayStyle, read_choice(style, "The way to play", get_args(PlayStyle)))
    act.game.change(act.game.habits, style=chosen)
    act.set_title("Play turn by turn" if chosen == "turns" else "Referee freely")


def settle_style(act: Act, style: str) -> None:
    """For a table that goes ahead without saying how it plays. One that has said is left alone."""
    if style and not act.game.habits.style:
        set_style(act, style)


def show_odds(act: Act, shown: bool) -> None:
    act.game.change(act.game.habits, show_odds=shown)
    act.set_title(f"{'Show' if shown else 'Hide'} the odds at each decision")


def ask_who_throws(act: Act, asked: bool) -> None:
    act.game.change(act.game.habits, ask_who=asked)
    act.set_title("Ask who makes each skill throw" if asked else "Leave skill throws to the best")


def set_mode(act: Act, name: str, mode: str) -> None:
    """Make a step of the turn, or a happening, automatic, asked or off."""
    game = act.game
    mode = read_choice({"automatic": "auto", "asked": "ask"}.get(mode, mode), name, get_args(Mode))
    for key, title, _ in happenings(game):
        if folded(name) in (folded(key), folded(title)):
            game.change(game.habits, modes={**game.habits.modes, key: cast(Mode, mode)})
            act.set_title(f"{title}: {'automatic' if mode == 'auto' else mode}")
            return
    edit_chore(act, chore_number(game, name), {"mode": mode})


def chore_number(game: Game, text: str) -> int:
    """Its place in the checklist, from 1, by its name or by that number."""
    checklist = game.habits.checklist
    for number, chore in enumerate(checklist, 1):
        if folded(text) in (folded(chore.name), chore.key or None, str(number)):
            return number
    names = [*(chore.name for chore in checklist), *(each.key for each in happenings(game))]
    raise Refusal(f"There is no step called “{text}”.{suggestion(text, names)}")


def _checked(game: Game, chore: Chore) -> Chore:
    """Refuses a step whose table or dice cannot be rolled."""
    if chore.table:
        table_for(chore.table, game.book)
    return chore


def add_chore(act: Act, typed: Mapping[str, str]) -> None:
    game = act.game
    chore = _checked(game, edited(Chore(name=""), {"name": "", **typed}))
    game.change(game.habits, checklist=(*game.habits.checklist, chore))
    act.set_title(f"Add “{chore.name}” to the turn")


def edit_chore(act: Act, number: int, typed: Mapping[str, str], to: int | None = None) -> None:
    """``to`` moves it to that place in the checklist."""
    game = act.game
    checklist = list(game.habits.checklist)
    chore = _checked(game, edited(checklist.pop(chore_number(game, str(number)) - 1), typed))
    checklist.insert(max(0, (to or number) - 1), chore)
    game.change(game.habits, checklist=tuple(checklist))
    act.set_title(f"Change “{chore.name}” in the turn")


def remove_chore(act: Act, number: int) -> None:
    game = act.game
    checklist = list(game.habits.checklist)
    chore = checklist.pop(chore_number(game, str(number)) - 1)
    if chore.key in {usual.key for usual in USUAL_CHECKLIST}:
        raise Refusal(f"“{chore.name}” is one of Farlane's own steps. Set it to off instead.")
    game.change(game.habits, checklist=tuple(checklist))
    act.set_title(f"Remove “{chore.name}” from the turn")


def next_turn(act: Act, trip: ChosenTrip | None = None) -> None:
    if is_lost(act.game) and not act.steps.question:
        raise Refusal(
            "The whole crew is lost, so there is no one to play a turn. "
            "Start anew on this chart (“anew”, or the Crew tab), add a member, or undo."
        )
    begin(act, f"Turn {act.game.clock.turn + 1}", [StartTurn(trip)])
    act.facts = EntryFacts(opens_turn=True)


def pass_time(act: Act, days: int, reason: str = "") -> None:
    most = range_of(Clock, "day")[1] - act.game.clock.day
    if not 1 <= days <= most:
        raise Refusal(f"From 1 to {most:,} days can pass, not {days:,}. Undo takes time back.")
    act.steps.push(pass_days(act.game, days, waiting=True))
    act.set_title(act.linked(reason.strip()) or f"Wait {count(days, 'day')}", "play")
    act.source.tell(f"After {count(days, 'day')} it is day {act.game.clock.day}.")
