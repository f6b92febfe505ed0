"""A new sea: mapped ahead, or begun at a home port and rolled as it is explored."""

from msgspec import structs

from farlane.dice.source import Source
from farlane.rules.game import Game
from farlane.rules.phrases import phrase
from farlane.rules.sea.finds import roll_feature
from farlane.rules.sea.lookout import hand_over_chart
from farlane.rules.sea.mapping import keep_rolled, map_the_rest, settle
from farlane.rules.sea.waters import Waters, known_planets
from farlane.world.draft import Progress
from farlane.world.hexes import within


def roll_sea(game: Game, source: Source, as_explored: bool, progress: Progress) -> None:
    game.change(game.chart, name=phrase("aether.sea-name", game.book, source))
    waters = Waters(game)
    if not as_explored:
        map_the_rest(waters, source, progress)
        hand_over_chart(waters)
    if not known_planets(game, waters.box):
        empty = (at for at in (waters.middle, *within(waters.middle, 1)) if waters.box.holds(at))
        if home := next((at for at in empty if not waters.place(at)), None):
            planet = roll_feature(game, home, "planet", source)
            keep_rolled(waters, structs.replace(planet, unexplored=False), source)
            settle(waters, home, source)
