"""The campaigns that a first run offers, one on each kind of chart."""

from farlane.campaign.founding import Recipe, found
from farlane.campaign.shelf import Shelf
from farlane.rulebook.standard_pack import standard
from farlane.world.chart import ChartKind

# The last is the one that opens.
_READY: tuple[tuple[str, ChartKind, str], ...] = (
    ("The Tramp Lanes", "jump", "3"),
    ("The Lantern Reach", "void", "7"),
)


def stock(shelf: Shelf) -> None:
    for name, kind, seed in _READY:
        found(shelf.free_path(name), Recipe(book=standard(), kind=kind, seed=seed, name=name))
