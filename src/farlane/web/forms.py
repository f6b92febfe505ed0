"""What a page sent, read with the same care as anything else that a user types."""

import re
from collections.abc import Callable, Iterable
from urllib.parse import urlencode

from starlette.datastructures import FormData, QueryParams, UploadFile

from farlane import limits
from farlane.campaign.actions.records import checked_note
from farlane.campaign.fields import read_number
from farlane.campaign.file import Act
from farlane.campaign.record_lookup import EDITABLE, by_id
from farlane.errors import Refusal
from farlane.formats.pictures import read_picture
from farlane.formats.workbooks.reader import WorksheetText
from farlane.rules.engine.game import Game
from farlane.user_files import check_length, decode
from farlane.world.hexes import Spot
from farlane.world.records import Note, Picture, R, Record

_SPOT = re.compile(r"(-?[0-9]{1,7}),(-?[0-9]{1,7})")


def spots_text(spots: Iterable[Spot]) -> str:
    return " ".join(f"{spot.x},{spot.y}" for spot in spots)


class Form:
    def __init__(self, data: FormData | QueryParams) -> None:
        self._data = data

    def __contains__(self, name: str) -> bool:
        return name in self._data

    def text(self, name: str, default: str = "") -> str:
        value = self._data.get(name, default)
        return value if isinstance(value, str) else default

    def texts(self, name: str) -> list[str]:
        return [value for value in self._data.getlist(name) if isinstance(value, str) and value]

    def flag(self, name: str) -> bool:
        return self.text(name) in ("yes", "on")

    def number(self, name: str, default: int | None = None) -> int:
        if default is not None and not self.text(name).strip():
            return default
        return read_number(self.text(name), name.replace("_", " ").capitalize())

    def spots(self, name: str) -> tuple[Spot, ...]:
        return tuple(Spot(int(x), int(y)) for x, y in _SPOT.findall(self.text(name)))

    def spot(self) -> Spot:
        if not (spots := self.spots("spots")):
            raise Refusal("Choose a spot on the chart first.")
        return spots[0]

    def pair(self) -> tuple[Spot, Spot]:
        if len(spots := self.spots("spots")) != 2:
            raise Refusal("Choose two spots on the chart.")
        return spots[0], spots[1]

    def typed(self, prefix: str = "f.") -> dict[str, str]:
        """The fields of an edit form, which sends only those that were changed."""
        return {k.removeprefix(prefix): self.text(k) for k in self._data if k.startswith(prefix)}

    def link(self, **changes: object) -> str:
        """This query as a link, with some of it changed. An empty value drops its key."""
        query = {**self.typed(""), **changes}
        return "?" + urlencode({key: value for key, value in query.items() if value})

    def edits(self) -> dict[str, str]:
        """As ``typed``, with the new custom field if one was given."""
        name, value = self.text("new_field"), self.text("new_value")
        if name.strip() and not value.strip():
            raise Refusal(f"Give “{name.strip()}” a value, or clear its name.")
        return self.typed() | ({f"field.{name}": value} if (name + value).strip() else {})

    def note(self) -> tuple[int | None, Note | None]:
        """Which note, if it is not a new one, and what it is to say, if it is not deleted."""
        note = None if self.flag("delete") else checked_note(self.text("text"), self.flag("secret"))
        return self.number("number") if "number" in self else None, note

    def one(self, game: Game, kind: type[R], name: str = "id") -> R:
        return by_id(game, kind, self.number(name))

    def kind(self) -> type[Record]:
        if self.text("kind") not in EDITABLE:
            raise Refusal(f"A “{self.text('kind')}” is not something that can be edited.")
        return EDITABLE[self.text("kind")]

    def record(self, game: Game) -> Record:
        return self.one(game, self.kind())

    def uploads(self, name: str) -> list[UploadFile]:
        return [v for v in self._data.getlist(name) if isinstance(v, UploadFile) and v.filename]

    def files(self, name: str) -> list[tuple[str, bytes]]:
        found = [(str(u.filename), u.file.read(limits.FILE_BYTES + 1)) for u in self.uploads(name)]
        for file_name, data in found:
            check_length(len(data), file_name)
        return found

    def picture(self) -> Picture | None:
        return next((read_picture(data, name) for name, data in self.files("picture")), None)

    def picture_unless_removed(self) -> Picture | None:
        """For a form that can set a picture or remove it."""
        picture = self.picture()
        if picture is None and not self.flag("remove"):
            raise Refusal("Choose a picture first.")
        return picture

    def pasted(self) -> str:
        """The file that was chosen, or else what was pasted."""
        return next((decode(data) for _, data in self.files("file")), self.text("text"))

    def pasted_sheet(self, read: Callable[[bytes], WorksheetText]) -> WorksheetText:
        """As ``pasted``, where the file may be a workbook."""
        return next(
            (read(data) for _, data in self.files("file")), WorksheetText(self.text("text"))
        )


# Does what a form asks. It may return changes to the page's query, such as a place to select.
Handler = Callable[[Act, Form], dict[str, str] | None]
