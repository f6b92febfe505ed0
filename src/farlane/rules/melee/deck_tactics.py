"""The choices in a deck fight: paths, targets and the crew's orders. No dice are rolled here."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from farlane.dice.source import Option
from farlane.errors import Refusal
from farlane.references import mid_sentence
from farlane.rulebook.book import Rulebook
from farlane.rulebook.sections.melee import DeckPlan
from farlane.rules.melee.attacks import AttackResult, CombatProfile, Weapon
from farlane.rules.melee.records import DeckAct, DeckFight, Fighter, Order
from farlane.wording import suggestion
from farlane.world.paths import cheapest_paths

ORDERS = "deck.orders"
GIVE_UP = "give up"
FALL_BACK = "fall back:"

_MOST_COMPARTMENTS = 30
_MOST_REFUGES = 2


class DeckMap:
    """The compartments that can be fought in, and the quickest path between each two."""

    def __init__(self, plan: DeckPlan) -> None:
        _check_plan(plan)
        self.rooms = {room.name: room for room in plan.compartments if not room.spared}
        self.beside = {
            name: tuple(b for b, other in self.rooms.items() if b in r.doors or name in other.doors)
            for name, r in self.rooms.items()
        }
        self.paths = {
            name: cheapest_paths(name, self.beside.__getitem__, lambda to: self.rooms[to].paces)
            for name in self.rooms
        }
        self.entry, self.post = list(self.rooms)[:2]
        if cut_off := [name for name in self.rooms if name not in self.paths[self.entry]]:
            raise Refusal(f"No door leads to {cut_off[0]}. Add one to the plan in the house rules.")

    def paces(self, path: tuple[str, ...]) -> int:
        return sum(self.rooms[name].paces for name in path)


@lru_cache(maxsize=16)
def map_of(plan: DeckPlan) -> DeckMap:
    return DeckMap(plan)


def _check_plan(plan: DeckPlan) -> None:
    names = [room.name for room in plan.compartments]
    if not 2 <= sum(not room.spared for room in plan.compartments) <= _MOST_COMPARTMENTS:
        raise Refusal(f"A plan needs 2 to {_MOST_COMPARTMENTS} compartments to fight in.")
    for room in plan.compartments:
        if names.count(room.name) > 1:
            raise Refusal(f"The plan has two compartments called {room.name}. Rename one.")
        if min(room.box[2:]) < 1 or room.paces < 0:
            raise Refusal(f"{room.name} needs a width and a height, and paces of 0 or more.")
        for door in room.doors:
            if door not in names:
                problem = f"{room.name} has a door to “{door}”, which is not on the plan."
                raise Refusal(problem + suggestion(door, names))


EventKind = Literal[
    "ambush", "spotted", "order", "advance", "retire", "ready", "blow", "lucky", "steady", "parted"
]


class DeckEvent(NamedTuple):
    """What a step did that is worth telling."""

    kind: EventKind
    actor: int = -1
    target: int = -1
    weapon: Weapon | None = None
    blow: AttackResult | None = None


ActResult = tuple[DeckFight, DeckEvent | None]


class Tactics:
    """The crew's orders, where each fighter goes, and whom they attack. Attacks are only queued."""

    def __init__(
        self, profiles: Sequence[CombatProfile], deck_map: DeckMap, book: Rulebook
    ) -> None:
        self.profiles, self.deck_map, self.book = profiles, deck_map, book
        self.shoots = [profile.shoots for profile in profiles]

    def _order_of(self, fight: DeckFight, crew: bool) -> Order:
        """Enemy intruders always press on. Defenders hold for as long as they have a gunner."""
        if crew:
            return fight.order
        holding = fight.stakes.attacking and any(self.shoots[n] for n in fight.standing(False))
        return "hold" if holding else "charge"

    def turn(self, fight: DeckFight, who: int) -> ActResult:
        fight = fight.with_fighter(who, parry_dice=self.profiles[who].parry_dice, ready=False)
        fighter = fight.fighters[who]
        order, target = self._order_of(fight, fighter.crew), self._target(fight, who)
        if order == "fall back":
            rallied = min(fighter.sheet.stamina, fighter.stamina + self.book.deck.rally)
            fight = fight.with_fighter(who, stamina=rallied)
            return self._move(fight, who, fight.refuges[-1], "retire")
        engaged = target is not None and fight.fighters[target].compartment == fighter.compartment
        if engaged and self.shoots[who] and (escape := self._escape_route(fight, fighter)):
            return self._move(fight, who, escape, "retire")
        if order == "charge" and not engaged and (target is None or not self.shoots[who]):
            return self._move(fight, who, self._nearest_enemy(fight, fighter), "advance")
        if target is None:
            return fight.with_fighter(who, ready=True), DeckEvent("ready", who)
        return self.queue_attack(fight, who, target), None

    def _escape_route(self, fight: DeckFight, gunner: Fighter) -> str | None:
        """A gunner who is faster than every enemy at hand can slip next door, and still fire."""
        speed, here = gunner.sheet.speed, gunner.compartment
        enemies = [fight.fighters[n] for n in fight.standing(not gunner.crew)]
        if any(enemy.sheet.speed >= speed for enemy in enemies if enemy.compartment == here):
            return None
        rooms = [
            room
            for room in (self.deck_map.rooms[name] for name in self.deck_map.beside[here])
            if room.paces + self.book.deck.paces_to_attack <= speed
            and all(enemy.compartment != room.name for enemy in enemies)
        ]
        return max(rooms, key=lambda room: room.cover).name if rooms else None

    def _nearest_enemy(self, fight: DeckFight, fighter: Fighter) -> str:
        paths = self.deck_map.paths[fighter.compartment]
        rooms = (f.compartment for f in fight.fighters if f.stamina and f.crew != fighter.crew)
        return min(dict.fromkeys(rooms), key=lambda name: self.deck_map.paces(paths[name]))

    def _move(self, fight: DeckFight, who: int, goal: str, kind: EventKind) -> ActResult:
        """Anyone with any Speed gets through one door. They stop on meeting the enemy."""
        fighter = fight.fighters[who]
        enemies = [(n, fight.fighters[n]) for n in fight.standing(not fighter.crew)]
        here, paces = fighter.compartment, fighter.sheet.speed
        for name in self.deck_map.paths[here][goal] if paces else ():
            cost = self.deck_map.rooms[name].paces
            if cost > paces and here != fighter.compartment:
                break
            here, paces = name, paces - cost
            if any(enemy.compartment == here for _, enemy in enemies):
                break
        if here == fighter.compartment:
            return self.queue_attack(fight, who), None
        fight = fight.with_fighter(who, compartment=here)
        if paces >= self.book.deck.paces_to_attack:
            fight = self.queue_attack(fight, who, charging=kind == "advance")
        guard = next((n for n, e in enemies if e.ready and e.compartment == here), None)
        if guard is not None:
            blow = DeckAct("blow", guard, who, self.book.deck.ready_bonus)
            fight = fight.with_fighter(guard, ready=False).then(blow)
        return fight, DeckEvent(kind, who)

    def _target(self, fight: DeckFight, who: int) -> int | None:
        """The weakest in the same compartment or, for a gun, through a door."""
        me = fight.fighters[who]
        in_range = self.deck_map.beside[me.compartment] if self.profiles[who].gun else ()
        ranked = [
            (f.compartment != me.compartment, f.stamina, n)
            for n, f in enumerate(fight.fighters)
            if f.crew != me.crew
            and f.stamina
            and (f.compartment == me.compartment or f.compartment in in_range)
        ]
        return min(ranked)[2] if ranked else None

    def queue_attack(
        self, fight: DeckFight, who: int, target: int | None = None, charging: bool = False
    ) -> DeckFight:
        """With no ``target``, on the best in range. If there is none, nothing is queued."""
        if target is None and (target := self._target(fight, who)) is None:
            return fight
        me, other = fight.fighters[who], fight.fighters[target]
        if me.compartment == other.compartment:
            modifier = self.book.deck.charge_bonus * charging
        else:
            exposed = self._order_of(fight, other.crew) == "charge"
            modifier = 0 if exposed else -self.deck_map.rooms[other.compartment].cover
        return fight.then(DeckAct("blow", who, target, modifier))

    def order_options(self, fight: DeckFight) -> list[Option]:
        rules, profiles = self.book.deck, self.profiles
        ready, closing = rules.ready_bonus, rules.charge_bonus
        firm = f"Keep to cover. Guns fire, and blades strike whoever comes in at +{ready}"
        charge = f"Blades close in at +{closing}, and shake the enemy's nerve. No cover"
        if fight.stakes.brawl:
            firm = f"Let them come, and hit the first who does at +{ready}"
            charge = f"Close in at +{closing}, and shake their nerve"
        found = [Option("hold", "Stand firm", firm), Option("charge", "Charge", charge)]
        rally = f"Break off and regain {rules.rally} Stamina."
        for name in self._refuges(fight):
            room = self.deck_map.rooms[name]
            cover = "" if fight.stakes.brawl else f"Cover {room.cover}, "
            detail = f"{rally} {cover}{room.paces} paces"
            found.append(Option(FALL_BACK + name, f"Fall back to the {name.lower()}", detail))
        if rules.challenge_rounds and not fight.challenged and fight.fighters[fight.leader].stamina:
            detail = f"{profiles[self.champion(fight)].name} fights alone, hand to hand"
            found.append(
                Option(
                    "challenge", f"Challenge {mid_sentence(profiles[fight.leader].name)}", detail
                )
            )
        return [*found, _giving_up(fight)]

    def _refuges(self, fight: DeckFight) -> list[str]:
        """Compartments next to the crew, further from the enemy, and not fallen back to before."""
        ours, theirs = (
            {fight.fighters[n].compartment for n in fight.standing(crew)} for crew in (True, False)
        )

        def gap(name: str) -> int:
            return min(len(self.deck_map.paths[name][other]) for other in theirs)

        names = [
            name
            for name in self.deck_map.rooms
            if name not in fight.refuges
            and any(own in self.deck_map.beside[name] and gap(own) < gap(name) for own in ours)
        ]
        return sorted(names, key=lambda name: -self.deck_map.rooms[name].cover)[:_MOST_REFUGES]

    def champion(self, fight: DeckFight) -> int:
        """The crew's best at hand-to-hand, who fights a challenge."""

        def strength(n: int) -> int:
            p, stamina = self.profiles[n], fight.fighters[n].stamina
            return 4 * p.combat + 2 * (p.parry_dice + p.soak) + p.close.power + stamina

        return max(fight.standing(True), key=strength)

    def default_order(self, fight: DeckFight) -> str:
        """Stand firm to meet an enemy who are mostly blades and have yet to arrive. Else charge."""
        ours, theirs = fight.standing(True), fight.standing(False)
        held = {fight.fighters[n].compartment for n in ours}
        arrived = any(fight.fighters[n].compartment in held for n in theirs)
        blades = 2 * sum(self.shoots[n] for n in theirs) < len(theirs)
        return "hold" if blades and not arrived and not fight.stakes.attacking else "charge"


def _giving_up(fight: DeckFight) -> Option:
    if fight.stakes.attacking or not fight.stakes.pirates:
        return Option(GIVE_UP, "Withdraw", "The fight is lost, but no one else is hurt")
    return Option(GIVE_UP, "Surrender", "They take the credits and the stash. No one else is hurt")
