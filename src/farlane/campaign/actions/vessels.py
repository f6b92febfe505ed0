"""Add, change and delete the sea's vessels, as house rules."""

from collections.abc import Mapping
from typing import Any, get_args

from msgspec import structs

from farlane.campaign.fields import read_choice, read_line, read_number, read_switch
from farlane.campaign.file import Act
from farlane.campaign.stored_rules import keep_house_rules
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rulebook.catalogues import without_house_entry
from farlane.rulebook.packs import apply_pack
from farlane.rulebook.plain_data import to_plain
from farlane.rulebook.sections.sea import Carried, DriveKind, VesselBuild, VesselRates
from farlane.rules.engine.game import Game
from farlane.rules.sea.rates import describe_vessel
from farlane.rules.sea.vessels import build_of, drive_name, listed_vessel, vessel_named
from farlane.wording import folded, listing, suggestion
from farlane.world.records import range_of
from farlane.world.sea import Sailing
from farlane.world.ship import LaidUpShip

_OARS_AND_SAILS = ("oared_inches", "sailing_inches")
_INCHES = (*_OARS_AND_SAILS, "drive_inches")
_FOLLOW_INCHES = ("sails", "oars", "keeps_to_planets")
_BUILD = VesselBuild.__struct_fields__
_KEYS = (*_INCHES, "drive", "drive_kind", *_FOLLOW_INCHES, *_BUILD)
_INCH_MARKS = "\"”″'"


def add(act: Act, name: str, typed: Mapping[str, str]) -> None:
    if taken := listed_vessel(name, act.game.book.sea):
        raise Refusal(f"The rules have a “{taken}”. Change that one, or use another name.")
    save(act, name, {key: text for key, text in typed.items() if text.strip()})


def save(act: Act, name: str, typed: Mapping[str, str]) -> None:
    """Change the vessel of that name, or add it if there is none."""
    book = act.game.book
    name = listed_vessel(name, book.sea) or read_line(name, "A vessel's name")
    if not name:
        raise Refusal("The vessel needs a name.")
    keys = {folded(key).replace("-", "_"): text.strip() for key, text in typed.items()}
    values = {key: _read(key, text) for key, text in keys.items()}
    build = {key: values.pop(key) for key in _BUILD if key in values}
    rates = _checked(name, _edited(book.sea.vessels.get(name, VesselRates()), values))
    entries = {"vessels": rates, "builds": structs.replace(build_of(name, book.sea), **build)}
    pack = {"sea": {key: {name: to_plain(entry)} for key, entry in entries.items()}}
    book = apply_pack(_without(book, name), pack)
    _adopt(act, book, "House rule", f"{name}. {describe_vessel(name, book.sea)}")


def reset(act: Act, name: str) -> None:
    """Put a standard vessel back. One of the user's own is deleted."""
    game = act.game
    name = vessel_named(name, game.book.sea)
    book = _without(game.book, name)
    if name in book.sea.vessels:
        news = f"{name} is back to the standard. {describe_vessel(name, book.sea)}"
    elif ship := _ship_that_is(game, name):
        raise Refusal(f"{ship} is a {name.lower()}. Make it another vessel first.")
    elif name == listed_vessel(book.sea.usual_vessel, game.book.sea):
        raise Refusal(f"{name} is a new crew's vessel. Change sea.usual_vessel first.")
    else:
        news = f"{name} is gone from the vessels."
    _adopt(act, book, "Drop a house rule", news)


def _without(book: Rulebook, name: str) -> Rulebook:
    for key in ("vessels", "builds"):
        book = without_house_entry(book, ("sea", key), name)
    return book


def _ship_that_is(game: Game, vessel: str) -> str:
    if (sailing := game.records.get(Sailing)) and sailing.vessel == vessel:
        return game.ship.name
    return next((ship.name for ship in game.records.all(LaidUpShip) if ship.vessel == vessel), "")


def _adopt(act: Act, book: Rulebook, title: str, news: str) -> None:
    game = act.game
    act.set_title(title, "play")
    act.source.tell(news)
    if (sailing := game.records.get(Sailing)) and sailing.vessel in game.book.sea.vessels:
        was, now = (drive_name(each.sea.vessels[sailing.vessel]) for each in (game.book, book))
        parts = (structs.replace(p, name=now) if p.name == was else p for p in game.ship.components)
        game.change(game.ship, components=tuple(parts))
    keep_house_rules(game.records, book.house)


def _read(key: str, text: str) -> Any:
    title = f"“{key.replace('_', ' ').capitalize()}”"
    if key not in _KEYS:
        hint = suggestion(key, _KEYS) or f" It has {listing(_KEYS)}."
        raise Refusal(f"A vessel has no “{key}” to set.{hint}")
    if key in _INCHES:
        number = text.lower().removesuffix("inches").removesuffix("in").strip(f"{_INCH_MARKS} -–")
        sign = "-" if number and text.startswith("-") else ""
        return read_number(sign + number or "0", title, *range_of(VesselRates, key))
    if key in _BUILD:
        return read_number(text, title, *range_of(VesselBuild, key))
    if key == "drive":
        return read_line(text, "A drive's name")
    if key == "drive_kind":
        return read_choice(text, title, get_args(DriveKind))
    if key == "keeps_to_planets":
        return read_switch(text, title) if text else None
    return read_choice(text, title, get_args(Carried)) if text else None


def _edited(rates: VesselRates, values: dict[str, Any]) -> VesselRates:
    """Gaining or losing sails or oars brings the usual reserves, unless those are given too."""
    fields = structs.asdict(rates)
    if values.get("drive") == "":
        fields["drive_inches"] = 0
    for key in values.keys() & _OARS_AND_SAILS:
        if values[key] != fields[key]:
            fields.update(planetary=None, interplanetary=None)
        if bool(values[key]) != bool(fields[key]):
            fields.update(dict.fromkeys(_FOLLOW_INCHES))
    if not (rates.drives or values.keys() & _OARS_AND_SAILS):
        fields.update(dict.fromkeys(_FOLLOW_INCHES))
    return VesselRates(**fields | values)


def _checked(name: str, rates: VesselRates) -> VesselRates:
    if rates.drive and not rates.drive_inches:
        raise Refusal(f"Give the inches of the {rates.drive.lower()}, or leave out its name.")
    if rates.drive_inches and not rates.drive:
        raise Refusal("Give the other drive a name, or leave out its inches.")
    listed = rates.planetary or rates.interplanetary
    full = [rig for rig, carried in rates.drives.items() if carried == "full"]
    if not any(listed or rates.inches_of(rig) for rig in full):
        raise Refusal(f"{name} could not move. Give its inches under oars, sail or another drive.")
    return rates
