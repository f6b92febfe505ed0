import pytest
from defusedxml.ElementTree import fromstring

from farlane.draw.chart import draw_window
from farlane.draw.geometry import bounds
from farlane.draw.window import Overlay
from farlane.world.chart import Chart, Place
from farlane.world.hexes import Spot
from farlane.world.ship import Position, Ship
from support.memory import game_of


class Picture:
    """An SVG drawing, read back."""

    def __init__(self, svg):
        self.svg = svg
        self.root = fromstring(svg)

    def of_class(self, name):
        return [node for node in self.root.iter() if name in node.get("class", "").split()]

    def words(self, name=None):
        nodes = self.of_class(name) if name else self.root.iter()
        return [node.text for node in nodes if node.tag.endswith("text")]

    def strokes(self, name):
        """How many separate outlines have that class."""
        return sum(node.get("d", "").count("M") for node in self.of_class(name))


@pytest.fixture
def read():
    return Picture


@pytest.fixture
def drawn():
    def draw(game, scale=1.0, view=None, href="", **overlay):
        view = view or bounds(game.chart)
        return Picture(draw_window(game, view, scale, Overlay(**overlay), href))

    return draw


@pytest.fixture
def chart_of():
    """``places`` maps each spot to a name, or to a Place's fields."""

    def make(places, *others, size=(10, 10), kind="void", drive="transit", rules="", **position):
        usual = {"kind": "system" if kind == "void" else "point"}
        fields = [{"name": it} if isinstance(it, str) else it for it in places.values()]
        return game_of(
            Chart(name="The Reach", kind=kind, columns=size[0], rows=size[1]),
            Ship(name="Wren", base_hull=5, hull=5, drive=drive),
            Position(spot=Spot(*next(iter(places), (1, 1))), **position),
            *(
                Place(id=number, spot=Spot(*spot), **usual | own)
                for number, (spot, own) in enumerate(zip(places, fields, strict=True), 1)
            ),
            *others,
            rules=rules,
        )

    return make
