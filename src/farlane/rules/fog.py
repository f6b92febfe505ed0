"""What the crew learns by being somewhere."""

from farlane.rules.drives import drive_of
from farlane.rules.game import Game


def look_around(game: Game) -> None:
    """Where the ship is, is visited. Places a leg away go on the players' chart, unless hidden."""
    if game.here:
        game.change(game.here, hidden=False, unexplored=False, visited=True)
    for spot in drive_of(game, "transit").onward(game.position.spot):
        if (place := game.place_at(spot)) and place.unexplored:
            game.change(place, unexplored=False)
