"""Tell what a step of a duel or a deck fight did. The words are in the tables."""

from farlane import references
from farlane.dice.source import Source
from farlane.rulebook.phrases import Slots, fill_braces
from farlane.rules.engine.game import Game
from farlane.rules.melee.attacks import BARE_HANDS, AttackResult, Weapon
from farlane.rules.melee.deck_tactics import DeckEvent
from farlane.rules.melee.records import DeckEnding, DeckFight, Fighter
from farlane.rules.story.tone import row_in_tone
from farlane.wording import listing

_REMEMBERED = 40
_TRIES = 12


class Narrator:
    """``said`` is the rows used lately, which a fight keeps so as not to repeat itself."""

    def __init__(self, game: Game, source: Source, said: tuple[str, ...] = ()) -> None:
        self._game, self._source = game, source
        self.said = said

    def _say(self, table: str, slots: Slots, more: str = "", **facts: str) -> None:
        for _ in range(_TRIES):
            row = row_in_tone(table, self._game, self._source)
            if (key := f"{table} {row.low}") not in self.said:
                break
        self.said = (*self.said, key)[-_REMEMBERED:]
        words = fill_braces(row.result, self._game.book, self._source, slots)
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
        """``fight`` is as the event left it."""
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
        foes = listing(f.name for f in fight.fighters if not f.crew)
        self._say(f"deck.{table}", _slots(fight), f"Against the crew: {foes}.")

    def ending(self, fight: DeckFight, ending: DeckEnding) -> None:
        stakes = fight.stakes
        table: str = ending
        if ending == "gave up":
            table = "surrendered" if stakes.pirates and not stakes.attacking else "withdrew"
        elif ending == "routed" and stakes.attacking:
            table = "yielded"
        fallen = listing(f.name for f in fight.fighters if f.crew and not f.stamina)
        self._say(f"deck.{table}", _slots(fight), fallen and f"Fallen: {fallen}.")


def _noun(weapon: Weapon) -> str:
    if references.has_references(weapon.name):
        return references.with_references(weapon.name, lambda item: str(item._replace(style="c")))
    return "fist" if weapon.name == BARE_HANDS else references.styled(weapon.name, "c")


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
