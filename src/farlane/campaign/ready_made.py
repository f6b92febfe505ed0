"""The campaigns that a first run offers, one on each kind of chart."""

from typing import Any

from farlane.campaign.create import NewCampaign, create_campaign
from farlane.campaign.folder import CampaignFolder
from farlane.rulebook.standard_pack import standard

# The last is the one that opens.
_READY: tuple[dict[str, Any], ...] = (
    {
        "name": "The Tramp Lanes",
        "kind": "jump",
        "seed": "3",
        "opening": "plot.won-at-cards",
    },
    {
        "name": "The Vesper Main",
        "kind": "aether",
        "seed": "9",
        "size": "13x12",
        "open_seas": True,
        "as_explored": True,
        "opening": "plot.half-a-chart",
    },
    {
        "name": "The Lantern Reach",
        "kind": "void",
        "seed": "7",
        "opening": "plot.ticking-crate",
    },
)


def create_ready_made(folder: CampaignFolder) -> None:
    for recipe in (NewCampaign(book=standard(), **ready) for ready in _READY):
        create_campaign(folder.free_path(recipe.name), recipe)
