"""Small pieces of English that every package needs."""

import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

_SENTENCE_ENDS = (".", "!", "?", "…", "\N{IDEOGRAPHIC FULL STOP}")


def count(number: int, noun: str, plural: str = "") -> str:
    """``1 day``, ``2 days``."""
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"


def listing(items: Iterable[str], word: str = "and") -> str:
    """``a, b and c``."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {word} {last}" if most else last


def short_listing(items: Iterable[str], most: int = 20, word: str = "and") -> str:
    """``a, b and others``, if there are more than ``most``."""
    listed = list(items)
    return listing([*listed[:most], "others"] if len(listed) > most else listed, word)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    """For the middle of a line, unless it starts with a name."""
    first, second, *_ = (*text.split(), "", "")
    return text if second[:1].isupper() and first != "To" else text[:1].lower() + text[1:]


def with_full_stop(text: str) -> str:
    """Unless it is empty, or ends a sentence already, perhaps within quotes or brackets."""
    words = text.rstrip("\"”’')")
    return f"{text}." if words and not words.endswith(_SENTENCE_ENDS) else text


def percent(chance: float) -> str:
    """A chance that never rounds to a certainty, or an impossibility, that it isn't."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def folded(name: str) -> str:
    """A name as it is compared: letter case, spacing and the style of apostrophe don't count."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def has_words(name: str, words: str) -> bool:
    """Whether ``words`` are all of ``name`` or whole words of it, as "ada" is of "Ada Voss"."""
    return f" {folded(words)} " in f" {folded(name)} "


def listed_as(name: str, names: Collection[str]) -> str:
    """``name`` as it is spelt among ``names``, or nothing if it is not one of them."""
    if name in names:
        return name
    wanted = folded(name)
    return next((known for known in names if _folded_name(known) == wanted), "")


_folded_name = lru_cache(maxsize=2000)(folded)  # the same catalogues are searched again and again


def suggestion(wrong: str, names: Iterable[str], likeness: float = 0.55) -> str:
    """`` Did you mean …?`` with its leading space, or nothing if no name is near."""
    from difflib import get_close_matches

    by_fold = {folded(name): name for name in names}
    wanted = folded(wrong)
    near = [name for name in by_fold if wanted and name.startswith(wanted)][:3]
    near = near or get_close_matches(wanted, by_fold, n=3, cutoff=likeness)
    return f" Did you mean {listing((by_fold[name] for name in near), 'or')}?" if near else ""
