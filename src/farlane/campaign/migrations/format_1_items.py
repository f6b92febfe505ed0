"""Format 1 kept what a member carries as names on their sheet. Each becomes an item."""

from farlane.campaign.migrations.saved_data import Data, SavedData

LONGEST_NAME = 120  # of any record, in format 2


class _Carried:
    """One thing, from when it was first listed until it was not."""

    def __init__(self, name: str, since: int | None) -> None:
        """``since`` is the action that listed it, or None if it was there from the start."""
        self.name, self._at_first = name, since is None
        self.actions = [] if since is None else [since]  # each made it come or go

    def exists(self, undone: set[int]) -> bool:
        turns = sum(action not in undone for action in self.actions)
        return not self._at_first if turns % 2 else self._at_first


def make_items(saved: SavedData) -> None:
    histories, undone = saved.history("member"), saved.undone()
    standing = {member["id"]: member for member in saved.records("member")}
    for id in sorted(standing.keys() | histories.keys()):
        changes = histories.get(id, [])
        first = changes[0].before if changes else standing[id]
        forms = [(None, first), *((change.action, change.after) for change in changes)]
        for field in ("weapons", "gear"):
            lists = [(action, (form or {}).get(field, [])) for action, form in forms]
            for thing in _followed(lists):
                name, weapon = thing.name[:LONGEST_NAME], field == "weapons"
                item = {"id": saved.new_id(), "name": name, "holder": id, "weapon": weapon}
                saved.add_changing("item", item, thing.exists(undone), thing.actions)
    saved.edit("member", _without_lists)


def _followed(lists: list[tuple[int | None, list[str]]]) -> list[_Carried]:
    """Each thing in the order that a sheet lists them."""
    every: list[_Carried] = []
    held: list[_Carried] = []
    for action, names in lists:
        kept: list[_Carried] = []
        for thing in held:
            if names[len(kept) : len(kept) + 1] == [thing.name]:
                kept.append(thing)
            elif action is not None:
                thing.actions.append(action)
        new = [_Carried(name, action) for name in names[len(kept) :]]
        every += new
        held = kept + new
    return every


def _without_lists(member: Data) -> None:
    member.pop("weapons", None)
    member.pop("gear", None)
