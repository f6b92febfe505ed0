"""The trade codes that follow from a world's profile, and the remarks that hold them."""

import re

# A remark in brackets is one remark, however many words it has.
_REMARK = re.compile(r"(?:\{[^{}]*\}|\[[^][]*\]|(?:Di)?\([^()]*\))?\S*")

_SIZE, _AIR, _WATER, _PEOPLE, _TECH = 1, 2, 3, 4, 8  # their places in A788899-C
_Needs = dict[int, str]  # by place, the digits that will do

_WET, _CROWDED, _TEMPERATE = "123456789A", "9ABCDEF", {_AIR: "456789", _WATER: "45678"}
# As Traveller Map checks them, in server/World.cs.
_CODES: dict[str, _Needs] = {
    "Ag": _TEMPERATE | {_PEOPLE: "567"},
    "As": {_SIZE: "0"},
    "Ba": {_PEOPLE: "0", _TECH: "0"},
    "De": {_AIR: "23456789", _WATER: "0"},
    "Di": {_PEOPLE: "0", _TECH: "123456789ABCDEFGHJKLMNPQRSTUVW"},
    "Fl": {_AIR: "ABC", _WATER: _WET},
    "Ga": {_SIZE: "678", _AIR: "568", _WATER: "567"},
    "He": {_SIZE: "3456789ABC", _AIR: "2479ABC", _WATER: "012"},
    "Hi": {_PEOPLE: _CROWDED},
    "Ic": {_AIR: "01", _WATER: _WET},
    "In": {_AIR: "012479ABC", _PEOPLE: _CROWDED},
    "Lo": {_PEOPLE: "123"},
    "Na": {_AIR: "0123", _WATER: "0123", _PEOPLE: "678" + _CROWDED},
    "Ni": {_PEOPLE: "456"},
    "Oc": {_SIZE: "ABCDEF", _AIR: "3456789DEF", _WATER: "A"},
    "Pa": _TEMPERATE | {_PEOPLE: "48"},
    "Ph": {_PEOPLE: "8"},
    "Pi": {_AIR: "012479", _PEOPLE: "78"},
    "Po": {_AIR: "2345", _WATER: "0123"},
    "Pr": {_AIR: "68", _PEOPLE: "59"},
    "Ri": {_AIR: "68", _PEOPLE: "678"},
    "Va": {_AIR: "0"},
    "Wa": {_SIZE: "3456789", _AIR: "3456789DEF", _WATER: "A"},
}
# These need more than the profile tells, or only some files use them, so they are never added.
_ONLY_DROPPED: dict[str, _Needs] = {
    "Ht": {_TECH: "CDEFGHJKLMNPQRSTUVW"},
    "Lt": {_TECH: "012345"},
    "Da": {_PEOPLE: "0123456"},
    "Pz": {_PEOPLE: "78" + _CROWDED},
    "Fr": {_SIZE: "23456789", _WATER: _WET},
    "Tr": {_SIZE: "6789", _AIR: "456789", _WATER: "34567"},
    "Tu": {_SIZE: "6789", _AIR: "456789", _WATER: "34567"},
}


def split_remarks(remarks: str) -> list[str]:
    return list(filter(None, _REMARK.findall(remarks)))


def _fits(profile: str, needs: _Needs) -> bool:
    return all(profile[place] in digits for place, digits in needs.items())


def trade_codes(profile: str) -> list[str]:
    """An unknown digit gives no code."""
    return [code for code, needs in _CODES.items() if _fits(profile, needs)]


def with_trade_codes(remarks: str, profile: str) -> str:
    """For remarks that came with no profile. Any codes that they have are the user's choice."""
    if _CODES.keys() & split_remarks(remarks):
        return remarks
    return " ".join([remarks, *trade_codes(profile)]).strip()


def revised_remarks(remarks: str, was: str, now: str) -> str:
    """After a change of profile. Editions differ, so a file's codes stay until one is touched."""
    changed = {place for place, digit in enumerate(now) if digit != was[place]}
    written = split_remarks(remarks)
    kept = [each for each in written if not _made_untrue(each, changed, now)]
    if changed & {_SIZE, _AIR, _WATER, _PEOPLE} or trade_codes(was) != trade_codes(now):
        kept = trade_codes(now) + [each for each in kept if not _is_judged(each, changed, now)]
    return remarks if sorted(kept) == sorted(written) else " ".join(kept)


def _made_untrue(remark: str, changed: set[int], profile: str) -> bool:
    needs = _ONLY_DROPPED.get(remark, {})
    return any(profile[place] not in needs[place] for place in changed & needs.keys())


def _is_judged(remark: str, changed: set[int], profile: str) -> bool:
    """A file's code is left alone where it may rest on a digit that the file never gave."""
    if remark not in _CODES:
        return False
    unknown = {place for place in _CODES[remark] if profile[place] in "?X"} - changed
    known = {place: digits for place, digits in _CODES[remark].items() if place not in unknown}
    return not (unknown and _fits(profile, known))
