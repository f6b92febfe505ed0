"""The vessels of the sea: fitting one out, and what keeps it from sailing."""

from typing import TypeVar

from msgspec import structs

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rulebook.sections.sea import SeaRules, VesselBuild, VesselRates
from farlane.rules.crew.recruiting import roll_member
from farlane.rules.engine.game import Game
from farlane.rules.sea.rates import Boat, usable_drives
from farlane.wording import folded, listing
from farlane.world.crew import Member
from farlane.world.sea import Sailing
from farlane.world.ship import Component, LaidUpShip, Ship

AnyShip = TypeVar("AnyShip", bound=Ship)

_TRIES = 40


def listed_vessel(text: str, rules: SeaRules) -> str:
    """``Galley, small`` and ``small-galley`` are both the Small galley."""

    def words(name: str) -> list[str]:
        return sorted(folded(name).replace(",", " ").replace("-", " ").replace("_", " ").split())

    return next((name for name in rules.vessels if words(name) == words(text)), "")


def vessel_named(text: str, rules: SeaRules) -> str:
    if name := listed_vessel(text, rules):
        return name
    raise Refusal(f"There is no vessel called “{text}”. Choose {listing(rules.vessels, 'or')}.")


def is_spaceworthy(name: str, rules: SeaRules) -> bool:
    return rules.vessels[name].spaceworthy or rules.rafts_sail


def all_spaceworthy(rules: SeaRules) -> list[str]:
    return [name for name in rules.vessels if is_spaceworthy(name, rules)] or [rules.usual_vessel]


def spaceworthy(text: str, rules: SeaRules) -> str:
    name = vessel_named(text or rules.usual_vessel, rules)
    if not is_spaceworthy(name, rules):
        raise Refusal(
            f"A {name.lower()} cannot be fitted for space. "
            "Choose another vessel, or turn on the house rule sea.rafts_sail."
        )
    return name


def no_such_drive(vessel: str, rig: str) -> Refusal:
    return Refusal(f"A {vessel.lower()} carries no {'other drive' if rig == 'other' else rig}.")


def build_of(name: str, rules: SeaRules) -> VesselBuild:
    return rules.builds.get(name, VesselBuild())


def drive_name(rates: VesselRates) -> str:
    """Of the component that stands for its engines."""
    main = next(iter(rates.drives), None)
    return "Rigging" if main is None or main == "sails" else rates.name_of(main)


def has_a_drive(game: Game) -> bool:
    """A ship that has lost its main drive goes on by any other that it carries."""
    sailing, rules = game.the(Sailing), game.book.sea
    if game.ship.working("engines"):
        return True
    if sailing.reserves_lost or not rules.goes_on_crippled or sailing.vessel not in rules.vessels:
        return False
    return bool(usable_drives(Boat(sailing.vessel, crippled=True), rules))


def _rebuilt(ship: AnyShip, name: str, rules: SeaRules) -> AnyShip:
    """The same ship's name and notes, on a new hull."""
    build = build_of(name, rules)
    components = (
        Component(name=drive_name(rules.vessels[name]), role="engines"),
        *(Component(name=rules.artillery, role="turret") for _ in range(build.artillery)),
        *(Component(name=part) for part in rules.components),
    )
    return structs.replace(
        ship, type=name, base_hull=build.hull, hull=build.hull, components=components
    )


def built(ship: LaidUpShip, name: str, rules: SeaRules) -> LaidUpShip:
    """As a new, fully provisioned vessel of this kind."""
    provisions = build_of(name, rules).provisions
    return structs.replace(_rebuilt(ship, name, rules), vessel=name, provisions=provisions)


def rigged(ship: LaidUpShip, rules: SeaRules) -> LaidUpShip:
    """As the vessel that its type names. A prize, which has none yet, sails as the likeliest."""
    if ship.vessel:
        name = listed_vessel(ship.type, rules)
        return structs.replace(ship, vessel=spaceworthy(name, rules)) if name else ship

    def unlikeness(name: str) -> tuple[bool, int, bool]:
        unnamed = set(folded(name).split()).isdisjoint(folded(ship.type).split())
        gap = abs(build_of(name, rules).hull - ship.base_hull)
        return unnamed, gap, bool(rules.vessels[name].keeps_to_planets)

    name = min(all_spaceworthy(rules), key=unlikeness)
    drive = drive_name(rules.vessels[name])
    parts = (structs.replace(p, name=drive) if p.role == "engines" else p for p in ship.components)
    stores = build_of(name, rules).provisions // 2
    return structs.replace(ship, vessel=name, provisions=stores, components=tuple(parts))


def helm(game: Game) -> Member | None:
    casters = [member for member in game.fit if member.caster]
    return max(casters, key=lambda member: member.station == "pilot", default=None)


def why_grounded(game: Game) -> str:
    ship, vessel, rules = game.ship, game.the(Sailing).vessel, game.book.sea
    if vessel not in rules.vessels:
        return f"the rules no longer list a {vessel.lower()}"
    if not is_spaceworthy(vessel, rules):
        return f"a {vessel.lower()} cannot be fitted for space"
    if not has_a_drive(game):
        return f"it has lost its {drive_name(rules.vessels[vessel]).lower()}"
    if ship.hull == 0:
        return "its Hull is at 0"
    # A table that keeps no crew sheets can still sail.
    if not helm(game) and game.has_crew_sheets:
        return "it needs a fit magic-user or cleric at the helm"
    return ""


def roll_helm(book: Rulebook, source: Source, crew: list[Member]) -> Member:
    """Where the tables give no magic-user or cleric, whoever they give has the gift."""
    for _ in range(_TRIES):
        member = roll_member(book, source, crew)
        if member.caster:
            break
    return structs.replace(member, caster=True)


def with_a_helm(crew: list[Member], book: Rulebook, source: Source) -> list[Member]:
    """A rolled crew, whose pilot is a magic-user or cleric."""
    at = next((n for n, member in enumerate(crew) if member.station == "pilot"), 0)
    if crew[at].caster:
        return crew
    caster = roll_helm(book, source, crew)
    caster = structs.replace(caster, station=crew[at].station, leader=crew[at].leader)
    return [*crew[:at], caster, *crew[at + 1 :]]


def refit(game: Game, vessel: str) -> None:
    """Make the crew's ship a new, fully provisioned vessel of this kind."""
    rules = game.book.sea
    name = spaceworthy(vessel, rules)
    game.records.put(_rebuilt(game.ship, name, rules))
    provisions = build_of(name, rules).provisions
    game.change(game.the(Sailing), vessel=name, provisions=provisions, reserves_lost=False)
