"""What a full clock does to the chart, and whether that must wait for the user's yes or no."""

from msgspec import structs

from farlane.dice.source import Source
from farlane.references import styled
from farlane.rulebook.phrases import WORDING, Slots, fill_braces, phrase
from farlane.rules.engine.game import Game
from farlane.rules.factions.news import fresh_line, publish
from farlane.wording import capitalised
from farlane.world.chart import POINT_SPACING, ChangeKind, Faction, Place, Route
from farlane.world.factions import Change, Disruption, disruptions_at, turns_of
from farlane.world.hexes import Spot, around, distance, gap, neighbours
from farlane.world.records import SHORT
from farlane.world.systems import System

# A claim is joined to the border by a strip of hexes, if it is no further off than this.
_LONGEST_STRIP = 5


def possible_change(
    game: Game, kind: ChangeKind, place: Place, faction: Faction | None
) -> Change | None:
    """None if it is already so there, or cannot be."""
    change = Change(kind=kind, place=place.id, faction=faction.id if faction else 0)
    if kind in ("route", "blockade"):
        other = _far_end(game, place, linked=kind == "blockade")
        busy = kind == "blockade" and disruptions_at(game.records, place, kind)
        return structs.replace(change, other=other.id) if other and not busy else None
    return change if _can_happen(game, kind, place, faction) else None


def _can_happen(game: Game, kind: ChangeKind, place: Place, faction: Faction | None) -> bool:
    match kind:
        case "claim":
            holder = game.faction_at(place.spot)
            kept = holder and faction and (holder.id == faction.id or holder.capital == place.id)
            return bool(faction) and not kept
        case "close" | "shortage":
            return place.civilised and not disruptions_at(game.records, place, kind)
        case "open":
            closed = disruptions_at(game.records, place, "close")
            return bool(closed) or (not place.civilised and _could_be_a_port(game, place))
        case "unrest":
            return place.zone != "red"
        case "calm":
            return place.zone != "none"
    return True


def _could_be_a_port(game: Game, place: Place) -> bool:
    return place.kind not in ("wormhole", "lair", "anomaly") and not place.wormhole


def _far_end(game: Game, place: Place, linked: bool) -> Place | None:
    """The nearest port that has a charted way to the place or, for a new route, has none."""
    chart, spot = game.chart, place.spot
    if chart.kind == "aether" and not linked:
        return None
    reach = game.book.transit.reach if chart.hexed else 2 * POINT_SPACING
    near = game.records.inside(Place, around(spot).grown(reach))
    ends = {route.other_end(spot) for route in game.routes_at(spot)}

    def suits(other: Place) -> bool:
        hexes = distance(spot, other.spot) if chart.hexed else 0
        has_a_way = other.spot in ends or hexes == 1 or chart.kind == "aether"
        return other.id != place.id and hexes <= reach and has_a_way == linked

    ports = (other for other in near if other.civilised and not other.hidden and suits(other))
    return min(ports, key=lambda other: gap(spot, other.spot), default=None)


def with_news(game: Game, source: Source, change: Change, slots: Slots, opening: str) -> Change:
    """The change with its terms and its news, which is ``opening`` and then what follows."""
    place, other = (game.records.get(Place, id) for id in (change.place, change.other))
    goods = phrase("news.goods", game.book, source)[:SHORT] if change.kind == "shortage" else ""
    slots = {**slots, "other": other.ref if other else "the next port", "goods": goods}
    words = [fill_braces(opening, game.book, source, slots)]
    if place and change.kind != "nothing":
        line = fresh_line(game, source, f"news.{change.kind}", slots)
        faction = game.records.get(Faction, change.faction)
        if change.kind in ("unrest", "calm"):
            line = place.guard(line, "zone")
        words.append(
            faction.guard(line, "territory") if faction and change.kind == "claim" else line
        )
    days = max(1, source.roll(WORDING, game.book.factions.disruption_days))
    return structs.replace(change, goods=goods, days=days, news=" ".join(filter(None, words)))


def describe(game: Game, change: Change) -> str:
    """What it would do, plainly."""
    place, other = (_name(game, Place, id) for id in (change.place, change.other))
    faction = styled(_name(game, Faction, change.faction), "t")
    return {
        "claim": f"{place} passes to {faction}",
        "close": f"The port of {place} is closed",
        "open": f"{place} has an open port",
        "unrest": f"The travel warning on {place} is raised",
        "calm": f"The travel warning on {place} is lowered",
        "route": f"A route is charted between {place} and {other}",
        "blockade": f"The way between {place} and {other} is blockaded",
        "shortage": f"{place} is short of {change.goods}",
    }.get(change.kind, "Nothing changes on the chart")


def _name(game: Game, kind: type[Place] | type[Faction], id: int) -> str:
    record = game.records.get(kind, id)
    return game.name_of(record) if record else f"a {kind.KIND} that is gone"


def why_it_must_wait(game: Game, change: Change) -> str:
    """Nothing, if it touches only what Farlane rolled."""
    turns = turns_of(game.records)
    faction = game.records.get(Faction, change.faction)
    if faction and turns.is_typed(faction, "aim"):
        return "You wrote this aim."
    place = game.records.get(Place, change.place)
    if place is None or change.kind == "nothing" or (faction and change.kind == "shortage"):
        return ""
    if not turns.rolled:
        return "This chart was imported, drawn by hand, or saved by an earlier release."
    for each in filter(None, (place, game.records.get(Place, change.other))):
        if turns.is_typed(each) or _is_locked(game, each):
            return f"You have edited or locked {each.ref}."
    if change.kind == "claim":
        for side in filter(None, (faction, game.faction_at(place.spot))):
            if turns.is_typed(side, "territory"):
                return f"You drew the border of {styled(side.ref, 't')}."
    route = _route_of(game, change)
    return "You drew this route." if route and turns.is_typed(route) else ""


def _route_of(game: Game, change: Change) -> Route | None:
    a, b = (game.records.get(Place, id) for id in (change.place, change.other))
    return game.route_between(a.spot, b.spot) if a and b else None


def _is_locked(game: Game, place: Place) -> bool:
    system = game.records.get(System, place.id)
    parts = (system, system.main_world, system.society) if system else ()
    return any(part and part.locked for part in parts)


def make(game: Game, change: Change, day: int) -> None:
    """As of that day, which is past if a faction is catching up."""
    if change.news:
        major = bool(change.faction) or change.kind != "nothing"
        publish(game, change.news, day, place=change.place, faction=change.faction, major=major)
    if (place := game.records.get(Place, change.place)) is None:
        return
    faction = game.records.get(Faction, change.faction)
    match change.kind:
        case "claim" if faction:
            _claim(game, faction, place)
        case "unrest":
            game.change(place, zone="amber" if place.zone == "none" else "red")
        case "calm":
            game.change(place, zone="amber" if place.zone == "red" else "none")
        case "open":
            game.change(place, civilised=True)
            for closure in disruptions_at(game.records, place, "close"):
                game.records.delete(closure)
        case "route":
            other = game.records.get(Place, change.other)
            if other and not _route_of(game, change):
                game.records.add(Route(a=place.spot, b=other.spot))
        case "close" | "blockade" | "shortage":
            game.records.add(
                Disruption(
                    name=capitalised(describe(game, change)),
                    kind=change.kind,
                    place=place.id,
                    other=change.other,
                    goods=change.goods,
                    faction=change.faction,
                    ends=day + change.days,
                )
            )


def _claim(game: Game, faction: Faction, place: Place) -> None:
    """Hooks are left as they are, since the referee may have read them."""
    won = [
        s for s in (*_strip(game, faction, place.spot), place.spot) if s not in faction.territory
    ]
    if (loser := game.faction_at(place.spot)) and loser.id != faction.id:
        game.change(loser, territory=tuple(s for s in loser.territory if s != place.spot))
    game.change(faction, territory=(*faction.territory, *won))
    if game.chart.kind == "void" and won:
        # Imported here, as few months move a border.
        from farlane.worldgen.system_editor import refresh_cores

        refresh_cores(game, won)


def _strip(game: Game, faction: Faction, goal: Spot) -> list[Spot]:
    """The empty, unclaimed hexes between its border and the goal."""
    chart = game.chart
    if not (chart.hexed and faction.territory):
        return []
    way = [min(faction.territory, key=lambda spot: distance(spot, goal))]
    while 1 < distance(way[-1], goal) <= _LONGEST_STRIP:
        way.append(min(neighbours(way[-1]), key=lambda spot: distance(spot, goal)))
    free = (s for s in way[1:] if not (game.place_at(s) or game.faction_at(s)))
    return [spot for spot in free if chart.box.holds(spot)]


def lift_disruptions(game: Game, source: Source, today: int) -> None:
    """Those whose time is up."""
    for each in game.records.all(Disruption):
        if each.ends <= today:
            game.records.delete(each)
            place, other = (game.records.get(Place, id) for id in (each.place, each.other))
            if place:
                slots = {"target": place.ref, "other": (other or place).ref, "goods": each.goods}
                line = fresh_line(game, source, f"news.{each.kind}-ends", slots)
                publish(game, line, each.ends, place=place.id, secret=each.hidden)
