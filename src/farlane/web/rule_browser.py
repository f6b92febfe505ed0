"""The pages of the rule browser. Its forms are handled in ``house_rules``."""

from collections.abc import Callable
from typing import Any, get_args

from starlette.responses import Response

from farlane import __version__, limits
from farlane.campaign.actions import catalogues
from farlane.campaign.search_words import Query
from farlane.dice.tables import Table
from farlane.file_names import safe_stem
from farlane.library.house_rules import update_preview
from farlane.rulebook.book import SECTIONS, HouseRules, with_house_rules
from farlane.rulebook.catalogues import GEAR_KINDS, Catalogue, CatalogueEntry, entries, paths_of
from farlane.rulebook.conditions import FACTS, read_condition
from farlane.rulebook.packs import pack_text
from farlane.rulebook.sections.sea import VesselBuild
from farlane.rulebook.sections.shipyard import BONUS_TITLES
from farlane.rulebook.settings import settings
from farlane.rulebook.standings import is_house, table_note, trigger_note, trigger_standing
from farlane.rulebook.table_collections import collections_of
from farlane.rulebook.table_drafts import draft_of
from farlane.rulebook.updating import differences
from farlane.rules.sea.rates import DRIVE_KINDS, describe_vessel
from farlane.rules.sea.vessels import build_of
from farlane.rules.story.triggers import mode_of
from farlane.web.endpoints import PageRequest, download, page_route
from farlane.wording import folded

_UNUSED_AT_SEA = ("engineer", "recharge", "fuel", "stealth", "survey")
_CATALOGUE_TITLES = {
    ("gear", "catalogue"): "Standard weapons and gear",
    ("shipyard", "catalogue"): "Standard components",
    ("sea", "gear"): "Weapons and gear of the sea",
    ("sea", "fittings"): "Components of the sea",
    ("market", "goods"): "Standard goods",
    ("market", "sea_goods"): "Goods of the sea",
}


def _fits(visit: PageRequest, words: str, standing: str) -> bool:
    query = Query(visit.query.text("search"))
    house_only = visit.query.flag("house")
    return query.allows(words) and (standing == "house" or not house_only)


def _numbers(visit: PageRequest) -> dict[str, Any]:
    section = visit.query.text("section") or SECTIONS[1]
    searching = visit.query.text("search") or visit.query.flag("house")
    found = [
        setting
        for setting in settings(visit.game.book)
        if _fits(visit, f"{setting.name} {setting.title}", setting.standing)
        and (searching or setting.path[0] == section)
    ]
    return {"sections": SECTIONS, "section": "" if searching else section, "found": found}


def _tables(visit: PageRequest) -> dict[str, Any]:
    tables, name = visit.game.book.tables, visit.query.text("table")
    if name in tables:
        table, has_standard = tables[name], name in visit.game.book.standard.tables
        return {
            "table": table,
            "draft": draft_of(table),
            "has_standard": has_standard,
            "note": table_note(name, visit.game.book),
        }
    standing = visit.game.book.standing_of
    found = [t for t in tables.values() if _fits(visit, _words_of(t), standing(t))]
    loose = [table for table in found if not table.collection]
    listed = {"found": loose, "collections": collections_of(found)}
    return {"table": None, "most_files": limits.FILES_AT_ONCE, **listed}


def _words_of(table: Table) -> str:
    return f"{table.name} {table.title} {table.collection} {table.group}"


def _triggers(visit: PageRequest) -> dict[str, Any]:
    book = visit.game.book
    triggers = [
        (key, rule, trigger_standing(key, book), read_condition(rule.condition))
        for key, rule in book.triggers.items()
    ]
    return {
        "triggers": triggers,
        "modes": {key: mode_of(visit.game, key, rule) for key, rule in book.triggers.items()},
        "notes": {key: trigger_note(key, book) for key in book.triggers},
        "facts": FACTS,
        "usual": book.standard.triggers,
        "editing": visit.query.text("edit"),
    }


def _catalogues(visit: PageRequest) -> dict[str, Any]:
    book, chart = visit.game.book, visit.game.chart.kind
    own: list[tuple[Catalogue, CatalogueEntry]] = []
    standard: dict[str, list[tuple[Catalogue, CatalogueEntry]]] = {}
    for catalogue in get_args(Catalogue):
        for entry in entries(book, *paths_of(catalogue, chart)):
            if _fits(visit, f"{entry.name} {entry.summary}", "house" if entry.house else ""):
                title = _CATALOGUE_TITLES[entry.path]
                group = standard.setdefault(title, []) if entry.usual else own
                group.append((catalogue, entry))
    unused = _UNUSED_AT_SEA if chart == "aether" else ()
    return {
        "own": sorted(own, key=lambda pair: folded(pair[1].name)),
        "standard": standard,
        "vessels": _vessels(visit) if chart == "aether" else [],
        "drive_kinds": DRIVE_KINDS,
        "plain_build": VesselBuild(),
        "adding": visit.query.text("add"),
        "editing": visit.query.text("edit"),
        "world_tags": catalogues.world_tags(book),
        "gear_kinds": GEAR_KINDS,
        "skills": catalogues.HELPED_SKILLS,
        "bonuses": {bonus: title for bonus, title in BONUS_TITLES.items() if bonus not in unused},
    }


def _vessels(visit: PageRequest) -> list[dict[str, Any]]:
    book, found = visit.game.book, []
    for name, rates in book.sea.vessels.items():
        summary = describe_vessel(name, book.sea)
        house = any(is_house(("sea", key, name), book) for key in ("vessels", "builds"))
        if _fits(visit, f"vessels {name} {summary}", "house" if house else ""):
            found.append(
                {
                    "name": name,
                    "full_name": f"sea.vessels.{name}",
                    "summary": summary,
                    "rates": rates,
                    "build": build_of(name, book.sea),
                    "house": house,
                    "standard": name in book.standard.sea.vessels,
                }
            )
    return found


def _own_pack(visit: PageRequest) -> dict[str, Any]:
    book = visit.game.book
    collections = collections_of(book.house.tables.values())
    collected = {("table", table.name) for each in collections for table in each.tables}
    changes = [d for d in differences(book.standard, book) if (d.kind, d.name) not in collected]
    # A book's tables would be thousands of lines, so they are only in the download.
    loose = {name: table for name, table in book.house.tables.items() if not table.collection}
    pack = pack_text(with_house_rules(book, HouseRules(book.house.numbers, loose)))
    return {"pack": pack, "changes": changes, "collections": collections}


_PARTS: dict[str, Callable[[PageRequest], dict[str, Any]]] = {
    "numbers": _numbers,
    "tables": _tables,
    "triggers": _triggers,
    "catalogues": _catalogues,
    "standard": lambda visit: {"changes": update_preview(visit.game).changes},
    "pack": _own_pack,
}


def _rules(visit: PageRequest) -> Response:
    part = visit.query.text("part")
    part = part if part in _PARTS else "numbers"
    return visit.page("rules/browser.html", part=part, release=__version__, **_PARTS[part](visit))


def _pack(visit: PageRequest) -> Response:
    name = f"{safe_stem(visit.game.chart.name)} rules.toml"
    return download(pack_text(visit.game.book).encode(), name, "application/toml")


routes = [page_route("rules", _rules), page_route("pack", _pack)]
