"""Run a study under different rules, or over a range of one number."""

import re
from typing import NamedTuple

from farlane.errors import Refusal
from farlane.odds.studies import STUDIES, Plots, Study, Values
from farlane.rulebook.book import Rulebook
from farlane.rulebook.settings import setting_named, with_settings
from farlane.wording import listing
from farlane.world.draft import Progress

_MOST_SWEPT = 21
_STEPS_A_RUN = 1000
_SWEEP = re.compile(r"\s*([\w. -]+?)\s*=\s*([+-]?[0-9]{1,9})\s*(?:\.\.|to)\s*([+-]?[0-9]{1,9})\s*")


class Sweep(NamedTuple):
    name: str  # one of the study's terms, or a rule
    first: int
    last: int


class Finding(NamedTuple):
    rules: str  # whose rules these are
    value: int | None  # of the number that is swept
    plots: Plots


def read_sweep(text: str) -> Sweep:
    found = _SWEEP.fullmatch(text)
    if not found:
        raise Refusal(f"“{text}” is not a sweep. Write it like piloting=0..3.")
    sweep = Sweep(found[1].lower().replace("-", "_"), int(found[2]), int(found[3]))
    if not 0 < sweep.last - sweep.first < _MOST_SWEPT:
        raise Refusal(f"A sweep runs upwards, over 2 to {_MOST_SWEPT} numbers.")
    return sweep


def findings(
    name: str, values: Values, books: dict[str, Rulebook], sweep: Sweep | None, progress: Progress
) -> list[Finding]:
    """For each rulebook in turn, each value of the sweep."""
    study = STUDIES[name]
    swept = range(sweep.first, sweep.last + 1) if sweep else [None]
    runs = [(label, book, value) for label, book in books.items() for value in swept]
    found: list[Finding] = []

    def overall(done: int, total: int) -> None:
        share = min(_STEPS_A_RUN, done * _STEPS_A_RUN // max(total, 1))
        progress(len(found) * _STEPS_A_RUN + share, len(runs) * _STEPS_A_RUN)

    for label, book, value in runs:
        overall(0, 1)
        setup = _with(study, book, values, sweep.name, value) if sweep else (book, values)
        found.append(Finding(label, value, study.work(*setup, overall)))
    return found


def _with(
    study: Study, book: Rulebook, values: Values, name: str, value: int | None
) -> tuple[Rulebook, Values]:
    shapes = {term.name: term.shape for term in study.terms if term.shape in ("number", "numbers")}
    if name in shapes:
        each = [value] * len(values[name]) if shapes[name] == "numbers" else value
        return book, values | {name: each}
    if "." not in name:
        known = listing([*shapes, "a rule such as fight.shot_target"], "or")
        raise Refusal(f"“{name}” is not a number to sweep here. Use {known}.")
    return with_settings(book, {setting_named(book, name).name: str(value)}), values
