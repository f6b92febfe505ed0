"""What each option of the waiting question does to the crew's chances."""

from pathlib import Path

from farlane.campaign.agenda import Agenda
from farlane.campaign.file import open_campaign
from farlane.odds.advice import Advisor, advise
from farlane.odds.result import Odds
from farlane.rules.engine.game import Game
from farlane.wording import percent
from farlane.world.draft import Progress, no_progress

_OUTCOMES_SHOWN = 3
_WORTH_SHOWING = 0.005


def advisor(game: Game, asked_for: bool = False) -> Advisor | None:
    """None where there is nothing to weigh, or the table has turned the odds off."""
    agenda = game.the(Agenda)
    if agenda.question is None or not (asked_for or game.habits.show_odds):
        return None
    frame = agenda.frames[0]
    return advise(game, frame.step, agenda.question, frame.tape)


def advice_on(path: Path, exact: bool, progress: Progress = no_progress) -> dict[str, Odds]:
    """The file is let go before the long work starts."""
    with open_campaign(path) as campaign, campaign.reading() as game:
        found = advisor(game, asked_for=True)
    if found is None:
        return {}
    return found.exact() if exact else found.estimate()


def in_brief(odds: Odds) -> str:
    """The outcome that matters most, and the likeliest others."""
    first, *others = odds.outcomes.items()
    likely = sorted((o for o in others if o[1] >= _WORTH_SHOWING), key=lambda o: -o[1])
    shown = [first, *likely[: _OUTCOMES_SHOWN - 1]]
    if odds.exact:
        return " · ".join(f"{name} {percent(chance)}" for name, chance in shown)
    rough = " · ".join(f"{name} {chance:.0%}" for name, chance in shown)
    return f"{rough} (estimate, ±{max(1, round(100 * odds.margin))})"
