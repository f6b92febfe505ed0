"""Finding the way about a plan of compartments."""

from functools import lru_cache

from farlane.errors import Refusal
from farlane.rulebook.sections.melee import Plan
from farlane.wording import suggestion

_MOST_COMPARTMENTS = 30


class Ways:
    """The compartments that can be fought in, and the quickest way between each two."""

    def __init__(self, plan: Plan) -> None:
        _check(plan)
        self.rooms = {room.name: room for room in plan.compartments if not room.spared}
        self.beside = {
            name: tuple(b for b, other in self.rooms.items() if b in r.doors or name in other.doors)
            for name, r in self.rooms.items()
        }
        self.paths = {name: self._paths_from(name) for name in self.rooms}
        self.entry, self.post = list(self.rooms)[:2]
        if cut_off := [name for name in self.rooms if name not in self.paths[self.entry]]:
            raise Refusal(f"No door leads to {cut_off[0]}. Add one to the plan in the house rules.")

    def paces(self, path: tuple[str, ...]) -> int:
        return sum(self.rooms[name].paces for name in path)

    def _paths_from(self, start: str) -> dict[str, tuple[str, ...]]:
        paths: dict[str, tuple[str, ...]] = {}
        open_paths: list[tuple[str, ...]] = [()]
        while open_paths:
            path = min(open_paths, key=self.paces)
            open_paths.remove(path)
            if (end := path[-1] if path else start) not in paths:
                paths[end] = path
                open_paths += [(*path, name) for name in self.beside[end]]
        return paths


@lru_cache(maxsize=16)
def ways_of(plan: Plan) -> Ways:
    return Ways(plan)


def _check(plan: Plan) -> None:
    names = [room.name for room in plan.compartments]
    if not 2 <= sum(not room.spared for room in plan.compartments) <= _MOST_COMPARTMENTS:
        raise Refusal(f"A plan needs 2 to {_MOST_COMPARTMENTS} compartments to fight in.")
    for room in plan.compartments:
        if names.count(room.name) > 1:
            raise Refusal(f"The plan has two compartments called {room.name}. Rename one.")
        if min(room.box[2:]) < 1 or room.paces < 0:
            raise Refusal(f"{room.name} needs a width and a height, and paces of 0 or more.")
        for door in room.doors:
            if door not in names:
                near = suggestion(door, names)
                raise Refusal(
                    f"{room.name} has a door to “{door}”, which is not on the plan.{near}"
                )
