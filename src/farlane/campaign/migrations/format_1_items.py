"""Format 1 kept what a member carries as names on their sheet. Each becomes an item."""

from farlane.campaign.migrations.saved_data import Data, SavedData


class _Carried:
    """One thing, from when it was first listed until it was not."""

    def __init__(self, name: str, since: int | None) -> None:
        self.name, self.actions = name, [] if since is None else [since]


def make_items(saved: SavedData) -> None:
    histories, undone = saved.history("member"), saved.undone()
    standing = {member["id"]: member for member in saved.records("member")}
    for id in sorted(standing.keys() | histories.keys()):
        changes = histories.get(id, [])
        first = changes[0].before if changes else standing[id]
        forms = [(None, first), *((change.action, change.after) for change in changes)]
        for field in ("weapons", "gear"):
            lists = [(action, (form or {}).get(field, [])) for action, form in forms]
            for thing, at_first in _followed(lists):
                item = {"id": saved.new_id(), "name": thing.name[:120], "holder": id}
                exists = at_first != sum(n not in undone for n in thing.actions) % 2
                saved.add_changing(
                    "item", item | {"weapon": field == "weapons"}, exists, thing.actions
                )
    saved.edit("member", _without_lists)


def _followed(lists: list[tuple[int | None, list[str]]]) -> list[tuple[_Carried, bool]]:
    """Each thing in the order that a sheet lists them, and whether it was there from the start."""
    every: list[tuple[_Carried, bool]] = []
    held: list[_Carried] = []
    for action, names in lists:
        kept: list[_Carried] = []
        for thing in held:
            if names[len(kept) : len(kept) + 1] == [thing.name]:
                kept.append(thing)
            elif action is not None:
                thing.actions.append(action)
        new = [_Carried(name, action) for name in names[len(kept) :]]
        every += [(thing, action is None) for thing in new]
        held = kept + new
    return every


def _without_lists(member: Data) -> None:
    member.pop("weapons", None)
    member.pop("gear", None)
