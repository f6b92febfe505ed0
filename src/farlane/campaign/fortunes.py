"""Play whole campaigns in memory, by the real turn, to see how their crews fare."""

from collections.abc import Callable, Iterator

from farlane import limits
from farlane.campaign.actions.turns import next_turn
from farlane.campaign.create import NewCampaign
from farlane.campaign.file import Act
from farlane.campaign.players_view import players_game
from farlane.campaign.scratch import ScratchCampaign, scratch_campaign
from farlane.errors import Refusal
from farlane.odds.fortunes import Fortunes, TurnEnd, fortunes_of
from farlane.planner.runs import best_runs
from farlane.rulebook.book import Rulebook
from farlane.rules.crew.members import is_lost
from farlane.rules.engine.game import Game
from farlane.rules.ship import cargo as hold
from farlane.rules.trade import deals
from farlane.rules.trade.markets import good_of, prices_here
from farlane.rules.turns.turn import ChosenTrip
from farlane.world.chart import ChartKind
from farlane.world.draft import Progress, no_progress
from farlane.world.hexes import Spot

Player = Callable[[ScratchCampaign], None]  # plays one turn


def default_turn(campaign: ScratchCampaign) -> None:
    """Just what ``farlane turn --auto`` does."""
    with campaign.acting(tactics=True) as act:
        next_turn(act)


class Trader:
    """Sells, buys and flies as the best run advises, by the prices that the crew has seen.

    With no run to advise, and in everything else, it takes default tactics.
    """

    def __init__(self) -> None:
        self._bound_for: Spot | None = None

    def __call__(self, campaign: ScratchCampaign) -> None:
        with campaign.acting(tactics=True) as act:
            next_turn(act, None if act.game.grounded else self._trade(act))

    def _trade(self, act: Act) -> ChosenTrip | None:
        game = act.game
        if not game.why_no_market and self._bound_for in (None, game.position.spot):
            sell_what_sells(act)
        # A turn's trip leaves the hex.
        run = next(
            (each for each in best_runs(players_game(game), most=2) if each.way.path[1:]), None
        )
        self._bound_for = run.place.spot if run else None
        if run is None:
            return None
        for each in run.buys:
            deals.buy(game, act.source, each.name, each.lots)
        return ChosenTrip(run.way.path, place=run.place.id)


def sell_what_sells(act: Act) -> None:
    game = act.game
    for cargo in hold.own_cargo(game):
        prices = prices_here(game)
        quote = prices and prices.quote(good_of(game, cargo))
        if quote and (lots := min(cargo.quantity, quote.demand)):
            deals.sell(game, act.source, f"#{cargo.id}", lots)


def _turn_end(game: Game) -> TurnEnd:
    company = game.company
    cargo = sum(each.paid * each.quantity for each in hold.own_cargo(game))
    return TurnEnd(
        day=game.clock.day,
        worth=company.credits + cargo - company.debt - company.ship_debt,
        spot=game.position.spot,
        can_move=not game.grounded,
        members=len(game.living),
        lost=is_lost(game),
    )


def career_of(recipe: NewCampaign, turns: int, player: Player = default_turn) -> Iterator[TurnEnd]:
    """Before the first turn, and after each."""
    with scratch_campaign(recipe) as campaign:
        yield (latest := _turn_end(campaign.game()))
        for _ in range(turns):
            if latest.lost:
                return
            player(campaign)
            yield (latest := _turn_end(campaign.game()))


def simulate_fortunes(
    book: Rulebook,
    chart: ChartKind,
    crews: int,
    turns: int,
    trader: bool = False,
    progress: Progress = no_progress,
) -> Fortunes:
    """Each crew has a new chart of the usual size, from the seeds 1, 2, 3 and so on."""
    if not 2 <= crews <= limits.SIMULATED_CREWS:
        raise Refusal(f"From 2 to {limits.SIMULATED_CREWS} crews can be played, not {crews:,}.")
    if not 1 <= turns <= limits.SIMULATED_TURNS:
        raise Refusal(f"From 1 to {limits.SIMULATED_TURNS} turns can be played, not {turns:,}.")
    careers: list[list[TurnEnd]] = []
    for number in range(crews):
        recipe = NewCampaign(book=book, kind=chart, seed=str(number + 1))
        career: list[TurnEnd] = []
        for end in career_of(recipe, turns, Trader() if trader else default_turn):
            progress(number * turns + len(career), crews * turns)
            career.append(end)
        careers.append(career)
    return fortunes_of(careers, turns, book.unit)
