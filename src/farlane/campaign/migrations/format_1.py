"""From format 1 to format 2. The longer parts are in the modules beside this one."""

from functools import partial
from hashlib import sha256
from pathlib import Path

from msgspec.json import decode, encode

from farlane.campaign.migrations.format_1_dice import keep_meaning_of_dice
from farlane.campaign.migrations.format_1_facts import add_facts
from farlane.campaign.migrations.format_1_imports import hide_imported_secrets, mend_braced_remarks
from farlane.campaign.migrations.format_1_items import make_items
from farlane.campaign.migrations.format_1_names import link_names
from farlane.campaign.migrations.format_1_writing import list_each_actions_writing
from farlane.campaign.migrations.saved_data import Data, SavedData

# The parts of the stored shape that cannot be read as they were written.
REWRITES = (
    "table",
    "rival",
    "rules/triggers/*/when",  # it only has more moments to choose from
    "ship/drive",  # it can also be "both"
    "sailing/rig",  # it can also be "other"
    "rules/sea/vessels",  # what one leaves out now follows from its inches
    "step/fight.over/ending",  # it only has one more ending
    # A trial only has more skills to choose from.
    "step/event.attempt/trial/skill",
    "step/event.decide/row/choices/*/trial/skill",
    "step/event.decide/row/trial/skill",
    "step/job.do/job/choices/*/trial/skill",
    "step/job.do/job/trial/skill",
    "agenda/frames/*/told",
    "deck-fight/queue/*/kind",
    "entry/lines/*/kind",
)

NEW_COLUMNS = (
    "ALTER TABLE campaign ADD stamp TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE campaign ADD edition INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE actions ADD writing BLOB NOT NULL DEFAULT x'5b5d'",  # []
    "ALTER TABLE actions ADD facts BLOB NOT NULL DEFAULT x'7b7d'",  # {}
)


def migrate(saved: SavedData) -> None:
    _set_house_rules_apart(saved)
    keep_meaning_of_dice(saved)
    saved.replace("rival", lambda rival: rival | {"rival": True, "attitude": "hostile"}, "person")
    hide_imported_secrets(saved)
    mend_braced_remarks(saved)
    list_each_actions_writing(saved)
    saved.edit("agenda", _mark_the_step_that_waits)
    saved.edit("entry", add_facts)
    _mark_totals_that_were_set(saved)
    _note_upkeep_that_is_paid(saved)
    link_names(saved)
    make_items(saved)


def _mark_totals_that_were_set(saved: SavedData) -> None:
    """The crew's savings have no history, and any other was entered by an edit."""
    made_in = {id: changes[0] for id, changes in saved.history("ledger").items()}

    def mark(entry: Data) -> None:
        made = made_in.get(entry["id"])
        if not made or made.before or saved.entry(made.action)["kind"] == "edit":
            entry["setting_up"] = True

    saved.edit("ledger", mark)


def _note_upkeep_that_is_paid(saved: SavedData) -> None:
    """So that a turn which is under way is not charged again, by the day."""
    frames = (frame for agenda in saved.records("agenda") for frame in agenda.get("frames", ()))
    if any("turn" in frame.get("within", ()) for frame in frames):
        turn = saved.records("clock")[0].get("turn")
        entries = (entry for entry in saved.records("ledger") if entry["turn"] == turn)
        if days := [entry["day"] for entry in entries if entry["reason"] == "Upkeep"]:
            saved.add("accounts", {"turn_paid_on": days[0]})


def _mark_the_step_that_waits(agenda: Data) -> None:
    for number, frame in enumerate(agenda.get("frames", ())):
        if frame.pop("told", 0) or frame.get("tape") or number == 0:
            frame["resumed"] = True


def _set_house_rules_apart(saved: SavedData) -> None:
    """Format 1 kept one merged rulebook. Whatever differs from its standard is a house rule."""
    standard = decode(Path(__file__).with_name("format_1_standard.json").read_bytes())
    digests = set(standard.pop("table_digests"))
    saved.add("standard_numbers", standard)
    miles = saved.records("rules")[0]["book"]["sea"]["star_miles"]
    saved.edit("standard_numbers/numbers", partial(_keep_playing_as_before, miles))
    saved.replace(
        "rules",
        lambda kept: {"numbers": _unlike(kept["book"], standard["numbers"] | {"tables": {}})},
        into="house_numbers",
    )
    standard_tables: dict[str, Data] = {}

    def house_table(kept: Data) -> Data | None:
        if sha256(encode(kept["table"], order="sorted")).hexdigest()[:10] not in digests:
            return kept
        standard_tables.setdefault(kept["name"], kept)
        return None

    saved.replace("table", house_table, into="house_table")
    for kept in standard_tables.values():
        saved.add("standard_table", kept)


def _keep_playing_as_before(star_miles: int, numbers: Data) -> None:
    numbers["shipyard"]["level_five_sells_components"] = False
    numbers["sea"]["goes_on_crippled"] = False
    if star_miles != numbers["sea"]["star_miles"]:
        # It changed only the drawing, so the vessels keep their hexes a day on such a chart.
        numbers["sea"]["listed_star_miles"] = star_miles
        return
    for vessel in numbers["sea"]["vessels"].values():
        # The inches that are added with the other new numbers give the same rates.
        vessel.update(planetary=None, interplanetary=None)


def _unlike(ours: Data, usual: Data) -> Data:
    return {
        key: _unlike(value, usual[key]) if isinstance(value, dict) and key in usual else value
        for key, value in ours.items()
        if key not in usual or value != usual[key]
    }
