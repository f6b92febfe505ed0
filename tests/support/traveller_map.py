"""What Traveller Map asks of a tab file, restated from its SectorParser.cs and World.cs."""

import re

_DIGIT = "[0-9A-HJ-NP-Z?]"
_STAR = "(D|BD|BH|[OBAFGKM][0-9] (Ia|Ib|II|III|IV|V|VI))"
# Each field's headings, of which the site reads the first that it finds, and its rule.
_RULES = {
    "Hex": "(0[1-9]|[12][0-9]|3[0-2])(0[1-9]|[1-3][0-9]|40)",
    "Name": ".*",
    "UWP": f"[A-EX?]{_DIGIT}{{2}}[0-9AX?]{_DIGIT}{{3}}-{_DIGIT}",
    "Remarks|Trade Codes|Comments": ".*",
    "{Ix}|Ix": r"(\{ *[-+]?[0-9]* *\})?",
    "N|Nobility": "-|[BcCDeEfFGH]*",
    "B|Bases": "-|" + "".join(f"{letter}?" for letter in "CDEHIKMNORSTVWX"),
    "Z|Zone": "[-ARFUB]?",
    "PBG": "[0-9X?][0-9A-FX?]{2}",
    "A|Al|Allegiance": "[A-Za-z0-9?-]{0,4}",
    "Stellar|Stars": f"({_STAR}( {_STAR})*)?",
}


def accepted_worlds(data):
    """A tab file's worlds, by hex. It fails if the site would drop one, or warn of a field."""
    lines = [line for line in re.split("\r\n|\r|\n", data.decode()) if line and line[0] != "#"]
    headings, *rows = [[cell.strip() for cell in line.split("\t")] for line in lines]
    assert len(headings) >= 10, "not taken for the tab form"
    assert len(set(headings)) == len(headings)
    worlds = [dict(zip(headings, row, strict=True)) for row in rows]
    for world in worlds:
        for names, rule in _RULES.items():
            heading = next(name for name in names.split("|") if name in world)
            assert re.fullmatch(rule, world[heading]), f"{heading} of {world}"
    by_hex = {world["Hex"]: world for world in worlds}
    assert len(by_hex) == len(worlds)
    return by_hex


def expected_codes(profile):
    """For a profile with no unknown digit."""
    size, air, water, people, _, _, tech = (int(d, 36) for d in profile[1:].replace("-", ""))
    fertile = 4 <= air <= 9 and 4 <= water <= 8
    drowned = water == 10 and (3 <= air <= 9 or 13 <= air <= 15)
    tests = {
        "As": size == 0,
        "De": 2 <= air <= 9 and water == 0,
        "Fl": 10 <= air <= 12 and water > 0,
        "Ga": 6 <= size <= 8 and air in (5, 6, 8) and 5 <= water <= 7,
        "He": 3 <= size <= 12 and air in (2, 4, 7, 9, 10, 11, 12) and water <= 2,
        "Ic": air <= 1 and water > 0,
        "Oc": 10 <= size <= 15 and drowned,
        "Va": air == 0,
        "Wa": 3 <= size <= 9 and drowned,
        "Di": people == 0 and tech > 0,
        "Ba": people == 0 and tech == 0,
        "Lo": 1 <= people <= 3,
        "Ni": 4 <= people <= 6,
        "Ph": people == 8,
        "Hi": people >= 9,
        "Pa": fertile and people in (4, 8),
        "Ag": fertile and 5 <= people <= 7,
        "Na": air <= 3 and water <= 3 and people >= 6,
        "Pi": air in (0, 1, 2, 4, 7, 9) and people in (7, 8),
        "In": air in (0, 1, 2, 4, 7, 9, 10, 11, 12) and people >= 9,
        "Po": 2 <= air <= 5 and water <= 3,
        "Pr": air in (6, 8) and people in (5, 9),
        "Ri": air in (6, 8) and 6 <= people <= 8,
    }
    return {code for code, true in tests.items() if true}
