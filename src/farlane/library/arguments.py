"""What callers give the library: check it against the annotations, and read it."""

import inspect
import reprlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache, wraps
from numbers import Number
from os import PathLike, fsdecode
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Literal,
    ParamSpec,
    SupportsFloat,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

from farlane.dice.questions import read_faces
from farlane.errors import Refusal, file_fault
from farlane.wording import listing

if TYPE_CHECKING:
    from farlane.rulebook.book import Rulebook
    from farlane.world.records import Picture

P = ParamSpec("P")
T = TypeVar("T")

FilePath = str | PathLike[str]
Names = str | Sequence[str]  # for a flag that may be repeated
DiceFaces = str | Sequence[int] | None  # [6, 3, 4] or "6,3,4"
Amount = str | SupportsFloat  # of credits
Value = Amount | bool | Sequence[str | int]  # of a field or a rule
Word = str | int | Mapping[str, Value]  # a name or a number, or keys that are not Python names
RulesSource = FilePath | Mapping[str, Value] | None  # a pack, a campaign, or rules by name

_NOUNS = {
    str: "text",
    int: "a whole number",
    bool: "True or False",
    SupportsFloat: "a number",
    PathLike: "a path",
    Sequence: "a list",
    Mapping: "a dict",
}
_signature = cache(inspect.signature)


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """Refuse arguments that do not fit the annotations, and put every fault into words."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        _check_call(function, args, kwargs)
        try:
            return function(*args, **kwargs)
        except OSError as error:
            raise Refusal(file_fault(error)) from error
        except UnicodeEncodeError as error:
            raise Refusal("That text is not valid Unicode. Check how it was decoded.") from error
        except OverflowError as error:
            raise Refusal("That number is too large. Give a smaller one.") from error
        except Exception as error:
            if type(error).__module__ != "sqlite3":  # which rolling dice should not have to import
                raise
            raise Refusal("The campaign cannot be used. Try a backup.") from error

    return call


def checked_methods(kind: type[T]) -> type[T]:
    """``checked``, for each public method of a class."""
    for name, member in list(vars(kind).items()):
        if inspect.isfunction(member) and not name.startswith("_"):
            setattr(kind, name, checked(member))
    return kind


def _check_call(function: Callable[..., object], args: Any, kwargs: Any) -> None:
    signature = _signature(function)
    try:
        given = signature.bind(*args, **kwargs).arguments
    except TypeError as error:
        names = listing(name for name in signature.parameters if name != "self") or "nothing"
        raise Refusal(f"{function.__name__}(): {error}. It takes {names}.") from None
    for name, value in given.items():
        parameter = signature.parameters[name]
        if parameter.kind is parameter.VAR_KEYWORD:
            named = list(value.items())
        elif parameter.kind is parameter.VAR_POSITIONAL:
            named = [(name, each) for each in value]
        else:
            named = [(name, value)]
        for key, each in named:
            check_type(key, each, parameter.annotation)


def check_type(name: str, value: object, hint: Any) -> None:
    if not _fits(value, hint):
        raise Refusal(f"“{name}” takes {_wanted(hint)}, not {reprlib.repr(value)}.")


def _fits(value: Any, hint: Any) -> bool:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if isinstance(value, int) and value.bit_length() > 10_000:  # Python will not print it
        raise Refusal("That number is too large. Give a smaller one.")
    if kind in (Any, inspect.Parameter.empty):
        return True
    if kind in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if kind is Literal:
        return isinstance(value, str) and value in parts
    if kind is Annotated:
        return _fits(value, int) and int(value) in parts[1]
    if kind is Sequence:
        return isinstance(value, list | tuple | range) and all(_fits(v, parts[0]) for v in value)
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        return False
    if kind is Mapping:
        return all(_fits(key, str) and _fits(each, parts[1]) for key, each in value.items())
    if kind is SupportsFloat:  # a signalling NaN has __float__, but it raises
        signalling = hasattr(value, "is_snan") and value.is_snan()
        return isinstance(value, Number) and not signalling
    return True


def _wanted(hint: Any) -> str:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return listing((_wanted(part) for part in parts if part is not NoneType), "or")
    if kind is Literal:
        return listing(map(repr, parts), "or")
    if kind is Annotated:
        return f"a whole number from {parts[1][0]:,} to {parts[1][-1]:,}"
    noun = _NOUNS.get(kind, f"a {kind.__name__}")
    return f"{noun} (each {_wanted(parts[-1])})" if kind in (Sequence, Mapping) else noun


def as_path(path: FilePath) -> Path:
    found = Path(fsdecode(path))
    if "\0" in str(found):
        raise Refusal("A path cannot hold a null character.")
    return found.expanduser() if found.parts[:1] == ("~",) else found


def bytes_in(file: FilePath) -> bytes:
    from farlane.user_files import read_bytes

    return read_bytes(as_path(file))


def text_in(file: FilePath) -> str:
    from farlane.user_files import decode

    return decode(bytes_in(file))


def picture_in(file: FilePath) -> "Picture":
    from farlane.formats.pictures import read_picture

    return read_picture(bytes_in(file), as_path(file).name)


def as_list(value: object) -> list[Any]:
    """One value, or several."""
    return list(value) if isinstance(value, list | tuple | range) else [value]


def as_text(value: Value) -> str:
    """As a user would type it. The actions read text, and say what is wrong with it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str | int):
        return str(value)
    if isinstance(value, Sequence):
        return ", ".join(map(str, value))
    return f"{float(value):.6f}".rstrip("0").rstrip(".")


def names_and_values(*words: Word) -> tuple[list[str], dict[str, str]]:
    pairs = (pair for word in words if isinstance(word, Mapping) for pair in word.items())
    names = [str(word) for word in words if not isinstance(word, Mapping)]
    return names, {key: as_text(value) for key, value in pairs}


def as_faces(dice: DiceFaces) -> list[int] | None:
    if dice is None:
        return None
    faces = read_faces(as_text(dice))
    if faces and min(faces) < -1:
        raise Refusal(f"No die has a face {min(faces)}. The lowest is a Fudge die's -1.")
    return faces


def as_rulebook(rules: RulesSource, tried: Mapping[str, Value] | None = None) -> "Rulebook":
    """The standard rules, under any house rules, and then under those that are being tried."""
    from farlane.rulebook.settings import with_settings
    from farlane.rulebook.standard_pack import standard

    if rules is None or isinstance(rules, Mapping):
        return with_settings(standard(), names_and_values(rules or {}, tried or {})[1])
    from farlane.formats.rule_files import read_rules

    return with_settings(read_rules(as_path(rules)), names_and_values(tried or {})[1])
