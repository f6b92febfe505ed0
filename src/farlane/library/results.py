"""What the library's results have in common, and how one becomes a command's JSON."""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

import msgspec
from msgspec import Struct, structs

S = TypeVar("S", bound=Struct)


class Result(Struct, frozen=True):
    """Its attributes are the keys of the command's JSON, and a few more for printing."""

    NOT_IN_JSON: ClassVar[tuple[str, ...]] = ()
    IN_JSON_IF_SET: ClassVar[tuple[str, ...]] = ()
    JSON_FROM: ClassVar[dict[str, str]] = {}  # keys that hold another attribute's value

    def _left_out(self) -> Iterable[str]:
        unset = (name for name in self.IN_JSON_IF_SET if getattr(self, name) is None)
        return *self.NOT_IN_JSON, *unset

    def _json_keys(self) -> list[str]:
        left_out = set(self._left_out())
        return [name for name in self.__struct_fields__ if name not in left_out]


def extended(value: Struct, kind: type[S], /, **more: Any) -> S:
    """``value`` as a subclass that has more fields."""
    return kind(**structs.asdict(value) | more)


def as_data(value: Any) -> Any:
    """A result as dicts and lists, just as the command's ``--json`` prints it."""
    if isinstance(value, Struct):
        names = value._json_keys() if isinstance(value, Result) else value.__struct_fields__
        if type(value).__name__ == "Note":  # by name, as rolling dice loads no records
            names = ("text", "secret")
        others = value.JSON_FROM if isinstance(value, Result) else {}
        return {n.removesuffix("_"): as_data(getattr(value, others.get(n, n))) for n in names}
    if isinstance(value, list | tuple):
        return [as_data(each) for each in value]
    if isinstance(value, dict):
        return {key: as_data(each) for key, each in value.items()}
    return msgspec.to_builtins(value, enc_hook=str)
