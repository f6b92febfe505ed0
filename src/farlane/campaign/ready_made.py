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
        "opening": (
            "{leader} won {ship} at cards, from someone who turned out not to own it. The real "
            "owner, {person}, is two days behind and asking at every dock. What the crew needs is "
            "work, a lot of it, and somewhere other than {place}."
        ),
        "grudge": "Has the ship's papers, and would like the ship to go with them.",
    },
    {
        "name": "The Vesper Main",
        "kind": "aether",
        "seed": "9",
        "size": "13x12",
        "open_seas": True,
        "opening": (
            "The old pilot died at {place} with half a chart in one hand, and left it to {leader}. "
            "It marks {elsewhere} with a cross and the words *not the first cellar*. {person} has "
            "the other half, and sailed last night. The wind is getting up."
        ),
        "grudge": "Holds the other half of the old pilot's chart.",
    },
    {
        "name": "The Lantern Reach",
        "kind": "void",
        "seed": "7",
        "opening": (
            "The crate in the hold of {ship} is addressed to {elsewhere}, and it has started to "
            "tick. {person} paid in advance, and was very clear that it must not be opened, "
            "dropped or late. There is a safe way there, and there is a quick one."
        ),
        "grudge": "Wants a crate delivered, and does not take excuses.",
    },
)


def create_ready_made(folder: CampaignFolder) -> None:
    for recipe in (NewCampaign(book=standard(), **ready) for ready in _READY):
        create_campaign(folder.free_path(recipe.name), recipe)
