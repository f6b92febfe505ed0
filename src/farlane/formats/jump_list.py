"""A jump network from a list: From and To columns, or typed lines such as ``Alpha - Beta``."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from farlane import limits
from farlane.errors import Refusal
from farlane.formats.spreadsheet import Spreadsheet, find_spreadsheet, heading_key, spellings
from farlane.formats.text import TextLine, abridged, line_numbers, quoted, tidy, unbulleted
from farlane.wording import count, folded
from farlane.world.chart import Chart, Place, Route
from farlane.world.draft import Draft
from farlane.worldgen.network_layout import lay_out

MOST_JUMPS = 5 * limits.JUMP_POINTS

_HEADINGS = spellings(
    {
        "From": "Origin, Source, Start, From Point, From System, From Planet",
        "To": "Destination, Target, End, To Point, To System, To Planet",
    }
)
_ARROW = re.compile(r"<?[-=–—]{1,3}>|<[-=–—]{1,3}|[→↔⟷⇄⇒←]|<>| > ")
_DASH = re.compile(r" [-–—−]{1,3} |--|—")
_WORD_TO = re.compile(r" to ", re.IGNORECASE)
_GAP = re.compile(r" {2,}")
_BRACKETED = re.compile(r"\(([^()]*)\)")


class ListedJump(NamedTuple):
    number: int
    ends: tuple[str, str]
    details: dict[str, str]


class JumpList(NamedTuple):
    jumps: list[ListedJump]
    faults: dict[int, str]  # by line number
    titles: list[int]


def find_jumps(lines: Sequence[TextLine]) -> JumpList | None:
    sheet = find_spreadsheet(lines, _HEADINGS, lambda headings: {"From", "To"} <= set(headings))
    return _from_sheet(sheet) if sheet else _from_typed_lines(lines)


def _from_sheet(sheet: Spreadsheet) -> JumpList:
    found = JumpList([], {}, sheet.titles)
    for row in sheet.rows:
        details = {heading: cell for heading, cell in row.cells.items() if cell}
        ends = details.pop("From", ""), details.pop("To", "")
        if row.extra:
            found.faults[row.number] = f"{quoted(row.extra[0])} is under no heading"
        else:
            found.jumps.append(ListedJump(row.number, ends, details))
    return found


def _from_typed_lines(lines: Sequence[TextLine]) -> JumpList | None:
    used = [line for line in lines if not line.skipped]
    headed = next((i for i, line in enumerate(used[:5]) if heading_key(line.text) == "fromto"), -1)
    rows = {line: _typed_names(line.text, headed >= 0) for line in used[headed + 1 :]}
    linked = [names for names in rows.values() if len(names) > 1]
    if headed < 0 and (not linked or len(linked) * 2 < len(rows)):
        return None
    found = JumpList([], {}, [line.number for line in used[: max(headed, 0)]])
    points = {folded(name).strip("()") for names in linked for name in names}
    for line, names in rows.items():
        if headed < 0 and not found.jumps and len(names) == 1 and _is_title(line.text, points):
            found.titles.append(line.number)
        elif fault := _typing_fault(line.text, names):
            found.faults[line.number] = fault
        else:
            found.jumps.extend(ListedJump(line.number, ends, {}) for ends in pairwise(names))
    return found


def _typed_names(text: str, headed: bool) -> list[str]:
    """Under the headings From and To, a gap or even a space is enough to part two names."""
    text = unbulleted(text.strip(' \t",;')).replace("\t", "  ")
    for mark in (_ARROW, _DASH, *([_GAP] if headed else []), _WORD_TO):
        names = mark.split(text)
        if len(names) > 1 and (mark is not _WORD_TO or all(n[:1] != n[:1].lower() for n in names)):
            return [tidy(name) for name in names]
    return text.split() if headed else [text]


def _is_title(text: str, points: set[str]) -> bool:
    """A line that begins or ends with a point is more likely a mistyped jump."""
    words = re.findall(r"[\w']+", folded(text))[:20]
    halves = (half for cut in range(len(words)) for half in (words[:cut], words[cut:]))
    return not any(" ".join(half) in points for half in halves if half)


def _typing_fault(text: str, names: list[str]) -> str:
    if len(names) < 2:
        return f"{quoted(text)} is not a jump like “Alpha - Beta”"
    if (len(names) > 2 and not _ARROW.search(text)) or re.search("[,;]", "".join(names)):
        return f"{quoted(text)} could be read in more than one way, so give one jump a line"
    return ""


def read_network(found: JumpList, name: str) -> Draft:
    if len(found.jumps) > MOST_JUMPS:
        raise Refusal(f"It lists more than {MOST_JUMPS:,} jumps, the most allowed.")
    if faults := found.faults | {j.number: fault for j in found.jumps if (fault := _fault(j.ends))}:
        listed = " ".join(abridged([f"Line {line}: {faults[line]}." for line in sorted(faults)]))
        raise Refusal(f"{listed} Nothing was read. Mend the list, and try again.")
    if not found.jumps:
        raise Refusal("It has the headings From and To, but no jumps under them.")
    names, uncivilised = _points(found.jumps)
    index = {key: number for number, key in enumerate(names)}
    links: dict[tuple[int, int], ListedJump] = {}
    repeats = []
    for jump in found.jumps:
        a, b = sorted(index[_key(end)] for end in jump.ends)
        if links.setdefault((a, b), jump) is not jump:
            links[a, b].details.update(jump.details | links[a, b].details)
            repeats.append(jump.number)
    spots, columns, rows = lay_out(len(names), list(links))
    places = [
        Place(
            id=i + 1, name=names[key], kind="point", spot=spots[i], civilised=key not in uncivilised
        )
        for key, i in index.items()
    ]
    routes = [
        Route(id=number, a=spots[a], b=spots[b], imported=jump.details)
        for number, ((a, b), jump) in enumerate(links.items(), 1)
    ]
    points, jumps = count(len(places), "point"), count(len(routes), "jump")
    report = [f"Read {points} ({len(uncivilised):,} uncivilised) and {jumps}."]
    if repeats:
        report.append(f"Merged {line_numbers(repeats)} with the same jump listed earlier.")
    if found.titles:
        report.append(f"Passed over {line_numbers(found.titles)}, as a title.")
    chart = Chart(name=name, kind="jump", columns=columns, rows=rows)
    return Draft(chart=chart, places=places, routes=routes, report=report)


def _without_brackets(written: str) -> str:
    bracketed = _BRACKETED.fullmatch(written)
    return tidy(bracketed[1] if bracketed else written)


def _key(written: str) -> str:
    return folded(_without_brackets(written))


def _fault(ends: tuple[str, str]) -> str:
    for heading, end in zip(("From", "To"), ends, strict=True):
        if not _without_brackets(end):
            return f"the jump has no “{heading}” point"
        if len(_without_brackets(end)) > limits.NAME_CHARACTERS:
            return f"{quoted(end)} is longer than {limits.NAME_CHARACTERS} characters"
        if end.count("(") != end.count(")"):
            return f"{quoted(end)} has a parenthesis with no partner"
    return f"the jump joins {quoted(ends[0])} to itself" if _key(ends[0]) == _key(ends[1]) else ""


def _points(jumps: list[ListedJump]) -> tuple[dict[str, str], set[str]]:
    """Each point's first spelling, and the uncivilised ones, which are written in parentheses."""
    names: dict[str, str] = {}
    uncivilised: set[str] = set()
    for end in (end for jump in jumps for end in jump.ends):
        names.setdefault(_key(end), _without_brackets(end))
        if _BRACKETED.fullmatch(end):
            uncivilised.add(_key(end))
    if len(names) > limits.JUMP_POINTS:
        raise Refusal(f"It has {len(names):,} points, and {limits.JUMP_POINTS:,} are allowed.")
    return names, uncivilised
