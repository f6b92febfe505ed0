"""Where each page of a vault is, and links between them."""

from collections.abc import Hashable
from urllib.parse import quote

from farlane.file_names import Stems
from farlane.formats.markdown import escaped
from farlane.world.records import Record


class Links:
    """No two files share a name, even in different folders, so a name alone finds a page."""

    def __init__(self) -> None:
        self._stems = Stems()
        self._pages: dict[Hashable, tuple[str, str]] = {}

    def add(self, key: Hashable, title: str, folder: str = "", suffix: str = ".md") -> None:
        self._pages[key] = f"{folder}/{self._stems.new(title)}{suffix}".lstrip("/"), title

    def __contains__(self, key: Hashable) -> bool:
        return key in self._pages

    def path(self, key: Hashable) -> str:
        return self._pages[key][0]

    def title(self, key: Hashable) -> str:
        return self._pages[key][1]

    def to(self, key: Hashable, *, top: bool = False) -> str:
        """A link from a page in a folder or, with ``top``, from one beside the index."""
        path, title = self._pages[key]
        # Obsidian decodes an address as a whole, which leaves these marks encoded if they are.
        return f"[{escaped(title)}]({'' if top else '../'}{quote(path, safe='/,&+=!')})"


def key_of(record: Record) -> tuple[str, int]:
    return record.KIND, record.id
