"""Look through a whole campaign file for damage."""

from collections.abc import Iterator

from farlane.campaign import journal
from farlane.campaign.agenda import Agenda
from farlane.campaign.file import CampaignFile
from farlane.campaign.record_kinds import ALL_KINDS
from farlane.campaign.stored_records import decoder
from farlane.campaign.writing import written_in
from farlane.rulebook.check import faults_in
from farlane.rules.engine.game import Game
from farlane.validation import in_plain_words
from farlane.world.chart import Place, Route
from farlane.world.money import SUMS, LedgerEntry
from farlane.world.ship import Ship
from farlane.world.turns import Clock, Habits


def faults(campaign: CampaignFile) -> list[str]:
    db = campaign.db
    found = [text for (text,) in db.execute("PRAGMA integrity_check") if text != "ok"]
    for table in ("records", "changes"):
        for kind, id, body in db.execute(f"SELECT kind, id, body FROM {table} WHERE body NOTNULL"):
            try:
                decoder(ALL_KINDS[kind]).decode(body)
            except (KeyError, TypeError, ValueError) as error:
                found.append(f"The {kind} numbered {id} cannot be read. {in_plain_words(error)}")
    if found:
        return found
    with campaign.reading() as game:
        for kind in (Clock, Habits, Ship):
            game.the(kind)
        journal.check(db)
        written_in(db, "TRUE")
        for frame in game.the(Agenda).frames:
            frame.step  # noqa: B018 - reading it is the check
        return [*_inconsistencies(game), *faults_in(game.book)]


def _inconsistencies(game: Game) -> Iterator[str]:
    chart, places = game.chart, game.records.all(Place)
    yield from (f"{p.name} is off the chart." for p in places if not chart.box.holds(p.spot))
    spots = {place.spot for place in places}
    if len(spots) < len(places) and chart.kind != "aether":
        yield "Two places are in the same spot."
    if not chart.box.holds(game.position.spot):
        yield "The ship is off the chart."
    if not chart.hexed and any({route.a, route.b} - spots for route in game.records.all(Route)):
        yield "A jump leads to no point."
    entries = game.records.all(LedgerEntry)
    for total in SUMS:
        if sum(getattr(entry, total) for entry in entries) != getattr(game.company, total):
            yield f"The ledger does not add up to the crew's {total.replace('_', ' ')}."
