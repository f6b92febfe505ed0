"""Edit the chart: places, routes, borders and a spreadsheet's columns."""

from collections.abc import Collection, Mapping
from itertools import product

from msgspec import structs

from farlane.campaign import proposals
from farlane.campaign.actions.factions import note_typed
from farlane.campaign.chart_editors import chart_editor_of, sea
from farlane.campaign.earlier_mentions import link_earlier_mentions
from farlane.campaign.fields import edited, with_links
from farlane.campaign.file import Act
from farlane.campaign.writing import text_passages
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.rules.money import shares
from farlane.rules.ship.fleet import move_what_waits
from farlane.rules.story.brief_threads import drop_trouble
from farlane.rules.story.triggers import world_rolled
from farlane.wording import count, listed_as, listing
from farlane.world.briefs import Brief
from farlane.world.chart import (
    COLOURS,
    PLACE_KINDS,
    POINT_SPACING,
    Faction,
    Place,
    Route,
    WormholePair,
    check_size,
)
from farlane.world.factions import disruptions_at
from farlane.world.hexes import Box, Spot, around
from farlane.world.markets import Market, PriceList
from farlane.world.systems import System

_CLOSEST_POINTS = 12
_FURTHEST_SPARE = 14
# To edit one of these makes a place the user's own work.
_WRITTEN = ("name", "kind", "description", "civilised", "zone")


def _check_vacant(game: Game, spot: Spot, mover: Place | None = None) -> None:
    if not game.chart.box.holds(spot):
        raise Refusal("That is off the chart. Choose somewhere on it.")
    if game.chart.kind == "aether":  # a hex of the sea has any number of features
        mouths = [place for place in game.places_at(spot) if place.wormhole and place != mover]
        if mouths and mover and mover.wormhole:
            raise sea.second_wormhole(mouths[0])
        return
    room = around(spot).grown(0 if game.chart.hexed else _CLOSEST_POINTS)
    if taken := [place for place in game.records.inside(Place, room) if place != mover]:
        raise Refusal(f"{taken[0].name} is already there. Move it, or choose somewhere else.")


def spare_spot(game: Game) -> Spot:
    """Somewhere clear near the ship, for a place that is given no position."""
    chart, here = game.chart, game.position.spot
    gap = 1 if chart.hexed else POINT_SPACING
    for reach in range(_FURTHEST_SPARE):
        for across, down in product(range(-reach, reach + 1), repeat=2):
            spot = Spot(here.x + across * gap, here.y + down * gap)
            clear = not game.records.corners(Place, around(spot).grown(gap * 3 // 4))
            if chart.box.holds(spot) and clear:
                return spot
    raise Refusal("There is no room near the ship. Say where it goes, or make the chart larger.")


def add_place(act: Act, spot: Spot, typed: Mapping[str, str]) -> Place:
    """On a hex chart, whatever is not typed is rolled."""
    game = act.game
    _check_vacant(game, spot)
    typed = {key: text for key, text in typed.items() if text.strip()}
    blank = Place(name="", kind=PLACE_KINDS[game.chart.kind][0], spot=spot)
    wanted = with_links(game.records, blank, edited(blank, typed))
    _check_kind(game, wanted)
    place = chart_editor_of(game).new_place(act, wanted)
    if game.chart.hexed:
        save_place(act, place, with_links(game.records, place, edited(place, typed)))
        act.steps.push(world_rolled(game, act.source, game.records.get(Place, place.id) or place))
    note_typed(game, place.key)
    act.set_title(f"Add {place.ref}")
    link_earlier_mentions(act, blank, game.records.get(Place, place.id) or place)
    act.writing += text_passages(game.records.get(Place, place.id) or place, place.ref, typed)
    return place


def _check_kind(game: Game, place: Place) -> None:
    if place.kind not in (kinds := PLACE_KINDS[game.chart.kind]):
        raise Refusal(f"On this chart a place is a {listing(kinds, 'or')}, not a {place.kind}.")


def save_place(act: Act, before: Place, after: Place) -> None:
    game = act.game
    _check_kind(game, after)
    game.records.put(after)
    if any(getattr(before, key) != getattr(after, key) for key in _WRITTEN):
        note_typed(game, after.key)
    chart_editor_of(game).place_changed(act, before, after)


def move_place(act: Act, place: Place, spot: Spot) -> None:
    """Its routes go with it, and so does the ship if it is there and nothing else is."""
    game, old = act.game, place.spot
    _check_vacant(game, spot, place)
    act.set_title(f"Move {place.ref}")
    if spot == old:
        return
    proposals.place_leaves(game, place, spot)
    alone = len(game.places_at(old)) == 1
    for kind in (Route, WormholePair) if alone or place.wormhole else ():
        for route in game.routes_at(old, kind):
            other = route.other_end(old)
            if other == spot or game.route_between(spot, other, kind):
                game.records.delete(route)
            else:
                game.change(route, a=spot, b=other)
    if not game.chart.hexed and (faction := game.faction_at(old)):
        game.change(faction, territory=tuple(spot if s == old else s for s in faction.territory))
    if not game.chart.hexed:
        act.steps.move_trips(lambda step: spot if step == old else step)
    if alone:
        position = game.position
        track = tuple(spot if step == old else step for step in position.track)
        game.change(position, spot=spot if position.spot == old else position.spot, track=track)
    game.change(place, spot=spot)
    if system := game.records.get(System, place.id):
        game.change(system, spot=spot)
    chart_changed(act, [old, spot])


def clear_place(act: Act, place: Place) -> None:
    """Remove all that depends on a place which is about to be deleted."""
    game, spot = act.game, place.spot
    routes = game.routes_at(spot)
    proposals.place_leaves(game, place)
    move_what_waits(game, act.source, place)
    shares.buy_out(game, act.source, place)
    if brief := game.records.get(Brief, place.id):
        act.steps.push(drop_trouble(game, act.source, brief))
    if game.position.spot == spot:
        others = [route.other_end(spot) for route in routes]
        others += [other.spot for other in game.records.latest(Place, 2) if other != place]
        refuge = spot if game.chart.hexed or not others else others[0]
        game.change(game.position, spot=refuge, orbit=None)
    alone = len(game.places_at(spot)) == 1
    if alone and spot in game.position.track:
        game.change(game.position, track=())
    for route in (*routes, *game.routes_at(spot, WormholePair)) if alone or place.wormhole else ():
        game.records.delete(route)
    for kind in (System, Brief, Market, PriceList):
        if record := game.records.get(kind, place.id):
            game.records.delete(record)
    for disruption in disruptions_at(game.records, place):
        game.records.delete(disruption)
    if not game.chart.hexed:
        _repaint(game, None, {spot})


def link(act: Act, a: Spot, b: Spot) -> None:
    if a == b:
        raise Refusal("A route needs two different ends.")
    chart_editor_of(act.game).link(act, a, b)
    if route := act.game.route_between(a, b):
        note_typed(act.game, route.key)


def route_joining(game: Game, a: Spot, b: Spot) -> Route:
    if route := game.route_between(a, b):
        return route
    raise Refusal(f"No route is drawn between {game.name_at(a)} and {game.name_at(b)}.")


def spare_colour(game: Game) -> int:
    used = [faction.colour for faction in game.records.all(Faction)]
    return min(range(1, COLOURS + 1), key=used.count)


def paint(act: Act, faction: Faction | None, spots: Collection[Spot]) -> None:
    """Give hexes or points to a faction or, with none, to no one."""
    game = act.game
    chart = game.chart
    wanted = {s for s in spots if chart.box.holds(s) and (chart.hexed or game.place_at(s))}
    if not wanted:
        raise Refusal("Borders hold hexes or points of the chart, and none was given.")
    near = game.records.crossing(Faction, around(*wanted))
    losers = [each for each in near if each != faction and wanted.intersection(each.territory)]
    if losers or (faction and wanted.difference(faction.territory)):
        note_typed(game, *(f"{each.key}.territory" for each in (*losers, faction) if each))
    _repaint(game, faction, wanted)
    chart_changed(act, wanted)
    what = count(len(wanted), "hex", "hexes") if chart.hexed else count(len(wanted), "point")
    act.set_title(f"Give {what} to {faction.ref if faction else 'no one'}")


def _repaint(game: Game, faction: Faction | None, spots: set[Spot]) -> None:
    for owner in game.records.crossing(Faction, around(*spots)):
        game.change(owner, territory=tuple(s for s in owner.territory if s not in spots))
    if faction:
        game.change(faction, territory=tuple(dict.fromkeys((*faction.territory, *sorted(spots)))))


def chart_changed(act: Act, spots: Collection[Spot]) -> None:
    if spots:
        chart_editor_of(act.game).chart_changed(act, spots)


def _used(game: Game) -> Box:
    """From the chart's corner to its furthest place, or to the ship."""
    spots = [Spot(x, y) for x, y, *_ in game.records.corners(Place, game.chart.box)]
    return around(Spot(1, 1), game.position.spot, *spots)


def resize(act: Act, columns: int, rows: int) -> None:
    game = act.game
    if game.chart.hexed:
        check_size(columns, rows)
    elif game.chart.backdrop:
        raise Refusal("A chart with a picture behind it takes its size from the picture.")
    elif max(columns, rows) > 10**6:
        raise Refusal("A network's drawing can be 1,000,000 units wide or high at most.")
    used = _used(game)
    if columns < used.right or rows < used.bottom:
        raise Refusal(f"The places and the ship need at least {used.right} × {used.bottom}.")
    chart_editor_of(game).resize(act, columns, rows)
    act.set_title(f"Resize the chart to {columns} × {rows}")


def show_column(act: Act, name: str, shown: bool) -> None:
    game = act.game
    columns = game.chart.own_columns
    if not (heading := listed_as(name, columns)):
        known = f"It has {listing(columns)}." if columns else "It came with none of its own."
        raise Refusal(f"The chart has no column “{name}” to show or hide. {known}")
    columns = game.change(game.chart, own_columns={**columns, heading: shown}).own_columns
    for place in game.records.all(Place):
        notes = (
            structs.replace(note, secret=not shown) if note.column == heading else note
            for note in place.notes
        )
        withheld = dict.fromkeys(place.withheld, True)
        if heading in place.fields:
            withheld[f"field.{heading}"] = not shown
        if place.imported.get(heading):
            withheld["imported"] = not all(columns.get(each, True) for each in place.imported)
        facts = tuple(fact for fact, secret in withheld.items() if secret)
        game.change(place, notes=tuple(notes), withheld=facts)
    act.set_title(f"{'Reveal' if shown else 'Hide'} the column “{heading}”")
