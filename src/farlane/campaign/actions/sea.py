"""Orders to a ship on the Æther sea, and the referee's hand on its weather and its waters."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from farlane.campaign.actions import questions, travel
from farlane.campaign.fields import differences, edited, read_choice
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.rules.sea import provisions, vessels
from farlane.rules.sea.days import Dawn, HeaveTo, set_wind
from farlane.rules.sea.hex_facts import hex_words
from farlane.rules.sea.landings import Land, landing_at, landings
from farlane.rules.sea.lookout import look_out, sea_mapper
from farlane.rules.sea.status import day_spent, in_port, is_storm, todays_wind, why_held
from farlane.rules.sea.voyages import BY_HAND, EnterWormhole
from farlane.rules.sea.weather import Wind
from farlane.wording import count, folded, listed_as, listing
from farlane.world.chart import Place
from farlane.world.hexes import Spot, distance, neighbours
from farlane.world.paths import Path
from farlane.world.sea import HEADINGS, POINTS, Sailing, opposite
from farlane.worldgen.sea import currents, mapping
from farlane.worldgen.sea.sea_map import SeaMap, reveal_chart

PAINTS = (*mapping.TERRAINS, "current", "no-current", "seen", "unknown")


def at_sea(game: Game) -> Sailing:
    if sailing := game.records.get(Sailing):
        return sailing
    raise Refusal(f"That is for the Æther sea, and {game.chart.name} is another kind of chart.")


def read_heading(text: str) -> int:
    plain = folded(text).replace("-", "").replace(" ", "")
    for heading, names in enumerate(zip(POINTS, HEADINGS, strict=True)):
        if plain in (name.lower().replace("-", "") for name in names):
            return heading
    raise Refusal(f"“{text}” is not a heading. Hexes lie to the {listing(POINTS, 'or')}.")


def steer(act: Act, heading: int) -> None:
    """Sail until the next hex is entered, or the way is barred."""
    at_sea(act.game)
    here = act.game.position.spot
    travel.fly(act, (here, neighbours(here)[heading]), BY_HAND, whole_trip=False)
    act.set_title(f"Sail {HEADINGS[heading]}", "play")


def set_course(act: Act, path: Path, place: int = 0) -> None:
    """The journal, which the players read, names the goal only as the crew knows it."""
    at_sea(act.game)
    travel.fly(act, path, place=place)
    if not act.facts.opens_turn:
        act.set_title(f"Voyage to {hex_words(act.game, path[-1])}", "play")


def waiting_order(game: Game) -> str:
    """What staying put amounts to today."""
    if is_storm(game):
        return "Wait out the storm" if in_port(game) else "Ride out the storm"
    return "Heave to until dawn" if day_spent(game) else "Rest today"


def heave_to(act: Act) -> None:
    at_sea(act.game)
    questions.begin(act, waiting_order(act.game), [HeaveTo()])


def enter_wormhole(act: Act) -> None:
    game = act.game
    at_sea(game)
    if not SeaMap(game).mouth(game.position.spot):
        raise Refusal(f"There is no wormhole at {game.name_at(game.position.spot)}. Sail to one.")
    if why := why_held(game):
        raise Refusal(f"{why}, so the wormhole must wait.")
    questions.begin(act, "Into the wormhole", [EnterWormhole(), Dawn()])


def land(act: Act, feature: str | int = "") -> None:
    """``feature`` is the id, the name or the kind of one in the ship's hex."""
    game = act.game
    sailing, place = at_sea(game), _landing_place(game, feature)
    if is_storm(game) or (sailing.rest_due and todays_wind(game)):
        raise Refusal(f"No boat can put off today. {waiting_order(game)} first.")
    questions.begin(act, f"{landing_at(place)}: {place.ref}", [Land(place.id)])


def _landing_place(game: Game, feature: str | int) -> Place:
    places = [place for place, _ in landings(game)]
    if not places:
        raise Refusal(
            "There is nowhere to land here. Sail to a planet, starbase, lair or derelict."
        )
    wanted = folded(str(feature))
    meant = [p for p in places if feature in ("", p.id) or wanted in (folded(p.name), p.kind)]
    if len(meant) == 1:
        return meant[0]
    names = listing((f"{place.name} (a {place.kind})" for place in meant or places), "or")
    lacking = "" if meant else f"This hex has no “{feature}” to land at. "
    raise Refusal(f"{lacking}Say where to land: {names}.")


def roll_weather(act: Act) -> None:
    """If today's has been rolled already, it is rolled again."""
    act.game.change(at_sea(act.game), weather="")
    questions.begin(act, "The weather", [Dawn()])


def set_weather(act: Act, weather: str = "", quarter: str = "") -> None:
    """``quarter`` is where the wind comes from. Whatever is not given stays as it was."""
    sailing, rules = at_sea(act.game), act.game.book.sea
    todays = sailing.weather or rules.usual_weather
    known = listed_as(weather, rules.weathers) if weather else todays
    if not known:
        raise Refusal(f"The weather is {listing(rules.weathers, 'or')}, not “{weather}”.")
    downwind = opposite(read_heading(quarter)) if quarter else sailing.downwind
    act.set_title("The weather is overruled", "play")
    set_wind(act.game, act.source, Wind(known, downwind))


def refit(act: Act, vessel: str) -> None:
    at_sea(act.game)
    vessels.refit(act.game, vessel)
    act.set_title(f"Make {act.game.ship.ref} a {act.game.ship.type.lower()}")


def edit_sailing(act: Act, typed: Mapping[str, str]) -> None:
    before = at_sea(act.game)
    after = edited(before, typed)
    vessel = act.game.book.sea.vessels.get(after.vessel)
    if vessel and after.rig != before.rig and after.rig not in ("best", *vessel.drives):
        raise vessels.no_such_drive(after.vessel, after.rig)
    act.set_title(f"Edit {act.game.ship.ref}")
    for difference in differences(act.game, before, after):
        act.source.tell(difference)
    act.game.records.put(after)


def provision(act: Act) -> None:
    at_sea(act.game)
    act.set_title("Provisions", "play")
    provisions.fill(act.game, act.source)


def paint(act: Act, what: str, spots: Sequence[Spot]) -> None:
    """A terrain, a current in the order that it flows, or what the crew has seen."""
    at_sea(act.game)
    what = read_choice(what, "What is painted", PAINTS)
    mapper = sea_mapper(act.game, act.source)
    sea_map = mapper.sea_map
    spots = [spot for spot in dict.fromkeys(spots) if sea_map.box.holds(spot)]
    if not spots:
        raise Refusal("Give at least one hex of the chart to paint.")
    act.set_title(f"Paint {count(len(spots), 'hex', 'hexes')}: {what.replace('-', ' ')}")
    if what == "current":
        _lay_current(mapper, spots)
    elif what == "no-current":
        currents.erase(sea_map, spots)
    for spot in spots:
        if what in mapping.TERRAINS:
            sea_map.change(spot, terrain=what)
        elif what in ("seen", "unknown"):
            _set_known(act, mapper, spot, what == "seen")


def _lay_current(mapper: mapping.SeaMapper, chain: Sequence[Spot]) -> None:
    if len(chain) < 2 or any(distance(a, b) != 1 for a, b in pairwise(chain)):
        raise Refusal(
            "A current is a chain of two or more adjacent hexes, in the order that it flows."
        )
    for spot in chain:
        mapper.roll_terrain(spot)
    currents.lay(mapper.sea_map, chain)


def _set_known(act: Act, mapper: mapping.SeaMapper, spot: Spot, known: bool) -> None:
    sea_map = mapper.sea_map
    if known:
        mapper.roll_hex(spot)
    if sea_map.is_known(spot) != known:
        sea_map.change(spot, fog="seen" if known else "unknown")
    for place in sea_map.places(spot):
        if not known or place.kind in act.game.book.sea.large_features:
            sea_map.save(place, unexplored=not known)


def map_the_rest(act: Act, reveal: bool = False) -> None:
    """The dice fill in round whatever is there. With ``reveal``, the crew gets the chart."""
    at_sea(act.game)
    mapper = sea_mapper(act.game, act.source)
    rolled = mapper.map_the_rest(act.progress)
    if reveal:
        reveal_chart(mapper.sea_map)
    look_out(act.game, act.source)
    act.set_title(f"Map {count(rolled, 'hex', 'hexes')}" if rolled else "Give the crew the chart")
