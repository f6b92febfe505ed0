"""Roll a pirate fleet, and build each vessel from the shipyard's catalogue within its cap."""

from collections.abc import Sequence

from msgspec.structs import replace

from farlane.dice.notation import Dice
from farlane.dice.source import Ask, Audience, Source
from farlane.rulebook.book import Rulebook
from farlane.rulebook.phrases import WORDING, fill_braces, phrase
from farlane.rules.engine.game import Game
from farlane.rules.engine.people import newcomer, rivals_of
from farlane.rules.melee.foes import MOST_FOES, roll_foes, roll_leader
from farlane.rules.ship_fight.state import hits_in
from farlane.wording import count
from farlane.world.pirates import MOST_ENEMIES, Boarders, Intent, Vessel
from farlane.world.records import SHORT, clamped
from farlane.worldgen.chance import happens, shuffled

VESSELS = Ask("pirates.vessels", "Vessels in the fleet", Audience.ENEMY)
HULL_CLASS = Ask("pirates.class", "Hull class", Audience.ENEMY)
WORTH = Ask("pirates.worth", "The ship’s worth", Audience.ENEMY)

_MOST_EXTRAS = 3
_NAME_TRIES = 8


def roll_fleet(game: Game, source: Source, vessels: Dice) -> tuple[Vessel, ...]:
    rules = game.book.pirates
    fleet: list[Vessel] = []
    for _ in range(max(1, min(MOST_ENEMIES, source.roll(VESSELS, vessels)))):
        name = _fresh_name(fleet, game.book, source)
        hull_class = max(1, source.roll(HULL_CLASS.about(name), rules.hull_class))
        cap = (source.roll(WORTH.about(name), rules.worth_dice) + hull_class) * rules.worth_factor
        fleet.append(_build_vessel(name, hull_class, cap, game, source))
    return (_perhaps_under_a_rival(fleet[0], game, source), *fleet[1:])


def roll_intent(book: Rulebook, source: Source) -> Intent:
    return "board" if happens(book.pirates.boarding_percent, source) else "destroy"


def _fresh_name(
    fleet: Sequence[Vessel], book: Rulebook, source: Source, table: str = "pirates.vessel"
) -> str:
    for _ in range(_NAME_TRIES):
        name = phrase(table, book, source).strip()[: SHORT - 3]
        if name and all(name[:4] != vessel.name[:4] for vessel in fleet):
            return name
    return f"{name or 'Pirate'} {len(fleet) + 1}"


def _of_class(values: Sequence[int], hull_class: int) -> int:
    """A class past the end of a list reads its last entry."""
    return values[min(hull_class, len(values)) - 1] if values else 0


def _build_vessel(name: str, hull_class: int, cap: int, game: Game, source: Source) -> Vessel:
    book, rules = game.book, game.book.pirates
    base_hull = clamped(Vessel, "base_hull", _of_class(rules.base_hulls, hull_class))
    worth = _of_class(book.shipyard.hull_prices, hull_class)
    components = []
    fittings, extras = book.pirate_parts
    for wanted in (*fittings, *shuffled(extras, source)[:_MOST_EXTRAS]):
        if (part := book.part_named(wanted)) and worth + part.price <= cap:
            components.append(wanted)
            worth += part.price
    types = book.table("pirates.type")
    party = max(0, min(MOST_FOES - 1, _of_class(rules.party, hull_class)))
    captain = roll_leader("pirate captain", book, source)
    captain = replace(captain, name=newcomer(game, captain.name))
    return Vessel(
        name=name,
        type=fill_braces(types.rows[types.index_at(hull_class)].result, book, source)[:SHORT],
        hull_class=hull_class,
        base_hull=base_hull,
        hits=hits_in(base_hull, book.fight),
        damage=rules.gun_damage,
        worth=max(0, min(worth, cap)),
        cap=cap,
        components=tuple(components),
        boarders=Boarders(name, captain, roll_foes(party, "pirate", book, source)),
    )


def vessel_with_hull(hull: int, fleet: Sequence[Vessel], game: Game, source: Source) -> Vessel:
    """One of the nearest class, with that base Hull exactly."""
    book, rules = game.book, game.book.pirates
    gaps = [abs(base - hull) for base in rules.base_hulls]
    hull_class = gaps.index(min(gaps)) + 1 if gaps else 1
    cap = (source.roll(WORDING, rules.worth_dice) + hull_class) * rules.worth_factor
    vessel = _build_vessel(_fresh_name(fleet, book, source), hull_class, cap, game, source)
    return replace(vessel, base_hull=hull, hits=hits_in(hull, book.fight))


def in_uniform(vessel: Vessel, fleet: Sequence[Vessel], game: Game, source: Source) -> Vessel:
    """The same ship as a faction's: a warship, with marines aboard."""
    name = _fresh_name(fleet, game.book, source, "faction.vessel")
    captain = roll_leader("patrol captain", game.book, source)
    captain = replace(captain, name=newcomer(game, captain.name))
    party = roll_foes(len(vessel.boarders.party), "marine", game.book, source)
    marines = Boarders(name, captain, party, patrol=True)
    return replace(vessel, name=name, type="patrol ship", boarders=marines)


def _perhaps_under_a_rival(lead: Vessel, game: Game, source: Source) -> Vessel:
    rivals = [rival for rival in rivals_of(game) if rival.pirate]
    if not rivals or not happens(game.book.pirates.rival_percent, source):
        return lead
    rival = source.pick(WORDING, rivals)
    captain = replace(lead.boarders.captain, name=rival.ref)
    return replace(lead, boarders=replace(lead.boarders, captain=captain, rival=rival.id))


def tell_of_vessel(source: Source, vessel: Vessel) -> None:
    """Who commands it and, as an aside, its numbers."""
    boarders = vessel.boarders
    called = " ".join(filter(None, (vessel.type and f"the {vessel.type}", vessel.name)))
    numbers = f"Hull {vessel.base_hull}, {count(vessel.hits, 'hit')}, damage {vessel.damage:+}."
    party = count(len(boarders.party), "boarder")
    source.tell(
        f"{boarders.captain.name} commands {called}, with {party}. {numbers}", aside=numbers
    )
