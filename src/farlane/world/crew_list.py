"""A crew list as it was read, before it is checked and brought into a campaign."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, structs

from farlane.errors import Refusal
from farlane.wording import folded, suggestion

# A leaver is one of the present crew whom the list does not have.
ListedKind = Literal["member", "ship", "crew", "item", "rumour", "leaver"]


class Listed(Struct):
    """One thing in the list. Its values are text, as an edit form would send them."""

    kind: ListedKind
    line: int = 0
    values: dict[str, str] = {}
    lines: dict[str, int] = {}  # where each value was read
    use: bool = True
    guesses: dict[str, str] = {}  # in words, by field
    key: str = ""  # what a correction calls it

    @property
    def name(self) -> str:
        return self.values.get("name", "")


class UnusedLine(Struct, frozen=True):
    line: int
    text: str


class CrewList(Struct):
    things: list[Listed] = []
    unused: list[UnusedLine] = []

    def add(self, thing: Listed) -> None:
        """Its key is its name, or else its kind. A second of the same is numbered."""
        word = thing.kind if thing.kind == "ship" else thing.name or thing.kind
        taken = {folded(other.key) for other in self.things}
        keys = (f"{word} {n}" if n > 1 else word for n in range(1, len(taken) + 2))
        thing.key = next(key for key in keys if folded(key) not in taken)
        self.things.append(thing)

    def all(self, kind: ListedKind) -> list[Listed]:
        return [thing for thing in self.things if thing.kind == kind]

    def used(self, kind: ListedKind) -> list[Listed]:
        return [thing for thing in self.all(kind) if thing.use]

    def thing_for(self, correction: str) -> Listed | None:
        """The one that a key such as ``Teek.species`` is about."""
        fits = (t for t in self.things if correction.lower().startswith(f"{t.key.lower()}."))
        return max(fits, key=lambda thing: len(thing.key), default=None)

    def corrected(self, corrections: Mapping[str, str]) -> "CrewList":
        """A copy, with each ``KEY.FIELD`` set."""
        things = [structs.replace(thing, values=dict(thing.values)) for thing in self.things]
        copy = CrewList(things, self.unused)
        for key, text in corrections.items():
            if (thing := copy.thing_for(key)) is None:
                near = suggestion(key.partition(".")[0], [each.key for each in things])
                raise Refusal(
                    f"“{key}” names nothing in the list.{near} "
                    "Write a correction like Ada.combat=2, ship.hull=20 or crew.credits=5."
                )
            field = key[len(thing.key) + 1 :]
            field = field if "." in field else field.lower().replace("-", "_")
            thing.values[{"class": "calling"}.get(field, field)] = text.strip()
        return copy
