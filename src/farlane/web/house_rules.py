"""The rule browser."""

from collections.abc import Callable
from typing import Any

from starlette.responses import Response

from farlane import __version__
from farlane.campaign.actions.house_rules import newer_rules
from farlane.file_names import safe_stem
from farlane.rulebook.book import SECTIONS
from farlane.rulebook.conditions import FACTS, read_condition
from farlane.rulebook.packs import pack_text
from farlane.rulebook.settings import settings, trigger_standing
from farlane.rulebook.table_drafts import draft_of
from farlane.web.endpoints import PageRequest, download, page_route
from farlane.wording import folded


def _fits(visit: PageRequest, words: str, standing: str) -> bool:
    wanted = folded(visit.query.text("search")).split()
    house_only = visit.query.flag("house")
    return all(word in folded(words) for word in wanted) and (standing == "house" or not house_only)


def _numbers(visit: PageRequest) -> dict[str, Any]:
    section = visit.query.text("section") or SECTIONS[1]
    sifting = visit.query.text("search") or visit.query.flag("house")
    found = [
        setting
        for setting in settings(visit.game.book)
        if _fits(visit, f"{setting.name} {setting.title}", setting.standing)
        and (sifting or setting.path[0] == section)
    ]
    return {"sections": SECTIONS, "section": "" if sifting else section, "found": found}


def _tables(visit: PageRequest) -> dict[str, Any]:
    tables, name = visit.game.book.tables, visit.query.text("table")
    if name in tables:
        table, has_standard = tables[name], name in visit.game.book.standard.tables
        return {"table": table, "draft": draft_of(table), "has_standard": has_standard}
    standing = visit.game.book.standing_of
    found = [t for t in tables.values() if _fits(visit, f"{t.name} {t.title}", standing(t))]
    return {"table": None, "found": found}


def _triggers(visit: PageRequest) -> dict[str, Any]:
    book = visit.game.book
    triggers = [
        (key, trigger, trigger_standing(key, book), read_condition(trigger.condition))
        for key, trigger in book.triggers.items()
    ]
    return {
        "triggers": triggers,
        "facts": FACTS,
        "usual": book.standard.triggers,
        "editing": visit.query.text("edit"),
    }


_PARTS: dict[str, Callable[[PageRequest], dict[str, Any]]] = {
    "numbers": _numbers,
    "tables": _tables,
    "triggers": _triggers,
    "standard": lambda visit: {"changes": newer_rules(visit.game)},
    "pack": lambda visit: {"pack": pack_text(visit.game.book)},
}


def _rules(visit: PageRequest) -> Response:
    part = visit.query.text("part")
    part = part if part in _PARTS else "numbers"
    return visit.page("rules/browser.html", part=part, release=__version__, **_PARTS[part](visit))


def _pack(visit: PageRequest) -> Response:
    name = f"{safe_stem(visit.game.chart.name)} rules.toml"
    return download(pack_text(visit.game.book).encode(), name, "application/toml")


routes = [page_route("rules", _rules), page_route("pack", _pack)]
