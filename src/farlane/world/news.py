"""The sector's news."""

from typing import Annotated

from msgspec import Meta

from farlane.world.records import LONG, Concealable, declare, link_to


@declare(
    "news",
    open="text day place faction major",
    secret="unheard",
    addable=True,
    titled_by="text",
    common_name=True,
    noun="line of news",
    order=97,
)
class News(Concealable, frozen=True, kw_only=True):
    text: Annotated[str, Meta(title="News", min_length=1, max_length=LONG)]
    day: Annotated[int, Meta(title="Day", ge=0, le=10**7)] = 0
    place: Annotated[int, link_to("place", "Place")] = 0
    faction: Annotated[int, link_to("faction", "Faction")] = 0
    major: Annotated[bool, Meta(title="A headline")] = False
    unheard: Annotated[bool, Meta(title="The crew has not heard it yet")] = False
