"""The players' view as JSON, for their own tools. It cannot be loaded as a campaign."""

from farlane.campaign.journal import Prose
from farlane.campaign.json_export import PLAYERS, json_document
from farlane.campaign.record_kinds import ALL_KINDS
from farlane.formats.export_source import ExportSource
from farlane.rulebook.plain_data import to_plain


def players_json(source: ExportSource) -> bytes:
    if not source.options.players:
        raise ValueError("The players' copy is made from the players' view.")
    game, story = source.game, source.story()
    records = (
        {"kind": name, "id": record.id, "record": to_plain(record)}
        for name, kind in sorted(ALL_KINDS.items())
        if kind is not Prose  # it is in the journal
        for record in game.records.all(kind)
    )
    keys = {game.chart.backdrop, *(prose.picture for entry in story for prose in entry.prose)}
    pictures = (
        {"key": key, "media_type": picture[0], "data": picture[1]}
        for key in sorted(keys)
        if (picture := source.picture(key))
    )
    return json_document(PLAYERS, {}, records=records, journal=story, pictures=pictures)
