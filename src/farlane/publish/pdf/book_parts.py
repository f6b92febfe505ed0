"""Typeset a long book a part at a time, since Typst takes about 2 MB for each place that it holds.

A part is the book's data with only some of its sections. Each is told how many pages come before
it, and where the last one stopped, so the joined book reads as if it had been set in one piece.
"""

from collections.abc import Callable, Iterator
from functools import partial

from farlane.publish.pdf.typesetter import PART_WEIGHT, Data, Typesetter, in_batches

# Of ``PART_WEIGHT``. Up to this, a book is set whole, which keeps its tags for screen readers.
_MOST_IN_ONE_PIECE = 1.4

# In the order of the book, with the list that each may be divided along.
_SECTIONS = {
    "opening": None,
    "chart": "chart-pages",
    "factions": "factions",
    "news": None,
    "places": "places",
    "crew": None,
    "index": "index",
}
_LISTS = list(filter(None, _SECTIONS.values()))
_FROM_THE_TOP: Data = {
    "pages-before": 0,
    "opens": True,  # it has its chapter's heading
    "resumes": None,  # where on its first page the part before it stopped
    "goes-on": False,  # the next part fills the rest of its last page
    "contents": [],
    "page-of": {},
}

PartDone = Callable[[float], None]  # is told how much of the typesetting is done, from 0 to 1


def typeset_book(typesetter: Typesetter, data: Data, progress: PartDone) -> bytes:
    if typesetter.weight(data) > _MOST_IN_ONE_PIECE * PART_WEIGHT:
        return _in_parts(typesetter, data, progress)
    whole = {**_FROM_THE_TOP, "sections": list(_SECTIONS), "whole": True}
    return typesetter.typeset("book", {**data, "part": whole}, partial(progress, 0)).pdf


def _in_parts(typesetter: Typesetter, data: Data, progress: PartDone) -> bytes:
    from farlane.publish.pdf.joining import Heading, Part, joined

    plan = list(_plan(typesetter, data))
    parts: list[Part] = []
    headings: list[Heading] = []
    pages, resumes = 0, None
    for at, job in enumerate(plan):
        waiting = partial(progress, at / (len(plan) + 1))
        waiting()
        job["part"] |= {"pages-before": pages - bool(resumes), "resumes": resumes}
        if job["index"]:
            job["part"]["page-of"] = {heading.label: heading.page for heading in headings}
        pdf, (marks,) = typesetter.typeset("book", job, waiting)
        parts.append(Part(pdf, shares_a_page=bool(resumes)))
        headings += [Heading(**heading) for heading in marks["headings"]]
        pages, resumes = marks["last-page"], marks["stopped"]
    # The opening is set again, now that the pages of the chapters are known.
    plan[0]["part"]["contents"] = [each._asdict() for each in headings[1:] if each.level == 1]
    parts[0] = Part(typesetter.typeset("book", plan[0], partial(progress, 1)).pdf)
    typesetter.drop_files(data)
    return joined(parts, typesetter.title, headings)


def _plan(typesetter: Typesetter, data: Data) -> Iterator[Data]:
    shared: Data = {key: [] if key in _LISTS else value for key, value in data.items()}
    for section, key in _SECTIONS.items():
        if section in ("factions", "news", "places", "index") and not data[section]:
            continue
        batches = list(in_batches(data[key], typesetter.weight)) if key else []
        for at, batch in enumerate(batches or [[]]):
            part = {**_FROM_THE_TOP, "sections": [section], "whole": False, "opens": at == 0}
            part["goes-on"] = section == "places" and at < len(batches) - 1
            yield {**shared, **({key: batch} if key else {}), "part": part}
