"""The campaigns that a first run offers, one on each kind of chart."""

from typing import Any

from farlane.campaign.founding import Recipe, found
from farlane.campaign.shelf import Shelf
from farlane.rulebook.standard_pack import standard

# The last is the one that opens.
_READY: tuple[dict[str, Any], ...] = (
    {"name": "The Tramp Lanes", "kind": "jump", "seed": "3"},
    {"name": "The Vesper Main", "kind": "aether", "seed": "9", "size": "13x12", "open_seas": True},
    {"name": "The Lantern Reach", "kind": "void", "seed": "7"},
)


def stock(shelf: Shelf) -> None:
    for recipe in (Recipe(book=standard(), **ready) for ready in _READY):
        found(shelf.free_path(recipe.name), recipe)
