"""Fly a route, move the ship, or be adrift and signal."""

from msgspec import structs

from farlane.campaign.actions.questions import begin
from farlane.campaign.actions.turns import next_turn
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.rules.engine.arrivals import Arrival, arrive, put_ship_at
from farlane.rules.engine.steps import Steps
from farlane.rules.ship.repairs import set_working
from farlane.rules.travel import distress, trips
from farlane.rules.turns.turn import TRAVEL, ChosenTrip
from farlane.world.hexes import Spot
from farlane.world.paths import Path
from farlane.world.sea import Sailing


def _travel(act: Act, title: str, steps: Steps, trip: ChosenTrip | None) -> None:
    """Setting out answers a turn's question about travel. Turn by turn, it begins the turn."""
    runner = act.steps
    if runner.question and runner.question.ask.key == TRAVEL.key:
        act.set_title(title, "play")
        runner.push(steps, structs.replace(runner.frames.pop(0), heading=""))
    elif trip and act.game.habits.style == "turns":
        next_turn(act, trip)
    else:
        begin(act, title, steps)


def fly(
    act: Act, path: Path, drive: str | None = None, *, place: int = 0, whole_trip: bool = True
) -> None:
    steps = trips.set_out(act.game, path, drive, place)
    trip = ChosenTrip(path, drive, place) if whole_trip else None
    _travel(act, f"Trip to {act.game.name_at(path[-1])}", steps, trip)


def roll_destination(act: Act) -> None:
    trips.check_can_fly(act.game)
    _travel(act, "Trip to wherever the dice say", [trips.RollDestination()], ChosenTrip())


def signal(act: Act) -> None:
    if act.game.position.signalling and act.game.grounded:
        raise Refusal("The signal is already going out. Play the next turn to see who answers.")
    act.set_title("Distress signal", "play")
    act.steps.push(distress.send_signal(act.game, act.source))


def move_ship(act: Act, spot: Spot, place: int = 0) -> None:
    """With no time, fuel or dice."""
    game = act.game
    if not game.chart.box.holds(spot) or not (game.chart.hexed or game.place_at(spot)):
        raise Refusal("The ship can only be put on the chart: in a hex, or at a point.")
    came_from = game.position.spot
    put_ship_at(game, spot, place)
    game.change(game.position, track=())
    game.chart_rules.look_around(game, act.source)
    act.set_title(f"Move to {game.name_at(spot)}", "play")
    act.source.tell(f"{game.ship.ref} is at {game.name_at(spot)}.")
    act.steps.push(arrive(game, Arrival(came_from, stopping=True, flown=False)))


def set_adrift(act: Act) -> None:
    """For a story that starts, or goes on, with the engines gone."""
    game = act.game
    for index, part in enumerate(game.ship.components):
        if part.role == "engines":
            set_working(game, index, False)
    if sailing := game.records.get(Sailing):
        game.change(sailing, reserves_lost=True)
    game.change(game.position, in_space=True, departed=game.position.spot)
    act.set_title("Adrift", "play")
    act.source.tell(f"{game.ship.ref} is adrift near {game.name_at(game.position.spot)}.")
