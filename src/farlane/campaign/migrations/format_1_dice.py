"""Keep the meaning of the dice that a campaign of format 1 holds, wherever it holds them."""

from farlane.campaign.migrations.saved_data import Data, SavedData
from farlane.rulebook.format_1_dice import (
    kept_dice,
    kept_numbers,
    kept_play,
    kept_rows,
    kept_weapon,
    listed_gear,
)

_WITH_DICE = ("agenda", "habits", "member", "encounter", "fight", "deck-fight", "duel")


def keep_meaning_of_dice(saved: SavedData) -> None:
    house = [kept.get("numbers", {}) for kept in saved.forms("house_numbers")]
    listed = {name for numbers in house for name in listed_gear(numbers)}

    def keep_table(table: Data) -> None:
        table.update(dice=kept_dice(table["dice"]), rows=kept_rows(table["rows"], listed))

    def keep_item(item: Data) -> None:
        """Anything in the stash could be taken as a weapon."""
        item["name"] = kept_weapon(item["name"], listed)

    saved.edit("house_table/table", keep_table)
    saved.replace("house_numbers", kept_numbers)
    saved.edit("item", keep_item)
    for kind in _WITH_DICE:
        saved.replace(kind, lambda record: kept_play(record, listed))
