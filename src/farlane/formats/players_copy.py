"""The players' view as JSON, for their own tools. It cannot be loaded as a campaign."""

from farlane.campaign.archive import PLAYERS, written
from farlane.campaign.journal import Prose
from farlane.campaign.kinds import ALL_KINDS
from farlane.formats.material import Material
from farlane.rulebook.coding import plain


def players_json(material: Material) -> bytes:
    if not material.wishes.players:
        raise ValueError("The players' copy is made from the players' material.")
    game, story = material.game, material.story()
    records = (
        {"kind": name, "id": record.id, "record": plain(record)}
        for name, kind in sorted(ALL_KINDS.items())
        if kind is not Prose  # it is in the journal
        for record in game.records.all(kind)
    )
    keys = {game.chart.backdrop, *(prose.picture for entry in story for prose in entry.prose)}
    pictures = (
        {"key": key, "media_type": picture[0], "data": picture[1]}
        for key in sorted(keys)
        if (picture := material.picture(key))
    )
    return written(PLAYERS, {}, records=records, journal=story, pictures=pictures)
