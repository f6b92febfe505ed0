"""Tell what a step of a duel or a deck fight did. The words are in the tables."""

from farlane import references
from farlane.dice.source import Source
from farlane.rulebook.phrases import Slots, fill_braces
from farlane.rules.engine.game import Game
from farlane.rules.melee.attacks import (
    AS_A_CLUB,
    BARE_HANDS,
    AttackResult,
    Weapon,
    is_beast,
    weapons_of,
)
from farlane.rules.melee.deck_tactics import DeckEvent
from farlane.rules.melee.records import DeckEnding, DeckFight, Duel, Fighter
from farlane.rules.story.tone import fresh_row
from farlane.wording import listing
from farlane.worldgen.tagged_tables import Tags

_ROLLS = 12  # for a row that is new to this fight


class Narrator:
    """``said`` is the rows used so far, which a fight keeps so as not to repeat itself."""

    def __init__(self, game: Game, source: Source, fight: DeckFight | Duel) -> None:
        """``fight`` is as the step that is to be told has left it."""
        self._game, self._source = game, source
        self._tags = _tags_of(game, fight)
        self._fists_only = fight.fighters[0].brawling and "beasts" not in self._tags
        self.said = fight.said

    def _say(self, table: str, slots: Slots, more: str = "", **facts: str) -> None:
        """In a brawl, a table ``brawl.X`` stands in for ``deck.X`` or ``duel.X``."""
        game, stand_in = self._game, f"brawl.{table.partition('.')[2]}"
        if self._fists_only and stand_in in game.book.tables:
            table = stand_in
        row, self.said = fresh_row(table, game, self._source, self.said, self._tags, _ROLLS)
        words = fill_braces(row.result, game.book, self._source, slots)
        self._source.tell(f"{words} {more}".strip(), secret=False, kind="story", about="", **facts)

    def blow(
        self,
        attacker: Fighter,
        defender: Fighter,
        weapon: Weapon,
        blow: AttackResult,
        table: str = "",
    ) -> None:
        """``defender`` is as the blow left them. ``table`` overrides the usual words."""
        slots = {"attacker": attacker.name, "defender": defender.name, "weapon": _noun(weapon)}
        left = f"({defender.name}: Stamina {defender.stamina} of {defender.sheet.stamina})"
        table = table or _blow_table(defender, weapon, blow)
        if not defender.stamina:
            self._say(table, slots, fell=defender.name)
        elif blow.wound:
            self._say(table, slots, left, aside=left)
        else:
            self._say(table, slots)

    def event(self, fight: DeckFight, event: DeckEvent) -> None:
        actor, target = fight.fighters[event.actor], fight.fighters[event.target]
        if event.weapon and event.blow:
            table = "deck.lucky" if event.kind == "lucky" else ""
            return self.blow(actor, target, event.weapon, event.blow, table)
        room = fight.refuges[-1] if event.kind == "order" and fight.refuges else actor.compartment
        slots = {**_slots(fight), "fighter": actor.name, "compartment": room.lower()}
        return self._say(f"deck.{_event_table(fight, event)}", slots)

    def opening(self, fight: DeckFight) -> None:
        stakes = fight.stakes
        table = "ashore" if stakes.ashore else "boarding" if stakes.attacking else "boarded"
        foes = listing(references.mid_sentence(f.name) for f in fight.fighters if not f.crew)
        self._say(f"deck.{table}", _slots(fight), f"Against the crew: {foes}.")

    def ending(self, fight: DeckFight, ending: DeckEnding) -> None:
        stakes = fight.stakes
        table: str = ending
        if ending == "gave up":
            table = "surrendered" if stakes.pirates and not stakes.attacking else "withdrew"
        elif ending == "routed" and stakes.attacking:
            table = "yielded"
        down = listing(f.name for f in fight.fighters if f.crew and not f.stamina)
        self._say(f"deck.{table}", _slots(fight), down and f"Down: {down}.")


def _tags_of(game: Game, fight: DeckFight | Duel) -> Tags:
    """What a row of words can say that it ``needs``, or ``never`` goes with."""
    foes = [fighter for fighter in fight.fighters if not fighter.crew]
    standing = [foe for foe in foes if foe.stamina]
    holds = {
        "beasts": any(is_beast(foe.sheet) for foe in foes),
        "guns": any(w.ranged for foe in foes for w in weapons_of(foe.sheet, game.book)),
        "lone-foe": len(standing) == 1,
    }
    # A duel in the middle of a brawl is fought where the brawl is.
    setting = fight if isinstance(fight, DeckFight) else game.records.get(DeckFight)
    holds["outdoors"] = bool(setting and setting.stakes.outdoors)
    if isinstance(fight, DeckFight):
        stakes = fight.stakes
        holds |= {"ashore": stakes.ashore, "attacking": stakes.attacking, "pirates": stakes.pirates}
        held = {fight.fighters[n].compartment for n in fight.standing(True)}
        holds["engaged"] = any(foe.compartment in held for foe in standing)
    return frozenset(tag for tag, held in holds.items() if held)


def _noun(weapon: Weapon) -> str:
    name = weapon.name.removesuffix(AS_A_CLUB)
    if references.has_references(name):
        return references.with_references(name, lambda item: str(item._replace(style="c")))
    return "fist" if name == BARE_HANDS else references.styled(name, "c")


def _blow_table(defender: Fighter, weapon: Weapon, blow: AttackResult) -> str:
    kind = "shot" if weapon.ranged else "swing"
    if not defender.stamina:
        return f"duel.{kind}-fells"
    if blow.result == "parried":
        return "duel.bare-parry" if blow.wound else "duel.parry"
    if blow.result == "missed":
        return f"duel.{kind}-misses"
    light = 3 * blow.wound <= defender.sheet.stamina
    return f"duel.{kind}-{'grazes' if light else 'wounds'}"


def _event_table(fight: DeckFight, event: DeckEvent) -> str:
    if event.kind == "order":
        return fight.order.replace(" ", "-")
    if event.kind in ("ambush", "spotted") and fight.stakes.attacking:
        return f"their-{event.kind}"
    return event.kind


def _slots(fight: DeckFight) -> dict[str, str]:
    return {
        "captain": fight.fighters[fight.leader].name,
        "entry": next(room.name for room in fight.plan.compartments if not room.spared).lower(),
    }
