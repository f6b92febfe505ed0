"""A deck fight, as a step function on its record. It is played, and simulated, from here."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Source
from farlane.rulebook.book import Rulebook
from farlane.rules.melee import orders
from farlane.rules.melee.arms import Weapon, deck_profile
from farlane.rules.melee.blows import Blow, attack, ripostes
from farlane.rules.melee.plan import ways_of
from farlane.rules.melee.records import Act, DeckFight, Ending, Fighter, Order, Stakes
from farlane.world.crew import Member

REACTION = Ask("deck.reaction", "Reaction", Audience.CREW)
NERVE = Ask("deck.nerve", "The enemy's nerve", Audience.ENEMY, "They fight on", "They break")


class Event(NamedTuple):
    """What a step did that is worth telling."""

    kind: Literal[
        "ambush", "spotted", "order", "move", "ready", "blow", "lucky", "steady", "parted"
    ]
    actor: int = -1
    target: int = -1
    weapon: Weapon | None = None
    blow: Blow | None = None


Next = tuple[DeckFight, Event | None]


def drawn_up(
    crew: Sequence[Member], foes: Sequence[Member], stakes: Stakes, repel: int, book: Rulebook
) -> DeckFight:
    """``crew`` is all the living, of whom only the fit fight. The first foe leads."""
    plan = book.deck.ashore if stakes.ashore else book.deck.ship
    ways = ways_of(plan)
    fighters = tuple(
        Fighter(
            sheet=member,
            crew=ours,
            stamina=member.stamina,
            parry_dice=deck_profile(member, ours, book).parry_dice,
            luck=member.luck,
            compartment=ways.entry if ours == stakes.attacking else ways.post,
        )
        for ours, side in ((True, [m for m in crew if m.fit]), (False, foes))
        for member in side
    )
    at_home = not (stakes.attacking or stakes.ashore)
    patients = tuple(member.name for member in crew if at_home and not member.fit)
    return DeckFight(
        stakes=stakes, plan=plan, fighters=fighters, patients=patients, repel=repel * at_home
    )


def ending_of(fight: DeckFight) -> Ending | None:
    if fight.ending:
        return fight.ending
    return "lost" if not fight.standing(True) else None if fight.standing(False) else "won"


def _changed(fight: DeckFight, who: int, **changes: Any) -> DeckFight:
    fighters = list(fight.fighters)
    fighters[who] = replace(fighters[who], **changes)
    return replace(fight, fighters=tuple(fighters))


def _next(fight: DeckFight, *acts: Act) -> DeckFight:
    return replace(fight, queue=acts + fight.queue)


class Deck:
    """What stays the same through a fight, and the step function that uses it."""

    def __init__(self, fight: DeckFight, book: Rulebook) -> None:
        self.book = book
        self.ways = ways_of(fight.plan)
        self.profiles = [deck_profile(f.sheet, f.crew, book) for f in fight.fighters]
        self._shoots = [profile.shoots for profile in self.profiles]

    def play_out(self, fight: DeckFight, source: Source) -> DeckFight:
        fight = replace(fight, ending=ending_of(fight))
        while not fight.ending:
            fight, _ = self.advance(fight, source)
        return fight

    def advance(self, fight: DeckFight, source: Source) -> Next:
        """Play the first act in the queue of a fight that has not ended."""
        act, fight = fight.queue[0], replace(fight, queue=fight.queue[1:])
        if act.actor >= 0 and not fight.fighters[act.actor].stamina:
            return fight, None
        if act.target >= 0 and not fight.fighters[act.target].stamina:
            return fight, None
        match act.kind:
            case "turn":
                return self._turn(fight, act.actor)
            case "shot":
                return self._aim(fight, act.actor), None
            case "blow" | "riposte":
                return self._blow(fight, act, source)
            case "duel":
                return self._single_combat(fight, act)
            case "orders":
                return self._orders(fight, source)
            case "nerve":
                return self._nerve(fight, source)
            case "ambush":
                return self._ambush(fight, source)

    def _ambush(self, fight: DeckFight, source: Source) -> Next:
        """The crew's best Savvy springs the trap or, when the crew are the intruders, spots it."""
        attacking, skills = fight.stakes.attacking, self.book.skills
        best = max(fight.standing(True), key=lambda n: fight.fighters[n].sheet.savvy)
        sheet = fight.fighters[best].sheet
        words = ("Spotted", "Walked into") if attacking else ("Sprung", "They see it coming")
        ask = Ask("deck.ambush", f"Ambush: {sheet.name}'s Savvy", Audience.CREW, *words)
        passed = source.throw(ask, skills.dice + (sheet.savvy + fight.repel), skills.target)
        fight = _next(fight, Act("orders"))
        if passed == attacking:
            return fight, Event("spotted", best)
        defenders = fight.standing(not attacking)
        for who in defenders:
            fight = _changed(fight, who, ready=not self._shoots[who])
        shots = (Act("shot", who) for who in defenders if self.profiles[who].gun)
        return _next(fight, *shots), Event("ambush", best)

    def _orders(self, fight: DeckFight, source: Source) -> Next:
        fight = replace(fight, round=fight.round + 1)
        key = source.choose(
            Ask(orders.ORDERS, f"Round {fight.round}: what does the crew do?", Audience.CREW),
            orders.options(fight, self.profiles, self.ways, self.book),
            orders.default_order(fight, self.profiles, self.ways),
        )
        if key == orders.GIVE_UP:
            return replace(fight, ending="gave up"), None
        if key == "challenge":
            return self._challenge(fight)
        order: Order = "charge" if key == "charge" else "hold" if key == "hold" else "fall back"
        if order == "fall back":
            fight = replace(fight, refuges=(*fight.refuges, key.removeprefix(orders.FALL_BACK)))
        turns = (Act("turn", who) for who in self._sequence(fight, source))
        return replace(fight, order=order, queue=(*turns, Act("nerve"))), Event("order")

    def _sequence(self, fight: DeckFight, source: Source) -> list[int]:
        """One roll serves the crew: those with at least that Reactions act before the enemy."""
        ours, theirs = (
            sorted(fight.standing(crew), key=lambda n: -self.profiles[n].reactions)
            for crew in (True, False)
        )
        quick = source.classed(
            REACTION,
            self.book.deck.reaction_dice,
            lambda total: sum(self.profiles[n].reactions >= total for n in ours),
            lambda quick: (
                f"{quick} of the crew before the enemy" if quick else "The enemy is first"
            ),
        )
        return [*ours[:quick], *theirs, *ours[quick:]]

    def _challenge(self, fight: DeckFight) -> Next:
        """The two meet where the leader stands, and the quicker strikes first."""
        ours, theirs = orders.champion(fight, self.profiles), fight.leader
        first, second = sorted((ours, theirs), key=lambda n: -self.profiles[n].reactions)
        duel = Act("duel", first, second, turns=2 * self.book.deck.challenge_rounds)
        fight = _changed(fight, ours, compartment=fight.fighters[theirs].compartment)
        fight = replace(fight, order="challenge", challenged=True, queue=(duel, Act("nerve")))
        return fight, Event("order", ours, theirs)

    def _single_combat(self, fight: DeckFight, act: Act) -> Next:
        if not act.turns:
            return fight, Event("parted", act.actor, act.target)
        fight = _changed(fight, act.actor, parry_dice=self.profiles[act.actor].parry_dice)
        answer = Act("duel", act.target, act.actor, turns=act.turns - 1)
        return _next(fight, Act("blow", act.actor, act.target), answer), None

    def _order_of(self, fight: DeckFight, crew: bool) -> Order:
        """Enemy intruders always press on, and enemy defenders always hold."""
        return fight.order if crew else "hold" if fight.stakes.attacking else "charge"

    def _turn(self, fight: DeckFight, who: int) -> Next:
        fight = _changed(fight, who, parry_dice=self.profiles[who].parry_dice, ready=False)
        fighter = fight.fighters[who]
        order, target = self._order_of(fight, fighter.crew), self._target(fight, who)
        if order == "fall back":
            rallied = min(fighter.sheet.stamina, fighter.stamina + self.book.deck.rally)
            fight = _changed(fight, who, stamina=rallied, ready=not self._shoots[who])
            return self._move(fight, who, fight.refuges[-1])
        engaged = target is not None and fight.fighters[target].compartment == fighter.compartment
        if order == "charge" and not engaged and (target is None or not self._shoots[who]):
            return self._move(fight, who, self._nearest_enemy(fight, fighter))
        if target is None:
            return _changed(fight, who, ready=True), Event("ready", who)
        return self._aim(fight, who, target), None

    def _nearest_enemy(self, fight: DeckFight, fighter: Fighter) -> str:
        paths = self.ways.paths[fighter.compartment]
        rooms = (f.compartment for f in fight.fighters if f.stamina and f.crew != fighter.crew)
        return min(dict.fromkeys(rooms), key=lambda name: self.ways.paces(paths[name]))

    def _move(self, fight: DeckFight, who: int, goal: str) -> Next:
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
            return self._aim(fight, who), None
        fight = _changed(fight, who, compartment=here)
        if paces >= self.book.deck.paces_to_attack:
            fight = self._aim(fight, who, charging=True)
        guard = next((n for n, e in enemies if e.ready and e.compartment == here), None)
        if guard is not None:
            fight = _next(_changed(fight, guard, ready=False), Act("blow", guard, who))
        return fight, Event("move", who)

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

    def _aim(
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
        return _next(fight, Act("blow", who, target, modifier))

    def _blow(self, fight: DeckFight, act: Act, source: Source) -> Next:
        attacker, defender = self.profiles[act.actor], self.profiles[act.target]
        struck, book = fight.fighters[act.target], self.book
        apart = fight.fighters[act.actor].compartment != struck.compartment
        weapon = attacker.gun if apart else attacker.close
        if weapon is None:
            return fight, None
        riposte = act.kind == "riposte"
        left = struck.parry_dice
        blow = attack(attacker, weapon, defender, left, book, source, act.modifier, riposte)
        if blow.result == "missed":
            return fight, Event("blow", act.actor, act.target, weapon, blow)
        stamina, left = max(0, struck.stamina - blow.wound), left - blow.spent
        lucky = not stamina and struck.luck > 0
        if lucky:
            stamina = min(struck.stamina, book.deck.lucky_stamina)
        if stamina and not apart and ripostes(defender, blow, left, book, source):
            left -= book.duel.riposte_dice
            fight = _next(fight, Act("riposte", act.target, act.actor))
        fight = _changed(
            fight, act.target, stamina=stamina, parry_dice=left, luck=struck.luck - lucky
        )
        if not stamina:
            fight = replace(fight, shaken=fight.shaken or not struck.crew, ending=ending_of(fight))
        return fight, Event("lucky" if lucky else "blow", act.actor, act.target, weapon, blow)

    def _nerve(self, fight: DeckFight, source: Source) -> Next:
        """The end of the round."""
        rules, shaken = self.book.deck, fight.shaken
        lead = len(fight.standing(False)) - len(fight.standing(True))
        lead -= rules.nerve_leaderless * (not fight.fighters[fight.leader].stamina)
        lead -= rules.nerve_charged * (fight.order == "charge")
        if shaken and not source.throw(NERVE, rules.nerve_dice + lead, rules.nerve_target):
            return replace(fight, ending="routed"), None
        if fight.round >= rules.most_rounds:
            return replace(fight, ending="gave up" if fight.stakes.attacking else "routed"), None
        return replace(fight, shaken=False, queue=(Act("orders"),)), Event(
            "steady"
        ) if shaken else None
