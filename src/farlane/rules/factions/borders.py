"""What meets a ship that has crossed a border or run a blockade. Neither ever blocks the way."""

from farlane.dice.source import Ask, Audience, Source
from farlane.references import styled
from farlane.rules.engine.arrivals import Arrival, when_ship_arrives
from farlane.rules.engine.casting import EventContext
from farlane.rules.engine.effects import ApplyEffect
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.story.events import RollOnTable, is_declined
from farlane.rules.story.triggers import triggered
from farlane.world.chart import Faction
from farlane.world.factions import disruptions_at, turns_of
from farlane.worldgen.place_tags import place_tags

BORDERS = "borders"


@when_ship_arrives("border")
def cross_border(game: Game, arrival: Arrival) -> Steps:
    """The ship is met at the first port where it stops, and by each faction only now and then."""
    turns, faction = turns_of(game.records), game.faction_at(game.position.spot)
    if faction and (faction.hidden or not arrival.flown):
        faction = None
    crossed = faction is not None and arrival.came_from not in faction.territory
    unmet = faction.id if faction and (crossed or turns.entered == faction.id) else 0
    is_met = arrival.stopping and game.port is not None
    if (entered := 0 if is_met else unmet) != turns.entered:
        game.change(turns, entered=entered)
    rolls = triggered(game, "border", context=EventContext(faction=unmet)) if crossed else []
    if not arrival.flown or game.mode_of(BORDERS) == "off":
        return rolls
    if blockade := _blockade_run(game, arrival):
        return [*blockade, *rolls]
    if unmet and is_met and _is_due_to_meet(game, unmet):
        return [Reception(unmet), *rolls]
    return rolls


def _is_due_to_meet(game: Game, faction: int) -> bool:
    last = turns_of(game.records).received.get(faction)
    return last is None or game.clock.day - last >= game.book.factions.border_days


def _blockade_run(game: Game, arrival: Arrival) -> Steps:
    if (here := game.here) is None:
        return ()
    routes = [{here.id, there.id} for there in game.places_at(arrival.came_from)]
    for each in disruptions_at(game.records, here, "blockade"):
        if {each.place, each.other} in routes and not each.hidden:
            asked = game.mode_of(BORDERS) == "ask"
            return [RollOnTable("border.blockade", EventContext(faction=each.faction), asked)]
    return ()


@register_step
class Reception(Step, frozen=True, tag="border.reception"):
    faction: int

    def run(self, game: Game, source: Source) -> Steps:
        faction = game.records.get(Faction, self.faction)
        if faction is None or "territory" in faction.withheld or game.port is None:
            return ()
        question, yes = "Is the ship met at the border?", "Roll for it"
        if is_declined(game, source, BORDERS, "border.wanted", question, yes, Audience.WORLD):
            return ()
        rules, tags = game.book.factions, place_tags(game, game.port)
        law = ("lax" in tags) - ("strict" in tags)
        modifier = faction.standing * rules.standing_weight + law * rules.law_weight
        table = game.table_to_play("border.reception")
        name = styled(faction.ref, "t")
        row = source.roll_on(Ask(table.name, f"Met by {name}", Audience.WORLD), table, modifier)
        turns = turns_of(game.records)
        game.change(turns, received={**turns.received, faction.id: game.clock.day})
        source.tell(row.text)
        context = EventContext(faction=faction.id, reason=row.result)
        if faction.standing < 0 and (wanted := row.facts.get("wanted")):
            return [RollOnTable(str(wanted), context)]
        return [ApplyEffect(effect, context) for effect in row.effects]
