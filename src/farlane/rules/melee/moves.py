"""A fighter's turn in a deck fight: where they go, and whom they attack."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from farlane.rulebook.book import Rulebook
from farlane.rules.melee.arms import Profile, Weapon
from farlane.rules.melee.blows import Blow
from farlane.rules.melee.plan import Ways
from farlane.rules.melee.records import Act, DeckFight, Fighter, Order


class Event(NamedTuple):
    """What a step did that is worth telling."""

    kind: Literal[
        "ambush",
        "spotted",
        "order",
        "advance",
        "retire",
        "ready",
        "blow",
        "lucky",
        "steady",
        "parted",
    ]
    actor: int = -1
    target: int = -1
    weapon: Weapon | None = None
    blow: Blow | None = None


Next = tuple[DeckFight, Event | None]


class Moves:
    """No dice are rolled here: an attack is put on the fight's queue."""

    def __init__(self, profiles: Sequence[Profile], ways: Ways, book: Rulebook) -> None:
        self.profiles, self.ways, self.book = profiles, ways, book
        self.shoots = [profile.shoots for profile in profiles]

    def _order_of(self, fight: DeckFight, crew: bool) -> Order:
        """Enemy intruders always press on. Defenders hold for as long as they have a gunner."""
        if crew:
            return fight.order
        holding = fight.stakes.attacking and any(self.shoots[n] for n in fight.standing(False))
        return "hold" if holding else "charge"

    def turn(self, fight: DeckFight, who: int) -> Next:
        fight = fight.with_fighter(who, parry_dice=self.profiles[who].parry_dice, ready=False)
        fighter = fight.fighters[who]
        order, target = self._order_of(fight, fighter.crew), self._target(fight, who)
        if order == "fall back":
            rallied = min(fighter.sheet.stamina, fighter.stamina + self.book.deck.rally)
            fight = fight.with_fighter(who, stamina=rallied)
            return self._move(fight, who, fight.refuges[-1], "retire")
        engaged = target is not None and fight.fighters[target].compartment == fighter.compartment
        if engaged and self.shoots[who] and (way_out := self._way_out(fight, fighter)):
            return self._move(fight, who, way_out, "retire")
        if order == "charge" and not engaged and (target is None or not self.shoots[who]):
            return self._move(fight, who, self._nearest_enemy(fight, fighter), "advance")
        if target is None:
            return fight.with_fighter(who, ready=True), Event("ready", who)
        return self.aim(fight, who, target), None

    def _way_out(self, fight: DeckFight, gunner: Fighter) -> str | None:
        """A gunner who is faster than every enemy at hand can slip next door, and still fire."""
        speed, here = gunner.sheet.speed, gunner.compartment
        enemies = [fight.fighters[n] for n in fight.standing(not gunner.crew)]
        if any(enemy.sheet.speed >= speed for enemy in enemies if enemy.compartment == here):
            return None
        rooms = [
            room
            for room in (self.ways.rooms[name] for name in self.ways.beside[here])
            if room.paces + self.book.deck.paces_to_attack <= speed
            and all(enemy.compartment != room.name for enemy in enemies)
        ]
        return max(rooms, key=lambda room: room.cover).name if rooms else None

    def _nearest_enemy(self, fight: DeckFight, fighter: Fighter) -> str:
        paths = self.ways.paths[fighter.compartment]
        rooms = (f.compartment for f in fight.fighters if f.stamina and f.crew != fighter.crew)
        return min(dict.fromkeys(rooms), key=lambda name: self.ways.paces(paths[name]))

    def _move(
        self, fight: DeckFight, who: int, goal: str, way: Literal["advance", "retire"]
    ) -> Next:
        """Anyone with any Speed gets through one door. They stop on meeting the enemy."""
        fighter = fight.fighters[who]
        enemies = [(n, fight.fighters[n]) for n in fight.standing(not fighter.crew)]
        here, paces = fighter.compartment, fighter.sheet.speed
        for name in self.ways.paths[here][goal] if paces else ():
            cost = self.ways.rooms[name].paces
            if cost > paces and here != fighter.compartment:
                break
            here, paces = name, paces - cost
            if any(enemy.compartment == here for _, enemy in enemies):
                break
        if here == fighter.compartment:
            return self.aim(fight, who), None
        fight = fight.with_fighter(who, compartment=here)
        if paces >= self.book.deck.paces_to_attack:
            fight = self.aim(fight, who, charging=way == "advance")
        guard = next((n for n, e in enemies if e.ready and e.compartment == here), None)
        if guard is not None:
            blow = Act("blow", guard, who, self.book.deck.ready_bonus)
            fight = fight.with_fighter(guard, ready=False).then(blow)
        return fight, Event(way, who)

    def _target(self, fight: DeckFight, who: int) -> int | None:
        """The weakest in the same compartment or, for a gun, through a door."""
        me = fight.fighters[who]
        in_range = self.ways.beside[me.compartment] if self.profiles[who].gun else ()
        ranked = [
            (f.compartment != me.compartment, f.stamina, n)
            for n, f in enumerate(fight.fighters)
            if f.crew != me.crew
            and f.stamina
            and (f.compartment == me.compartment or f.compartment in in_range)
        ]
        return min(ranked)[2] if ranked else None

    def aim(
        self, fight: DeckFight, who: int, target: int | None = None, charging: bool = False
    ) -> DeckFight:
        """Queue the fighter's attack, if they have anyone to attack."""
        if target is None and (target := self._target(fight, who)) is None:
            return fight
        me, other = fight.fighters[who], fight.fighters[target]
        if me.compartment == other.compartment:
            modifier = self.book.deck.charge_bonus * charging
        else:
            exposed = self._order_of(fight, other.crew) == "charge"
            modifier = 0 if exposed else -self.ways.rooms[other.compartment].cover
        return fight.then(Act("blow", who, target, modifier))
